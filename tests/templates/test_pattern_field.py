from decimal import Decimal

import pytest
from helpers import document, failure, read

from structominer import (
    DecimalField,
    Document,
    IntField,
    ListField,
    Pattern,
    PatternField,
    SchemaError,
    URLField,
    parse,
)

MENU = """<div><div lang="de"><ul>
<li><a href="/t?a=1&amp;b=2">Tee &amp; <b>Milch</b></a> 1.250 €</li>
<li><a href="/k">Kaffee</a> 3<sup>50</sup> €</li>
<li><a href="/w">Wasser</a> 0 €</li>
</ul></div></div>"""


class Menu(Document):
    drinks = PatternField(
        css="ul",
        pattern='<li><a href="{{link}}">{{name}}</a>{{price}}</li>',
        structure={"link": URLField(), "price": DecimalField()},
    )

    @drinks.filter
    def _not_free(value):
        return value["price"] != 0

    @drinks.name.postprocessor
    def _lower(value):
        return value.lower()


def test_typed_records_with_processors_and_each_kind_of_access():
    menu = Menu(MENU, url="https://example.org")
    assert menu["drinks"] == [
        {"link": "https://example.org/t?a=1&b=2", "name": "tee & milch", "price": 1250},
        {"link": "https://example.org/k", "name": "kaffee", "price": Decimal("3.50")},
    ]
    assert menu("drinks")(1)("price").path == "drinks[1].price"
    assert menu("drinks")(1).element.tag == "ul"
    assert isinstance(Menu.drinks.link, URLField)
    assert Menu(parse(MENU, url="https://example.org")) == menu


def test_an_error_names_its_row():
    (error,) = Menu(MENU.replace("1.250 €", "aus"), strict=False).errors
    assert (error.path, error.raw) == ("drinks[0].price", "aus")


def test_nested_matches_give_each_record_once():
    assert read(PatternField("//div", pattern="<b>{{x}}</b>"), MENU) == [{"x": "Milch"}]


def test_without_a_source_it_reads_the_page_as_it_came():
    field = PatternField(pattern="<A HREF={{link}}>", structure={"link": URLField()}, min_items=1)
    records = read(field, "<A HREF=/?a=1&copy=2>", url="https://example.org")
    assert records == [{"link": "https://example.org/?a=1&copy=2"}]
    assert "min_items is 1" in failure(field, "<p>none</p>").reason
    assert "only its tree" in failure(field, parse("<p>none</p>")).reason


@pytest.mark.parametrize("source", [None, "//script", "//script/text()"])
def test_holes_in_a_script_have_no_tags_entities_or_locale(source):
    field = PatternField(source, pattern='add("{{a}}", {{b}})', structure={"b": DecimalField()})
    page = '<html lang=de><script>add("<b>&copy=", 1.250)</script>'
    assert read(field, page) == [{"a": "<b>&copy=", "b": Decimal("1.25")}]


def test_hidden_text_stays_hidden():
    assert read(PatternField(pattern="<p>{{a}}</p>"), "<p><i hidden>x</i></p>") == [{"a": ""}]


def test_what_pipes_return_is_kept_or_typed():
    field = PatternField(
        pattern="""<p>{{tags|split_by(";")}} / {{sizes|split_by(";")}} /
                   {{|span}} / {{t|clean_html}}</p>""",
        context={"span": lambda text: dict(zip(("low", "high"), text.split("-"), strict=True))},
        structure={"sizes": ListField(item=DecimalField()), "low": IntField(), "high": IntField()},
    )
    page = "<html lang=de><p>a; b / 1.250; 2 / 3-4 / &amp;lt;</p>"
    expected = {"tags": ["a", "b"], "sizes": [1250, 2], "low": 3, "high": 4, "t": "&lt;"}
    assert read(field, page) == [expected]
    error = failure(field, page.replace("3-4", "3"))
    assert error.path == "value[0]"
    assert "a pipe raised ValueError" in error.reason


@pytest.mark.parametrize("pattern", [r"${{n:/\d+/}}", "${{n}}.", "$1,{{n}}<"])
def test_part_of_a_number_is_an_error(pattern):
    error = failure(PatternField(pattern=pattern), "<p>$1,299.00.</p>")
    assert error.path == "value[0].n"
    assert "only part of a word or number" in error.reason


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": "<p>{{a</p>"}, "line 1, column 4"),
        ({"pattern": Pattern("<p>{{a}}</p>"), "context": {}}, "a Pattern has its own"),
        ({"pattern": "<p>{{a}}</p>", "structure": {"b": IntField()}}, "no 'b'; it has 'a'"),
        ({"pattern": "<p>{{|f}}</p>", "context": {"f": dict}}, "declare its keys"),
        ({"pattern": "<p>{{a}}</p>", "structure": {"b": URLField("a")}}, "take no source"),
        ({"pattern": "<p>{a}</p>"}, "captures nothing"),
    ],
)
def test_a_bad_definition_is_refused(options, message):
    with pytest.raises(SchemaError, match=message):
        document(rows=PatternField(**options))


@pytest.mark.parametrize("between", ["", "{{re.ignore}}"])
def test_a_record_that_lacks_a_part_does_not_take_the_next_ones(between):
    field = PatternField(pattern="<h2>{{name}}</h2>" + between + "<b>{{price}}</b>")
    page = "<h2>Tea</h2><b>3</b><h2>Water</h2><h2>Rum</h2><b>9</b>"
    found = document(drinks=field)(page, strict=False)
    assert found["drinks"] == [{"name": "Tea", "price": "3"}, None]
    assert "runs on into another record" in found.errors[0].reason


@pytest.mark.parametrize(
    "pattern",
    [
        "<td>{{name}}</td>{{re.ignore}}<td class=p>{{price}}</td>",
        "<tr>{{re.ignore}}<td>{{name}}</td>{{re.ignore}}<td class=p>{{price}}<",
    ],
)
def test_a_wildcard_may_pass_what_looks_like_a_start(pattern):
    row = "<tr><td>{}</td><td>hot</td><td class=p>{}</td></tr>".format
    page = "<table><tr><th>Name</th></tr>" + row("Tea", 3) + row("Rum", 9)
    found = document(drinks=PatternField(pattern=pattern))(page)["drinks"]
    assert found == [{"name": "Tea", "price": "3"}, {"name": "Rum", "price": "9"}]
