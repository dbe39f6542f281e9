"""Proposes the options (`locale=`, `pre=Hole(...)`) that turn a source's texts into the values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product, takewhile
from typing import Any, NamedTuple

from structominer.fields.urls import URLField
from structominer.learning import costs
from structominer.learning.examples import Task
from structominer.learning.spellings import converts, locale_options, spans_of
from structominer.templates.word_template import Hole, WordTemplate

CostedOptions = tuple[float, dict[str, Any]]

_DAY_AND_MONTH = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d")

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+(?:['’-][^\W\d]+)*|.", re.DOTALL)
_WHOLE_LABEL = re.compile(r"[^\W\d][^:：]{0,39}[:：] ?\W?")
_MAX_TOKENS = 12


def propose_options(
    task: Task, texts: Sequence[str], values: Sequence[Any], kind: type, field_type: type
) -> list[CostedOptions]:
    """Each set of options with its cost, the cheapest first."""
    cuts: list[CostedOptions]
    pairs = zip(texts, values, strict=True)
    if field_type is URLField or all(converts(text, value, kind) for text, value in pairs):
        cuts = [(0, {})]
    else:
        words_are_fixed = len(set(values)) > 1 or bool(task.unlabelled)
        holes = _propose_holes(task.name, texts, values, kind, words_are_fixed=words_are_fixed)
        cuts = [(cost, {"pre": hole}) for cost, hole in holes]
    option_sets = [
        (cut_cost + locale_cost, {**locale, **cut})
        for cut_cost, cut in cuts
        for locale_cost, locale in _locales(texts, values, kind)
    ]
    return sorted(option_sets, key=lambda reading: reading[0])


def _locales(texts: Sequence[str], values: Sequence[Any], kind: type) -> Iterator[CostedOptions]:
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


class Side(NamedTuple):
    """The fixed text on one side of the hole, and whether more text may come beyond it."""

    cost: float
    literal: str
    is_open: bool


def _propose_holes(
    name: str, texts: Sequence[str], values: Sequence[Any], kind: type, *, words_are_fixed: bool
) -> Iterator[tuple[float, Hole]]:
    """Templates that may cut each value from its text.

    With `words_are_fixed`, there are enough examples to rely on the words that all texts share.
    """
    spans = [spans_of(text, value, kind) for text, value in zip(texts, values, strict=True)]
    if not all(spans):
        return
    name = name if name.isidentifier() else "value"
    for chosen in dict.fromkeys(tuple(found[at] for found in spans) for at in (0, -1)):
        befores = [text[:start] for text, (start, _) in zip(texts, chosen, strict=True)]
        afters = [text[end:] for text, (_, end) in zip(texts, chosen, strict=True)]
        for left, right in product(
            _sides(befores, -1, words_are_fixed), _sides(afters, 1, words_are_fixed)
        ):
            written = WordTemplate([left.literal, right.literal]).as_written([name])
            hole = Hole(("{}" if left.is_open else "") + written + ("{}" if right.is_open else ""))
            yield costs.HOLE + left.cost + right.cost, hole


def _sides(texts: Sequence[str], direction: int, words_are_fixed: bool) -> list[Side]:
    """The choices for the text before the value (direction -1) or after it (1)."""
    if not any(texts):
        return [Side(0, "", False)]
    if direction < 0 and len(set(texts)) == 1 and _WHOLE_LABEL.fullmatch(texts[0]):
        return [Side(0, texts[0], False)]
    outwards = [_TOKEN.findall(text)[::direction] for text in texts]
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*outwards, strict=False))
    shared = [column[0] for column in columns][:_MAX_TOKENS]
    fixed = list(takewhile(lambda token: not token[0].isdigit(), shared))
    # In `Dune | Bookshop`, the part after the bar is the site's name.
    words_are_fixed = words_are_fixed or (direction > 0 and fixed.count("|") == 1)
    choices = {
        "".join(shared[::direction]): costs.BARE_SPACE + 1,
        "".join(_delimiter(fixed)[::direction]): 1 if words_are_fixed else 0,
        "".join(fixed[::direction]): 0 if words_are_fixed or fixed == _delimiter(fixed) else 1,
    }
    sides = []
    for literal, cost in choices.items():
        is_open = any(text != literal for text in texts)
        if literal:
            cost += costs.OPEN_END * is_open + costs.BARE_SPACE * literal.isspace()
            sides.append(Side(cost, literal, is_open))
    return sides


def _delimiter(tokens: list[str]) -> list[str]:
    """The fewest tokens that mark the value's edge: punctuation, or a word with its spaces."""
    marks = list(takewhile(lambda token: not token[0].isalnum(), tokens))
    if "".join(marks).strip(" :：$€£"):
        return marks
    beyond = takewhile(lambda token: not token[0].isalnum(), tokens[len(marks) + 1 :])
    return tokens[: len(marks) + 1 + len(list(beyond))]
