"""Filters: functions from one event stream to another, and the checks that steer them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn, TypeAlias

from structominer.tables.events import Cell, EndRow, EndTable, ParseEvent, StartRow, StartTable

Check: TypeAlias = Callable[[ParseEvent], bool]
Filtered: TypeAlias = ParseEvent | Iterable[ParseEvent] | None

_ABSENT = object()


def type_check(*types: type[ParseEvent] | tuple[type[ParseEvent], ...]) -> Check:
    """Passes events of any of the types."""
    return lambda event: isinstance(event, types)


def property_check(**attributes: object) -> Check:
    """Passes events that have all the attributes, with these values."""
    return lambda event: all(event.get(name, _ABSENT) == attributes[name] for name in attributes)


def and_check(*checks: Check) -> Check:
    """Passes events that pass every check."""
    return lambda event: all(check(event) for check in checks)


def or_check(*checks: Check) -> Check:
    """Passes events that pass any check."""
    return lambda event: any(check(event) for check in checks)


def not_check(check: Check) -> Check:
    """Passes events that fail the check."""
    return lambda event: not check(event)


def pass_event(event: ParseEvent) -> ParseEvent:
    """Keep the event as it is."""
    return event


def block_event(event: ParseEvent) -> None:
    """Drop the event."""


def ignore_error(event: ParseEvent, error: Exception) -> ParseEvent:
    """Keep the event that a function failed on."""
    return event


def raise_error(event: ParseEvent, error: Exception) -> NoReturn:
    """Stop the stream with the error."""
    error.add_note(f"while filtering {event!r}")
    raise error


def filter_stream(
    stream: Iterable[ParseEvent],
    check: Check = lambda event: True,
    pass_function: Callable[[Any], Filtered] = pass_event,
    fail_function: Callable[[Any], Filtered] = block_event,
    error_function: Callable[[Any, Exception], Filtered] = raise_error,
) -> Iterator[ParseEvent]:
    """Hand each event to `pass_function` or `fail_function`, as `check` decides.

    A function gives `None`, an event or an iterable of events. If it raises, `error_function` gets
    the event and the exception, and answers in the same way.
    """
    for event in stream:
        try:
            results = _events((pass_function if check(event) else fail_function)(event))
        except Exception as error:
            results = _events(error_function(event, error))
        yield from results


def _events(result: Filtered) -> Iterable[ParseEvent]:
    if isinstance(result, ParseEvent):
        return (result,)
    # Run a generator to its end, so that one which fails halfway has emitted nothing.
    return () if result is None else list(result)


def promote_first_row(stream: Iterable[ParseEvent]) -> Iterator[ParseEvent]:
    """Turn each table's first row that is not blank into `headers` and `column_header` attributes.

    The rows after it are numbered from 0.
    """
    events = iter(stream)
    for event in events:
        if isinstance(event, StartTable):
            yield from _promote(event, events)
        else:
            yield event


def _promote(start: StartTable, events: Iterator[ParseEvent]) -> Iterator[ParseEvent]:
    headers, others = _take_first_row(events)
    yield StartTable.from_event(start, headers=headers)
    yield from others
    if others and isinstance(others[-1], EndTable):
        return
    header_at = dict(enumerate(headers))
    row_index = -1
    for event in events:
        if isinstance(event, Cell):
            yield event.from_event(event, column_header=header_at.get(event.get("column_index")))
        elif isinstance(event, StartRow | EndRow):
            row_index += isinstance(event, StartRow)
            yield event.from_event(event, row_index=row_index)
        else:
            yield event
            if isinstance(event, EndTable):
                return


def _take_first_row(events: Iterator[ParseEvent]) -> tuple[list[Any], list[ParseEvent]]:
    """The values of the first row with any, and the events on the way that belong to no row."""
    values: list[Any] = []
    others = []
    for event in events:
        if isinstance(event, Cell):
            values += [""] * (event.get("column_index", 0) - len(values))
            values.append(event.value)
        elif isinstance(event, EndRow):
            if any(str(value).strip() for value in values):
                break
            values = []
        elif not isinstance(event, StartRow):
            others.append(event)
            if isinstance(event, EndTable):
                break
    return values, others
