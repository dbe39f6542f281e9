"""Moves into the body the content that a browser shows there and libxml2 puts elsewhere."""

from __future__ import annotations

from lxml import etree

from structominer.values.text import Element

# The parser accepts these characters, but lxml refuses to assign a text that holds one.
_UNASSIGNABLE = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


def gather_body(root: Element) -> None:
    """Move what stands after `</body>` or after `</html>`."""
    body = next(root.iterchildren("body"), None)
    if body is not None and (body.getnext() is not None or (body.tail or "").strip()):
        text, body.tail = body.tail, None
        _append(body, text, list(body.itersiblings()))
    if root.getnext() is not None:
        for parked in list(root.itersiblings("html")):
            _append(_body(root), None, [parked])


def _body(root: Element) -> Element:
    body = root.find("body")
    return etree.SubElement(root, "body") if body is None else body


def _append(body: Element, text: str | None, nodes: list[Element]) -> None:
    _append_text(body, text)
    for node in nodes:
        body.append(node)
        if node.tag in ("html", "head", "body"):
            body.remove(node)
            _append(body, node.text, list(node))
            _append_text(body, node.tail)


def _append_text(body: Element, text: str | None) -> None:
    if not text:
        return
    last = next(reversed(body), None)
    if last is None:
        body.text = join_text(body.text, text)
    else:
        last.tail = join_text(last.tail, text)


def join_text(first: str | None, second: str | None) -> str | None:
    """The two as one text that lxml will accept."""
    return ((first or "") + (second or "")).translate(_UNASSIGNABLE) or None
