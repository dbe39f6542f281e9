"""Runs one field on a snippet, and compares part of a document."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from structominer.bound import BoundField
from structominer.engine import Run, evaluate, finds
from structominer.errors import ExtractionError
from structominer.fields.base import Field
from structominer.fields.description import compile_field, describe, evolve
from structominer.page import Format, Page, PageInput, load_page
from structominer.sources.base import Parent
from structominer.sources.matches import Match
from structominer.testing.differences import describe_differences, differences

T = TypeVar("T")


def run_field(
    field: Field[T],
    snippet: PageInput | None = None,
    *,
    text: str | None = None,
    url: str | None = None,
    format: Format | None = None,
    document: Mapping[str, Any] | None = None,
) -> T:
    """The value that one field gives, with its processors, or an `ExtractionError`.

    Args:
        field: A new field, or a class's: `Product.price`, `Product.reviews.stars`.
        snippet: Markup for the field's source to search. For a child, that of one record.
        text: Bare text, in place of a snippet. The source is skipped.
        document: The other values, for processors that read them.
    """
    __tracebackhide__ = True
    if not isinstance(field, Field):
        raise TypeError(f"run_field takes a field, such as Product.price, not {field!r}")
    if (snippet is None) == (text is None):
        raise TypeError("give run_field a snippet of markup or text=, and not both")
    if not describe(field).name:
        field = compile_field(field)
    page = load_page("<html></html>" if snippet is None else snippet, url, None, format)
    if text is not None:
        field = evolve(field, sources=[Parent()])
    run = Run(page, document or {}, BoundField)
    scope = _scope(field, page) if text is None else text
    value = evaluate(field, scope, run)
    if run.errors:
        raise ExtractionError(run.errors, {describe(field).name: value})
    return cast("T", value)


def _scope(field: Field[Any], page: Page) -> Match:
    """A child searches a record: the snippet's first element, or else all of the snippet."""
    is_child = describe(field).is_child
    body = page.root.find("body") if is_child and not page.is_xml else None
    if body is None:
        return page.root
    first = body.find("*")
    return first if first is not None and finds(field, first, page) else body


def assert_includes(document: Mapping[str, Any], expected: Mapping[str, Any]) -> None:
    """Assert that a document, or a record of one, has these values. It may have others.

    Nested dicts may leave keys out too. A list must match in length and order, unless it ends in
    `...`, which stands for any further items. Elsewhere `...` stands for any one value.
    """
    __tracebackhide__ = True
    found = list(differences(expected, document, partial=True))
    if found:
        raise AssertionError(describe_differences(found, document))
