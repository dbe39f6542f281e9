from datetime import date
from pathlib import Path

import pytest

from structominer import LearningError, PageError
from structominer.learning import learn

PAGE = "<h1>Blue Kettle</h1><p class=price>$19.99</p><ul><li>One<li>Two<li>Three</ul>"
OTHER = PAGE.replace("Blue Kettle", "Pan").replace("19.99", "5.00")


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "there are no examples"),
        ((PAGE, {"title": "Blue Kettle"}), "example 1 is not a pair"),
        ([(PAGE, "Blue Kettle")], "the values are a dict"),
        ([(PAGE, {})], "name at least one field"),
        ([(PAGE, {"title": "Blue Ketle"})], "title: 'Blue Ketle' is not on.*text is 'Blue Kettle'"),
        ([(PAGE, {"title": "lue Kettle"})], "is not on the page"),
        ([(PAGE, {"price": 19.98})], r"price: 19.98 is not on.*'\$19.99'"),
        ([(PAGE, {"price": 99})], "price: 99 is not on the page"),
        ([(PAGE, {"title": "Blue Kettle"}), (OTHER, {"title": "Pot"})], "page of example 2"),
        ([(PAGE, {"title": "Blue Kettle"}), (PAGE, {"title": "One"})], "1 and 2 contradict"),
        (
            [(PAGE, {"title": "Blue Kettle"}), (OTHER, {"title": "$5.00"})],
            "contradict.*gives 'Pan'",
        ),
        ([(PAGE, {"title": "Blue Kettle"}), (OTHER, {"title": None})], "contradict"),
        ([(PAGE, {"price": "$19.99"}), (OTHER, {"price": 5})], "give int and str"),
        ([(PAGE, {"title": None})], "title: no example has a value"),
        ([(PAGE, {"title": " "})], "a value is blank"),
        ([(PAGE, {"title": b"x"})], "cannot learn b'x'"),
        ([(PAGE, {"price": float("nan")})], "cannot learn nan"),
        ([(PAGE, {"all": ["Three", "One", "Two"]})], "in the page's order"),
        ([(PAGE, {"all": ["One", "Four"]})], "'Four' is not on the page"),
        ([(PAGE, {"all": [{"n": "One", "m": "Nine"}]})], "'Nine' is not on the page"),
        ([(PAGE, {"Meta": "One"})], "cannot name a field"),
        ([(PAGE, {"_fields": "One"})], "cannot name a field"),
        ([(PAGE, {1: "One"})], "name is text"),
        ([("<p>05/05/2021</p>", {"day": date(2021, 5, 6)})], "is not on the page"),
    ],
)
def test_what_cannot_be_learned_is_explained(examples, message):
    with pytest.raises(LearningError, match=message):
        learn(examples)


@pytest.mark.parametrize("count", [2, 3])
def test_a_list_that_is_cut_short_is_refused(count):
    texts = ["One", "Two", "Three", "Four"]
    page = "<ul id=all>" + "".join(f"<li>{text}" for text in texts)
    with pytest.raises(LearningError, match="give every item"):
        learn([(page, {"all": texts[:count]})])


def test_a_bad_class_name():
    with pytest.raises(LearningError, match="cannot name a class"):
        learn([(PAGE, {"title": "Blue Kettle"})], name="my page")


def test_a_bad_page_is_named():
    with pytest.raises(PageError, match="example 2"):
        learn([(PAGE, {"title": "Blue Kettle"}), (b"", {"title": "Pan"})])


@pytest.mark.parametrize("page", [OTHER, Path("pan.html")])
def test_one_unlabelled_page_needs_a_list(page):
    with pytest.raises(LearningError, match="a list of pages"):
        learn([(PAGE, {"title": "Blue Kettle"})], unlabelled=page)


@pytest.mark.parametrize(
    ("page", "message"),
    [('{"name": "Dunes"}', "the nearest text is 'Dunes'"), ('{"name": [}', "the JSON is broken")],
)
def test_errors_about_json_speak_of_its_values(page, message):
    with pytest.raises(LearningError, match=message):
        learn([(page, {"title": "Dune"})])
