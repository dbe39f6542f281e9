"""JMESPath over JSON whose numbers are exact."""

from __future__ import annotations

import math
from decimal import Decimal
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from jmespath.visitor import Options, TreeInterpreter

from structominer.errors import ConversionError, SchemaError

_PROJECTIONS = frozenset({"projection", "filter_projection", "value_projection"})
# JMESPath's functions check types by name, so Decimals are given a subclass called "float".
_Fraction = type("float", (Decimal,), {"__slots__": ()})


class _ExactFunctions(Functions):
    """Replaces the functions that would round a fraction, or take it for something else."""

    @signature({"types": []})
    def _func_to_number(self, value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
            return None
        try:
            number = _Fraction(str(value))
        except ArithmeticError:
            return None
        return number if number.is_finite() else None

    @signature({"types": []})
    def _func_to_string(self, value: Any) -> Any:
        return str(value) if isinstance(value, Decimal) else _STANDARD("to_string", [value])

    @signature({"types": []})
    def _func_type(self, value: Any) -> Any:
        return "number" if isinstance(value, Decimal) else _STANDARD("type", [value])

    def call_function(self, function_name: str, resolved_args: Any) -> Any:
        arguments = [
            list(map(_as_fraction, value)) if isinstance(value, list) else _as_fraction(value)
            for value in resolved_args
        ]
        return _as_fraction(super().call_function(function_name, arguments))


class _ExactInterpreter(TreeInterpreter):
    """Converts the keys that `sort_by`, `min_by` and `max_by` get from their expression."""

    def visit_expref(self, node: Any, value: Any) -> Any:
        key = {"type": "sort_key", "children": node["children"]}
        return super().visit_expref(node | {"children": [key]}, value)

    def visit_sort_key(self, node: Any, value: Any) -> Any:
        return _as_fraction(self.visit(node["children"][0], value))


_STANDARD = Functions().call_function
_INTERPRETER = _ExactInterpreter(Options(custom_functions=_ExactFunctions()))


class JsonQuery:
    """A compiled JMESPath."""

    def __init__(self, path: str) -> None:
        try:
            self._tree = _prepared(jmespath.compile(path).parsed)
        except JMESPathError as error:
            reason = str(error).splitlines()[0].rstrip(":")
            raise SchemaError(
                f"bad JMESPath {path!r}: {reason}; "
                'a name with other characters than letters, digits and _ takes quotes: "@type"'
            ) from None
        self.names = _plain_names(self._tree)
        """The names that the path is made of, if it is nothing else."""
        self.leading_names = _leading_names(self._tree)
        self.is_projection = _ends_in_projection(self._tree)

    def search(self, data: Any) -> Any:
        try:
            return _INTERPRETER.visit(self._tree, data)
        except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
            raise ConversionError(f"the path cannot run here: {str(error)[:200]}") from None


def _as_fraction(value: Any) -> Any:
    is_fraction = type(value) is Decimal or (type(value) is float and math.isfinite(value))
    return _Fraction(str(value)) if is_fraction else value


def _prepared(node: Any) -> Any:
    """A copy of the syntax tree with exact literals, once its functions are known to exist."""
    if not isinstance(node, dict):
        return node
    if node["type"] == "function_expression" and node["value"] not in Functions.FUNCTION_TABLE:
        raise SchemaError(f"JMESPath has no function {node['value']}()")
    value = node.get("value")
    # Kept as a plain Decimal, which can be pickled.
    value = Decimal(repr(value)) if isinstance(value, float) else value
    return {**node, "children": list(map(_prepared, node["children"])), "value": value}


def _plain_names(node: Any) -> list[str] | None:
    parts = node["children"] if node["type"] == "subexpression" else [node]
    return [part["value"] for part in parts] if all(p["type"] == "field" for p in parts) else None


def _leading_names(node: Any) -> list[str]:
    """The names that the path takes before anything else."""
    if (names := _plain_names(node)) is not None:
        return names
    children = [child for child in node["children"] if isinstance(child, dict)]
    names = []
    for child in children if node["type"] == "subexpression" else children[:1]:
        names += _leading_names(child)
        if _plain_names(child) is None:
            break
    return names


def _ends_in_projection(node: Any) -> bool:
    while node["type"] in ("pipe", "subexpression"):
        node = node["children"][-1]
    return node["type"] in _PROJECTIONS
