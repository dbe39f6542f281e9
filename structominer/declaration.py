"""Turns the body of a Document class, and those of its bases, into frozen fields."""

from __future__ import annotations

from typing import Any

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import Setting
from structominer.fields.processors import HOOKS_ATTRIBUTE
from structominer.meta import Meta

_DECLARED_ATTRIBUTE = "_structominer_declared"


def compile_fields(cls: type, meta: Meta, root: type) -> dict[str, Field[Any]]:
    """Compile the class's fields, inherited ones included, and put them on the class.

    `root` is the base of all documents, whose attributes win over fields on an instance.
    """
    body = {name: value for name, value in vars(cls).items() if not name.startswith("__")}
    _check_body(body)
    hooks = [hook for base in reversed(cls.__mro__) for hook in vars(base).get(HOOKS_ATTRIBUTE, ())]
    declared, removed = _gather(cls, root)
    fields = {name: f._compiled(Setting(name, None, meta, hooks)) for name, f in declared.items()}
    _check_hooks_have_targets(cls, fields)
    # Subclasses compile from the declarations, since they may have another Meta.
    setattr(cls, _DECLARED_ATTRIBUTE, body)
    for name, field in [*fields.items(), *dict.fromkeys(removed).items()]:
        if hasattr(root, name):
            setattr(cls, name, _Shadowed(name, field, root))
        else:
            setattr(cls, name, field)
    return fields


def _gather(cls: type, root: type) -> tuple[dict[str, Field[Any]], set[str]]:
    """The fields in order of declaration, and the names that were set to `None` to remove one."""
    fields: dict[str, Field[Any]] = {}
    removed = set()
    for base in reversed(cls.__mro__):
        if base in root.__mro__:
            continue
        for name, value in vars(base).get(_DECLARED_ATTRIBUTE, vars(base)).items():
            if isinstance(value, Field):
                fields[name] = value
                removed.discard(name)
            elif fields.pop(name, None) is not None and value is None:
                removed.add(name)
    return fields, removed


def _check_body(body: dict[str, Any]) -> None:
    for name, value in body.items():
        if isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], Field):
            raise SchemaError(f"{name} is a tuple, not a field: remove the comma after it")
        if isinstance(value, type) and issubclass(value, Field) and value.__name__ != name:
            raise SchemaError(
                f"{name} is a class, not a field: did you mean {value.__name__}(...)?"
            )


def _check_hooks_have_targets(cls: type, fields: dict[str, Field[Any]]) -> None:
    targets = {mark for f in fields.values() for part in f._walk() for mark in part._lineage}
    for target, processor in vars(cls).get(HOOKS_ATTRIBUTE, ()):
        if target not in targets:
            raise SchemaError(
                f"the {processor.kind} {processor.name} is on a field that {cls.__name__} lacks: "
                "the field is overridden, belongs to another class, or has the function's name"
            )


class _Shadowed:
    """A field named like a document's own attribute: the class gives one, an instance the other."""

    def __init__(self, name: str, field: Field[Any] | None, root: type) -> None:
        self.name = name
        self.field = field
        self.root = root

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self.field
        base = next(base for base in self.root.__mro__ if self.name in vars(base))
        return vars(base)[self.name].__get__(instance, owner)
