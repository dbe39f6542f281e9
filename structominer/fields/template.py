"""The field that cuts one record out of a text with a template."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, repeat
from typing import Any, TypeGuard, Unpack

from lxml import etree

from structominer.analysis.number_text import number_text
from structominer.errors import ConversionError, NoMatch, SchemaError
from structominer.fields.definition import Setting, Sources
from structominer.fields.holes import (
    Excerpt,
    HoleScope,
    children_for,
    markup_hole,
    reads_markup,
    text_hole,
)
from structominer.fields.numbers import NumberField
from structominer.fields.records import Structure, StructuredField
from structominer.fields.scalars import TextField, markup_of
from structominer.fields.single import Absent, SingleOptions
from structominer.page import Page, PageInput
from structominer.pruning.needs import Need
from structominer.sources.base import Source
from structominer.sources.columns import RecordScopes, TextColumn, are_elements, texts_of
from structominer.sources.matches import MachineText, Match, element_of, text_of
from structominer.sources.page_text import PageText
from structominer.templates.markup import MarkupIndex
from structominer.templates.template import Template, check_names, plain_newlines, read_sample
from structominer.templates.word_template import Names, Split, WordTemplate
from structominer.values.text import Element, collapse, collapse_all

_DIGITS = re.compile(r"\d(?: ?\d)*")


class TemplateField(StructuredField[Absent]):
    """A record of the named holes of a template. No hole holds part of a word or number.

    Args:
        template: A learned `Template`, or one written out: `"By {author} on {day}"`.
        samples: Texts to learn the template from, in place of `template`.
        tolerance: As for `Template`, with `samples`.
        names: A name, or `None`, for each hole of a learned template, once widened to whole words.
        structure: Fields for the holes that are more than text.
        markup: Read the markup of the source, not its visible text.
        split: Where to cut if the literal between two named holes stands more than once:
            `"first"` or `"last"`. By default that is an error.
    """

    _reads_text = True

    def __init__(
        self,
        source: Sources = None,
        *,
        template: Template | str | None = None,
        samples: Iterable[PageInput] | None = None,
        tolerance: int = 0,
        names: Iterable[str | None] | None = None,
        structure: Structure | None = None,
        markup: bool = False,
        split: Split | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        if (template is None) == (samples is None):
            raise SchemaError("a TemplateField takes either template= or samples=")
        if tolerance and samples is None:
            raise SchemaError("tolerance= goes with samples=; a Template has its own")
        if split not in (None, "first", "last"):
            raise SchemaError(f'split= is "first" or "last", not {split!r}')
        self._split = split
        self._names = _hole_names(template, names)
        self._given = _read_samples(samples) if template is None else _word_template(template)
        self._tolerance = tolerance
        self._clean: Callable[[str], str] = getattr(template, "clean", str)
        self._reads_markup = markup
        self._normalized: WordTemplate | None = None
        holes = {name: TextField(default="") for name in self._names if name is not None}
        super().__init__(source, structure=children_for(holes, structure), **options)
        if markup or self._declared_sources:
            self._normalized = self._normalized_template(markup)

    def _options(self) -> Mapping[str, Any]:
        given = self._given
        written = given.as_written(self._names) if isinstance(given, WordTemplate) else None
        return {
            "template": written,
            "samples": None if isinstance(given, WordTemplate) else given,
            "names": None if written else self._names,
            "markup": self._reads_markup,
        }

    def _implied_source(self, setting: Setting) -> Source:
        return PageText() if setting.parent is None else super()._implied_source(setting)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        # With no source, a top-level field reads the page's markup, and a child its parent's text.
        self._is_markup = self._reads_markup or isinstance(self._sources[0], PageText)
        self._template = self._normalized or self._normalized_template(self._is_markup)
        markup_index = MarkupIndex("".join(self._template.literals))
        places = accumulate(map(len, self._template.literals[:-1]))
        self._within = dict(zip(self._names, map(markup_index.at, places), strict=True))
        self._text_holes = [
            (index, name, isinstance(self._children[name], NumberField))
            for index, name in enumerate(self._names)
            if name is not None and not reads_markup(self._children[name])
        ]

    def _need(self) -> Need:
        """Where every hole is plain text, the tags inside a match do not matter."""
        need, holes = super()._need(), self._children.values()
        if self._is_markup or any(type(h) is not TextField or h._declared_sources for h in holes):
            return need
        return need._replace(reads="text", children=())

    def _normalized_template(self, is_markup: bool) -> WordTemplate:
        """The template, with whitespace as it will be in what the field reads."""
        given = self._given
        if not isinstance(given, WordTemplate):
            samples = list(map(plain_newlines if is_markup else collapse, given))
            given = WordTemplate.from_samples(samples, self._tolerance)
        check_names(self._names, given.literals)
        return given.stripped() if is_markup else given.collapsed()

    def _read(self, match: Match, page: Page) -> str:
        if not self._is_markup:
            return text_of(match, page)
        return plain_newlines(markup_of(match, page), self._template.literals)

    def _read_column(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        return self._read_each(matches, page) if self._is_markup else texts_of(matches, page)

    def _convert(self, text: str, match: Match, page: Page) -> HoleScope:
        values, element = self._holes_in(self._clean(text).strip()), element_of(match)

        def hole(name: str) -> Match:
            child, value = self._children[name], values[name]
            if self._is_markup:
                return markup_hole(value, self._within[name], child, element, page)
            if isinstance(child, NumberField) and _joins_digits(match, value, page):
                return Excerpt(self._number_hole(name, value, match), element)
            is_machine = isinstance(text, MachineText)
            return text_hole(MachineText(value.strip()) if is_machine else value, child, element)

        return HoleScope(text, element, hole)

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> RecordScopes | None:
        if self._is_markup or set(map(type, texts)) != {str}:
            return None
        columns = self._template.extract_columns(list(map(str.strip, map(self._clean, texts))))
        if self._split != "first" and self._may_be_ambiguous(columns):
            rows = zip(*columns, strict=True)
            resolved = (self._template.resolve(row, self._names, self._split) for row in rows)
            columns = list(zip(*resolved, strict=True))
        parts = {}
        for index, name, is_number in self._text_holes:
            holes = columns[index]
            if not (is_number and _any_joins_digits(matches, holes, page)):
                parts[name] = TextColumn(collapse_all(holes), matches, _excerpt_of)
        scopes = RecordScopes(texts, matches, partial(self._convert, page=page))
        scopes.parts = parts
        return scopes

    def _may_be_ambiguous(self, columns: Sequence[Sequence[str]]) -> bool:
        pairs = zip(self._template.literals[1:-1], columns[1:], strict=True)
        return any(literal in "\0".join(column) for literal, column in pairs)

    def _holes_in(self, text: str) -> dict[str | None, str]:
        values = self._template.resolve(self._template.extract(text), self._names, self._split)
        return dict(zip(self._names, values, strict=True))

    def _number_hole(self, name: str, visible: str, element: Element) -> str:
        """The hole as number fields see markup, where `229<sup>99</sup>` is not 22999."""
        try:
            value = self._holes_in(number_text(element))[name]
        except NoMatch:
            value = ""
        if _digits(value) != _digits(visible):
            raise ConversionError(
                f"tags stand between the digits of {visible!r}",
                "read the number with a selector, or use markup=True",
            )
        return value.strip()


def _hole_names(template: Template | str | None, names: Iterable[str | None] | None) -> Names:
    if isinstance(template, str) != (names is None) or isinstance(names, str):
        raise SchemaError(
            'name the holes of a learned template with a tuple, as in names=("author",), '
            'and those of a written one in its text, as in "By {author}"'
        )
    names = WordTemplate.from_written(template)[1] if isinstance(template, str) else names
    named = tuple(names or ())
    if not any(named):
        raise SchemaError('no hole has a name; a written one looks like "By {author}"')
    return named


def _word_template(template: Template | str) -> WordTemplate:
    if isinstance(template, str):
        return WordTemplate.from_written(template)[0]
    if not isinstance(template, Template) or template.version < 2:
        raise SchemaError(
            f"template= is text, or a Template that learned two samples or more, not {template!r}"
        )
    return WordTemplate.from_template(template)


def _read_samples(samples: Iterable[PageInput] | None) -> list[str]:
    texts = [] if isinstance(samples, str | bytes) else list(map(read_sample, samples or ()))
    if len(texts) < 2:
        raise SchemaError("samples= is a list of two texts or more, which differ in each hole")
    return texts


def _excerpt_of(text: str, match: Match) -> Excerpt:
    return Excerpt(text, element_of(match))


def _any_joins_digits(matches: Sequence[Match], values: Sequence[str], page: Page) -> bool:
    if are_elements(matches) and not any(map(len, matches)):
        return False
    return any(map(_joins_digits, matches, values, repeat(page)))


def _joins_digits(match: Match, value: str, page: Page) -> TypeGuard[Element]:
    """Whether the value has digits in a row that come from different text nodes."""
    if not isinstance(match, etree._Element) or not len(match):
        return False
    runs = {run for run in _DIGITS.findall(value) if len(run) > 1}
    if runs:
        runs.difference_update(_DIGITS.findall("\n".join(map(collapse, match.itertext()))))
    return any(run in text_of(match, page) for run in runs)


def _digits(text: str) -> list[int]:
    return [unicodedata.digit(character) for character in text if character.isdigit()]
