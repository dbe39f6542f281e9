"""Whether the letter in `15K` or `2M` makes a count, or is a part of a name or a measure."""

from __future__ import annotations

import re

# CLDR has no words for what is counted or measured.
_COUNTED = """views followers following subscribers subs likes fans shares comments reviews ratings
votes downloads installs users members visits visitors readers reads plays players listeners
watching impressions clicks hits results posts tweets retweets replies stars points reactions people
population customers contacts students employees steps miles words tokens sold sales bought orders
revenue salary aufrufe abonnenten follower bewertungen einwohner vues abonnés avis habitants vistas
seguidores habitantes visualizaciones suscriptores visualizações inscritos visualizzazioni iscritti
weergaven volgers просмотров подписчиков times forks questions answers karma mitglieder membres"""
_MEASURED = """size length height width depth long tall wide high deep range distance cable cord
hose rope kabel câble cavo cabo länge höhe longueur hauteur largo altura lunghezza"""
# Screens, carats, races and a pension plan.
_NAMES_WITH_K = frozenset("2 2.5 2.7 4 5 5.3 6 8 9 10 14 18 22 24 401".split())  # noqa: SIM905

_COUNTED_WORDS = frozenset(_COUNTED.split())
_MEASURED_WORDS = frozenset(_MEASURED.split())
_NEXT_WORD = re.compile(r" (?:de |di |of |d')?(\w+)")
_PLURAL_NEXT = re.compile(r" (?:[a-z]+ )?[a-z]{2,}[^\W\dsu]s\b")
_WORD = re.compile(r"[^\W\d]{2,}")


def is_followed_by_count_noun(after: str) -> bool:
    word = _NEXT_WORD.match(after)
    return word is not None and word[1].lower() in _COUNTED_WORDS


def is_surely_count(before: str, after: str) -> bool:
    """Whether a number and its letter stand alone, or as in `4K+`, `2M views` and `Likes: 4K`."""
    if after[:1] == "+" or is_followed_by_count_noun(after):
        return True
    label = _WORD.findall(before)
    return label[-1].lower() in _COUNTED_WORDS if label else not _WORD.search(after)


def may_be_no_count(before: str, digits: str, letter: str, after: str) -> bool:
    """Whether the words around leave another meaning open, as in `4K TV` and `Prep 15M`."""
    if is_surely_count(before, after):
        return False
    if letter in "Kk":
        return digits in _NAMES_WITH_K
    if not _MEASURED_WORDS.isdisjoint(_WORD.findall(f"{before} {after}".lower())):
        return True
    return digits.isdecimal() and not _PLURAL_NEXT.match(after)
