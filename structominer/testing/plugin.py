"""One pytest test for each top-level field of each saved page."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest

from structominer.errors import StructominerError
from structominer.monitoring.explain.formatting import one_line
from structominer.storage import StorageError
from structominer.testing.differences import ABSENT, side_by_side
from structominer.testing.fixtures import Fixture, class_of, is_page, saved_pages, snapshot_path
from structominer.testing.snapshots import Snapshot

_FOLDERS = pytest.StashKey[dict[Path, set[Path]]]()
_SELECTED = pytest.StashKey[dict[pytest.Collector, set[str]]]()


def collect(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """The collector for a file in a class's folder."""
    if is_page(path):
        return PageFile.from_parent(parent, path=path)
    if path.suffix == ".json" and _is_orphan(path, parent.config):
        return OrphanFile.from_parent(parent, path=path)
    return None


def _snapshots_in_use(folder: Path, config: pytest.Config) -> set[Path]:
    known = config.stash.setdefault(_FOLDERS, {})
    if folder not in known:
        known[folder] = set(map(snapshot_path, saved_pages(folder)))
    return known[folder]


def _is_orphan(path: Path, config: pytest.Config) -> bool:
    try:
        return path not in _snapshots_in_use(path.parent, config) and bool(Snapshot.load(path))
    except StorageError:
        return False


class OrphanFile(pytest.File):
    """A snapshot with no page, as after an ignore rule kept the page out of version control."""

    def collect(self) -> Iterator[pytest.Item]:
        raise self.CollectError(f"{self.path} has no page beside it; restore it or delete this")


class PageFile(pytest.File):
    fixture: Fixture
    _is_recorded = False

    def collect(self) -> Iterator[pytest.Item]:
        try:
            _snapshots_in_use(self.path.parent, self.config)
            self.fixture = Fixture(class_of(self.path.parent, self.config.rootpath), self.path)
        except StructominerError as error:
            raise self.CollectError(f"fixtures/{self.path.parent.name}: {error}") from None
        for name in dict.fromkeys([*self.fixture.names, *self._recorded_names()]):
            yield FieldItem.from_parent(self, name=name)

    def _recorded_names(self) -> list[str]:
        # Read while collecting, so that no xdist worker sees what another has just written.
        try:
            snapshot = self.fixture.snapshot
        except StorageError:
            return []  # Each test will report it.
        return [] if snapshot is None or self.is_updating else list(snapshot.values)

    @property
    def is_updating(self) -> bool:
        return bool(self.config.getoption("structominer_update"))

    def record(self) -> None:
        """Write the snapshot once. xdist workers all write the same, as each knows every test."""
        if not self._is_recorded:
            self.fixture.record(_selected(self.session)[self])
            self._is_recorded = True

    def teardown(self) -> None:
        vars(self.fixture).pop("document", None)  # Trees are large, and pytest keeps its nodes.


def _selected(session: pytest.Session) -> dict[pytest.Collector, set[str]]:
    if _SELECTED not in session.stash:
        selected = session.stash[_SELECTED] = {}
        for item in session.items:
            if isinstance(item, FieldItem):
                selected.setdefault(item.parent, set()).add(item.name)
    return session.stash[_SELECTED]


class FieldItem(pytest.Item):
    parent: PageFile

    def runtest(self) -> None:
        try:
            if self.parent.is_updating:
                problem = self._update(self.parent.fixture)
            else:
                problem = self.parent.fixture.problem(self.name)
        except StructominerError as error:
            problem = str(error)
        if problem is not None:
            pytest.fail(problem, pytrace=False)

    def _update(self, fixture: Fixture) -> str | None:
        self.parent.record()
        if failure := fixture.failure(self.name):
            return f"{failure}\nA field that failed is not recorded."
        changes = [c for c in fixture.changes(self.name) if c[:2] != ((self.name,), ABSENT)]
        if changes:
            before, after = side_by_side(changes[0].expected, changes[0].actual)
            inside = "".join(f"[{key!r}]" for key in changes[0].keys[1:])
            more = f", and {len(changes) - 1} more" if changes[1:] else ""
            self.user_properties.append(
                ("structominer", f"{one_line(inside)}: {before} -> {after}{more}")
            )
        return None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}/{self.path.name}: {self.name}"
