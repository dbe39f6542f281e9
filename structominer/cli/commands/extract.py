"""`structominer extract`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, redirect_stdout
from datetime import datetime
from pathlib import Path

import click

from structominer.batch.entries import Entry, LoadOptions, SkipCount, Skipped
from structominer.batch.finding import find_files, is_archive, select_pages
from structominer.batch.job import Job, load_options
from structominer.batch.runner import run
from structominer.cli.gc_freeze import gc_frozen
from structominer.cli.inputs import context_options, find_entries, page_options
from structominer.cli.messages import error_message
from structominer.cli.outputs import check_suffix, output_format, regular_file, sibling
from structominer.cli.progress import Progress
from structominer.cli.recorder import Recorder
from structominer.cli.reporter import Reporter
from structominer.cli.signals import Stopped, handle_signals
from structominer.errors import StructominerError
from structominer.export.formats import WRITERS
from structominer.export.rows import RowLayout
from structominer.loading import load_class, source_files
from structominer.page.file_types import could_be_page, is_named_as_page

_INPUTS_SHOWN = 5
_FILE = click.Path(dir_okay=False, writable=True, readable=False, allow_dash=True)


@click.command("extract")
@click.argument("document", metavar="CLASS")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", type=_FILE, default="-", help="A .jsonl, .json, .csv or .parquet.")
@click.option("-f", "--format", type=click.Choice(list(WRITERS)), help="The format to write.")
@click.option("--rows", metavar="FIELD", help="Write a row for each record of this list.")
@click.option("--with-source", is_flag=True, help="Add each page's path or URL, as _source.")
@click.option("--partial", is_flag=True, help="Write a page whose fields fail, with _errors.")
@click.option("--keep-offsets", is_flag=True, help="In Parquet, write times as text, not in UTC.")
@click.option("--errors", type=_FILE, help="Write errors to this file, as JSON Lines or .json.")
@click.option(
    "-j", "--jobs", type=click.IntRange(0), default=1, help="Processes to use; 0 for every core."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0),
    metavar="SECONDS",
    help="Fail a page that takes longer; 0 is no limit. With several jobs the default is 60.",
)
@click.option("--resume", is_flag=True, help="Go on with an unfinished run, if there is one.")
@page_options
@context_options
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
    timeout: float | None,
    resume: bool,
    url: str | None,
    encoding: str | None,
    fetched: datetime | None,
    context: dict[str, str] | None,
) -> None:
    """Run a class over pages, and write JSON, CSV or Parquet.

    CLASS is pages.py:Product or package.module:Class. An INPUT is a file, a folder, a .gz file,
    a .warc or .warc.gz archive, an http(s) URL, or - for standard input. Without -o, each page is
    a line of JSON on standard output.

    A page that fails gets its errors on standard error, the rest still run, and the exit code is 1.
    """
    _check_outputs(output, errors, (*inputs, document.rpartition(":")[0]))
    path, format = regular_file(output), _format(format, output)
    if errors:
        check_suffix(errors, "jsonl")
    is_repeatable = all(name != "-" and not _is_pipe(name) for name in inputs)
    if resume and not path:
        raise click.UsageError("--resume needs a file to go on with; give it with -o")
    if resume and not is_repeatable:
        raise click.UsageError("--resume cannot read standard input or a pipe again; give files")
    with gc_frozen(), redirect_stdout(sys.stderr):
        cls = load_class(document)
    layout = RowLayout(cls, rows, with_source, keep_offsets, with_errors=partial)
    writer = WRITERS[format](layout)
    job = Job(cls, load_options(cls, url, encoding, fetched, context), not partial, writer.encode)
    finder = _PageFinder(inputs, job.options, [output, errors or "-"])
    journal = None
    if path:
        from structominer.cli.journal import Journal, fingerprint

        settings = (cls.__qualname__, format, rows, with_source, partial, keep_offsets)
        this_run = fingerprint(source_files(cls), (settings, job.options), finder.files())
        journal = Journal(path, this_run, _command_line(), resume, not writer.is_appendable)
    shows_progress = sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty())
    reporter = Reporter(Progress(finder.count) if shows_progress else None)
    with handle_signals() as guard, Recorder(writer, journal, reporter) as recorder:
        recorder.callback(reporter.echo)
        recorder.open(output)
        try:
            if errors:
                is_array = errors.lower().endswith(".json")
                recorder.open_errors(errors, WRITERS["json" if is_array else "jsonl"](layout))
            recorder.enter_context(redirect_stdout(sys.stderr))  # A processor's print() is no row.
            pages = finder.pages(reporter.skipped)
            recorder.replay(pages)
            with closing(run(job, ((None, page) for page in pages), jobs, timeout)) as outcomes:
                for _, entry, outcome in outcomes:
                    with guard:
                        recorder.add(entry, *outcome)
            guard.defer()
            notes = recorder.complete()
        except (Stopped, OSError, StructominerError) as stop:
            guard.defer()
            kept = recorder.interrupt()
            if isinstance(stop, BrokenPipeError) or not (kept or isinstance(stop, Stopped)):
                raise
            reporter.summarize()
            if not isinstance(stop, Stopped):
                reporter.echo(f"Error: {error_message(stop)}")
            hint = f"; rows are in {kept}" if kept else ""
            if kept and is_repeatable:
                hint += ", and --resume goes on from there"
            reporter.echo(f"stopped after {reporter.pages:,} pages{hint}")
            sys.exit(stop.exit_code if isinstance(stop, Stopped) else 1)
        reporter.summarize()
        reporter.echo(*notes)
    sys.exit(0 if writer.has_rows and not reporter.failed else 1)


class _PageFinder:
    """The pages that the arguments name. The run's own output files are left out."""

    def __init__(self, inputs: tuple[str, ...], options: LoadOptions, outputs: list[str]) -> None:
        self._inputs = inputs
        self._options = options
        written = [path.resolve() for path in map(regular_file, outputs) if path]
        self._own = {sibling(path, end) for path in written for end in ("", ".part", ".resume")}
        self._own_names = tuple(path.name for path in self._own)

    def pages(self, skipped: SkipCount) -> Iterator[Entry]:
        return self._entries(find_entries(self._inputs, self._options), skipped)

    def files(self) -> Iterator[Entry]:
        """As `pages`, but no archive is opened and nothing is read from standard input."""
        found = find_files(name for name in self._inputs if name != "-")
        return self._entries(select_pages(found, self._options), SkipCount())

    def count(self) -> int | None:
        """How many pages there are, or `None` if an archive would have to be read to tell."""
        count = self._inputs.count("-")
        for file in self.files():
            if is_archive(file):
                return None
            count += 1
        return count

    def _entries(self, found: Iterable[Entry | Skipped], skipped: SkipCount) -> Iterator[Entry]:
        return skipped.filter(one for one in found if not self._is_own(one.source))

    def _is_own(self, name: str) -> bool:
        return name.endswith(self._own_names) and Path(name).resolve() in self._own


