import gc
import gzip
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from structominer import Document, ListField, PageError, TextField, parse


class Heading(Document):
    title = TextField(css="h1")


@pytest.mark.parametrize("prepare", [str, parse], ids=["pruned", "whole"])
@pytest.mark.parametrize(
    ("start", "piece", "times", "end"),
    [
        ("", "<div>", 100_000, ""),
        ("<div>" * 40_000, "</span></p>a</li>", 40_000, ""),
        ("<span><div>" + "<b>" * 40_000, "<i></span></i>", 40_000, ""),
        ("", "a</html>", 200_000, ""),
        ("<script>", "<h1>", 5_000_000, "</script>"),
        ("<p>", "\ud800", 1, "</p>"),
    ],
    ids=["nesting", "strays", "outranked strays", "ends", "script", "surrogate"],
)
def test_a_value_after_extreme_markup(prepare, start, piece, times, end):
    page = f"{start}{piece * times}{end}<h1>Kettle</h1>"
    assert Heading(prepare(page))["title"] == "Kettle"


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ("<b>" * 40_000, "</x{}>"),
        ("<p>" + "".join(map("<b id={}>".format, range(400))), "<p>{}"),
        ("<p", " a{}"),
        ("<body", " a{}"),
    ],
    ids=["end tags", "reopened elements", "attributes", "attributes of the body"],
)
def test_markup_that_would_take_quadratic_time_is_refused(start, piece):
    with pytest.raises(PageError, match="too long to parse"):
        Heading(start + "".join(map(piece.format, range(100_000))) + ">")


def test_half_a_million_items():
    class Items(Document):
        entries = ListField(css="li", item=TextField())

    texts = [str(number) for number in range(500_000)]
    assert Items("<li>" + "<li>".join(texts))["entries"] == texts


def test_a_page_past_the_limit_is_refused():
    with pytest.raises(PageError, match="limit"):
        Heading(b"<p>x" * 50_000_000)


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "page.html.gz"
    path.write_bytes(gzip.compress(b"<p>x" * 250_000) * 5_000)
    with pytest.raises(PageError, match="limit"):
        Heading(path)


@pytest.mark.parametrize("attempt", range(10))
def test_eight_threads_share_the_first_use_of_a_class(attempt):
    class Fresh(Document):
        weight = TextField(f'//th[contains(., "Weight {attempt}")]/following-sibling::td[1]')

    together = Barrier(8)

    def read(number):
        row = f"<tr><th>Weight {attempt}</th><td>{number} kg</td></tr>"
        page = "<p>filler</p>" * 2_000 + f"<table>{row}</table>"
        together.wait(timeout=30)
        return Fresh(page)["weight"]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, range(8))) == [f"{number} kg" for number in range(8)]


def test_pages_in_a_loop_leave_no_objects_behind():
    def blocks_after(pages):
        for number in range(pages):
            assert Heading("<p>filler</p>" * 400 + f"<h1>{number}</h1>")["title"] == str(number)
        gc.collect()
        return sys.getallocatedblocks()

    settled = blocks_after(1_000)
    assert blocks_after(10_000) - settled < 1_000
