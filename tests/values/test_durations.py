from datetime import timedelta

import pytest
from helpers import read
from hypothesis import given
from hypothesis import strategies as st

import structominer as sm
from structominer.errors import ConversionError
from structominer.values.durations import parse_duration

# fmt: off
MINUTES = {
    "PT1H30M": 90, "P0Y0M0DT0H30M0.000S": 30, "PT1.5H": 90, "P1D": 1440, "P1W": 10080, "-PT5M": -5,
    "pt45m": 45, "1:02:30": 62.5, "1:30 h": 90, "3:45 min": 3.75, "1 day, 0:05:00": 1445,
    "Ready in 1 hr 15 mins": 75, "Total time: 20 min": 20, "1h30": 90, "1h 30m": 90, "90s": 1.5,
    "1½ hours": 90, "1 1/2 hours": 90, "an hour and 15 minutes": 75, "half an hour": 30,
    "1,5 Std.": 90, "1 Stunde und 20 Minuten": 80, "1 ч 20 мин": 80, "1時間30分": 90,
    "1小时30分钟": 90, "1시간 30분": 90, "saa 1 dakika 30": 90,
    "1/2 hour": 30, "¾ hour": 45, "1 3/4 hours": 105, "1.25 hours": 75, "1 hr + 20 min": 80,
    "Time (minutes): 30": 30, "a 5 min read": 5, "調理時間30分": 30,
    "Prep Time: 10 minutes mins": 10, "1 hour hr 30 minutes mins": 90, "Prep 15M": 15,
}
ERRORS = {
    "ISO 8601": ["PTH30M", "PT1H30", "PT20-25M"],
    "fixed length": ["P1M", "2 months"],
    "hours and minutes": ["12:30"],
    "range": ["20-25 minutes", "45 min to 1 hour", "24/48h", "10/15 minutes", "2/3 days"],
    "decimals": ["1.30 hrs", "3,45 min"],
    "part of a length": ["two to 3 hours", "one and 1/2 hours", "ساعتين و 30 دقيقة"],
    "several": ["Prep 10 min Cook 20 min", "Prep 1 hour Cook 20 min", "10:30 am"],
    "may add": [
        "1 hour and a half", "eine Stunde 15 Minuten", "1小时半", "20 min plus chilling",
        "两小时30分钟", "2 ore și jumătate", "a third of an hour",
    ],
    "limit": ["30 minutes or less", "over 2 hours", "30+ min", "30 min+", "до 30 мин", "30分未満"],
    "no unit": ["45"],
    "no length": ["4 servings"],
    "no duration": ["soon"],
    "too long": ["P999999999999W"],
}
# fmt: on


@pytest.mark.parametrize(("text", "minutes"), MINUTES.items())
def test_value(text, minutes):
    assert parse_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize(("cause", "text"), [(c, text) for c in ERRORS for text in ERRORS[c]])
def test_error_names_its_cause(cause, text):
    with pytest.raises(ConversionError, match=cause):
        parse_duration(text)


@pytest.mark.parametrize(
    ("text", "options", "minutes"),
    [
        ("12:30", dict(unit="minutes"), 750),
        ("12:30", dict(unit="seconds"), 12.5),
        ("45", dict(unit="minutes"), 45),
        ("2 hours", dict(unit="minutes"), 120),
        ("20-25 minutes", dict(bound="lower"), 20),
        ("45 min to 1 hr 10 min", dict(bound="upper"), 70),
        ("1 t 20 min", dict(locale="da"), 80),
        ('<time datetime="PT1H">about an hour or so</time>', {}, 60),
        ('<time datetime="PTH30M">30 minutes</time>', {}, 30),
        ('Ready in <time datetime="PT1H">about an hour or so</time>', dict(source="//p"), 60),
    ],
)
def test_field(text, options, minutes):
    field = sm.DurationField(**{"source": "(//p | //time)[last()]"} | options)
    assert read(field, f"<p>{text}</p>") == timedelta(minutes=minutes)


@pytest.mark.parametrize("options", [dict(unit="minute"), dict(bound="max")])
def test_options_are_checked(options):
    with pytest.raises(sm.SchemaError, match="is one of"):
        sm.DurationField("//p", **options)


def test_the_text_stands_in_for_an_unreadable_stamp_in_a_list():
    lengths = sm.ListField("//p", item=sm.DurationField())
    page = "<p content=PT5M>soon<p content=PT>10 min" * 200
    assert read(lengths, page) == [timedelta(minutes=5), timedelta(minutes=10)] * 200
    with pytest.raises(sm.ExtractionError, match="ISO 8601"):
        read(lengths, "<p content=PT>soon")


def test_a_slash_between_lengths_is_a_range():
    assert parse_duration("24/48 horas", bound="upper") == timedelta(hours=48)


@pytest.mark.parametrize(
    "text",
    ["Day 2", "Week: 43", "Europe's 50 Best Bars", "2022's mission", "1980s", "14:30:00 Uhr"],
)
def test_a_name_or_a_date_is_no_length(text):
    with pytest.raises(ConversionError):
        parse_duration(text, "en")


@given(st.timedeltas(timedelta(), timedelta(days=9999)))
def test_reads_what_python_prints(length):
    assert parse_duration(str(length)) == length


PIECES = [*"0 1 59 1/2 ½ , . : - P T H M h min to 分 ٣".split(), " "]  # noqa: SIM905


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_gives_a_duration_or_a_conversion_error(text):
    try:
        assert isinstance(parse_duration(text, bound="upper"), timedelta)
    except ConversionError as error:
        assert error.reason
