"""What values look like, as an XPath test: it tells a price or a phone number from its siblings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from structominer.xpath.syntax import quote

_UNIT = re.compile(r"(?:(?<=\d)|(?<=\d ))(?!(?:st|nd|rd|th|and|or|de)\b)[a-z]{2,}\b|[$€£¥%]")
_NUMBERS_AND_MARKS = re.compile(r"[\d ()+./-]{7,}", re.ASCII)
_LONGEST = 50


def value_predicate(values: Sequence[Any]) -> str | None:
    """A unit that all the measures name, or the pattern that all the codes have.

    Names are never used: that three cars are all Hyundais says nothing of the fourth.
    """
    if not all(isinstance(v, str) and len(v) <= _LONGEST and re.search(r"\d", v) for v in values):
        return None
    units = [unit for unit in _UNIT.findall(values[0]) if all(unit in value for value in values)]
    if units:
        return f"contains(., {quote(max(units, key=len))})"
    patterns = {_pattern(value) for value in values}
    if len(patterns) == 1 and all(map(_NUMBERS_AND_MARKS.fullmatch, values)):
        return f"re:test(., {quote(patterns.pop())})"
    return None


def unit_predicate(after: str) -> str | None:
    """The word after a number, less a plural's ending: it tells `2 baths` from `3 beds`."""
    unit = _UNIT.match(f"0{after}", 1 + after.startswith(" "))
    return unit and f"contains(., {quote(re.sub(r'(?<=...)s$', '', unit[0]))})"


def _pattern(code: str) -> str:
    escaped = re.sub(r"[()+.]", r"\\\g<0>", code.strip())
    return re.sub(r"\d+", lambda run: rf"\d{{{len(run[0])}}}", escaped).replace(" ", r"\s*")
