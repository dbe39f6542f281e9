import gzip
from pathlib import Path

import pytest

from structominer.loading import load_class
from structominer.testing.fixtures import Fixture, class_of
from structominer.testing.snapshots import Snapshot

PAGES = """
from structominer import Document, TextField, URLField
class Shop(Document):
    name = TextField(css="h1")
    link = URLField(css="a")
"""
PAGE = "<h1>Чайник</h1><a href='next'>more</a>"
FOLDER = Path("fixtures/pages.Shop")


@pytest.fixture
def add(cli):
    Path("pages.py").write_text(PAGES)
    Path("kettle.html").write_text(PAGE, encoding="utf-8")
    return lambda *arguments: cli("fixture", "add", "pages.py:Shop", *arguments)


def test_a_download_keeps_its_bytes_url_and_encoding(add, cli, server):
    server.pages["/p/tea%20pot.php?id=1"] = ("text/html; charset=koi8-r", PAGE.encode("koi8-r"))
    assert add(f"{server.url}/p/tea%20pot.php?id=1").exit_code == 0
    page = FOLDER / "tea-pot.html"
    assert page.read_bytes() == PAGE.encode("koi8-r")
    fixture = Fixture(load_class("pages.py:Shop"), page)
    assert fixture.snapshot.values == {"name": "Чайник", "link": f"{server.url}/p/next"}
    assert fixture.problem("name") is fixture.problem("link") is None
    assert "name: 'Чайник'" in cli("explain", "pages.py:Shop", page).output


def test_a_failed_download_saves_nothing(add, server):
    result = add(f"{server.url}/gone")
    assert (result.exit_code, "404" in result.stderr, FOLDER.exists()) == (1, True, False)


def test_a_password_stays_out_of_the_snapshot(add):
    add("kettle.html", "--url", "https://me:secret@shop.example/p/1")
    assert b"secret" not in (FOLDER / "kettle.json").read_bytes()
    assert Snapshot.load(FOLDER / "kettle.json").url == "https://shop.example/p/1"


def test_a_packed_page_is_saved_unpacked(add):
    Path("pot.html.gz").write_bytes(gzip.compress(PAGE.encode()))
    add("pot.html.gz")
    assert (FOLDER / "pot.html").read_bytes() == PAGE.encode()


def test_a_name_cannot_leave_the_folder(add):
    add("kettle.html", "--name", "../../up")
    assert sorted(path.name for path in FOLDER.iterdir()) == ["up.html", "up.json"]


@pytest.mark.parametrize(
    ("given", "saved"), [("NUL", "NUL-page"), ("हिंदी", "हिंदी"), ("cafe\u0301 2", "café-2")]
)
def test_a_name_suits_every_system(add, given, saved):
    add("kettle.html", "--name", given)
    assert (FOLDER / f"{saved}.html").exists()


def test_names_may_not_differ_only_in_case(add):
    add("kettle.html")
    assert "--name" in add("kettle.html", "--name", "Kettle").stderr
    assert len(list(FOLDER.iterdir())) == 2


def test_a_report_replaces_only_a_report(add, cli):
    Path("other.html").write_text("<p>A page")
    for _ in range(2):
        assert cli("explain", "pages.Shop", "kettle.html", "--html", "report.html").exit_code == 0
    for name in ("other.html", "pages.py"):
        assert "overwrite" in cli("explain", "pages.Shop", "--html", name, "kettle.html").stderr
    assert Path("other.html").read_text() == "<p>A page"


def test_a_fixture_is_replaced_only_by_force(add):
    add("kettle.html")
    Path("kettle.html").write_text(PAGE.replace("Чайник", "Pot"))
    assert "--force" in add("kettle.html").stderr
    assert Snapshot.load(FOLDER / "kettle.json").values["name"] == "Чайник"
    assert add("kettle.html", "--force").exit_code == 0
    assert Snapshot.load(FOLDER / "kettle.json").values["name"] == "Pot"


def test_a_failed_field_is_reported_and_not_recorded(add):
    Path("kettle.html").write_text("<h1>Pot</h1>")
    result = add("kettle.html")
    assert result.exit_code == 1
    assert "link: failed" in result.stderr
    assert Snapshot.load(FOLDER / "kettle.json").values == {"name": "Pot"}


