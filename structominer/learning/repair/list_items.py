"""Given one item of a list on the new page, finds the others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from structominer.learning.repair.locations import Location
from structominer.values.text import Element

_NEW_WRAPPERS = 2

Lists = Sequence[Sequence[Location]]


def items_like(item: Location, locations: Iterable[Location], old_lists: Lists) -> list[Location]:
    """The locations that are built like the item, and stand together as the old items did."""
    share_names = all(len({location.names for location in items}) == 1 for items in old_lists)
    alike = [
        location
        for location in locations
        if (location.element.tag, location.is_text_node) == (item.element.tag, item.is_text_node)
        and (
            location.names == item.names
            or (not share_names and bool(location.names) == bool(item.names))
        )
        and (
            location is item
            or (bool(location.text) == bool(item.text) and location.kind != "punctuation")
        )
    ]
    if _classes(item.element) and all(map(_have_a_class_to_themselves, old_lists)):
        return [
            location for location in alike if _classes(location.element) == _classes(item.element)
        ]
    height = max(map(_height, old_lists)) + _NEW_WRAPPERS
    top = [item.element, *islice(item.element.iterancestors(), height)][-1]
    way = _tags_up(item.element, top)
    return _run_around(item, [s for s in alike if _tags_up(s.element, top) == way], old_lists)


def _classes(element: Element) -> frozenset[str]:
    return frozenset(element.get("class", "").split())


def _have_a_class_to_themselves(items: Sequence[Location]) -> bool:
    first = items[0].element
    same_class = {
        e for e in first.getroottree().iter(str(first.tag)) if _classes(e) == _classes(first)
    }
    return bool(_classes(first)) and same_class == {location.element for location in items}


def _run_around(item: Location, alike: list[Location], old_lists: Lists) -> list[Location]:
    """The item and its neighbours, up to a wider gap than the old lists had, or a new label."""
    widest_gap = 2 * max(
        (_gap(*pair) for items in old_lists for pair in pairwise(items)), default=0
    )
    have_labels = any(later.label for items in old_lists for later in items[1:])
    alike = sorted(alike, key=lambda location: location.span.start)
    run = alike[:1]
    for previous, location in pairwise(alike):
        is_next = _gap(previous, location) <= widest_gap
        if is_next and (have_labels or not (location.label or location.kind == "a label")):
            run.append(location)
        elif item in run:
            break
        else:
            run = [location]
    return run


def _gap(one: Location, following: Location) -> int:
    """How many texts stand between two items, apart from commas and a loose "and"."""
    index, around = one.index, {one.element, *one.element.iterancestors()}
    between = [at for at in range(one.span.stop, following.span.start) if index.words[at]]
    is_loose = len(between) == 1 and index.text_map.text_nodes[between[0]].parent in around
    return 0 if is_loose else len(between)


def _height(items: Sequence[Location]) -> int:
    """How many levels above its items a list's own element is."""
    around_last = {items[-1].element, *items[-1].element.iterancestors()}
    lineage = (items[0].element, *items[0].element.iterancestors())
    return max(next(at for at, node in enumerate(lineage) if node in around_last), 1)


def _tags_up(element: Element, top: Element) -> list[object] | None:
    """The tags from the element up to an ancestor, or `None` if it is outside that."""
    tags: list[object] = []
    for node in (element, *element.iterancestors()):
        if node is top:
            return tags
        tags.append(node.tag)
    return None
