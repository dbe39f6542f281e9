import csv
import datetime
import io
import json
from decimal import Decimal

import openpyxl
import pytest
from click.testing import CliRunner

from structominer.cli import main
from structominer.tables.csv_writer import SafeCSVWriter

TWO_TABLES = (
    "<table id=a><tr><th>x<tr><td>[bold]one</table>"
    "<table><caption>Second</caption><tr><th>=y<th>n<tr><td>=1+1<td>-5</table>"
)


def written(*values):
    SafeCSVWriter(file := io.StringIO()).writerow(values)
    return file.getvalue()


def run(*arguments, data):
    return CliRunner().invoke(main, ["table", "-", *arguments], input=data)


@pytest.mark.parametrize(
    "text", ["=1+1", "+SUM(A1)", "-2+3", "@x", " =1", "\t=1", "\r=1", "＝1", "-1+cmd|' /C x'!A0"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_formulas_stay_text_however_a_spreadsheet_splits_the_line(text, delimiter):
    line = written(text, f"a{delimiter}{text}")
    for row in csv.reader(io.StringIO(line, newline=""), delimiter=delimiter):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_other_values_are_written_as_they_are():
    values = [-5, -0.5, Decimal("-1E+3"), "-1,200.50", "-7%", "-", None, datetime.date(2024, 2, 1)]
    assert written(*values, ["=a"]) == '-5,-0.5,-1000,"-1,200.50",-7%,-,,2024-02-01,"[""=a""]"\r\n'


def test_shows_every_table():
    output = run(data=TWO_TABLES).output
    assert "Table 0: a (1 × 1)" in output
    assert "Table 1: Second (1 × 2)" in output
    assert "[bold]one" in output


def test_a_cell_cannot_drive_the_terminal():
    assert "\x1b" not in run(data="a,b\n\x1b[2J,and enough text to be no binary file\n").output


@pytest.mark.parametrize("choice", ["1", "second"])
def test_writes_csv(choice):
    result = run("--format", "csv", "--table", choice, data=TWO_TABLES)
    assert result.stdout_bytes == b"'=y,n\r\n'=1+1,-5\r\n"


def test_an_output_file_is_replaced_only_by_a_whole_table(tmp_path):
    file = tmp_path / "out.jsonl"
    run("-o", str(file), data="town,n\nBath,1\n")
    assert run("-o", str(file), data='town,n\nYork,2\n"Hull,3\n').exit_code == 1
    assert json.loads(file.read_text()) == {"town": "Bath", "n": "1"}


def test_a_wide_table_shows_fewer_columns_and_whole_numbers():
    names, numbers = ([f"{start}{at:03}" for at in range(18)] for start in ("c", "0.12"))
    output = run(data=f"{','.join(names)}\n{','.join(numbers)}\n").output
    assert "(1 × 18; --format writes all of it)" in output
    assert output.strip().splitlines()[-1].split()[:6] == numbers[:6]


def test_writes_a_sheet_as_json_lines():
    workbook = openpyxl.Workbook()
    for row in ["town", "n"], ["Genève", 3]:
        workbook.active.append(row)
    workbook.create_sheet("Empty")
    workbook.save(file := io.BytesIO())
    result = run("-f", "jsonl", data=file.getvalue())
    assert json.loads(result.stdout) == {"town": "Genève", "n": "3"}


@pytest.mark.parametrize(
    ("arguments", "data", "message"),
    [
        (["-f", "csv"], TWO_TABLES, "choose one with --table"),
        (["-f", "csv"], TWO_TABLES, "1: Second (=y, n)"),
        (["-o", "out.txt"], "a,b", "end out.txt in .csv or .jsonl"),
        (["-t", "9"], TWO_TABLES, "no table 9"),
        ([], "<p>Text</p>", "no table"),
        ([], "", "no table with any text"),
        (["--encoding", "x"], "a,b", "no encoding 'x'"),
        (["--delimiter", "ab"], "a,b", "one character"),
    ],
)
def test_mistakes_get_a_message(arguments, data, message):
    result = run(*arguments, data=data)
    assert result.exit_code
    assert message in result.stderr
    assert not result.stdout
