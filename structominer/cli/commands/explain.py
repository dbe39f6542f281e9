"""`structominer explain`."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from pathlib import Path

import click

from structominer.batch.job import load_options
from structominer.cli.fixture_pages import load_as_saved
from structominer.cli.inputs import context_options, only_entry, page_options
from structominer.cli.messages import printable
from structominer.export.rows import without_indexes
from structominer.loading import load_class
from structominer.monitoring.explain import Explanation
from structominer.monitoring.explain.rendering import ITEMS_SHOWN, render_text


@click.command("explain")
@click.argument("document", metavar="CLASS")
@click.argument("page")
@click.argument("paths", metavar="[FIELD]...", nargs=-1)
@click.option(
    "--html",
    "report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a report that shows each match on the page, in place of the text.",
)
@click.option(
    "--items",
    type=click.IntRange(0),
    default=ITEMS_SHOWN,
    show_default=True,
    help="How many items of a list to print.",
)
@page_options
@context_options
def command(
    document: str,
    page: str,
    paths: tuple[str, ...],
    report: Path | None,
    items: int,
    url: str | None,
    encoding: str | None,
    fetched: datetime | None,
    context: dict[str, str] | None,
) -> None:
    """Show how each value on a page came about.

    CLASS is pages.py:Product or package.module:Class. PAGE is a file, a URL, - for standard
    input, or an archive with the --url of one page in it. A FIELD is a name or a path, such as
    reviews[2].stars, or reviews[].stars for the first items and the first that fail.
    """
    cls = load_class(document)
    if report is not None and _is_other_file(report):
        raise click.UsageError(f"the report would overwrite {report}; give --html another name")
    options = load_options(cls, url, encoding, fetched, context)
    loaded = load_as_saved(only_entry(page, options), options)
    explanation = cls(loaded, strict=False).explain()
    if paths:
        parts = [part for path in paths for part in _select(explanation, path, items)]
        explanation = replace(explanation, children=parts)
    if report is None:
        print(render_text(explanation, items))
    else:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(explanation.to_html(), encoding="utf-8")
        print(printable(f"Wrote {report}"))


def _select(explanation: Explanation, path: str, items: int) -> list[Explanation]:
    """The value at a path. `extract` and `check` print paths with `[]`, which is any item."""
    parts = [part for part in explanation.walk() if without_indexes(part.path) == path]
    if "[]" in path and parts:
        return parts[:items] + [part for part in parts[items:] if part.errors][:items]
    try:
        return [explanation[path]]
    except KeyError as error:
        raise click.UsageError(printable(error.args[0])) from None


def _is_other_file(path: Path) -> bool:
    """`--html *.html` would put the report in place of the first page."""
    from structominer.monitoring.explain.report import is_report

    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(4096)
    return bool(start) and not is_report(start)
