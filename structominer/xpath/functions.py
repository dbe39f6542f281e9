"""Checks the mistakes that libxml2 would report only on a page that reaches them."""

from __future__ import annotations

import re

from structominer.errors import SchemaError
from structominer.xpath.syntax import Call, Expr, Filter, Literal, Operation, Path

_MANY = 1000
_ARGUMENT_COUNTS = {
    name: range(fewest, most + 1)
    for names, fewest, most in [
        ("last position true false", 0, 0),
        ("local-name namespace-uri name string string-length normalize-space number", 0, 1),
        ("count id boolean not lang sum floor ceiling round", 1, 1),
        ("starts-with contains substring-before substring-after", 2, 2),
        ("substring re:test re:match", 2, 3),
        ("translate", 3, 3),
        ("re:replace", 4, 4),
        ("concat", 2, _MANY),
        ("has-class", 1, _MANY),
    ]
    for name in names.split()
}
_TAKE_NODES = frozenset({"count", "sum", "name", "local-name", "namespace-uri"})


def check_call(call: Call) -> Call:
    """The call, if its function exists and can take those arguments."""
    name, arguments = call
    if name not in _ARGUMENT_COUNTS:
        raise SchemaError(f"XPath 1.0 has no {name}(); re:test() matches any text pattern")
    if len(arguments) not in _ARGUMENT_COUNTS[name]:
        raise SchemaError(f"{name}() cannot take {len(arguments)} arguments")
    if name in _TAKE_NODES and arguments:
        check_nodes(arguments[0])
    if name == "has-class" and not all(map(_is_class_name, arguments)):
        raise SchemaError("has-class() takes one quoted class name for each argument")
    if name.startswith("re:") and isinstance(pattern := arguments[1], Literal):
        try:
            re.compile(str(pattern.value))
        except re.error as error:
            raise SchemaError(f"bad regular expression {pattern}: {error}") from None
    return call


def check_nodes(expr: Expr) -> Expr:
    """The expression, if it gives nodes."""
    match expr:
        case Path() | Filter() | Operation("|", _) | Call("id" | "re:match", _):
            return expr
    raise SchemaError(f"{expr} gives a value where nodes are needed")


def _is_class_name(argument: Expr) -> bool:
    match argument:
        case Literal(str(name)):
            return re.fullmatch(r"[^ \t\r\n]+", name) is not None
    return False
