"""Has the learner write a column's field, and gives it the type that all its values have."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice, tee
from statistics import mode
from typing import Any

from structominer.analysis.value_traits import kind_of
from structominer.errors import FieldError
from structominer.fields.base import Field
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.description import children_of, compile_field, describe
from structominer.fields.lists import ListField
from structominer.fields.money import MoneyField
from structominer.fields.numbers import DecimalField, IntField
from structominer.fields.scalars import TextField
from structominer.fields.urls import URLField
from structominer.learning import lists, singles
from structominer.learning.discovery.cells import OWN_LABEL, CellKind, ValueCell
from structominer.learning.discovery.columns import CellColumn
from structominer.learning.examples import Sample, Task, agrees, evenly_spaced, is_absent
from structominer.learning.names import words_of
from structominer.learning.narrowing import narrowed
from structominer.learning.proposals import Proposal, in_order
from structominer.learning.trials import matches_of, outcomes, rank
from structominer.sources.label import Label
from structominer.templates.word_template import WordTemplate
from structominer.values.money import Money

_EXAMPLES = 6
_MAX_PROPOSALS = 30
"""If none of this many sources gives a column's values, they lined up by chance."""
_MAX_PAGE_PROPOSALS = 15
"""The same for a page's value without a label. Each trial searches whole pages."""
_PATIENCE = 8
_USUAL = 0.6
_NEARLY_ALL = 0.8
_LONGEST_TYPED = 60
_BYLINE = re.compile(r"[Bb]y ")
_BULLET = re.compile(r"\W ")
_SITE_NAME = re.compile(r" [|–—-] \D+")
_NUMBER = re.compile(r"\d+(?:[.,' ]\d+)*")
# Counted things, as in "12 reviews". Not "3 days" or "2 kg", whose unit may differ between pages.
_COUNTED = re.compile(
    r"(?!.*(?:second|minute|hour|day|week|month|year|ago))(?:\w{4,} ?){0,2}[.)%]?", re.I
)
_YEAR = re.compile(r"\d{4}")
_CLOCK = re.compile(r"\d:\d\d")
_LONGEST_DATE = 8
_CODE = re.compile(r"(?<![\d.,])0\d|\d{7}")
_CODE_NAMES = frozenset({"id", "sku", "isbn", "zip", "postal", "phone", "code", "title", "name"})


def learn_column(
    column: CellColumn, name: str, neighbours: Sequence[CellColumn] = ()
) -> Field[Any] | None:
    """A field that gives the column's values as text, and never those of its `neighbours`."""
    values = _values(column, name)
    present = [column.samples[at]._replace(value=value) for at, value in values.items()]
    lacking = evenly_spaced(
        [s for at, s in enumerate(column.samples) if at not in values], _EXAMPLES
    )
    shown = sorted(
        evenly_spaced(present, _EXAMPLES), key=lambda sample: -len(str(sample.value)[:20])
    )

    def learned(examples: Sequence[Sample], others: Sequence[Sample] = ()) -> Field[Any] | None:
        # A sample that seems to lack a usual value may only have slightly different markup.
        if column.fill >= _NEARLY_ALL or column.first_sample.is_whole_page:
            return _learned(Task(name, name, examples, [*others, *lacking]), column)
        return _learned(Task(name, name, [*examples, *lacking], others), column)

    def misread(field: Field[Any]) -> tuple[list[Sample], list[Sample]]:
        """The samples in which it gives a neighbour's value, and those with other faults."""
        strays, wrong = [], []
        for at, found in enumerate(outcomes(compile_field(field), column.samples)):
            sample = column.samples[at]._replace(value=values.get(at))
            if not agrees(found, sample.value):
                if any(_belongs_to(other, column, at, found) for other in rivals):
                    strays.append(sample)
                elif at in values:
                    wrong.append(sample)
        return strays, wrong

    rivals = [c for c in neighbours if c.fill >= _USUAL and not c.first.is_part]
    # One odd cell must not lose the whole column.
    may_be_odd = column.fill >= _NEARLY_ALL and len(shown) > 2
    field = learned(shown) or (learned(shown[:1], shown[1:]) if may_be_odd else None)
    if field is None:
        return None
    strays, wrong = misread(field)
    unseen = [sample for sample in (*strays, *wrong) if sample not in shown]
    if unseen and (better := learned([*shown, *evenly_spaced(unseen, 3)])):
        still = misread(better)
        if tuple(map(len, still)) < (len(strays), len(wrong)):
            field, (strays, wrong) = better, still
    return field if not strays and 2 * len(wrong) < len(present) else None


