"""Accuracy and speed of `learn`, beside autoscraper.

autoscraper needs the Beautiful Soup of `requirements.txt`. Without it, only structominer's figures
are printed.

`tests/learning_scores.py` describes the scoring.
"Rotated" trains on three other runs of pages in each site, or on the second of two.
"Unlabelled" also shows the learner the first test pages, up to seven, without their labels. Times
are CPU time, parsing included, for learning from three pages and for extracting from one; values
are checked before they are timed.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from harness import print_table, race
from learning_scores import (
    TRAINING_PAGES,
    Examples,
    Row,
    answers,
    load_sites,
    score,
    set_aside,
)

from structominer.learning import learn
from structominer.learning.examples import agrees
from structominer.page import load_page

try:
    import bs4
    from autoscraper import AutoScraper

    HAS_PEER = bs4.__version__.startswith("4.12")
except ImportError:
    HAS_PEER = False


def text_of(page: bytes) -> str:
    return load_page(page).text


def train_autoscraper(examples: list[tuple[str, dict[str, list[str]]]]) -> Any:
    scraper = AutoScraper()
    for html, wanted in examples:
        scraper.build(html=html, wanted_dict=wanted, update=True)
    return scraper


def autoscraper(name: str, examples: Examples, unlabelled: list[bytes]) -> Callable[[bytes], Any]:
    is_list = isinstance(examples[0][1], list)
    shown = [(text_of(page), {name: v if is_list else [v]}) for page, v in examples if v]
    scraper = train_autoscraper(shown)

    def extract(page: bytes) -> Any:
        search = scraper.get_result_similar if is_list else scraper.get_result_exact
        found = search(html=text_of(page)) if shown else []
        return found if is_list else next(iter(found), None)

    return extract


def accuracy() -> None:
    table = []
    for corpus, training in TRAINING_PAGES.items():
        sites = load_sites(corpus)
        aside = set_aside(sites)
        by_site = {site: list(answers(rows, training)) for site, rows in sites.items()}
        runs = {"all sites": [answer for found in by_site.values() for answer in found]}
        if aside:
            runs["tuned on"] = [a for site in sites.keys() - aside for a in by_site[site]]
            runs["set aside"] = [a for site in aside for a in by_site[site]]
        if corpus == "swde":
            turns = [rows[n:] + rows[:n] for rows in sites.values() for n in (3, 5, 7)]
            runs["rotated"] = [a for rows in turns for a in answers(rows, training)]
            runs["one example"] = [a for rows in sites.values() for a in answers(rows, 1)]
            runs["one example, unlabelled"] = [
                a for rows in sites.values() for a in answers(rows, 1, unlabelled=7)
            ]
        if corpus == "recipes":
            runs["rotated"] = [a for rows in sites.values() for a in answers(rows[::-1], training)]
        if corpus != "books":
            runs["unlabelled"] = [
                a for r in sites.values() for a in answers(r, training, unlabelled=7)
            ]
        if HAS_PEER and corpus == "swde":
            runs["autoscraper"] = [
                a for r in sites.values() for a in answers(r, training, autoscraper)
            ]
        table += [[corpus, title, *(f"{x:.3f}" for x in score(run))] for title, run in runs.items()]
    print_table(["corpus", "run", "precision", "recall", "F1"], table)


def time_site(rows: list[Row]) -> list[object]:
    """The number of fields, then the times to learn and to extract, each with its ratio."""
    pages = [text_of(row["page"]) for row in rows[:10]]
    names = [name for name in rows[0]["values"] if all(row["values"][name] for row in rows[:3])]
    labels = [{name: row["values"][name][0] for name in names} for row in rows[:3]]
    examples = list(zip(pages, labels, strict=False))
    cls = learn(examples)
    assert all(agrees(cls(page), values) for page, values in examples)
    learners = {"structominer": learn}
    extractors = {"structominer": partial(cls, strict=False)}
    if HAS_PEER:
        listed = [(page, {k: [v] for k, v in values.items()}) for page, values in examples]
        scraper = train_autoscraper(listed)
        assert scraper.get_result_exact(html=pages[0], group_by_alias=True)
        learners["autoscraper"] = lambda _: train_autoscraper(listed)
        extractors["autoscraper"] = lambda p: scraper.get_result_exact(html=p, group_by_alias=True)
    cells: list[object] = [len(names)]
    for times in (race(learners, [examples], rounds=2), race(extractors, pages[3:], rounds=3)):
        ours, peer = times["structominer"], times.get("autoscraper")
        cells += [ours, peer, f"{peer / ours:.1f}x"] if peer else [ours, "not run", ""]
    return cells


def speed() -> None:
    sites = load_sites("swde") | load_sites("books")
    header = ["learn, ms", "autoscraper", "ratio", "extract, ms", "autoscraper", "ratio"]
    print_table(["site", "fields", *header], ([s, *time_site(rows)] for s, rows in sites.items()))


if __name__ == "__main__":
    accuracy()
    speed()
