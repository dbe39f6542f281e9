"""Time zones as pages write them: offsets, abbreviations and names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import TYPE_CHECKING

from structominer.errors import ConversionError
from structominer.values.cldr import cldr_table
from structominer.values.lexicon import Lexicon, fold
from structominer.values.locales import LocaleHint, language_and_territory, locale_name

if TYPE_CHECKING:
    from babel import Locale

# CLDR has an abbreviation only in the locales that use it. These are understood anywhere.
_ABBREVIATIONS_BY_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "AKDT PST",
    -7: "PDT MST",
    -6: "MDT",
    -5: "EST CDT COT PET",
    -4: "EDT CLT VET BOT",
    -3.5: "NST",
    -3: "ADT ART BRT CLST UYT",
    -2.5: "NDT",
    -2: "BRST",
    0: "Z ZULU UT UTC GMT WET TU",
    1: "BST CET MET MEZ WAT WEST",
    2: "CEST MEST MESZ EET CAT SAST",
    3: "EEST EAT MSK МСК IDT TRT TSİ",
    3.5: "IRST",
    5: "PKT",
    5.75: "NPT",
    7: "ICT WIB",
    8: "AWST HKT MYT PHT SGT WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_HOURS = {name: h for h, names in _ABBREVIATIONS_BY_HOURS.items() for name in names.split()}
# What an abbreviation means in a territory or language. One that is not above has no usual meaning.
_LOCAL_HOURS: dict[str, dict[str, float]] = {
    "AST": {"CA": -4, "PR": -4, "US": -4, "SA": 3, "QA": 3, "ar": 3},
    "BST": {"BD": 6, "bn": 6},
    "CDT": {"CU": -4},
    "CST": {"US": -6, "CA": -6, "MX": -6, "CU": -5, "CN": 8, "TW": 8, "zh": 8},
    "EST": {"AU": 10},
    "GST": {"AE": 4, "OM": 4},
    "IST": {"IN": 5.5, "hi": 5.5, "IE": 1, "IL": 2, "he": 2},
    "MST": {"MY": 8},
    "PST": {"PH": 8, "PK": 5},
}
# Meanings are written as `zone_names` gives them.
_BEYOND_CLDR = {
    "generic America_Eastern": "ET,Eastern,美东时间,美東時間",
    "generic America_Central": "CT,Central",
    "generic America_Mountain": "MT,Mountain",
    "generic America_Pacific": "PT,Pacific",
    "generic Australia_Eastern": "AET",
    "generic Europe/London": "UK time,London time",
    "generic Europe/Moscow": "Moscow time,по московскому времени,по Москве,по мск",
    "generic Asia/Shanghai": "Beijing time,北京时间,北京時間",
    "generic Asia/Tokyo": "日本時間",
    "standard Asia/Kolkata": "Indian Standard Time",
    "standard Etc/UTC": "Universal Time",
}
_WORDS = "ART BOT CAT COT EAT MET PET TU UT VET WAT WEST WET WIT Z"
CLEAR_ABBREVIATIONS = frozenset({*_HOURS, *_LOCAL_HOURS}).difference(_WORDS.split())
"""Those that are no everyday word, and so count in lower case and before a time too."""
_NOT_ZONES = "POST|NEXT|LAST|TEXT|EDIT|CHAT|LIST|SENT|NOT|OUT|GET|HOT|PRINT|SPORT|START|EVENT|ABOUT"
OFFSET = (
    r"(?:(?i:UTC?|GMT) ?[+-] ?|Z?[+-](?=\d\d|\d\)?$|\d:\d\d))"
    r"\d\d?(?::?\d\d|[.,]\d\d?| (?:30|45)$)?(?![\d:])"
)
ZONE_CODE = (
    rf"(?:{OFFSET}|(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Canada|Etc|Europe|Indian"
    r"|Pacific|US)(?:/[A-Za-z_-]++(?:[+-]?\d\d?)?){1,2}"
    rf"|(?:(?!{_NOT_ZONES})[A-Z]{{2,4}}T|{'|'.join(_HOURS)}|[ECMP]T|(?:[ecmp]t|z)$"
    rf"|(?i:{'|'.join(sorted(CLEAR_ABBREVIATIONS))})(?! [^\W\d]))"
    r"(?:[+-]?\d\d?(?![\d:])[A-Z]*)?\b)"
)
"""An offset, an IANA name, or what is surely an abbreviation, whether or not it is known."""
UNKNOWN_ZONE = re.compile(
    rf"(?!{_NOT_ZONES})[A-Z]{{2,5}}[)\].]?$|(?:[A-Z][\w.]+ ){{1,3}}[Tt]ime\b(?!:)"
    r"|[A-Z][a-z]+/[A-Z]\w+"
    r"|(?i:hora|heure|horário|ora) (?:d\w+ |d['’])?\w{4,}|\w+(?:zeit|tijd|tid)\b(?!:)"
    r"|\w{2,5}(?:時間|时间)(?!:)|по \w+ времени"
)
"""What is written like a zone, and must not be passed over if it is none that is known."""

_OFFSET_PARTS = re.compile(r"(?i:UTC?|GMT|Z)? ?([+-]) ?(\d\d??)(?:[: ]?(\d\d)|[.,](\d\d?))?")
# After a dot, 30 and 45 are minutes, but 5 and 75 are parts of an hour.
_MINUTES_AFTER_DOT = {"0": 0, "00": 0, "30": 30, "45": 45, "5": 30, "50": 30, "75": 45}
_CUT_IT = "remove or replace it with pre="
_HOUR = timedelta(hours=1)


def zone_names(locale: Locale) -> Iterator[tuple[str, str]]:
    """The locale's names of zones, each with a variant and a zone: `daylight America_Pacific`."""
    for zones in (locale.meta_zones, locale.time_zones):
        for zone, names in zones.items():
            for width in ("long", "short"):
                for variant, name in names.get(width, {}).items():
                    if zone != "Etc/Unknown" and name.strip("∅"):
                        yield name, f"{variant} {zone}"
    yield locale.zone_formats["gmt"].replace("%s", ""), "standard Etc/UTC"


