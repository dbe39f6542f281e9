"""Copies that a source makes of parts of the tree, and the map back to the originals."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from lxml import etree

from structominer.analysis.visibility import Prominence
from structominer.page import Page
from structominer.sources.matches import prominence_of
from structominer.values.text import Element

Origins = dict[Element, Element]
"""For each copied element, the one in the tree that it stands for."""

_STYLES = {
    Prominence.HIDDEN: "display: none",
    Prominence.STRUCK_OUT: "text-decoration: line-through",
}


def origins_of(page: Page) -> Origins:
    """Call it as `page.shared(origins_of)`."""
    return {}


def in_tree(element: Element | None, page: Page) -> Element | None:
    """The element itself or, for a copy, the one that it was made from."""
    return None if element is None else page.shared(origins_of).get(element, element)


def wrapper(tag: str, origin: Element, page: Page) -> Element:
    """An empty element outside the tree, with the language and visibility that `origin` has."""
    inherited = page.cache("inherited attributes")
    if origin not in inherited:
        inherited[origin] = _inherited_attributes(origin, page)
    holder = origin.makeelement("div", inherited[origin])
    element = etree.SubElement(holder, tag)
    origins = page.shared(origins_of)
    origins[element] = origins.get(origin, origin)
    page.shared(_holders).append(holder)
    return element


def _inherited_attributes(origin: Element, page: Page) -> dict[str, str]:
    attributes = {}
    if (language := page.language(origin)) and language.isprintable():
        attributes["lang"] = language
    if style := _STYLES.get(prominence_of(origin, page)):
        attributes["style"] = style
    return attributes


def _holders(page: Page) -> list[Element]:
    """Keeps each copy's root alive. Otherwise lxml searches the copy whenever it frees a node."""
    return []


def append_copies(parent: Element, pieces: Iterable[Element | str | None], page: Page) -> None:
    """Add texts, and copies of nodes without their tails, at the end of an element."""
    origins = page.shared(origins_of)
    last = next(reversed(parent), None)
    for piece in pieces:
        if isinstance(piece, str):
            text = (parent.text if last is None else last.tail) or ""
            _set_text(parent, last, text + piece)
        elif piece is not None:
            last = copy.copy(piece)
            last.tail = None
            parent.append(last)
            origins[last] = origins.get(piece, piece)
            if len(piece):
                originals = (origins.get(node, node) for node in piece.iterdescendants())
                origins.update(zip(last.iterdescendants(), originals, strict=True))


def _set_text(parent: Element, last: Element | None, text: str) -> None:
    # A browser keeps control characters in text, but lxml refuses to be given them.
    text = text if text.isprintable() else text.translate(_CONTROLS)
    if last is None:
        parent.text = text
    else:
        last.tail = text


_CONTROLS = dict.fromkeys((*range(9), 11, 12, *range(14, 32), 65534, 65535), " ")
