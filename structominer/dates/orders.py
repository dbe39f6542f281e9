"""Whether 05/08/2021 is day first. The page's language proposes, and its other dates decide."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date
from itertools import islice
from typing import TypeAlias

from structominer.dates.evidence import REORDERED, Candidate
from structominer.values.text import Element

_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2\d\d")
_ENGLISH = frozenset({"the", "and", "of", "with", "that", "for", "you", "this"})
_PARAGRAPHS_READ, _LETTERS_READ, _FEWEST_WORDS = 50, 1000, 80
_LEAST_ENGLISH_SHARE = 0.02

_Style: TypeAlias = tuple[str, bool]


class Orders:
    """The order of a page's dates. Many sites keep their theme's language, and not its order."""

    def __init__(self, locale: Callable[[], str | None], is_given: bool) -> None:
        self._locale, self._is_given = locale, is_given

    def follow_other_dates(self, candidates: list[Candidate]) -> None:
        """Read each date as a stamp of that day does, or in the order of 25/06/2021."""
        doubtful = [(c, style) for c in candidates if c.day.day <= 12 and (style := _style(c))]
        if not doubtful:
            return
        stamped = {c.day for c in candidates if _is_stamp(c) and not _style(c)}
        shown = {_style(c) for c in candidates if c.day.day > 12}
        # What a guest writes in running text does not overrule the page's language.
        themed = {_style(c) for c in candidates if c.day.day > 12 and c.kind == "markup"}
        for candidate, (separator, is_day_first) in doubtful:
            if len(candidate.reading.days) > 1:
                if _all_have(shown, separator, is_day_first):
                    candidate.note("in the order of the page's other dates")
                continue
            mirror = None if candidate.day in stamped else self._mirror(candidate)
            if mirror and (mirror in stamped or _all_have(themed, separator, not is_day_first)):
                candidate.move_to(mirror, REORDERED)

    def follow_month(self, candidate: Candidate, year: int, month: int) -> None:
        """Read a date that stands apart so that it is in the month of the page's address."""
        would_fit = (candidate.day.year, candidate.day.day) == (year, month)
        if would_fit and candidate.is_set_apart and (mirror := self._mirror(candidate)):
            candidate.move_to(mirror, REORDERED)

    def _mirror(self, candidate: Candidate) -> date | None:
        """The day in the other order, if only the page's language spoke against that."""
        day, style = candidate.day, _style(candidate)
        is_settled = self._is_given or REORDERED in candidate.reasons
        if is_settled or not style or len(candidate.reading.days) > 1:
            return None
        # Only Americans put the month first in a dotted date.
        if style[0] == "." and not (self._locale() or "").lower().startswith("en"):
            return None
        return date(day.year, day.day, day.month)


def break_ties(candidates: list[Candidate], root: Element) -> None:
    """Of the days that 05/08/2021 can mean, favour one that the page writes in another way.

    Failing that, a page that is not in English has the day first.
    """
    from structominer.dates.years import days_in_markup

    plain = {c.day.timetuple()[:3] for c in candidates if len(c.reading.days) == 1}
    plain |= days_in_markup(root)
    is_foreign = _is_not_english(root)
    for candidate in (c for c in candidates if len(c.reading.days) > 1):
        if candidate.day.timetuple()[:3] in plain:
            candidate.note("written plainly elsewhere")
        elif is_foreign and _is_day_first(candidate):
            candidate.note("day first, like the page's language")


def may_be_month_first(candidate: Candidate) -> bool:
    style = _style(candidate)
    return style is not None and style[0] != "."


def _is_day_first(candidate: Candidate) -> bool:
    style = _style(candidate)
    return style is not None and style[1]


def _is_not_english(body: Element) -> bool:
    """Whether a page's paragraphs lack the small words of English."""
    paragraphs = islice(body.iter("p"), _PARAGRAPHS_READ)
    words = " ".join((p.text or "")[:_LETTERS_READ] for p in paragraphs).lower().split()
    english = sum(word in _ENGLISH for word in words)
    return len(words) >= _FEWEST_WORDS and english < _LEAST_ENGLISH_SHARE * len(words)


def _all_have(styles: set[_Style | None], separator: str, is_day_first: bool) -> bool:
    return (separator, is_day_first) in styles and (separator, not is_day_first) not in styles


def _style(candidate: Candidate) -> _Style | None:
    """The separator of a date that ends with its year, and whether it was read day first."""
    written, day = _NUMERIC.search(candidate.reading.text), candidate.day
    if written and {int(written[1]), int(written[3])} == {day.day, day.month}:
        return written[2], int(written[1]) == day.day
    return None


def _is_stamp(candidate: Candidate) -> bool:
    is_for_programs = isinstance(candidate.origin, str) or candidate.reading.moment
    return bool(is_for_programs) and candidate.weight > 0
