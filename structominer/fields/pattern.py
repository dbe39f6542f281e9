"""The field that finds records in markup with a pattern."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import Options, Setting, Sources
from structominer.fields.holes import Holes, Piece, children_for, markup_hole, text_hole
from structominer.fields.lists import ListField
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.fields.scalars import TextField, markup_of
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Data, Match, element_of
from structominer.sources.page_text import PageText
from structominer.templates.markup import open_attribute
from structominer.templates.pattern import Capture, Pattern
from structominer.templates.pipes import KEEP_MARKUP
from structominer.templates.words import is_seam
from structominer.values.text import Element

_SHOWN_AROUND = 20


class PatternField(ListField[dict[str, Any]]):
    """A record for each match of a pattern, in the markup of the source or in the whole page.

    Args:
        pattern: A `Pattern`, or its text.
        context: As for `Pattern`, with a pattern given as text.
        structure: Fields for the holes that are more than text, and for what pipes merge in.
        min_items: Fewer records than this are an error.
    """

    _reads_markup = True

    def __init__(
        self,
        source: Sources = None,
        *,
        pattern: Pattern | str,
        context: Mapping[str, Any] | None = None,
        structure: Structure | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        if isinstance(pattern, Pattern) and context is not None:
            raise SchemaError("context= goes with a pattern given as text; a Pattern has its own")
        self._pattern = pattern if isinstance(pattern, Pattern) else Pattern(pattern, context)
        slots = self._pattern.slots
        holes: dict[str, Field[Any]] = {
            slot.name: _Piped(optional=True) if slot.pipes else TextField(default="")
            for slot in slots
            if slot.name is not None
        }
        merges = len(holes) < len(slots)
        if merges and structure is None:
            raise SchemaError("a hole without a name merges a dict; declare its keys in structure=")
        record = _Record(structure=children_for(holes, structure, may_have_more=merges))
        super().__init__(source, item=record, min_items=min_items, **options)

    def _implied_source(self, setting: Setting) -> Source:
        return PageText() if setting.parent is None else super()._implied_source(setting)

    def _matches(self, scope: Match, page: Page) -> Sequence[Match]:
        """The occurrences of the pattern in the first source that has any."""
        for source in self._sources:
            occurrences = [
                _Occurrence(captures, element_of(match))
                for match in _outermost(source.find(scope, page))
                for captures in self._pattern.scan(_markup(match, page))
            ]
            if occurrences:
                return occurrences
        return ()


class _Occurrence(Piece):
    __slots__ = ("captures",)

    def __init__(self, captures: list[Capture], element: Element | None) -> None:
        text = captures[0].markup[captures[0].start : captures[-1].end] if captures else ""
        super().__init__(text, element)
        self.captures = captures


class _Record(StructuredField):
    def _read(self, match: Match, page: Page) -> str:
        assert isinstance(match, _Occurrence)
        return match.text or "record"

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        assert isinstance(match, _Occurrence)
        try:
            entries = {
                name: (capture, value)
                for capture in match.captures
                for name, value in capture.entries().items()
            }
        except Exception as error:
            return self._recover(error, text, raw, run, place, "a pipe")

        def hole(name: str) -> Match | None:
            if name not in entries:
                return None
            capture, value = entries[name]
            _check_whole(capture)
            return _hole(value, capture, self._parts[name], match.element, run.page)

        return super()._build(text, raw, Holes(text, match.element, hole), run, place)


class _Piped(Field[Any]):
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


def _hole(
    value: Any, capture: Capture, child: Field[Any], element: Element | None, page: Page
) -> Match:
    if isinstance(child, _Piped) or not isinstance(value, str | list):
        return Data(value)
    if isinstance(value, list):
        item = child._parts.get("item", child)
        return _Pieces(value, [_hole(piece, capture, item, element, page) for piece in value])
    if all(pipe.function in KEEP_MARKUP for pipe in capture.slot.pipes):
        attribute = open_attribute(capture.markup, capture.start)
        return markup_hole(value, attribute, child, element, page)
    return text_hole(value, child, element)


def _check_whole(capture: Capture) -> None:
    _, markup, start, end = capture
    if not (is_seam(markup, start) and is_seam(markup, end)):
        around = markup[max(0, start - _SHOWN_AROUND) : end + _SHOWN_AROUND]
        raise ConversionError(
            f"{markup[start:end]!r} is only part of a word or number in {around!r}",
            "change the pattern so that the hole takes all of it",
        )


def _markup(match: Match, page: Page) -> str:
    return match if isinstance(match, str) else markup_of(match, page)


def _outermost(matches: Sequence[Match]) -> list[Match]:
    """Without elements inside other matches, whose records would be found twice."""
    found = set(matches)
    return [
        match
        for match in matches
        if not isinstance(match, etree._Element) or found.isdisjoint(match.iterancestors())
    ]
