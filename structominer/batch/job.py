"""What is done to each page, in whichever process."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from structominer.batch.entries import Entry, Reading
from structominer.document import Document
from structominer.errors import PageError, StructominerError
from structominer.extras import MissingExtra

Outcome = tuple[Any, list[StructominerError]]
"""A page's values, or what `finish` made of them, or `None`; and its errors."""


class Job(NamedTuple):
    document: type[Document]
    reading: Reading
    strict: bool = True
    finish: Callable[[dict[str, Any], str], Any] | None = None
    """Gets a page's values and source, so that workers also share the work of encoding them."""

    def run(self, entry: Entry) -> Outcome:
        """Extract one page. Nothing about the page makes this raise."""
        errors: list[StructominerError] = []
        try:
            document = self.document(entry.load(self.reading), strict=False)
            errors += document._errors
            if errors and self.strict:
                return None, errors
            values = document._values
            return (self.finish(values, entry.source) if self.finish else values), errors
        except MissingExtra:
            raise
        except (Exception, SystemExit) as error:  # A processor's exit() would end all, unseen.
            return None, [*errors, _as_ours(error)]


def reading_for(document: type[Document], url: str | None, encoding: str | None) -> Reading:
    """How a class reads pages. A wrong encoding is refused here, and not once for each page."""
    if encoding:
        from structominer.page.decoding import content_type_for

        content_type_for(encoding)
    return Reading(url, encoding, document._meta.format, document._meta.max_size)


def _as_ours(error: BaseException) -> StructominerError:
    if isinstance(error, StructominerError):
        return error.with_traceback(None)  # Its frames hold the page.
    strerror = error.strerror if isinstance(error, OSError) else None
    ours = PageError(strerror or f"{type(error).__name__}: {error}")
    ours.__cause__ = error
    return ours
