from pathlib import Path

import pytest
from click.testing import CliRunner

from structominer.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["template", *arguments])


@pytest.fixture(autouse=True)
def saved_template(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.html").write_text("<p>\x1bAnn, 1954</p>\n")
    Path("b.html").write_text("<p>\x1bBob, 1957</p>\n")
    Path("c.html").write_bytes("<p>\x1bZoë, 1952</p>\r\n".encode("utf-16"))
    assert run("learn", "a.html", "b.html", "-o", "t.json").output == "t.json: 2 holes, 2 samples\n"


def test_show_marks_holes_and_spells_out_control_characters():
    assert run("show", "t.json", "--exact").output == "<p>\\x1b{{1}}, 195{{2}}</p>\n"
    assert run("show", "t.json").output == "<p>\\x1b{{1}}, {{2}}</p>\n"
    assert "\x1b[43m{{1}}\x1b[0m" in run("show", "t.json", "--color").output


def test_extract():
    assert run("extract", "t.json", "c.html").output == '["Zoë", "1952"]\n'
    assert run("extract", "t.json", "c.html", "--exact").output == '["Zoë", "2"]\n'
    named = run("extract", "t.json", "c.html", "--names", ",year")
    assert named.output == '{"year": "1952"}\n'


@pytest.mark.parametrize("ending", ["", "\n\n", "\r\n  \r\n"])
def test_blank_lines_at_the_end_of_a_file_do_not_count(ending):
    Path("d.html").write_bytes(f"<p>\x1bEve, 1950</p>{ending}".encode())
    assert run("extract", "t.json", "d.html").output == '["Eve", "1950"]\n'


def test_a_file_that_does_not_fit_is_reported_and_the_rest_go_on():
    Path("other.html").write_text("<div>")
    result = run("extract", "t.json", "other.html", "missing.html", "a.html")
    assert (result.exit_code, result.stdout) == (1, '["Ann", "1954"]\n')
    assert "other.html: the text does not start with" in result.stderr
    assert "No such file" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "a.html"], "not a saved template"),
        (["extract", "t.json", "a.html", "--names", "x"], "2 holes, but there are 1 names"),
        (["learn", "a.html", "b.html", "-o", "b.html"], "both a sample and the output"),
        (["learn", "-o", "a.html", "b.html", "c.html"], "a.html is not a template"),
    ],
)
def test_mistakes_get_a_message(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 1
    assert message in result.stderr
