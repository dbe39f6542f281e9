import pytest
from helpers import document, failure, read
from hypothesis import given
from hypothesis import strategies as st

import structominer as sm

PIECES = ["a", "b c", " ", "\n", "<br>", "<p>", "</p>", "<b>", "</b>", "<div>", "</div>", "<pre>"]
PIECES += ["</pre>", "<i hidden>h<br>h</i>", "<script>s</script>", "<!--c-->", "<li>", "&nbsp;"]
markups = st.lists(st.sampled_from([*PIECES, "<h3>H</h3>"]), max_size=14).map("".join)


@given(markups)
def test_lines_are_those_of_the_text(markup):
    page = f"<section>{markup}</section>"
    text = read(sm.TextField("//section", lines=True, default=""), page)
    assert read(sm.ListField(sm.Lines("//section")), page) == text.splitlines()


@given(markups, st.sampled_from([sm.Sections, sm.Lines]), st.sampled_from(["h3", "p", "div"]))
def test_pruning_is_invisible(markup, source, tag):
    structure = dict(all=sm.HTMLField(optional=True), bold=sm.ListField(css="b"))
    field, page = sm.StructuredListField(source(css=tag), structure=structure), f"<u>x</u>{markup}"
    assert read(field, page) == read(field, sm.parse(page))


@pytest.mark.parametrize(
    ("page", "sections"),
    [
        ("<h3>A</h3>one<p>two</p><h3>B</h3>three", ["A one two", "B three"]),
        ("<h3>A</h3><p>one</p><div><h3>B</h3><p>two</p></div><p>end</p>", ["A one", "B two"]),
        ("<h3>A</h3>one\x01two", ["A one two"]),
    ],
)
def test_a_section_ends_at_the_next_match(page, sections):
    assert read(sm.ListField(sm.Sections(css="h3")), page) == sections


def test_an_element_around_several_lines_is_in_each():
    structure = dict(link=sm.URLField(css="a.file"), text=sm.TextField())
    page = "<p><a class=file href=/x @click=go>One<br>Two</a></p>"
    rows = read(sm.StructuredListField(sm.Lines(css="p"), structure=structure), page)
    assert rows == [{"link": "/x", "text": "One"}, {"link": "/x", "text": "Two"}]


def test_a_copy_keeps_its_language_its_visibility_and_the_way_back():
    page = "<div lang=de><p hidden>1.100</p><p><b>1.200</b><br>1.300</p></div>"
    assert read(sm.DecimalField(sm.Lines(css="p")), page) == 1200
    inner = sm.StructuredListField(
        sm.Lines("."), structure=dict(b=sm.TextField("b", optional=True))
    )
    doc = document(parts=sm.ListField(sm.Sections("//p[2]"), item=inner))(
        page.replace("<p>", "<p id=x>")
    )
    assert doc("parts")(0).element.getroottree().getroot() is doc.tree


def test_text_is_refused():
    assert "not elements" in failure(sm.ListField(sm.Lines("//p/text()")), "<p>a</p>").reason
