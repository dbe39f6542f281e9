"""From the needs of fields, nested as their records are, to one program."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple, TypeAlias

from lxml import etree

from structominer.pruning.axes import DOWNWARD, ELEMENT, TEXT, TEXT_OR_COMMENT, Nodes
from structominer.pruning.libxml2 import PARSER_IS_TESTED
from structominer.pruning.native import Markup
from structominer.pruning.needs import Need, whole_of_first
from structominer.pruning.planner import Keep, Planner
from structominer.pruning.program import MAX_FIRST_MATCHES, Program
from structominer.pruning.sets import ELEMENTS, EMPTY, EVERYTHING, ROOT, ElementSet, WholePageNeeded
from structominer.values.tags import STRUCK_TAGS
from structominer.xpath.compiler import Anchor, anchored, names_tbody
from structominer.xpath.parser import parse_xpath
from structominer.xpath.rewrites import fuse_descendant_steps
from structominer.xpath.syntax import SELF, Call, Expr, Path, transform, walk

Describe: TypeAlias = Callable[[Planner], None]

_BASE_URL = Need("base", (parse_xpath("//base/@href"),), is_plain=True)
_VALUE_ATTRIBUTES = ("content", "value")
_HIDING_STYLES = ("none", "visibility", "line-through")
_EMPTY_PAGE = b"<title>Empty</title><body></body>"


def compile_needs(needs: Iterable[Need], shorten: bool, describe: Describe | None) -> Program | str:
    """The program, or else the reason why every page must be parsed whole."""
    if not PARSER_IS_TESTED:
        return f"pruning is not tested with libxml2 {'.'.join(map(str, etree.LIBXML_VERSION))}"
    compiler = _Compiler()
    try:
        if describe:
            compiler.add_described(describe)
        page = _Start([Nodes(ROOT)], "page", in_copy=False)
        for need in needs:
            compiler.add(need, page, shorten=shorten)
        may_stop_early = compiler.wants_first_matches_alone()
        compiler.add(_BASE_URL, page)
        program = compiler.program(may_stop_early)
    except WholePageNeeded as error:
        return str(error)
    except RecursionError:
        return "a selector is too long to plan"
    # A plan that keeps the whole of an empty page would keep any page whole, so skip the scans.
    outcome = program.run(Markup(_EMPTY_PAGE))
    return outcome if isinstance(outcome, str) else program


class _Start(NamedTuple):
    """Where a field's selectors start."""

    nodes: list[Nodes]
    anchor: Anchor
    in_copy: bool
    """Whether that may be in the copy of the tree that has implied `tbody` elements."""


