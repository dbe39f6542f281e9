"""The declaring side of a field: options, decorators, and the frozen copy that a class keeps."""

from __future__ import annotations

import enum
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from re import Pattern
from typing import Any, NamedTuple, Self, TypeAlias, TypedDict, TypeVar

from structominer.errors import SchemaError
from structominer.fields.processors import Hook, Processor, ProcessorKind, record_in_class_body
from structominer.meta import Meta
from structominer.sources.base import Parent, Source
from structominer.sources.selectors import CSS, xpath_source

Function = TypeVar("Function", bound=Callable[..., Any])
Sources: TypeAlias = str | Source | Sequence[str | Source] | None
Callables: TypeAlias = Callable[..., Any] | Sequence[Callable[..., Any]]


class Missing(enum.Enum):
    MISSING = enum.auto()


MISSING = Missing.MISSING


class Options(TypedDict, total=False):
    """The keywords that every field takes."""

    css: str | None
    optional: bool
    default: Any
    pre: Callables
    post: Callables


class Setting(NamedTuple):
    """Where a definition stands, and what its class adds to it."""

    name: str
    parent: Definition | None = None
    meta: Meta = Meta()
    hooks: Sequence[Hook] = ()


class Definition:
    """What a user declares.

    Apart from the decorators, every attribute starts with an underscore, as in a named tuple:
    the plain names belong to children, which may be called `source`, `name` or `default`.
    """

    _frozen = False
    _name = ""
    _children_have_names = False
    _re: Pattern[str] | None = None

    def __init__(
        self,
        source: Sources = None,
        *,
        css: str | None = None,
        optional: bool = False,
        default: Any = MISSING,
        re: str | Pattern[str] | None = None,
        pre: Callables = (),
        post: Callables = (),
        **unknown: object,
    ) -> None:
        if unknown:
            raise SchemaError(f"{type(self).__name__} has no option {min(unknown)!r}")
        self._declared_sources = _as_sources(source, css)
        self._sources = self._declared_sources
        self._default = None if optional and default is MISSING else default
        self._re = None if re is None else self._checked_regex(re)
        self._children: dict[str, Any] = {}
        self._lineage: tuple[object, ...] = (object(),)
        """A mark for this definition and each that it was copied from. Hooks aim at marks."""
        self._processors: tuple[Processor, ...] = ()
        for function in _as_iterable(pre):
            self._attach(Processor("preprocessor", function))
        for function in _as_iterable(post):
            self._attach(Processor("postprocessor", function))

    def _checked_regex(self, pattern: str | Pattern[str]) -> Pattern[str]:
        if not isinstance(getattr(pattern, "pattern", pattern), str):
            raise SchemaError(f"re= is a regular expression for text, not {pattern!r}")
        try:
            return re.compile(pattern)
        except re.error as error:
            raise SchemaError(f"bad regular expression {pattern!r}: {error}") from None

    def preprocessor(self, function: Function) -> Function:
        """Decorate a function that gets the text before conversion, and returns the text to use."""
        return self._decorate("preprocessor", function)

    def postprocessor(self, function: Function) -> Function:
        """Decorate a function that gets the converted value, and returns the value to use."""
        return self._decorate("postprocessor", function)

    def error_handler(self, function: Function) -> Function:
        """Decorate a function that gets a failed value and the `exception`, and returns a value."""
        return self._decorate("error_handler", function)

    def _decorate(self, kind: ProcessorKind, function: Function) -> Function:
        processor = Processor(kind, function)
        if not record_in_class_body(Hook(self._lineage[-1], processor), depth=2):
            self._attach(processor)
        return function

    def _attach(self, processor: Processor) -> None:
        if processor not in self._processors:
            self._processors += (processor,)

    def _processors_of(self, kind: ProcessorKind) -> tuple[Processor, ...]:
        return tuple(processor for processor in self._processors if processor.kind == kind)

    def _mutable_copy(self) -> Self:
        clone = object.__new__(type(self))
        vars(clone).update(vars(self), _frozen=False)
        return clone

    def _copy_as_child(self) -> Self:
        """A copy for use as a child, so that two records made from one structure stay apart."""
        clone = self._mutable_copy()
        clone._lineage += (object(),)
        clone._children = {name: part._copy_as_child() for name, part in self._children.items()}
        return clone

    def _compiled(self, setting: Setting) -> Self:
        """The frozen copy that a class keeps, with its processors and options in place."""
        clone = self._mutable_copy()
        clone._name = setting.name
        namespaces = setting.meta.namespaces or {}
        clone._declared_sources = tuple(
            s.with_namespaces(namespaces) for s in self._declared_sources
        )
        clone._sources = clone._declared_sources or (clone._implied_source(setting),)
        clone._children = {name: part._mutable_copy() for name, part in self._children.items()}
        for hook in setting.hooks:
            if hook.target in self._lineage:
                clone._attach(hook.processor)
        clone._children = {
            name: part._compiled(setting._replace(name=name, parent=clone))
            for name, part in clone._children.items()
        }
        clone._prepare(setting)
        clone._frozen = True
        return clone

    def _implied_source(self, setting: Setting) -> Source:
        named = setting.parent is not None and setting.parent._children_have_names
        return Parent(setting.name if named else None)

    def _prepare(self, setting: Setting) -> None:
        """Work out what extraction needs. It runs on the compiled copy, just before the freeze."""
        source = self._sources[0]
        self._reads_scope = type(source) is Parent and source.name is None
        """Whether its only match is its scope, as for an item with no source."""
        self._preprocessors = self._processors_of("preprocessor")
        self._postprocessors = self._processors_of("postprocessor")
        self._error_handlers = self._processors_of("error_handler")

    def _options(self) -> Mapping[str, Any]:
        """Those of its own keywords that it does not keep as `_name` or `name`."""
        return {}

    def _walk(self) -> Iterator[Definition]:
        yield self
        for part in self._children.values():
            yield from part._walk()

    def __setattr__(self, name: str, value: object) -> None:
        if self._frozen:
            raise SchemaError(
                f"the field {self._name!r} belongs to a class and cannot change; "
                "add processors, or override it, in the body of a subclass"
            )
        object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        sources = " or ".join(map(repr, self._declared_sources))
        return f"<{' '.join(filter(None, (type(self).__name__, self._name, sources)))}>"


def _as_iterable(value: Any) -> Iterable[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _as_sources(source: Sources, css: str | None) -> tuple[Source, ...]:
    if css is not None:
        if source is not None:
            raise SchemaError("give a source or css=, not both; a list holds several: [..., CSS()]")
        return (CSS(css),)
    if source is None:
        return ()
    sources = [xpath_source(one) if isinstance(one, str) else one for one in _as_iterable(source)]
    if not sources or not all(isinstance(one, Source) for one in sources):
        raise SchemaError(
            f"a source is an XPath, a source object or a list of them, not {source!r}"
        )
    return tuple(sources)


def unknown_name(name: object, names: Mapping[Any, Any], holder: str) -> str:
    """The message for a mistyped name, which lists the right ones."""
    return f"{holder} has no {name!r}; it has {', '.join(map(repr, names)) or 'nothing'}"
