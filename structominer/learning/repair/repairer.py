"""Decides which fields are broken on a new page, and what to propose for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from structominer.document import Document
from structominer.engine import read_text
from structominer.errors import ExtractionError, FieldError, SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import unknown_name
from structominer.fields.description import children_of, compile_field, describe
from structominer.learning.repair.by_similarity import SimilarityRepairer, scopes_inside
from structominer.learning.repair.by_value import gives, is_value, repair_to_give
from structominer.learning.repair.locations import PageIndex
from structominer.learning.repair.scopes import (
    Outcome,
    Scope,
    matches_of,
    read_match,
    reader_of,
    run_field,
)
from structominer.learning.text_map import without_spaces
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import text_of
from structominer.storage import as_stored
from structominer.values.text import Element

_MIN_SHARE = 0.6
_LONGEST_COUNTED = 40
_SAMPLED_ITEMS = 20


class SavedPage(NamedTuple):
    """A page of the old design, with the values that its snapshot holds."""

    name: str
    page: Page
    expected: Mapping[str, Any]


class Change(NamedTuple):
    """New sources for the definition at a path, such as `reviews.stars`."""

    path: str
    before: Sequence[Source]
    after: Sequence[Source]


class Known(NamedTuple):
    """The value that a field should give on the new page, and where that comes from."""

    value: Any
    origin: str
    has_no_old_location: bool
    """Whether no old page shows where it stood."""


class Repair(NamedTuple):
    """The result for one top-level field that did not work on the new page."""

    field: Field[Any]
    """With the changes made."""
    changes: list[Change]
    outcomes: list[Outcome]
    """What it then gives on each new page."""
    known: Known | None
    is_confirmed: bool
    """Whether it gives the known value. If not, the user must look at the page."""
    fixtures: dict[str, bool]
    """Whether each fixture's expected value still comes out."""
    candidates: list[tuple[Element, Any]]
    """Where the value might be and what it would be, if no place stood out."""
    lost: list[str]
    """The paths of the children that found something on the old pages, and find nothing now."""
    may_be_sound: bool
    """Whether the field may be intact: the page may have another value, or none, as some fixtures
    do.
    """

    @property
    def value(self) -> Any:
        return self.outcomes[0].value

    @property
    def errors(self) -> list[FieldError]:
        return self.outcomes[0].errors


def propose_repairs(
    cls: type[Document],
    pages: Sequence[Page],
    fixtures: Sequence[SavedPage],
    stated: Mapping[str, Sequence[str]] | None = None,
) -> list[Repair]:
    """A repair, or the reason for none, for each field that is broken on the first page.

    Further pages help to choose between sources. `stated` gives values as the first page shows
    them, by field: one text, or one for each item.
    """
    stated, fields = stated or {}, describe(cls).fields
    if unknown := stated.keys() - fields.keys():
        raise SchemaError(unknown_name(min(unknown), fields, cls.__name__))
    repairer = _Repairer(cls, pages, fixtures)
    repairs = (repairer.repair(info.definition, stated.get(name)) for name, info in fields.items())
    return list(filter(None, repairs))


class _Repairer:
    def __init__(
        self, cls: type[Document], pages: Sequence[Page], fixtures: Sequence[SavedPage]
    ) -> None:
        self.meta = describe(cls).meta
        # Processors read earlier fields, so each repair must reach the fields after it.
        self.values = [dict(cls(page.full, strict=False)) for page in pages]
        self.scopes = list(map(_scope, pages, self.values))
        self.new = self.scopes[0]
        old = [(one, _scope(one.page, cls(one.page.full, strict=False))) for one in fixtures]
        fields = [info.definition for info in describe(cls).fields.values()]
        same = _same_page_among(fields, [scope for _, scope in old], self.new.page)
        self.same = None if same is None else fixtures[same]
        self.old = sorted(old, key=lambda pair: pair[0] is not self.same)

    def repair(self, field: Field[Any], texts: Sequence[str] | None) -> Repair | None:
        name, passing = describe(field).name, self._checks(field)
        known = self._known(field, texts, passing)
        if known and gives(field, self.new, known.value):
            return None
        old = [scope for fixture, scope in self.old if passing.get(fixture.name)]
        is_same_page = bool(self.same and passing.get(self.same.name) and matches_of(field, old[0]))
        repairer = SimilarityRepairer(self.new.page, is_same_page=is_same_page)
        repaired = field if texts else repairer.repair(field, old, self.scopes)
        doubts = repairer.doubts
        if known and (known.has_no_old_location or self._falls_short(repaired, known.value)):
            repaired = repair_to_give(field, self.new, known.value, old) or repaired
        changes = list(_changes(field, repaired, name))
        repaired = compile_field(repaired, name, self.meta)
        outcomes = [run_field(repaired, scope) for scope in self.scopes]
        for values, outcome in zip(self.values, outcomes, strict=True):
            values[name] = outcome.value
        found_before = [bool(matches_of(field, scope)) for _, scope in self.old]
        is_lost = any(found_before) and not matches_of(repaired, self.new)
        lost = list(_lost_children(repaired, field, [self.new], old, name))
        if not (changes or outcomes[0].errors or doubts or known or is_lost or lost):
            return None
        is_confirmed = known is not None and is_value(outcomes[0], known.value)
        should_be_there = is_lost and (known is not None or all(found_before))
        is_in_doubt = texts or outcomes[0].errors or should_be_there or (doubts and not is_lost)
        checks = self._checks(repaired) if changes else passing
        return Repair(
            repaired, changes, outcomes, known, is_confirmed, checks, doubts, lost, not is_in_doubt
        )

    def _falls_short(self, field: Field[Any], known: Any) -> bool:
        """Whether the field finds nothing, or a list that lacks some of the known items."""
        value = run_field(field, self.new).value
        if isinstance(value, list) and isinstance(known, list):
            return not set(map(repr, known)) <= set(map(repr, value))
        return not matches_of(field, self.new)

    def _known(
        self, field: Field[Any], texts: Sequence[str] | None, passing: Mapping[str, bool]
    ) -> Known | None:
        if texts:
            return Known(_value_of(field, texts, self.new), "--value", True)
        if self.same is None or self.same.name not in passing:
            return None
        value = self.same.expected[describe(field).name]
        return Known(value, f"fixture {self.same.name}", not passing[self.same.name])

    def _checks(self, field: Field[Any]) -> dict[str, bool]:
        name = describe(field).name
        return {
            fixture.name: gives(field, scope, fixture.expected[name])
            for fixture, scope in self.old
            if name in fixture.expected
        }


