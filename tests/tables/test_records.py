import contextlib
import datetime
import io
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import (
    DateField,
    DecimalField,
    Document,
    ExtractionError,
    IntField,
    PageError,
    SchemaError,
    StructuredField,
    TextField,
    URLField,
)
from structominer.tables import (
    events,
    filter_stream,
    parse_csv,
    parse_html,
    parse_xlsx,
    pass_event,
    promote_first_row,
    property_check,
    records,
)
from structominer.tables.column import Column

CLEAN = "Town,Rain mm,Day\nGenève,61,2024-04-01\nBath,48,2024-04-02\n"
TYPED = {"town": TextField(), "rain": IntField(Column("RAINMM")), "day": DateField()}
SPANNING = """<table>
<tr><{0} colspan=4>Season totals
<tr><{0} rowspan=2>Team<{0} rowspan=2>Player<{0} colspan=2>Rebounds
<tr><{0}>Off<{0}>Def
<tr><td rowspan=2>Owls<td>Ann<td>3<td>5
<tr><td>Bo<td>1<td>2
<tr><td colspan=4>Provisional
</table>"""
SPANNED = [
    {"Team": "Owls", "Player": "Ann", "Rebounds Off": "3", "Rebounds Def": "5"},
    {"Team": "Owls", "Player": "Bo", "Rebounds Off": "1", "Rebounds Def": "2"},
]


def from_csv(text, *args, **options):
    return list(records(parse_csv(text.encode()), *args, **options))


def from_html(rows, *args, **options):
    return list(records(parse_html(f"<table>{rows}</table>"), *args, **options))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , ").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\n\n,,\n").encode(),
        CLEAN.replace("\n", ",,\n").encode(),
        "".join(f",{line}\n" for line in CLEAN.splitlines()).encode(),
        f"Rainfall\n{CLEAN}".encode(),
        f"Rainfall,,\n,,\n{CLEAN}".encode(),
        f",Rainfall,\n{CLEAN}".encode(),
        f"Rainfall, by town\n{CLEAN}".encode(),
        f"Report\nExported,2024-05-01\nBy:,Ann\n\n{CLEAN}".encode(),
        (CLEAN + CLEAN.splitlines()[0]).encode(),
    ],
)
def test_a_table_saved_another_way_gives_the_same_records(data):
    assert list(records(parse_csv(data))) == [
        {"Town": "Genève", "Rain mm": "61", "Day": "2024-04-01"},
        {"Town": "Bath", "Rain mm": "48", "Day": "2024-04-02"},
    ]
    assert list(records(parse_csv(data), TYPED)) == [
        {"town": "Genève", "rain": 61, "day": datetime.date(2024, 4, 1)},
        {"town": "Bath", "rain": 48, "day": datetime.date(2024, 4, 2)},
    ]


@pytest.mark.parametrize("tag", ["th", "td"])
@pytest.mark.parametrize("through", [lambda stream: stream, list])
def test_spanning_headers_and_values(tag, through):
    *rows, note = records(through(parse_html(SPANNING.format(tag))))
    assert rows == SPANNED
    assert list(note.values()) == ["Provisional", "", "", ""]


