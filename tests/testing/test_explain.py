import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from helpers import document
from lxml import html

import structominer as s
from structominer import CSS

PAGE = """<html><body>
<div id="main">
<h1 class="title">Copper kettle</h1>
<p class="deal" hidden>£1</p>
<p class="product-price">was £59.00</p>
<ul class="reviews">
<li data-id="a"><b>5</b></li>
<li data-id="blank"></li>
<li data-id="b"><b>1</b></li>
<li data-id="c"><b>many</b></li>
<li data-id="d"><b>4</b></li>
</ul></div></body></html>"""


def explained(field, page=PAGE):
    return document(value=field)(page, strict=False)("value").explain()


def test_sources_element_text_and_steps():
    def half(value):
        return value / 2

    sources = [CSS(".none"), CSS(".deal"), CSS(".product-price"), CSS("h1")]
    explanation = explained(s.DecimalField(sources, pre=lambda text: text[4:], post=half))
    assert [(a.matches, a.used) for a in explanation.sources] == [(0, False), (1, False), (1, True)]
    assert (explanation.element.tag, explanation.line, explanation.raw) == ("p", 5, "was £59.00")
    assert [(step.name, step.value) for step in explanation.steps] == [
        ("<lambda>", "£59.00"),
        ("DecimalField", Decimal("59.00")),
        ("half", Decimal("29.50")),
    ]
    assert "half -> Decimal('29.50')" in str(explanation)


def test_a_handled_error_shows_both():
    field = s.IntField(css="h1")
    field.error_handler(lambda value: -1)
    explanation = explained(field)
    assert (explanation.value, explanation.errors) == (-1, [])
    assert "IntField raised ConversionError" in str(explanation)


def test_a_step_keeps_the_value_that_a_later_one_changes():
    def extend(items):
        items.append("x")
        return items

    explanation = explained(s.ListField(css="h1", post=[list, extend]))
    assert [len(step.value) for step in explanation.steps] == [1, 2]


def test_items_keep_their_matches_through_blanks_filters_and_sorting():
    field = s.StructuredListField(css="li:not([data-id=c])", structure=dict(n=s.IntField(css="b")))
    field.filter(lambda row: row["n"] > 1)
    field.postprocessor(lambda rows: rows[::-1])
    bound = document(rows=field)(PAGE)("rows")
    assert [bound(at)("n").explain().line for at in (0, 1)] == [11, 7]
    assert [item.status for item in bound.explain()] == ["found", "dropped", "found"]


@pytest.mark.parametrize(
    "field",
    [
        s.ListField(css="li", item=s.IntField()),
        s.ListField(css="li", min_items=9),
        s.DictField(css="li", key=s.TextField("@data-id"), item=s.IntField("b")),
        s.StructuredDictField(
            css="li", key="id", structure=dict(id=s.TextField("@data-id"), n=s.IntField("b"))
        ),
        s.StructuredField(css="ul", structure=dict(a=s.TextField("i"), b=s.IntField("li[4]"))),
    ],
)
def test_the_errors_are_those_of_the_document(field):
    doc = document(value=field)(PAGE, strict=False)
    assert doc.errors
    assert doc.explain().errors == doc.errors


def test_an_item_that_a_postprocessor_made_is_explained_by_its_list():
    doc = document(words=s.ListField(css="h1", post=lambda texts: texts[0].split()))(PAGE)
    explanation = doc("words")(1).explain()
    assert explanation.path == "words"
    assert "words[1]" in explanation.note


def test_a_processor_with_state_is_pointed_out():
    counter = iter(range(9))
    assert "holds 0" in explained(s.TextField(css="h1", post=lambda _: next(counter))).note


def test_a_field_cannot_explain_itself_while_it_is_read():
    field = s.TextField(css="h1", post=lambda value, field: field.explain())
    doc = document(value=field)(PAGE, strict=False)
    assert "still being read" in doc.errors[0].reason
    assert doc.explain().errors == doc.errors


@pytest.mark.parametrize(
    ("source", "matching", "nearest"),
    [
        (CSS("#main > p.price"), "#main > p", "product-price"),
        (CSS("div#main h1.heading::text"), "div#main h1", "title"),
        (CSS(".price"), "", "product-price"),
        (CSS("table, ul.reviewz li"), "ul", "reviews"),
        ('//div[@id="main"]/p[@class="price"]', '//div[@id="main"]/p', "product-price"),
        ('//div[@id="main"]/h2[@class="title"]/text()', '//div[@id="main"]', "title"),
        ('(//div/p[@class="a/b"][1])[1]', "//div/p", "deal"),
        ('normalize-space(//div/p[@class="price"])', "//div/p", "product-price"),
        ("/html/body/h1", "/html/body", "title"),
    ],
)
def test_a_miss_shows_what_still_matches_and_what_is_nearest(source, matching, nearest):
    (diagnosis,) = explained(s.TextField(source)).diagnoses
    assert diagnosis.matching == matching
    assert diagnosis.candidates[0].element.get("class") == nearest


def test_loose_text_after_a_label_is_traced_to_the_element_around_it():
    page = "<p>Room 123</p>\n<li><b>ISBN:</b> 123<br><b>Pages:</b> 4</li>"
    explanation = explained(s.IntField(s.Label("ISBN")), page)
    assert (explanation.element.tag, explanation.line, explanation.sources[0].used) == (
        "li",
        2,
        True,
    )


