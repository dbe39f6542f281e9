"""Reads the worksheets of an Excel workbook."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from structominer.errors import PageError
from structominer.extras import require
from structominer.sources.matches import MachineText
from structominer.tables.files import TableInput, open_seekable
from structominer.tables.grid import Row, Span, Table, TableFile
from structominer.tables.stream import EventStream
from structominer.tables.xlsx_limits import checked_sheets

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# Programs that write workbooks do not calculate them. An empty text, as a result, has t="str".
_WITHOUT_RESULT = re.compile(
    rb"""<c(?![^<>]*?\st=["']str)((?:\s(?!t=)[\w:]++=["'][^"'<>]*+["'])*+)[^<>]*+>
         <f\b[^<>]*+(?:(?<=/)>|>[^<]*+</f>) (?:<v\s*+/>|<v></v>)?+ </c>""",
    re.VERBOSE,
)
_MARK = rb'<c\1 t="str"><v>#UNCALCULATED!</v></c>'


def parse_xlsx(source: TableInput) -> EventStream:
    """The events of a workbook (a path, bytes or an open file), with a container for each sheet.

    Values are text, as in the other formats: numbers in full, and dates in ISO 8601.
    """
    require("xlsx", "python_calamine")
    return EventStream(_sheets(source))


def _sheets(source: TableInput) -> Iterator[TableFile]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        with open_seekable(source) as file:
            complete = _with_marks(file) if sum(map(_lacks_results, checked_sheets(file))) else file
            complete.seek(0)
            workbook = CalamineWorkbook.from_filelike(complete)
        with workbook:
            for about in workbook.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
                    yield TableFile(about.name, [Table(about.name, _rows(sheet))])
    except CalamineError as error:
        raise PageError(f"the workbook cannot be read: {error}") from None


def _lacks_results(sheet: bytes) -> bool:
    return b"</f>" in sheet and _WITHOUT_RESULT.search(sheet) is not None


def _with_marks(file: IO[bytes]) -> IO[bytes]:
    """A copy of the workbook in which a formula without a result says so, as an error does."""
    copy = io.BytesIO()
    with zipfile.ZipFile(file) as archive, zipfile.ZipFile(copy, "w") as marked:
        for name in dict.fromkeys(archive.namelist()):
            if "/media/" not in name:
                content = archive.read(name)
                marked.writestr(name, _WITHOUT_RESULT.sub(_MARK, content))
    return copy


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None or sheet.end is None:
        return
    margin = [""] * sheet.start[1]
    last_row, last_column = sheet.end
    spans: dict[int, dict[int, Span]] = defaultdict(dict)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if top <= bottom and left <= right:
            spans[top][left] = Span(
                min(bottom, last_row) - top + 1, min(right, last_column) - left + 1
            )
    covered_until = [-1] * (last_column + 1)  # For each column, the last row that a merge covers.
    last_covered_row = -1
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, cells in enumerate(rows):
        values = margin + [cell if type(cell) is str else _spell(cell) for cell in cells]
        own = _claim(spans.get(index, {}), index, covered_until)
        last_covered_row = max(
            [last_covered_row, *(index + span.rows - 1 for span in own.values())]
        )
        if index <= last_covered_row:
            # A file may still hold what a merge hides.
            values = [
                value if column in own or covered_until[column] < index else ""
                for column, value in enumerate(values)
            ]
        yield Row(index, values, own)


def _claim(spans: dict[int, Span], row: int, covered_until: list[int]) -> dict[int, Span]:
    """Those of a row's merges that start in the sheet and in no other merge."""
    claimed = {}
    for column, span in sorted(spans.items()):
        if column < len(covered_until) and covered_until[column] < row and span != (1, 1):
            covered_until[column : column + span.columns] = [row + span.rows - 1] * span.columns
            claimed[column] = span
    return claimed


def _spell(value: Any) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        # Excel keeps 15 digits; the rest is the noise of binary fractions.
        is_whole = value.is_integer() and abs(value) < 1e18
        return MachineText(int(value) if is_whole else f"{value:.15g}")
    if isinstance(value, datetime.date | datetime.time):
        return MachineText(value.isoformat())
    if isinstance(value, datetime.timedelta):
        return MachineText(_spell_duration(value))
    return MachineText(value) if isinstance(value, int) else str(value.value)


def _spell_duration(value: datetime.timedelta) -> str:
    """As `30:00:01.25`. Excel keeps milliseconds."""
    seconds, milliseconds = divmod(round(abs(value).total_seconds() * 1000), 1000)
    minutes, seconds = divmod(seconds, 60)
    fraction = f".{milliseconds:03}".rstrip("0") if milliseconds else ""
    return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"
