"""Runs a selector in linear time, where libxml2 alone would take quadratic time or worse.

libxml2 compares each node that a step finds with all that it found from other starts, and it
searches every row of a list afresh. So a path is cut into parts here. libxml2 runs each part, and
their results are joined by document order.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, count, pairwise, repeat
from typing import Any

from lxml import etree

from structominer.errors import SchemaError
from structominer.values.columns import Groups, covered, grouped, take
from structominer.values.text import Element
from structominer.xpath.order import DocumentOrder, ancestors_of
from structominer.xpath.rewrites import FIRST, SIBLING_AXES
from structominer.xpath.sideways import SIDEWAYS_AXES, SidewaysStep
from structominer.xpath.syntax import Call, Expr, Operation, Path, Step, is_positional, walk

_REGULAR_EXPRESSIONS = "http://exslt.org/regular-expressions"
_DESCENDANT_AXES = ("descendant", "descendant-or-self")
_AXES_WITHOUT_REPEATS = ("self", "child", "attribute")
_DOWNWARD_AXES = (*_AXES_WITHOUT_REPEATS, *_DESCENDANT_AXES)
_UPWARD_AXES = ("parent", "ancestor", "ancestor-or-self")

LARGE_TREE = 5000
"""In a tree with fewer elements, libxml2's quadratic merges are quicker than joining parts."""
_ELEMENTS_PER_ROW = 30
"""In a tree with more than this, searching each row is cheaper than searching the tree once."""
_MANY_ROWS = 12
_SHALLOW_NESTING = 5


class _NotJoinable(Exception):
    """A part found text, or nodes of another tree, which `DocumentOrder` does not number."""


class Rows:
    """Elements that are each to be searched, with what their searches can share."""

    def __init__(self, elements: Sequence[Element], order: DocumentOrder) -> None:
        self.elements = elements
        self.order = order
        self.searches: dict[str, Groups[Any] | None] = {}

    @cached_property
    def ancestors(self) -> set[Element]:
        return ancestors_of(self.elements)

    @cached_property
    def are_deeply_nested(self) -> bool:
        """Whether searching each row would visit some nodes many times, as with unclosed rows."""
        holders = self.ancestors.intersection(self.elements)
        for _ in range(_SHALLOW_NESTING):
            holders = holders and ancestors_of(holders).intersection(holders)
        return bool(holders)

    @cached_property
    def ranges(self) -> tuple[list[int], list[int]] | None:
        """Where each row starts and ends, if one search of the whole tree is worth it."""
        elements, order = self.elements, self.order
        if order.size > _ELEMENTS_PER_ROW * len(elements) and not self.are_deeply_nested:
            return None
        try:
            return [order.numbers[element] for element in elements], order.ends(elements)
        except KeyError:
            return None


