"""Each field and source beside a `TextField` that reads the same rows, from bytes to values.

The rows' texts differ, as a real listing's do, and every round has a page that is new to it.
"""

import random
import sys
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from harness import print_table, race

import structominer as sm

SIZES = (5, 2000)
ROWS_A_ROUND = 2000
ROUNDS = 5
NOW = datetime(2026, 3, 5, 12, tzinfo=UTC)
SIZE_NAMES = ("Small", "Medium", "Large")


class Job(NamedTuple):
    """A field in a record. `cell` gives a number's markup, and the value that it must read as."""

    field: Callable
    cell: Callable
    rows: Callable = lambda: "//li"
    row: str = "<li><div>{}</div></li>"


def price(n):
    amount = Decimal(n % 100_000).scaleb(-2)
    return f"${amount}", sm.Money(amount, "USD")


def length(n):
    hours, minutes = n % 23 + 1, n % 59 + 1
    return f"{hours} hr {minutes} min", timedelta(hours=hours, minutes=minutes)


def day(n):
    moment = NOW - timedelta(minutes=n)
    return f"{moment:%B %d, %Y}", moment.date()


def time(n):
    moment = NOW.replace(tzinfo=None) - timedelta(minutes=n)
    return f"{moment:%B %d, %Y %I:%M %p}", moment


def ago(n):
    unit, count = ("minutes", "hours")[n % 2], n % 57 + 2
    return f"{count} {unit} ago", NOW - timedelta(**{unit: count})


def words(n):
    return (f"Item {n}",) * 2


def shout(row) -> str:
    return row["text"].upper()


JOBS = {
    "`DecimalField`": Job(lambda: sm.DecimalField("div"), lambda n: (f"${n}", n)),
    "`MoneyField`": Job(lambda: sm.MoneyField("div", currency="USD"), price),
    "`DurationField`": Job(lambda: sm.DurationField("div"), length),
    "`DateField`": Job(lambda: sm.DateField("div"), day),
    "`DateTimeField`": Job(lambda: sm.DateTimeField("div"), time),
    "relative dates": Job(lambda: sm.DateTimeField("div"), ago),
    "`ChoiceField`": Job(
        lambda: sm.ChoiceField("div", choices=SIZE_NAMES), lambda n: (SIZE_NAMES[n % 3],) * 2
    ),
    "`MarkdownField`": Job(
        lambda: sm.MarkdownField("div"), lambda n: (f"Item <b>{n}</b>", f"Item **{n}**")
    ),
    "`lines=True`": Job(
        lambda: sm.TextField("div", lines=True), lambda n: (f"Item<br>{n}", f"Item\n{n}")
    ),
    "`re=`": Job(lambda: sm.TextField("div", re=r"\d+"), lambda n: (f"Item {n}", str(n))),
    "`Sections`": Job(
        lambda: sm.TextField("div"), words, lambda: sm.Sections("//h2"), "<h2>A</h2><div>{}</div>"
    ),
    "`Lines`": Job(lambda: sm.TextField("b"), words, lambda: sm.Lines("//main"), "<b>{}</b><br>"),
    "`@computed`": Job(lambda: sm.computed(shout), lambda n: (f"Item {n}", f"ITEM {n}")),
    "`Context`": Job(lambda: sm.TextField(sm.Context("shop")), lambda n: (f"Item {n}", "Acme")),
}


def reader(rows, **fields):
    """A function from a page to its records."""
    row = type("Row", (sm.Document,), fields)
    page = type("Page", (sm.Document,), {"rows": sm.StructuredListField(rows, structure=row)})
    return lambda markup: page(markup, fetched=NOW, context={"shop": "Acme"})["rows"]


def make_page(template, cells):
    rows = "".join(template.format(markup) for markup, _ in cells)
    return f"<!DOCTYPE html><html lang=en><body><main>{rows}</main>".encode()


def measure(name, job, size):
    """Microseconds a row, and that as a multiple of a `TextField` on a plain list."""
    needs = {"text": sm.TextField("div")} if name == "`@computed`" else {}
    field = reader(job.rows(), **needs, value=job.field())
    text = reader("//li", value=sm.TextField("div"))
    numbers = random.Random(size)
    best = {"field": float("inf"), "text": float("inf")}
    for _ in range(ROUNDS):
        count = ROWS_A_ROUND // size
        cells = [
            [job.cell(numbers.randrange(5_000_000)) for _ in range(size)] for _ in range(count)
        ]
        pages = [(make_page(job.row, c), make_page(Job._field_defaults["row"], c)) for c in cells]
        tools = {"field": lambda pair: field(pair[0]), "text": lambda pair: text(pair[1])}
        best = {tool: min(best[tool], ms) for tool, ms in race(tools, pages, rounds=1).items()}
        assert [row["value"] for row in field(pages[0][0])] == [v for _, v in cells[0]], name
    return best["field"] * 1000 / size, best["field"] / best["text"]


def main():
    header = ["field or source"]
    for size in SIZES:
        header += [f"{size:,} rows, µs a row", "× `TextField`"]
    jobs = {name: job for name, job in JOBS.items() if sys.argv[-1] in name or not sys.argv[1:]}
    rows = (
        [name, *(figure for size in SIZES for figure in measure(name, job, size))]
        for name, job in jobs.items()
    )
    print_table(header, rows)


if __name__ == "__main__":
    main()
