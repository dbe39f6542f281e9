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
from structominer.templates.markup import Surroundings
from structominer.templates.pattern import Capture, Occurrence, Pattern, record_of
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
        if not slots:
            raise SchemaError("the pattern captures nothing; write a hole as {{name}}")
        holes: dict[str, Field[Any]] = {
            slot.name: _Piped(optional=True) if slot.pipes else TextField(default="")
            for slot in slots
            if slot.name is not None
        }
        merges = len(holes) < len(slots)
        if merges and structure is None:
            raise SchemaError("a hole without a name merges a dict; declare its keys in structure=")
        record = _Record(structure=children_for(holes, structure, may_have_more=merges))
        if any(field._declared_sources for field in record._walk()):
            raise SchemaError(
                "a match of a pattern is not an element, so its children take no source; "
                "capture each value with a hole"
            )
        super().__init__(source, item=record, min_items=min_items, **options)

    def _implied_source(self, setting: Setting) -> Source:
        return PageText() if setting.parent is None else super()._implied_source(setting)

    def _matches(self, scope: Match, page: Page) -> Sequence[Match]:
        """The occurrences of the pattern in the first source that has any."""
        for source in self._sources:
            occurrences = [
                occurrence
                for match in _outermost(source.find(scope, page))
                for occurrence in self._occurrences(match, page)
            ]
            if occurrences:
                return occurrences
        return ()

    def _occurrences(self, match: Match, page: Page) -> list[_Occurrence]:
        is_text, element = isinstance(match, str), element_of(match)
        found = list(self._pattern.scan(str(match) if is_text else markup_of(match, page)))
        if not found:
            return []
        is_script = is_text and element is not None and element.tag == "script"
        surroundings = Surroundings(found[0].opening.string, is_script)
        pairs = zip(found, self._pattern.straddling(found), strict=True)
        return [_Occurrence(*pair, surroundings, element) for pair in pairs]


class _Occurrence(Piece):
    __slots__ = ("captures", "straddles", "surroundings")

    def __init__(
        self,
        found: Occurrence,
        straddles: bool,
        surroundings: Surroundings,
        element: Element | None,
    ) -> None:
        captures = found.captures
        text = captures[0].markup[captures[0].start : captures[-1].end]
        super().__init__(text, element)
        self.captures = captures
        self.straddles = straddles
        self.surroundings = surroundings


class _Record(StructuredField):
    def _read(self, match: Match, page: Page) -> str:
        assert isinstance(match, _Occurrence)
        if match.straddles:
            raise ConversionError(
                f"the match from {match.text[: 2 * _SHOWN_AROUND]!r} runs on into another record",
                "put the record's own tags around the pattern, as in <li>...</li>",
            )
        return match.text or "record"

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        assert isinstance(match, _Occurrence)
        try:
            entries = {
                name: (capture, value)
                for capture in match.captures
                for name, value in record_of([capture]).items()
            }
        except Exception as error:
            return self._recover(error, text, raw, run, place, "a pipe")

        def hole(name: str) -> Match | None:
            if name not in entries:
                return None
            capture, value = entries[name]
            _check_whole(capture)
            return _hole(value, capture, self._parts[name], match, run.page)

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


def _hole(value: Any, capture: Capture, child: Field[Any], found: _Occurrence, page: Page) -> Match:
    if isinstance(child, _Piped) or not isinstance(value, str | list):
        return Data(value)
    if isinstance(value, list):
        item = child._parts.get("item", child)
        return _Pieces(value, [_hole(piece, capture, item, found, page) for piece in value])
    if all(pipe.function in KEEP_MARKUP for pipe in capture.slot.pipes):
        within = found.surroundings.at(capture.start)
        return markup_hole(value, within, child, found.element, page)
    return text_hole(value, child, found.element)


def _check_whole(capture: Capture) -> None:
    markup, start, end = capture.markup, capture.start, capture.end
    if not (is_seam(markup, start) and is_seam(markup, end)):
        around = markup[max(0, start - _SHOWN_AROUND) : end + _SHOWN_AROUND]
        raise ConversionError(
            f"{markup[start:end]!r} is only part of a word or number in {around!r}",
            "change the pattern so that the hole takes all of it",
        )


def _outermost(matches: Sequence[Match]) -> list[Match]:
    """Without elements inside other matches, whose records would be found twice."""
    found = set(matches)
    return [
        match
        for match in matches
        if not isinstance(match, etree._Element) or found.isdisjoint(match.iterancestors())
    ]
