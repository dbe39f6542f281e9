"""Templates that are learned from samples."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

from structominer.errors import NoMatch, PageError, SchemaError
from structominer.page import PageInput, load_page
from structominer.templates.align import align, check_length
from structominer.templates.matching import fill_holes
from structominer.templates.storage import (
    StoredTemplate,
    read_template,
    write_template,
)
from structominer.templates.words import character_class

_SHAPE_EDGE = 10
# Comments are matched too, since a tag inside one opens nothing.
_IGNORED_OR_COMMENT = re.compile(
    r"""<(?: !--(?:[^-]++|-(?!->))*+
           | (script|style|noscript)(?=[\s/>]) (?:[^<]++|<(?!/\1[\s/>]))*+ [^>]*+>? )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


class Template:
    """What some texts have in common, with a hole wherever they differ.

    Args:
        tolerance: Common text of this length or less is taken for chance, and left in its hole.
    """

    NoMatch = NoMatch

    def __init__(self, tolerance: int = 0) -> None:
        if not isinstance(tolerance, int) or tolerance < 0:
            raise SchemaError(f"tolerance is a number of characters, 0 or more, not {tolerance!r}")
        self.tolerance = tolerance
        self.version = 0
        """How many samples have been learned."""
        self.literals: tuple[str, ...] = ("",)
        """The common text. One hole stands between each two of these."""
        self._last_values: Sequence[str] = ()

    @classmethod
    def from_directory(
        cls, directory: str | os.PathLike[str], tolerance: int = 0, encoding: str | None = None
    ) -> Self:
        """Learn every file in a folder, in name order, apart from those named with a dot first."""
        entries = sorted(Path(directory).iterdir())
        files = [path for path in entries if path.is_file() and not path.name.startswith(".")]
        if not files:
            raise PageError(f"{directory}: the folder has no file to learn from")
        template = cls(tolerance)
        for path in files:
            try:
                template.learn(plain_newlines(read_sample(path, encoding)))
            except PageError as error:
                raise PageError(f"{path}: {error}") from None
        return template

    def learn(self, sample: str) -> bool | None:
        """Make the template fit one more sample.

        Returns whether it now has more holes, or `None` for the first sample.
        """
        check_length(sample)
        sample = self.clean(sample)
        holes_before = self.num_holes()
        pieces = align(self.literals, sample, self.tolerance) if self.version else [sample]
        self.literals, self._last_values = tuple(pieces[::2]), pieces[1::2]
        self.version += 1
        return self.num_holes() > holes_before if self.version > 1 else None

    def clean(self, text: str) -> str:
        """The part of a text that is learned and matched: all of it."""
        if not isinstance(text, str):
            raise TypeError(f"a template reads str, not {type(text).__name__}; decode it first")
        return text

    def num_holes(self) -> int:
        return len(self.literals) - 1

    def as_text(self, hole: str = "{{ HOLE }}") -> str:
        """The template for people to read, with `hole` for each hole. Nothing is escaped."""
        return hole.join(self.literals)

    def extract(self, text: str) -> tuple[str, ...]:
        """What the text has in each hole. Raises `NoMatch` if it does not fit."""
        if not self.version:
            raise NoMatch("the template has learned no sample yet; call learn() first")
        return tuple(fill_holes(self.literals, self.clean(text)))

    def extract_dict(self, text: str, field_names: Iterable[str | None]) -> dict[str, str]:
        """As `extract`, with a name for each hole. A hole named `None` is left out."""
        names = check_names(field_names, self.literals)
        values = zip(names, self.extract(text), strict=True)
        return {name: value for name, value in values if name is not None}

    def hole_shapes(self) -> list[str]:
        """How each hole began and ended in the last sample, with its letters and digits masked.

        They tell the comma of `1,299` from that of `red,green`, and keep none of the data.
        """
        return ["".join(map(character_class, _edges(value))) for value in self._last_values]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the template as JSON, which every later release can load."""
        is_html, literals = isinstance(self, HTMLTemplate), list(self.literals)
        stored = StoredTemplate(is_html, self.tolerance, self.version, literals, self.hole_shapes())
        write_template(path, stored)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Template:
        """Read a saved template, as the kind that it was. It can go on learning."""
        stored = read_template(path)
        saved_class = HTMLTemplate if stored.html else Template
        is_same_kind = issubclass(cls, HTMLTemplate) == stored.html
        template = (cls if is_same_kind else saved_class)(stored.tolerance)
        template.version = stored.samples
        template.literals, template._last_values = tuple(stored.literals), stored.hole_shapes
        return template

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.num_holes()} holes, from {self.version} samples>"


class HTMLTemplate(Template):
    """A template that ignores `script`, `style` and `noscript` elements."""

    def clean(self, text: str) -> str:
        """The markup without those elements."""
        return _IGNORED_OR_COMMENT.sub(
            lambda found: "" if found[1] else found[0], super().clean(text)
        )


def check_names(names: Iterable[str | None], literals: Sequence[str]) -> tuple[str | None, ...]:
    """The names as a tuple, if there is one for each hole and no two are the same."""
    if isinstance(names, str):
        raise SchemaError(f"the names of the holes are a tuple, such as ({names!r},)")
    names = tuple(names)
    if len(names) != len(literals) - 1:
        outline = "{}".join(literals)
        raise SchemaError(
            f"the template has {len(literals) - 1} holes, but there are {len(names)} names: "
            f"{outline[:200]!r}{'...' * (len(outline) > 200)}; name each hole or give it None, "
            "or change the holes with more samples or another tolerance"
        )
    seen = set()
    for name in names:
        if not isinstance(name, str | None):
            raise SchemaError(f"the name of a hole is a string or None, not {name!r}")
        if name is not None and name in seen:
            raise SchemaError(f"two holes are named {name!r}; give each its own name")
        seen.add(name)
    return names


def _edges(value: str) -> str:
    return value if len(value) <= 2 * _SHAPE_EDGE else value[:_SHAPE_EDGE] + value[-_SHAPE_EDGE:]


def read_sample(page: PageInput, encoding: str | None = None) -> str:
    """The text of a file, bytes or a response, decoded as a page is. A string stays as it is."""
    text = page if isinstance(page, str) else load_page(page, encoding=encoding).text
    if text is None:
        raise PageError("a sample is text, bytes, a Path or a response, not a tree")
    return text


def plain_newlines(text: str, literals: Iterable[str] = ()) -> str:
    """The text with `\\n` for `\\r\\n`, unless the literals that it must fit have `\\r` too."""
    return text if any("\r\n" in literal for literal in literals) else text.replace("\r\n", "\n")
