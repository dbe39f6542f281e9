import pytest
from harness import load_corpus

from structominer import explain_date, find_date, parse


@pytest.mark.parametrize(("extensive", "least"), [(True, 0.92), (False, 0.87)])
def test_accuracy(extensive, least):
    rows = load_corpus("dates")
    right = sum(find_date(row["page"], extensive, True) == row["published"] for row in rows)
    assert right / len(rows) >= least


@pytest.mark.parametrize("corpus", ["dates", "news", "products", "recipes", "swde"])
@pytest.mark.parametrize("original_date", [True, False])
def test_pruning_changes_no_evidence(corpus, original_date):
    for row in load_corpus(corpus):
        pruned = explain_date(row["page"], original_date=original_date)
        whole = explain_date(parse(row["page"]), original_date=original_date)
        assert str(pruned) == str(whole), row["file"]
