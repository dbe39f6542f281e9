import csv
import gzip
import io
import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import polars
import psutil
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from shop import http, page, record, responses, save_archive, save_pages

from structominer.batch.entries import LoadOptions
from structominer.cli import main
from structominer.cli.inputs import page_entries

COMMAND = [sys.executable, "-m", "structominer", "extract"]
ODD = """
import sys, time
from structominer import *

class Slow(Document):
    name = TextField(css="h1", post=lambda value: time.sleep(0.01) or value * 10_000)

class Open(Document):
    name = TextField(css="h1", post=lambda value: object() if value == "Café 1" else value)

class Loud(Document):
    name = TextField(css="h1", post=lambda value: print("seen") or value)

class Quits(Document):
    name = TextField(css="h1", post=lambda value: sys.exit() if value == "Café 1" else value)

class Api(Document):
    name = TextField(JSON("name"))
    shop = TextField(Context("shop"), optional=True)

class Stuck(Document):
    name = TextField(css="h1", post=lambda value: value == "Café 1" and sum(range(10**12)) or value)

class Large(Document):
    number = IntField(css="h1", post=lambda value: value * 2**62)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.delitem(sys.modules, "odd", raising=False)
    save_pages(tmp_path / "pages", 3)
    Path("bad.html").write_text("<h1>Pot</h1><p class=price>Ask<a href=x>x</a><li><b>A</b>")
    Path("odd.py").write_text(ODD, encoding="utf-8")


def extract(*arguments, cls="shop:Product", input=None):
    return CliRunner().invoke(main, ["extract", cls, *arguments], input, catch_exceptions=False)


def column(lines, name="name"):
    return [json.loads(line)[name] for line in lines.splitlines()]


def test_one_line_for_each_page_in_input_order():
    Path("a.html.gz").write_bytes(gzip.compress(page(7).encode()))
    save_archive(Path("a.warc.gz"), responses([8]))
    result = extract("a.html.gz", "pages", "-", "a.warc.gz", "--with-source", input=page(9))
    assert (result.exit_code, result.stderr) == (0, "")
    assert column(result.stdout) == [f"Café {number}" for number in (7, 0, 1, 2, 9, 8)]
    sources = column(result.stdout, "_source")
    assert sources[3:] == ["pages/00002.html", "<stdin>", "https://shop.example/8/"]
    assert extract("pages/00000.html", "--url", "https://a.example/").stdout == (
        '{"name": "Café 0", "price": "0.50", "link": "https://a.example/x", '
        '"stock": null, "reviews": []}\n'
    )


def test_failures_are_told_and_summed_up_while_the_rest_run():
    Path("pages/notes.txt").write_text("Saved in March")
    result = extract("bad.html", "gone\x1b.html", "pages", "bad.html")
    assert (result.exit_code, len(column(result.stdout))) == (1, 3)
    assert "bad.html: price:" in result.stderr and "gone\\x1b.html: No such file" in result.stderr
    assert [line.split()[:2] for line in result.stderr.splitlines()[-5:]] == [
        ["skipped", "1"],
        ["3", "of"],
        ["price", "2"],
        ["reviews[].stars", "2"],
        ["(the", "page)"],
    ]


def test_the_summary_does_not_put_every_failure_down_to_the_first_reason():
    Path("empty.html").touch()
    assert "other reasons" not in extract("gone.html", "lost.html").stderr
    assert "(and other reasons)" in extract("gone.html", "empty.html").stderr


def test_errors_go_to_a_file_and_partial_rows_are_asked_for():
    result = extract("bad.html", "gone.html", "--errors", "errors.jsonl", "--partial")
    assert (result.exit_code, column(result.stdout, "price")) == (1, [None])
    errors = Path("errors.jsonl").read_text()
    assert column(errors, "field") == ["price", "reviews[0].stars", None]
    assert column(errors, "source") == ["bad.html", "bad.html", "gone.html"]
    assert result.stderr.startswith("2 of 2 pages failed")


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.csv", "out.parquet"])
def test_jobs_change_no_byte(name):
    save_pages(Path("pages"), 300)
    runs = []
    for jobs in "12":
        result = extract("pages", "bad.html", "pages", "--with-source", "-j", jobs, "-o", name)
        runs.append((Path(name).read_bytes(), result.stderr, result.exit_code))
        Path(name).unlink()
    assert runs[0] == runs[1]


@pytest.mark.parametrize("inputs", [["pages", "bad.html"], ["pages/00001.html"], ["bad.html"]])
@pytest.mark.parametrize("options", [[], ["--rows", "reviews"]])
def test_a_json_file_is_one_array(inputs, options):
    for suffix in ("jsonl", "JSON"):
        extract(*inputs, *options, "-o", f"out.{suffix}", "--errors", f"errors.{suffix}")
    for name in ("out", "errors"):
        lines = Path(f"{name}.jsonl").read_bytes().splitlines()
        assert json.loads(Path(f"{name}.JSON").read_bytes()) == list(map(json.loads, lines))


def test_csv_has_a_row_for_each_record_and_runs_no_formula():
    Path("pages/00001.html").write_text(page(1).replace("Reader", "=1+"), encoding="utf-8")
    rows = list(csv.reader(io.StringIO(extract("pages", "-f", "csv", "--rows", "reviews").stdout)))
    assert rows[:2] == [
        ["name", "price", "link", "stock", "reviews.name", "stars"],
        ["Café 1", "1.50", "x", "", "'=1+ 0", "3"],
    ]
    assert len(rows) == 4


def test_parquet_keeps_types_across_row_groups(monkeypatch):
    monkeypatch.setattr("structominer.export.parquet._ROWS_IN_A_BATCH", 1)
    monkeypatch.setattr("structominer.export.parquet._ROWS_IN_A_GROUP", 2)
    extract("pages", "-o", "out.PARQUET")
    file = pq.ParquetFile("out.PARQUET")
    assert (file.num_row_groups, file.schema_arrow.field("stock").type) == (2, "int64")
    assert file.read()["price"].to_pylist() == [Decimal("0.50"), Decimal("1.50"), Decimal("2.50")]


def test_a_value_that_cannot_be_written_fails_only_its_page():
    result = extract("pages", cls="odd.py:Open")
    assert column(result.stdout) == ["Café 0", "Café 2"] and "no JSON form" in result.stderr
    result = extract("pages", "-o", "out.parquet", cls="odd.py:Large")
    assert pq.read_table("out.parquet")["number"].to_pylist() == [0, 2**62]
    assert "00002.html: number: the number is too large" in result.stderr


def test_a_failed_run_destroys_no_earlier_output():
    (out := Path("out.jsonl")).write_text("earlier")
    out.chmod(0o600)
    assert extract("gone.html", "-o", out.name).exit_code == 1
    assert extract("pages", "-o", out.name, cls="shop:Gone").exit_code == 1
    assert out.read_text() == "earlier"
    assert "out.jsonl.earlier" in extract("pages", "bad.html", "-o", out.name).stderr
    assert (Path("out.jsonl.earlier").read_text(), len(column(out.read_bytes()))) == ("earlier", 3)
    assert out.stat().st_mode & 0o777 == 0o600
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.csv", "out.parquet"])
def test_an_earlier_output_is_not_replaced_by_less(name):
    save_archive(Path("denied.warc"), [record(http(b"<p>No", status=403), "https://a.example/")])
    Path("pages/00002.html").write_text(page(2).replace("Café", 'A "b"' * 9), encoding="utf-8")
    assert extract("pages", "-o", name).exit_code == 0
    earlier = Path(name).read_bytes()
    for arguments in (["denied.warc"], ["pages/00000.html", "--rows", "reviews"]):
        result = extract(*arguments, "-o", name)
        assert result.exit_code == 1 and "no rows were written" in result.stderr
        assert [path.read_bytes() for path in Path().glob("out*")] == [earlier]
    assert extract("pages", "-o", name).stderr == ""
    assert extract("pages/00002.html", "pages/00002.html", "-o", name).exit_code == 0
    assert Path(f"{name}.earlier").read_bytes() == earlier


def test_a_run_without_rows_fails_on_standard_output_too():
    result = extract("pages/00000.html", "--rows", "reviews")
    assert (result.exit_code, result.stderr) == (1, "no rows were written\n")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("out.parquet", polars.read_parquet),
        ("out.csv", polars.read_csv),
        ("out.jsonl", polars.read_ndjson),
    ],
)
def test_partial_rows_say_which_values_failed(name, read):
    extract("pages/00000.html", "bad.html", "--partial", "-o", name)
    good, bad = read(name)["_errors"]
    assert good is None and bad.startswith("price:") and "stock" not in bad


def test_json_files_are_pages_for_a_class_that_reads_json():
    Path("api").mkdir()
    Path("api/a.json").write_text('{"name": "Pot"}')
    Path("api/b.JSON.gz").write_bytes(gzip.compress(b'{"name": "Pan"}'))
    Path("api/snapshot.json").write_text('{"format": "structominer-snapshot", "version": 1}')
    answer = record(http(b'{"name": "Lid"}', content_type="application/json"), "https://a.example/")
    save_archive(Path("api.warc"), [answer])
    for _ in range(2):
        arguments = ["api", "api.warc", "--context", "shop=a=b", "-o", "api/out.json"]
        assert extract(*arguments, cls="odd.py:Api").exit_code == 0
        rows = json.loads(Path("api/out.json").read_bytes())
        assert rows == [{"name": name, "shop": "a=b"} for name in ("Pot", "Pan", "Lid")]
    assert "only JSON" in extract("api").stderr
    Path("api/a.json").rename("pages/manifest.json")
    assert extract("pages", "api.warc").exit_code == 0


def test_a_timeout_fails_only_the_stuck_page():
    done = in_shell("pages --timeout 0.5", "odd.py:Stuck")
    assert (done.returncode, column(done.stdout)) == (1, ["Café 0", "Café 2"])
    assert "00001.html: the page took longer than the timeout of 0.5 seconds" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker needs the GIL to end")
def test_a_stuck_worker_ends_with_its_parent():
    command = [*COMMAND, "odd.py:Stuck", "pages", "-j", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        try:
            process.kill()
            process.communicate(timeout=30)  # It ends when no process has the pipe open.
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
    assert len(workers) == 2


def test_repeated_failures_keep_the_last_complete_output():
    Path("out.jsonl").write_text("complete")
    for _ in range(3):
        extract("pages", "bad.html", "-o", "out.jsonl")
    assert Path("out.jsonl.earlier.1").read_text() == "complete"
    assert len(column(Path("out.jsonl.earlier.2").read_bytes())) == 3
    assert len(column(Path("out.jsonl.earlier").read_bytes())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.xlsx"], "--format"),
        (["-o", "gone/out.csv"], "gone/out.csv: No such folder"),
        (["-o", "pages"], "is a directory"),
        (["-o", "a.jsonl", "--errors", "./a.jsonl"], "different files"),
        (["bad.html", "--errors", "bad.html"], "is an input"),
        (["--errors", "pages/00001.html"], "is an input"),
        (["--errors", "bad.html"], "is a page"),
        (["--rows", "name"], "not one"),
        (["--encoding", "klingon"], "klingon"),
        (["-j", "-1"], "--jobs"),
        (["--resume"], "give it with -o"),
        (["-", "--resume", "-o", "out.csv"], "standard input"),
        (["--context", "shop"], "NAME=VALUE"),
        (["--fetched", "noon"], "--fetched"),
        (["--fetched", "2026-03-05"], "a day and a time"),
        (["--url", "shop.example/a"], "the whole address"),
        (["-o", "out.csv", "-f", "json"], "end it in .json"),
        (["-o", "out.jsonl.gz", "-f", "jsonl"], "not be compressed"),
        (["-o", "out/"], "is a folder"),
        (["--errors", "errors.csv"], "end it in .jsonl"),
    ],
)
def test_a_mistake_gets_a_message_before_any_work(arguments, message):
    result = extract("pages", *arguments)
    assert result.exit_code and message in result.stderr and not result.stdout


def test_outputs_in_an_input_folder_are_not_read_as_pages():
    Path("pages/00001.html").write_text(page(1).replace("Café", "&lt;b>"), encoding="utf-8")
    Path("pages/z").mkdir()
    for _ in range(3):
        result = extract("bad.html", "pages", "-o", "pages/z/out.jsonl")
    assert "1 of 4 pages failed" in result.stderr


def test_an_archive_in_a_pipe_is_refused():
    Path("a.warc").symlink_to("/dev/stdin")
    for name, message in [("-", b"ends in .warc"), ("a.warc", b"save it as a file")]:
        command = [*COMMAND, "odd.py:Open", name]
        done = subprocess.run(command, input=responses([4])[0], capture_output=True)
        assert message in done.stderr and not done.stdout


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr("structominer.extras.find_spec", lambda name: None)
    assert "pip install '.[arrow]'" in extract("pages", "-o", "out.parquet").stderr


def test_other_commands_get_paths_and_archived_pages():
    save_archive(Path("a.warc"), responses([8]))
    *_, saved, archived = page_entries(["pages", "a.warc"], LoadOptions())
    assert saved.source == "pages/00002.html"
    assert archived.source == archived.load(LoadOptions()).url == "https://shop.example/8/"


def in_shell(line, cls="shop:Product"):
    command = ["sh", "-c", f'"$@" {line}', "sh", *COMMAND, cls]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment)


@pytest.mark.parametrize("jobs", "12")
def test_what_a_processor_prints_is_no_row(jobs):
    done = in_shell(f"pages -j {jobs}", "odd.py:Loud")
    assert (len(column(done.stdout)), done.stderr.count("seen")) == (3, 3)


@pytest.mark.parametrize("jobs", "12")
def test_a_processor_that_exits_fails_only_its_page(jobs):
    done = extract("pages", "-j", jobs, cls="odd.py:Quits")
    assert (done.exit_code, column(done.stdout)) == (1, ["Café 0", "Café 2"])


def test_closed_standard_streams():
    assert in_shell("- <&-").stderr == "<stdin>: the page is empty\n"
    assert in_shell("pages -o out.jsonl >&- 2>&-").returncode == 0
    assert len(column(Path("out.jsonl").read_bytes())) == 3


def test_a_file_that_the_shell_opened_is_not_replaced():
    Path("log").write_text('{"name": "earlier"}\n')
    in_shell("pages -o /dev/stdout >> log")
    assert column(Path("log").read_bytes()) == ["earlier", "Café 0", "Café 1", "Café 2"]


def start(*arguments, **options):
    save_pages(Path("pages"), 1000)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*COMMAND, "odd.py:Slow", "pages", *arguments], **options)


@pytest.mark.parametrize("jobs", "12")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_ctrl_c_leaves_whole_lines(jobs, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with start("-j", jobs, start_new_session=True, bufsize=0) as process:
        first = process.stdout.read(10)  # The rest of this line waits for room in the pipe.
        os.killpg(process.pid, signal.SIGINT)
        rest, errors = process.communicate(timeout=30)
    assert column(first + rest) and rest.endswith(b"\n")
    assert (process.returncode, errors.split()[:2]) == (130, [b"stopped", b"after"])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(("name", "read"), [("out.jsonl", column), ("out.json", json.loads)])
def test_a_stopped_run_keeps_the_earlier_file_and_its_own_rows(name, read, number):
    Path(name).write_text("earlier")
    with start("-o", name) as process:
        while not any(part.stat().st_size for part in Path().glob("*.part")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(number)
        assert f"rows are in {name}.part" in process.stderr.read().decode()
    assert (process.returncode, Path(name).read_text()) == (128 + number, "earlier")
    assert read(Path(f"{name}.part").read_bytes())


@pytest.mark.parametrize("end", [lambda process: process.stdout.close(), subprocess.Popen.kill])
def test_a_closed_pipe_or_a_kill_is_quiet_and_leaves_no_worker(end):
    with start("-j", "2") as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        end(process)
        assert process.stderr.read() == b""  # It ends when no process has it open.
    assert len(workers) == 2


def test_parquet_into_a_closed_pipe_is_quiet():
    Path("a.warc").write_bytes(b"".join(responses(range(2, 10**9, 111_119))))
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "odd.py:Open", "a.warc", "-fparquet"], **options) as process:
        process.stdout.read(4)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    shown = b""
    with start("-o", "out.jsonl", stderr=theirs) as process, suppress(OSError):
        os.close(theirs)
        while b"left" not in shown:
            shown += os.read(ours, 1000)
        process.terminate()
    os.close(ours)
    assert b"/1,000 pages, 0 failed" in shown
