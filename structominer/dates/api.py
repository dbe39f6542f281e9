"""The functions that find a page's date."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime

from structominer.dates.evidence import Finding
from structominer.dates.search import DateSearch
from structominer.dates.stages import BodyNeeded, DateQuery, Stages
from structominer.errors import ConversionError
from structominer.fetch import download, is_url
from structominer.page import Page, PageInput, load_page
from structominer.page.inputs import MAX_SIZE
from structominer.values.dates import parse_date, read_iso

_SHOWS_TIME = re.compile("%[-:]?[HIMSfpzZTRXcs]")


def find_date(
    htmlobject: PageInput,
    extensive_search: bool = True,
    original_date: bool = False,
    outputformat: str = "%Y-%m-%d",
    url: str | None = None,
    verbose: bool = False,
    min_date: date | str | None = None,
    max_date: date | str | None = None,
    deferred_url_extractor: bool = False,
) -> str | None:
    """The day on which a page was last updated or published, or `None` if it states none.

    Args:
        htmlobject: Markup, bytes, a Path, a tree, a response, or an http(s) URL to download.
        extensive_search: Read free text too, and not only the header and marked-up dates.
        original_date: Give the publication, even if the page states an update.
        outputformat: `strftime` codes for the answer.
        url: The page's address, which may hold its date.
        verbose: Log the evidence.
        min_date: Ignore dates before this one.
        max_date: Ignore dates after this one.
        deferred_url_extractor: Use the address only if the page itself has no date.
    """
    if "%" not in outputformat:
        raise ValueError(f"outputformat takes codes such as '%Y-%m-%d', not {outputformat!r}")
    query = DateQuery(extensive_search, deferred_url_extractor, *_bounds(min_date, max_date))
    shows_time = bool(_SHOWS_TIME.search(outputformat))
    finding, moment = _search(htmlobject, url, query, original_date, shows_time)
    if verbose:
        _log(finding)
    return (moment or finding.day).strftime(outputformat) if finding.day else None


def explain_date(
    htmlobject: PageInput,
    *,
    extensive_search: bool = True,
    original_date: bool = False,
    url: str | None = None,
    min_date: date | str | None = None,
    max_date: date | str | None = None,
    deferred_url_extractor: bool = False,
) -> Finding:
    """The day that `find_date` gives, with the candidates that it weighed and its reason."""
    query = DateQuery(extensive_search, deferred_url_extractor, *_bounds(min_date, max_date))
    return _search(htmlobject, url, query, original_date, needs_time=False)[0]


def _search(
    htmlobject: PageInput, url: str | None, query: DateQuery, original_date: bool, needs_time: bool
) -> tuple[Finding, datetime | None]:
    def ask(stages: Stages) -> tuple[Finding, datetime | None]:
        search = DateSearch(stages)
        finding = search.published() if original_date else search.latest()
        return finding, search.moment_of(finding) if needs_time and finding.day else None

    if head := _dated_head(htmlobject, url):
        with suppress(BodyNeeded):
            return ask(Stages(head, query, is_head_only=True))
    return ask(Stages(_page(htmlobject, url), query))


def _dated_head(htmlobject: PageInput, url: str | None) -> Page | None:
    """The `<head>` of a string, if it may have the date. Then the body need not be encoded."""
    if not isinstance(htmlobject, str) or len(htmlobject) > MAX_SIZE:
        return None
    end = htmlobject.find("<body")
    if end < 0 or htmlobject.find("ublished", 0, end) < 0:
        return None
    head = load_page(htmlobject[:end] + "<body>", url)
    return None if head.is_xml else head


def _page(htmlobject: PageInput, url: str | None) -> Page:
    if isinstance(htmlobject, str) and is_url(htmlobject):
        return download(htmlobject).page(url)
    return load_page(htmlobject, url)


def _bounds(
    earliest: date | str | None, latest: date | str | None
) -> tuple[date | None, date | None]:
    first, last = _bound("min_date", earliest), _bound("max_date", latest)
    if first and last and first.toordinal() > last.toordinal():
        raise ValueError(f"min_date ({first}) is after max_date ({last})")
    return first, last


def _bound(name: str, value: date | str | None) -> date | None:
    if not isinstance(value, str):
        return value
    try:
        return (len(value) > 10 and read_iso(value)) or parse_date(value)
    except ConversionError as error:
        raise ValueError(f"{name}={value!r}: {error.reason}; write it as YYYY-MM-DD") from None


def _log(finding: Finding) -> None:
    import logging

    # The caller asked for it, so it ignores the logger's level and needs no logging setup.
    logger = logging.getLogger("structominer.dates")
    record = logger.makeRecord(logger.name, logging.INFO, __file__, 0, "%s", (finding,), None)
    (logger if logger.hasHandlers() else logging.StreamHandler()).handle(record)
