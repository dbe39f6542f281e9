import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import LearningError, Money, discover, to_source
from structominer.cli import main

NAMES = ["Copper kettle", "Iron pan", "Wire whisk", "Stock pot", "Soup ladle", "Steel colander"]
MENU = "".join(f'<li><a href="/c/{n}">Department number {n}</a></li>' for n in range(40))
FILTERS = "".join(f"<li><label><input type=checkbox>Maker {n} ({n})</label>" for n in range(30))


def card(number, name, price=None):
    return (
        f'<li class="product" data-track="{number}x"><img src="/i/{number}.jpg">'
        f'<h3><a href="/p/{number}">{name}</a></h3><span class="price">{price or f"£{number}.50"}'
        f"</span>{'<b class=badge>New</b>' * (number % 3 == 0)}<p>{number + 2} reviews</p>"
        '<small>Free delivery</small><a class="btn" href="/cart">Add to basket</a></li>'
    )


def shelf(cards):
    return (
        f'<nav><ul>{MENU}</ul></nav><ul class="filters">{FILTERS}</ul><ul>{"".join(cards)}</ul>'
        f'<a rel="next" href="/page/2">Next</a><footer><ul>{MENU}</ul></footer>'
    )


SHELF = shelf(card(n, name) for n, name in enumerate(NAMES))


def book(title, author, pages, day, series=""):
    return (
        f"<title>{title} | Books</title><nav><ul>{MENU}</ul></nav><h1>{title}</h1>"
        f'<p class="byline">By {author}</p><dl>{series and f"<dt>Series</dt><dd>{series}</dd>"}'
        f"<dt>Pages</dt><dd>{pages}</dd><dt>Published</dt><dd>{day}</dd>"
        "<dt>Seller</dt><dd>Books Ltd</dd></dl><footer>Since 1990</footer>"
    )


BOOKS = [
    book("Dune", "Frank Herbert", 412, "1 August 1965", "Dune Chronicles"),
    book("Emma", "Jane Austen", 474, "23 December 1815"),
    book("Mort", "Terry Pratchett", 243, "12 November 1987", "Discworld"),
]


def test_the_main_list_is_named_and_typed_without_its_constants(reprinted):
    cls = discover(SHELF)
    document = cls(SHELF, "https://shop.example/")
    assert document["products"][0] == {
        "title": "Copper kettle",
        "url": "https://shop.example/p/0",
        "image": "https://shop.example/i/0.jpg",
        "price": Money(Decimal("0.50"), "GBP"),
        "badge": "New",
        "reviews": 2,
    }
    assert [product["badge"] for product in document["products"]] == ["New", None, None] * 2
    assert document["next_page"] == "https://shop.example/page/2"
    assert reprinted(cls)(SHELF) == cls(SHELF)


def test_a_type_needs_every_row_even_of_a_long_list():
    page = shelf(card(n, f"Pan {n}", "Sold out" * (n == 277)) for n in range(400))
    products = discover(page)(page)["products"]
    assert [product["price"] for product in products[276:278]] == ["£276.50", "Sold out"]
    assert products[3]["title"] == "Pan 3"


@pytest.mark.parametrize("text", ["{} kg", "{} minutes ago", "Model {}", "0{}123"])
def test_measures_ages_and_codes_stay_text(text):
    page = "".join(f"<div class=row><h2>{n}</h2><p>{text.format(len(n))}</p></div>" for n in NAMES)
    (records,) = discover(page)(page).values()
    assert text.format(8) in records[1].values()


def test_untyped_values_are_text():
    assert discover(SHELF, typed=False)(SHELF)["products"][1]["price"] == "£1.50"


def test_a_table_is_named_by_its_header():
    rows = "".join(
        f"<tr><td>{name}<td>{len(name) * 7}<td>Aisle {n}" for n, name in enumerate(NAMES)
    )
    page = f"<table><tr><th>Item<th>In stock<th>Place{rows}</table>"
    (records,) = discover(page)(page).values()
    assert len(records) == len(NAMES)
    assert records[1] == {"item": "Iron pan", "in_stock": 56, "place": "Aisle 1"}


def test_a_record_may_be_a_run_of_siblings():
    terms = (
        f"<dt><a href=/{n}>{t}</a></dt><dd class=note>For {t}s</dd>" for n, t in enumerate(NAMES)
    )
    page = f"<dl>{''.join(terms)}</dl>"
    (records,) = discover(page)(page).values()
    assert records[1] == {"title": "Iron pan", "url": "/1", "note": "For Iron pans"}


