"""Which of its sources' matches a field reads. Nothing here converts, or runs a processor."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, compress, count
from operator import lt, not_
from typing import Any, NamedTuple, TypeAlias

from lxml import etree

from structominer.analysis.visibility import Prominence
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.dicts import DictField
from structominer.fields.records import RECORD_TEXT, StructuredField
from structominer.page import Page
from structominer.sources.columns import TextColumn, take_matches
from structominer.sources.matches import (
    Found,
    MachineText,
    Match,
    attribute_name,
    element_of,
    is_blank,
    prominence_of,
    text_of,
    value_attribute,
)
from structominer.sources.selectors import Selector
from structominer.values.columns import Groups, covered, grouped, take
from structominer.values.text import Element

Read: TypeAlias = "Groups[Match] | None"
"""A field's matches if they are read already, as a `TextColumn` of what that field reads."""

FEW_SCOPES = 2
"""Fewer are searched more quickly one by one."""
_NOTHING = (None, "")


class Picks(NamedTuple):
    """The scopes that have a match, by their indexes, and those that could not be searched."""

    rows: Sequence[int]
    matches: Sequence[Match]
    texts: Sequence[str]
    errors: dict[int, Exception]


def read_text(field: Field[Any], match: Match, page: Page) -> str:
    """The raw text of a match, which is empty if the match is blank to the field."""
    if not field._reads_text:
        return RECORD_TEXT if not is_blank(match) or has_item(field, match, page) else ""
    text = field._read(match, page)
    return text if field._re is None else field._capture(text)


def _read_texts(field: Field[Any], matches: Sequence[Match], page: Page) -> Sequence[str]:
    if not field._reads_text:
        return [read_text(field, match, page) for match in matches]
    texts = field._read_column(matches, page)
    return texts if field._re is None else [field._capture(text) for text in texts]


def pick(field: Field[Any], scope: Match, page: Page) -> tuple[Match | None, str]:
    """The first of the most prominent matches that are not blank, and its text."""
    best: tuple[Match | None, str] = _NOTHING
    best_prominence = -1
    for source in field._sources:
        matches = source.find(scope, page)
        if len(matches) == 1 and len(field._sources) == 1:
            text = read_text(field, matches[0], page)
            return (matches[0], text) if text else _NOTHING
        for match in matches:
            prominence = prominence_of(match, page)
            if prominence > best_prominence and (text := read_text(field, match, page)):
                if prominence is Prominence.SHOWN:
                    return match, text
                best, best_prominence = (match, text), prominence
    return best


def pick_each(field: Field[Any], scopes: Sequence[Match], page: Page) -> Picks:
    """What `pick` gives for each scope."""
    if field._reads_scope and field._reads_text:
        try:
            return _filled(scopes, _read_texts(field, scopes, page))
        except ConversionError:
            pass  # One by one, the error is put down to its row.
    picks, undecided = Picks((), (), (), {}), None
    if len(scopes) >= FEW_SCOPES:
        with suppress(ConversionError):
            picks, undecided = _pick_plain_matches(field, scopes, page)
    if undecided is not None and not undecided:
        return picks
    rows, matches, texts = list(picks.rows), list(picks.matches), list(picks.texts)
    for row in range(len(scopes)) if undecided is None else undecided:
        try:
            match, text = pick(field, scopes[row], page)
        except ConversionError as error:
            picks.errors[row] = error.with_traceback(None)
            continue
        if match is not None:
            rows.append(row)
            matches.append(match)
            texts.append(text)
    return Picks(rows, matches, texts, picks.errors)


def picks_of(matches: Sequence[Match]) -> Picks:
    """The matches of a `Read` that are not blank."""
    assert isinstance(matches, TextColumn)
    return _filled(matches, matches.texts)


def _filled(matches: Sequence[Match], texts: Sequence[str]) -> Picks:
    """The picks of rows that have one match each."""
    if all(texts):
        return Picks(range(len(texts)), matches, texts, {})
    rows = list(compress(count(), texts))
    return Picks(rows, take_matches(matches, rows), list(filter(None, texts)), {})


