from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from helpers import read

import structominer as sm
from structominer.errors import ConversionError
from structominer.values.dates import parse_date, parse_datetime

NOW = datetime(2026, 3, 5, 12, tzinfo=UTC)

# fmt: off
MINUTES_AGO = {
    "3 hours ago": 180, "Posted 5 mins ago by Ann": 5, "an hour ago": 60, "5m ago": 5,
    "just now": 0, "in 2 hours": -120, "3 hours ago · 5 comments": 180, "vor 3 Stunden": 180,
    "il y a 2 heures": 120, "hace 5 minutos": 5, "2 часа назад": 120, "3小时前": 180,
    "3시간 전": 180, "قبل ساعتين": 120,
}
DAYS_AGO = {
    "yesterday": 1, "Posted today by Ann": 0, "tomorrow": -1, "3 days ago": 3, "13 hours ago": 1,
    "vorgestern": 2, "昨天 10:30": 1, "Updated: Yesterday at 4:20 PM": 1,
    "the day before yesterday": 2, "antes de ayer": 2, "2 dias atrás": 2, "منذ 3 أيام": 3,
}
ERRORS = {
    "no day": ["2 weeks ago", "last month", "3 mo ago"],
    "may add": ["1 hour 20 minutes ago", "1ヶ月と2日前"],
    "several": ["1h 20m ago", "3 hours ago, updated 1 hour ago", "il y a 1h30", "il y a 1 h 30"],
    "minutes or months": ["vor 2 M."],
    "limit": ["over 30 days ago", "более 2 дней назад"],
    "no date|no year": [
        "USA Today", "Buy now", "Order today and save", "Today's deal", "Today, March 3",
        "30+ days ago", "2-3 hours ago", "1.5 hours ago", "half an hour ago", "Klicken Sie hier",
        "yesterday or today", "1 000 days ago", "DeLonghi EN124S",
    ],
}
# fmt: on


@pytest.mark.parametrize(("text", "minutes"), MINUTES_AGO.items())
def test_hours_and_finer_give_a_moment(text, minutes):
    assert parse_datetime(text, fetched=NOW) == NOW - timedelta(minutes=minutes)


@pytest.mark.parametrize(("text", "days"), DAYS_AGO.items())
def test_days_and_finer_give_a_day(text, days):
    assert parse_date(text, fetched=NOW) == NOW.date() - timedelta(days=days)


@pytest.mark.parametrize(("cause", "text"), [(c, text) for c in ERRORS for text in ERRORS[c]])
def test_error_names_its_cause(cause, text):
    with pytest.raises(ConversionError, match=cause):
        parse_date(text, fetched=NOW)


def test_a_day_needs_a_time_to_be_a_moment():
    assert parse_datetime("gestern, 14:30 Uhr", fetched=NOW) == datetime(2026, 3, 4, 14, 30)
    with pytest.raises(ConversionError, match="no time of day"):
        parse_datetime("2 days ago", fetched=NOW)


def test_a_word_of_another_language_is_no_date():
    assert parse_date("Publié hier", "fr", fetched=NOW) == date(2026, 3, 4)
    with pytest.raises(ConversionError, match="no date"):
        parse_date("hier", "de", fetched=NOW)


@pytest.mark.parametrize(
    ("text", "locale", "day"),
    [("mañana", "es", 6), ("Termin: morgen", "de", 6), ("heute Morgen", "de", 5)],
)
def test_a_word_for_both_tomorrow_and_the_morning(text, locale, day):
    assert parse_date(text, locale, fetched=NOW) == date(2026, 3, day)


@pytest.mark.parametrize(
    ("text", "locale"), [("Guten Morgen", "de"), ("8:00 de la mañana", "es"), ("Over 60 min", "no")]
)
def test_a_phrase_that_only_looks_like_the_future(text, locale):
    with pytest.raises(ConversionError):
        parse_date(text, locale, fetched=NOW)


def test_hours_elapse_while_the_clocks_change():
    fetched = datetime(2026, 3, 29, 4, tzinfo=ZoneInfo("Europe/Berlin"))
    moment = parse_datetime("3 hours ago", fetched=fetched)
    assert moment.isoformat() == "2026-03-29T00:00:00+01:00"


def test_fields_count_in_the_zone_of_the_download():
    days = sm.ListField("//li", item=sm.DateField())
    fetched = NOW.astimezone(ZoneInfo("Pacific/Auckland"))
    page = "<li>today<li>2 hours ago<li>1 March 2026"
    assert [day.day for day in read(days, page, fetched=fetched)] == [6, 5, 1]
    with pytest.raises(sm.ExtractionError, match="fetched="):
        read(days, page)


def test_a_capture_is_not_replaced_by_the_whole_text():
    field = sm.DateField("//time", re=r"^\d{4}-\d\d")
    with pytest.raises(sm.ExtractionError, match="no day"):
        read(field, '<time datetime="2026-03-05">5 March 2026</time>')
