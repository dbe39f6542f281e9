"""Finds the places on a page where a value stands."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import islice, takewhile
from typing import Any, NamedTuple

from structominer.analysis.visibility import is_rendered
from structominer.engine import read_text
from structominer.learning import costs
from structominer.learning.examples import Sample, agrees
from structominer.learning.names import peripheral_cost
from structominer.learning.spellings import (
    converts,
    is_url,
    plain_readers,
    search_strings,
    spans_of,
)
from structominer.learning.text_map import TextNode, without_spaces
from structominer.page import Page
from structominer.sources.matches import Match, element_of, is_visible
from structominer.sources.origins import in_tree
from structominer.values.text import Element, collapse
from structominer.values.urls import resolve_url

_MAX_OCCURRENCES = 300
_MAX_WRAPPERS = 4
_LONGEST_SURROUNDINGS = 250
_UNIT = 12
"""The most characters around a number that can be a unit or label. More may hold other numbers."""
_LINKS = ("href", "src")
_FOR_PROGRAMS = frozenset({"content", "datetime"})
_NEVER_VALUES = frozenset({"style", "id", "name", "type", "rel", "width", "height", "d", "for"})


class ValuePlace(NamedTuple):
    """An element, one of its text nodes or one of its attributes."""

    element: Element
    cost: float = 0
    text_node: TextNode | None = None
    attribute: str | None = None
    text_nodes: range = range(0)
    """The indexes in the text map of the text nodes that the value touches."""
    before: str | None = None
    """The text before the value, if the value is only part of the place's text."""
    around: tuple[str, str] = ("", "")
    """The words before and after a number, which its field skips by itself."""
    level: int = 0
    """How many elements further out it is than the innermost place."""

    @property
    def is_link(self) -> bool:
        """Whether the value is a link's text. Other pages may have several such links there."""
        parent = self.element.getparent()
        return self.element.tag == "a" or (parent is not None and parent.tag == "a")


def find_places(sample: Sample, value: Any, kind: type) -> list[ValuePlace]:
    """Every place within the sample's scope, the likeliest first."""
    scope = element_of(sample.scope)
    if scope is None:
        return []
    roots = (scope, *sample.siblings)
    known: dict[object, list[ValuePlace]] = sample.page.cache("value places")
    key = roots, kind, repr(value)
    if key not in known:
        known[key] = _search(sample, roots, value, kind)
    return known[key]


def _search(sample: Sample, roots: tuple[Element, ...], value: Any, kind: type) -> list[ValuePlace]:
    places = [*_in_text(sample, roots, value, kind), *_in_attributes(sample, roots, value, kind)]
    unique: dict[object, ValuePlace] = {}
    for place in places:
        unique.setdefault((place.element, place.text_node, place.attribute), place)
    weighed = [
        p._replace(cost=p.cost + costs.HIDDEN * (not is_visible(p.element, sample.page)))
        for p in unique.values()
    ]
    return sorted(
        weighed,
        key=lambda p: (
            p.cost
            + _inherited_peripheral_cost(p.element, sample)
            + costs.HOLE * (p.before is not None)
        ),
    )


def region_cost(match: Match, sample: Sample, value: Any, kind: type) -> float:
    """The cost of a match outside the main content, where the value may stand by chance."""
    if not (cost := _inherited_peripheral_cost(element_of(match), sample)):
        return 0
    places = find_places(sample, value, kind)
    return cost + max((_main_content_cost(place, sample) for place in places), default=0)


def _main_content_cost(place: ValuePlace, sample: Sample) -> float:
    """The cost that a place in the main content adds to the matches outside it."""
    element = place.element
    is_shown = place.text_nodes and element.tag != "title" and is_visible(element, sample.page)
    if not is_shown or _inherited_peripheral_cost(element, sample):
        return 0
    is_alone = place.before is None and not (element.tail or "").strip()
    return costs.ALONE_IN_MAIN if is_alone else costs.MENTIONED_IN_MAIN


def _inherited_peripheral_cost(element: Element | None, sample: Sample) -> float:
    element = in_tree(element, sample.page)
    outwards = () if element is None else (element, *element.iterancestors())
    return max(
        map(peripheral_cost, takewhile(lambda e: e is not sample.scope, outwards)), default=0
    )


def _in_text(
    sample: Sample, roots: tuple[Element, ...], value: Any, kind: type
) -> Iterator[ValuePlace]:
    spans = sample.text_map.spans
    if roots[0] not in spans:
        return
    within = range(spans[roots[0]].start, spans[roots[-1]].stop)
    found = [
        p for needle in search_strings(value) for p in sample.text_map.occurrences(needle, within)
    ]
    if kind is str and not found:
        found = list(_around_hidden_text(sample, value, within))
    # Where a short value occurs very often, the shortest texts are the likeliest to be it.
    for text_nodes in sorted(dict.fromkeys(found), key=sample.text_map.length)[:_MAX_OCCURRENCES]:
        yield from _places_at(sample, text_nodes, roots[0].getparent(), value, kind)


