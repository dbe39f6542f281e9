"""The field for one of a few fixed values."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set
from enum import Enum, EnumType
from typing import Any, Literal, TypeVar, Unpack, overload

from structominer.errors import ConversionError, SchemaError
from structominer.fields.definition import Sources
from structominer.fields.single import Absent, SingleField, SingleOptions

T = TypeVar("T")
Member = TypeVar("Member", bound=Enum)

_SCHEMA_ORG = re.compile(r"\A(?:(?:https?:)?(?://)?(?:www\.)?schema\.org/|schema:)")


class ChoiceField(SingleField[T, Absent]):
    """One of the choices. Letter case, spacing and a schema.org prefix do not count.

    Args:
        choices: A sequence of values, a mapping from texts to values, or an `Enum`, whose members
            are found by their values or their names.
    """

    @overload
    def __init__(
        self: ChoiceField[Member, Absent],
        source: Sources = None,
        *,
        choices: type[Member],
        **options: Unpack[SingleOptions[Absent]],
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: Sources = None,
        *,
        choices: Mapping[str, T],
        **options: Unpack[SingleOptions[Absent]],
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: Sources = None,
        *,
        choices: Sequence[T] | Set[T],
        **options: Unpack[SingleOptions[Absent]],
    ) -> None: ...

    def __init__(
        self, source: Sources = None, *, choices: Any, **options: Unpack[SingleOptions[Absent]]
    ) -> None:
        super().__init__(source, **options)
        if isinstance(choices, str) or not hasattr(choices, "__iter__"):
            raise SchemaError(f"choices= is a list, a dict or an Enum, not {choices!r}")
        names: dict[str, Any] = {}
        if isinstance(choices, EnumType):
            self._choices: Any = choices
            members: Mapping[str, Any] = choices.__members__
            names = {_key(name): member for name, member in members.items()}
            spellings = {str(member.value): member for member in members.values()}
        elif isinstance(choices, Mapping):
            self._choices = dict(choices)
            spellings = {str(text): value for text, value in choices.items()}
        else:
            self._choices = sorted(choices, key=str) if isinstance(choices, Set) else list(choices)
            spellings = {str(value): value for value in self._choices}
        self._values = names | _by_key(spellings)
        self._listed = ", ".join(map(repr, spellings))

    @property
    def _value_type(self) -> Any:
        if isinstance(self._choices, type):
            return self._choices
        return Literal[tuple(self._values.values())]

    def convert(self, text: str) -> T:
        key = _key(text)
        if key not in self._values:
            raise ConversionError(f"not one of {self._listed}", "add this text to choices=")
        value: T = self._values[key]
        return value


def _by_key(spellings: Mapping[str, Any]) -> dict[str, Any]:
    if not spellings:
        raise SchemaError("choices= is empty")
    values: dict[str, Any] = {}
    for text, value in spellings.items():
        if values.setdefault(_key(text), value) != value:
            raise SchemaError(f"the choice {text!r} differs from another only in case or spacing")
    return values


def _key(text: str) -> str:
    return _SCHEMA_ORG.sub("", "".join(text.replace("_", " ").casefold().split()))
