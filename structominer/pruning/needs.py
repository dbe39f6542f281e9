"""What a document's fields read on a page."""

from __future__ import annotations

from typing import NamedTuple

from structominer.xpath.syntax import Expr


class Need(NamedTuple):
    """One field's claim on the page."""

    name: str
    selectors: tuple[Expr, ...] | None
    """Relative to the parent's matches. `None` claims the whole page."""
    first_match: tuple[Expr, ...] = ()
    """Those of the selectors that run through `Selector.find`, if one good match is enough."""
    children: tuple[Need, ...] = ()
    bare_ancestors: bool = False
    """Whether, of the ancestors' attributes, only those for language and visibility are read."""
