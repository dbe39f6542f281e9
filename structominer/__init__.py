"""Declarative scraping: declare what a page holds, get typed and checked Python values."""

from importlib import import_module
from typing import TYPE_CHECKING

from structominer.document import Document
from structominer.errors import (
    ConversionError,
    ExtractionError,
    FieldError,
    LearningError,
    NoMatch,
    PageError,
    SchemaError,
    StructominerError,
)
from structominer.fields.base import Field
from structominer.fields.bound import BoundField
from structominer.fields.dicts import DictField, StructuredDictField
from structominer.fields.lists import ListField, StructuredListField
from structominer.fields.numbers import DecimalField, FloatField, IntField
from structominer.fields.records import StructuredField
from structominer.fields.scalars import BoolField, ElementField, HTMLField, TextField, URLField
from structominer.page import parse
from structominer.sources.base import Source
from structominer.sources.selectors import CSS, XPath

# Loaded when first used, so that a plain XPath or CSS document starts quickly.
_LAZY = {
    "DateField": "fields.dates",
    "DateTimeField": "fields.dates",
    "TableField": "fields.table",
    "Column": "sources.column",
    "fetch_url": "fetch",
    "FetchError": "fetch",
}

if TYPE_CHECKING:
    from structominer.fetch import FetchError, fetch_url
    from structominer.fields.dates import DateField, DateTimeField
    from structominer.fields.table import TableField
    from structominer.sources.column import Column
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'structominer' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"structominer.{_LAZY[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "CSS",
    "BoolField",
    "BoundField",
    "Column",
    "ConversionError",
    "DateField",
    "DateTimeField",
    "DecimalField",
    "DictField",
    "Document",
    "ElementField",
    "ExtractionError",
    "FetchError",
    "Field",
    "FieldError",
    "FloatField",
    "HTMLField",
    "IntField",
    "LearningError",
    "ListField",
    "NoMatch",
    "PageError",
    "SchemaError",
    "Source",
    "StructominerError",
    "StructuredDictField",
    "StructuredField",
    "StructuredListField",
    "TableField",
    "TextField",
    "URLField",
    "XPath",
    "fetch_url",
    "parse",
]
