import json
import pickle
from pathlib import Path

import pytest

from structominer import HTMLTemplate, NoMatch, Template
from structominer.errors import PageError, SchemaError

STORED = Path(__file__).with_name("stored_format_1.json")


def learned(*samples, kind=Template, tolerance=1):
    template = kind(tolerance)
    for sample in samples:
        template.learn(sample)
    return template


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "<i>a and b</i>",
            "does not start with '<b>'; at line 1, column 1 it has '<i>a and b</i>'",
        ),
        ("<b>a or b</b>", "does not have ' and '; at line 1, column 4 it has 'a or b</b>'"),
        (
            "<b>a and b</i>",
            "does not end with '</b>'; after the other literals it ends with 'b</i>'",
        ),
    ],
)
def test_no_match_names_the_literal_and_the_text_near_it(text, message):
    with pytest.raises(Template.NoMatch) as caught:
        learned("<b>this and that</b>", "<b>alex and sue</b>").extract(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("place", range(3))
def test_no_match_shows_where_a_long_literal_differs(place):
    literals = [f"{sign * 100}\nold{sign * 100}" for sign in "-=+"]
    template = learned("X".join(literals), "Y".join(literals))
    literals[place] = literals[place].replace("old", "new")
    with pytest.raises(NoMatch, match=r"old.*new"):
        template.extract("Z".join(literals))


def test_a_template_without_holes_fits_only_its_sample():
    assert learned("same").extract("same") == ()
    with pytest.raises(NoMatch, match="no hole for ' again'"):
        learned("same").extract("same again")


def test_misuse_is_named():
    with pytest.raises(NoMatch, match="learned no sample"):
        Template().extract("")
    with pytest.raises(TypeError, match="decode"):
        Template().learn(b"bytes")
    with pytest.raises(SchemaError, match="tolerance"):
        Template(-1)
    with pytest.raises(SchemaError, match="1 holes, but there are 2 names"):
        learned("is a", "is b").extract_dict("is c", ("x", "y"))
    with pytest.raises(SchemaError, match="two holes are named 'x'"):
        learned("a is a", "b is b").extract_dict("c is c", ("x", "x"))


@pytest.mark.parametrize(
    "ignored",
    [
        "<script>if (a < b) '</p>'</script>",
        '<SCRIPT type="x">\n</Script >',
        "<style>p {}</style><noscript><style></style></noscript>",
    ],
)
def test_html_templates_ignore_scripts_and_styles(ignored):
    template = learned(f"<p>{ignored}one</p>", "<p>2</p>", kind=HTMLTemplate)
    assert template.as_text("!") == "<p>!</p>"
    assert template.extract(f"{ignored}<p>x</p><script>unclosed") == ("x",)


def test_what_only_looks_like_a_script_stays():
    markup = "<!-- <script> --><script-list>a</script-list><styles>"
    assert HTMLTemplate().clean(markup) == markup


@pytest.mark.parametrize("kind", [Template, HTMLTemplate])
def test_saved_and_pickled_templates_go_on_learning(kind, tmp_path):
    odd = "\0\x1f😀\ud83d" + "\ude00"
    template = learned(f"{odd} a, end", f"{odd} b, end", kind=kind)
    template.save(tmp_path / "t.json")
    for twin in (Template.load(tmp_path / "t.json"), pickle.loads(pickle.dumps(template))):
        assert (type(twin), twin.tolerance, twin.version) == (kind, 1, 2)
        assert twin.literals == template.literals
        twin.learn(f"{odd} c, END")
        assert twin.as_text("!") == f"{odd} !, !"


def test_a_saved_template_keeps_none_of_the_values(tmp_path):
    learned("user: ann", "user: Zoë4711").save(tmp_path / "t.json")
    assert json.loads((tmp_path / "t.json").read_bytes())["hole_shapes"] == ["aaa0000"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_still_loads(encoding, tmp_path):
    (tmp_path / "t.json").write_text(STORED.read_text(encoding="utf-8"), encoding=encoding)
    template = Template.load(tmp_path / "t.json")
    assert template.extract("<p>Né en 1952 à Lyon</p><script></script>") == ("2", "Lyon")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{", "<", "not JSON"),
        ("structominer-", "", "not a saved template"),
        ('version": 1', 'version": 2', "format version 2.*upgrade"),
        ('" à "', "7", "damaged"),
        ('"0",', "", "damaged"),
    ],
)
def test_other_files_are_refused(old, new, message, tmp_path):
    (tmp_path / "t.json").write_bytes(STORED.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(SchemaError, match=message):
        Template.load(tmp_path / "t.json")


def test_from_directory_reads_files_however_they_were_saved(tmp_path):
    (tmp_path / "a.txt").write_bytes("Café\nnaïve: one\n".encode())
    (tmp_path / "b.txt").write_bytes("Café\r\nnaïve: 2\r\n".encode("utf-16"))
    (tmp_path / ".DS_Store").write_bytes(b"\0\0\0\1")
    (tmp_path / "empty").mkdir()
    assert Template.from_directory(tmp_path).as_text("!") == "Café\nnaïve: !\n"
    with pytest.raises(PageError, match="no file"):
        Template.from_directory(tmp_path / "empty")