def test_spans_in_a_workbook_and_what_csv_leaves_of_them():
    rows = ["Season totals", "Team,Player,Rebounds,", ",,Off,Def", "Owls,Ann,3,5", "Owls,Bo,1,2"]
    assert from_csv("\n".join(rows)) == SPANNED
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row.split(","))
    for merge in ["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"]:
        workbook.active.merge_cells(merge)
    workbook.save(file := io.BytesIO())
    assert list(records(parse_xlsx(file))) == SPANNED


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("n,n,n (2),N\n1,2,3,4", {"n": "1", "n (3)": "2", "n (2)": "3", "N": "4"}),
        ("Land,2019,2020\nFiji,5,6", {"Land": "Fiji", "2019": "5", "2020": "6"}),
        (",2019,2020\nFiji,5,6", {"column 0": "Fiji", "2019": "5", "2020": "6"}),
        (",n\nFiji,5", {"column 0": "Fiji", "n": "5"}),
        ("a,b,\nx,y,z", {"a": "x", "b": "y", "column 2": "z"}),
        ("a,b,c\nx\n1,2,3", {"a": "x", "b": "", "c": ""}),
        ("Flour;1,20\nSalt;0,80", {"column 0": "Flour", "column 1": "1,20"}),
        ("Genre:,Drama\nRated:,PG", {"column 0": "Genre:", "column 1": "Drama"}),
        ("Sales, all towns\nname,n\nAnn,1", {"name": "Ann", "n": "1"}),
        ("Exported,today\n\nname,n\nAnn,1", {"name": "Ann", "n": "1"}),
        ("name,n\n\nAnn,n/a\nBo,1", {"name": "Ann", "n": "n/a"}),
        ("Staff, May\na,b,c\nx,y,z", {"a": "x", "b": "y", "c": "z"}),
        ("name\nAnn\nLee, Bo\nCy", {"name": "Ann"}),
        ("name\nAnn\nBo", {"name": "Ann"}),
        ("\n" * 99 + "a;b\nx;y", {"a": "x", "b": "y"}),
        ('a;b\n"' + "x, y\n" * 99 + '";2', {"a": "x, y\n" * 98 + "x, y", "b": "2"}),
        ("Staff, May\n\na,b\nx,y", {"a": "x", "b": "y"}),
        ("a,2024-01-31\nx,1\ny,2", {"a": "x", "2024-01-31": "1"}),
    ],
)
def test_csv_headers(text, first):
    assert from_csv(text)[0] == first


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("<tr><th>a<th>b<tr><th>x<th>y<tr><th>z<th>w", {"a": "x", "b": "y"}),
        ("<tr><th>a<th>b<tr><th colspan=2>Part one<tr><td>x<td>y", {"a": "Part one", "b": ""}),
        ("<tr><th>a<th><tr><td>x<td>y", {"a": "x", "column 1": "y"}),
        ("<tr><th colspan=2>a<th>b<tr><td>x<td>y<td>z", {"a": "x", "a (2)": "y", "b": "z"}),
        ("<tr><th rowspan=2>Fare<th>Adult<tr><td>8", {"Fare": "Fare", "Adult": "8"}),
        ("<tr><th>Size<td>M<tr><th>Fit<td>Slim", {"column 0": "Size", "column 1": "M"}),
        ("<thead><tr><td>a<td>b<tr><td><td>kg</thead><tr><td>x<td>1", {"a": "x", "b kg": "1"}),
        (
            "<tr><th><th colspan=2>R<tr><th>P<th>O<th>D<tr><td>x<td>1<td>2",
            {"P": "x", "R O": "1", "R D": "2"},
        ),
        ("<tr><th>a<th colspan=1000>b<tr><td>x<td>y", {"a": "x", "b": "y"}),
    ],
)
def test_html_headers(rows, first):
    assert from_html(rows)[0] == first


def test_header_rows_overrules_the_search():
    assert len(from_csv("a,b\nx,y", header_rows=0)) == 2
    assert from_csv("Size,36\nChest,80", header_rows=1) == [{"Size": "Chest", "36": "80"}]
    assert from_csv("a,b\nm,kg\n1,2", header_rows=2) == [{"a m": "1", "b kg": "2"}]
    with pytest.raises(SchemaError):
        from_csv("a", header_rows=-1)


def test_the_names_asked_for_find_a_header_below_wide_notes():
    text = "By,Ann\nFor,Bo\nitem,kind\nrope,blue\n"
    assert from_csv(text, {"item": TextField(), "kind": TextField()}) == [
        {"item": "rope", "kind": "blue"}
    ]


def test_a_value_is_never_taken_for_the_missing_header():
    with pytest.raises(ExtractionError, match="no column 'Total'; it has 'item', 'n'"):
        from_csv("item,n\nrope,1\nTotal,1\nVAT,2", {"total": TextField(Column("Total"))})


@pytest.mark.parametrize("key", ["rebounds  OFF", "Rebounds_off", "off", 2, -2])
def test_ways_to_name_a_column(key):
    rows = records(parse_html(SPANNING.format("th")), {"n": IntField(Column(key))})
    assert list(rows) == [{"n": 3}, {"n": 1}]


