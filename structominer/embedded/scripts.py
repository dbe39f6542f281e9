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
    without_lone_surrogates,
)
from structominer.embedded.nuxt import (
    is_indexed_payload,
    read_function_payload,
    read_indexed_payload,
)
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.page.inputs import is_json
from structominer.values.text import Element

# These are compiled when first used, which plain JSON never does.
_OPENING = rf"""(?xs) (?P<literal>[=(,]) \s*+ (?=[{{\[])
    | (?P<parsed>[=(,]) \s*+ JSON\.parse\(\s*+ (?P<string>{STRING}) \s*+ \)
    | (?P<nuxt>__NUXT__) \s*+ = \s*+ (?=\(?function\b)
    | {STRING} | {COMMENT} | {REGEX}"""
_BACKWARD_NAME = r"""\s*+(?:\]["'])?([\w$]++(?:\.[\w$]++)*+)"""
_LONGEST_NAME = 200

_ESCAPED_WHOLE = r"[\s\[]*+\{\s*+&(?:quot|#0?34|#x22);"


class JsonBlock(NamedTuple):
    """One piece of data in a script."""

    value: Any
    variable: str = ""
    """What it is assigned to, such as `window.__STATE__`."""
    problem: str = ""
    """Why it has no value."""
    text: str = ""
    """What could not be read."""

    def is_named(self, variable: str) -> bool:
        return f".{self.variable}".endswith("." + variable.removeprefix("window."))


def read_script(text: str) -> list[JsonBlock]:
    """The data in the text of a script, another element or an attribute."""
    text = without_lone_surrogates(text)
    if (value := read_plain(text)) is not None:
        return [JsonBlock(value)]
    return list(_read_data(text, "") if starts_as_data(text) else _read_code(text))


def _read_data(text: str, variable: str) -> Iterator[JsonBlock]:
    try:
        for value in read_values(text):
            yield JsonBlock(value, variable)
    except ConversionError as error:
        yield JsonBlock(None, variable, error.reason, text)


def _read_code(code: str) -> Iterator[JsonBlock]:
    position, next_token = 0, re.compile(_OPENING).search
    while token := next_token(code, position):
        position = token.end()
        if token["parsed"]:
            text = without_lone_surrogates(string_value(token["string"]))
            yield from _read_data(text, _assigned(code, token.start()))
        elif token["nuxt"]:
            try:
                value, position = read_function_payload(code, position)
                yield JsonBlock(value, "window.__NUXT__")
            except ConversionError as error:
                yield JsonBlock(None, "window.__NUXT__", error.reason)
                return
        elif token["literal"]:
            variable = _assigned(code, token.start())
            try:
                value, position = read_literal(code, position)
                yield JsonBlock(value, variable)
            except ConversionError as error:
                position = end_of_literal(code, position)
                yield JsonBlock(None, variable, error.reason, code[token.end() : position])


def _assigned(code: str, sign: int) -> str:
    """The name before an equals sign."""
    name = code[sign] == "=" and re.match(
        _BACKWARD_NAME, code[max(sign - _LONGEST_NAME, 0) : sign][::-1]
    )
    return name[1][::-1] if name else ""


def json_ld_scripts(page: Page) -> dict[Element, list[JsonBlock]]:
    """The blocks of each JSON-LD script, broken ones included."""
    return {
        script: json_ld_blocks(script.text or "", page)
        for script in page.root.iter("script")
        if is_json_ld(script)
    }


def is_json_ld(script: Element) -> bool:
    return "ld+json" in script.get("type", "").lower()


def json_ld_blocks(text: str, page: Page) -> list[JsonBlock]:
    if "&" in text and re.match(_ESCAPED_WHOLE, text):
        import html

        text = html.unescape(text)
    return blocks_in(text, page)


def page_as_json(page: Page) -> str | None:
    """The page's text, if that is JSON and not markup."""
    return page.text if is_json(page.markup or b"") else None


def blocks_in(text: str, page: Page, holder: Element | None = None) -> list[JsonBlock]:
    """The data in a text, which may be that of the element `holder`."""
    known: dict[str, list[JsonBlock]] = page.full.cache("JSON blocks")
    if text not in known:
        blocks = read_script(text)
        if len(blocks) == 1 and is_indexed_payload(blocks[0].value, holder):
            try:
                blocks = [JsonBlock(read_indexed_payload(blocks[0].value), "window.__NUXT__")]
            except ConversionError as error:
                blocks = [JsonBlock(None, "window.__NUXT__", error.reason)]
        known[text] = blocks
    return known[text]
