"""Dates in forms too costly to seek on every page, and credible only beside the headline."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from structominer.dates.keys import meaning_of_key
from structominer.dates.roles import own_roles
from structominer.dates.spots import (
    NOT_PROSE,
    Spot,
    has_day_number,
    is_in_menu,
    may_hold_date,
    stamp_of,
)
from structominer.dates.years import Years
from structominer.values.text import Element

_LONGEST_LINE, _LONGEST_DATE, _MOST_PARTS = 80, 40, 12
# How parts that a style sheet arranges are written as one date.
_ARRANGEMENTS = [
    (re.compile(pattern), date)
    for pattern, date in {
        r"(\d\d?) ?\. ?(\d\d?)[ .]+(\d{4}|\d\d)": r"\1.\2.\3",
        r"(\d\d?)[ |·•/_]+(\d\d)[ |·•/_]+(20\d\d)": r"\1/\2/\3",
        r"(20\d\d) (\d\d?)[ ./-]+(\d\d?)": r"\1-\2-\3",
        r"(\D{3,15}) (20\d\d) (\d\d?)": r"\3 \1 \2",
    }.items()
]
_FOR_READERS = frozenset({"title", "aria-label", "data-tooltip", "data-original-title"})
_NEVER_STAMPS = frozenset({"class", "id", "href", "src", "style", "name"})
_STAMP = re.compile(r"1\d{9}(?:\d{3})?$|.{0,30}(?:19|20)\d\d")
_PROSE = re.compile(r"^\D*? [a-zäöü]{2}|(?:[^\W\d]+\W+){3}\d{1,4}[ ,.]")
_has_digit = re.compile(r"\d").search


def find_odd_spots(years: Years, nodes: list[Element]) -> Iterator[Spot]:
    """What `find_spots` passes over."""
    for node in nodes:
        if isinstance(node.tag, str) and node.tag not in NOT_PROSE:
            if (stamp := _odd_stamp(node)) and not stamp_of(node):
                yield Spot(node, stamp, True)
            if text := (len(node) and _whole_date(node, years)) or _odd_line(node.text, years):
                yield Spot(node, text)
            elif node.text and is_in_menu(node):
                yield Spot(node, node.text)
        if (text := _odd_line(node.tail, years)) and (parent := node.getparent()) is not None:
            yield Spot(parent, text, False, node)


def _odd_stamp(element: Element) -> str | None:
    """A date in any attribute that is named for dates, is a tooltip, or is a date's own."""
    for name, value in element.items():
        if name in _NEVER_STAMPS or len(value) > _LONGEST_LINE or not _STAMP.match(value):
            continue
        key = element.get("name", "") if element.tag == "input" else name
        is_date, label = meaning_of_key(key.lower())
        if element.tag == "input" and not label:
            continue
        is_tooltip = name in _FOR_READERS and element.tag != "img" and not _PROSE.search(value)
        if is_date or is_tooltip or "date" in own_roles(element):
            return value
    return None


def _whole_date(element: Element, years: Years) -> str | None:
    """The text of an element that holds only the parts of a date."""
    if len(list(islice(element.iter(), _MOST_PARTS + 1))) > _MOST_PARTS:
        return None
    parts = [part for text in element.itertext() if (part := text.strip())]
    if len(parts) < 2 or sum(map(len, parts)) > _LONGEST_DATE:
        return None
    if any(may_hold_date(part) and has_day_number(part) for part in parts):
        return None
    text = " ".join(parts)
    if arranged := _arranged(text):
        return arranged
    if may_hold_date(text):
        return text
    # Only in an element for dates are two more digits a year, and not a count of comments.
    return _odd_line(text, years) if "date" in own_roles(element) else None


def _odd_line(text: str | None, years: Years) -> str | None:
    if not text or not _has_digit(text) or len(text := text.strip()) > _LONGEST_LINE:
        return None
    if may_hold_date(text):
        return None if "." in text else _arranged(text)
    return years.complete(text) if has_day_number(text) else None


def _arranged(text: str) -> str | None:
    for pattern, date in _ARRANGEMENTS:
        if found := pattern.fullmatch(text):
            return found.expand(date)
    return None