def test_an_empty_list_is_diagnosed():
    assert '<ul class="reviews">' in str(explained(s.ListField(css=".review li")))


def test_lines_are_those_of_the_whole_page_and_never_guessed():
    filler = "<div><p>filler</p></div>\n"
    field = s.TextField(css="h1")
    assert explained(field, filler * 5000 + "<h1>x</h1>").line == 5001
    assert explained(field, "<br>" + "\n" * 70000 + "<h1>x</h1>").line is None


def test_every_kind_of_source_and_field_is_explained():
    page = """<meta property="og:title" content="Pot"><script id="d">{"a": [1, 2]}</script>
    <p>By Ann, 5 March 2024</p><dl><dt>ISBN</dt><dd>123</dd></dl>
    <table><tr><th>Name</th><th>N</th></tr><tr><td>a</td><td>7</td></tr></table>"""
    doc = document(
        title=s.TextField(s.MetaTag("og:title")),
        data=s.ListField(s.JSON("a", css="#d"), item=s.IntField()),
        isbn=s.IntField(s.Label("ISBN")),
        price=s.DecimalField(s.SchemaOrg("Product", "offers.price"), optional=True),
        day=s.DateField(optional=True),
        by=s.TemplateField(css="p", template="By {who}, {day}", structure=dict(day=s.DateField())),
        table=s.TableField("//table", structure=dict(n=s.IntField(s.Column("N")))),
        node=s.ElementField("//dd"),
    )(page)
    explanation = doc.explain()
    assert {part.path: part.value for part in explanation} == dict(doc)
    assert not any(part.note for part in explanation.walk())
    paths = ("data[1]", "by.who", "table[0].n")
    assert [explanation[path].raw for path in paths] == ["2", "Ann", "7"]
    assert "table[0].n: 7" in str(explanation)
    assert "og:title" in explanation.to_html()


def test_scraped_text_stays_text_in_a_terminal_and_a_notebook():
    page = '<p id="\x1b[2J">&lt;img src=x&gt;\x1b[31m\u202e</p>'
    explanation = explained(s.IntField(css="p"), page)
    assert str(explanation).replace("\n", "").isprintable()
    table = html.fromstring(explanation._repr_html_())
    assert table.tag == "table"
    assert "<img src=x>" in table.text_content()
    assert not table.xpath("//img")


def test_a_long_list_is_cut_but_its_failures_are_shown():
    text = str(explained(s.ListField(css="li", item=s.IntField()), "<li>1" * 500 + "<li>x"))
    assert "value[500]: failed" in text
    assert "and 497 more" in text


def test_nothing_is_loaded_until_it_is_called():
    program = (
        "import sys, structominer as s\n"
        "type('D', (s.Document,), {'a': s.TextField('//p')})('<p>a</p>')('a')\n"
        "assert not [m for m in sys.modules if 'monitoring' in m or '.testing' in m]"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command(cli):
    Path("pages.py").write_text(
        "import structominer as s\n"
        "class Shop(s.Document):\n"
        "    name = s.TextField(css='h1')\n"
        "    stars = s.ListField(css='li', item=s.IntField())"
    )
    Path("a.html").write_text(PAGE, encoding="utf-8")
    assert "name: 'Copper kettle'" in cli("explain", "pages.py:Shop", "-", input=PAGE).output
    assert cli("explain", "pages.py:Shop", "a.html", "stars[3]").output.startswith("stars[3]: 4")
    assert "name, stars" in cli("explain", "pages.py:Shop", "a.html", "title").stderr
    assert cli("explain", "pages.py:Shop", "a.html", "--html", "a.html").exit_code == 2
    assert cli("explain", "pages.py:Shop", "a.html", "--html", "report.html").exit_code == 0
    assert "1 error" in Path("report.html").read_text(encoding="utf-8")


def test_a_repeated_key_has_the_path_of_the_documents_error():
    class Sizes(s.Document):
        sizes = s.StructuredDictField(
            css="li", key="name", structure={"name": s.TextField(css="b"), "n": s.IntField(css="i")}
        )

    found = Sizes("<li><b>S</b><i>1</i><li><b>S</b><i>2</i>", strict=False)
    assert [error.path for error in found.explain().errors] == [found.errors[0].path]


def test_a_computed_field_shows_its_function_and_no_source():
    cls = document(title=s.TextField(css="h1"), size=s.computed(lambda self: len(self["title"])))
    explanation = cls(PAGE)("size").explain()
    assert repr(explanation) == "size: 13\n  compute  size -> 13"
    assert "compute: size -&gt; 13" in explanation._repr_html_()


def test_a_ranked_source_shows_its_best_candidates_and_why():
    page = "<h1>Kettle</h1><del>$30.00</del><p class=price>$20.00</p>"
    explanation = explained(s.MoneyField(s.Price()), page)
    weighed, best, struck = str(explanation).splitlines()[2:5]
    assert "2 candidates; an answer needs" in weighed
    assert "'$20.00' in html > body > p.price: " in best
    assert "'$30.00' in html > body > del: struck out -" in struck
    assert "struck out" in explanation.to_html()
    assert "struck out" in explanation._repr_html_()


def test_a_ranked_source_with_no_answer_shows_what_it_refused():
    assert "'$5.00'" in str(explained(s.MoneyField(s.Price()), "<p>Shipping $5.00</p>"))