def test_columns_of_one_name_must_be_told_apart():
    with pytest.raises(ExtractionError, match=r"Column\('n \(1\)'\) or Column\('n \(2\)'\)"):
        from_csv("n,n\n1,2", {"n": IntField()})
    both = {"a": IntField(Column("n (1)")), "b": IntField(Column("n (2)"))}
    assert from_csv("n,n\n1,2", both) == [{"a": 1, "b": 2}]


def test_errors_name_row_and_column():
    with pytest.raises(ExtractionError) as raised:
        from_csv("Title\n\nname,Points\nAnn,1\nBo,n/a", {"points": IntField(Column("Points"))})
    (error,) = raised.value.errors
    assert (error.path, error.source, error.raw) == ("row 5.points", "Column('Points')", "n/a")


def test_on_error_lets_the_other_rows_through():
    errors = []
    rows = from_csv("a,n\nx,1\ny,\nz,1,500\nw,4", {"n": IntField()}, on_error=errors.append)
    assert rows == [{"n": 1}, {"n": 4}]
    assert "blank" in str(errors[0])
    assert "more cells than the header" in str(errors[1])


def test_optional_and_fallback_columns():
    structure = {"n": IntField([Column("Pts"), Column("Points")]), "age": IntField(optional=True)}
    assert from_csv("a,b\nx,1", {"n": IntField(Column(1)), "c": IntField(optional=True)})
    assert from_csv("name,Points\nAnn,3", structure) == [{"n": 3, "age": None}]


def test_locale_applies_to_text_but_not_to_a_workbook_number():
    workbook = openpyxl.Workbook()
    for row in ["price"], [1.299], ["1.299"]:
        workbook.active.append(row)
    workbook.save(file := io.BytesIO())
    rows = records(parse_xlsx(file), {"price": DecimalField()}, locale="de")
    assert [row["price"] for row in rows] == [Decimal("1.299"), 1299]


def test_a_document_class_is_a_structure():
    class Reading(Document):
        town = TextField()
        weather = StructuredField(structure={"rain_mm": IntField()})

        @town.postprocessor
        def _shout(value):
            return value.upper()

    assert from_csv(CLEAN, Reading)[1] == {"town": "BATH", "weather": {"rain_mm": 48}}


def test_filters_leave_markup_within_reach():
    page = (
        '<table lang="de"><tr><th>Item<th>Price<th>n'
        '<tr><td><a href="/p">Tent</a><td>$229<sup>99</sup><td>1.200</table>'
    )
    stream = filter_stream(
        promote_first_row(parse_html(page, url="https://example.org/")),
        property_check(value="Tent"),
        lambda cell: events.Cell.from_event(cell, value="Big tent"),
        pass_event,
    )
    structure = {
        "item": TextField(),
        "link": URLField(".//a"),
        "price": DecimalField(),
        "n": DecimalField(post=lambda value, field: (value, field.element.tag)),
    }
    assert list(records(stream, structure)) == [
        {
            "item": "Big tent",
            "link": "https://example.org/p",
            "price": Decimal("229.99"),
            "n": (1200, "td"),
        }
    ]


def test_choosing_among_tables():
    page = "".join(
        f"<table><caption>{name}</caption><tr><th>{column}<tr><td>{n}</table>"
        for name, column, n in [("East", "n", 1), ("Menu", "link", 2), ("West", "n", 3)]
    )
    assert list(records(parse_html(page), {"n": IntField()})) == [{"n": 1}, {"n": 3}]
    assert list(records(parse_html(page), table="west")) == [{"n": "3"}]
    assert list(records(list(parse_html(page)), table=1)) == [{"link": "2"}]
    with pytest.raises(PageError, match="0: East; 1: Menu; 2: West"):
        list(records(parse_html(page), table="North"))


