import pytest
from harness import load_corpus

from structominer import explain_date, find_date, parse
from structominer.page import load_page


@pytest.mark.parametrize(("extensive", "least"), [(True, 0.925), (False, 0.87)])
def test_accuracy(extensive, least):
    rows = load_corpus("dates")
    right = sum(find_date(row["page"], extensive, True) == row["published"] for row in rows)
    assert right / len(rows) >= least


@pytest.mark.parametrize("corpus", ["dates", "news", "products", "recipes", "swde"])
@pytest.mark.parametrize("original_date", [True, False])
@pytest.mark.parametrize("extensive", [True, False])
def test_pruning_changes_no_evidence(corpus, original_date, extensive):
    options = {"original_date": original_date, "extensive_search": extensive}
    for row in load_corpus(corpus):
        pruned = explain_date(row["page"], **options)
        whole = explain_date(parse(row["page"]), **options)
        assert str(pruned) == str(whole), row["file"]


def test_the_start_of_a_text_gives_the_answer_of_the_whole():
    for row in load_corpus("dates") + load_corpus("news"):
        text = load_page(row["page"]).text
        assert find_date(text, False, True) == find_date(parse(text), False, True), row["file"]
