"""Small model-labelled inputs in `cases/`, each standing for a kind of fault."""

import base64
import json
import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from helpers import read

import structominer as sm
from structominer.plain import jsonable

FOLDER = Path(os.environ.get("STRUCTOMINER_CASES", Path(__file__).with_name("cases")))
FIELDS = {
    "text": sm.TextField,
    "int": sm.IntField,
    "float": sm.FloatField,
    "decimal": sm.DecimalField,
    "date": sm.DateField,
    "datetime": sm.DateTimeField,
    "url": sm.URLField,
}
READERS = {"table": sm.parse_html, "csv": sm.parse_csv, "xlsx": sm.parse_xlsx}
CASES = [
    pytest.param(case, id=f"{path.stem}-{case['id']}")
    for path in sorted(FOLDER.glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


def input_of(case):
    encoded = case.get("html_b64") or case.get("csv_b64") or case.get("xlsx_b64")
    if encoded:
        return base64.b64decode(encoded)
    return case["csv"].encode() if "csv" in case else case["html"]


def first_grid(stream):
    rows = []
    for event in stream:
        if isinstance(event, sm.events.StartRow):
            rows.append([])
        elif isinstance(event, sm.events.Cell):
            rows[-1].append(event.value)
        elif isinstance(event, sm.events.EndTable):
            break
    return rows


def value_of(case):
    kind, page = case["kind"], input_of(case)
    if kind == "pubdate":
        return sm.find_date(page, original_date=case["original"], url=case.get("url"))
    if kind in READERS:
        return first_grid(READERS[kind](page))
    if kind == "records":
        stream = sm.parse_html(page) if "html" in case else sm.parse_csv(page)
        return [list(record.values()) for record in sm.records(stream)]
    if kind == "field":
        field = eval(case["field"], {name: getattr(sm, name) for name in sm.__all__})
    else:
        field = FIELDS[kind](case["xpath"])
    options = {"fetched": datetime.fromisoformat(case["fetched"])} if "fetched" in case else {}
    value = read(field, page, url=case.get("url"), **options)
    return value.total_seconds() if isinstance(value, timedelta) else jsonable(value)


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    try:
        value = value_of(case)
    except (sm.ExtractionError, sm.PageError, sm.SchemaError) as error:
        if not (case.get("expect_error") or case.get("or_error")):
            raise
        assert "nothing matched" not in str(error) or case.get("or_error")
    else:
        assert not case.get("expect_error"), f"gave {value!r}"
        assert value == case["expect"]
