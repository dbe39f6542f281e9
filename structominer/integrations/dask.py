"""Pages and archives on any fsspec file system, as a Dask DataFrame."""

from __future__ import annotations

import errno
import itertools
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from structominer.batch.entries import Entry, Failure, SkipCount, Skipped
from structominer.batch.finding import ARCHIVE_NAME
from structominer.batch.folders import is_json_page
from structominer.batch.job import load_options
from structominer.batch.results import Batch, Result
from structominer.batch.tabulator import Tabulator
from structominer.batch.warc import read_archive
from structominer.document import Document
from structominer.errors import PageError
from structominer.extras import require
from structominer.fetch import is_url, without_credentials
from structominer.page.file_types import could_be_page
from structominer.page.inputs import read_stream

require("dask", "dask", "fsspec", "pandas", "pyarrow")

import dask  # noqa: E402
import dask.dataframe as dd  # noqa: E402
import fsspec  # noqa: E402
import pandas as pd  # noqa: E402
from fsspec.implementations.local import LocalFileSystem  # noqa: E402

from structominer.export.column_types import ColumnTypes  # noqa: E402
from structominer.integrations.frames import to_frame  # noqa: E402

Location = str | os.PathLike[str]

_PAGES_SAMPLED = 100
_MAX_FILES_IN_A_PARTITION = 2000
_PARTITIONS_WANTED = 64
_LASTING_ERRORS = (FileNotFoundError, PermissionError, IsADirectoryError)


class _RemoteFile(NamedTuple):
    system: Any
    path: str
    source: str


