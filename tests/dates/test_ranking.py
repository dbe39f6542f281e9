import importlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import Headline
from structominer.analysis.ranking import RankedCandidate, Weights
from structominer.page import load_page

WEIGHTS = Weights({"h1": 2.0, "h2": 1.0, "in aside": -3.0}, threshold=0.5)


def headings(markup):
    return [
        RankedCandidate(element.text, element, [element.tag, f"in {element.getparent().tag}"])
        for element in load_page(markup).root.iter("h1", "h2")
    ]


def test_the_best_candidate_wins_and_the_first_of_equals():
    found = headings("<aside><h1>Shop</h1></aside><h2>Tea</h2><h2>Cups</h2>")
    assert [candidate.value for candidate in WEIGHTS.rank(found)] == ["Tea", "Cups", "Shop"]


def test_there_is_no_answer_below_the_threshold():
    page = load_page("<h1>Tea for two</h1>")
    assert Headline().answer(page, Weights({"an h1": 1.0}, threshold=0.5))
    assert not Headline().answer(page, Weights({"an h1": 1.0}, threshold=1.5))
    assert not Headline().answer(load_page("<p>Tea</p>"), WEIGHTS)


def test_the_evidence_is_readable():
    [found] = headings("<aside class='a\x1b b c'><h1>Shop</h1></aside>")
    assert WEIGHTS.explain(found) == "Shop -1.0 in body > aside.a.b > h1 (h1 +2.0, in aside -3.0)"


def test_weights_are_stored_whole(tmp_path):
    WEIGHTS.save(tmp_path / "weights.json")
    assert Weights.load(tmp_path / "weights.json") == WEIGHTS


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.lists(st.sampled_from([*WEIGHTS.table, "unknown"]), unique=True)))
def test_no_candidate_outscores_the_answer(feature_lists):
    ranked = WEIGHTS.rank(RankedCandidate(0, "here", features) for features in feature_lists)
    scores = sorted(map(WEIGHTS.score, feature_lists), reverse=True)
    assert [candidate.score for candidate in ranked] == scores


def test_fitting_learns_to_choose_and_to_abstain(monkeypatch):
    pytest.importorskip("scipy")
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    fitting = importlib.import_module("fit_weights")
    good, bad = (["heading"], True), (["heading", "in aside"], False)
    examples = [fitting.Example(f"{n}.org", "all", [bad, good]) for n in range(20)]
    examples += [fitting.Example(f"{n}.com", "all", [bad], False) for n in range(20)]
    examples += [fitting.Example("one.net", "all", [(["rare"], True)])]
    weights = fitting.fit(examples, fitting.Settings(priors={"unseen": 1.5}))
    assert [fitting.outcome(example, weights) for example in examples[19:21]] == [True, None]
    assert "rare" not in weights.table
    assert weights.table["unseen"] == 1.5