def test_another_list_can_be_chosen():
    teasers = "".join(
        f'<h4><a href="/news/{n}">What happened on day {n}</a></h4>' for n in range(4)
    )
    page = f"{SHELF}<div>{teasers}</div>"
    records = next(iter(discover(page, list_number=2)(page).values()))
    assert records[3]["title"] == "What happened on day 3"
    with pytest.raises(LearningError, match="there is no list 9"):
        discover(page, list_number=9)


def test_several_listings_give_their_list():
    other = shelf(card(n + 6, f"Tea towel {n}") for n in range(4))
    assert len(discover([SHELF, other])(other)["products"]) == 4


def test_several_pages_give_the_values_that_differ(reprinted):
    cls = discover(BOOKS, "Book")
    assert reprinted(cls)(book("Ulysses", "James Joyce", 732, "2 February 1922")) == {
        "title": "Ulysses",
        "byline": "James Joyce",
        "series": None,
        "pages": 732,
        "published": date(1922, 2, 2),
    }


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        ([], "there are no pages"),
        ('{"books": ["Dune", "Emma", "Mort"]}', "this is JSON: give learn"),
        ("<p>Just a note</p>", "no list of records"),
        (
            f"<nav><ul>{MENU}</ul></nav><h1>About us</h1>"
            + "<p>We sell pans.</p><p>And pots.</p>" * 3,
            "no list",
        ),
        ([BOOKS[0], BOOKS[0]], "no value in the same place that differs"),
        ([BOOKS[0], "<h1>Weather</h1><table><tr><td>Rain</table>"], "nothing in common"),
    ],
)
def test_pages_with_nothing_to_find_say_so(pages, message):
    with pytest.raises(LearningError, match=message):
        discover(pages)


def test_the_command_prints_python_that_passes_ruff(tmp_path):
    (page := tmp_path / "shelf.html").write_text(SHELF, encoding="utf-8")
    arguments = ["discover", str(page), "--name", "Shelf", "-o", str(tmp_path / "pages.py")]
    result = CliRunner().invoke(main, arguments)
    assert result.output.startswith((tmp_path / "pages.py").read_text(encoding="utf-8"))
    assert "# products: 6 records\n#   title    Copper kettle  Iron pan " in result.output
    compile(result.output, "output", "exec")
    for task in (["check"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *task, "--isolated", "--no-cache", "pages.py"]
        subprocess.run(ruff, cwd=tmp_path, check=True)
    assert "pass --force" in CliRunner().invoke(main, arguments).output


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.text("ab \"'\\{}:#é", min_size=1), min_size=3, max_size=6, unique=True))
def test_scraped_text_stays_text_in_the_printed_class(texts):
    rows = (f"<li><h3>Item {n}</h3><p>{texts[0]}: {text}x</p></li>" for n, text in enumerate(texts))
    page = f"<ul>{''.join(rows)}</ul>"
    cls, namespace = discover(page), {}
    exec(to_source(cls), namespace)
    assert namespace["Discovered"](page) == cls(page)


def test_a_list_on_detail_pages_is_read_whole_with_the_items_that_they_share():
    def recipe(title, *groups):
        item = "<li><span>{}</span> <span>{}</span></li>"
        lists = ("".join(item.format(*line.split(" ", 1)) for line in group) for group in groups)
        parts = "".join(f'<ul class="ingredients">{items}</ul>' for items in lists)
        return f"<nav><ul>{MENU}</ul></nav><h1>{title}</h1><div>{parts}</div>"

    pages = [
        recipe("Apple tart", ["3 apples", "1 egg", "90g butter"], ["2tsp jam", "4 cloves"]),
        recipe("Leek soup", ["6 leeks", "1 egg", "7dl stock", "8 chives", "9g salt", "5 turnips"]),
    ]
    found = discover(pages, list_number=0)(recipe("Toast", ["2 slices"], ["1 egg"])).to_dict()
    assert list(found.values()) == ["Toast", ["2 slices", "1 egg"]]


def test_a_feed_is_named_by_its_tags():
    items = (f"<item><title>{n}</title><wordCount>{len(n)}</wordCount></item>" for n in NAMES)
    feed = f'<?xml version="1.0"?><rss><channel>{"".join(items)}</channel></rss>'
    assert discover(feed)(feed)["records"][1] == {"title": "Iron pan", "word_count": 8}


