"""Makes learned classes, which can be pickled although no module defines them."""

from __future__ import annotations

import copyreg
import keyword
import uuid
import weakref
from abc import ABCMeta
from collections.abc import Iterable
from typing import Any, cast

from structominer.document import Document
from structominer.errors import LearningError
from structominer.fields.base import Field

RECIPE = "_structominer_recipe"

_made: weakref.WeakValueDictionary[str, type[Document]] = weakref.WeakValueDictionary()


class _Learned(ABCMeta):
    """The metaclass of learned classes. `copyreg` needs one to change how a class is pickled."""


def check_names(class_name: str, field_names: Iterable[str]) -> None:
    if (
        not isinstance(class_name, str)
        or not class_name.isidentifier()
        or keyword.iskeyword(class_name)
    ):
        raise LearningError(f"{class_name!r} cannot name a class; write it like 'Product'")
    for name in field_names:
        if name == "Meta" or name.startswith(("__", "_structominer", "_abc")) or _is_private(name):
            raise LearningError(f"{name!r} cannot name a field, as Document uses it; rename it")


def _is_private(name: str) -> bool:
    return name.startswith("_") and (hasattr(Document, name) or name in _INSTANCE_STATE)


_INSTANCE_STATE = frozenset(Document.__init__.__code__.co_names)


def learned_class(name: str, fields: dict[str, Field[Any]], token: str = "") -> type[Document]:
    """The class with those fields. Within one process, a token always gives the same class."""
    token = token or uuid.uuid4().hex
    if (cls := _made.get(token)) is None:
        body = {**fields, "__module__": __name__}
        cls = _made[token] = cast("type[Document]", _Learned(name, (Document,), body))
        setattr(cls, RECIPE, (name, fields, token))
    return cls


def _reduce(cls: _Learned) -> Any:
    # A subclass that a user wrote is stored by name, like any class.
    return (learned_class, vars(cls)[RECIPE]) if RECIPE in vars(cls) else cls.__qualname__


copyreg.pickle(_Learned, _reduce)
