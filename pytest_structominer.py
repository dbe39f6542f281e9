"""The pytest entry point. It loads structominer only on meeting a folder of saved pages."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import pytest

# `pages.Product` is ours by its spelling; `example.com` and `Newtonsoft.Json` are not.
_MODULE_AND_CLASS = re.compile(r"(?:[a-z_]\w*\.)+_?[A-Z]\w*")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("structominer").addoption(
        "--structominer-update",
        action="store_true",
        help="record what the pages in fixtures/<module>.<Class>/ give as their expected values",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    folder = file_path.parent
    if folder.parent.name != "fixtures":
        return None
    if not (
        _MODULE_AND_CLASS.fullmatch(folder.name)
        or _names_a_module(folder)
        or _has_snapshot(file_path)
    ):
        return None
    from structominer.testing.plugin import collect

    return collect(file_path, parent)


def _names_a_module(folder: Path) -> bool:
    """Whether a folder such as `Shop.Product` has its `Shop.py` above it."""
    file = folder.stem.replace(".", "/") + ".py"
    is_class = folder.suffix[1:2].isupper()
    return is_class and any((above / file).is_file() for above in folder.parents)


def _has_snapshot(page: Path) -> bool:
    snapshot = page.with_name(page.name.removesuffix(".gz")).with_suffix(".json")
    if not snapshot.is_file():
        return False
    with snapshot.open("rb") as file:  # It may be another project's, and large.
        return b'"structominer-snapshot"' in file.read(4096)


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    """List the expected values that an update replaced. They travel as properties of the tests."""
    if not config.getoption("structominer_update"):
        return
    changes = sorted(
        f"{report.nodeid}{change}"
        for report in terminalreporter.stats.get("passed", ())
        for name, change in report.user_properties
        if name == "structominer"
    )
    if changes:
        terminalreporter.section("changed expected values")
        terminalreporter.line("\n".join(changes))
