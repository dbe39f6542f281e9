"""Finds the runs of like siblings on detail pages, such as ingredients, steps or paragraphs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs.items import COLONS
from structominer.learning.discovery.cells import (
    ALPHANUMERIC,
    LONGEST_LINE,
    OWN_LABEL,
    Block,
    CellKind,
    CellReader,
    Cells,
    ValueCell,
    numbering,
    signature,
)
from structominer.sources.matches import text_of
from structominer.values.text import Element, collapse

MAX_POSITIONS = 4
"""More like values than this are a list, even if every page has as many."""
_LINES = ("li", "p")


def is_open_ended(counts: Collection[int]) -> bool:
    """Whether like values are a list, given their number on each page, and not a few fields.

    On two pages, a list may well have the same length by chance.
    """
    return len(set(counts)) > 1 or max(counts) > min(len(counts), MAX_POSITIONS)


def find_runs(readers: Sequence[CellReader]) -> Iterator[Cells]:
    """The items of each run that several pages have, once the readers have read their cells."""
    taken: set[Element] = set()
    for key in (_exact_key, _loose_key):
        groups: dict[Hashable, dict[int, list[Block]]] = defaultdict(lambda: defaultdict(list))
        for at, reader in enumerate(readers):
            for block in reader.blocks:
                if block.element not in taken:
                    groups[key(block)][at].append(block)
        groups.pop(None, None)
        for group in groups.values():
            if len(group) > 1 and _is_run(group, readers):
                cells = {at: _items(blocks, readers[at]) for at, blocks in group.items()}
                if all(cells.values()) and _are_free(cells, readers[0].wording):
                    taken.update(block.element for blocks in group.values() for block in blocks)
                    yield cells


def _exact_key(block: Block) -> Hashable:
    return block.element.get("itemprop") or block.route


def _loose_key(block: Block) -> Hashable:
    """One page may have a `ul` where another has an `ol`, or paragraphs."""
    tag, name = signature(block.element)
    return (block.route[0], name) if tag in _LINES else None


def _is_run(group: dict[int, list[Block]], readers: Sequence[CellReader]) -> bool:
    """Whether most of the blocks have a like sibling, and each is a line and not a section."""
    counts = [len(blocks) for blocks in group.values()]
    if not is_open_ended(counts):
        return False
    parents = Counter(block.element.getparent() for blocks in group.values() for block in blocks)
    if 2 * sum(count for count in parents.values() if count > 1) <= sum(counts):
        return False
    lines = sum(_is_line(b.element, readers[at]) for at, blocks in group.items() for b in blocks)
    return lines >= 0.8 * sum(counts)


def _is_line(element: Element, reader: CellReader) -> bool:
    text_map = reader.sample.text_map
    if next(element.iterdescendants("li", *HEADING_TAGS), None) is not None:
        return False
    return element.tag in _LINES or text_map.length(text_map.spans[element]) <= LONGEST_LINE


def _items(blocks: Sequence[Block], reader: CellReader) -> list[ValueCell]:
    """The blocks as cells. A page may hold its list twice, for wide and for narrow screens."""
    cells = [
        ValueCell(route, route, CellKind.TEXT, element, text, label)
        for element, route, label in blocks
        if ALPHANUMERIC.search(text := text_of(element, reader.sample.page))
    ]
    texts, half = [cell.text for cell in cells], len(cells) // 2
    return cells[:half] if texts[:half] == texts[half:] else cells


def _are_free(cells: Cells, wording: Collection[str]) -> bool:
    """Whether each page has items of its own, and not a menu, links or labelled values."""
    items = [cell for some in cells.values() for cell in some]
    numbers = numbering(cell.text.partition(":")[0] for cell in items)

    def is_free(cell: ValueCell) -> bool:
        start = collapse(next(filter(ALPHANUMERIC.search, cell.element.itertext()), ""))
        link = cell.element.find(".//a")
        is_link = link is not None and collapse("".join(link.itertext())) == cell.text
        is_labelled = start in wording and (start[:1].isupper() or start.endswith(COLONS))
        opening = OWN_LABEL.match(cell.text)
        is_labelled = is_labelled or bool(opening and opening[1] not in numbers)
        return not (is_link or is_labelled or cell.text in wording)

    return 3 * sum(map(is_free, items)) >= 2 * len(items)
