"""Reads the dates at a spot, and the kind of line that each stands on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from structominer.dates.evidence import Candidate, Kind, Label, Reading, candidates_for
from structominer.dates.labels import label_of
from structominer.dates.neighbours import joined_text, leaf_text, shallow_text, text_before
from structominer.dates.reading import read_line
from structominer.dates.roles import roles_around
from structominer.dates.spots import PART_OF_DATE, Spot, has_day_number
from structominer.dates.stamps import read_stamp
from structominer.dates.vocabulary import SELF_REFERENCE, label_before
from structominer.values.date_mentions import Mention, normalize
from structominer.values.date_text import is_range
from structominer.values.locales import LocaleHint

# The most characters that stand around a date, on each kind of line.
_ALONE, _DATELINE, _SHORT_LINE, _BYLINE = 12, 40, 70, 140
_ROOM_FOR_TIME = 30
_WORD_BEFORE = re.compile(r"\b[a-zäöü]{2,} $")
_WORDS_AFTER = re.compile(r" [a-zäöü]{3,} \w")
_ENDS_SENTENCE = re.compile(r",? [a-zäöü].*[.!?]$")
_DATELINE_START = re.compile(r"(?:^|[,(|/-] ?|, den )$")
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_RANGE_GAP = re.compile(r" ?(?:-|~|to|bis|au|al) ?(?:\w{2,3}\.?, )?")
_CLAUSE = re.compile(r"(?!By |Von |Par |Por |Di |Door )(?:[\w'’]+,? ){3,}$")
_MAIN_CLAUSE = re.compile(r",? (?:the|this|it|an?|he|she|they|and) ")
_BY_NAME = re.compile(r"(?i:by|von|par|por|di|door) [A-Z]\w+ [A-Z]")
_LOOSE_NUMBERS = re.compile(r"^(\d\d?)[ |·•]+(\d\d)[ |·•]+(20\d\d)$")
_DIGIT = re.compile(r"\d")


def from_spot(spot: Spot, locale: LocaleHint) -> list[Candidate]:
    if not spot.is_stamp:
        return list(_from_text(spot, locale))
    element = spot.holder
    if not (reading := read_stamp(spot.text, locale)):
        return []
    own_words = _DIGIT.split(shallow_text(element).lstrip()[:100], maxsplit=1)[0]
    label, reasons = label_of(element, " ".join((text_before(element) + own_words).split()))
    is_for_dates = label or element.get("datetime") or "date" in roles_around(element)
    reasons += [] if is_for_dates else ["of no known purpose"]
    return candidates_for(reading, "markup", label, element, "stamp in an attribute", *reasons)


def _from_text(spot: Spot, locale: LocaleHint) -> Iterator[Candidate]:
    holder, lead = spot.holder, ""
    text, dates = _dates_in(_ends_of(spot.text.strip()), locale)
    if dates:
        lead = text_before(holder) if spot.after is None else leaf_text(spot.after)
    elif len(text) < PART_OF_DATE:
        text, dates = _dates_in(joined_text(holder), locale)
    if not dates:
        return
    roles = roles_around(holder)
    edges = [0, *(edge for mention, _ in dates for edge in mention[:2]), len(text)]
    for index, (mention, days) in enumerate(dates):
        before = text[edges[2 * index] : mention.start]
        after = text[mention.end : edges[2 * index + 3]]
        form = _form(roles, text[: mention.start], text[mention.end :])
        label, reasons = None, list[str]()
        if _is_period(text, mention, days[0], before if index else "", after):
            reasons = ["labelled as something else"]
        elif not index and (label := _label_in_note(before, after)):
            form = form if "date" in roles else "in a note about the page"
            reasons = ["labelled in words"]
        elif form != "inside a sentence" or (len(text) <= _BYLINE and not _is_clause(before)):
            words = before if index else " ".join([*lead.split(), before])
            label, reasons = label_of(holder, words, after, use_markup=len(dates) == 1)
        if form.endswith(" line") and not label and _is_clause(before) and after == ".":
            form = "ends a short sentence"
        kind: Kind = "markup" if form in ("in an element for dates", "in a byline") else "text"
        clock = None if index else _TIME_BEFORE.search(before[-_ROOM_FOR_TIME:])
        shown = (
            (clock[0] if clock else "") + text[mention.start : mention.end] + after[:_ROOM_FOR_TIME]
        )
        yield from candidates_for(Reading(days, shown), kind, label, holder, form, *reasons)


def _label_in_note(before: str, after: str) -> Label:
    """The label in a sentence such as "This entry was posted on ...", whose verb may come last."""
    if len(before) < _BYLINE and SELF_REFERENCE.search(before):
        said = label_before(before) or label_before(after[:_DATELINE])
        if said in ("published", "updated"):
            return "updated" if said == "updated" else "published"
    return None


def _opens_with_label(before: str) -> bool:
    """Whether a long text starts as a byline does: "Posted by Ann on ..."."""
    is_labelled = label_before(before[:_ALONE]) in ("published", "updated")
    return (
        len(before) < _BYLINE
        and ". " not in before[_DATELINE:]
        and (is_labelled or bool(_BY_NAME.match(before)))
    )


def _is_clause(words: str) -> bool:
    """Whether the words before a date are a sentence's, and no byline's."""
    return bool(_CLAUSE.match(words)) and not label_before(words[:_ALONE])


def _dates_in(text: str, locale: LocaleHint) -> tuple[str, list[tuple[Mention, tuple[date, ...]]]]:
    if not has_day_number(text):
        return text, []
    text = _LOOSE_NUMBERS.sub(r"\1/\2/\3", normalize(text))
    return text, list(read_line(text, locale))


def _is_period(text: str, mention: Mention, day: date, since_last: str, after: str) -> bool:
    """Whether a date is one end of a range, as of an event or a delivery."""
    is_last = mention.end + len(after) == len(text)
    if _RANGE_GAP.fullmatch(since_last) or (not is_last and _RANGE_GAP.fullmatch(after)):
        return True
    return mention.start > 0 and is_range(text, mention, day, None)


def _ends_of(text: str) -> str:
    """A text without its middle, if it is long. A date there is not the page's."""
    if len(text) > 2 * _BYLINE:
        text = " ".join(text.split())
    if len(text) <= 2 * _BYLINE:
        return text
    start = text[: _SHORT_LINE + _DATELINE].rpartition(" ")[0]
    end = text[-_SHORT_LINE:].partition(" ")[2]
    return f"{start} {'…' * _BYLINE} {end}"


def _form(roles: frozenset[str], before: str, after: str) -> str:
    length = len(before) + len(after)
    if length < _BYLINE and "date" in roles:
        return "in an element for dates"
    if length < _BYLINE and "byline" in roles:
        return "in a byline"
    runs_on = _WORDS_AFTER.match(after) or (_ENDS_SENTENCE.match(after) and _is_clause(before))
    if length < _SHORT_LINE and not (runs_on and _WORD_BEFORE.search(before)):
        return "on a short line" if length > _ALONE else "alone on a line"
    if _opens_with_label(before) and not _MAIN_CLAUSE.match(after):
        return "on a short line"
    opens = len(before) < _DATELINE and _DATELINE_START.search(before) and not after[1:2].islower()
    return "opens or closes a paragraph" if opens or after in ("", ")") else "inside a sentence"