CELLS = st.sampled_from(["", "", "a", "b", "n:", "1", "2020"])
TAGS = st.sampled_from(
    ["<td>", "<td>", "<th>", "<th colspan=2>", "<td colspan=3>", "<td rowspan=2>"]
)


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.tuples(TAGS, CELLS), max_size=4), max_size=5),
    st.sampled_from([None, None, 0, 1, 2]),
)
def test_any_table_keeps_its_last_row_and_gives_no_other_error(rows, header_rows):
    rows = [*rows, *[[("<td>", str(n))] * 4 for n in (7, 8, 9)]]
    markup = "".join("<tr>" + "".join(map("".join, row)) for row in rows)
    text = "\n".join(",".join(value for _, value in row) for row in rows)
    for read, data in (from_html, markup), (from_csv, text):
        with contextlib.suppress(PageError, ExtractionError):
            assert "9" in read(data, header_rows=header_rows)[-1].values()
        with contextlib.suppress(ExtractionError):
            read(data, {"a": TextField(), "b": IntField()}, header_rows=header_rows)


def test_a_vast_header_over_tiny_rows_is_refused():
    data = (",".join(f"c{n}" for n in range(10_000)) + "\nx" * 1_000).encode()
    with pytest.raises(PageError, match="limit"):
        list(records(parse_csv(data, delimiter=","), {"c0": TextField()}))


@pytest.mark.parametrize("title", ["Report\n\n", "Report\nMay\n\n"])
def test_a_title_above_one_column_of_figures(title):
    found = records(parse_csv(f"{title}count\n1\nn/a\n2\n".encode()))
    assert [record["count"] for record in found] == ["1", "n/a", "2"]


@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Fruit list\n", "name\napple\npear\n"),
        ("Fruit\n\n", "name\napple\npear\n"),
        ("Harvest report\n\n", "sorte\nApfel\nBirne\n"),
        ("# Harvest\nSource: Ann\n", "sorte\nApfel\nBirne\n"),
        ("Report\n", "count\n1\n2\n"),
        ("Subscribers\n", "Email\nann@example.org\nbo@example.org\n"),
        ("Staff, by town\n", "name,town\nAda,Leeds\nBo,York\n"),
        ("Staff,by town\n", "name,town\nAda,Leeds\nBo,York\n"),
        ("Staff,by town\n", "Name,Age\nAda,36\nBo,41\n"),
        ("Sales,north,May\n", "item,qty,price\nrope,1,2\n"),
    ],
)
def test_a_title_as_wide_as_the_header(title, table):
    assert from_csv(title + table) == from_csv(table)


@pytest.mark.parametrize(
    ("text", "name", "first"),
    [
        ("Fruit\n\nsort\napple\npear\n", "sort", "apple"),
        ("Staff\nName\nAda\nBo\n", "Name", "Ada"),
        ("Rainfall\nmm\n1\n2\n", "mm", "1"),
        ("Harvest report\nSorte\nApfel\nBirne\n", "Sorte", "Apfel"),
        ("Our team\nwho\nAda\nBo\n", "who", "Ada"),
        ("Staff, by town\nWho,Where\nAda,Leeds\nBo,York\n", "Who", "Ada"),
        ("Staff,by town\nwho,where\nAda,Leeds\nBo,York\n", "who", "Ada"),
        ("Staff,by town\nWer,Wo\nAda,Leeds\nBo,York\n", "Wer", "Ada"),
        ("Staff,all towns\nName,Town\nAda,Leeds\nBo,York\n", "Name", "Ada"),
        ("Staff,by town\nWer\nAda\nBo\n", "Wer", "Ada"),
        ("Staff\nMitarbeiter\nAda\nBo\n", "Mitarbeiter", "Ada"),
        ("Fruit\nvariety\napple\npear\n", "variety", "apple"),
        ("Sales 2024\nOrt\nEly\nYork\n", "Ort", "Ely"),
        ("Kunden\nPost\na@example.org\nb@example.org\n", "Post", "a@example.org"),
    ],
)
def test_a_row_that_may_be_a_title_or_the_header_is_not_guessed_at(text, name, first):
    with pytest.raises(PageError, match=r"row 1 is a title or the header.* as 1 for a title"):
        from_csv(text)
    assert len(from_csv(text, title_rows=0)) == len(from_csv(text, header_rows=1)) == 3
    assert [row[name] for row in from_csv(text, title_rows=1)][:-1] == [first]
    assert from_csv(text, {name: TextField()})[0] == {name: first}


