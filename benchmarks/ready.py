"""The ready-made classes beside trafilatura and extruct: accuracy, speed, and a 10 MB page.

    python benchmarks/ready.py

The shipped weights were fitted on these pages. `scripts/fit_weights.py` gives the accuracy on
sites that they were not fitted on.
"""

import re
import warnings
from decimal import Decimal

import extruct
from harness import load_corpus, print_table, race

from structominer.ready import Article, Product

with warnings.catch_warnings(action="ignore"):
    from trafilatura import extract_metadata


def letters(text):
    return re.sub(r"[\W_]", "", text or "").lower()


def our_article(page):
    article = Article(page, strict=False)
    return article["title"], article["authors"]


def trafilatura_article(page):
    metadata = extract_metadata(page)
    return metadata.title, (metadata.author or "").split(";")


def article_scores(read, rows):
    titles, authors = [], []
    for row in rows:
        title, names = read(row["page"])
        titles.append(letters(title) == letters(row["title"]))
        if row["author"]:
            keys = list(filter(None, map(letters, names)))
            authors.append(bool(keys) and all(key in letters(row["author"]) for key in keys))
    return sum(titles) / len(titles), sum(authors) / len(authors)


def our_product(page):
    return Product(page, strict=False)


def extruct_quickest(page):
    return extruct.extract(page, syntaxes=["json-ld", "microdata"], errors="ignore")


def extruct_default(page):
    return extruct.extract(page, errors="ignore")


def price_scores(rows):
    prices = [our_product(row["page"])["price"] for row in rows]
    labels = [set(map(Decimal, row["values"]["price"])) for row in rows]
    right = sum(bool(p) and p.amount in label for p, label in zip(prices, labels, strict=True))
    given, labelled = sum(map(bool, prices)), sum(map(bool, labels))
    return right / given, right / labelled, 2 * right / (given + labelled)


def page_of_prices(megabytes):
    entry = '<li><a href="/p/{0}">Item {0}</a> <span class="price">${0}.99</span></li>'
    entries = "".join(map(entry.format, range(megabytes * 12_000)))
    return f'<h1>Kettle</h1><p class="price">$25.00</p><ul>{entries}</ul>'.encode()


def main():
    articles, products = load_corpus("articles"), load_corpus("products")
    readers = {"structominer": our_article, "trafilatura": trafilatura_article}
    scores = [(name, *article_scores(read, articles)) for name, read in readers.items()]
    print_table(["Articles", "Title", "Authors"], scores)
    print_table(
        ["Products", "Precision", "Recall", "F1"], [("structominer", *price_scores(products))]
    )

    stories = [row["page"] for row in articles[::5]]
    offers = [row["page"] for row in [*products[::3], *load_corpus("shops")[::4]]]
    rows = []
    for name, peer, ours, theirs, pages, rounds in [
        ("Article", "extract_metadata", our_article, extract_metadata, stories, 3),
        ("Product", "extruct, JSON-LD and microdata", our_product, extruct_quickest, offers, 5),
        ("Product", "extruct, default", our_product, extruct_default, offers[::2], 2),
    ]:
        ms = race({"ours": ours, "theirs": theirs}, pages, rounds)
        rows.append((name, peer, ms["ours"], ms["theirs"], ms["theirs"] / ms["ours"]))
    print_table(["Class", "Peer", "Ours, ms", "Peer, ms", "Ratio"], rows)

    rows = []
    for page in map(page_of_prices, (1, 10)):
        assert our_product(page)["price"].amount == 25
        ms = race({"ours": our_product}, [page], 1)["ours"]
        rows.append((len(page) / 1e6, ms, ms * 1e6 / len(page)))
    print_table(["A page of prices, MB", "ms", "ms for each MB"], rows)


if __name__ == "__main__":
    main()
