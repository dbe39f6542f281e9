"""Reads the dates at a spot, with what its markup and the words around them say of them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from structominer.dates.evidence import Candidate, Kind, Label, Reading, candidates_for
from structominer.dates.reading import read_line, read_stamp
from structominer.dates.spots import NOT_PROSE, Spot
from structominer.dates.vocabulary import label_in_prose, meaning_of_key, own_roles
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

INLINE_TAGS = frozenset({"span", "a", "time", "b", "strong", "em", "i", "small", "abbr", "font"})
LABELLED_BLOCKS = frozenset({"dd", "td", "div"})
"""The element before one of these may be its label."""

_SHORT_LINE, _BYLINE, _LABEL_REACH, _PART_OF_DATE = 70, 140, 45, 20
_TEXT_READ = 5000
_WORD_BEFORE = re.compile(r"\b[a-zäöü]{2,} $")
_WORDS_AFTER = re.compile(r" [a-zäöü]{3,} \w")
_DATELINE_START = re.compile(r"(?:^|[,(|/-] ?|, den )$")
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_UP_TO_A_DATE = re.compile(r".*\d{4}")
_DIGIT = re.compile(r"\d")


def from_spot(spot: Spot, roles: frozenset[str], locale: LocaleHint) -> list[Candidate]:
    """The candidates at a spot, given the `roles_around` its holder."""
    if spot.part == "text":
        return list(_from_text(spot, roles, locale))
    element = spot.holder
    if not (reading := read_stamp(spot.text, locale)):
        return []
    own_words = _DIGIT.split("".join(element.itertext())[:100], maxsplit=1)[0]
    label, reasons = _label(element, " ".join((_text_before(element) + own_words).split()))
    is_for_dates = "date" in roles or label or element.get("datetime") or element.get("itemprop")
    form = "stamp in an attribute" if is_for_dates else "on a short line"
    return candidates_for(reading, "markup", label, element, form, *reasons)


def _from_text(spot: Spot, roles: frozenset[str], locale: LocaleHint) -> Iterator[Candidate]:
    holder, text, lead = spot.holder, normalize(spot.text[:_TEXT_READ]), ""
    if dates := list(read_line(text, locale)):
        lead = _text_before(holder) if spot.after is None else _leaf_text(spot.after)
    elif len(text) < _PART_OF_DATE:
        text = _joined_text(holder)
        dates = list(read_line(text, locale))
    start = 0
    for index, (mention, days) in enumerate(dates):
        before = text[start : mention.start]
        if not index:
            before = " ".join([*lead.split(), before])
        end = dates[index + 1][0].start if index + 1 < len(dates) else len(text)
        form = _form(roles, text[: mention.start], text[mention.end :])
        if form == "inside a sentence" and len(text) > _BYLINE:
            label, reasons = None, list[str]()
        else:
            label, reasons = _label(holder, before, use_markup=len(dates) == 1)
        kind: Kind = "markup" if form in ("in an element for dates", "in a byline") else "text"
        clock = (
            None if index else _TIME_BEFORE.search(text, max(mention.start - 24, 0), mention.start)
        )
        shown = text[clock.start() if clock else mention.start : min(end, mention.end + 30)]
        yield from candidates_for(Reading(days, shown), kind, label, holder, form, *reasons)
        start = mention.end


def _form(roles: frozenset[str], before: str, after: str) -> str:
    length = len(before) + len(after)
    if length < _BYLINE and "date" in roles:
        return "in an element for dates"
    if length < _BYLINE and "byline" in roles:
        return "in a byline"
    if length < _SHORT_LINE and not (_WORDS_AFTER.match(after) and _WORD_BEFORE.search(before)):
        return "on a short line" if length > 12 else "alone on a line"
    opens = len(before) < 40 and _DATELINE_START.search(before) and not after[1:2].islower()
    return "opens or closes a paragraph" if opens or after in ("", ")") else "inside a sentence"


def _label(element: Element, before: str, use_markup: bool = True) -> tuple[Label, list[str]]:
    """What a date is called, by the words before it or else by its markup."""
    said = label_in_prose(_UP_TO_A_DATE.sub("", before[-_LABEL_REACH:], 1)) if before else None
    marked, reasons = _label_in_markup(element) if use_markup else (None, [])
    if said == "other" and not marked:
        return None, ["labelled as something else"]
    if said in (None, "other") or "labelled as something else" in reasons:
        return marked, reasons
    label: Label = "updated" if said == "updated" else "published"
    return label, ["labelled in words", *(reasons if marked == label else [])]


def _label_in_markup(element: Element) -> tuple[Label, list[str]]:
    parent = element.getparent()
    nodes = (element,) if parent is None else (element, parent)
    for node in nodes:
        key = (node.get("itemprop") or node.get("property") or "").lower()
        if "datepublished" in key or node.get("pubdate") is not None:
            return "published", ["labelled by microdata"]
        if key:
            is_date, label = meaning_of_key(key)
            if label:
                return label, ["labelled by microdata"]
            if not is_date and key.endswith(("date", "time")):
                return None, ["labelled as something else"]
    for node in nodes:
        roles = own_roles(node)
        if "published" in roles:
            return "published", ["labelled by class"]
        if "updated" in roles:
            return "updated", ["labelled by class"]
    return None, []


def _text_before(element: Element) -> str:
    """The nearest text before an element: on its line, or in the cell or term that labels it."""
    if element.tag in LABELLED_BLOCKS:
        previous = next(element.itersiblings("*", preceding=True), None)
        text = "" if previous is None or previous.tag in NOT_PROSE else previous.text or ""
        return text if len(text.strip()) < 25 else ""
    for _ in range(2):
        parent = element.getparent()
        if parent is None or element.tag not in INLINE_TAGS:
            break
        previous = element.getprevious()
        text = (
            parent.text or "" if previous is None else _leaf_text(previous) + (previous.tail or "")
        )
        if text.strip():
            return text[-200:]
        element = parent
    return ""


def _leaf_text(node: Element) -> str:
    is_leaf = isinstance(node.tag, str) and node.tag not in NOT_PROSE and not len(node)
    return (node.text or "")[-200:] if is_leaf else ""


def _joined_text(holder: Element) -> str:
    """The text of a date that is split over elements."""
    parent = holder.getparent()
    if parent is not None and not len(holder):
        if holder.tag not in INLINE_TAGS and "date" not in parent.get("class", "").lower():
            return ""
        holder = parent
    if sum(1 for _ in zip(holder.iter(), range(12), strict=False)) == 12:
        return ""
    text = " ".join(holder.itertext())
    return normalize(text) if len(text) < 400 else ""
