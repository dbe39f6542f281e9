"""Moves the segments that React streams into hidden elements to their places, as its scripts do."""

from __future__ import annotations

import re

from turbohtml import Comment, Document, Element, Node

# `$RC(boundary, segment)` and `$RR(boundary, segment, styles)` replace a boundary's fallback, and
# `$RS(segment, placeholder)` fills in a part of a segment.
_CALL = re.compile(r"""\$R([CRS])\(["']([^"']++)["'],\s*+["']([^"']++)["']""")


def place_streamed_segments(document: Document, templates: list[Element]) -> None:
    """Follows the calls in the scripts, in their order."""
    placeholders = {one.attr("id"): one for one in reversed(templates)}
    segments = {one.attr("id"): one for one in reversed(document.select('[id*="S:"]'))}
    for script in document.select("script") if segments else ():
        for kind, first, second in _CALL.findall(script.text):
            place, name = (second, first) if kind == "S" else (first, second)
            if place in placeholders and name in segments:
                _place(segments.pop(name), placeholders.pop(place), has_fallback=kind != "S")


def _place(segment: Element, placeholder: Element, has_fallback: bool) -> None:
    if segment in placeholder.ancestors:
        return
    if has_fallback:
        for node in _fallback(placeholder):
            node.extract()
    placeholder.replace_with(*segment.children)
    # A part of a table or a drawing comes in a hidden table or svg of its own.
    wrapper = segment.closest("[hidden], svg[aria-hidden], math[aria-hidden]")
    segment.extract()
    if wrapper is not None and wrapper.tag in ("table", "svg", "math") and not wrapper.text:
        wrapper.extract()


def _fallback(placeholder: Element) -> list[Node]:
    """The siblings up to the comment that ends the boundary. Boundaries nest."""
    nodes: list[Node] = []
    depth = 0
    for node in placeholder.next_siblings:
        if isinstance(node, Comment):
            depth += node.data.startswith("$") - (node.data == "/$")
            if depth < 0:
                return nodes
        nodes.append(node)
    return []
