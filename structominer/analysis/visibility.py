"""What shows on a page: which elements, and what text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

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
Inherited: TypeAlias = "dict[Element, InlineStyle]"
"""The style that each element of one tree inherits. It is a cache for `prominence`."""

# The text to put before and after a node, by its tag. `None` is for unrendered nodes.
_EDGES: dict[object, str | None] = {
    **dict.fromkeys(BLOCK_TAGS, " "),
    **dict.fromkeys([*UNRENDERED_TAGS, etree.Comment, etree.ProcessingInstruction, etree.Entity]),
    **dict.fromkeys(NOTE_TAGS),
    "title": None,  # Inside a match, it is the tooltip of an SVG icon.
}
_DECLARATION = re.compile(r"(?:^|;)\s*([\w-]+?)(?:-line)?\s*:\s*([^;!]*)(!\s*important)?")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_VISIBILITIES = {"visible": True, "initial": True, "hidden": False, "collapse": False}
_LINE_BREAK = "\ud800"  # No parsed text holds a lone surrogate.

_styles = etree.XPath("descendant-or-self::*/@style", regexp=False)
_hidden_attributes = etree.XPath("descendant-or-self::*/@hidden", regexp=False)


class Prominence(IntEnum):
    """How an element shows. Of several matches, a field takes the most prominent."""

    HIDDEN = 0
    STRUCK_OUT = 1
    SHOWN = 2


class InlineStyle(NamedTuple):
    is_removed: bool = False
    is_visible: bool | None = None
    """Its `visibility`, or `None` if it inherits that."""
    is_struck: bool = False


_NO_STYLE = InlineStyle()


@lru_cache(maxsize=256)
def _parse_style(style: str) -> InlineStyle:
    style = _COMMENT.sub(" ", style.lower())
    by_importance = sorted(_DECLARATION.findall(style), key=lambda found: bool(found[2]))
    values = {name: value.strip() for name, value, _ in by_importance}
    return InlineStyle(
        values.get("display") == "none",
        _VISIBILITIES.get(values.get("visibility", "")),
        "line-through" in values.get("text-decoration", ""),
    )


def _own_style(element: Element) -> InlineStyle:
    names = element.keys()
    style = _parse_style(element.get("style", "")) if "style" in names else _NO_STYLE
    return style._replace(is_removed=True) if "hidden" in names else style


def hides_itself(element: Element) -> bool:
    """Whether the element has `hidden`, or an inline `display: none` or `visibility: hidden`."""
    style = _own_style(element)
    return style.is_removed or style.is_visible is False


def is_struck(element: Element) -> bool:
    """Whether the element's own tag or inline style strikes it out."""
    return element.tag in STRUCK_TAGS or _own_style(element).is_struck


def prominence(element: Element, known: Inherited | None = None) -> Prominence:
    """How the element shows, given its ancestors."""
    known = {} if known is None else known
    climbed = []
    node: Element | None = element
    while node is not None and node not in known:
        climbed.append(node)
        node = node.getparent()
    style = _NO_STYLE if node is None else known[node]
    for node in reversed(climbed):
        own, tag = _own_style(node), node.tag
        if own is not _NO_STYLE or tag == "template" or tag in STRUCK_TAGS:
            style = InlineStyle(
                style.is_removed or own.is_removed or tag == "template",
                style.is_visible if own.is_visible is None else own.is_visible,
                style.is_struck or own.is_struck or tag in STRUCK_TAGS,
            )
        known[node] = style
    if style.is_removed or style.is_visible is False:
        return Prominence.HIDDEN
    return Prominence.STRUCK_OUT if style.is_struck else Prominence.SHOWN


def is_hidden(element: Element, known: Inherited | None = None) -> bool:
    """Whether the element, or one of its ancestors, is hidden."""
    return prominence(element, known) is Prominence.HIDDEN


def is_rendered(node: Element) -> bool:
    """Whether a child node shows its content, given that its parent does."""
    return _has_rendered_tag(node) and not hides_itself(node)


def _has_rendered_tag(node: Element) -> bool:
    if node.tag in NOTE_TAGS:
        return next(node.iterancestors(FOREIGN_TAGS), None) is None
    return _EDGES.get(node.tag, "") is not None


def visible_text(element: Element) -> str:
    """The text that a reader sees in the element, with whitespace collapsed."""
    return collapse(gather_text(element) if len(element) else element.text or "")


def visible_lines(element: Element) -> list[str]:
    """The lines of `visible_text` that are not blank. Blocks and `<br>` end a line."""

    def mark(child: Element) -> tuple[str, str | None]:
        if child.tag in ("pre", "textarea"):
            return _LINE_BREAK.join(["", *visible_lines(child), ""]), None
        edge = _LINE_BREAK if child.tag in BLOCK_TAGS else ""
        return edge, edge

    text = gather_text(element, mark)
    if element.tag in ("pre", "textarea") or next(element.iterancestors("pre"), None) is not None:
        text = text.replace("\n", _LINE_BREAK)
    return list(filter(None, map(collapse, text.split(_LINE_BREAK))))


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
                    add(_shown_again(child, mark) + (child.tail or ""))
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


def _shown_again(element: Element, mark: Marker | None) -> str:
    """The text of the descendants that undo an element's `visibility: hidden`."""
    pieces, waiting = [], [element]
    while waiting:
        node = waiting.pop()
        if _has_rendered_tag(node) and not (style := _own_style(node)).is_removed:
            if style.is_visible:
                pieces.append(f" {gather_text(node, mark)} ")
            else:
                waiting += reversed(node)
    return "".join(pieces)


def specially_shown(root: Element) -> list[Element]:
    """The elements that hide or strike out their content, or that make it visible again."""
    styles = [style for style in _styles(root) if _parse_style(str(style)) != _NO_STYLE]
    styled = [attribute.getparent() for attribute in (*styles, *_hidden_attributes(root))]
    return [*styled, *root.iter("template", *STRUCK_TAGS)]


def text_templates() -> str:
    """`gather_text` as XSLT templates, for elements with nothing `specially_shown` inside."""
    unrendered = [tag for tag, edge in _EDGES.items() if isinstance(tag, str) and edge is None]
    paths = [tag for tag in unrendered if tag not in NOTE_TAGS]
    paths += [f"{foreign}//{tag}" for foreign in FOREIGN_TAGS for tag in NOTE_TAGS]
    blocks = [tag for tag, edge in _EDGES.items() if isinstance(tag, str) and edge]
    space = "<xsl:text> </xsl:text>"
    return (
        f'<xsl:template match="{"|".join(paths)}"/>'
        f'<xsl:template match="{"|".join(blocks)}">{space}<xsl:apply-templates/>{space}'
        "</xsl:template>"
    )
