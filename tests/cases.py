"""Small model-labelled inputs, each standing for a kind of fault that users of other tools met."""

import base64
import json
from pathlib import Path

import pytest


def cases(*kinds):
    """The cases of those kinds as pytest parameters, with the text or bytes under `input`."""
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    return [
        pytest.param({**case, "input": _input(case)}, id=case["id"])
        for case in map(json.loads, lines)
        if case["kind"] in kinds
    ]


def _input(case):
    encoded = case.get("html_b64") or case.get("csv_b64") or case.get("xlsx_b64")
    return base64.b64decode(encoded) if encoded else case["html"]
