"""The weights of `Price()`: `python scripts/fit_weights.py price`."""

from fit_weights import Example, Settings, read_corpus, train

from structominer.page import load_page
from structominer.sources.ranked.price import Price, compare_quotes, shown_quotes, stated_quotes

TIERS = {
    3: ["the Product's offer"],
    2: ["agrees with the Product's offer", "a meta tag", "the first price below the heading"],
    1: [
        "agrees with a meta tag",
        "agrees with one of the Product's offers",
        "after words for a price",
        "marked as a price",
        "marked as the current price",
        "nearest to the heading",
        "shown too",
        "alone",
    ],
    -1: [
        "ends a range", "hidden", "in a link", "in a sentence", "marked as an entry", "one of a series",
        "followed by a lower price", "has no currency", "marked as a total", "marked as an option", "one of the Product's offers",
        "marked as a saving", "marked as a unit price",
    ],
    -2: [
        "marked as a delivery charge", "marked as an instalment", "in related items", "in navigation", "in footer",
        "in comments", "in header",
    ],
    -4: ["marked as a former price",
        "after words for a charge", "after words for a former price", "after words for a saving",
        "after words for an instalment", "before words for a charge", "before words for a period",
        "before words for a unit", "shown only as a former price",
    ],
    -8: ["struck out", "zero"],
}
PRIORS = {name: tier for tier, names in TIERS.items() for name in names}
SETTINGS = Settings(penalty=1.0, priors=PRIORS, caution=0.0)


def site_of(row):
    """A shop's domains in several countries are one site."""
    labels = row["site"].split(".")
    return max(labels[:-1], key=len)


def example(row, group, quotes, amounts, importance):
    options = [(quote.features, quote.amount in amounts) for quote in quotes]
    is_found = not amounts or any(right for _, right in options)
    return Example(site_of(row), group, options, bool(amounts), importance * is_found), quotes


def examples_of(corpus, row):
    page = load_page(row["page"], row["url"])
    quotes = Price().candidates(page)
    if corpus in ("articles", "listings"):
        yield example(row, corpus, quotes, set(), 0.1)
        return
    if corpus == "products":
        amounts = set(map(float, row["values"]["price"]))
        yield example(row, "products", quotes, amounts, 1.0)
    else:
        amounts = {quote.amount for quote in stated_quotes(page)} - {0}

    def others():
        return [quote for quote in shown_quotes(page) if quote.amount not in amounts]

    shown = compare_quotes(shown_quotes(page), page)
    if any(quote.amount in amounts for quote in shown):
        yield example(row, f"{corpus}, without markup", shown, amounts, 1.0)
        yield example(row, "without the price", compare_quotes(others(), page), set(), 0.3)
        stated = list(stated_quotes(page))
        if any(quote.amount in amounts for quote in stated):
            quotes = compare_quotes(stated + others(), page)
            yield example(row, "price only in markup", quotes, amounts, 0.3)


CORPORA = ("products", "shops", "articles", "listings")

def main():
    found = [e for name in CORPORA for row in read_corpus(name) for e in examples_of(name, row)]
    train([example for example, _ in found], Price.weights_file(), SETTINGS)
