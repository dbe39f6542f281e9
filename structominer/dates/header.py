"""What a page says of itself outside its text: its dates, address, titles and language."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

from structominer.dates.address import from_address
from structominer.dates.evidence import Candidate
from structominer.dates.headline import letters
from structominer.dates.keys import DATE_KEY_WORDS, meaning_of_key
from structominer.dates.local_days import NEAR_MIDNIGHT, same_day_hours
from structominer.dates.statements import (
    ARTICLE,
    PROPERTIES,
    Node,
    from_json_ld,
    from_meta,
    top_nodes,
    unescaped,
)
from structominer.dates.weights import STANDARD
from structominer.embedded.json_ld import json_ld_scripts
from structominer.page import Page
from structominer.pruning import Plan
from structominer.pruning.sets import ELEMENTS
from structominer.values.dates import read_iso
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner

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
_HOST = re.compile(r"(?:https?:)?//([^/:?#]+)", re.IGNORECASE)
_FRONT_PAGE = re.compile(r"(?:(?:https?:)?//[^/?]+)?(?:/[a-z]{2})?/?(?:index\.\w+)?")
_DOMAINS_OF_NO_COUNTRY = frozenset(
    {"ai", "cc", "co", "fm", "gg", "io", "me", "sh", "to", "tv", "ws"}
)
_MOST_STATED = 100
_TIMES_TRIED = 3
_LONGEST_NAME = 60


def _plan_header(planner: Planner) -> None:
    sets, words = planner.sets, (*DATE_KEY_WORDS, *sorted(_OTHER_KEYS))
    planner.keep.subtrees |= {
        sets.named("title"),
        sets.with_attribute(sets.named("script"), "type", ("ld+json",)),
    }
    planner.keep.shells |= {
        *(sets.with_attribute(sets.named("meta"), name, words) for name in sorted(_KEY_ATTRIBUTES)),
        sets.with_attribute(sets.named("link"), "rel", ("canonical",)),
        sets.with_attribute(ELEMENTS, "itemtype", ("/product",)),
        sets.along("following", sets.named("title"), sets.named("time"), limit=_TIMES_TRIED),
    }


_VIEW = Plan.for_sets(_plan_header)


class Header:
    def __init__(self, page: Page, locale: str | None) -> None:
        self._page = page = page.pruned(_VIEW)
        self._locale = locale
        self._values: dict[str, str] = {}
        self._carriers: list[tuple[str, str, bool] | Element] = []
        """What the meta tags with dates say, and the scripts, in the page's order."""
        for element in page.root.iter("meta", "link", "title", "script"):
            tag = element.tag
            if tag == "meta":
                self._note(element)
            elif tag == "script":
                self._carriers.append(element)
            elif tag == "title":
                self._values.setdefault("<title>", element.text or "")
            elif element.get("rel", "").lower() == "canonical":
                self._values.setdefault("<canonical>", element.get("href", ""))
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
        nodes = chain(*self._nodes.values())
        types = str([self._values.get("og:type"), *(node.get("@type") for node in nodes)])
        if ARTICLE.search(types):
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
        statements = list(islice(self._statements(), _MOST_STATED))
        headlines = {headline for _, headline in statements if headline}
        if len(headlines) > 1 and any(map(self._is_in_title, headlines)):
            for candidate, headline in statements:
                if headline and not self._is_in_title(headline):
                    candidate.note("under another headline")
        candidates = [candidate for candidate, _ in statements]
        _mark_copies_of_utc(candidates)
        return candidates

    def first_publication(self) -> Candidate | None:
        """The first standard stamp of publication, if it leaves no doubt of the publisher's day.

        Nothing that follows a stamp makes it doubtful, so the start of a page is enough to ask.
        """
        for found, headline in islice(self._statements(), _MOST_STATED):
            if found.label == "published" and found.weight >= STANDARD:
                moment = read_iso(found.reading.text)
                if not moment or (headline and not self._is_in_title(headline)):
                    return None
                hours = same_day_hours(self._page.language(), trusts_english=True)
                return None if found.is_utc and moment.hour not in hours else found
        return None

    def _statements(self) -> Iterator[tuple[Candidate, str]]:
        """Each date, with the headline of the item that it belongs to."""
        for carrier in self._carriers:
            if isinstance(carrier, tuple):
                for found in from_meta(*carrier, self.locale):
                    yield found, ""
            else:
                for node in self._nodes.get(carrier, ()):
                    if not PROPERTIES.keys().isdisjoint(node):
                        for found in from_json_ld(node, self.locale):
                            yield found, str(node.get("headline", ""))

    @cached_property
    def _nodes(self) -> dict[Element, list[Node]]:
        return {
            script: top_nodes([block.value for block in blocks])
            for script, blocks in json_ld_scripts(self._page).items()
        }

    def days_in_addresses(self) -> list[Candidate]:
        return [
            found for address in dict.fromkeys(self.addresses) for found in from_address(address)
        ]

    def is_local_day(self, stamp: Candidate, trusts_english: bool) -> bool:
        """Whether a stamp in UTC has the publisher's day, by another stamp or by the language."""
        moment = stamp.reading.moment
        assert moment is not None
        times = self._page.root.iter("time") if "<title>" in self._values else ()
        for element in islice(times, _TIMES_TRIED):
            other = read_iso(element.get("datetime", ""))
            if other and other.utcoffset() and abs(other - moment) < timedelta(minutes=1):
                return other.date() == stamp.day
        return moment.hour in same_day_hours(self.locale(), trusts_english)

    def _is_in_title(self, headline: str) -> bool:
        start = letters(unescaped(headline))[:30]
        return any(start in letters(title) for title in self.titles)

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
                self._carriers.append((key, value, attribute == "http-equiv"))

    def _stated(self, *keys: str) -> list[str]:
        return [value for key in keys if (value := self._values.get(key))]

    def _host(self) -> str:
        found = self.addresses and _HOST.match(self.addresses[0])
        return found[1].lower() if found else ""


def _mark_copies_of_utc(candidates: list[Candidate]) -> None:
    """A stamp that repeats the clock of one in UTC, without its zone, tells no local day."""
    in_utc = (c.reading.moment for c in candidates if c.is_utc)
    for moment in {moment for moment in in_utc if moment and moment.hour in NEAR_MIDNIGHT}:
        clock = moment.replace(second=0, microsecond=0, tzinfo=None)
        for candidate in candidates:
            own = candidate.reading.moment
            if own and not own.tzinfo and own.replace(second=0, microsecond=0) == clock:
                candidate.reading = candidate.reading._replace(moment=moment)
                candidate.is_utc = True


def _is_top_level(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and parent.tag in ("head", "body")
