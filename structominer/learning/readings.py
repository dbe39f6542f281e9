"""The options with which a field may turn the texts that a source finds into the values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from structominer.fields.urls import URLField
from structominer.learning import costs
from structominer.learning.examples import Task
from structominer.learning.holes import propose_holes
from structominer.learning.spellings import converts, locale_options

Reading = tuple[float, dict[str, Any]]

_DAY_AND_MONTH = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d")


def propose_readings(
    task: Task, texts: Sequence[str], values: Sequence[Any], kind: type, field_type: type
) -> list[Reading]:
    """Each set of options with its cost, the cheapest first."""
    cuts: list[Reading]
    pairs = zip(texts, values, strict=True)
    if field_type is URLField or all(converts(text, value, kind) for text, value in pairs):
        cuts = [(0, {})]
    else:
        trusting = len(set(values)) > 1 or bool(task.unlabelled)
        holes = propose_holes(task.name, texts, values, kind, trusting=trusting)
        cuts = [(cost, {"pre": hole}) for cost, hole in holes]
    readings = [
        (cut_cost + locale_cost, {**locale, **cut})
        for cut_cost, cut in cuts
        for locale_cost, locale in _locales(texts, values, kind)
    ]
    return sorted(readings, key=lambda reading: reading[0])


def _locales(texts: Sequence[str], values: Sequence[Any], kind: type) -> Iterator[Reading]:
    if not issubclass(kind, date):
        yield from ((costs.LOCALE * bool(options), options) for options in locale_options(kind))
        return
    # 25/12/2021 needs no locale, but it shows the order that the next page's 05/08/2021 needs.
    orders = {
        "en_GB" if int(first) == value.day else "en_US"
        for text, value in zip(texts, values, strict=True)
        for first, second in _DAY_AND_MONTH.findall(text)
        if value.day != value.month and {int(first), int(second)} == {value.day, value.month}
    }
    if len(orders) == 1:
        yield 0, {"locale": orders.pop()}
    yield 0, {}
