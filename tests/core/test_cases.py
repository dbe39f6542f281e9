import pytest
from cases import cases
from helpers import failure, read

import structominer as sm
from structominer.plain import jsonable

FIELDS = {
    "text": sm.TextField,
    "int": sm.IntField,
    "float": sm.FloatField,
    "decimal": sm.DecimalField,
    "date": sm.DateField,
    "datetime": sm.DateTimeField,
    "url": sm.URLField,
}


@pytest.mark.parametrize("case", cases(*FIELDS))
def test_case(case):
    field = FIELDS[case["kind"]](case["xpath"])
    if case.get("expect_error"):
        error = failure(field, case["input"])
        assert error.raw
        assert "missing" not in error.reason
    else:
        value = read(field, case["input"], url=case.get("url"))
        assert jsonable(value) == case["expect"]
