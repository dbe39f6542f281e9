"""Splits an element's content into items: its children, its texts, and the labels in those."""

from __future__ import annotations

import enum
import re
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from structominer.analysis.pairs.items import BULLETS, COLONS, BlockItem, item_of, plain
from structominer.analysis.visibility import is_rendered
from structominer.values.text import Element

T = TypeVar("T")

# Skips the colon in a URL, a time or a ratio, but matches that in "ISBN-10:0-306-40615-2".
_COLON = re.compile(r"：|(?<!\d):(?!//)|:(?!//|\d\d?(?!\d|-\d{3}))")
_SEPARATOR = re.compile(r"(?:\s[-–/]\s|\s?[|•·,;\n]|\s\s)[\s|•·]*")
_SENTENCE_END = re.compile(r"[.!?]\s|\(")
_LIKE_A_LABEL = re.compile(r"[^\W\d_].{0,40}")


class Gap(enum.IntEnum):
    """What separates a label in plain text from the text before it."""

    NONE = 0
    COMMA = 1
    """A comma or the like, which a value may hold too."""
    LINE = 2
    """The start of a line, or a bar."""


class TextLabel(BlockItem):
    """Words and a colon in plain text, with the separator before them."""

    gap: Gap
    is_spaced: bool
    """Whether a space follows the colon, as none does in `urn:isbn`."""
    may_start_later = False
    """Whether its first words may end the value before it, as in "Austin, TX Salary:"."""
    names: list[str]
    """The label for each place where it may start, such as "in cm:" and "Height, in cm:"."""


class Block:
    """The content of one element."""

    def __init__(self, element: Element, blocks: Blocks) -> None:
        self.element = element
        self.items: list[BlockItem] = []
        self.openers: list[BlockItem | None] = []
        """For each item, the first one with words before it on its line."""
        self.positions: dict[Element, int] = {}
        self.texts: dict[Element | None, range] = {}
        """The positions of each text's items, by the node that the text follows."""
        self.marked_labels = 0
        self.commas_divide_pairs = False
        self._line: list[BlockItem] = []
        self._line_has_colon = False
        self._add_text(element.text, None)
        for child in element:
            if is_rendered(child):
                self.positions[child] = len(self.items)
                self._add(blocks.item(child))
            self._add_text(child.tail, child)

    def after(self, at: int) -> Iterator[BlockItem]:
        return map(self.items.__getitem__, range(at + 1, len(self.items)))

    def _add(self, item: BlockItem) -> None:
        if item.is_block:
            self._line, self._line_has_colon = [], False
        self.items.append(item)
        self.openers.append(self._line[0] if self._line else None)
        self.marked_labels += item.opens_with_label
        if not item.is_block and item.text.strip(BULLETS):
            self._line.append(item)
            self._line_has_colon |= ":" in item.text or "：" in item.text

    def _add_text(self, text: str | None, previous: Element | None) -> None:
        if not text or (text.isspace() and (not self.items or self.items[-1].is_block)):
            return
        first, done, start = len(self.items), 0, 0
        for colon in _COLON.finditer(text):
            if label := self._label_before(colon, start):
                if before := text[done : colon.end() - len(label.raw)]:
                    self._add(BlockItem(before))
                self._add(label)
                done = colon.end()
            start = colon.end()
        if done < len(text):
            self._add(BlockItem(text[done:]))
        self.texts[previous] = range(first, len(self.items))

    def _label_before(self, colon: re.Match[str], start: int) -> TextLabel | None:
        """The label that a colon ends. `start` is the end of the text's previous colon."""
        text, end = colon.string, colon.end()
        words = text[start : colon.start()].rstrip()
        gap, follows_comma = Gap.NONE, False
        if not start and not self._line:
            gap = Gap.LINE
        elif not start and self._line_has_colon:
            is_between_elements = not (self._line[-1].text.endswith(COLONS) or text[end:].strip())
            gap = Gap.LINE if is_between_elements else Gap.COMMA
        names = [words] if gap else []
        if separators := [*_SEPARATOR.finditer(words)]:
            last = separators[-1]
            if not gap or last.start():
                gap = Gap.COMMA if set(last[0]).isdisjoint("|•·") else Gap.LINE
            follows_comma = last[0].strip(" ") == ","
            start += last.start()
            words = words[last.end() :]
            names.insert(0, words)
        names += _SENTENCE_END.split(words)[1:][-1:]
        is_spaced = colon[0] == "：" or not text[end : end + 1].strip()
        if not any(map(str.isalnum, words)) or not (gap or is_spaced):
            return None
        label = TextLabel(text[start:end])
        label.names = [f"{plain(name).lstrip(BULLETS)}:" for name in names]
        label.name = label.names[0] if names else ""
        is_clear = gap is Gap.LINE or (is_spaced and _LIKE_A_LABEL.fullmatch(label.name))
        label.gap, label.is_spaced = gap if is_clear else Gap.NONE, is_spaced
        if follows_comma and label.gap is Gap.COMMA:
            label.may_start_later = any(word[0].isupper() for word in words.split()[1:])
            self.commas_divide_pairs |= not label.may_start_later
        return label


class Blocks:
    """The blocks within a scope. Each is split when it is first asked for."""

    def __init__(self, scope: Element) -> None:
        self.scope = scope
        self._items: dict[Element, BlockItem] = {}
        self._shared: dict[object, Any] = {}

    def item(self, element: Element) -> BlockItem:
        return self._items.get(element) or item_of(element, self._items)

    def shared(self, compute: Callable[[Element, Blocks], T], element: Element) -> T:
        """The result of `compute(element, blocks)`, worked out once."""
        result: T | None = self._shared.get((compute, element))
        if result is None:
            # A proxy avoids a reference cycle, so the page's tree is freed as soon as it has been
            # read.
            result = self._shared[compute, element] = compute(element, weakref.proxy(self))
        return result

    def parent(self, element: Element) -> Element | None:
        """The parent, unless the element is the scope. Use it so that nothing outside is read."""
        return None if element is self.scope else element.getparent()

    def around(self, element: Element) -> tuple[Block, int] | None:
        """The block that shows an element, and the element's position in it."""
        if (parent := self.parent(element)) is None:
            return None
        block = self.shared(Block, parent)
        return (block, block.positions[element]) if element in block.positions else None
