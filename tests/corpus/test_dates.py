import pytest
from corpora import load_corpus

from structominer import explain_date, find_date, parse
from structominer.page import load_page


@pytest.mark.parametrize(
    ("corpus", "extensive", "least"),
    [("dates", True, 0.93), ("dates", False, 0.87), ("articles", True, 0.89)],
)
def test_accuracy(corpus, extensive, least):
    rows = [row for row in load_corpus(corpus) if row["published"]]
    right = sum(find_date(row["page"], extensive, True) == row["published"] for row in rows)
    assert right / len(rows) >= least


def test_few_products_have_a_date():
    rows = load_corpus("products")
    assert sum(find_date(row["page"], original_date=True) is None for row in rows) > 0.8 * len(rows)


@pytest.mark.parametrize("corpus", ["dates", "articles", "news", "products", "listings", "swde"])
@pytest.mark.parametrize("original_date", [True, False])
@pytest.mark.parametrize("extensive", [True, False])
def test_pruning_changes_no_evidence(corpus, original_date, extensive):
    options = {"original_date": original_date, "extensive_search": extensive}
    for row in load_corpus(corpus):
        pruned = explain_date(row["page"], **options)
        whole = explain_date(parse(row["page"]), **options)
        assert str(pruned) == str(whole), row["file"]


@pytest.mark.parametrize("original_date", [True, False])
def test_the_head_of_a_text_gives_the_answer_of_the_whole(original_date):
    for row in load_corpus("dates") + load_corpus("articles"):
        text = load_page(row["page"]).text
        whole = find_date(parse(text), original_date=original_date)
        assert find_date(text, original_date=original_date) == whole, row["file"]
