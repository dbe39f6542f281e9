"""Collects the dates that a page states for programs: in meta tags and JSON-LD."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from structominer.dates.address import from_address
from structominer.dates.evidence import Candidate, Label, candidates_for
from structominer.dates.headline import letters
from structominer.dates.keys import DATE_KEY_WORDS, STANDARD_KEYS, meaning_of_key
from structominer.dates.stamps import read_stamp
from structominer.embedded.json_ld import JSON_LD_SCRIPTS, read_json_ld
from structominer.page import Page
from structominer.pruning import Plan
from structominer.values.dates import read_iso
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

_KEY_ATTRIBUTES = frozenset({"property", "name", "itemprop", "http-equiv"})
_OTHER_KEYS = frozenset(
    {
        "og:url",
        "twitter:url",
        "og:title",
        "og:site_name",
        "og:type",
        "og:locale",
        "content-language",
    }
)
_KEY_WORDS = "|".join([*DATE_KEY_WORDS, *sorted(_OTHER_KEYS)])
_VIEW = Plan.for_xpaths(
    *(f"//meta[re:test(@{name}, '{_KEY_WORDS}', 'i')]" for name in sorted(_KEY_ATTRIBUTES)),
    "//title",
    "//link[re:test(@rel, 'canonical', 'i')]",
    "//time/@datetime",
    "//*[contains(@itemtype, '/Product')]/@itemtype",
    JSON_LD_SCRIPTS,
)
_HOST = re.compile(r"(?:https?:)?//([^/:?#]+)", re.IGNORECASE)
_FRONT_PAGE = re.compile(r"(?:(?:https?:)?//[^/?]+)?(?:/[a-z]{2})?/?(?:index\.\w+)?")
_DOMAINS_OF_NO_COUNTRY = frozenset(
    {"ai", "cc", "co", "fm", "gg", "io", "me", "sh", "to", "tv", "ws"}
)
_MOST_STATED = 100
_TIMES_TRIED = 10
_LONGEST_NAME = 60
# The hours in UTC at which it is the same day in all the places that publish in a language.
_SAME_DAY_HOURS = {
    language: hours
    for hours, languages in {
        range(
            6, 21
        ): "de it nl pl cs sk hu sv da no nb fi ro bg el hr sl sr bs sq uk tr ca et lv lt",
        range(6, 15): "ja ko zh id th vi hi bn fa ar he",
        range(8, 20): "es fr pt",
    }.items()
    for language in languages.split()
}
# Many sites elsewhere keep these locales as a default, so only fast mode believes them.
_LIKELY_SAME_DAY_HOURS = {"en_us": range(8, 24), "en_gb": range(6, 23)}
_PROPERTIES: dict[str, Label] = {
    "datePublished": "published",
    "dateCreated": "published",
    "uploadDate": "published",
    "datePosted": "published",
    "dateModified": "updated",
}
_ARTICLE = re.compile(r"article|posting|report|recipe|^news|^blog$|howto|question", re.IGNORECASE)
_PAGE = re.compile(r"page|creativework|review|episode", re.IGNORECASE)
_NOT_THE_PAGE = re.compile(
    r"comment|answer|image|website|organi[sz]ation|person|event|book|movie|product", re.IGNORECASE
)


class Header:
    """What a page says of itself outside its text."""

    def __init__(self, page: Page, locale: str | None) -> None:
        self._page = page = page.pruned(_VIEW)
        self._locale = locale
        self._values: dict[str, str] = {}
        self._stamps: list[tuple[str, str, bool]] = []
        for element in page.root.iter("meta", "link", "title"):
            if element.tag == "meta":
                self._note(element)
            elif element.tag == "title":
                self._values.setdefault("<title>", element.text or "")
            elif element.get("rel", "").lower() == "canonical":
                self._values.setdefault("<canonical>", element.get("href", ""))
        self._nodes = _top_nodes(read_json_ld(page))
        self.addresses = [page.url] if page.url else []
        self.addresses += self._stated("<canonical>", "og:url", "twitter:url")

    @property
    def titles(self) -> list[str]:
        return self._stated("<title>", "og:title")

    @property
    def site_name(self) -> str:
        """The site's name and its host."""
        names = [name for name in self._stated("og:site_name") if len(name) <= _LONGEST_NAME]
        return " ".join([*names, self._host()])

    @property
    def is_front_page(self) -> bool:
        return bool(self.addresses and _FRONT_PAGE.fullmatch(self.addresses[0]))

    def weigh(self, candidate: Candidate) -> Candidate:
        """The candidate, with what the kind of page says of it. Shops show many other dates."""
        kind = candidate.kind
        is_vague = not candidate.label or kind == "script" or "one of a list" in candidate.reasons
        if is_vague and kind != "url" and self._is_about_product:
            candidate.note("vague on a product's page")
        return candidate

    @cached_property
    def _is_about_product(self) -> bool:
        types = str([self._values.get("og:type"), *(node.get("@type") for node in self._nodes)])
        if _ARTICLE.search(types):
            return False
        return "product" in types.lower() or any(
            "/Product" in element.get("itemtype", "") for element in self._page.root.iter("*")
        )

    def locale(self) -> str | None:
        """The page's locale. Bare English takes the territory of a country's domain."""
        if self._locale:
            return self._locale
        names = [self._page.language(), *self._stated("og:locale", "content-language")]
        stated = [name for name in names if name]
        for name in stated:
            if name.lower() != "en":
                return name
        country = self._host().rpartition(".")[2]
        if len(country) == 2 and country not in _DOMAINS_OF_NO_COUNTRY:
            return f"en_{'gb' if country == 'uk' else country}"
        return stated[0] if stated else None

    def candidates(self) -> list[Candidate]:
        found: list[Candidate] = []
        for key, value, is_from_server in self._stamps[:_MOST_STATED]:
            found += _from_meta(key, value, is_from_server, self.locale)
        dated = [node for node in self._nodes if not _PROPERTIES.keys().isdisjoint(node)]
        others = self._about_other_pages(dated) if len(dated) > 1 else ()
        for index, node in enumerate(dated[:_MOST_STATED]):
            doubts = ["under another headline"] if index in others else []
            found += _from_json_ld(node, self.locale, doubts)
        return found

    def days_in_addresses(self) -> list[Candidate]:
        return [
            found for address in dict.fromkeys(self.addresses) for found in from_address(address)
        ]

    def is_local_day(self, stamp: Candidate, trusts_territory: bool) -> bool:
        """Whether a stamp in UTC has the publisher's day, by another stamp or by the language."""
        moment = stamp.reading.moment
        assert moment is not None
        for element in islice(self._page.root.iter("time"), _TIMES_TRIED):
            other = read_iso(element.get("datetime", ""))
            if other and other.utcoffset() and abs(other - moment) < timedelta(minutes=1):
                return other.date() == stamp.day
        locale = (self.locale() or "").lower().replace("-", "_")
        likely = _LIKELY_SAME_DAY_HOURS.get(locale, ()) if trusts_territory else ()
        return moment.hour in _SAME_DAY_HOURS.get(locale[:2], likely)

    def _about_other_pages(self, nodes: list[dict[str, Any]]) -> set[int]:
        """Of several articles, those whose headline is not in the title, if another's is."""
        headlines = {i: str(node["headline"]) for i, node in enumerate(nodes) if "headline" in node}
        if len(headlines) < 2:
            return set()
        title = letters(" ".join(self.titles))
        others = {i for i, text in headlines.items() if letters(_unescaped(text))[:30] not in title}
        return others if len(others) < len(headlines) else set()

    def _note(self, meta: Element) -> None:
        for attribute, key in meta.items():
            if attribute not in _KEY_ATTRIBUTES:
                continue
            key = key.lower()
            if key in _OTHER_KEYS:
                self._values.setdefault(key, meta.get("content", ""))
            # Microdata in the body may be about any item, so it is weighed by its place.
            elif meaning_of_key(key)[0] and (attribute != "itemprop" or _is_top_level(meta)):
                value = meta.get("content") or meta.get("value", "")
                self._stamps.append((key, value, attribute == "http-equiv"))

    def _stated(self, *keys: str) -> list[str]:
        return [value for key in keys if (value := self._values.get(key))]

    def _host(self) -> str:
        found = self.addresses and _HOST.match(self.addresses[0])
        return found[1].lower() if found else ""


