import itertools
import re
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from helpers import document

import structominer as s
from structominer.cli.commands.repair import saved_page
from structominer.learning.repair import propose_repairs
from structominer.loading import load_class
from structominer.page import load_page
from structominer.testing.fixtures import Fixture

EXAMPLES = Path(__file__).parents[2] / "examples"
KETTLE = (EXAMPLES / "pages/kettle.html").read_text(encoding="utf-8")


def changed(page, changes):
    for old, new in changes.items():
        assert old in page
        page = page.replace(old, new)
    return page


def renamed(page):
    return re.sub(r'class="(\w+)"', lambda found: f'class="{found[1][::-1]}"', page)


def as_pan(page):
    values = {"Copper kettle": "Iron pan", "44.50": "19.99", "In stock": "Sold out", "1.7 l": "2 l"}
    more = {"kettle.jpg": "pan.jpg", '"5"': '"4"', "Boils in no time": "Heavy", "940 g": "2 kg"}
    return changed(page, values | more)


@pytest.fixture
def repair(tmp_path):
    """The repairs, by field name, for a class whose fixtures are the old pages."""
    numbers = itertools.count()

    def run(cls, old, new, **stated):
        fixtures = []
        for page in [old] if isinstance(old, str) else old:
            path = tmp_path / f"{next(numbers)}.html"
            path.write_text(page, encoding="utf-8")
            Fixture(cls, path).record(cls._fields)
            fixtures.append(saved_page(Fixture(cls, path)))
        pages = [load_page(page) for page in ([new] if isinstance(new, str) else new)]
        return {one.field._name: one for one in propose_repairs(cls, pages, fixtures, stated)}

    return run


def accepted(cls, repairs):
    return type("Mended", (cls,), {name: one.field for name, one in repairs.items()})


@pytest.mark.parametrize("product", [str, as_pan])
def test_every_kind_of_field_is_restored_and_old_pages_still_work(repair, product):
    cls = load_class(f"{EXAMPLES}/product.py:Product")
    repairs = repair(cls, KETTLE, renamed(product(KETTLE)))
    assert list(repairs) == ["price", "in_stock", "image", "specs", "reviews"]
    assert {one.is_confirmed for one in repairs.values()} == {product is str}
    for page in (KETTLE, as_pan(KETTLE)):
        assert accepted(cls, repairs)(renamed(page)) == accepted(cls, repairs)(page) == cls(page)


def test_only_the_broken_child_changes(repair):
    cls = load_class(f"{EXAMPLES}/product.py:Product")
    repairs = repair(cls, KETTLE, changed(as_pan(KETTLE), {'"stars"': '"rating"'}))
    assert [change.path for one in repairs.values() for change in one.changes] == ["reviews.stars"]
    assert [review["stars"] for review in repairs["reviews"].value] == [4, 3]


def test_records_that_span_rows(repair):
    cls = load_class(f"{EXAMPLES}/links.py:FrontPage")
    page = (EXAMPLES / "pages/links.html").read_text(encoding="utf-8")
    assert accepted(cls, repair(cls, page, renamed(page)))(renamed(page)) == cls(page)


def test_an_unchanged_site_needs_nothing(repair):
    assert not repair(load_class(f"{EXAMPLES}/product.py:Product"), KETTLE, as_pan(KETTLE))


SHOP = """<title>{0} | Shop</title><h1>{0}</h1><p class="price">{1}</p>{2}
<table><tr><th>Maker:</th><td>{3}</td></tr><tr><th>Colour:</th><td>{4}</td></tr></table>
<aside><h3>Also</h3><a>{5}</a><span>{6}</span></aside>"""
POT = SHOP.format(
    "Tea pot", "$12.50", '<p class="deal">$9.00</p>', "Acme", "Blue", "Ladle", "$3.10"
)
WOK = SHOP.format("Steel wok", "$30.00", "", "Brandt", "Grey", "Tea pot", "$12.50")
Price = document(name=s.TextField(css="h1"), price=s.DecimalField(css=".price"))


def test_the_old_product_in_a_side_list_is_not_taken_for_the_new_one(repair):
    old = changed(POT, {'<p class="deal">$9.00</p>': ""})
    repairs = repair(Price, old, changed(renamed(WOK), {"h1>": "h2>"}))
    assert [one.value for one in repairs.values()] == ["Steel wok", Decimal("30.00")]


def test_a_struck_out_old_price_is_not_taken_for_the_new_one(repair):
    new = changed(POT, {'"price">$12.50': '"cost"><del>$12.50</del> $11.00'})
    found = repair(Price, POT, new)["price"]
    assert (found.value, found.is_confirmed) == (Decimal("11.00"), False)


@pytest.mark.parametrize("mark", ["s", 'span style="text-decoration:line-through"'])
@pytest.mark.parametrize("price", ["12.50", "14.00"])
def test_nor_is_one_that_stands_where_the_price_stood(repair, mark, price):
    struck = f'<p><{mark} class="was-price">${price}</{mark.split()[0]}></p>'
    old = changed(POT, {'<p class="deal">$9.00</p>': ""})
    new = changed(old, {'<p class="price">$12.50': f'{struck}<p class="cost">$11.00'})
    assert repair(Price, old, new)["price"].value == Decimal("11.00")


