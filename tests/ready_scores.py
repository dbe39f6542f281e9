"""How often the ready-made classes are right on a corpus."""

import re
from decimal import Decimal

from structominer.ready import Article, Product


def letters(text):
    return re.sub(r"[\W_]", "", text or "").lower()


def our_article(page):
    article = Article(page, strict=False)
    return article["title"], article["authors"]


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


def price_scores(rows):
    prices = [our_product(row["page"])["price"] for row in rows]
    labels = [set(map(Decimal, row["values"]["price"])) for row in rows]
    right = sum(bool(p) and p.amount in label for p, label in zip(prices, labels, strict=True))
    given, labelled = sum(map(bool, prices)), sum(map(bool, labels))
    return right / given, right / labelled, 2 * right / (given + labelled)
