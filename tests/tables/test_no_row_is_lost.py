"""Every filled row ends up as a record, a header, a title above it or a section's name."""

import csv
import io
import re
from typing import NamedTuple

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import ExtractionError, PageError, TextField
from structominer.tables import parse_csv, parse_html, parse_xlsx, records

TITLES = ["Rainfall", "Annual report", "Figures for the north"]
HEADERS = [["name", "total", "price", "note"], ["Ort", "Menge", "Preis", "Rest"]]
SECTION = "Second half"


class Sheet(NamedTuple):
    titles: list
    header: list
    rows: list
    section_at: int | None

    @property
    def lines(self):
        rows = list(self.rows)
        if self.section_at is not None:
            rows.insert(self.section_at, [SECTION])
        return [*([title] for title in self.titles), *filter(None, [self.header]), *rows]


@st.composite
def sheets(draw):
    """Each row of data has a label of its own, and other cells that are often empty."""
    width = draw(st.integers(2, 4))
    header = draw(st.sampled_from([*HEADERS, []]))[:width]
    if header and draw(st.booleans()):
        header[0] = ""
    kinds = [["", "", "5", "12.5", "n/a"], ["", "red", "blue"]]
    columns = [kinds[0], *(draw(st.sampled_from(kinds)) for _ in range(width - 2))]
    rows = [
        [f"Row {letter}", *(draw(st.sampled_from(column)) for column in columns)]
        for letter in "ABCDEFGH"[: draw(st.integers(2, 8))]
    ]
    rows[-1][1] = "7"  # Without a header or any figure, nothing shows that a row is data.
    titles = draw(st.lists(st.sampled_from(TITLES), max_size=2, unique=True))
    return Sheet(titles, header, rows, draw(st.none() | st.integers(1, len(rows))))


def as_csv(sheet, is_padded):
    width = len(sheet.rows[0]) * is_padded
    lines = [line + [""] * (width - len(line)) for line in sheet.lines]
    csv.writer(file := io.StringIO()).writerows(lines)
    return parse_csv(file.getvalue().encode())


def as_html(sheet, has_th):
    def markup(line):
        if len(line) == 1:
            return f"<td colspan={len(sheet.rows[0])}>{line[0]}"
        marked = has_th * (len(line) if line is sheet.header else 1)
        return "".join(f"<{'th' if at < marked else 'td'}>{text}" for at, text in enumerate(line))

    return parse_html("<table>" + "".join(f"<tr>{markup(line)}" for line in sheet.lines))


def as_workbook(sheet, has_margin):
    workbook = openpyxl.Workbook()
    for line in sheet.lines:
        workbook.active.append([None] * has_margin + line)
    workbook.save(file := io.BytesIO())
    return parse_xlsx(file)


def check(sheet, stream):
    try:
        found = [list(filter(None, record.values())) for record in records(stream)]
    except (PageError, ExtractionError) as error:
        assert re.search("pass (title|header)_rows=|more cells than the header", str(error))
    else:
        data = [values for values in found if values[0].startswith("Row ")]
        assert data == [list(filter(None, row)) for row in sheet.rows]


@settings(max_examples=400)
@given(sheets(), st.sampled_from([as_csv, as_html]), st.booleans())
def test_each_row_of_data_is_a_record_or_the_table_is_refused(sheet, saved, style):
    check(sheet, saved(sheet, style))


@settings(max_examples=30)
@given(sheets(), st.booleans())
def test_the_same_in_a_workbook(sheet, has_margin):
    check(sheet, as_workbook(sheet, has_margin))


@given(sheets().filter(lambda sheet: sheet.header))
def test_a_marked_header_is_never_refused(sheet):
    name = sheet.header[1]
    found = records(as_html(sheet, True), {name: TextField(default="")})
    assert [record[name] for record in found] == [row[1] for row in sheet.rows]
    labels = [next(iter(record.values())) for record in records(as_html(sheet, True))]
    assert [label for label in labels if label != SECTION] == [row[0] for row in sheet.rows]


@pytest.mark.parametrize(
    ("markup", "rows"),
    [
        ("<tr><th>Weight<td>940 g", [["Weight", "940 g"]]),
        ("<tr><td>Ann<td>Leeds", [["Ann", "Leeds"]]),
        ("<tr><th>Name<th>Town", []),
        ("<tr><td>Depth<td>12mm<tr><td>Case<td>Steel", [["Depth", "12mm"], ["Case", "Steel"]]),
        ("<tr><td><b>Fit</b><td>Slim<tr><td><b>Size</b><td>M", [["Fit", "Slim"], ["Size", "M"]]),
        ("<tr><td><b>Wer</b><td><b>Wo</b><tr><td>Ada<td>Ely", [["Ada", "Ely"]]),
        ("<tr><td>Wer<td>Last<tr><td>Ada<td>9 kg", [["Ada", "9 kg"]]),
        ("<tr><th>Colour<td><tr><th>Size<td>M", [["Colour", ""], ["Size", "M"]]),
        (
            "<tr><td>Weight<td>940 g<tr><td>Height<td>12 cm",
            [["Weight", "940 g"], ["Height", "12 cm"]],
        ),
        (
            "<tr><th>a<th>b<th>c<tr><th>x<th>y<td><tr><th>z<th>w<td>1",
            [["x", "y", ""], ["z", "w", "1"]],
        ),
    ],
)
def test_rows_that_are_no_header(markup, rows):
    assert [list(row.values()) for row in records(parse_html(f"<table>{markup}"))] == rows


@pytest.mark.parametrize(
    "lines",
    [
        ["id,note", "1,first", "```", "3,third"],
        ["id,note", "```", "2,second.", "```"],
        ["id|note", "1|first", "---|---", "3|third"],
        ["Ann,ann@example.org", "Bo,bo@example.org", "Cy,cy@example.org"],
    ],
)
def test_an_odd_line_drops_no_row(lines):
    assert len(list(records(parse_csv(lines)))) == 3


def test_a_pair_of_words_that_may_be_a_label_and_its_value_is_refused():
    with pytest.raises(PageError, match="row 1 is the header or data"):
        list(records(parse_html("<table><tr><td>Colour<td>Red<tr><td>Fit<td>Slim")))


def test_a_row_with_more_cells_than_the_header_is_an_error():
    lines, errors = ["name,town", "Ann,Bath,", "Lee, Bo,York", "Cy,Ely"], []
    with pytest.raises(ExtractionError, match="row 3: the row has more cells"):
        list(records(parse_csv(lines)))
    assert [row["name"] for row in records(parse_csv(lines), on_error=errors.append)] == [
        "Ann",
        "Cy",
    ]
    assert len(errors) == 1
