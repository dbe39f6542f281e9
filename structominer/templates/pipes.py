"""The functions that every pattern can pipe a capture through."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from structominer.analysis.visibility import visible_text
from structominer.templates.markup import TAG, parse_fragment
from structominer.values.text import collapse

_TAG = re.compile(TAG)


def _for_each_text(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let the function follow a split, by applying it to each piece."""

    @wraps(function)
    def apply(value: Any, *arguments: Any) -> Any:
        if isinstance(value, list):
            return [apply(piece, *arguments) for piece in value]
        return function(value, *arguments)

    return apply


@_for_each_text
def trim(text: str) -> str:
    return text.strip()


@_for_each_text
def remove_tags(text: str) -> str:
    return _TAG.sub("", text)


@_for_each_text
def clean_html(text: str) -> str:
    return visible_text(parse_fragment(text)) if "<" in text or "&" in text else collapse(text)


@_for_each_text
def split_by(text: str, separator: str) -> list[str]:
    return [piece.strip() for piece in text.split(separator)] if text else []


@_for_each_text
def split_by_tags(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _TAG.split(text))))


KEEP_MARKUP = (trim, remove_tags, split_by, split_by_tags)
"""The pipes whose result is still HTML, with its entities."""

PIPES = {pipe.__name__: pipe for pipe in (*KEEP_MARKUP, clean_html)}
