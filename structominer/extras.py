"""Optional dependencies, and what to install if one is missing."""

from __future__ import annotations

from importlib.util import find_spec

from structominer.errors import StructominerError


class MissingExtra(StructominerError, ImportError):
    """A feature needs a package that is not installed."""


def require(extra: str, *packages: str) -> None:
    """Raise `MissingExtra` unless the top-level packages of an extra can be imported."""
    for package in packages:
        if find_spec(package) is None:
            raise MissingExtra(
                f"this needs {package}, which comes with the {extra!r} extra: run "
                f"pip install '.[{extra}]' in structominer's folder, or "
                f"pip install 'structominer[{extra}] @ git+URL' with its repository's URL"
            )
