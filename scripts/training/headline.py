"""The weights of `Headline()`: `python scripts/fit_weights.py headline`."""

from fit_weights import Example, Settings, read_corpus, train
from training.whole_search import report_search, test_of

from structominer.analysis.headings import letters
from structominer.page import load_page
from structominer.sources.ranked.headline import Headline

PRIORS = {
    "an h1": 2,
    "within a stated title": 1,
    "all of the Article's headline": 1,
    "all of the Product's name": 1,
    "all of the Recipe's name": 1,
    "all of citation_title": 1,
    "without the site's name": 1,
    "the first h2, and there is no h1": 2,
    "opens with the site's name": -2,
    "hidden": -1,
    "is the site's name": -4,
    "marked as the site's name": -2,
}
SETTINGS = Settings(penalty=1.0, priors=PRIORS, caution=-1.0)


def labelled_pages():
    for corpus in ("articles", "news", "shops", "recipes"):
        for row in read_corpus(corpus):
            if title := row.get("title") or "".join(row.get("values", {}).get("title", [])[:1]):
                yield corpus, row, letters(title)


def examples_of(corpus, row, title):
    candidates = Headline().candidates(load_page(row["page"]))
    options = [(c.features, letters(c.value) == title) for c in candidates]
    # A label that is nowhere on the page would teach it to give no answer.
    yield Example(row["site"], corpus, options, importance=any(right for _, right in options))
    if site_only := [(c.features, False) for c in candidates if "is the site's name" in c.features]:
        yield Example(row["site"], "only the site's name", site_only, False, 0.1)


def test(corpus, row, title):
    return test_of(row["site"], corpus, row, lambda answer: letters(answer[0].text) == title)


def main():
    pages = list(labelled_pages())
    examples = [example for page in pages for example in examples_of(*page)]
    folds = train(examples, Headline.weights_file(), SETTINGS)
    report_search(Headline(), folds, [test(*page) for page in pages])
