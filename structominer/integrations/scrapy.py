"""Documents as Scrapy items: `ADDONS = {"structominer.integrations.scrapy.Addon": 0}`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, MutableMapping
from functools import cache
from numbers import Number
from typing import Any

from lxml import etree

from structominer.document import Document
from structominer.extras import require
from structominer.plain import jsonable
from structominer.tables.csv_writer import as_text

require("scrapy", "scrapy")

import scrapy  # noqa: E402
from itemadapter.adapter import AdapterInterface, ItemAdapter  # noqa: E402
from scrapy.exporters import CsvItemExporter  # noqa: E402
from scrapy.settings import BaseSettings  # noqa: E402
from scrapy.spidermiddlewares.base import BaseSpiderMiddleware  # noqa: E402

_NEXT_TO_THE_SPIDER = 2000


class Addon:
    """Lets a callback yield or return a document, and pipelines change it."""

    def update_settings(self, settings: BaseSettings) -> None:
        settings.setdefault_in_component_priority_dict(
            "SPIDER_MIDDLEWARES", EditableDocuments, _NEXT_TO_THE_SPIDER
        )
        exporters = settings["FEED_EXPORTERS"]
        if "csv" not in exporters:
            exporters["csv"] = SafeCsvItemExporter
        if DocumentAdapter not in ItemAdapter.ADAPTER_CLASSES:
            ItemAdapter.ADAPTER_CLASSES = deque([DocumentAdapter, *ItemAdapter.ADAPTER_CLASSES])
            # Or else a callback that returns a document would be taken to return its keys.
            scrapy.Item.register(Document)


class SafeCsvItemExporter(CsvItemExporter):
    """Scrapy's CSV, in which scraped text cannot run as a spreadsheet formula."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        cell = super().serialize_field(field, name, value)
        if cell is None or isinstance(cell, Number):
            return cell
        return as_text(cell.decode(self.encoding or "utf-8") if type(cell) is bytes else str(cell))


class EditableDocuments(BaseSpiderMiddleware):
    """Swaps each document for a copy that can be changed, and that does not hold the page."""

    def get_processed_item(self, item: Any, response: Any) -> Any:
        if not isinstance(item, Document) or isinstance(item, _Editable):
            return item
        state = {**item.__getstate__(), "_values": _without_elements(item._values)}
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
        return list(item_class._fields)

    @classmethod
    def get_json_schema(cls, item_class: Any, *, _state: Any = None) -> dict[str, Any]:
        from structominer.export.json_schema import json_schema

        return json_schema(item_class)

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
