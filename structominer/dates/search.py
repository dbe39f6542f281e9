"""Ranks a page's candidates, reading more stages until the evidence is decisive."""

from __future__ import annotations

import re
from datetime import date, datetime

from structominer.analysis.ranking import Weights
from structominer.dates.agreement import compare
from structominer.dates.evidence import (
    GENERIC_TAG,
    IN_STORY,
    NAMED_TAG,
    SERVER_STAMP,
    UPDATE,
    UPDATE_BY_CLASS,
    DateCandidate,
    Finding,
    fitted_weights,
)
from structominer.dates.local_day import local_day, may_be_another_day, possible_days
from structominer.dates.reading import numeric_order
from structominer.dates.stages import Stage, Stages
from structominer.page import Page

# Scores are log odds. These are margins above the threshold, or above the next day's score.
DECISIVE = 3.0
CLEAR_LEAD = 1.5
FIRM = 1.0
"""The margin that fast mode requires, and that an update needs to replace the publication date."""

_PLAIN_TAGS = frozenset({GENERIC_TAG, NAMED_TAG})
_UPDATE_LABELS = (UPDATE, UPDATE_BY_CLASS)
_ENGLISH_WORD = re.compile(r"\b(?:the|and|of|with|that|for|you|this)\b")


class DateSearch:
    """One search of one page. Each method reads only as many stages as it needs."""

    def __init__(self, stages: Stages, weights: Weights | None = None) -> None:
        self._stages = stages
        self._is_extensive = stages.query.is_extensive
        self._reader = stages.metadata.reader
        self._weights = weights or fitted_weights()
        self._threshold = self._weights.threshold + (0 if self._is_extensive else FIRM)
        self._stage = Stage.HEAD
        self._ranked: list[DateCandidate] = []
        self.candidates: list[DateCandidate] = []
        self._add_stage()

    def published(self) -> Finding:
        """The publication, or else an update."""
        while not self._is_decided() and self.advance():
            pass
        publications = self._publications()
        # A date with no label must outscore a stated update, or be of the same day.
        if any(c.label or c.day == self._ranked[0].day for c in publications):
            return self._finding(publications, is_update=False)
        if found := self._updates(margin=0) or publications:
            return self._finding(found, is_update=found is not publications)
        if found := self._stages.deferred():
            return Finding(found[0].day, "only the address has one", self.candidates + found)
        return Finding(None, "no date on the page is credible enough", self.candidates)

    def updated(self) -> Finding:
        """The latest update that the page states."""
        while not self._updates(DECISIVE) and self.advance(Stage.REST_OF_BODY):
            pass
        if updates := self._updates(FIRM):
            return self._finding(updates, is_update=True)
        return Finding(None, "the page states no update", self.candidates)

    def latest(self) -> Finding:
        """The latest update, or else the publication."""
        if (finding := self.updated()).day:
            return finding
        finding = self.published()
        # Last-Modified is often the time of the request, so it overrides only plain meta tags.
        is_tagged = all(_PLAIN_TAGS.intersection(c.features) for c in self._publications())
        if is_tagged and not finding.is_update:
            for stamp in self.candidates:
                if SERVER_STAMP in stamp.features and stamp.day > (finding.day or date.min):
                    return Finding(stamp.day, "it is the server's stamp", self.candidates, True)
        return finding

    def moment_of(self, finding: Finding) -> datetime | None:
        """The time from the best candidate for that day. A local offset is preferred to UTC or
        none.
        """
        self.advance(Stage.OTHER_METADATA)
        while True:
            credible = self._updates(margin=0) if finding.is_update else self._publications()
            agreeing = (c for c in credible if finding.day in possible_days(c))
            moments = list(filter(None, map(self._reader.moment_of, agreeing)))
            if moments or not self.advance():
                return max(moments, key=_zone_detail, default=None)

    def advance(self, last: Stage = Stage.SCRIPTS) -> bool:
        """Read the next stage, unless the `last` is done, and rank all the candidates anew."""
        if self._stage >= last:
            return False
        self._stage = Stage(self._stage + 1)
        self._add_stage()
        return True

    def _add_stage(self) -> None:
        if found := self._stages.candidates(self._stage):
            self.candidates = self.candidates + found
            compare(self.candidates, self._stages.month(self._stage))
            self._ranked = self._weights.rank(self.candidates)

    def _is_decided(self) -> bool:
        publications = self._publications()
        if not publications:
            return False
        if self._stage is Stage.REST_OF_BODY:
            return True
        best = publications[0]
        # An address may hold the day of a print issue, and a tag called "date" that of an update.
        is_vague = not best.label and len({c.kind for c in publications}) == 1
        if is_vague and self._stage < Stage.NEAR_HEADLINE and self._is_extensive:
            return False
        if best.kind == "text" and IN_STORY in best.features:
            return False  # The post's own byline may follow the story.
        rival = next((c.score for c in publications if c.day != best.day), -float("inf"))
        margin = DECISIVE if self._is_extensive else FIRM
        return best.score >= max(self._weights.threshold + margin, rival + CLEAR_LEAD)

    def _publications(self) -> list[DateCandidate]:
        """The credible candidates that are not called an update, the best first."""
        return [c for c in self._ranked if c.score >= self._threshold and UPDATE not in c.features]

    def _updates(self, margin: float) -> list[DateCandidate]:
        """The credible updates that do not precede the publication, the latest first.

        The weights are those of a publication, so an update is scored without its label.
        """
        published = next((c.day for c in self._publications() if c.label == "published"), date.min)
        updates = [
            c
            for c in self._ranked
            if c.label == "updated" and c.day >= published and SERVER_STAMP not in c.features
            if self._weights.score(f for f in c.features if f not in _UPDATE_LABELS)
            >= self._threshold + margin
        ]
        # Of the days that 05/08/2021 can mean, only the likeliest counts.
        likeliest = {id(c.written): c for c in reversed(updates)}
        updates = [c for c in updates if likeliest[id(c.written)] is c]
        return sorted(updates, key=lambda c: min(possible_days(c)), reverse=True)

    def _finding(self, ranked: list[DateCandidate], is_update: bool) -> Finding:
        best = ranked[0]
        readings = [c for c in self.candidates if c.written is best.written]
        top = max(c.score for c in readings)
        readings = [c for c in readings if c.score == top]
        if len(readings) > 1:
            readings = [
                c for c in readings if _is_day_first(c) and _is_not_english(self._stages.page)
            ]
        if len(readings) != 1:
            return Finding(None, f"{best.written.text!r} is ambiguous", self.candidates)
        best = readings[0]
        day = self._local_day(best, is_update)
        reason = f"{best.written.text!r} in {best.place} is the best evidence"
        if day != best.day:
            reason += ", and another date tells its local day"
        return Finding(day, reason, self.candidates, is_update)

    def _local_day(self, best: DateCandidate, is_update: bool) -> date:
        """The publisher's local day. For a stamp in UTC, more stages are read until a date gives
        it.
        """
        while best.utc_moment:
            others = self._publications()
            if is_update:
                others = self._updates(margin=0) + [c for c in others if not c.label]
            if day := local_day(best, others, self._reader):
                return day
            if not (may_be_another_day(best, self._stages.metadata) and self.advance()):
                break
        return best.day


def _zone_detail(moment: datetime) -> tuple[bool, bool]:
    return bool(moment.utcoffset()), bool(moment.tzinfo)


def _is_day_first(candidate: DateCandidate) -> bool:
    order = numeric_order(candidate.written.text, candidate.day)
    return order is not None and order[1]


def _is_not_english(page: Page) -> bool:
    """Whether a page's paragraphs lack common English words such as "the"."""
    text = " ".join(paragraph.text or "" for paragraph in page.root.iter("p")).lower()
    words = len(text.split())
    return words >= 80 and len(_ENGLISH_WORD.findall(text)) < words / 50
