"""The best that a page supports when no date on it is credible by weight."""

from __future__ import annotations

from operator import attrgetter

from structominer.dates.evidence import Candidate, Finding

_NO_ENTRY = frozenset({"in a calendar or event", "in a sidebar", "labelled as something else"})
# These reasons say that a date is remote, and not that it belongs to something else.
_ONLY_REMOTE = frozenset(
    {
        "far above the headline",
        "far below the headline",
        "below the article",
        "in a footer",
        "in navigation",
    }
)


def best_guess(candidates: list[Candidate], is_front_page: bool) -> Finding | None:
    plain = [c for c in candidates if c.is_set_apart and len(c.reading.days) == 1]
    if is_front_page and (entries := list(filter(_is_entry, plain))):
        newest = max(entries, key=attrgetter("day"))
        return Finding(newest.day, "it is the newest entry of a front page", candidates)
    remote = [c for c in plain if c.weight > 0 and _ONLY_REMOTE.issuperset(c.doubts)]
    if len({c.day for c in remote}) == 1:
        reason = "it is the only date that stands apart and belongs to nothing else"
        return Finding(remote[0].day, reason, candidates, all(c.label == "updated" for c in remote))
    return None


def _is_entry(candidate: Candidate) -> bool:
    return "one of a list" in candidate.reasons and _NO_ENTRY.isdisjoint(candidate.reasons)
