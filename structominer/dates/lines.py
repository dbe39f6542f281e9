"""Reads the dates at a spot, with what its markup and the words around them say of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from structominer.dates.evidence import Candidate, Kind, Label, Reading, candidates_for
from structominer.dates.reading import read_line, read_stamp
from structominer.dates.spots import NOT_PROSE, Spot
from structominer.dates.vocabulary import label_in_prose, meaning_of_key, own_roles, roles_around
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint
from structominer.values.text import BLOCK_TAGS, Element

SELF_CONTAINED = frozenset({"p", "li"})
"""No text outside these elements belongs to a date in them."""
WRAPPERS = frozenset({"span", "a", "time", "b", "strong"})
"""A label may stand before one of these, and its date in a child."""

_SHORT_LINE, _BYLINE, _LABEL_REACH, _PART_OF_DATE = 70, 140, 45, 20
_MOST_PARTS = 8
_WORD_BEFORE = re.compile(r"\b[a-zäöü]{2,} $")
_WORDS_AFTER = re.compile(r" [a-zäöü]{3,} \w")
_DATELINE_START = re.compile(r"(?:^|[,(|/-] ?|, den )$")
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_UP_TO_A_DATE = re.compile(r".*\d{4}")
_DIGIT = re.compile(r"\d")


def from_spot(spot: Spot, locale: LocaleHint) -> list[Candidate]:
    if not spot.is_stamp:
        return list(_from_text(spot, locale))
    element = spot.holder
    if not (reading := read_stamp(spot.text, locale)):
        return []
    own_words = _DIGIT.split(_shallow_text(element).lstrip()[:100], maxsplit=1)[0]
    label, reasons = _label(element, " ".join((_text_before(element) + own_words).split()))
    is_for_dates = label or element.get("datetime") or "date" in roles_around(element)
    form = "stamp in an attribute" if is_for_dates else "on a short line"
    return candidates_for(reading, "markup", label, element, form, *reasons)


def _from_text(spot: Spot, locale: LocaleHint) -> Iterator[Candidate]:
    holder, text, lead = spot.holder, normalize(_ends_of(spot.text.strip())), ""
    if dates := list(read_line(text, locale)):
        lead = _text_before(holder) if spot.after is None else _leaf_text(spot.after)
    elif len(text) < _PART_OF_DATE:
        text = _joined_text(holder)
        dates = list(read_line(text, locale))
    if not dates:
        return
    roles = roles_around(holder)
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


def _ends_of(text: str) -> str:
    """A text without its middle, if it is long. A date there is not the page's."""
    if len(text) > 2 * _BYLINE:
        text = " ".join(text.split())
    if len(text) <= 2 * _BYLINE:
        return text
    start, end = text[:_SHORT_LINE].rpartition(" ")[0], text[-_SHORT_LINE:].partition(" ")[2]
    return f"{start} {'…' * _BYLINE} {end}"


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
    parent = element.getparent()
    if parent is None or element.tag in SELF_CONTAINED:
        return ""
    text = _text_between(parent, element).strip()
    if not text and parent.tag in WRAPPERS and (outer := parent.getparent()) is not None:
        text = _text_between(outer, parent).strip()
    return "" if element.tag in BLOCK_TAGS and len(text) > _PART_OF_DATE else text[-200:]


def _text_between(parent: Element, child: Element) -> str:
    """The parent's text before a child, back to and including the previous element's own."""
    text = ""
    for previous in islice(child.itersiblings(preceding=True), 4):
        text = (previous.tail or "") + text
        if isinstance(previous.tag, str):
            return _leaf_text(previous) + text
    return (parent.text or "") + text


def _leaf_text(node: Element) -> str:
    is_leaf = isinstance(node.tag, str) and node.tag not in NOT_PROSE and not len(node)
    return (node.text or "")[-200:] if is_leaf else ""


def _shallow_text(element: Element) -> str:
    """The text of an element and its first children, without their descendants."""
    children = islice(element, _MOST_PARTS)
    return " ".join([element.text or "", *(f"{_leaf_text(c)} {c.tail or ''}" for c in children)])


def _joined_text(holder: Element) -> str:
    """The text of a date whose day and month stand in children, or in the elements before."""
    text = _shallow_text(holder)
    if not len(holder) and holder.tag not in SELF_CONTAINED:
        for previous in islice(holder.itersiblings("*", preceding=True), 2):
            text = f"{_leaf_text(previous)} {previous.tail or ''} {text}"
    return normalize(text[:1000])
