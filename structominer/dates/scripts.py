"""Collects dates from the data that a page holds for its scripts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple, TypeAlias

from structominer.dates.evidence import Candidate, Label, Reading, candidates_for
from structominer.dates.keys import meaning_of_key
from structominer.dates.local_days import days_around
from structominer.dates.stamps import read_stamp
from structominer.embedded.json_ld import json_ld_scripts
from structominer.page import Page
from structominer.values.locales import LocaleHint

_QUOTE = r"""(?:\\{0,3}["']|&quot;|\\u0022)"""
_VALUE = (
    rf"\w{{0,24}}+)(?:{_QUOTE})?\]?\s{{0,3}}[:=,]\s{{0,3}}"
    rf"""(?:{_QUOTE}((?:[^"'\\&]|\\/){{8,40}}){_QUOTE}"""
    r"|(1\d{9,12}|20\d{6}|20\d\d-\d\d-\d\d(?:[T ][\d:]{5,8}(?:Z|[+-][\d:]{4,5})?)?)\b)"
)
# One search for each literal is many times faster than one search for any of them.
_KEY_ENDS = {
    letters: re.compile(f"({letters}{_VALUE}")
    for letters in ("ate", "atum", "ubli", "ubTime", "osted")
}
_KEY_START = re.compile(r"\b\w{0,30}$")
_STANDARD_KEY = re.compile(r"datePublished|first_?[pP]ubli")
_PLAIN_KEYS = re.compile(
    r"(?:\w*(?:article|artikel|story)_?|(?:page|post|content|news|display)_?)?dat(?:e|um)"
)
# The numbered variables of analytics scripts have no names.
_SLOTS = [
    re.compile(rf"""({name}\d\d?\d?)["']?\s?[:=,]\s?["']((?=[^"']{{0,12}}20)[^"']{{8,32}})["']""")
    for name in ("dimension", "prop", "eVar")
]
_LABELS: dict[str, Label] = {
    "published in a script": "published",
    "dated in a script": None,
    "updated in a script": "updated",
}
_MOST_STAMPS = 300
_SAME_RECORD = 400
_OFFSET = re.compile(r":\d\d:\d\d(?:\.\d{1,6})? ?([+-][01]\d:?[03]0)\b")

_Value: TypeAlias = tuple[str, str, str, re.Match[str]]
"""A reason, a key, the text of its value, and where it stands."""


class _Stamp(NamedTuple):
    reason: str
    key: str
    reading: Reading
    match: re.Match[str]


def from_scripts(page: Page, titles: list[str], locale: LocaleHint) -> list[Candidate]:
    """The publication that scripts name, as in `publishedAt`, or else data in attributes."""
    texts = list(_scripts(page))
    stamps = (
        _stamps(_keyed_values(texts), locale)
        or _stamps(_keyed_values(_other_data(page)), locale)
        or _stamps(_slot_values(texts), locale)
    )
    starts = [title.strip()[:16] for title in titles if len(title.strip()) >= 16]
    # What was created, and not published, is as often a user, an image or a setting.
    for reason, label in _LABELS.items():
        if group := [stamp for stamp in stamps if stamp.reason == reason]:
            if (own := _own_stamp(group, starts)) is None:
                return []
            return candidates_for(own.reading, "script", label, f"script key {own.key!r}", reason)
    return []


def local_day_in_scripts(page: Page, moment: datetime) -> date | None:
    """The site's day at a moment in UTC, if its scripts name only one day or only one offset."""
    texts = list(_scripts(page))
    stamps = [s for s in _stamps(_keyed_values(texts), None) if _LABELS[s.reason] != "updated"]
    days = {day for s in stamps if not s.reading.is_utc for day in s.reading.days}
    # A later day may as well be the one on which the page was served.
    if len(days) == 1 and min(days_around(moment)) <= min(days) <= moment.date():
        return days.pop()
    offsets = {found.replace(":", "") for text in texts for found in _OFFSET.findall(text)}
    offsets -= {"+0000", "-0000"}
    if len(offsets) != 1:
        return None
    return moment.astimezone(datetime.strptime(offsets.pop(), "%z").tzinfo).date()


def _own_stamp(stamps: list[_Stamp], starts: list[str]) -> _Stamp | None:
    """Several days are those of a list, unless one has the page's title or a standard key."""
    titled = [s for s in stamps if any(start in _record_around(s.match) for start in starts)]
    standard = [stamp for stamp in stamps if _STANDARD_KEY.match(stamp.key)]
    for chosen in (stamps, titled, standard):
        if len({stamp.reading.days for stamp in chosen}) == 1:
            return chosen[0]
    return None


def _scripts(page: Page) -> Iterator[str]:
    """The text of each script, but for the JSON-LD that the header has read."""
    json_ld = page.shared(json_ld_scripts)
    for script in page.root.iter("script"):
        if script not in json_ld or any(block.problem for block in json_ld[script]):
            yield script.text or ""


def _other_data(page: Page) -> list[str]:
    """JSON in attributes, where components keep their properties."""
    found: list[str] = page.root.xpath(""".//@*[starts-with(., '{"')]""", smart_strings=False)
    return [text for text in found if "ubli" in text]


def _stamps(values: Iterable[_Value], locale: LocaleHint) -> list[_Stamp]:
    return [
        _Stamp(reason, key, reading, match)
        for reason, key, text, match in islice(values, _MOST_STAMPS)
        if (reading := read_stamp(text, locale))
    ]


def _slot_values(texts: Iterable[str]) -> Iterator[_Value]:
    for match in (match for text in texts for slot in _SLOTS for match in slot.finditer(text)):
        yield "dated in a script", match[1], match[2], match


def _keyed_values(texts: Iterable[str]) -> Iterator[_Value]:
    for text in texts:
        patterns = (pattern for letters, pattern in _KEY_ENDS.items() if letters in text)
        for match in (match for pattern in patterns for match in pattern.finditer(text)):
            start = _KEY_START.search(text, max(match.start() - 30, 0), match.start())
            key = (start[0] if start else "") + match[1]
            if reason := _reason_for(key.lower()):
                yield reason, key, (match[2] or match[3]).replace("\\", ""), match


def _reason_for(key: str) -> str | None:
    if "release" not in key and meaning_of_key(key + "_date")[1] == "published":
        return "published in a script" if "pub" in key else "dated in a script"
    if key == "datemodified":
        return "updated in a script"
    return "dated in a script" if _PLAIN_KEYS.fullmatch(key) else None


def _record_around(stamp: re.Match[str]) -> str:
    """The text near a stamp that no brace parts from it."""
    before = stamp.string[max(stamp.start() - _SAME_RECORD, 0) : stamp.start()]
    after = stamp.string[stamp.end() : stamp.end() + _SAME_RECORD]
    return re.split("[{}]", before)[-1] + re.split("[{}]", after)[0]
