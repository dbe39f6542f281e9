"""Decodes what Next.js pushes into a page: React's flight data, and scripts to add later."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from structominer.embedded.literals import read_json
from structominer.embedded.scripts import JsonBlock, json_ld_blocks
from structominer.page import Page
from structominer.page.decoding import encode_text
from structominer.pruning import Plan

FLIGHT_VARIABLE = "self.__next_f"

_SCRIPTS = Plan.for_xpaths("//script")
_PUSH = re.compile(r"\s*+\(?self\.__next_([fs])(?:\s*=\s*self\.__next_\1\s*\|\|\s*\[\]\))?\.push\(")
# A row is `id:JSON` and a newline, or `id:` with a tag, a length in bytes, a comma and those bytes.
_ROW = re.compile(rb"([\da-f]*+):(?:([TAOoUSsLlGgMmVb])([\da-f]++),|([A-Z]*+)([^\n]*+)\n?)")
_REFERENCE = re.compile(r"\$([L@QW]?)([\da-f]+)((?::.*)?)", re.DOTALL)
_ELEMENT_PARTS = {"type": 1, "key": 2, "props": 3}
_TEXT_CHUNK, _BINARY_CHUNK = 1, 3
_MALFORMED = (ValueError, TypeError, ArithmeticError, RecursionError)


def is_flight_script(text: str) -> bool:
    push = _PUSH.match(text)
    return push is not None and push[1] == "f"


def flight_blocks(page: Page) -> list[JsonBlock]:
    """Each row of data, and the props of each component. Call it through `page.shared`."""
    try:
        flight = page.shared(_read_flight)
    except _MALFORMED:
        return [JsonBlock(None, FLIGHT_VARIABLE, "the Next.js flight data is broken")]
    values = [*flight.data_rows, *flight.component_props]
    blocks = [JsonBlock(value, FLIGHT_VARIABLE) for value in values]
    if flight.is_cut_short:
        blocks.append(JsonBlock(None, FLIGHT_VARIABLE, "the Next.js flight data is cut short"))
    return blocks


def pushed_json_ld(page: Page) -> list[JsonBlock]:
    """The JSON-LD scripts that the framework adds to the page when it runs."""
    props: list[Any] = []
    try:
        props += [pushed[-1] for pushed in _pushes(page, "s")]
        if b"ld+json" in page.shared(_flight_stream):
            props += page.shared(_read_flight).json_ld_props
    except _MALFORMED:
        pass  # Broken data gives no items, so the field is missing.
    texts = (_script_text(one) for one in props if _is_json_ld(one))
    return [block for text in texts for block in json_ld_blocks(text, page)]


def _is_json_ld(props: Any) -> bool:
    return isinstance(props, dict) and props.get("type") == "application/ld+json"


def _script_text(props: dict[str, Any]) -> str:
    match props:
        case {"dangerouslySetInnerHTML": {"__html": str(text)}} | {"children": str(text)}:
            return text
    return ""


def _pushes(page: Page, queue: str) -> Iterator[list[Any]]:
    """The arrays that scripts push to `__next_f` or `__next_s`."""
    decode = json.JSONDecoder(strict=False).raw_decode
    for text in page.shared(_script_texts):
        position = 0
        while (push := _PUSH.match(text, position)) and push[1] == queue:
            pushed, end = decode(text, push.end())
            position = end + len(");")
            if isinstance(pushed, list) and pushed:
                yield pushed


def _script_texts(page: Page) -> list[str]:
    if page.markup is not None and b"self.__next_" not in page.markup:
        return []
    # Chunks are cut anywhere, so all are needed, whichever the document's selectors kept.
    return [script.text or "" for script in page.pruned(_SCRIPTS).root.iter("script")]


def _flight_stream(page: Page) -> bytes:
    pieces: list[bytes] = []
    texts: list[str] = []
    for kind, *rest in _pushes(page, "f"):
        if kind == _TEXT_CHUNK:
            texts += rest
        elif kind == _BINARY_CHUNK:
            from base64 import b64decode

            pieces += [encode_text("".join(texts)), *map(b64decode, rest)]
            texts.clear()
    return b"".join([*pieces, encode_text("".join(texts))])


def _read_flight(page: Page) -> _Flight:
    return _Flight(page.shared(_flight_stream))


class _Flight:
    """The rows of a stream, with references such as `"$2a"` replaced by what they point to."""

    def __init__(self, stream: bytes) -> None:
        self.component_props: list[Any] = []
        self.json_ld_props: list[Any] = []
        self.is_cut_short = False
        self._texts: dict[str, str] = {}
        self._rows: dict[str, Any] = {}
        self._decoded: dict[int, Any] = {}
        self._split(stream)
        rows = [(row, self._decode(row)) for row in self._rows.values()]
        self.data_rows = [
            value for row, value in rows if type(row) in (dict, list) and not _holds_elements(row)
        ]

    def _split(self, stream: bytes) -> None:
        position = 0
        while position < len(stream):
            row = _ROW.match(stream, position)
            if row is None:
                raise ValueError("not a row")
            identifier, position = row[1].decode(), row.end()
            if row[2]:
                position += int(row[3], 16)
                self.is_cut_short = position > len(stream)
                if row[2] == b"T" and not self.is_cut_short:
                    self._texts[identifier] = stream[row.end() : position].decode(errors="replace")
            elif not row[4] and row[5] not in (b"", b"r", b"x"):  # Others open a stream or import.
                try:
                    self._rows[identifier] = read_json(row[5].decode(errors="replace"))
                except ValueError:
                    if position < len(stream):
                        raise
                    self.is_cut_short = True

    def _decode(self, raw: Any) -> Any:
        if type(raw) is str:
            return self._decode_string(raw) if raw[:1] == "$" else raw
        if type(raw) not in (dict, list):
            return raw
        if id(raw) in self._decoded:
            return self._decoded[id(raw)]
        self._decoded[id(raw)] = None  # A circular reference becomes None.
        value = raw.copy()
        for key, inner in raw.items() if type(raw) is dict else enumerate(raw):
            kind = type(inner)
            if kind is dict or kind is list or (kind is str and inner[:1] == "$"):
                value[key] = self._decode(inner)
        if _is_element(raw):
            if str(raw[1]).startswith("$"):
                self.component_props.append(value[3])
            if _is_json_ld(value[3]):
                self.json_ld_props.append(value[3])
        self._decoded[id(raw)] = value
        return value

    def _decode_string(self, text: str) -> Any:
        if reference := _REFERENCE.fullmatch(text):
            if reference[2] in self._texts:
                return self._texts[reference[2]]
            value = self._decode(self._target(reference))
            return {str(key): inner for key, inner in value or ()} if reference[1] == "Q" else value
        if text == "$":
            return text
        if text[1] in "$D":  # An escaped dollar sign, or a date.
            return text[1:] if text[1] == "$" else text[2:]
        if text[1] == "n" or text == "$-0":
            return int(text[1:].lstrip("n"))
        return None  # undefined, NaN, a symbol or a function

    def _target(self, reference: re.Match[str]) -> Any:
        """The raw value at a row's id and the path after it."""
        raw = self._rows.get(reference[2])
        for step in reference[3].split(":")[1:]:
            if type(raw) is str and (onward := _REFERENCE.fullmatch(raw)):
                raw = self._target(onward)
            if type(raw) is list:
                index = int(step) if step.isdigit() else _ELEMENT_PARTS.get(step, len(raw))
                raw = raw[index] if index < len(raw) else None
            else:
                raw = raw.get(step) if type(raw) is dict else None
        return raw


def _is_element(raw: Any) -> bool:
    """Whether it is a React element: `["$", type, key, props]`."""
    return type(raw) is list and len(raw) >= 4 and raw[0] == "$"


def _holds_elements(row: Any) -> bool:
    return _is_element(row) or (type(row) is list and any(map(_is_element, row)))
