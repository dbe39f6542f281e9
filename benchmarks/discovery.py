"""Accuracy and speed of `discover`, and of `learn` from a list's first three items.

A listing scores the F1 between the set of texts found and its labelled titles, without whitespace.
For `discover` the texts are the best column of the list. For details, `discover` sees five pages
of a `swde` site; each attribute takes the field that fits those best, and is scored by its recall
on the site's other five. Times are CPU time, parsing included.

The peers are autoscraper (see `learning.py`) and, for the main list, a plain rule: the siblings of
one tag and class with the most text, each read by its first heading or link.
"""

import time
from collections import defaultdict
from contextlib import suppress
from statistics import fmean, median

from harness import load_corpus, print_table
from learning import HAS_PEER, text_of, train_autoscraper
from learning_scores import Answer, load_sites

from structominer import (
    Document,
    LearningError,
    StructuredListField,
    TextField,
    discover,
    learn,
    parse,
)
from structominer.learning.repair import SavedPage, propose_repairs
from structominer.page import load_page

SIZES = (200, 2_000, 20_000)


def f1(found, titles):
    found = {"".join(text.split()) for text in found if isinstance(text, str)}
    wanted = {"".join(title.split()) for title in titles}
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def learned(row):
    cls = learn([(row["page"], {"titles": [*row["titles"][:3], ...]})])
    return [cls(row["page"])["titles"]]


def by_autoscraper(row):
    html = text_of(row["page"])
    return [
        train_autoscraper([(html, {"titles": row["titles"][:3]})]).get_result_similar(html=html)
    ]


def discovered(row):
    records = next(iter(discover(row["page"], typed=False)(row["page"]).values()))
    return [[record[name] for record in records] for name in records[0]]


def by_most_text(row):
    groups = defaultdict(list)
    for element in parse(row["page"]).iterfind("body//*"):
        if element.tag not in ("script", "style"):
            groups[element.getparent(), element.tag, element.get("class")].append(element)
    lists = (rows for rows in groups.values() if len(rows) > 3)
    rows = max(lists, key=lambda rows: sum(len(e.xpath("normalize-space()")) for e in rows))
    paths = ("(.//h2|.//h3|.//h4|.//h5)[1]", "(descendant-or-self::a[normalize-space()])[1]")
    return [[element.xpath(f"string({path})") for element in rows] for path in paths]


def timed(function, *arguments):
    start, result = time.process_time(), None
    with suppress(LearningError):
        result = function(*arguments)
    return result, time.process_time() - start


def summary(job, scores, seconds):
    return [job, len(seconds), f"{scores:.3f}", median(seconds), max(seconds)]


def listings():
    rows = [row for row in load_corpus("listings") if row["titles"]]
    tools = {"learn, three titles": learned, "discover": discovered, "most text": by_most_text}
    for job, tool in (tools | ({"autoscraper": by_autoscraper} if HAS_PEER else {})).items():
        runs = [timed(tool, row) for row in rows]
        scores = [
            max((f1(column, row["titles"]) for column in columns or ()), default=0)
            for (columns, _), row in zip(runs, rows, strict=True)
        ]
        yield summary(job, fmean(scores), [seconds for _, seconds in runs])


def site_details(rows):
    """Right answers and labelled values on the last five pages, and the time to discover."""
    cls, seconds = timed(lambda: discover([row["page"] for row in rows[:5]], typed=False))
    documents = [cls(row["page"], strict=False) if cls else {} for row in rows]

    def right(name, attribute, numbers):
        values = ((documents[n].get(name), rows[n]["values"][attribute]) for n in numbers)
        texts = ((value, labels) for value, labels in values if "{" not in str(value)[:2])
        return sum(Answer("", attribute, value, labels).is_right for value, labels in texts)

    found = wanted = 0
    for attribute in rows[0]["values"]:
        best = max(documents[0], key=lambda name: right(name, attribute, range(5)), default=None)
        found += right(best, attribute, range(5, 10))
        wanted += sum(bool(row["values"][attribute]) for row in rows[5:])
    return found, wanted, seconds


def details():
    for job, step in (("details, first five pages", 1), ("details, last five pages", -1)):
        runs = [site_details(rows[::step]) for rows in load_sites("swde").values()]
        found, wanted, seconds = zip(*runs, strict=True)
        yield summary(job, sum(found) / sum(wanted), seconds)


class Shelf(Document):
    products = StructuredListField(
        css="li.product",
        structure=dict(title=TextField(css=".title"), price=TextField(css=".price")),
    )


def shelf(count):
    rows = (
        f'<li class="product"><h3 class="title"><a href="/p/{n}">Kettle model {n}</a></h3>'
        f'<span class="price">${n}.50</span>{"<b class=badge>New</b>" * (n % 7 == 0)}</li>'
        for n in range(count)
    )
    return f"<title>Shop</title><h1>All kettles</h1><ul>{''.join(rows)}</ul>"


def repair(page):
    new = page.replace('"title"', '"name"').replace('"price"', '"cost"')
    saved = SavedPage("old", load_page(page), Shelf(page).to_dict())
    (found,) = propose_repairs(Shelf, [load_page(new)], [saved])
    assert found.is_confirmed
    return found


def growth():
    titles = [f"Kettle model {n}" for n in range(max(SIZES))]
    records = [{"title": titles[n], "price": n + 0.5} for n in range(3)]
    jobs = {
        "discover": lambda page, _: discover(page),
        "learn, one value": lambda page, n: learn([(page, {"title": titles[n - 2]})]),
        "learn, three items": lambda page, _: learn([(page, {"titles": [*titles[:3], ...]})]),
        "learn, three records": lambda page, _: learn([(page, {"rows": [*records, ...]})]),
        "learn, every item": lambda page, n: learn([(page, {"titles": titles[:n]})]),
        "repair, two children": lambda page, _: repair(page),
    }
    for job, run in jobs.items():
        runs = [timed(run, shelf(size), size) for size in SIZES]
        assert all(result for result, _ in runs), job
        yield [job, *(seconds for _, seconds in runs)]


if __name__ == "__main__":
    print_table(
        ["job", "runs", "F1 or recall", "median, s", "slowest, s"], [*listings(), *details()]
    )
    print_table(["job", *(f"{size:,} rows, s" for size in SIZES)], growth())
