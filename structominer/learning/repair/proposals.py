"""Decides which fields are broken on a new page, and what to propose for each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from structominer.document import Document
from structominer.errors import ExtractionError, FieldError, SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import unknown_name
from structominer.fields.description import children_of, compile_field
from structominer.learning.repair.known import gives, mend_to_give
from structominer.learning.repair.mending import Mender
from structominer.learning.repair.same_page import same_page_among
from structominer.learning.repair.trials import (
    Outcome,
    Scope,
    matches_of,
    read,
    reader_of,
    run,
    takes_every_match,
)
from structominer.page import Page
from structominer.sources.base import Source
from structominer.storage import as_stored
from structominer.testing.fixtures import Fixture


class Change(NamedTuple):
    """New sources for the definition at a path, such as `reviews.stars`."""

    path: str
    before: Sequence[Source]
    after: Sequence[Source]


class Known(NamedTuple):
    """The value that a field should give on the new page, and who says so."""

    value: Any
    witness: str
    is_all_there_is: bool
    """Whether no old page shows where it stood."""


class Repair(NamedTuple):
    """What came of one top-level field that did not work on the new page."""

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
    candidates: list[str]
    """Where the value might be, if no place stood out."""
    may_be_sound: bool
    """Whether the page may just have another value, or none, as some fixtures have none."""

    @property
    def value(self) -> Any:
        return self.outcomes[0].value

    @property
    def errors(self) -> list[FieldError]:
        return self.outcomes[0].errors


def propose_repairs(
    cls: type[Document],
    pages: Sequence[Page],
    fixtures: Sequence[Fixture],
    stated: Mapping[str, Sequence[str]] | None = None,
) -> list[Repair]:
    """A repair, or the reason for none, for each field that is broken on the first page.

    Further pages help to choose between sources. `stated` gives values as the first page shows
    them, by field: one text, or one for each item.
    """
    stated = stated or {}
    if unknown := stated.keys() - cls._fields.keys():
        raise SchemaError(unknown_name(min(unknown), cls._fields, cls.__name__))
    workshop = _Workshop([cls(page.full, strict=False) for page in pages], fixtures)
    repairs = (workshop.repair(field, stated.get(name)) for name, field in cls._fields.items())
    return list(filter(None, repairs))


class _Workshop:
    def __init__(self, documents: Sequence[Document], fixtures: Sequence[Fixture]) -> None:
        self.meta = documents[0]._meta
        # Processors read earlier fields, so each repair must reach the fields after it.
        self.values = [dict(document) for document in documents]
        self.scopes = [
            _scope(document)._replace(document=values)
            for document, values in zip(documents, self.values, strict=True)
        ]
        self.new = self.scopes[0]
        self.same = same_page_among(fixtures, self.new.page)
        self.fixtures = sorted(fixtures, key=lambda fixture: fixture is not self.same)

    def repair(self, field: Field[Any], texts: Sequence[str] | None) -> Repair | None:
        name, known = field._name, self._known(field, texts)
        if known and gives(field, self.new, known.value):
            return None
        working = [fixture for fixture in self.fixtures if fixture.problem(name) is None]
        old = [_scope(fixture.document) for fixture in working]
        is_same_page = self.same in working and bool(matches_of(field, old[0]))
        mender = Mender(self.new.page, is_same_page=is_same_page)
        mended, doubts = field if texts else mender.mend(field, old, self.scopes), mender.doubts
        if known and (known.is_all_there_is or self._falls_short(mended, known.value)):
            mended = mend_to_give(field, self.new, known.value, old) or mended
        changes = list(_changes(field, mended, name))
        mended = compile_field(mended, name, self.meta)
        outcomes = [run(mended, scope) for scope in self.scopes]
        for values, outcome in zip(self.values, outcomes, strict=True):
            values[name] = outcome.value
        found_before = [bool(matches_of(field, _scope(f.document))) for f in self.fixtures]
        is_lost = any(found_before) and not matches_of(mended, self.new)
        if not (changes or outcomes[0].errors or doubts or known or is_lost):
            return None
        is_confirmed = known is not None and gives(mended, self.new, known.value)
        should_be_there = is_lost and (known is not None or all(found_before))
        is_in_doubt = texts or outcomes[0].errors or should_be_there or (doubts and not is_lost)
        checks = self._checks(mended)
        return Repair(
            mended, changes, outcomes, known, is_confirmed, checks, doubts, not is_in_doubt
        )

    def _falls_short(self, field: Field[Any], known: Any) -> bool:
        """Whether the field finds nothing, or a list that lacks some of the known items."""
        value = run(field, self.new).value
        if isinstance(value, list) and isinstance(known, list):
            return any(item not in value for item in known)
        return not matches_of(field, self.new)

    def _known(self, field: Field[Any], texts: Sequence[str] | None) -> Known | None:
        if texts:
            return Known(_value_of(field, texts, self.new), "--value", True)
        if self.same is None or field._name not in self.same.expected:
            return None
        is_outdated = self.same.problem(field._name) is not None
        return Known(self.same.expected[field._name], f"fixture {self.same.page.name}", is_outdated)

    def _checks(self, field: Field[Any]) -> dict[str, bool]:
        return {
            fixture.page.name: gives(field, _scope(fixture.document), fixture.expected[field._name])
            for fixture in self.fixtures
            if field._name in fixture.expected
        }


def _scope(document: Document) -> Scope:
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
    for name, part in children_of(before).items():
        is_implied = name == "item" and takes_every_match(before) and not part._declared_sources
        yield from _changes(
            part, children_of(after)[name], path if is_implied else f"{path}.{name}"
        )
