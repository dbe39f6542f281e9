"""A page's text in reading order, with a map from any part of it back to the nodes."""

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


def without_spaces(text: str) -> str:
    """The text without any whitespace."""
    return collapse(text).replace(" ", "")


class TextMap:
    """Build it with `page.shared(TextMap)`."""

    def __init__(self, page: Page) -> None:
        self.text_nodes: list[TextNode] = []
        self.spans: dict[Element, range] = {}
        """The indexes of the text nodes within each element."""
        self.starts = [0]
        """Where each text node starts in `text`, and where the last one ends."""
        self._unspaced: list[str] = []
        self._walk(page.root, frozenset() if page.is_xml else UNRENDERED_TAGS)
        self.text = "".join(self._unspaced)

    def _walk(self, root: Element, unrendered: frozenset[str]) -> None:
        opened = []
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, node in walker:
            if event == "start":
                opened.append(len(self.text_nodes))
                if node.tag in unrendered:
                    walker.skip_subtree()
                elif (text := node.text) and not text.isspace():
                    self._add(TextNode(text, node, None))
                continue
            if event == "end":
                self.spans[node] = range(opened.pop(), len(self.text_nodes))
            if opened and (text := node.tail) and not text.isspace():
                parent = node.getparent()
                assert parent is not None
                self._add(TextNode(text, parent, node))

    def _add(self, text_node: TextNode) -> None:
        if unspaced := without_spaces(text_node.text):
            self.text_nodes.append(text_node)
            self._unspaced.append(unspaced)
            self.starts.append(self.starts[-1] + len(unspaced))

    def within(self, element: Element | None) -> range:
        """The indexes of an element's text nodes. Empty if it is not rendered."""
        return range(0) if element is None else self.spans.get(element, range(0))

    def length(self, text_nodes: range) -> int:
        """How many characters some text nodes hold, without whitespace."""
        return self.starts[text_nodes.stop] - self.starts[text_nodes.start]

    def occurrences(self, unspaced: str, within: range) -> Iterator[range]:
        """For each occurrence of a text, the text nodes that it touches."""
        start, end = self.starts[within.start], self.starts[within.stop]
        while (start := self.text.find(unspaced, start, end)) >= 0:
            first = bisect_right(self.starts, start) - 1
            yield range(first, bisect_right(self.starts, start + len(unspaced) - 1))
            start = self.starts[first + 1]

    def holders(self, text_nodes: range) -> Iterator[Element]:
        """The elements that contain all the text nodes, from the innermost outwards."""
        element: Element | None = self.text_nodes[text_nodes.start].parent
        while element in self.spans:
            assert element is not None
            if self.spans[element].stop >= text_nodes.stop:
                yield element
            element = element.getparent()
