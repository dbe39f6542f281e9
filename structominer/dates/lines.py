"""Reads the dates at a spot, and the kind of line that each stands on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from structominer.dates.evidence import Candidate, Kind, Reading, candidates_for
from structominer.dates.forms import (
    BYLINE,
    ends_of,
    form_of,
    is_clause,
    is_inside_sentence,
    label_in_note,
)
from structominer.dates.labels import label_of
from structominer.dates.neighbours import joined_text, leading_text, shallow_text, text_before
from structominer.dates.reading import read_line
from structominer.dates.roles import roles_around
from structominer.dates.spots import PART_OF_DATE, Spot, has_day_number
from structominer.dates.stamps import read_stamp
from structominer.values.date_mentions import Mention, normalize
from structominer.values.date_text import is_range
from structominer.values.locales import LocaleHint
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element

_ROOM_FOR_TIME = 30
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_RANGE_GAP = re.compile(r" ?(?:-|~|to|bis|au|al) ?(?:\w{2,3}\.?, )?")
_HOUR_OF_EVENT = re.compile(
    r",? (?:(?:um )?\d\d? Uhr|(?:ab|von) \d|[\d:.]{1,5} ?(?:-|bis) ?[\d:.]+ Uhr)"
)
_DIGIT = re.compile(r"\d")


def from_spot(spot: Spot, headline: Element, locale: LocaleHint) -> list[Candidate]:
    if not spot.is_stamp:
        return list(_from_text(spot, headline, locale))
    element = spot.holder
    if not (reading := read_stamp(spot.text, locale)):
        return []
    own_words = _DIGIT.split(shallow_text(element).lstrip()[:100], maxsplit=1)[0]
    before = text_before(element, headline) + own_words
    label, reasons = label_of(element, " ".join(before.split()))
    is_for_dates = label or element.get("datetime") or "date" in roles_around(element)
    reasons += [] if is_for_dates else ["of no known purpose"]
    return candidates_for(reading, "markup", label, element, "stamp in an attribute", *reasons)


def _from_text(spot: Spot, headline: Element, locale: LocaleHint) -> Iterator[Candidate]:
    holder, lead = spot.holder, ""
    text, dates = _dates_in(ends_of(spot.text.strip()), locale)
    if dates:
        previous = spot.after
        lead = (
            text_before(holder, headline) if previous is None else leading_text(previous, headline)
        )
    elif len(text) < PART_OF_DATE:
        text, dates = _dates_in(joined_text(holder), locale)
    if not dates:
        return
    roles = roles_around(holder)
    is_inline = spot.after is None and holder.tag not in BLOCK_TAGS
    tail = " ".join(f"{holder.tail or ''}"[:BYLINE].split()) if is_inline else ""
    edges = [0, *(edge for mention, _ in dates for edge in mention[:2]), len(text)]
    for index, (mention, days) in enumerate(dates):
        before = text[edges[2 * index] : mention.start]
        after = text[mention.end : edges[2 * index + 3]]
        form = form_of(roles, text[: mention.start], text[mention.end :])
        if tail and form.endswith(" line"):
            space = "" if tail[0] in ",." else " "
            if is_inside_sentence(f"{lead} {before}".strip() + " ", after + space + tail):
                form, lead = "inside a sentence", ""
        label, reasons = None, list[str]()
        if _is_period(text, mention, days[0], before if index else "", after):
            reasons = ["labelled as something else"]
        elif not index and (label := label_in_note(before, after)):
            form = form if "date" in roles else "in a note about the page"
            reasons = ["labelled in words"]
        elif form != "inside a sentence" or (len(text) <= BYLINE and not is_clause(before)):
            words = before if index else " ".join([*lead.split(), before])
            label, reasons = label_of(holder, words, after, use_markup=len(dates) == 1)
        if form.endswith(" line") and not label and is_clause(before) and after == ".":
            form = "ends a short sentence"
        kind: Kind = "markup" if form in ("in an element for dates", "in a byline") else "text"
        clock = None if index else _TIME_BEFORE.search(before[-_ROOM_FOR_TIME:])
        shown = (
            (clock[0] if clock else "") + text[mention.start : mention.end] + after[:_ROOM_FOR_TIME]
        )
        yield from candidates_for(Reading(days, shown), kind, label, holder, form, *reasons)


def _dates_in(text: str, locale: LocaleHint) -> tuple[str, list[tuple[Mention, tuple[date, ...]]]]:
    if not has_day_number(text):
        return text, []
    text = normalize(text)
    return text, list(read_line(text, locale))


def _is_period(text: str, mention: Mention, day: date, since_last: str, after: str) -> bool:
    """Whether a date is an appointment's, or one end of a range."""
    if _HOUR_OF_EVENT.match(after):
        return True
    is_last = mention.end + len(after) == len(text)
    if _RANGE_GAP.fullmatch(since_last) or (not is_last and _RANGE_GAP.fullmatch(after)):
        return True
    return mention.start > 0 and is_range(text, mention, day, None)
