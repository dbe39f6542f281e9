"""Lays Python expressions out as ruff's formatter would."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

WIDTH = 88
INDENT = "    "
# The formatter joins the parts of a string that fit its line, which may be this long.
_LONGEST_STRING_LINE = 100
_STRING_PART = re.compile(
    r".{1,72}(?:$|(?<=[|,] )|(?<=[^/ ])(?=/))|.{1,72}(?=\[)|.{1,72}(?<= )|.{1,72}", re.DOTALL
)


class String(NamedTuple):
    """A string literal. Whatever it holds stays inside the quotes."""

    text: str


class Group(NamedTuple):
    """A call, list or dict. Each entry has a prefix, such as `css=`, and a value."""

    opening: str
    entries: Sequence[tuple[str, Expression]]
    closing: str
    is_tall: bool = False
    """Whether it takes a line for each entry, even if one line would do."""


Expression: TypeAlias = str | String | Group


def call(name: str, *entries: tuple[str, Expression]) -> Group:
    return Group(f"{name}(", entries, ")")


def listed(values: Sequence[Expression]) -> Group:
    return Group("[", [("", value) for value in values], "]")


def quoted(text: str) -> str:
    mark = "'" if text.count('"') > text.count("'") else '"'
    return mark + "".join("\\" + c if c == mark else _escaped(c) for c in text) + mark


def raw_string(text: str) -> Expression:
    """A regular expression, as `r"..."` where that is the same text and is clearer."""
    is_plain = text.isascii() and text.isprintable() and '"' not in text and text[-1:] != "\\"
    return f'r"{text}"' if is_plain and "\\" in text else String(text)


def _escaped(character: str) -> str:
    # A symbol that looks like another, such as an en dash, is clearer by its number.
    is_clear = character.isascii() or unicodedata.category(character) in ("Sc", "So", "Mn", "Mc")
    if character != "\\" and character.isprintable() and (is_clear or character.isalpha()):
        return character
    return character.encode("unicode_escape").decode("ascii")


def lay_out(expression: Expression, prefix: str = "", suffix: str = "", indent: str = "") -> str:
    """The lines of `prefix`, the expression and `suffix`."""
    line = f"{indent}{prefix}{flat(expression)}{suffix}"
    if isinstance(expression, String) and _width(line) > _LONGEST_STRING_LINE and not prefix:
        return _in_parts(expression, indent) + suffix
    if isinstance(expression, String) and _width(line) > _LONGEST_STRING_LINE:
        return (
            f"{indent}{prefix}(\n{lay_out(expression, '', '', indent + INDENT)}\n{indent}){suffix}"
        )
    if not isinstance(expression, Group) or not expression.entries:
        return line
    if _width(line) <= WIDTH and not _is_tall(expression):
        return line
    inner = [lay_out(value, name, ",", indent + INDENT) for name, value in expression.entries]
    closing = expression.closing.removeprefix(",")
    return "\n".join([indent + prefix + expression.opening, *inner, indent + closing + suffix])


def flat(expression: Expression) -> str:
    if isinstance(expression, Group):
        entries = ", ".join(name + flat(value) for name, value in expression.entries)
        return expression.opening + entries + expression.closing
    return quoted(expression.text) if isinstance(expression, String) else expression


def _in_parts(string: String, indent: str) -> str:
    return "\n".join(indent + quoted(part) for part in _STRING_PART.findall(string.text))


def _is_tall(expression: Expression) -> bool:
    if not isinstance(expression, Group):
        return False
    return expression.is_tall or any(_is_tall(value) for _, value in expression.entries)


def _width(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(character) in "WF" for character in line)