def _belongs_to(other: CellColumn, column: CellColumn, at: int, found: object) -> bool:
    """Whether what a column's field found is the other's value, and not its own out of line."""
    if other.texts.get(at) != (found,) or column.repeats(other):
        return False
    own, theirs = ([kind_of(texts[0]) for texts in c.texts.values()] for c in (column, other))
    return set(own) != {kind_of(found)} or mode(theirs) == kind_of(found)


def _learned(task: Task, column: CellColumn) -> Field[Any] | None:
    shape = lists if column.is_list else singles
    label = (column.label or "").rstrip(":：s ")
    is_plain = column.first_sample.is_whole_page or column.is_labelled
    # Other words near the value may be the same on these pages by chance.
    proposals: Iterator[Proposal] = (
        proposal
        for proposal in islice(shape.propose(task, str), 3 * _MAX_PROPOSALS)
        if not proposal.is_by_wording
        or (label and label in proposal.arguments[0] and (is_plain or proposal.make is Label))
    )
    # So may the words around it in a longer text, such as a list of categories.
    if not column.is_labelled and _is_uncut(task.with_value[0], column):
        proposals = (proposal for proposal in proposals if not proposal.needs_hole)
    is_costly = column.first_sample.is_whole_page and not (label or column.is_list)
    most = _MAX_PAGE_PROPOSALS if is_costly and task.name != "title" else _MAX_PROPOSALS
    tried, likeliest = tee(islice(proposals, most))
    attempt = partial(shape.attempt, kind=str)
    found = rank(task, tried, attempt, 1, _PATIENCE)
    if not found:
        found = rank(task, _narrower(task, list(likeliest), column)[:most], attempt, 1, _PATIENCE)
    return found[0].field if found else None


def _narrower(task: Task, proposals: Sequence[Proposal], column: CellColumn) -> list[Proposal]:
    """The proposals, with tests that exclude a list's other matches or a row's other values."""
    if column.is_list:
        return lists.propose_narrower(task, proposals[:_PATIENCE], str)
    lacking = [sample for sample in task.samples if sample.value is None]
    narrower: list[Proposal] = []
    for proposal in proposals[:_PATIENCE] if lacking and column.fill >= _NEARLY_ALL else ():
        reader = compile_field(ListField(proposal.source()))
        own = [match for sample in task.with_value for match in matches_of(reader, sample)[:1]]
        others = [match for sample in lacking for match in matches_of(reader, sample)]
        narrower += narrowed(proposal, [*own, *others], range(len(own)))
    return in_order(narrower)


def _is_uncut(sample: Sample, column: CellColumn) -> bool:
    """Whether the example's value is the full text of a cell, with nothing cut off."""
    value = tuple(sample.value) if column.is_list else (sample.value,)
    return value in column.texts.values()


