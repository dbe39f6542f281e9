"""`structominer repair`."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path

import click

from structominer.batch.job import load_options
from structominer.cli.fixture_pages import fixtures_root, load_as_saved
from structominer.cli.inputs import context_options, entries_at, page_options
from structominer.cli.messages import printable
from structominer.errors import FieldError
from structominer.fields.description import describe
from structominer.learning.repair import Repair, SavedPage, propose_repairs
from structominer.loading import load_class
from structominer.monitoring.explain.formatting import counted, located, one_line, shown
from structominer.sources.base import Source
from structominer.sources.context import Context
from structominer.storage import StorageError
from structominer.testing.fixtures import Fixture, fixtures_of

_MAX_VALUE_LENGTH = 300
_MAX_PAGES = 20
_VALUES_SHOWN = 5


@click.command("repair")
@click.argument("document", metavar="CLASS")
@click.argument("pages", metavar="NEW_PAGE...", nargs=-1, required=True)
@click.option(
    "--value",
    "values",
    metavar="FIELD=TEXT",
    multiple=True,
    help="A field's value as the new page shows it. Repeat it for each item of a list.",
)
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds fixtures/, if not this one, tests or the class's own.",
)
@page_options
@context_options
def command(
    document: str,
    pages: tuple[str, ...],
    values: tuple[str, ...],
    root: Path | None,
    url: str | None,
    encoding: str | None,
    fetched: datetime | None,
    context: dict[str, str] | None,
) -> None:
    """Propose a source for each field that is broken on a page. No file is changed.

    CLASS is pages.py:Product or package.module:Class. Further pages of the new design, or a
    folder of them, help it to choose; it reads the first 20. It exits with 1 if some field is
    broken and it has nothing to propose.
    """
    cls = load_class(document)
    roots = (
        [fixtures_root(root)]
        if root
        else [Path(), Path("tests"), Path(inspect.getfile(cls)).parent]
    )
    fixtures = fixtures_of(cls, roots)
    if not fixtures and not values:
        raise StorageError(
            f"{cls.__name__} has no fixture with a snapshot; save a page on which it works with "
            "`structominer fixture add`, say where fixtures/ is with --root, or give --value"
        )
    options = load_options(cls, url, encoding, fetched, context)
    entries = list(islice((one for page in pages for one in entries_at(page, options)), _MAX_PAGES))
    names = [entry.source for entry in entries]
    loaded = [load_as_saved(entry, options) for entry in entries]
    if len(names) > len(pages):
        print(printable(f"On {names[0]}, checked on {counted(len(names) - 1, 'more page')}:\n"))
    repairs = propose_repairs(cls, loaded, list(map(saved_page, fixtures)), _parse_values(values))
    for repair in repairs:
        print(printable("\n".join(_lines(repair, names))), end="\n\n")
    proposed = sum(bool(repair.changes) for repair in repairs)
    if proposed:
        print(f"Proposed changes to {counted(proposed, 'field')}. No file was edited.")
    else:
        print("Nothing to propose." if repairs else "No field is broken on this page.")
    sys.exit(
        any(repair.errors or not (repair.changes or repair.may_be_sound) for repair in repairs)
    )


def saved_page(fixture: Fixture) -> SavedPage:
    """A fixture as plain data, with its page read as its class reads it."""
    assert fixture.snapshot is not None
    saved = fixture.snapshot
    options = load_options(
        fixture.cls, saved.url, saved.encoding, saved.fetched, saved.page_context
    )
    return SavedPage(fixture.page.name, options.load(fixture.page), fixture.expected)


def _parse_values(values: Sequence[str]) -> dict[str, list[str]]:
    stated: dict[str, list[str]] = {}
    for value in values:
        name, _, text = value.partition("=")
        if not text.strip():
            raise click.UsageError(f"write --value as FIELD=TEXT, not {value!r}")
        stated.setdefault(name.strip(), []).append(text)
    return stated


def _lines(repair: Repair, pages: Sequence[str]) -> Iterator[str]:
    name = describe(repair.field).name
    for path, before, after in repair.changes:
        yield from (path, f"  - {_sources_text(before)}", f"  + {_sources_text(after)}")
    if not repair.changes:
        yield f"{name}: no proposal"
    if repair.changes or not repair.errors:
        yield f"  gives    {shown(repair.value, _MAX_VALUE_LENGTH)}"
    if repair.known and not repair.is_confirmed:
        known = shown(repair.known.value, _MAX_VALUE_LENGTH)
        yield f"  known    {known}, from {repair.known.origin}"
    yield from (f"  lost     {path} finds nothing in any record" for path in repair.lost)
    for error in _first_of_each_field(repair.errors):
        text = "" if error.raw is None else f" in {shown(error.raw, 60)}"
        yield f"  error    {one_line(f'{error.path}: {error.reason}')}{text}"
        if error.raw is not None and error.hint:
            yield f"  fix      {one_line(error.hint)}"
    yield from (f"  maybe    {located(e)}: {shown(value, 60)}" for e, value in repair.candidates)
    yield from _checks(repair, pages) if repair.changes else [_advice(repair)]


def _first_of_each_field(errors: Sequence[FieldError]) -> list[FieldError]:
    firsts: dict[str, FieldError] = {}
    for error in errors:
        firsts.setdefault(re.sub(r"\[.*?\]", "", error.path), error)
    return list(firsts.values())


def _checks(repair: Repair, pages: Sequence[str]) -> Iterator[str]:
    if repair.known and repair.is_confirmed:
        yield f"  checked  that is the value from {repair.known.origin}"
    else:
        yield "  confirm  no fixture vouches for that value; see that it is right for this page"
    yield from _other_pages(repair, pages)
    if failing := [name for name, passes in repair.fixtures.items() if not passes]:
        yield f"  beware   it fails on {', '.join(failing)}: replace fixtures of the old design"
    elif repair.fixtures:
        yield f"  checked  passes on {counted(len(repair.fixtures), 'fixture')}"


def _other_pages(repair: Repair, pages: Sequence[str]) -> Iterator[str]:
    """The first few values, and every page that gives none."""
    with_values = 0
    for page, (value, errors) in zip(pages[1:], repair.outcomes[1:], strict=True):
        has_value = not errors and value not in (None, [])
        with_values += has_value
        if not has_value or with_values <= _VALUES_SHOWN:
            yield f"  also     {page}: {one_line(errors[0].reason) if errors else shown(value)}"
    if with_values > _VALUES_SHOWN:
        yield f"  also     a value on {counted(with_values - _VALUES_SHOWN, 'more page')}"


def _advice(repair: Repair) -> str:
    option = f"--value '{describe(repair.field).name}=TEXT ON THE PAGE'"
    if repair.may_be_sound:
        return f"  note     that may be right for this page; if not, give {option}"
    if any(isinstance(source, Context) for source in describe(repair.field).sources):
        return "  needs    its value from outside the page: give --context NAME=VALUE"
    if repair.known and repair.known.origin == "--value":
        return "  needs    a text that the page shows by itself; no source gives this one"
    if repair.errors and repair.errors[0].raw is not None and not repair.candidates:
        return (
            "  needs    another option or preprocessor: the source is right, but the text changed"
        )
    return f"  needs    the new version of a fixture's page, or {option}"


def _sources_text(sources: Sequence[Source]) -> str:
    if not sources:
        return "(no source)"
    return repr(sources[0]) if len(sources) == 1 else repr(list(sources))
