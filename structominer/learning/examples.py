"""The examples that the user gives: pages, values, and the types of those values."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from os import PathLike
from typing import Any, NamedTuple, TypeVar

from structominer.errors import LearningError, PageError
from structominer.learning.text_map import TextMap, without_spaces
from structominer.page import Page, PageInput, load_page
from structominer.sources.matches import Match
from structominer.values.text import Element

T = TypeVar("T")

# A bool is an int and a datetime is a date, so they come first.
_KINDS = (str, bool, int, float, Decimal, datetime, date)


class OpenList(list[Any]):
    """The items of an example that ends in `...`, which stands for the others like them."""

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, ...]"


class Sample(NamedTuple):
    """One value to learn, and the part of a page to find it in."""

    number: int
    """Which example it comes from, counted from 1."""
    page: Page
    scope: Match
    value: Any
    siblings: tuple[Element, ...] = ()
    """The elements after the scope that belong to the same record, as a `dd` does to its `dt`."""

    @property
    def text_map(self) -> TextMap:
        return self.page.shared(TextMap)

    @property
    def is_open(self) -> bool:
        return isinstance(self.value, OpenList)

    @property
    def is_whole_page(self) -> bool:
        return self.scope is self.page.root


class Task(NamedTuple):
    """One field to learn."""

    path: str
    name: str
    samples: Sequence[Sample]
    unlabelled: Sequence[Sample] = ()

    @property
    def with_value(self) -> list[Sample]:
        """The samples whose value is not `None` or an empty list."""
        return [sample for sample in self.samples if not is_absent(sample.value)]

    @property
    def is_open(self) -> bool:
        return any(sample.is_open for sample in self.samples)

    def child(self, name: str) -> Task:
        """The task for one key of the dicts that these samples hold."""
        samples = [sample._replace(value=sample.value.get(name)) for sample in self.with_value]
        return Task(f"{self.path}.{name}", name, samples, self.unlabelled)


def read_examples(examples: Iterable[tuple[PageInput, Any]]) -> list[Sample]:
    """A sample for each (page, value) pair."""
    samples = []
    for number, example in enumerate(examples, 1):
        if not isinstance(example, tuple | list) or len(example) != 2:
            raise LearningError(
                f"example {number} is not a pair: write [(page, {{'title': '...'}}), ...]"
            )
        page = _read_page(example[0], f"example {number}")
        samples.append(
            Sample(number, page, page.root, _read_value(example[1], f"example {number}"))
        )
    if not samples:
        raise LearningError("there are no examples: give at least one (page, values) pair")
    return samples


def _read_value(value: Any, title: str) -> Any:
    if isinstance(value, Mapping):
        return {key: _read_value(child, f"{title}, {key}") for key, child in value.items()}
    if not isinstance(value, list | tuple):
        return value
    items = [_read_value(item, title) for item in value if item is not ...]
    if len(items) == len(value):
        return items
    if not items or len(items) < len(value) - 1 or value[-1] is not ...:
        raise LearningError(f"{title}: ... ends a list, after at least one item: ['Dune', ...]")
    return OpenList(items)


def read_unlabelled(inputs: Iterable[PageInput], title: str = "unlabelled page") -> list[Sample]:
    if isinstance(inputs, str | bytes | PathLike):
        raise LearningError("unlabelled= is a list of pages, not one page")
    pages = [_read_page(page, f"{title} {n}") for n, page in enumerate(inputs, 1)]
    return [Sample(0, page, page.root, None) for page in pages]


def _read_page(page: PageInput, title: str) -> Page:
    try:
        loaded = load_page(page).full
        loaded.root  # noqa: B018 (malformed XML shows only now)
    except PageError as error:
        raise PageError(f"{title}: {error}") from None
    return loaded


def leaves(value: Any) -> Iterator[Any]:
    """The single values in nested lists and dicts, in order."""
    if isinstance(value, Mapping | list | tuple):
        for child in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(child)
    elif value is not None:
        yield value


def evenly_spaced(items: Sequence[T], most: int = 24) -> Sequence[T]:
    """At most so many items, evenly spaced from the first to the last."""
    if len(items) <= most:
        return items
    return [items[at * (len(items) - 1) // (most - 1)] for at in range(most)]


def align(found: Sequence[T], wanted: Sequence[Any], fits: Callable[[T, Any], bool]) -> list[int]:
    """The indexes in `found` of the wanted items, in order. It is shorter if some are not found."""
    indexes: list[int] = []
    for at, item in enumerate(found):
        if len(indexes) == len(wanted):
            break
        if fits(item, wanted[len(indexes)]):
            indexes.append(at)
    return indexes


def is_absent(value: Any) -> bool:
    return value is None or (isinstance(value, list | tuple) and not value)


def common_type(path: str, values: Sequence[Any]) -> type:
    """The type that the values share: `list`, `dict` or that of a single value."""
    kinds = {_kind_of(path, value) for value in values}
    if kinds <= {int, float, Decimal}:
        return next(kind for kind in (Decimal, float, int) if kind in kinds)
    if len(kinds) > 1:
        names = " and ".join(sorted(kind.__name__ for kind in kinds))
        raise LearningError(f"{path}: the examples contradict each other, as they give {names}")
    return kinds.pop()


def _kind_of(path: str, value: Any) -> type:
    if isinstance(value, list | tuple):
        return list
    if isinstance(value, Mapping):
        return dict
    if isinstance(value, str) and not without_spaces(value):
        raise LearningError(f"{path}: a value is blank; None says that a page has no such value")
    is_number = isinstance(value, float | Decimal)
    kind = next((kind for kind in _KINDS if isinstance(value, kind)), None)
    if kind is None or (is_number and not math.isfinite(value)):
        raise LearningError(
            f"{path}: cannot learn {value!r}; give text, a number, a bool, a date, "
            "or a list or dict of those"
        )
    return kind


def keys_of(path: str, records: Iterable[Mapping[Any, Any]]) -> list[str]:
    """Every key of some dicts, in the order that they first appear."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    if not keys:
        raise LearningError(f"{path}: the dicts are empty; name at least one field")
    for key in keys:
        if not isinstance(key, str) or not key:
            raise LearningError(f"{path}: a field's name is text, not {key!r}")
    return keys


def agrees(found: Any, wanted: Any) -> bool:
    """Whether a field gave the example's value. Whitespace is ignored, since users mistype it."""
    if is_absent(wanted) or is_absent(found):
        return is_absent(wanted) and is_absent(found)
    if isinstance(wanted, OpenList):
        return isinstance(found, list) and len(align(found, wanted, agrees)) == len(wanted)
    if isinstance(wanted, list | tuple):
        same_length = isinstance(found, list | tuple) and len(found) == len(wanted)
        return same_length and all(map(agrees, found, wanted))
    if isinstance(wanted, Mapping):
        return isinstance(found, Mapping) and all(agrees(found[k], wanted.get(k)) for k in found)
    if isinstance(wanted, str):
        return isinstance(found, str) and (found == wanted or _plain(found) == _plain(wanted))
    if isinstance(wanted, float) and isinstance(found, Decimal):
        return float(found) == wanted
    return bool(found == wanted)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", without_spaces(text))
