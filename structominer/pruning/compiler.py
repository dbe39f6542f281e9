"""From the needs of fields, nested as their records are, to one program."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import filterfalse

from lxml import etree

from structominer.pruning.axes import DOWNWARD, ELEMENT, Nodes
from structominer.pruning.dialect import PARSER_IS_TESTED
from structominer.pruning.needs import Need, whole_of_first
from structominer.pruning.planner import Keep, Planner
from structominer.pruning.program import MOST_SHORTLISTS, Program
from structominer.pruning.sets import ELEMENTS, EMPTY, ROOT, ElementSet, WholePageNeeded
from structominer.xpath.compiler import Anchor, anchored, fuse_descendant_steps, names_tbody
from structominer.xpath.parser import parse_xpath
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
            compiler.add(need, [Nodes(ROOT)], "page", shorten=shorten)
        program = compiler.program()
    except WholePageNeeded as error:
        return str(error)
    except RecursionError:
        return "a selector is too long to plan"
    # What needs all of an empty page needs all of any page, and is spared the scan.
    outcome = program.run(_EMPTY_PAGE)
    return outcome if isinstance(outcome, str) else program


class _Compiler:
    def __init__(self) -> None:
        self.planner = Planner()
        self.sets = self.planner.sets
        self.shortlists: dict[str, Keep] = {}

    def add(
        self, need: Need, scopes: list[Nodes], anchor: Anchor, *, shorten: bool = False
    ) -> None:
        if need.selectors is None:
            raise WholePageNeeded("the field may read any part of the tree")
        is_plain = _is_all_plain(need)
        hands_down = is_plain and need.hands_down
        matches = []
        for selector in need.selectors:
            whole = whole_of_first(selector) if shorten and need.first_match else selector
            found = [nodes for scope in scopes for nodes in self._select(whole, scope, anchor)]
            may_shorten = shorten and found and selector in need.first_match
            keep = self._shortlist(selector) if may_shorten else self.planner.keep
            for nodes in found:
                if hands_down and not isinstance(selector, Call) and nodes.kind == ELEMENT:
                    keep.samples.add(nodes.elements)
                else:
                    keep.add(nodes, text=True)
            matches += found
        if hands_down:
            self._hand_down(need.children, list(dict.fromkeys(matches)))
            return
        read = self.sets.union(*(nodes.elements for nodes in matches))
        if not is_plain:
            self.planner.dressed.add(self.sets.along("ancestor", read))
        # A source that is no selector may find its matches anywhere in what it reads.
        inside = Nodes(self.sets.along("descendant-or-self", read))
        for child in filterfalse(_stays_inside, need.children):
            self.add(child, [inside], "record")

    def _hand_down(self, children: tuple[Need, ...], matches: list[Nodes]) -> None:
        # In a record that is the root, `//` searches the page, root included.
        anchor: Anchor = "page" if matches == [Nodes(ROOT)] else "record"
        for nodes in matches:
            if anchor == "record" and nodes.kind == ELEMENT:
                self.planner.keep.subtrees.add(self.sets.intersection(nodes.elements, ROOT))
        for child in children:
            self.add(child, matches, anchor)

    def _select(self, selector: Expr, scope: Nodes, anchor: Anchor) -> list[Nodes]:
        self.planner.unsure = EMPTY
        if names_tbody(selector):
            self.planner.unsure = self.sets.along("descendant-or-self", self.sets.named("table"))
            self.planner.keep.subtrees.add(self.planner.unsure)
        expr = transform(anchored(selector, anchor), fuse_descendant_steps)
        return self.planner.select(expr, scope)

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
