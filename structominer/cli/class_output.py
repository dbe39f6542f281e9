"""What `learn` and `discover` share: they print a class, and may save it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from structominer.cli.messages import printable
from structominer.cli.outputs import Output
from structominer.document import Document
from structominer.learning import to_source

F = TypeVar("F", bound=Callable[..., None])


def output_options(command: F) -> F:
    output = click.option(
        "-o", "--output", type=click.Path(path_type=Path), help="Save the class in this file too."
    )
    force = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
    return output(force(command))


def check_output(output: Path | None, force: bool) -> None:
    if output and output.suffix.lower() in (".csv", ".json", ".jsonl", ".parquet", ".xlsx"):
        raise click.UsageError(
            "-o saves the class, so name a .py file; `structominer extract` then writes its data"
        )
    if output and output.exists() and not force:
        raise click.ClickException(f"{output} exists; pass --force to replace it")


def print_class(cls: type[Document], output: Path | None) -> None:
    source = to_source(cls)
    if output:
        with Output(str(output)) as file:
            file.stream.write(source.encode())
            file.commit()
    click.echo(source)


def as_comments(lines: Iterable[str]) -> str:
    """The lines as comments, so that all of a command's output is Python."""
    return "\n".join(f"# {line}".rstrip() for line in printable("\n".join(lines)).splitlines())
