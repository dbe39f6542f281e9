"""`structominer extract`."""

from __future__ import annotations

import itertools
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import IO, Any

import click

from structominer.batch.entries import Entry
from structominer.batch.finding import count_pages
from structominer.batch.job import Job, Outcome, reading_for
from structominer.batch.running import run
from structominer.cli.collector import lasting
from structominer.cli.inputs import find_entries, page_options
from structominer.cli.outputs import Output
from structominer.cli.progress import Progress
from structominer.cli.stopping import Shield, Stopped, stoppable
from structominer.cli.tally import Tally
from structominer.errors import FieldError
from structominer.export.formats import WRITERS, Writer
from structominer.export.rows import Layout
from structominer.loading import load_class

_FORMATS = {"": "jsonl", ".ndjson": "jsonl", **{f".{f}": f for f in WRITERS}}
_PAGES_SAMPLED = 1000
_SECONDS_BETWEEN_FLUSHES = 0.05
_FILE = click.Path(dir_okay=False, writable=True, readable=False, allow_dash=True)


@click.command("extract")
@click.argument("document", metavar="CLASS")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", type=_FILE, default="-", help="A .jsonl, .json, .csv or .parquet.")
@click.option("-f", "--format", type=click.Choice(list(WRITERS)), help="The format to write.")
@click.option("--rows", metavar="FIELD", help="Write a row for each record of this list.")
@click.option("--with-source", is_flag=True, help="Add each page's path or URL, as _source.")
@click.option("--partial", is_flag=True, help="Write a page whose fields fail too, with nulls.")
@click.option("--keep-offsets", is_flag=True, help="In Parquet, write times as text, not in UTC.")
@click.option("--errors", type=_FILE, help="Write errors to this file, as JSON Lines or .json.")
@click.option(
    "-j", "--jobs", type=click.IntRange(0), default=1, help="Processes to use; 0 for every core."
)
@page_options
def command(
    document: str,
    inputs: tuple[str, ...],
    output: str,
    format: str | None,
    rows: str | None,
    with_source: bool,
    partial: bool,
    keep_offsets: bool,
    errors: str | None,
    jobs: int,
    url: str | None,
    encoding: str | None,
) -> None:
    """Write one line of JSON for each page, or rows of a JSON, CSV or Parquet file.

    CLASS is pages.py:Product or package.module:Class. An INPUT is a file, a folder, a .gz file,
    a .warc or .warc.gz archive, an http(s) URL, or - for standard input.

    A page that fails gets its errors on standard error, the rest still run, and the exit code is 1.
    """
    _check_apart(output, errors, (*inputs, document.rpartition(":")[0]))
    with lasting(), redirect_stdout(sys.stderr):
        cls = load_class(document)
    layout = Layout(cls, rows, with_source, keep_offsets)
    writer = WRITERS[_format(format, output)](layout)
    error_writer = WRITERS["json" if (errors or "").lower().endswith(".json") else "jsonl"](layout)
    job = Job(cls, reading_for(cls, url, encoding), not partial, writer.encode)
    with stoppable() as shield, ExitStack() as files:
        out = files.enter_context(Output(output))
        error_file = None if errors is None else files.enter_context(Output(errors))
        tally = Tally(error_writer.write if error_file else None, _progress(inputs, output))
        files.callback(tally.say)
        files.enter_context(redirect_stdout(sys.stderr))  # A processor's print() is not a row.
        outcomes = run(job, find_entries(inputs, job.reading), jobs, tally.skipped)
        try:
            with closing(outcomes), ExitStack() as ending:
                if error_file:
                    error_writer.start(error_file.stream, [])
                    ending.callback(error_writer.finish)
                _write(outcomes, writer, out.stream, tally, shield)
        except Stopped as stop:
            _end(out, error_file, tally, is_complete=False)
            sys.exit(stop.exit_code)
        with shield:
            _end(out, error_file, tally, is_complete=True)
    sys.exit(1 if tally.failed else 0)


def _format(named: str | None, output: str) -> str:
    format = named or _FORMATS.get(Path(output).suffix.lower())
    if format is None:
        raise click.UsageError(f"end {output} in .jsonl, .json, .csv or .parquet, or give --format")
    if format == "parquet" and output == "-" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text: give a file with --output")
    return format


def _check_apart(output: str, errors: str | None, inputs: tuple[str, ...]) -> None:
    written = [Path(name).resolve() for name in (output, errors) if name and name != "-"]
    files = [path for path in written if path.is_file() or not path.exists()]
    if errors == output == "-" or len(set(files)) < len(files):
        raise click.UsageError("--output and --errors must be different files")
    for path in filter(Path.exists, files):
        from structominer.batch.folders import is_named_as_page, is_page_file

        # In a folder, an earlier output may be replaced, but not a page.
        holders = path.parents if is_page_file(str(path)) else ()
        if not {path, *holders}.isdisjoint(Path(name).resolve() for name in inputs):
            raise click.UsageError(f"{path.name} is an input; write to another file")
        if is_named_as_page(path.name):  # As `--errors *.html` would name the first one.
            raise click.UsageError(f"{path.name} is a page; write to another file")


def _progress(inputs: tuple[str, ...], output: str) -> Progress | None:
    if not sys.stderr.isatty() or (output == "-" and sys.stdout.isatty()):
        return None
    return Progress(lambda: None if "-" in inputs else count_pages(*inputs))


def _write(
    outcomes: Iterator[tuple[Any, Entry, Outcome]],
    writer: Writer,
    stream: IO[bytes],
    tally: Tally,
    shield: Shield,
) -> None:
    first = list(itertools.islice(outcomes, _PAGES_SAMPLED if writer.needs_samples else 1))
    writer.start(stream, [encoded for _, _, (encoded, _) in first if encoded is not None])
    outcomes, flush_at = itertools.chain(first, outcomes), 0.0
    try:
        for _, entry, (encoded, errors) in outcomes:
            with shield:
                try:
                    if encoded is not None:
                        writer.write(encoded)
                except FieldError as misfit:
                    encoded, errors = None, [*errors, misfit]
                if errors or time.monotonic() > flush_at:
                    stream.flush()
                    flush_at = time.monotonic() + _SECONDS_BETWEEN_FLUSHES
                tally.add(entry, encoded is not None, errors)
    finally:
        with shield:
            writer.finish()
            stream.flush()


def _end(out: Output, error_file: Output | None, tally: Tally, is_complete: bool) -> None:
    """Keep the files, and sum up."""
    if error_file:
        (error_file.keep if is_complete else error_file.keep_aside)()
    notes = _keep(out, tally, is_complete)
    tally.summarise()
    tally.say(*notes)


def _keep(out: Output, tally: Tally, is_complete: bool) -> list[str]:
    """Only a run without failures removes an earlier output. Returns what to tell the user."""
    if not is_complete:
        draft = out.keep_aside() if tally.written else None
        return [f"stopped after {tally.pages:,} pages{f'; rows are in {draft}' if draft else ''}"]
    if not (tally.failed and out.replaces_a_file):
        out.keep()
        return []
    if tally.written:
        return [f"the earlier output is now {out.keep_both()}"]
    return ["no page was extracted, so the earlier output is left as it was"]
