"""The label of a field's value.

When rows change places, a selector that counts them gives another row's value, often of the same
shape. Only its label tells.
"""

from __future__ import annotations

from typing import Any

from structominer.analysis.pairs import label_of
from structominer.bound import BoundField
from structominer.sources.matches import Found


def caption_of(bound: BoundField[Any]) -> str:
    """The label of a field's match, or "" if it has none."""
    match, page = bound.match, bound._run.page.full
    node = match.element if isinstance(match, Found) else match
    pair = None if node is None else label_of(node, page)
    return pair.label.casefold() if pair and pair.is_sure else ""
