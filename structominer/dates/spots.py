"""The places in a page's body that may hold a date."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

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
CLASS_OF_BYLINE = "date|datum|time|publi|posted|submitted|meta|info|byline|author"
MARKED_TAGS = ("time", "small")
"""These classes and tags mark an element's text, and that of two levels below it."""
CLASS_OF_ARCHIVE = "archiv"
NOT_PROSE = frozenset({"script", "style", "title", "textarea", "code", "option", "iframe"})
PART_OF_DATE = 20
"""A text this short may be a part of a date, whose rest is in the elements around it."""

_TELLING_ATTRIBUTES = frozenset({*STAMP_ATTRIBUTES, "content", "title"})
_LONGEST_TITLE, _LONGEST_LINE = 50, 400
_has_class_of_date = re.compile(CLASS_OF_DATE, re.IGNORECASE).search
_has_class_of_byline = re.compile(CLASS_OF_BYLINE, re.IGNORECASE).search
has_day_number = re.compile(r"\d(?<!\d\d)\d?(?!\d)").search
_has_digit = re.compile("[0-9٢۲२২２]").search
_has_recent_year = re.compile("20[0-9][0-9]").search
may_hold_date = re.compile(f"(?=[/0-9٢۲२২２])(?:{MAY_HOLD_DATE})").search


class Spot:
    """An element's stamp, its text, or the tail of its child `after`. A `Walk` says where it is."""

    __slots__ = (
        "after",
        "distance",
        "holder",
        "is_above_navigation",
        "is_below",
        "is_stamp",
        "position",
        "rise",
        "text",
    )

    position: int
    distance: int
    """The paragraphs and headings between here and the headline."""
    rise: int
    """The steps from the headline up to the first ancestor that it shares with this spot."""
    is_below: bool
    is_above_navigation: bool

    def __init__(
        self, holder: Element, text: str, is_stamp: bool = False, after: Element | None = None
    ) -> None:
        self.holder, self.text, self.is_stamp, self.after = holder, text, is_stamp, after


def find_spots(nodes: list[Element]) -> Iterator[Spot]:
    for node in nodes:
        if not _TELLING_ATTRIBUTES.isdisjoint(node.keys()) and (stamp := stamp_of(node)):
            yield Spot(node, stamp, True)
        text = node.text
        if text and _has_digit(text) and _may_be_dated(node, text):
            yield Spot(node, text)
        text = node.tail
        if text and _has_digit(text):
            parent = node.getparent()
            if parent is not None and _may_be_dated(parent, text):
                yield Spot(parent, text, False, node)


def is_set_apart(spot: Spot, is_close: bool) -> bool:
    """Whether fast mode reads a spot: one that is marked up, or close to the headline."""
    holder = spot.holder
    if spot.is_stamp:
        return True
    is_plain = holder.tag in ("p", "body") and not holder.get("class")
    if is_plain or len(spot.text.strip()) > _LONGEST_LINE:
        return False
    return is_close or _is_marked(holder)


def is_in_menu(element: Element) -> bool:
    """Whether an element is a plain link in a list, as the months of an archive are."""
    parent = element.getparent() if element.tag == "a" else None
    if parent is None or parent.tag != "li":
        return False
    return CLASS_OF_ARCHIVE in parent.get("class", "").lower() or not _is_marked(element)


def _is_marked(element: Element) -> bool:
    for node in (element, *islice(element.iterancestors(), 2)):
        if node.tag in MARKED_TAGS or _has_class_of_byline(node.get("class", "")):
            return True
    return False


def _may_be_dated(holder: Element, text: str) -> bool:
    if not (_has_recent_year(text) or may_hold_date(text)):
        return False
    if not (has_day_number(text) or len(text.strip()) < PART_OF_DATE):
        return False
    tag = holder.tag
    return isinstance(tag, str) and tag not in NOT_PROSE and not is_in_menu(holder)


def stamp_of(element: Element) -> str | None:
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
