import csv
import datetime
import io
import itertools
import re
import sys
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import PageError
from structominer.tables import events, parse_csv, parse_html, parse_xlsx, records, xlsx_limits


def grids(stream):
    tables = []
    for event in stream:
        if isinstance(event, events.StartTable):
            tables.append([])
        elif isinstance(event, events.StartRow):
            tables[-1].append([])
        elif isinstance(event, events.Cell):
            assert event.column_index == len(tables[-1][-1])
            tables[-1][-1].append(event.value)
    return tables


def grid(stream):
    return grids(stream)[0]


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def workbook_of(*rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    return workbook


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def test_every_reader_gives_the_same_stream_from_every_kind_of_input(tmp_path):
    inputs = {
        parse_csv: b"name,n\nZo\xc3\xab,1\n",
        parse_html: "<table id=Sheet><tr><th>name<th>n<tr><td>Zoë<td>1</table>".encode(),
        parse_xlsx: saved(workbook_of(["name", "n"], ["Zoë", 1])),
    }
    path = tmp_path / "Sheet"
    expected = list(parse_csv(inputs[parse_csv], "Sheet"))
    assert len(expected) == 12
    for reader, data in inputs.items():
        path.write_bytes(data)
        with path.open("rb") as file:
            assert list(reader(path)) == list(reader(str(path))) == list(reader(file)) == expected
            assert not file.closed
        assert grid(reader(data)) == grid(reader(Pipe(data))) == [["name", "n"], ["Zoë", "1"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("town", ["Genève", "España", "€5", "it’s", "ÄÖÜ"])
def test_first_accent_in_the_last_row(encoding, town):
    text = "id;town\r\n" + "1;Leeds\r\n" * 5_000 + f"2;{town}\r\n"
    assert grid(parse_csv(text.encode(encoding)))[-1] == ["2", town]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name\nAnn Lee\nBo\n", [["name"], ["Ann Lee"], ["Bo"]]),
        ('name\n"Lee, Ann"\n', [["name"], ["Lee, Ann"]]),
        ("a|b\r1|2\r", [["a", "b"], ["1", "2"]]),
        ('a,b\n"x\ny",2', [["a", "b"], ["x\ny", "2"]]),
        ('a, b\n1, "x, y"\n', [["a", "b"], ["1", "x, y"]]),
        ("a,b\n5\" nail,it's\n", [["a", "b"], ['5" nail', "it's"]]),
        ("a,b\nC:\\,x\\y\n", [["a", "b"], ["C:\\", "x\\y"]]),
        ('a,b\n"C:\\",x\n', [["a", "b"], ["C:\\", "x"]]),
        ('a,b\n"say \\"hi\\"",x\n', [["a", "b"], ['say "hi"', "x"]]),
        ("a,b\n'80s,dogs'\n'90s,cats'\n", [["a", "b"], ["'80s", "dogs'"], ["'90s", "cats'"]]),
        ("a,b\n<meta charset=koi8-r>,é\n", [["a", "b"], ["<meta charset=koi8-r>", "é"]]),
        ("a;b\n\n1;2\n", [["a", "b"], [], ["1", "2"]]),
        ("a,tags\n1,x;y;z\n2,p;q;r\n", [["a", "tags"], ["1", "x;y;z"], ["2", "p;q;r"]]),
        ("a;b\n" + "x;y,z\n" * 30 + "\0;1\n", [["a", "b"], *[["x", "y,z"]] * 30, ["\0", "1"]]),
        ("a,tags\n1,x|y|z\n2,p|q|r\n", [["a", "tags"], ["1", "x|y|z"], ["2", "p|q|r"]]),
        ("A, B\na;b\nLee, Ann;1\n", [["A, B"], ["a", "b"], ["Lee, Ann", "1"]]),
        ("url\n/c;d\n/z\n", [["url"], ["/c;d"], ["/z"]]),
        ("Lee, Ann\t3\nRay, Bo\t4\n", [["Lee, Ann", "3"], ["Ray, Bo", "4"]]),
        ("a, b;c, d\ne, f;g, h\n", [["a, b", "c, d"], ["e, f", "g, h"]]),
        ('a,b\n"a 3" nail, flat",1\nx,2\n', [["a", "b"], ['a 3" nail, flat', "1"], ["x", "2"]]),
        ('a,b\n"Al" Yankovic,"x, y"\n', [["a", "b"], ['"Al" Yankovic', "x, y"]]),
        ('a,b\n"x" ,"say "hi" twice"\n', [["a", "b"], ["x", 'say "hi" twice']]),
        ("", []),
        ('a,b\n"3\\"",x\n', [["a", "b"], ['3"', "x"]]),
        ('a,b\n"[""\\""q\\"", r""]",x\n', [["a", "b"], ['["\\"q\\", r"]', "x"]]),
        ("'a','b'\n'x',1\n", [["a", "b"], ["x", "1"]]),
        ("a,b\n'x,y',1\n", [["a", "b"], ["x,y", "1"]]),
        ("a,b\n'sic',1\n", [["a", "b"], ["'sic'", "1"]]),
        ('a,b\n"\\"hi\\", I say",x\n', [["a", "b"], ['"hi", I say', "x"]]),
        ("a;b, EUR\nx;1,20\n", [["a", "b, EUR"], ["x", "1,20"]]),
        ("a\nx\nLee, Bo\nRoe, Cy\ny\n", [["a"], ["x"], ["Lee, Bo"], ["Roe, Cy"], ["y"]]),
        ("price\n1,5\n2,25\n", [["price"], ["1,5"], ["2,25"]]),
    ],
)
def test_dialects(text, rows):
    assert grid(parse_csv(text.encode())) == rows
    assert grid(parse_csv(io.StringIO("\ufeff" + text, newline=""))) == rows


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.text('ab1 ,;"\n.é\\', max_size=6), min_size=3, max_size=3), max_size=6),
    st.sampled_from(",;\t"),
)
def test_reads_what_the_csv_module_writes(rows, delimiter):
    rows = [["name", "kind", "note"], *rows]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows)
    assert grid(parse_csv(file.getvalue().encode())) == rows


