"""The source for a page's headline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from urllib.parse import urlsplit

from structominer.analysis.headings import (
    LONGEST_TITLE,
    classes_around,
    is_innermost,
    is_site_heading,
    letters,
    main_or_first_heading,
)
from structominer.analysis.ranking import RankedCandidate
from structominer.analysis.regions import regions_of
from structominer.analysis.visibility import visible_text
from structominer.embedded.catalog import CATALOG_NEEDS
from structominer.embedded.subject import PageSubject
from structominer.page import Page
from structominer.sources.matches import Match, is_visible
from structominer.sources.ranked.base import RankedSource, RankedText
from structominer.sources.ranked.metadata import META_TAGS, is_written, main_texts, meta_texts
from structominer.values.text import Element, collapse

_NO_SITE = "without the site's name"
_META_TITLES = ("og:title", "twitter:title", "citation_title")
_PROPERTIES = (("Article", "headline"), ("Product", "name"), ("Recipe", "name"))
_SEPARATOR = re.compile(r" (?:[-–—·•»«>/~]|::|--) | ?[|｜] ?")
_TITLE_CLASS = re.compile(r"headline|title|(?:entry|post|article|product|page)[-_]*name", re.I)


class Title(RankedCandidate[str]):
    """One wording, wherever the page has it. Its origin is the heading that shows it, if any."""

    __slots__ = ()


class Headline(RankedSource[Title]):
    """The title of the page's article or product, without the site's name."""

    subject = "headline"
    reads = (*CATALOG_NEEDS, META_TAGS, "//title", "//h1", "//h2")
    decisive = 6.5

    def first_candidates(self, page: Page) -> list[Title]:
        return page.shared(_first_titles)

    def candidates(self, page: Page) -> list[Title]:
        return page.shared(_all_titles)

    def matches(self, ranked: Sequence[Title], threshold: float, page: Page) -> Sequence[Match]:
        return (RankedText(ranked[0].value, ranked[0].origin),)


def main_heading(page: Page) -> Element | None:
    """The heading that is most like a headline, or else the first.

    A source that calls it has `Headline`'s needs.
    """
    titles = [text for _, text in page.shared(_tag_titles)]
    return main_or_first_heading(page.root, titles, page.shared(site_names), ("h1", "h2"))


def site_names(page: Page) -> set[str]:
    """The `letters` of what the site calls itself, and of its domain."""
    names = [*meta_texts(page, "og:site_name"), *meta_texts(page, "application-name")]
    for url in page.shared(PageSubject).urls[:1]:
        try:
            host = (urlsplit(url).hostname or "").removeprefix("www.")
        except ValueError:
            continue
        names += [host, *host.split(".")[:-1]]
    return set(map(letters, names)) - {""}


def _first_titles(page: Page) -> list[Title]:
    return _titles(page, ("h1",), page.shared(_tag_titles))


def _all_titles(page: Page) -> list[Title]:
    return _titles(page, ("h1", "h2"), [*_item_titles(page), *page.shared(_tag_titles)])


def _titles(page: Page, tags: Sequence[str], given: Iterable[tuple[str, str]]) -> list[Title]:
    found: dict[str, Title] = {}

    def add(text: str, key: str, origin: str | Element, features: Sequence[str]) -> None:
        if key and len(text) <= LONGEST_TITLE:
            title = found.setdefault(key, Title(text, origin, ()))
            title.features += [name for name in features if name not in title.features]

    sites = page.shared(site_names)
    stated = [(origin, text, letters(text)) for origin, text in given]
    all_stated = "\n".join({key for *_, key in stated})
    texts = [(h, visible_text(h)) for tag in tags for h in page.root.iter(tag) if is_innermost(h)]
    headings = [(heading, text, letters(text)) for heading, text in texts]
    main = [key for heading, _, key in headings if heading.tag == "h1" and key]
    is_alone = len(set(main)) == 1
    for index, (heading, text, key) in enumerate(headings):
        is_stated = key in all_stated
        if key not in found and (heading.tag == "h1" or is_stated or not main):
            features = _heading_features(heading, page)
            if heading.tag == "h1":
                if main[:1] == [key]:
                    features.append("the first h1")
                if is_alone:
                    features.append("the only h1")
            elif not index:
                features.append("the first h2, and there is no h1")
            features.append(_likeness(text, is_stated, stated))
            add(text, key, heading, features)
    for origin, text, key in stated:
        lead, colon, rest = text.partition(": ")
        if colon and letters(lead) in sites:
            add(rest, letters(rest), origin, [f"a part of {origin}", "the longest part", _NO_SITE])
        parts = _SEPARATOR.split(text)
        add(text, key, origin, [f"all of {origin}"])
        if len(parts) > 1:
            add(text, key, origin, ["has a separator"])
            for part, kind in _shortenings(text, parts, sites):
                add(part, letters(part), origin, [f"a part of {origin}", kind])
    for key, title in found.items():
        title.features += _wording_features(title.value, key, sites)
    return list(found.values())


def _item_titles(page: Page) -> Iterator[tuple[str, str]]:
    for type_name, path in _PROPERTIES:
        if is_written(page, type_name) and (texts := main_texts(page, type_name, path)):
            yield f"the {type_name}'s {path}", texts[0][: LONGEST_TITLE + 1]


def _tag_titles(page: Page) -> list[tuple[str, str]]:
    given = [(name, text) for name in _META_TITLES for text in meta_texts(page, name)[:1]]
    own = (t for t in page.root.iter("title") if next(t.iterancestors("svg"), None) is None)
    given += [("the title", collapse(title.text or "")) for title in islice(own, 1)]
    return [(origin, text[: LONGEST_TITLE + 1]) for origin, text in given]


def _heading_features(heading: Element, page: Page) -> list[str]:
    # A heading's own class, such as `header-title`, names no part of the page.
    parent = heading.getparent()
    regions = () if parent is None else regions_of(parent, page)
    features = [f"an {heading.tag!s}", *(f"in {name}" for name in sorted(regions))]
    if not is_visible(heading, page):
        features.append("hidden")
    if is_site_heading(heading):
        features.append("marked as the site's name")
    elif _TITLE_CLASS.search(classes_around(heading)):
        features.append("marked as a title")
    return features


def _likeness(text: str, is_stated: bool, stated: Sequence[tuple[str, str, str]]) -> str:
    if is_stated:
        return "within a stated title"
    words = set(text.casefold().split())
    shared = max((len(words.intersection(t.casefold().split())) for _, t, _ in stated), default=0)
    return "like a stated title" if 2 * shared >= len(words) else "unlike the stated titles"


def _shortenings(text: str, parts: list[str], sites: set[str]) -> Iterator[tuple[str, str]]:
    """What is left of a title without the site's name or section at either end."""
    separators = list(_SEPARATOR.finditer(text))
    head, tail = text[: separators[-1].start()], text[separators[0].end() :]
    for kept, dropped, end in ((head, parts[-1], "last"), (tail, parts[0], "first")):
        yield kept, f"without the {end} part"
        if letters(dropped) in sites:
            yield kept, _NO_SITE
    yield max(parts, key=len), "the longest part"


def _wording_features(text: str, key: str, sites: set[str]) -> list[str]:
    features = []
    if key in sites:
        features.append("is the site's name")
    elif key.endswith(tuple(sites)):
        features.append("ends in the site's name")
    elif letters(text.partition(": ")[0]) in sites:
        features.append("opens with the site's name")
    if len(key) < 12:
        features.append("very short")
    elif len(text) > 150:
        features.append("very long")
    return features
