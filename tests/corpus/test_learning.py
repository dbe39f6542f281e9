from contextlib import suppress

import pytest
from learning_scores import TRAINING_PAGES, answers, examples_for, load_sites, score

import structominer
from structominer.learning import learn, to_source


@pytest.mark.parametrize(("corpus", "least"), [("swde", 0.95), ("recipes", 0.88), ("books", 0.98)])
def test_accuracy(corpus, least):
    sites = load_sites(corpus).values()
    precision, recall, f1 = score([a for r in sites for a in answers(r, TRAINING_PAGES[corpus])])
    assert f1 >= least
    assert precision >= recall


@pytest.mark.parametrize(("corpus", "training"), TRAINING_PAGES.items())
def test_printed_source_and_pruning_change_no_value(corpus, training):
    for site, rows in load_sites(corpus).items():
        fields = {}
        for name in rows[0]["values"]:
            with suppress(structominer.LearningError):
                examples = examples_for(name, rows[:training])
                fields |= learn([(page, {name: value}) for page, value in examples])._fields
        cls, namespace = type("Site", (structominer.Document,), fields), {}
        exec(to_source(cls), namespace)
        for row in rows[:40]:
            values = cls(row["page"], strict=False)
            assert namespace["Site"](row["page"], strict=False) == values, site
            assert cls(structominer.parse(row["page"]), strict=False) == values, site
