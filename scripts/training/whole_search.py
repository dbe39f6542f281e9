"""Scores a ranked source as a field runs it, with its early stop and its choice of the answer."""

from fit_weights import Example, fold_of, report

from structominer.page import load_page


def report_search(source, folds, tests):
    """Each test is an example with no candidates, its row, and a check of the source's answer."""
    for title, tables in [
        ("whole search, cross-validated", folds),
        ("whole search, fitted on all", [source.weights] * len(folds)),
    ]:
        outcomes = []
        for example, row, is_right in tests:
            answer = source.answer(load_page(row["page"]), tables[fold_of(example.site)])
            outcomes.append(is_right(answer) if answer else None)
        report(title, [example for example, *_ in tests], outcomes)


def test_of(site, group, row, is_right, has_answer=True):
    return Example(site, group, [], has_answer), row, is_right


def test_of_none(site, group, row):
    """The test of a page on which any answer is wrong."""
    return test_of(site, group, row, lambda answer: False, has_answer=False)
