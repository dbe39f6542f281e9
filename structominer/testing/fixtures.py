"""Saved pages in `fixtures/<module>.<Class>/`, each with a snapshot beside it."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from structominer.document import Document
from structominer.engine.run import failed_within
from structominer.errors import SchemaError
from structominer.fields.description import describe
from structominer.loading import load_class, module_file, split_address
from structominer.monitoring.explain.formatting import shown
from structominer.monitoring.explain.rendering import render_text
from structominer.page.file_types import could_be_page
from structominer.storage import StorageError, as_stored
from structominer.testing.differences import ABSENT, Difference, describe_differences, differences
from structominer.testing.snapshots import Snapshot

UPDATE = "pytest --structominer-update"
JSON_PAGE = ".page.json"
"""How the name of a saved JSON page ends, since `.json` alone is its snapshot."""


class Fixture:
    """One saved page of a class. Its snapshot and its document are each read once."""

    def __init__(self, cls: type[Document], page: Path) -> None:
        self.cls = cls
        self.page = page
        self.names = list(describe(cls).fields)

    @cached_property
    def snapshot(self) -> Snapshot | None:
        path = snapshot_path(self.page)
        return Snapshot.load(path) if path.exists() else None

    @property
    def expected(self) -> dict[str, Any]:
        return {} if self.snapshot is None else self.snapshot.values

    @cached_property
    def document(self) -> Document:
        saved = self.snapshot or Snapshot()
        return self.cls(
            self.page,
            saved.url,
            saved.encoding,
            False,
            fetched=saved.fetched,
            context=saved.page_context,
        )

    def problem(self, name: str) -> str | None:
        """Why a field does not give its expected value, or `None` if it does."""
        if self.snapshot is None:
            return f"{self.page.name} has no snapshot; to make one, run: {UPDATE}"
        if name not in self.names:
            return (
                f"{self.cls.__name__} no longer has the field {name}; to forget it, run: {UPDATE}"
            )
        if failure := self.failure(name):
            return failure
        if name not in self.expected:
            return f"the snapshot has no value for {name}; to record one, run: {UPDATE}"
        if not (found := self.changes(name)):
            return None
        return f"{describe_differences(found, self.document)}\nIf that is right, run: {UPDATE}"

    def failure(self, name: str) -> str | None:
        """Why a field has no value that a snapshot could keep, or `None` if it has one."""
        if failed_within(name, self.document.errors):
            return self._describe_errors(name)
        try:
            as_stored(self.document[name])
        except TypeError as error:
            return f"{name}: {error}"
        return None

    def _describe_errors(self, name: str) -> str:
        explanation = self.document(name).explain()
        heading, _, rest = render_text(explanation, items=1).partition("\n")
        expected = [f"  expected {shown(self.expected[name])}"] if name in self.expected else []
        return "\n".join([heading, *expected, rest])

    def changes(self, name: str) -> list[Difference]:
        """How a field's value differs from the one in the snapshot."""
        expected = self.expected.get(name, ABSENT)
        return list(differences(expected, as_stored(self.document[name]), keys=(name,)))

    def record(self, names: Collection[str]) -> None:
        """Save these fields' values. One that failed keeps the value that it had, if any."""
        before = self.snapshot or Snapshot()
        values = {}
        for name in self.names:
            if name in names and self.failure(name) is None:
                values[name] = self.document[name]
            elif name in before.values:
                values[name] = before.values[name]
        replace(before, values=values).save(snapshot_path(self.page))


def snapshot_path(page: Path) -> Path:
    name = page.name.removesuffix(".gz")
    if name.endswith(JSON_PAGE):
        return page.with_name(name.removesuffix(JSON_PAGE) + ".json")
    return page.with_name(name).with_suffix(".json")


def is_page(path: Path) -> bool:
    is_visible_file = not path.name.startswith((".", "#")) and path.is_file()
    is_backup = path.name.endswith(("~", ".bak", ".orig"))
    if not is_visible_file or is_backup:
        return False
    is_json = path.name.removesuffix(".gz").endswith(JSON_PAGE)
    return is_json or could_be_page(path.name, lambda: path.open("rb"))


def saved_pages(folder: Path) -> list[Path]:
    """The pages in a class's folder, in name order."""
    pages: dict[Path, Path] = {}
    for page in sorted(filter(is_page, folder.glob("*"))):
        other = pages.setdefault(snapshot_path(page), page)
        if other != page:
            raise StorageError(f"{other} and {page.name} would share a snapshot; rename one")
    return list(pages.values())


def fixtures_of(cls: type[Document], roots: Iterable[Path]) -> list[Fixture]:
    """A class's fixtures that have snapshots, from the `fixtures/` folder in each root."""
    folders = {f.resolve() for root in roots for f in root.glob(f"fixtures/*.{cls.__name__}/")}
    own = [folder for folder in sorted(folders) if _is_folder_of(cls, folder)]
    fixtures = [Fixture(cls, page) for folder in own for page in saved_pages(folder)]
    return [fixture for fixture in fixtures if fixture.snapshot is not None]


def _is_folder_of(cls: type[Document], folder: Path) -> bool:
    try:
        found = class_of(folder, Path.cwd())
    except SchemaError:
        return False
    return Path(inspect.getfile(found)).samefile(inspect.getfile(cls))


def folder_name(address: str, cls: type[Document], root: Path) -> str:
    """The name of a class's folder, such that `class_of` finds it again from the root."""
    module, name = split_address(address)
    if module.endswith(".py"):
        file = Path(module).resolve().with_suffix("")
        roots = [one for one in (Path.cwd(), root.resolve()) if file.is_relative_to(one)]
        parts = file.relative_to(roots[-1]).parts if roots else ()
        parts = parts[:-1] if file.name == "__init__" else parts
        module = ".".join(parts) if parts and "." not in "".join(parts) else cls.__module__
    return f"{module}.{name}"


def class_of(folder: Path, root: Path) -> type[Document]:
    """The class that a folder is named for. Its module is looked for from `fixtures/` upwards."""
    module, _, name = folder.name.rpartition(".")
    if not module:
        raise SchemaError(f"name the folder for its module and class, such as pages.{name}")
    above = [one for one in folder.resolve().parents[1:] if one.is_relative_to(root.resolve())]
    places = [*(above or [folder.resolve().parents[1]]), root]
    home = next((place for place in places if module_file(module, place)), None)
    if home is None:
        return load_class(f"{module}:{name}", root)
    try:
        return load_class(f"{module_file(module, home)}:{name}", home)
    except SchemaError as error:
        if error.__cause__ is None:  # The module was imported, and lacks the class.
            raise SchemaError(
                f"{error}. If the class was renamed, rename this folder too"
            ) from None
        if "." not in module or not isinstance(error.__cause__, ImportError):
            raise
    # A package with no __init__.py may import its own modules by their full names.
    return load_class(f"{module}:{name}", home)
