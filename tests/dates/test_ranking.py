import importlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer.analysis.ranking import Candidate, Ranker, Weights
from structominer.page import load_page
from structominer.pruning import Plan

WEIGHTS = Weights({"h1": 2.0, "h2": 1.0, "in aside": -3.0}, threshold=0.5)


def headings(page):
    for element in page.root.iter("h1", "h2"):
        yield Candidate(element.text, element, [element.tag, f"in {element.getparent().tag}"])


@pytest.fixture
def ranker(tmp_path):
    WEIGHTS.save(tmp_path / "weights.json")
    return Ranker(headings, Plan.for_xpaths("//h1", "//h2"), tmp_path / "weights.json")


def test_the_best_candidate_wins_and_the_first_of_equals(ranker):
    page = load_page("<aside><h1>Shop</h1></aside><h2>Tea</h2><h2>Cups</h2>" + "<p>x</p>" * 5000)
    assert ranker.best(page).value == "Tea"


def test_there_is_no_answer_below_the_threshold(ranker):
    assert ranker.best(load_page("<aside><h1>Shop</h1></aside>")) is None
    assert ranker.best(load_page("<p>Shop</p>")) is None


def test_the_evidence_is_readable(ranker):
    assert ranker.explain(load_page("<aside class='a\x1b b c'><h1>Shop</h1></aside>")) == [
        "Shop -1.0 in body > aside.a.b > h1 (h1 +2.0, in aside -3.0)"
    ]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.lists(st.sampled_from([*WEIGHTS.table, "unknown"]), unique=True)))
def test_no_candidate_outscores_the_answer(feature_lists):
    best = WEIGHTS.best(Candidate(0, "here", features) for features in feature_lists)
    top = max(map(WEIGHTS.score, feature_lists), default=0)
    assert best.score == top if best else top < WEIGHTS.threshold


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
