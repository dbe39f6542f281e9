"""Finds the fields that behave differently in two profiles.

A change counts if it is large, and statistically unlikely between two samples of an unchanged site.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from statistics import median_low
from typing import NamedTuple

from structominer.monitoring.drift.profile import PAGE, FieldStats, Profile

_SIGNIFICANCE = 0.005
_MIN_CHANGE = 0.1
_SIGNIFICANCE_OF_VANISHING = 0.05
_SIGNIFICANCE_OF_FIRST_MISSES = 0.025
_MIN_PAGES_FOR_A_CONSTANT = 3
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


def _changes(before: FieldStats, now: FieldStats) -> Iterator[tuple[str, str, str]]:
    failed = Share(before.failed, before.pages), Share(now.failed, now.pages)
    filled = Share(before.filled, before.pages), Share(now.filled, now.pages)
    fails_often = failed[1].rate >= 0.5 or (failed[1].rate >= 0.2 and now.failed >= 2)
    began_to_fail = not before.failed and fails_often
    significance = _SIGNIFICANCE_OF_FIRST_MISSES if filled[0].rate == 1 else _SIGNIFICANCE
    if failed[1].rate > failed[0].rate and (began_to_fail or _is_significant(*failed)):
        yield "error rate", str(failed[0]), str(failed[1])
    elif _is_significant(*filled, significance) or _vanished(before, now):
        yield "fill rate", str(filled[0]), str(filled[1])
    if lengths := _shifted(before.lengths, now.lengths, factor=1.5):
        yield "list length", *lengths
    yield from _changes_of_shape(before, now)
    if labels := _replaced(before.labels, now.labels, ignored=""):
        yield "label before it", repr(labels[0]), repr(labels[1])


def _changes_of_shape(before: FieldStats, now: FieldStats) -> Iterator[tuple[str, str, str]]:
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
    """Whether a varying value is now the same on all pages, as when a selector matches a menu."""
    if min(before.pages, now.pages) < _MIN_PAGES_FOR_A_CONSTANT or now.rate < 1:
        return False
    return before.rate ** (now.pages - 1) < 2 * _SIGNIFICANCE or before.hits == 1


def _is_significant(before: Share, now: Share, significance: float = _SIGNIFICANCE) -> bool:
    if abs(before.rate - now.rate) < _MIN_CHANGE:
        return False
    return _p_value(before, now) < significance


def _vanished(before: FieldStats, now: FieldStats) -> bool:
    """Whether no page has a value now. That is the usual break, so it needs less evidence.

    If every page had one before, `_ROWS_PER_VOTE` rows of a list count as much as a page.
    """
    was_on_every_page = before.pages_with_value == before.pages
    votes = max(now.pages, now.rows / _ROWS_PER_VOTE * was_on_every_page)
    return (
        not now.filled and (1 - before.filled / before.pages) ** votes < _SIGNIFICANCE_OF_VANISHING
    )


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
    was_constant = len(before) == 1 and before.total() >= _MIN_PAGES_FOR_A_CONSTANT
    is_replaced = was_constant and not now[lost]
    if is_replaced or _is_significant(*shares[lost]) or _is_significant(*shares[grown]):
        return lost, grown
    return None


def _shifted(before: Counter[float], now: Counter[float], factor: float) -> tuple[str, str] | None:
    """The two medians, if one is `factor` times the other and the whole distribution has moved."""
    if not before or not now:
        return None
    medians = [median_low(tally.elements()) for tally in (before, now)]
    if max(medians) < factor * min(medians) or medians[0] == medians[1]:
        return None
    sizes = sorted(before | now)
    splits = zip(_shares_up_to(sizes, before), _shares_up_to(sizes, now), strict=True)
    widest = max(splits, key=lambda split: abs(split[0].rate - split[1].rate))
    gap = abs(widest[0].rate - widest[1].rate)
    was_fixed = len(before) == 1 and before.total() >= _MIN_PAGES_FOR_A_CONSTANT
    is_far_apart = gap == 1 and (was_fixed or max(medians) >= 5 * min(medians))
    if (is_far_apart and _p_value(*widest) <= 0.1) or (gap >= 0.5 and _is_significant(*widest)):
        return f"{medians[0]:,g}", f"{medians[1]:,g}"
    return None


def _shares_up_to(sizes: list[float], tally: Counter[float]) -> list[Share]:
    pages = tally.total()
    return [Share(hits, pages) for hits in accumulate(tally[size] for size in sizes)]


def _p_value(before: Share, now: Share) -> float:
    """Fisher's exact test, one-sided: how often chance alone splits the pages so unevenly."""
    low, high = sorted((before, now), key=lambda share: share.rate)
    hits, total = round(low.hits) + round(high.hits), low.pages + high.pages
    whole = _log_binomial(total, hits)
    counts = range(round(high.hits), min(hits, high.pages) + 1)
    return sum(
        math.exp(_log_binomial(high.pages, k) + _log_binomial(low.pages, hits - k) - whole)
        for k in counts
    )


def _log_binomial(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
