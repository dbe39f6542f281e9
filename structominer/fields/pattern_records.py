"""Makes the records of a `PatternField` from the matches of its pattern."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from structominer.errors import ConversionError
from structominer.fields.base import PENDING, Field, Settled
from structominer.fields.definition import Setting
from structominer.fields.holes import (
    Holes,
    is_for_programs,
    markup_hole,
    reads_plain_text,
    text_hole,
)
from structominer.fields.records import StructuredField
from structominer.fields.run import Place, Run
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.sources.matches import Data, Found, MachineText, Match
from structominer.templates.markup import Surroundings
from structominer.templates.pattern import Pattern, captures
from structominer.templates.pattern_borrowing import borrowers
from structominer.templates.pattern_scanner import Hit
from structominer.templates.pattern_segments import group_name
from structominer.templates.pattern_syntax import Slot
from structominer.templates.pipes import KEEP_MARKUP, PIPES
from structominer.templates.words import is_seam
from structominer.values.columns import records_of
from structominer.values.text import Element

_SHOWN_AROUND = 20
_SEEN_AROUND = 200
_SPACES = re.compile(r"\s+")
_SIGNS = tuple('<>"=;()')
"""No word or number goes on past one of these."""
_ENCLOSING = re.compile(r'(?:>|(?:\s[\w:-]++|href|src)=")\s*+\Z')


class _Sheet(NamedTuple):
    """What the matches in one markup share."""

    element: Element | None
    surroundings: Surroundings
    borrowers: set[Hit]
    irregular: set[Hit]
    """The borrowers, and the matches that touch a script."""


class Occurrence(Found):
    __slots__ = ("hit", "sheet")

    def __init__(self, hit: Hit, sheet: _Sheet) -> None:
        self.hit = hit
        self.sheet = sheet

    @property
    def text(self) -> str:
        return " ".join(self.hit[0].split())

    @property
    def element(self) -> Element | None:
        return self.sheet.element


def occurrences(
    pattern: Pattern, hits: Sequence[Hit], element: Element | None, is_script: bool
) -> Iterable[Occurrence]:
    """The matches in one markup, as a record reads them."""
    surroundings = Surroundings(hits[0].string, is_script)
    borrowing = set(borrowers(pattern._quickest, hits))
    irregular = set(borrowing)
    for start, end in surroundings.scripts:
        first = bisect_left(hits, start, key=lambda hit: hit.span()[1])
        irregular.update(hits[first : bisect_right(hits, end, key=lambda hit: hit.span()[0])])
    return map(Occurrence, hits, repeat(_Sheet(element, surroundings, borrowing, irregular)))


class PatternRecord(StructuredField):
    def __init__(self, pattern: Pattern, children: Mapping[str, Field[Any]]) -> None:
        super().__init__(structure=children)
        self._pattern = pattern

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        slots, children = self._pattern.slots, self._parts.values()
        is_ours = all(pipe.function in PIPES.values() for slot in slots for pipe in slot.pipes)
        is_plain = [slot.name for slot in slots] == list(self._parts) and all(
            map(_is_plain, children)
        )
        self._reads_columns = is_plain and is_ours and not self._postprocessors
        self._enclosures = dict(_enclosures(self._pattern._parts))

    def _read(self, match: Match, page: Page) -> str:
        assert isinstance(match, Occurrence)
        if match.hit in match.sheet.borrowers:
            raise ConversionError(
                f"the match from {match.text[: 2 * _SHOWN_AROUND]!r} runs on into another record",
                "put the record's own tags around the pattern, as in <li>...</li>",
            )
        return match.text or "record"

    def _settle(self, scopes: Sequence[Any], page: Page) -> Settled:
        if not self._reads_columns:
            return Field._settle(self, scopes, page)
        hits = list(map(attrgetter("hit"), scopes))
        gaps = {at for at, one in enumerate(scopes) if one.hit in one.sheet.irregular}
        columns = {
            str(slot.name): self._column(slot, captures(slot, hits), scopes, page, gaps)
            for slot in self._pattern.slots
        }
        records: list[Any] = records_of(columns, len(hits))
        for at in gaps:
            records[at] = PENDING
        return records, gaps

    def _column(
        self, slot: Slot, texts: list[str], scopes: Sequence[Occurrence], page: Page, gaps: set[int]
    ) -> list[Any]:
        """One hole's value in each match. Where there is none yet is added to `gaps`."""
        child, within = self._parts[str(slot.name)], self._enclosures.get(slot.name)
        sign = "<" if within is None else within[-1]

        def is_as_read(text: str) -> bool:
            return sign not in text and "&" not in text and text.isprintable()

        is_enclosed = slot.name in self._enclosures
        is_clean = is_enclosed and is_as_read("".join(texts))
        if is_clean and type(child) is TextField and (child._default == "" or all(texts)):
            return texts
        kind, convert = MachineText if is_for_programs(within, child) else str, child._convert
        values: list[Any] = []
        match: Match
        for text, found in zip(texts, scopes, strict=True):
            try:
                if is_clean or (is_enclosed and is_as_read(text)):
                    match, raw = found, kind(text)
                else:
                    match = _whole_hole(slot.piped(text), slot, child, found, page)
                    raw = child._read(match, page)
                if raw or child._default in (None, ""):
                    values.append(convert(raw, match, page) if raw else child._default)
                    continue
            except Exception:  # `_extract` meets it again, and knows what to do.
                pass
            gaps.add(len(values))
            values.append(PENDING)
        return values

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        assert isinstance(match, Occurrence)
        entries: dict[str, tuple[Slot, Any]] = {}
        try:
            for slot in self._pattern.slots:
                piped: dict[str, Any] = {}
                slot.add_to(piped, *captures(slot, [match.hit]))
                entries |= {name: (slot, value) for name, value in piped.items()}
        except Exception as error:
            return self._recover(error, text, raw, run, place, "a pipe")

        def hole(name: str) -> Match | None:
            if name not in entries:
                return None
            slot, value = entries[name]
            return _whole_hole(value, slot, self._parts[name], match, run.page)

        return super()._build(text, raw, Holes(text, match.element, hole), run, place)


