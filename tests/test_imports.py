"""Imports run one way, and a plain document loads only what it needs."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import structominer

PACKAGE = Path(structominer.__file__).parent
LAYERS = [
    *("errors", "extras", "values", "plain", "storage", "xpath", "pruning", "page", "meta"),
    *("fetch", "analysis", "templates", "embedded", "dates", "sources", "fields", "engine"),
    *("monitoring.explain", "bound", "tables", "export", "batch", "declaration", "document"),
    *("ready", "loading", "learning", "monitoring", "testing", "integrations", "cli"),
]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or not path.name.startswith("__")
}


def layer(module):
    inner = ".".join(module.split(".")[:2])
    return inner if inner in LAYERS else module.partition(".")[0]


def imported(nodes):
    return {
        layer(node.module.removeprefix("structominer."))
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("structominer.")
    }


@pytest.mark.parametrize("module", sorted(MODULES))
def test_a_module_imports_no_higher_layer(module):
    tree = ast.parse(MODULES[module].read_text(encoding="utf-8"))
    allowed = set(LAYERS[: LAYERS.index(layer(module)) + 1])
    assert imported(ast.walk(tree)) <= allowed


def test_a_plain_document_loads_no_other_feature():
    program = """
import sys
from structominer import Document, IntField, TextField
class Page(Document):
    title = TextField(css="h1")
    count = IntField("//b")
Page(b"<h1>Tea</h1><b>3</b>")
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    features = ("templates", "embedded", "dates", "tables", "learning", "testing", "batch", "cli")
    assert not loaded & {f"structominer.{name}" for name in features}
    assert not loaded & {"babel", "click", "rich", "jmespath", "urllib3", "pyarrow", "pytest"}


def test_every_public_name_imports():
    assert all(getattr(structominer, name) for name in structominer.__all__)
