"""The weights of `Authors()`: `python scripts/fit_weights.py authors`.

They are fitted on the labelled pages of `articles` and `recipes`, on those and other pages without
their markup, which then serves as the label, and on shops, where the right answer is none. Most
articles without a label name no author, so they count a little as such.
"""

from fit_weights import Example, Settings, read_corpus, train

from structominer.page import load_page
from structominer.sources.ranked.authors import Authors, compare_bylines, shown_bylines, stated_bylines
from structominer.sources.ranked.headline import letters

PRIORS = {
    "the Article's author": 2,
    "a citation meta tag": 2,
    "the author meta tag": 1,
    "after a credit": 2,
    "a link with rel=author": 1,
    "marked as an author": 1,
    "named for something else": -3,
    "in comments": -3,
    "in related items": -2,
}
SETTINGS = Settings(penalty=1.0, priors=PRIORS, caution=0.0)
CORPORA = ("articles", "recipes", "news", "dates", "shops", "products")


def example(row, group, bylines, label, importance):
    options = [(b.features, all(key in label for key in b.keys)) for b in bylines]
    is_found = not label or any(right for _, right in options)
    return Example(row["site"], group, options, bool(label), importance * is_found), bylines


def examples_of(corpus, row):
    page = load_page(row["page"])
    label = letters(row.get("author") or " ".join(row.get("values", {}).get("author", ())))
    stated = list(stated_bylines(page))
    if label:
        yield example(row, corpus, Authors().candidates(page), label, 1.0)
    elif corpus in ("shops", "products"):
        yield example(row, "shops", Authors().candidates(page), "", 0.3)
    elif corpus == "articles":
        yield example(row, "articles with no label", Authors().candidates(page), "", 0.1)
    label = label or "".join(key for byline in stated for key in byline.keys)
    if stated and corpus not in ("shops", "products"):
        shown = compare_bylines(shown_bylines(page), page)
        if any(byline.keys[0] in label for byline in shown):
            yield example(row, "shown, without markup", shown, label, 0.3)
    if corpus == "articles" and row.get("author"):
        others = [b for b in shown_bylines(page) if not any(k in label or label in k for k in b.keys)]
        for byline in others:
            byline.features = [f for f in byline.features]
        yield example(row, "without the author", compare_bylines(others, page), "", 0.2)


def main():
    found = [e for name in CORPORA for row in read_corpus(name) for e in examples_of(name, row)]
    train([example for example, _ in found], Authors.weights_file(), SETTINGS)
