"""Turns `li a` into "each `a` with an `li` above it", for pages with very many matches.

libxml2 compares each node that a step or a union finds with all that it found from other starts,
which takes quadratic time. One pass that tests each node does not.
"""

from __future__ import annotations

from typing import NamedTuple

from structominer.xpath.rewrites import (
    FIRST,
    SIBLING_AXES,
    fuse_descendant_steps,
    stop_at_nearest_siblings,
)
from structominer.xpath.syntax import Expr, Operation, Path, Step, is_positional

_OPPOSITES = {
    "self": "self",
    "child": "parent",
    "parent": "child",
    "descendant": "ancestor",
    "ancestor": "descendant",
    "descendant-or-self": "ancestor-or-self",
    "following-sibling": "preceding-sibling",
    "preceding-sibling": "following-sibling",
}
_WITHOUT_REPEATS = ("self", "child", "attribute")


class Reversal(NamedTuple):
    expr: Expr
    starts: tuple[Expr, ...]
    """The nodes whose finds the original merges. It is slow only if one of these has many."""


def reverse(expr: Expr) -> Reversal | None:
    """The one-pass form of a selector that starts at the page's root, if it has one."""
    match expr:
        case Path():
            return _reverse_path(expr)
        case Operation("|", operands):
            return _reverse_union(operands)
    return None


def _reverse_path(path: Path) -> Reversal | None:
    steps = _plain_steps(path)
    merging = [at for at, step in enumerate(steps) if at and step.axis not in _WITHOUT_REPEATS]
    if not merging:
        return None
    end = merging[-1] + 1
    last = _as_one_step(steps[:end])
    if last is None:
        return None
    starts = tuple(path._replace(steps=steps[:at]) for at in merging)
    return Reversal(path._replace(steps=(last, *steps[end:])), starts)


def _reverse_union(operands: tuple[Expr, ...]) -> Reversal | None:
    paths = [one for one in operands if isinstance(one, Path)]
    steps = [step for path in paths if (step := _as_one_step(_plain_steps(path)))]
    if len(steps) < len(operands) or len({path.absolute for path in paths}) > 1:
        return None
    tests = Operation("or", tuple(Path((step._replace(axis="self"),)) for step in steps))
    starts = (start for path in paths for start in (*_starts_of(path), path))
    return Reversal(paths[0]._replace(steps=(Step(steps[0].axis, "node()", (tests,)),)), (*starts,))


def _starts_of(path: Path) -> tuple[Expr, ...]:
    reversal = _reverse_path(path)
    return reversal.starts if reversal else ()


def _plain_steps(path: Path) -> tuple[Step, ...]:
    """The steps, if the first is a search of the whole page for elements."""
    plain = stop_at_nearest_siblings(fuse_descendant_steps(path))
    assert isinstance(plain, Path)
    if plain.start is not None or not plain.steps or plain.steps[0].test.endswith(")"):
        return ()
    everywhere = "descendant" if plain.absolute else "descendant-or-self"
    return plain.steps if plain.steps[0].axis == everywhere else ()


def _as_one_step(steps: tuple[Step, ...]) -> Step | None:
    """A search for what the last step finds, which tests the way back to the first."""
    if not steps or not all(map(_can_be_retraced, steps, (steps[0], *steps))):
        return None
    way_back: list[Step] = []
    for before, step in zip(steps[-2::-1], steps[:0:-1], strict=True):
        axis = _OPPOSITES[step.axis]
        if axis in SIBLING_AXES:
            way_back.append(Step(axis, "*", (FIRST,)))
            axis = "self"
        way_back.append(Step(axis, before.test, _tests(before)))
    tests = (*_tests(steps[-1]), *([Path(tuple(way_back))] if way_back else []))
    return Step(steps[0].axis, steps[-1].test, tests)


def _can_be_retraced(step: Step, before: Step) -> bool:
    if step.axis in SIBLING_AXES:
        return step[1:] == ("*", (FIRST,)) and not before.test.endswith(")")
    return step.axis in _OPPOSITES and not any(map(is_positional, step.predicates))


def _tests(step: Step) -> tuple[Expr, ...]:
    return () if step.axis in SIBLING_AXES else step.predicates
