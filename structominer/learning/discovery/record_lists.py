"""Finds the lists of records on a page, and ranks them: the main list comes first."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice, pairwise, takewhile
from statistics import fmean, median_low
from typing import NamedTuple

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.regions import PERIPHERAL, Region, regions_of
from structominer.learning.discovery.cells import column_of, signature
from structominer.learning.examples import evenly_spaced
from structominer.learning.names import is_style, words_of
from structominer.learning.similar_rows import RowSet
from structominer.learning.text_map import TextMap
from structominer.page import Page
from structominer.sources.matches import is_visible
from structominer.values.text import Element

_MIN_ROWS = 3
_MAX_GROUPS = 60
_LONGEST_RUN = 4
_NEVER_ROWS = frozenset({"option", "optgroup", "td", "th", "br", "b", "i", "em", "strong", "label"})
_CONTROLS = ("label", "select", "summary")
_CONTROL_WORDS = {
    *("filter", "filters", "facet", "facets", "listbox"),
    *("modal", "dialog", "dropdown", "drawer", "popup", "offcanvas"),
}
_MENUS = frozenset({Region.NAVIGATION, Region.FOOTER, Region.HEADER})
_MIN_SCORE = 3.0
_FULL_RECORD = 50
"""A row's content score levels off at this. An element with more is a section, not a record."""


class RecordList(NamedTuple):
    """Elements of one page with the same structure."""

    score: float
    rows: Sequence[Element]
    run: int = 0
    """How many siblings after each row belong to its record, as a `dd` does to its `dt`."""

    def siblings(self, row: Element) -> tuple[Element, ...]:
        following = islice(row.itersiblings("*"), self.run)
        return tuple(takewhile(lambda sibling: signature(sibling) != signature(row), following))

    def as_rows(self) -> RowSet:
        return RowSet([element for row in self.rows for element in (row, *self.siblings(row))])

    def linked_share(self) -> float:
        """The share of rows that lead to a page of their own."""
        rows = evenly_spaced(self.rows)
        return len({_first_link((row, *self.siblings(row))) for row in rows} - {""}) / len(rows)


def find_lists(page: Page) -> list[RecordList]:
    """The page's lists, the likeliest to be its main one first. No two share a record."""
    scorer = _Scorer(page)
    groups = nlargest(_MAX_GROUPS, dict.fromkeys(_groups(page)), key=scorer.estimate)
    variants = (RecordList(0, rows, run) for rows in groups for run in {0, _run_length(rows)})
    scored = sorted(map(scorer.scored, variants), key=lambda found: -round(found.score, 6))
    chosen: list[tuple[RecordList, RowSet]] = []
    for found in takewhile(lambda found: found.score >= _MIN_SCORE, scored):
        found = found if found.run else found._replace(rows=_outermost(found.rows))
        rows = found.as_rows()
        if not any(_share_records(rows, other) for _, other in chosen):
            chosen.append((found, rows))
    return [found for found, _ in chosen]


def main_list(page: Page) -> RecordList | None:
    """The first list, unless it is a menu."""
    if not (found := page.shared(find_lists)):
        return None
    text_map, rows = page.shared(TextMap), evenly_spaced(found[0].rows)
    links = (row for row in rows if len(text_map.within(row)) <= 2 or _is_in_landmark(row))
    return None if 2 * sum(_is_menu_item(row, page) for row in links) > len(rows) else found[0]


def _is_menu_item(row: Element, page: Page) -> bool:
    """A class may mislead about a row with a picture, but a `nav` or `footer` does not."""
    return is_in_menu(row, page) and (_is_in_landmark(row) or next(row.iter("img"), None) is None)


def _is_in_landmark(row: Element) -> bool:
    return next(row.iterancestors("nav", "footer"), None) is not None


def _outermost(rows: Sequence[Element]) -> Sequence[Element]:
    """The highest ancestors that each hold one row: the cards, and not only their captions."""
    while True:
        parents = [parent for row in rows if (parent := row.getparent()) is not None]
        if len(set(parents)) < len(rows) or len({parent.tag for parent in parents}) > 1:
            return rows
        rows = parents


def _share_records(one: RowSet, other: RowSet) -> bool:
    pairs = ((one, other), (other, one))
    return any(a.row_of(row) is not None for a, b in pairs for row in evenly_spaced(b.elements))


def _groups(page: Page) -> Iterator[tuple[Element, ...]]:
    """Siblings of one tag or class, and the same across sections of the page. Outer ones first."""
    spans = page.shared(TextMap).spans
    groups: dict[object, list[Element]] = defaultdict(list)
    for element in page.root.iterdescendants("*"):
        if (tag := element.tag) in _NEVER_ROWS or not spans.get(element):
            continue
        parent = element.getparent()
        assert parent is not None
        groups[parent, tag].append(element)
        groups[signature(parent), tag].append(element)
        for name in dict.fromkeys(element.get("class", "").split()):
            groups[parent, tag, name].append(element)
            groups[name].append(element)
    for rows in groups.values():
        if len(rows) >= _MIN_ROWS:
            # If two are nested, keep the inner one, since the outer one holds several records.
            inner = [a for a, b in pairwise(rows) if spans[b].start >= spans[a].stop]
            if len(inner) + 1 >= _MIN_ROWS:
                yield (*inner, rows[-1])


def _run_length(rows: Sequence[Element]) -> int:
    """How many other elements usually stand between one row and the next."""
    if len(set(map(signature, evenly_spaced(rows)))) > 1:
        return 0
    gaps = []
    for row, following in evenly_spaced(list(pairwise(rows))):
        siblings = list(islice(row.itersiblings("*"), _LONGEST_RUN + 1))
        gaps.append(siblings.index(following) if following in siblings else 0)
    return max(gaps) if median_low(gaps) else 0


