"""Finds the data in a script: all of it, or the literals that its code assigns or passes on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from structominer.embedded.literals import (
    COMMENT,
    REGEX,
    STRING,
    end_of_literal,
    read_literal,
    read_plain,
    read_values,
    starts_as_data,
    string_value,
)
from structominer.errors import ConversionError

# These are compiled when first used, which plain JSON never does.
_OPENING = rf"""(?xs) (?P<literal>[=(,]) \s*+ (?=[{{\[])
    | (?P<parsed>[=(,]) \s*+ JSON\.parse\(\s*+ (?P<string>{STRING}) \s*+ \)
    | {STRING} | {COMMENT} | {REGEX}"""
_BACKWARD_NAME = r"""\s*+(?:\]["'])?([\w$]++(?:\.[\w$]++)*+)"""
_SURROGATE = r"\\u[dD][89a-fA-F][\da-fA-F]{2}"
_ESCAPES = rf"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(?P<lone>{_SURROGATE})"
_LONGEST_NAME = 200


class Block(NamedTuple):
    """One piece of data in a script."""

    value: Any
    variable: str = ""
    """What it is assigned to, such as `window.__STATE__`."""
    problem: str = ""
    """Why it has no value."""

    def is_named(self, variable: str) -> bool:
        return f".{self.variable}".endswith("." + variable.removeprefix("window."))


def read_script(text: str) -> list[Block]:
    """The data in the text of a script, another element or an attribute."""
    text = _without_lone_surrogates(text)
    if (value := read_plain(text)) is not None:
        return [Block(value)]
    return _read_data(text, "") if starts_as_data(text) else list(_read_code(text))


def _without_lone_surrogates(text: str) -> str:
    """Half an emoji, left where a text was cut, could not be printed or saved."""
    if "\\" not in text or re.search(_SURROGATE, text) is None:
        return text
    return re.sub(_ESCAPES, lambda escape: r"\ufffd" if escape["lone"] else escape[0], text)


def _read_data(text: str, variable: str) -> list[Block]:
    try:
        return [Block(value, variable) for value in read_values(text)]
    except ConversionError as error:
        return [Block(None, variable, error.reason)]


def _read_code(code: str) -> Iterator[Block]:
    position, next_token = 0, re.compile(_OPENING).search
    while token := next_token(code, position):
        position = token.end()
        if token["parsed"]:
            text = _without_lone_surrogates(string_value(token["string"]))
            yield from _read_data(text, _assigned(code, token.start()))
        elif token["literal"]:
            variable = _assigned(code, token.start())
            try:
                value, position = read_literal(code, position)
                yield Block(value, variable)
            except ConversionError as error:
                position = end_of_literal(code, position)
                yield Block(None, variable, error.reason)


def _assigned(code: str, sign: int) -> str:
    """The name before an equals sign."""
    name = code[sign] == "=" and re.match(
        _BACKWARD_NAME, code[max(sign - _LONGEST_NAME, 0) : sign][::-1]
    )
    return name[1][::-1] if name else ""
