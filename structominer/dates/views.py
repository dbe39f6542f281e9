"""The part of a body that the finder reads. The rest is never parsed.

The finder must give the same answer on a view as on the whole tree, so whatever it reads has to be
named here. The plans are written in sets, since XPath would take ten times the operations.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from structominer.dates.headline import HEADINGS_TRIED, HEADINGS_TRIED_IN_FAST_MODE
from structominer.dates.neighbours import SELF_CONTAINED, WRAPPERS
from structominer.dates.roles import SECTION_HEADINGS
from structominer.dates.spots import (
    CLASS_OF_ARCHIVE,
    CLASS_OF_BYLINE,
    CLASS_OF_DATE,
    MARKED_TAGS,
    MAY_HOLD_DATE,
    NOT_PROSE,
    STAMP_ATTRIBUTES,
)
from structominer.dates.walk import BREAKS, CLOSE
from structominer.pruning import Plan
from structominer.pruning.sets import ELEMENTS, ROOT, ElementSet, Sets
from structominer.pruning.words import required_texts

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner


_MOST_CLOSE = 20
"""The elements with a year in them that a sketch keeps close below a heading."""


def _plan_body(planner: Planner) -> None:
    sets = planner.sets
    _keep(planner, _holders(sets)[0], _named(sets, HEADINGS_TRIED))
    planner.keep.shells.add(_named(sets, BREAKS))


def _plan_sketch(planner: Planner) -> None:
    sets = planner.sets
    tried = HEADINGS_TRIED_IN_FAST_MODE
    headings = sets.union(
        *(_first(sets, sets.named(tag), tried[tag]) for tag in tried if tried[tag])
    )
    holders, marked = _holders(sets)
    breaks = _named(sets, BREAKS)
    above = sets.along("preceding", headings, holders)
    starts = sets.union(headings, above)
    close_breaks = sets.along("following", starts, breaks, limit=CLOSE + 2)
    below = sets.along("following", headings, sets.union(holders, breaks), limit=_MOST_CLOSE)
    read = sets.union(marked, above, below, sets.along("descendant", headings))
    holders = sets.intersection(holders, read)
    _keep(planner, holders, headings)
    planner.keep.shells.add(sets.union(close_breaks, sets.named("nav")))
    sections = sets.along("ancestor-or-self", holders)
    planner.keep.shells.add(sets.along("child", sections, sets.named("p"), limit=1))
    planner.keep.subtrees.add(
        sets.along("child", sections, _named(sets, SECTION_HEADINGS), limit=1)
    )


def _plan_scripts(planner: Planner) -> None:
    planner.keep.subtrees.add(planner.sets.named("script"))


def _first(sets: Sets, headings: ElementSet, count: int) -> ElementSet:
    """The first few. The scanner counts them from the head, or else keeps them all."""
    counted = sets.along("following", sets.named("head"))
    first = sets.along("following", sets.named("head"), headings, limit=count)
    return sets.union(first, sets.difference(headings, counted))


def _keep(planner: Planner, holders: ElementSet, headings: ElementSet) -> None:
    sets = planner.sets
    planner.keep.shells.add(sets.named("body"))
    planner.keep.subtrees.add(headings)
    planner.keep.texts.add(_with_neighbours(sets, holders))
    planner.read_attribute("*", sets.along("ancestor", sets.union(holders, headings)))


def _holders(sets: Sets) -> tuple[ElementSet, ElementSet]:
    """The elements with a stamp or perhaps a date in their text, and those that are marked up."""
    prose = sets.difference(ELEMENTS, _named(sets, NOT_PROSE))
    dated = sets.with_text(prose, required_texts(MAY_HOLD_DATE), own=True)
    parents = sets.along("parent", dated)
    around = sets.union(dated, parents, sets.along("parent", parents))
    marked = sets.with_attribute(around, "class", _words(CLASS_OF_BYLINE))
    marked = sets.union(marked, _named(sets, MARKED_TAGS))
    for _ in range(2):
        marked = sets.union(marked, sets.along("child", marked))
    items = sets.intersection(parents, sets.named("li"))
    links = sets.along("child", items, sets.named("a"))
    months = sets.along("child", sets.with_attribute(items, "class", (CLASS_OF_ARCHIVE,)), links)
    dated = sets.difference(dated, sets.union(sets.difference(links, marked), months))
    stamped = _stamped(sets)
    return sets.union(stamped, dated), sets.union(stamped, marked)


def _stamped(sets: Sets) -> ElementSet:
    titled = sets.with_attribute(ELEMENTS, "title")
    return sets.union(
        *(sets.with_attribute(ELEMENTS, name) for name in STAMP_ATTRIBUTES),
        *(sets.with_attribute(ELEMENTS, name, ("date",)) for name in ("itemprop", "property")),
        sets.intersection(titled, sets.named("abbr")),
        sets.with_attribute(titled, "class", _words(CLASS_OF_DATE)),
    )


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


def _words(pattern: str) -> tuple[str, ...]:
    return tuple(pattern.split("|"))


BODY = Plan.for_sets(_plan_body)
SCRIPTS = Plan.for_sets(_plan_scripts)
SKETCH = Plan.for_sets(_plan_sketch)
"""What fast mode reads: no prose, and little that is far from the headline."""
