"""The weights of `Price()`: `python scripts/fit_weights.py price`.

They are fitted on the labelled pages of `products`, and on those and `shops` with a part taken out:
the markup, which then serves as the label; the shown price; or both, where the right answer is
none. It is none for articles and listings too.
"""

from fit_weights import Example, Settings, read_corpus, train
from training.whole_search import report_search, test_of, test_of_none

from structominer.page import load_page
from structominer.sources.ranked.price import (
    Price,
    Quote,
    compare_quotes,
    shown_quotes,
    stated_quotes,
    whole_page,
)

# Roughly how much a feature says. The pages are too few to tell that of the rare ones.
TIERS = {
    3: ["the Product's offer"],
    2: ["a meta tag", "agrees with the Product's offer", "the first price below the heading"],
    1: [
        "after words for a price",
        "agrees with a meta tag",
        "agrees with one of the Product's offers",
        "alone",
        "marked as a price",
        "marked as the current price",
        "shown too",
    ],
    -0.5: ["after a subheading"],
    -1: [
        "after several subheadings",
        "differs from the Product's offer",
        "ends a range",
        "beside a lower price",
        "far above the heading",
        "far below the heading",
        "has no currency",
        "hidden",
        "in a link",
        "in a sentence",
        "marked as a price without tax",
        "marked as a saving",
        "marked as a total",
        "marked as a unit price",
        "marked as an entry",
        "marked as an option",
        "one of a series",
        "one of the Product's offers",
    ],
    -3: [
        "after words for a condition",
        "in a paragraph",
        "in comments",
        "in footer",
        "in header",
        "in navigation",
        "marked as a delivery charge",
        "marked as a former price",
        "marked as an instalment",
        "on an article's page",
        "without tax",
    ],
    -6: [
        "after words for a charge",
        "after words for a former price",
        "after words for a saving",
        "after words for an instalment",
        "before words for a charge",
        "before words for a period",
        "before words for a unit",
        "in related items",
        "shown as a former price",
    ],
    -12: ["struck out", "zero"],
}
PRIORS = {name: tier for tier, names in TIERS.items() for name in names}
SETTINGS = Settings(penalty=3.0, priors=PRIORS, caution=0.2)
CORPORA = ("products", "shops", "articles", "listings")
WITHOUT_PRICE = ("articles", "listings", "news", "recipes", "dates")
"""The last three are only tested."""


def site_of(row):
    """A shop's domains in several countries are one site."""
    return max(row["site"].split(".")[:-1], key=len, default=row["site"])


def example(row, group, quotes, amounts, importance):
    options = [(quote.features, quote.amount in amounts) for quote in quotes]
    # A label that is nowhere on the page would teach it to give no answer.
    is_found = not amounts or any(right for _, right in options)
    return Example(site_of(row), group, options, bool(amounts), importance * is_found)


def examples_of(corpus, row):
    page = load_page(row["page"], row["url"])
    if corpus in ("articles", "listings"):
        yield example(row, corpus, Price().candidates(page), set(), 0.3)
        return
    if corpus == "products":
        amounts = set(map(float, row["values"]["price"]))
        yield example(row, corpus, Price().candidates(page), amounts, 1.0)
    else:
        amounts = {quote.amount for quote in stated_quotes(page)} - {0}
    placement = whole_page(page)
    shown = compare_quotes(shown_quotes(placement), placement, page)
    if not any(quote.amount in amounts for quote in shown):
        return
    yield example(row, f"{corpus}, without markup", shown, amounts, 1.0)

    def others():
        """The shown prices, less the product's and those next to it, such as its former one."""
        quotes = shown_quotes(placement)
        own = [index for index, quote in enumerate(quotes) if quote.amount in amounts]
        gone = {
            quote.amount for index in own[:2] for quote in quotes[max(index - 1, 0) : index + 2]
        }
        return [quote for quote in quotes if quote.amount not in gone | amounts]

    yield example(row, "without the price", compare_quotes(others(), placement, page), set(), 0.3)
    stated = list(stated_quotes(page))
    if any(quote.amount in amounts for quote in stated):
        quotes = compare_quotes(stated + others(), placement, page)
        yield example(row, "price only in markup", quotes, amounts, 0.3)


def tests_of(row):
    """Some labels read the thousands in `$24.990` as decimals. A second test accepts both."""
    labels = set(map(float, row["values"]["price"]))
    both = labels | {round(label * 1000, 2) for label in labels}
    for group, amounts in (("products", labels), ("products, thousands accepted", both)):

        def is_right(answer, amounts=amounts):
            return Quote(answer[0], "", []).amount in amounts

        yield test_of(site_of(row), group, row, is_right, has_answer=bool(labels))


def main():
    examples = [e for name in CORPORA for row in read_corpus(name) for e in examples_of(name, row)]
    folds = train(examples, Price.weights_file(), SETTINGS)
    tests = [test for row in read_corpus("products") for test in tests_of(row)]
    for name in WITHOUT_PRICE:
        tests += [test_of_none(site_of(row), name, row) for row in read_corpus(name)]
    report_search(Price(), folds, tests)
