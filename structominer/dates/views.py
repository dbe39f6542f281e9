"""The part of a body that the finder reads. The rest is never parsed.

The finder must give the same answer on a view as on the whole tree, so whatever it reads has to be
named here. The plans are written in sets, since XPath would take ten times the operations.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from structominer.dates.neighbours import SELF_CONTAINED, WRAPPERS
from structominer.dates.spots import (
    BLOCK_RISES,
    CLASS_OF_BYLINE,
    CLASS_OF_DATE,
    MARKED_TAGS,
    MAY_HOLD_DATE,
    NOT_PROSE,
    STAMP_ATTRIBUTES,
)
from structominer.dates.walk import BREAKS
from structominer.pruning import Plan
from structominer.pruning.sets import ELEMENTS, ROOT, ElementSet, Sets
from structominer.pruning.words import required_texts

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner


def _plan_body(planner: Planner, *, reads_prose: bool) -> None:
    sets = planner.sets
    words = required_texts(MAY_HOLD_DATE)
    holders = sets.union(_stamped(sets), sets.with_text(_read(sets, reads_prose), words, own=True))
    headings = _named(sets, BLOCK_RISES)
    planner.keep.shells.add(_named(sets, [*BREAKS, "body"]))
    planner.keep.subtrees.add(headings)
    planner.keep.texts.add(_with_neighbours(sets, holders))
    planner.read_attribute("*", sets.along("ancestor", sets.union(holders, headings)))


def _stamped(sets: Sets) -> ElementSet:
    titled = sets.with_attribute(ELEMENTS, "title")
    return sets.union(
        *(sets.with_attribute(ELEMENTS, name) for name in STAMP_ATTRIBUTES),
        *(sets.with_attribute(ELEMENTS, name, ("date",)) for name in ("itemprop", "property")),
        sets.intersection(titled, sets.named("abbr")),
        sets.with_attribute(titled, "class", tuple(CLASS_OF_DATE.split("|"))),
    )


def _read(sets: Sets, reads_prose: bool) -> ElementSet:
    """The elements whose text may be read."""
    marked = sets.with_attribute(ELEMENTS, "class", tuple(CLASS_OF_BYLINE.split("|")))
    marked = sets.union(marked, _named(sets, MARKED_TAGS))
    for _ in range(2):
        marked = sets.union(marked, sets.along("child", marked))
    others = ELEMENTS
    if not reads_prose:
        blocks = (sets.along("ancestor", sets.named(h), limit=n) for h, n in BLOCK_RISES.items())
        others = sets.along("descendant-or-self", sets.union(*blocks))
        paragraphs = sets.named("p")
        classed = sets.intersection(others, sets.with_attribute(paragraphs, "class"))
        others = sets.union(sets.difference(others, paragraphs), classed)
    others = sets.difference(others, sets.along("child", sets.named("li"), sets.named("a")))
    return sets.difference(sets.union(marked, others), _named(sets, NOT_PROSE))


def _with_neighbours(sets: Sets, holders: ElementSet) -> ElementSet:
    """The holders, and the elements whose own text `neighbours` may join to theirs."""
    in_line = sets.difference(holders, _named(sets, SELF_CONTAINED))
    parents = sets.along("parent", in_line)
    wrappers = sets.intersection(parents, _named(sets, WRAPPERS))
    before = sets.along("preceding-sibling", sets.union(in_line, wrappers), limit=2)
    around = sets.union(
        sets.along("child", holders), before, parents, sets.along("parent", wrappers)
    )
    unread = sets.union(ROOT, _named(sets, ("head", "script", "style")))
    return sets.difference(sets.union(holders, around), unread)


def _named(sets: Sets, tags: Iterable[str]) -> ElementSet:
    return sets.union(*map(sets.named, sorted(tags)))


BODY = Plan.for_sets(partial(_plan_body, reads_prose=True))
BODY_WITHOUT_PROSE = Plan.for_sets(partial(_plan_body, reads_prose=False))
