"""What the collectors find, and what the finder concludes from it."""

from __future__ import annotations

from datetime import UTC, date, datetime, time
from typing import Literal, NamedTuple, TypeAlias

from structominer.dates.weights import WEIGHTS
from structominer.errors import ConversionError
from structominer.values.dates import parse_datetime
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

Kind: TypeAlias = Literal["meta", "json-ld", "url", "markup", "text", "script"]
Label: TypeAlias = Literal["published", "updated"] | None

REORDERED = "read in the other order"
_MIDNIGHT = time()


class Reading(NamedTuple):
    """A date as read from the page: several `days` if it is ambiguous, and a stamp's `moment`."""

    days: tuple[date, ...]
    text: str
    moment: datetime | None = None

    @property
    def is_utc(self) -> bool:
        """Whether this is a stamp in UTC. One at midnight sharp is only a day."""
        moment = self.moment
        return moment is not None and moment.tzinfo == UTC and moment.time() != _MIDNIGHT


class Candidate:
    """One date on the page, with the reasons for and against it."""

    __slots__ = ("day", "is_utc", "kind", "label", "origin", "reading", "reasons", "weight")

    def __init__(
        self,
        reading: Reading,
        kind: Kind,
        label: Label,
        origin: str | Element,
        reasons: list[str],
        day: date,
    ) -> None:
        self.reading = reading
        self.kind: Kind = kind
        self.label: Label = label
        self.origin = origin
        self.reasons = reasons
        self.weight = sum(map(WEIGHTS.__getitem__, reasons))
        self.day = day
        """The publisher's day, which for a stamp in UTC may not be the one written."""
        self.is_utc = reading.is_utc

    @property
    def doubts(self) -> list[str]:
        return [reason for reason in self.reasons if WEIGHTS[reason] < 0]

    def note(self, *reasons: str) -> None:
        for reason in reasons:
            if reason not in self.reasons:
                self.reasons.append(reason)
                self.weight += WEIGHTS[reason]

    def move_to(self, day: date, reason: str = "moved to the local day") -> None:
        if day != self.day:
            self.day = day
            self.note(reason)

    @property
    def is_free_text(self) -> bool:
        """Whether it is in running text, and not on a line that the markup sets apart."""
        return self.kind == "text" and not self.reasons[0].endswith(" line")

    @property
    def is_set_apart(self) -> bool:
        """Whether it has an element or a line to itself."""
        return self.kind == "markup" or "alone on a line" in self.reasons

    @property
    def place(self) -> str:
        """Where it stood: a key in the header, or the last steps of an element's path."""
        if isinstance(self.origin, str):
            return self.origin
        lineage = [self.origin, *self.origin.iterancestors()][:3]
        return " > ".join(map(_selector, reversed(lineage)))

    def moment(self, locale: LocaleHint = None) -> datetime | None:
        """The day and time, if a time is stated. Midnight sharp in a stamp stands for none."""
        moment = self._written_moment(locale)
        if moment and REORDERED in self.reasons:
            return datetime.combine(self.day, moment.timetz())
        return moment

    def _written_moment(self, locale: LocaleHint) -> datetime | None:
        if moment := self.reading.moment:
            return moment if moment.time() != _MIDNIGHT else None
        try:
            return parse_datetime(self.reading.text, locale)
        except ConversionError:
            return None

    def __repr__(self) -> str:
        return f"<Candidate {self}>"

    def __str__(self) -> str:
        reasons = ", ".join(f"{reason} {WEIGHTS[reason]:+g}" for reason in self.reasons)
        return (
            f"{self.day} {self.label or 'unlabelled'} {self.weight:+g}: "
            f"{self.reading.text!r} in {self.place} ({reasons})"
        )


def candidates_for(
    reading: Reading, kind: Kind, label: Label, origin: str | Element, *reasons: str
) -> list[Candidate]:
    """A candidate for each day that a reading can mean."""
    if len(reading.days) == 1:
        return [Candidate(reading, kind, label, origin, [*reasons], reading.days[0])]
    return [Candidate(reading, kind, label, origin, [*reasons], day) for day in reading.days]


class Finding(NamedTuple):
    """The day chosen, if any, with the evidence. Print it for a report."""

    day: date | None
    reason: str
    candidates: list[Candidate]
    is_update: bool = False
    """Whether the page calls the day an update, and nothing else."""

    def __str__(self) -> str:
        ranked = sorted(self.candidates, key=lambda candidate: -candidate.weight)
        return "\n  ".join([f"{self.day or 'No date'}: {self.reason}", *map(str, ranked)])


def _selector(element: Element) -> str:
    # A page's names end up in terminals and logs.
    name = ".".join([str(element.tag), *element.get("class", "").split()[:2]])
    return "".join(filter(str.isprintable, name))
