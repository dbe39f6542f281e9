"""Runs the collectors on a page, the cheapest first, and only as far as a search asks."""

from __future__ import annotations

import enum
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from structominer.dates.address import from_addresses, month_in_address
from structominer.dates.evidence import DateCandidate
from structominer.dates.metadata import Metadata
from structominer.dates.reading import DateReader
from structominer.page import Page

_FIRST_WEB_DAY = date(1995, 1, 1)
_FIRST_ARCHIVE_YEAR = 1800
_ONE_DAY = timedelta(days=1)
# What databases write for an empty date, in any time zone.
_PLACEHOLDERS = frozenset(
    {date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1969, 12, 31), date(1970, 1, 1)}
)

if TYPE_CHECKING:
    from structominer.dates.body import DatedBody


class DateQuery(NamedTuple):
    is_extensive: bool = True
    defers_url: bool = False
    earliest: date | None = None
    latest: date | None = None
    locale: str | None = None

    def accepts(self, candidate: DateCandidate, reader: DateReader) -> bool:
        """Whether a candidate is within bounds. By default those are 1995 and tomorrow.

        An archive's metadata may state an earlier publication, and is believed.
        """
        day = candidate.day
        if _compare(candidate, self.latest or date.today() + _ONE_DAY, reader) > 0:
            return False
        if self.earliest:
            return _compare(candidate, self.earliest, reader) >= 0
        if day >= _FIRST_WEB_DAY:
            return True
        is_stated = candidate.label == "published" and candidate.kind == "metadata"
        return is_stated and day.year >= _FIRST_ARCHIVE_YEAR and day not in _PLACEHOLDERS


def _compare(candidate: DateCandidate, bound: date, reader: DateReader) -> int:
    """Below zero if the candidate is earlier than the bound: by the clock, if both have one."""
    pair: tuple[date, date] = (candidate.day, bound)
    if isinstance(bound, datetime):
        moment = reader.moment_of(candidate)
        if moment is None:
            pair = (candidate.day, bound.date())
        elif moment.tzinfo and bound.tzinfo:
            pair = (moment, bound)
        else:
            pair = (moment.replace(tzinfo=None), bound.replace(tzinfo=None))
    return (pair[0] > pair[1]) - (pair[0] < pair[1])


class Stage(enum.IntEnum):
    HEAD = 0
    OTHER_METADATA = 1
    NEAR_HEADLINE = 2
    REST_OF_BODY = 3
    SCRIPTS = 4


class BodyNeeded(Exception):
    """A search that was given only the head of a page needs the body too."""


class Stages:
    """The candidates of one page. Several searches may share them."""

    def __init__(self, page: Page, query: DateQuery, is_head_only: bool = False) -> None:
        self.page = page.full
        self.query = query
        self.metadata = Metadata(self.page, query.locale)
        self._is_head_only = is_head_only
        self._read: dict[Stage, list[DateCandidate]] = {}

    def candidates(self, stage: Stage) -> list[DateCandidate]:
        """Fresh copies of a stage's candidates. The stages must be asked for in their order."""
        if stage not in self._read:
            self._read[stage] = self._accepted(self._collect(stage))
        return [candidate.copy() for candidate in self._read[stage]]

    def month(self, stage: Stage) -> tuple[int, int] | None:
        """The year and month in the page's address."""
        addresses = self._addresses(stage)
        return month_in_address(addresses[0]) if addresses else None

    def deferred(self) -> list[DateCandidate]:
        """The day in the address, if the query has kept it out of the stages."""
        addresses = self.metadata.addresses if self.query.defers_url else []
        return self._accepted(from_addresses(addresses))

    def _collect(self, stage: Stage) -> list[DateCandidate]:
        metadata = self.metadata
        if stage is Stage.HEAD:
            return [*metadata.candidates(in_head=True), *from_addresses(self._addresses(stage))]
        if self._is_head_only:
            raise BodyNeeded
        if stage is Stage.OTHER_METADATA:
            return list(metadata.candidates(in_head=False))
        if stage is Stage.NEAR_HEADLINE:
            linked = [] if metadata.addresses else from_addresses(self._addresses(stage))
            return linked + self._body.near_headline()
        if stage is Stage.REST_OF_BODY:
            return self._body.elsewhere()
        # The dates in a shop's scripts are about its products, not the page.
        if not self.query.is_extensive or metadata.is_product:
            return []
        from structominer.dates.scripts import from_scripts

        return [*from_scripts(self.page, metadata), *metadata.summary_candidates()]

    @cached_property
    def _body(self) -> DatedBody:
        from structominer.dates.body import DatedBody  # Most pages never need it.

        return DatedBody(self.page, self.metadata, self.query.is_extensive)

    def _addresses(self, stage: Stage) -> list[str]:
        """The page's addresses. If it states none, its headline may link to one."""
        if self.query.defers_url:
            return []
        if self.metadata.addresses or stage < Stage.NEAR_HEADLINE:
            return self.metadata.addresses
        return self._body.headline_links()

    def _accepted(self, found: list[DateCandidate]) -> list[DateCandidate]:
        accepted = [c for c in found if self.query.accepts(c, self.metadata.reader)]
        for candidate in accepted:
            if not candidate.label and candidate.kind != "address" and self.metadata.is_product:
                candidate.own_features.append("unlabelled on a product's page")
        return accepted
