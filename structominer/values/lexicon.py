"""Looks up CLDR's words and phrases, in the page's language first and then in common ones."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Generic, TypeVar

from structominer.values.cldr import cldr_table
from structominer.values.locales import LocaleHint, is_english, language_and_territory, load_locale

if TYPE_CHECKING:
    from babel import Locale

T = TypeVar("T", int, str)

START_LENGTH = 5

_IGNORED = re.compile(
    r"[\u0300-\u036f\u064b-\u0655\u093c\u09bc\u180e\u200b-\u200f\s.,:()\[\]॰׳'’\u2010-\u2015-]"
)
# Letters that are written either way: Arabic and Persian forms, long and short vowels.
_VARIANTS = str.maketrans("ıكيىةীী", "iکییهিি")
# Hindi writes a nasal before a consonant as a half letter or as a dot.
_HALF_NASAL = re.compile("[ङञणनम]्(?=[क-भ])")
LETTER = r"[^\s\d\0-@\[-`{-~·•«»“”„…、。،]"
_LETTERS = re.compile(f"{LETTER}+")
_OUTSIDE_PHRASES = re.compile(r"[\d\0|;]")


@lru_cache(maxsize=8192)
def fold(phrase: str) -> str:
    """A phrase without the case, accents, marks and spaces in which its spellings differ."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", phrase).casefold())
    return bare if bare.isascii() else _HALF_NASAL.sub("ं", bare.translate(_VARIANTS))


def is_unspaced(text: str) -> bool:
    """Whether a text starts in a script that has no spaces between words, such as Chinese."""
    return "\u3040" <= text < "\ud7b0" or "\u0e00" <= text < "\u10a0" or "\u1780" <= text < "\u1800"


def leading_phrases(text: str) -> list[str]:
    """The runs of whole words that a text starts with, longest first, with and without a dot."""
    text = _OUTSIDE_PHRASES.split(text, maxsplit=1)[0]
    phrases = []
    for _, end in reversed(_words(text)):
        phrases += [text[: end + 1], text[:end]] if text.startswith(".", end) else [text[:end]]
    return phrases


def trailing_phrases(text: str) -> list[str]:
    """The runs of whole words that a text ends with, longest first."""
    text = _OUTSIDE_PHRASES.split(text)[-1]
    return [text[start:] for start, _ in _words(text)]


def _words(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. In a script without spaces, each letter may be one."""
    spans: list[tuple[int, int]] = []
    for run in _LETTERS.finditer(text):
        start, end = run.span()
        inside = () if run[0].isascii() else range(start + 1, end)
        cuts = [at for at in inside if is_unspaced(text[at - 1]) or is_unspaced(text[at])]
        spans += pairwise([start, *cuts, end])
    return spans


def index(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    """The meanings of each phrase, by its folded spelling."""
    meanings: dict[str, set[T]] = {}
    for phrase, meaning in pairs:
        if key := fold(phrase):
            meanings.setdefault(key, set()).add(meaning)
    return {key: sorted(found) for key, found in meanings.items()}


class Lexicon(Generic[T]):
    """One kind of CLDR's phrases, such as the names of day periods, with their meanings.

    English and the common languages are indexed ahead of time, in the table called `name`. Any
    other language is indexed when a page in it is met. `extras` are spellings that CLDR lacks.
    """

    def __init__(
        self,
        name: str,
        phrases_of: Callable[[Locale], Iterable[tuple[str, T]]],
        extras: Iterable[tuple[str, T]] = (),
    ) -> None:
        self.name = name
        self.phrases_of: Callable[[Locale], Iterable[tuple[str, T]]] = phrases_of
        self._extras: Mapping[str, Sequence[T]] = index(extras)
        self._by_locale: dict[Locale, Mapping[str, Sequence[T]]] = {}

    def local(self, key: str, hint: LocaleHint) -> Sequence[T]:
        """The meanings of a folded phrase in the locale's language, or else in English."""
        is_foreign = not (key.isascii() and is_english(hint))
        own = self.own(key, hint) if is_foreign else ()
        return own or self._extras.get(key) or cldr_table(self.name)["english"].get(key, ())

    def own(self, key: str, hint: LocaleHint) -> Sequence[T]:
        """The meanings of a folded phrase in exactly this locale."""
        # Most words start like none of the phrases, and need not wait for Babel.
        starts = cldr_table(self.name).get("starts", {}).get(language_and_territory(hint)[0])
        if starts and key[:START_LENGTH] not in starts:
            return ()
        locale = load_locale(hint)
        if locale is None:
            return ()
        if locale not in self._by_locale:
            self._by_locale[locale] = index(self.phrases_of(locale))
        return self._by_locale[locale].get(key, ())

    def common(self, key: str) -> Sequence[T]:
        """The meanings of a folded phrase in all of the common languages."""
        meanings: Sequence[T] = cldr_table(self.name)["common"].get(key, ())
        return meanings

    def meanings(self, phrase: str, hint: LocaleHint) -> Sequence[T]:
        """What a phrase can mean on a page with this locale."""
        key = fold(phrase)
        return self.local(key, hint) or self.common(key)
