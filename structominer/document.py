"""The class that users subclass."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from structominer.bound import BoundField
from structominer.declaration import compile_fields
from structominer.engine import Run, evaluate
from structominer.engine.run import NO_PAGE, Items, Place
from structominer.errors import ExtractionError, FieldError, PageError
from structominer.fields.base import Field
from structominer.fields.definition import unknown_name
from structominer.meta import Meta, read_meta
from structominer.page import Page, PageInput, load_page
from structominer.pruning import Plan, Report
from structominer.pruning.view import ViewTooShort
from structominer.values.text import Element

if TYPE_CHECKING:
    from datetime import datetime

    from structominer.batch.results import Batch
    from structominer.monitoring.explain import Explanation

T = TypeVar("T")

error_listeners: list[Callable[[Document, Any], None]] = []
"""Each is called with every lenient document that has failed fields, and with its input."""

_NOT_PICKLED = ("_page", "_items")


class Document(Mapping[str, Any]):
    """The values of one page: a read-only mapping, in the order that its fields are declared.

    Args:
        page: Text, bytes, a `Path`, an open file, an lxml element, a parsel `Selector`, or a
            requests, httpx or Scrapy response. A string is markup, and is never fetched.
        url: The page's address, against which links are resolved.
        encoding: The charset, or whole Content-Type, that a saved page has lost.
        strict: If false, a failed field is `None` and is listed in `errors`.
        fetched: When the page was downloaded, for dates such as "3 hours ago". By default it is a
            response's `Date` header.
        context: Values from outside the page, which `Context` sources find by name.

    Raises:
        PageError: The input is empty, binary, too large, or malformed XML.
        ExtractionError: Some fields failed, and `strict` is true.
    """

    _fields: ClassVar[dict[str, Field[Any]]] = {}
    _meta: ClassVar[Meta] = Meta()
    _plan: ClassVar[Plan] = Plan(())
    _page = NO_PAGE
    _items: dict[Place, Items] = {}  # noqa: RUF012

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._meta = read_meta(cls)
        cls._fields = compile_fields(cls, cls._meta, root=Document)
        cls._plan = Plan((field._need() for field in cls._fields.values()), shorten=True)

    def __init__(
        self,
        page: PageInput,
        url: str | None = None,
        encoding: str | None = None,
        strict: bool = True,
        *,
        fetched: datetime | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        meta = self._meta
        loaded = load_page(
            page, url, encoding, meta.format, meta.max_size, fetched=fetched, context=context
        )
        run = Run(loaded.pruned(self._plan), self, BoundField)
        self._page = loaded
        self._url = loaded.url
        self._errors = run.errors
        self._items = run.items
        self._values: dict[str, Any] = {}
        root = run.page.root
        for name, field in self._fields.items():
            try:
                self._values[name] = evaluate(field, root, run)
            except ViewTooShort:
                run.page = loaded.pruned(self._plan.unshortened)
                root = run.page.root
                self._values[name] = evaluate(field, root, run)
        if run.errors:
            if strict:
                raise ExtractionError(run.errors, self)
            for listener in error_listeners:
                listener(self, page)

    @classmethod
    def extract_many(
        cls,
        inputs: Iterable[Any] | os.PathLike[str],
        *,
        jobs: int = 1,
        url: str | None = None,
        encoding: str | None = None,
        strict: bool = True,
        timeout: float | None = None,
        fetched: datetime | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> Batch:
        """A lazy `Result` for each page, in order. A `Path` may be a folder or a WARC file."""
        from structominer.batch.results import Batch

        return Batch(
            cls,
            inputs,
            jobs=jobs,
            url=url,
            encoding=encoding,
            strict=strict,
            timeout=timeout,
            fetched=fetched,
            context=context,
        )

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        """The JSON Schema of what `to_json` writes."""
        from structominer.export.json_schema import json_schema

        return json_schema(cls)

    @property
    def url(self) -> str | None:
        """The page's address, if known."""
        return self._url

    @property
    def errors(self) -> list[FieldError]:
        """The fields that failed."""
        return list(self._errors)

    @property
    def tree(self) -> Element:
        """The root of the page's full lxml tree."""
        return self._full_page().root

    def _full_page(self) -> Page:
        if self._page is NO_PAGE:
            raise PageError("a document that was pickled has its values, but no tree")
        return self._page.full

    def pruning(self) -> Report:
        """What pruning keeps of this page, or which fields need all of it."""
        page = self._full_page()
        if page.markup is None or page.is_xml:
            return Report(page.text or "", 1.0, {}, "trees and XML are not pruned")
        return self._plan.report(page.markup)

    def explain(self) -> Explanation:
        """How each value came about: print it, or show it in a notebook."""
        from structominer.monitoring.explain import explain_document

        return explain_document(self._run(), self._fields)

    def to_model(self, model: type[T]) -> T:
        """The values in a dataclass or a pydantic model."""
        from structominer.export.models import to_model

        return to_model(self, model)

    def to_dict(self) -> dict[str, Any]:
        """The values as nested dicts and lists of their own."""
        from structominer.plain import plain

        return {name: plain(value) for name, value in self._values.items()}

    def to_json(self, **options: Any) -> str:
        """The values as JSON, with dates and decimals as strings. Options go to `json.dumps`."""
        from structominer.plain import to_json

        return to_json(self._values, **options)

    @overload
    def __getitem__(self, key: Field[T]) -> T: ...

    @overload
    def __getitem__(self, key: str) -> Any: ...

    def __getitem__(self, key: str | Field[Any]) -> Any:
        try:
            return self._values[self._name_of(key) if isinstance(key, Field) else key]
        except KeyError:
            if key in self._fields:
                raise KeyError(f"{key!r} is not read yet; declare it earlier") from None
            raise KeyError(unknown_name(key, self._fields, type(self).__name__)) from None

    @overload
    def __call__(self, key: Field[T]) -> BoundField[T]: ...

    @overload
    def __call__(self, key: str) -> BoundField[Any]: ...

    def __call__(self, key: str | Field[Any]) -> BoundField[Any]:
        """Field access: the value together with its definition and its place on the page."""
        value = self[key]
        name = self._name_of(key) if isinstance(key, Field) else key
        return BoundField(self._run(), (None, self._fields[name], name, None), value)

    def _run(self) -> Run:
        """The finished run. Keeping it would make a cycle, and the tree would be freed late."""
        run = Run(self._page, self, BoundField)
        run.items, run.errors = self._items, self._errors
        return run

    def _name_of(self, field: Field[Any]) -> str:
        """The name of a top-level field of this class or of a base."""
        declared = (vars(base).get("_fields", {}).get(field._name) for base in type(self).__mro__)
        if field not in declared:
            raise KeyError(field)
        return field._name

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _NOT_PICKLED}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values!r})"
