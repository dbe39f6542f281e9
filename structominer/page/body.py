"""Moves into the body the content that a browser shows there and libxml2 puts elsewhere."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree

from structominer.values.text import Element

# The parser accepts these characters, but lxml refuses to assign a text that holds one.
_UNASSIGNABLE = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


def gather_body(root: Element) -> None:
    """Move what stands after `</body>` or after `</html>`."""
    body = next(root.iterchildren("body"), None)
    late: list[str | Element] = []
    if body is not None and (body.getnext() is not None or (body.tail or "").strip()):
        late += body.tail or "", *_contents(list(body.itersiblings()))
        body.tail = None
    if root.getnext() is not None and (parked := list(root.itersiblings("html"))):
        body = etree.SubElement(root, "body") if body is None else body
        body.extend(parked)  # Nothing can be removed from beside the root, only moved.
        late += _contents(parked)
    if body is not None and late:
        _append(body, late)


def _contents(nodes: list[Element]) -> Iterator[str | Element]:
    """The nodes, with each html, head and body element taken out and replaced by its content."""
    for node in nodes:
        if node.tag in ("html", "head", "body"):
            yield node.text or ""
            yield from _contents(list(node))
            yield node.tail or ""
            if (parent := node.getparent()) is not None:
                parent.remove(node)
        else:
            yield node


def _append(body: Element, content: list[str | Element]) -> None:
    texts: list[str] = []
    for piece in content:
        if isinstance(piece, str):
            texts.append(piece)
        else:
            _append_text(body, "".join(texts))
            texts.clear()
            body.append(piece)
    _append_text(body, "".join(texts))


def _append_text(body: Element, text: str) -> None:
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
