"""The events of a table stream. Any event takes any attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self


class ParseEvent:
    """The base of all events. Two are equal if their types and attributes are."""

    # `_origin` is the row or table that a reader made the event from. It keeps the markup within
    # reach of `records`, and is no attribute: every format gives the same stream.
    __slots__ = ("__dict__", "_origin")
    _origin: object

    def __init__(self, /, **attributes: Any) -> None:
        self.__dict__ = attributes

    @classmethod
    def from_event(cls, event: ParseEvent, /, **changes: Any) -> Self:
        """A new event with the attributes of another, and some changed or added."""
        made = cls(**(event.__dict__ | changes))
        made._origin = getattr(event, "_origin", None)
        return made

    def get(self, name: str, default: Any = None) -> Any:
        return self.__dict__.get(name, default)

    def as_dict(self) -> dict[str, Any]:
        return dict(self.__dict__)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

    def __repr__(self) -> str:
        attributes = ", ".join(f"{name}={value!r}" for name, value in self.__dict__.items())
        return f"{type(self).__name__}({attributes})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class StartContainer(ParseEvent):
    """The start of a file or a worksheet, with its `name`."""


class EndContainer(ParseEvent):
    """The end of a file or a worksheet, with its `name`."""


class StartTable(ParseEvent):
    """The start of a table, with its `name`."""


class EndTable(ParseEvent):
    """The end of a table, with its `name`."""


class StartRow(ParseEvent):
    """The start of a row, with its `row_index`."""

    row_index: int


class EndRow(ParseEvent):
    """The end of a row, with its `row_index`."""

    row_index: int


class Cell(ParseEvent):
    """A `value` at a `column_index`.

    A merged cell also has `rowspan` and `colspan`, and the cells that it covers are empty.
    """

    value: Any
    column_index: int
