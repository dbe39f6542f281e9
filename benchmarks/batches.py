"""The extract command on many pages: two cores beside one, the cost over a loop, and peak memory.

Each run is a whole process, start-up included, and writes a file; the best of three counts. The
"loop" is a script that prints `Doc(path).to_json()` for each file. Outputs are compared first.
"Books" are the 400 pages of that corpus six times over, and "shops" the 88 larger pages of the
products corpus, repeated to the same count. Wall-clock figures need two idle cores.

    python benchmarks/batches.py [speed] [threads] [memory]
"""

import gzip
import itertools
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness import installed_environment, load_corpus, print_table

from structominer.loading import load_class

PAGES = 2400
ROUNDS = 3
CLASSES = """
from structominer import DecimalField, Document, Label, TextField

class Book(Document):
    title = TextField(css="#content h2::text")
    author = TextField(css=".author > a", optional=True)
    isbn = TextField(Label("ISBN-13"), optional=True)
    published = TextField(Label("Date"), optional=True)
    publisher = TextField(Label("Publisher"), optional=True)

class Shop(Document):
    title = TextField("//title", optional=True)
    heading = TextField("//h1", optional=True)
    description = TextField("//meta[@name='description']/@content", optional=True)
    image = TextField("//meta[@property='og:image']/@content", optional=True)
    canonical = TextField("//link[@rel='canonical']/@href", optional=True)

class Small(Document):
    name = TextField("//h1")
    price = DecimalField("//b")
"""
LOOP = """
import sys, pathlib, classes
for path in sorted(pathlib.Path(sys.argv[2]).iterdir()):
    print(getattr(classes, sys.argv[1])(path).to_json())
"""
# A child's peak memory starts at its parent's, so the parent is a small process of its own.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=open("stdout", "wb"), check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""
EXTRACT = ["-m", "structominer", "extract"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(*arguments):
    command = [sys.executable, "-c", METER, sys.executable, *arguments]
    return Cost(*map(float, subprocess.check_output(command, env=installed_environment()).split()))


def best_of(runs):
    """Each run's best cost. Runs take turns, and must all print the same."""
    costs, outputs = {name: [] for name in runs}, set()
    for _ in range(ROUNDS):
        for name, arguments in runs.items():
            costs[name].append(measure(*arguments))
            written = Path("out.jsonl" if "-o" in arguments else "stdout")
            outputs.add(written.read_bytes())
            written.unlink()
    assert len(outputs) == 1 and outputs.pop().count(b"\n") == PAGES
    return {name: Cost(*map(min, zip(*found, strict=True))) for name, found in costs.items()}


def save_folder(name, pages, count, suffix=".html"):
    """Repeats are hard links, which take no room."""
    Path(name).mkdir()
    paths = [Path(name, f"{number:06}{suffix}") for number in range(count)]
    for number, path in enumerate(paths):
        if number < len(pages):
            path.write_bytes(pages[number])
        else:
            path.hardlink_to(paths[number % len(pages)])
    return name


def save_archive(name, pages):
    def record(page):
        block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
        head = (
            "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://books.example/\r\n"
            f"Content-Type: application/http\r\nContent-Length: {len(block)}\r\n\r\n"
        )
        return gzip.compress(head.encode() + block + b"\r\n\r\n", 6)

    Path(name).write_bytes(b"".join(itertools.islice(itertools.cycle(map(record, pages)), PAGES)))
    return name


def speed(books, shops):
    packed = [gzip.compress(page, 6) for page in books]
    cases = [
        ("books, .html", "Book", books, save_folder("books", books, PAGES)),
        ("books, .html.gz", "Book", books, save_folder("packed", packed, PAGES, ".html.gz")),
        ("books, .warc.gz", "Book", books, save_archive("books.warc.gz", books)),
        ("shops, .html", "Shop", shops, save_folder("shops", shops, PAGES)),
    ]
    for label, name, pages, place in cases:
        command = [*EXTRACT, f"classes.py:{name}", place, "-o", "out.jsonl"]
        runs = {jobs: [*command, "-j", jobs] for jobs in "12"}
        if Path(place).is_dir():
            runs["loop"] = ["-c", LOOP, name, place]
        costs = best_of(runs)
        one, two, loop = costs["1"], costs["2"], costs.get("loop")
        yield [
            label,
            sum(map(len, pages)) / len(pages) / 1000,
            PAGES / one.cpu,
            one.wall,
            two.wall,
            one.wall / two.wall,
            two.cpu / one.cpu,
            one.cpu / loop.cpu if loop else "",
            1e9 / PAGES * one.cpu / 3600,
        ]


def threads_and_processes(books):
    """Pages already in memory, which is where threads do best: they need no copy of a page."""
    book = load_class("classes.py:Book")
    pages = books * (PAGES // len(books))

    def in_threads():
        chunks = [pages[start : start + 50] for start in range(0, len(pages), 50)]
        with ThreadPoolExecutor(2) as pool:
            done = pool.map(lambda chunk: list(book.extract_many(chunk)), chunks)
            return [result for chunk in done for result in chunk]

    ways = {
        "one process": lambda: list(book.extract_many(pages)),
        "two threads": in_threads,
        "two processes": lambda: list(book.extract_many(pages, jobs=2)),
    }
    best, expected = dict.fromkeys(ways, float("inf")), [book(page).to_dict() for page in pages]
    for _, (name, way) in itertools.product(range(2), ways.items()):
        start = time.perf_counter()
        results = way()
        best[name] = min(best[name], time.perf_counter() - start)
        assert [result.values for result in results] == expected
    return [[name, PAGES / wall, best["one process"] / wall] for name, wall in best.items()]


def memory():
    pages = [b"<h1>Item %d</h1><b>$%d.50</b>" % (number, number) for number in range(10_000)]
    folders = [save_folder(f"small{count}", pages, count) for count in (10_000, 100_000)]
    for format in ("jsonl", "csv", "parquet"):
        command = [*EXTRACT, "classes.py:Small", "-j", "2", "-o", f"out.{format}"]
        few, many = (measure(*command, folder).megabytes for folder in folders)
        yield [format, few, many, many / few]


def main():
    books, shops = ([row["page"] for row in load_corpus(name)] for name in ("books", "products"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("classes.py").write_text(CLASSES)
        parts = sys.argv[1:] or ["speed", "threads", "memory"]
        if "speed" in parts:
            header = [f"{PAGES:,} pages", "KB a page", "pages/s a core", "--jobs 1, s"]
            header += ["--jobs 2, s", "speed-up", "CPU, 2 jobs / 1", "CPU, command / loop"]
            print_table([*header, "core-hours for a billion (estimate)"], speed(books, shops))
        if "threads" in parts:
            print_table(["books in memory", "pages/s", "speed-up"], threads_and_processes(books))
        if "memory" in parts:
            print_table(["peak MB, largest process", "10,000 pages", "100,000", "ratio"], memory())


if __name__ == "__main__":
    main()