def test_a_date_needs_its_year_or_a_datetime_attribute():
    page = "".join(
        f"<article><h2>{name}</h2><time datetime=2020-01-0{n}>{n} days ago</time>"
        f"<p class=days>May {n}-2{n} 26</p></article>"
        for n, name in enumerate(NAMES, 1)
    )
    expected = {"title": "Iron pan", "date": date(2020, 1, 2), "days": "May 2-22 26"}
    assert discover(page)(page)["articles"][1] == expected


def test_schema_org_names_a_value_that_the_markup_does_not():
    pages = [
        f'<script type="application/ld+json">{{"@type": "Product", "brand": "{maker}"}}</script>'
        f"<h1>{name}</h1><p>{maker}</p>"
        for name, maker in zip(NAMES, ["Alessi", "Lodge"], strict=False)
    ]
    assert discover(pages)(pages[1]) == {"title": "Iron pan", "brand": "Lodge"}


def test_a_listing_without_the_list_is_an_error():
    other = shelf(card(n + 6, f"Tea towel {n}") for n in range(4))
    with pytest.raises(LearningError, match="page 3 lacks the list of page 1"):
        discover([SHELF, other, "<h1>Access denied</h1>"])


def test_a_stray_page_makes_no_field_optional_and_is_named(tmp_path):
    for number, page in enumerate([*BOOKS, "<h2>Access denied</h2>"]):
        (tmp_path / f"{number}.html").write_text(page, encoding="utf-8")
    result = CliRunner().invoke(main, ["discover", str(tmp_path)])
    assert 'title = TextField(css="h1")\n' in result.stdout
    assert "3.html is unlike the others" in result.stderr


def carousel(first):
    return f"<ul>{''.join(card(n, f'Steel pan {n}') for n in range(first, first + 12))}</ul>"


@pytest.mark.parametrize(
    "own",
    [
        '<h1>{0}</h1><p class="price">£{1}.00</p>',
        '<h1>{0}</h1><p class="byline">By Ann Lee</p>',
        "<h1>{0}</h1><h2>You may also like</h2>",
        '<div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">{0}</h1></div>',
    ],
)
def test_a_carousel_does_not_make_a_listing_or_give_fields(own):
    pages = [own.format(name, n + 40) + carousel(20 * n) for n, name in enumerate(NAMES[:3])]
    values = discover(pages, typed=False)(pages[1]).to_dict()
    assert values.pop("title") == "Iron pan"
    assert values in ({}, {"price": "£41.00"})


@pytest.mark.parametrize(("box", "facts"), [("grid", 12), ("sidebar-right", 2)])
def test_listings_may_have_text_of_their_own_or_a_misleading_class(box, facts):
    pages = [
        f"<h1>{name}s</h1><div class={box}>{carousel(20 * n)}</div>"
        + "".join(f"<p>Fact {fact} about a {name}.</p>" for fact in range(facts))
        for n, name in enumerate(NAMES[:2])
    ]
    assert len(discover(pages)(pages[1])["products"]) == 12


def details(layout, typed=True):
    pages = [f"<h1>{name}</h1>{layout.format(name, n + 2)}" for n, name in enumerate(NAMES[:3])]
    return list(discover(pages, typed=typed)(pages[0]))[1:]


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        ("<p class=muted>Made as {0}</p><div class=muted>Lot A{1}</div>", ["text", "text_2"]),
        ("<p class=a-size-base>Made as {0}</p>", ["text"]),
        ("<p class=mbg>Made as {0}</p>", ["text"]),
        ("<p class=origin>Made as {0}</p>", ["origin"]),
        ("<p data-qa=itemLocation>Aisle {1}</p>", ["location"]),
        ("<p class=big>${1}9+</p><div class=note>{1} May 2020</div>", ["price", "date"]),
        ("<img src=/a{1}.jpg><p><img src=/b{1}.jpg></p>", ["image"]),
    ],
)
@pytest.mark.parametrize("typed", [True, False])
def test_names_say_what_a_value_is_and_not_how_it_looks(layout, names, typed):
    assert details(layout, typed) == names


def test_few_values_without_a_name_are_kept():
    unnamed = "".join(f"<p class=x{letter}>{letter} is {{0}}</p>" for letter in "abcdefgh")
    names = details(unnamed + "<p>Colour: Red {1}</p>")
    assert names == ["text", "text_2", "text_3", "text_4", "text_5", "colour"]


def test_a_title_that_is_not_shown_comes_from_the_headline():
    pages = [f"<title>{name} | Shop</title><p class=box-title>Lot A{len(name)}" for name in NAMES]
    assert discover(pages)(pages[1]) == {"title": "Iron pan", "heading": "Lot A8"}