def _command_line() -> str:
    """This command, for a later one that cannot resume it. Long lists of inputs are cut."""
    import shlex

    from structominer.fetch import without_credentials

    given = click.get_current_context().params
    inputs = [without_credentials(name) for name in given["inputs"]]
    words = [given["document"], *inputs[:_INPUTS_SHOWN]]
    if len(inputs) > _INPUTS_SHOWN:
        words.append("...")
    for name in ("format", "rows", "with_source", "partial", "keep_offsets", "encoding", "fetched"):
        if value := given[name]:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    if given["url"]:
        words += ["--url", without_credentials(given["url"])]
    for name in given["context"] or ():
        words += ["--context", f"{name}=..."]  # A value may be a secret.
    return shlex.join(["extract", *words, "-o", given["output"]])


def _format(named: str | None, output: str) -> str:
    format = output_format(
        output, named or (None if Path(output).suffix else "jsonl"), list(WRITERS)
    )
    if format == "parquet" and output == "-" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text: give a file with --output")
    return format


def _check_outputs(output: str, errors: str | None, inputs: tuple[str, ...]) -> None:
    written = [Path(name).resolve() for name in (output, errors) if name and name != "-"]
    files = [path for path in written if path.is_file() or not path.exists()]
    if errors == output == "-" or len(set(files)) < len(files):
        raise click.UsageError("--output and --errors must be different files")
    for path in filter(Path.exists, files):
        # In a folder, an earlier output may be replaced, but not a page.
        holders = path.parents if _could_be_page(path) else ()
        if not {path, *holders}.isdisjoint(Path(name).resolve() for name in inputs):
            raise click.UsageError(f"{path.name} is an input; write to another file")
        if is_named_as_page(path.name):  # The shell expands `--errors *.html` to a page.
            raise click.UsageError(f"{path.name} is a page; write to another file")


def _could_be_page(path: Path) -> bool:
    return could_be_page(path.name, lambda: path.open("rb"))


def _is_pipe(name: str) -> bool:
    return os.path.exists(name) and Path(name).is_fifo()  # noqa: PTH110  (A URL may be too long.)