ZONES = Lexicon(
    "zones",
    zone_names,
    ((name, meant) for meant, names in _BEYOND_CLDR.items() for name in names.split(",")),
)


def zones_named(name: str, locale: LocaleHint) -> Sequence[str]:
    """What a phrase can mean as the name of a zone."""
    key = fold(name)
    if len(key) <= 5 and key.isascii():  # An abbreviation, which is a word if not in capitals.
        return (ZONES.own(key, locale) or ZONES.local(key, locale)) if name.isupper() else ()
    return ZONES.local(key, locale)


def in_zone(moment: datetime, zone: str, locale: LocaleHint) -> datetime:
    """A clock reading with the offset that it has in a zone, however that is written."""
    found = _fixed_zone(zone) or _named_zone(zone, locale_name(locale), moment.year)
    if found is not None and not isinstance(found, timezone):
        found = _timezone(_offset_at(moment, found))
    return datetime.combine(moment, moment.time(), found)


@lru_cache(maxsize=512)
def _named_zone(name: str, locale: str | None, year: int) -> tzinfo | None:
    if name.lower() == "local time":
        return None
    if (hours := _local_hours(name.upper(), locale)) is not None:
        return _timezone(hours * _HOUR)
    name = name.upper() if len(name) == 2 else name
    meanings = zones_named(name, locale) or ([f"generic {name}"] if "/" in name else [])
    zones = [zone for meaning in meanings if (zone := _zone_meant(meaning, year))]
    if len({_offsets_in(zone, year) for zone in zones}) == 1:
        return zones[0]
    if zones or name.upper() in _LOCAL_HOURS:
        raise ConversionError(
            f"the time zone {name!r} has several meanings",
            f"set locale= with a territory, such as 'en_US' or 'en_IN', or {_CUT_IT}",
        )
    raise ConversionError(f"the time zone {name!r} is unknown", _CUT_IT)


@lru_cache(maxsize=512)
def _fixed_zone(zone: str) -> tzinfo | None:
    """The zone of an offset, or of an abbreviation that means the same everywhere."""
    if offset := _OFFSET_PARTS.fullmatch(zone):
        sign, hours, minutes, after_dot = offset.groups()
        minutes = _MINUTES_AFTER_DOT.get(after_dot, 60) if after_dot else int(minutes or 0)
        if int(hours) > 14 or minutes > 59:
            raise ConversionError(f"{zone!r} is not an offset from UTC", _CUT_IT)
        return _timezone(int(sign + "1") * timedelta(hours=int(hours), minutes=minutes))
    name = zone.upper()
    return _timezone(_HOURS[name] * _HOUR) if name in _HOURS and name not in _LOCAL_HOURS else None


@lru_cache(maxsize=128)
def _timezone(offset: timedelta) -> tzinfo:
    return timezone(offset) if offset else UTC


def _local_hours(name: str, locale: LocaleHint) -> float | None:
    if meanings := _LOCAL_HOURS.get(name):
        language, territory = language_and_territory(locale)
        return meanings.get(territory, meanings.get(language, _HOURS.get(name)))
    return None


def _zone_meant(meaning: str, year: int) -> tzinfo | None:
    """The zone that most of the places under one of CLDR's names keep in a year."""
    variant, name = meaning.split(" ", 1)
    offsets = {region: _offsets_in(region, year) for region in _regions(name)}
    # "Mountain Time" is Denver's, not that of Phoenix, which stays on standard time.
    changing = {region: found for region, found in offsets.items() if len(set(found)) > 1}
    if not (candidates := changing or offsets):
        return None
    usual = Counter(candidates.values()).most_common(1)[0][0]
    if variant == "generic":
        return next(region for region in candidates if candidates[region] == usual)
    if variant == "standard":
        return _timezone(min(usual))
    return _timezone(max(usual) if changing else max(usual) + _HOUR)


def _offsets_in(zone: tzinfo, year: int) -> tuple[timedelta, ...]:
    """A zone's offsets, twice a month through a year."""
    days = (datetime(year, month, day) for month in range(1, 13) for day in (5, 20))
    return tuple(zone.utcoffset(day) or timedelta() for day in days)


def _offset_at(moment: datetime, region: tzinfo) -> timedelta:
    offset = region.utcoffset(moment)
    if offset is None or offset != region.utcoffset(moment.replace(fold=1)):
        from dateutil.tz import datetime_exists

        fate = "comes twice" if datetime_exists(moment, region) else "is skipped"
        raise ConversionError(f"the clocks change that day, so {moment:%H:%M} {fate}", _CUT_IT)
    return offset


@lru_cache(maxsize=512)
def _regions(zone: str) -> list[tzinfo]:
    """The IANA zone of this name, or those that CLDR groups under it."""
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    regions: list[tzinfo] = []
    for name in cldr_table("zones")["regions"].get(zone, zone).split():
        with suppress(ZoneInfoNotFoundError, OSError, ValueError):
            regions.append(ZoneInfo(name))
    return regions