@pytest.mark.parametrize("root", [".", "tests", "shop"])
def test_the_folder_leads_back_to_the_class(add, cli, root):
    Path("shop").mkdir()
    Path("pages.py").rename("shop/stores.py")
    cli("fixture", "add", "shop/stores.py:Shop", "kettle.html", "--root", root)
    (folder,) = Path(root, "fixtures").iterdir()
    assert class_of(folder, Path.cwd()) is load_class("shop/stores.py:Shop")


@pytest.mark.parametrize("address", ["pages:Shop", "pages.Shop", "./pages.py::Shop"])
def test_each_spelling_of_a_class_gives_the_same_folder(add, cli, address):
    assert cli("fixture", "add", address, "kettle.html").exit_code == 0
    assert (FOLDER / "kettle.json").exists()


def test_mistakes_name_the_argument(add, cli):
    Path("empty.html").touch()
    assert "name a class as" in cli("explain", "kettle.html", "pages.Shop").stderr
    assert "empty.html: the page is empty" in cli("explain", "pages.Shop", "empty.html").stderr


def test_a_file_alone_lists_its_classes(add, cli):
    assert "pages.py:Class; it has Shop" in cli("explain", "pages.py", "kettle.html").stderr


@pytest.mark.parametrize(
    ("file", "address"),
    [("site.py", "site.Shop"), ("email/__init__.py", "email/__init__.py:Shop")],
)
def test_a_module_may_have_a_name_that_is_taken(add, cli, file, address):
    Path(file).parent.mkdir(exist_ok=True)
    Path("pages.py").rename(file)
    assert cli("fixture", "add", address, "kettle.html").exit_code == 0
    (folder,) = Path("fixtures").iterdir()
    assert class_of(folder, Path.cwd()) is load_class(address)


def test_several_pages_and_standard_input(add, cli):
    result = cli("fixture", "add", "pages.Shop", "kettle.html", "-", input=PAGE)
    assert result.exit_code == 0
    assert sorted(path.stem for path in FOLDER.glob("*.json")) == ["kettle", "page"]


def test_two_pages_of_one_name_do_not_replace_each_other(add):
    Path("kettle.htm").write_text(PAGE.replace("Чайник", "Pot"))
    assert "two pages are called kettle" in add("kettle.html", "kettle.htm", "--force").stderr
    assert Snapshot.load(FOLDER / "kettle.json").values["name"] == "Чайник"


def test_a_table_is_read_from_a_url(cli, server):
    server.pages["/a"] = (
        "text/html; charset=koi8-r",
        "<table><tr><th>x<tr><td>Чай".encode("koi8-r"),
    )
    server.pages["/b.csv"] = ("text/csv", "x\nЧай\n".encode())
    for path in server.pages:
        assert cli("table", server.url + path, "-f", "jsonl").stdout == '{"x": "Чай"}\n'


def test_a_json_page_is_kept_beside_its_snapshot_with_its_time_and_context(cli, tmp_path):
    (tmp_path / "api.py").write_text(
        "from structominer import *\n"
        "class Post(Document):\n"
        "    day = DateField(JSON('when'), locale='en')\n"
        "    board = TextField(Context('board'))\n"
    )
    (tmp_path / "post.json").write_text('{"when": "yesterday"}')
    options = ["--fetched", "2026-03-05T12:00Z", "--context", "board=Tea"]
    assert cli("fixture", "add", "api.py:Post", "post.json", *options).exit_code == 0
    page = tmp_path / "fixtures/api.Post/post.page.json"
    assert sorted(path.name for path in page.parent.iterdir()) == ["post.json", page.name]
    fixture = Fixture(class_of(page.parent, tmp_path), page)
    assert str(fixture.expected["day"]) == "2026-03-04"
    assert (fixture.problem("day"), fixture.problem("board")) == (None, None)
    assert "board: 'Tea'" in cli("explain", "api.py:Post", page).output


def test_explain_adds_to_a_fixtures_context_and_refuses_its_snapshot(add, cli):
    fields = '    shop = TextField(Context("shop"))\n    town = TextField(Context("town"))\n'
    Path("pages.py").write_text(PAGES.replace("import ", "import Context, ") + fields)
    add("kettle.html", "--context", "shop=Pots", "--context", "town=Leeds")
    output = cli(
        "explain", "pages.py:Shop", FOLDER / "kettle.html", "--context", "town=York"
    ).output
    assert "shop: 'Pots'" in output
    assert "town: 'York'" in output
    assert "is a snapshot" in cli("explain", "pages.py:Shop", FOLDER / "kettle.json").stderr
