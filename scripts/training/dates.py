"""The date finder's weights: `python scripts/fit_weights.py dates`.

They are fitted on five kinds of example:

- the labelled pages of `dates`, `articles` and `news`;
- those pages, and `recipes`, without their metadata and address, which then serve as the label;
- those pages without the labelled day either, where the right answer is none;
- shops that state no publication, where it is none too;
- the small pages of `tests/date_cases.py`. Each counts for more until it comes out right.

The report is that of the real search, which stops once a stage is decisive. For shops, its accuracy
is the share of pages that give no date.
"""

import sys
from datetime import date
from pathlib import Path

from fit_weights import Example, Settings, fit, fit_folds, fold_of, outcome, read_corpus, report

from structominer.dates.agreement import compare
from structominer.dates.evidence import WEIGHTS_FILE
from structominer.dates.local_day import possible_days
from structominer.dates.search import DateSearch
from structominer.dates.stages import DateQuery, Stages
from structominer.page import load_page

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from date_cases import CASES

# Roughly how much each feature says. Every feature is listed, so that a misspelt one is noticed.
TIERS = {
    6: ["article in JSON-LD", "standard meta tag"],
    4: [
        "day in the address",
        "in a note about the page",
        "named meta tag",
        "page in JSON-LD",
        "standard key in a script",
    ],
    2: [
        "but next to the headline",
        "dateline",
        "day in the page's name",
        "first of a list by time",
        "generic meta tag",
        "in a link to this page",
        "in the title or description",
        "labelled by microdata",
        "labelled in a table",
        "labelled in words",
        "opens a thread",
        "other item in JSON-LD",
        "published in a script",
        "right after the title",
        "stamp in an attribute",
        "the newest entry",
        "updated in a script",
    ],
    1: [
        "agrees with another date",
        "agrees with the metadata",
        "alone on a line",
        "beside an author",
        "beside the title in a script",
        "closes a paragraph",
        "dated in a script",
        "entry of an index",
        "in a byline",
        "in an element for dates",
        "in the address's month",
        "labelled by class",
        "nearest to the headline",
        "on a line that opens as a byline",
        "opens a paragraph",
        "right below the headline",
    ],
    0.5: [
        "between headline and story",
        "close below the headline",
        "in no other part of the page",
        "in the headline's block",
        "on a short line",
        "right above the headline",
        "with a time of day",
    ],
    0: ["close above the headline", "in the headline", "the server's stamp"],
    -1: [
        "after a word",
        "before a word",
        "called an update by class",
        "creation, not publication",
        "ends a sentence",
        "far above the headline",
        "far below the headline",
        "hidden",
        "in a footer",
        "in a link to another page",
        "in a paragraph",
        "in a teaser",
        "in navigation",
        "in the story",
        "of no known purpose",
        "on a long line",
        "outside the address's month",
        "outside the article",
        "with a short year",
    ],
    -2: [
        "after a clause",
        "against the order of the page's language",
        "contradicted by its text",
        "in a calendar or event",
        "in a figure or quotation",
        "in a header",
        "in a sidebar",
        "in another article",
        "in another item",
        "in related items",
        "one of a list",
        "one of a list in a script",
        "published again",
        "remote on a product's page",
        "under a link to another page",
        "under an unknown label",
        "unlabelled, and very far from the headline",
    ],
    -4: [
        "another item on a product's page",
        "against the order of the page's other dates",
        "among the words of a tooltip",
        "called an update",
        "contradicted by the byline",
        "in comments",
        "in the other order it fits a stamp or the address",
        "inside a sentence",
        "labelled as something else",
        "struck out or inert",
        "under another headline",
        "unlabelled on a product's page",
    ],
    -6: ["long after the day in the address"],
}
PRIORS = {name: tier for tier, names in TIERS.items() for name in names}
SETTINGS = Settings(penalty=1.0, priors=PRIORS, caution=-1.2)
LABELLED = ("dates", "articles", "news")
IMPORTANCE = {"no metadata": 0.45, "no date": 0.3, "shops": 0.6, "cases": 0.3}
MOST_ROUNDS = 30


def all_candidates(page):
    search = DateSearch(Stages(page, DateQuery()))
    while search.advance():
        pass
    return search.candidates


