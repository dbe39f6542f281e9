"""Finds a user's Document class from its address: `pages.py:Product` or `package.module:Class`."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType

from structominer.document import Document
from structominer.errors import SchemaError


def load_class(address: str, root: Path | None = None) -> type[Document]:
    """The class at an address. It is looked for in `root`, or in the current folder."""
    location, _, name = address.rpartition(":")
    if not location or not name.isidentifier():
        raise SchemaError(
            f"name a class as pages.py:Product or package.module:Class, not {address!r}"
        )
    root = root or Path.cwd()
    if location.endswith(".py") and not (root / location).is_file():
        raise SchemaError(f"{location}: no such file")
    try:
        module = (
            _import_file(root / location) if location.endswith(".py") else _import(location, root)
        )
    except Exception as error:
        raise SchemaError(f"cannot load {location}: {_located(error)}") from error
    found = getattr(module, name, None)
    if not _is_document(found):
        choices = ", ".join(key for key, value in vars(module).items() if _is_document(value))
        raise SchemaError(f"{location} has no Document class {name!r}; it has {choices or 'none'}")
    return found  # type: ignore[return-value]


def _is_document(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Document) and value is not Document


def _import(name: str, folder: Path) -> ModuleType:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    """Import a file under its usual name if it can have it, so that its classes pickle."""
    path = path.resolve()
    folder, names = path.parent, [path.stem]
    while (folder / "__init__.py").is_file():
        folder, names = folder.parent, [folder.name, *names]
    if all(name.isidentifier() for name in names):
        module = _import(".".join(names), folder)
        if Path(getattr(module, "__file__", None) or "").resolve() == path:
            return module
    elif str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    spec = importlib.util.spec_from_file_location(
        f"_structominer_{path.stem}".replace(".", "_"), path
    )
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _located(error: Exception) -> str:
    """The error, with the last line of the user's own code that led to it."""
    own_folder = str(Path(__file__).parent)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((own_folder, "<")) and "importlib" not in frame.filename
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
