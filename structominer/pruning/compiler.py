"""From the needs of fields, nested as their records are, to one program."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from lxml import etree

from structominer.pruning.axes import DOWNWARD, Nodes
from structominer.pruning.dialect import PARSER_IS_TESTED
from structominer.pruning.needs import Need
from structominer.pruning.planner import Keep, Planner
from structominer.pruning.program import MOST_SHORTLISTS, Program
from structominer.pruning.sets import ELEMENTS, EMPTY, ROOT, ElementSet, Sets, WholePageNeeded
from structominer.xpath.compiler import Anchor, anchored, fuse_descendant_steps, names_tbody
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Call, Expr, Path, transform, walk

_ALWAYS = Need("base", (parse_xpath("//base/@href"),))
_EMPTY_PAGE = b"<head></head><body></body>"


def compile_needs(needs: Iterable[Need], *, shorten: bool) -> Program | str:
    """The program, or else the reason why every page must be parsed whole."""
    if not PARSER_IS_TESTED:
        return f"pruning is not tested with libxml2 {'.'.join(map(str, etree.LIBXML_VERSION))}"
    planner = Planner()
    shortlists: dict[str, Keep] = {}
    try:
        for need in (_ALWAYS, *needs):
            if shorten:
                room = MOST_SHORTLISTS - len(shortlists)
                shortlists |= {
                    str(e): Keep() for e in need.first_match[:room] if str(e) not in shortlists
                }
            _plan(planner, need, ROOT, "page", shortlists)
        kept = planner.keep.joined(planner.sets)
        first_kept = {name: keep.joined(planner.sets) for name, keep in shortlists.items()}
        hidden = _hidden(planner.sets) if shortlists else EMPTY
    except WholePageNeeded as error:
        return str(error)
    except RecursionError:
        return "a selector is too long to plan"
    program = Program(planner.sets.operations, kept, first_kept, hidden)
    # What needs all of an empty page needs all of any page, and is spared the scan.
    outcome = program.run(_EMPTY_PAGE)
    return outcome if isinstance(outcome, str) else program


def _hidden(sets: Sets) -> ElementSet:
    """A guess at the hidden elements, which decides only how many first matches are kept."""
    by_style = sets.with_attribute(ELEMENTS, "style", ("none",))
    hiding = sets.union(by_style, sets.with_attribute(ELEMENTS, "hidden"), sets.named("template"))
    return sets.along("descendant-or-self", hiding)


def _plan(
    planner: Planner, need: Need, scope: ElementSet, anchor: Anchor, shortlists: Mapping[str, Keep]
) -> None:
    if need.selectors is None:
        raise WholePageNeeded("the field may read any part of the tree")
    sets, read = planner.sets, []
    for selector in need.selectors:
        planner.unsure = EMPTY
        if names_tbody(selector):
            planner.unsure = sets.along("descendant-or-self", sets.named("table"))
            planner.keep.subtrees.add(planner.unsure)
        expr = transform(anchored(selector, anchor), fuse_descendant_steps)
        keep = shortlists.get(str(selector)) if selector in need.first_match else None
        for nodes in planner.select(expr, Nodes(scope)):
            (keep or planner.keep).add(nodes, text=True)
            read.append(nodes.elements)
    # A source that is no selector may find its matches anywhere in what it reads.
    matches = sets.along("descendant-or-self", sets.union(*read))
    for child in need.children:
        if not _stays_inside(child):
            _plan(planner, child, matches, "record", {})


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
