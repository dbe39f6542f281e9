"""Reads the text of a pattern into literals and holes."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from structominer.errors import ConversionError, SchemaError
from structominer.templates.markup import TAG
from structominer.templates.matching import line_and_column
from structominer.templates.pipes import PIPES

_WILDCARD = ".*?"
_BUILT_IN_REGEXES = {"re.ignore": re.compile(_WILDCARD), "re.tag": re.compile(TAG)}
_FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "x": re.VERBOSE}

_COMMENT_OR_HOLE = re.compile(r"(?m)^[ \t]*+#.*|\{\{(?!\{)")
_NAME = re.compile(r"\s*+([^\W\d][\w.-]*+)")
_REGEX = re.compile(r"\s*+/((?:\\.|[^\\\n])+?)/(i?)(?=\s*+(?:\||\}\}))")
_ARGUMENTS = re.compile(r"""\s*+\(((?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|[^()"'])*+)\)""")
_COLON, _BAR, _END = (re.compile(r"\s*+" + re.escape(sign)) for sign in (":", "|", "}}"))
_LEADING_FLAGS = re.compile(r"\A(?:\(\?[aimsux]+\))+")
_NUMBERED_REFERENCE = re.compile(r"(?<!\\)(?:\\\\)*\\[1-9](?![0-7]{2})|\(\?\(\d")


class Pipe(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class Slot(NamedTuple):
    """A hole of a pattern. With pipes and no name, its result is merged into the record."""

    name: str | None
    regex: str | None
    """`None` for a wildcard."""
    pipes: tuple[Pipe, ...]
    position: int

    @property
    def captures(self) -> bool:
        return self.name is not None or bool(self.pipes)

    def piped(self, value: Any) -> Any:
        for function, arguments in self.pipes:
            value = function(value, *arguments)
        return value

    def add_to(self, record: dict[str, Any], capture: str) -> None:
        """Pipe a capture, and put the result in its record, or each of them if it has no name."""
        value = self.piped(capture)
        if self.name is not None:
            record[self.name] = value
        elif isinstance(value, Mapping):
            record.update(value)
        else:
            raise ConversionError(
                f"the pipe of a hole without a name returned {type(value).__name__}",
                "return a dict, or name the hole",
            )


def pattern_error(text: str, position: int, problem: str) -> SchemaError:
    line, column = line_and_column(text, position)
    return SchemaError(f"bad pattern at line {line}, column {column}: {problem}")


def read_pattern(text: str, context: Mapping[str, Any]) -> list[str | Slot]:
    """The pattern as literal text, without its comments, and holes."""
    return _PatternParser(text, context).read()


class _PatternParser:
    def __init__(self, text: str, context: Mapping[str, Any]) -> None:
        self.text = text
        self.scope = {**_BUILT_IN_REGEXES, **PIPES, **context}
        self.at = 0

    def read(self) -> list[str | Slot]:
        parts: list[str | Slot] = []
        literal = ""
        while found := _COMMENT_OR_HOLE.search(self.text, self.at):
            literal += self.text[self.at : found.start()]
            self.at = found.end()
            if found[0] == "{{":
                parts += (literal, self._slot(found.start()))
                literal = ""
        return [*parts, literal + self.text[self.at :]]

    def _slot(self, start: int) -> Slot:
        if "}}" not in self.text[start:]:
            raise self._error(start, "this {{ is never closed with }}")
        word = self._take(_NAME)
        name, regex = word and word[1], None
        if word is None:
            regex = self._written_regex()
        elif self._take(_COLON):
            regex = self._written_regex() or self._named_regex(self._take(_NAME))
        elif word[1].startswith("re.") or isinstance(self.scope.get(word[1]), re.Pattern):
            name, regex = None, self._named_regex(word)
        pipes = []
        while self._take(_BAR):
            pipes.append(self._pipe())
        if not self._take(_END):
            raise self._error(
                self.at, "expected | or }}; a hole is {{name}}, {{name:/regex/}} or {{name|pipe}}"
            )
        if not (name or regex or pipes):
            raise self._error(start, "the hole is empty; {{re.ignore}} skips text")
        return Slot(name, None if regex == _WILDCARD else regex, tuple(pipes), start)

    def _written_regex(self) -> str | None:
        written = self._take(_REGEX)
        if written is None:
            return None
        try:
            compiled = re.compile(written[1], re.IGNORECASE if written[2] else 0)
        except re.error as error:
            position = written.start(1) + (error.pos or 0)
            raise self._error(position, f"bad regular expression: {error.msg}") from None
        return self._embedded(compiled, written.start(1))

    def _named_regex(self, word: re.Match[str] | None) -> str:
        if word is None:
            raise self._error(self.at, "expected a regular expression, as in {{name:/\\d+/}}")
        compiled = self.scope.get(word[1])
        if not isinstance(compiled, re.Pattern) or not isinstance(compiled.pattern, str):
            known = ", ".join(n for n, value in self.scope.items() if isinstance(value, re.Pattern))
            raise self._error(word.start(1), f"no regex is named {word[1]!r}; there are {known}")
        return self._embedded(compiled, word.start(1))

    def _embedded(self, compiled: re.Pattern[str], position: int) -> str:
        """The regex in a form that means the same inside a longer one."""
        source = _LEADING_FLAGS.sub("", compiled.pattern)
        if compiled.groups and _NUMBERED_REFERENCE.search(source):
            raise self._error(position, "refer to a group by name, with (?P<x>...) and (?P=x)")
        if source in (_WILDCARD, TAG):
            return source
        flags = "".join(letter for letter, flag in _FLAGS.items() if compiled.flags & flag)
        return f"(?{flags}:{source}\n)" if "x" in flags else f"(?{flags}:{source})"

    def _pipe(self) -> Pipe:
        word = self._take(_NAME)
        if word is None:
            raise self._error(self.at, "expected the name of a pipe after |")
        function: Any = self.scope.get(word[1])
        if not callable(function):
            known = ", ".join(name for name, value in self.scope.items() if callable(value))
            problem = f"no pipe is named {word[1]!r}; add it to context=, or use one of {known}"
            raise self._error(word.start(1), problem)
        arguments = self._arguments()
        if function in PIPES.values():
            try:
                inspect.signature(function).bind("", *arguments)
                function("text", *arguments)
            except (TypeError, ValueError) as error:
                raise self._error(word.start(1), f"{word[1]}: {error}") from None
        return Pipe(function, arguments)

    def _arguments(self) -> tuple[Any, ...]:
        written = self._take(_ARGUMENTS)
        if written is None:
            return ()
        try:
            return tuple(ast.literal_eval(f"[{written[1]}]"))
        except (SyntaxError, TypeError, ValueError):
            raise self._error(written.start(1), "arguments are quoted text or numbers") from None

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def _error(self, position: int, problem: str) -> SchemaError:
        return pattern_error(self.text, position, problem)
