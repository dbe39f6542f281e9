"""What a document's fields read on a page."""

from __future__ import annotations

from typing import NamedTuple

from structominer.xpath.syntax import Expr


class Need(NamedTuple):
    """One field's claim on the page."""

    name: str
    selectors: tuple[Expr, ...] | None
    """Relative to the parent's matches. `None` claims the whole page."""
    first_match: bool
    """Whether only the first visible match that is not blank counts."""
    children: tuple[Need, ...] = ()
