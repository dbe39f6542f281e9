"""Asks the learner for sources that lead to given matches, and picks the one to propose."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from structominer.errors import LearningError
from structominer.fields.base import Field
from structominer.fields.description import compile_field, describe, evolve
from structominer.fields.urls import URLField
from structominer.learning import costs
from structominer.learning.examples import Sample, Task
from structominer.learning.learner import ranked
from structominer.learning.repair.locations import Location, PageIndex, as_word
from structominer.learning.repair.scopes import (
    Scope,
    matches_of,
    read_match,
    reader_of,
    run_field,
)
from structominer.learning.text_map import without_spaces
from structominer.learning.trials import Candidate
from structominer.sources.all_of import AllOf
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.matches import element_of, text_of
from structominer.sources.selectors import XPath
from structominer.values.text import Element

_MAX_OTHER_SOURCES = 20
_MAX_OTHER_SOURCES_IN_A_RECORD = 6
_MAX_OTHER_SOURCE_COST = 8.0
_ELSEWHERE = 2.0
"""The cost of giving the right value from another element, which may be by chance."""

_LINK = compile_field(URLField(optional=True))

_CANDIDATE_LIMITS = (8, 80)
_QUOTES_A_VALUE = 8.0
_QUOTES_NO_LABEL = 2.5
_WORDING = re.compile(r"""normalize-space\(\)[=,] ?("[^"]*"|'[^']*')""")


class Target(NamedTuple):
    """What a source finds, or must find, in one scope. `siblings` also belong to the record."""

    scope: Scope
    locations: Sequence[Location]
    siblings: tuple[Element, ...] = ()


class _Option(NamedTuple):
    cost: float
    sources: tuple[Source, ...]


def learn_candidates(name: str, samples: Sequence[Sample], limit: int) -> list[Candidate]:
    try:
        return ranked(Task(name, name, samples), limit) if samples else []
    except LearningError:
        return []


def _options_for(field: Field[Any], targets: Sequence[Target], limit: int) -> list[_Option]:
    """The sources with which the field reads every target."""
    for spell in (_shown_text, _link):
        candidates = learn_candidates(describe(field).name, _samples(field, targets, spell), limit)
        if options := list(_fitting(field, candidates, targets)):
            return options
    return []


def other_sources(field: Field[Any], old: Sequence[Target]) -> list[Candidate]:
    """The learner's best fields for the old values, ready to run.

    A redesign that breaks a selector often spares a label, a meta tag or the JSON-LD.
    """
    if reader_of(field) is None:
        return []
    samples = _samples(field, old, _shown_text)
    limit = (
        _MAX_OTHER_SOURCES
        if any(s.is_whole_page for s in samples)
        else _MAX_OTHER_SOURCES_IN_A_RECORD
    )
    found = learn_candidates(describe(field).name, samples, limit)
    return [
        c._replace(field=compile_field(c.field)) for c in found if c.cost <= _MAX_OTHER_SOURCE_COST
    ]


def texts_found_by(other_fields: Sequence[Candidate], new: Scope) -> dict[str, float]:
    """The text that each field finds in the new scope, with a confidence from 0 to 1."""
    texts: dict[str, float] = {}
    for candidate in other_fields:
        value = run_field(candidate.field, new).value
        if value:
            text = without_spaces(value[0] if isinstance(value, list) else value)
            texts.setdefault(text, min(2 - candidate.cost / costs.GOOD, 1))
    return texts


def _samples(
    field: Field[Any], targets: Sequence[Target], spell: Callable[[Location, Scope], str | None]
) -> list[Sample]:
    """The targets as examples for the learner, or none if some location has no such spelling."""
    samples: list[Sample] = []
    for scope, locations, siblings in targets:
        texts = [spell(location, scope) for location in locations]
        if not all(texts):
            return []
        value = texts if describe(field).has_item_per_match else texts[0]
        samples.append(Sample(len(samples) + 1, scope.page, scope.match, value, siblings))
    return samples


def _shown_text(location: Location, scope: Scope) -> str:
    return str(text_of(location.match, scope.page))


def _link(location: Location, scope: Scope) -> str | None:
    link: str | None = read_match(_LINK, location.match, scope).value
    return link


def _fitting(
    field: Field[Any], candidates: Sequence[Candidate], targets: Sequence[Target]
) -> Iterator[_Option]:
    for candidate in candidates:
        trial = evolve(field, sources=candidate.sources)
        fits = [_mismatch_cost(trial, target) for target in targets]
        if None not in fits:
            yield _Option(candidate.cost + max(filter(None, fits), default=0), candidate.sources)


def _mismatch_cost(trial: Field[Any], target: Target) -> float | None:
    """The cost of reading the target's values elsewhere, or `None` if they are not its values."""
    found = matches_of(trial, target.scope)
    if len(found) != len(target.locations):
        return None
    pairs = list(zip(found, target.locations, strict=True))
    is_there = all(element_of(match) is location.element for match, location in pairs)
    if (reader := reader_of(trial)) is None:
        return 0 if is_there and not any(isinstance(match, str) for match in found) else None
    if any(
        read_match(reader, m, target.scope) != read_match(reader, s.match, target.scope)
        for m, s in pairs
    ):
        return None
    return 0 if is_there else _ELSEWHERE


class SourceChooser:
    """Chooses one field's new sources, given its matches on the old pages, and its scopes."""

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
            options = _options_for(self.field, targets, limit)
            best = min(options, key=self._rank, default=None)
            if best and self._rank(best) <= (0, max(option.cost for option in options)):
                break  # Those that were left out cost more.
        return best and self._joined(best.sources)

    def _rank(self, option: _Option) -> tuple[int, float]:
        trial = evolve(self.field, sources=option.sources)
        failing = sum(bool(run_field(trial, s).errors) for s in self.new) if reader_of(trial) else 0
        lacking = sum(not matches_of(trial, scope) for scope in self.new) / len(self.new)
        return failing, option.cost + costs.FAILS * lacking + self._wording_cost(option)

    def _wording_cost(self, option: _Option) -> float:
        """The cost of searching for a text that the old pages show to be a value, not a label."""
        new = self.new[0].page.shared(PageIndex)
        words = map(as_word, quoted_texts(option.sources))
        quoted = [text for text in words if text and text in new.folded_text]
        if any(text not in old.folded_text for old in self.old_indexes for text in quoted):
            return _QUOTES_A_VALUE
        locations = (example.locations[0] for example in self.examples)
        openings = [
            location.label or location.text.casefold().rpartition(":")[0] for location in locations
        ]
        strays = [text for text in quoted if not any(text in opening for opening in openings)]
        if any(text in new.title for text in strays):
            return _QUOTES_A_VALUE
        return _QUOTES_NO_LABEL * bool(strays)

    def _joined(self, sources: tuple[Source, ...]) -> tuple[Source, ...]:
        """The new sources, with the old ones as fallbacks if the old pages need those.

        An old source that finds a wrong value on a new page is dropped, since that value would be
        used whenever the new source finds nothing.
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
    return run_field(field, scope) if reader_of(field) is not None else matches_of(field, scope)


def quoted_texts(sources: Sequence[Source]) -> Iterator[str]:
    """The texts that sources look for in the page's wording."""
    for source in sources:
        if isinstance(source, Label):
            yield str(source.label)
        elif isinstance(source, XPath):
            yield from (quoted[1:-1] for quoted in _WORDING.findall(source.selector))
        elif isinstance(source, AllOf):
            yield from quoted_texts(source.sources)
