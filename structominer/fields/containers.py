"""What records, lists and dicts share."""

from __future__ import annotations

from collections.abc import Mapping
from re import Pattern
from typing import TYPE_CHECKING, Any, TypeVar, cast

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import unknown_name

if TYPE_CHECKING:
    from structominer.fields.collections import Collection

    Child = Collection[Any]
    """A child may be any field. This type has every decorator, so that none is untyped."""

T_co = TypeVar("T_co", covariant=True)


class Container(Field[T_co]):
    """A field with children, whose definitions it gives as attributes or when called."""

    _reads_text = False

    def _structure(self) -> Mapping[str, Field[Any]]:
        return self._children

    def __call__(self, name: str) -> Child:
        """The definition of a child, whatever its name: `things("filter")`."""
        structure = self._structure()
        if name not in structure:
            raise KeyError(unknown_name(name, structure, self._name or type(self).__name__))
        return cast("Child", structure[name])

    def __getattr__(self, name: str) -> Child:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self(name)
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def _checked_regex(self, pattern: str | Pattern[str]) -> Pattern[str]:
        if not self._reads_text:
            raise SchemaError("re= goes on a single value: put it on the item or the child")
        return super()._checked_regex(pattern)


def adopt(field: object, role: str) -> Field[Any]:
    """A container's own copy of a child definition."""
    if not isinstance(field, Field):
        is_class = isinstance(field, type) and issubclass(field, Field)
        guess = f"; did you mean {getattr(field, '__name__', '')}()?" if is_class else ""
        raise SchemaError(f"{role} must be a field, not {field!r}{guess}")
    return field._copy_as_child()
