"""Finds the rest of a list that ends in `...`, and measures how well a source covers it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from structominer.analysis.ancestors import inherited
from structominer.analysis.regions import PERIPHERAL, Region, regions_of
from structominer.learning import costs
from structominer.learning.examples import Sample, common_type, leaves
from structominer.learning.places import ValuePlace, find_places
from structominer.page import Page
from structominer.sources.matches import Found, Match, element_of, is_visible
from structominer.values.text import Element

_LEVELS = 6
_DECAY = 0.7
_MIN_SIMILARITY = 0.5
_LIKELIEST_PLACES = 8

Trait = tuple[int, str, object]
"""How many levels above the element it is, its kind (tags, position or class), and its value."""


class RowSet:
    """The rows of a list. A good source has one match in each."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self._row_of: dict[Element, Element | None] = {row: row for row in elements}

    def row_of(self, element: Element | None) -> Element | None:
        return inherited(element, self._row_of, None)

    def first_in_each(self, matches: Sequence[Match]) -> list[int]:
        """The index of the first match in each row."""
        firsts: dict[Element | None, int] = {}
        for at, match in enumerate(matches):
            firsts.setdefault(self.row_of(element_of(match)), at)
        return [at for row, at in firsts.items() if row is not None]

    def cost(self, matches: Sequence[Match]) -> float:
        """0 for one match in each row, and more for each missed row or extra match."""
        if not self.elements:
            return 0
        if matches and isinstance(matches[0], Found):
            hits = min(len(matches), len(self.elements))  # Embedded data has no place to compare.
        else:
            hits = len({self.row_of(element_of(match)) for match in matches} - {None})
        error = 1 - 2 * hits / (len(matches) + len(self.elements))
        return costs.OTHER_ROWS * math.sqrt(error)


def rows_like(sample: Sample) -> RowSet:
    """The rows of the list that an open example starts. Empty if it is only in embedded data."""
    known: dict[object, tuple[Sample, RowSet]] = sample.page.cache("similar rows")
    key = id(sample.scope), id(sample.value)
    if key not in known:
        # The sample is kept too, so that no other object gets those ids.
        known[key] = sample, RowSet(_find_rows(sample) if sample.is_open else [])
    return known[key][1]


def _find_rows(sample: Sample) -> list[Element]:
    scope, traits = element_of(sample.scope), sample.page.shared(_Traits)
    places = [
        find_places(sample, v, common_type("", [v])) for v in _identifying_values(sample.value)
    ]
    places = [found for found in places if found]
    if scope is None or not places:
        return []
    best: tuple[float, list[Element]] = (-math.inf, [])
    for anchor in [place for place in places[0] if not place.level][:_LIKELIEST_PLACES]:
        examples = list(dict.fromkeys(_counterparts(anchor, places[1:], traits)))
        similar = _similar(examples, [scope, *sample.siblings], anchor, sample.page)
        skipped = max(map(similar.index, examples)) + 1 - len(examples)
        score = math.log(len(similar)) - math.log1p(skipped) - anchor.cost / 2
        score -= 2 * (anchor.before is not None) + 3 * len({e.tag for e in examples})
        if score > best[0]:
            best = score, similar
    return _widened(best[1], scope)


def _identifying_values(items: Sequence[Any]) -> list[Any]:
    """One value from each item. For records, it is from the key with the longest distinct texts."""
    if not isinstance(items[0], dict):
        return [value for item in items for value in islice(leaves(item), 1)]
    columns = [[v for item in items for v in islice(leaves(item.get(k)), 1)] for k in items[0]]
    return max(columns, key=lambda c: (len(set(c)), not any("/" in str(v) for v in c), len(str(c))))


def _counterparts(
    anchor: ValuePlace, others: Sequence[Sequence[ValuePlace]], traits: _Traits
) -> Iterator[Element]:
    """The anchor's element and, for each other value, the place that is most like the anchor."""
    own, around = traits.of(anchor.element), set(anchor.element.iterancestors())
    taken = {anchor.element}
    yield anchor.element

    def closeness(place: ValuePlace) -> tuple[bool, bool, int]:
        shared = len(own & traits.of(place.element))
        shared += len(around.intersection(place.element.iterancestors()))
        return place.element not in taken, place.attribute == anchor.attribute, shared

    for places in others:
        taken.add(element := max(places, key=closeness).element)
        yield element