def _scope(page: Page, document: Mapping[str, Any]) -> Scope:
    return Scope(page.full.root, page.full, document)


def _value_of(field: Field[Any], texts: Sequence[str], scope: Scope) -> Any:
    """What the field makes of the texts that the user copied from the page."""
    reader = reader_of(field)
    if reader is None or isinstance(reader, Collection):
        raise SchemaError(
            f"{describe(field).name} holds records; --value is for values and lists of them"
        )
    if len(texts) > 1 and not describe(field).has_item_per_match:
        raise SchemaError(f"{describe(field).name} is one value, but --value gives it {len(texts)}")
    outcomes = [read_match(reader, text, scope) for text in texts]
    if errors := [
        error.moved(describe(field).name) for outcome in outcomes for error in outcome.errors
    ]:
        raise ExtractionError(errors, {})
    values = [as_stored(outcome.value) for outcome in outcomes]
    return values if describe(field).has_item_per_match else values[0]


def _lost_children(
    repaired: Field[Any], field: Field[Any], new: Sequence[Scope], old: Sequence[Scope], path: str
) -> Iterator[str]:
    if reader_of(field) is not None or not (new := scopes_inside(repaired, new)):
        return
    old = scopes_inside(field, old)
    for name, child in children_of(field).items():
        now, below = children_of(repaired)[name], _path_of(field, name, path)
        if any(matches_of(now, scope) for scope in new):
            yield from _lost_children(now, child, new, old, below)
        elif any(matches_of(child, scope) for scope in old):
            yield below


def _path_of(parent: Field[Any], name: str, path: str) -> str:
    is_item = name == "item" and describe(parent).has_item_per_match
    return path if is_item and not describe(children_of(parent)[name]).sources else f"{path}.{name}"


def _changes(before: Field[Any], after: Field[Any], path: str) -> Iterator[Change]:
    if describe(before).sources != describe(after).sources:
        yield Change(path, describe(before).sources, describe(after).sources)
    for name, part in children_of(before).items():
        yield from _changes(part, children_of(after)[name], _path_of(before, name, path))


def _same_page_among(fields: Sequence[Field[Any]], old: Sequence[Scope], page: Page) -> int | None:
    """The index of the old page that is an earlier version of the page, if one is."""
    shares = [_share_in_common(fields, scope, page) for scope in old]
    return shares.index(max(shares)) if shares and max(shares) >= _MIN_SHARE else None


def _texts_read(field: Field[Any], scope: Scope) -> Iterator[str]:
    info, matches = describe(field), matches_of(field, scope)
    for match in matches[:: len(matches) // _SAMPLED_ITEMS + 1]:
        if info.reads_text:
            yield read_text(field, match, scope.page)
        elif info.kind == "record" or info.has_item_per_match:
            for child in children_of(field).values():
                yield from _texts_read(child, scope._replace(match=match))
        else:
            yield text_of(match, scope.page)


def _share_in_common(fields: Sequence[Field[Any]], scope: Scope, page: Page) -> float:
    """The share of the fields' text in the scope that is also on the page; 3 for equal pages."""
    if scope.page.markup == page.markup:
        return 3
    old, new = scope.page.shared(PageIndex), page.full.shared(PageIndex)
    read = {without_spaces(text) for field in fields for text in _texts_read(field, scope)}
    # Another product's page may list this one, but not in its title.
    in_title = (text for text in read if len(text) > 3 and text.casefold() in old.title)
    if new.title and any(text.casefold() not in new.title for text in in_title):
        return 0
    markup = without_spaces(page.text or "")
    sizes = {text: min(len(text), _LONGEST_COUNTED) for text in read}
    found = sum(size for text, size in sizes.items() if text in new.text_map.text or text in markup)
    return found / max(sum(sizes.values()), 1)
