"""What a user of documents could notice, and must not."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from helpers import document, failure, read

from structominer import (
    CSS,
    DecimalField,
    Document,
    ListField,
    StructuredField,
    TemplateField,
    TextField,
    URLField,
    parse,
)
from structominer.pruning.native import Markup

FILLER = "<div class=filler><i>filler</i></div>" * 5


def pruned_value(field, page, **options):
    doc = document(value=field)(page, **options)
    assert "filler" not in doc.pruning().kept
    return doc["value"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251", "koi8-r", "shift_jis", None])
def test_every_encoding(encoding):
    page = f'<meta charset="{encoding}">{FILLER}<dt>Вес</dt><dd>2 кг</dd>'
    field = TextField("//dt[. = 'Вес']/following-sibling::dd[1]")
    assert pruned_value(field, page.encode(encoding) if encoding else page) == "2 кг"


def test_a_page_cut_off_in_a_meta_tag():
    assert read(TextField(css="title"), b"<title>Shop</title><meta") == "Shop"


def test_what_fields_read_around_a_match():
    page = f"""<div style="display: none"><b>1</b></div>{FILLER}<template><b>2</b></template>
        <div lang=de><p><b>1.234</b></p></div><a href=x>link</a><base href="https://example.org/">"""
    assert pruned_value(DecimalField(css="b"), page) == Decimal(1234)
    assert pruned_value(URLField(css="a"), page) == "https://example.org/x"


@pytest.mark.parametrize("padding", ["", " " * 5000])
def test_a_break_written_as_an_end_tag(padding):
    page = f'{FILLER}<p title="</br>">a</br>b</BR />c</p><script>"</br>"</script>{padding}'
    for given in (page, parse(page)):
        assert read(TextField(css="p"), given) == "a b c"
        assert read(ListField("//p/@title | //script/text()"), given) == ["</br>", '"</br>"']


@pytest.mark.parametrize(
    "xpath",
    [
        "(//h1)/following-sibling::p",
        "(//h1 | //h2)[@id]/../p",
        "//div[(h1 | h2)/following-sibling::p]/p",
    ],
)
def test_a_path_that_goes_on_from_parentheses(xpath):
    assert pruned_value(ListField(xpath), f"{FILLER}<div><h1 id=a>a</h1><p>b</p></div>") == ["b"]


@pytest.mark.parametrize("xpath", ["//p/@title", "//p/text()"])
def test_a_child_may_search_the_element_of_a_text(xpath):
    structure = {"n": TextField(".//b")}
    field = TemplateField(xpath, samples=["a 7", "a 8"], names=("n",), structure=structure)
    assert pruned_value(field, f"{FILLER}<p title='a 1'>a 2<b>c</b></p>") == {"n": "c"}


@pytest.mark.parametrize(
    "xpath",
    [
        "//div/b",
        "//b[parent::div]",
        "//b[not(ancestor::span)]",
        "//u/following-sibling::b",
        "//div[contains(text(), 'bold')]",
    ],
)
def test_a_dropped_wrapper_makes_no_new_match(xpath):
    cls = document(brings=ListField("//div | //b | //u"), value=ListField(xpath))
    assert cls("<div><u>a</u><span><b>bold</b></span></div>")["value"] == []


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        (b"&am<b>p;</b> &#<i>65;</i> <<b></b>i>", "&amp; &#65; <i>"),
        (b"\xc3<b>\xa9</b>", "\ufffd\ufffd"),
        (b"a<button><p>b</p></button>c", "a b c"),
        (b"a<svg><g><desc>b</desc></g></svg><desc>c</desc>", "ac"),
        (b"a<i style='display: none'>b</i><noscript>c</noscript><textarea><d></textarea>", "a <d>"),
    ],
)
def test_text_reads_the_same_without_its_tags(inside, text):
    page = b"<meta charset=utf-8>" + FILLER.encode() + b"<p>" + inside + b"</p>"
    assert pruned_value(TextField(css="p"), page) == text


def test_content_after_the_end_of_the_page():
    page = f"<p>a</p>{FILLER}</body><p>b</p></html><p>c</p>"
    assert pruned_value(ListField(css="body > p"), page) == ["a", "b", "c"]


def test_late_text_leaves_the_same_traces_in_a_view():
    page = "a\x01<!----></body>b"
    assert read(TextField("//body"), page) == read(TextField("//body"), parse(page))


def test_a_page_past_the_depth_limit():
    page = FILLER + "<li><div>" * 1500 + "<p>deep</p>"
    assert pruned_value(TextField(css="p"), page) == "deep"


def test_a_page_past_the_depth_limit_that_ends_in_a_script():
    page = FILLER + "<div>" * 3000 + "<script><!--"
    field = TextField(css="script::text")
    assert pruned_value(field, page) == read(field, parse(page)) == "<!--"


def test_a_first_match_that_only_looks_filled_leads_on_to_later_ones():
    page = f"<p><script>x</script></p>{FILLER}<p><style>y</style></p><p>real</p><h1>other</h1>"
    seen = []
    cls = document(
        before=TextField(css="h1", post=lambda value: seen.append(value) or value),
        value=TextField([CSS("p"), CSS("h1")], post=lambda value: seen.append(value) or value),
    )
    assert dict(cls(page)) == {"before": "other", "value": "real"}
    assert seen == ["other", "real"]


def test_a_later_match_that_is_kept_for_another_field_does_not_jump_the_queue():
    page = "<p><script>x</script></p><p>second</p><div><p>third</p></div>"
    assert document(first=TextField(css="p"), box=TextField(css="div"))(page)["first"] == "second"


def test_the_reason_for_a_missing_value_is_that_of_the_whole_page():
    page = "<p class=PRICE>no match</p><p class=price> </p>"
    assert failure(TextField(css=".price"), page).reason == "missing: every match is blank"


def test_children_of_an_implied_tbody_see_the_other_implied_ones():
    page = f"<table><tr><td>a</table>{FILLER}<div><table><tr><td>b</table><p>note</p></div>"
    note = TextField("../following-sibling::div[table/*/tr]/p")
    field = StructuredField("//body/table/tbody", structure={"note": note})
    assert pruned_value(field, page) == read(field, parse(page)) == {"note": "note"}


@pytest.mark.parametrize(
    ("field", "rest", "expected"),
    [
        (TextField(css="h1"), "<h1>b</h1>", "a"),
        (TextField(css="p"), "<p>b</p>", "b"),
        (URLField(css="a"), "<base href=https://example.org/>", "https://example.org/x"),
    ],
)
def test_a_scan_stops_once_it_has_every_first_match(field, rest, expected):
    start = "<html><body><h1>a</h1><a href=x>link</a><p><script>x</script></p>"
    page = f"{start}{FILLER * 100}{rest}"
    cls = document(value=field)
    assert cls._plan.prune(Markup(page.encode())).is_partial
    assert cls(page)["value"] == expected


def test_more_fields_than_first_match_lists():
    page = "".join(f"<p id=p{n}>{n}</p><p id=p{n}>later</p>" for n in range(100))
    cls = document(**{f"p{n}": TextField(css=f"#p{n}") for n in range(100)})
    assert list(cls(page).values()) == [str(n) for n in range(100)]


class Named(Document):
    name = TextField(css="h1")


def test_elements_and_the_tree_are_those_of_the_whole_page():
    doc = Named(f"<h1>Kettle</h1>{FILLER}")
    assert doc.pruning().share < 0.5
    assert doc("name").element.getnext().get("class") == "filler"
    assert doc("name").element.getroottree().getroot() is doc.tree


def test_trees_and_xml_are_not_pruned():
    for page in (parse("<h1>a</h1>"), "<?xml version='1.0'?><doc><h1>a</h1></doc>"):
        assert str(Named(page).pruning()) == "kept the whole page: trees and XML are not pruned"


def test_a_plan_pickles_after_use():
    page = f"<h1>Kettle</h1>{FILLER}".encode()
    view = Named._plan.prune(Markup(page))
    assert pickle.loads(pickle.dumps(Named._plan)).prune(Markup(page)) == view


def test_threads_share_a_plan():
    cls = document(name=TextField(css="h1"))
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: cls(f"{FILLER * 50}<h1>{n}</h1>")["name"], range(200))
    assert list(found) == [str(n) for n in range(200)]
