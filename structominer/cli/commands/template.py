"""`structominer template`."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from structominer.batch.entries import LoadOptions
from structominer.cli.inputs import load_entry, page_entries
from structominer.cli.messages import error_message, printable
from structominer.errors import NoMatch, PageError, StructominerError
from structominer.monitoring.explain.formatting import counted
from structominer.plain import to_json
from structominer.templates.template import (
    HTMLTemplate,
    Template,
    check_names,
    plain_newlines,
    read_sample,
)
from structominer.templates.word_template import WordTemplate

_saved = click.argument("saved", metavar="TEMPLATE", type=click.Path(dir_okay=False))
_inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
_encoding = click.option("--encoding", help="The charset of the files.")
_exact = click.option(
    "--exact", is_flag=True, help="Keep the holes as learned, even inside a word or number."
)


@click.group("template")
def command() -> None:
    """Learn what files have in common, and extract what differs.

    An INPUT is a file, a folder of pages, a .gz file, or - for standard input.
    """


@command.command()
@_inputs
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The file to write."
)
@click.option(
    "--tolerance",
    type=click.IntRange(min=0),
    default=0,
    help="Take common text of this length or less for chance.",
)
@click.option("--html", is_flag=True, help="Ignore scripts, styles and noscripts.")
@_encoding
def learn(
    inputs: tuple[str, ...], output: str, tolerance: int, html: bool, encoding: str | None
) -> None:
    """Learn a template from samples, and save it."""
    template = (HTMLTemplate if html else Template)(tolerance)
    options = LoadOptions(encoding=encoding)
    for entry in page_entries(inputs, options):
        name = entry.source
        if Path(name).resolve() == Path(output).resolve():
            raise PageError(f"{name} is both a sample and the output; write to another file")
        sample = plain_newlines(read_sample(load_entry(entry, options)))
        try:
            template.learn(sample)
        except PageError as error:
            raise PageError(f"{name}: {error}") from None
    if Path(output).is_file() and Path(output).stat().st_size:
        _check_is_template(output)
    template.save(output)
    holes = len(WordTemplate.from_template(template).literals) - 1
    summary = f"{counted(holes, 'hole')}, {counted(template.version, 'sample')}"
    click.echo(printable(f"{output}: {summary}"))


@command.command()
@_saved
@_exact
@click.option("--color/--no-color", default=None, help="By default, only a terminal gets colour.")
def show(saved: str, exact: bool, color: bool | None) -> None:
    """Print a template, with its holes numbered and in colour."""
    template = Template.load(saved)
    first, *rest = _normalized(template, exact).literals
    shown = printable(first) + "".join(
        click.style(f"{{{{{number}}}}}", fg="black", bg="yellow") + printable(literal)
        for number, literal in enumerate(rest, 1)
    )
    click.echo(shown.removesuffix("\n"), color=color)


@command.command()
@_saved
@_inputs
@click.option("--names", help="Names for the holes, with commas between. An empty one is skipped.")
@_exact
@_encoding
def extract(
    saved: str, inputs: tuple[str, ...], names: str | None, exact: bool, encoding: str | None
) -> None:
    """Write what each file has in the holes, as one line of JSON."""
    template = Template.load(saved)
    fitted = _normalized(template, exact)
    keys = None
    if names is not None:
        keys = check_names([name.strip() or None for name in names.split(",")], fitted.literals)
    failed, options = False, LoadOptions(encoding=encoding)
    for entry in page_entries(inputs, options):
        try:
            text = _match_line_ends(read_sample(entry.load(options)), template)
            values = fitted.extract(text if exact else template.clean(text))
        except (NoMatch, PageError, OSError) as error:
            click.echo(error_message(error, entry.source), err=True)
            failed = True
            continue
        record = keys and {key: value for key, value in zip(keys, values, strict=True) if key}
        print(to_json(values if record is None else record))
    sys.exit(failed)


def _check_is_template(output: str) -> None:
    """`-o *.html` would put the template in place of the first sample."""
    try:
        Template.load(output)
    except StructominerError:
        raise PageError(f"{output} is not a template, so it stays; write to another file") from None


def _normalized(template: Template, exact: bool) -> Template | WordTemplate:
    """Two samples from the 1950s share `195`, but a command should not print `2` for 1952."""
    return template if exact else WordTemplate.from_template(template)


def _match_line_ends(text: str, template: Template) -> str:
    """The text with the line ends and final blank lines that the template's samples had."""
    text, last = plain_newlines(text, template.literals), template.literals[-1]
    return text if text.endswith(last) else text.rstrip() + last[len(last.rstrip()) :]
