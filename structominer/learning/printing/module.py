"""The imports, constants and functions that a printed class needs above it."""

from __future__ import annotations

import ast
import builtins
import inspect
import math
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, time, timedelta, timezone
from decimal import Decimal
from enum import Enum, EnumType
from functools import partial, reduce
from operator import attrgetter, itemgetter, methodcaller
from types import CodeType, FunctionType, ModuleType
from typing import Any

import structominer
from structominer.learning.printing.layout import INDENT, Expression, Group, String, call, lay_out
from structominer.values.money import Money

_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), set: ("{", "}")}
_MADE_BY_CALLING = (date, time, timedelta, timezone, attrgetter, itemgetter, methodcaller)


class ModuleWriter:
    """Writes values as expressions, and notes the names that they use."""

    def __init__(self, home: str | None = None) -> None:
        self.home = home
        """The module that the class comes from. Its functions are copied, not imported."""
        self.names: dict[str, object] = {}
        self._imports: defaultdict[str, set[str]] = defaultdict(set)
        self._constants: list[str] = []
        self.functions: list[str] = []

    def expression(self, value: Any) -> Expression:
        kind = type(value)
        if kind is str:
            return String(value)
        if value is None or kind in (bool, int, bytes) or (kind is float and math.isfinite(value)):
            return repr(value)
        if kind in (float, Decimal):
            return call(self.name_of(kind), ("", String(str(value))))
        if kind in (list, tuple, dict, set, frozenset):
            return self._container(value)
        if kind is re.Pattern:
            self.bind("re", re)
            flags = [("", f"re.{f.name}") for f in re.RegexFlag(value.flags & ~re.UNICODE)]
            joined = [("", " | ".join(name for _, name in flags))] if flags else []
            return call("re.compile", ("", self.expression(value.pattern)), *joined)
        if kind is Money:
            return self._call(Money, (value.amount, value.currency), {})
        if isinstance(value, Enum) and value.name in kind.__members__:
            return f"{self.name_of(kind)}.{value.name}"
        if kind is partial:
            return self._call(partial, (value.func, *value.args), value.keywords)
        if kind in _MADE_BY_CALLING or kind.__name__ in ("datetime", "Hole") or _is_source(value):
            return self._from_repr(value)
        if isinstance(value, FunctionType) and value.__name__ == "<lambda>":
            return self.function_source(value)
        return self.name_of(value)

    def _container(self, value: Any) -> Expression:
        if isinstance(value, dict):
            keys = (lay_out(self.expression(key)) for key in value)
            values = map(self.expression, value.values())
            return Group("{", [(f"{k}: ", v) for k, v in zip(keys, values, strict=True)], "}")
        if isinstance(value, frozenset) or value == set():
            return self._call(type(value), [sorted(value, key=repr)] if value else [], {})
        members = sorted(value, key=repr) if isinstance(value, set) else value
        opening, closing = _BRACKETS[type(value)]
        comma = "," if isinstance(value, tuple) and len(value) == 1 else ""
        return Group(opening, [("", self.expression(one)) for one in members], comma + closing)

    def _call(self, function: object, arguments: Any, keywords: dict[str, Any]) -> Expression:
        entries = [("", value) for value in arguments] + [(f"{k}=", v) for k, v in keywords.items()]
        return call(self.name_of(function), *((n, self.expression(v)) for n, v in entries))

    def _from_repr(self, value: object) -> Expression:
        """For objects whose `repr` is a call with plain arguments."""

        def translate(node: ast.expr) -> Expression:
            if isinstance(node, ast.Call):
                entries = [("", a) for a in node.args] + [
                    (f"{k.arg}=", k.value) for k in node.keywords
                ]
                return call(resolve(node.func), *((name, translate(a)) for name, a in entries))
            if isinstance(node, ast.Attribute):
                return resolve(node)
            return self.expression(ast.literal_eval(node))

        def resolve(node: ast.expr) -> str:
            first, *rest = ast.unparse(node).split(".")
            if not rest:
                is_own = first == type(value).__name__
                return self.name_of(type(value) if is_own else getattr(structominer, first))
            return ".".join([self.name_of(getattr(sys.modules[first], rest[0])), *rest[1:]])

        try:
            return translate(ast.parse(repr(value), mode="eval").body)
        except (SyntaxError, ValueError, AttributeError, KeyError):
            raise Unprintable(f"the repr of {value!r} is not a call with plain arguments") from None

    def name_of(self, value: Any) -> str:
        """The name by which the module reaches a class or function."""
        path = getattr(value, "__qualname__", "")
        if self._is_inline(value):
            self.bind(value.__name__, value)
            return str(value.__name__)
        owner = getattr(value, "__objclass__", value)
        for module in (structominer, builtins, sys.modules.get(getattr(owner, "__module__", ""))):
            if module and module.__name__ != "__main__" and _follow(module, path) == value:
                first = path.partition(".")[0]
                self._import(module, first, first)
                return str(path)
        raise Unprintable(f"{value!r} can be neither written out nor imported")

    def _is_inline(self, value: object) -> bool:
        if not isinstance(value, FunctionType | EnumType):
            return False
        module = sys.modules.get(value.__module__)
        is_importable = _follow(module, value.__qualname__) is value
        return not is_importable or value.__module__ in (self.home, "__main__")

    def _import(self, module: ModuleType, name: str, alias: str) -> None:
        if self._claim(alias, getattr(module, name)) and module is not builtins:
            origin = module.__name__
            origin = origin[1:] if origin in ("_operator", "_functools") else origin
            self._imports[origin].add(name if name == alias else f"{name} as {alias}")

    def _claim(self, name: str, value: object) -> bool:
        if name in self.names and self.names[name] is not value:
            raise Unprintable(f"two different things are called {name}")
        is_new = name not in self.names
        self.names[name] = value
        return is_new

    def bind(self, name: str, value: Any) -> None:
        """Give a global name, which some function uses, its value."""
        if self.names.get(name, self) is value:
            return
        if isinstance(value, ModuleType):
            self._claim(name, value)
            self._imports[""].add(name if value.__name__ == name else f"{value.__name__} as {name}")
        elif self._is_inline(value) and value.__name__ == name:
            self._claim(name, value)
            write = self._enum_source if isinstance(value, EnumType) else self.function_source
            self.functions.append(write(value))
        elif (expression := self.expression(value)) != name:
            self._claim(name, value)
            self._constants.append(lay_out(expression, f"{name} = "))

    def _enum_source(self, enum: Any) -> str:
        if any(
            callable(v) or isinstance(v, property) for k, v in vars(enum).items() if k[0] != "_"
        ):
            raise Unprintable(f"{enum.__name__} has methods; move it to a module of its own")
        members = (
            lay_out(self.expression(member.value), f"{name} = ", indent=INDENT)
            for name, member in enum.__members__.items()
        )
        bases = ", ".join(map(self.name_of, enum.__bases__))
        return "\n".join([f"class {enum.__name__}({bases}):", *members])

    def function_source(self, function: FunctionType) -> str:
        for name, value in _globals_of(function).items():
            self.bind(name, value)
        return _source_of(function)

    def preamble(self) -> str:
        """The imports in isort's sections and order, then the constants."""
        sections: list[list[str]] = [[], [], []]
        for name in sorted(self._imports[""]):
            sections[_section(name)].append(f"import {name}")
        for origin in sorted(filter(None, self._imports)):
            names = [("", name) for name in sorted(self._imports[origin], key=_import_order)]
            line = lay_out(Group("(", names, ")"), f"from {origin} import ")
            sections[_section(origin)].append(line if "\n" in line else re.sub("[()]", "", line))
        return "\n\n".join("\n".join(lines) for lines in (*sections, self._constants) if lines)


