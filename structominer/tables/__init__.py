"""Tables in HTML, CSV and workbooks, as event streams and as records."""

from importlib import import_module
from typing import TYPE_CHECKING

from structominer.tables import events
from structominer.tables.csv_reader import parse_csv
from structominer.tables.filters import (
    and_check,
    block_event,
    filter_stream,
    ignore_error,
    not_check,
    or_check,
    pass_event,
    promote_first_row,
    property_check,
    raise_error,
    type_check,
)

# These load the HTML parser and the fields, which a stream of CSV events does without.
_MODULES = {
    "Column": "column",
    "parse_html": "html_reader",
    "parse_xlsx": "xlsx_reader",
    "records": "extraction",
}

if TYPE_CHECKING:
    from structominer.tables.column import Column
    from structominer.tables.extraction import records
    from structominer.tables.html_reader import parse_html
    from structominer.tables.xlsx_reader import parse_xlsx
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return globals()[name]


__all__ = [
    "Column",
    "and_check",
    "block_event",
    "events",
    "filter_stream",
    "ignore_error",
    "not_check",
    "or_check",
    "parse_csv",
    "parse_html",
    "parse_xlsx",
    "pass_event",
    "promote_first_row",
    "property_check",
    "raise_error",
    "records",
    "type_check",
]
