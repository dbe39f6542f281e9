"""A list reads its rows a column at a time. That gives what reading them one by one gives."""

import gc
import random
import re
import weakref

import pytest
from helpers import document, read
from random_selectors import Selectors, outcome

import structominer as sm

TAGS = [
    "img",
    "script",
    "svg",
    "desc",
    "input",
    "a",
    "a",
    "b",
    "span",
    "span",
    "div",
    "p",
    "del",
    "time",
]
ATTRIBUTES = [
    *["", "", "", " hidden", ' lang="de"', ' href="../p/1"', ' href="x/2"', ' itemprop="name"'],
    *[' class="price"', ' class="old price"', ' class="prices"', ' class="name"', ' class=""'],
    *[' itemprop="surname"', ' class="price\xa0name"', ' style="display:none"'],
    *[' style="visibility:hidden"', ' style="visibility:visible"', ' href="javascript:go()"'],
    *[' src="a.png"', ' src="data:," data-src="b.png"', ' content="7"', ' value="8"', ' href=" "'],
]
TEXTS = ["", "", " ", "12", "$3.50", "1.200", "two", "2024-03-05", "yes", "<!-- c -->", "\xa0"]
CSS = [
    *[".price", ".name", "span.price", ".price a", "div > .name", ".price, .name", "a[href]"],
    *[":not(.price)", "[itemprop=name]", ".price::text", "a::attr(href)", "[class^=price] *"],
    *[
        ".price ::text",
        "[class$=e]",
        "div:has(.price)",
        "span + a",
        "a",
        "span",
        "b::text",
        "span a",
        "p ::text",
        ".name:first-child",
        "*",
    ],
]


def element(rng, depth):
    tag = rng.choice(TAGS)
    inside = [element(rng, depth - 1) for _ in range(rng.randrange(3))] if depth else []
    return [f"<{tag}", rng.choice(ATTRIBUTES), ">", "{}", *sum(inside, []), f"</{tag}>"]  # noqa: RUF017


def listing(rng, is_all_shown):
    """Rows of two layouts, with other texts each, and now and then another attribute."""
    layouts = [[*element(rng, 2), *element(rng, 2), *element(rng, 1)] for _ in range(2)]
    rows = []
    for _ in range(rng.randrange(4, 14)):
        pieces = list(rng.choice(layouts))
        if rng.random() < 0.4:
            at = rng.choice([at for at, piece in enumerate(pieces) if piece in ATTRIBUTES])
            pieces[at] = rng.choice(ATTRIBUTES)
        inside = "".join(rng.choice(TEXTS) if piece == "{}" else piece for piece in pieces)
        rows.append(f"<section{rng.choice(ATTRIBUTES)}>{inside}</section>")
    markup = f"<html><body>{''.join(rows)}</body></html>"
    return (
        re.sub(r' hidden| style="[^"]*"|</?del(?=[ >])', _shown, markup) if is_all_shown else markup
    )


def _shown(found):
    return found[0].replace("del", "ins") if "del" in found[0] else ""


def records_class(rng, selectors):
    def source():
        relative = [selectors.steps(1), selectors.fill(".//{tag}[{test}]"), selectors.xpath()]
        return rng.choice([sm.CSS(rng.choice(CSS))] * 4 + [*map(sm.XPath, relative), None])

    structure = {name: selectors.field(source(), depth=1) for name in "abc"[: rng.randint(1, 3)]}
    if rng.random() < 0.2:
        structure["d"] = sm.TextField([sm.CSS(".name"), sm.CSS("a")], default="", post=str.upper)
    if rng.random() < 0.5:
        links = sm.CSS(rng.choice(["*", "a", "img", "::attr(src)", "::attr(href)"]))
        structure["e"] = sm.URLField(links, optional=True)
        structure["f"] = sm.ListField(links, item=rng.choice([sm.URLField(), sm.TextField()]))
    rows = rng.choice(["//section", "//section", "//section | //div", "//*"])
    return document(rows=sm.StructuredListField(rows, structure=structure))


@pytest.mark.parametrize("seed", range(60))
def test_columns_give_what_single_rows_give(seed, monkeypatch):
    rng = random.Random(seed)
    markup = listing(rng, is_all_shown=seed % 3)
    if seed % 4 == 0:
        markup = '<?xml version="1.0"?>' + markup.replace("html>", "feed>")
        markup = markup.replace(" hidden", ' hidden=""')
    selectors = Selectors(rng, sm.parse(markup))
    classes = [records_class(rng, selectors) for _ in range(12)]
    monkeypatch.setattr("structominer.engine.containers.MANY_ROWS", 1)
    monkeypatch.setattr("structominer.xpath.query._MANY_ROWS", 0)
    by_stylesheet = [outcome(cls, markup) for cls in classes]
    monkeypatch.setattr("structominer.engine.stylesheet.read_children", lambda *_: {})
    in_columns = [outcome(cls, markup) for cls in classes]
    monkeypatch.setattr("structominer.engine.containers.MANY_ROWS", 10**9)
    for module in ("matching", "values"):
        monkeypatch.setattr(f"structominer.engine.{module}.FEW_SCOPES", 10**9)
    assert by_stylesheet == in_columns == [outcome(cls, markup) for cls in classes]


