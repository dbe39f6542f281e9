"""The weights of `Authors()`: `python scripts/fit_weights.py authors`.

They are fitted on the labelled pages of `articles` and `recipes`, and on those and others without
their markup, which then serves as the label. The right answer is none for shops, for the names that
listings show, and for articles from which the byline is taken out. Most articles without a label
name no author either.

"Without the labelled name" is only tested. It overstates the errors, since it leaves co-authors and
other spellings of the name on the page.
"""

from itertools import islice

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
from structominer.sources.ranked.headline import main_heading

PRIORS = {
    "the Article's author": 2,
    "the Recipe's author": 2,
    "a citation meta tag": 2,
    "after a credit": 2,
    "the author meta tag": 1,
    "a link with rel=author": 1,
    "marked as an author": 1,
    "after a credit in running text": -1,
    "on a product's page": -2,
    "one of a series": -2,
    "in related items": -6,
    "marked as a reader's": -3,
    "in comments": -6,
    "named for something else": -5,
}
SETTINGS = Settings(penalty=0.7, priors=PRIORS, caution=-0.3)
CORPORA = ("articles", "recipes", "news", "dates", "shops", "products", "listings")


def example(row, group, bylines, label, importance):
    options = [(b.features, all(key in label for key in b.keys)) for b in bylines]
    # A label that is nowhere on the page would teach it to give no answer.
    is_found = not label or any(right for _, right in options)
    return Example(row["site"], group, options, bool(label), importance * is_found)


def words_of(names):
    return {word for word in map(letters, " ".join(names).split()) if len(word) > 2}


def without_name(page, label):
    others = [b for b in shown_bylines(page) if not any(key in label for key in b.keys)]
    return compare_bylines(others, page)


def without_byline(page, author):
    """The shown names, less the author's in any spelling and the others in its box."""
    words = words_of([author, *(name for b in stated_bylines(page) for name in b.value)])
    shown = shown_bylines(page)
    own = [b.origin for b in shown if words & words_of(b.value)]
    if not own:
        return None  # The page may show an author whom the label does not name.
    boxes = {node for holder in own for node in (holder, *islice(holder.iterancestors(), 3))}
    if (heading := page.shared(main_heading)) is not None:
        boxes -= set(heading.iterancestors())
    others = [b for b in shown if boxes.isdisjoint((b.origin, *b.origin.iterancestors()))]
    return compare_bylines(others, page)


def examples_of(corpus, row):
    page = load_page(row["page"])
    if corpus in ("shops", "products"):
        yield example(row, "shops", Authors().candidates(page), "", 0.6)
        return
    if corpus == "listings":
        yield example(row, corpus, compare_bylines(shown_bylines(page), page), "", 0.6)
        return
    author = row.get("author") or " ".join(row.get("values", {}).get("author", ()))
    if label := letters(author):
        yield example(row, corpus, Authors().candidates(page), label, 1.0)
        yield example(row, "without the labelled name", without_name(page, label), "", 0)
        if (rest := without_byline(page, author)) is not None:
            yield example(row, "without the byline", rest, "", 1.0)
    elif corpus == "articles":
        yield example(row, "articles with no label", Authors().candidates(page), "", 0.2)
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
