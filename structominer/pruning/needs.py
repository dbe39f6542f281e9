"""What a document's fields read on a page."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from structominer.xpath import syntax
from structominer.xpath.syntax import Call, Expr, Filter, Path

Reads: TypeAlias = Literal["nothing", "blankness", "text", "subtree"]


class Need(NamedTuple):
    """What one field reads on a page."""

    name: str
    selectors: tuple[Expr, ...] | None
    """Relative to the parent's matches. `None` means the whole page."""
    first_match: tuple[Expr, ...] = ()
    """Those of the selectors that run through `Selector.find`, if one good match is enough."""
    children: tuple[Need, ...] = ()
    is_plain: bool = False
    """Whether the selectors give exactly the matches, and nothing is read around those but the
    language and visibility that they inherit. Other needs get every kept element's ancestors, and
    all the attributes of both."""
    reads: Reads = "subtree"
    """What the field itself reads inside a match. Its children state their own needs."""


def whole_of_first(selector: Expr) -> Expr:
    """The `X` of `string(X)` or `(X)[1]`, which read only its first node; else the selector."""
    match selector:
        case Call("string" | "normalize-space", (Path() | Filter() as nodes,)):
            return whole_of_first(nodes)
        case Filter(nodes, (syntax.Literal(1.0),)):
            return nodes
    return selector