def extract(
    document: type[Document],
    locations: Location | Iterable[Location],
    *,
    rows: str | None = None,
    url: str | None = None,
    encoding: str | None = None,
    strict: bool = True,
    fetched: datetime | None = None,
    context: Mapping[str, Any] | None = None,
    keep_offsets: bool = False,
    files_per_partition: int | None = None,
    storage_options: Mapping[str, Any] | None = None,
) -> dd.DataFrame:
    """The rows of `document.extract_many(...).to_arrow(rows)`, to be computed by Dask.

    Args:
        locations: Files, folders, globs or WARC files, as paths or fsspec URLs.
        keep_offsets: Give times as ISO text. Without it, a class with a `DateTimeField` may have
            its pages read once now, to find what type holds all of their times.
        files_per_partition: How many saved pages make a task. An archive is always one task.
        storage_options: For fsspec, such as the credentials of a bucket.
    """
    if files_per_partition is not None and files_per_partition < 1:
        raise ValueError(f"files_per_partition= is at least 1, not {files_per_partition!r}")
    locations = [locations] if isinstance(locations, str | os.PathLike) else locations
    takes_json = load_options(document, url, encoding, fetched, context).takes_json
    files = [
        file
        for one in locations
        for file in _files(os.fspath(one), storage_options or {}, takes_json)
    ]
    if not files:
        raise PageError("there are no locations to read")
    size = min(len(files) // _PARTITIONS_WANTED + 1, _MAX_FILES_IN_A_PARTITION)
    partitions = list(_partitions(files, files_per_partition or size))
    options = {
        "url": url,
        "encoding": encoding,
        "strict": strict,
        "fetched": fetched,
        "context": context,
    }
    reader = _PartitionReader(document, Tabulator(document, rows, keep_offsets), options)
    reader.infer_schema(partitions)
    frame: dd.DataFrame = dd.from_map(
        reader,
        partitions,
        meta=reader(_Partition([])),
        label="structominer",
        enforce_metadata=False,
    )
    return frame


def _files(location: str, options: Mapping[str, Any], takes_json: bool) -> list[_RemoteFile]:
    """The files at a location, in the order and under the names that a local batch has."""
    system, root = fsspec.core.url_to_fs(location, **options)
    is_local = isinstance(system, LocalFileSystem) and "://" not in location
    is_relative = is_local and not os.path.isabs(os.path.expanduser(location))  # noqa: PTH111, PTH117

    def file_at(path: str) -> _RemoteFile:
        if is_local:
            return _RemoteFile(system, path, os.path.relpath(path) if is_relative else path)
        return _RemoteFile(system, path, without_credentials(system.unstrip_protocol(path)))

    found = {root: system.info(root)} if system.exists(root) else system.glob(root, detail=True)
    files: dict[str, _RemoteFile] = {}
    skipped = SkipCount()
    for path in sorted(found, key=_steps):
        if found[path]["type"] != "directory":
            files[path] = file_at(path)
            continue
        for inner in sorted(system.find(path), key=_steps):
            *folders, name = _steps(inner.removeprefix(path).lstrip("/"))
            is_hidden = any(folder.startswith(".") for folder in folders)
            opener = partial(system.open, inner)
            if not is_hidden and (
                could_be_page(name, opener) or (takes_json and is_json_page(name, opener))
            ):
                files[inner] = file_at(inner)
            else:
                reason = "hidden folder" if is_hidden else "not a page"
                skipped.add(Skipped(file_at(inner).source, reason))
    skipped.log()
    if not files:
        raise FileNotFoundError(errno.ENOENT, "No pages or archives", location)
    return list(files.values())


def _steps(path: str) -> list[str]:
    return path.split("/")


class _Partition:
    """Some files, as one object: Dask would search a list of them for tasks, and hash each."""

    def __init__(self, files: list[_RemoteFile]) -> None:
        self.files = files
        self._token = uuid.uuid4().hex

    def __dask_tokenize__(self) -> str:
        return self._token


def _partitions(files: list[_RemoteFile], size: int) -> Iterator[_Partition]:
    for is_archive, run in itertools.groupby(files, _is_archive):
        while some := list(itertools.islice(run, 1 if is_archive else size)):
            yield _Partition(some)


def _is_archive(file: _RemoteFile) -> bool:
    return bool(ARCHIVE_NAME.search(file.path))


class _PartitionReader:
    """Turns a partition into a data frame."""

    def __init__(
        self, document: type[Document], tabulator: Tabulator, options: dict[str, Any]
    ) -> None:
        self._document = document
        self._tabulator = tabulator
        self._options = options
        self._max_size = load_options(document, None, None).max_size
        self._token = uuid.uuid4().hex

    def infer_schema(self, partitions: list[_Partition]) -> None:
        """Fix the schema, which Dask must know before the first row."""
        files = [file for partition in partitions for file in partition.files]
        with self._batch(files) as batch:
            self._tabulator.infer_schema(itertools.islice(batch, _PAGES_SAMPLED))
        with self._batch(files) as batch:
            types = self._column_types(itertools.islice(batch, _PAGES_SAMPLED))
            needs_survey = not types.are_final and next(batch, None) is not None
        if needs_survey:
            survey = dask.delayed(self._survey)
            for found in dask.compute(*map(survey, partitions)):
                types.merge(found)
        types.log_changes()
        self._types = types

    def _survey(self, partition: _Partition) -> ColumnTypes:
        return self._column_types(self._batch(partition.files))

    def _column_types(self, results: Iterable[Result]) -> ColumnTypes:
        return self._tabulator.column_types(self._tabulator.drafts(results), widen_integers=False)

    def __call__(self, partition: _Partition) -> pd.DataFrame:
        return to_frame(self._types.table(self._tabulator.drafts(self._batch(partition.files))))

    def __dask_tokenize__(self) -> str:
        return self._token

    def _batch(self, files: list[_RemoteFile]) -> Batch:
        return Batch(self._document, self._entries(files), **self._options)

    def _entries(self, files: list[_RemoteFile]) -> Iterator[Entry | Skipped]:
        """The files' pages. A failure that may pass is raised, for Dask to try the task again."""
        for file in files:
            try:
                with file.system.open(file.path, "rb") as stream:
                    if _is_archive(file):
                        yield from read_archive(stream, file.source)
                    else:
                        page = read_stream(stream, file.path, self._max_size)
                        yield Entry(file.source, page, file.source if is_url(file.source) else None)
            except (*_LASTING_ERRORS, PageError) as error:
                yield Failure(file.source, error)
