from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import LearningError, learn, to_source
from structominer.learning.notation import read_assignments

NAMES = ["Kettle", "Iron pan", "Whisk", "Stock pot", "Ladle", "Colander", "Peeler"]
MENU = "<nav><ul><li><h3><a href=/>Home</a></h3><li><h3><a href=/help>Help</a></h3></ul></nav>"


def cards(names, start=0):
    return "".join(
        f'<li class="product"><h3><a href="/p/{n}">{name}</a></h3><a href="/cart">Buy</a>'
        f'<span class="price">${n + 3}.50</span>{"<b class=badge>New</b>" * (n % 3 == 0)}</li>'
        for n, name in enumerate(names, start)
    )


SHELF = f"{MENU}<main><ul>{cards(NAMES)}</ul></main>"


@pytest.mark.parametrize("shown", [NAMES[:1], NAMES[:3], NAMES[2:4], NAMES[::3], NAMES])
def test_any_few_items_stand_for_the_list(shown, reprinted):
    cls = learn([(SHELF, {"titles": [*shown, ...]})])
    assert cls(SHELF)["titles"] == reprinted(cls)(SHELF)["titles"] == NAMES


def test_the_list_goes_on_in_later_sections_but_not_in_a_sidebar():
    page = (
        f"<section id=new><ul>{cards(NAMES[:3])}</ul></section>"
        f"<section id=old><ul>{cards(NAMES[3:], 3)}</ul></section>"
        f"<aside><ul>{cards(['Seen before'], 9)}</ul></aside>"
    )
    assert learn([(page, {"titles": [*NAMES[:3], ...]})])(page)["titles"] == NAMES


def test_numbers_and_links_keep_their_types():
    values = {"prices": [Decimal("3.50"), Decimal("4.50"), ...], "links": ["/p/0", "/p/1", ...]}
    document = learn([(SHELF, values)])(SHELF)
    assert document["prices"] == [Decimal(f"{n + 3}.50") for n in range(7)]
    assert document["links"] == [f"/p/{n}" for n in range(7)]


def test_a_column_of_a_plain_table():
    rows = "".join(f"<tr><td>{n}<td>{name}<td>Shelf {n}" for n, name in enumerate(NAMES))
    page = f"<table>{rows}</table>"
    assert learn([(page, {"names": [*NAMES[:2], ...]})])(page)["names"] == NAMES


def test_a_child_that_other_records_lack_is_optional():
    shown = [{"title": "Kettle", "price": 3.5, "badge": "New"}, ...]
    cls = learn([(SHELF, {"products": shown})])
    products = cls(SHELF)["products"]
    assert [product["title"] for product in products] == NAMES
    assert products[1] == {"title": "Iron pan", "price": 4.5, "badge": None}
    assert to_source(cls).count("optional=True") == 1


def test_records_in_embedded_data():
    rows = ", ".join(f'{{"name": "{name}", "stock": {n + 40}}}' for n, name in enumerate(NAMES))
    page = f'<script id="state" type="application/json">{{"rows": [{rows}]}}</script>'
    shown = [{"name": "Kettle", "stock": 40}, {"name": "Iron pan", "stock": 41}, ...]
    assert [row["name"] for row in learn([(page, {"rows": shown})])(page)["rows"]] == NAMES


@pytest.mark.parametrize("shown", [[...], ["Kettle", ..., "Whisk"]])
def test_the_dots_end_a_list_that_has_an_item(shown):
    with pytest.raises(LearningError, match="ends a list, after at least one item"):
        learn([(SHELF, {"titles": shown})])


def test_an_incomplete_list_is_told_of_the_dots():
    with pytest.raises(LearningError, match=r"the first few and then \.\.\."):
        learn([(SHELF, {"titles": NAMES[:2]})])


def test_the_command_line_takes_the_dots():
    assert read_assignments(["n=1", "n=2", "n=..."]) == {"n": [1, 2, ...]}


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.permutations(NAMES), st.integers(1, 4))
def test_the_class_reads_any_other_page_of_the_site(names, count):
    cls = learn([(SHELF, {"titles": [*NAMES[:count], ...]})])
    assert cls(f"{MENU}<main><ul>{cards(names[count:])}</ul></main>")["titles"] == names[count:]
