"""A page's text in reading order, with the way back from any stretch of it to the nodes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from structominer.page import Page
from structominer.values.tags import UNRENDERED_TAGS
from structominer.values.text import Element, collapse


class TextNode(NamedTuple):
    """A text node that is not blank."""

    text: str
    parent: Element
    previous: Element | None
    """The node that it is the tail of."""


def squeeze(text: str) -> str:
    """The text without any whitespace."""
    return collapse(text).replace(" ", "")


class TextMap:
    """Made once a page: `page.shared(TextMap)`."""

    def __init__(self, page: Page) -> None:
        self.pieces: list[TextNode] = []
        self.spans: dict[Element, range] = {}
        """The pieces within each element."""
        self.starts = [0]
        """Where each piece starts in `text`, and where the last one ends."""
        self._squeezed: list[str] = []
        self._walk(page.root, frozenset() if page.is_xml else UNRENDERED_TAGS)
        self.text = "".join(self._squeezed)

    def _walk(self, root: Element, unrendered: frozenset[str]) -> None:
        opened = []
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, node in walker:
            if event == "start":
                opened.append(len(self.pieces))
                if node.tag in unrendered:
                    walker.skip_subtree()
                elif (text := node.text) and not text.isspace():
                    self._add(TextNode(text, node, None))
                continue
            if event == "end":
                self.spans[node] = range(opened.pop(), len(self.pieces))
            if opened and (text := node.tail) and not text.isspace():
                parent = node.getparent()
                assert parent is not None
                self._add(TextNode(text, parent, node))

    def _add(self, piece: TextNode) -> None:
        if squeezed := squeeze(piece.text):
            self.pieces.append(piece)
            self._squeezed.append(squeezed)
            self.starts.append(self.starts[-1] + len(squeezed))

    def within(self, element: Element | None) -> range:
        """The pieces of an element, if it is one that shows."""
        return range(0) if element is None else self.spans.get(element, range(0))

    def length(self, pieces: range) -> int:
        """How many characters some pieces hold, whitespace aside."""
        return self.starts[pieces.stop] - self.starts[pieces.start]

    def occurrences(self, squeezed: str, within: range) -> Iterator[range]:
        """The pieces that each occurrence of a text touches."""
        start, end = self.starts[within.start], self.starts[within.stop]
        while (start := self.text.find(squeezed, start, end)) >= 0:
            first = bisect_right(self.starts, start) - 1
            yield range(first, bisect_right(self.starts, start + len(squeezed) - 1))
            start = self.starts[first + 1]

    def holders(self, pieces: range) -> Iterator[Element]:
        """The elements that hold all the pieces, from the innermost outwards."""
        element: Element | None = self.pieces[pieces.start].parent
        while element in self.spans:
            assert element is not None
            if self.spans[element].stop >= pieces.stop:
                yield element
            element = element.getparent()
