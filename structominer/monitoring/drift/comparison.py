"""Which fields moved between two profiles.

A change counts if it is large, and too unlikely for two samples of one unchanged site.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from statistics import median_low
from typing import NamedTuple

from structominer.monitoring.drift.profile import PAGE, Behaviour, Profile

_UNLIKELY = 0.005
_LEAST_CHANGE = 0.1
_UNLIKELY_TO_VANISH = 0.05
_UNLIKELY_TO_BEGIN_MISSING = 0.025
_FEWEST_PAGES_FOR_A_HABIT = 3
_ROWS_PER_VOTE = 2


class Movement(NamedTuple):
    """One way in which a field behaves differently."""

    path: str
    measure: str
    before: str
    now: str


class Share(NamedTuple):
    hits: float
    pages: int

    @property
    def rate(self) -> float:
        return self.hits / self.pages

    def __str__(self) -> str:
        return f"{self.rate:.0%}"


def compare(baseline: Profile, current: Profile) -> list[Movement]:
    """Each movement, in the order of the fields."""
    movements = []
    for path in {**current.fields, **baseline.fields}:
        before, now = baseline.fields.get(path), current.fields.get(path)
        if before and now and before.pages and now.pages:
            movements += [Movement(path, *change) for change in _changes(before, now)]
        elif path.isidentifier() and current.fields[PAGE].failed < current.pages:
            states = ("declared", "removed") if before else ("not recorded", "declared")
            movements.append(Movement(path, "field", *states))
    return movements


def undecided(baseline: Profile, current: Profile) -> list[str]:
    """The fields that had values and now have none, on too few pages to tell that from chance."""
    moved = {movement.path for movement in compare(baseline, current)}
    return [
        path
        for path, now in current.fields.items()
        if (before := baseline.fields.get(path)) and before.filled and now.pages
        if not now.filled and path not in moved
    ]


def _changes(before: Behaviour, now: Behaviour) -> Iterator[tuple[str, str, str]]:
    failed = Share(before.failed, before.pages), Share(now.failed, now.pages)
    filled = Share(before.filled, before.pages), Share(now.filled, now.pages)
    fails_often = failed[1].rate >= 0.5 or (failed[1].rate >= 0.2 and now.failed >= 2)
    began_to_fail = not before.failed and fails_often
    unlikely = _UNLIKELY_TO_BEGIN_MISSING if filled[0].rate == 1 else _UNLIKELY
    if failed[1].rate > failed[0].rate and (began_to_fail or _moved(*failed)):
        yield "error rate", str(failed[0]), str(failed[1])
    elif _moved(*filled, unlikely) or _vanished(before, now):
        yield "fill rate", str(filled[0]), str(filled[1])
    if lengths := _shifted(before.lengths, now.lengths, factor=1.5):
        yield "list length", *lengths
    yield from _changes_of_shape(before, now)
    if captions := _replaced(before.captions, now.captions, ignored=""):
        yield "label before it", repr(captions[0]), repr(captions[1])


def _changes_of_shape(before: Behaviour, now: Behaviour) -> Iterator[tuple[str, str, str]]:
    if not before.kinds or not now.kinds:
        return
    repeats = Share(before.repeats, before.kinds.total()), Share(now.repeats, now.kinds.total())
    if kinds := _replaced(before.kinds, now.kinds):
        yield "shape", *kinds
    elif sizes := _shifted(before.sizes, now.sizes, factor=2):
        yield "size of value", *sizes
    elif _became_constant(*repeats):
        yield "variety", "differed between pages", "is the same on all"


def _became_constant(before: Share, now: Share) -> bool:
    """A field that has slipped to a heading or a menu gives the same text on every page."""
    if min(before.pages, now.pages) < _FEWEST_PAGES_FOR_A_HABIT or now.rate < 1:
        return False
    return before.rate ** (now.pages - 1) < 2 * _UNLIKELY or before.hits == 1


def _moved(before: Share, now: Share, unlikely: float = _UNLIKELY) -> bool:
    if abs(before.rate - now.rate) < _LEAST_CHANGE:
        return False
    return _chance(before, now) < unlikely


def _vanished(before: Behaviour, now: Behaviour) -> bool:
    """Losing a field for good is the usual break, so it needs less evidence than other changes.

    If no page was without it before, each few rows of a long list count as much as a page.
    """
    was_on_every_page = before.pages_with_value == before.pages
    votes = max(now.pages, now.rows / _ROWS_PER_VOTE * was_on_every_page)
    return not now.filled and (1 - before.filled / before.pages) ** votes < _UNLIKELY_TO_VANISH


def _replaced(
    before: Counter[str], now: Counter[str], ignored: str | None = None
) -> tuple[str, str] | None:
    """The usual category then and the one that has grown most, if the mix has changed."""
    if not before or not now:
        return None
    shares = {
        name: (Share(before[name], before.total()), Share(now[name], now.total()))
        for name in sorted(before | now)
    }
    lost = max(shares, key=lambda name: shares[name][0].rate - shares[name][1].rate)
    grown = max(shares, key=lambda name: shares[name][1].rate - shares[name][0].rate)
    if lost == grown or ignored in (lost, grown):
        return None
    was_a_habit = len(before) == 1 and before.total() >= _FEWEST_PAGES_FOR_A_HABIT
    is_broken_habit = was_a_habit and not now[lost]
    if is_broken_habit or _moved(*shares[lost]) or _moved(*shares[grown]):
        return lost, grown
    return None


def _shifted(before: Counter[float], now: Counter[float], factor: float) -> tuple[str, str] | None:
    """The two medians, if one is `factor` times the other and the values have moved as a body."""
    if not before or not now:
        return None
    medians = [median_low(tally.elements()) for tally in (before, now)]
    if max(medians) < factor * min(medians) or medians[0] == medians[1]:
        return None
    sizes = sorted(before | now)
    splits = zip(_shares_up_to(sizes, before), _shares_up_to(sizes, now), strict=True)
    widest = max(splits, key=lambda split: abs(split[0].rate - split[1].rate))
    gap = abs(widest[0].rate - widest[1].rate)
    was_fixed = len(before) == 1 and before.total() >= _FEWEST_PAGES_FOR_A_HABIT
    is_far_apart = gap == 1 and (was_fixed or max(medians) >= 5 * min(medians))
    if (is_far_apart and _chance(*widest) <= 0.1) or (gap >= 0.5 and _moved(*widest)):
        return f"{medians[0]:,g}", f"{medians[1]:,g}"
    return None


def _shares_up_to(sizes: list[float], tally: Counter[float]) -> list[Share]:
    pages = tally.total()
    return [Share(hits, pages) for hits in accumulate(tally[size] for size in sizes)]


def _chance(before: Share, now: Share) -> float:
    """Fisher's exact test, one-sided: how often chance alone splits the pages so unevenly."""
    low, high = sorted((before, now), key=lambda share: share.rate)
    hits, total = round(low.hits) + round(high.hits), low.pages + high.pages
    whole = _log_ways(total, hits)
    counts = range(round(high.hits), min(hits, high.pages) + 1)
    return sum(
        math.exp(_log_ways(high.pages, k) + _log_ways(low.pages, hits - k) - whole) for k in counts
    )


def _log_ways(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
