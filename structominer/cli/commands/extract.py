"""`structominer extract`."""

from __future__ import annotations

import sys

import click

from structominer.cli.inputs import page_inputs
from structominer.cli.messages import describe
from structominer.errors import StructominerError
from structominer.loading import load_class


@click.command("extract")
@click.argument("document", metavar="CLASS")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("--url", help="The address that links are resolved against.")
@click.option("--encoding", help="The charset that the pages were served with.")
def command(document: str, inputs: tuple[str, ...], url: str | None, encoding: str | None) -> None:
    """Write one line of JSON for each page.

    CLASS is pages.py:Product or package.module:Class. An INPUT is a file, a folder, a .gz file,
    or - for standard input.
    """
    cls = load_class(document)
    failed = False
    for name, page in page_inputs(inputs):
        try:
            print(cls(page, url, encoding).to_json())
        except BrokenPipeError:
            raise
        except (StructominerError, OSError) as error:
            click.echo(f"{name}: {describe(error)}", err=True)
            failed = True
    sys.exit(failed)
