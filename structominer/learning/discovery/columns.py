"""Lines up the cells of several records or pages in columns."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs import label_of
from structominer.analysis.pairs.items import COLONS
from structominer.analysis.regions import Region, regions_of
from structominer.learning.discovery.cells import (
    OWN_LABEL,
    CellKind,
    CellReader,
    ValueCell,
    fixed_wording,
)
from structominer.learning.examples import Sample
from structominer.page import Page
from structominer.values.text import Element, collapse

_LONGEST_LABEL = 40
_FACTS_IN_A_TABLE = 4
_MIN_FILL_OF_A_DETAIL = 0.4
_HAS_WORD = re.compile(r"\w")
_MAX_OF_A_SLOT = 4
"""More values than this in one slot are a list, or running text."""


Cells = dict[int, list[ValueCell]]
"""The cells of each sample that has some, by its index."""


@dataclass(eq=False)
class CellColumn:
    """The same value in each sample that has it. In a list column, a sample has several cells."""

    samples: Sequence[Sample]
    cells: Cells
    is_list: bool = False
    ordinal: int = 0
    """How many values of the same slot come before it."""

    @property
    def first(self) -> ValueCell:
        return next(iter(self.cells.values()))[0]

    @property
    def first_sample(self) -> Sample:
        return self.samples[next(iter(self.cells))]

    @cached_property
    def texts(self) -> dict[int, tuple[str, ...]]:
        return {at: tuple(cell.text for cell in cells) for at, cells in self.cells.items()}

    @property
    def fill(self) -> float:
        return len(self.cells) / len(self.samples)

    @property
    def variety(self) -> float:
        """From 0 for a constant to 1 if no two values are the same."""
        return (len(set(self.texts.values())) - 1) / max(len(self.cells) - 1, 1)

    @property
    def length(self) -> float:
        return fmean(len(texts[0]) for texts in self.texts.values())

    @cached_property
    def heading(self) -> str | None:
        """The tag of the heading that its values are in."""
        element = self.first.element
        around = (element, *element.iterancestors(*HEADING_TAGS))
        return next((str(node.tag) for node in around if node.tag in HEADING_TAGS), None)

    @cached_property
    def label(self) -> str | None:
        """The words that stand before every value, in its own text or in the one before."""
        labels = {cells[0].label for cells in self.cells.values()}
        return labels.pop() if len(labels) == 1 else None

    @property
    def is_labelled(self) -> bool:
        """Whether a label with a colon, or an `itemprop`, says what it is."""
        return (self.label or "").endswith(COLONS) or "itemprop" in self.first.element.attrib

    def repeats(self, other: CellColumn) -> bool:
        """Whether nearly all of its values are also the other column's."""
        same = sum(other.texts.get(at) == texts for at, texts in self.texts.items())
        return same >= 0.9 * len(self.cells)


def find_columns(samples: Sequence[Sample]) -> list[CellColumn]:
    """The columns whose values differ, in the order of the page."""
    wording = fixed_wording(samples)
    readers = [CellReader(sample, wording) for sample in samples]
    tables = [list(reader.cells()) for reader in readers]
    is_page = samples[0].is_whole_page
    if not is_page:
        tables = _without_chance_labels(tables)
    labels = _usual_labels(tables, wording, samples[0])
    everywhere = set.intersection(*({(c.path, c.text) for c in cells} for cells in tables))
    slots: dict[Hashable, Cells] = defaultdict(lambda: defaultdict(list))
    for at, cells in enumerate(tables):
        previous: ValueCell | None = None
        slot: Hashable = None
        for cell in cells:
            is_constant = is_page and (cell.path, cell.text) in everywhere
            is_label = cell.text in wording and cell.text.endswith(COLONS)
            is_label = is_label or not labels.isdisjoint((cell.text, cell.text + ":"))
            if is_label or (is_constant and not _may_be_fact(cell, labels, samples[at])):
                continue
            if cell.kind is not CellKind.TEXT or cell.is_part:
                slots[cell.slot, cell.is_part][at].append(cell)
                continue
            if (label := cell.label) in labels:
                slot = label
            elif not (isinstance(slot, str) and previous and _continues(previous, cell)):
                slot = cell.slot
            slots[slot][at].append(previous := cell)
    columns = (column for cells in slots.values() for column in _split(samples, cells))
    found = list(filter(_tells_something, columns))
    return _with_lists(_without_constants(found), readers) if is_page else found