def _pick_plain_matches(
    field: Field[Any], scopes: Sequence[Match], page: Page
) -> tuple[Picks, Sequence[int]]:
    """The scopes whose first filled match has no rival, and those that `pick` has to decide."""
    found = field._sources[0].find_each(scopes, page)
    has_fallback = len(field._sources) > 1
    if found.has_one_each:
        picks = _filled(found.items, _read_texts(field, found.items, page))
        if not has_fallback:
            return picks, ()
    else:
        picks = _first_filled(field, found, page)
    (rows, matches, texts, _), (_, starts, stops) = picks, found
    doubtful = {
        at
        for at, row in enumerate(rows)
        if (has_fallback or stops[row] - starts[row] > 1)
        and prominence_of(matches[at], page) is not Prominence.SHOWN
    }
    undecided = take(rows, doubtful)
    if has_fallback:
        undecided += set(range(len(scopes))).difference(rows)
    if doubtful:
        sure = [at for at in range(len(rows)) if at not in doubtful]
        picks = Picks(take(rows, sure), take_matches(matches, sure), take(texts, sure), {})
    return picks, undecided


def _first_filled(field: Field[Any], found: Groups[Match], page: Page) -> Picks:
    """Each row's first match that is not blank."""
    items, starts, stops = found
    rows = list(compress(count(), map(lt, starts, stops)))
    chosen = take(starts, rows)
    matches = take_matches(items, chosen)
    texts = _read_texts(field, matches, page)
    if all(texts):
        return Picks(rows, matches, texts, {})
    blank = list(compress(rows, map(not_, texts)))
    rows, chosen = list(compress(rows, texts)), list(compress(chosen, texts))
    texts = list(filter(None, texts))
    if later := covered([starts[row] + 1 for row in blank], take(stops, blank)):
        later_texts = _read_texts(field, take_matches(items, later), page)
        indexes, filled_texts = list(compress(later, later_texts)), list(filter(None, later_texts))
        for row in blank:
            at = bisect_right(indexes, starts[row])
            if at < len(indexes) and indexes[at] < stops[row]:
                rows.append(row)
                chosen.append(indexes[at])
                texts.append(filled_texts[at])
    return Picks(rows, take_matches(items, chosen), texts, {})


def item_matches(field: Collection[Any], scope: Match, page: Page) -> Sequence[Match]:
    """What a list or dict makes its items from: those of the first source with more than blanks."""
    return keyed_matches(field, scope, page)[1]


def keyed_matches(
    field: Collection[Any], scope: Match, page: Page
) -> tuple[Sequence[Match] | None, Sequence[Match]]:
    """The `item_matches`, after their keys if they are the entries of an object."""
    if field._makes_own_items:
        return None, field._find_items(scope, page)
    key = field._children.get("key")
    blanks: Sequence[Match] = ()
    for source in field._sources:
        if key is not None and not key._declared_sources and not isinstance(source, Selector):
            objects = source.find(scope, page)
            only = objects[0] if len(objects) == 1 else None
            if isinstance(only, Found) and (entries := only.entries()):
                return [_Key(key) for key, _ in entries], [item for _, item in entries]
        matches = source.find_all(scope, page)
        if len(field._sources) == 1 or any(has_item(field, match, page) for match in matches):
            blanks = matches
            break
        blanks = blanks or matches
    if isinstance(field, DictField) and field._needs_object and not all(map(is_blank, blanks)):
        raise ConversionError("the match is not a JSON object, so it has no keys", "pass key=")
    return None, blanks


class _Key(Found):
    """The key of a JSON object, whose whitespace counts."""

    __slots__ = ("_key",)

    def __init__(self, key: str) -> None:
        self._key = key

    @property
    def text(self) -> str:
        return MachineText(self._key)


def item_matches_of_each(
    field: Collection[Any], scopes: Sequence[Match], page: Page, errors: dict[int, Exception]
) -> Groups[Match]:
    """The `item_matches` of each scope, one run after the other. Failures go into `errors`."""
    source, *fallbacks = field._sources
    is_selector = isinstance(source, Selector) and not source.is_scope
    if is_selector and len(scopes) >= FEW_SCOPES and not (fallbacks or field._makes_own_items):
        with suppress(ConversionError):
            return _without_overlaps(source.find_each(scopes, page))
    found: list[Sequence[Match]] = []
    for row, scope in enumerate(scopes):
        try:
            found.append(item_matches(field, scope, page))
        except ConversionError as error:
            found.append(())
            errors[row] = error.with_traceback(None)
    return Groups(found[0], [0], [len(found[0])]) if len(found) == 1 else grouped(found)


def _without_overlaps(found: Groups[Match]) -> Groups[Match]:
    """Each match is copied for each row that has it, so that no two rows share an item."""
    items, starts, stops = found
    if starts[0] == 0 and stops[-1] == len(items) and starts[1:] == stops[:-1]:
        return found
    indexes, starts, stops = grouped(list(map(range, starts, stops)))
    return Groups(take_matches(items, indexes), starts, stops)