def _enclosures(parts: Sequence[str | Slot]) -> Iterable[tuple[str | None, str | None]]:
    """The holes whose place the pattern itself shows, each with what `Surroundings` says of it."""
    for before, slot, after in zip(parts, parts[1:], parts[2:], strict=False):
        if isinstance(slot, Slot) and isinstance(before, str) and isinstance(after, str):
            opening = _ENCLOSING.search(before)
            if opening and after.lstrip().startswith(_SIGNS) and not slot.pipes:
                yield slot.name, Surroundings(opening[0]).at(len(opening[0]))


def _is_plain(child: Field[Any]) -> bool:
    return not child._processors if isinstance(child, Piped) else reads_plain_text(child)


class Piped(Field[Any]):
    """The child for a hole with pipes and no field of its own: what the last pipe returned."""

    def _read(self, match: Match, page: Page) -> str:
        value = match.value if isinstance(match, Data) else super()._read(match, page)
        return "" if value is None else str(value) or repr(value)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        return match.value if isinstance(match, Data) and not self._preprocessors else text


class _Pieces(Data):
    """The list that a pipe made. Its texts are from the page, and not written for programs."""

    __slots__ = ("_members",)

    def __init__(self, value: list[Any], members: list[Match]) -> None:
        super().__init__(value)
        self._members = members

    def members(self) -> list[Match]:
        return self._members


def _hole(value: Any, slot: Slot, child: Field[Any], found: Occurrence, page: Page) -> Match:
    if isinstance(child, Piped) or not isinstance(value, str | list):
        return Data(value)
    if isinstance(value, list):
        item = child._parts.get("item", child)
        return _Pieces(value, [_hole(piece, slot, item, found, page) for piece in value])
    if all(pipe.function in KEEP_MARKUP for pipe in slot.pipes):
        within = found.sheet.surroundings.at(found.hit.span(group_name(slot))[0])
        return markup_hole(value, within, child, found.element, page)
    return text_hole(value, child, found.element)


def _whole_hole(value: Any, slot: Slot, child: Field[Any], found: Occurrence, page: Page) -> Match:
    markup, (start, end) = found.hit.string, found.hit.span(group_name(slot))
    if not (_is_seam(markup, start) and _is_seam(markup, end)):
        around = _SPACES.sub(" ", markup[max(0, start - _SHOWN_AROUND) : end + _SHOWN_AROUND])
        raise ConversionError(
            f"{markup[start:end]!r} is only part of a word or number in {around!r}",
            "change the pattern so that the hole takes all of it",
        )
    return _hole(value, slot, child, found, page)


def _is_seam(markup: str, at: int) -> bool:
    """As `is_seam` would say once whitespace is collapsed: `1\\n299` is one number."""
    if markup.startswith(_SIGNS, at) or markup.endswith(_SIGNS, 0, at):
        return True
    before = _SPACES.sub(" ", markup[max(0, at - _SEEN_AROUND) : at])
    after = _SPACES.sub(" ", markup[at : at + _SEEN_AROUND])
    return is_seam(before + (after.lstrip() if before.endswith(" ") else after), len(before))
