"""One walk over a page's body, for the places that may hold a date."""

from __future__ import annotations

import re
from dataclasses import dataclass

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
    "data-published-at",
    "data-publish-date",
    "data-pubdate",
    "data-created",
)
MAY_HOLD_DATE = (
    "19[0-9][0-9]|20[0-9][0-9]|25[4-9][0-9]|[0-9][./-][01][0-9][./-][0-9][0-9]"
    "|[0-9][./-][0-9][./-][0-9][0-9]|/[23][0-9]/[0-9][0-9]|[0-9]年|٢٠|۲۰|२०|২০|２０"
)
"""A year, or a short date, in a form that the pruner can search for."""
CLASS_OF_DATE = "date|time|publi"
"""With one of these in its class, an element's title may be a stamp."""
NOT_PROSE = frozenset({"script", "style", "title", "textarea", "code", "option", "iframe"})
PART_OF_DATE = 20
"""A text this short may be a part of a date, whose rest is in the elements around it."""
BREAKS = frozenset({"p", "h1", "h2", "h3", "nav"})
"""Distance from the headline is counted in these elements."""

_TELLING_ATTRIBUTES = frozenset({*STAMP_ATTRIBUTES, "content", "title"})
_LONGEST_TITLE, _LONGEST_LINE = 50, 300
_has_class_of_date = re.compile(CLASS_OF_DATE, re.IGNORECASE).search
has_day_number = re.compile(r"\d(?<!\d\d)\d?(?!\d)").search
_has_digit = re.compile("[0-9٢۲२২２]").search
_has_recent_year = re.compile("20[0-9][0-9]").search
_may_hold_date = re.compile(f"(?=[/0-9٢۲२২２])(?:{MAY_HOLD_DATE})").search


@dataclass(slots=True)
class Spot:
    """An element's stamp, its text, or the tail of its child `after`."""

    distance: int
    """The paragraphs and headings between here and the headline."""
    rise: int
    """The steps from the headline up to the first ancestor that it shares with this spot."""
    is_below: bool
    holder: Element
    text: str
    is_stamp: bool = False
    after: Element | None = None
    is_above_navigation: bool = False


def find_spots(body: Element, lineage: list[Element], reads_prose: bool) -> list[Spot]:
    """The spots in order of distance. `lineage` is the headline and its ancestors."""
    spots: list[Spot] = []
    headline, rises = lineage[0], {node: rise for rise, node in enumerate(lineage)}
    breaks, headline_at, above_navigation, is_below = 0, 0, 0, False
    for node in body.iter():
        if node is headline:
            headline_at, is_below = breaks, True
        elif node.tag in BREAKS:
            breaks += 1
            if not is_below and node.tag == "nav":
                above_navigation = len(spots)
        if not _TELLING_ATTRIBUTES.isdisjoint(node.keys()) and (stamp := _stamp(node)):
            spots.append(Spot(breaks, 0, is_below, node, stamp, True))
        text = node.text
        if (
            text
            and not text.isspace()
            and _has_digit(text)
            and _may_be_dated(node, text, reads_prose)
        ):
            spots.append(Spot(breaks, 0, is_below, node, text))
        text = node.tail
        if text and not text.isspace() and _has_digit(text) and node is not body:
            parent = node.getparent()
            if parent is not None and _may_be_dated(parent, text, reads_prose):
                spots.append(Spot(breaks, 0, is_below or node in rises, parent, text, False, node))
    for spot in spots[:above_navigation]:
        spot.is_above_navigation = True
    for spot in spots:
        spot.distance = abs(spot.distance - headline_at)
        spot.rise = _rise(spot.holder, rises)
        # The paragraph that a date stands in is not between it and the headline.
        if spot.is_below and spot.distance and _is_in_break(spot.holder):
            spot.distance -= 1
    return sorted(spots, key=lambda spot: (spot.distance, spot.rise, not spot.is_below))


def _may_be_dated(holder: Element, text: str, reads_prose: bool) -> bool:
    tag = holder.tag
    if not reads_prose and (
        len(text.strip()) > _LONGEST_LINE or (tag in ("p", "body") and not holder.get("class"))
    ):
        return False
    if not isinstance(tag, str) or tag in NOT_PROSE:
        return False
    if not (has_day_number(text) or len(text.strip()) < PART_OF_DATE):
        return False
    return bool(_has_recent_year(text) or _may_hold_date(text))


def _rise(element: Element, known: dict[Element, int]) -> int:
    way_up = []
    node: Element | None = element
    while node is not None and node not in known:
        way_up.append(node)
        node = node.getparent()
    rise = 0 if node is None else known[node]
    known.update(dict.fromkeys(way_up, rise))
    return rise


def _is_in_break(element: Element) -> bool:
    parent = element.getparent()
    return element.tag in BREAKS or (parent is not None and parent.tag in BREAKS)


def _stamp(element: Element) -> str | None:
    get = element.get
    for name in element.keys():  # noqa: SIM118
        if name in STAMP_ATTRIBUTES and (value := get(name)):
            return get("datetime") or value
    key = get("itemprop") or ("" if element.tag == "meta" else get("property", ""))
    if "date" in key.lower():
        return get("content") or get("title")
    title = get("title", "")
    if not 0 < len(title) <= _LONGEST_TITLE:
        return None
    return title if element.tag == "abbr" or _has_class_of_date(get("class", "")) else None
