"""Scrapy's feed exporters, taught the values that documents hold."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from numbers import Number
from typing import Any
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from lxml import etree
from scrapy import exporters

from structominer.plain import jsonable, to_json
from structominer.tables.csv_writer import as_text
from structominer.values.money import Money

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _exportable(value: Any) -> Any:
    """The value with what Scrapy cannot write, at any depth, as `to_json` writes it."""
    if isinstance(value, timedelta | Enum | Money):
        return jsonable(value)
    if isinstance(value, Mapping):
        if type(value) is dict or not hasattr(value, "fields"):  # An Item has its own serializers.
            return {_exportable_key(key): _exportable(child) for key, child in value.items()}
    elif type(value) in (list, tuple):
        return [_exportable(child) for child in value]
    return value


def _exportable_key(key: Any) -> Any:
    if isinstance(key, Money):
        return str(key)
    return jsonable(key) if isinstance(key, timedelta | Enum | date | Decimal) else key


class _DocumentValues(exporters.BaseItemExporter):
    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        value = value if "serializer" in field else _exportable(value)
        return super().serialize_field(field, name, value)


class JsonItemExporter(_DocumentValues, exporters.JsonItemExporter):
    pass


class JsonLinesItemExporter(_DocumentValues, exporters.JsonLinesItemExporter):
    pass


class SafeCsvItemExporter(_DocumentValues, exporters.CsvItemExporter):
    """Scrapy's CSV, in which scraped text cannot run as a spreadsheet formula."""

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        if isinstance(value, Money) and "serializer" not in field:
            value = to_json(value)
        cell = super().serialize_field(field, name, value)
        if cell is None or isinstance(cell, Number):
            return cell
        return as_text(cell.decode(self.encoding or "utf-8") if type(cell) is bytes else str(cell))


class XmlItemExporter(_DocumentValues, exporters.XmlItemExporter):
    """Scrapy's XML, well-formed whatever the keys and the text are."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.xg = _WellFormedXML(self.stream, encoding=self.encoding or "utf-8")


class _WellFormedXML(XMLGenerator):
    """Writes a key that is no XML name, such as `Net weight`, as `<entry key="Net weight">`."""

    def startElement(self, name: Any, attrs: Any) -> None:
        if not _is_xml_name(str(name)):
            name, attrs = "entry", AttributesImpl({"key": _NOT_XML.sub("\ufffd", str(name))})
        super().startElement(str(name), attrs)

    def endElement(self, name: Any) -> None:
        super().endElement(str(name) if _is_xml_name(str(name)) else "entry")

    def characters(self, content: str) -> None:
        super().characters(_NOT_XML.sub("\ufffd", content))


@lru_cache(maxsize=1024)
def _is_xml_name(name: str) -> bool:
    try:
        return etree.QName(name).localname == name
    except ValueError:
        return False


EXPORTERS = {
    "csv": SafeCsvItemExporter,
    "json": JsonItemExporter,
    "jl": JsonLinesItemExporter,
    "jsonl": JsonLinesItemExporter,
    "jsonlines": JsonLinesItemExporter,
    "xml": XmlItemExporter,
}
