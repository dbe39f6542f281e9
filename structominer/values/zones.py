"""Time zones as pages write them: offsets, abbreviations and names."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta, timezone

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint, load_locale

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
    0: "Z UT UTC GMT WET TU",
    1: "BST CET MEZ WAT WEST",
    2: "CEST MESZ EET CAT SAST",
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
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AET": "Australia/Sydney",
}
_SPELLED_OUT = {
    "eastern": "ET",
    "eastern standard": "EST",
    "eastern daylight": "EDT",
    "central": "CT",
    "central standard": "CST",
    "central daylight": "CDT",
    "mountain": "MT",
    "mountain standard": "MST",
    "mountain daylight": "MDT",
    "pacific": "PT",
    "pacific standard": "PST",
    "pacific daylight": "PDT",
    "greenwich mean": "GMT",
    "coordinated universal": "UTC",
    "british summer": "BST",
    "central european summer": "CEST",
    "日本時間": "JST",
}
_ANY_CASE = "utc|gmt|[ecmp][sd]t|ces?t|bst|ist|jst|мск"
_NOT_ZONES = "POST|NEXT|LAST|TEXT|EDIT|CHAT|LIST|SENT|NOT|OUT|GET|HOT|PRINT|SPORT|START|EVENT|ABOUT"
_ABBREVIATION = (
    f"(?!{_NOT_ZONES})[A-Z]{{2,4}}T|{'|'.join([*_HOURS, *_REGIONS])}|(?i:{_ANY_CASE})|(?<=\\d)z"
    f"|(?<=[\\dMm] )(?!{_NOT_ZONES})[A-Z]{{3,4}}$"
)
ZONE = (
    r"(?:(?:(?i:UTC?|GMT) ?[+-] ?|Z?[+-](?=\d\d|\d\)?$|\d:\d\d))\d\d?"
    r"(?::?\d\d|\.\d\d?)?(?![\d:])"
    r"|(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US)(?:/[A-Za-z_-]+){1,2}"
    r"|(?:[A-Z][a-z]+ ){1,3}[Tt]ime\b|(?:Eastern|Central|Mountain|Pacific)(?![ -]?\w)"
    r"|(?:hora|heure|horário) d\w+ [A-Z]\w+|\w{2,5}(?:時間|时间)"
    rf"|(?:{_ABBREVIATION})(?:[+-]?\d\d?(?![\d:])[A-Z]*)?\b)"
)
_OFFSET = re.compile(r"(?i:UTC?|GMT|Z)? ?([+-]) ?(\d\d??)(?::?(\d\d)|(\.\d+))?")
_CUT_IT = "remove or replace it with pre="


def in_zone(moment: datetime, zone: str, locale: LocaleHint) -> datetime:
    """A clock reading with the offset that it has in a zone, written as `ZONE` matches it."""
    if offset := _OFFSET.fullmatch(zone):
        sign, hours, minutes, fraction = offset.groups("0")
        if int(hours) > 14 or int(minutes) > 59:
            raise ConversionError(f"{zone!r} is not an offset from UTC", _CUT_IT)
        return _at_offset(
            moment, int(sign + "1") * (int(hours) + int(minutes) / 60 + float(fraction))
        )
    if "/" in zone:
        return _in_region(moment, zone)
    words = zone.lower().removesuffix(" time")
    if words == "local":
        return moment
    name = _SPELLED_OUT.get(words, zone.upper())
    if name in _REGIONS:
        return _in_region(moment, _REGIONS[name])
    return _at_offset(moment, _hours_of(name, zone, locale))


def _at_offset(moment: datetime, hours: float) -> datetime:
    return moment.replace(tzinfo=timezone(timedelta(minutes=round(hours * 60))) if hours else UTC)


def _hours_of(name: str, written: str, hint: LocaleHint) -> float:
    meanings = _LOCAL_HOURS.get(name)
    if meanings and (locale := load_locale(hint)):
        for place in (locale.territory, locale.language):
            if place in meanings:
                return meanings[place]
    if name in _HOURS:
        return _HOURS[name]
    if meanings:
        raise ConversionError(
            f"the time zone {written!r} has several meanings",
            f"set locale= with a territory, such as 'en_{next(iter(meanings))}', or {_CUT_IT}",
        )
    raise ConversionError(f"the time zone {written!r} is unknown", _CUT_IT)


def _in_region(moment: datetime, region: str) -> datetime:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        zone = ZoneInfo(region)
    except (ZoneInfoNotFoundError, OSError):
        raise ConversionError(f"the time zone {region!r} is unknown", _CUT_IT) from None
    offset = zone.utcoffset(moment)
    if offset is None or offset != zone.utcoffset(moment.replace(fold=1)):
        raise ConversionError(
            f"the clocks change around {moment:%H:%M} that day in {region}, so it has two offsets",
            _CUT_IT,
        )
    return moment.replace(tzinfo=timezone(offset))
