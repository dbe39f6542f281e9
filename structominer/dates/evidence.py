"""What the collectors find, and what the search concludes from it."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from structominer.analysis.ranking import RankedCandidate, Weights
from structominer.values.text import Element

# Features that several modules share. The others are named only where they are found.
UPDATE = "called an update"
UPDATE_BY_CLASS = "called an update by class"
SERVER_STAMP = "the server's stamp"
NAMED_TAG = "named meta tag"
GENERIC_TAG = "generic meta tag"
CREATION = "creation, not publication"
DAY_IN_ADDRESS = "day in the address"

FOR_DATES = "in an element for dates"
IN_BYLINE = "in a byline"
WITH_TIME = "with a time of day"
IN_PARAGRAPH = "in a paragraph"
INSIDE_SENTENCE = "inside a sentence"
AFTER_CLAUSE = "after a clause"
OTHER_LABEL = "labelled as something else"
UNKNOWN_LABEL = "under an unknown label"
NO_PURPOSE = "of no known purpose"

IN_STORY = "in the story"
OWN_PART = "in no other part of the page"
BEFORE_STORY = "between headline and story"
NEXT_TO_HEADLINE = "but next to the headline"
HIDDEN = "hidden"
IN_LIST = "one of a list"
INDEX_ENTRY = "entry of an index"

EvidenceKind: TypeAlias = Literal["metadata", "address", "attribute", "text", "script"]
DateLabel: TypeAlias = Literal["published", "updated"] | None

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_MIDNIGHT = time()


@cache
def fitted_weights() -> Weights:
    return Weights.load(WEIGHTS_FILE)


class WrittenDate(NamedTuple):
    """A date as the page has it."""

    text: str
    days: tuple[date, ...]
    """The days that it can mean in the page's locale."""
    moment: datetime | None = None
    """The day and time of a stamp in ISO 8601 or UTC. Other times are read when asked for."""
    swapped: date | None = None
    """The day with day and month swapped, in case the page's locale is wrong."""


class DateCandidate(RankedCandidate[date]):
    """One day that a date on the page can mean."""

    __slots__ = ("kind", "label", "own_features", "utc_moment", "written")

    def __init__(
        self,
        day: date,
        written: WrittenDate,
        kind: EvidenceKind,
        label: DateLabel,
        origin: str | Element,
        features: Iterable[str],
    ) -> None:
        super().__init__(day, origin, features)
        self.written = written
        self.kind: EvidenceKind = kind
        self.label: DateLabel = label
        self.own_features = self.features
        """The features that do not depend on the other candidates."""
        moment = written.moment
        is_utc = moment is not None and moment.tzinfo == UTC and moment.time() != _MIDNIGHT
        # At either end of the calendar, the day before or after does not exist.
        self.utc_moment = moment if is_utc and MINYEAR < day.year < MAXYEAR else None
        """The moment of a stamp in UTC. One at exactly midnight is taken for a plain day."""

    @property
    def day(self) -> date:
        return self.value

    @property
    def weight(self) -> float:
        return self.score

    @property
    def reasons(self) -> list[str]:
        return self.features

    def copy(self) -> DateCandidate:
        return DateCandidate(
            self.value, self.written, self.kind, self.label, self.origin, self.own_features
        )

    def __str__(self) -> str:
        return f"{self.written.text!r} as {fitted_weights().explain(self)}"


def candidates_for(
    written: WrittenDate,
    kind: EvidenceKind,
    label: DateLabel,
    origin: str | Element,
    features: list[str],
) -> list[DateCandidate]:
    """A candidate for each day that a date can mean."""
    if label == "updated" and UPDATE_BY_CLASS not in features:
        features = [*features, UPDATE]
    found = [DateCandidate(day, written, kind, label, origin, features) for day in written.days]
    if written.swapped:
        features = [*features, "against the order of the page's language"]
        found.append(DateCandidate(written.swapped, written, kind, label, origin, features))
    return found


class Finding(NamedTuple):
    """The day chosen, if any, with the evidence. Print it for a report."""

    day: date | None
    reason: str
    candidates: list[DateCandidate]
    is_update: bool = False
    """Whether the page calls the day an update, and nothing else."""

    def __str__(self) -> str:
        ranked = sorted(self.candidates, key=lambda candidate: -candidate.score)
        return "\n  ".join([f"{self.day or 'No date'}: {self.reason}", *map(str, ranked)])
