"""Lines up the cells of several records or pages in columns."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from statistics import fmean

from structominer.analysis.headings import HEADING_TAGS, letters
from structominer.analysis.pairs import label_of
from structominer.analysis.pairs.items import COLONS
from structominer.analysis.regions import Region, regions_of
from structominer.learning.discovery.cells import (
    OWN_LABEL,
    CellKind,
    CellReader,
    Cells,
    ValueCell,
    fixed_wording,
    numbering,
)
from structominer.learning.discovery.runs import MAX_POSITIONS, find_runs, is_open_ended
from structominer.learning.examples import Sample
from structominer.learning.similar_rows import RowSet
from structominer.page import Page
from structominer.sources.matches import text_of
from structominer.values.text import Element, collapse

_LONGEST_LABEL = 40
_FACTS_IN_A_TABLE = 4
_MIN_FILL_OF_A_DETAIL = 0.4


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
    wording -= numbering(wording)
    readers = [CellReader(sample, wording) for sample in samples]
    tables = [list(reader.cells()) for reader in readers]
    is_page = samples[0].is_whole_page
    tables = _without_numbering(tables) if is_page else _without_chance_labels(tables)
    labels = _usual_labels(tables, wording, samples[0])
    everywhere = set.intersection(*({(c.path, c.text) for c in cells} for cells in tables))
    constants: set[ValueCell] = set()
    slots: dict[Hashable, Cells] = defaultdict(lambda: defaultdict(list))
    for at, cells in enumerate(tables):
        previous: ValueCell | None = None
        slot: Hashable = None
        for cell in cells:
            is_label = cell.text in wording and cell.text.endswith(COLONS)
            if is_label or not labels.isdisjoint((cell.text, cell.text + ":")):
                continue
            is_constant = is_page and (cell.path, cell.text) in everywhere
            if is_constant and not _may_be_fact(cell, labels, samples[at]):
                constants.add(cell)
            if cell.kind is not CellKind.TEXT or cell.is_part:
                slots[cell.slot, cell.is_part][at].append(cell)
                continue
            if (label := cell.label) in labels:
                slot = label if at not in slots[label] else (label, cell.slot)
            elif not (slot in labels and previous and _continues(previous, cell, samples[at])):
                slot = cell.slot
            slots[slot][at].append(previous := cell)
    columns = (column for cells in slots.values() for column in _split(samples, cells, constants))
    found = list(filter(_tells_something, columns))
    return _with_runs(_without_constants(found), readers) if is_page else found


def _with_runs(columns: list[CellColumn], readers: Sequence[CellReader]) -> list[CellColumn]:
    """Lists such as ingredients or features, each in place of the columns inside its items."""
    samples = [reader.sample for reader in readers]
    for cells in find_runs(readers):
        whole = CellColumn(samples, cells, is_list=True)
        if (
            not whole.variety
            or not _tells_something(whole)
            or any(c.is_list and c.repeats(whole) for c in columns)
        ):
            continue
        items = RowSet([cell.element for some in cells.values() for cell in some])
        inside = [c for c in columns if _is_only_an_item(c, items)]
        at = columns.index(inside[0]) if inside else len(columns)
        columns = [c for c in (*columns[:at], whole, *columns[at:]) if c not in inside]
    return columns


def _is_only_an_item(column: CellColumn, items: RowSet) -> bool:
    """Whether it is in one of the items, and no label tells it from the others."""
    return items.row_of(column.first.element) is not None and not column.is_labelled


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


def _without_numbering(tables: Sequence[Sequence[ValueCell]]) -> list[list[ValueCell]]:
    numbers = numbering({cell.label for cells in tables for cell in cells if cell.label})
    return [[c._replace(label=None) if c.label in numbers else c for c in t] for t in tables]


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


def _continues(previous: ValueCell, cell: ValueCell, sample: Sample) -> bool:
    """Whether the cell is one more value under the label of the one before, as a second author."""
    is_like = cell.path == previous.path and not OWN_LABEL.match(cell.text)
    has_same_classes = cell.element.get("class") == previous.element.get("class")
    is_like = is_like and (has_same_classes or cell.element.tag in ("a", "li"))
    return is_like and bool(_items([previous, cell], sample))


def _items(cells: Sequence[ValueCell], sample: Sample) -> list[Element]:
    """For each cell a sibling that shows nothing else, such as its `li`, if each has one."""
    around_last = set(cells[-1].element.iterancestors())
    parent = next((e for e in cells[0].element.iterancestors() if e in around_last), None)
    items: list[Element] = []
    for cell in cells:
        outwards = (cell.element, *cell.element.iterancestors())
        item = next((e for e in outwards if e.getparent() is parent), None)
        if item is None or item in items[-1:] or not _shows_only(item, cell, sample):
            return []
        items.append(item)
    return items


def _shows_only(item: Element, cell: ValueCell, sample: Sample) -> bool:
    if cell.kind is not CellKind.TEXT or cell.is_part or item.tag in ("td", "tr"):
        return False
    return letters(text_of(item, sample.page)) == letters(cell.text)


def _split(
    samples: Sequence[Sample], cells: Cells, constants: set[ValueCell]
) -> Iterator[CellColumn]:
    """The columns of one slot: a list, or one for each of the few values that stand in it."""
    is_page = samples[0].is_whole_page
    varying = {at: [c for c in some if c not in constants] for at, some in cells.items()}
    if not any(varying.values()):
        return
    counts = [len(some) for some in cells.values()]
    may_be_list = len(set(counts)) > 1 or max(counts) > (1 if is_page else 2)
    if may_be_list and _stand_together(cells, samples):
        yield CellColumn(samples, dict(cells), is_list=True)
        return
    cells = {at: some for at, some in varying.items() if some}
    if is_page and not _have_positions(cells):
        return  # Reviews, teasers or steps: the first of them would silently stand for all.
    by_path: dict[Hashable, Cells] = defaultdict(lambda: defaultdict(list))
    for at, some in cells.items():
        for cell in some:
            by_path[cell.path][at].append(cell)
    is_shared = 4 * sum(len({c.path for c in some}) > 1 for some in cells.values()) > len(cells)
    for part in by_path.values() if is_shared else [cells]:
        for ordinal in range(min(max(map(len, part.values())), MAX_POSITIONS)):
            nth = {at: [some[ordinal]] for at, some in part.items() if len(some) > ordinal}
            yield CellColumn(samples, nth, ordinal=ordinal)


def _have_positions(cells: Cells) -> bool:
    """Whether like values are a few fields. Those in one text or table may lack a line."""
    counts = [len(some) for some in cells.values()]
    fullest = max(cells.values(), key=len)
    are_lines = len({cell.element for cell in fullest}) == 1 or fullest[0].element.tag == "td"
    return max(counts) <= MAX_POSITIONS if are_lines else not is_open_ended(counts)


def _stand_together(cells: Cells, samples: Sequence[Sample]) -> bool:
    """Whether they are like tags or authors: siblings that each show one value."""
    several = {at: some for at, some in cells.items() if len(some) > 1}
    if not all(_items(some, samples[at]) for at, some in several.items()):
        return False
    at, some = next(iter(several.items()))
    item = _items(some, samples[at])[0]
    counts = [len(some) for some in cells.values()]
    if samples[at].is_whole_page:
        is_like_a_list = next(item.iter("a", "li"), None) is not None or bool(some[0].label)
        return is_open_ended(counts) or (is_like_a_list and max(counts) >= len(counts))
    # If a row lacks one of several like values, their positions shift.
    may_shift = item is some[0].element and len(set(counts)) > 1 and max(counts) > 2
    return item.tag in ("a", "li") or may_shift


def _tells_something(column: CellColumn) -> bool:
    if column.first_sample.is_whole_page:
        return column.fill >= _MIN_FILL_OF_A_DETAIL and (column.variety > 0 or column.fill == 1)
    if column.variety:
        return column.fill >= (0.1 if not column.ordinal else 0.5)
    is_badge = column.first.kind is CellKind.TEXT and not column.first.is_part
    is_badge = is_badge and not column.first.text.endswith(COLONS)
    is_badge = is_badge and column.first.element.tag not in ("a", "button")
    # In a long list, a text that one row has is likelier to be an accident.
    is_usual = column.fill < 0.7 and (len(column.cells) > 1 or len(column.samples) <= 6)
    return is_badge and not column.ordinal and is_usual and column.length < 20
