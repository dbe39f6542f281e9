"""Commands given what people type by mistake, and pages that need more than their markup."""

import gzip
import json
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from shop import page, responses, save_archive, save_pages

from structominer.cli import main

POSTS = """
from structominer import *

class Post(Document):
    title = TextField(css="h1")
    board = TextField(Context("board"))
    day = DateField(css="b")

class Stars(Document):
    reviews = StructuredListField(css="li", structure=dict(stars=IntField(css="b")))
"""
OUTSIDE = ["--context", "board=Tea", "--fetched", "2026-03-05T10:00Z"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.delitem(sys.modules, "posts", raising=False)
    Path("posts.py").write_text(POSTS)
    Path("old.html").write_text("<h1>Oolong</h1><b>2 days ago</b>")
    Path("new.html").write_text("<h2>Oolong</h2><b>2 days ago</b>")
    save_pages(Path("pages"), 2)
    save_archive(Path("crawl.warc.gz"), responses(range(3)))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("extrct", "Did you mean 'extract'?"),
        ("discover old.html -o rows.csv", "-o saves the class"),
        ("learn old.html new.html title=Oolong", "give one page first"),
        ("learn title=Oolong old.html", "give one page first"),
        ("table old.html -o rows.xlsx -f csv", "end it in .csv"),
        ("table crawl.warc.gz", ".warc files are not read"),
        ("explain shop:Product crawl.warc.gz", "such as --url https://shop.example/0/"),
        ("fixture add shop:Product crawl.warc.gz", "such as --url https://shop.example/0/"),
        ("explain shop:Product crawl.warc.gz --url https://shop.example/9/", "no page at https"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(command, message):
    before = set(Path().iterdir())
    result = run(*command.split())
    assert result.exit_code and message in result.stderr
    assert set(Path().iterdir()) <= before | {Path("__pycache__")}


@pytest.mark.parametrize("format", ["zip", "tar", "gztar"])
def test_a_tar_or_zip_file_is_refused_by_name(format):
    result = run("extract", "shop:Product", shutil.make_archive("saved", format, "pages"))
    assert "unpack this one" in result.stderr


def test_url_selects_a_page_of_an_archive():
    one = ["shop:Product", "crawl.warc.gz", "--url", "https://shop.example/1/"]
    assert "name: 'Café 1'" in run("explain", *one).stdout
    assert run("fixture", "add", *one).exit_code == 0
    assert Path("fixtures/shop.Product/1.html").read_bytes() == page(1).encode()
    snapshot = json.loads(Path("fixtures/shop.Product/1.json").read_bytes())
    assert (snapshot["url"], snapshot["values"]["name"]) == ("https://shop.example/1/", "Café 1")


def test_fixture_add_expands_a_glob():
    assert run("fixture", "add", "shop:Product", "pages/*.html").stdout.count("Saved") == 2


def test_explain_takes_a_path_as_a_summary_prints_it():
    Path("stars.html").write_text("<li><b>5</b>" * 8 + "<li><b>many</b>")
    result = run("explain", "posts.py:Stars", "stars.html", "reviews[].stars", "--items", "1")
    headings = [line for line in result.stdout.splitlines() if line.startswith("reviews")]
    assert headings == ["reviews[0].stars: 5", "reviews[8].stars: failed"]


def test_check_takes_values_from_outside_the_page():
    result = run("check", "posts.py:Post", "old.html", "--baseline", "b.json", "--update", *OUTSIDE)
    assert (result.exit_code, result.stderr) == (0, "")


def test_repair_takes_values_from_outside_the_page_or_asks_for_them():
    run("fixture", "add", "posts.py:Post", "old.html", *OUTSIDE)
    result = run("repair", "posts.py:Post", "new.html", *OUTSIDE)
    assert (result.exit_code, "no proposal" in result.stdout) == (0, False)
    advice = run("repair", "posts.py:Post", "new.html").stdout
    assert "give --context" in advice and "fetched=" in advice


def test_root_may_name_the_fixtures_folder_itself():
    options = ["--root", "tests/fixtures", *OUTSIDE]
    run("fixture", "add", "posts.py:Post", "old.html", *options)
    assert Path("tests/fixtures/posts.Post/old.html").is_file()
    assert run("repair", "posts.py:Post", "new.html", *options).exit_code == 0


def test_table_unpacks_a_csv_file_and_prints_csv_for_a_dash():
    Path("parts.csv.gz").write_bytes(gzip.compress(b"item;count\nbolt;12\n"))
    assert run("table", "parts.csv.gz", "-o", "-").stdout.split() == ["item,count", "bolt,12"]