def test_nor_one_that_the_old_source_now_finds(repair):
    new = changed(WOK, {'"price">$30.00': '"price"><s>$30.00</s></p><p class="price-now">$25.00'})
    assert repair(document(price=s.TextField(css=".price")), POT, new)["price"].value == "$25.00"


def test_a_stated_value_gets_no_source_that_fixtures_show_to_fit_by_chance(repair):
    page = '<meta name="maker" content="{}"><h1>Pan</h1><div><i class="{}">{}</i></div>'
    old = [page.format("Acme", "maker", "Acme"), page.format("Acme", "maker", "Zed")]
    cls = document(maker=s.TextField(css=".maker"))
    repairs = repair(cls, old, page.format("Acme", "x", "Acme"), maker=["Acme"])
    assert accepted(cls, repairs)(page.format("Acme", "x", "Bo"))["maker"] == "Bo"


def test_a_changed_value_under_a_sound_source_is_only_noted(repair):
    found = repair(Price, POT, changed(POT, {"$12.50": "<del>$12.50</del> $11.00"}))["price"]
    assert (found.changes, found.may_be_sound) == ([], True)


def test_an_absent_optional_value_gets_no_stand_in(repair):
    found = repair(document(deal=s.DecimalField(css=".deal", optional=True)), POT, WOK)
    assert found["deal"].changes == []


@pytest.mark.parametrize(("page", "maker"), [(POT, "Acme"), (WOK, "Brandt")])
def test_rows_that_changed_places(repair, page, maker):
    swapped = re.sub(r"(<tr>.*?</tr>)(<tr>.*?</tr>)", r"\2\1", page)
    found = repair(document(maker=s.TextField("//tr[1]/td")), POT, swapped)["maker"]
    assert found.value == maker
    assert all(found.fixtures.values())


def test_a_reworded_label(repair):
    cls = document(maker=s.TextField(s.Label("Maker")))
    assert repair(cls, POT, changed(WOK, {"Maker": "Made by"}))["maker"].value == "Brandt"


def test_a_value_that_left_the_json(repair):
    data = '<script type="application/ld+json">{"@type": "Product", "name": "Tea pot"}</script>'
    cls = document(name=s.TextField(s.SchemaOrg("Product", "name")))
    assert repair(cls, data + POT, WOK)["name"].value == "Steel wok"


def test_a_table(repair):
    cls = document(rows=s.TableField(css=".data", structure=dict(n=s.IntField(s.Column("N")))))
    page = '<h2>Scores</h2><table class="data"><tr><th>Who<th>N<tr><td>Ann<td>{}</table><p>End'
    assert repair(cls, page.format(7), renamed(page.format(8)))["rows"].value == [{"n": 8}]


def test_a_list_of_another_length(repair):
    page = '<h2>Tags</h2><ul class="tags">{}</ul><h2>Menu</h2><ul><li>Home<li>Help</ul>'
    cls = document(tags=s.ListField(css=".tags li"))
    new = renamed(page.format("<li>iron<li>heavy<li>black"))
    assert repair(cls, page.format("<li>tea<li>blue"), new)["tags"].value == [
        *("iron", "heavy", "black")
    ]


def test_a_text_that_no_longer_converts_is_not_blamed_on_the_source(repair):
    found = repair(Price, POT, changed(POT, {"$12.50": "On request"}))["price"]
    assert (found.changes, found.errors[0].raw, found.may_be_sound) == ([], "On request", False)


def test_further_pages_rule_out_a_source_that_fits_only_the_first(repair):
    pages = [changed(page, {'"price"': '"cost"'}) for page in (POT, WOK)]
    pages[0] = changed(pages[0], {'"cost"': '"cost" itemprop="price"'})
    outcomes = repair(Price, POT, pages)["price"].outcomes
    assert [outcome.value for outcome in outcomes] == [Decimal("12.50"), Decimal("30.00")]


def test_the_fixed_wording_of_a_site_is_no_rival(repair):
    class Place(s.Document):
        name = s.TextField(css=".name")

    footer = "<u>Terms</u>" * 40
    old = f'<i>Menu</i><p class="name">Dog House</p><i>Map</i><em>Call now</em>{footer}'
    new = f"<u>Menu</u><h2>Tea Room</h2><i>Map</i><u>Menu</u><h2>Call now</h2><i>Map</i>{footer}"
    assert repair(Place, old, new)["name"].value == "Tea Room"


@pytest.fixture
def project(cli):
    shutil.copy(EXAMPLES / "product.py", "shop.py")
    Path("kettle.html").write_text(KETTLE, encoding="utf-8")
    cli("fixture", "add", "shop.py:Product", "kettle.html", "--root", "tests")

    def run(page, *options, name="new.html"):
        Path(name).write_text(page, encoding="utf-8")
        files = {path: path.read_bytes() for path in Path().rglob("*.*") if path.is_file()}
        result = cli("repair", "shop.py:Product", name, *options)
        assert {path: path.read_bytes() for path in files} == files
        return result

    return run