def _with_lists(columns: list[CellColumn], readers: Sequence[CellReader]) -> list[CellColumn]:
    """Lists such as ingredients or features, each in place of the columns inside its items."""
    slots: dict[Hashable, Cells] = defaultdict(lambda: defaultdict(list))
    for at, reader in enumerate(readers):
        for cell in reader.list_items:
            slots[cell.slot][at].append(cell)
    samples = [reader.sample for reader in readers]
    for cells in slots.values():
        whole = CellColumn(samples, dict(cells), is_list=True)
        if whole.fill >= _MIN_FILL_OF_A_DETAIL and _is_free_list(whole, readers[0].wording):
            items = {cell.element for some in cells.values() for cell in some}
            inside = [c for c in columns if _is_in(c.first.element, items)]
            if not any(c.is_list and c.repeats(whole) for c in inside):
                at = columns.index(inside[0]) if inside else len(columns)
                columns = [c for c in (*columns[:at], whole, *columns[at:]) if c not in inside]
    return columns


def _is_free_list(column: CellColumn, wording: Collection[str]) -> bool:
    """Whether each page has items of its own, and not a menu, links or labelled values."""

    def is_free(cell: ValueCell) -> bool:
        start = collapse(next(filter(_HAS_WORD.search, cell.element.itertext()), ""))
        link = cell.element.find(".//a")
        is_link = link is not None and collapse("".join(link.itertext())) == cell.text
        is_labelled = start in wording and (start[:1].isupper() or start.endswith(COLONS))
        return not (is_link or is_labelled or OWN_LABEL.match(cell.text) or cell.text in wording)

    cells = [cell for some in column.cells.values() for cell in some]
    is_long = max(map(len, column.cells.values())) > _MAX_OF_A_SLOT
    return is_long and len(column.cells) > 1 and 3 * sum(map(is_free, cells)) >= 2 * len(cells)


def _is_in(element: Element, items: set[Element]) -> bool:
    return element in items or not items.isdisjoint(element.iterancestors("li"))


def _without_constants(columns: Sequence[CellColumn]) -> list[CellColumn]:
    """Drops the columns that are equal on all pages, unless that is likely to be chance.

    It is likely if the pages share a subject, as editions of one car do, or if the column is in a
    table whose other values differ.
    """
    if not any(column.variety for column in columns):
        return []
    if any(c.variety <= 0.25 and _is_subject(c.first, c.first_sample) for c in columns):
        return list(columns)

    def blocks(column: CellColumn) -> Iterator[Element]:
        return islice(column.first.element.iterancestors("table", "dl", "ul", "div"), 1)

    facts = Counter(block for c in columns if c.variety and c.label for block in blocks(c))
    return [
        c for c in columns if c.variety or any(facts[b] >= _FACTS_IN_A_TABLE for b in blocks(c))
    ]


def _without_chance_labels(tables: Sequence[Sequence[ValueCell]]) -> list[list[ValueCell]]:
    """`Review:` in `Review: Dune` is no label if other texts in the same slot have none."""
    plain = Counter(cell.slot for cells in tables for cell in cells if not cell.label)

    def checked(cell: ValueCell) -> ValueCell:
        is_chance = cell.label and cell.text.startswith(cell.label) and plain[cell.slot] > 1
        return cell._replace(label=None) if is_chance else cell

    return [list(map(checked, cells)) for cells in tables]


def _usual_labels(
    tables: Sequence[Sequence[ValueCell]], wording: set[str], first: Sample
) -> set[str]:
    """The fixed texts that stand once before a value, and identify it if rows are reordered."""
    is_page, page = first.is_whole_page, first.page
    samples: Counter[str] = Counter()
    values = defaultdict(list)
    for cells in tables:
        counts = Counter(cell.label for cell in cells if cell.label)
        for cell in cells:
            values[cell.label].append(cell)
        samples.update(label for label, count in counts.items() if count == 1)
    return {
        label
        for label, count in samples.items()
        if count > 1
        and len(label) <= _LONGEST_LABEL
        and (label.endswith(COLONS) or (is_page and _names_a_value(values[label], wording, page)))
    }


