import json
from datetime import date
from decimal import Decimal

import pytest
from click.testing import CliRunner

from structominer.cli import main
from structominer.learning.notation import read_assignments
from structominer.loading import load_class

PAGE = "<h1>{}</h1><p class=price>${}</p><ul class=tags><li>new<li>red</ul>"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.html").write_text(PAGE.format("Kettle", "19.99"))
    (tmp_path / "site/b.html").write_text(PAGE.format("Pan\x9b2J\x85", "5"), encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(main, ["learn", *arguments])


def test_it_prints_and_saves_the_class(run, tmp_path):
    arguments = [
        "site/a.html",
        "title=Kettle",
        "price=19.99",
        "tags=new",
        "tags=red",
        "-o",
        "pages.py",
        "-u",
        "site",
    ]
    result = run(*arguments)
    assert result.output.startswith((tmp_path / "pages.py").read_text())
    assert '# site/b.html: {"title": "Pan\\x9b2J", "price": "5"' in result.output
    assert result.output.count("# site/a.html") == 1
    compile(result.output, "output", "exec")
    document = load_class("pages.py:Learned")(PAGE.format("Pot", "7.50"))
    assert document == {"title": "Pot", "price": Decimal("7.5"), "tags": ["new", "red"]}
    assert "pass --force" in run(*arguments).output
    assert run(*arguments, "--force").exit_code == 0


@pytest.mark.parametrize("option", [["--examples"], []])
def test_examples_come_from_a_file(run, tmp_path, option):
    lines = [
        {"page": "a.html", "values": {"price": 19.99}},
        {"page": "b.html", "values": {"price": 5}},
    ]
    text = "\r\n\r\n".join(map(json.dumps, lines))
    (tmp_path / "site/examples.jsonl").write_text(text, encoding="utf-8-sig")
    result = run(*option, "site/examples.jsonl", "--name", "Product")
    assert 'class Product(Document):\n    price = DecimalField(css=".price")' in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a PAGE"),
        (["site/a.html"], "give a PAGE"),
        (["site", "title=Kettle"], "is a folder"),
        (["site/c.html", "title=Kettle"], "No such file"),
        (["site/a.html", "title=Big", "Kettle"], "'Kettle' is not NAME=VALUE"),
        (["site/a.html", "title=Ketle"], "the nearest text is 'Kettle'"),
        (["site/a.html", "price:int=x"], "'x' is no int"),
        (["-e", "site/a.html"], "line 1: not JSON"),
    ],
)
def test_mistakes_are_explained(run, arguments, message):
    result = run(*arguments)
    assert result.exit_code != 0
    assert message in result.output


def test_values_are_typed_by_their_look():
    written = "a=12 b=1.50 c=2024-03-05 d=01234 e=9780312605391 f:text=1984 g=1 g=2.5 og:title=x=y"
    assert repr(read_assignments(written.split())) == repr(
        {
            "a": 12,
            "b": Decimal("1.50"),
            "c": date(2024, 3, 5),
            "d": "01234",
            "e": "9780312605391",
            "f": "1984",
            "g": [Decimal(1), Decimal("2.5")],
            "og:title": "x=y",
        }
    )


@pytest.mark.parametrize("arrange", [lambda one: one, lambda one: [one, one]])
def test_examples_may_be_indented_json(run, tmp_path, arrange):
    example = {"page": "site/a.html", "values": {"price": 19.99}}
    (tmp_path / "examples.json").write_text(json.dumps(arrange(example), indent=2))
    assert 'price = DecimalField(css=".price")' in run("-e", "examples.json").output


def test_values_are_for_one_page(run):
    assert "holds several pages" in run("site/*.html", "title=Kettle").output
