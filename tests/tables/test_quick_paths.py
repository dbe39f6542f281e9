from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import DecimalField, FloatField, IntField, TextField
from structominer.page import load_page
from structominer.tables import parse_html, records
from structominer.tables.html_parts import row_groups
from structominer.tables.html_plain import plain_row_groups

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


def outline(groups):
    return [
        (group.tag, row.values, row.spans, list(row.elements), row.is_heading, row.element)
        for group in groups
        for row in group.rows
    ]


def both_readings(rows):
    page = load_page(f"<table>{rows}</table>")
    table = page.root.find(".//table")
    return plain_row_groups(table), row_groups(table, page)


def test_an_ordinary_table_is_read_the_quick_way():
    quick, _ = both_readings("<thead><tr><th>a</thead> <tbody> <tr> <td class=n><a>b</a> </tbody>")
    assert [row[1] for row in outline(quick)] == [["a"], ["b"]]


@settings(max_examples=400)
@given(ROWS)
def test_both_readings_of_a_table_agree(rows):
    quick, full = both_readings(rows)
    assert quick is None or outline(quick) == outline(full)


@given(ROWS, st.sampled_from([TextField, IntField, FloatField, DecimalField]))
def test_a_bare_field_gives_what_one_with_a_processor_does(rows, kind):
    def outcome(**options):
        page = f"<table lang=en><thead><tr><th>a<th>b</thead>{rows}</table>"
        structure, errors = {name: kind(optional=True, **options) for name in "ab"}, []
        values = list(records(parse_html(page), structure, header_rows=1, on_error=errors.append))
        return values, list(map(str, errors))

    assert outcome() == outcome(post=lambda value: value)
