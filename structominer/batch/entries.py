"""The pages of a batch, before they are read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from structominer.errors import PageError
from structominer.page import MAX_SIZE, Format, Page, load_page
from structominer.page.decoding import declared_type
from structominer.page.inputs import read_file

_ARCHIVE_START = re.compile(rb"WARC/\d\.\d+\r?\n")
_UNREAD_ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst")
_EXAMPLES_SHOWN = 3


class LoadOptions(NamedTuple):
    """How pages are loaded. A page's own URL, charset and time of download come first."""

    url: str | None = None
    encoding: str | None = None
    format: Format | None = None
    max_size: int = MAX_SIZE
    fetched: datetime | None = None
    context: Mapping[str, Any] | None = None
    takes_json: bool = False
    """Whether the JSON in folders and archives counts as pages."""

    def load(
        self,
        content: Any,
        url: str | None = None,
        content_type: str | None = None,
        fetched: datetime | None = None,
    ) -> Page:
        declared = declared_type(content_type) if content_type else None
        if self.encoding and "charset" not in (declared or "").lower():
            declared = self.encoding
        return load_page(
            content,
            url or self.url,
            declared,
            self.format,
            self.max_size,
            fetched=fetched or self.fetched,
            context=self.context,
        )


class Entry:
    """A page and its name. This base class holds anything that a Document takes."""

    archive: str | None = None
    """The WARC file that the page is in."""

    def __init__(self, source: str, content: Any = None, url: str | None = None) -> None:
        self.source = source
        self.content = content
        self.url = url

    @property
    def size(self) -> int:
        """About how many bytes the entry holds until it is loaded."""
        content = self.content.markup if isinstance(self.content, Page) else self.content
        return len(content) if isinstance(content, bytes | str) else 0

    def load(self, options: LoadOptions) -> Page:
        """Read and decode the page."""
        fetched = self.content.fetched if isinstance(self.content, Page) else None
        page = _reject_archive(options.load(self.content, self.url, fetched=fetched))
        if isinstance(self.content, str) and page.hint():
            raise PageError("a string is markup, and is never fetched; pass a Path or find_pages()")
        return page

    def __repr__(self) -> str:
        return f"<page {self.source}>"


class File(Entry):
    """A saved page, which may be gzipped."""

    def load(self, options: LoadOptions) -> Page:
        if self.source.lower().endswith(_UNREAD_ARCHIVES):
            raise PageError("tar and zip files are not read; unpack this one, and give its folder")
        # No Path is made: that would cost a tenth as much as extracting a small page.
        return _reject_archive(options.load(read_file(self.source, options.max_size), self.url))


def _reject_archive(page: Page) -> Page:
    if _ARCHIVE_START.match(page.markup or b""):
        raise PageError("this is a web archive; give a file whose name ends in .warc(.gz)")
    return page


class Address(Entry):
    """A page to download."""

    def __init__(self, url: str) -> None:
        from structominer.fetch import without_credentials

        super().__init__(without_credentials(url), url)

    def load(self, options: LoadOptions) -> Page:
        from structominer.fetch import download

        response = download(self.content, max_size=options.max_size)
        return options.load(response.body, response.url, response.content_type, response.fetched)


class Failure(Entry):
    """Stands in for a page that could not be found or read. Loading it raises the error."""

    def load(self, options: LoadOptions) -> Page:
        raise self.content


class Skipped(NamedTuple):
    """A file or an archived response that is not a page."""

    source: str
    reason: str
    json_page: Entry | None = None
    """For JSON: the entry that a class which reads JSON takes instead."""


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

    def filter(self, found: Iterable[Entry | Skipped]) -> Iterator[Entry]:
        """Yield the entries, and count the rest."""
        for one in found:
            if isinstance(one, Skipped):
                self.add(one)
            else:
                yield one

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
