"""Recovers the source of users' processors."""

from __future__ import annotations

import ast
import inspect
import textwrap
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any


class Unprintable(Exception):
    """Some part of a class has no source that behaves the same."""


def source_of(function: FunctionType) -> str:
    """A `def` without its decorators, or a lambda."""
    text, node = _definition(function)
    if isinstance(node, ast.Lambda):
        return ast.get_source_segment(text, node) or ""
    return textwrap.dedent(ast.get_source_segment(text, node, padded=True) or "")


def globals_of(function: FunctionType) -> dict[str, Any]:
    """The global names that the function uses, with their values."""
    own = {name for code in codes_in(function.__code__) for name in code.co_varnames}
    nodes = ast.walk(ast.parse(source_of(function)))
    used = sorted({node.id for node in nodes if isinstance(node, ast.Name)} - own)
    return {name: function.__globals__[name] for name in used if name in function.__globals__}


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _definition(function: FunctionType) -> tuple[str, ast.FunctionDef | ast.Lambda]:
    name, code = function.__name__, function.__code__
    if function.__closure__:
        raise Unprintable(f"{name} uses {code.co_freevars[0]!r} from the function around it")
    try:
        text = "".join(inspect.findsource(function)[0])
        nodes = list(ast.walk(ast.parse(text)))
    except (OSError, SyntaxError):
        raise Unprintable(f"the source of {name} is not available") from None
    found = [n for n in nodes if isinstance(n, ast.FunctionDef | ast.Lambda) and _is_of(n, code)]
    if not found:
        raise Unprintable(f"the source of {name} has changed since it was imported")
    return text, found[0]


def _is_of(node: ast.FunctionDef | ast.Lambda, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
        return node.name == code.co_name and first == code.co_firstlineno
    # One line may hold several lambdas.
    ends = {(line, column) for _, line, _, column in code.co_positions()}
    ends_here = (node.body.end_lineno, node.body.end_col_offset) in ends
    return code.co_name == "<lambda>" and node.lineno == code.co_firstlineno and ends_here
