"""What records, lists and dicts share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from structominer.errors import ExtractionError, SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import unknown_name
from structominer.fields.run import Place, Run

if TYPE_CHECKING:
    from structominer.fields.collections import Collection

    Child = Collection[Any]
    """A child may be any field. This type has every decorator, so that none is untyped."""

T_co = TypeVar("T_co", covariant=True)


class Container(Field[T_co]):
    """A field with children, whose definitions it gives as attributes or when called."""

    def _structure(self) -> Mapping[str, Field[Any]]:
        return self._parts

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

    def _finish(self, value: Any, errors_before: int, run: Run, place: Place) -> Any:
        """Postprocess a value whose children are done, or deal with those that failed."""
        if len(run.errors) == errors_before:
            return self._postprocess(value, None, run, place) if self._postprocessors else value
        if self._error_handlers:
            failures = run.errors[errors_before:]
            del run.errors[errors_before:]
            error = ExtractionError(failures, run.document)
            handled = self._recover(error, value, None, run, place)
            if len(run.errors) == errors_before:
                return handled
            if run.errors[-1].__cause__ is error:
                run.errors.pop()
            run.errors[errors_before:errors_before] = failures
        # What postprocessors would have made of the whole cannot be told from a part.
        return None if self._postprocessors else value


def adopt(field: object, role: str) -> Field[Any]:
    """A container's own copy of a child definition."""
    if not isinstance(field, Field):
        is_class = isinstance(field, type) and issubclass(field, Field)
        guess = f"; did you mean {getattr(field, '__name__', '')}()?" if is_class else ""
        raise SchemaError(f"{role} must be a field, not {field!r}{guess}")
    return field._adopted()
