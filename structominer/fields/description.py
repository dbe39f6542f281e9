"""The public, read-only description of fields and of Document classes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Protocol, TypeVar, get_type_hints, overload

from structominer.fields.base import Field, FieldKind
from structominer.fields.collections import Collection
from structominer.fields.computed import ComputedField
from structominer.fields.definition import MISSING, Setting
from structominer.fields.dicts import DictField
from structominer.fields.processors import Processor, ProcessorKind
from structominer.meta import Meta
from structominer.sources.base import Source

F = TypeVar("F", bound=Field[Any])

_SHARED_KEYWORDS = frozenset({"self", "source", "css", "optional", "default", "re", "pre", "post"})
_CHILD_KEYWORDS = frozenset({"item", "key", "structure"})
_CONTAINER_TYPES = {"record": dict, "dict": dict, "list": list}


class Declared(Protocol):
    """A Document class, to the layers that `Document` itself calls on."""

    _fields: ClassVar[dict[str, Field[Any]]]
    _meta: ClassVar[Meta]


@dataclass(frozen=True)
class DocumentInfo:
    """What a Document class declares."""

    fields: Mapping[str, FieldInfo]
    """By name, in order."""
    meta: Meta


@dataclass(frozen=True)
class FieldInfo:
    """What a field declares."""

    definition: Field[Any]
    """The field itself."""

    @property
    def name(self) -> str:
        """Its name in its class or record, `item` or `key`. It is empty outside a class."""
        return self.definition._name

    @property
    def kind(self) -> FieldKind:
        """`"value"`, `"record"`, `"list"`, `"dict"` or `"computed"`."""
        return self.definition._kind

    @property
    def sources(self) -> tuple[Source, ...]:
        """The sources as declared. There are none if it reads what its parent hands it."""
        return self.definition._declared_sources

    @property
    def searched(self) -> tuple[Source, ...]:
        """The declared sources or, in a class, the one that its place implies."""
        return self.definition._sources

    @cached_property
    def children(self) -> Mapping[str, FieldInfo]:
        """A record's children, a list's `item`, or a dict's `item` and `key`."""
        return _described(self.definition._children)

    @property
    def required(self) -> bool:
        """Whether it has neither `optional=True` nor a default."""
        return self.definition._default is MISSING

    @property
    def default(self) -> Any:
        """What a missing value becomes, if it is not required."""
        return None if self.required else self.definition._default

    @property
    def uses_default(self) -> bool:
        """Whether the default can be its value. An optional list that may be empty is just that."""
        field = self.definition
        return field._missing_if_empty if isinstance(field, Collection) else not self.required

    @property
    def processors(self) -> tuple[Processor, ...]:
        """In order of definition, each with its `kind`, `name` and `function`."""
        return self.definition._processors

    def processors_of(self, kind: ProcessorKind) -> tuple[Processor, ...]:
        """The preprocessors, postprocessors, error handlers or filters."""
        return self.definition._processors_of(kind)

    @cached_property
    def keywords(self) -> Mapping[str, Any]:
        """The keywords of its own type, with their defaults."""
        found: dict[str, Any] = {}
        for base in type(self.definition).__mro__:
            if "__init__" in vars(base):
                parameters = inspect.signature(vars(base)["__init__"]).parameters.values()
                named = (
                    p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
                )
                found = {parameter.name: parameter.default for parameter in named} | found
                passes_on = any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters)
                if not passes_on or base.__module__.startswith("structominer."):
                    break
        return MappingProxyType({k: v for k, v in found.items() if k not in _SHARED_KEYWORDS})

    @cached_property
    def options(self) -> Mapping[str, Any]:
        """Its `re` and those of its `keywords` that are not at their defaults, children aside.

        A keyword `x` of your own field is read from the attribute `_x` or `x`.
        """
        field, state = self.definition, vars(self.definition)
        stated, options = field._options(), {}
        for name, default in self.keywords.items():
            value = stated.get(name, state.get(f"_{name}", state.get(name, default)))
            is_child = name in _CHILD_KEYWORDS and name not in stated
            if not is_child and (value != default or value is inspect.Parameter.empty):
                options[name] = value
        if field._re is not None:
            has_flags = field._re != field._checked_regex(field._re.pattern)
            options["re"] = field._re if has_flags else field._re.pattern
        return MappingProxyType(options)

    @cached_property
    def value_type(self) -> Any:
        """The type of what it converts to, before any postprocessor, or else `typing.Any`."""
        field = self.definition
        if self.kind in _CONTAINER_TYPES:
            return _CONTAINER_TYPES[self.kind]
        if isinstance(field, ComputedField):
            return _return_type(field._function)
        for base in type(field).__mro__:
            if "_value_type" in vars(base):
                return field._value_type  # type: ignore[attr-defined]
            if "convert" in vars(base) and (stated := _return_type(base.convert)) is not Any:  # type: ignore[attr-defined]
                return stated
            for generic in vars(base).get("__orig_bases__", ()):
                first = next(iter(getattr(generic, "__args__", ())), None)
                if isinstance(first, type) and issubclass(generic.__origin__, Field):
                    return first
        return Any

    @property
    def is_child(self) -> bool:
        """Whether it stands inside a record, list or dict."""
        return len(self.definition._lineage) > 1

    @property
    def function(self) -> Callable[[Any], Any] | None:
        """The function of a computed field."""
        return self.definition._function if isinstance(self.definition, ComputedField) else None

    @property
    def takes_keys_from_object(self) -> bool:
        """Whether it is a dict with no `key=`."""
        return isinstance(self.definition, DictField) and self.definition._needs_object

    @property
    def reads_text(self) -> bool:
        """False for a list or a plain record, which only hands its matches to its children."""
        return self.definition._reads_text

    @property
    def has_item_per_match(self) -> bool:
        """Whether it is a list or dict with an item for each match, unlike a table or a pattern."""
        return isinstance(self.definition, Collection) and not self.definition._makes_own_items

    def walk(self) -> Iterator[FieldInfo]:
        """This description and those of all the fields inside."""
        return map(FieldInfo, self.definition._walk())  # type: ignore[arg-type]