def _follow(module: object, path: str) -> object:
    return reduce(lambda holder, name: getattr(holder, name, None), path.split("."), module)


def _is_source(value: object) -> bool:
    return isinstance(value, structominer.Source)


def _section(module: str) -> int:
    package = re.split("[. ]", module)[0]
    return 0 if package in sys.stdlib_module_names else 2 if package == "structominer" else 1


def _import_order(name: str) -> tuple[int, str]:
    return 0 if name.isupper() else 1 if name[0].isupper() else 2, name.lower()


class Unprintable(Exception):
    """Some part of a class has no source that behaves the same."""


def _source_of(function: FunctionType) -> str:
    """A `def` without its decorators, or a lambda."""
    text, node = _definition(function)
    if isinstance(node, ast.Lambda):
        return ast.get_source_segment(text, node) or ""
    return textwrap.dedent(ast.get_source_segment(text, node, padded=True) or "")


def _globals_of(function: FunctionType) -> dict[str, Any]:
    """The global names that the function uses, with their values."""
    own = {name for code in _codes_in(function.__code__) for name in code.co_varnames}
    nodes = ast.walk(ast.parse(_source_of(function)))
    used = sorted({node.id for node in nodes if isinstance(node, ast.Name)} - own)
    return {name: function.__globals__[name] for name in used if name in function.__globals__}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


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
