"""Single values: what is learned on one page must be right, or nothing, on the next."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import structominer
from structominer.learning import field_source, learn, propose_fields, to_source

DAY, NEXT_DAY = date(2014, 3, 5), date(2021, 11, 30)


def json_ld(**data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("markup", "shown", "value", "other", "wanted"),
    [
        ("<h1>{}</h1>", "Big <i>Red</i> Ket<b>tle</b>", "Big Red Kettle", "Pan", "Pan"),
        ("<h1>{}</h1>", "Big <i hidden>x</i> Kettle", "Big Kettle", "Pan", "Pan"),
        ("<h1>{}</h1>", "<b><i><u>Big</u></i></b> <i hidden>x</i> Pot", "Big Pot", "Pan", "Pan"),
        ("<h1>{}</h1>", "Big <svg><title>Icon</title></svg> Pot", "Big Pot", "Pan", "Pan"),
        ("<h1>{}</h1>", "Cafe\u0301", "Café", "Pan", "Pan"),
        ("<h1>{} <small>(new)</small></h1>", "Kettle", "Kettle", "Frying pan", "Frying pan"),
        ("<title>{} | Shop</title>", "Kettle", "Kettle", "Pan | large", "Pan | large"),
        ("<p class=by>By {} on 3 May</p>", "Ann Lee", "Ann Lee", "Bo van Dyk", "Bo van Dyk"),
        ("<p class=by>Written by {}</p>", "Ann", "Ann", "Bo van Dyk", "Bo van Dyk"),
        ("<p>Colour: red</p><p>SKU: {}</p>", "K-1", "K-1", "P-22", "P-22"),
        ("<p class=a>1 High St<br>{}<br>UK</p>", "Leeds", "Leeds", "York", "York"),
        ("<p>作者：{}</p>", "山田", "山田", "田中太郎", "田中太郎"),
        ("<b class=p>{}</b>", "$1,299.00", Decimal(1299), "$5.50", Decimal("5.5")),
        ("<b class=p>{}</b>", "1.299,00 €", Decimal(1299), "5,50 €", Decimal("5.5")),
        ("<b class=p>{}</b>", "1.299", Decimal(1299), "2.500", Decimal(2500)),
        ("<b class=p>{}</b>", "$229<sup>.99</sup>", 229.99, "$5<sup>.25</sup>", 5.25),
        ("<b class=p>Now {}</b>", "$8, was $10", Decimal(8), "$1,200, was $1,500", Decimal(1200)),
        ("<b class=p>{}</b>", "4.5 out of 5", 4.5, "3 out of 5", 3.0),
        ("<b class=p>{}</b>", "4.5 stars (120 reviews)", 120, "3 stars (1,204 reviews)", 1204),
        ("<b class=p>{}</b>", "1.2M views", 1_200_000, "35 views", 35),
        ("<b class=p>{}</b>", "0 left", 0, "35 left", 35),
        ("<b class=p>{}</b>", "-3 °C", -3, "12 °C", 12),
        ("<i class=d>{}</i>", "March 5, 2014", DAY, "November 30, 2021", NEXT_DAY),
        ("<i class=d>{}</i>", "5. März 2014", DAY, "30. November 2021", NEXT_DAY),
        ("<i class=d>{}</i>", "05/03/2014", DAY, "01/02/2020", date(2020, 2, 1)),
        ("<i class=d>{}</i>", "12/25/2014", date(2014, 12, 25), "01/02/2020", date(2020, 1, 2)),
        (
            "<i class=d>Posted {}</i>",
            "1 May 2013, updated 5 March 2014",
            DAY,
            "2 June 2020, updated 30 November 2021",
            NEXT_DAY,
        ),
        ("<time datetime={}>today</time>", "2014-03-05", DAY, "2021-11-30", NEXT_DAY),
        (
            "<time datetime={}>today</time>",
            "2014-03-05T10:00Z",
            datetime(2014, 3, 5, 10, tzinfo=UTC),
            "2021-11-30T09:30Z",
            datetime(2021, 11, 30, 9, 30, tzinfo=UTC),
        ),
        ("<dl><dt>Gift<dd>No<dt>Value<dd>{}</dl>", "Yes", True, "No", False),
        ("<img class=main src={}>", "/a.jpg", "/a.jpg", "/b.jpg", "/b.jpg"),
        ("<div class=item data-sku={}>x</div>", "K-1", "K-1", "P-22", "P-22"),
        ("<p class='stars {}'>x</p>", "Three", "Three", "Five", "Five"),
        ("<meta property=og:title content='{}'>", "Kettle", "Kettle", "Pan", "Pan"),
        ('<script>var state = {{"item": {{"n": {}}}}};</script>', "77", 77, "5", 5),
        ("<rss><channel><title>{}</title></channel></rss>", "News", "News", "Blog", "Blog"),
    ],
)
def test_a_value_carries_over(transfer, markup, shown, value, other, wanted):
    found = transfer((markup.format(shown), value), to=markup.format(other))
    assert (found, type(found)) == (wanted, type(wanted))


def test_a_link_is_resolved():
    page = structominer.parse("<a rel=next href=2.html>Next</a>", url="https://a.example/l/1.html")
    cls = learn([(page, {"next": "https://a.example/l/2.html"})])
    other = cls("<a href=x>x</a><a rel=next href=/9>Next</a>", url="https://a.example/l/8")
    assert other["next"] == "https://a.example/9"


@pytest.mark.parametrize(
    "row",
    [
        "<tr><th>{}</th><td>{}</td></tr>",
        "<tr><td>{}</td><td class=v>{}</td></tr>",
        "<tr><td><b>{}:</b> {}</td></tr>",
        "<tr><td>{}: {}</td></tr>",
        "<tr><td><span>{}</span><span>{}</span></td></tr>",
    ],
)
def test_a_label_beats_a_position(transfer, row):
    def page(**facts):
        return f"<table id=facts>{''.join(row.format(*fact) for fact in facts.items())}</table>"

    example = page(Colour="Red", Maker="Acme", Size="Large"), "Acme"
    assert transfer(example, to=page(Maker="Zed", Size="Small"), name="brand") == "Zed"
    assert transfer(example, to=page(Colour="Blue", Size="Small"), name="brand") is None


def test_a_missing_value_is_not_taken_from_a_neighbour(transfer):
    page = "<div class=product>{}</div><div class=also><b class=price>$3</b></div>"
    example = page.format("<b class=price>$9</b>"), Decimal(9)
    assert transfer(example, to=page.format("Sold out"), name="price") is None


@pytest.mark.parametrize(
    "names",
    [
        ("class=css-1x2y3z", "class=css-9qq8w7"),
        ("id=product-12345", "id=product-777"),
        ("class='sc-bdVaJa kXyZab'", "class='sc-htpNat fGhJkl'"),
        ("class=Card_name__a8Xk2", "class=Card_name__Zz91q"),
        ("class=author-ann-lee", "class=author-bo"),
    ],
)
def test_generated_names_are_not_used(transfer, names):
    page = "<main><h2>Hi</h2><p {}>{}</p></main>"
    assert (
        transfer((page.format(names[0], "Ann Lee"), "Ann Lee"), to=page.format(names[1], "Bo"))
        == "Bo"
    )


def test_of_several_places_the_one_that_names_the_value_wins(transfer):
    page = "<title>{0}</title><nav><a>Home</a><a>{0}</a></nav><h1>{1}</h1><p>{0}</p>"
    example = page.format("Kettle", "Kettle"), "Kettle"
    assert (
        transfer(example, to=page.format("Frying...", "Frying pan"), name="title") == "Frying pan"
    )


def test_schema_org_outlasts_a_redesign(transfer):
    def data(price):
        return json_ld(**{"@type": "Product", "name": "X", "offers": {"price": price}})

    example = data("9.50") + "<div><p>$9.50</p></div>", Decimal("9.5")
    assert transfer(example, to=data(4) + "<div><p>$1 off</p></div>", name="price") == 4


def test_a_measure_is_told_by_its_unit(transfer):
    page = "<ul id=specs><li>{}</ul>"
    example = page.format("Petrol<li>27 mpg<li>Manual"), "27 mpg"
    assert transfer(example, to=page.format("Diesel<li>Turbo<li>41 mpg<li>Manual")) == "41 mpg"


def test_a_linked_name_may_be_plain_or_one_of_several(transfer):
    page = "<p><b>Director:</b> {}</p><p><b>Star:</b> <a href=/s>Sam</a></p>"
    example = page.format("<a href=/a>Ann</a>"), "Ann"
    assert transfer(example, to=page.format("Bo")) == "Bo"
    assert transfer(example, to=page.format("<a href=/b>Bo</a>, <a href=/c>Cy</a>")) == "Bo"


def test_none_makes_a_field_optional_and_rules_sources_out():
    sale, plain = "<p class='price sale'>$5</p>", "<p class=price>$9</p>"
    cls = learn([(sale, {"offer": 5}), (plain, {"offer": None})])
    assert cls(plain)["offer"] is None
    assert cls(sale.replace("5", "6"))["offer"] == 6


def test_a_later_example_may_show_the_source(transfer):
    page = "<table><tr><td width=9>{}</table>"
    examples = (page.format("Ann"), "Ann"), (page.format("Bo<br>Leeds"), "Bo")
    assert transfer(*examples, to=page.format("Cy Dee<br>York")) == "Cy Dee"


@pytest.mark.parametrize("no", ["<p class=state>Sold out</p>", ""])
def test_a_bool_in_the_page_s_own_words(transfer, no):
    yes, no = "<h1>A</h1><p class=state>In stock</p>", f"<h1>B</h1>{no}"
    answers = [transfer((yes, True), (no, False), to=page, name="in_stock") for page in (yes, no)]
    assert answers == [True, False]
    odd = yes.replace("In stock", "Ask us")
    assert transfer((yes, True), (no, False), to=odd, name="in_stock") is None


def test_a_name_left_out_says_nothing():
    cls = learn(
        [("<h1>A</h1><h2>B</h2>", {"a": "A", "b": "B"}), ("<h1>C</h1><h2>D</h2>", {"a": "C"})]
    )
    assert cls("<h1>E</h1><h2>F</h2>") == {"a": "E", "b": "F"}


def test_two_layouts_get_two_sources(transfer):
    old, new = "<p class=cost>{}</p><p>x</p>", "<p>y</p><b id=now>{}</b>"
    examples = (old.format("$1"), 1), (new.format("$2"), 2)
    assert [transfer(*examples, to=page.format("$7")) for page in (old, new)] == [7, 7]


def test_unlabelled_pages_rule_out_what_only_the_example_has(transfer):
    page = "<div class=card><h3 {}>{}</h3></div>"
    example, other = (
        (page.format("id=kettle-blue", "Boiler"), "Boiler"),
        page.format("id=pan", "Fryer"),
    )
    assert transfer(example, to=other) is None
    assert transfer(example, to=other, unlabelled=[page.format("id=pot", "Stewer")]) == "Fryer"


def test_unlabelled_pages_tell_the_template_from_the_data(transfer):
    page = "<p id=owner>Ann</p><p class=who>{}</p>"
    example = page.format("Ann"), "Ann"
    assert transfer(example, to=page.format("Bo"), unlabelled=[page.format("Cy")]) == "Bo"


def test_proposed_fields_come_best_first():
    page = "<dl><dt>ISBN</dt><dd class=code>123-X</dd></dl>"
    candidates = propose_fields("isbn", [(page, "123-X")], limit=8)
    assert field_source(candidates[0].field, "isbn") == 'isbn = TextField(Label("ISBN"))'
    assert "CSS('.code')" in [repr(candidate.sources[0]) for candidate in candidates]
    assert [c.cost for c in candidates] == sorted(c.cost for c in candidates)


WORDS = st.text("ab'\"\\{}<>&:|, é\u2028%/", min_size=1, max_size=8).filter(str.strip)


@settings(max_examples=60, deadline=None)
@given(label=WORDS, name=WORDS, before=WORDS, class_name=WORDS)
def test_page_text_and_names_stay_data(reprinted, label, name, before, class_name):
    from html import escape

    page = f'<p class="{escape(class_name)}"><b>{escape(label)}</b> {escape(before)} Kettle</p>'
    cls = learn([(page, {name: "Kettle"})])
    assert reprinted(cls)(page) == cls(page) == {name: "Kettle"}, to_source(cls)
