"""Checks: functions that say yes or no to an event."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from structominer.tables.events import ParseEvent

Check: TypeAlias = Callable[[ParseEvent], bool]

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
