"""Works out which elements selectors can reach, and which of them their results depend on.

Going forwards, each step gives candidates: every node that it can select, on the page or on any
view of it, and perhaps others. Coming back, the candidates that lead to a result are live. Only
live nodes must pass or fail their tests as on the page, so only what their tests read is kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from structominer.pruning.axes import (
    DOWNWARD,
    ELEMENT,
    OPPOSITE,
    TEXT,
    TEXT_OR_COMMENT,
    Move,
    Nodes,
    is_exact,
    is_exact_name,
    limit_of,
    moves,
)
from structominer.pruning.sets import (
    DOCUMENT,
    EMPTY,
    EVERYTHING,
    ElementSet,
    Sets,
    WholePageNeeded,
    is_plain_name,
)
from structominer.pruning.text_search import (
    SufficientText,
    TextSearch,
    search_in,
    sufficient_text_for,
)
from structominer.xpath.syntax import (
    ANY_DEPTH,
    Call,
    Expr,
    Filter,
    Literal,
    Operation,
    Path,
    Step,
    is_positional,
)

Continuation: TypeAlias = Callable[[Nodes], ElementSet]
"""Plans the rest of an expression from some nodes, and returns those of them that are live."""

_READ_NO_TEXT = frozenset(
    {"and", "or", "boolean", "not", "count", "name", "local-name", "namespace-uri"}
)
_READ_CONTEXT_TEXT = frozenset({"string", "normalize-space", "string-length", "number"})
_COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})


class Keep:
    """The sets to keep. See `struct keep` in the scanner's `api.h`."""

    def __init__(self) -> None:
        self.kinds: tuple[set[ElementSet], ...] = set(), set(), set(), set(), set()
        self.shells, self.text_samples, self.texts, self.visible_text, self.subtrees = self.kinds

    def add(self, nodes: Nodes, *, text: bool) -> None:
        """Keep the nodes. Of elements, the text too if asked."""
        if nodes.kind == ELEMENT:
            (self.subtrees if text else self.shells).add(nodes.elements)
        else:
            (self.shells if nodes.kind.startswith("@") else self.texts).add(nodes.elements)

    def update(self, other: Keep) -> None:
        for kept, more in zip(self.kinds, other.kinds, strict=True):
            kept.update(more)

    def joined(self, sets: Sets) -> tuple[ElementSet, ...]:
        return tuple(sets.union(*kept) for kept in self.kinds)