def _is_top_level(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag in ("head", "body")


def _from_meta(key: str, value: str, is_from_server: bool, locale: LocaleHint) -> list[Candidate]:
    if not (reading := read_stamp(value, locale)):
        return []
    label = meaning_of_key(key)[1]
    if key in STANDARD_KEYS:
        reasons = ["standard meta tag"]
    elif is_from_server and label == "updated":
        reasons = ["server stamp"]
    else:
        reasons = ["named meta tag" if label and key != "last-modified" else "generic meta tag"]
    if "creat" in key:
        reasons.append("creation, not publication")
    return candidates_for(reading, "meta", label, f"meta {key!r}", *reasons)


def _from_json_ld(
    node: dict[str, Any], locale: LocaleHint, doubts: list[str]
) -> Iterator[Candidate]:
    if not (reason := _reason_for_types(str(node.get("@type", ""))[:200])):
        return
    for key, label in _PROPERTIES.items():
        if not (value := node.get(key)):
            continue
        value = value[0] if isinstance(value, list) else value
        value = value.get("@value") if isinstance(value, dict) else value
        if isinstance(value, str | int) and (reading := read_stamp(_unescaped(str(value)), locale)):
            extra = ["creation, not publication"] if key == "dateCreated" else []
            yield from candidates_for(
                reading, "json-ld", label, f"JSON-LD {key}", reason, *extra, *doubts
            )


@lru_cache(maxsize=256)
def _reason_for_types(types: str) -> str | None:
    if _ARTICLE.search(types):
        return "article in JSON-LD"
    if _NOT_THE_PAGE.search(types):
        return None
    return "page in JSON-LD" if _PAGE.search(types) else "other item in JSON-LD"


def _unescaped(text: str) -> str:
    if "&" not in text:
        return text
    from html import unescape

    return unescape(text)


def _top_nodes(blocks: list[Any]) -> list[dict[str, Any]]:
    """The nodes that describe the page itself, and not its comments, images or lists."""
    nodes, waiting = [], list(blocks)
    for item in waiting:
        if isinstance(item, dict):
            nodes.append(item)
            for key in ("@graph", "mainEntity", "mainEntityOfPage"):
                if key in item:
                    waiting.append(item[key])
        elif isinstance(item, list):
            waiting += item
    return nodes
