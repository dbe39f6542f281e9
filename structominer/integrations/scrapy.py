"""Documents as Scrapy items: `ADDONS = {"structominer.integrations.scrapy.Addon": 0}`."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Iterator, Mapping, MutableMapping
from functools import cache
from typing import Any
from weakref import WeakSet, WeakValueDictionary

from lxml import etree

from structominer.document import Document, error_listeners
from structominer.errors import ExtractionError
from structominer.export.rows import without_indexes
from structominer.extras import require
from structominer.fields.description import describe
from structominer.plain import jsonable

require("scrapy", "scrapy")

import scrapy  # noqa: E402
from itemadapter.adapter import AdapterInterface, ItemAdapter  # noqa: E402
from scrapy.crawler import Crawler  # noqa: E402
from scrapy.http import Response  # noqa: E402
from scrapy.settings import BaseSettings  # noqa: E402
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware  # noqa: E402

from structominer.integrations.scrapy_feeds import EXPORTERS  # noqa: E402

_NEXT_TO_SPIDER = 2000
_LOGGER = logging.getLogger("structominer")


class Addon:
    """Lets a callback yield or return a document, and pipelines change it."""

    def update_settings(self, settings: BaseSettings) -> None:
        for priority, middleware in enumerate([EditableDocuments, FailedFields], _NEXT_TO_SPIDER):
            settings.setdefault_in_component_priority_dict(
                "SPIDER_MIDDLEWARES", middleware, priority
            )
        for format, exporter in EXPORTERS.items():
            if format not in settings["FEED_EXPORTERS"]:
                settings["FEED_EXPORTERS"][format] = exporter
        if DocumentAdapter not in ItemAdapter.ADAPTER_CLASSES:
            ItemAdapter.ADAPTER_CLASSES = deque([DocumentAdapter, *ItemAdapter.ADAPTER_CLASSES])
            # Or else a callback that returns a document would be taken to return its keys.
            scrapy.Item.register(Document)


class FailedFields(BaseSpiderMiddleware):
    """Logs and counts the fields that fail in documents that were read with `strict=False`.

    A document that is made from a response is reported at once, since a listing is never yielded.
    Any other is reported when it is yielded, alone or inside an item.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._responses: WeakSet[Any] = WeakSet()
        self._reported: WeakValueDictionary[int, Document] = WeakValueDictionary()
        crawler.signals.connect(self._start_listening, scrapy.signals.spider_opened)
        crawler.signals.connect(self._stop_listening, scrapy.signals.spider_closed)

    def _start_listening(self) -> None:
        error_listeners.append(self._hear)

    def _stop_listening(self) -> None:
        error_listeners.remove(self._hear)

    def process_spider_input(self, response: Any) -> None:
        self._responses.add(response)

    def _hear(self, document: Document, page: Any) -> None:
        if isinstance(page, Response) and page in self._responses:  # Else it is another crawl's.
            self._report(document, page)

    def get_processed_item(self, item: Any, response: Any) -> Any:
        for document in _documents_in(item):
            self._report(document, response)
        return item

    def _report(self, document: Document, response: Any) -> None:
        if not document.errors or id(document) in self._reported:
            return
        self._reported[id(document)] = document
        name, stats = type(document).__name__, self.crawler.stats
        assert stats is not None
        stats.inc_value("structominer/failed_documents")
        for error in document.errors:
            stats.inc_value("structominer/failed_fields")
            stats.inc_value(f"structominer/failed_fields/{name}.{without_indexes(error.path)}")
        url = document.url or getattr(response, "url", None)
        summary = ExtractionError(document.errors, {})
        _LOGGER.warning("%s at %s: %s", name, url, summary, extra={"spider": self.crawler.spider})


def _documents_in(value: Any) -> Iterator[Document]:
    if isinstance(value, Document):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for child in value.values() if isinstance(value, Mapping) else value:
            yield from _documents_in(child)


class EditableDocuments(BaseSpiderMiddleware):
    """Swaps each document for a copy that can be changed, and that does not hold the page."""

    def get_processed_item(self, item: Any, response: Any) -> Any:
        if not isinstance(item, Document) or isinstance(item, _Editable):
            return item
        state = {**item.__getstate__(), "_values": _without_elements(item)}
        return _editable(type(item), state)


class _Editable(MutableMapping[str, Any]):
    _values: dict[str, Any]
    _original: type[Document]

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return _editable, (self._original, {**vars(self), "_values": dict(self._values)})


def _editable(document: type[Document], state: dict[str, Any]) -> Document:
    item = object.__new__(_editable_class(document))
    vars(item).update(state)
    return item


@cache
def _editable_class(document: type[Document]) -> type[Document]:
    """A subclass, so that `isinstance` and a feed's `item_classes` still know the item."""
    body = {"__module__": document.__module__, "_original": document}
    return type(document.__name__, (document, _Editable), body)


def _without_elements(value: Any) -> Any:
    """A copy with markup for each element, which exporters would take for a list."""
    if isinstance(value, Mapping):
        return {key: _without_elements(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_without_elements(child) for child in value]
    return jsonable(value) if isinstance(value, etree._Element) else value


class DocumentAdapter(AdapterInterface):
    """How `ItemAdapter`, and so each exporter, reads and changes a document."""

    @classmethod
    def is_item_class(cls, item_class: type) -> bool:
        return issubclass(item_class, Document)

    @classmethod
    def get_field_names_from_class(cls, item_class: Any) -> list[str]:
        return list(describe(item_class).fields)

    @classmethod
    def get_json_schema(cls, item_class: Any, *, _state: Any = None) -> dict[str, Any]:
        return dict(item_class.json_schema())

    def __getitem__(self, name: str) -> Any:
        return self.item[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.item[name] = value

    def __delitem__(self, name: str) -> None:
        del self.item[name]

    def __iter__(self) -> Iterator[str]:
        yield from self.item

    def __len__(self) -> int:
        return len(self.item)
