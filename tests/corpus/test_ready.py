import pytest
from corpora import load_corpus
from ready_scores import article_scores, our_article, our_product, price_scores

from structominer import parse
from structominer.ready import Article, Product


def test_titles_and_authors():
    titles, authors = article_scores(our_article, load_corpus("articles"))
    assert titles >= 0.86
    assert authors >= 0.85


def test_prices():
    precision, _, f1 = price_scores(load_corpus("products"))
    assert precision >= 0.9
    assert f1 >= 0.89


@pytest.mark.parametrize(("corpus", "most"), [("articles", 0.01), ("listings", 0.07)])
def test_few_articles_and_listings_have_a_price(corpus, most):
    rows = load_corpus(corpus)
    assert sum(bool(our_product(row["page"])["price"]) for row in rows) <= most * len(rows)


def test_few_products_have_an_author():
    rows = load_corpus("products") + load_corpus("shops")
    assert sum(bool(our_article(row["page"])[1]) for row in rows) <= 0.05 * len(rows)


@pytest.mark.parametrize(
    ("cls", "corpus"),
    [
        *((Article, corpus) for corpus in ("articles", "news", "listings")),
        *((Product, corpus) for corpus in ("products", "shops", "listings", "articles")),
    ],
)
def test_pruning_changes_nothing(cls, corpus):
    for row in load_corpus(corpus):
        pruned, whole = (
            cls(p, row["url"], strict=False) for p in (row["page"], parse(row["page"]))
        )
        assert pruned == whole, row["file"]
