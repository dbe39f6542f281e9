"""The ready-made classes beside trafilatura and extruct: accuracy, speed, and a 10 MB page.

    python benchmarks/ready.py

The shipped weights were fitted on these pages. `scripts/fit_weights.py` gives the accuracy on
sites that they were not fitted on.
"""

import warnings
from statistics import fmean

import extruct
from harness import load_corpus, print_table, race
from ready_scores import article_scores, our_article, our_product, price_scores

with warnings.catch_warnings(action="ignore"):
    from trafilatura import extract_metadata


def trafilatura_article(page):
    metadata = extract_metadata(page)
    return metadata.title, (metadata.author or "").split(";")


def extruct_quickest(page):
    return extruct.extract(page, syntaxes=["json-ld", "microdata"], errors="ignore")


def extruct_default(page):
    return extruct.extract(page, errors="ignore")


def page_of_prices(megabytes):
    entry = '<li><a href="/p/{0}">Item {0}</a> <span class="price">${0}.99</span></li>'
    entries = "".join(map(entry.format, range(megabytes * 12_000)))
    return f'<h1>Kettle</h1><p class="price">$25.00</p><ul>{entries}</ul>'.encode()


SHOPS = ("products", "shops")
CONTESTS = [
    ("Article", "extract_metadata", our_article, extract_metadata, ("articles",), 2),
    ("Product", "extruct, JSON-LD and microdata", our_product, extruct_quickest, SHOPS, 1),
    ("Product", "extruct, default", our_product, extruct_default, SHOPS, 5),
]


def speed_row(name, peer, ours, theirs, corpora, step):
    """Each page is timed once, after a warm-up on others: both sides cache what they have seen."""
    pages = [row["page"] for corpus in corpora for row in load_corpus(corpus)][::step]
    tools = {"ours": ours, "theirs": theirs}
    race(tools, pages[::6], 1)
    times = [race(tools, [page], 1) for index, page in enumerate(pages) if index % 6]
    our_ms, their_ms = (fmean(ms[tool] for ms in times) for tool in tools)
    return name, peer, our_ms, their_ms, their_ms / our_ms


def main():
    rows = [speed_row(*contest) for contest in CONTESTS]
    print_table(["Class", "Peer", "Ours, ms", "Peer, ms", "Ratio"], rows)

    articles, products = load_corpus("articles"), load_corpus("products")
    readers = {"structominer": our_article, "trafilatura": trafilatura_article}
    scores = [(name, *article_scores(read, articles)) for name, read in readers.items()]
    print_table(["Articles", "Title", "Authors"], scores)
    print_table(
        ["Products", "Precision", "Recall", "F1"], [("structominer", *price_scores(products))]
    )

    rows = []
    for page in map(page_of_prices, (1, 10)):
        assert our_product(page)["price"].amount == 25
        ms = race({"ours": our_product}, [page], 1)["ours"]
        rows.append((len(page) / 1e6, ms, ms * 1e6 / len(page)))
    print_table(["A page of prices, MB", "ms", "ms for each MB"], rows)


if __name__ == "__main__":
    main()
