"""Reads a page's meta tags and JSON-LD: its dates, address, title and locale."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property, lru_cache
from html import unescape
from itertools import chain
from typing import TYPE_CHECKING, Any

from structominer.analysis.headings import LONGEST_TITLE, letters
from structominer.dates.evidence import (
    CREATION,
    GENERIC_TAG,
    NAMED_TAG,
    SERVER_STAMP,
    DateCandidate,
    DateLabel,
    candidates_for,
)
from structominer.dates.reading import DateReader
from structominer.dates.vocabulary import DATE_KEY_WORDS, label_before, meaning_of_key
from structominer.embedded.scripts import JsonBlock, json_ld_scripts
from structominer.page import Page
from structominer.pruning import Plan
from structominer.pruning.sets import ELEMENTS
from structominer.values.dates import read_iso
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner

_KEY_ATTRIBUTES = ("property", "name", "itemprop", "http-equiv")
_DESCRIPTIVE_KEYS = frozenset(
    """og:url twitter:url og:title og:site_name og:type og:locale content-language description
    og:description""".split()  # noqa: SIM905
)
_STANDARD_KEYS = (
    "article:published_time",
    "article:modified_time",
    "datepublished",
    "datemodified",
)
_PROPERTIES: dict[str, DateLabel] = {
    "datePublished": "published",
    "dateCreated": "published",
    "uploadDate": "published",
    "datePosted": "published",
    "dateModified": "updated",
}
_ARTICLE = re.compile(r"article|posting|report|recipe|^news|^blog$|howto|question", re.IGNORECASE)
_PAGE = re.compile(r"page|gallery|creativework|review|episode", re.IGNORECASE)
_NOT_THE_PAGE = re.compile(
    r"comment|answer|imageobject|website|organi[sz]ation|person|event|book|movie|product",
    re.IGNORECASE,
)
_OTHER_ITEM = "other item in JSON-LD"
_HOST = re.compile(r"(?:https?:)?//([^/:?#]+)", re.IGNORECASE)
_FRONT_PAGE = re.compile(r"(?:(?:https?:)?//[^/?]+)?(?:/[a-z]{2})?/?(?:index\.\w+)?")
_DOMAINS_OF_NO_COUNTRY = ("ai", "cc", "co", "fm", "gg", "io", "me", "sh", "to", "tv", "ws")
_PARTS_OF_SUMMARY = re.compile(r" [-|:·•] |[()]")
_PLACE = re.compile(r"(?:.{1,28}, )?")


def _plan(planner: Planner) -> None:
    sets, keys = planner.sets, (*DATE_KEY_WORDS, *sorted(_DESCRIPTIVE_KEYS))
    planner.keep.subtrees |= {
        sets.named("title"),
        sets.with_attribute(sets.named("script"), "type", ("ld+json",)),
    }
    planner.keep.shells |= {
        *(sets.with_attribute(sets.named("meta"), name, keys) for name in _KEY_ATTRIBUTES),
        sets.with_attribute(sets.named("link"), "rel", ("canonical", "amphtml")),
        sets.with_attribute(ELEMENTS, "itemtype", ("/product",)),
        sets.with_attribute(sets.named("time"), "datetime", (":",)),
    }


_READS = Plan.for_sets(_plan)


class Metadata:
    def __init__(self, page: Page, locale: str | None) -> None:
        self._page = page = page.pruned(_READS)
        self._values: dict[str, str] = {}
        self._dated_tags: list[tuple[str, str, Element]] = []
        for element in page.root.iter("meta", "link", "title"):
            if element.tag == "meta":
                self._note(element)
            elif element.tag == "title":
                self._values.setdefault("<title>", element.text or "")
            else:
                self._values.setdefault(
                    f"<{element.get('rel', '').lower()}>", element.get("href", "")
                )
        self._nodes: dict[bool, list[dict[str, Any]]] = {True: [], False: []}
        """The JSON-LD nodes, by whether they are in the head."""
        for script, blocks in json_ld_scripts(page).items():
            self._nodes[_is_in_head(script)] += _top_nodes(blocks)
        self.addresses = [page.url] if page.url else []
        self.addresses += self._stated("<canonical>", "og:url", "twitter:url", "<amphtml>")
        self.titles = self._stated("<title>", "og:title")
        self.reader = DateReader(locale or self._stated_locale(), is_certain=bool(locale))

    @property
    def site_names(self) -> list[str]:
        return [*self._stated("og:site_name"), self._host()]

    @property
    def is_front_page(self) -> bool:
        return bool(self.addresses and _FRONT_PAGE.fullmatch(self.addresses[0]))

    @property
    def country(self) -> str | None:
        """The country of the page's domain, in lower case."""
        ending = self._host().rpartition(".")[2]
        is_country = len(ending) == 2 and ending not in _DOMAINS_OF_NO_COUNTRY
        return ending.replace("uk", "gb") if is_country else None

    @cached_property
    def is_product(self) -> bool:
        nodes = chain(*self._nodes.values())
        types = str([self._values.get("og:type"), *(node.get("@type") for node in nodes)])
        if _ARTICLE.search(types):
            return False
        return "product" in types.lower() or any(
            "/Product" in element.get("itemtype", "") for element in self._page.root.iter("*")
        )

    @cached_property
    def title_keys(self) -> list[str]:
        return [letters(title.strip()[:LONGEST_TITLE]) for title in self.titles]

    def _stated_locale(self) -> str | None:
        """The page's locale. A plain `en` gets the domain's territory, as `en_gb` for `.uk`."""
        names = [self._page.language(), *self._stated("og:locale", "content-language")]
        stated = [name for name in names if name]
        for name in stated:
            if name.lower() != "en":
                return name
        if country := self.country:
            return f"en_{country}"
        return stated[0] if stated else None

    def candidates(self, in_head: bool) -> Iterator[DateCandidate]:
        """The dates in the meta tags and JSON-LD of the head, or else of the rest of the page."""
        for attribute, key, meta in self._dated_tags:
            value = meta.get("content") or meta.get("value", "")
            if _is_in_head(meta) == in_head and (written := self.reader.stamp(value)):
                label = meaning_of_key(key)[1]
                features = [_kind_of_tag(attribute, key, label)]
                if "creat" in key:
                    features.append(CREATION)
                yield from candidates_for(written, "metadata", label, f"meta {key!r}", features)
        nodes = [node for node in self._nodes[in_head] if not _PROPERTIES.keys().isdisjoint(node)]
        others = self._other_headlines(nodes)
        for node in nodes:
            if kind := _kind_of_node(str(node.get("@type", ""))):
                is_other = str(node.get("headline")) in others
                features = [kind, "under another headline"] if is_other else [kind]
                if kind == _OTHER_ITEM and self.is_product:
                    features.append("another item on a product's page")
                yield from self._from_node(node, features)

    def local_times(self) -> Iterator[datetime]:
        """The moments of the `time` elements that state an offset from UTC."""
        moments = (read_iso(time.get("datetime", "")) for time in self._page.root.iter("time"))
        return (moment for moment in moments if moment and moment.utcoffset())

    def summary_candidates(self) -> Iterator[DateCandidate]:
        """A date that stands apart in a title or description: "Bridge reopens | 3 March 2020"."""
        from structominer.values.date_mentions import normalize

        for summary in dict.fromkeys(self.titles + self._stated("description", "og:description")):
            for part in _PARTS_OF_SUMMARY.split(normalize(summary)):
                for mention, written in self.reader.dates_in(part):
                    before, after = part[: mention.start], part[mention.end :]
                    is_apart = _PLACE.fullmatch(before) or label_before(before[-20:]) == "published"
                    if is_apart and not after[1:2].islower():
                        origin = "the title or description"
                        yield from candidates_for(written, "text", None, origin, [f"in {origin}"])

    def _from_node(self, node: dict[str, Any], features: list[str]) -> Iterator[DateCandidate]:
        for key, label in _PROPERTIES.items():
            if not (value := node.get(key)):
                continue
            value = value[0] if isinstance(value, list) else value
            value = value.get("@value") if isinstance(value, dict) else value
            if isinstance(value, str | int) and (
                written := self.reader.stamp(unescape(str(value)))
            ):
                own = [*features, CREATION] if key == "dateCreated" else features
                yield from candidates_for(written, "metadata", label, f"JSON-LD {key}", own)

    def _other_headlines(self, nodes: list[dict[str, Any]]) -> set[str]:
        """If one of several headlines is the page's title, the rest."""
        headlines = {str(node["headline"]) for node in nodes if node.get("headline")}
        if len(headlines) < 2:
            return set()
        title = "\n".join(self.title_keys)
        others = {text for text in headlines if letters(unescape(text))[:30] not in title}
        return set() if others == headlines else others

    def _note(self, meta: Element) -> None:
        for attribute, key in meta.items():
            if attribute not in _KEY_ATTRIBUTES:
                continue
            key = key.lower()
            if key in _DESCRIPTIVE_KEYS:
                self._values.setdefault(key, meta.get("content", ""))
            # Microdata in the body may be about any item, so it is weighed by its place.
            elif meaning_of_key(key)[0] and (attribute != "itemprop" or _is_top_level(meta)):
                self._dated_tags.append((attribute, key, meta))

    def _stated(self, *keys: str) -> list[str]:
        return [value for key in keys if (value := self._values.get(key))]

    def _host(self) -> str:
        found = self.addresses and _HOST.match(self.addresses[0])
        return found[1].lower() if found else ""