@overload
def describe(subject: Field[Any]) -> FieldInfo: ...


@overload
def describe(subject: type[Declared]) -> DocumentInfo: ...


def describe(subject: Field[Any] | type[Declared]) -> FieldInfo | DocumentInfo:
    """What a field or a Document class declares: its sources, children, options and types."""
    if isinstance(subject, Field):
        return FieldInfo(subject)
    if not (isinstance(subject, type) and hasattr(subject, "_meta")):
        raise TypeError(f"describe takes a field or a Document class, not {subject!r}")
    return DocumentInfo(_described(subject._fields), subject._meta)


def evolve(
    field: F,
    *,
    sources: Sequence[Source] | None = None,
    children: Mapping[str, Field[Any]] | None = None,
    min_items: int | None = None,
    optional: bool = False,
) -> F:
    """A copy of the field with those parts replaced. It keeps its processors."""
    clone = field._mutable_copy()
    if sources is not None:
        clone._sources = clone._declared_sources = tuple(sources)
    if children is not None:
        clone._children = dict(children)
    if min_items is not None and isinstance(clone, Collection):
        clone._min_items = min_items
    if optional and clone._default is MISSING:
        clone._default = None
    return clone


def children_of(field: Field[Any]) -> Mapping[str, Field[Any]]:
    """The fields that `describe(field).children` describes."""
    return MappingProxyType(field._children)


def compile_field(field: F, name: str = "value", meta: Meta | None = None) -> F:
    """The field as a class would hold it under that name, ready for the evaluator."""
    return field._compiled(Setting(name, None, meta or Meta()))


def _described(fields: Mapping[str, Field[Any]]) -> Mapping[str, FieldInfo]:
    return MappingProxyType({name: FieldInfo(field) for name, field in fields.items()})


def _return_type(function: Any) -> Any:
    try:
        hint = get_type_hints(function).get("return", Any)
    except (NameError, TypeError):
        return Any
    return Any if isinstance(hint, TypeVar) else hint
