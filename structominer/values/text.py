"""The text of an element, as a reader sees it."""

from __future__ import annotations

import re
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = "etree._Element"

BLOCK_TAGS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog dir div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend
    li main menu nav ol optgroup option p pre search section select summary table tbody td textarea
    tfoot th thead title tr ul""".split()  # noqa: SIM905
)
UNRENDERED_TAGS = frozenset(
    {"script", "style", "template", "noscript", "iframe", "noembed", "noframes"}
)

_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*([\w-]+)\s*(!\s*important)?", re.IGNORECASE)


def collapse(text: str) -> str:
    """Trim a text and reduce each run of whitespace to one space."""
    if not text.isascii():
        # Line-breaking hints show nothing. Joiners stay: they are spelling in many scripts.
        text = text.replace("\xad", "").replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.split())


def hides_itself(element: Element) -> bool:
    """Whether the element has `hidden` or an inline `display: none`."""
    names = element.keys()
    if "hidden" in names:
        return True
    return "style" in names and _displays_none(element.get("style", ""))


def _displays_none(style: str) -> bool:
    displays = _DISPLAY.findall(style)
    winners = [value for value, important in displays if important] or [v for v, _ in displays]
    return bool(winners) and winners[-1].lower() == "none"


def is_hidden(element: Element) -> bool:
    """Whether the element, or one of its ancestors, is hidden."""
    node: Element | None = element
    while node is not None:
        if node.tag == "template" or hides_itself(node):
            return True
        node = node.getparent()
    return False


def is_rendered(node: Element) -> bool:
    """Whether a child node shows its content, given that its parent does."""
    tag = node.tag
    return isinstance(tag, str) and tag not in UNRENDERED_TAGS and not hides_itself(node)


def visible_text(element: Element) -> str:
    """The text that a reader sees in the element, with whitespace collapsed."""
    if not len(element):
        return collapse(element.text or "")
    pieces = [element.text or ""]
    # A stack, since pages nest deeper than Python recurses.
    open_elements = [(iter(element), "")]
    while open_elements:
        children, after = open_elements[-1]
        for child in children:
            tail = child.tail or ""
            if is_rendered(child):
                edge = " " if child.tag in BLOCK_TAGS else ""
                pieces += (edge, child.text or "")
                tail = edge + tail
                if len(child):
                    open_elements.append((iter(child), tail))
                    break
            pieces.append(tail)
        else:
            pieces.append(after)
            open_elements.pop()
    return collapse("".join(pieces))
