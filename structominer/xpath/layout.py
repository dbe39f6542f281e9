"""Tells how much of a selector depends only on layout: tags, nesting and a few attributes."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from structominer.xpath.syntax import ANY_DEPTH, SELF, Call, Expr, Literal, Operation, Path, Step

Clues: TypeAlias = frozenset[tuple[str, str | None]]
"""The attributes that a selector tests, each with a text that it looks for, or with `None` if it
asks only whether the attribute is there. Values that hold none of those texts all fare alike."""

_ANY_TEXT = ""
_DOWNWARD = frozenset({"self", "child", "descendant", "descendant-or-self"})


class Split(NamedTuple):
    """A selector in two parts."""

    head: Expr
    """Selects the same places in any two elements that have one layout."""
    rest: Path | None
    """Goes on from there."""
    clues: Clues


class _ReadsMore(Exception):
    """The expression reads text, or looks outside the context element."""


def split_by_layout(expr: Expr) -> Split | None:
    """The longest head of a relative selector that layout decides, if it has one."""
    cuts: list[tuple[Expr, Path | None]] = [(expr, None)]
    if isinstance(expr, Path):
        for cut in range(len(expr.steps) - 1, 0, -1):
            cuts.append((expr._replace(steps=expr.steps[:cut]), Path(expr.steps[cut:])))
    for head, rest in cuts:
        try:
            return Split(head, rest, _clues_of_elements(head))
        except _ReadsMore:
            continue
    return None


def _clues_of_elements(expr: Expr) -> Clues:
    match expr:
        case Operation("|", operands):
            return frozenset().union(*map(_clues_of_elements, operands))
        case Path((*steps, last), False, None) if all(map(_is_downward, steps)):
            if _selects_elements(last):
                tests = (test for step in (*steps, last) for test in step.predicates)
                return frozenset().union(*map(_clues_of_test, tests))
    raise _ReadsMore


def _selects_elements(step: Step) -> bool:
    return step.axis in _DOWNWARD and not step.test.endswith(")")


def _is_downward(step: Step) -> bool:
    return step in (SELF, ANY_DEPTH) or _selects_elements(step)


def _clues_of_test(test: Expr) -> Clues:
    """For an expression that counts as true or false."""
    match test:
        case Call("not", parts) | Operation("and" | "or", parts):
            return frozenset().union(*map(_clues_of_test, parts))
        case Call("has-class", names):
            return frozenset(("class", str(n.value)) for n in names if isinstance(n, Literal))
        case Operation("=", (value, Literal(str(text)))) if name := _attribute(value):
            return frozenset({(name, text)})
        case Call("contains" | "starts-with", (value, Literal(str(text)))):
            if _attribute(value) == "class":
                return frozenset({("class", text)})
        case Path():
            name = _attribute(test)
            return frozenset({(name, None)}) if name else _clues_of_elements(test)
    return _clues_of_value(test)


def _clues_of_value(value: Expr) -> Clues:
    """For an expression that counts as a text or a number.

    Only classes are followed here: most other attributes differ from one row to the next.
    """
    match value:
        case Literal() | Call("position" | "last", ()):
            return frozenset()
        case Path() if _attribute(value) == "class":
            return frozenset({("class", _ANY_TEXT)})
        case Call(name, (_, *_) as parts) if name not in ("id", "lang", "has-class"):
            return frozenset().union(*map(_clues_of_value, parts))
        case Operation(_, parts):
            return frozenset().union(*map(_clues_of_value, parts))
    raise _ReadsMore


def _attribute(expr: Expr) -> str | None:
    match expr:
        case Path((Step("attribute", name, ()),), False, None):
            return name if name.replace("-", "_").isidentifier() else None
    return None
