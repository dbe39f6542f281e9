"""Reads the dates at a spot, with what its markup and the words around them say of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from structominer.dates.evidence import Candidate, Kind, Label, Reading, candidates_for
from structominer.dates.reading import read_line, read_stamp
from structominer.dates.spots import NOT_PROSE, Spot
from structominer.dates.vocabulary import (
    label_after,
    label_before,
    meaning_of_key,
    own_roles,
    roles_around,
)
from structominer.values.date_mentions import Mention, normalize
from structominer.values.date_text import is_range
from structominer.values.locales import LocaleHint
from structominer.values.text import BLOCK_TAGS, Element

SELF_CONTAINED = frozenset({"p", "li"})
"""No text outside these elements belongs to a date in them."""
WRAPPERS = frozenset({"span", "a", "time", "b", "strong"})
"""A label may stand before one of these, and its date in a child."""

_SHORT_LINE, _BYLINE, _LABEL_REACH, _PART_OF_DATE = 70, 140, 45, 20
_MOST_PARTS, _LONGEST_LABEL = 8, 30
_WORD_BEFORE = re.compile(r"\b[a-zäöü]{2,} $")
_WORDS_AFTER = re.compile(r" [a-zäöü]{3,} \w")
_DATELINE_START = re.compile(r"(?:^|[,(|/-] ?|, den )$")
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_UP_TO_A_DATE = re.compile(r".*\d{4}")
_RANGE_GAP = re.compile(r" ?(?:-|~|to|bis|au|al) ?(?:\w{2,3}\.?, )?")
_SHORT_SENTENCE = re.compile(r"(?!By |Von |Par |Por |Di |Door )(?:[\w'’]+,? ){3,}$")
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
    edges = [0, *(edge for mention, _ in dates for edge in mention[:2]), len(text)]
    for index, (mention, days) in enumerate(dates):
        before = text[edges[2 * index] : mention.start]
        after = text[mention.end : edges[2 * index + 3]]
        form = _form(roles, text[: mention.start], text[mention.end :])
        label, reasons = None, list[str]()
        if _is_period(text, mention, days[0], before if index else "", after):
            reasons = ["labelled as something else"]
        elif form != "inside a sentence" or len(text) <= _BYLINE:
            words = before if index else " ".join([*lead.split(), before])
            label, reasons = _label(holder, words, after, use_markup=len(dates) == 1)
        if form.endswith(" line") and not label and _SHORT_SENTENCE.match(before) and after == ".":
            form = "ends a short sentence"
        kind: Kind = "markup" if form in ("in an element for dates", "in a byline") else "text"
        clock = None if index else _TIME_BEFORE.search(before[-24:])
        shown = (clock[0] if clock else "") + text[mention.start : mention.end] + after[:30]
        yield from candidates_for(Reading(days, shown), kind, label, holder, form, *reasons)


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


def _label(
    element: Element, before: str, after: str = "", use_markup: bool = True
) -> tuple[Label, list[str]]:
    """What a date is called, by the words around it or else by its markup."""
    before = _UP_TO_A_DATE.sub("", before[-_LABEL_REACH:], 1).strip()
    said = label_before(before) or label_after(after)
    marked, reasons = _label_in_markup(element) if use_markup else (None, [])
    if said in ("published", "updated") and "labelled as something else" not in reasons:
        label: Label = "updated" if said == "updated" else "published"
        return label, ["labelled in words", *(reasons if marked == label else [])]
    if reasons:
        return marked, reasons
    if said:
        return None, ["labelled as something else"]
    is_named = before.endswith(":") or (element.tag in ("td", "dd") and before[-1:].isalpha())
    return None, ["under an unknown label"] if is_named else []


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
    return "" if element.tag in BLOCK_TAGS and len(text) > _LONGEST_LABEL else text[-200:]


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
