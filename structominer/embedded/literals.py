"""Reads JSON as pages write it: strict, slightly broken, or as a JavaScript literal."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from structominer.errors import ConversionError

STRING = r""" "(?:[^"\\]++|\\.)*+"? | '(?:[^'\\]++|\\.)*+'? | `(?:[^`\\]++|\\.)*+`? """
COMMENT = r"//[^\n]*+ | /\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
REGEX = r"(?<=[=(,:]) \s*+ /(?![*/]) (?:[^/\\\[\n]++ | \\. | \[(?:[^\]\\\n]++|\\.)*+\]?)*+ /?"

_DECODER = json.JSONDecoder(strict=False, parse_float=Decimal, parse_constant=lambda _: None)
# These are compiled when first used, which plain JSON never does.
_TO_BRACKET = (
    rf"(?xs) (?: [^\"'`/\[\]{{}}\s]++ | {STRING} | {COMMENT} | {REGEX} | \s++ | / )*+ ([\[\]{{}}])"
)
_WRAPPING = rf"""(?xs)
    (?: [\s,;\ufeff]++ | <!--(?:[^{{\[<]*?-->)? | --> | <!\[CDATA\[ | \]\]> | {COMMENT} )*+"""
_TOKEN = rf"(?xs) (?P<string>{STRING}) | (?P<comment>{COMMENT}) | {REGEX}"
_ESCAPE = r"(?is)\\(?:u\{(0?[\da-f]{1,5})\}|[xu]((?<=x)[\da-f]{2}|[\da-f]{4})|(.))"
_ESCAPED = dict(zip("bfnrtv0\n", [*"\b\f\n\r\t\v\0", ""], strict=True))
_QUOTED = "\ue000"
_JSON_STRING = rf'(?s)"({_QUOTED})?((?:[^"\\]++|\\.)*+)"(:?)'
_CONSTANTS = {"!0": "true", "!1": "false"}
_SURROGATE = r"\\u[dD][89a-fA-F][\da-fA-F]{2}"
_ESCAPES = rf"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(?P<lone>{_SURROGATE})"
_NEAR_THE_START = 2000


def read_json(text: str) -> Any:
    """Any plain JSON value, with exact numbers. Raises `ValueError`."""
    return _DECODER.decode(without_lone_surrogates(text))


def read_plain(text: str) -> Any:
    """The object or array that the text is in plain JSON, as most are, or else `None`."""
    if (text := text.strip()).startswith(("{", "[")):
        try:
            value, end = _DECODER.raw_decode(text)
        except (ValueError, ArithmeticError, RecursionError):
            return None
        return value if end == len(text) else None
    return None


def without_lone_surrogates(text: str) -> str:
    """The text with U+FFFD for each escaped half of an emoji, which cannot be encoded."""
    if "\\" not in text or re.search(_SURROGATE, text) is None:
        return text
    return re.sub(_ESCAPES, lambda escape: r"\ufffd" if escape["lone"] else escape[0], text)


def starts_as_data(text: str) -> bool:
    """Whether the text opens with an object or an array, and not with other code."""
    return text.startswith(("{", "["), _skip_wrapping(text, 0))


def read_values(text: str) -> Iterator[Any]:
    """The objects and arrays that a text starts with, without comments or CDATA around them."""
    position = _skip_wrapping(text, 0)
    while text.startswith(("{", "["), position):
        value, position = read_literal(text, position)
        yield value
        position = _skip_wrapping(text, position)


def read_literal(text: str, start: int) -> tuple[Any, int]:
    """The object or array that opens at `start`, and where it ends."""
    # On an error `json` counts the lines of all earlier text, so later literals are cut out first.
    if start < _NEAR_THE_START:
        try:
            return _DECODER.raw_decode(text, start)
        except (ValueError, ArithmeticError, RecursionError):
            pass
    end = end_of_literal(text, start)
    try:
        return _decode(text[start:end]), end
    except RecursionError:
        raise ConversionError("the JSON is nested too deeply to read") from None
    except (ValueError, ArithmeticError) as error:
        raise ConversionError(f"the JSON is broken: {_describe(error)}") from None


def end_of_literal(text: str, start: int) -> int:
    """The position after the bracket that closes the one at `start`, or else the text's end."""
    depth, position, to_bracket = 0, start, re.compile(_TO_BRACKET).match
    while bracket := to_bracket(text, position):
        position = bracket.end()
        depth += 1 if bracket[1] in "[{" else -1
        if not depth:
            return position
    return len(text)


def string_value(literal: str) -> str:
    """What a quoted JavaScript string stands for."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    # The round trip joins the halves of surrogate pairs.
    halves = re.sub(_ESCAPE, _unescape, body)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16))
    return _ESCAPED.get(escape[3], escape[3])


def _skip_wrapping(text: str, position: int) -> int:
    wrapping = re.compile(_WRAPPING).match(text, position)
    return wrapping.end() if wrapping else position


def _decode(literal: str) -> Any:
    try:
        return _DECODER.decode(literal)
    except json.JSONDecodeError:
        return _DECODER.decode(_as_json(literal))


def _as_json(literal: str) -> str:
    """A JavaScript literal as JSON. Expressions, which would have to be run, become `null`."""
    import chompjs

    # chompjs turns code into strings (`undefined` into "undefined"), so real strings are marked.
    translated = chompjs.parse_js_object(re.sub(_TOKEN, _mark, literal), loader=str)
    return re.sub(_JSON_STRING, _unmark, translated)


def _mark(token: re.Match[str]) -> str:
    string = token["string"]
    if string is None or (string[0] == "`" and "${" in string):
        return " " if token["comment"] else "null"
    return json.dumps(_QUOTED + string_value(string), ensure_ascii=False)


def _unmark(string: re.Match[str]) -> str:
    quoted, body, colon = string.groups()
    return f'"{body}"{colon}' if quoted or colon else _CONSTANTS.get(body.strip(), "null")


def _describe(error: Exception) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "it is cut short, or holds a number too long to read"
    return f"it cannot be read near {error.doc[max(error.pos - 20, 0) : error.pos + 20]!r}"
