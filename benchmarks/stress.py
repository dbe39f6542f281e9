"""Extreme pages: seconds and peak memory.

Each case runs once, in a process of its own with 4 GiB of address space, and checks its value.
The time and the memory include making the page.
"""

import resource
import subprocess
import sys
import time

from structominer import Document, ListField, PageError, TextField, parse

ADDRESS_SPACE = 4 << 30
STRAY_END_TAGS = "<div>" * 40_000 + "</b>" * 40_000


class Heading(Document):
    title = TextField(css="h1")


class Items(Document):
    entries = ListField(css="li", item=TextField())


class Links(Document):
    entries = ListField(css="li a")


def finds_heading(before: str, whole: bool = False) -> bool:
    page = before + "<h1>Kettle</h1>"
    return bool(Heading(parse(page) if whole else page)["title"] == "Kettle")


def refuses(page: bytes) -> bool:
    try:
        Heading(page)
    except PageError:
        return True
    return False


CASES = {
    "100,000 levels of nesting": lambda: finds_heading("<div>" * 100_000),
    "20 MB script": lambda: finds_heading(f"<script>{'a<b;' * 5_000_000}</script>"),
    "500,000 list items": lambda: Items("<li>x" * 500_000)["entries"] == ["x"] * 500_000,
    "the same, by `li a`": lambda: Links("<li><a>x</a>" * 500_000)["entries"] == ["x"] * 500_000,
    "lone surrogate": lambda: finds_heading("<p>\ud800</p>"),
    "200 MB page, refused": lambda: refuses(b"<p>x" * 50_000_000),
    "40,000 levels and stray end tags": lambda: finds_heading(STRAY_END_TAGS),
    "the same, parsed whole": lambda: finds_heading(STRAY_END_TAGS, whole=True),
    "100,000 pages": lambda: all(finds_heading(f"<p>{n}</p>") for n in range(100_000)),
}


def measure(case: str) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    start = time.process_time()
    if not CASES[case]():
        sys.exit(f"{case}: wrong value")
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"| {case} | {seconds:.2f} | {peak:.0f} |")


def main() -> None:
    print("| case | seconds | peak MB |\n|---|--:|--:|", flush=True)
    for case in CASES:
        subprocess.run([sys.executable, __file__, case], check=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        measure(sys.argv[1])
    else:
        main()