@pytest.mark.parametrize("seed", range(10))
def test_numbers_in_markup_read_the_same_in_a_long_list(seed):
    rng = random.Random(seed)
    tags = ["b", "sup", "div", "del", "script", "span class=cents"]

    def markup(depth):
        if not depth or rng.random() < 0.3:
            return rng.choice(["", "", " ", " ", "12", "99", "$", "1.50", "kg", "\xa0"])
        tag = rng.choice(tags)
        return f"{markup(0)}<{tag}>{markup(depth - 1)}</{tag.split()[0]}>{markup(depth - 1)}"

    number = sm.DecimalField(css="output", optional=True)
    cls = document(rows=sm.StructuredListField(css="li", structure=dict(number=number)))
    rows = [f"<li>Row <output>{markup(2)}</output></li>" for _ in range(60)]
    plain = "<li><output>1</output></li>" * 200
    together = cls("".join(rows) + plain, strict=False)["rows"][:60]
    assert list(together) == [cls(row, strict=False)["rows"][0] for row in rows]


def test_processors_run_row_by_row_and_once_each():
    calls = []

    def note(text):
        calls.append(text)
        return text

    structure = dict(a=sm.TextField(css=".a", pre=note), b=sm.TextField(css=".b", post=note))
    rows = "".join(f'<li><i class="a">a{n}</i><i class="b">b{n}</i></li>' for n in range(450))
    read(sm.StructuredListField(css="li", structure=structure), rows)
    assert calls == [f"{column}{n}" for n in range(450) for column in "ab"]


def test_an_error_in_a_long_list_names_its_row():
    rows = [f'<li><b class="n">{n}</b></li>' for n in range(450)]
    rows[10], rows[300] = "<li></li>", '<li><b class="n">many</b></li>'
    field = sm.StructuredListField(css="li", structure=dict(n=sm.IntField(css=".n")))
    doc = document(rows=field)("".join(rows), strict=False)
    assert [error.path for error in doc.errors] == ["rows[299].n"]
    assert doc("rows")(400)("n").element.text == "401"


def test_rows_that_differ_only_in_nesting_are_told_apart():
    inside = '<li><b class="a"><i class="b">in</i></b></li>'
    beside = '<li><b class="a"></b><i class="b">beside</i></li>'
    structure = dict(text=sm.TextField(css=".a .b", optional=True))
    rows = read(sm.StructuredListField(css="li", structure=structure), (inside + beside) * 3)
    assert [row["text"] for row in rows] == ["in", None] * 3


def test_xml_rows_that_differ_only_in_a_prefix_are_told_apart():
    rows = "<item><a:id>1</a:id></item><item><b:id>2</b:id></item>" * 3
    feed = f'<rss xmlns:a="urn:x" xmlns:b="urn:x">{rows}</rss>'
    structure = dict(id=sm.IntField("a:id", optional=True))
    assert (
        read(sm.StructuredListField("//item", structure=structure), feed)
        == [
            {"id": 1},
            {"id": None},
        ]
        * 3
    )


def test_a_subclass_of_a_selector_is_asked_in_each_row():
    class Last(sm.CSS):
        def find(self, scope, page):
            return super().find(scope, page)[-1:]

    structure = dict(one=sm.TextField(Last(".a")), all=sm.ListField(Last(".a")))
    page = '<li><i class="a">first</i><i class="a">last</i></li>' * 5
    rows = read(sm.StructuredListField(css="li", structure=structure), page)
    assert rows == [{"one": "last", "all": ["last"]}] * 5


def test_rows_that_are_never_closed_each_give_their_own_first_link():
    page = "".join(f'<div class=row><b></b><a href="/{n}">{n}</a>' for n in range(300))
    structure = dict(n=sm.IntField(css="a"), later=sm.ListField(css="a", item=sm.IntField()))
    rows = read(sm.StructuredListField(css=".row", structure=structure), page)
    assert rows == [{"n": n, "later": list(range(n, 300))} for n in range(300)]


@pytest.mark.parametrize("xpath", [".//a | text()", "b/a | text()", "(.//a | text())[1] | text()"])
def test_text_keeps_its_place_among_elements_in_a_deep_list(xpath):
    page = "<div>" * 120 + "<li><i>0</i><b><a>1</a></b>2</li>" * 5 + "<script>x</script>" * 500
    structure = dict(first=sm.IntField("i"), rest=sm.ListField(xpath, item=sm.IntField()))
    rows = read(sm.StructuredListField("//div/li", structure=structure), page.encode())
    assert rows == [{"first": 0, "rest": [1, 2]}] * 5


def test_rows_out_of_document_order_keep_their_own_values():
    page = "".join(f"<p class=r{n % 2}><b>{n}</b></p>" for n in range(20))
    rows = sm.AllOf(sm.CSS(".r1"), sm.CSS(".r0"))
    found = read(sm.StructuredListField(rows, structure=dict(n=sm.IntField(css="b"))), page)
    assert [row["n"] for row in found] == [*range(1, 20, 2), *range(0, 20, 2)]


def test_a_class_that_read_a_list_is_freed():
    cls = document(rows=sm.StructuredListField(css="p", structure=dict(n=sm.TextField(css="b"))))
    assert len(cls("<p><b>1</b></p>" * 2500)["rows"]) == 2500
    record = weakref.ref(cls.rows.item)
    del cls
    gc.collect()
    gc.collect()
    assert record() is None