def _values(column: CellColumn, name: str) -> dict[int, Any]:
    """The texts without a label, a "By" or a site's name that all of them share."""
    if column.is_list:
        starts = {text[:2] for texts in column.texts.values() for text in texts}
        size = 2 if len(starts) == 1 and _BULLET.fullmatch(starts.pop()) else 0
        return {at: [text[size:] for text in texts] for at, texts in column.texts.items()}
    texts = {at: text for at, (text,) in column.texts.items()}
    if column.first.kind is not CellKind.TEXT or not column.variety:
        return texts
    distinct = evenly_spaced(list(dict.fromkeys(text[:200] for text in texts.values())), _EXAMPLES)
    literals = WordTemplate.from_samples(distinct).literals
    start = OWN_LABEL.match(literals[0] + "x") or _BYLINE.match(literals[0])
    end = _SITE_NAME.fullmatch(literals[-1])
    prefix, suffix = start[0] if start and name != "title" else "", end[0] if end else ""
    cut = {at: text.removeprefix(prefix).removesuffix(suffix) for at, text in texts.items()}
    fits = all(text.startswith(prefix) and text.endswith(suffix) for text in texts.values())
    return cut if fits and all(cut.values()) else texts


def fitted(
    field: Field[Any], cell: ValueCell, name: str, samples: Sequence[Sample], *, typed: bool
) -> tuple[Field[Any], list[Any]] | None:
    """The field with the type that suits all the samples, and its value in each.

    It is optional if some sample lacks it. Returns `None` if it fails on one even as text.
    """
    info = describe(field)
    reader = children_of(field).get("item", field)
    cuts = [processor.function for processor in describe(reader).processors]

    def build(field_type: type[Field[Any]], *, optional: bool) -> Field[Any]:
        if info.kind == "list":
            return ListField(info.sources, item=field_type(pre=cuts), min_items=int(not optional))
        return field_type(info.sources, pre=cuts, optional=optional)

    def read(field_type: type[Field[Any]]) -> list[Any] | None:
        values = []
        for value in outcomes(compile_field(build(field_type, optional=True)), samples):
            if isinstance(value, FieldError):
                return None
            values.append(value)
        return values

    plain: type[Field[Any]] = TextField if cell.kind is CellKind.TEXT else URLField
    if (texts := read(plain)) is None or all(map(is_absent, texts)):
        return None
    may_be_typed = typed and plain is TextField and info.kind != "list"
    types = likely_types(cell, name, set(filter(None, texts))) if may_be_typed else ()
    converted = ((one, values) for one in types if (values := read(one)) is not None)
    chosen, values = next(converted, (plain, texts))
    return build(chosen, optional=any(map(is_absent, texts))), values


def likely_types(cell: ValueCell, name: str, texts: set[str]) -> Iterator[type[Field[Any]]]:
    """The types to try, if each text is a value alone. An `IntField` would also take `Model 3`."""
    if stamp := cell.element.get("datetime"):
        yield DateTimeField if _CLOCK.search(stamp) else DateField
    if any(len(text) > _LONGEST_TYPED or not _NUMBER.search(text) for text in texts):
        return
    if all(_YEAR.search(text) and len(text.split()) <= _LONGEST_DATE for text in texts):
        yield DateTimeField if any(map(_CLOCK.search, texts)) else DateField
    # The words around the number: a unit, or nothing.
    units = {tuple(part.strip().removesuffix("s") for part in _NUMBER.split(t)) for t in texts}
    if not _CODE_NAMES.isdisjoint(words_of(name)) or any(len(unit) > 2 for unit in units):
        return
    if all(len(" ".join(unit).split()) <= 3 for unit in units) and all(map(_has_currency, texts)):
        yield MoneyField
    elif len(units) == 1 and not any(map(_CODE.search, texts)):
        before, after = units.pop()
        if not before.strip("(#") and _COUNTED.fullmatch(after):
            yield from (IntField, DecimalField)


def amounts(column: CellColumn) -> dict[int, Decimal]:
    """The amount of money in each sample, or none if some text is not one."""
    try:
        return {at: MoneyField().convert(texts[0]).amount for at, texts in column.texts.items()}
    except ValueError:
        return {}


def _has_currency(text: str) -> bool:
    try:
        money: Money = MoneyField().convert(text)
    except ValueError:
        return False
    return bool(money.currency) or any(unicodedata.category(sign) == "Sc" for sign in text)
