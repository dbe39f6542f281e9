"""The quick ways through dates and times agree with the full readers."""

import re
from datetime import date
from unittest.mock import patch

import pytest
from helpers import read
from hypothesis import given, settings
from hypothesis import strategies as st

import structominer as sm
from structominer.errors import ConversionError
from structominer.values import clock, date_text
from structominer.values.dates import parse_datetime

DAYS = [
    *("March {d}, {y}", "{d} Mar {y}", "Tue, {d} March {y}", "{d}.{m}.{y}", "{d}/{m}/{y}"),
    *("Sat, {d}/{m}/{y}", "Sa, {d}.{m}.{y}", "{y}/{m}/{d}", "{y}年{m}月{d}日(水)", "{d}. lis {y}"),
    *("{m}-{d} May {y}", "No. {m} - {d} May {y}", "{d} tháng {m} {y}", "{d} ก.พ. {y}"),
]
TIMES = [
    *(" {h}:{n}", " {h}:{n} PM", ", {h}:{n}:{n} ET", " {h}:{n} -0500", " {h}:{n} eve"),
    *("晚{h}:{n}", " GMT-{h}:{n} noon", "-{h}:{n}", " {h}:{n} Uhr am Abend", "T{h}:{n}Z"),
]
NUMBERS = st.sampled_from(["0", "00", "1", "02", "5", "10", "11", "12", "13", "24", "31", "59"])
YEARS = st.sampled_from(["2024", "1999", "2564", "1400", "9999", "0000", "24"])


def outcome(text, locale):
    try:
        return parse_datetime(text, locale).isoformat()
    except ConversionError as error:
        return error.reason


@settings(max_examples=1000, derandomize=True)
@given(
    st.sampled_from(DAYS),
    st.sampled_from(TIMES),
    st.fixed_dictionaries({"y": YEARS, **dict.fromkeys("dmhn", NUMBERS)}),
    st.sampled_from([None, "en", "en-US", "en-GB", "de", "cs", "th", "zh"]),
)
def test_cached_shapes_agree_with_the_full_readers(day, time, numbers, language):
    text = (day + time).format(**numbers)
    with (
        patch.object(date_text, "_LONGEST_SHAPE", -1),
        patch.object(clock, "_USUAL", re.compile("(?!)")),
    ):
        expected = outcome(text, language)
    assert outcome(text, lambda: language) == expected


@pytest.mark.parametrize("count", [1, 300])
def test_a_long_list_reads_attributes_and_languages(count):
    rows = (
        "<li><p>March 5, 2024</p><li><p content=2024-03-06>Wednesday</p>"
        "<li><p><time datetime=2024-03-07>March 1, 2020</time></p><li><p datetime=2024-03-08></p>"
        "<li lang=en-US><p>03/09/2024</p><li lang=en-GB><p>10/03/2024</p>"
    )
    field = sm.StructuredListField("//li", structure={"day": sm.DateField("p")})
    days = [row["day"] for row in read(field, f"<ul>{rows * count}")]
    assert days == [date(2024, 3, day) for day in range(5, 11)] * count


@pytest.mark.parametrize("count", [1, 300])
def test_a_long_list_of_durations_and_prices(count):
    rows = "<li><p>5 min</p><b>$5</b><li><p content=PT6M>soon</p><b>$6 US</b>"
    structure = {"length": sm.DurationField("p"), "price": sm.MoneyField("b")}
    found = read(sm.StructuredListField("//li", structure=structure), f"<ul>{rows * count}")
    values = [(row["length"].seconds, str(row["price"])) for row in found]
    assert values == [(300, "5"), (360, "6 USD")] * count
