"""Declarative scraping: declare what a page holds, get typed and checked Python values."""

from importlib import import_module
from typing import TYPE_CHECKING

# Each module is loaded when one of its names is first used, so that a program starts quickly.
_NAMES = {
    "fields.money": ["MoneyField"],
    "values.money": ["Money"],
    "fields.description": ["describe", "FieldInfo", "DocumentInfo"],
    "fields.computed": ["computed"],
    "sources.context": ["Context", "PageURL"],
    "fields.choices": ["ChoiceField"],
    "batch.finding": ["find_pages"],
    "batch.results": ["Batch", "Result"],
    "dates": ["explain_date", "find_date"],
    "document": ["Document"],
    "errors": [
        "ConversionError",
        "ExtractionError",
        "FieldError",
        "LearningError",
        "NoMatch",
        "PageError",
        "SchemaError",
        "StructominerError",
    ],
    "monitoring.explain": ["Explanation"],
    "extras": ["MissingExtra"],
    "fetch": ["FetchError", "fetch_url"],
    "fields.base": ["Field"],
    "bound": ["BoundField"],
    "fields.dates": ["DateField", "DateTimeField"],
    "fields.dicts": ["DictField", "StructuredDictField"],
    "fields.lists": ["ListField", "StructuredListField"],
    "fields.numbers": ["DecimalField", "FloatField", "IntField"],
    "fields.pattern": ["PatternField"],
    "fields.records": ["StructuredField"],
    "fields.scalars": ["BoolField", "ElementField", "HTMLField", "TextField"],
    "fields.urls": ["URLField"],
    "tables.field": ["TableField"],
    "fields.template": ["TemplateField"],
    "learning": ["learn", "to_source"],
    "page": ["parse"],
    "sources.all_of": ["AllOf"],
    "sources.base": ["Source"],
    "sources.dates": ["Modified", "Published"],
    "sources.json": ["JSON"],
    "sources.label": ["Label"],
    "sources.meta_tag": ["MetaTag"],
    "sources.schema_org": ["SchemaOrg"],
    "sources.selectors": ["CSS", "XPath"],
    "sources.without_headings": ["WithoutHeadings"],
    "tables": [
        "and_check",
        "block_event",
        "events",
        "filter_stream",
        "ignore_error",
        "not_check",
        "or_check",
        "parse_csv",
        "parse_html",
        "parse_xlsx",
        "pass_event",
        "promote_first_row",
        "property_check",
        "raise_error",
        "records",
        "type_check",
    ],
    "tables.column": ["Column"],
    "templates.pattern": ["Pattern"],
    "templates.template": ["HTMLTemplate", "Template"],
    "templates.word_template": ["Hole"],
    "testing": ["assert_includes", "run_field"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

if TYPE_CHECKING:
    from structominer.batch.finding import find_pages
    from structominer.batch.results import Batch, Result
    from structominer.bound import BoundField
    from structominer.dates import explain_date, find_date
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
    from structominer.extras import MissingExtra
    from structominer.fetch import FetchError, fetch_url
    from structominer.fields.base import Field
    from structominer.fields.choices import ChoiceField
    from structominer.fields.computed import computed
    from structominer.fields.dates import DateField, DateTimeField
    from structominer.fields.description import DocumentInfo, FieldInfo, describe
    from structominer.fields.dicts import DictField, StructuredDictField
    from structominer.fields.lists import ListField, StructuredListField
    from structominer.fields.money import MoneyField
    from structominer.fields.numbers import DecimalField, FloatField, IntField
    from structominer.fields.pattern import PatternField
    from structominer.fields.records import StructuredField
    from structominer.fields.scalars import BoolField, ElementField, HTMLField, TextField
    from structominer.fields.template import TemplateField
    from structominer.fields.urls import URLField
    from structominer.learning import learn, to_source
    from structominer.monitoring.explain import Explanation
    from structominer.page import parse
    from structominer.sources.all_of import AllOf
    from structominer.sources.base import Source
    from structominer.sources.context import Context, PageURL
    from structominer.sources.dates import Modified, Published
    from structominer.sources.json import JSON
    from structominer.sources.label import Label
    from structominer.sources.meta_tag import MetaTag
    from structominer.sources.schema_org import SchemaOrg
    from structominer.sources.selectors import CSS, XPath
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
    from structominer.tables.field import TableField
    from structominer.templates.pattern import Pattern
    from structominer.templates.template import HTMLTemplate, Template
    from structominer.templates.word_template import Hole
    from structominer.testing import assert_includes, run_field
    from structominer.values.money import Money
else:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'structominer' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"structominer.{_MODULES[name]}"), name)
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
    "ChoiceField",
    "Column",
    "Context",
    "ConversionError",
    "DateField",
    "DateTimeField",
    "DecimalField",
    "DictField",
    "Document",
    "DocumentInfo",
    "ElementField",
    "Explanation",
    "ExtractionError",
    "FetchError",
    "Field",
    "FieldError",
    "FieldInfo",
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
    "Money",
    "MoneyField",
    "NoMatch",
    "PageError",
    "PageURL",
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
    "computed",
    "describe",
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