class Planner:
    """Gathers what to keep. See `struct plan` in the scanner's `api.h`."""

    def __init__(self) -> None:
        self.sets = Sets()
        self.keep = Keep()
        self.keep_tag: set[ElementSet] = set()
        self.keep_child_tags: set[ElementSet] = set()
        self.attributes: defaultdict[str, set[ElementSet]] = defaultdict(set)
        """By name, or `*` for all, the elements on which an attribute is read."""
        self.movable = EMPTY
        """Elements whose arrangement may change before the selector runs. They pass every step."""

    def read_attribute(self, name: str, holders: ElementSet) -> None:
        self.attributes[name if is_plain_name(name) else "*"].add(holders)

    def select(self, expr: Expr, context: Nodes) -> list[Nodes]:
        """The nodes that an expression may give. All else that its value depends on is kept."""
        selected: list[Nodes] = []

        def note(nodes: Nodes) -> ElementSet:
            selected.append(nodes)
            return nodes.elements

        match expr:
            case Path() | Filter() | Operation("|", _) | Call("id" | "re:match", _):
                self._follow(expr, context, note, keeping=True)
            case Call(name, ()) if name in _READ_CONTEXT_TEXT:
                self.keep.add(context, text=True)
            case _ if context.kind == ELEMENT and (sufficient := sufficient_text_for(expr)):
                self.keep.subtrees.add(self._undecided(context.elements, sufficient))
            case Call("has-class", _):
                self.read_attribute("class", context.elements)
            case Call(name, parts) | Operation(name, parts):
                if name.startswith("re:") and not isinstance(parts[1], Literal):
                    raise WholePageNeeded(f"the pattern of {name}() comes from the page")
                for part in parts:
                    self._read(part, context, text=name not in _READ_NO_TEXT)
        return selected

    def _undecided(self, elements: ElementSet, sufficient: SufficientText) -> ElementSet:
        """Keep the text that decides a test for some of the elements. Gives the others."""
        holders = self.sets.with_sufficient_text(elements, sufficient)
        self.keep.texts.add(holders)
        return self.sets.difference(elements, self.sets.along("ancestor-or-self", holders))

    def _read(self, expr: Expr, context: Nodes, *, text: bool) -> None:
        match expr:
            case Path((Step("attribute", name, ()),), False, None):
                self.read_attribute(name, context.elements)
            case _:
                for nodes in self.select(expr, context):
                    self.keep.add(nodes, text=text)

    def _follow(
        self, expr: Expr, context: Nodes, plan_rest: Continuation, *, keeping: bool
    ) -> ElementSet:
        """The live part of the context, for an expression that gives nodes."""
        match expr:
            case Path(steps, absolute, start):
                if start is not None:
                    continuation = partial(self._continue_from, steps, plan_rest, keeping)
                    return self._follow(start, context, continuation, keeping=keeping)
                if not absolute:
                    return self._take_steps(steps, plan_rest, keeping, context)
                self._take_steps(steps, plan_rest, keeping, Nodes(DOCUMENT))
                return context.elements
            case Operation("|", paths):
                lives = [self._follow(path, context, plan_rest, keeping=keeping) for path in paths]
                return self.sets.union(*lives)
            case Filter(nodes, tests):
                apply_tests = partial(self._apply_tests, tests, plan_rest, keeping)
                return self._follow(nodes, context, apply_tests, keeping=keeping)
        raise WholePageNeeded(f"{expr} may select anything")

    def _apply_tests(
        self, tests: tuple[Expr, ...], plan_rest: Continuation, keeping: bool, nodes: Nodes
    ) -> ElementSet:
        live = plan_rest(self._narrow_by_all(nodes, tests))
        if any(map(is_positional, tests)):
            live = nodes.elements
        if keeping:
            self._read_tests(Nodes(live, nodes.kind), tests)
        return live

    def _continue_from(
        self,
        steps: tuple[Step, ...],
        plan_rest: Continuation,
        keeping: bool,
        reached: Nodes,
        *,
        at_any_depth: bool = False,
    ) -> ElementSet:
        """As `_take_steps`, from nodes that are in a view only if the way on needs them."""
        live = self._take_steps(steps, plan_rest, keeping, reached, at_any_depth=at_any_depth)
        if keeping and steps and steps[0].axis not in DOWNWARD:
            self.keep.add(Nodes(live, reached.kind), text=False)
        return live

    def _take_steps(
        self,
        steps: tuple[Step, ...],
        plan_rest: Continuation,
        keeping: bool,
        context: Nodes,
        *,
        at_any_depth: bool = False,
    ) -> ElementSet:
        if context.elements == EMPTY:
            return EMPTY
        if not steps:
            return plan_rest(context)
        step, rest = steps[0], steps[1:]
        counts = any(map(is_positional, step.predicates))
        # A limit keeps the elements that it counts, which for `//div[1]/b` is more than without it.
        is_limited = context.kind == ELEMENT and not self.movable and not (at_any_depth and rest)
        limit = limit_of(step) if is_limited else 0
        live_context = self.sets.intersection(context.elements, self.movable)
        for move in moves(context.kind, step):
            reached = self._move(context.elements, move, step, limit)
            if limit:
                self.keep.add(reached, text=False)
            candidates = self._narrow_by_all(reached, step.predicates)
            live = self._continue_from(
                rest, plan_rest, keeping, candidates, at_any_depth=step == ANY_DEPTH
            )
            back = self.sets.along(OPPOSITE[move.axis], live, context.elements)
            live_context = self.sets.union(live_context, back)
            if keeping and not counts:
                self._read_tests(Nodes(live, move.kind), step.predicates)
            if keeping and step.axis == "attribute":
                self.read_attribute(step.test, live)
            elif keeping or step.axis.startswith("ancestor"):
                self.keep_tag.add(live)  # An ancestor's name alone may rule a node out.
        if keeping and counts:
            for move in moves(context.kind, step):
                self._read_tests(self._move(live_context, move, step, limit), step.predicates)
        return live_context

    def _move(self, source: ElementSet, move: Move, step: Step, limit: int) -> Nodes:
        names_elements = move.kind == ELEMENT and step.test != "node()"
        among = self.sets.named(step.test) if names_elements else EVERYTHING
        reached = self.sets.along(move.axis, source, among, limit)
        if step.axis == "attribute":
            reached = self.sets.with_attribute(reached, step.test)
        elif move.kind in (TEXT, TEXT_OR_COMMENT):
            self.keep_child_tags.add(reached)
        if move.axis == "child":
            self.keep_child_tags.add(source)
        elif move.axis == "parent" or move.axis.endswith("sibling"):
            self.keep_child_tags.add(self.sets.along("parent", source))
        return Nodes(self.sets.union(reached, self.movable), move.kind)

    def _read_tests(self, nodes: Nodes, tests: tuple[Expr, ...]) -> None:
        """Keep the nodes that positions are counted among, and what the tests read."""
        for test in tests:
            if is_positional(test):
                self.keep.add(nodes, text=False)
            # A node that is no candidate fails on any view, whatever is kept of it.
            nodes = self._narrow_by_all(nodes, (test,))
            self._read(test, nodes, text=False)

    def _narrow_by_all(self, nodes: Nodes, tests: tuple[Expr, ...]) -> Nodes:
        for test in tests if any(map(is_positional, tests)) else _text_last(tests):
            nodes = Nodes(self.sets.union(self._narrow(nodes, test), self.movable), nodes.kind)
        return nodes

    def _narrow(self, nodes: Nodes, test: Expr) -> ElementSet:
        """The nodes for which the test may be true."""
        if search := search_in(test):
            found = self._follow(search.nodes, nodes, partial(self._search, search), keeping=False)
            sufficient = sufficient_text_for(test) if nodes.kind == ELEMENT else None
            return (
                self._undecided(found, sufficient) if sufficient and sufficient.is_other else found
            )
        match test:
            case Operation("and", parts) | Call("boolean", parts):
                for part in _text_last(parts):
                    nodes = Nodes(self._narrow(nodes, part), nodes.kind)
            case Operation("or", parts):
                return self.sets.union(*(self._narrow(nodes, part) for part in parts))
            case Call("not", (part,)) if is_exact(part) and not self.movable:
                return self.sets.difference(nodes.elements, self._narrow(nodes, part))
            case Call("not", (Path((Step("attribute", name, ()),), False, None),)) if (
                nodes.kind == ELEMENT and is_exact_name(name) and not self.movable
            ):
                holders = self.sets.with_attribute(nodes.elements, name)
                self.read_attribute(name, holders)  # So that they fail the test on a view, too.
                return self.sets.difference(nodes.elements, holders)
            case Operation(operator, (Path() as path, Literal())) if operator in _COMPARISONS:
                return self._narrow(nodes, path)
            case Operation("=", (Call("name", ()), Literal(str(name)))) if nodes.kind == ELEMENT:
                named = self.sets.named(name) if name else EVERYTHING
                return self.sets.intersection(nodes.elements, named)
            case Call("has-class", (Literal(name), *_)) if nodes.kind == ELEMENT:
                return self._search(
                    TextSearch(test, (tuple(f" {name} "),)), nodes._replace(kind="@class")
                )
            case Path() | Filter() | Operation("|", _):
                return self._follow(test, nodes, lambda found: found.elements, keeping=False)
        return nodes.elements

    def _search(self, search: TextSearch, nodes: Nodes) -> ElementSet:
        """The nodes whose value may hold one of the search's texts."""
        if nodes.kind.startswith("@"):
            return self.sets.with_attribute(
                nodes.elements, nodes.kind[1:], *search.attribute_words()
            )
        words = search.text_words()
        if not words or self.movable or nodes.kind not in (ELEMENT, TEXT):
            return nodes.elements
        holders = self.sets.with_text(
            nodes.elements, words, own=nodes.kind == TEXT, keeps_case=search.keeps_case
        )
        if nodes.kind == TEXT:
            return holders
        return self.sets.along("ancestor-or-self", holders, nodes.elements)


def _text_last(tests: tuple[Expr, ...]) -> list[Expr]:
    """The order that leaves the least text to search."""
    return sorted(tests, key=_searches_text)


def _searches_text(test: Expr) -> bool:
    match search_in(test):
        case None | TextSearch(Path((Step("attribute"),))):
            return False
    return True
