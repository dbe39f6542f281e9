from pathlib import Path

import pytest
from helpers import document, failure, read

from structominer import (
    Column,
    Document,
    FloatField,
    IntField,
    StructuredListField,
    TableField,
    TextField,
    URLField,
    parse,
)
from structominer.loading import load_class

FILLER = "<div><p>Some <b>other</b> text.</p></div>" * 400
PAGE = f"""<html lang="de"><base href="https://example.org/">{FILLER}
<table><tr><td>Home<td>About</table>
<table hidden><tr><th>Player<th>Points<tr><td>Template<td>0</table>
<h2>Owls</h2><div id="stats"><table>
<tr><th>Player<th>Points
<tr><td><a href="/ann">Ann</a><td>1.200
<tr><td><a href="/bo">Bo</a><td>7
</table></div>{FILLER}"""
POINTS = {"player": TextField(), "points": IntField()}
ROWS = [{"player": "Ann", "points": 1200}, {"player": "Bo", "points": 7}]


@pytest.mark.parametrize("source", ["//table", "//div[@id='stats']", None])
def test_reads_the_first_visible_table_that_has_the_columns(source):
    assert read(TableField(source, structure=POINTS), PAGE) == ROWS


def test_without_a_structure():
    assert read(TableField(css="#stats"), PAGE)[0] == {"Player": "Ann", "Points": "1.200"}


def test_selectors_start_at_the_row_whether_or_not_the_page_is_pruned():
    structure = {
        "link": URLField("td[1]/a"),
        "team": TextField("ancestor::table/../preceding-sibling::h2[1]"),
        "points": IntField(Column("Points")),
    }
    stats = document(rows=TableField(css="#stats table", structure=structure))
    assert stats(PAGE) == stats(parse(PAGE))
    assert stats(PAGE)["rows"][1] == {"link": "https://example.org/bo", "team": "Owls", "points": 7}


def test_field_access_leads_to_the_cell():
    doc = document(rows=TableField("//table", structure=POINTS))(PAGE)
    assert doc("rows")(1)("points").element.text.strip() == "7"
    assert doc("rows")(1).element.tag == "tr"


def test_a_long_table_reads_each_cell_as_a_short_one_does():
    rows = "<tr><td>Ann<td lang=de>1.200<tr><td><b>Bo</b><td>$2<sup>50</sup>" * 150
    structure = {"player": TextField(pre=str.upper), "points": FloatField()}
    found = read(
        TableField("//table", structure=structure), f"<table><tr><th>Player<th>Points{rows}"
    )
    assert found == [{"player": "ANN", "points": 1200}, {"player": "BO", "points": 2.5}] * 150


def test_a_bad_cell_names_row_and_column():
    error = failure(TableField("//table", structure=POINTS), PAGE.replace(">7", ">n/a"))
    assert error.path.endswith("[1].points")
    assert (error.source, error.raw) == ("Column('points')", "n/a")


def test_a_missing_column_is_one_error_that_lists_the_others():
    error = failure(TableField("//table", structure={**POINTS, "age": IntField()}), PAGE)
    assert error.reason == "the table has no column 'age'; it has 'Player', 'Points'"


def test_a_missing_table():
    assert "no table" in failure(TableField("//main"), PAGE).reason
    assert not read(TableField("//table", structure={"age": IntField()}, optional=True), PAGE)


def test_a_table_past_the_limit_fails_only_its_field():
    page = "<table><tr>" + "<td colspan=1000>x" * 20
    assert "limit" in failure(TableField("//table"), page).reason


SPLIT = f"""{FILLER}<table><thead><tr><th>Player<th>Points</thead>
<tbody id="east"><tr><td>Ann<td rowspan="2">3<tr class="new"><td>Bo</tbody>
<tbody><tr class="new"><td>Cy<td>5</tbody><tfoot><tr><td>Total<td>11</table>{FILLER}"""


@pytest.mark.parametrize(
    ("css", "points"),
    [
        ("#east", {"Ann": 3, "Bo": 3}),
        ("tbody", {"Ann": 3, "Bo": 3, "Cy": 5}),
        ("tr.new", {"Bo": 3, "Cy": 5}),
    ],
)
def test_part_of_a_table_is_read_under_its_header(css, points):
    rows = read(TableField(css=css, structure=POINTS), SPLIT)
    assert {row["player"]: row["points"] for row in rows} == points


def test_column_in_an_ordinary_record():
    structure = {"player": TextField("td[1]"), "points": IntField(Column("Points"))}
    rows = read(StructuredListField(css="tr.new", structure=structure), SPLIT)
    assert rows == [{"player": "Bo", "points": 3}, {"player": "Cy", "points": 5}]


def test_a_header_row_is_no_record():
    field = StructuredListField("//tr", structure={"points": IntField(Column("Points"))})
    assert "header" in failure(field, SPLIT).reason


def test_field_access_into_a_row_without_a_structure():
    cell = document(rows=TableField("//table"))(SPLIT)("rows")(2)("Points")
    assert (cell.value, cell.path, cell.element.text) == ("5", "rows[2].Points", "5")


def test_a_name_that_spans_every_column_is_a_group_if_asked_for():
    page = "<table><tr><th colspan=2>Rebounds<tr><th>Off<th>Def<tr><td>1<td>2</table>"
    structure = {"off": IntField(Column("Rebounds Off"))}
    assert read(TableField("//table", structure=structure), page) == [{"off": 1}]


def test_a_group_at_the_left_edge_is_no_title():
    page = "<table><tr><th colspan=2>Rebounds<th><tr><th>Off<th>Def<th>Name<tr><td>1<td>2<td>Bo"
    assert list(read(TableField("//table"), page)[0]) == ["Rebounds Off", "Rebounds Def", "Name"]


def test_a_row_without_text_counts_if_a_field_finds_something():
    page = """<table><tr><td><img src="/logo"><tr><th>Site
    <tr><td><a href="https://example.org/a"><img src="/a"></a><tr><td><a name="top"></a>
    <tr><td><a href="https://example.org/b">B</a></table>"""
    rows = read(TableField("//table", structure={"site": URLField()}), page)
    assert [row["site"] for row in rows] == ["https://example.org/a", "https://example.org/b"]


def test_an_unclosed_element_does_not_run_parts_together():
    rows = read(TableField(css="#east", structure=POINTS), SPLIT.replace("<td>Ann", "<td><div>Ann"))
    assert rows == [{"player": "Ann", "points": 3}, {"player": "Bo", "points": 3}]


def test_column_outside_a_table():
    assert "TableField" in failure(TextField(Column("Points")), PAGE).hint


def test_the_league_example():
    examples = Path(__file__).parents[2] / "examples"
    league = load_class(f"{examples / 'league.py'}:League")
    players = league(examples / "pages/league.html", url="https://example.org/")["players"]
    assert [list(player.values()) for player in players] == [
        ["Gulls", "Ada Okafor", "https://example.org/players/okafor", 1204, 88, 301, 0.512],
        ["Gulls", "Måns Lindqvist", "https://example.org/players/lindqvist", 987, 41, 190, 0.447],
        ["Terns", "Inés Reyes", "https://example.org/players/reyes", 12, 3, 9, None],
    ]


def test_explain_shows_each_processor_under_its_own_field():
    class Page(Document):
        rows = TableField("//table", structure={"a": TextField(post=str.upper)})

    assert str(Page("<table><tr><th>a<tr><td>x</table>").explain()).count("upper") == 1
