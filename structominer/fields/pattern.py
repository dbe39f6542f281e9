"""The field that finds records in markup with a pattern."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from lxml import etree

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import Options, Setting, Sources
from structominer.fields.description import describe
from structominer.fields.holes import children_for
from structominer.fields.lists import ListField
from structominer.fields.pattern_records import Occurrence, PatternRecord, PipedField, occurrences
from structominer.fields.records import Structure
from structominer.fields.scalars import TextField, markup_of
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match, element_of
from structominer.sources.page_text import PageText
from structominer.templates.pattern import Pattern


class PatternField(ListField[dict[str, Any]]):
    """A record for each match of a pattern, in the markup of the source or in the whole page.

    Args:
        pattern: A `Pattern`, or its text.
        context: As for `Pattern`, with a pattern given as text.
        structure: Fields for the holes that are more than text, and for what pipes merge in.
        min_items: Fewer records than this are an error.
    """

    _reads_markup = True
    _makes_own_items = True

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
            slot.name: PipedField(optional=True) if slot.pipes else TextField(default="")
            for slot in slots
            if slot.name is not None
        }
        merges = len(holes) < len(slots)
        if merges and structure is None:
            raise SchemaError("a hole without a name merges a dict; declare its keys in structure=")
        record = PatternRecord(self._pattern, children_for(holes, structure, may_have_more=merges))
        if any(field.sources for field in describe(record).walk()):
            raise SchemaError(
                "a match of a pattern is not an element, so its children take no source; "
                "capture each value with a hole"
            )
        super().__init__(source, item=record, min_items=min_items, **options)

    def _options(self) -> Mapping[str, Any]:
        return {"pattern": self._pattern.text, "context": self._pattern._context or None}

    def _implied_source(self, setting: Setting) -> Source:
        return PageText() if setting.parent is None else super()._implied_source(setting)

    def _find_items(self, scope: Match, page: Page) -> Sequence[Match]:
        """The occurrences of the pattern in the first source that has any."""
        for source in self._sources:
            found = [
                occurrence
                for match in _outermost(source.find(scope, page))
                for occurrence in self._occurrences(match, page)
            ]
            if found:
                return found
        return ()

    def _occurrences(self, match: Match, page: Page) -> Iterable[Occurrence]:
        is_text, element = isinstance(match, str), element_of(match)
        hits = self._pattern._hits(str(match) if is_text else markup_of(match, page))
        is_script = is_text and element is not None and element.tag == "script"
        return occurrences(self._pattern, hits, element, is_script) if hits else ()


def _outermost(matches: Sequence[Match]) -> list[Match]:
    """Without elements inside other matches, whose records would be found twice."""
    found = {match for match in matches if isinstance(match, etree._Element)}
    return [
        match
        for match in matches
        if not isinstance(match, etree._Element) or found.isdisjoint(match.iterancestors())
    ]