class _Traits:
    """The tags, classes and positions of each element and its nearest ancestors."""

    def __init__(self, page: Page) -> None:
        self._traits: dict[Element, frozenset[Trait]] = {}
        self._positions: dict[Element, int] = {}

    def of(self, element: Element) -> frozenset[Trait]:
        if element not in self._traits:
            traits: list[Trait] = []
            tags: tuple[object, ...] = ()
            for level, node in enumerate([element, *islice(element.iterancestors(), _LEVELS)]):
                tags += (node.tag,)
                traits += [(level, "tags", tags), (level, "position", self._position(node))]
                traits += [(level, "class", name) for name in node.get("class", "").split() or [""]]
            self._traits[element] = frozenset(traits)
        return self._traits[element]

    def _position(self, element: Element) -> int:
        if element not in self._positions and (parent := element.getparent()) is not None:
            siblings = parent.iterchildren(str(element.tag))
            self._positions.update((sibling, at) for at, sibling in enumerate(siblings))
        return self._positions.get(element, 0)


def _similar(
    examples: Sequence[Element], roots: Sequence[Element], anchor: ValuePlace, page: Page
) -> list[Element]:
    """The elements that have most of what the examples share. Rare traits count the most."""
    traits, height = page.shared(_Traits), _row_height(examples)
    tags = {str(example.tag) for example in examples}
    candidates = [e for root in roots for e in root.iter(*tags)]
    shared = frozenset.intersection(*map(traits.of, examples))
    shared = frozenset(t for t in shared if t[0] < height + (0 if t[1] == "position" else 2))
    held = {element: shared & traits.of(element) for element in candidates}
    counts = Counter(trait for some in held.values() for trait in some)
    per_sort = Counter(trait[:2] for trait in shared)
    weights = {
        t: math.log(1.1 * len(held) / counts[t]) * _DECAY ** t[0] / math.sqrt(per_sort[t[:2]])
        for t in shared
    }
    scores = {some: sum(map(weights.__getitem__, some)) for some in set(held.values())}
    least = _MIN_SIMILARITY * sum(weights.values())
    elsewhere = (PERIPHERAL | {Region.HEADER}).difference(*(regions_of(e, page) for e in examples))
    is_shown = all(is_visible(example, page) for example in examples)
    best_in_row: dict[Element, Element] = {_above(example, height): example for example in examples}
    for element, some in held.items():
        if scores[some] < least or not elsewhere.isdisjoint(regions_of(element, page)):
            continue
        if (is_shown and not is_visible(element, page)) or _lacks_value(element, anchor):
            continue
        best = best_in_row.setdefault(row := _above(element, height), element)
        if scores[some] > scores[held[best]]:
            best_in_row[row] = element
    chosen = {*best_in_row.values(), *examples}
    return [element for element in candidates if element in chosen]


def _lacks_value(element: Element, anchor: ValuePlace) -> bool:
    if anchor.attribute:
        return not element.get(anchor.attribute)
    return bool(anchor.text_nodes) and not any(map(str.strip, element.itertext()))


def _above(element: Element, levels: int) -> Element:
    return [element, *islice(element.iterancestors(), levels)][-1]


def _row_height(examples: Sequence[Element]) -> int:
    """How many levels above an example its row is: the highest ancestor with no other example."""
    if len(examples) == 1:
        return _height_of_repetition(examples[0])
    heights = []
    for one, other in pairwise(examples):
        around = set(other.iterancestors())
        heights.append(sum(node not in around for node in one.iterancestors()))
    return min(heights)


def _height_of_repetition(element: Element) -> int:
    """The first level at which a sibling holds an element of the same tag and class."""
    for level, node in enumerate([element, *element.iterancestors()]):
        siblings = node.itersiblings(str(node.tag))
        similar = (e for sibling in siblings for e in sibling.iter(str(element.tag)))
        if node.tag != "td" and any(e.get("class") == element.get("class") for e in similar):
            return level
    return 0


def _widened(elements: Sequence[Element], scope: Element) -> list[Element]:
    """For each element, the outermost ancestor that holds none of the others."""
    holds: Counter[Element] = Counter({scope: 2})
    for element in elements:
        for node in (element, *element.iterancestors()):
            holds[node] += 1
            if holds[node] > 1:
                break
    rows = []
    for row in elements:
        while (parent := row.getparent()) is not None and holds[parent] == 1:
            row = parent
        rows.append(row)
    return rows
