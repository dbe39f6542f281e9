"""Picks, of the sources that work on the new page, the one to propose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from typing import Any

from structominer.fields.base import Field
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.selectors import XPath
from structominer.testing.repair.sourcing import Option, Target
from structominer.testing.repair.spots import Layout, as_word
from structominer.testing.repair.trials import Scope, matches_of, reader_of, run, with_sources

_SUITS_OLD_PAGES = -0.5
_QUOTES_PASSING_TEXT = 8.0
_QUOTES_NO_LABEL = 2.5
_FINDS_NOTHING = 6.0
_WORDING = re.compile(r"""normalize-space\(\)[=,] ?("[^"]*"|'[^']*')""")


def choose(
    field: Field[Any],
    options: Sequence[Option],
    examples: Sequence[Target],
    old: Sequence[Scope],
    new: Sequence[Scope],
) -> tuple[Source, ...]:
    """The best new sources, joined by the old ones if the old pages need those.

    An old source that finds a wrong value on the new page goes, since it would stand in whenever
    the new one finds nothing.
    """
    before = [_behaviour(field, scope) for scope in old]
    pages = {scope.page for scope in old if matches_of(field, scope)}

    def suits_old_pages(sources: Sequence[Source]) -> bool:
        trial = with_sources(field, sources)
        return all(_behaviour(trial, s) == was for s, was in zip(old, before, strict=True))

    def rank(option: Option) -> tuple[int, float]:
        trial = with_sources(field, option.sources)
        failing = sum(bool(run(trial, scope).errors) for scope in new) if reader_of(field) else 0
        lacking = sum(not matches_of(trial, scope) for scope in new) / len(new)
        wording = _wording_cost(option, examples, pages, new[0].page)
        cost = option.cost + _FINDS_NOTHING * lacking + wording
        return failing, cost + _SUITS_OLD_PAGES * suits_old_pages(option.sources)

    sources, current = min(options, key=rank).sources, field._declared_sources
    if any(matches_of(field, scope) for scope in new):
        return sources
    # Of several old sources, the first may be for a special offer that no fixture shows.
    is_chain = len(current) > 1
    joined = [(*sources, *current), (*current, *sources)]
    choices = [*reversed(joined), sources] if is_chain else [sources, *joined]
    return next(filter(suits_old_pages, choices), sources)


def _behaviour(field: Field[Any], scope: Scope) -> object:
    return run(field, scope) if reader_of(field) is not None else matches_of(field, scope)


def _wording_cost(option: Option, examples: Sequence[Target], pages: Set[Page], new: Page) -> float:
    """From one page the learner cannot tell a label from another value. The old pages can."""
    shown = new.shared(Layout).folded_text
    quoted = [text for text in map(as_word, _quoted(option.sources)) if text and text in shown]
    if any(text not in page.shared(Layout).folded_text for page in pages for text in quoted):
        return _QUOTES_PASSING_TEXT
    openings = [(one.spots[0].label or "") + one.spots[0].text.casefold() for one in examples]
    return _QUOTES_NO_LABEL * any(text not in opening for opening in openings for text in quoted)


def _quoted(sources: Sequence[Source]) -> Iterator[str]:
    """The texts that sources look for in the page's wording."""
    for source in sources:
        if isinstance(source, Label):
            yield str(source.label)
        elif isinstance(source, XPath):
            yield from (quoted[1:-1] for quoted in _WORDING.findall(source.selector))