def example(site, group, candidates, day, importance=None):
    """A stamp in UTC is right too if another candidate tells its local day."""
    if unknown := {name for c in candidates for name in c.features} - PRIORS.keys():
        raise SystemExit(f"add to TIERS: {sorted(unknown)}")
    is_local = any(c.day == day and not c.utc_moment for c in candidates)
    options = [
        (c.features, c.day == day or (is_local and day in possible_days(c))) for c in candidates
    ]
    importance = IMPORTANCE[group] if importance is None else importance
    return Example(site, group, options, day is not None, importance)


def alone(candidates):
    compare(candidates, month=None)
    return candidates


def stated_days(candidates):
    return {c.label: c.day for c in reversed(candidates) if c.kind == "metadata"}


def states_own_date(candidates):
    """Whether a shop's metadata dates the page itself, and not a video on it."""
    own = [c for c in candidates if "another item on a product's page" not in c.features]
    return bool(stated_days(own).keys() - {None})


def examples_of(corpus, row):
    site, candidates = row["site"], all_candidates(load_page(row["page"]))
    day = day_of(row.get("published"))
    stated = stated_days(candidates)
    if corpus in ("shops", "products"):
        if not states_own_date(candidates):
            yield example(site, "shops", candidates, None)
        return
    if day or corpus == "dates":
        # Some labels are the day of an update, and would teach the finder to prefer one.
        labels = {c.label for c in candidates if c.day == day}
        is_update = "published" in stated and "updated" in labels and "published" not in labels
        yield example(site, corpus, candidates, day, importance=float(not is_update))
    rest = [c for c in candidates if c.kind not in ("metadata", "address")]
    if "published" in stated:
        # Many themes show only the day of the update, and do not call it one.
        first = day or stated["published"]
        shown = (
            first if any(first in possible_days(c) for c in rest) else stated.get("updated", first)
        )
        yield example(site, "no metadata", alone(rest), shown)
    if day:
        days = [day, *stated.values()]
        # By what is written, so that the other reading of 05/08/2021 goes too.
        own = {c.written.text for c in rest if any(abs((c.day - d).days) <= 1 for d in days)}
        others = [c for c in rest if c.written.text not in own]
        yield example(site, "no date", alone([c for c in others if c.label != "updated"]), None)


def day_of(text):
    return date.fromisoformat(text[:10]) if text else None


def answer(page, weights):
    return DateSearch(Stages(page, DateQuery()), weights).published()


def fit_cases(examples):
    """The examples of the small pages, each as important as it must be to come out right."""
    cases = [(load_page(c.markup, c.url), day_of(c.day)) for kind in CASES.values() for c in kind]
    written = [example("", "cases", all_candidates(page), day) for page, day in cases]
    for _ in range(MOST_ROUNDS):
        weights = fit(examples + written, SETTINGS)
        wrong = [
            index for index, (page, day) in enumerate(cases) if answer(page, weights).day != day
        ]
        if not wrong:
            return written
        for index in wrong:
            written[index] = written[index]._replace(importance=1.5 * written[index].importance)
    findings = (f"{cases[i][0].text}\n{answer(cases[i][0], weights)}" for i in wrong)
    raise SystemExit("\n".join(["These cases stay wrong:", *findings]))


def main():
    corpora = {
        name: list(read_corpus(name)) for name in (*LABELLED, "recipes", "shops", "products")
    }
    examples = [e for name, rows in corpora.items() for row in rows for e in examples_of(name, row)]
    written = fit_cases(examples)
    weights = fit(examples + written, SETTINGS)
    weights.save(WEIGHTS_FILE)
    folds = fit_folds(examples, SETTINGS, always=written)

    undated = [example for example in examples if example.group == "no date"]
    unseen = [outcome(example, folds[fold_of(example.site)]) for example in undated]
    report("cross-validated, without the day", undated, unseen)

    tested = [
        (Example(row["site"], name, [], bool(row.get("published"))), row)
        for name in LABELLED
        for row in corpora[name]
        if row.get("published") or name != "articles"
    ]
    for row in corpora["shops"] + corpora["products"]:
        is_dated = states_own_date(all_candidates(load_page(row["page"])))
        group = "shops with a date in metadata" if is_dated else "other shops"
        tested.append((Example(row["site"], group, [], False), row))
    for title, tables in [
        ("cross-validated by site", folds),
        ("fitted on all", [weights] * len(folds)),
    ]:
        found = [
            answer(load_page(row["page"]), tables[fold_of(row["site"])]).day for _, row in tested
        ]
        labels = [day_of(row.get("published")) for _, row in tested]
        outcomes = [day and day == label for day, label in zip(found, labels, strict=True)]
        report(title, [example for example, _ in tested], outcomes)
