from decimal import Decimal

import pytest
from helpers import document, failure, read
from hypothesis import given
from hypothesis import strategies as st

from structominer import (
    DecimalField,
    Document,
    IntField,
    ListField,
    Pattern,
    PatternField,
    SchemaError,
    TextField,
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


@pytest.mark.parametrize("matches", [1, 2, 4])
@pytest.mark.parametrize(
    ("pattern", "record"),
    [
        ("<h2>{{name}}</h2>{{re.ignore}}<b>{{price}}</b>", "<li><h2>{}</h2>{}"),
        ("<h2>{{name}}</h2><b>{{price}}</b>", "<article><h2>{}</h2>{}</article>"),
        (
            "<a>{{name}}</a>{{re.ignore}}<b>{{price}}</b>",
            "<div class=x><div></div><a>{}</a>{}</div>",
        ),
        ("<td>{{name}}</td>{{re.ignore}}<b>{{price}}</b>", "<tr><td>{}</td><th>{}</th></tr>"),
        ("<li><i>{{name}}</i>{{re.ignore}}<b>{{price}}</b>", "<li><i>{}</i>{}</li>"),
    ],
)
def test_it_is_an_error_too_if_every_match_runs_on(pattern, record, matches):
    page = (record.format("Water", "") + record.format("Rum", "<b>9</b>")) * matches
    found = document(drinks=PatternField(pattern=pattern))(page, strict=False)
    assert found["drinks"] == [None] * matches
    assert all("runs on into another record" in error.reason for error in found.errors)


@pytest.mark.parametrize("start", ["<h2>", "<span class=name>", "Name: "])
def test_a_lone_match_may_not_pass_a_telling_start(start):
    field = PatternField(pattern=start + "{{name}};{{re.ignore}}<b>{{price}}</b>")
    assert document(x=field)(f"<p>{start}Water; {start}Rum; <b>9</b>", strict=False)["x"] == [None]


@pytest.mark.parametrize("matches", [1, 4])
@pytest.mark.parametrize(
    "record",
    [
        "<div><a>Tea</a> <a>hot</a> <b>3</b></div>",
        "<li><div class=top><a>Tea</a></div><div class=end><a>hot</a><b>3</b></div>",
        "<tr><td><a>Tea</a></td><td><a>hot</a></td><td><b>3</b></td></tr>",
        "<li><div><a>Tea</a></div><div><a>hot</a></div><b>3</b></li>",
    ],
)
def test_a_match_may_pass_a_second_start_in_its_own_record(record, matches):
    field = PatternField(pattern="<a>{{name}}</a>{{re.ignore}}<b>{{price}}</b>")
    assert document(x=field)(record * matches)["x"] == [{"name": "Tea", "price": "3"}] * matches


@pytest.mark.parametrize("quote", "\"'")
def test_a_hole_may_not_run_out_of_its_attribute(quote):
    def quoted(text):
        return text.replace('"', quote)

    field = PatternField(pattern=quoted('<a href="{{link}}">'), structure={"link": URLField()})
    found = document(x=field)(quoted('<a href="/a">A</a><a href="/b" rel="me">'), strict=False)
    assert found["x"] == [{"link": "/a"}, {"link": None}]
    assert "past the end of the attribute href" in found.errors[0].reason


TEXTS = [
    "",
    " 1,299 ",
    "1\n299",
    "a&amp;b",
    "x\xadb",
    "<i>2</i>",
    '"',
    "/p?a=1&copy=2",
    "2020-01-05",
]
CHILDREN = [TextField(), TextField(optional=True), IntField(default=0), URLField(), DecimalField()]


@given(
    st.sampled_from(["<p>{}</p>", '<p title="{}">', '<p id="{}">', "<p>No {} yet", "<p>1{};"]),
    st.sampled_from(["{{x}}", "{{x|trim}}", "{{x|clean_html}}", "{{x|split_by_tags}}"]),
    st.sampled_from([None, *CHILDREN]),
    st.lists(st.tuples(st.sampled_from(TEXTS), st.sampled_from(["{}", "<script>{}</script>"]))),
)
def test_columns_give_what_single_records_do(form, hole, child, rows):
    page = "<html lang=de>" + "".join(around.format(form.format(text)) for text, around in rows)
    found = []
    for post in ((), lambda record: record):
        field = PatternField(pattern=form.format(hole), structure=child and {"x": child})
        if post:
            field.item.postprocessor(post)
        one = document(rows=field)(page, strict=False)
        found.append(([row for row in one["rows"] if row], list(map(str, one.errors))))
    assert found[0][1] == found[1][1]
    assert found[0][1] or found[0][0] == found[1][0]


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


@pytest.mark.parametrize("matches", [2, 5])
@pytest.mark.parametrize("name", ["<h2>{}</h2>", "<a>{}</a>", "<p>{};", "<img src=x><i>{}</i>"])
def test_records_without_a_wrapper_do_not_all_take_the_next_ones_part(name, matches):
    field = PatternField(pattern=name.format("{{name}}") + "{{re.ignore}}<b>{{price}}</b>")
    page = "<div>" + (name.format("Water") + name.format("Rum") + "<b>9</b>") * matches + "</div>"
    assert document(x=field)(page, strict=False)["x"] == [None] * matches


def test_records_without_a_wrapper_can_spell_out_a_repeated_start():
    field = PatternField(pattern="<a>{{name}}</a><a>{{re.ignore}}</a><b>{{price}}</b>")
    assert read(field, "<a>Tea</a><a>hot</a><b>3</b>" * 4) == [{"name": "Tea", "price": "3"}] * 4


@pytest.mark.parametrize("start", ["", "x" * 5000, "a > b"], ids=["near", "far", "bracket"])
def test_a_hole_anywhere_in_an_attribute_is_read_as_an_attribute(start):
    page = f'<a data-x="{start} [a=1&copy=2 &amp;]">'
    assert read(PatternField(pattern="[{{x}}]"), page) == [{"x": "a=1&copy=2 &"}]


def test_no_amount_of_whitespace_splits_a_number():
    error = failure(PatternField(pattern=r"${{n:/\d+/}}"), "<p>$1" + " " * 5000 + "299</p>")
    assert "only part of a word or number" in error.reason
