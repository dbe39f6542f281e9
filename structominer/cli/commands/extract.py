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
from structominer.cli.collector import lasting
from structominer.cli.inputs import context_options, find_entries, page_options
from structominer.cli.messages import describe
from structominer.cli.outputs import check_suffix, regular_file, sibling
from structominer.cli.progress import Progress
from structominer.cli.recorder import Recorder
from structominer.cli.stopping import Stopped, stoppable
from structominer.cli.tally import Tally
from structominer.errors import StructominerError
from structominer.export.formats import WRITERS
from structominer.export.rows import RowLayout
from structominer.loading import load_class, source_files
from structominer.page.file_types import could_be_page, is_named_as_page

_FORMATS = {"": "jsonl", ".ndjson": "jsonl", **{f".{f}": f for f in WRITERS}}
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
    _check_apart(output, errors, (*inputs, document.rpartition(":")[0]))
    path, format = regular_file(output), _format(format, output)
    if errors:
        check_suffix(errors, "jsonl")
    is_repeatable = all(name != "-" and not _is_pipe(name) for name in inputs)
    if resume and not path:
        raise click.UsageError("--resume needs a file to go on with; give it with -o")
    if resume and not is_repeatable:
        raise click.UsageError("--resume cannot read standard input or a pipe again; give files")
    with lasting(), redirect_stdout(sys.stderr):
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
    tally = Tally(Progress(finder.count) if shows_progress else None)
    with stoppable() as shield, Recorder(writer, journal, tally) as recorder:
        recorder.callback(tally.say)
        recorder.open(output)
        try:
            if errors:
                is_array = errors.lower().endswith(".json")
                recorder.open_errors(errors, WRITERS["json" if is_array else "jsonl"](layout))
            recorder.enter_context(redirect_stdout(sys.stderr))  # A processor's print() is no row.
            pages = finder.pages(tally.skipped)
            recorder.replay(pages)
            with closing(run(job, ((None, page) for page in pages), jobs, timeout)) as outcomes:
                for _, entry, outcome in outcomes:
                    with shield:
                        recorder.add(entry, *outcome)
            shield.hold()
            notes = recorder.complete()
        except (Stopped, OSError, StructominerError) as stop:
            shield.hold()
            kept = recorder.interrupt()
            if isinstance(stop, BrokenPipeError) or not (kept or isinstance(stop, Stopped)):
                raise
            tally.summarise()
            if not isinstance(stop, Stopped):
                tally.say(f"Error: {describe(stop)}")
            hint = f"; rows are in {kept}" + ", and --resume goes on from there" * is_repeatable
            tally.say(f"stopped after {tally.pages:,} pages{hint if kept else ''}")
            sys.exit(stop.exit_code if isinstance(stop, Stopped) else 1)
        tally.summarise()
        tally.say(*notes)
    sys.exit(0 if writer.has_rows and not tally.failed else 1)


class _PageFinder:
    """The pages that the arguments name. The run's own files are none of them."""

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
        for one in found:
            if one.source.endswith(self._own_names) and Path(one.source).resolve() in self._own:
                continue
            if isinstance(one, Skipped):
                skipped.add(one)
            else:
                yield one


def _command_line() -> str:
    """This command, for a later one that cannot resume it. Long lists of inputs are cut."""
    import shlex

    from structominer.fetch import without_credentials

    given = click.get_current_context().params
    inputs = [without_credentials(name) for name in given["inputs"]]
    words = [given["document"], *inputs[:_INPUTS_SHOWN]] + ["..."] * (len(inputs) > _INPUTS_SHOWN)
    for name in ("format", "rows", "with_source", "partial", "keep_offsets", "encoding", "fetched"):
        if value := given[name]:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    if given["url"]:
        words += ["--url", without_credentials(given["url"])]
    for name in given["context"] or ():
        words += ["--context", f"{name}=..."]  # A value may be a secret.
    return shlex.join(["extract", *words, "-o", given["output"]])


def _format(named: str | None, output: str) -> str:
    format = named or _FORMATS.get(Path(output).suffix.lower())
    if format is None:
        raise click.UsageError(f"end {output} in .jsonl, .json, .csv or .parquet, or give --format")
    check_suffix(output, format)
    if format == "parquet" and output == "-" and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text: give a file with --output")
    return format


def _check_apart(output: str, errors: str | None, inputs: tuple[str, ...]) -> None:
    written = [Path(name).resolve() for name in (output, errors) if name and name != "-"]
    files = [path for path in written if path.is_file() or not path.exists()]
    if errors == output == "-" or len(set(files)) < len(files):
        raise click.UsageError("--output and --errors must be different files")
    for path in filter(Path.exists, files):
        # In a folder, an earlier output may be replaced, but not a page.
        holders = path.parents if _could_be_page(path) else ()
        if not {path, *holders}.isdisjoint(Path(name).resolve() for name in inputs):
            raise click.UsageError(f"{path.name} is an input; write to another file")
        if is_named_as_page(path.name):  # As `--errors *.html` would name the first one.
            raise click.UsageError(f"{path.name} is a page; write to another file")


def _could_be_page(path: Path) -> bool:
    return could_be_page(path.name, lambda: path.open("rb"))


def _is_pipe(name: str) -> bool:
    return os.path.exists(name) and Path(name).is_fifo()  # noqa: PTH110  (A URL may be too long.)
