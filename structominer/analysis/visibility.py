"""The text of an element, as a reader sees it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from lxml import etree

from structominer.values.tags import (
    BLOCK_TAGS,
    FOREIGN_TAGS,
    NOTE_TAGS,
    STRUCK_TAGS,
    UNRENDERED_TAGS,
)
from structominer.values.text import Element, collapse

Marker: TypeAlias = "Callable[[Element], tuple[str, str | None]]"

# What stands at the edges of a node, by its tag. `None` is for nodes that show nothing.
_EDGES: dict[object, str | None] = {
    **dict.fromkeys(BLOCK_TAGS, " "),
    **dict.fromkeys([*UNRENDERED_TAGS, etree.Comment, etree.ProcessingInstruction, etree.Entity]),
    **dict.fromkeys(NOTE_TAGS),
    "title": None,  # Inside a match, it is the tooltip of an SVG icon.
}
_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*([\w-]+)\s*(!\s*important)?", re.IGNORECASE)


def hides_itself(element: Element) -> bool:
    """Whether the element has `hidden` or an inline `display: none`."""
    names = element.keys()
    return "hidden" in names or ("style" in names and _displays_none(element.get("style", "")))


def _displays_none(style: str) -> bool:
    if "none" not in style.lower():
        return False
    displays = _DISPLAY.findall(style)
    winners = [value for value, important in displays if important] or [v for v, _ in displays]
    return bool(winners) and winners[-1].lower() == "none"


def is_hidden(element: Element, known: dict[Element, bool] | None = None) -> bool:
    """Whether the element, or one of its ancestors, is hidden.

    `known` keeps the answers for one tree, so that many elements share the climb.
    """
    known = {} if known is None else known
    climbed = []
    node: Element | None = element
    while node is not None and node not in known:
        if node.tag == "template" or hides_itself(node):
            known[node] = True
            break
        climbed.append(node)
        node = node.getparent()
    hidden = node is not None and known[node]
    known.update(dict.fromkeys(climbed, hidden))
    return hidden


def is_rendered(node: Element) -> bool:
    """Whether a child node shows its content, given that its parent does."""
    if _EDGES.get(node.tag, "") is None and (node.tag not in NOTE_TAGS or _is_foreign(node)):
        return False
    return not hides_itself(node)


def _is_foreign(element: Element) -> bool:
    return next(element.iterancestors(FOREIGN_TAGS), None) is not None


def is_struck(element: Element) -> bool:
    """Whether the element's own tag or inline style strikes it out."""
    return element.tag in STRUCK_TAGS or "line-through" in element.get("style", "").lower()


def visible_text(element: Element) -> str:
    """The text that a reader sees in the element, with whitespace collapsed."""
    return collapse(gather_text(element) if len(element) else element.text or "")


def gather_text(element: Element, mark: Marker | None = None) -> str:
    """The uncollapsed text of the rendered nodes, with a space at block edges.

    `mark` replaces the spaces: for each rendered descendant it gives the text to put before and
    after it. `None` for the second leaves the descendant's content out.
    """
    pieces = [element.text or ""]
    add = pieces.append
    # A stack, since pages nest deeper than Python recurses.
    waiting: list[tuple[Iterator[Element], str]] = []
    children = iter(element)
    after: str | None
    while True:
        for child in children:
            before = after = _EDGES.get(child.tag, "")
            # Most of a text field's time is spent here, so plain children skip the call.
            if before is None or "hidden" in (names := child.keys()) or "style" in names:
                if not is_rendered(child):
                    add(child.tail or "")
                    continue
                before = after = before or ""
            if mark:
                before, after = mark(child)
            if after is None:
                add(before + (child.tail or ""))
            elif len(child):
                add(before + (child.text or ""))
                waiting.append((children, after + (child.tail or "")))
                children = iter(child)
                break
            else:
                add(f"{before}{child.text or ''}{after}{child.tail or ''}")
        else:
            if not waiting:
                return "".join(pieces)
            children, closing = waiting.pop()
            add(closing)
