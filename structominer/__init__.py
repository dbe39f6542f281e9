"""Declarative scraping: declare what a page holds, get typed and checked Python values."""

import re as _re
from importlib import import_module as _import_module

# Each module is loaded when one of its names is first used, so that a program starts quickly.
_stub = __loader__.get_data(__file__.rpartition(".")[0] + ".pyi").decode()
_MODULES = {name: module for module, name in _re.findall(r"from (\S+) import \(?\s*(\w+)", _stub)}

__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'structominer' has no attribute {name!r}")
    globals()[name] = getattr(_import_module(_MODULES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
