"""Collects dates from where they are seldom found: scripts, the title and the description."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from structominer.dates.evidence import Candidate, Label, Reading, candidates_for
from structominer.dates.keys import meaning_of_key
from structominer.dates.reading import read_line
from structominer.dates.stamps import read_stamp
from structominer.dates.vocabulary import label_before
from structominer.embedded.json_ld import json_ld_scripts
from structominer.page import Page
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint

DESCRIPTIONS = ("description", "og:description")

_QUOTE = r"""\\{0,3}["']"""
_VALUE = (
    rf"""\w{{0,24}})(?:{_QUOTE})?\]? ?[:=,] ?(?:{_QUOTE}([^"'\\]{{10,40}})["'\\]|(1\d{{9,12}})\b)"""
)
# One search for each literal is many times faster than one search for any of them.
_KEY_ENDS = [re.compile(f"({letters}{_VALUE}") for letters in ("ate", "atum", "ubli")]
_KEY_START = re.compile(r"\b\w{0,30}$")
_PLAIN_KEYS = re.compile(r"(?:(?:article|page|post|content|story|news|display)_?)?dat(?:e|um)")
_MOST_STAMPS = 300
_SAME_RECORD = 400
_TITLE_PARTS = re.compile(r" [-|:·•] |[()]")


def from_scripts(page: Page, titles: list[str], locale: LocaleHint) -> list[Candidate]:
    """The publication that scripts name, as in `publishedAt`.

    Several days are those of a list, unless one stands beside the page's title.
    """
    starts = [title.strip()[:16] for title in titles if len(title.strip()) >= 16]
    found: dict[str, list[tuple[str, Reading, bool]]] = {}
    for reason, key, stamp in islice(_keyed_stamps(page), _MOST_STAMPS):
        if reading := read_stamp(stamp[2] or stamp[3], locale):
            is_titled = any(start in _record_around(stamp) for start in starts)
            found.setdefault(reason, []).append((key, reading, is_titled))
    # What was created, and not published, is as often a user, an image or a setting.
    for reason in ("published in a script", "dated in a script"):
        stamps = found.get(reason, [])
        for chosen in (stamps, [stamp for stamp in stamps if stamp[2]]):
            if len({reading.days for _, reading, _ in chosen}) == 1:
                key, reading, _ = chosen[0]
                label: Label = "published" if reason.startswith("published") else None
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
        for stamp in (stamp for pattern in _KEY_ENDS for stamp in pattern.finditer(text)):
            start = _KEY_START.search(text, max(stamp.start() - 30, 0), stamp.start())
            key = (start[0] if start else "") + stamp[1]
            if reason := _reason_for(key.lower()):
                yield reason, key, stamp


def _reason_for(key: str) -> str | None:
    if "release" not in key and meaning_of_key(key + "_date")[1] == "published":
        return "published in a script" if "pub" in key else "dated in a script"
    return "dated in a script" if _PLAIN_KEYS.fullmatch(key) else None


def _record_around(stamp: re.Match[str]) -> str:
    """The text near a stamp that no brace parts from it."""
    before = stamp.string[max(stamp.start() - _SAME_RECORD, 0) : stamp.start()]
    after = stamp.string[stamp.end() : stamp.end() + _SAME_RECORD]
    return re.split("[{}]", before)[-1] + re.split("[{}]", after)[0]


def from_summaries(page: Page, titles: list[str], locale: LocaleHint) -> Iterator[Candidate]:
    """A date that stands apart in the title or description: "Bridge reopens | 3 March 2020"."""
    summaries = {"the title": titles[0] if titles else ""}
    for meta in page.root.iter("meta"):
        if (meta.get("name") or meta.get("property", "")).lower() in DESCRIPTIONS:
            summaries.setdefault("the description", meta.get("content", ""))
    for place, summary in summaries.items():
        for index, part in enumerate(_TITLE_PARTS.split(normalize(summary[:500]))):
            may_be_bare = place == "the title" or not index
            for mention, days in read_line(part, locale):
                is_labelled = label_before(part[: mention.start][-20:]) == "published"
                label: Label = "published" if is_labelled else None
                if (is_labelled or (may_be_bare and not mention.start)) and len(
                    part
                ) - mention.end < 12:
                    yield from candidates_for(
                        Reading(days, part), "text", label, place, "in the title or description"
                    )
