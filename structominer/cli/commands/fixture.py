"""`structominer fixture`."""

from __future__ import annotations

import re
import sys
import unicodedata
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click

from structominer.batch.entries import File, LoadOptions
from structominer.batch.finding import ARCHIVE_NAME, find_files
from structominer.batch.job import load_options
from structominer.batch.warc import ArchivedResponse
from structominer.cli.fixture_pages import fixtures_root
from structominer.cli.inputs import context_options, load_entry, only_entry, page_options
from structominer.document import Document
from structominer.fetch import Download, download, is_url, without_credentials
from structominer.fields.description import describe
from structominer.loading import load_class
from structominer.page.decoding import declared_type
from structominer.page.inputs import is_json, read_file, read_stream
from structominer.storage import StorageError
from structominer.testing.fixtures import (
    JSON_PAGE,
    Fixture,
    folder_name,
    saved_pages,
    snapshot_path,
)
from structominer.testing.snapshots import Snapshot

_MAX_NAME_LENGTH = 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@click.group("fixture")
def command() -> None:
    """Keep pages for pytest to test a class on."""


@command.command()
@click.argument("document", metavar="CLASS")
@click.argument("pages", metavar="FILE_OR_URL...", nargs=-1, required=True)
@click.option("--name", help="What to call the fixture, in place of the page's own name.")
@page_options
@context_options
@click.option(
    "--root",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder that holds fixtures/, such as tests.",
)
@click.option("--force", is_flag=True, help="Replace a fixture of the same name.")
def add(
    document: str,
    pages: tuple[str, ...],
    name: str | None,
    url: str | None,
    encoding: str | None,
    fetched: datetime | None,
    context: dict[str, str] | None,
    root: Path,
    force: bool,
) -> None:
    """Save pages, with the values that they give now as the expected ones.

    CLASS is pages.py:Product or package.module:Class. A page may be - for standard input,
    or an archive with the --url of one page in it.
    """
    pages = tuple(one for page in pages for one in ([page] if is_url(page) else _expand(page)))
    if pages[1:] and (name or url):
        raise click.UsageError("--name and --url are for one page at a time")
    cls = load_class(document)
    root = fixtures_root(root)
    folder = root / "fixtures" / folder_name(document, cls, root)
    taken: set[str] = set()
    given = Snapshot(
        url and without_credentials(url), encoding, fetched=fetched, context=context or {}
    )
    has_failed = False
    for page in pages:
        body, origin, own_name = _read(page, given, describe(cls).meta.max_size)
        stem = _safe_name(name or own_name)
        if stem in taken:
            raise StorageError(f"two pages are called {stem}; add {page} by itself, with --name")
        taken.add(stem)
        has_failed |= _report(_save(cls, body, origin, folder / stem, force))
    sys.exit(has_failed)


def _expand(argument: str) -> list[str]:
    """The files that a glob matches, for shells that do not expand one."""
    if Path(argument).is_dir():
        raise click.UsageError(
            f"{argument} is a folder; name the pages to keep, as in {argument}/*.html"
        )
    return [one.source for one in find_files([argument]) if isinstance(one, File)] or [argument]


def _read(page: str, given: Snapshot, max_size: int) -> tuple[bytes, Snapshot, str]:
    """A page's bytes, where they came from, and a name for them."""
    if page == "-":
        return read_stream(sys.stdin.buffer, page, max_size), given, _name_from_url(given.url or "")
    if is_url(page):
        response, name = download(page, max_size=max_size), _name_from_url(page)
    elif ARCHIVE_NAME.search(page):
        response = _read_archived(page, given.url, max_size)
        name = _name_from_url(response.url)
    else:
        return read_file(page, max_size), given, snapshot_path(Path(page)).stem
    origin = replace(
        given,
        url=given.url or response.url,
        encoding=given.encoding or response.content_type,
        fetched=given.fetched or response.fetched,
    )
    return response.body, origin, name


def _read_archived(archive: str, url: str | None, max_size: int) -> Download:
    options = LoadOptions(url, max_size=max_size, takes_json=url is not None)
    entry = only_entry(archive, options)
    load_entry(entry, options)  # Raises for a damaged record.
    assert isinstance(entry, ArchivedResponse)
    content_type = declared_type(entry.content_type)
    return Download(entry.unpack(max_size), entry.source, content_type, entry.fetched)


def _save(cls: type[Document], body: bytes, origin: Snapshot, stem: Path, force: bool) -> Fixture:
    options = load_options(cls, origin.url, origin.encoding, origin.fetched, origin.context)
    loaded = options.load(body)
    suffix = ".xml" if loaded.is_xml else JSON_PAGE if is_json(loaded.markup or b"") else ".html"
    fixture = Fixture(cls, stem.with_suffix(suffix))
    fixture.snapshot = origin
    fixture.document = cls(loaded, strict=False)
    _prepare_destination(fixture.page, force)
    fixture.page.write_bytes(body)
    fixture.record(fixture.names)
    return fixture


def _report(fixture: Fixture) -> bool:
    """Say what was saved, and whether any field failed."""
    print(f"Saved {fixture.page} and {snapshot_path(fixture.page).name}")
    failures = list(filter(None, map(fixture.failure, fixture.names)))
    if failures:
        click.echo("\n".join(["These fields failed, and are not recorded:", *failures]), err=True)
    return bool(failures)


def _name_from_url(url: str) -> str:
    parts = urlsplit(url.strip())
    last = unquote(parts.path.rstrip("/").rpartition("/")[2])
    return re.sub(r"\.[A-Za-z]{3,5}$", "", last) or parts.hostname or ""


def _safe_name(name: str) -> str:
    """A name that is one file's on every system."""
    name = unicodedata.normalize("NFC", re.sub(r"\.(html?|xml|json)$", "", name))
    words = "".join(c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in name)
    name = "-".join(words.split())[:_MAX_NAME_LENGTH].strip("-") or "page"
    return f"{name}-page" if _WINDOWS_DEVICE.fullmatch(name) else name


def _prepare_destination(page: Path, force: bool) -> None:
    snapshot, saved = snapshot_path(page), saved_pages(page.parent)
    taken = [one for one in saved if snapshot_path(one) == snapshot]
    for one in set(saved) - set(taken):
        if snapshot_path(one).name.casefold() == snapshot.name.casefold():
            raise StorageError(f"{one} is the same file on Windows and macOS; give another --name")
    if (taken or snapshot.exists()) and not force:
        existing = taken[0] if taken else snapshot
        raise StorageError(f"{existing} exists; choose another --name, or replace it with --force")
    for other in set(taken) - {page}:
        other.unlink()
    page.parent.mkdir(parents=True, exist_ok=True)