def _names_a_value(cells: Sequence[ValueCell], wording: set[str], page: Page) -> bool:
    """Whether it names a value. Fixed text before fixed text is a menu, except in a table."""
    if any(cell.text not in wording for cell in cells):
        return True
    element = cells[0].element
    if not any(
        node.tag in ("td", "dd") for node in (element, element.getparent()) if node is not None
    ):
        return False
    is_on_page = element.getroottree().getroot() is page.root
    return bool(is_on_page and (pair := label_of(element, page)) and pair.is_sure)


def _may_be_fact(cell: ValueCell, labels: set[str], sample: Sample) -> bool:
    """Whether a text that all pages share has a label, or is the subject of their titles."""
    if cell.kind is not CellKind.TEXT or cell.is_part:
        return False
    return cell.label in labels or _is_subject(cell, sample)


def _is_subject(cell: ValueCell, sample: Sample) -> bool:
    """Whether it is a main heading that the title repeats. A short one may be the site's name."""
    if cell.element.tag not in HEADING_TAGS[:2] or len(cell.text.split()) < 3:
        return False
    is_aside = regions_of(cell.element, sample.page) - {Region.MAIN}
    return not is_aside and cell.text in collapse(sample.page.root.findtext("head/title") or "")


def _continues(previous: ValueCell, cell: ValueCell) -> bool:
    """Whether the cell is one more value under the label of the one before, as a second author."""
    is_near = cell.element.getparent() is previous.element.getparent()
    is_same = cell.slot == previous.slot and not OWN_LABEL.match(cell.text)
    return is_near and is_same and cell.element.tag in ("a", "li", "span")


def _split(samples: Sequence[Sample], cells: Cells) -> Iterator[CellColumn]:
    """The columns of one slot: a list, or one for each of the few values that stand in it."""
    counts = {len(some) for some in cells.values()}
    may_be_list = len(counts) > 1 or (max(counts) > 2 and not samples[0].is_whole_page)
    if may_be_list and all(map(_stand_together, cells.values())):
        yield CellColumn(samples, dict(cells), is_list=True)
        return
    if len(counts) > 1 and max(counts) > _MAX_OF_A_SLOT and samples[0].is_whole_page:
        # Reviews, teasers or paragraphs: keep only the first, and rank it low.
        yield CellColumn(samples, {at: some[:1] for at, some in cells.items()}, ordinal=2)
        return
    by_path: dict[Hashable, Cells] = defaultdict(lambda: defaultdict(list))
    for at, some in cells.items():
        for cell in some:
            by_path[cell.path][at].append(cell)
    is_shared = 4 * sum(len({c.path for c in some}) > 1 for some in cells.values()) > len(cells)
    for part in by_path.values() if is_shared else [cells]:
        for ordinal in range(min(max(map(len, part.values())), _MAX_OF_A_SLOT)):
            nth = {at: [some[ordinal]] for at, some in part.items() if len(some) > ordinal}
            yield CellColumn(samples, nth, ordinal=ordinal)


def _stand_together(cells: Sequence[ValueCell]) -> bool:
    """Whether they are like tags or ingredients: links or items of one list, each by itself."""
    holders = set()
    for cell in cells:
        element, parent = cell.element, cell.element.getparent()
        item = parent if parent is not None and parent.tag == "li" and len(parent) == 1 else element
        if cell.kind is not CellKind.TEXT or cell.is_part or item.tag not in ("a", "li"):
            return False
        holders.add(item.getparent())
    return len(holders) == 1


def _tells_something(column: CellColumn) -> bool:
    if column.first_sample.is_whole_page:
        return column.fill >= _MIN_FILL_OF_A_DETAIL and (column.variety > 0 or column.fill == 1)
    if column.variety:
        return column.fill >= (0.1 if not column.ordinal else 0.5)
    is_badge = column.first.kind is CellKind.TEXT and not column.first.is_part
    is_badge = is_badge and not column.first.text.endswith(COLONS)
    return is_badge and not column.ordinal and column.fill < 0.7 and column.length < 20
