"""How each field behaves over a set of pages. A baseline is a stored profile.

The values on one page are not independent, so each page counts once for a field, however many items
its list has.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_high
from typing import Any

from structominer.analysis.pairs import label_of
from structominer.analysis.value_traits import kind_of, size_of
from structominer.document import Document
from structominer.export.rows import without_indexes
from structominer.fields.description import FieldInfo, describe
from structominer.page import Page, load_page
from structominer.sources.matches import Found, Match
from structominer.storage import StorageError, read_stored, write_stored

VERSION = 1
PAGE = "(page)"
"""The entry that counts pages which could not be read at all."""

_MAX_LABELS_STORED = 5


@dataclass
class FieldStats:
    """One field's statistics. `filled` and `failed` add up each page's share of its values."""

    pages: int = 0
    filled: float = 0
    failed: float = 0
    repeats: int = 0
    """How many pages gave the commonest value."""
    lengths: Counter[float] = field(default_factory=Counter)
    sizes: Counter[float] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)
    rows: int = 0
    """How many records or items it was looked for in. A baseline does not need it."""

    @property
    def pages_with_value(self) -> int:
        return self.kinds.total() + self.lengths.total()

    def stored(self) -> dict[str, Any]:
        tallies = {
            "lengths": {f"{n:g}": self.lengths[n] for n in sorted(self.lengths)},
            "sizes": {f"{n:g}": self.sizes[n] for n in sorted(self.sizes)},
            "kinds": dict(sorted(self.kinds.items())),
            "captions": self._usual_labels(),
        }
        return {
            "pages": self.pages,
            "filled": round(float(self.filled), 3),
            "failed": round(float(self.failed), 3),
            "repeats": self.repeats,
            **{name: tally for name, tally in tallies.items() if tally},
        }

    def _usual_labels(self) -> dict[str, int]:
        """The commonest labels. The others are counted under the empty label."""
        usual = {text: count for text, count in _commonest(self.labels) if text}
        others = self.labels.total() - sum(usual.values())
        return {**usual, "": others} if usual and others else usual

    @classmethod
    def restored(cls, data: dict[str, Any]) -> FieldStats:
        def tally(name: str, key: type) -> Counter[Any]:
            return Counter({key(one): int(count) for one, count in data.get(name, {}).items()})

        if not all(0 <= data[name] <= data["pages"] for name in ("filled", "failed", "repeats")):
            raise ValueError("a count is not between 0 and the number of pages")
        return cls(
            int(data["pages"]),
            float(data["filled"]),
            float(data["failed"]),
            int(data["repeats"]),
            tally("lengths", float),
            tally("sizes", float),
            tally("kinds", str),
            tally("captions", str),
        )


class Profile:
    """The behaviour of each field, by a path such as `reviews[].stars`."""

    def __init__(self) -> None:
        self.fields: dict[str, FieldStats] = defaultdict(FieldStats)
        self._values: dict[str, Counter[int]] = defaultdict(Counter)

    @property
    def pages(self) -> int:
        return self.fields[PAGE].pages

    def add_unreadable(self) -> None:
        self.fields[PAGE].pages += 1
        self.fields[PAGE].failed += 1

    def add(self, document: Document) -> None:
        """Count one page, which was read with `strict=False`."""
        self.fields[PAGE].pages += 1
        found: dict[str, list[Any]] = defaultdict(list)
        fields, page = describe(type(document)).fields, load_page(document.tree)
        for name, info in fields.items():
            for path, value in _values(name, info, document[name]):
                found[path].append(value)
        failures = Counter(_path_of_error(error.path, found) for error in document.errors)
        for path, values in found.items():
            self._count(path, values, failures[path])
            if path in fields and values[0] is not None:
                self.fields[path].labels[_label(document(path).match, page)] += 1

    def _count(self, path: str, values: list[Any], failures: int) -> None:
        stats = self.fields[path]
        present = [value for value in values if value is not None]
        stats.pages += 1
        stats.rows += len(values)
        stats.filled += len(present) / len(values)
        stats.failed += min(failures / len(values), 1)
        if lengths := [value.length for value in present if isinstance(value, _Container)]:
            stats.lengths[_rounded(median_high(lengths))] += 1
        elif present:
            kinds = Counter(map(kind_of, present))
            stats.kinds[_commonest(kinds)[0][0]] += 1
            if sizes := [size for size in map(size_of, present) if size is not None]:
                stats.sizes[_rounded(median_high(sizes))] += 1
            seen, mark = self._values[path], hash(repr(present))
            seen[mark] += 1
            stats.repeats = max(stats.repeats, seen[mark])

    def save(self, path: Path) -> None:
        fields = {name: self.fields[name].stored() for name in sorted(self.fields)}
        write_stored(path, "baseline", VERSION, {"fields": fields})

    @classmethod
    def load(cls, path: Path) -> Profile:
        content, profile = read_stored(path, "baseline", VERSION), cls()
        try:
            for name, data in content["fields"].items():
                profile.fields[name] = FieldStats.restored(data)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise StorageError(f"{path} is damaged ({error!r}); record it again") from None
        return profile


@dataclass(frozen=True)
class _Container:
    """Stands for a list or a record, whose content is counted under paths of its own."""

    length: int


def _values(path: str, info: FieldInfo | None, value: Any) -> Iterator[tuple[str, Any]]:
    """Every value under its general path. What is missing, empty or the default is `None`."""
    parts = {} if info is None else info.children
    default = None if info is None else info.default
    is_container = isinstance(value, Mapping | list | tuple)
    if value is None or (is_container and not value) or _is_default(value, default):
        yield path, None
    elif not is_container:
        yield path, value
    else:
        yield path, _Container(len(value))
        if isinstance(value, Mapping) and info and info.kind == "record" and parts:
            for name, child in value.items():
                yield from _values(f"{path}.{name}", parts.get(name), child)
        else:
            for item in value.values() if isinstance(value, Mapping) else value:
                yield from _values(f"{path}[]", parts.get("item"), item)


def _label(match: Match | None, page: Page) -> str:
    """The label before a value. It changes if reordered rows make a selector read another."""
    node = match.element if isinstance(match, Found) else match
    pair = None if node is None else label_of(node, page)
    return pair.label.casefold() if pair and pair.is_sure else ""


def _is_default(value: Any, default: Any) -> bool:
    return type(value) is type(default) and bool(value == default)


def _path_of_error(error_path: str, known: Mapping[str, object]) -> str:
    """The general path of an error, or of the nearest value around it that the document holds."""
    path = without_indexes(error_path)
    while path and path not in known:
        path = path[: max(path.rfind("."), path.rfind("["), 0)]
    return path


def _rounded(size: float) -> float:
    return float(f"{size:.2g}")


def _commonest(tally: Counter[str]) -> list[tuple[str, int]]:
    """The commonest texts, in an order that does not depend on the order of the pages."""
    return sorted(tally.items(), key=lambda pair: (-pair[1], pair[0]))[:_MAX_LABELS_STORED]
