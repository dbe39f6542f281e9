import pytest
from cases import cases

from structominer.dates import find_date


@pytest.mark.parametrize("case", cases("pubdate"))
def test_shared_case(case):
    found = find_date(case["input"], original_date=case["original"], url=case.get("url"))
    assert found == case["expect"]
