"""One example, and a next page on which a careless source would give a wrong value."""

import json
from decimal import Decimal

import pytest

from structominer import CSS, Document, ListField, SchemaError, WithoutHeadings, learn, to_source

LINES = ["1 egg", "2 figs", "salt"]


def listed(texts):
    return "<ul class=parts>" + "".join(t if t[0] == "<" else f"<li>{t}" for t in texts) + "</ul>"


@pytest.mark.parametrize(
    "heading",
    [
        "For the sauce:",
        "FOR THE SAUCE",
        "<li><h4>Sauce</h4>",
        "<li><strong>Sauce</strong>",
        "<li class=group-header>Sauce",
    ],
)
def test_group_headings_do_not_become_items(transfer, heading):
    grouped = listed([heading, "oil", heading, "3 nuts"])
    assert transfer((listed(LINES), LINES), to=grouped) == ["oil", "3 nuts"]


def test_nor_do_headings_in_embedded_data(transfer):
    def page(lines):
        data = json.dumps({"@type": "Recipe", "recipeIngredient": lines})
        return f'<script type="application/ld+json">{data}</script>'

    assert transfer((page(LINES), LINES), to=page(["Top:", "3 nuts"])) == ["3 nuts"]


@pytest.mark.parametrize("shown", [["Top:", *LINES], ["Ann Lee", "Bo"]])
def test_wanted_headings_and_names_are_not_guarded(shown):
    assert "WithoutHeadings" not in to_source(learn([(listed(shown), {"parts": shown})]))


@pytest.mark.parametrize(
    "texts",
    [
        ["MSG", "1 egg"],
        ["1 egg", "SEA SALT"],
        ["2 FIGS", "1 egg"],
        ["SEA SALT", "oil", "rye"],
        ["A:", "B:", "C:"],
        [],
    ],
)
def test_items_that_head_nothing_stay(texts):
    class Parts(Document):
        parts = ListField(WithoutHeadings(CSS("li")))

    assert Parts(listed(texts))["parts"] == texts


def test_without_headings_needs_a_source():
    with pytest.raises(SchemaError, match="takes an XPath or a source"):
        WithoutHeadings(3)


def in_one_text(rows):
    return "<p>" + " | ".join(f"{key}: {value}" for key, value in rows.items())


def in_turns(rows):
    return "<h1>Pan</h1>" + "".join(f"<i class=k>{k}</i><i class=v>{rows[k]}</i>" for k in rows)


def in_wrappers(rows):
    return "".join(f"<div><i class=k>{k}</i><i class=v>{rows[k]}</i></div>" for k in rows)


def in_columns(rows):
    return f"<table><tr><th>{'<th>'.join(rows)}<tr><td>{'<td>'.join(rows.values())}</table>"


@pytest.mark.parametrize("layout", [in_one_text, in_turns, in_wrappers, in_columns])
@pytest.mark.parametrize(("shown", "wanted"), [("Ann Lee", None), ("Acme", "Zed"), (5, 7)])
def test_rows_come_and_go(transfer, layout, shown, wanted):
    first = {"Author": "Ann Lee", "Maker": "Acme", "Size": "L", "Fuel": "Gas", "Price": "$5"}
    second = {"Series": "Deep", "Price": "$7", "Maker": "Zed"}
    assert transfer((layout(first), shown), to=layout(second)) == wanted


@pytest.mark.parametrize(("shown", "wanted"), [(3, None), (2, 1)])
def test_a_number_is_known_by_its_unit(transfer, shown, wanted):
    example = listed(["3 beds", "2 baths", "900 sqft"]), shown
    assert transfer(example, to=listed(["1 bath", "400 sqft"])) == wanted


@pytest.mark.parametrize(
    "page",
    [
        "<p><i class=list-price>$5</i><i class=price>${}</i>",
        "<div class=buy><b>${}</b></div><div class=related><i class=price>$5</i></div>",
        "<div class=buy><b>${}</b></div><i class=similar-price>$5</i>",
    ],
)
def test_a_value_that_coincides_with_another(transfer, page):
    assert transfer((page.format(5), Decimal(5)), to=page.format(7), name="price") == 7


def test_a_scheme_is_no_label(transfer):
    page, first, second = "<item><url>{}</url></item>", "https://a.example/1", "http://a.example/2"
    assert transfer((page.format(first), first), to=page.format(second), name="u") == second
