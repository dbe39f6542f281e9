"""`structominer learn`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from structominer.batch.entries import LoadOptions
from structominer.cli.class_output import as_comments, check_output, output_options, print_class
from structominer.cli.inputs import load_entry, only_entry, page_entries, page_options
from structominer.document import Document
from structominer.learning import learn
from structominer.learning.notation import read_assignments, read_examples_file
from structominer.page import Page, load_page
from structominer.page.file_types import is_named_as_page


@click.command("learn")
@click.argument("page", required=False)
@click.argument("values", metavar="[NAME=VALUE]...", nargs=-1)
@click.option(
    "-e",
    "--examples",
    type=click.Path(path_type=Path),
    help="A JSON or JSON Lines file of examples.",
)
@click.option("-u", "--unlabelled", metavar="INPUT", multiple=True, help="More pages of the site.")
@output_options
@click.option("--name", default="Learned", show_default=True, help="The name of the class.")
@page_options
def command(
    page: str | None,
    values: tuple[str, ...],
    examples: Path | None,
    unlabelled: tuple[str, ...],
    output: Path | None,
    force: bool,
    name: str,
    url: str | None,
    encoding: str | None,
) -> None:
    """Learn a class from a page and the values wanted from it.

    A value such as 12, 19.99 or 2024-03-05 is a number or a date; NAME:text=1984 keeps it text.
    A name given twice is a list, and a last NAME=... adds the others like those given.
    Each line of an examples file is like
    {"page": "kettle.html", "values": {"title": "Kettle", "price": 19.99}}.
    """
    if page and not values and page.lower().endswith((".jsonl", ".ndjson")) and not examples:
        examples, page = Path(page), None
    if not (values or examples) or (page and not values):
        raise click.UsageError("give a PAGE and NAME=VALUE pairs, or --examples FILE")
    check_output(output, force)
    options = LoadOptions(url, encoding)
    shown: list[tuple[str, Page, dict[str, Any]]] = []
    if page:
        _check_one_page(page, values)
        wanted, entry = read_assignments(values), only_entry(page, options)
        shown.append((entry.source, load_entry(entry, options), wanted))
    for path, own_url, wanted in read_examples_file(examples) if examples else ():
        shown.append((str(path), load_page(path, own_url or url, encoding), wanted))
    others = [(e.source, load_entry(e, options)) for e in page_entries(unlabelled, options)]
    cls = learn([one[1:] for one in shown], name, unlabelled=[loaded for _, loaded in others])
    print_class(cls, output)
    titles = {title for title, _, _ in shown}
    unseen = [(title, loaded) for title, loaded in others if title not in titles]
    for title, loaded in [*(one[:2] for one in shown), *unseen]:
        click.echo(_as_comment(title, cls(loaded, strict=False)))


def _check_one_page(page: str, values: tuple[str, ...]) -> None:
    if Path(page).is_dir():
        raise click.UsageError(f"{page} is a folder; name the one page that has these values")
    for value in values:
        if "=" not in value and is_named_as_page(value):
            raise click.UsageError(
                f"{value} is not NAME=VALUE; give one page first, then its values, "
                "and other pages with -u or --examples"
            )


def _as_comment(title: str, document: Document) -> str:
    """What the class extracts, as a comment, so that all the output is still Python."""
    lines = [
        f"{title}: {document.to_json()}",
        *(f"  {e.path}: {e.reason}" for e in document.errors),
    ]
    return as_comments(lines)
