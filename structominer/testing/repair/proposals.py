"""Decides which fields are broken on a new page, and what to propose for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from structominer.document import Document
from structominer.errors import ExtractionError, FieldError, SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import Setting, unknown_name
from structominer.page import Page
from structominer.sources.base import Source
from structominer.testing.fixtures import Fixture
from structominer.testing.repair.known import gives, mend_to_give
from structominer.testing.repair.mending import Mender
from structominer.testing.repair.same_page import same_page_among
from structominer.testing.repair.trials import (
    Scope,
    matches_of,
    read,
    reader_of,
    run,
    takes_every_match,
)
from structominer.testing.snapshots import as_stored


class Change(NamedTuple):
    """New sources for the definition at a path, such as `reviews.stars`."""

    path: str
    before: Sequence[Source]
    after: Sequence[Source]


class Repair(NamedTuple):
    """What came of one top-level field that did not work on the new page."""

    field: Field[Any]
    """With the changes made."""
    changes: list[Change]
    value: Any
    errors: list[FieldError]
    """Those that remain."""
    confirmed_by: str | None
    """What knew the value already. If nothing did, the user must look at the page."""
    fixtures: dict[str, bool]
    """Whether each fixture's expected value still comes out."""
    candidates: list[str]
    """Where the value might be, if no place stood out."""


def propose_repairs(
    cls: type[Document],
    page: Page,
    fixtures: Sequence[Fixture],
    stated: Mapping[str, Sequence[str]] | None = None,
) -> list[Repair]:
    """A repair, or the reason for none, for each field that is broken or finds nothing.

    `stated` gives values as the new page shows them, by field: one text, or one for each item.
    """
    stated = stated or {}
    if unknown := stated.keys() - cls._fields.keys():
        raise SchemaError(unknown_name(min(unknown), cls._fields, cls.__name__))
    workshop = _Workshop(cls(page.full, strict=False), fixtures)
    repairs = (workshop.repair(field, stated.get(name)) for name, field in cls._fields.items())
    return list(filter(None, repairs))


class _Workshop:
    def __init__(self, document: Document, fixtures: Sequence[Fixture]) -> None:
        self.meta = document._meta
        # Processors read earlier fields, so each repair must reach the fields after it.
        self.values = dict(document)
        self.new = _scope(document)._replace(document=self.values)
        self.same = same_page_among(fixtures, self.new.page)
        self.fixtures = sorted(fixtures, key=lambda fixture: fixture is not self.same)

    def repair(self, field: Field[Any], texts: Sequence[str] | None) -> Repair | None:
        name = field._name
        known = self.same.expected.get(name) if self.same else None
        witness = f"fixture {self.same.page.name}" if self.same else None
        if texts is not None:
            known, witness = _value_of(field, texts, self.new), "--value"
        if known is not None and gives(field, self.new, known):
            return None
        mended, doubts = (field, []) if texts else self._by_likeness(field)
        lacks_old_page = self.same is not None and self.same.problem(name) is not None
        if known and (texts or lacks_old_page or self._is_stuck(mended)):
            mended = mend_to_give(field, self.new, known) or mended
        changes = list(_changes(field, mended, name))
        mended = mended._compiled(Setting(name, None, self.meta))
        value, errors = run(mended, self.new)
        self.values[name] = value
        had_values = any(matches_of(field, _scope(f.document)) for f in self.fixtures) or known
        is_lost = had_values and not matches_of(mended, self.new)
        if not (changes or errors or doubts or texts or is_lost):
            return None
        is_confirmed = known is not None and gives(mended, self.new, known)
        checks = {
            fixture.page.name: gives(mended, _scope(fixture.document), fixture.expected[name])
            for fixture in self.fixtures
            if name in fixture.expected
        }
        return Repair(
            mended, changes, value, errors, witness if is_confirmed else None, checks, doubts
        )

    def _by_likeness(self, field: Field[Any]) -> tuple[Field[Any], list[str]]:
        working = [fixture for fixture in self.fixtures if fixture.problem(field._name) is None]
        old = [_scope(fixture.document) for fixture in working]
        is_same_page = self.same in working and bool(matches_of(field, old[0]))
        mender = Mender(is_same_page=is_same_page)
        return mender.mend(field, old, [self.new]), mender.doubts

    def _is_stuck(self, field: Field[Any]) -> bool:
        return not matches_of(field, self.new) or bool(run(field, self.new).errors)


def _scope(document: Document) -> Scope:
    assert document._page is not None
    page = document._page.full
    return Scope(page.root, page, document)


def _value_of(field: Field[Any], texts: Sequence[str], scope: Scope) -> Any:
    """What the field makes of the texts that the user copied from the page."""
    reader = reader_of(field)
    if reader is None or isinstance(reader, Collection):
        raise SchemaError(f"{field._name} holds records; --value is for values and lists of them")
    if len(texts) > 1 and not takes_every_match(field):
        raise SchemaError(f"{field._name} is one value, but --value gives it {len(texts)}")
    outcomes = [read(reader, text, scope) for text in texts]
    if errors := [error.moved(field._name) for outcome in outcomes for error in outcome.errors]:
        raise ExtractionError(errors, {})
    values = [as_stored(outcome.value) for outcome in outcomes]
    return values if takes_every_match(field) else values[0]


def _changes(before: Field[Any], after: Field[Any], path: str) -> Iterator[Change]:
    if before._declared_sources != after._declared_sources:
        yield Change(path, before._declared_sources, after._declared_sources)
    for name, part in before._parts.items():
        is_implied = name == "item" and takes_every_match(before) and not part._declared_sources
        yield from _changes(part, after._parts[name], path if is_implied else f"{path}.{name}")
