"""The `structominer` command."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from structominer.cli.gc_freeze import gc_frozen
from structominer.cli.messages import error_message
from structominer.errors import StructominerError

_NAMES = [
    "check",
    "date",
    "discover",
    "explain",
    "extract",
    "fixture",
    "learn",
    "repair",
    "table",
    "template",
]


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        with gc_frozen():
            command: click.Command = import_module(f"{__name__}.commands.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # click suggests only commands that are loaded already.
        if args[0] not in _NAMES and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for name in get_close_matches(args[0], _NAMES, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {name!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly.
        except (StructominerError, OSError) as error:
            raise click.ClickException(error_message(error)) from error


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="structominer")
def main() -> None:
    """Extract typed, checked values from web pages."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
