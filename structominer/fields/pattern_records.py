"""Makes the records of a `PatternField` from the matches of its pattern."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.definition import Setting
from structominer.fields.description import children_of
from structominer.fields.holes import (
    Excerpt,
    HoleScope,
    is_machine_text,
    markup_hole,
    reads_markup,
    text_hole,
)
from structominer.fields.records import RECORD_TEXT, StructuredField
from structominer.page import Page
from structominer.sources.columns import RecordScopes, TextColumn
from structominer.sources.matches import Data, Found, MachineText, Match
from structominer.templates.markup import MarkupIndex
from structominer.templates.pattern import Pattern, captures
from structominer.templates.pattern_compiler import group_name
from structominer.templates.pattern_overruns import overruns
from structominer.templates.pattern_search import PatternMatch
from structominer.templates.pattern_syntax import Slot
from structominer.templates.pipes import KEEP_MARKUP, PIPES
from structominer.templates.words import is_token_edge
from structominer.values.text import Element

_SHOWN_AROUND = 20
_SPACES = re.compile(r"\s+")
_DELIMITERS = tuple('<>"=;()')
"""Characters that are never inside a word or number."""
_ENCLOSING = re.compile(r'(?:>|(?:\s[\w:-]++|href|src)=")\s*+\Z')


class _SearchedMarkup(NamedTuple):
    """What the matches in one markup share."""

    element: Element | None
    markup_index: MarkupIndex
    overruns: set[PatternMatch]
    irregular: set[PatternMatch]
    """The overruns, and the matches that touch a script."""


class Occurrence(Found):
    __slots__ = ("hit", "searched")

    def __init__(self, hit: PatternMatch, searched: _SearchedMarkup) -> None:
        self.hit = hit
        self.searched = searched

    @property
    def text(self) -> str:
        return " ".join(self.hit[0].split())

    @property
    def element(self) -> Element | None:
        return self.searched.element


def occurrences(
    pattern: Pattern, hits: Sequence[PatternMatch], element: Element | None, is_script: bool
) -> Iterable[Occurrence]:
    """The matches in one markup, as a record reads them."""
    markup_index = MarkupIndex(hits[0].string, is_script)
    overrunning = set(overruns(pattern._fastest, hits))
    irregular = set(overrunning)
    for start, end in markup_index.scripts:
        first = bisect_left(hits, start, key=lambda hit: hit.span()[1])
        irregular.update(hits[first : bisect_right(hits, end, key=lambda hit: hit.span()[0])])
    return map(
        Occurrence, hits, repeat(_SearchedMarkup(element, markup_index, overrunning, irregular))
    )


class PatternRecord(StructuredField):
    _reads_text = True
    _converter = "a pipe"

    def __init__(self, pattern: Pattern, children: Mapping[str, Field[Any]]) -> None:
        super().__init__(structure=children)
        self._pattern = pattern

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        slots = self._pattern.slots
        are_built_in = all(pipe.function in PIPES.values() for slot in slots for pipe in slot.pipes)
        self._has_columns = are_built_in and all(slot.name for slot in slots)
        """Whether each hole can be read for all matches at once, with none of the user's code."""
        self._has_pipes = any(slot.pipes for slot in slots)
        self._enclosures = dict(_enclosures(self._pattern._parts))

    def _read(self, match: Match, page: Page) -> str:
        assert isinstance(match, Occurrence)
        if match.hit in match.searched.overruns:
            raise ConversionError(
                f"the match from {match.text[: 2 * _SHOWN_AROUND]!r} runs on into another record",
                "put the record's own tags around the pattern, as in <li>...</li>; if a record "
                "repeats the pattern's start, write each repeat in the pattern",
            )
        return match.text or RECORD_TEXT

    def _read_column(self, matches: Sequence[Any], page: Page) -> Sequence[str]:
        if self._has_pipes or any(one.hit in one.searched.overruns for one in matches):
            return self._read_each(matches, page)
        return [RECORD_TEXT] * len(matches)  # The text is only shown in a pipe's error.

    def _convert(self, text: str, match: Match, page: Page) -> HoleScope:
        assert isinstance(match, Occurrence)
        entries: dict[str, tuple[Slot, Any]] = {}
        for slot in self._pattern.slots:
            piped: dict[str, Any] = {}
            slot.add_to(piped, *captures(slot, [match.hit]))
            entries |= {name: (slot, value) for name, value in piped.items()}

        def hole(name: str) -> Match | None:
            if name not in entries:
                return None
            slot, value = entries[name]
            return _checked_hole(value, slot, self._children[name], match, page)

        return HoleScope(text, match.element, hole)

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Any], page: Page
    ) -> RecordScopes | None:
        if not self._has_columns:
            return None
        hits = [match.hit for match in matches]
        is_regular = not any(one.hit in one.searched.irregular for one in matches)
        scopes = RecordScopes(texts, matches, partial(self._convert, page=page))
        scopes.parts = {
            str(slot.name): self._holes(slot, captures(slot, hits), matches, is_regular, page)
            for slot in self._pattern.slots
        }
        return scopes

    def _holes(
        self,
        slot: Slot,
        texts: list[str],
        found: Sequence[Occurrence],
        is_regular: bool,
        page: Page,
    ) -> Sequence[Match]:
        """One hole in each match."""
        child, within = self._children[str(slot.name)], self._enclosures.get(slot.name)
        sign = "<" if within is None else within[-1]
        kind = MachineText if is_machine_text(within, child) else str

        def needs_no_decoding(text: str) -> bool:
            return sign not in text and "&" not in text and text.isprintable()

        def piece(text: str, one: Occurrence) -> Excerpt:
            return Excerpt(kind(text), one.element)

        is_enclosed = slot.name in self._enclosures and not reads_markup(child)
        if is_enclosed and is_regular and needs_no_decoding("".join(texts)):
            return TextColumn(texts if kind is str else list(map(kind, texts)), found, piece)
        return [
            piece(text, one)
            if is_enclosed and needs_no_decoding(text) and one.hit not in one.searched.irregular
            else _checked_hole(slot.piped(text), slot, child, one, page)
            for text, one in zip(texts, found, strict=True)
        ]


