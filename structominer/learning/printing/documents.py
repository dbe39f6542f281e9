"""Prints a class, and checks that the printed code defines the same class."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Iterator
from itertools import groupby
from types import FunctionType
from typing import Any, cast

from structominer.document import Document
from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.computed import computed
from structominer.fields.description import children_of, describe
from structominer.fields.processors import Processor
from structominer.learning.printing.equality import Comparison
from structominer.learning.printing.fields import Entry, FieldWriter, decorated, is_plain_name
from structominer.learning.printing.layout import INDENT, Group, String, flat, lay_out, quoted
from structominer.learning.printing.module import ModuleWriter, Unprintable
from structominer.meta import Meta


def to_source(cls: type[Document]) -> str:
    """A module that defines the class, with its inherited fields written out.

    Raises:
        SchemaError: Some part cannot be written so that it behaves the same.
    """
    if not (isinstance(cls, type) and issubclass(cls, Document)):
        raise SchemaError(f"to_source takes a Document class, not {cls!r}")
    try:
        _check_only_fields(cls)
        text = _module_source(cls)
        _check_same(cls, text)
    except Unprintable as error:
        raise SchemaError(f"{cls.__name__} cannot be printed: {error}") from None
    return text


def field_source(field: Field[Any], name: str | None = None) -> str:
    """The call that makes one field or, given a name, its line in a class, without the indent.

    Raises:
        SchemaError: The field has decorated processors, or a part with no source.
    """
    try:
        if any(True for _ in _hooks(field, "")):
            raise Unprintable("it has decorated processors; print its class with to_source")
        expression = FieldWriter(ModuleWriter(), Meta()).expression(field)
        _check_same(holder := type("Page", (Document,), {"value": field}), _module_source(holder))
    except Unprintable as error:
        raise SchemaError(f"{field!r} cannot be printed: {error}") from None
    return textwrap.dedent(lay_out(expression, f"{name} = " if name else "", indent=INDENT))


def _module_source(cls: type[Document]) -> str:
    if not is_plain_name(cls.__name__):
        raise Unprintable("its name is not a Python name")
    module = ModuleWriter(cls.__module__)
    module.name_of(Document)
    declared = describe(cls)
    writer = FieldWriter(module, declared.meta)
    fields: dict[str, Group] = {}
    methods: dict[str, str] = {}
    for name, info in declared.fields.items():
        try:
            if isinstance(info.function, FunctionType) and info.function.__name__ == name:
                method = f"@{module.name_of(computed)}\n{module.function_source(info.function)}"
                methods[name] = textwrap.indent(method, INDENT)
            else:
                fields[name] = writer.expression(info.definition)
        except Unprintable as error:
            raise Unprintable(f"in the field {name!r}, {error}") from None
    hooks = [h for name, info in declared.fields.items() for h in _hooks(info.definition, name)]
    blocks = [_hook_source(module, target, processor) for target, processor in hooks]
    meta = {k: v for k, v in declared.meta._asdict().items() if v != getattr(Meta(), k)}
    options = [lay_out(module.expression(v), f"{k} = ", "", INDENT * 2) for k, v in meta.items()]
    if options:
        blocks.append("\n".join([f"{INDENT}class Meta:", *options]))
    if all(is_plain_name(name) and name not in module.names for name in fields):
        definition = _class_statement(cls, fields, methods, blocks)
    elif blocks or methods:
        raise Unprintable("it has functions or a Meta, and a field name that a class cannot hold")
    else:
        definition = _type_call(cls, fields)
    is_class = definition.startswith("class ") or module.functions
    gap = "\n\n\n" if is_class else "\n\n"
    return module.preamble() + gap + "\n\n\n".join([*module.functions, definition]) + "\n"


def _class_statement(
    cls: type[Document], fields: dict[str, Group], methods: dict[str, str], blocks: list[str]
) -> str:
    paragraphs = [_docstring(cls)]
    for is_method, names in groupby(describe(cls).fields, methods.__contains__):
        if is_method:
            paragraphs += [methods[name] for name in names]
        else:
            paragraphs.append("\n".join(_assignment(name, fields[name]) for name in names))
    body = "\n\n".join(filter(None, [*paragraphs, *blocks]))
    return f"class {cls.__name__}(Document):\n{body or INDENT + 'pass'}"


def _assignment(name: str, field: Group) -> str:
    first, *rest = lay_out(field, f"{name} = ", indent=INDENT).split("\n")
    # Linters refuse names that look like digits, but the name is the user's key.
    if name in ("l", "I", "O"):
        first += "  # noqa: E741"
    return "\n".join([first, *rest])


def _docstring(cls: type) -> str:
    text = inspect.cleandoc(vars(cls).get("__doc__") or "")
    if not text or not text.replace("\n", "").isprintable():
        return ""
    escaped = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    ending = "\n" if "\n" in text else " " * text.endswith('"')
    return textwrap.indent(f'"""{escaped}{ending}"""', INDENT)


def _type_call(cls: type[Document], fields: dict[str, Group]) -> str:
    """For names such as `unit price`, which a class statement cannot hold."""
    members: list[Entry] = [(f"{quoted(name)}: ", field) for name, field in fields.items()]
    body = Group("{", [('"__module__": ', "__name__"), *members], "}", True)
    entries: list[Entry] = [("", String(cls.__name__)), ("", "(Document,)"), ("", body)]
    return lay_out(Group("type(", entries, ")"), f"{cls.__name__} = ")


def _hooks(field: Field[Any], path: str) -> Iterator[tuple[str, Processor]]:
    """Each decorated processor, with the expression for its field."""
    for name, part in children_of(field).items():
        is_attribute = is_plain_name(name) and name[0] != "_" and not hasattr(type(field), name)
        # The children of a list's record are reached through the list.
        is_skipped = (
            isinstance(field, Collection) and name == "item" and describe(part).kind == "record"
        )
        step = f".{name}" if is_attribute else f"({quoted(name)})"
        for target, processor in _hooks(part, path + step):
            below = target.removeprefix(path + step)
            is_clear = is_skipped and below and not below.startswith((".item", ".key"))
            yield (path + below if is_clear else target), processor
    yield from ((path, processor) for processor in decorated(field))


def _hook_source(module: ModuleWriter, target: str, processor: Processor) -> str:
    function = processor.function
    if isinstance(function, FunctionType) and function.__name__ != "<lambda>":
        text = f"@{target}.{processor.kind}\n{module.function_source(function)}"
    else:
        text = f"{target}.{processor.kind}({flat(module.expression(function))})"
    return textwrap.indent(text, INDENT)


def _check_only_fields(cls: type[Document]) -> None:
    """Raise if the class has methods or other attributes, which printing would lose."""
    # A copy, since the garbage collector empties the namespace of a class that nothing holds.
    bare = set(vars(type("Bare", (Document,), {"value": None})))
    fields = describe(cls).fields
    hooks = {id(p.function) for f in fields.values() for d in f.walk() for p in d.processors}
    for base in (base for base in cls.__mro__ if base not in Document.__mro__):
        for name, value in vars(base).items():
            is_known = name in bare or name in fields or name.startswith("_structominer")
            is_hook = id(getattr(value, "__func__", value)) in hooks
            is_removed = getattr(cls, name, None) is None
            is_part = isinstance(value, Field) or name == "Meta"
            is_inert = name.startswith("__") and not callable(value)
            if not (is_known or is_hook or is_removed or is_part or is_inert):
                raise Unprintable(f"{name} is not a field or a processor")


def _check_same(cls: type[Document], text: str) -> None:
    namespace: dict[str, Any] = {"__name__": "printed"}
    try:
        exec(compile(text, "<printed>", "exec", dont_inherit=True), namespace)
    except Exception as error:
        raise Unprintable(f"its source would raise {type(error).__name__}: {error}") from None
    ours, printed = describe(cls), describe(cast("type[Document]", namespace[cls.__name__]))
    if list(printed.fields) != list(ours.fields) or printed.meta != ours.meta:
        raise Unprintable("its source would define other fields or options")
    for name, info in ours.fields.items():
        if not Comparison().same(info.definition, printed.fields[name].definition):
            raise Unprintable(f"the field {name!r} holds something that its source would not")
