"""What is done to each page, in whichever process."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from structominer.batch.entries import Entry, LoadOptions
from structominer.errors import PageError, StructominerError
from structominer.extras import MissingExtra
from structominer.fields.description import Declared, DocumentInfo, describe
from structominer.page import load_page
from structominer.sources.base import Source
from structominer.sources.selectors import Selector

Outcome = tuple[Any, list[StructominerError]]
"""A page's values, or what `encode` made of them, or `None` if it failed; and its errors."""


class Job(NamedTuple):
    document: Any
    """A Document class."""
    options: LoadOptions
    strict: bool = True
    encode: Callable[[dict[str, Any], str, list[StructominerError]], bytes] | None = None
    """Gets a page's values, source and errors, so that workers share the work of encoding."""

    def run(self, entry: Entry) -> Outcome:
        """Extract one page. Whatever goes wrong with it is returned as an error."""
        errors: list[StructominerError] = []
        try:
            document = self.document(entry.load(self.options), strict=False)
            errors += document.errors
            if errors and self.strict:
                return None, errors
            values = {name: document[name] for name in document}
            return (self.encode(values, entry.source, errors) if self.encode else values), errors
        except MissingExtra:
            raise
        except (Exception, SystemExit) as error:  # A processor's exit() must not end the run.
            return None, [*errors, _as_library_error(error)]


def load_options(
    document: type[Declared],
    url: str | None,
    encoding: str | None,
    fetched: datetime | None = None,
    context: Mapping[str, Any] | None = None,
) -> LoadOptions:
    """How a class loads pages. A wrong option is refused here, and not once for each page."""
    load_page(b"<p>", None, encoding, fetched=fetched, context=context)
    info = describe(document)
    context = None if context is None else dict(context)
    return LoadOptions(
        url, encoding, info.meta.format, info.meta.max_size, fetched, context, _reads_json(info)
    )


def _reads_json(info: DocumentInfo) -> bool:
    """Whether some field can read a page that is JSON, and no required one needs markup."""
    can_read = needs_markup = False
    for field in info.fields.values():
        if any(map(_takes_whole_json, field.searched)):
            can_read = True
        elif field.required and field.searched:
            needs_markup |= all(isinstance(source, Selector) for source in field.searched)
    return can_read and not needs_markup


def _takes_whole_json(source: Source) -> bool:
    # The module is slow to import. If it is not loaded yet, no source can be a `JSON`.
    module = sys.modules.get("structominer.sources.json")
    found: Any = source
    return bool(module and isinstance(source, module.JSON)) and not (
        found.css or found.xpath or found.variable
    )


def _as_library_error(error: BaseException) -> StructominerError:
    if isinstance(error, StructominerError):
        return error.with_traceback(None)  # Its frames hold the page.
    strerror = error.strerror if isinstance(error, OSError) else None
    wrapped = PageError(strerror or f"{type(error).__name__}: {error}")
    wrapped.__cause__ = error
    return wrapped
