"""The field that cuts one record out of a text with a template."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeGuard, Unpack

from lxml import etree

from structominer.analysis.number_text import number_text
from structominer.errors import ConversionError, NoMatch, SchemaError
from structominer.fields.base import PENDING, Field, Settled
from structominer.fields.definition import Setting, Sources
from structominer.fields.holes import (
    Holes,
    Piece,
    children_for,
    markup_hole,
    reads_plain_text,
    text_hole,
)
from structominer.fields.numbers import NumberField
from structominer.fields.pattern import PatternField
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.fields.scalars import TextField, markup_of
from structominer.fields.single import Absent, SingleOptions
from structominer.page import Page, PageInput
from structominer.sources.base import Source
from structominer.sources.matches import MachineText, Match, element_of, text_of
from structominer.sources.page_text import PageText
from structominer.templates.markup import Surroundings
from structominer.templates.samples import plain_newlines, read_sample
from structominer.templates.template import Template, check_names
from structominer.templates.word_template import Names, WordTemplate
from structominer.values.text import Element, collapse

__all__ = ["PatternField", "TemplateField"]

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
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        if (template is None) == (samples is None):
            raise SchemaError("a TemplateField takes either template= or samples=")
        if tolerance and samples is None:
            raise SchemaError("tolerance= goes with samples=; a Template has its own")
        self._names = _hole_names(template, names)
        self._given = _read_samples(samples) if template is None else _word_template(template)
        self._tolerance = tolerance
        self._clean: Callable[[str], str] = getattr(template, "clean", str)
        self._reads_markup = markup
        self._fitted: WordTemplate | None = None
        holes = {name: TextField(default="") for name in self._names if name is not None}
        super().__init__(source, structure=children_for(holes, structure), **options)
        if markup or self._declared_sources:
            self._fitted = self._fit(markup)

    def _implied_source(self, setting: Setting) -> Source:
        return PageText() if setting.parent is None else super()._implied_source(setting)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        # With no source, only its place tells whether it reads the page or a parent's text.
        self._is_markup = self._reads_markup or isinstance(self._sources[0], PageText)
        self._template = self._fitted or self._fit(self._is_markup)
        surroundings = Surroundings("".join(self._template.literals))
        places = accumulate(map(len, self._template.literals[:-1]))
        has_only_holes = list(self._parts) == [name for name in self._names if name is not None]
        is_plain = has_only_holes and all(map(reads_plain_text, self._parts.values()))
        self._reads_columns = is_plain and not (
            self._is_markup or self._processors or type(self) is not TemplateField
        )
        self._within = dict(zip(self._names, map(surroundings.at, places), strict=True))

    def _fit(self, is_markup: bool) -> WordTemplate:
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

    def _settle(self, scopes: Sequence[Match], page: Page) -> Settled:
        if not self._reads_columns:
            return Field._settle(self, scopes, page)
        records: list[Any] = []
        for scope in scopes:
            try:
                records.append(self._plain_record(scope, page))
            except Exception:  # `_extract` meets it again, and knows what to do.
                records.append(PENDING)
        return records, [at for at, record in enumerate(records) if record is PENDING]

    def _plain_record(self, scope: Match, page: Page) -> Any:
        """The record, unless a value needs more than converting the text of its hole."""
        match, raw = self._pick(scope, page)
        if match is None or type(raw) is not str:
            return PENDING
        record, piece = {}, Piece(raw, element_of(match))
        for name, hole in zip(
            self._names, self._template.extract(self._clean(raw).strip()), strict=True
        ):
            if name is None:
                continue
            child = self._parts[name]
            if isinstance(child, NumberField) and _joins_digits(match, raw, hole):
                return PENDING
            if not (text := hole.strip()) and child._default not in (None, ""):
                return PENDING
            record[name] = child._convert(text, piece, page) if text else child._default
        return record

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        try:
            values = self._holes_in(self._clean(text).strip())
        except NoMatch as error:
            return self._recover(error, str(text), raw, run, place)
        element, page = element_of(match), run.page

        def hole(name: str) -> Match:
            child, value = self._parts[name], values[name]
            if self._is_markup:
                return markup_hole(value, self._within[name], child, element, page)
            if isinstance(child, NumberField) and _joins_digits(match, raw, value):
                return Piece(self._number_hole(name, value, match), element)
            is_machine = isinstance(text, MachineText)
            return text_hole(MachineText(value.strip()) if is_machine else value, child, element)

        return super()._build(text, raw, Holes(text, element, hole), run, place)

    def _holes_in(self, text: str) -> dict[str | None, str]:
        return dict(zip(self._names, self._template.extract(text), strict=True))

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


def _joins_digits(match: Match, visible: str, value: str) -> TypeGuard[Element]:
    """Whether the value has digits in a row that come from different text nodes."""
    if not isinstance(match, etree._Element) or not len(match):
        return False
    runs = [run for run in _DIGITS.findall(value) if len(run) > 1 and run in visible]
    nodes = "\n".join(map(collapse, match.itertext())) if runs else ""
    return not set(_DIGITS.findall(nodes)).issuperset(runs)


def _digits(text: str) -> list[int]:
    return [unicodedata.digit(character) for character in text if character.isdigit()]
