"""The label that stands just before a value.

When rows change places, a selector that counts them gives another row's value, often of the same
shape. Only the label beside it tells.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from structominer.analysis.visibility import is_rendered, visible_text
from structominer.fields.bound import BoundField, match_at
from structominer.sources.matches import Match, element_of
from structominer.values.text import Element, collapse

_LEVELS = 3
_LONGEST = 40
_LABEL_TAGS = frozenset({"th", "dt", "label"})
_WORD = re.compile(r"[^\W\d_]")


def caption_of(bound: BoundField[Any]) -> str:
    """The label before a field's match, or "" if what stands there does not look like one."""
    match = None if bound._page is None else match_at(bound._place, bound._page.full)
    if match is None or (element := element_of(match)) is None or element.getparent() is None:
        return ""
    for text, holder in _texts_before(match, element):
        if _WORD.search(text := collapse(text)):
            is_label = text.endswith((":", "：")) or _is_heading_cell(holder)
            return text.rstrip(":： ").casefold() if is_label and len(text) <= _LONGEST else ""
    return ""


def _is_heading_cell(element: Element | None) -> bool:
    if element is None:
        return False
    is_first_of_two = element.tag == "td" and len(element.getparent()) == 2  # type: ignore[arg-type]
    return element.tag in _LABEL_TAGS or is_first_of_two


def _texts_before(match: Match, element: Element) -> Iterator[tuple[str, Element | None]]:
    """The texts before a match, nearest first, each with its element if it has one to itself."""
    node: Element | None = element
    if isinstance(match, etree._ElementUnicodeResult) and match.is_tail:
        node = match.getparent()
        assert node is not None
        yield visible_text(node) if is_rendered(node) else "", node
    for _ in range(_LEVELS):
        if node is None or (parent := node.getparent()) is None:
            return
        for sibling in node.itersiblings(preceding=True):
            yield sibling.tail or "", None
            yield visible_text(sibling) if is_rendered(sibling) else "", sibling
        yield parent.text or "", None
        node = parent
