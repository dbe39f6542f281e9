"""Picks, of the sources that work on the new page, the one to propose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from structominer.fields.base import Field
from structominer.fields.description import describe, evolve
from structominer.learning import costs
from structominer.learning.repair.locations import PageIndex, as_word
from structominer.learning.repair.scopes import Scope, matches_of, reader_of, run
from structominer.learning.repair.sourcing import Option, Target, options_for
from structominer.sources.all_of import AllOf
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.selectors import XPath

_CANDIDATE_LIMITS = (8, 80)
_QUOTES_PASSING_TEXT = 8.0
_QUOTES_NO_LABEL = 2.5
_WORDING = re.compile(r"""normalize-space\(\)[=,] ?("[^"]*"|'[^']*')""")


class Chooser:
    """For one field, given what it matched on the old pages, and its old and new scopes."""

    def __init__(
        self,
        field: Field[Any],
        examples: Sequence[Target],
        old: Sequence[Scope],
        new: Sequence[Scope],
    ) -> None:
        self.field = field
        self.examples = examples
        self.new = new
        self.old = [(scope, _behaviour(field, scope)) for scope in old]
        self.old_indexes = {s.page.shared(PageIndex) for s in old if matches_of(field, s)}

    def sources_for(self, targets: Sequence[Target]) -> tuple[Source, ...] | None:
        """What to propose so that the field reads the targets, if the learner finds a way."""
        best = None
        for limit in _CANDIDATE_LIMITS:
            options = options_for(self.field, targets, limit)
            best = min(options, key=self._rank, default=None)
            if best and self._rank(best) <= (0, max(option.cost for option in options)):
                break  # Those that were left out cost more.
        return best and self._joined(best.sources)

    def _rank(self, option: Option) -> tuple[int, float]:
        trial = evolve(self.field, sources=option.sources)
        failing = sum(bool(run(trial, s).errors) for s in self.new) if reader_of(trial) else 0
        lacking = sum(not matches_of(trial, scope) for scope in self.new) / len(self.new)
        return failing, option.cost + costs.FAILS * lacking + self._wording_cost(option)

    def _wording_cost(self, option: Option) -> float:
        """From one page the learner cannot tell a label from another value. The old pages can."""
        new = self.new[0].page.shared(PageIndex)
        words = map(as_word, quoted_texts(option.sources))
        quoted = [text for text in words if text and text in new.folded_text]
        if any(text not in old.folded_text for old in self.old_indexes for text in quoted):
            return _QUOTES_PASSING_TEXT
        locations = (example.locations[0] for example in self.examples)
        openings = [
            location.label or location.text.casefold().rpartition(":")[0] for location in locations
        ]
        strays = [text for text in quoted if not any(text in opening for opening in openings)]
        if any(text in new.title for text in strays):
            return _QUOTES_PASSING_TEXT
        return _QUOTES_NO_LABEL * bool(strays)

    def _joined(self, sources: tuple[Source, ...]) -> tuple[Source, ...]:
        """The new sources, with the old ones if the old pages need those.

        An old source that finds a wrong value on a new page goes, since it would stand in
        whenever the new one finds nothing.
        """
        if any(matches_of(self.field, scope) for scope in self.new):
            return sources
        current = describe(self.field).sources
        joined = [(*sources, *current), (*current, *sources)]
        # Of several old sources, the first may be for a special offer that no fixture shows.
        choices = [*reversed(joined), sources] if len(current) > 1 else [sources, *joined]
        return next(filter(self._suits_old_pages, choices), sources)

    def _suits_old_pages(self, sources: Sequence[Source]) -> bool:
        trial = evolve(self.field, sources=sources)
        return all(_behaviour(trial, scope) == before for scope, before in self.old)


def _behaviour(field: Field[Any], scope: Scope) -> object:
    return run(field, scope) if reader_of(field) is not None else matches_of(field, scope)


def quoted_texts(sources: Sequence[Source]) -> Iterator[str]:
    """The texts that sources look for in the page's wording."""
    for source in sources:
        if isinstance(source, Label):
            yield str(source.label)
        elif isinstance(source, XPath):
            yield from (quoted[1:-1] for quoted in _WORDING.findall(source.selector))
        elif isinstance(source, AllOf):
            yield from quoted_texts(source.sources)
