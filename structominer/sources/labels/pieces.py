"""An element's content as a row of pieces, each a text or a child, and what a piece looks like.

Nothing here reads more of a large element than its start.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeAlias

from structominer.analysis.visibility import gather_text, is_rendered
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element, collapse

Piece: TypeAlias = "str | Element"

COLONS = (":", "：")
LONGEST_LABEL = 60
OPENS_WITH_LABEL = re.compile(r"\s*+[^\W\d_][^:：\n]{0,40}(?::(?:\s|$)|：)")

_EMPHASIS = frozenset({"b", "strong", "th", "dt", "label", "h1", "h2", "h3", "h4", "h5", "h6"})
_LABEL_CLASS = re.compile(r"label|lbl|bold|(?<![a-z])(?:key|term)|heading|header", re.IGNORECASE)


def pieces_of(element: Element) -> Iterator[Piece]:
    if element.text:
        yield element.text
    for child in element:
        if is_rendered(child):
            yield child
        if child.tail:
            yield child.tail


def pieces_after(element: Element) -> Iterator[Piece]:
    if element.tail:
        yield element.tail
    for sibling in element.itersiblings():
        if is_rendered(sibling):
            yield sibling
        if sibling.tail:
            yield sibling.tail


def pieces_before(element: Element) -> Iterator[Piece]:
    """Nearest first."""
    for sibling in element.itersiblings(preceding=True):
        if sibling.tail:
            yield sibling.tail
        if is_rendered(sibling):
            yield sibling
    parent = element.getparent()
    if parent is not None and parent.text:
        yield parent.text


def texts_of(piece: Piece) -> Iterator[tuple[str, Element | None]]:
    """Each text that shows, with the element that holds it."""
    waiting: list[tuple[Iterator[Piece], Element | None]] = [(iter([piece]), None)]
    while waiting:
        pieces, holder = waiting[-1]
        for inner in pieces:
            if not isinstance(inner, str):
                waiting.append((pieces_of(inner), inner))
                break
            if has_text(inner):
                yield inner, holder
        else:
            waiting.pop()


def has_children(element: Element) -> bool:
    """`len` counts them all, which is quadratic for the parent of many labels."""
    return next(iter(element), None) is not None


def has_text(piece: Piece) -> bool:
    if isinstance(piece, str):
        return bool(piece.strip() if piece.isascii() else _bare(piece))
    return has_text(piece.text or "") or (len(piece) > 0 and any(texts_of(piece)))


def short_text(piece: Piece, limit: int = 2 * LONGEST_LABEL) -> str | None:
    """The text of a piece, unless it has more characters than the limit."""
    if isinstance(piece, str) or not has_children(piece):
        text = _bare(piece if isinstance(piece, str) else piece.text or "")
        return text if len(text) <= limit else None
    for text, _ in texts_of(piece):
        limit -= len(text.strip())
        if limit < 0:
            return None
    return _bare(gather_text(piece))


def ends_in_colon(piece: Piece) -> bool:
    return (short_text(piece, LONGEST_LABEL) or "").endswith(COLONS)


def is_block(piece: Piece) -> bool:
    return not isinstance(piece, str) and piece.tag in BLOCK_TAGS


def opening(element: Element) -> list[Element]:
    """The elements from this one down to its first text."""
    if not len(element):
        return [element]
    _, holder = next(texts_of(element), ("", None))
    path = []
    while holder is not None and holder is not element:
        path.append(holder)
        holder = holder.getparent()
    return [element, *reversed(path)]


def style_of(element: Element) -> tuple[tuple[object, str | None], ...]:
    """What makes an element's first text look as it does. Links look like any other text."""
    return tuple((e.tag, e.get("class")) for e in opening(element) if e is element or e.tag != "a")


def is_emphasised(element: Element) -> bool:
    """Whether the element's first text is marked up as labels are."""
    return any(map(_emphasises, opening(element)))


def is_all_emphasised(element: Element) -> bool:
    """Whether the element has text, and all of it is marked up as labels are."""
    marked = next(filter(_emphasises, opening(element)), None)
    text = None if marked is None else short_text(element)
    return bool(text) and marked is not None and text == short_text(marked)


def opens_with_marked_label(element: Element) -> bool:
    """Whether it starts as `<b>Pages:</b>` or `<b>Pages</b>:` does."""
    return any(map(is_label_with_colon, opening(element)))


def is_label_with_colon(element: Element) -> bool:
    text = short_text(element, LONGEST_LABEL) or ""
    has_colon = text.endswith(COLONS) or (element.tail or "").lstrip().startswith(COLONS)
    return has_colon and any(map(str.isalpha, text))


def has_digit(piece: Piece) -> bool:
    return any(map(str.isdigit, short_text(piece) or ""))


def _bare(text: str) -> str:
    """Collapsed, and without the marks of writing direction that shops put around a colon."""
    return collapse(text if text.isascii() else text.replace("\u200e", "").replace("\u200f", ""))


def _emphasises(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('style', '')}"
    return element.tag in _EMPHASIS or _LABEL_CLASS.search(names) is not None
