"""Templates whose holes hold whole words and numbers: the kind that fields use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
from string import Formatter
from typing import Literal, Self

from structominer.errors import ConversionError, NoMatch, SchemaError
from structominer.templates.matching import CutTest, fill_holes
from structominer.templates.template import Template, check_names
from structominer.templates.words import (
    OBVIOUS_EDGE,
    is_spaced_word_character,
    is_token_edge,
    is_word_edge,
)
from structominer.values.text import collapse

Names = tuple[str | None, ...]
Split = Literal["first", "last"]

_LONGEST_REGEX_LITERAL = 100
"""A regex compares a literal anew at each position, so longer ones are left to `fill_holes`."""


class TemplateMismatch(NoMatch, ConversionError):
    """A `NoMatch` that a field reports with what to change."""


class WordTemplate:
    """Literals with a hole between each two, which never cuts a word or a number."""

    def __init__(self, literals: Iterable[str]) -> None:
        self.literals = tuple(literals)
        if not all(self.literals[1:-1]):
            raise SchemaError("two holes stand side by side; put the text that parts them between")

    @classmethod
    def from_template(cls, template: Template) -> Self:
        """Widen the holes of a learned template."""
        return cls(_widened(template.literals, template.hole_shapes()))

    @classmethod
    def from_samples(cls, samples: Sequence[str], tolerance: int = 0) -> Self:
        """Learn a template, and widen its holes until they cut no word in any sample."""
        template = Template(tolerance)
        for sample in samples:
            template.learn(sample)
        literals, before = cls.from_template(template).literals, None
        while literals != before:
            before = literals
            for sample in samples:
                try:
                    fill_holes(literals, sample, is_word_edge)
                except NoMatch:
                    literals = _widened(literals, fill_holes(literals, sample))
        return cls(literals)

    @classmethod
    def from_written(cls, text: str) -> tuple[Self, Names]:
        """Read `By {author} on {}`, as in `str.format`. Returns the names of the holes too."""
        literals, names = [""], []
        try:
            for literal, name, spec, conversion in Formatter().parse(text):
                literals[-1] += literal
                if spec or conversion:
                    raise ValueError(f"the hole {name!r} has more than a name")
                if name is not None:
                    literals.append("")
                    names.append(name.strip() or None)
        except ValueError as error:
            raise SchemaError(
                f"bad template {text!r}: {error}; a hole is {{name}} or {{}}, "
                "and a brace that is text is doubled"
            ) from None
        return cls(literals), check_names(names, literals)

    def as_written(self, names: Iterable[str | None]) -> str:
        """The text that `from_written` reads."""
        holes = [f"{{{name or ''}}}" for name in check_names(names, self.literals)]
        escaped = [text.replace("{", "{{").replace("}", "}}") for text in self.literals]
        return _interleaved(escaped, holes)

    def collapsed(self) -> Self:
        """This template for visible text, whose whitespace is collapsed."""
        return type(self)(collapse(f"|{literal}|")[1:-1] for literal in self.literals).stripped()

    def stripped(self) -> Self:
        """This template for text with no byte order mark, and no whitespace at its ends."""
        literals = list(self.literals)
        literals[0] = literals[0].removeprefix("\ufeff").lstrip()
        literals[-1] = literals[-1].rstrip()
        return type(self)(literals)

    def extract(self, text: str) -> tuple[str, ...]:
        """What the text has in each hole. Raises `NoMatch` if it does not fit."""
        try:
            return tuple(fill_holes(self.literals, text, is_word_edge))
        except NoMatch:
            return self._extract_finely(text)

    def extract_columns(self, texts: Sequence[str]) -> list[Sequence[str]]:
        """For each hole, what each text has in it."""
        fits = map(_regex_for(self.literals).fullmatch, texts)
        rows = [
            found.groups() if found else self.extract(text)
            for text, found in zip(texts, fits, strict=True)
        ]
        return list(zip(*rows, strict=True))

    def resolve(self, values: Sequence[str], names: Names, split: Split | None) -> Sequence[str]:
        """Decide each literal that occurs more than once between two named holes.

        `values` were cut at each literal's first occurrence. Without `split`, a second one is an
        error.
        """
        if split == "first":
            return values
        values = list(values)
        for index in range(len(values) - 1, 0, -1):
            literal = self.literals[index]
            if literal not in values[index] or None in names[index - 1 : index + 1]:
                continue
            pair = values[index - 1] + literal + values[index]
            first = len(values[index - 1])
            last = _last_place(literal, pair, first)
            if last > first and split is None:
                raise TemplateMismatch(
                    f"{literal!r} stands more than once in {pair[:80]!r}, so it is not clear "
                    f"where {names[index - 1]!r} ends and {names[index]!r} starts",
                    'pass split="first" or split="last", or make the literal longer',
                )
            values[index - 1 : index + 1] = pair[:last], pair[last + len(literal) :]
        return values

    def _extract_finely(self, text: str) -> tuple[str, ...]:
        try:
            # The literals themselves may ask for a finer cut: `{hours}h`, `{start}-{end}`.
            return tuple(fill_holes(self.literals, text, is_token_edge))
        except NoMatch as error:
            hint = "correct the template, or add this text to its samples"
            raise TemplateMismatch(str(error), hint) from None


class Hole:
    """A preprocessor that keeps the one named hole of a written template.

    `DecimalField(css=".price", pre=Hole("Now {price}, was {}"))`
    """

    def __init__(self, template: str) -> None:
        self._written = template
        self._template, names = WordTemplate.from_written(collapse(template))
        named = [index for index, name in enumerate(names) if name is not None]
        if len(named) != 1:
            raise SchemaError(f"{self!r} needs one hole with a name; write the others as {{}}")
        self._index = named[0]

    def __call__(self, text: str) -> str | None:
        return self._template.extract(text)[self._index].strip() or None

    def __repr__(self) -> str:
        return f"Hole({self._written!r})"


@lru_cache(maxsize=256)
def _regex_for(literals: tuple[str, ...]) -> re.Pattern[str]:
    """The fast path. It matches if each literal's first place is obviously between words."""
    if max(map(len, literals)) > _LONGEST_REGEX_LITERAL:
        return re.compile("(?!)")
    edge = rf"(?>\A|\Z|(?=(?x:{OBVIOUS_EDGE.pattern})))"
    first, last = re.escape(literals[0]), re.escape(literals[-1])
    holes = "".join(f"({_up_to(one)}){edge}{re.escape(one)}{edge}" for one in literals[1:-1])
    return re.compile(rf"{first}{edge}{holes}(?>(.*)(?={last}\Z)){edge}{last}", re.DOTALL)