def _enclosures(parts: Sequence[str | Slot]) -> Iterable[tuple[str | None, str | None]]:
    """The holes that the pattern itself puts in text or an attribute, as `MarkupIndex.at`."""
    for before, slot, after in zip(parts, parts[1:], parts[2:], strict=False):
        if isinstance(slot, Slot) and isinstance(before, str) and isinstance(after, str):
            opening = _ENCLOSING.search(before)
            if opening and after.lstrip().startswith(_DELIMITERS) and not slot.pipes:
                yield slot.name, MarkupIndex(opening[0]).at(len(opening[0]))


class PipedField(Field[Any]):
    """The child for a hole with pipes and no field of its own: what the last pipe returned."""

    def _read(self, match: Match, page: Page) -> str:
        value = match.value if isinstance(match, Data) else super()._read(match, page)
        return "" if value is None else str(value) or repr(value)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        return match.value if isinstance(match, Data) and not self._preprocessors else text


class _PipedList(Data):
    """The list that a pipe returned. Its members are page text, so the locale applies."""

    __slots__ = ("_members",)

    def __init__(self, value: list[Any], members: list[Match]) -> None:
        super().__init__(value)
        self._members = members

    def members(self) -> list[Match]:
        return self._members


def _hole(value: Any, slot: Slot, child: Field[Any], found: Occurrence, page: Page) -> Match:
    if isinstance(child, PipedField) or not isinstance(value, str | list):
        return Data(value)
    if isinstance(value, list):
        item = children_of(child).get("item", child)
        return _PipedList(value, [_hole(piece, slot, item, found, page) for piece in value])
    if all(pipe.function in KEEP_MARKUP for pipe in slot.pipes):
        within = found.searched.markup_index.at(found.hit.span(group_name(slot))[0])
        return markup_hole(value, within, child, found.element, page)
    return text_hole(value, child, found.element)


def _checked_hole(
    value: Any, slot: Slot, child: Field[Any], found: Occurrence, page: Page
) -> Match:
    markup, (start, end) = found.hit.string, found.hit.span(group_name(slot))
    if not (_is_edge(found, start) and _is_edge(found, end)):
        around = _SPACES.sub(" ", markup[max(0, start - _SHOWN_AROUND) : end + _SHOWN_AROUND])
        raise ConversionError(
            f"{markup[start:end]!r} is only part of a word or number in {around!r}",
            "change the pattern so that the hole takes all of it",
        )
    return _hole(value, slot, child, found, page)


def _is_edge(found: Occurrence, at: int) -> bool:
    """`is_token_edge` with whitespace collapsed, so that `1\\n299` is one number."""
    markup = found.hit.string
    if markup.startswith(_DELIMITERS, at) or markup.endswith(_DELIMITERS, 0, at):
        return True
    before, after = found.searched.markup_index.around(at)
    return is_token_edge(before + after, len(before))
