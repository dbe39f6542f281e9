"""Writes a field as the call that makes it."""

from __future__ import annotations

import inspect
import keyword
import unicodedata
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.computed import computed
from structominer.fields.description import children_of, describe
from structominer.fields.processors import Processor, ProcessorKind
from structominer.fields.scalars import TextField
from structominer.learning.printing.layout import (
    Expression,
    Group,
    String,
    call,
    listed,
    quoted,
    raw_string,
)
from structominer.learning.printing.module import ModuleWriter, Unprintable
from structominer.meta import Meta
from structominer.sources.base import Source
from structominer.sources.selectors import CSS, Selector, XPath, xpath_source

Entry = tuple[str, Expression]

_KEYWORDS: dict[ProcessorKind, str] = {"preprocessor": "pre=", "postprocessor": "post="}


def is_plain_name(name: str) -> bool:
    """Whether Python reads the name, written bare, as exactly that name."""
    is_normal = unicodedata.normalize("NFKC", name) == name and not name.startswith("__")
    return name.isidentifier() and not keyword.iskeyword(name) and is_normal


def decorated(field: Field[Any]) -> list[Processor]:
    """The processors that are written under the class's fields, and not as `pre=` or `post=`."""
    found: list[Processor] = []
    for processor in describe(field).processors:
        function = processor.function
        holder = (
            function.__qualname__.rpartition(".")[0] if isinstance(function, FunctionType) else ""
        )
        is_in_class = holder and not holder.endswith("<locals>") and function.__name__ != "<lambda>"
        follows_one = any(earlier.kind == processor.kind for earlier in found)
        if is_in_class or follows_one or processor.kind not in _KEYWORDS:
            found.append(processor)
    return [p for p in found if p.kind != "preprocessor" or not isinstance(field, Collection)]


class FieldWriter:
    def __init__(self, module: ModuleWriter, meta: Meta) -> None:
        self.module = module
        self.meta = meta

    def expression(self, field: Field[Any]) -> Group:
        if function := describe(field).function:
            return call(self.module.name_of(computed), ("", self.module.expression(function)))
        entries = [*self._sources(field), *self._options(field), *self._common_options(field)]
        return call(self.module.name_of(type(field)), *entries)

    def _sources(self, field: Field[Any]) -> Iterator[Entry]:
        sources = describe(field).sources
        if len(sources) > 1:
            yield "", listed([self._source(source) for source in sources])
        elif sources and type(css := sources[0]) is CSS and not self._own_namespaces(css):
            yield "css=", String(css.selector)
        elif sources:
            yield "", self._source(sources[0])

    def _source(self, source: Source) -> Expression:
        if isinstance(source, Selector) and (namespaces := self._own_namespaces(source)):
            entries = ("", String(source.selector)), ("", self.module.expression(namespaces))
            return call(self.module.name_of(type(source)), *entries)
        if type(source) is XPath and _reads_as_xpath(source.selector):
            return String(source.selector)
        return self.module.expression(source)

    def _own_namespaces(self, source: Selector) -> dict[str, str]:
        shared = self.meta.namespaces or {}
        return {name: uri for name, uri in source.namespaces.items() if shared.get(name) != uri}

    def _common_options(self, field: Field[Any]) -> Iterator[Entry]:
        info = describe(field)
        if info.default is not None:
            yield "default=", self.module.expression(info.default)
        elif not info.required:
            yield "optional=", "True"
        apart = decorated(field)
        for kind, prefix in _KEYWORDS.items():
            chosen = [p for p in info.processors_of(kind) if p not in apart]
            if chosen and not (kind == "preprocessor" and isinstance(field, Collection)):
                functions = [self.module.expression(processor.function) for processor in chosen]
                yield prefix, functions[0] if len(functions) == 1 else listed(functions)

    def _options(self, field: Field[Any]) -> Iterator[Entry]:
        """The field's own keywords."""
        info = describe(field)
        for name in (*info.keywords, "re"):
            value = info.options.get(name)
            if value is inspect.Parameter.empty:
                kind = type(field).__name__
                raise Unprintable(f"a {kind} does not keep its {name}= as an attribute")
            if name == "re" and isinstance(value, str):
                yield "re=", raw_string(value)
            elif name in info.options:
                if name != "locale" or value != self.meta.locale:
                    yield f"{name}=", self.module.expression(value)
            elif name in ("item", "key", "structure"):
                yield from self._children(field, name)

    def _children(self, field: Field[Any], name: str) -> Iterator[Entry]:
        if name == "structure":
            record = children_of(field)["item"] if isinstance(field, Collection) else field
            if children_of(record):
                yield "structure=", self._structure(children_of(record))
        elif name == "key" and describe(field).takes_keys_from_object:
            return
        elif name == "key" or not _is_default_item(children_of(field)[name]):
            yield f"{name}=", self.expression(children_of(field)[name])

    def _structure(self, children: Mapping[str, Field[Any]]) -> Group:
        entries = [
            (f"{quoted(name)}: ", self.expression(child)) for name, child in children.items()
        ]
        return Group("{", entries, "}", is_tall=len(children) > 1)


def _is_default_item(item: Field[Any]) -> bool:
    """Whether it is a plain `TextField()`, which a list has without `item=`."""
    info = describe(item)
    is_bare = info.required and not (info.sources or info.options)
    return type(item) is TextField and is_bare and len(decorated(item)) == len(info.processors)


def _reads_as_xpath(text: str) -> bool:
    try:
        xpath_source(text)
    except SchemaError:
        return False
    return True
