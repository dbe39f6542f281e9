"""Judges ids, classes and labels: whether they are stable, and whether they fit a field's name."""

from __future__ import annotations

import re
from functools import lru_cache

from structominer.analysis.regions import PERIPHERAL, Region, own_regions
from structominer.analysis.visibility import is_struck
from structominer.learning import costs
from structominer.values.text import Element

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_TOKENS = re.compile(r"[A-Za-z0-9]+")
_TOOL_PREFIX = re.compile(r"(?:css|sc|jsx|jss|emotion|svelte|astro|ng|ember|yui)[-_\d]|:|_\d")
_STATE = re.compile(
    r"(?:is|has|no|category|tag|status|format)[-_].*"
    r"|(?:.*[-_])?(?:active|selected|current|open|first|last|odd|even|alt|loaded)",
    re.IGNORECASE,
)
_STYLE = re.compile(
    r"-?(?:[mp][trblxyse]?|[whdzu]|text|font|fw|fs|bg|col|flex|grid|gap|align|justify|items|self"
    r"|border|rounded|leading|tracking|space|max|min|float|pull|order|color|size|margin|padding"
    r"|sm|md|lg|xl|xs|inline|overflow|list-(?:none|disc|unstyled))(?:[-_\d].*)?"
    r"|(?:duration|transition|delay|ease|opacity|shadow|cursor|aspect|line-clamp)-.*"
    r"|row|clear\w*|cf|left|right|center|bold|small|large|block|relative|absolute|hidden|italic"
    r"|uppercase|capitalize|underline|container|wrap|wrapper|inner|.*[:\[/!].*",
    re.IGNORECASE,
)
_FILLERS = frozenset({"of", "the", "by", "in", "on", "is", "to", "id", "no"})
_SYNONYMS = [
    {"title", "name", "headline", "heading", "h1"},
    {"author", "byline", "creator", "writer", "by"},
    {"price", "cost", "amount", "msrp"},
    {"date", "published", "posted", "time"},
    {"phone", "tel", "telephone"},
    {"brand", "manufacturer", "make"},
    {"company", "employer", "organization"},
    {"description", "summary"},
    {"image", "photo", "img"},
    {"rating", "stars", "score"},
    {"servings", "serves", "yield", "portions"},
    {"url", "link", "website"},
]


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The words of `recipeIngredient`, `product-price` or `List Price:`, in lower case."""
    return tuple(word.lower() for word in _WORDS.findall(name))


@lru_cache(maxsize=4096)
def name_similarity(field_name: str, name: str) -> float:
    """A negative cost for a name that shares words with the field's name, or else 0."""
    wanted = [word for word in words_of(field_name) if word not in _FILLERS]
    offered = {*words_of(name), name}
    shares = [_share(word, offered) for word in wanted]
    if not any(shares):
        return 0
    added = min(max(len(words_of(name)) - len(wanted), 0), 2)
    gain = costs.SIMILAR_NAME * (max(shares) + sum(shares) / len(shares)) / 2
    return gain + costs.EXTRA_WORD * added


def _share(word: str, offered: set[str]) -> float:
    stem = word.removesuffix("s")[:6]
    if word in offered or (len(stem) > 2 and any(_has_stem(other, stem) for other in offered)):
        return 1
    return 0.8 if any(word in group and group & offered for group in _SYNONYMS) else 0


def _has_stem(word: str, stem: str) -> bool:
    return word.startswith(stem) if len(stem) > 3 else word.removesuffix("s") == stem


@lru_cache(maxsize=4096)
def stable_part(name: str) -> str:
    """The part of an id or class that survives a rebuild: `price-` of `price-1234`, or nothing."""
    if _TOOL_PREFIX.match(name) or _STATE.fullmatch(name):
        return ""
    for token in _TOKENS.finditer(name):
        if number := re.fullmatch(r"([A-Za-z]{4,}|)\d{3,}", token[0]):
            return _if_meaningful(name[: token.start() + len(number[1])])
        follows_module_mark = name[: token.start()].endswith("__")
        if _is_hash(token[0]) or (follows_module_mark and _is_module_hash(token[0])):
            return _if_meaningful(name[: token.start()])
    return name


def _if_meaningful(stem: str) -> str:
    return stem if sum(map(str.isalpha, stem)) > 2 else ""


def _is_hash(token: str) -> bool:
    if len(token) < 5:
        return False
    words = words_of(token)
    fragments = sum(len(word) <= 2 and word not in _FILLERS for word in words)
    has_vowel = re.search("[aeiouy]", token, re.IGNORECASE)
    return not has_vowel or re.search(r"\d{3}", token) is not None or fragments * 5 > len(token) + 2


def _is_module_hash(token: str) -> bool:
    return len(token) <= 6 and not (token.isalpha() and token[1:].islower())


@lru_cache(maxsize=4096)
def is_style(name: str) -> bool:
    """Whether a class says how an element looks, and not what it is."""
    return _STYLE.fullmatch(name) is not None


def peripheral_cost(element: Element) -> float:
    """The cost of an element that is navigation, a sidebar, related items, or struck out."""
    regions = own_regions(element)
    if Region.RELATED in regions or is_struck(element):
        return costs.TEASER
    return 0 if regions.isdisjoint(PERIPHERAL) else costs.PERIPHERAL_REGION