class Query:
    """A compiled expression. `run` is libxml2 alone; `find` and `find_each` give the same nodes."""

    def __init__(self, expr: Expr, namespaces: Mapping[str, str]) -> None:
        self.expr = expr
        self.text = str(expr)
        self._namespaces = namespaces
        if any(isinstance(part, Call) and part.name.startswith("re:") for part in walk(expr)):
            namespaces = {**namespaces, "re": _REGULAR_EXPRESSIONS}
        try:
            # Unless told not to, lxml registers its regular expression functions on every call.
            self.run = etree.XPath(
                self.text, namespaces=dict(namespaces), regexp="re" in namespaces
            )
        except (etree.XPathError, ValueError) as error:
            raise SchemaError(f"bad selector {self.text!r}: {error}") from None
        is_union = isinstance(expr, Operation) and expr.operator == "|"
        paths = expr.operands if isinstance(expr, Operation) and is_union else (expr,)
        later = [step for path in paths if isinstance(path, Path) for step in path.steps[1:]]
        self.merges = is_union or any(step.axis not in _AXES_WITHOUT_REPEATS for step in later)
        """Whether libxml2 takes quadratic time when it finds very many nodes."""
        self.scans_sideways = any(map(_scans_sideways, later))
        """Whether it may take cubic time, which shows at a few hundred."""
        is_relative = isinstance(expr, Path) and not expr.absolute and expr.start is None
        self._steps = expr.steps if isinstance(expr, Path) and is_relative else ()

    def find(self, context: Element, order: DocumentOrder) -> Any:
        """What `run` gives, in linear time."""
        try:
            return self._find_in_parts(context, order) if self.merges else self.run(context)
        except _NotJoinable:
            return self.run(context)

    def _find_in_parts(self, context: Element, order: DocumentOrder) -> list[Any]:
        if isinstance(self.expr, Operation):
            found: list[list[Any]] = [part.find(context, order) for part in self._parts]
            found = list(filter(None, found))
            return found[0] if len(found) == 1 else _in_order(found, order)
        first, *others = self._parts
        nodes: list[Any] = first.run(context)
        for part in others:
            nodes = part._find_from_all(nodes, order)
        return nodes

    @cached_property
    def _parts(self) -> list[Query]:
        """A union's operands, or a path cut before each step that may find a node twice."""
        expr = self.expr
        if isinstance(expr, Operation):
            return [Query(operand, self._namespaces) for operand in expr.operands]
        assert isinstance(expr, Path)
        steps = expr.steps
        cuts = [
            at
            for at in range(1, len(steps))
            if steps[at].axis not in _AXES_WITHOUT_REPEATS and not _may_find_document(steps[at - 1])
        ]
        first = Query(expr._replace(steps=steps[: [*cuts, None][0]]), self._namespaces)
        return [first, *(self._path(steps[a:b]) for a, b in pairwise([*cuts, len(steps)]))]

    def _path(self, steps: Sequence[Step]) -> Query:
        return Query(Path(tuple(steps)), self._namespaces)

    @cached_property
    def _first_step(self) -> Query:
        return self._path(self._steps[:1])

    @cached_property
    def _later_steps(self) -> Query | None:
        return self._path(self._steps[1:]) if len(self._steps) > 1 else None

    @cached_property
    def is_downward(self) -> bool:
        """Whether it is a path that finds only what is at or inside its context."""
        return bool(self._steps) and all(step.axis in _DOWNWARD_AXES for step in self._steps)

    @cached_property
    def _searches_subtree(self) -> bool:
        """Whether it finds in an element all that it would find in those inside that element."""
        if not self.is_downward or self._steps[0].axis not in _DESCENDANT_AXES:
            return False
        return not any(map(is_positional, self._steps[0].predicates))

    def _find_from_all(self, contexts: list[Any], order: DocumentOrder) -> list[Any]:
        """The nodes found from any of the contexts, which are in document order."""
        if not all(type(getattr(context, "tag", None)) is str for context in contexts):
            raise _NotJoinable
        if len(contexts) < 2:
            return self.run(contexts[0]) if contexts else []
        if not all(map(order.numbers.__contains__, contexts)):
            raise _NotJoinable
        if reached := self._step_sideways(contexts, order):
            found = take(reached.items, covered(reached.starts, reached.stops))
            found = _in_order([found], order)
            return self._later_steps._find_from_all(found, order) if self._later_steps else found
        if self.is_downward:
            outermost = order.outermost(contexts)
            if self._searches_subtree or len(outermost) == len(contexts):
                return list(chain.from_iterable(map(self.run, outermost)))
        return _in_order(list(map(self.run, contexts)), order)

    def find_each(self, rows: Rows) -> Groups[Any]:
        """The nodes found in each row."""
        if len(rows.elements) < _MANY_ROWS:
            return grouped(list(map(self.run, rows.elements)))
        if self.text not in rows.searches:
            rows.searches[self.text] = self._find_in_subtrees(rows) or self._find_outside(rows)
        if found := rows.searches[self.text]:
            return found
        if self.merges and rows.are_deeply_nested:
            return grouped([self.find(row, rows.order) for row in rows.elements])
        return grouped(list(map(self.run, rows.elements)))

    def _find_in_subtrees(self, rows: Rows) -> Groups[Any] | None:
        """One search of the tree, of which each row gets what lies in its range."""
        if not self._searches_subtree or rows.ranges is None:
            return None
        (starts, ends), order = rows.ranges, rows.order
        skips_row = self._steps[0].axis == "descendant"
        if self._later_steps:
            # In `div a`, a `div` around the row must not count.
            outside = chain(rows.ancestors, rows.elements if skips_row else ())
            if any(map(self._first_test.run, outside)):
                return None
        try:
            found, numbers = self._find_in_tree(order)
        except (KeyError, _NotJoinable):
            return None
        after = bisect_right if skips_row else bisect_left
        firsts = list(map(after, repeat(numbers), starts))
        return Groups(found, firsts, list(map(bisect_left, repeat(numbers), ends)))

    def _find_in_tree(self, order: DocumentOrder) -> tuple[list[Any], list[int]]:
        """What it finds from the root, and the number of each."""
        is_large = self.merges and order.size > LARGE_TREE
        found = self.find(order.root, order) if is_large else self.run(order.root)
        if self._steps[-1].axis == "attribute":
            return found, [order.numbers[attribute.getparent()] for attribute in found]
        return found, [order.numbers[node] for node in found]

    @cached_property
    def _first_test(self) -> Query:
        return self._path([self._steps[0]._replace(axis="self")])

    def _find_outside(self, rows: Rows) -> Groups[Any] | None:
        """For a path that leaves the row. Rows that it leads to one element share the rest."""
        if not self._steps or any(row.getparent() is None for row in rows.elements):
            return None
        step, rest = self._steps[0], self._later_steps
        reached = self._step_sideways(rows.elements, rows.order)
        if rest is None:
            return reached
        if step.axis == "parent" or (step.axis in _UPWARD_AXES and not _may_find_document(step)):
            reached = grouped(list(map(self._first_step.run, rows.elements)))
        if reached is None:
            return None
        runs = list(zip(reached.starts, reached.stops, strict=True))
        if any(stop - start > 1 for start, stop in runs):
            return None
        targets = [reached.items[start] if start < stop else None for start, stop in runs]
        distinct = [target for target in dict.fromkeys(targets) if target is not None]
        items, starts, stops = rest.find_each(Rows(distinct, rows.order))
        index = {**dict(zip(distinct, count())), None: len(distinct)}
        at = [index[target] for target in targets]
        return Groups(items, take([*starts, 0], at), take([*stops, 0], at))

    @cached_property
    def _sideways(self) -> SidewaysStep | None:
        return SidewaysStep.of(self._steps[0], lambda step: self._path([step]).run)

    def _step_sideways(self, starts: Sequence[Element], order: DocumentOrder) -> Groups[Any] | None:
        return None if self._sideways is None else self._sideways.from_each(starts, order)


def _scans_sideways(step: Step) -> bool:
    return step.axis in SIDEWAYS_AXES and (step.test, step.predicates) != ("*", (FIRST,))


def _may_find_document(step: Step) -> bool:
    """Whether the step can find the document node, which lxml leaves out of its results."""
    return step.test == "node()" and step.axis not in ("child", *SIBLING_AXES)


def _in_order(groups: Sequence[Sequence[Any]], order: DocumentOrder) -> list[Any]:
    try:
        return sorted(set(chain.from_iterable(groups)), key=order.numbers.__getitem__)
    except KeyError:
        raise _NotJoinable from None
