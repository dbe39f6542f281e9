"""Selects the columns that are worth a field, and puts those in order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from structominer.analysis.pairs.items import COLONS
from structominer.analysis.regions import Region, is_peripheral, regions_of
from structominer.fields.base import Field
from structominer.learning.discovery.cells import CellKind
from structominer.learning.discovery.columns import CellColumn
from structominer.learning.discovery.fields import fitted, learn_column
from structominer.learning.discovery.naming import final_name, name_for, unused
from structominer.learning.examples import Sample, is_absent
from structominer.learning.names import words_of
from structominer.values.text import Element


class _Selected(NamedTuple):
    column: CellColumn
    name: str
    field: Field[Any]
    values: list[Any]


def select_fields(
    columns: Sequence[CellColumn], samples: Sequence[Sample], most: int, typed: bool
) -> dict[str, Field[Any]]:
    """A field for each of the columns that are worth the most, in the order of the page."""
    title = _title(columns)
    wanted = [column for column in _without_extras(columns, title) if _worth(column) > 0]
    wanted.sort(key=lambda column: (column is not title, -_worth(column)))
    kept: list[_Selected] = []
    for column in wanted[: 2 * most]:
        if len(kept) == most or any(column.repeats(k.column) for k in kept if k.column.variety):
            continue
        name = "title" if column is title else name_for(column)
        if name is None and column.fill < 0.6 and column.variety and not column.label:
            continue
        learned = learn_column(column, name or "value")
        result = learned and fitted(learned, column.first, name or "", samples, typed=typed)
        if result and _is_new(result[1], [one.values for one in kept]):
            name = unused(final_name(column, name, result[0]), [one.name for one in kept])
            kept.append(_Selected(column, name, *result))
    kept.sort(key=lambda one: (one.column is not title, columns.index(one.column)))
    return {one.name: one.field for one in kept}


def _without_extras(columns: Sequence[CellColumn], title: CellColumn | None) -> list[CellColumn]:
    """Keeps one link, one image, the whole texts, and those parts of texts that have a name."""
    if not columns or columns[0].first_sample.is_whole_page:
        return list(columns)

    def closeness(column: CellColumn) -> tuple[bool, float, float]:
        element = column.first.element
        around = (
            () if title is None else (title.first.element, *title.first.element.iterancestors())
        )
        is_titles = element in around or (bool(around) and around[0] in element.iterancestors())
        return is_titles and column.fill > 0.7, round(column.fill, 1), round(column.variety, 1)

    kept = [
        max((c for c in columns if c.first.kind is kind), key=closeness, default=None)
        for kind in (CellKind.LINK, CellKind.IMAGE)
    ]
    return [
        column
        for column in columns
        if any(column is one for one in kept)
        or (column.first.kind is CellKind.TEXT and (not column.first.is_part or _is_named(column)))
    ]


def _is_named(part: CellColumn) -> bool:
    element = part.first.element
    is_whole_element = not len(element) and not part.heading
    is_usual_link = part.fill >= 0.8 and next(element.iterancestors("a"), element).tag == "a"
    is_meaningful = element.tag == "time" or is_usual_link or name_for(part) not in (None, "price")
    return is_whole_element and is_meaningful


def _title(columns: Sequence[CellColumn]) -> CellColumn | None:
    """The column that names each record: its heading, or else the text of its link."""

    def prominence(column: CellColumn) -> tuple[bool, bool, float]:
        element = column.first.element
        is_link = element.tag == "a" or next(element.iterancestors("a"), None) is not None
        is_named = name_for(column) in ("title", "name", "headline")
        is_heading = column.heading == "h1" or bool(column.heading and not is_page)
        return (
            is_heading or is_named,
            is_link and not is_page,
            column.variety * min(column.length, 30),
        )

    is_page = any(column.first_sample.is_whole_page for column in columns[:1])
    texts = (
        c
        for c in columns
        if c.first.kind is CellKind.TEXT and (not c.first.is_part or _is_named(c))
    )
    full = [c for c in texts if c.fill >= 0.6 and c.variety >= 0.3 and not c.is_list]
    best = max([c for c in full if c.heading == "h1"] or full, key=prominence, default=None)
    return best if best and any(prominence(best)[:2]) else None


def _is_new(values: Sequence[Any], others: Sequence[Sequence[Any]]) -> bool:
    present = [(at, value) for at, value in enumerate(values) if not is_absent(value)]
    return not any(all(other[at] == value for at, value in present) for other in others)


def _worth(column: CellColumn) -> float:
    """How likely a person is to want the column. Those below zero get no field."""
    cell, page = column.first, column.first_sample.page
    is_text = cell.kind is CellKind.TEXT
    score = 2 * column.fill + column.variety - 0.7 * column.ordinal - 2 * cell.is_part
    score += 1.5 * bool(column.heading) + 2 * bool(cell.element.get("itemprop"))
    score += (2 if column.label.endswith(COLONS) else 0.7) if column.label else 0
    around = (cell.element, *cell.element.iterancestors("a", "button"))
    if is_text and column.variety < 0.5 and not column.heading and any(map(_is_button, around)):
        score -= 3
    if not column.first_sample.is_whole_page:
        return score - 0.8 + (math.log(column.length) / 4 if is_text else -0.5)
    score += 3 * (column.heading == "h1") + 0.5 * (Region.MAIN in regions_of(cell.element, page))
    score -= 2.5 * (cell.kind is CellKind.LINK) + 1.5 * (cell.kind is CellKind.IMAGE)
    return score - 1 - 2.5 * is_peripheral(cell.element, page)


def _is_button(element: Element) -> bool:
    names = words_of(element.get("class", "")) if element.tag == "a" else ()
    return element.tag == "button" or "btn" in names or "button" in names