def test_a_long_cell_leaves_the_limit_of_other_readers_alone():
    limit = csv.field_size_limit()
    cell = "x, " * limit
    assert grid(parse_csv(f'a,b\n1,"{cell}"\n'.encode())) == [["a", "b"], ["1", cell]]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("kind", [list, tuple, iter])
@pytest.mark.parametrize("keepends", [True, False])
def test_an_iterable_of_lines(kind, keepends):
    lines = kind('a;b\n\n"x\ny";2\n'.splitlines(keepends))
    assert grid(parse_csv(lines)) == [["a", "b"], [], ["x\ny", "2"]]


def test_lines_are_read_as_they_are_needed():
    lines = itertools.chain(["id,n"], (f"x{n},{n}" for n in itertools.count()))
    assert next(records(parse_csv(lines))) == {"id": "x0", "n": "0"}


def test_a_table_may_have_a_name_of_its_own():
    container, table, *_ = parse_csv(["a,b"], "file", "table")
    assert (container.name, table.name) == ("file", "table")


def test_a_long_first_row_does_not_hide_the_delimiter():
    rows = [["x, " * 10_000, "b"], ["1", "2"], ["3", "4"]]
    assert grid(parse_csv(map(";".join, rows))) == rows


def test_a_dialect_by_name():
    assert grid(parse_csv(b"a,b\tc\n", dialect="excel-tab")) == [["a,b", "c"]]


