"""Accuracy and speed of `discover`, and of `learn` from a list's first three items.

A listing scores the F1 between the set of texts found and its labelled titles, without whitespace.
For `discover` the texts are the best column of the list. For details, `discover` sees five pages
of a `swde` site; each attribute takes the field that fits those best, and is scored by its recall
on the site's other five. For ingredients, it sees both pages of a `recipes` site, and the score is
the share of sites. Times are CPU time, parsing included.

The peer is autoscraper.
"""

import time
from contextlib import suppress
from functools import partial
from statistics import fmean, median

from harness import load_corpus, print_table
from learning import HAS_PEER, text_of, train_autoscraper
from learning_scores import (
    details_found,
    discovered_columns,
    ingredients_found,
    learned_columns,
    list_f1,
    load_sites,
    recipe_sites,
)

from structominer import (
    Document,
    LearningError,
    StructuredListField,
    TextField,
    discover,
    learn,
)
from structominer.learning.repair import SavedPage, propose_repairs
from structominer.page import load_page

SIZES = (200, 2_000, 20_000)


def by_autoscraper(row):
    html = text_of(row["page"])
    return [
        train_autoscraper([(html, {"titles": row["titles"][:3]})]).get_result_similar(html=html)
    ]


def learned_records(row):
    shown = [{"title": title} for title in row["titles"][:3]]
    cls = learn([(row["page"], {"rows": [*shown, ...]})])
    return [[record["title"] for record in cls(row["page"])["rows"]]]


def timed(function, *arguments):
    start, result = time.process_time(), None
    with suppress(LearningError):
        result = function(*arguments)
    return result, time.process_time() - start


def summary(job, scores, seconds):
    return [job, len(seconds), f"{scores:.3f}", median(seconds), max(seconds)]


def listings():
    rows = [row for row in load_corpus("listings") if row["titles"]]
    tools = {
        "learn, three titles": learned_columns,
        "learn, three records": learned_records,
        "discover": discovered_columns,
    }
    for job, tool in (tools | ({"autoscraper": by_autoscraper} if HAS_PEER else {})).items():
        runs = [timed(tool, row) for row in rows]
        scores = [list_f1(c or (), row["titles"]) for (c, _), row in zip(runs, rows, strict=True)]
        yield summary(job, fmean(scores), [seconds for _, seconds in runs])


def details():
    for job, step in (("details, first five pages", 1), ("details, last five pages", -1)):
        sites = [rows[::step] for rows in load_sites("swde").values()]
        runs = [timed(partial(discover, typed=False), [r["page"] for r in s[:5]]) for s in sites]
        counts = [details_found(cls, rows) for (cls, _), rows in zip(runs, sites, strict=True)]
        found, wanted = map(sum, zip(*counts, strict=True))
        yield summary(job, found / wanted, [seconds for _, seconds in runs])


def ingredients():
    runs = [timed(ingredients_found, rows) for rows in recipe_sites()]
    found = [result or (False, False) for result, _ in runs]
    for at, job in enumerate(("ingredients, all in one list", "ingredients, only the first")):
        yield summary(job, fmean(one[at] for one in found), [seconds for _, seconds in runs])


class Shelf(Document):
    products = StructuredListField(
        css="li.product",
        structure=dict(title=TextField(css=".title"), price=TextField(css=".price")),
    )


class Aisles(Document):
    aisles = StructuredListField(css="ul", structure=dict(products=Shelf.products))


def shelf(count):
    rows = (
        f'<li class="product"><h3 class="title"><a href="/p/{n}">Kettle model {n}</a></h3>'
        f'<span class="price">${n}.50</span>{"<b class=badge>New</b>" * (n % 7 == 0)}</li>'
        for n in range(count)
    )
    return f"<title>Shop</title><h1>All kettles</h1><ul>{''.join(rows)}</ul>"


def in_aisles(page):
    """The same rows, in lists of seven."""
    return page.replace("New</b></li>", "New</b></li></ul><ul>").replace("<ul></ul>", "")


def repair(page):
    new = page.replace('"title"', '"name"').replace('"price"', '"cost"')
    saved = SavedPage("old", load_page(page), Aisles(page).to_dict())
    (found,) = propose_repairs(Aisles, [load_page(new)], [saved])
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
        "repair, two children of nested records": lambda page, _: repair(in_aisles(page)),
    }
    for job, run in jobs.items():
        runs = [timed(run, shelf(size), size) for size in SIZES]
        assert all(result for result, _ in runs), job
        yield [job, *(seconds for _, seconds in runs)]


if __name__ == "__main__":
    print_table(
        ["job", "runs", "F1 or recall", "median, s", "slowest, s"],
        [*listings(), *details(), *ingredients()],
    )
    print_table(["job", *(f"{size:,} rows, s" for size in SIZES)], growth())
