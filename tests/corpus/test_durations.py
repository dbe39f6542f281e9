"""The times of real recipes."""

import gzip
import json
import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from helpers import document

from structominer import DurationField, SchemaOrg, TextField

TOTAL_TIME = SchemaOrg("Recipe", "totalTime")
Recipe = document(text=TextField(TOTAL_TIME, optional=True), total=DurationField(TOTAL_TIME))
VALID = re.compile(r"P(?=.*\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?")


def test_every_valid_total_time_is_read():
    if "STRUCTOMINER_CORPUS" not in os.environ:
        pytest.skip("set STRUCTOMINER_CORPUS")
    folder = Path(os.environ["STRUCTOMINER_CORPUS"], "recipes")
    checked = 0
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        recipe = Recipe(gzip.decompress((folder / label["file"]).read_bytes()), strict=False)
        if valid := VALID.fullmatch(recipe["text"] or ""):
            days, hours, minutes, seconds = map(int, valid.groups("0"))
            assert recipe["total"] == timedelta(days, seconds, minutes=minutes, hours=hours)
            checked += 1
    assert checked > 80
