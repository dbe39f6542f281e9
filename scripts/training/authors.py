"""The weights of `Authors()`: `python scripts/fit_weights.py authors`.

They are fitted on the labelled pages of `articles` and `recipes`, and on those and others without
their markup, which then serves as the label. The right answer is none for shops, and for articles
from which the author's name is taken out. Most articles without a label name no author either.
"""

from fit_weights import Example, Settings, read_corpus, train
from training.whole_search import report_search, test_of

from structominer.analysis.headings import letters
from structominer.page import load_page
from structominer.sources.ranked.authors import (
    Authors,
    compare_bylines,
    shown_bylines,
    stated_bylines,
)

PRIORS = {
    "the Article's author": 2,
    "the Recipe's author": 2,
    "a citation meta tag": 2,
    "after a credit": 2,
    "the author meta tag": 1,
    "a link with rel=author": 1,
    "marked as an author": 1,
    "in related items": -6,
    "marked as a reader's": -3,
    "in comments": -6,
    "named for something else": -5,
}
SETTINGS = Settings(penalty=1.0, priors=PRIORS, caution=-0.5)
CORPORA = ("articles", "recipes", "news", "dates", "shops", "products")


def example(row, group, bylines, label, importance):
    options = [(b.features, all(key in label for key in b.keys)) for b in bylines]
    # A label that is nowhere on the page would teach it to give no answer.
    is_found = not label or any(right for _, right in options)
    return Example(row["site"], group, options, bool(label), importance * is_found)


def examples_of(corpus, row):
    page = load_page(row["page"])
    if corpus in ("shops", "products"):
        yield example(row, "shops", Authors().candidates(page), "", 0.3)
        return
    label = letters(row.get("author") or " ".join(row.get("values", {}).get("author", ())))
    if label:
        yield example(row, corpus, Authors().candidates(page), label, 1.0)
        others = [b for b in shown_bylines(page) if not any(k in label for k in b.keys)]
        yield example(row, "without the author", compare_bylines(others, page), "", 0.2)
    elif corpus == "articles":
        yield example(row, "articles with no label", Authors().candidates(page), "", 0.1)
    if stated := "".join(key for byline in stated_bylines(page) for key in byline.keys):
        shown = compare_bylines(shown_bylines(page), page)
        if any(byline.keys[0] in (label or stated) for byline in shown):
            yield example(row, "without markup", shown, label or stated, 0.3)


def test(row):
    def is_right(answer):
        return all(letters(name.text) in letters(row["author"]) for name in answer)

    return test_of(row["site"], "articles", row, is_right)


def main():
    examples = [e for name in CORPORA for row in read_corpus(name) for e in examples_of(name, row)]
    folds = train(examples, Authors.weights_file(), SETTINGS)
    report_search(Authors(), folds, [test(row) for row in read_corpus("articles") if row["author"]])
