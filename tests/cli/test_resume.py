import json
import os
import pickle
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from shop import responses, save_archive, save_pages

from structominer.cli import main
from structominer.export.packing import unpack
from structominer.storage import StorageError

FORMATS = ["jsonl", "json", "csv", "parquet"]
PAGES = 60
CLASS = """
import os
from structominer import *
from prices import checked

PARENT = os.getpid()

def note(name):
    with open("seen", "a", encoding="utf-8") as seen:
        print(name, file=seen)
    if name == os.environ.get("STOP_AT"):
        os.kill(PARENT, int(os.environ["SIGNAL"]))
    return name

class Item(Document):
    name = TextField(css="h1", post=note)
    price = DecimalField(css=".price", post=checked)
    reviews = ListField(css="li")
"""
HELPER = """
def checked(price) -> float:
    if int(price) % 11 == 5:
        raise ValueError("sold out")
    return "none" if int(price) == 20 else float(price)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    for module in ("items", "prices"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    save_pages(Path("pages"), PAGES // 2)
    save_archive(Path("pages/more.warc.gz"), responses(range(PAGES // 2, PAGES)))
    Path("items.py").write_text(CLASS, encoding="utf-8")
    Path("prices.py").write_text(HELPER)


def arguments(name, *more):
    return ["extract", "items.py:Item", "pages", "-o", name, "--errors", f"{name}.errors", *more]


def extract(name, *more):
    return CliRunner().invoke(main, arguments(name, *more), catch_exceptions=False)


def interrupt(name, *more, at=None, number=signal.SIGKILL, room=resource.RLIM_INFINITY):
    """Run until page `at` sends the signal, or until a file has `room` bytes."""
    return subprocess.run(
        [sys.executable, "-B", "-m", "structominer", *arguments(name, *more)],
        env={**os.environ, "STOP_AT": f"Café {at}", "SIGNAL": str(int(number))},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=60,
    )


def files(name):
    return {path.name.removeprefix(name): path.read_bytes() for path in Path().glob(f"{name}*")}


def take_seen():
    seen = Path("seen").read_text(encoding="utf-8").splitlines()
    Path("seen").unlink()
    return [int(name.split()[1]) for name in seen]


@pytest.mark.parametrize("format", FORMATS)
def test_a_run_interrupted_at_random_points_ends_as_an_unbroken_one(format):
    seeded, name = random.Random(format), f"out.{format}"
    unbroken = extract(f"whole.{format}", "--with-source")
    signals = [signal.SIGKILL, signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
    seeded.shuffle(signals)
    for at, number in zip(sorted(seeded.sample(range(1, PAGES), 4)), signals, strict=True):
        jobs = seeded.choice("12")
        done = interrupt(name, "--with-source", "--resume", "-j", jobs, at=at, number=number)
        assert done.returncode in (-number, 128 + number), done.stderr
        # A power cut can leave either file short, or with zeros at its end.
        for path in Path().glob(f"{name}.{seeded.choice(['part', 'resume'])}"):
            content = path.read_bytes()
            start = max(content.find(b"\n") + 1, len(content) - seeded.randrange(200))
            path.write_bytes(content[:start] + bytes(seeded.randrange(9)))
    resumed = extract(name, "--with-source", "--resume")
    assert files(name) == files(f"whole.{format}")
    assert resumed.exit_code == 1 and resumed.stderr.endswith(unbroken.stderr)
    assert resumed.stderr.startswith("resuming after")


@pytest.mark.parametrize("format", FORMATS)
def test_no_finished_page_is_read_again_after_a_kill(format):
    interrupt(f"out.{format}", at=40)
    assert take_seen() == list(range(41))
    extract(f"out.{format}", "--resume")
    assert take_seen() == list(range(40, PAGES))


@pytest.mark.parametrize("format", FORMATS)
def test_a_full_disk_keeps_the_rows_and_names_the_file(format):
    name = f"out.{format}"
    extract(f"whole.{format}")
    take_seen()
    Path(name).write_text("earlier")
    done = interrupt(name, room=1500)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"Error: {name}." in done.stderr and "File too large" in done.stderr
    assert Path(name).read_text() == "earlier" and "--resume goes on" in done.stderr
    reached = take_seen()[-1]
    extract(name, "--resume")
    assert take_seen()[0] == reached > 5
    assert files(name) == files(f"whole.{format}") | {".earlier": b"earlier"}


def test_ctrl_c_leaves_a_parquet_file_that_opens():
    interrupt("out.parquet", at=4, number=signal.SIGINT)
    assert pq.read_table("out.parquet.part")["price"].to_pylist() == [0.5, 1.5, 2.5, 3.5]


def change_header(**changes):
    header, rest = Path("out.csv.resume").read_text().split("\n", 1)
    Path("out.csv.resume").write_text(json.dumps(json.loads(header) | changes) + "\n" + rest)


@pytest.mark.parametrize(
    ("change", "more", "message"),
    [
        (int, [], "add --resume"),
        (int, ["--resume", "--partial"], "options have changed"),
        (int, ["--resume", "pages"], "inputs have changed"),
        (lambda: Path("pages/00001.html").write_text("<p>"), ["--resume"], "inputs have changed"),
        (lambda: Path("pages/z.html").write_text("<p>"), ["--resume"], "inputs have changed"),
        (lambda: Path("items.py").write_text(CLASS + "#", "utf-8"), ["--resume"], "class has"),
        (lambda: Path("prices.py").write_text(HELPER + "#"), ["--resume"], "class has changed"),
        (lambda: Path("out.csv.resume").unlink(), ["--resume"], "missing or damaged"),
        (lambda: change_header(version=2), ["--resume"], "upgrade structominer"),
    ],
)
def test_a_run_that_would_lose_or_mix_rows_is_refused(change, more, message):
    interrupt("out.csv", at=9, number=signal.SIGINT)
    change()
    before = files("out.csv")
    result = extract("out.csv", *more)
    assert result.exit_code == 1 and message in result.stderr
    assert files("out.csv") == before
    Path("out.csv.part").unlink()
    extract("out.csv", *more)
    assert files("out.csv").keys() == {"", ".errors"}


def test_two_runs_cannot_write_one_file():
    command = [sys.executable, "-m", "structominer", *arguments("out.csv")]
    environment = {**os.environ, "STOP_AT": "Café 3", "SIGNAL": str(int(signal.SIGSTOP))}
    with subprocess.Popen(command, env=environment) as first:
        try:
            while not Path("seen").exists():
                assert first.poll() is None
                time.sleep(0.01)
            assert "another run is writing out.csv" in extract("out.csv", "--resume").stderr
        finally:
            first.kill()


def test_saved_rows_can_name_no_other_code():
    with pytest.raises(StorageError, match="not structominer's"):
        unpack(pickle.dumps(print))


def test_a_refusal_shows_how_the_run_began_without_its_secrets():
    options = ["--partial", "--url", "https://me:secret@a.example/", "--context", "key=secret"]
    interrupt("out.csv", *options, at=9)
    assert extract("out.csv", "--resume").stderr.endswith(
        "It began as: extract items.py:Item pages --partial --url https://a.example/ "
        "--context key=... -o out.csv\n"
    )
