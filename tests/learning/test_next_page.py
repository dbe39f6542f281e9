"""One example, and a next page on which a careless source would give a wrong value."""

import json
import re
from datetime import date
from decimal import Decimal

import pytest

from structominer import (
    CSS,
    Document,
    ExtractionError,
    ListField,
    SchemaError,
    WithoutHeadings,
    learn,
    to_source,
)

LINES = ["1 egg", "2 figs", "salt"]


def listed(texts):
    return "<ul class=parts>" + "".join(t if t[0] == "<" else f"<li>{t}" for t in texts) + "</ul>"


MARKED = ["<li><h4>Sauce</h4>", "<li><b>Sauce:</b>", "<li class=group-header>Sauce", "For it:"]
STRESSED = ["SEA SALT", "<li><strong>Basil</strong>"]
UNCLEAR = [*STRESSED, "<li><h4>1 big fig</h4>", "Mix 2 of these:"]


@pytest.mark.parametrize("heading", MARKED + STRESSED)
def test_group_headings_do_not_become_items(transfer, heading):
    grouped = listed([heading, "oil", heading, "3 nuts"])
    assert transfer((listed(LINES), LINES), to=grouped) == ["oil", "3 nuts"]


@pytest.mark.parametrize("item", [*UNCLEAR, "<li class=has-header>Rice"])
def test_an_item_that_only_looks_like_a_heading_stays(transfer, item):
    found = transfer((listed(LINES), LINES), to=listed([item, "1 egg", "3 nuts"]))
    assert found == [re.sub("<.*?>", "", item), "1 egg", "3 nuts"]


@pytest.mark.parametrize(
    "lines",
    [
        ["SEA SALT", "BLACK PEPPER", "1 egg", "2 figs", "3 nuts"],
        ["1 egg", "SEA SALT", "2 figs", "BLACK PEPPER", "3 nuts"],
        ["SEA SALT", "1 egg", "2 figs", "BLACK PEPPER"],
    ],
)
def test_capitals_that_do_not_divide_the_list_stay(transfer, lines):
    assert transfer((listed(LINES), LINES), to=listed(lines)) == lines


def test_a_group_that_holds_its_items_is_no_item(transfer):
    page = listed(["1 egg", "<li>Sauce <ul><li>2 figs<li>oil</ul>", "3 nuts"])
    assert transfer((listed(LINES), LINES), to=page) == ["1 egg", "2 figs", "oil", "3 nuts"]


def in_json_ld(kind, **properties):
    data = json.dumps({"@type": kind, **properties})
    return f'<script type="application/ld+json">{data}</script><p>A page'


@pytest.mark.parametrize("layout", [listed, lambda lines: in_json_ld("Recipe", parts=lines)])
def test_an_example_that_leaves_out_its_headings_is_not_tied_to_them(transfer, layout):
    example = layout(["For the pie:", *LINES[:2], "For the top:", LINES[2]]), LINES
    assert transfer(example, to=layout(["4 eggs", "1 fig"])) == ["4 eggs", "1 fig"]


@pytest.mark.parametrize("items", [["tea", "rye"], LINES, [{"name": "tea"}, {"name": "rye"}]])
def test_a_list_that_is_not_found_is_an_error_unless_an_example_has_none(items):
    page = listed([item if isinstance(item, str) else item["name"] for item in items])
    redesigned = "<p class=part>tea<p class=part>rye"
    with pytest.raises(ExtractionError, match=r"parts.*min_items"):
        learn([(page, {"parts": items})])(redesigned)
    for nothing in ([], None):
        cls = learn([(page, {"parts": items}), ("<p>Sold out", {"parts": nothing})])
        assert cls("<p>Gone")["parts"] == []


@pytest.mark.parametrize(("first", "second"), [("NewsArticle", "BlogPosting"), ("Car", "Product")])
def test_pages_may_differ_in_their_subtype(transfer, first, second):
    example = in_json_ld(first, name="Red one"), "Red one"
    assert transfer(example, to=in_json_ld(second, name="Blue one")) == "Blue one"


def test_a_date_without_a_name_is_left_to_the_finder(transfer):
    example = "<h1>Rain</h1><div><p>Published March 5, 2014</p></div>", date(2014, 3, 5)
    page = "<h1>Sun</h1><p>A new bridge</p><div><i>Published on 6 April 2015</i></div>"
    assert transfer(example, to=page, name="published") == date(2015, 4, 6)


