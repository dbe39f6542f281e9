"""The pages of a batch, before they are read."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from structominer.errors import PageError
from structominer.page import MAX_SIZE, Format, Page, load_page
from structominer.page.decoding import declared_type

_ARCHIVE_START = re.compile(rb"WARC/\d\.\d+\r?\n")
_EXAMPLES_SHOWN = 3


class Reading(NamedTuple):
    """How pages are read. `url` and `encoding` stand in for what a page does not know itself."""

    url: str | None = None
    encoding: str | None = None
    format: Format | None = None
    max_size: int = MAX_SIZE


class Entry:
    """A page and its name. This kind holds anything that a Document takes."""

    archive: str | None = None
    """The WARC file that the page is in."""

    def __init__(self, source: str, content: Any = None, url: str | None = None) -> None:
        self.source = source
        self.content = content
        self.url = url

    @property
    def size(self) -> int:
        """About how many bytes the entry holds until it is read."""
        content = self.content.markup if isinstance(self.content, Page) else self.content
        return len(content) if isinstance(content, bytes | str) else 0

    def load(self, reading: Reading) -> Page:
        """Read and decode the page."""
        page = self._decode(self.content, self.url, None, reading)
        if _ARCHIVE_START.match(page.markup or b""):
            raise PageError("this is a web archive; give a file whose name ends in .warc(.gz)")
        if isinstance(self.content, str) and page.hint():
            raise PageError("a string is markup, and is never fetched; pass a Path or find_pages()")
        return page

    @staticmethod
    def _decode(content: Any, url: str | None, content_type: str | None, reading: Reading) -> Page:
        declared = declared_type(content_type)
        if reading.encoding and "charset" not in (declared or "").lower():
            declared = reading.encoding
        return load_page(content, url or reading.url, declared, reading.format, reading.max_size)

    def __repr__(self) -> str:
        return f"<page {self.source}>"


class File(Entry):
    """A saved page, which may be gzipped."""

    def load(self, reading: Reading) -> Page:
        # A Path costs more to send to a worker than all the rest of the entry.
        return Entry(self.source, Path(self.source), self.url).load(reading)


class Address(Entry):
    """A page to download."""

    def load(self, reading: Reading) -> Page:
        from structominer.fetch import download

        fetched = download(self.source, max_size=reading.max_size)
        return self._decode(fetched.body, fetched.url, fetched.content_type, reading)


class Failure(Entry):
    """A place where pages could not be found. It holds the error."""

    def load(self, reading: Reading) -> Page:
        raise self.content


class Skipped(NamedTuple):
    """A file or an archived response that is not a page."""

    source: str
    reason: str


class SkipCount:
    """How much was skipped for each reason, with the first names."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}

    def add(self, skipped: Skipped) -> None:
        self.counts[skipped.reason] += 1
        if self.counts[skipped.reason] <= _EXAMPLES_SHOWN:
            name = skipped.source if skipped.source.isprintable() else repr(skipped.source)
            self._examples.setdefault(skipped.reason, []).append(name)

    def lines(self) -> list[str]:
        return [
            f"skipped {count:,} ({reason}): {', '.join(self._examples[reason])}"
            + (", ..." if count > _EXAMPLES_SHOWN else "")
            for reason, count in self.counts.items()
        ]

    def log(self) -> None:
        for line in self.lines():
            import logging

            logging.getLogger("structominer").warning(line)