class _Scorer:
    """A main list has many rows, each with several values that differ from row to row."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text_map = text_map = page.shared(TextMap)
        self.texts = [text_map.text[start:stop] for start, stop in pairwise(text_map.starts)]
        self._slots: dict[Element, object] = {}
        self.slots = [self._slot(text_node.parent) for text_node in text_map.text_nodes]
        """For each text, a key that the same value has in other rows."""

    def _slot(self, element: Element) -> object:
        if element not in self._slots:
            path: list[object] = []
            for node in (element, *islice(element.iterancestors(), 2)):
                path.append(column_of(node) if node.tag == "td" else signature(node))
                if signature(node)[1] or node.tag in ("td", "li", *HEADING_TAGS):
                    break
            self._slots[element] = hash(tuple(path))
        return self._slots[element]

    def estimate(self, rows: Sequence[Element]) -> float:
        sizes = (self.text_map.length(self.text_map.spans[row]) for row in evenly_spaced(rows, 5))
        return len(rows) * min(median_low(sizes), 300) * self._placement(evenly_spaced(rows, 5))

    def scored(self, group: RecordList) -> RecordList:
        """The list with its score, and without rows of another structure, such as adverts and
        headers.
        """
        sampled = [self._values(group, row) for row in evenly_spaced(group.rows)]
        counts = Counter(slot for values in sampled for slot in values)
        usual = {slot for slot, count in counts.items() if 2 * count >= len(sampled)}

        def fits(row: Element) -> bool:
            slots = set(self.slots[(span := self._span(group, row)).start : span.stop])
            return 3 * len(usual & slots) >= len(usual) > 0

        group = group._replace(rows=list(filter(fits, group.rows)))
        rows = evenly_spaced(group.rows)
        is_prose = all(row.tag == "p" for row in rows) and not group.run
        if len(rows) < _MIN_ROWS or (is_prose and group.linked_share() < 0.7):
            return group
        score = (
            (len(group.rows) - 1) ** 0.7 * self._content(group, rows) ** 1.2 * self._placement(rows)
        )
        return group._replace(score=score * self._markup(group, rows))

    def _span(self, group: RecordList, row: Element) -> range:
        spans = self.text_map.spans
        last = (row, *group.siblings(row))[-1] if group.run else row
        return range(spans[row].start, spans[last].stop)

    def _values(self, group: RecordList, row: Element) -> dict[object, str]:
        """The first text in each slot."""
        return {self.slots[at]: self.texts[at] for at in reversed(self._span(group, row))}

    def _content(self, group: RecordList, rows: Sequence[Element]) -> float:
        """How much of a row's text differs from the other rows'. Rows that repeat a slot score
        less.
        """
        columns = defaultdict(list)
        for row in rows:
            for slot, text in self._values(group, row).items():
                columns[slot].append(text)
        content, said = 0.0, 0
        for texts in columns.values():
            if (fill := len(texts) / len(rows)) >= 0.5:
                variety = (len(set(texts)) - 1) / (len(texts) - 1)
                size = math.sqrt(min(fmean(map(len, texts)), 64))
                content += fill * (size * (0.8 * variety + 0.2 * bool(variety)) + 0.3)
                said += sum(map(len, texts))
        content *= 0.6 if len(columns) == 1 else 1  # Mere names, such as a record's authors.
        content /= 1 + content / _FULL_RECORD
        return content * math.sqrt(
            said / sum(self.text_map.length(self._span(group, r)) for r in rows)
        )

    def _markup(self, group: RecordList, rows: Sequence[Element]) -> float:
        """A factor that rewards a link, a picture and a heading in each row."""
        records = [(row, *group.siblings(row)) for row in rows]

        def share(*tags: str) -> float:
            return fmean(any(next(e.iter(*tags), None) is not None for e in r) for r in records)

        factor = (1 + 1.5 * group.linked_share()) * (1 + share("img", "picture"))
        return factor * (1 + 0.5 * share(*HEADING_TAGS)) / (1 + group.run / 10)

    def _placement(self, rows: Sequence[Element]) -> float:
        weights = []
        for row in rows:
            regions = regions_of(row, self.page)
            weight = 1.5 if Region.MAIN in regions else 1.0
            if is_in_menu(row, self.page):
                weight *= 0.08 if _is_menu_item(row, self.page) else 0.4
            elif not regions.isdisjoint(PERIPHERAL):
                weight *= 0.35
            weights.append(weight if is_visible(row, self.page) else weight / 5)
        return fmean(weights)


def is_in_menu(element: Element, page: Page) -> bool:
    """Whether it is in navigation, a header, a footer, a filter or a pop-up."""
    if not _MENUS.isdisjoint(regions_of(element, page)):
        return True
    text_map = page.shared(TextMap)
    for ancestor in element.iterancestors():
        if 2 * text_map.length(text_map.spans[ancestor]) > len(text_map.text):
            return False  # What holds most of the page is no filter, whatever its name.
        if ancestor.tag in _CONTROLS or _is_control(*map(ancestor.get, ("class", "id", "role"))):
            return True
    return False


@lru_cache(maxsize=4096)
def _is_control(*attributes: str | None) -> bool:
    names = " ".join(filter(None, attributes)).split()
    return any(not _CONTROL_WORDS.isdisjoint(words_of(n)[-2:]) for n in names if not is_style(n))


def _first_link(record: Sequence[Element]) -> str:
    links = (a for element in record for a in (*element.iterancestors("a"), *element.iter("a")))
    addresses = (link.get("href", "").partition("#")[0] for link in links)
    return next(filter(None, addresses), "")