def test_a_small_number_is_read_where_it_is_named(transfer):
    page = "<dl><dt>Prep time<dd>5</dl><div><p>Dish</p><p><i class='a stars-box'>{}</i></p></div>"
    assert transfer((page.format(5), 5), to=page.format(3), name="rating") == 3


def test_a_number_is_not_read_from_a_wide_box(transfer):
    page = "<div class=price><b class=now>{}</b><p>Ships from our own store {}</p></div>".format
    assert transfer((page(249, ""), 249), to=page(300, "in 2 days"), name="price") == 300


def test_a_lead_story_stays_among_the_others(transfer):
    stories = ["Rain at last in the hills", "The ferry runs again today"]
    page = listed(["<li><h2>A new bridge opens</h2>", *stories])
    assert transfer((listed(stories), stories), to=page) == ["A new bridge opens", *stories]


@pytest.mark.parametrize("heading", MARKED + UNCLEAR)
def test_without_headings_guesses_when_written_by_hand(heading):
    class Parts(Document):
        parts = ListField(WithoutHeadings(CSS("li")))

    assert Parts(listed([heading, "oil", heading, "3 nuts"]))["parts"] == ["oil", "3 nuts"]


@pytest.mark.parametrize("shown", [["Top", *LINES], ["Ann Lee", "Bo"]])
def test_wanted_headings_and_names_are_not_guarded(shown):
    page = listed([f"<li><h4>{shown[0]}</h4>", *shown[1:]])
    assert "WithoutHeadings" not in to_source(learn([(page, {"parts": shown})]))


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


def test_a_comment_is_no_heading():
    class Parts(Document):
        parts = ListField(WithoutHeadings("//ul/node()"))

    assert Parts("<ul><li>tea</li><!-- x --><li>rye</li></ul>")["parts"][-1] == "rye"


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


@pytest.mark.parametrize(
    "main",
    ["<b class=amount>${}</b>", "<p>${}</p>", "<p class=cost>Yours for ${} today</p>"],
)
@pytest.mark.parametrize(
    "other",
    [
        "<aside><i itemprop=price>$5</i></aside>",
        "<aside itemscope itemtype=//schema.org/Offer><i itemprop=price>$5</i></aside>",
        "<aside itemscope itemtype=//schema.org/Offer><meta itemprop=price content=5></aside>",
        "<div id=sidebar><b>Price:</b> $5</div>",
        "<div role=complementary><i class=price>$5</i></div>",
        "<footer><i id=price>$5</i></footer>",
        "<del><i class=price>$5</i></del>",
        "<i class=price style='text-decoration: line-through'>$5</i>",
    ],
)
def test_the_main_content_wins_over_what_coincides_beside_it(transfer, main, other):
    page = f"<div><h1>Pan</h1>{main}</div>{other}"
    assert transfer((page.format(5), Decimal(5)), to=page.format(7), name="price") == 7


@pytest.mark.parametrize("name", ["class=price", "itemprop=price"])
def test_nor_does_a_sidebar_win_by_coming_first_with_the_same_name(transfer, name):
    page = f"<aside><i {name}>$5</i></aside><main><i {name}>${{}}</i></main>"
    assert transfer((page.format(5), Decimal(5)), to=page.format(7), name="price") == 7


@pytest.mark.parametrize("item", [str, lambda text: {"name": text}])
def test_nor_does_a_list_in_a_sidebar(transfer, item):
    page = "<main><ol><li>{}<li>{}</ol></main><aside><ul class=tags><li>tea<li>rye</ul></aside>"
    example = page.format("tea", "rye"), [item("tea"), item("rye")]
    assert transfer(example, to=page.format("a", "b"), name="tags") == [item("a"), item("b")]


def test_a_sidebar_wins_over_a_mention_in_running_text(transfer):
    page = "<p>A film about {0} and a dog.</p><aside><dl><dt>Star<dd>{1}</dl></aside>"
    example = page.format("<a href=x>Ann Lee</a>", "Ann Lee"), "Ann Lee"
    assert transfer(example, to=page.format("<a href=y>Rome</a>", "Bo"), name="star") == "Bo"


def test_a_scheme_is_no_label(transfer):
    page, first, second = "<item><url>{}</url></item>", "https://a.example/1", "http://a.example/2"
    assert transfer((page.format(first), first), to=page.format(second), name="u") == second