class _Compiler:
    def __init__(self) -> None:
        self.planner = Planner()
        self.sets = self.planner.sets
        self.first_matches: dict[str, Keep] = {}

    def add_described(self, describe: Describe) -> None:
        describe(self.planner)
        self.planner.keep_child_tags.add(EVERYTHING)
        self.planner.attributes["*"].update(*self.planner.keep.kinds)

    def add(self, need: Need, scope: _Start, *, shorten: bool = False) -> None:
        if need.selectors is None:
            raise WholePageNeeded("the field may read any part of the tree")
        is_plain = _is_all_plain(need)
        others, self.planner.keep = self.planner.keep, Keep()
        matches = []
        for selector in need.selectors:
            may_shorten = shorten and selector in need.first_match
            found = self._select(whole_of_first(selector) if may_shorten else selector, scope)
            keep = self._first_matches_of(selector) if may_shorten and found else self.planner.keep
            for nodes in found:
                if is_plain and nodes.kind == ELEMENT and not isinstance(selector, Call):
                    self._keep_elements(nodes.elements, need, keep)
                else:
                    keep.add(nodes, text=True)
            matches += found
        if not is_plain:
            self._keep_as_they_are(self.planner.keep, matches)
        self.planner.keep.update(others)
        in_copy = scope.in_copy or any(map(names_tbody, need.selectors))
        inner = _Start(list(dict.fromkeys(matches)), "record", in_copy)
        if is_plain and need.reads in ("nothing", "blankness"):
            self._add_in_samples(need.children, inner)
        else:
            self._add_in_subtrees(need.children, inner)

    def _keep_elements(self, matches: ElementSet, need: Need, keep: Keep) -> None:
        if need.reads == "nothing":
            keep.shells.add(matches)
        elif need.reads == "blankness":
            keep.text_samples.add(matches)
        elif need.reads == "text" and not need.children:
            keep.visible_text.add(matches)
            for name in _VALUE_ATTRIBUTES:
                self.planner.read_attribute(name, matches)
        else:
            keep.subtrees.add(matches)

    def _keep_as_they_are(self, keep: Keep, matches: list[Nodes]) -> None:
        """Keep the tags and all the attributes of the kept elements and their ancestors."""
        sets = self.sets
        holders = (nodes.elements for nodes in matches if nodes.kind in (TEXT, TEXT_OR_COMMENT))
        children = sets.along("child", sets.union(*keep.texts, *holders))
        kept = sets.union(*(nodes.elements for nodes in matches), *chain(*keep.kinds))
        self.planner.attributes["*"] |= {sets.along("ancestor-or-self", kept), children}

    def _add_in_samples(self, children: tuple[Need, ...], scope: _Start) -> None:
        # In a record that is the root, `//` searches the page, root included.
        if scope.nodes == [Nodes(ROOT)]:
            scope = scope._replace(anchor="page")
        else:
            records = self.sets.union(*(n.elements for n in scope.nodes if n.kind == ELEMENT))
            self.planner.keep.subtrees.add(self.sets.intersection(records, ROOT))
        for child in children:
            self.add(child, scope)

    def _add_in_subtrees(self, children: tuple[Need, ...], scope: _Start) -> None:
        # A source that is no selector may find its matches anywhere in what it reads. Of a text or
        # an attribute, a child's selector searches the element, which is not kept whole.
        read = self.sets.union(*(nodes.elements for nodes in scope.nodes))
        inside = Nodes(self.sets.along("descendant-or-self", read))
        is_whole = all(nodes.kind == ELEMENT for nodes in scope.nodes)
        for child in children:
            if not (_stays_inside(child) if is_whole else _reads_parent(child)):
                self.add(child, scope._replace(nodes=[inside]))

    def _select(self, selector: Expr, scope: _Start) -> list[Nodes]:
        self.planner.movable = EMPTY
        if scope.in_copy or names_tbody(selector):
            self.planner.movable = self.sets.along("descendant-or-self", self.sets.named("table"))
            self.planner.keep.subtrees.add(self.planner.movable)
        expr = transform(anchored(selector, scope.anchor), fuse_descendant_steps)
        return [found for nodes in scope.nodes for found in self.planner.select(expr, nodes)]

    def _first_matches_of(self, selector: Expr) -> Keep:
        if len(self.first_matches) < MAX_FIRST_MATCHES:
            self.first_matches.setdefault(str(selector), Keep())
        return self.first_matches.get(str(selector), self.planner.keep)

    def wants_first_matches_alone(self) -> bool:
        """Whether no test reads more than start tags, and nothing needs every match."""
        others = chain(
            *self.planner.keep.kinds, *(k.text_samples for k in self.first_matches.values())
        )
        return bool(self.first_matches) and all(kept == EMPTY for kept in others)

    def _in_view(self) -> ElementSet:
        """Every element that may be written. Searching the styles of the others would be wasted."""
        sets, keeps = self.sets, (self.planner.keep, *self.first_matches.values())
        shells = sets.union(ROOT, *chain(*(keep.shells for keep in keeps)))
        filled = sets.union(*(kept for keep in keeps for kept in chain(*keep.kinds[1:])))
        above = sets.along("ancestor-or-self", sets.union(shells, filled))
        return sets.union(above, sets.along("descendant", filled))

    def program(self, may_stop_early: bool) -> Program:
        sets, planner = self.sets, self.planner
        hiding = {
            "hidden": sets.with_attribute(ELEMENTS, "hidden"),
            "style": sets.with_attribute(self._in_view(), "style", _HIDING_STYLES),
        }
        languages = {name: sets.with_attribute(ELEMENTS, name) for name in ("lang", "xml:lang")}
        for name, holders in (hiding | languages).items():
            planner.read_attribute(name, holders)
        attributes = {name: sets.union(*holders) for name, holders in planner.attributes.items()}
        struck = sets.union(*map(sets.named, sorted(STRUCK_TAGS)))
        # A guess, which decides only how many first matches are kept.
        passed_over = sets.union(*hiding.values(), struck, sets.named("template"))
        hidden = passed_over if self.first_matches else EMPTY
        roles = {
            "hidden": sets.along("descendant-or-self", hidden),
            "keep_tag": sets.union(*planner.keep_tag, struck),
            "keep_child_tags": sets.union(*planner.keep_child_tags),
            "keep_attributes": attributes.pop("*", EMPTY),
        }
        first_matches = {name: keep.joined(sets) for name, keep in self.first_matches.items()}
        return Program(
            sets.operations,
            planner.keep.joined(sets),
            first_matches,
            roles,
            attributes,
            may_stop_early,
        )


def _is_all_plain(need: Need) -> bool:
    return need.is_plain and all(map(_is_all_plain, need.children))


def _reads_parent(need: Need) -> bool:
    """Whether a child has no source, and so gets its parent's match."""
    is_sourceless = need.is_plain and need.selectors == (Path((SELF,)),) and not need.first_match
    return is_sourceless and not need.children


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
