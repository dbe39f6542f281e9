"""Users' callables on a field, and how the decorators attach them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from structominer.errors import SchemaError

ProcessorKind: TypeAlias = Literal["preprocessor", "postprocessor", "error_handler", "filter"]

_CONTEXT: dict[ProcessorKind, frozenset[str]] = {
    "preprocessor": frozenset({"field", "document"}),
    "postprocessor": frozenset({"field", "document"}),
    "error_handler": frozenset({"field", "document", "exception"}),
    "filter": frozenset({"field", "document", "key"}),
}
HOOKS_ATTRIBUTE = "_structominer_hooks"


class Processor:
    """A callable, with the context that its signature asks for worked out once."""

    def __init__(self, kind: ProcessorKind, function: Callable[..., Any]) -> None:
        function = function.__func__ if isinstance(function, staticmethod) else function
        if not callable(function):
            raise SchemaError(f"a {kind} is a function, not {function!r}")
        self.kind = kind
        self.function = function
        self.name: str = getattr(function, "__name__", None) or repr(function)
        self.value_is_positional, self.keywords = self._read_signature()
        self.takes_value_alone = self.value_is_positional and not self.keywords

    def _read_signature(self) -> tuple[bool, frozenset[str]]:
        import inspect

        try:
            parameters = list(inspect.signature(self.function).parameters.values())
        except (TypeError, ValueError):  # Many built-in functions have none.
            return True, frozenset()
        offered = _CONTEXT[self.kind]
        first = parameters[0] if parameters else None
        positional = bool(
            first and first.kind <= first.VAR_POSITIONAL and first.name not in offered
        )
        if not positional:
            offered |= {"value"}
        rest = parameters[positional:]
        for extra in rest:
            required = extra.default is extra.empty and extra.kind != extra.VAR_POSITIONAL
            if required and extra.kind != extra.VAR_KEYWORD and extra.name not in offered:
                raise SchemaError(
                    f"the {self.kind} {self.name} asks for {extra.name!r}; it takes no self, and "
                    f"gets the value, then any of {', '.join(sorted(_CONTEXT[self.kind]))} by name"
                )
        if any(extra.kind == extra.VAR_KEYWORD for extra in rest):
            return positional, offered
        return positional, offered & {extra.name for extra in rest}

    def call(self, value: Any, context: dict[str, Any]) -> Any:
        """Call the function with the value and the part of the context that it asks for."""
        context["value"] = value
        keywords = {name: context[name] for name in self.keywords}
        if self.value_is_positional:
            return self.function(value, **keywords)
        return self.function(**keywords)


class Hook(NamedTuple):
    """A processor that a class body adds to the definition that `target` identifies."""

    target: object
    processor: Processor


def record_in_class_body(hook: Hook, depth: int) -> bool:
    """Keep the hook on the class being defined `depth` calls up, if there is one.

    The field stays as it is, so a subclass never changes its parent. Returning a marker from the
    decorator would not do: of two functions with one name, such as `_`, the first would be lost.
    """
    namespace = sys._getframe(depth + 1).f_locals
    if "__qualname__" not in namespace or "__module__" not in namespace:
        return False
    if HOOKS_ATTRIBUTE not in namespace:
        namespace[HOOKS_ATTRIBUTE] = []
    namespace[HOOKS_ATTRIBUTE].append(hook)
    return True
