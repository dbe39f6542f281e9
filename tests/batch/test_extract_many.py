import gzip
import io
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from datetime import datetime
from decimal import Decimal

import httpx
import pytest
from helpers import document
from shop import Product, http, page, record, responses, save_archive, save_pages

import structominer
from structominer import (
    Context,
    ElementField,
    FieldError,
    PageError,
    Source,
    TextField,
    find_pages,
)

both = pytest.mark.parametrize("jobs", [1, 2])


@pytest.fixture(autouse=True)
def forking(monkeypatch):
    """Workers are forked, whatever threads other tests have left, unless a test says otherwise."""

    def choose(can_fork):
        monkeypatch.setattr("structominer.batch.workers._can_fork", lambda: can_fork)

    choose(True)
    return choose


def names(results):
    return [result.values and result.values["name"] for result in results]


@both
def test_results_come_in_order_with_their_inputs(jobs):
    pages = [page(number) for number in range(600)]
    results = list(Product.extract_many(pages, jobs=jobs))
    assert [result.values for result in results] == [Product(one).to_dict() for one in pages]
    assert all(result.input is one for result, one in zip(results, pages, strict=True))
    assert (results[7].source, results[7].ok) == ("<input 7>", True)
    assert not multiprocessing.active_children()


def test_pages_of_any_size_reach_the_workers():
    pages = [page(number) + " " * size for number, size in enumerate([0, 9_000_000, 3_000_000] * 3)]
    assert names(Product.extract_many(pages, jobs=2)) == [f"Café {n}" for n in range(9)]


@both
def test_a_bad_page_loses_no_other(jobs, tmp_path):
    pages = [page(0), b"", "<h1>No price</h1><a href=x>x</a>", tmp_path / "gone", 5, page(1)]
    results = list(Product.extract_many(pages, jobs=jobs))
    assert names(results) == ["Café 0", None, None, None, None, "Café 1"]
    empty, field, gone, number = (result.errors[0] for result in results[1:5])
    assert isinstance(field, FieldError) and field.path == "price"
    assert [str(empty), str(gone)] == ["the page is empty", "No such file or directory"]
    assert "cannot read a page from int" in str(number)


def test_without_strict_a_failed_page_keeps_its_other_values():
    (result,) = Product.extract_many(["<h1>Pot</h1>"], strict=False)
    assert (result.values["name"], result.values["price"], result.ok) == ("Pot", None, False)


@both
def test_every_kind_of_input(jobs, tmp_path):
    packed = tmp_path / "a.html.gz"
    packed.write_bytes(gzip.compress(page(0).encode()))
    response = httpx.Response(
        200,
        content=page(1).encode("utf-16-le"),
        headers={"Content-Type": "text/html; charset=utf-16le"},
        request=httpx.Request("GET", "https://own.example/"),
    )
    pair, tree = (page(2), "https://pair.example/"), structominer.parse(page(3))
    inputs = [packed, response, pair, tree, io.BytesIO(page(4).encode())]
    results = list(Product.extract_many(inputs, jobs=jobs, url="https://else.example/"))
    assert names(results) == [f"Café {number}" for number in range(5)]
    hosts = [result.values["link"].split("/")[2].partition(".")[0] for result in results]
    assert hosts == ["else", "own", "pair", "else", "else"]
    assert [result.source for result in results[:3]] == [str(packed), str(response.url), pair[1]]


@both
def test_an_endless_iterator_is_read_only_a_little_ahead(jobs):
    counter = itertools.count()
    with Product.extract_many(map(page, counter), jobs=jobs) as batch:
        assert next(counter) == 0
        assert names(itertools.islice(batch, 3000))[-1] == "Café 3000"
    assert next(counter) < 5000
    assert not multiprocessing.active_children()


@both
def test_an_iterator_that_raises_loses_no_earlier_page(jobs):
    def pages():
        yield from map(page, range(40))
        raise LookupError("the database is gone")

    results = []
    with pytest.raises(LookupError):
        results.extend(Product.extract_many(pages(), jobs=jobs))
    assert len(results) == 40


