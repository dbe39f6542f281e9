"""Pruning changes nothing on real pages, whole or damaged, with selectors made from each."""

import contextlib
import random

import pytest
from corpora import load_corpus
from random_markup import damaged
from random_selectors import Selectors, check_document, check_source

from structominer import PageError, XPath, parse
from structominer.page import load_page

CORPORA = ["news", "products", "recipes", "swde", "dates", "books", "articles", "listings", "shops"]
LEAVES = XPath("//head/* | //p | //a/text() | //td/@class | //li[1]")


@pytest.mark.parametrize("corpus", CORPORA)
def test_nearly_every_page_is_pruned_to_the_same_shape(corpus):
    pruned = [check_source(LEAVES, load_page(row["page"]).markup) for row in load_corpus(corpus)]
    assert sum(pruned) > 0.97 * len(pruned)


@pytest.mark.parametrize("corpus", CORPORA)
def test_generated_documents(corpus):
    for row in load_corpus(corpus):
        rng = random.Random(row["file"])
        document = Selectors(rng, parse(row["page"], format="html")).document()
        check_document(document, row["page"])
        with contextlib.suppress(PageError):
            check_document(document, damaged(rng, row["page"]))
