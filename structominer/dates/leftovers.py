"""Collects dates from where they are seldom found: scripts, the title and the description."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import islice

from structominer.dates.evidence import Candidate, Label, Reading, candidates_for
from structominer.dates.forms import is_dateline
from structominer.dates.keys import meaning_of_key
from structominer.dates.reading import read_line
from structominer.dates.stamps import read_stamp
from structominer.dates.vocabulary import label_before
from structominer.embedded.json_ld import json_ld_scripts
from structominer.page import Page
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint

_DESCRIPTIONS = ("description", "og:description")
_QUOTE = r"""(?:\\{0,3}["']|&quot;|\\u0022)"""
_VALUE = (
    rf"\w{{0,24}})(?:{_QUOTE})?\]?\s{{0,3}}[:=,]\s{{0,3}}"
    rf"""(?:{_QUOTE}((?:[^"'\\&]|\\/){{8,40}}){_QUOTE}|(1\d{{9,12}}|20\d{{6}})\b)"""
)
# One search for each literal is many times faster than one search for any of them.
_KEY_ENDS = {
    letters: re.compile(f"({letters}{_VALUE}")
    for letters in ("ate", "atum", "ubli", "ubTime", "osted")
}
_KEY_START = re.compile(r"\b\w{0,30}$")
_STANDARD_KEY = re.compile(r"datePublished|first_?[pP]ubli")
_PLAIN_KEYS = re.compile(r"(?:(?:article|page|post|content|story|news|display)_?)?dat(?:e|um)")
_LABELS: dict[str, Label] = {
    "published in a script": "published",
    "dated in a script": None,
    "updated in a script": "updated",
}
_MOST_STAMPS = 300
_SAME_RECORD = 400
_ROOM_FOR_TIME = 12
_OFFSET = re.compile(r":\d\d:\d\d(?:\.\d{1,6})? ?([+-][01]\d:?[03]0)\b")
_TITLE_PARTS = re.compile(r" [-|:·•] |[()]")


def from_scripts(page: Page, titles: list[str], locale: LocaleHint) -> list[Candidate]:
    """The publication that scripts name, as in `publishedAt`.

    Several days are those of a list, unless one stands beside the page's title.
    """
    starts = [title.strip()[:16] for title in titles if len(title.strip()) >= 16]
    found: dict[str, list[tuple[str, Reading, bool]]] = {}
    for reason, key, stamp in islice(_keyed_stamps(page), _MOST_STAMPS):
        if reading := read_stamp((stamp[2] or stamp[3]).replace("\\", ""), locale):
            is_titled = any(start in _record_around(stamp) for start in starts)
            found.setdefault(reason, []).append((key, reading, is_titled))
    # What was created, and not published, is as often a user, an image or a setting.
    for reason, label in _LABELS.items():
        stamps = found.get(reason, [])
        titled = [stamp for stamp in stamps if stamp[2]]
        standard = [stamp for stamp in stamps if _STANDARD_KEY.match(stamp[0])]
        for chosen in (stamps, titled, standard):
            if len({reading.days for _, reading, _ in chosen}) == 1:
                key, reading, _ = chosen[0]
                return candidates_for(reading, "script", label, f"script key {key!r}", reason)
        if stamps:
            break
    return []


def _keyed_stamps(page: Page) -> Iterator[tuple[str, str, re.Match[str]]]:
    json_ld = page.shared(json_ld_scripts)
    for script in page.root.iter("script"):
        if script in json_ld and not any(block.problem for block in json_ld[script]):
            continue
        text = script.text or ""
        patterns = (pattern for letters, pattern in _KEY_ENDS.items() if letters in text)
        for stamp in (stamp for pattern in patterns for stamp in pattern.finditer(text)):
            start = _KEY_START.search(text, max(stamp.start() - 30, 0), stamp.start())
            key = (start[0] if start else "") + stamp[1]
            if reason := _reason_for(key.lower()):
                yield reason, key, stamp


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


def offset_in_scripts(page: Page) -> tzinfo | None:
    """The site's offset from UTC, if all the stamps in its scripts that have one agree."""
    texts = (script.text or "" for script in page.root.iter("script"))
    offsets = {found.replace(":", "") for text in texts for found in _OFFSET.findall(text)}
    offsets -= {"+0000", "-0000"}
    return datetime.strptime(offsets.pop(), "%z").tzinfo if len(offsets) == 1 else None


def from_summaries(page: Page, titles: list[str], locale: LocaleHint) -> Iterator[Candidate]:
    """A date that stands apart in the title or description: "Bridge reopens | 3 March 2020"."""
    summaries = {"the title": titles[0] if titles else ""}
    for meta in page.root.iter("meta"):
        if (meta.get("name") or meta.get("property", "")).lower() in _DESCRIPTIONS:
            summaries.setdefault("the description", meta.get("content", ""))
    for place, summary in summaries.items():
        for index, part in enumerate(_TITLE_PARTS.split(normalize(summary[:500]))):
            for mention, days in read_line(part, locale):
                before, after = part[: mention.start], part[mention.end :]
                label: Label = "published" if label_before(before[-20:]) == "published" else None
                if place == "the title":
                    is_apart = (label or not before) and len(after) < _ROOM_FOR_TIME
                else:
                    is_apart = (label and not after[1:2].islower()) or (
                        not index and is_dateline(before, after)
                    )
                if is_apart:
                    reading = Reading(days, part)
                    yield from candidates_for(
                        reading, "text", label, place, "in the title or description"
                    )
