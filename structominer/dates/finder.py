"""Searches a page in stages, the cheapest first, until the evidence is decisive."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from structominer.dates.corrections import cross_check
from structominer.dates.evidence import Candidate, Finding
from structominer.dates.header import Header
from structominer.dates.orders import Orders, break_ties
from structominer.dates.query import Query
from structominer.dates.scoring import Verdict, best_day, latest_update
from structominer.dates.weights import (
    CLEAR_LEAD,
    DECISIVE,
    DECISIVE_IN_FAST_MODE,
    ENOUGH,
    ENOUGH_AT_LAST,
    ENOUGH_IN_FAST_MODE,
)
from structominer.page import Page

if TYPE_CHECKING:
    from structominer.dates.stages import Stages

_SAFER_HOURS = range(8, 14)


class Search:
    """One search of one page. Each question takes it only as far as it must go."""

    def __init__(self, page: Page, query: Query) -> None:
        self._page = page.full
        self._query = query
        self._header = Header(self._page, query.locale)
        self._orders = Orders(self._header.locale, is_given=bool(query.locale))
        self._has_read_body = False

    @cached_property
    def _candidates(self) -> list[Candidate]:
        """The evidence so far. At first it is the header's."""
        stated = self._accepted(self._header.candidates())
        return stated if self._query.defers_url else stated + self._from_address()

    def glance(self) -> Finding | None:
        """The publication, if the first standard stamp settles it. That is fast mode's answer."""
        found = self._header.first_publication()
        if found is None or not self._query.accepts(found):
            return None
        return Finding(found.day, "it is the first standard stamp", [found])

    def published(self) -> Finding:
        if not self._query.reads_text and (finding := self.glance()):
            return finding
        verdict = self._search(for_update=False)
        if self._query.reads_text:
            verdict = self._with_last_resorts(verdict)
        enough = ENOUGH_AT_LAST if self._query.reads_text else ENOUGH_IN_FAST_MODE
        if verdict and verdict.score >= enough and not self._is_unseen_update(verdict):
            return self._finding(verdict)
        if self._query.defers_url and (found := self._from_address()):
            self._candidates = self._candidates + found
            return Finding(found[0].day, "only the address has one", self._candidates)
        guess = self._query.reads_text and self._stages.guess(self._candidates)
        return guess or Finding(None, "no date on the page is credible enough", self._candidates)

    def updated(self) -> Finding:
        """The latest update that the page states."""
        self._search(for_update=True)
        verdict = latest_update(self._candidates)
        if verdict is None:
            return Finding(None, "the page states no update", self._candidates)
        return self._finding(verdict)

    def latest(self) -> Finding:
        """The latest update, or else the publication, or else the server's own stamp."""
        if (finding := self.updated()).day or (finding := self.published()).day:
            return finding
        for candidate in self._candidates:
            if "server stamp" in candidate.reasons:
                return Finding(candidate.day, "only the server has one", self._candidates, True)
        return finding

    def moment_of(self, finding: Finding) -> datetime | None:
        """The time that the best witness of the day states. A local offset beats UTC or none."""
        while True:
            witnesses = [
                (bool(moment.utcoffset()), bool(moment.tzinfo), candidate.weight, -index, moment)
                for index, candidate in enumerate(self._candidates)
                if candidate.day == finding.day
                and (candidate.label == "updated") == finding.is_update
                and candidate.weight >= ENOUGH
                and (moment := candidate.moment(self._header.locale))
            ]
            if witnesses:
                return max(witnesses)[-1]
            if not self._advance():
                return None

    def _search(self, for_update: bool) -> Verdict | None:
        while True:
            cross_check(self._candidates, self._orders)
            verdict = best_day(self._candidates, for_update)
            if (verdict and self._is_decisive(verdict, for_update)) or not self._advance():
                return verdict

    def _with_last_resorts(self, verdict: Verdict | None) -> Verdict | None:
        if not (verdict and verdict.lead and _is_credible(verdict)):
            verdict = self._with(self._stages.far_lists())
        if not (verdict and _is_credible(verdict)):
            verdict = self._with(self._stages.last_resorts())
        if verdict and _is_ambiguous(verdict):
            break_ties(self._candidates, self._page.root)
            verdict = best_day(self._candidates, for_update=False)
        if verdict and self._may_be_another_day(verdict):
            self._stages.move_to_local_day(verdict.witnesses)
            verdict = best_day(self._candidates, for_update=False)
        return verdict

    def _with(self, found: Iterable[Candidate]) -> Verdict | None:
        self._candidates = self._candidates + self._accepted(found)
        cross_check(self._candidates, self._orders)
        return best_day(self._candidates, for_update=False)

    def _may_be_another_day(self, verdict: Verdict) -> bool:
        """Whether it is known only in UTC, at an hour when much of the world has another day."""
        for witness in verdict.witnesses:
            moment = witness.reading.moment
            is_safe = not (witness.is_utc and moment) or moment.hour in _SAFER_HOURS
            if witness.weight >= ENOUGH and (is_safe or self._is_local(witness)):
                return False
        return True

    def _advance(self) -> bool:
        found = self._stages.advance()
        self._has_read_body = True
        if found:
            self._candidates = self._candidates + self._accepted(found)
        return found is not None

    @cached_property
    def _stages(self) -> Stages:
        from structominer.dates.stages import Stages

        return Stages(self._page, self._header, self._query, self._orders)

    def _is_decisive(self, verdict: Verdict, for_update: bool) -> bool:
        is_fast = not self._query.reads_text
        decisive = DECISIVE_IN_FAST_MODE if is_fast else DECISIVE
        if verdict.score < decisive or verdict.lead < CLEAR_LEAD:
            return False
        if verdict.is_update and not for_update:
            return False
        # An address may hold the day of a print issue, and a stamp in UTC another day's evening.
        witnesses = [c for c in verdict.witnesses if c.weight >= ENOUGH]
        if all((c.kind == "url" and not is_fast) or "in the story" in c.reasons for c in witnesses):
            return False
        return not all(c.is_utc for c in witnesses) or any(map(self._is_local, witnesses))

    def _is_unseen_update(self, verdict: Verdict) -> bool:
        """Whether fast mode has only the header's update, and no sign that it is the only date."""
        if self._query.reads_text or not verdict.is_update:
            return False
        return all(isinstance(witness.origin, str) for witness in verdict.witnesses)

    def _is_local(self, candidate: Candidate) -> bool:
        """English hours are trusted in fast mode, and once the byline has had its say."""
        trusts_english = self._has_read_body or not self._query.reads_text
        return not candidate.is_utc or self._header.is_local_day(candidate, trusts_english)

    def _finding(self, verdict: Verdict) -> Finding:
        witnesses = verdict.witnesses
        if _is_ambiguous(verdict):
            reason = f"{witnesses[0].reading.text!r} is ambiguous"
            return Finding(None, reason, self._candidates)
        kinds = ", ".join({c.kind: None for c in witnesses})
        reason = f"it scores {verdict.score:.3g} from {kinds}, a lead of {verdict.lead:.3g}"
        return Finding(verdict.day, reason, self._candidates, verdict.is_update)

    def _from_address(self) -> list[Candidate]:
        return self._accepted(self._header.days_in_addresses())[:1]

    def _accepted(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        return [self._header.weigh(c) for c in candidates if self._query.accepts(c)]


def _is_ambiguous(verdict: Verdict) -> bool:
    return not verdict.lead and all(len(c.reading.days) > 1 for c in verdict.witnesses)


def _is_credible(verdict: Verdict) -> bool:
    return verdict.score >= ENOUGH and not verdict.is_update