def has_item(field: Field[Any], match: Match, page: Page) -> bool:
    """Whether a child of the field finds anything in the match."""
    return any(finds(child, match, page) for child in field._children.values())


def first_match(field: Field[Any], scope: Match, page: Page) -> Match | None:
    """The match that the value comes from. For a list or dict, that of its first item."""
    try:
        if not isinstance(field, Collection):
            return pick(field, scope, page)[0]
        matches = item_matches(field, scope, page)
        return next((match for match in matches if has_item(field, match, page)), None)
    except ConversionError:
        return None


def finds(field: Field[Any], scope: Match, page: Page) -> bool:
    """Whether the field is not missing: it has something to convert, or to fail on."""
    if isinstance(field, Collection):
        return first_match(field, scope, page) is not None
    if not any(source.reads_page for source in field._sources):
        return False
    try:
        return pick(field, scope, page)[0] is not None
    except ConversionError:
        return True


def unmatched_rows(field: Field[Any], scopes: Sequence[Match], page: Page) -> set[int]:
    """The scopes in which no source is known to find anything, even a blank."""
    rows = set(range(len(scopes)) if len(scopes) >= FEW_SCOPES else ())
    try:
        for source in field._sources if rows else ():
            _, starts, stops = source.find_each(scopes, page)
            rows.difference_update(compress(count(), map(lt, starts, stops)))
    except ConversionError:
        return set()
    return rows


def why_missing(field: Field[Any], scope: Match, page: Page, is_unmatched: bool) -> ConversionError:
    """The error of a required field that has no value in the scope."""
    hint = None
    found = [] if is_unmatched else [m for one in field._sources for m in one.find(scope, page)]
    if not found:
        reason = "missing: nothing matched"
    elif first_match(field, scope, page) is not None:
        reason = "missing: a preprocessor returned None"
    elif field._re and (text := next(filter(None, (field._read(m, page) for m in found)), None)):
        reason = f"missing: no match fits re={field._re.pattern!r}"
        hint = f"the first has the text {text[:80]!r}"
    else:
        reason = "missing: every match is blank"
    hint = hint or hint_for(field, scope, page)
    return ConversionError(reason, hint or "correct the source, or pass optional=True")


def hint_for(field: Field[Any], scope: Match, page: Page) -> str | None:
    """What to change, given that the field found nothing."""
    hints = (source.hint(scope, page) for source in field._sources)
    return page.hint() or next(filter(None, hints), None)


class Remainder(Found):
    """A record's element as a number on `.` sees it: without what the other children read."""

    __slots__ = ("_element", "_page", "_taken")

    def __init__(self, element: Element, taken: set[Element], page: Page) -> None:
        self._element = element
        self._taken = taken - {element}
        self._page = page

    @property
    def text(self) -> str:
        return text_of(self._element, self._page)

    @property
    def number_text(self) -> str:
        from structominer.analysis.number_text import number_text

        return number_text(self._element, self._taken) or value_attribute(self._element)

    @property
    def element(self) -> Element:
        return self._element


def remainder_of(record: StructuredField[Any], scope: Match, page: Page) -> Match:
    """What a number that reads the record's own element gets in its place."""
    if not isinstance(scope, etree._Element):
        return scope
    return Remainder(scope, set(_read_by_children(record, scope, page)), page)


def _read_by_children(field: Field[Any], scope: Match, page: Page) -> Iterable[Element]:
    skipped = field._remainder_readers if isinstance(field, StructuredField) else ()
    children = (child for name, child in field._children.items() if name not in skipped)
    return chain.from_iterable(_elements_read(child, scope, page) for child in children)


def _elements_read(field: Field[Any], scope: Match, page: Page) -> Iterable[Element]:
    """The elements whose text the field's value is made of."""
    match = first_match(field, scope, page)
    if match is None:
        return ()
    if field._children:
        matches = item_matches(field, scope, page) if isinstance(field, Collection) else [match]
        return chain.from_iterable(_read_by_children(field, one, page) for one in matches)
    if isinstance(match, str) and element_of(match) is None:
        nodes = (node for source in field._sources for node in source.nodes_behind(scope, page))
        match = next(nodes, "")
    element = element_of(match)
    is_text = element is not None and not (attribute_name(match) or field._reads_attribute(element))
    return (element,) if is_text and element is not None else ()
