"""Collects a date that stands apart in a title or description: "Bridge reopens | 3 March 2020"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from structominer.dates.evidence import Candidate, Label, Reading, candidates_for
from structominer.dates.forms import is_dateline
from structominer.dates.reading import read_line
from structominer.dates.vocabulary import label_before
from structominer.page import Page
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint

_DESCRIPTIONS = ("description", "og:description")
_PARTS = re.compile(r" [-|:·•] |[()]")
_ROOM_FOR_TIME = 12
_REASON = "in the title or description"


def from_summaries(page: Page, titles: list[str], locale: LocaleHint) -> Iterator[Candidate]:
    for title in dict.fromkeys(titles):
        for _, before, after, label, reading in _dates_in(title, locale):
            if (label or not before) and len(after) < _ROOM_FOR_TIME:
                yield from candidates_for(reading, "text", label, "the title", _REASON)
    for index, before, after, label, reading in _dates_in(_description(page), locale):
        if (label and not after[1:2].islower()) or (not index and is_dateline(before, after)):
            yield from candidates_for(reading, "text", label, "the description", _REASON)


def _description(page: Page) -> str:
    for meta in page.root.iter("meta"):
        if (meta.get("name") or meta.get("property", "")).lower() in _DESCRIPTIONS:
            return meta.get("content", "")
    return ""


def _dates_in(summary: str, locale: LocaleHint) -> Iterator[tuple[int, str, str, Label, Reading]]:
    """Each date, with the number of its part and the words before and after it there."""
    for index, part in enumerate(_PARTS.split(normalize(summary[:500]))):
        for mention, days in read_line(part, locale):
            before, after = part[: mention.start], part[mention.end :]
            label: Label = "published" if label_before(before[-20:]) == "published" else None
            yield index, before, after, label, Reading(days, part)
