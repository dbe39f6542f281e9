"""The pages that command-line arguments name: files, folders, `.gz` files and `-`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from structominer.errors import PageError

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".xml", ".rss", ".atom")


def page_inputs(arguments: Iterable[str]) -> Iterator[tuple[str, Path | BinaryIO]]:
    """Each page's name, and an input that a Document takes. Folders are read in name order."""
    for argument in arguments:
        if argument == "-":
            yield "<stdin>", sys.stdin.buffer
        elif Path(argument).is_dir():
            pages = sorted(filter(_is_page, Path(argument).rglob("*")))
            if not pages:
                raise PageError(f"{argument}: the folder has no {', '.join(_PAGE_SUFFIXES)} file")
            yield from ((str(page), page) for page in pages)
        else:
            yield argument, Path(argument)


def _is_page(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_PAGE_SUFFIXES) and path.is_file()
