"""XPath steps as moves between sets of elements, which stand for texts and attributes too."""

from __future__ import annotations

import re
from typing import NamedTuple

from structominer.pruning.sets import ElementSet
from structominer.xpath.syntax import Call, Expr, Literal, Operation, Path, Step, walk

ELEMENT, TEXT, TEXT_OR_COMMENT = "element", "text", "text or comment"
DOWNWARD = frozenset({"self", "child", "descendant", "descendant-or-self", "attribute"})

_OPPOSITES = {
    "self": "self",
    "anywhere": "anywhere",
    "child": "parent",
    "descendant": "ancestor",
    "descendant-or-self": "ancestor-or-self",
    "following-sibling": "preceding-sibling",
    "following": "preceding",
}
OPPOSITE = _OPPOSITES | {back: forth for forth, back in _OPPOSITES.items()}

_FAR = {"following": "anywhere", "preceding": "anywhere"}
_SIBLINGS = ("following-sibling", "preceding-sibling")
_ELEMENT_TO_LEAF = {
    "child": "self",
    **dict.fromkeys(("descendant", "descendant-or-self"), "descendant-or-self"),
    **dict.fromkeys(_SIBLINGS, "parent"),
    **_FAR,
}
_LEAF_TO_ELEMENT = {
    "parent": "self",
    **dict.fromkeys(("ancestor", "ancestor-or-self"), "ancestor-or-self"),
    **dict.fromkeys(_SIBLINGS, "child"),
    **_FAR,
}
_LEAF_TO_LEAF = dict.fromkeys(_SIBLINGS, "self") | _FAR
_COUNTABLE_AXES = frozenset({"child", "ancestor", "following", *_SIBLINGS})
_EXACT_NAME = re.compile(r"[a-z][a-z0-9]{0,7}")
_LARGEST_LIMIT = 2**30


class Nodes(NamedTuple):
    """Nodes of one kind: `ELEMENT`, `TEXT`, `TEXT_OR_COMMENT`, or `@` and an attribute's name."""

    elements: ElementSet
    """The nodes themselves, or the elements that hold them."""
    kind: str = ELEMENT


class Move(NamedTuple):
    """A step's way to nodes of one kind, as an axis between the elements that stand for them."""

    axis: str
    kind: str


def moves(kind: str, step: Step) -> list[Move]:
    """The moves that a step makes from nodes of a kind."""
    if step.axis == "attribute":
        return [Move("self", f"@{step.test}")] if kind == ELEMENT else []
    found = []
    to_element = step.axis if kind == ELEMENT else _LEAF_TO_ELEMENT.get(step.axis)
    if to_element and (step.test == "node()" or not step.test.endswith(")")):
        found.append(Move(to_element, ELEMENT))
    if step.test.endswith(")"):
        if to_leaf := (_ELEMENT_TO_LEAF if kind == ELEMENT else _LEAF_TO_LEAF).get(step.axis):
            found.append(Move(to_leaf, TEXT if step.test == "text()" else TEXT_OR_COMMENT))
        if kind != ELEMENT and step.axis.endswith("self"):
            found.append(Move("self", kind))
    return found


def limit_of(step: Step) -> int:
    """How many elements along its axis a step may look, if the scanner can count them; else 0."""
    if not (step.predicates and step.axis in _COUNTABLE_AXES):
        return 0
    if step.test != "*" and not is_exact_name(step.test):
        return 0
    first = step.predicates[0]
    if any(isinstance(part, Call) and part.name == "last" for part in walk(first)):
        return 0
    if isinstance(first, Literal):
        first = Operation("=", (Call("position", ()), first))
    return _highest_position(first)


def is_exact_name(name: str) -> bool:
    """Whether the scanner finds the elements or attributes with this name, and no others."""
    return _EXACT_NAME.fullmatch(name) is not None


def is_exact(test: Expr) -> bool:
    """Whether a test asks only for names in a node's lineage, which the scanner knows for sure."""
    match test:
        case Path(
            (Step("self" | "parent" | "ancestor" | "ancestor-or-self", name, ()),), False, None
        ):
            return is_exact_name(name)
        case Operation("or" | "|", parts):
            return all(map(is_exact, parts))
    return False


def _highest_position(test: Expr) -> int:
    match test:
        case Operation("=" | "<" | "<=", (Call("position", _), Literal(float(position)))):
            return int(position) if position < _LARGEST_LIMIT else 0
        case Operation("and", operands):
            return next(filter(None, map(_highest_position, operands)), 0)
    return 0
