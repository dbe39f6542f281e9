"""Splits the lines of a CSV file into cells, with the standard `csv` module."""

from __future__ import annotations

import importlib.util
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from structominer.errors import PageError
from structominer.tables.grid import Row

MAX_CELL_LENGTH = 16_000_000

_LONGEST_REPAIRED = 20_000


def split_rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[Row]:
    """The rows of the lines. Raises `PageError` where quotes leave the cells in doubt."""
    line = ""

    def remembered() -> Iterator[str]:
        nonlocal line
        for line in lines:  # noqa: UP028
            yield line

    csv = _own_csv_module()
    reader = csv.reader(remembered(), **{"strict": True, **dialect})
    index = width = lines_read = 0
    while True:
        try:
            values = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            is_repairable = reader.line_num == lines_read + 1 and len(line) < _LONGEST_REPAIRED
            values = _with_stray_quotes(line, reader.dialect) if is_repairable else []
            if not values or len(values) != width:
                raise PageError(f"row {index + 1} is not valid CSV: {_explain(error)}") from None
        yield Row(index, values)
        index, width, lines_read = index + 1, len(values) or width, reader.line_num


@cache
def _own_csv_module() -> Any:
    """A second instance of the module, since its limit on cells is shared by all who import it."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_CELL_LENGTH)
    return module


def _with_stray_quotes(line: str, dialect: Any) -> list[str]:
    """The cells of a line whose writer did not double its quotes, or none if one stays open.

    Both `"a 3" nail"` and `"Weird Al" Yankovic` are one cell.
    """
    end, quote = re.escape(dialect.delimiter), re.escape(dialect.quotechar or '"')
    padding = " *+" if dialect.skipinitialspace else ""
    enclosed = rf"{quote}((?:(?!{end}{padding}{quote}).)*?){quote} *+"
    bare = rf"((?:{quote}[^{quote}{end}]*+{quote}|(?!{quote}))[^{end}]*+)"
    cell = re.compile(rf"{padding}(?:{enclosed}|{bare}){end}")
    line, at, values = line.rstrip("\r\n") + dialect.delimiter, 0, []
    while at < len(line):
        found = cell.match(line, at)
        # Where quotes are not always doubled, two in a row may stand for one or for two.
        if not found or re.search(quote * 2, value := found[found.lastindex or 0]):
            return []
        values.append(value)
        at = found.end()
    return values


def _explain(error: Exception) -> str:
    if "field limit" in str(error):
        return f"a cell passes the limit of {MAX_CELL_LENGTH:,} characters; close its open quote"
    return f"{error}; repair its quotes, or pass quoting=csv.QUOTE_NONE if they are plain text"
