import pytest
from corpora import load_corpus
from ready_scores import article_scores, our_article, price_scores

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


@pytest.mark.parametrize(
    ("cls", "corpus"),
    [(Article, "articles"), (Article, "news"), (Product, "products"), (Product, "shops")],
)
def test_pruning_changes_nothing(cls, corpus):
    for row in load_corpus(corpus):
        pruned, whole = (
            cls(p, row["url"], strict=False) for p in (row["page"], parse(row["page"]))
        )
        assert pruned == whole, row["file"]
