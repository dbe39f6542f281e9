"""Finds all the pairs in an element, or the pair that a value belongs to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lxml import etree

from structominer.analysis.pairs.blocks import Block, Blocks
from structominer.analysis.pairs.cells import CellRow
from structominer.analysis.pairs.items import CELLS, LONGEST_LABEL, USUAL_LABEL, BlockItem
from structominer.analysis.pairs.reader import Pair, Strength, pair_at
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.page import Page

WITHOUT_PAIRS = ("head", "title", "select", "option", "textarea")


def pairs_in(element: Element, page: Page) -> list[Pair]:
    """The pairs within an element, in the order of their labels."""
    blocks, found = page.shared(_blocks_of), []
    stack: list[Element | Pair] = [element]
    while stack:
        if isinstance(top := stack.pop(), Pair):
            found.append(top)
            continue
        pairs = blocks.shared(_Pairs, top).by_label
        for item in reversed(blocks.shared(Block, top).items):
            if pair := pairs.get(item):
                is_overruled = item.tag == "td" and any(
                    label_of(value[0].element, page) is not pair for value in pair.values
                )
                if not is_overruled:
                    stack.append(pair)
            elif item.tag and item.text and item.tag not in WITHOUT_PAIRS:
                stack.append(item.element)
    return found


def label_of(node: Element | str, page: Page) -> Pair | None:
    """The pair whose value is an element or a text node, or is a short text that includes it."""
    blocks = page.shared(_blocks_of)
    for item, parent in _items_around(node, blocks):
        if item.tag in CELLS and (table := next(parent.iterancestors("table"), None)) is not None:
            pair = blocks.shared(_pairs_by_cell, table).get(item)
        else:
            pair = blocks.shared(_Pairs, parent).by_value.get(item)
            if not pair and (above := parent.getprevious()) is not None and above.tag == parent.tag:
                pair = blocks.shared(_Pairs, above).by_value.get(item)
        if pair or len(item.text) > LONGEST_LABEL:
            return pair
    return None


def pairs_of(element: Element, page: Page) -> list[Pair]:
    """The pairs whose labels stand directly in an element."""
    return list(page.shared(_blocks_of).shared(_Pairs, element).by_label.values())


def pair_labelled_by(element: Element, page: Page) -> Pair | None:
    """The pair whose label is an element's first text."""
    blocks = page.shared(_blocks_of)
    name = None
    for item, parent in _items_around(element, blocks):
        if len(item.text) > USUAL_LABEL or (name and not item.name.startswith(name)):
            break
        name = name or item.name
        if pair := blocks.shared(_Pairs, parent).by_label.get(item):
            return pair
    return None


def _blocks_of(page: Page) -> Blocks:
    return Blocks(page.root)


class _Pairs:
    """The pairs whose labels stand directly in one element."""

    def __init__(self, element: Element, blocks: Blocks) -> None:
        self.by_label: dict[BlockItem, Pair] = {}
        self.by_value: dict[BlockItem, Pair] = {}
        block, own_name = blocks.shared(Block, element), blocks.item(element).name
        taken: dict[BlockItem, Strength] = {}
        for at, item in enumerate(block.items):
            # If the label is the whole block, its value is outside, where the parent finds it.
            if item.name == own_name or not _may_be_label(item):
                continue
            pair = None if item in taken and not item.is_block else pair_at(blocks, block, at)
            if pair is None or pair.strength < taken.get(item, Strength.PLAIN):
                continue
            if pair.values or pair.strength > Strength.PLAIN:
                self.by_label[item] = pair
            for value in pair.values:
                self.by_value.update(dict.fromkeys(value, pair))
                if not item.is_block or len(value) == 1:  # A line below a heading may hold pairs.
                    taken.update(dict.fromkeys(value, pair.strength))


def _may_be_label(item: BlockItem) -> bool:
    if len(item.name) > USUAL_LABEL or not any(map(str.isalpha, item.name)):
        return False
    is_whole = item.tag in ("th", "dt") or item.ends_in_colon or item.name != item.text
    return is_whole or not (item.has_two_parts or item.is_pair)


def _pairs_by_cell(table: Element, blocks: Blocks) -> dict[BlockItem, Pair]:
    """Each cell's pair. A column's header wins over a label in the row, if there are over two
    columns.
    """
    pairs: dict[BlockItem, Pair] = {}
    for row in table.xpath("tr | */tr"):
        is_wide = len(blocks.shared(CellRow, row).cells) > 2
        for cell, pair in blocks.shared(_Pairs, row).by_value.items():
            if not (is_wide and cell in pairs):
                pairs[cell] = pair
    return pairs


def _items_around(node: Element | str, blocks: Blocks) -> Iterator[tuple[BlockItem, Element]]:
    """The node's items and then its ancestors', each with its parent."""
    element = node if isinstance(node, etree._Element) else None
    if isinstance(node, etree._ElementUnicodeResult):
        previous = node.getparent() if node.is_tail else None
        element = node.getparent() if previous is None else previous.getparent()
        if element is not None and not node.is_attribute:
            block = blocks.shared(Block, element)
            yield from ((block.items[at], element) for at in block.texts.get(previous, ()))
    while element is not None and (parent := element.getparent()) is not None:
        yield blocks.item(element), parent
        element = parent
