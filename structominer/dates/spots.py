"""One walk over a page's body, for the places that may hold a date."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from structominer.values.text import Element

STAMP_ATTRIBUTES = (
    "datetime",
    "data-datetime",
    "data-date",
    "data-time",
    "data-timestamp",
    "data-utime",
    "data-seconds",
    "data-published",
)
MAY_HOLD_DATE = r"19\d\d|20\d\d|25\d\d|\d[./-]\d\d?[./-]\d\d|\d年|[٢۲२২๒２]"
NOT_PROSE = frozenset({"script", "style", "title", "textarea", "code", "option", "iframe"})
BREAKS = frozenset({"p", "h1", "h2", "h3", "nav"})
"""Distance from the headline is counted in these elements."""

_TELLING_ATTRIBUTES = frozenset({*STAMP_ATTRIBUTES, "content", "title"})
_may_hold_date = re.compile(MAY_HOLD_DATE).search


class Spot(NamedTuple):
    """An element's attributes, its text, or the tail of its child `after`."""

    distance: int
    """The paragraphs and headings between here and the headline."""
    is_below: bool
    holder: Element
    part: Literal["attributes", "text"]
    text: str
    after: Element | None = None


def find_spots(body: Element, lineage: list[Element]) -> list[Spot]:
    """The spots in order of distance. `lineage` is the headline and its ancestors."""
    found: list[tuple[int, bool, Element, Literal["attributes", "text"], str, Element | None]] = []
    headline, breaks, headline_at, is_below = lineage[0], 0, 0, False
    for node in body.iter():
        tag = node.tag
        if node is headline:
            headline_at, is_below = breaks, True
        elif tag in BREAKS:
            breaks += 1
        if not _TELLING_ATTRIBUTES.isdisjoint(node.keys()) and (stamp := _stamp(node)):
            found.append((breaks, is_below, node, "attributes", stamp, None))
        text = node.text
        if text and tag not in NOT_PROSE and _may_hold_date(text) and isinstance(tag, str):
            found.append((breaks, is_below, node, "text", text, None))
        text = node.tail
        if text and _may_hold_date(text) and node is not body:
            parent = node.getparent()
            if parent is not None and parent.tag not in NOT_PROSE:
                found.append((breaks, is_below or node in lineage, parent, "text", text, node))
    # Below the headline, the paragraph that a date stands in is not between them.
    spots = [
        Spot(
            max(at - headline_at - _in_break(holder), 0) if below else headline_at - at,
            below,
            holder,
            *rest,
        )
        for at, below, holder, *rest in found
    ]
    return sorted(spots, key=lambda spot: spot.distance)


def _in_break(element: Element) -> bool:
    return element.tag in BREAKS or next(element.iterancestors(*BREAKS), None) is not None


def _stamp(element: Element) -> str | None:
    get = element.get
    if element.tag == "a" and not get("class"):
        return None
    for name in STAMP_ATTRIBUTES:
        if value := get(name):
            return value
    key = (get("itemprop") or ("" if element.tag == "meta" else get("property")) or "").lower()
    if "date" in key or "created" in key:
        return get("content") or get("title")
    names = get("class", "").lower()
    if element.tag in ("abbr", "time") or "date" in names or "time" in names:
        return get("content") or get("title")
    return None
