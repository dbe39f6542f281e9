"""Finds a user's Document class from its address: `pages.py:Product` or `shop.pages.Product`."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from structominer.document import Document
from structominer.errors import SchemaError


def load_class(address: str, root: Path | None = None) -> type[Document]:
    """The class at an address. It is looked for in `root`, or in the current folder."""
    location, name = split_address(address)
    root = root or Path.cwd()
    if location.endswith(".py") and not (root / location).is_file():
        raise SchemaError(f"{location}: no such file")
    try:
        module = (
            _import_file(root / location) if location.endswith(".py") else _import(location, root)
        )
    except (Exception, SystemExit) as error:  # A script may exit, with status 0, on import.
        raise SchemaError(f"cannot load {location}: {_located(error)}") from error
    found = getattr(module, name, None)
    if not _is_document(found):
        choices = ", ".join(key for key, value in vars(module).items() if _is_document(value))
        problem = f"{location} has no Document class {name!r}"
        if not name:
            problem = f"name a class as {location}:Class"
        raise SchemaError(f"{problem}; it has {choices or 'none'}")
    return found  # type: ignore[return-value]


def split_address(address: str) -> tuple[str, str]:
    """The file or module, and the class's name, which is empty if only a file is given."""
    if address.endswith(".py"):
        return address, ""
    location, _, name = address.replace("::", ":").rpartition(":" if ":" in address else ".")
    is_path = bool({"/", "\\"} & set(location)) or Path(address).is_file()
    is_module = all(location.split(".")) and not is_path
    if not name.isidentifier() or not (is_module or location.endswith(".py")):
        raise SchemaError(
            f"name a class as pages.py:Product or package.module:Class, not {address!r}"
        )
    return location, name


def module_file(name: str, folder: Path) -> Path | None:
    """The file in a folder that a dotted name stands for, if there is one."""
    path = folder.joinpath(*name.split("."))
    files = (path / "__init__.py", path.with_name(f"{path.name}.py"))
    return next(filter(Path.is_file, files), None)


def source_files(document: type) -> list[Path]:
    """The files of a class and its bases, and the user's own modules that these import."""
    libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parent))
    roots = {base.__module__ for base in document.__mro__ if base not in Document.__mro__}
    files: dict[str, Path] = {}
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        file = getattr(sys.modules.get(name), "__file__", None)
        if name in files or not file or not Path(file).is_file():
            continue
        is_library = any(Path(file).is_relative_to(folder) for folder in libraries)
        if name in roots or not is_library:
            files[name] = Path(file)
            waiting += _imported_names(sys.modules[name])
    return sorted(files.values())


def _imported_names(module: ModuleType) -> Iterator[str]:
    """What the module's import statements name. Not all of it is a module."""
    import ast

    if not str(module.__file__).endswith(".py"):
        return
    for node in ast.walk(ast.parse(Path(str(module.__file__)).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (module.__package__ or not node.level):
            relative = "." * node.level + (node.module or "")
            with suppress(ImportError):
                yield (base := importlib.util.resolve_name(relative, module.__package__))
                yield from (f"{base}.{alias.name}" for alias in node.names)


def _is_document(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Document) and value is not Document


def _import(name: str, folder: Path) -> ModuleType:
    """Import by name. The folder's own module wins, even if its name is taken, as `site` is."""
    _add_to_path(folder)
    top, dot, rest = name.partition(".")
    own = module_file(top, folder)
    if own and not _is_from(importlib.import_module(top), own):
        top = _import_under_alias(own.resolve()).__name__
    return importlib.import_module(top + dot + rest)


def _import_file(path: Path) -> ModuleType:
    """Import a file under its usual name if it can have it, so that its classes pickle."""
    path = path.resolve()
    folder, names = path.parent, [] if path.stem == "__init__" else [path.stem]
    while (folder / "__init__.py").is_file():
        folder, names = folder.parent, [folder.name, *names]
    if all(name.isidentifier() for name in names):
        module = _import(".".join(names), folder)
        if _is_from(module, path):
            return module
    _add_to_path(folder)
    return _import_under_alias(path)


def _import_under_alias(path: Path) -> ModuleType:
    alias = f"_structominer_{zlib.crc32(bytes(path)):08x}"
    if alias not in sys.modules:
        spec = importlib.util.spec_from_file_location(alias, path)
        assert spec is not None and spec.loader is not None
        module = sys.modules[alias] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[alias]
            raise
    return sys.modules[alias]


def _add_to_path(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _is_from(module: ModuleType, file: Path) -> bool:
    return Path(getattr(module, "__file__", None) or "").resolve() == file.resolve()


def _located(error: BaseException) -> str:
    """The error, with the last line of the user's own code that led to it."""
    import traceback

    own_folder = str(Path(__file__).parent)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((own_folder, "<")) and "importlib" not in frame.filename
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
