from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import Column, DecimalField, FloatField, IntField, TextField
from structominer.tables import parse_html, records

CONTENT = st.lists(
    st.sampled_from(
        [
            *["a", "1", "1,299", "$5", " ", "\n", "&nbsp;", "&shy;", "&amp;lt;", "&lt;td&gt;", "é"],
            *[
                "<br>",
                "<b>2</b>",
                "<p>3</p>",
                "<a title='</td><td>'>x</a>",
                "<sup>99</sup>",
                "<img>",
                "<s>4</s>",
                "<b style='text-decoration:line-through'>6</b>",
            ],
        ]
    )
    | st.sampled_from(
        ["", "<div>", "<i hidden>h</i>", "<!--c-->", "\x01", "&#13;", "<a <td>", "<li>"]
    ),
    max_size=3,
).map("".join)
CELL = st.tuples(st.sampled_from(["<td>", "<th>", "<td colspan=2>", "<td lang=de>"]), CONTENT)
ROW = st.tuples(
    st.sampled_from(["<tr>", "<tr>", "<tr class=x>\n", "<tbody><tr>", "<tr><form>", ""]),
    st.lists(CELL.map("".join), max_size=3).map("".join),
)
ROWS = st.lists(ROW.map("".join), max_size=3).map("".join)


@settings(max_examples=300)
@given(ROWS)
def test_a_stray_cell_changes_no_other_row(rows):
    """With one, every cell is visited; without, cells are taken from their rows."""

    def read(stray):
        return list(parse_html(f"<table>{stray}<tbody>{rows}</table>"))

    assert read("<tbody hidden><td>x</td></tbody>") == read("")


@given(ROWS, st.sampled_from([TextField, IntField, FloatField, DecimalField]))
def test_a_field_reads_a_known_column_as_it_does_one_that_it_must_find(rows, kind):
    def outcome(source, **options):
        page = f"<table lang=en><thead><tr><th>a<th>b</thead>{rows}</table>"
        structure, errors = {n: kind(source(n), optional=True, **options) for n in "ab"}, []
        values = list(records(parse_html(page), structure, header_rows=1, on_error=errors.append))
        return values, [(one.path, one.raw, one.reason) for e in errors for one in e.errors]

    for options in (
        {},
        {"post": lambda value: 1 / len(str(value)[1:])},
        {"pre": lambda t: t[1:] or None},
    ):
        assert outcome(Column, **options) == outcome(lambda n: [Column(n)] * 2, **options)


def test_a_long_column_reads_markup_past_comments_and_hidden_cells():
    rows = [
        "<td>a<td>22999",
        "<!--c--><td hidden>x<td>b<td>$229<sup>99</sup>",
        "<td>c<td><s>5</s> 4",
    ]
    html = "<table><tr><th>name<th>price" + "".join(f"<tr>{row}" for row in rows * 50)
    prices = [str(row["price"]) for row in records(parse_html(html), dict(price=DecimalField()))]
    assert prices == ["22999", "229.99", "4"] * 50