def test_options_take_precedence():
    stream = parse_csv(b"a;b,\xa3\n", delimiter=",", encoding="cp1250")
    assert grid(stream) == [["a;b", "Ł"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'a,b\n1,"open\n2,"x" y\n', "row 2 is not valid CSV"),
        (b'a,b\n1,"say "hi", ok"\n', "row 2 is not valid CSV"),
        (b'a,b\n1,"open\n2,3\n', "row 2 is not valid CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("é,b\n".encode() * 50_000 + b"\xe9,2\n", "does not decode"),
        ("a,b\n1,2\n", "path"),
        (b"a,b;c\nd,e;f\n", "',' or ';' separates.*delimiter="),
        (b"name\nLee, Ann\nRoe, Bo\n", "delimiter=.*one column"),
        (b"tags\nred|blue\nnew|old\nbig|flat\n", "delimiter=.*one column"),
        (b"sizes\nS|M\n1|2\n", "delimiter=.*one column"),
        (b"Farben\nrot;blau\nneu;alt\n", "delimiter=.*one column"),
        (b"a note\n" * 1500 + b"town;rain\nBath;48\nYork;51\n", "'town;rain' looks like a header"),
        (b"```\nid,n\n1,2\n```\n3,4\n", "'3,4' follows the Markdown code block"),
        ([b"a,b"], "must be text, not bytes"),
        (b"tags\n" + b"a;b\nc;d;e\n" * 5, "delimiter=.*one column"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_csv(data, cause):
    with pytest.raises(PageError, match=cause):
        list(parse_csv(data))


def test_csv_streams_in_constant_memory(tmp_path):
    def peak(rows):
        (path := tmp_path / "long.csv").write_text("a,b\n" + "1,x\n" * rows)
        tracemalloc.start()
        assert sum(1 for _ in parse_csv(path)) == 4 * rows + 8
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(1)
    assert peak(50_000) < peak(5_000) + 50_000


@pytest.mark.parametrize(
    ("markup", "rows"),
    [
        ("<form><tr><td>a<td>b</tr></form><tr><form><td>c<td>d</form></tr>", ["ab", "cd"]),
        ("<tr><td><div>a<td>b<tr><td><em>c<td>d", ["ab", "cd"]),
        ("<td>a</td><td>b</td><tr><td>c</td></tr><td>d</td>", ["ab", "c", "d"]),
        ("<tfoot><tr><td>c</tfoot><tbody><tr><td>b</tbody><thead><tr><td>a</thead>", "abc"),
        ("<tr><td>a<td hidden>x<td>b<tbody hidden><tr><td>y</tbody><tr><td>c", ["ab", "c"]),
        ("<tr><td>a</tr><template><tr><td>x</td></tr></template>", "a"),
        ("<tr><td rowspan=2>a<td>b<tr hidden><td>x<tr><td>c", ["ab", ["", "c"]]),
        ("<thead><tr><td rowspan=5>a</thead><tr><td>b", "ab"),
        ("<tr><td colspan=0>a<td colspan=-2>b<td colspan=x rowspan=''>c", ["abc"]),
        ("<tr><td>a<td>b<td rowspan=2>c<tr><td>d", ["abc", ["d", "", ""]]),
    ],
)
def test_html_is_laid_out_as_in_a_browser(markup, rows):
    assert grid(parse_html(f"<table>{markup}</table>")) == list(map(list, rows))


def test_unclosed_tags_in_every_row_of_a_long_table():
    rows = [[f"x{n}", f"y{n}"] for n in range(1000)]
    markup = "".join(f"<tr><td><div>{x}<td><em>{y}" for x, y in rows)
    assert grid(parse_html(f"<table>{markup}")) == rows


def test_inner_tables_follow_and_hidden_ones_are_left_out():
    page = "<table hidden><tr><td>x</table><table><tr><td>a<table><tr><td>b</table><td>c</table>"
    assert grids(parse_html(page)) == [[["a b", "c"]], [["b"]]]


def test_colspan_is_clamped():
    (row,) = grid(parse_html('<table><tr><td colspan="100000000">a<td>b</table>'))
    assert row == ["a", *[""] * 999, "b"]


@pytest.mark.parametrize(
    "markup",
    [
        "<tr>" + "<td colspan=1000>" * 20,
        "<tr><td colspan=1000 rowspan=0>" + "<tr>" * 6000,
        ("<tr><td colspan=1000 rowspan=0>" + "<tr>" * 3000 + "</table><table>") * 2,
        "<tr><td><table>" * 40,
    ],
    ids=["wide", "long", "many", "deep"],
)
def test_html_past_a_limit_is_refused(markup):
    with pytest.raises(PageError, match=r"limit|nested"):
        list(records(parse_html("<table>" + markup)))


def test_workbook_values_are_spelt_for_programs():
    day, stamp = datetime.date(2024, 2, 1), datetime.datetime(2024, 2, 1, 9, 30)
    row = [7, 0.1 + 0.2, "007", True, day, stamp, datetime.timedelta(hours=30), "#DIV/0!", None, 1]
    assert grid(parse_xlsx(saved(workbook_of(row)))) == [
        [
            *["7", "0.3", "007", "TRUE", "2024-02-01", "2024-02-01T09:30:00", "30:00:00"],
            *["#DIV/0!", "", "1"],
        ]
    ]


@pytest.mark.parametrize(
    ("seconds", "text"), [(83.25, "0:01:23.25"), (0.001, "0:00:00.001"), (-90.5, "-0:01:30.5")]
)
def test_a_duration_keeps_its_fraction(seconds, text):
    data = saved(workbook_of([datetime.timedelta(seconds=seconds)]))
    assert grid(parse_xlsx(data)) == [[text]]


def test_each_sheet_is_a_container_and_cells_keep_their_places():
    workbook = workbook_of(["a"])
    workbook.create_sheet("Empty")
    workbook.create_sheet("Offset")["B2"] = "b"
    stream = list(parse_xlsx(saved(workbook)))
    names = [event.name for event in stream if isinstance(event, events.StartContainer)]
    assert names == ["Sheet", "Empty", "Offset"]
    assert grids(stream) == [[["a"]], [], [["", ""], ["", "b"]]]


def test_what_a_merge_hides_stays_hidden():
    workbook = workbook_of(["a", "x", "b"], ["y", "z", "c"])
    workbook.active.merged_cells.add("A1:B2")
    data = saved(workbook)
    assert grid(parse_xlsx(data)) == [["a", "", "b"], ["", "", "c"]]


@pytest.mark.parametrize("address", ["XFD1048576", "CA1000000"])
def test_sparse_workbook_is_refused(address):
    workbook = workbook_of(["a"])
    workbook.active[address] = 1
    with pytest.raises(PageError, match=f"{address}.*limit"):
        list(parse_xlsx(saved(workbook)))


def test_far_cell_with_only_a_style_is_harmless():
    workbook = workbook_of(["a"])
    workbook.active["XFD1048576"].number_format = "0.0"
    assert grid(parse_xlsx(saved(workbook))) == [["a"]]


def test_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(xlsx_limits, "MAX_UNPACKED", 2**20)
    original = zipfile.ZipFile(io.BytesIO(saved(workbook_of(*[["x"]] * 100))))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as repacked:
        for name in set(original.namelist()) - {"xl/sharedStrings.xml"}:
            shared = re.sub(rb't="inlineStr">.*?</is>', b't="s"><v>0</v>', original.read(name))
            repacked.writestr(name, shared)
        repacked.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
    with pytest.raises(PageError, match="limit of 1 MiB"):
        list(parse_xlsx(file.getvalue()))


@pytest.mark.parametrize("data", [b"", b"a,b\n", b"PK\x05\x06" + bytes(18)])
def test_bad_workbook(data):
    with pytest.raises(PageError, match="workbook"):
        list(parse_xlsx(data))


def test_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ImportError, match=r"pip install .*\[xlsx\]"):
        parse_xlsx(b"")


def test_a_formula_that_was_never_calculated_is_not_an_empty_cell():
    data = saved(workbook_of([2, "=A1*2", None, 1], ["=B1"]))
    assert grid(parse_xlsx(data)) == [
        ["2", "#UNCALCULATED!", "", "1"],
        ["#UNCALCULATED!", "", "", ""],
    ]
