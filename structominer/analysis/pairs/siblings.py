"""Pairs whose label and value are sibling elements, recognized by the pattern that they repeat."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from itertools import groupby

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs.blocks import Block, Blocks
from structominer.analysis.pairs.items import BlockItem
from structominer.analysis.visibility import is_rendered
from structominer.values.text import Element

_LANDMARKS = frozenset({"header", "footer", "nav", "aside", "main"})
_NAMING_CLASS = re.compile(r"name|title", re.IGNORECASE)


class Siblings:
    """The children of one element."""

    def __init__(self, element: Element, blocks: Blocks) -> None:
        self._element, self._blocks = element, blocks
        content = blocks.shared(Block, element).items
        self._filled = [item for item in content if item.text]
        self.items = [item for item in content if item.tag]
        self._by_style: dict[object, list[int]] = defaultdict(list)
        self._places: dict[BlockItem, tuple[int, range]] = {}
        """Each item's position, and the run of items with its tag and class that it is in."""
        for _, group in groupby(self.items, key=lambda item: item.style[0]):
            alike, start = list(group), len(self._places)
            for at, item in enumerate(alike, start):
                self._places[item] = at, range(start, start + len(alike))
                self._by_style[item.style].append(at)

    def figure_before(self, label: BlockItem) -> list[BlockItem] | None:
        """The `12` of `<b>12</b><i>Posts</i>`. Empty if in doubt, and `None` for other layouts."""
        at, _ = self._places[label]
        is_alone_in_box = len(self._filled) == 2 and label is self._filled[1] is self.items[-1]
        figure = self._filled[0] if is_alone_in_box else self.items[at - 1]
        if not (at and figure.tag and figure.is_figure) or label.is_figure:
            return None
        if is_alone_in_box:
            return [figure]
        figures, captions = self._by_style[figure.style], self._by_style[label.style]
        ends_the_block = captions[-1] == len(self.items) - 1
        if len(figures) == len(captions) > 1 and figures[0] < captions[0]:
            return [figure] if ends_the_block and figures[-1] < captions[-1] else []
        return None

    def value_in_grid(self, label: BlockItem) -> list[BlockItem]:
        """Among cells that look the same, the value is below a header, or in every second one."""
        at, run = self._places[label]
        if len(run) < 2 or (label.element.tail or "").strip():
            return []
        if len(run) == len(self.items) and self._row_below:
            return [self._row_below[at]]
        if len(run) % 2 or (at - run.start) % 2 or (len(run) > 2 and label.tag == "li"):
            return []
        has_own_class = label.classes and len(run) < len(self.items)
        if has_own_class or label.is_emphasised or _NAMING_CLASS.search(label.classes):
            return []
        value = self.items[at + 1]
        has_parts = len(label.style) > 1 and value.has_two_parts
        return [] if has_parts or value.is_pair or value.opens_with_label else [value]

    def is_value(self, block: BlockItem, label: BlockItem, has_colon: bool) -> bool:
        """Whether the block after a label is its value, and not the start of something else."""
        if block.tag in _LANDMARKS or block.opens_with_label or block.opens_with("dt", "th"):
            return False
        if not label.tag:
            return not block.is_pair and block.tag not in HEADING_TAGS
        if block.tag in HEADING_TAGS and not block.has_digit:
            return label.tag in HEADING_TAGS and block.tag > label.tag
        style, is_bold_text = label.style, block.is_emphasised and not block.has_digit
        if block.style == style and (is_bold_text or not has_colon):
            return False
        is_distinct = label.is_emphasised or any(classes for _, classes in style)
        if len(style) > 1 and block.style[1:] == style[1:] and is_distinct and block.has_two_parts:
            return False
        at, run = self._places[label]
        if block.tag == label.tag and (block.tag == "li" or block.classes == label.classes):
            is_list = label.tag == "li" and len(run) > 2 and block.classes == label.classes
            return not is_list and label.tag not in self._tags_of_pairs
        # If captions follow their values, the next block is the value of the next caption.
        is_between = at > 0 and self.items[at - 1].style == block.style
        last = self.items[-1]
        return has_colon or not (is_between and last.text and last.style == style)

    @cached_property
    def _tags_of_pairs(self) -> set[str]:
        return {item.tag for item in self.items if item.is_pair and item.name in ("", item.text)}

    @cached_property
    def _row_below(self) -> list[BlockItem]:
        """The next row of a grid, if this one is its header."""
        labels, element = self.items, self._element
        if any(label.has_digit for label in labels) or self._blocks.parent(element) is None:
            return []
        row = next(filter(is_rendered, element.itersiblings()), None)
        if row is None or row.tag != element.tag:
            return []
        values = self._blocks.shared(Siblings, row).items
        is_marked = all(label.is_all_emphasised for label in labels)
        is_marked &= not any(value.is_emphasised for value in values)
        is_header = is_marked or all(value.has_digit for value in values)
        return values if is_header and len(values) == len(labels) else []