@pytest.mark.parametrize(
    "text",
    [
        "Full name\nde Vries\nAnn Lee\nBo Ray\n",
        "Title,Summary\nDune,Sand\nEmma,Matches\nKim,Spies\n",
        "Q1: Your town?\nEly\nYork\nBath\n",
        "Column,Holds\nid,number\nname,text\ntown,text\n",
        "Team member,Home town\nAda,Cape Town\nBo,York\nCy,Ely\n",
        "Churn,Senior,Partner\nNo,No,No\nYes,Yes,Yes\nYes,Yes,Yes\n",
        "Origin,Destination\nKansas City,Cape Town\nParis,Rome\nOslo,Bern\n",
        "Holiday name\nLabor Day\nEaster\nChristmas\n",
        'Address,Flat\nMain Street,\n"1 High St",5\nPO Box 4,\n',
        "Winner 2023,Winner 2024\nAnn,Bo\nCy,Di\nEd,Flo\n",
        "Stock\nsold out\n12\nsold out\n",
        "Mailing list,Owner\nnews,Ann\noffers,Bo\nnews,Cy\n",
    ],
)
def test_a_header_of_phrases_is_no_title(text):
    assert len(from_csv(text)) == 3


@pytest.mark.parametrize("text", ["Role\nAuthor\neditor\nreviewer\n", "Doses\nNo\n12\n3\n"])
def test_one_odd_value_is_not_enough_to_drop_a_header(text):
    with pytest.raises(PageError, match="a title or the header"):
        from_csv(text)


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{CLEAN}```",
        f"Here it is, as CSV:\n\n```\n{CLEAN}\n```\n\nAnything else, then?\n",
        "| Town | Rain mm | Day |\n|---|---:|---|\n|Genève|61|2024-04-01|\n|Bath|48|2024-04-02|\n",
    ],
)
def test_markdown_around_a_table_is_no_part_of_it(text):
    assert from_csv(text) == from_csv(CLEAN)


def test_a_second_code_block_is_not_dropped():
    with pytest.raises(PageError, match="more than one"):
        from_csv(f"```\n{CLEAN}```\n" * 2)


def test_a_row_that_may_be_data_or_a_second_header_is_not_guessed_at():
    text = b"Details,,Values\nname,town,n\nAda,Leeds,1\n"
    with pytest.raises(PageError, match="row 2 is data or part of the header"):
        list(records(parse_csv(text)))
    (record,) = records(parse_csv(text), header_rows=2)
    assert list(record.values()) == ["Ada", "Leeds", "1"]


@pytest.mark.parametrize("count", [29, 35, 200])
@pytest.mark.parametrize("note", ["a note\n", "a note,,\n"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_header_below_too_many_notes_is_an_error(count, note, delimiter):
    text = (note * count + CLEAN).replace(",", delimiter)
    with pytest.raises(PageError, match=f"row {count + 1} looks like the header"):
        list(records(parse_csv(text.encode())))
    assert from_csv(text, title_rows=count) == from_csv(CLEAN)


@pytest.mark.parametrize("late", [["Lee, Ann", "Roe, Bo"], ["1,5", "2,5"], ["a|b", "c"]])
def test_late_punctuation_does_not_split_a_long_column(late):
    names = [f"Name {number}" for number in range(50)] + late
    found = records(parse_csv("\n".join(["name", *names]).encode()))
    assert list(found) == [{"name": name} for name in names]


def test_a_structure_that_changes_between_calls():
    structure = {"town": TextField()}
    assert from_csv(CLEAN, structure)[1] == {"town": "Bath"}
    structure["town"].postprocessor(str.upper)
    assert from_csv(CLEAN, structure)[1] == {"town": "BATH"}
    structure["day"] = []
    with pytest.raises(SchemaError, match="must be a field"):
        from_csv(CLEAN, structure)


def test_a_first_row_of_dashes_is_data_outside_markdown():
    assert from_csv("town,rain\n---,---\nBath,48\n")[0] == {"town": "---", "rain": "---"}
