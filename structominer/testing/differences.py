"""Compares expected and actual values, and describes each difference with its source."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from structominer.document import Document
from structominer.errors import PageError
from structominer.monitoring.explain import Explanation
from structominer.monitoring.explain.formatting import counted, one_line, shown
from structominer.monitoring.explain.rendering import facts

_SHOWN = 10
_SHOWN_BEFORE = 30


class _Absent:
    def __repr__(self) -> str:
        return "no such entry"


ABSENT = _Absent()


class Difference(NamedTuple):
    keys: tuple[Any, ...]
    expected: Any
    actual: Any


def differences(
    expected: Any, actual: Any, *, partial: bool = False, keys: tuple[Any, ...] = ()
) -> Iterator[Difference]:
    """The innermost values that differ.

    A partial comparison uses `==`, and only looks at what `expected` names. A full one also
    tells 1 from 1.0, 2.5 from 2.50, and one UTC offset from another.
    """
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        names = expected if partial else {**expected, **actual}
        pairs = [(name, expected.get(name, ABSENT), actual.get(name, ABSENT)) for name in names]
    elif isinstance(expected, list) and isinstance(actual, list):
        if partial and expected and expected[-1] is ...:
            expected, actual = expected[:-1], actual[: len(expected) - 1]
        if len(expected) != len(actual):
            yield Difference(keys, expected, actual)
        pairs = list(zip(range(len(actual)), expected, actual, strict=False))
    else:
        if not _is_same(expected, actual, partial):
            yield Difference(keys, expected, actual)
        return
    for key, wanted, found in pairs:
        yield from differences(wanted, found, partial=partial, keys=(*keys, key))


def _is_same(expected: Any, actual: Any, partial: bool) -> bool:
    if not partial:
        return repr(expected) == repr(actual)
    return actual is not ABSENT and (expected is ... or bool(expected == actual))


def describe_differences(found: Sequence[Difference], document: Mapping[str, Any]) -> str:
    """The differences as a message."""
    parts = ["\n".join(_lines(difference, document)) for difference in found[:_SHOWN]]
    if len(found) > _SHOWN:
        parts.append(f"and {len(found) - _SHOWN:,} more")
    return "\n".join(parts)


def _lines(difference: Difference, document: Mapping[str, Any]) -> Iterator[str]:
    path, explanation = _trace(difference.keys, document)
    expected, actual = side_by_side(difference.expected, difference.actual)
    yield f"{one_line(path)}:"
    yield f"  expected {expected}"
    yield f"  actual   {actual}"
    for label, text in () if explanation is None else facts(explanation):
        yield f"  {label:<8} {text}"


def side_by_side(expected: Any, actual: Any) -> tuple[str, str]:
    """Two values in short, cut so that what differs stays in view."""
    if isinstance(expected, list) and isinstance(actual, list):
        one, other = (f"{counted(len(v), 'item')}: {shown(v)}" for v in (expected, actual))
        return one, other
    if isinstance(expected, str) and isinstance(actual, str):
        start = sum(takewhile(bool, map(str.__eq__, expected, actual))) - _SHOWN_BEFORE
        if start > _SHOWN_BEFORE:
            return f"...{shown(expected[start:])}", f"...{shown(actual[start:])}"
    return shown(expected), shown(actual)


def _trace(keys: tuple[Any, ...], document: Mapping[str, Any]) -> tuple[str, Explanation | None]:
    """The keys as a path, and the explanation of the deepest field on that path."""
    if not isinstance(document, Document) or not keys or keys[0] not in document:
        return _path_suffix(keys).removeprefix("."), None
    bound, rest = document(keys[0]), keys[1:]
    with suppress(LookupError, TypeError):
        while rest:
            bound, rest = bound(rest[0]), rest[1:]
    try:
        return bound.path + _path_suffix(rest), bound.explain()
    except PageError:  # The document was pickled.
        return bound.path + _path_suffix(rest), None


def _path_suffix(keys: Sequence[Any]) -> str:
    return "".join(f".{key}" if str(key).isidentifier() else f"[{key!r}]" for key in keys)
