"""What plans keep, and what they drop."""

import pytest
from helpers import document
from random_selectors import check_source

from structominer import (
    CSS,
    ElementField,
    HTMLField,
    ListField,
    StructuredField,
    StructuredListField,
    TextField,
    XPath,
)
from structominer.pruning import Plan, compiler
from structominer.pruning.native import Markup

PAGE = b"""<html lang=en><head><title>Shop</title><script>var Weight</script></head><body>
<nav class=menu><a href=/home>Home</a></nav>
<div id=main data-big=wrapper>
  <h1 class="name big">Kettle</h1><span class=names>Others</span>
  <ul><li>one</li><li>two</li><li>three</li></ul>
  <table><tr><th>Size</th><td>large</td></tr>
  <tr><th>We&#105;ght</th><td>1 kg</td><td>2 lb</td></tr></table>
  <p>Since 1999 <b>bold</b> tail</p>
</div><footer>Imprint</footer></body></html>"""
TEXTS = ["Shop", "var", "Home", "Kettle", "Others", "one", "two", "three", "Size", "large", "ght"]
TEXTS += ["1 kg", "2 lb", "Since", "bold", "tail", "Imprint"]


def kept_texts(field):
    kept = document(value=field)(PAGE).pruning().kept.replace("Weight", "")
    return [text for text in TEXTS if text in kept]


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        (CSS("h1"), ["Kettle"]),
        (CSS(".name"), ["Kettle"]),
        (CSS("#main > span"), ["Others"]),
        (CSS("[class^=name]"), ["Kettle", "Others"]),
        (CSS("h1 + span, footer"), ["Others", "Imprint"]),
        (CSS("nav a::attr(href)"), []),
        (CSS("p::text"), ["Since", "tail"]),
        (CSS("#missing li"), []),
        (XPath("//li[2]"), ["one", "two"]),
        (XPath("count(//li)"), []),
        (XPath("//*[re:test(@class, 'MENU|big', 'i')]"), ["Home", "Kettle"]),
        (XPath("//th[contains(., 'Weight')]/following-sibling::td[1]"), ["ght", "1 kg"]),
        (XPath("//*[contains(., 'Size')]/following-sibling::td"), ["Size", "large"]),
        (XPath("//*[contains(., 'shop') or contains(., 'Since 2000')]"), []),
        (XPath("//*[normalize-space() = 'two']"), ["Home", "Kettle", "one", "two"]),
        (XPath("//tr[th='Size']/td"), ["Size", "large"]),
        (XPath("//*[not(self::script)][contains(text(), 'Weight')]"), ["ght"]),
        (XPath(r"//text()[re:test(., '\d{4}')]"), ["Since", "tail"]),
        (XPath("//b/.."), ["Since", "bold", "tail"]),
        (XPath("//table/tbody/tr[1]/td"), ["Size", "large", "ght", "1 kg", "2 lb"]),
    ],
)
def test_text_that_no_selector_reads_is_dropped(source, texts):
    assert kept_texts(ListField(source)) == texts
    assert check_source(source, PAGE)


@pytest.mark.parametrize("xpath", ["//li", "//li/text()", "(//li)[1]", "normalize-space(//li)"])
def test_a_single_value_keeps_one_match(xpath):
    assert kept_texts(TextField(xpath)) == ["one"]


@pytest.mark.parametrize(("child", "texts"), [("p b", ["bold"]), ("p i", ["Kettle"])])
def test_a_record_keeps_what_its_children_read_or_else_a_sample_of_its_text(child, texts):
    structure = {"stressed": TextField(css=child, optional=True)}
    assert kept_texts(StructuredListField(css="#main", structure=structure)) == texts


def test_a_record_that_is_the_root_searches_the_page():
    foot = TextField("//html//footer")
    assert kept_texts(StructuredField(structure={"foot": foot})) == ["Imprint"]


@pytest.mark.parametrize(
    ("field", "kept"),
    [
        (TextField(css="p"), "<p>Since 1999 bold tail</p>"),
        (TextField(css="ul"), "<ul> one two three </ul>"),
        (HTMLField(css="p"), "<p>Since 1999 <b>bold</b> tail</p>"),
        (TextField(css="#main b"), "<div id=main><b>bold</b></div>"),
        (TextField(css="p > b"), "<p><b>bold</b></p>"),
        (TextField(css="a::attr(href)"), "<a href=/home></a>"),
    ],
)
def test_tags_and_attributes_that_nothing_reads_are_dropped(field, kept):
    view = document(value=field)(PAGE).pruning().kept
    assert view == f"<html lang=en><body>{kept}</body></html>"


def test_children_may_look_outside_their_record():
    structure = {"own": TextField("."), "next": TextField("following-sibling::span")}
    assert kept_texts(StructuredListField(css="h1", structure=structure)) == ["Kettle", "Others"]


def test_ancestors_keep_their_attributes_for_other_readers():
    assert b"data-big" in Plan.for_xpaths("//h1").prune(Markup(PAGE)).markup
    assert "data-big" not in document(name=TextField("//h1"))(PAGE).pruning().kept


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        (HTMLField("//body"), "the whole body"),
        (TextField("//*[re:test(., 'Kettle')]"), "the whole body"),
        (TextField("id('main')"), "may select anything"),
        (ElementField(css="h1"), "any part of the tree"),
    ],
)
def test_the_report_names_the_field_that_needs_the_whole_page(field, reason):
    report = document(name=TextField(css="h1"), greedy=field)(PAGE).pruning()
    assert list(report.whole_page) == ["greedy"]
    assert reason in report.whole_page["greedy"]
    assert (report.kept, report.share) == (PAGE.decode(), 1)
    assert str(report).startswith("kept the whole page: for greedy, ")


def test_the_report_blames_no_field_for_the_markup():
    report = Plan.for_xpaths("//h1").report(b"<p" + b" a" * 100_000 + b">")
    assert report.whole_page == {}
    assert "too long" in report.reason


def test_a_plan_waits_until_it_is_worth_making(monkeypatch):
    monkeypatch.setattr("structominer.pruning.plan.BYTES_BEFORE_PLANNING", 2 * len(PAGE))
    plan = Plan.for_xpaths("//h1")
    assert [isinstance(plan.prune(Markup(PAGE)), str) for _ in range(3)] == [True, False, False]


def test_an_untested_parser_gets_the_whole_page(monkeypatch):
    monkeypatch.setattr(compiler, "PARSER_IS_TESTED", False)
    assert "not tested with libxml2" in Plan.for_xpaths("//h1").prune(Markup(PAGE))


@pytest.mark.parametrize(
    "steps",
    ["/../li" * 3000, "/following-sibling::node()/.." * 40, "/following::node()" * 40],
    ids=["long", "branching", "branching in circles"],
)
def test_a_selector_too_long_to_plan_gets_the_whole_page(steps):
    assert "to plan" in Plan.for_xpaths("//li" + steps).prune(Markup(PAGE))