@pytest.mark.parametrize(
    ("end", "can_fork"),
    [(lambda: os._exit(3), True), (lambda: os.kill(os.getpid(), signal.SIGKILL), False)],
)
def test_only_the_page_that_kills_a_worker_is_lost(end, can_fork, forking):
    forking(can_fork)
    cls = document(name=TextField(css="h1", post=lambda v: end() if v == "Café 70" else v))
    results = list(cls.extract_many(map(page, range(200)), jobs=2))
    assert names(results) == [None if n == 70 else f"Café {n}" for n in range(200)]
    assert "worker process died" in str(results[70].errors[0])


def test_a_worker_that_dies_while_it_answers_gives_no_hang():
    def die_in_the_answer(value):
        if value == "Café 1":

            def half(connection, data):
                os.write(connection.fileno(), b"\0\0\1\0half")
                os._exit(1)

            multiprocessing.connection.Connection._send_bytes = half
        return value

    cls = document(name=TextField(css="h1", post=die_in_the_answer))
    assert names(cls.extract_many(map(page, range(3)), jobs=2)) == ["Café 0", None, "Café 2"]


@pytest.mark.parametrize(("jobs", "can_fork"), [(1, True), (2, True), (2, False)])
def test_a_stuck_page_fails_alone(jobs, can_fork, forking):
    forking(can_fork)
    stuck = {"Café 70": lambda: sum(range(10**12)), "Café 71": lambda: time.sleep(1000)}
    cls = document(name=TextField(css="h1", post=lambda v: stuck.get(v, int)() or v))
    results = list(cls.extract_many(map(page, range(200)), jobs=jobs, timeout=1))
    assert names(results) == [None if n in (70, 71) else f"Café {n}" for n in range(200)]
    assert "longer than the timeout of 1 seconds" in str(results[70].errors[0])
    assert not multiprocessing.active_children()


def test_only_workers_have_a_timeout_by_default(monkeypatch):
    monkeypatch.setattr("structominer.batch.runner.DEFAULT_TIMEOUT", 0.05)
    cls = document(name=TextField(css="h1", post=lambda value: time.sleep(1) or value))
    runs = [{"jobs": 1}, {"jobs": 2}, {"jobs": 2, "timeout": 0}]
    assert [next(cls.extract_many([page(0)], **run)).ok for run in runs] == [True, False, True]


def test_a_daemon_process_may_have_workers():
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def work():
        theirs.send(names(Product.extract_many([page(0), page(1)], jobs=2)))

    process = context.Process(target=work, daemon=True)
    process.start()
    process.join()
    assert ours.poll() and ours.recv() == ["Café 0", "Café 1"]


@both
def test_fetched_and_context_reach_every_page(jobs, tmp_path):
    class Stamp(Source):
        def find(self, scope, page):
            return [page.fetched.isoformat()]

        def __repr__(self):
            return "Stamp()"

    cls = document(name=TextField(Stamp()), shop=TextField(Context("shop")))
    dated = record(
        http(b"<p>a"), "", "response", "application/http", "WARC-Date: 2020-01-02T03:04:05Z"
    )
    response = httpx.Response(200, text="<p>a", headers={"Date": "Sun, 03 Jan 2021 00:00:00 GMT"})
    inputs = ["<p>a", save_archive(tmp_path / "a.warc", [dated, *responses([1])]), response]
    options = {"fetched": datetime(2026, 5, 6), "context": {"shop": "A"}}
    results = list(cls.extract_many(inputs, jobs=jobs, **options))
    given = "2026-05-06T00:00:00"
    assert names(results) == [
        given,
        "2020-01-02T03:04:05+00:00",
        given,
        "2021-01-03T00:00:00+00:00",
    ]
    assert {result.values["shop"] for result in results} == {"A"}


def test_a_value_that_cannot_travel_fails_only_its_page():
    cls = document(name=TextField(css="h1"), first=ElementField(css="li", optional=True))
    results = list(cls.extract_many(map(page, [0, 1, 3]), jobs=2))
    assert names(results) == ["Café 0", None, "Café 3"]
    assert "jobs=1" in str(results[1].errors[0])


def test_classes_defined_in_a_function_come_back_as_themselves():
    class Name(str):
        pass

    class Page(structominer.Document):
        name = TextField(css="h1", post=lambda value: Name(value))

    assert type(names(Page.extract_many([page(0)], jobs=2))[0]) is Name


