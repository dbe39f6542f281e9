"""From one item of a list on the new page to all of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, pairwise

from structominer.testing.repair.spots import Spot
from structominer.values.text import Element

_NEW_WRAPPERS = 2


def peers_of(item: Spot, old_lists: Sequence[Sequence[Spot]]) -> list[Spot]:
    """The spots that are built like the item, and follow each other as the old items did."""
    height = max(map(_height, old_lists)) + _NEW_WRAPPERS
    gaps = (b.span.start - a.span.stop for items in old_lists for a, b in pairwise(items))
    widest_gap = 2 * max(gaps, default=0) + 1
    have_labels = any(later.label for items in old_lists for later in items[1:])
    share_names = all(len({spot.names for spot in items}) == 1 for items in old_lists)
    lineage = [item.element, *islice(item.element.iterancestors(), height)]
    alike = [
        spot
        for spot in item.layout.spots(lineage[-1:], item)
        if spot.is_text_node == item.is_text_node
        and _tags_up(spot.element, lineage[-1]) == _tags_up(item.element, lineage[-1])
        and (spot.names == item.names or (not share_names and bool(spot.names) == bool(item.names)))
        and (spot is item or (bool(spot.text) == bool(item.text) and spot.kind != "punctuation"))
    ]
    alike.sort(key=lambda spot: spot.span.start)
    run = alike[:1]
    for previous, spot in pairwise(alike):
        is_next = spot.span.start - previous.span.stop <= widest_gap
        if is_next and (have_labels or not (spot.label or spot.kind == "a label")):
            run.append(spot)
        elif item in run:
            break
        else:
            run = [spot]
    return run


def _height(items: Sequence[Spot]) -> int:
    """How far above its items a list's own element is."""
    around_last = {items[-1].element, *items[-1].element.iterancestors()}
    lineage = (items[0].element, *items[0].element.iterancestors())
    return max(next(at for at, node in enumerate(lineage) if node in around_last), 1)


def _tags_up(element: Element, top: Element) -> list[object]:
    tags = []
    for node in (element, *element.iterancestors()):
        if node is top:
            break
        tags.append(node.tag)
    return tags
