"""Locales, from an option or from a page's `lang`."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

if TYPE_CHECKING:
    from babel import Locale

# A callable looks the locale up on demand: call it only when the text is really ambiguous.
LocaleHint: TypeAlias = str | Callable[[], str | None] | None

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")

_CACHE_SIZE = 4096
_UNSEEN: Any = object()
_BY_LANGUAGE = object()
_NO_LANGUAGE = frozenset({"und", "mul", "zxx", "mis"})
_RENAMED = {"in": "id", "iw": "he", "tl": "fil"}


def locale_name(hint: LocaleHint) -> str | None:
    """The name that a hint stands for, as it was written."""
    return hint() if callable(hint) else hint


def cache_by_locale(function: Callable[[Key, LocaleHint], T]) -> Callable[[Key, LocaleHint], T]:
    """Cache a function's results. A page's language is looked up only where they depend on it."""
    in_locale = lru_cache(maxsize=_CACHE_SIZE)(function)
    on_any_page: dict[Key, Any] = {}
    by_language: dict[tuple[Key, str | None], T] = {}

    def compute(key: Key, page_language: Callable[[], str | None]) -> T:
        asked: list[str | None] = []

        def ask() -> str | None:
            asked.append(page_language())
            return asked[0]

        result = function(key, ask)
        if len(on_any_page) + len(by_language) > 2 * _CACHE_SIZE:
            on_any_page.clear()
            by_language.clear()
        on_any_page[key] = _BY_LANGUAGE if asked else result
        if asked:
            by_language[key, asked[0]] = result
        return result

    def cached(key: Key, hint: LocaleHint) -> T:
        if not callable(hint):
            return in_locale(key, hint)
        result: T = on_any_page.get(key, _UNSEEN)
        if result is _BY_LANGUAGE:
            result = by_language.get((key, hint()), _UNSEEN)
        return compute(key, hint) if result is _UNSEEN else result

    return cached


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
