"""Locales, from an option or from a page's `lang`."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar

if TYPE_CHECKING:
    from babel import Locale

# A callable looks the locale up on demand: call it only when the text is really ambiguous.
LocaleHint: TypeAlias = str | Callable[[], str | None] | None

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")

_DEPENDS: Any = object()
_NO_LANGUAGE = frozenset({"und", "mul", "zxx", "mis"})
_RENAMED = {"in": "id", "iw": "he", "tl": "fil"}


def locale_name(hint: LocaleHint) -> str | None:
    """The name that a hint stands for, as it was written."""
    return hint() if callable(hint) else hint


class _LocaleNeededError(Exception):
    pass


def _locale_needed() -> NoReturn:
    raise _LocaleNeededError


def cache_by_locale(function: Callable[[Key, LocaleHint], T]) -> Callable[[Key, LocaleHint], T]:
    """Cache a function's results. A page's language is looked up only where they depend on it."""
    in_locale = lru_cache(maxsize=4096)(function)

    @lru_cache(maxsize=4096)
    def on_any_page(key: Key) -> T:
        try:
            return function(key, _locale_needed)
        except _LocaleNeededError:
            return _DEPENDS  # type: ignore[no-any-return]

    @lru_cache(maxsize=4096)
    def on_page(key: Key, language: str | None) -> T:
        return function(key, lambda: language)

    def cached(key: Key, hint: LocaleHint) -> T:
        if not callable(hint):
            return in_locale(key, hint)
        result = on_any_page(key)
        return on_page(key, hint()) if result is _DEPENDS else result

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
