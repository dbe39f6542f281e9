"""From the needs of fields, nested as their records are, to one program."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from lxml import etree

from structominer.pruning.axes import DOWNWARD, ELEMENT, Nodes
from structominer.pruning.dialect import PARSER_IS_TESTED
from structominer.pruning.needs import Need, whole_of_first
from structominer.pruning.planner import Keep, Planner
from structominer.pruning.program import MOST_SHORTLISTS, Program
from structominer.pruning.sets import ELEMENTS, EMPTY, ROOT, ElementSet, WholePageNeeded
from structominer.xpath.compiler import Anchor, anchored, names_tbody
from structominer.xpath.parser import parse_xpath
from structominer.xpath.rewrites import fuse_descendant_steps
from structominer.xpath.syntax import Call, Expr, Path, transform, walk

_BASE_URL = Need("base", (parse_xpath("//base/@href"),), is_plain=True)
_INHERITED_ATTRIBUTES = ("hidden", "style", "lang", "xml:lang")
_EMPTY_PAGE = b"<title>Empty</title><body></body>"


def compile_needs(needs: Iterable[Need], *, shorten: bool) -> Program | str:
    """The program, or else the reason why every page must be parsed whole."""
    if not PARSER_IS_TESTED:
        return f"pruning is not tested with libxml2 {'.'.join(map(str, etree.LIBXML_VERSION))}"
    compiler = _Compiler()
    try:
        for need in (_BASE_URL, *needs):
            compiler.add(need, _Scope([Nodes(ROOT)], "page", in_copy=False), shorten=shorten)
        program = compiler.program()
    except WholePageNeeded as error:
        return str(error)
    except RecursionError:
        return "a selector is too long to plan"
    # What needs all of an empty page needs all of any page, and is spared the scan.
    outcome = program.run(_EMPTY_PAGE)
    return outcome if isinstance(outcome, str) else program


class _Scope(NamedTuple):
    """Where a field's selectors start."""

    nodes: list[Nodes]
    anchor: Anchor
    in_copy: bool
    """Whether that may be in the copy of the tree that has implied `tbody` elements."""


class _Compiler:
    def __init__(self) -> None:
        self.planner = Planner()
        self.sets = self.planner.sets
        self.shortlists: dict[str, Keep] = {}

    def add(self, need: Need, scope: _Scope, *, shorten: bool = False) -> None:
        if need.selectors is None:
            raise WholePageNeeded("the field may read any part of the tree")
        is_plain = _is_all_plain(need)
        hands_down = is_plain and need.hands_down
        matches = []
        for selector in need.selectors:
            may_shorten = shorten and selector in need.first_match
            found = self._select(whole_of_first(selector) if may_shorten else selector, scope)
            keep = self._shortlist(selector) if may_shorten and found else self.planner.keep
            for nodes in found:
                if hands_down and nodes.kind == ELEMENT and not isinstance(selector, Call):
                    keep.samples.add(nodes.elements)
                else:
                    keep.add(nodes, text=True)
            matches += found
        in_copy = scope.in_copy or any(map(names_tbody, need.selectors))
        inner = _Scope(list(dict.fromkeys(matches)), "record", in_copy)
        if hands_down:
            self._add_in_samples(need.children, inner)
        else:
            self._add_in_subtrees(need.children, inner, dress_ancestors=not is_plain)

    def _add_in_samples(self, children: tuple[Need, ...], scope: _Scope) -> None:
        # In a record that is the root, `//` searches the page, root included.
        if scope.nodes == [Nodes(ROOT)]:
            scope = scope._replace(anchor="page")
        else:
            records = self.sets.union(*(n.elements for n in scope.nodes if n.kind == ELEMENT))
            self.planner.keep.subtrees.add(self.sets.intersection(records, ROOT))
        for child in children:
            self.add(child, scope)

    def _add_in_subtrees(
        self, children: tuple[Need, ...], scope: _Scope, *, dress_ancestors: bool
    ) -> None:
        read = self.sets.union(*(nodes.elements for nodes in scope.nodes))
        if dress_ancestors:
            self.planner.dressed.add(self.sets.along("ancestor", read))
        # A source that is no selector may find its matches anywhere in what it reads.
        inside = Nodes(self.sets.along("descendant-or-self", read))
        for child in filterfalse(_stays_inside, children):
            self.add(child, scope._replace(nodes=[inside]))

    def _select(self, selector: Expr, scope: _Scope) -> list[Nodes]:
        self.planner.unsure = EMPTY
        if scope.in_copy or names_tbody(selector):
            self.planner.unsure = self.sets.along("descendant-or-self", self.sets.named("table"))
            self.planner.keep.subtrees.add(self.planner.unsure)
        expr = transform(anchored(selector, scope.anchor), fuse_descendant_steps)
        return [found for nodes in scope.nodes for found in self.planner.select(expr, nodes)]

    def _shortlist(self, selector: Expr) -> Keep:
        if len(self.shortlists) < MOST_SHORTLISTS:
            self.shortlists.setdefault(str(selector), Keep())
        return self.shortlists.get(str(selector), self.planner.keep)

    def program(self) -> Program:
        sets = self.sets
        inheriting = (sets.with_attribute(ELEMENTS, name) for name in _INHERITED_ATTRIBUTES)
        return Program(
            sets.operations,
            keep=self.planner.keep.joined(sets),
            shortlists={name: keep.joined(sets) for name, keep in self.shortlists.items()},
            dressed=sets.union(ROOT, *inheriting, *self.planner.dressed),
            hidden=self._hidden() if self.shortlists else EMPTY,
        )

    def _hidden(self) -> ElementSet:
        """A guess at the hidden elements, which decides only how many first matches are kept."""
        sets = self.sets
        by_style = sets.with_attribute(ELEMENTS, "style", ("none",))
        hiding = sets.union(
            by_style, sets.with_attribute(ELEMENTS, "hidden"), sets.named("template")
        )
        return sets.along("descendant-or-self", hiding)


def _is_all_plain(need: Need) -> bool:
    return need.is_plain and all(map(_is_all_plain, need.children))


def _stays_inside(need: Need) -> bool:
    """Whether a child reads nothing outside its parent's match, all of which is kept."""
    if need.selectors is None:
        return False
    parts = (part for selector in need.selectors for part in walk(anchored(selector, "record")))
    return not any(map(_leaves_context, parts)) and all(map(_stays_inside, need.children))


def _leaves_context(expr: Expr) -> bool:
    if isinstance(expr, Path):
        return expr.absolute or any(step.axis not in DOWNWARD for step in expr.steps)
    return isinstance(expr, Call) and expr.name == "id"
