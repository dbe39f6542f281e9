"""Publication dates: accuracy, precision and speed beside htmldate and turbohtml.

Each tool gets the page and no URL, and is asked for the original date. Accuracy is the share of
pages with the labelled day; precision is right dates over dates given. Our weights were fitted on
these pages: `scripts/fit_weights.py dates` gives the accuracy on sites that were left out.

Tools are warmed up on the news, recipes and products corpora. Each is then timed in its own fork of
the warm process, so that it has not seen the pages; the better of two rounds counts.
"""

import gc
import multiprocessing
from datetime import datetime, time
from functools import partial
from itertools import compress

import htmldate
from dateutil import parser as dateutil
from harness import load_corpus, print_table, race
from turbohtml.extract import DateExtraction, dates

from structominer import DateField, DateTimeField, Document, TextField
from structominer.dates import find_date
from structominer.page import load_page
from structominer.values.dates import parse_datetime


def turbohtml(page, options=DateExtraction(original=True)):  # noqa: B008
    found = dates(page, options)
    return found and found.date


OURS, BASELINE = "structominer, extensive", "htmldate, extensive"
TOOLS = {
    OURS: partial(find_date, original_date=True),
    "structominer, fast": partial(find_date, original_date=True, extensive_search=False),
    BASELINE: partial(htmldate.find_date, original_date=True),
    "htmldate, fast": partial(htmldate.find_date, original_date=True, extensive_search=False),
    "turbohtml": turbohtml,
}


class Timed(Document):
    published = DateTimeField(optional=True)


class Titled(Document):
    title = TextField("//title", optional=True)


class Dated(Titled):
    published = DateField(optional=True)


def time_tool(name, pages):
    # A fork copies the memory that it touches, which is not the tool's cost.
    for row in load_corpus("news"):
        TOOLS[name](load_page(row["page"]).text)
    return race({name: TOOLS[name]}, pages, rounds=1)[name]


def time_in_forks(names, pages):
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        rounds = [{name: pool.apply(time_tool, [name, pages]) for name in names} for _ in range(2)]
    return {name: min(one[name] for one in rounds) for name in names}


def compare_finders():
    for row in load_corpus("news") + load_corpus("recipes") + load_corpus("products"):
        for tool in TOOLS.values():
            tool(load_page(row["page"]).text)
    gc.freeze()  # A collection in a fork would copy the whole heap, at some tool's cost.
    timed = []
    for corpus in ("dates", "articles"):
        rows = [row for row in load_corpus(corpus) if row["published"] or corpus == "dates"]
        texts = [load_page(row["page"]).text for row in rows]
        as_bytes = time_in_forks([OURS, BASELINE], [row["page"] for row in rows])
        timed.append((corpus, rows, texts, time_in_forks(TOOLS, texts), as_bytes))
    for corpus, rows, texts, as_text, as_bytes in timed:
        table = []
        for name, tool in TOOLS.items():
            found = list(map(tool, texts))
            right = [day == row["published"] for day, row in zip(found, rows, strict=True)]
            given = list(compress(right, found))
            scores = [f"{sum(part) / len(part):.3f}" for part in (right, given)]
            speeds = [ms[BASELINE] / ms[name] if name in ms else "" for ms in (as_text, as_bytes)]
            table.append([name, *scores, as_text[name], *speeds])
        header = [f"`{corpus}`", "accuracy", "precision", "ms a page"]
        print_table([*header, "times htmldate, as text", "as bytes"], table)


def is_labelled_time(found, label):
    if found is None or (label.tzinfo and not found.tzinfo):
        return False
    found = found if label.tzinfo else found.replace(tzinfo=None)
    return found.replace(second=0, microsecond=0) == label.replace(second=0, microsecond=0)


def times_of_day():
    """For each news page whose label has a time of day, whether `DateTimeField()` gives it."""
    rows = [row for row in load_corpus("news") if row["published"]]
    labels = [(datetime.fromisoformat(row["published"]), row["page"]) for row in rows]
    return [
        is_labelled_time(Timed(page, strict=False)["published"], label)
        for label, page in labels
        if label.time() != time()
    ]


def measure_fields():
    right = times_of_day()
    pages = [row["page"] for row in load_corpus("news")]
    times = race({"alone": Titled, "dated": Dated}, pages, rounds=3)
    print_table(
        ["news pages", "result"],
        [
            ["`DateTimeField()` gives the labelled time", f"{sum(right)} of {len(right)}"],
            ["ms for a title", times["alone"]],
            ["ms for a title and `DateField()`", times["dated"]],
        ],
    )


def measure_growth():
    item = '<li><time datetime="2020-03-{0:02}">March {0}, 2020</time> Seen on {0}.04.2019.</li>'
    block = "".join(item.format(day) for day in range(1, 29))
    table = []
    for megabytes in (1, 10):
        page = f"<h1>Archive</h1><ul>{block * (megabytes * 10**6 // len(block))}</ul>"
        table.append([f"{megabytes} MB", race({"ms": find_date}, [page], rounds=1)["ms"]])
    print_table(["a page full of dates", "ms"], table)


def compare_conversion():
    table = []
    for text in ("2020-06-03T16:20:00+02:00", "Wed, 03 Jun 2020 16:20 GMT", "June 3, 2020 4:20 PM"):
        assert parse_datetime(text) == dateutil.parse(text)
        times = race({"ours": parse_datetime, "dateutil": dateutil.parse}, [text] * 2000)
        table.append([f"`{text}`", *(ms * 1000 for ms in times.values())])
    print_table(["text", "structominer, µs", "dateutil, µs"], table)


if __name__ == "__main__":
    compare_finders()
    measure_fields()
    measure_growth()
    compare_conversion()
