"""Selects the columns that are worth a field, and puts those in order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import permutations
from typing import Any, NamedTuple

from structominer.analysis.headings import letters
from structominer.analysis.pairs.items import COLONS
from structominer.analysis.regions import Region, is_peripheral, regions_of
from structominer.fields.base import Field
from structominer.learning.discovery.cells import CellKind
from structominer.learning.discovery.columns import CellColumn
from structominer.learning.discovery.fields import amounts, fitted, learn_column
from structominer.learning.discovery.naming import Evidence, Name, final_name, name_for, unused
from structominer.learning.discovery.record_lists import find_lists
from structominer.learning.examples import Sample, is_absent
from structominer.learning.names import words_of
from structominer.learning.similar_rows import RowSet
from structominer.page import Page
from structominer.sources.ranked.headline import Headline, main_heading
from structominer.values.text import Element

_MAX_GUESSES = 5
"""How many of a page's fields may have no name, a doubtful one, or that of another field."""


class _Selected(NamedTuple):
    column: CellColumn
    name: Name
    field: Field[Any]
    values: list[Any]


def select_fields(
    columns: Sequence[CellColumn], samples: Sequence[Sample], most: int, typed: bool
) -> dict[str, Field[Any]]:
    """A field for each of the columns that are worth the most, in the order of the page."""
    is_page = samples[0].is_whole_page
    columns = _without_teasers(columns) if is_page else columns
    title = _title(columns)
    wanted = [c for c in (columns if is_page else _without_extras(columns, title)) if _worth(c) > 0]
    wanted.sort(key=lambda c: (c is not title, _remoteness(c, title) - _worth(c)))
    kept: list[_Selected] = []
    guesses = failures = 0

    def is_guess(name: Name) -> bool:
        is_taken = any(name.text == one.name.text for one in kept)
        return is_page and (is_taken or name.evidence < Evidence.TYPE)

    for column in wanted[: 2 * most]:
        if len(kept) == most or any(column.repeats(k.column) for k in kept if k.column.variety):
            continue
        name = Name("title", Evidence.STATED) if column is title else name_for(column)
        if (
            is_page
            and name == Name("title", Evidence.KNOWN_WORD)
            and samples[0].page.shared(headline)
        ):
            name = Name("heading", Evidence.ANY_CLASS)  # It is the title of a box on the page.
        is_rare = column.fill < 0.6 and column.variety and not column.label
        if is_rare and name.evidence is Evidence.NONE:
            continue
        is_text = column.first.kind is CellKind.TEXT
        if is_guess(name) and not (is_text and (guesses < _MAX_GUESSES or column.label)):
            continue
        if is_guess(name) and failures >= _MAX_GUESSES:
            continue  # Failed searches are the slowest, and the best guesses came first.
        hint = "value" if name.evidence is Evidence.NONE else name.text
        learned = learn_column(column, hint, columns)
        failures += learned is None and is_guess(name)
        result = learned and fitted(learned, column.first, hint, samples, typed=typed)
        if (
            result
            and _is_new(result[1], [one.values for one in kept])
            and (is_page or _varies(result[1]))
        ):
            name = final_name(column, name, result[0])
            guesses += (is_guessed := is_guess(name))
            if not is_guessed or guesses <= _MAX_GUESSES:
                kept.append(_Selected(column, name, *result))
    kept = kept if is_page else _with_old_price(kept)
    in_order = sorted(kept, key=lambda one: (one.column is not title, columns.index(one.column)))
    return _with_unique_names(in_order, kept)


def _with_old_price(kept: Sequence[_Selected]) -> list[_Selected]:
    """A second price that is always higher is the old one, if it is rarer or has a discount."""
    prices = [one for one in kept if one.name.text == "price"]
    names = {one.name.text for one in kept}
    for one, other in permutations(prices) if len(prices) == 2 and "old_price" not in names else ():
        old, new = amounts(one.column), amounts(other.column)
        is_higher = bool(old) and all(at in new and old[at] > new[at] for at in old)
        if is_higher and (len(old) < len(new) or "discount" in names):
            renamed = one._replace(name=one.name._replace(text="old_price"))
            return [renamed if each is one else each for each in kept]
    return list(kept)


def _with_unique_names(
    in_order: Sequence[_Selected], by_worth: Sequence[_Selected]
) -> dict[str, Field[Any]]:
    """The best of several prices is `price`. The rest are numbered in the order of the page."""
    surest = sorted(by_worth, key=lambda one: -one.name.evidence)
    owners = {one.name.text: one for one in reversed(surest) if one.name.text != "text"}
    fields: dict[str, Field[Any]] = {}
    for one in in_order:
        is_owner = owners.get(text := one.name.text) is one
        fields[text if is_owner else unused(one.name.spare or text, {*owners, *fields})] = one.field
    return fields


def _without_teasers(columns: Sequence[CellColumn]) -> list[CellColumn]:
    """Drops the values of other pages, which stand in cards with a picture and a link."""
    pages = {column.first_sample.page for column in columns}
    teasers = {page: _teasers(page) for page in pages}
    return [
        c
        for c in columns
        if (c.label or "").endswith(COLONS)
        or teasers[c.first_sample.page].row_of(c.first.element) is None
    ]


