from contextlib import suppress
from statistics import fmean

import pytest
from corpora import load_corpus
from learning_scores import (
    TRAINING_PAGES,
    answers,
    details_found,
    discovered_columns,
    examples_for,
    ingredients_found,
    learned_columns,
    list_f1,
    load_sites,
    recipe_sites,
    score,
)

import structominer
from structominer.learning import discover, learn, to_source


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


@pytest.mark.parametrize(("find", "least"), [(learned_columns, 0.96), (discovered_columns, 0.93)])
def test_lists(find, least):
    rows = [row for row in load_corpus("listings") if row["titles"]]
    assert fmean(list_f1(find(row), row["titles"]) for row in rows) >= least


def test_discovered_details():
    sites = load_sites("swde").values()
    classes = [discover([row["page"] for row in rows[:5]], typed=False) for rows in sites]
    found, wanted = map(sum, zip(*map(details_found, classes, sites), strict=True))
    assert found / wanted >= 0.85


def test_discovered_ingredients_are_whole_or_left_out():
    found = []
    for rows in recipe_sites():
        with suppress(structominer.LearningError):
            found.append(ingredients_found(rows))
    whole, only_first = map(sum, zip(*found, strict=True))
    assert whole >= 55
    assert only_first == 0


def test_a_discovered_class_reads_its_page_and_prints_the_same():
    classes = 0
    for row in load_corpus("listings"):
        with suppress(structominer.LearningError):
            cls, namespace = discover(row["page"]), {}
            exec(to_source(cls), namespace)
            values = cls(structominer.parse(row["page"]))
            assert namespace["Discovered"](row["page"]) == values, row["file"]
            classes += 1
    assert classes > 150
