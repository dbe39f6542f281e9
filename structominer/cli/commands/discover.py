"""`structominer discover`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from structominer.analysis.visibility import visible_text
from structominer.batch.entries import LoadOptions
from structominer.cli.class_output import as_comments, check_output, output_options, print_class
from structominer.cli.inputs import load_entry, page_entries, page_options
from structominer.cli.messages import printable
from structominer.document import Document
from structominer.fields.description import describe
from structominer.learning.discovery import discover, find_lists
from structominer.monitoring.explain.formatting import counted, one_line, start_tag
from structominer.page import Page
from structominer.sources.matches import element_of

_SHOWN = 3
_OTHER_LISTS = 4
_WIDTH = 24


@click.command("discover")
@click.argument("inputs", metavar="PAGE...", nargs=-1, required=True)
@output_options
@click.option("--name", default="Discovered", show_default=True, help="The name of the class.")
@click.option("--text", is_flag=True, help="Make every value text.")
@click.option(
    "--list",
    "list_number",
    type=click.IntRange(min=0),
    metavar="N",
    help="Read the page's Nth list, or with 0 the values that differ between the pages.",
)
@page_options
def command(
    inputs: tuple[str, ...],
    output: Path | None,
    force: bool,
    name: str,
    text: bool,
    list_number: int | None,
    url: str | None,
    encoding: str | None,
) -> None:
    """Write a class from pages alone.

    One page gives its main list of records. Several pages of one kind give a field for each value
    that differs between them, or the list if they are listings.
    """
    check_output(output, force)
    options = LoadOptions(url, encoding)
    loaded = {e.source: load_entry(e, options).full for e in page_entries(inputs, options)}
    pages = list(loaded.values())
    cls = discover(pages, name, typed=not text, list_number=list_number)
    print_class(cls, output)
    documents = [cls(page, strict=False) for page in pages]
    click.echo(as_comments(_preview(documents[:_SHOWN], pages[0])))
    for source, document in zip(loaded, documents, strict=True):
        if document.errors:
            click.echo(printable(f"{source} is unlike the others: the class fails on it"), err=True)


def _preview(documents: Sequence[Document], page: Page) -> Iterator[str]:
    (name, records), *others = documents[0].items()
    if not (isinstance(records, list) and records and isinstance(records[0], dict)):
        yield from _table(documents)
        return
    yield f"{name}: {counted(len(records), 'record')}"
    yield from (f"  {line}" for line in _table(records[:_SHOWN]))
    yield from (f"{name}: {one_line(str(value))}" for name, value in others)
    (source,) = describe(type(documents[0])).fields[name].sources
    read = [element_of(match) for match in source.find(page.root, page)]
    for number, other in enumerate(page.shared(find_lists)[: _OTHER_LISTS + 1], 1):
        if not any(row is not None for row in map(other.as_rows().row_of, read)):
            first = one_line(visible_text(other.rows[0]), _WIDTH * 2)
            yield f"--list {number}: {len(other.rows):,} of {start_tag(other.rows[0])}: {first}"


def _table(records: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A line for each field, and a column for each record."""
    rows = [[name, *(_cell(record[name]) for record in records)] for name in records[0]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)) for row in rows)


def _cell(value: Any) -> str:
    text = ", ".join(value) if isinstance(value, list) else "-" if value is None else str(value)
    is_long_url = len(text) > _WIDTH and "://" in text  # Addresses differ at their ends.
    return "..." + one_line(text[-_WIDTH:]) if is_long_url else one_line(text, _WIDTH)