def test_most_pages_decide_that_they_are_listings_in_any_order():
    pages = [f"<h1>{name}s</h1>{carousel(20 * n)}" for n, name in enumerate(NAMES[:3])]
    pages[0] = pages[0].replace("</h1>", '</h1><p class="byline">By Ann Lee</p>')
    assert len(discover(pages)(pages[0])["products"]) == 12


def test_the_pages_of_one_list_are_listings_even_with_a_byline():
    top = '<h1>The best pans</h1><p class="byline">By Ann Lee</p>'
    pages = [top + carousel(0), top + carousel(20)]
    assert discover(pages)(pages[1])["products"][0]["title"] == "Steel pan 20"


def test_a_list_that_every_listing_repeats_is_not_the_one_to_read(tmp_path):
    story = '<div class="story"><h3><a href="/s/{0}">What we cooked on day {0}</a></h3></div>'
    for number in (0, 1):
        stories = "".join(story.format(10 * number + n) for n in range(8))
        page = f"<h1>News</h1><div>{stories}</div>{carousel(0)}"
        (tmp_path / f"{number}.html").write_text(page, encoding="utf-8")
    output = CliRunner().invoke(main, ["discover", str(tmp_path)]).stdout
    assert "# stories: 8 records" in output
    assert "# --list 1: 12 of" in output
    assert "--list 2" not in output


def rows_of(*layouts, around="<ul>{}</ul>"):
    rows = (
        f'<li><h3><a href="/{n}">{name}</a></h3>{layouts[n % len(layouts)].format(n + 1)}</li>'
        for n, name in enumerate(NAMES)
    )
    page = around.format("".join(rows))
    ((name, records),) = discover(page, typed=False)(page).items()
    return name, [{k: v for k, v in r.items() if k not in ("title", "url")} for r in records]


@pytest.mark.parametrize(
    ("layouts", "first"),
    [
        (["<b class=color>{}</b>"], {"rank": "1"}),
        (["<i>199{}</i>"], {"year": "1991"}),
        (["<i class=price>(2{}% off)</i>"], {"discount": "(21% off)"}),
        (["<i class=rating>({}40)</i>"], {"rating_count": "(140)"}),
        (["<i class=price-amount>{}9 zł</i>"], {"price": "19 zł"}),
        (["<i itemprop=' '>Lot A{}</i>"], {"text": "Lot A1"}),
        (["<i>Low stock</i>", ""], {"badge": "Low stock"}),
        (["<a class=compare href=#>Compare</a>", ""], {}),
        (
            ["<p class=now>${0}.00</p><p class=then>${0}9.00</p>", "<p class=now>${0}.00</p>"],
            {"price": "$1.00", "old_price": "$19.00"},
        ),
        (
            ["<p itemprop=author itemscope><i itemprop=name>Cook A{}</i></p>"],
            {"author": "Cook A1"},
        ),
        (
            ["<p><i>199{0}</i><i>{0}h</i><i>PG</i></p>", "<p><i>{0}h</i><i>R</i></p>"],
            {"items": ["1991", "1h", "PG"]},
        ),
    ],
)
def test_the_values_of_rows_are_named_for_what_they_are(layouts, first):
    assert rows_of(*layouts)[1][0] == first


def test_a_theme_prefix_is_no_part_of_a_name():
    theme = "".join(f"<b class=acme-{letter}>{letter}</b>" for letter in "abcde")
    _, records = rows_of("<p class=acme-origin>Lot A{}</p>", around=theme + "<ul>{}</ul>")
    assert records[0] == {"origin": "Lot A1"}


def test_rows_with_a_price_and_a_picture_are_products():
    assert rows_of("<img src=/{0}.jpg><p>${0}.00</p>")[0] == "products"


def test_a_row_that_lacks_a_value_does_not_get_its_neighbours():
    full, short = (
        "<div><p>Lot A{0}</p><p class=price>${0}.00</p></div>",
        "<div><p class=price>${0}.00</p></div>",
    )
    _, records = rows_of(full, full, full, full, full, short)
    assert records[4:] == [{"text": "Lot A5", "price": "$5.00"}, {"text": None, "price": "$6.00"}]


def test_a_menu_with_pictures_is_no_list():
    with pytest.raises(LearningError, match="no list of records"):
        discover(f"<nav>{carousel(0)}</nav><h1>Pans</h1><div id=app></div>")