def _kind_of_tag(attribute: str, key: str, label: DateLabel) -> str:
    if key in _STANDARD_KEYS:
        return "standard meta tag"
    if attribute == "http-equiv" and label == "updated":
        return SERVER_STAMP
    return NAMED_TAG if label and key != "last-modified" else GENERIC_TAG


@lru_cache(maxsize=256)
def _kind_of_node(types: str) -> str | None:
    if _ARTICLE.search(types):
        return "article in JSON-LD"
    if _NOT_THE_PAGE.search(types):
        return None
    return "page in JSON-LD" if _PAGE.search(types) else _OTHER_ITEM


def _top_nodes(blocks: list[JsonBlock]) -> list[dict[str, Any]]:
    """The JSON-LD nodes that describe the page itself, and not its comments, images or lists.

    A `JsonLdGraph` gives the same dates, but reads every nested node and so slows the search.
    """
    nodes, waiting = [], [block.value for block in blocks]
    for item in waiting:
        if isinstance(item, dict):
            nodes.append(item)
            waiting += [item[k] for k in ("@graph", "mainEntity", "mainEntityOfPage") if k in item]
        elif isinstance(item, list):
            waiting += item
    return nodes


def _is_in_head(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag == "head"


def _is_top_level(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag in ("head", "body")