def _up_to(literal: str) -> str:
    """A regex for the text before a literal's first place. It is quicker than `.*?`."""
    start, rest = re.escape(literal[0]), re.escape(literal[1:])
    return f"[^{start}]*+(?:{start}(?!{rest})[^{start}]*+)*+"


def _last_place(literal: str, text: str, first: int) -> int:
    """The last place of a literal that cuts words no more finely than its first place does."""

    def fits(at: int, is_edge: CutTest) -> bool:
        return is_edge(text, at) and is_edge(text, at + len(literal))

    is_edge = is_word_edge if fits(first, is_word_edge) else is_token_edge
    at = text.rfind(literal)
    while at > first and not fits(at, is_edge):
        at = text.rfind(literal, first, at + len(literal) - 1)
    return at


def _widened(literals: Sequence[str], values: Sequence[str]) -> tuple[str, ...]:
    """The literals without the parts of words that they share with the values between them."""
    text = _interleaved(literals, values)
    kept, at = [], 0
    for index, (literal, value) in enumerate(zip_longest(literals, values, fillvalue="")):
        start, end = at, at + len(literal)
        at = end + len(value)
        after_hole, before_hole = index > 0, index < len(values)
        # A letter or digit next to a hole always joins it, as another value may touch it.
        if after_hole and literal:
            start += is_spaced_word_character(literal[0])
            while start < end and not is_word_edge(text, start):
                start += 1
        if before_hole and literal:
            end -= is_spaced_word_character(literal[-1])
            while start < end and not is_word_edge(text, end):
                end -= 1
        if start < end or not (after_hole and before_hole):
            kept.append(text[start:end])
    return tuple(kept)


def _interleaved(literals: Sequence[str], values: Sequence[str]) -> str:
    return "".join(chain.from_iterable(zip_longest(literals, values, fillvalue="")))
