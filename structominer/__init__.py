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
    "Column": "tables.column",
    "fetch_url": "fetch",
    "FetchError": "fetch",
    "Template": "templates.template",
    "HTMLTemplate": "templates.template",
    "Hole": "templates.word_template",
    "find_date": "dates",
    "explain_date": "dates",
    "Published": "sources.dates",
    "Modified": "sources.dates",
    "events": "tables",
    "filter_stream": "tables",
    "parse_csv": "tables",
    "parse_html": "tables",
    "parse_xlsx": "tables",
    "promote_first_row": "tables",
    "records": "tables",
    "ignore_error": "tables",
    "pass_event": "tables",
    "type_check": "tables",
    "and_check": "tables",
    "or_check": "tables",
    "not_check": "tables",
    "property_check": "tables",
    "block_event": "tables",
    "raise_error": "tables",
    "Batch": "batch",
    "Result": "batch",
    "find_pages": "batch",
    "MissingExtra": "extras",
    "learn": "learning",
    "to_source": "learning",
    "Pattern": "templates.pattern",
    "TemplateField": "fields.template",
    "PatternField": "fields.pattern",
    "MetaTag": "sources.meta_tag",
    "SchemaOrg": "sources.schema_org",
    "JSON": "sources.json",
    "Label": "sources.label",
    "AllOf": "sources.all_of",
    "WithoutHeadings": "sources.without_headings",
    "Explanation": "explaining",
    "run_field": "testing",
    "assert_includes": "testing",
}

if TYPE_CHECKING:
    from structominer.batch import Batch, Result, find_pages
    from structominer.dates import explain_date, find_date
    from structominer.explaining import Explanation
    from structominer.extras import MissingExtra
    from structominer.fetch import FetchError, fetch_url
    from structominer.fields.dates import DateField, DateTimeField
    from structominer.fields.pattern import PatternField
    from structominer.fields.table import TableField
    from structominer.fields.template import TemplateField
    from structominer.learning import learn, to_source
    from structominer.sources.all_of import AllOf
    from structominer.sources.dates import Modified, Published
    from structominer.sources.json import JSON
    from structominer.sources.label import Label
    from structominer.sources.meta_tag import MetaTag
    from structominer.sources.schema_org import SchemaOrg
    from structominer.sources.without_headings import WithoutHeadings
    from structominer.tables import (
        and_check,
        block_event,
        events,
        filter_stream,
        ignore_error,
        not_check,
        or_check,
        parse_csv,
        parse_html,
        parse_xlsx,
        pass_event,
        promote_first_row,
        property_check,
        raise_error,
        records,
        type_check,
    )
    from structominer.tables.column import Column
    from structominer.templates.pattern import Pattern
    from structominer.templates.template import HTMLTemplate, Template
    from structominer.templates.word_template import Hole
    from structominer.testing import assert_includes, run_field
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
    "JSON",
    "AllOf",
    "Batch",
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
    "Explanation",
    "ExtractionError",
    "FetchError",
    "Field",
    "FieldError",
    "FloatField",
    "HTMLField",
    "HTMLTemplate",
    "Hole",
    "IntField",
    "Label",
    "LearningError",
    "ListField",
    "MetaTag",
    "MissingExtra",
    "Modified",
    "NoMatch",
    "PageError",
    "Pattern",
    "PatternField",
    "Published",
    "Result",
    "SchemaError",
    "SchemaOrg",
    "Source",
    "StructominerError",
    "StructuredDictField",
    "StructuredField",
    "StructuredListField",
    "TableField",
    "Template",
    "TemplateField",
    "TextField",
    "URLField",
    "WithoutHeadings",
    "XPath",
    "and_check",
    "assert_includes",
    "block_event",
    "events",
    "explain_date",
    "fetch_url",
    "filter_stream",
    "find_date",
    "find_pages",
    "ignore_error",
    "learn",
    "not_check",
    "or_check",
    "parse",
    "parse_csv",
    "parse_html",
    "parse_xlsx",
    "pass_event",
    "promote_first_row",
    "property_check",
    "raise_error",
    "records",
    "run_field",
    "to_source",
    "type_check",
]
