"""The best that a page supports when no date on it is credible by weight."""

from __future__ import annotations

from operator import attrgetter

from structominer.dates.evidence import Candidate, Finding

_NO_ENTRY = frozenset(
    {
        "in a calendar or event",
        "in a sidebar",
        "labelled as something else",
        "under an unknown label",
    }
)
_OF_POSTS = frozenset({"one of a list", "in another article", "under a link to another page"})
# These reasons say that a date is remote, and not that it belongs to something else.
_ONLY_REMOTE = frozenset(
    {
        "far above the headline",
        "far below the headline",
        "below the article",
        "in a footer",
        "in navigation",
        "perhaps of an event",
    }
)
_ABOVE_THE_STORY = frozenset({"above the article", "in a header"})


def best_guess(candidates: list[Candidate], is_index: bool, has_headline: bool) -> Finding | None:
    plain = [c for c in candidates if c.is_set_apart and len(c.reading.days) == 1]
    is_entry = _is_entry if is_index else _is_listed_post
    if (is_index or not has_headline) and (entries := list(filter(is_entry, plain))):
        newest = max(entries, key=attrgetter("day"))
        return Finding(newest.day, "it is the newest entry of a front page", candidates)
    if first := _first_post([c for c in plain if c.doubts == ["one of a list"]]):
        return Finding(first.day, "it opens a thread", candidates)
    remote = [c for c in candidates if len(c.reading.days) == 1 and _is_only_remote(c)]
    if len({c.day for c in remote}) == 1:
        reason = "it is the only date that stands apart and belongs to nothing else"
        return Finding(remote[0].day, reason, candidates, all(c.label == "updated" for c in remote))
    return None


def _is_entry(candidate: Candidate) -> bool:
    return "one of a list" in candidate.reasons and _NO_ENTRY.isdisjoint(candidate.reasons)


def _is_listed_post(candidate: Candidate) -> bool:
    return "one of a list" in candidate.reasons and _OF_POSTS.issuperset(candidate.doubts)


def _first_post(candidates: list[Candidate]) -> Candidate | None:
    """Posts in a forum have times of day and, unlike news, run from the oldest."""
    posts = [c for c in candidates if c.moment()]
    days = [post.day for post in posts]
    return posts[0] if len(posts) > 2 and days == sorted(days) else None


def _is_only_remote(candidate: Candidate) -> bool:
    if candidate.label and {*candidate.doubts} - _ONLY_REMOTE == {"in a sidebar"}:
        # A box of facts about the page, or its last change. Other dates there are other posts'.
        is_in_table = not isinstance(candidate.origin, str) and candidate.origin.tag in ("dd", "td")
        return is_in_table or candidate.label == "updated"
    if candidate.label and {*candidate.doubts} - _ONLY_REMOTE <= _ABOVE_THE_STORY:
        # A masthead's clock stands there too, but is never called a publication.
        return candidate.is_set_apart or candidate.reasons[0] == "on a short line"
    is_named = candidate.label or "perhaps of an event" in candidate.reasons
    is_apart = candidate.is_set_apart or (is_named and candidate.reasons[0] == "on a short line")
    return bool(is_apart) and candidate.weight >= 0 and _ONLY_REMOTE.issuperset(candidate.doubts)
