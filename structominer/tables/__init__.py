"""Tables in HTML, CSV and workbooks, as event streams and as records."""

from structominer.tables import events
from structominer.tables.checks import and_check, not_check, or_check, property_check, type_check
from structominer.tables.column import Column
from structominer.tables.csv_reader import parse_csv
from structominer.tables.extraction import records
from structominer.tables.filters import (
    block_event,
    filter_stream,
    ignore_error,
    pass_event,
    promote_first_row,
    raise_error,
)
from structominer.tables.html_reader import parse_html
from structominer.tables.xlsx_reader import parse_xlsx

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
