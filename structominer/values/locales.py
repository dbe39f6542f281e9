"""Locales, from an option or from a page's `lang`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from babel import Locale

# A callable looks the locale up on demand: call it only when the text is really ambiguous.
LocaleHint: TypeAlias = str | Callable[[], str | None] | None

_NO_LANGUAGE = frozenset({"und", "mul", "zxx", "mis"})
_RENAMED = {"in": "id", "iw": "he", "tl": "fil"}


def locale_name(hint: LocaleHint) -> str | None:
    """The name that a hint stands for, as it was written."""
    return hint() if callable(hint) else hint


def language_and_territory(hint: LocaleHint) -> tuple[str, str]:
    """`("pt", "BR")` for `pt-br`, without loading Babel. What the locale does not say is empty."""
    return _subtags(locale_name(hint) or "")


def is_english(hint: LocaleHint) -> bool:
    """Whether the locale is English or unknown, so that Babel need not be loaded for its words."""
    return language_and_territory(hint)[0] in ("", "en")


@lru_cache(maxsize=256)
def _subtags(name: str) -> tuple[str, str]:
    language, *rest = name.strip().lower().replace("-", "_").split("_")
    if len(language) not in (2, 3) or language in _NO_LANGUAGE:
        return "", ""
    territory = next((subtag for subtag in rest[:2] if len(subtag) == 2), "")
    return _RENAMED.get(language, language), territory.upper()


def load_locale(hint: LocaleHint) -> Locale | None:
    """The locale of `de`, `de-DE` or `de_DE`, in any letter case. Junk gives `None`."""
    name = locale_name(hint)
    return _load(name) if name else None


@lru_cache(maxsize=256)
def _load(name: str) -> Locale | None:
    from babel import Locale, UnknownLocaleError

    subtags = name.strip().lower().replace("-", "_").split("_")[:3]
    if len(subtags[0]) not in (2, 3) or subtags[0] in _NO_LANGUAGE:
        return None
    while subtags:
        try:
            return Locale.parse("_".join(subtags))
        except (ValueError, UnknownLocaleError):
            subtags.pop()  # The language of `de-XX` is still known.
    return None
