"""Collects dates from where they are seldom found: scripts and the page's title."""

from __future__ import annotations

import re
from collections.abc import Iterator

from structominer.dates.evidence import Candidate, Reading, candidates_for
from structominer.dates.reading import read_line, read_stamp
from structominer.dates.vocabulary import meaning_of_key
from structominer.embedded.json_ld import json_ld_scripts
from structominer.page import Page
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint

_STAMP = re.compile(r"""(20\d\d[-/]\d\d[-/]\d\d[^"'\\]{0,25})["'\\]""")
_KEY_BEFORE = re.compile(r"""\b(\w{4,40})\\?["']?\]? ?[:=,] ?\\?["']$""")
_TITLE_PARTS = re.compile(r" [-|:·•] |[()]")


def from_scripts(page: Page, locale: LocaleHint) -> list[Candidate]:
    """The publication that scripts name, as in `publishedAt`. Several days are a list's."""
    stamps: dict[str, tuple[str, str]] = {}
    others: dict[str, tuple[str, str]] = {}
    for key, value in _keyed_stamps(page):
        if meaning_of_key(key.lower().removesuffix("at") + "date")[1] == "published":
            (stamps if "pub" in key.lower() else others).setdefault(value[:10], (key, value))
    # What was created, and not published, is as often a user, an image or a setting.
    stamps = stamps or others
    if len(stamps) != 1:
        return []
    ((key, value),) = stamps.values()
    reading = read_stamp(value, locale)
    place = f"script key {key!r}"
    return (
        candidates_for(reading, "script", "published", place, "named in a script")
        if reading
        else []
    )


def _keyed_stamps(page: Page) -> Iterator[tuple[str, str]]:
    json_ld = page.shared(json_ld_scripts)
    for script in page.root.iter("script"):
        if script in json_ld and not any(block.problem for block in json_ld[script]):
            continue
        text = script.text or ""
        for stamp in _STAMP.finditer(text):
            if key := _KEY_BEFORE.search(text, max(stamp.start() - 48, 0), stamp.start()):
                yield key[1], stamp[1]


def from_title(title: str, locale: LocaleHint) -> Iterator[Candidate]:
    """A date that stands apart in a title, as in "Bridge reopens | 3 March 2020"."""
    for part in _TITLE_PARTS.split(normalize(title[:500])):
        for mention, days in read_line(part, locale):
            if not mention.start and len(part) - mention.end < 12:
                yield from candidates_for(
                    Reading(days, part), "text", None, "the title", "in the title"
                )
