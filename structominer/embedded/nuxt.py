"""Decodes the state that Nuxt puts in a page. Both formats are those of the devalue library."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from structominer.embedded.literals import (
    STRING,
    end_of_literal,
    read_json,
    string_value,
)
from structominer.errors import ConversionError
from structominer.values.text import Element

_HEAD = r"\(?function\s*+\(([\w$,\s]*+)\)\s*+(?=\{)"
_TOKEN = rf"""(?xs) {STRING} | -?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?n? | [\w$]++
    | /(?:[^/\\\[]++ | \\. | \[(?:[^\]\\]++|\\.)*+\])++/[a-z]*+ | \S"""
_CONSTANTS = {
    "true": True,
    "false": False,
    **dict.fromkeys(("null", "undefined", "NaN", "Infinity")),
}
_MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, StopIteration, RecursionError)
_LONGEST_ARRAY = 1_000_000
_NEGATIVE_ZERO = -6
_ROOT_KEYS = frozenset({"serverRendered", "prerenderedAt"})


def is_indexed_payload(value: Any, holder: Element | None) -> bool:
    """Whether JSON is Nuxt 3's flat array, in which objects hold the indexes of their values."""
    if type(value) is not list or not value:
        return False
    if holder is not None and (
        holder.get("id") == "__NUXT_DATA__" or holder.get("data-nuxt-data") is not None
    ):
        return True
    root = value[0]
    if root in (["Reactive", 1], ["ShallowReactive", 1]) and len(value) > 1:
        root = value[1]
    return (
        type(root) is dict
        and not _ROOT_KEYS.isdisjoint(root)
        and all(type(index) is int and index < len(value) for index in root.values())
    )


def read_indexed_payload(entries: list[Any]) -> Any:
    """The data in Nuxt 3's flat array. A value that contains itself is `None` the second time."""
    decoded: dict[int, Any] = {}

    def at(index: int) -> Any:
        if index < 0:  # undefined, a hole, NaN or an infinity
            return 0 if index == _NEGATIVE_ZERO else None
        if index not in decoded:
            decoded[index] = None
            decoded[index] = decode(entries[index])
        return decoded[index]

    def decode(entry: Any) -> Any:
        if type(entry) is dict:
            return {key: at(index) for key, index in entry.items()}
        match entry:
            case ["Date" | "RegExp" | "URL" | "URLSearchParams", str(text), *_]:
                return text
            case ["BigInt", digits]:
                return int(digits)
            case ["Set", *indexes]:
                return list(map(at, indexes))
            case ["Map", *pairs]:
                return {str(at(k)): at(v) for k, v in zip(pairs[::2], pairs[1::2], strict=True)}
            case ["null", *pairs]:  # An object with no prototype.
                return dict(zip(pairs[::2], map(at, pairs[1::2]), strict=True))
            case ["EmptyRef" | "EmptyShallowRef", index]:
                text = at(index)
                return None if text == "_" else read_json(text.removesuffix("n"))
            case [str(), int(index)]:  # A wrapper, such as Reactive or Ref.
                return at(index)
            case [str(), *_]:  # Binary data.
                return None
            case [-7, length, *pairs]:  # A sparse array.
                if length > _LONGEST_ARRAY:
                    raise ValueError(length)
                filled = dict(zip(pairs[::2], map(at, pairs[1::2]), strict=True))
                return list(map(filled.get, range(length)))
            case [*indexes]:
                return list(map(at, indexes))
        return entry

    try:
        return at(0)
    except (*_MALFORMED, AttributeError):
        raise ConversionError("the Nuxt payload is broken, or nested too deeply") from None


def read_function_payload(code: str, start: int) -> tuple[Any, int]:
    """The data in Nuxt 2's `(function(a, b) {return {...}}(1, 2))`, and where it ends."""
    try:
        head = re.compile(_HEAD).match(code, start)
        if head is None:
            raise ValueError
        end = end_of_literal(code, head.end())
        call = _PayloadParser(code, end, {})
        call.accept(")")
        call.expect("(")
        names = head[1].replace(",", " ").split()
        variables = dict.fromkeys(names) | dict(zip(names, call.values_until(")"), strict=False))
        return _PayloadParser(code, head.end(), variables).body(), call.position
    except _MALFORMED:
        raise ConversionError(
            "the Nuxt payload is broken, or holds code that is not data"
        ) from None


class _PayloadParser:
    """Reads literals, and the names of arguments that stand for them. Nothing is run."""

    def __init__(self, code: str, start: int, variables: dict[str, Any]) -> None:
        self._tokens: Iterator[re.Match[str]] = re.compile(_TOKEN).finditer(code, start)
        self._variables: dict[str, Any] = _CONSTANTS | variables
        self._next = ""
        self.position = start
        """Where the next token starts."""
        self._take()

    def accept(self, token: str) -> bool:
        return self._next == token and bool(self._take())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise ValueError(token)

    def body(self) -> Any:
        """Assignments that fill the shared objects, such as `a.id=1;`, and then the result."""
        self.expect("{")
        while not self.accept("return"):
            target = self._variables[self._take()]
            if self.accept("."):
                key = self._take()
            else:
                self.expect("[")
                (key,) = self.values_until("]")
            if self.accept("="):
                target[key] = self._value()
            elif key == "add" and self.accept("("):
                target += self.values_until(")")
                while self.accept(".") and self.accept("add") and self.accept("("):
                    target += self.values_until(")")
            else:
                raise ValueError(key)
            self.expect(";")
        return self._value()

    def values_until(self, closing: str) -> list[Any]:
        values = []
        while not self.accept(closing):
            values.append(None if self._next == "," else self._value())
            if self._next != closing:
                self.expect(",")
        return values

    def _take(self) -> str:
        token, following = self._next, next(self._tokens, None)
        self._next = following[0] if following else ""
        self.position = following.start() if following else self.position + len(token)
        return token

    def _value(self) -> Any:
        token = self._take()
        if token in self._variables:
            return self._variables[token]
        if token[0] in "\"'":
            return string_value(token)
        if token == "{":
            return self._object()
        if token == "[":
            return self.values_until("]")
        if token in ("void", "-"):  # `void 0` and `-Infinity`
            self.expect("0" if token == "void" else "Infinity")
            return None
        if token == "!":
            return not self._value()
        if token[0] in "-.0123456789":
            return int(token.rstrip("n")) if token.strip("-n").isdigit() else Decimal(token)
        return token if token[0] == "/" else self._constructed(token)

    def _object(self) -> dict[str, Any]:
        entries = {}
        while not self.accept("}"):
            key = self._take()
            self.expect(":")
            entries[string_value(key) if key[0] in "\"'" else key] = self._value()
            if self._next != "}":
                self.expect(",")
        return entries

    def _constructed(self, name: str) -> Any:
        if name == "new" or (name == "Object" and self.accept(".")):
            name = self._take()
        match name, self.values_until(")") if self.accept("(") else None:
            case "Date", [int(milliseconds)]:
                epoch = datetime(1970, 1, 1, tzinfo=UTC)
                return (epoch + timedelta(milliseconds=milliseconds)).isoformat()
            case "Array", [int(length)] if length <= _LONGEST_ARRAY:
                return [None] * length
            case "create", [None]:
                return {}
            case "assign", [dict(target), dict(source)]:
                return target | source
            case "Set", None | []:
                return []
            case "Map", [list(pairs)]:
                return {str(key): value for key, value in pairs}
            case "Set" | "Object" | "RegExp" | "URL" | "Date", [value, *_]:
                return value
        raise ValueError(name)
