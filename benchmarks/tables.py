"""Tables and numbers, beside pandas, sfdata-stream-parser, openpyxl and price-parser.

The tables are generated: six columns of text, whole numbers, grouped numbers and decimals, with a
link in every row of the HTML. pandas runs no processors, and is timed to its frame for HTML and to
dicts for CSV. Every tool starts from the same bytes or text and must give the same values before it
is timed. Times are the best CPU time of several rounds. structominer detects the dialect and
encoding of each CSV file, while sfdata-stream-parser is told them. Peak memory is that of a fresh
process that reads typed records from a file.
"""

import csv
import io
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl
import pandas
from harness import print_table, race
from price_parser import Price
from sfdata_stream_parser import events as peer_events
from sfdata_stream_parser.parser.csv import parse_csv as peer_parse_csv

from structominer import Document, FloatField, IntField, TableField, TextField
from structominer.tables import events, parse_csv, parse_html, parse_xlsx, records
from structominer.values.numbers import parse_decimal

HEADER = ["Player", "Team", "Games", "Points", "Minutes", "Average"]
STRUCTURE = {
    "Player": TextField(),
    "Team": TextField(),
    "Games": IntField(),
    "Points": IntField(),
    "Minutes": IntField(),
    "Average": FloatField(),
}
PROCESSED = {
    "Player": TextField(pre=str.strip),
    "Team": TextField(post=str.title),
    "Games": IntField(pre=str.strip),
    "Points": IntField(post=abs),
    "Minutes": IntField(post=abs),
    "Average": FloatField(post=abs),
}
PEAK_MEMORY = """
import re, sys
from structominer import IntField
from structominer.tables import parse_csv, records
count = sum(1 for _ in records(parse_csv(sys.argv[1]), {"Games": IntField()}))
print(count, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def rows(count):
    for n in range(count):
        yield [f"Player {n}", f"Team {n % 30}", n % 82, n % 997, f"{n * 37 % 4000:,}", n % 311 / 10]


def plain_row(n, name, *rest):
    return f'<td><a href="/p">{name}</a></td>' + "".join(f"<td>{value}</td>" for value in rest)


def spanning_row(n, name, team, *rest):
    """Each team spans three rows."""
    cell = "" if n % 3 else f'<td rowspan="3">{team}</td>'
    return plain_row(n, name, *rest).replace("</td>", "</td>" + cell, 1)


def hiding_row(n, name, team, games, *rest):
    """A hidden cell, and a hidden key for sorting."""
    key = f'<span style="display:none">{games:03}</span>'
    return plain_row(n, name, team, f"{key}{games}", *rest) + f'<td style="display:none">{n}</td>'


def styled_row(n, *values):
    """As sites write them: a class on every cell, indentation, and a comment."""
    cells = plain_row(n, *values).replace("<td>", '\n    <td class="cell">\n      ')
    return f"<!-- row {n} -->{cells}\n  "


def page(count, row):
    head = "".join(f"<th>{name}</th>" for name in HEADER)
    body = "".join(f"<tr>{row(n, *values)}</tr>\n" for n, values in enumerate(rows(count)))
    return f'<html lang="en"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


HTML = [
    ("typed rows",),
    ("rows with spans", spanning_row),
    ("rows with hidden cells", hiding_row),
    ("rows with classes and comments", styled_row),
    ("rows, a processor on every field", plain_row, PROCESSED),
]
CSV = [("typed rows", STRUCTURE), ("rows, a processor on every field", PROCESSED)]


def write_csv(file, count):
    writer = csv.writer(file)
    writer.writerow(HEADER)
    writer.writerows(rows(count))


def compare(task, peer, tools, inputs, rounds=5):
    """One line for each of structominer's tools. The peer is the last tool."""
    results = [tool(inputs[0]) for tool in tools.values()]
    if isinstance(results[-1], pandas.DataFrame):
        results[-1] = results[-1].to_dict("records")
    assert all(result == results[0] for result in results), f"values differ: {task}"
    *ours, theirs = race(tools, inputs, rounds).items()
    return [[f"{task}, {name}", ms, peer, theirs[1], theirs[1] / ms] for name, ms in ours]


def html_lines(count, kind, row=plain_row, structure=STRUCTURE):
    class Statistics(Document):
        rows = TableField("//table", structure=structure)

    tools = {
        "records": lambda html: list(records(parse_html(html), structure)),
        "TableField": lambda html: Statistics(html)["rows"],
        "peer": lambda html: pandas.read_html(io.StringIO(html))[0],
    }
    inputs = [page(count, row)] * max(1, 1000 // count)
    return compare(f"HTML, {count:,} {kind}", "pandas", tools, inputs, 3)


def csv_lines(count):
    write_csv(file := io.StringIO(), count)

    def values(stream, cell):
        return [event.value for event in stream if isinstance(event, cell)]

    tools = {
        "events": lambda data: values(parse_csv(data), events.Cell),
        "peer": lambda data: values(peer_parse_csv(io.StringIO(data.decode())), peer_events.Cell),
    }
    inputs = [file.getvalue().encode()] * max(1, 1000 // count)
    return compare(f"CSV, {count:,} rows", "sfdata-stream-parser", tools, inputs)


def csv_record_lines(count, kind, structure):
    write_csv(file := io.StringIO(), count)
    tools = {
        "records": lambda data: list(records(parse_csv(data), structure, locale="en")),
        "peer": lambda data: pandas.read_csv(io.BytesIO(data), thousands=",").to_dict("records"),
    }
    inputs = [file.getvalue().encode()] * max(1, 1000 // count)
    return compare(f"CSV, {count:,} {kind}", "pandas", tools, inputs, 3)


def xlsx_lines(count):
    workbook = openpyxl.Workbook()
    for row in [HEADER, *rows(count)]:
        workbook.active.append(row)
    workbook.save(file := io.BytesIO())

    def with_openpyxl(data):
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True).active
        return [str(value) for row in sheet.values for value in row]

    tools = {
        "events": lambda data: [e.value for e in parse_xlsx(data) if isinstance(e, events.Cell)],
        "peer": with_openpyxl,
    }
    return compare(f"Workbook, {count:,} rows", "openpyxl", tools, [file.getvalue()], 3)


def price_lines():
    spellings = ["$ {}.99", "{},50 €", "£1,{}.00", "1.{},00 EUR", "Now only ${}.95", "Rs. {}"]
    texts = [spelling.format(n) for n in range(100, 267) for spelling in spellings][:1000]
    tools = {
        "parse_decimal": lambda texts: [parse_decimal(text) for text in texts],
        "peer": lambda texts: [Price.fromstring(text).amount for text in texts],
    }
    return compare("1,000 prices in six spellings", "price-parser", tools, [texts])


def peak_megabytes(count):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.csv")
        with path.open("w", newline="") as file:
            write_csv(file, count)
        output = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path], text=True)
    read, kilobytes = map(int, output.split())
    assert read == count
    return kilobytes / 1024


def main():
    lines = [
        *(line for count in (21, 12_000) for case in HTML for line in html_lines(count, *case)),
        *csv_lines(20),
        *csv_lines(1_000),
        *csv_lines(50_000),
        *(
            line
            for count in (21, 12_000)
            for case in CSV
            for line in csv_record_lines(count, *case)
        ),
        *xlsx_lines(10_000),
        *price_lines(),
    ]
    print_table(["task", "ms", "peer", "peer's ms", "times as fast"], lines)
    peaks = [[f"{count:,}", peak_megabytes(count)] for count in (100_000, 1_000_000)]
    print_table(["CSV rows", "peak MB"], peaks)


if __name__ == "__main__":
    main()
