"""On detail pages, one of a run of like siblings becomes a list or is left out."""

import pytest

from structominer import discover

TART = ["3 apples", "1 egg", "90 g butter", "2 tsp jam", "4 cloves"]
SOUP = ["6 leeks", "1 egg", "7 dl stock"]
TOAST = ["2 slices", "9 g salt", "5 figs", "1 egg"]


def page(title, items, item, around="<div class=ingredients>{}</div>"):
    lines = (item.format(*text.split(" ", 1), n=n) for n, text in enumerate(items, 1))
    return f"<h1>{title}</h1>{around.format(''.join(lines))}"


def on_toast(*layout, soup=SOUP, tart=TART):
    cls = discover([page("Tart", tart, *layout), page("Soup", soup, *layout)], list_number=0)
    return cls(page("Toast", TOAST, *layout)).to_dict()


@pytest.mark.parametrize(
    "layout",
    [
        ["<p><span>{}</span> {}</p>"],
        ['<p id="line-{n}">{} {}</p>'],
        ["<div class=line><div class=amount>{}</div><div class=food>{}</div></div>"],
        ["<tr><td>{} </td><td>{}</td></tr>", "<table class=ingredients>{}</table>"],
        ["<li>▢ {} {}</li>", "<ul class=ingredients>{}</ul>"],
        ["<span>{} {}</span>", "<h2>Ingredients</h2><div>{}</div>"],
        ["<a href=/{n}>#<b>{} {}</b></a>", "<div class=ingredients>{}</div>"],
    ],
)
def test_a_run_of_any_markup_is_one_list(layout):
    assert list(on_toast(*layout).values()) == ["Toast", TOAST]


@pytest.mark.parametrize("length", [2, 3])
def test_a_list_may_have_the_same_length_on_both_pages(length):
    found = on_toast(
        "<li>{} {}</li>", "<h2>You need</h2><ul>{}</ul>", tart=TART[:length], soup=SOUP[:length]
    )
    assert list(found.values()) == ["Toast", TOAST]


def test_one_page_may_number_its_list():
    pages = [
        page("Tart", TART, "<li>{} {}</li>", "<div class=ingredients><ul>{}</ul></div>"),
        page("Soup", SOUP, "<li>{} {}</li>", "<div class=ingredients><ol>{}</ol></div>"),
    ]
    assert discover(pages)(pages[1]) == {"title": "Soup", "ingredients": SOUP}


def test_a_list_that_a_page_holds_twice_is_read_once():
    lists = "<div id=wide><ul class=food>{0}</ul></div><div id=narrow><ul class=food>{0}</ul></div>"
    assert list(on_toast("<li>{} {}</li>", lists).values()) == ["Toast", TOAST]


@pytest.mark.parametrize(
    "step",
    ["<p><b>Step {n}:</b> Add {} {}</p>", "<section><h3>Step {n}</h3><p>Add {} {}</section>"],
)
def test_numbered_steps_are_not_fields(step):
    title, *others = on_toast(step).values()
    assert title == "Toast"
    assert all(isinstance(steps, list) and len(steps) == len(TOAST) for steps in others)


def test_a_tag_that_the_pages_share_is_an_item_and_not_a_label():
    tags = "<p>{}</p>".format
    pages = [
        f"<h1>{title}</h1>" + tags("".join(f"<a class=tag href=/{t}>{t}</a> " for t in words))
        for title, words in [("Tart", ["baked", "sweet"]), ("Pie", ["baked", "salty", "hot"])]
    ]
    assert list(discover(pages)(pages[1]).values()) == ["Pie", ["baked", "salty", "hot"]]


def test_the_first_review_does_not_stand_for_all():
    review = "<article><h3>Cook {n}</h3><div class=verdict>Use {} {}</div></article>"
    assert on_toast(review) == {"title": "Toast"}


def test_items_that_many_pages_have_in_the_same_number_are_fields():
    pages = [f"<h1>Flat {n}A</h1><ul><li>{n} rooms<li>{n + 1} baths</ul>" for n in range(2, 7)]
    assert discover(pages)(pages[0]) == {"title": "Flat 2A", "rooms": 2, "baths": 3}
