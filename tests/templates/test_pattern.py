import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from structominer import Pattern
from structominer.errors import ConversionError, SchemaError
from structominer.templates.pattern_search import SegmentScanner
from structominer.templates.pipes import clean_html

ROWS = """
<tr class="even">
  <br>
  <p>value 1</p>
</tr>
<tr class="odd">
  <p>value 2</p>
</tr>
<tr class="even">
  <p><p>value 3</p></p>
  <br>
</tr>
<tr class="odd">
  <p>value 4</p>
</tr>
"""


@pytest.mark.parametrize("html", [ROWS, re.sub(r"\n\s*", "", ROWS), ROWS.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("body", "third"),
    [
        ("{{re.ignore}}\n<p>{{value}}</p>\n{{re.ignore}}", "<p>value 3"),
        ("{{value|clean_html}}", "value 3"),
        ("{{\n|assign\n}}", "value 3"),
    ],
)
def test_the_templates_of_the_original(body, third, html):
    context = {"assign": lambda text: {"value": clean_html(text)}}
    pattern = Pattern('\n<tr class="{{/odd|even/}}">\n' + body + "\n</tr>\n", context)
    values = ["value 1", "value 2", third, "value 4"]
    assert pattern.findall(html) == [{"value": value} for value in values]


@pytest.mark.parametrize(
    ("text", "html", "record"),
    [
        (r"<b>{{n:/\d{2}/}}{{rest}}</b>", "<b>x</b><b> 12 kg</b>", {"n": "12", "rest": "kg"}),
        (r"on {{day:/(\d+)/(\d+)/|trim}}.", "on 3/4.", {"day": "3/4"}),
        ("<b>{{x:/yes/i}}</b>", "<b>YES</b>", {"x": "YES"}),
        ("{{re.tag}} {{x}} {{re.tag}}", '<a title="a>b">it</a>', {"x": "it"}),
        ("{{code}}: {{x:code}};", "AB: cd;", {"x": "cd"}),
        ("<p>{{x|remove_tags|trim}}</p>", "<p><b> a < b</b></p>", {"x": "a < b"}),
        ("<p>{{x|clean_html}}</p>", "<p>a<br>b &amp; <i>c</i>d</p>", {"x": "a b & cd"}),
        ('<p>{{x|split_by(",")|remove_tags}}</p>', "<p>a, <i>b</i></p>", {"x": ["a", "b"]}),
        ('<p>{{x|split_by("|}})")}}</p>', "<p>a|}})b</p>", {"x": ["a", "b"]}),
        ("<p>{{x|split_by_tags}}</p>", "<p>a<br> <br>b</p>", {"x": ["a", "b"]}),
        ("<p>{{ x | int | times(3) }}</p>", "<p>4</p>", {"x": 12}),
        ("# {{ not a hole\n<p>\n  # nor this }}\n#{{y}}\n{{x}} #1</p>", "<p>a #1</p>", {"x": "a"}),
        ('{"a": {{{x}}}}', '{"a": {5}}', {"x": "5"}),
        (
            "<td>{{a}}</td><td>{{b}}<br/></td>",
            "<td>1</td>\n<td> 2<br /></td>",
            {"a": "1", "b": "2"},
        ),
        ("<b>{{a}} {{b}}</b>", "<b>\n Ann\n  Lee </b>", {"a": "Ann", "b": "Lee"}),
        ("<b>{{a}} - {{b}}</b>", "<b>Jean-Luc - x</b>", {"a": "Jean-Luc", "b": "x"}),
        ("<b>Price: {{a}}</b>", "<b>Price:5</b>", {"a": "5"}),
        ('<a href="{{a}}" {{re.ignore}}>', '<a href="x">', {"a": "x"}),
        ("{{re.ignore}} <b>{{a}}</b> {{re.ignore}} {{re.ignore}}", "<b>x</b>", {"a": "x"}),
        ("{{a}} by {{b}}", "Emma by Jane Austen", {"a": "Emma", "b": "Jane Austen"}),
        ("a b{{x}}.", "ab1.", None),
    ],
)
def test_search(text, html, record):
    context = {"code": re.compile("(?i)[a-z]{2}"), "int": int, "times": lambda n, by: n * by}
    assert Pattern(text, context).search(html) == record


def test_a_last_hole_runs_to_the_next_match():
    records = Pattern("Name: {{name}}\nAge: {{age}}").findall("Name: A\nAge: 1\nName: B\nAge: 22")
    assert records == [{"name": "A", "age": "1"}, {"name": "B", "age": "22"}]


def test_an_element_never_borrows_from_its_neighbour():
    pattern = Pattern("<li><b>{{name}}</b>{{re.ignore}}<i>{{price}}</i></li>")
    html = "<li><b>free</b></li><li><b>tea</b><ul><li>hot</li></ul><i>3</i></li>"
    assert pattern.findall(html) == [{"name": "tea", "price": "3"}]


@given(st.lists(st.text("ab", min_size=1, max_size=3), min_size=2, max_size=4), st.text("abc"))
def test_wildcards_are_lazy(literals, text):
    holes = [f"{{{{h{i}}}}}{literal}" for i, literal in enumerate(literals[1:])]
    records = Pattern(literals[0] + "".join(holes)).findall(text)
    expected = re.finditer("(.*?)".join(literals), text)
    assert [tuple(record.values()) for record in records] == [m.groups() for m in expected]


@pytest.mark.parametrize("wildcard", ["{{re.ignore}}", "{{/.*?/}}"])
def test_many_wildcards_fail_without_backtracking(wildcard):
    assert Pattern(f"<td>{wildcard}" * 20 + "</table>").findall("<td>x" * 100_000) == []


PIECES = ["<p>", "</p>", "</P>", "<", ">", "/", '"', "a", "b", "1", "-", "^", "]", " ", "\n\xa0"]
REGEXES = [r"\d+", "a|ab", "[a-b]*", "(a)(b)?", r"\S+", "a b", "[^<]+", "(?<=a)b", "(?P<x>1)"]
HOLES = ["{{N}}", "{{N}}", "{{N|trim}}", "{{re.ignore}}", "{{re.tag}}"]
HOLES += ["{{N:/" + regex + "/}}" for regex in REGEXES]


@given(
    st.lists(st.sampled_from(PIECES) | st.sampled_from(HOLES), min_size=1, max_size=7),
    st.booleans(),
    st.data(),
)
def test_findall_gives_what_a_scan_does(parts, is_element, data):
    parts = ["<p>", *parts, "</p>"] if is_element else parts
    try:
        pattern = Pattern("".join(part.replace("N", f"n{at}") for at, part in enumerate(parts)))
    except SchemaError:
        return
    noise = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
    near = (noise if part in HOLES else st.sampled_from([part, part, f"{part} "]) for part in parts)
    html = "".join(data.draw(st.lists(st.tuples(*near).map("".join) | noise, max_size=5)))
    records = pattern._records(
        list(SegmentScanner(pattern._compiled, " ".join(html.split())).matches())
    )
    assert (pattern.findall(html), pattern.search(html)) == (records, next(iter(records), None))


@pytest.mark.parametrize(
    ("text", "html", "records"),
    [
        ("<p>{{a:/x*/}} b</p>", "<p>\n b</p>", [{"a": ""}]),
        ("<p>{{a:/x y/}}</p>", "<p>x\n y</p>", [{"a": "x y"}]),
        ("<p>{{a}}</p>", "<p>x\xa0\ty </p><p>z</p><p>", [{"a": "x y"}, {"a": "z"}]),
    ],
)
def test_findall_reads_any_whitespace_as_one_space(text, html, records):
    assert Pattern(text).findall(html) == records


def test_an_element_may_have_a_wildcard_for_its_attributes():
    html = "<path d=1></path><p>Tea</p><p class=x>Rum <b>9</b></p>"
    assert Pattern("<p{{re.ignore}}>{{name}}<b>{{n}}</b></p>").findall(html) == [
        {"name": "Rum", "n": "9"}
    ]


def test_a_wildcard_runs_past_any_number_of_tags():
    html = "<b>1</b>.<b>2" + "<br>" * 5000 + "</b>.<b>3</b>."
    assert [one["n"][0] for one in Pattern("<b>{{n}}</b>.").findall(html)] == ["1", "2", "3"]


def test_elements_that_all_lack_a_part_are_searched_once():
    html = "<li>x</li>" * 30_000 + "<li><i>1</i></li>"
    assert Pattern("<li>{{re.ignore}}<i>{{n}}</i></li>").findall(html) == [{"n": "1"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<p>\n  {{name</p>", "line 2, column 3: this {{ is never closed"),
        ("# note\n<p>{{a|nope}}</p>", "line 2, column 8: no pipe is named 'nope'"),
        ("<p>{{a:/ab(/}}</p>", "line 1, column 11: bad regular expression"),
        ("<p>{{}}</p>", "column 4: the hole is empty"),
        ("<p>{{a b}}</p>", "expected | or }}"),
        ("<p>{{a:}}</p>", "expected a regular expression"),
        ("<p>{{a|}}</p>", "expected the name of a pipe"),
        ("<p>{{re.nope}}</p>", "no regex is named 're.nope'"),
        ("<p>{{a}}{{b}}</p>", "column 9: two wildcards stand side by side"),
        ("<p>{{a}},{{a}}</p>", "column 10: a second hole is named 'a'"),
        ("<p>{{a|split_by}}</p>", "split_by: missing a required argument"),
        ("<p>{{a|split_by(open)}}</p>", "arguments are quoted text or numbers"),
        ("<p>{{__import__('os')}}</p>", "expected | or }}"),
        (r"<p>{{/(a)\1/}}</p>", "refer to a group by name"),
        ("{{a}}", "nothing to look for"),
        ("", "nothing to look for"),
    ],
)
def test_a_bad_pattern_says_where(text, message):
    with pytest.raises(SchemaError, match=re.escape(message)):
        Pattern(text)


def test_a_merging_pipe_must_return_a_dict():
    with pytest.raises(ConversionError, match="returned str"):
        Pattern("<p>{{|trim}}</p>").findall("<p>x</p>")


def test_pickling():
    pattern = pickle.loads(pickle.dumps(Pattern('<p>{{x|split_by(",")}}</p>')))
    assert pattern.findall("<p>a,b</p>") == [{"x": ["a", "b"]}]


@pytest.mark.parametrize("pattern", ["<h2>{{a}}<b>{{b}}</b>", "<li>{{a}}<b>{{b}}</b></li>"])
def test_a_wildcard_passes_any_number_of_false_starts(pattern):
    values = ["x", "<i>" * 5000, "y", "<i>" * 2001, "z"]
    page = "".join(pattern.replace("{{a}}", a).replace("{{b}}", "1") for a in values)
    assert Pattern(pattern).findall(page) == [{"a": a, "b": "1"} for a in values]
