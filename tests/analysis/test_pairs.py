import pytest
from helpers import read
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import Label, TextField
from structominer.analysis.pairs import Strength, label_of, pair_labelled_by, pairs_in
from structominer.page import load_page


def repeated(frame, pair):
    return lambda pairs: frame.format("".join(pair.format(*one) for one in pairs))


def in_columns(frame, heading, cell):
    return lambda pairs: frame.format(
        "".join(heading.format(label) for label, _ in pairs),
        "".join(cell.format(value) for _, value in pairs),
    )


LAYOUTS = {
    "rows": repeated("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "plain rows": repeated("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    "one row": repeated("<table><tr>{}</tr></table>", "<td>{}</td><td>{}</td>"),
    "definitions": repeated("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    "grid": repeated("<div>{}</div>", "<div>{}</div>\n<div>{}</div>\n"),
    "styled grid": repeated("<div>{}</div>", "<div class=k>{}</div><div class=v>{}</div>"),
    "spans": repeated("<h1>Pan</h1>{}", "<i class=k>{}</i><i class=v>{}</i>"),
    "captions": repeated("<div>{}</div>", "<div class=n>{1}</div><div class=c>{0}</div>"),
    "list": repeated("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
    "lines": repeated("<p>{}</p>", "{}: {}<br>"),
    "bold line": repeated("<p>{}</p>", "<b>{}</b>: {} "),
    "bars": repeated("<p>{}</p>", "{}: {} | "),
    "commas": repeated("<p>{}</p>", "{}: {}, "),
    "headings": repeated("<div>{}</div>", "<h3>{}</h3><p>{}</p>"),
    "header": in_columns("<table><tr>{}</tr><tr>{}</tr></table>", "<th>{}</th>", "<td>{}</td>"),
    "grid header": in_columns("<div>{}</div><div>{}</div>", "<p>{}</p>", "<p>{}</p>"),
}


def numbered(count):
    letters = str.maketrans("0123456789", "abcdefghij")
    return [(f"Key {str(n).translate(letters)}", str(100 + n)) for n in range(count)]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=8)
@given(count=st.integers(2, 300), data=st.data())
def test_a_pair_is_found_among_any_number_of_others(layout, count, data):
    pairs = numbered(count)
    markup = LAYOUTS[layout](pairs)
    label, value = data.draw(st.sampled_from(pairs))
    assert read(TextField(Label(label)), markup) == value
    page = load_page(markup)
    found = [(pair.label, pair.text) for pair in pairs_in(page.root, page)]
    assert [pair for pair in found if pair[0] != "Pan"] == pairs


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"bars", "commas"}))
def test_a_value_knows_its_label(layout):
    page = load_page(LAYOUTS[layout](numbered(4)))
    (text,) = page.root.xpath("//text()[contains(., '102')]")
    assert label_of(text, page).label == "Key c"


@pytest.mark.parametrize(
    ("markup", "label"),
    [
        ("<dl><dt>By</dt><dd><a>Ann</a>, <u>Bo</u></dd></dl>", "By"),
        ("<p>Year: 1999 | By: <u>Bo</u></p>", "By"),
        ("<table><tr><th>A<th>By<th>C<tr><td>Dune<td><u>Bo</u><td>Ace</table>", "By"),
        ("<table><tr><th>Key<th>Value<tr><td>By<td><u>Bo</u></table>", "By"),
        ("<p>A book by <u>Bo</u> and others, that is out now</p>", None),
        (f"<h2>News</h2><div><p>{'Words. ' * 30}<u>Bo</u></p></div>", None),
    ],
)
def test_the_label_of_an_element(markup, label):
    page = load_page(markup)
    pair = label_of(page.root.find(".//u"), page)
    assert (pair.label if pair and pair.is_sure else None) == label


def test_strengths():
    page = load_page(
        "<section><p>Size: L</p></section><section><h3>Fit</h3><p>Slim</p></section>"
        "<section><p class=label>Cut</p><p>Low</p></section>"
        "<section><p class=k>Hem</p><p class=v>Raw</p></section>"
    )
    assert [(pair.label, pair.strength, pair.is_sure) for pair in pairs_in(page.root, page)] == [
        ("Size", Strength.CERTAIN, True),
        ("Fit", Strength.MARKED, False),
        ("Cut", Strength.MARKED, True),
        ("Hem", Strength.PLAIN, False),
    ]


def test_the_cells_below_a_wide_header_are_no_labels():
    page = load_page("<table><tr><th>Title<th>By<th>Shop<tr><td>Dune<td>Bo<td>Ace</table>")
    assert [pair.label for pair in pairs_in(page.root, page)] == ["Title", "By", "Shop"]


def test_a_wrapped_label_knows_its_pair():
    page = load_page("<div><p><u>Size</u></p><div>L</div></div>")
    assert pair_labelled_by(page.root.find(".//u"), page).text == "L"
    assert pair_labelled_by(page.root.find(".//div/div"), page) is None


def test_nesting_is_not_limited_by_recursion():
    page = load_page("<div>" * 1001 + "Size:" + "</div>" * 1000 + "<p>L</p>")
    assert [(pair.label, pair.text) for pair in pairs_in(page.root, page)] == [("Size", "L")]
