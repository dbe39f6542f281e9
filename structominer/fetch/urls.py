"""Recognizes URLs, and removes their credentials."""

from __future__ import annotations

import re

_URL = re.compile(r"\s*https?://[^\s<>]+\s*", re.IGNORECASE)
# The second form is a password with an unescaped `/`, `?` or `#`, where a port would be.
_CREDENTIALS = re.compile(
    r"\A(\s*+[\w+.-]++://)(?:[^/?#]*@|[^/?#:\[]*+:(?!\d*+(?:[/?#]|\Z)).*@)", re.DOTALL
)


def is_url(text: str) -> bool:
    """Whether the whole text is one http or https address."""
    return bool(_URL.fullmatch(text))


def without_credentials(url: str) -> str:
    """The URL as it may be shown or stored: without `user:password@`."""
    return _CREDENTIALS.sub(r"\1", url)
