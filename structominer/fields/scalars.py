"""The fields for text, booleans, markup and elements."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.fields.base import XPathReading
from structominer.fields.definition import Sources
from structominer.fields.single import Absent, SingleField, SingleOptions
from structominer.page import Format, Page
from structominer.pruning.needs import Need, Reads
from structominer.sources.columns import texts_of
from structominer.sources.matches import (
    Data,
    Found,
    Match,
    attribute_name,
    element_of,
    lines_of,
    text_of,
)
from structominer.values.booleans import FALSE_WORDS, TRUE_WORDS, parse_bool
from structominer.values.text import collapse
from structominer.xpath.syntax import Step

_FLAG_ATTRIBUTES = frozenset(
    {"checked", "selected", "disabled", "hidden", "required", "readonly", "multiple", "open"}
)


class TextField(SingleField[str, Absent]):
    """The text that a reader sees, with whitespace collapsed.

    Args:
        lines: Keep lines apart. Blocks and `<br>` end a line, and blank lines are left out.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        lines: bool = False,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **options)
        self._lines = lines

    def convert(self, text: str) -> str:
        return text

    def _read(self, match: Match, page: Page) -> str:
        return lines_of(match, page) if self._lines else text_of(match, page)

    def _read_column(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        return self._read_each(matches, page) if self._lines else texts_of(matches, page)

    def _read_in_xpath(self, step: Step) -> XPathReading | None:
        return None if self._lines else XPathReading()

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[str]:
        return list(map(str, texts))

    def _reads_inside(self) -> Reads:
        return "text" if type(self)._read is TextField._read and not self._lines else "subtree"


class BoolField(SingleField[bool, Absent]):
    """Yes or no, from words, a checkbox, a flag such as `@disabled`, or an XPath `boolean()`.

    Args:
        true: The texts that mean yes, in any letter case, in place of the usual ones.
        false: The texts that mean no.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        true: str | Iterable[str] | None = None,
        false: str | Iterable[str] | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **options)
        yes, no = _words(true), _words(false)
        if yes & no:
            raise SchemaError(f"{min(yes & no)!r} cannot mean both true and false")
        self._true = yes or TRUE_WORDS - no
        self._false = no or FALSE_WORDS - yes

    def convert(self, text: str) -> bool:
        return parse_bool(text, self._true, self._false)

    def _options(self) -> Mapping[str, Any]:
        return {
            "true": None if self._true == TRUE_WORDS - self._false else sorted(self._true),
            "false": None if self._false == FALSE_WORDS - self._true else sorted(self._false),
        }

    def _read(self, match: Match, page: Page) -> str:
        state = _state(match, page)
        return text_of(match, page) if state is None else str(state).lower()

    def _convert(self, text: str, match: Match, page: Page) -> bool:
        state = _state(match, page)
        return self.convert(text) if state is None or text != str(state).lower() else state


def _words(words: str | Iterable[str] | None) -> frozenset[str]:
    listed = [words] if isinstance(words, str) else words or ()
    return frozenset(collapse(word).casefold() for word in listed)


def _state(match: Match, page: Page) -> bool | None:
    """The answer, if the match gives it without words."""
    if isinstance(match, Data):
        return match.value if isinstance(match.value, bool) else None
    if isinstance(match, etree._Element):
        is_switch = match.tag == "input" and match.get("type", "").lower() in ("checkbox", "radio")
        return "checked" in match.attrib if is_switch else None
    return True if attribute_name(match) in _FLAG_ATTRIBUTES and not page.is_xml else None


class HTMLField(SingleField[str, Absent]):
    """The markup of a match, as the parser understood it.

    Args:
        inner: Leave out the element's own tags.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        inner: bool = False,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **options)
        self._inner = inner

    def convert(self, text: str) -> str:
        return text

    def _read(self, match: Match, page: Page) -> str:
        return markup_of(match, page, inner=self._inner)


def markup_of(match: Match, page: Page, *, inner: bool = False) -> str:
    """The markup of a match. Text from the tree is escaped, so that it stays text."""
    from html import escape

    if isinstance(match, Found):
        if match.element is None:
            return match.markup
        match = match.element
    if isinstance(match, str):
        from_tree = isinstance(match, etree._ElementUnicodeResult)
        return escape(match.strip(), quote=False) if from_tree else match.strip()
    is_empty = not len(match) and not (match.text or "").strip()
    if is_empty and (inner or set(match.keys()) <= {"class", "id", "style"}):
        return ""
    if inner and any(">" in value for value in match.values()):
        match = copy.copy(match)  # libxml2 leaves some unescaped, as in `title="<!-- -->"`.
        match.attrib.clear()
    method: Format = "xml" if page.is_xml else "html"
    markup = etree.tostring(match, encoding="unicode", method=method, with_tail=False)
    if inner and isinstance(match.tag, str):
        return markup[markup.index(">") + 1 : markup.rindex("<")].strip()
    return markup


class ElementField(SingleField["etree._Element", Absent]):
    """The lxml element itself, in the full tree. It is never blank."""

    _value_type = etree._Element

    def _read(self, match: Match, page: Page) -> str:
        return f"<{match.tag!s}>" if isinstance(match, etree._Element) else text_of(match, page)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        element = None if isinstance(match, str) else element_of(match)
        if element is None:
            raise ConversionError("the match is text, not an element", "use a TextField")
        return element

    def _reads_attribute(self, match: Match) -> bool:
        return True

    def _need(self) -> Need:
        return super()._need()._replace(selectors=None)
