"""What `explain()` returns."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from structominer.analysis.ranking import RankedCandidate, Weights
from structominer.engine import first_match, read_text
from structominer.errors import ConversionError, FieldError
from structominer.fields.base import Field
from structominer.fields.description import describe, evolve
from structominer.monitoring.explain.diagnosis import Diagnosis, diagnose
from structominer.monitoring.explain.formatting import line_of
from structominer.page import Page
from structominer.sources.base import Parent, Source
from structominer.sources.matches import Match, element_of
from structominer.sources.origins import in_tree
from structominer.sources.ranked.base import RankedSource
from structominer.values.text import Element

Status: TypeAlias = Literal["found", "missing", "failed", "dropped"]


class ProcessingStep(NamedTuple):
    """One processor, or the conversion, with what it returned or raised."""

    kind: str
    name: str
    value: Any = None
    error: Exception | None = None


class SourceAttempt(NamedTuple):
    """One source that was tried. `problem` says why it could not be searched."""

    source: Source
    matches: int
    used: bool
    problem: str | None = None


class Ranking(NamedTuple):
    """A source's candidates, best first, and the weights that scored them."""

    candidates: Sequence[RankedCandidate[Any]]
    weights: Weights


@dataclasses.dataclass(eq=False, repr=False)
class Explanation:
    """How a value came about, or a whole document, whose `field` is `None`.

    Print it, or show it in a notebook. Subscript it with a path, such as `"reviews[2].stars"`,
    for the explanation of a value inside.
    """

    page: Page
    scope: Match
    field: Field[Any] | None = None
    path: str = ""
    value: Any = None
    status: Status = "found"
    error: FieldError | None = None
    steps: list[ProcessingStep] = dataclasses.field(default_factory=list)
    children: list[Explanation] = dataclasses.field(default_factory=list)
    note: str | None = None

    @cached_property
    def match(self) -> Match | None:
        """What the value was read from. For a list, its first match."""
        return None if self.field is None else first_match(self.field, self.scope, self.page)

    @cached_property
    def element(self) -> Element | None:
        """The element that is, or holds, the match."""
        return None if self.match is None else in_tree(element_of(self.match), self.page)

    @property
    def line(self) -> int | None:
        """The element's line in the page."""
        return None if self.element is None else line_of(self.element)

    @property
    def raw(self) -> str | None:
        """The text before any processor. Lists and records have none."""
        if self.field is None or self.match is None or not describe(self.field).reads_text:
            return None
        return str(read_text(self.field, self.match, self.page))

    @cached_property
    def sources(self) -> list[SourceAttempt]:
        """The sources that were tried, up to the one that gave the match."""
        attempts: list[SourceAttempt] = []
        if self.field is None or self.kind == "computed":
            return attempts
        for source in describe(self.field).searched:
            try:
                matches = source.find(self.scope, self.page)
            except ConversionError as error:
                return [*attempts, SourceAttempt(source, 0, False, str(error))]
            # `string(//p)` gives an empty string where `//p` matches nothing.
            count = sum(match != "" or element_of(match) is not None for match in matches)
            attempts.append(SourceAttempt(source, count, self._came_from(source)))
            if attempts[-1].used:
                break
        return [attempt for attempt in attempts if not isinstance(attempt.source, Parent)]

    def _came_from(self, source: Source) -> bool:
        if self.field is None or self.match is None:
            return False
        match = first_match(evolve(self.field, sources=[source]), self.scope, self.page)
        if match is None:
            return False
        return in_tree(element_of(match), self.page) is self.element

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        """If the field found nothing, a diagnosis for each source with no match."""
        empty = [a.source for a in self.sources if not a.matches and not a.problem]
        return [diagnose(s, self.scope, self.page) for s in empty if self.match is None]

    @cached_property
    def rankings(self) -> dict[Source, Ranking]:
        """The candidates that each source such as `Price()` weighed."""
        return {
            source: Ranking(source.rank(self.page), source.weights)
            for source, _, _, problem in self.sources
            if isinstance(source, RankedSource) and not problem
        }

    @property
    def kind(self) -> str:
        """The field's kind, as `describe` gives it, or `"document"`."""
        return "document" if self.field is None else describe(self.field).kind

    @property
    def is_collection(self) -> bool:
        return self.kind in ("list", "dict")

    @property
    def errors(self) -> list[FieldError]:
        """The failures of this value and of all inside it."""
        return [part.error for part in self.walk() if part.error is not None]

    def walk(self) -> Iterator[Explanation]:
        """This explanation and all inside it, in order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def to_html(self) -> str:
        """A self-contained report: the page with each match outlined, beside values and errors."""
        from structominer.monitoring.explain.report import render_report

        return render_report(self)

    def __getitem__(self, path: str) -> Explanation:
        wanted = path.replace('"', "'")
        for part in self.walk():
            if part.field is not None and part.path in (path, wanted):
                return part
        nearest = [part for part in self.walk() if part.children and path.startswith(part.path)]
        paths = ", ".join(child.path for child in (nearest or [self])[-1].children[:20])
        raise KeyError(f"no value has the path {path!r}; there is {paths or 'none inside'}")

    def __iter__(self) -> Iterator[Explanation]:
        return iter(self.children)

    def __repr__(self) -> str:
        from structominer.monitoring.explain.rendering import render_text

        return render_text(self)

    def _repr_html_(self) -> str:
        from structominer.monitoring.explain.rendering import render_table

        return render_table(self)
