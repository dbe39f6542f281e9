"""An explanation as plain text."""

from __future__ import annotations

from collections.abc import Iterator

from structominer.monitoring.explain.facts import facts, outcome, worth_showing
from structominer.monitoring.explain.model import Explanation
from structominer.monitoring.explain.wording import one_line

ITEMS_SHOWN = 3


def render_text(node: Explanation, items: int = ITEMS_SHOWN) -> str:
    """The lines for a value, or for each field of a document. Long lists are cut to `items`."""
    parts = node.children if node.field is None else [node]
    return "\n\n".join("\n".join(_lines(part, "", items)) for part in parts)


def _lines(node: Explanation, indent: str, items: int) -> Iterator[str]:
    yield f"{indent}{one_line(node.path)}: {outcome(node)}"
    indent += "  "
    for label, text in facts(node):
        yield f"{indent}{label:<8} {text}"
    if node.status == "dropped" and indent != "  ":
        return
    children, omitted = worth_showing(node, items)
    for child in children:
        yield from _lines(child, indent, items)
    if omitted:
        yield f"{indent}and {omitted:,} more"
