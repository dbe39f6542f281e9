"""An explanation as an HTML table, for notebooks."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from structominer.monitoring.explain.facts import facts, outcome, worth_showing
from structominer.monitoring.explain.model import Explanation
from structominer.monitoring.explain.wording import one_line

_ITEMS_SHOWN = 5
_COLUMNS = {
    "Source": ("source", "partly", "nearest", "hint"),
    "Element": ("element",),
    "Text": ("text",),
    "Steps": ("pre", "convert", "post", "handler", "filter", "error", "fix", "note"),
}
_CELL = "text-align:left;vertical-align:top"


def render_table(node: Explanation) -> str:
    """One row for each value."""
    head = "".join(f'<th style="{_CELL}">{name}</th>' for name in ("Field", "Value", *_COLUMNS))
    parts = node.children if node.field is None else [node]
    body = "".join(row for part in parts for row in _rows(part))
    # The classes keep notebooks from typesetting what stands between two dollar signs.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _rows(node: Explanation) -> Iterator[str]:
    lines = list(facts(node))
    cells = [escape(one_line(node.path)), escape(outcome(node))]
    for labels in _COLUMNS.values():
        cells.append(
            "<br>".join(
                escape(text if label == labels[0] != "pre" else f"{label}: {text}")
                for label, text in lines
                if label in labels
            )
        )
    colour = ' style="color:#d1242f"' if node.error else ""
    yield f"<tr{colour}>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"
    children, omitted = worth_showing(node, _ITEMS_SHOWN)
    for child in children:
        yield from _rows(child)
    if omitted:
        yield f'<tr><td colspan="6" style="{_CELL}">and {omitted:,} more</td></tr>'