def test_the_command_takes_a_folder(project, cli):
    Path("crawl").mkdir()
    for name in "ab":
        Path(f"crawl/{name}.html").write_text(changed(KETTLE, {'"stock"': '"supply"'}), "utf-8")
    assert f"also     {Path('crawl/b.html')}: True" in cli("repair", "shop.Product", "crawl").output
    assert "several pages" in cli("explain", "shop.Product", "crawl").stderr


def test_of_many_further_pages_those_without_a_value_are_all_named(project, cli):
    Path("crawl").mkdir()
    for name in "abcdefgh":
        Path(f"crawl/{name}.html").write_text(changed(KETTLE, {'"stock"': '"supply"'}), "utf-8")
    Path("crawl/z.html").write_text("<p>Gone")
    output = cli("repair", "shop.Product", "crawl").output
    assert "z.html" in output and "h.html" not in output and "a value on 2 more pages" in output


def test_the_command_prints_a_change_that_works_and_edits_nothing(project):
    new = changed(KETTLE, {'"stock"': '"supply"'})
    result = project(new)
    assert result.exit_code == 0
    (source,) = re.findall(r"\+ (.*)", result.stdout)
    field = s.TextField(eval(source, {"CSS": s.CSS, "XPath": s.XPath, "Label": s.Label}))
    assert document(stock=field)(new)["stock"] == "In stock"
    assert project(KETTLE).stdout == "No field is broken on this page.\n"


def test_a_fixture_that_was_overwritten_is_mended_from_its_snapshot(project):
    new = changed(KETTLE, {'"price"': '"cost"', '"review"': '"note"', '"specs"': '"facts"'})
    result = project(new, name="tests/fixtures/shop.Product/kettle.html")
    assert re.findall(r"^([\w.]+)$", result.stdout, re.MULTILINE) == ["price", "specs", "reviews"]
    assert result.stdout.count("that is the value from fixture kettle.html") == 3


def test_it_says_what_it_needs_and_takes_it(project):
    new = re.sub('<p class="price">.*', "", as_pan(KETTLE))
    new = changed(
        new, {"</main>": "</main><ul><li>Post<li><b>£4.00</b><li>Pan<li><b>£19.99</b></ul>"}
    )
    result = project(new)
    assert result.exit_code == 1
    assert "price: no proposal" in result.stdout
    assert "--value 'price=" in result.stdout
    assert "that is the value from --value" in project(new, "--value", "price=£19.99").stdout
    assert "no source gives this one" in project(new, "--value", "price=£77").stdout
    assert "has no 'cost'" in project(new, "--value", "cost=1").stderr
    assert "holds records" in project(new, "--value", "reviews=1").stderr


def test_with_no_fixture_it_says_how_to_make_one(project):
    shutil.rmtree("tests")
    assert "structominer fixture add" in project(KETTLE).stderr


def test_a_list_from_several_sources_is_not_mended_in_part(repair):
    page = (
        "<h1>{}</h1><p class=address><span class=street>{}</span> <span class=town>{}</span>"
        " <a class=code href=/map>{}</a></p><p>Open daily"
    ).format
    cls = document(address=s.ListField(s.AllOf(*map(s.CSS, (".street", ".town", ".code")))))
    old = [page("Inn", "1 High St", "Ely", "87102"), page("Bar", "22 Low Rd", "Rye", "90210")]
    mended = repair(
        cls,
        old,
        renamed(re.sub(r"class=(\w+)", r'class="\1"', page("Pub", "3 Mill Ln", "Hay", "10001"))),
    )
    assert mended["address"].value in ([], ["3 Mill Ln", "Hay", "10001"])


def long_shelf(start):
    rows = (
        f'<li><h3 class="title">Kettle no. {n}</h3><span class="price">${n}.50</span>'
        + '<b class="badge">Sale</b>' * (n % 9 == 7)
        for n in range(start, start + 30)
    )
    return f"<ul>{''.join(rows)}</ul>"


class LongShelf(s.Document):
    rows = s.StructuredListField(
        css="li",
        structure=dict(
            title=s.TextField(css=".title"),
            price=s.DecimalField(css=".price"),
            badge=s.TextField(css=".badge", optional=True),
        ),
    )


@pytest.mark.parametrize("start", [0, 900])
def test_every_child_is_repaired_even_one_that_the_first_rows_lack(repair, start):
    found = repair(LongShelf, long_shelf(0), renamed(long_shelf(start)))["rows"]
    assert [change.path for change in found.changes] == ["rows.title", "rows.price", "rows.badge"]
    assert found.value == LongShelf(long_shelf(start))["rows"]


def test_a_child_that_is_gone_is_named(repair):
    new = long_shelf(900).replace('<b class="badge">Sale</b>', "")
    found = repair(LongShelf, long_shelf(0), new)["rows"]
    assert (found.changes, found.lost) == ([], ["rows.badge"])
