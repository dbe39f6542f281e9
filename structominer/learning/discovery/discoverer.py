"""Makes a class from pages alone: a list of records, or the details in which pages differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from structominer.document import Document
from structominer.embedded.scripts import page_as_json
from structominer.errors import LearningError
from structominer.fields.base import Field
from structominer.fields.description import compile_field
from structominer.fields.lists import ListField, StructuredListField
from structominer.fields.scalars import TextField
from structominer.fields.urls import URLField
from structominer.learning import costs, singles
from structominer.learning.classes import check_names, learned_class
from structominer.learning.discovery.cells import signature
from structominer.learning.discovery.columns import find_columns
from structominer.learning.discovery.naming import list_name
from structominer.learning.discovery.page_kind import listing_number
from structominer.learning.discovery.record_lists import RecordList, find_lists, main_list
from structominer.learning.discovery.selection import select_fields
from structominer.learning.examples import Sample, Task, evenly_spaced, read_unlabelled
from structominer.learning.narrowing import narrowed
from structominer.learning.places import ValuePlace
from structominer.learning.proposals import Proposal, for_containers, in_order
from structominer.learning.records import is_empty
from structominer.learning.similar_rows import RowSet
from structominer.learning.trials import Candidate, matches_of, outcomes, rank
from structominer.page import PageInput
from structominer.sources.base import Source
from structominer.sources.matches import element_of
from structominer.sources.ranked.headline import Headline
from structominer.values.text import Element

_MAX_COLUMNS = 15
_MAX_DETAILS = 40
_ALIGNED_ROWS = 60
_ALIGNED_PAGES = 8
_MIN_SHARED_MARKUP = 0.3
_NEXT = re.compile(r"(?<![a-z])next(?![a-z])", re.IGNORECASE)
_PAGING = re.compile(r"pag(?:e|ing|ination|er)", re.IGNORECASE)


def discover(
    pages: PageInput | Sequence[PageInput],
    name: str = "Discovered",
    *,
    typed: bool = True,
    list_number: int | None = None,
) -> type[Document]:
    """A Document class for a site, from its pages alone.

    One page gives its main list of records. Several pages give a field for each value that differs
    between them, or the list if they are listings.

    Args:
        pages: A page, or a list of pages of one kind.
        name: The name of the class.
        typed: With `False`, every value is text.
        list_number: Which of the first page's lists to read, from 1 for the likeliest. 0 asks for
            the values that differ between the pages, even if they look like listings.

    Raises:
        LearningError: The page has no list, or the pages have nothing in common.
    """
    check_names(name, ())
    given: Any = pages
    is_several = isinstance(given, list | tuple | Iterator)
    samples = read_unlabelled(given if is_several else [given], "page")
    if not samples:
        raise LearningError("there are no pages: give a listing, or several pages of one site")
    if samples[0].page.shared(page_as_json):
        raise LearningError("discover reads markup, and this is JSON: give learn a few values")
    if list_number is None and len(samples) > 1:
        list_number = listing_number(evenly_spaced(samples, _ALIGNED_PAGES))
    if list_number == 0:
        return learned_class(name, _details(samples, typed))
    page = samples[0].page
    found = page.shared(find_lists)
    if not found or (list_number is None and main_list(page) is None):
        raise LearningError(
            "the page has no list of records; for its details, give several pages of the same kind"
        )
    if list_number is None:
        list_number = 1
    if not 0 < list_number <= len(found):
        raise LearningError(f"there is no list {list_number}: the page has {len(found)}")
    return learned_class(name, _listing(samples, found[list_number - 1], typed))


def _details(samples: Sequence[Sample], typed: bool) -> dict[str, Field[Any]]:
    if len(samples) < 2:
        raise LearningError("details are what differs between pages: give at least two")
    # A stray page, such as "Access denied", must not make every field optional.
    markups = list(map(_markup, samples))
    others = evenly_spaced(markups, _ALIGNED_PAGES)
    samples = [
        sample
        for sample, own in zip(samples, markups, strict=True)
        if any(_are_alike(own, other) for other in others if other is not own)
    ]
    if not samples:
        raise LearningError(
            "the pages have nothing in common; give pages of one kind from one site"
        )
    columns = find_columns(evenly_spaced(samples, _ALIGNED_PAGES))
    if not (fields := select_fields(columns, samples, _MAX_DETAILS, typed)):
        raise LearningError(
            "the pages have no value in the same place that differs between them; "
            "give different pages of one kind, from one site"
        )
    return fields if "title" in fields else {**_fallback_title(samples), **fields}


def _fallback_title(samples: Sequence[Sample]) -> dict[str, Field[Any]]:
    """A title for pages on which no selector leads to one."""
    titles = list(outcomes(compile_field(TextField(Headline())), samples))
    is_usable = all(isinstance(title, str) for title in titles) and len(set(titles)) > 1
    return {"title": TextField(Headline())} if is_usable else {}


def _are_alike(markup: set[object], other: set[object]) -> bool:
    return len(markup & other) >= _MIN_SHARED_MARKUP * len(markup | other)


def _markup(sample: Sample) -> set[object]:
    return {signature(e) for e in sample.text_map.spans if e.tag not in ("html", "head", "body")}


def _listing(samples: Sequence[Sample], found: RecordList, typed: bool) -> dict[str, Field[Any]]:
    name = list_name(found.rows[0])
    sources = _row_sources(Task(name, name, samples[:1], samples[1:]), found)
    rows = [
        sample._replace(scope=row, siblings=found.siblings(row))
        for sample in samples
        for row in _rows(sources, sample)
    ]
    with_rows = {row.page for row in rows}
    for number, sample in enumerate(samples, 1):
        if sample.page not in with_rows:
            raise LearningError(
                f"page {number} lacks the list of page 1, {sources[0]!r}; "
                "leave it out, or discover a class from it alone"
            )
    columns = find_columns(evenly_spaced(rows, _ALIGNED_ROWS))
    if not (fields := select_fields(columns, rows, _MAX_COLUMNS, typed)):
        raise LearningError(f"the {len(rows)} rows of the list have no value that differs")
    records = StructuredListField(sources, structure=fields, min_items=1)
    return {list_name(found.rows[0], fields): records, **_next_page(samples)}


def _rows(sources: Sequence[Source], sample: Sample) -> list[Element]:
    matches = matches_of(compile_field(ListField(sources)), sample)
    return [e for m in matches if (e := element_of(m)) is not None and not is_empty(m)]


def _row_sources(task: Task, found: RecordList) -> Sequence[Source]:
    """The learner's best way to the rows, or to the elements that wrap each one's content."""
    sample, wanted = task.samples[0], RowSet(found.rows)
    holders = [
        ValuePlace(e) for row in evenly_spaced(found.rows, 3)[:2] for e in _with_wrapped(row, found)
    ]
    proposals = for_containers(sample, task.name, holders, many=True)
    proposals = [proposal for proposal in proposals if not proposal.is_by_wording]
    allowed = {e for row in found.rows for e in _with_wrapped(row, found)}

    def attempt(task: Task, sources: Sequence[Source]) -> Candidate | None:
        rows = _rows(sources, sample)
        if allowed.isdisjoint(rows[:50]):
            return None
        lacking = sum(not _rows(sources, other) for other in evenly_spaced(task.unlabelled, 4))
        return Candidate(wanted.cost(rows) / 2 + costs.FINDS_NOTHING * lacking, ListField(sources))

    best = rank(task, proposals, attempt, 1)
    if best and wanted.cost(_rows(best[0].sources, sample)):
        narrower: list[Proposal] = []
        for proposal in proposals[:8]:
            rows = _rows([proposal.source()], sample)
            narrower += narrowed(proposal, rows, wanted.first_in_each(rows))
        best += rank(task, in_order(narrower), attempt, 1)
    if not best:
        raise LearningError("no selector leads to the rows of the list")
    return min(best, key=lambda candidate: candidate.cost).sources


def _with_wrapped(row: Element, found: RecordList) -> Iterator[Element]:
    yield row
    while not found.run and len(row) == 1 and len(row[0]) and not (row.text or "").strip():
        if row.tag == "a" or (row[0].tail or "").strip():
            break
        yield (row := row[0])


def _next_page(samples: Sequence[Sample]) -> dict[str, Field[Any]]:
    attempt = partial(singles.attempt, kind=str)
    for sample in samples:
        for link in sample.page.root.iter("a", "link"):
            address = link.get("href", "").strip()
            if address and not address.startswith("#") and _is_next(link):
                task = Task("next_page", "next", [sample._replace(value=address)])
                found = rank(task, singles.propose(task, str), attempt, 1)
                if found and found[0].cost <= costs.GOOD:
                    return {"next_page": URLField(found[0].sources, optional=True)}
    return {}


def _is_next(link: Element) -> bool:
    if "next" in link.get("rel", "").split():
        return True
    around = [element.get("class", "") for element in link.iterancestors()]
    names = [link.get("class", ""), link.get("aria-label", ""), *around[:1]]
    return any(map(_NEXT.search, names)) and any(map(_PAGING.search, (*names, *around)))