def _teasers(page: Page) -> RowSet:
    lists = (found.rows for found in page.shared(find_lists) if found.linked_share() > 0.8)
    cards = (rows for rows in lists if all(row.find(".//img") is not None for row in rows[:3]))
    return RowSet([row for rows in cards for row in rows if row.find(".//h1") is None])


def _remoteness(column: CellColumn, title: CellColumn | None) -> float:
    """A penalty for a text that is far from its page's title."""
    sample, at = column.first_sample, next(iter(column.cells))
    if not sample.is_whole_page or column.first.kind is not CellKind.TEXT:
        return 0
    cells = title.cells.get(at) if title else None
    heading = cells[0].element if cells else sample.page.shared(main_heading)
    start, own = (sample.text_map.within(e).start for e in (heading, column.first.element))
    return math.log1p(max(own - start, 4 * (start - own)) / 10)


def _without_extras(columns: Sequence[CellColumn], title: CellColumn | None) -> list[CellColumn]:
    """Keeps one link, one image, the whole texts, and those parts of texts that have a name."""

    def closeness(column: CellColumn) -> tuple[bool, float, float]:
        element = column.first.element
        around = (
            () if title is None else (title.first.element, *title.first.element.iterancestors())
        )
        is_titles = element in around or (bool(around) and around[0] in element.iterancestors())
        return is_titles and column.fill > 0.7, round(column.fill, 1), round(column.variety, 1)

    # The first of a row's tags or authors is not the row's own link.
    listed = {cell.element for c in columns if c.is_list for cell in next(iter(c.cells.values()))}
    own = [c for c in columns if c.first.element not in listed]
    kept = [
        max((c for c in own if c.first.kind is kind), key=closeness, default=None)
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
    name = name_for(part)
    has_name = name.evidence is not Evidence.NONE and name.text != "price"
    return is_whole_element and (element.tag == "time" or is_usual_link or has_name)


def _title(columns: Sequence[CellColumn]) -> CellColumn | None:
    """The column that names each record: its heading, or else the text of its link."""

    def prominence(column: CellColumn) -> tuple[bool, bool, float]:
        element = column.first.element
        is_link = element.tag == "a" or next(element.iterancestors("a"), None) is not None
        is_named = name_for(column).text in ("title", "name", "headline")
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
    usual = (c for c in texts if c.fill >= 0.6 and not c.is_list)
    full = [c for c in usual if c.variety >= 0.3 or (is_page and c.heading == "h1")]
    in_h1 = [c for c in full if c.heading == "h1"]
    if is_page:
        return max(list(filter(_is_headline, full)) or in_h1, key=prominence, default=None)
    best = max(in_h1 or full, key=prominence, default=None)
    return best if best and any(prominence(best)[:2]) else None


def _is_headline(column: CellColumn) -> bool:
    text, wanted = letters(column.first.text), column.first_sample.page.shared(headline)
    return text == wanted or (text in wanted and name_for(column).text == "title")


def headline(page: Page) -> str:
    """The letters of the page's own title."""
    return next((letters(title.value) for title in Headline().rank(page)), "")


def _varies(values: Sequence[Any]) -> bool:
    return any(value != values[0] for value in values)


def _is_new(values: Sequence[Any], others: Sequence[Sequence[Any]]) -> bool:
    present = [(at, value) for at, value in enumerate(values) if not is_absent(value)]
    return not any(all(other[at] == value for at, value in present) for other in others)


def _worth(column: CellColumn) -> float:
    """How likely a person is to want the column. Those below zero get no field."""
    cell, page = column.first, column.first_sample.page
    is_text = cell.kind is CellKind.TEXT
    score = 2 * column.fill + column.variety - 0.7 * column.ordinal - 2 * cell.is_part
    is_crumb = Region.NAVIGATION in regions_of(cell.element, page)
    score += 1.5 * bool(column.heading) + 2 * ("itemprop" in cell.element.attrib and not is_crumb)
    score += (2 if column.label.endswith(COLONS) else 0.7) if column.label else 0
    around = (cell.element, *cell.element.iterancestors("a", "button"))
    if is_text and column.variety < 0.5 and not column.heading and any(map(_is_button, around)):
        score -= 3
    if not column.first_sample.is_whole_page:
        return score - 0.8 + (math.log(column.length) / 4 if is_text else -0.5)
    is_label = cell.element.tag in ("dt", "label") or cell.text.endswith(COLONS)
    if is_text and is_label and not column.is_list:
        return 0  # Labels differ between pages only because their order does.
    score += 3 * (column.heading == "h1") + 0.5 * (Region.MAIN in regions_of(cell.element, page))
    score += math.log(max(map(len, column.cells.values())))  # A list holds many values.
    score -= 2.5 * (cell.kind is CellKind.LINK) + 1.5 * (cell.kind is CellKind.IMAGE)
    return score - 1 - 2.5 * is_peripheral(cell.element, page)


def _is_button(element: Element) -> bool:
    names = words_of(element.get("class", "")) if element.tag == "a" else ()
    return element.tag == "button" or "btn" in names or "button" in names
