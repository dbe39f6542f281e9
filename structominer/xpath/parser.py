"""Reads XPath 1.0 text into its syntax tree."""

from __future__ import annotations

import re
from functools import lru_cache

from structominer.errors import SchemaError
from structominer.xpath.functions import check_call, check_nodes
from structominer.xpath.syntax import (
    ANY_DEPTH,
    PARENT,
    SELF,
    Call,
    Expr,
    Filter,
    Literal,
    Operation,
    Path,
    Step,
)

_TOKEN = re.compile(
    r"""\s*(?:(?P<string>"[^"]*"|'[^']*')
           |(?P<number>[0-9]+\.?[0-9]*|\.[0-9]+)
           |(?P<name>[^\W\d][\w.-]*(?::(?:[^\W\d][\w.-]*|\*))?)
           |(?P<symbol>//|::|\.\.|[<>!]=|\S))""",
    re.VERBOSE,
)
_LOOSEST_FIRST = (
    ("or",),
    ("and",),
    ("=", "!="),
    ("<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "div", "mod"),
)
_AXES = frozenset(
    {"ancestor", "ancestor-or-self", "attribute", "child", "descendant", "descendant-or-self"}
    | {"following", "following-sibling", "parent", "preceding", "preceding-sibling", "self"}
)
_NODE_TYPES = frozenset({"node", "text", "comment", "processing-instruction"})


@lru_cache(maxsize=1024)
def parse_xpath(text: str) -> Expr:
    """The syntax tree of an expression, or a `SchemaError` that says what is wrong with it."""
    try:
        return _Parser(text).parse()
    except RecursionError:
        raise SchemaError(f"bad XPath {text[:60]!r}...: it nests too deeply") from None
    except SchemaError as error:
        raise SchemaError(f"bad XPath {text!r}: {error}") from None


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = list(_TOKEN.finditer(text.rstrip()))
        self.index = 0

    def parse(self) -> Expr:
        expr = self.operation()
        if self.peek():
            raise self.unexpected()
        return expr

    def peek(self, ahead: int = 0) -> str:
        index = self.index + ahead
        return self.tokens[index].group().lstrip() if index < len(self.tokens) else ""

    def kind(self) -> str | None:
        return self.tokens[self.index].lastgroup if self.peek() else None

    def take(self) -> str:
        token = self.peek()
        self.index += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.index += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected()

    def unexpected(self) -> SchemaError:
        if not self.peek():
            return SchemaError("it ends too early")
        column = self.tokens[self.index].end() - len(self.peek()) + 1
        return SchemaError(f"unexpected {self.peek()!r} at column {column}")

    def operation(self, level: int = 0) -> Expr:
        if level == len(_LOOSEST_FIRST):
            return self.union()
        expr = self.operation(level + 1)
        while (operator := self.peek()) in _LOOSEST_FIRST[level]:
            operands = [expr]
            while self.accept(operator):
                operands.append(self.operation(level + 1))
            expr = Operation(operator, tuple(operands))
        return expr

    def union(self) -> Expr:
        if self.accept("-"):
            return Operation("-", (Literal(0.0), self.union()))
        paths = [self.path()]
        while self.accept("|"):
            paths.append(self.path())
        return Operation("|", tuple(map(check_nodes, paths))) if len(paths) > 1 else paths[0]

    def path(self) -> Expr:
        if self.peek() == "/" and not self.starts_step(ahead=1):
            self.take()
            return Path((), absolute=True)
        if self.peek() in ("/", "//"):
            return Path(self.further_steps(), absolute=True)
        is_call = self.kind() == "name" and self.peek(1) == "(" and self.peek() not in _NODE_TYPES
        if self.starts_step() and not is_call:
            return Path((self.step(), *self.further_steps()))
        expr = self.call() if is_call else self.primary()
        if predicates := self.predicates():
            expr = Filter(check_nodes(expr), predicates)
        steps = self.further_steps()
        return Path(steps, start=check_nodes(expr)) if steps else expr

    def starts_step(self, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token in (".", "..", "@", "*") or token[:1].isalpha() or token[:1] == "_"

    def further_steps(self) -> tuple[Step, ...]:
        steps = []
        while self.peek() in ("/", "//"):
            if self.take() == "//":
                steps.append(ANY_DEPTH)
            steps.append(self.step())
        return tuple(steps)

    def step(self) -> Step:
        if self.peek() in (".", ".."):
            step = SELF if self.take() == "." else PARENT
            return step._replace(predicates=self.predicates())
        axis = "child"
        if self.accept("@"):
            axis = "attribute"
        elif self.peek(1) == "::":
            axis = self.take()
            if axis not in _AXES:
                raise SchemaError(f"unknown axis {axis!r}")
            self.take()
        return Step(axis, self.node_test(), self.predicates())

    def node_test(self) -> str:
        if self.kind() != "name" and self.peek() != "*":
            raise self.unexpected()
        name = self.take()
        if name in _NODE_TYPES and self.accept("("):
            names_target = name == "processing-instruction" and self.kind() == "string"
            name += f"({self.take() if names_target else ''})"
            self.expect(")")
        return name

    def predicates(self) -> tuple[Expr, ...]:
        predicates = []
        while self.accept("["):
            predicates.append(self.operation())
            self.expect("]")
        return tuple(predicates)

    def call(self) -> Call:
        name = self.take()
        self.expect("(")
        arguments: list[Expr] = []
        while not self.accept(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.operation())
        return check_call(Call(name, tuple(arguments)))

    def primary(self) -> Expr:
        if self.kind() == "string":
            return Literal(self.take()[1:-1])
        if self.kind() == "number":
            return Literal(float(self.take()))
        self.expect("(")
        expr = self.operation()
        self.expect(")")
        return expr