SCRIPT = """
import dataclasses, threading
from structominer import *
{thread}
@dataclasses.dataclass
class Name:
    text: str

class Page(Document):
    name = TextField(css="h1")
    rows = StructuredListField(css="li", structure=dict(n=IntField()))
    @name.postprocessor
    def _wrap(value):
        return Name(value)

print("started")
pages = [f"<h1>{{n}}</h1><li>{{n}}" + " " * 2000 for n in range(9)]
results = list(Page.extract_many(pages, jobs=2))
print(results[8].values == dict(name=Name("8"), rows=[dict(n=8)]))
"""


@pytest.mark.parametrize("thread", ["", "threading.Timer(0.5, int).start()"])
def test_a_script_needs_no_main_guard(thread, tmp_path):
    """With a second thread, as in a notebook, workers are not forked."""
    (tmp_path / "script.py").write_text(SCRIPT.format(thread=thread))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\nTrue\n", "")


def test_a_class_that_cannot_travel_is_refused(forking):
    forking(False)
    lock = threading.Lock()
    cls = document(name=TextField(css="h1", post=lambda value: lock and value))
    with pytest.raises(structominer.SchemaError, match="cannot be sent"):
        next(cls.extract_many([page(0)], jobs=2))


@both
def test_urls_are_fetched_only_through_find_pages(jobs, site, forking):
    forking(False)
    inputs = [*find_pages(f"{site}/p/4", f"{site}/gone"), f"{site}/p/4"]
    good, gone, text = Product.extract_many(inputs, jobs=jobs)
    assert (good.source, good.values["name"]) == (f"{site}/p/4", "Café 4")
    assert (good.values["price"], good.values["link"]) == (Decimal("4.50"), f"{site}/p/x")
    assert "404" in str(gone.errors[0])
    assert "never fetched" in str(text.errors[0])


def test_mistakes_are_refused_at_once():
    with pytest.raises(PageError, match="find_pages"):
        Product.extract_many("pages/")
    with pytest.raises(ValueError, match="jobs="):
        Product.extract_many([], jobs=-1)
    with pytest.raises(ValueError, match="timeout="):
        Product.extract_many([], timeout=-1)
    with pytest.raises(PageError, match="klingon"):
        Product.extract_many([], encoding="klingon")


def test_a_folder_gives_whatever_could_be_a_page_and_names_the_rest(tmp_path, caplog):
    files = {
        ".git/index.html": page(0).encode(),
        ".hidden.html": page(1).encode(),
        "._B.HTM": b"\0\5\26\7 Mac OS X",
        "B.HTM": page(2).encode(),
        "a/item?id=3": page(3).encode("utf-16"),
        "a/item.php.gz": gzip.compress(b"Warning: no locale\n" + page(4).encode()),
        "a.txt": page(5).encode(),
        "logo.svg": b"<svg><a href='x'/></svg>",
        "notes.txt": b"1 < 2",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.html")
    found = names(Product.extract_many(tmp_path))
    assert found == ["Café 1", "Café 2", "Café 4", "Café 3", "Café 5", None]
    assert "skipped 4 (not a page)" in caplog.text and "skipped 1 (hidden folder)" in caplog.text


def test_a_large_folder_is_in_name_order(tmp_path, monkeypatch):
    monkeypatch.setattr("structominer.batch.folders._NAMES_PER_RUN", 7)
    assert names(Product.extract_many(save_pages(tmp_path, 30))) == [f"Café {n}" for n in range(30)]


def test_globs_and_empty_places(tmp_path):
    save_pages(tmp_path / "pages", 12)
    (tmp_path / "none").mkdir()
    found = find_pages(f"{tmp_path}/*/*1.html", f"{tmp_path}/*.gz", tmp_path / "none")
    results = list(Product.extract_many(found))
    assert names(results) == ["Café 1", "Café 11", None, None]
    assert "no file matches" in str(results[2].errors[0])
    assert "no pages" in str(results[3].errors[0])
    assert len(list(find_pages(f"{tmp_path}/pages/**"))) == 12