def _around_hidden_text(sample: Sample, value: str, within: range) -> Iterator[range]:
    """Finds a value that a hidden element splits in the text map, though a reader sees it whole."""
    text_map, size = sample.text_map, len(without_spaces(value))
    for text_nodes in text_map.occurrences(without_spaces(value.split()[0]), within):
        spans = ((holder, text_map.spans[holder]) for holder in text_map.holders(text_nodes))
        roomy = (holder for holder, span in spans if text_map.length(span) >= size)
        for holder in islice(roomy, 2):
            span = text_map.spans[holder]
            is_inside = within.start <= span.start and span.stop <= within.stop
            is_short = text_map.length(span) <= size + _LONGEST_SURROUNDINGS
            if is_inside and is_short and not all(map(is_rendered, holder.iterdescendants("*"))):
                yield span


def _places_at(
    sample: Sample, text_nodes: range, outside: Element | None, value: Any, kind: type
) -> list[ValuePlace]:
    """The text node, and the elements around it, that are the value or hold it."""
    text_map = sample.text_map
    longest = len(str(value)) + _LONGEST_SURROUNDINGS
    text_node = text_map.text_nodes[text_nodes.start]
    places: list[ValuePlace] = []
    is_text_node = len(text_nodes) == 1 and text_map.spans[text_node.parent] != text_nodes
    if is_text_node and text_node.parent is not outside and text_map.length(text_nodes) <= longest:
        place = ValuePlace(text_node.parent, costs.TEXT_NODE, text_node, text_nodes=text_nodes)
        places += _fit(place, collapse(text_node.text), value, kind)
    cost, inner = 0.0, text_nodes
    for holder in islice(text_map.holders(text_nodes), _MAX_WRAPPERS):
        span = text_map.spans[holder]
        if holder is outside or text_map.length(span) > longest:
            break
        if places and span != inner:
            if inner != text_nodes:
                break
            is_unit = kind is not str and text_map.length(span) - text_map.length(inner) <= _UNIT
            is_whole = places[0].before is None
            cost += costs.AMID_OTHER_TEXT if is_whole and not is_unit else costs.STEP
        text = read_text(plain_readers(kind)[0], holder, sample.page)
        places += _fit(
            ValuePlace(holder, cost, text_nodes=text_nodes, level=len(places)), text, value, kind
        )
        inner = span if places else text_nodes
        # On another page, a link's parent may hold several links.
        cost += costs.AROUND_LINK * (holder.tag == "a" and kind is str)
    return places


def _fit(place: ValuePlace, text: str, value: Any, kind: type) -> Iterator[ValuePlace]:
    if converts(text, value, kind):
        spans = spans_of(text, value, kind) if kind in (int, float, Decimal) else []
        yield place._replace(around=(text[: spans[0][0]], text[spans[0][1] :])) if spans else place
    elif spans := spans_of(text, value, kind):
        yield place._replace(before=text[: spans[0][0]])


def _in_attributes(
    sample: Sample, roots: tuple[Element, ...], value: Any, kind: type
) -> Iterator[ValuePlace]:
    if sample.is_whole_page:
        attributes = sample.page.shared(_page_attributes)
    else:
        attributes = [found for root in roots for found in _attributes(root)]
    if is_url(value):
        # Even a relative link ends with the same characters as its URL.
        ending = value.rstrip("/")[-2:].rpartition("/")[2]
        links = ((t, e) for t, e, name in attributes if name in _LINKS and ending in t)
        yield from (ValuePlace(e) for link, e in links if _leads_to(sample.page, link, value))
    hits = [hit for mark in search_strings(value) for hit in attributes if mark in hit[0]]
    for _, element, name in sorted(hits, key=lambda hit: len(hit[0]))[:_MAX_OCCURRENCES]:
        text = collapse(element.get(name, ""))
        is_meant = name in _FOR_PROGRAMS or (name in _LINKS and is_url(value))
        place = ValuePlace(element, costs.STEP if is_meant else costs.ATTRIBUTE, attribute=name)
        if kind is not str and name == "class":
            place = place._replace(cost=costs.ATTRIBUTE + costs.STYLE_CLASS)
        if kind is str or _is_plain(text, name, kind):
            yield from _fit(place, text, value, kind)


def _is_plain(text: str, name: str, kind: type) -> bool:
    """Whether the attribute is short, and no URL. In others, numbers occur by chance."""
    return name not in (*_LINKS, "srcset") and len(text) < (60 if issubclass(kind, date) else 30)


def _leads_to(page: Page, link: str, url: str) -> bool:
    try:
        return agrees(resolve_url(link, page.base_url()), url)
    except ValueError:
        return False


def _page_attributes(page: Page) -> list[tuple[str, Element, str]]:
    return list(_attributes(page.root))


def _attributes(root: Element) -> Iterator[tuple[str, Element, str]]:
    for element in root.iter("*"):
        for name, text in element.items():
            if name not in _NEVER_VALUES and not name.startswith("on"):
                yield "".join(text.split()), element, name
