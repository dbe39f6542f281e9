"""XPath 1.0 as a tree. Abbreviations are spelt out, and `str()` gives the expression back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias


class Literal(NamedTuple):
    value: str | float

    def __str__(self) -> str:
        if not isinstance(self.value, str):
            return f"{self.value:.0f}" if self.value % 1 == 0 else f"{self.value:.20f}".rstrip("0")
        return quote(self.value)


class Call(NamedTuple):
    name: str
    arguments: tuple[Expr, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})"


class Operation(NamedTuple):
    """Two or more operands joined, left to right, by one operator. `|` is an operator too."""

    operator: str
    operands: tuple[Expr, ...]

    def __str__(self) -> str:
        return f"({f' {self.operator} '.join(map(str, self.operands))})"


class Step(NamedTuple):
    """`test` is a name, `*`, `prefix:*`, or a node type with its parentheses, such as `text()`."""

    axis: str
    test: str
    predicates: tuple[Expr, ...] = ()

    def __str__(self) -> str:
        axis = {"child": "", "attribute": "@"}.get(self.axis, f"{self.axis}::")
        return axis + self.test + _brackets(self.predicates)


class Filter(NamedTuple):
    """Predicates over a whole node set: `(//a)[1]`."""

    nodes: Expr
    predicates: tuple[Expr, ...]

    def __str__(self) -> str:
        return f"({self.nodes}){_brackets(self.predicates)}"


class Path(NamedTuple):
    """Steps from the root (`absolute`), from the nodes of `start`, or else from the context."""

    steps: tuple[Step, ...]
    absolute: bool = False
    start: Expr | None = None

    def __str__(self) -> str:
        steps = "/".join(map(str, self.steps))
        if self.start is not None:
            return f"({self.start})/{steps}"
        if self.absolute:
            return f"/{steps}" if steps else "(/)"
        return steps


Expr: TypeAlias = Literal | Call | Operation | Filter | Path

ANY_DEPTH = Step("descendant-or-self", "node()")
"""What `//` stands for."""
SELF = Step("self", "node()")
PARENT = Step("parent", "node()")

_NUMERIC = frozenset(
    {"+", "-", "*", "div", "mod", "last", "position", "count", "string-length", "number", "sum"}
    | {"floor", "ceiling", "round"}
)


def quote(text: str) -> str:
    """An XPath expression for the text, whatever quotes it holds."""
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ", '\"', ".join(f'"{part}"' for part in text.split('"')) + ")"


def _brackets(predicates: tuple[Expr, ...]) -> str:
    return "".join(f"[{predicate}]" for predicate in predicates)


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and every expression inside it, predicates included."""
    found: list[Expr] = []

    def note(part: Expr) -> Expr:
        found.append(part)
        return part

    transform(expr, note)
    return iter(found)


def transform(expr: Expr, change: Callable[[Expr], Expr], *, predicates: bool = True) -> Expr:
    """Rebuild an expression from the inside out, passing each part through `change`."""

    def each(parts: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(transform(part, change, predicates=predicates) for part in parts)

    match expr:
        case Call(name, arguments):
            expr = Call(name, each(arguments))
        case Operation(operator, operands):
            expr = Operation(operator, each(operands))
        case Filter(nodes, tests):
            expr = Filter(each((nodes,))[0], each(tests) if predicates else tests)
        case Path(steps, absolute, start):
            if predicates:
                steps = tuple(step._replace(predicates=each(step.predicates)) for step in steps)
            expr = Path(steps, absolute, None if start is None else each((start,))[0])
    return change(expr)


def is_positional(predicate: Expr) -> bool:
    """Whether a predicate depends on a node's position among the nodes that it filters."""
    match predicate:
        case Literal(value):
            return not isinstance(value, str)
        case Call(name, _) | Operation(name, _) if name in _NUMERIC:
            return True
    return _reads_position(predicate)


def _reads_position(expr: Expr) -> bool:
    match expr:
        case Call("position" | "last", _):
            return True
        case Call(_, parts) | Operation(_, parts):
            return any(map(_reads_position, parts))
    return False
