"""What Babel writes, in every locale and width, reads back as the same value or is refused.

Run with `-s` to see the share of each kind that is read.
"""

import random
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from babel import Locale, dates, localedata, numbers, units

from structominer.errors import ConversionError
from structominer.values.dates import parse_date, parse_datetime
from structominer.values.durations import parse_duration
from structominer.values.numbers import parse_decimal

WIDTHS = ("short", "medium", "long", "full")
ZONES = ("UTC", "America/Los_Angeles", "America/Sao_Paulo", "Europe/London", "Europe/Berlin")
ZONES += ("Asia/Kolkata", "Asia/Shanghai", "Australia/Sydney")
# Babel scales these wrongly, or writes what is a currency or a unit elsewhere in the language.
ODD_COMPACT_FORMS = ("sw", "bal_Latn", "en_Dsrt", "en_Shaw")
NOW = datetime(2026, 3, 5, 12, tzinfo=UTC)


def some_moment(pick):
    day = pick.randint(2015, 2035), pick.randint(1, 12), pick.randint(1, 28)
    time = pick.randrange(24), pick.randrange(60), pick.randrange(60)
    return datetime(*day, *time, tzinfo=ZoneInfo(pick.choice(ZONES)))


def fields_of(pattern):
    return re.sub("'[^']*'", "", pattern.pattern)


def written_dates(locale, pick, has_full_year):
    for width in WIDTHS:
        if has_full_year != bool(re.search("(?<!y)yy(?!y)", fields_of(locale.date_formats[width]))):
            day = some_moment(pick).date()
            yield dates.format_date(day, width, locale), parse_date, day


def full_year_dates(locale, pick):
    return written_dates(locale, pick, has_full_year=True)


def short_year_dates(locale, pick):
    return written_dates(locale, pick, has_full_year=False)


def times(locale, pick):
    def read(text, name):
        return parse_datetime(text, name).isoformat()

    for width in WIDTHS:
        moment = printed = some_moment(pick)
        fields = fields_of(locale.time_formats[width])
        printed = printed if "s" in fields else printed.replace(second=0)
        printed = printed if "z" in fields else printed.replace(tzinfo=None)
        text = dates.format_datetime(moment, width, locale=locale)
        if not text.endswith(" -"):  # A few locales have a dash in place of a zone's name.
            yield text, read, printed.isoformat()


def decimals(locale, pick):
    for system in ("latn", "default"):
        number = Decimal(pick.randint(-(10**9), 10**9) // 10 ** pick.randrange(7)).scaleb(-3)
        text = numbers.format_decimal(number, locale=locale, numbering_system=system)
        yield text, parse_decimal, number


def prices(locale, pick):
    codes = ["USD", "EUR", "JPY", *numbers.get_territory_currencies(locale.territory or "GB")]
    for style in ("standard", "accounting", "name"):
        amount = Decimal(pick.randint(-99_999, 99_999))
        text = numbers.format_currency(amount, pick.choice(codes), locale=locale, format_type=style)
        yield text, parse_decimal, amount


def compact_numbers(locale, pick):
    for width in () if str(locale).startswith(ODD_COMPACT_FORMS) else ("short", "long"):
        number = Decimal(pick.randint(11, 99)) * 10 ** pick.randint(2, 11)
        options = dict(format_type=width, locale=locale, fraction_digits=1)
        yield numbers.format_compact_decimal(number, **options), parse_decimal, number


def durations(locale, pick):
    for width in ("long", "short", "narrow"):
        count, unit = pick.randint(3, 59), pick.choice(["day", "hour", "minute", "second"])
        text = units.format_unit(count, f"duration-{unit}", width, locale=locale)
        yield text, parse_duration, timedelta(**{f"{unit}s": count})


def relative_times(locale, pick):
    def read(text, name):
        return parse_datetime(text, name, fetched=NOW)

    for width in ("long", "short", "narrow"):
        delta = timedelta(**{pick.choice(["hours", "minutes"]): pick.choice([-1, 1]) * 7})
        text = dates.format_timedelta(delta, add_direction=True, format=width, locale=locale)
        if not text.startswith(("+", "-")):  # `-7 h` stands in where a locale has no phrase.
            yield text, read, NOW + delta


@pytest.mark.parametrize(
    ("written", "least_share"),
    [
        (full_year_dates, 0.99),
        (short_year_dates, 0.99),
        (times, 0.99),
        (decimals, 0.99),
        (prices, 0.99),
        (compact_numbers, 0.7),
        (durations, 0.95),
        (relative_times, 0.95),
    ],
)
def test_round_trip(written, least_share):
    pick = random.Random(0)
    read, refused, wrong = 0, 0, []
    for name in sorted(localedata.locale_identifiers()):
        for text, parse, expected in written(Locale.parse(name), pick):
            try:
                value = parse(text, name)
            except ConversionError:
                refused += 1
                continue
            read += 1
            if value != expected:
                wrong.append((name, text, str(value)))
    print(f"\n{written.__name__}: {read / (read + refused):.1%} of {read + refused:,} are read")
    assert not wrong, wrong[:20]
    assert read / (read + refused) >= least_share
