"""A copy of a scraped page that can run nothing and load nothing, with its matches marked.

The copy is written afresh from the tree, with listed attributes only and all text escaped, so a
browser cannot find markup in it that lxml took for text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from lxml import etree

from structominer.analysis.visibility import hides_itself
from structominer.monitoring.explain.formatting import local_name, start_tag
from structominer.page import Page
from structominer.values.tags import UNRENDERED_TAGS
from structominer.values.text import Element


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LEFT_OUT = UNRENDERED_TAGS | {"title"}
_UNWRAPPED = _names(
    """meta link base embed param source track frame portal fencedframe
    set animate animatemotion animatetransform"""
)
"""Their content is kept: libxml2 nests the rest of the page in some that browsers treat as void."""
_MADE_PLAIN = _names("object applet audio video form frameset xmp plaintext textarea marquee")
_VOID = _names("area br col hr img input wbr")
_HOLDS_NO_LABEL = _VOID | _names("select svg")
_CLOSED = _names("head select svg")
"""Elements whose descendants cannot be outlined."""
_TABLE_PARTS = _names("table thead tbody tfoot tr colgroup col")
_ATTRIBUTES = _names(
    """id class style lang dir hidden open title alt type value placeholder checked selected
    disabled role media colspan rowspan span start align valign width height border cellpadding
    cellspacing bgcolor color face size nowrap viewbox d points x y x1 x2 y1 y2 cx cy r rx ry"""
)
_TAG_NAME = re.compile(r"[a-z][a-z0-9-]*")
_LOADS_IN_CSS = re.compile(r"""@import|url\((?!\s*["']?data:)""", re.IGNORECASE)
_EMPTY_IMAGE = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='48' height='48'/%3E"
)


class Mark(NamedTuple):
    """A name to show at an element. `anchor` is the id that links to it, `kind` a CSS class."""

    anchor: str
    name: str
    kind: str


def sanitized_copy(page: Page, marks: Mapping[Element, Sequence[Mark]]) -> str:
    """The markup of the page, followed by a list of the matches that it does not show."""
    copier = _Copier(marks)
    root = page.root
    body = "".join(copier.xml(root) if page.is_xml else copier.html(root))
    unshown = "".join(
        f"<sm-row>{escape(start_tag(element))} {_labels(left)}</sm-row>"
        for element, left in copier.waiting.items()
    )
    heading = "<sm-row>Matches that the page does not show</sm-row>"
    return body + (f"<sm-unshown>{heading}{unshown}</sm-unshown>" if unshown else "")


class _Copier:
    def __init__(self, marks: Mapping[Element, Sequence[Mark]]) -> None:
        self.waiting = dict(marks)
        self.for_next_cell = ""

    def html(self, root: Element) -> Iterator[str]:
        closings: list[str] = []
        closed_by: Element | None = None
        walker = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
        for event, node in walker:
            if event == "start":
                if node.tag in _LEFT_OUT:
                    walker.skip_subtree()
                    yield _style_sheet(node) if node.tag == "style" else ""
                    closings.append("")
                    continue
                if closed_by is None and hides_itself(node):
                    closed_by = node
                is_shown = closed_by is None and node.tag not in _UNWRAPPED
                marks = self.waiting.pop(node, ()) if is_shown else ()
                if closed_by is None and node.tag in _CLOSED:
                    closed_by = node
                opening, closing = self._tags(node, marks)
                closings.append(closing)
                yield opening + escape(node.text or "")
            else:
                closed_by = None if node is closed_by else closed_by
                yield closings.pop() if event == "end" else ""
                yield "" if node is root else escape(node.tail or "")

    def _tags(self, element: Element, marks: Sequence[Mark]) -> tuple[str, str]:
        """What opens and closes an element, with its labels where a browser will leave them."""
        tag = str(element.tag)
        if tag in _UNWRAPPED:
            return "", ""
        if tag in _MADE_PLAIN or not _TAG_NAME.fullmatch(tag):
            tag = "div" if tag in _MADE_PLAIN else "span"
        opening = f"<{tag}{_attributes(element)}{_outline(marks)}>"
        closing = "" if tag in _VOID else f"</{tag}>"
        labels = _labels(marks)
        if tag in _TABLE_PARTS:
            self.for_next_cell += labels
            return opening, closing
        if tag in ("td", "th"):
            labels, self.for_next_cell = self.for_next_cell + labels, ""
        if tag in _HOLDS_NO_LABEL:
            return opening, closing + labels
        if any("group" in mark.kind for mark in marks):
            return opening + labels, closing
        return opening, labels + closing

    def xml(self, root: Element) -> Iterator[str]:
        for event, node in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
            if event == "start":
                marks = self.waiting.pop(node, ())
                attributes = "".join(f' {name}="{value}"' for name, value in node.items())
                tag = escape(f"<{local_name(node)}{attributes}>")
                yield f"<sm-node{_outline(marks)}><sm-tag>{tag}</sm-tag> {escape(node.text or '')}"
                yield _labels(marks)
            else:
                yield ("</sm-node>" if event == "end" else "") + escape(node.tail or "")


def _attributes(element: Element) -> str:
    kept = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    if "style" in kept:
        kept["style"] = _without_loads(kept["style"])
    if element.tag == "img":
        source = element.get("src", "")
        kept["src"] = source if source.startswith("data:image/") else _EMPTY_IMAGE
    return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())


def _style_sheet(element: Element) -> str:
    # Inside <svg> a browser reads a style sheet as markup, so it must hold none.
    rules = _without_loads(element.text or "").replace("<!--", "").replace("<", r"\3c ")
    return f"<style{_attributes(element)}>{rules}</style>"


def _without_loads(css: str) -> str:
    """The report's policy blocks every load. This only spares the browser the usual attempts."""
    return _LOADS_IN_CSS.sub(lambda found: "@none" if found[0][0] == "@" else "none(", css)


def _outline(marks: Sequence[Mark]) -> str:
    return f' data-sm="{marks[-1].kind}"' if marks else ""


def _labels(marks: Sequence[Mark]) -> str:
    return "".join(
        f'<sm-label id="{anchor}" data-sm="{kind}">{escape(name)}</sm-label>'
        for anchor, name, kind in marks
    )
