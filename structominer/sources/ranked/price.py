"""The source for the price of a page's product."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeAlias

from structominer.analysis.ranking import RankedCandidate
from structominer.analysis.visibility import Inherited, Prominence, prominence
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.pruning import Plan
from structominer.sources.matches import Found, MachineText, Match, text_of
from structominer.sources.ranked.base import RankedSource, RankedText
from structominer.sources.ranked.headline import Headline, main_heading
from structominer.sources.ranked.metadata import IN_ARTICLE, main_values, meta_texts, page_kind
from structominer.sources.ranked.placement import Placement, placement_needs
from structominer.sources.ranked.price_tags import (
    IN_PARAGRAPH,
    IN_SENTENCE,
    NO_CURRENCY,
    find_price_tags,
    price_tag_needs,
)
from structominer.sources.ranked.price_words import (
    CALLED_FORMER,
    CALLED_REGULAR,
    FORMER,
    OTHER_AMOUNTS,
)
from structominer.values.number_cache import number_and_currency
from structominer.values.number_scan import RAISED_DIGITS
from structominer.values.text import Element

_BOX_LEVEL = 4
"""The main heading's ancestor at this level is searched first."""
_BOX = "//h1" + "/.." * _BOX_LEVEL
_ALL_PRICES = Plan.for_xpaths("//h1", "//h2", *price_tag_needs("/*"), *placement_needs("/*"))
_SHOWN, _STATED = "shown", "stated"
_OFFER, _ANY_OFFER, _META = "the Product's offer", "one of the Product's offers", "a meta tag"
_META_NAMES = ("product:sale_price:amount", "product:price:amount", "og:price:amount", "og:price")
_STRUCK, _BESIDE_LOWER = "struck out", "beside a lower price"
_FIRST, _SERIES = "the first price below the heading", "one of a series"
_OUTDATED = frozenset({_STRUCK, FORMER, CALLED_FORMER})
_UNLIKELY = _OUTDATED | OTHER_AMOUNTS | {"hidden", IN_SENTENCE, IN_PARAGRAPH}
_FIGURE = re.compile(r"\d(?:[\d.,' ]*\d)?")
_SEPARATOR = re.compile("[.,' ]")
_RAISED_CENTS = re.compile(rf"\W{{0,3}}([{RAISED_DIGITS}]{{2}})")
_SHORTEST_SERIES = 3


class PriceText(RankedText):
    """A price as it is written, with the currency that the markup states for it."""

    __slots__ = ("currency",)

    def __init__(self, text: str, origin: str | Element, currency: str | None = None) -> None:
        super().__init__(text, origin)
        self.currency = currency

    def __str__(self) -> str:
        return f"{self._text} {self.currency}" if self.currency else self._text


class Quote(RankedCandidate[PriceText]):
    """A price that the page states or shows."""

    __slots__ = ("amount", "kind")

    def __init__(self, price: PriceText, origin: str | Element, features: list[str]) -> None:
        super().__init__(price, origin, features)
        self.kind = _STATED if isinstance(origin, str) else _SHOWN
        self.amount = _amount(price.text, isinstance(price.text, MachineText))
        """Only for comparing prices: the field reads the text."""


Shown: TypeAlias = "tuple[Quote, Element]"


class Price(RankedSource[Quote]):
    """The current price of the page's own product."""

    subject = "price"
    reads = (*Headline.reads, *price_tag_needs(_BOX), *placement_needs(_BOX))
    decisive = 3.0

    def first_candidates(self, page: Page) -> list[Quote]:
        heading = page.shared(main_heading)
        if heading is None or heading.tag != "h1" or page.anchor != "page":
            return []
        box = next(islice(heading.iterancestors(), _BOX_LEVEL - 1, None), None)
        if box is None:
            return []
        placement = Placement(page, box, heading)
        shown = shown_quotes(placement)
        return compare_quotes([*stated_quotes(page), *shown], placement, page) if shown else []

    def candidates(self, page: Page) -> list[Quote]:
        placement = whole_page(page)
        return compare_quotes([*stated_quotes(page), *shown_quotes(placement)], placement, page)

    def matches(self, ranked: Sequence[Quote], threshold: float, page: Page) -> Sequence[Match]:
        best = ranked[0]
        stated = [q.value for q in ranked if q.amount == best.amount and q.kind == _STATED]
        shown = [q.value for q in ranked if q.amount == best.amount and q.kind == _SHOWN]
        spellings = [*stated, *shown[:1]]
        return (max(spellings, key=lambda price: _clarity(price, best.amount, page)),)


def _clarity(price: PriceText, amount: float, page: Page) -> tuple[bool, bool, bool]:
    """Ranks the spellings of one price: the best is unambiguous and names its currency."""
    is_machine = isinstance(price.text, MachineText)
    try:
        number, written = number_and_currency(price.text, page.language(), is_machine, False)
    except ConversionError:
        return False, False, False
    return float(number) == amount, bool(price.currency), bool(written)


@lru_cache(maxsize=4096)
def _amount(text: str, is_machine: bool) -> float:
    """The first figure in a text. Three digits after the last mark are taken for thousands."""
    found = _FIGURE.search(text)
    if not found:
        return 0.0
    *groups, last = _SEPARATOR.split(found[0][:40])
    has_decimals = groups and (len(last) != 3 or (is_machine and last == "000"))
    if has_decimals:
        return float(f"{''.join(groups)}.{last}")
    raised = _RAISED_CENTS.match(text, found.end())
    cents = unicodedata.normalize("NFKC", raised[1]) if raised else ""
    return float(f"{''.join(groups)}{last}.{cents}")


def stated_quotes(page: Page) -> Iterator[Quote]:
    offers, origin = main_values(page, "Product", "offers.price"), _OFFER
    if not offers:
        offers = main_values(page, "Product", "offers.price", every=True)
        origin = _ANY_OFFER
    for offer in offers:
        try:
            text = offer.number_text if isinstance(offer, Found) else text_of(offer, page)
        except ConversionError:
            continue
        if len(_FIGURE.findall(text)) == 1:
            price = PriceText(text, origin, getattr(offer, "currency", None))
            yield Quote(price, origin, [_STATED, origin])
    for name in _META_NAMES:
        if texts := meta_texts(page, name):
            currencies = meta_texts(page, name.removesuffix(":amount") + ":currency")
            price = PriceText(texts[0], name, next(iter(currencies), None))
            yield Quote(price, f"meta {name!r}", [_STATED, _META])
            break


def whole_page(page: Page) -> Placement:
    """The placement for all of a page, which is pruned anew to keep every price."""
    view, heading = page.pruned(_ALL_PRICES), page.shared(main_heading)
    if heading is not None and view is not page:
        tag = str(heading.tag)
        index = list(page.root.iter(tag)).index(heading)
        heading = next(islice(view.root.iter(tag), index, None))
    return Placement(view, view.root, heading)


def shown_quotes(placement: Placement) -> list[Quote]:
    """The prices that a box shows, in its order."""
    tags = find_price_tags(placement.box, placement.page.language())
    tags.sort(key=lambda tag: placement.order[tag.holder])
    styles: Inherited = {}
    quotes = []
    for text, holder, signs in tags:
        features = [_SHOWN, *dict.fromkeys(signs), *placement.features(holder)]
        if passed := placement.subheadings_above(holder):
            features.append("after a subheading" if passed < 3 else "after several subheadings")
        if (shows := prominence(holder, styles)) is not Prominence.SHOWN:
            features.append(_STRUCK if shows is Prominence.STRUCK_OUT else "hidden")
        link = holder if holder.tag == "a" else next(holder.iterancestors("a"), None)
        if link is not None and not link.get("href", "#").startswith(("#", "javascript")):
            features.append("in a link")
        quotes.append(Quote(PriceText(text, holder), holder, features))
    return quotes


def _mark_layout(shown: list[Shown], placement: Placement) -> None:
    """Mark the prices that repeat a pattern, come in pairs, or come first."""
    alike: dict[object, list[Quote]] = defaultdict(list)
    for quote, holder in shown:
        alike[holder.tag, _nearest_class(holder), placement.level(holder)].append(quote)
    for group in alike.values():
        amounts = {quote.amount for quote in group if OTHER_AMOUNTS.isdisjoint(quote.features)}
        if len(amounts) >= _SHORTEST_SERIES:
            for quote in group:
                quote.features.append(_SERIES)

    likely = [(q, holder) for q, holder in shown if q.amount and _UNLIKELY.isdisjoint(q.features)]
    likely = [(q, holder) for q, holder in likely if NO_CURRENCY not in q.features] or likely
    likely_alone = [pair for pair in likely if _SERIES not in pair[0].features]
    reduced = _reduced(shown, likely_alone)
    for (one, holder), (other, next_holder) in pairwise(likely_alone):
        # A "regular price" is the current one, unless a lower one comes next.
        is_beside = placement.level(holder) == placement.level(next_holder)
        if CALLED_REGULAR in one.features and other.amount < one.amount and is_beside:
            one.features.append(CALLED_FORMER)
            reduced.add(one)
    for quote in reduced:
        quote.features.append(_BESIDE_LOWER)

    below = (q for q, holder in likely if placement.is_below(holder) and q not in reduced)
    for quote in islice(below, 1):
        if _SERIES not in quote.features:  # Else it only opens a list, as on a category's page.
            quote.features.append(_FIRST)


def _nearest_class(holder: Element) -> str | None:
    """Plain `span`s are alike only if the elements around them are."""
    around = (node.get("class") for node in islice(holder.iterancestors(), 2))
    return holder.get("class") or next(filter(None, around), None)


def _reduced(shown: list[Shown], likely: list[Shown]) -> set[Quote]:
    """The higher of two adjacent prices, unless a third is marked as its former price."""
    current = {
        low
        for low, high in _neighbours(shown, lambda _, high: not _OUTDATED.isdisjoint(high.features))
    }
    pairs = _neighbours(likely, lambda low, high: high.amount > low.amount > high.amount / 4)
    return {high for _, high in pairs} - current


def _neighbours(
    shown: list[Shown], test: Callable[[Quote, Quote], bool]
) -> Iterator[tuple[Quote, Quote]]:
    """The prices that stand side by side and pass a test, with the lower one first."""
    for (one, holder), (other, next_holder) in pairwise(shown):
        low, high = (one, other) if one.amount < other.amount else (other, one)
        if test(low, high):
            around = {holder, *islice(holder.iterancestors(), 2)}
            if not around.isdisjoint((next_holder, *islice(next_holder.iterancestors(), 2))):
                yield low, high


def compare_quotes(quotes: list[Quote], placement: Placement, page: Page) -> list[Quote]:
    """Add how each quote stands among the others, and what they say of its amount."""
    shown = [(q, q.origin) for q in quotes if not isinstance(q.origin, str)]
    _mark_layout(shown, placement)
    said: dict[float, set[str]] = defaultdict(set)
    for quote in quotes:
        said[quote.amount].update(quote.features)
    first = next((quote.amount for quote in quotes if _FIRST in quote.features), None)
    current = {q.amount for q, _ in shown if _OUTDATED.isdisjoint(q.features)}
    former = {q.amount for q, _ in shown if not _OUTDATED.isdisjoint(q.features)}
    # A former price may be repeated where nothing marks it as one.
    former = {amount for amount in former if amount not in current or (first or amount) < amount}
    offers = {quote.amount for quote in quotes if quote.origin == _OFFER} - former
    is_article = page.shared(page_kind) == IN_ARTICLE
    for quote in quotes:
        amount, features = quote.amount, quote.features
        if is_article:
            features.append(IN_ARTICLE)
        if not amount:
            features.append("zero")
        elif amount in former:
            if _OUTDATED.isdisjoint(features):
                features.append("shown as a former price")
        elif quote.kind == _STATED:
            if shown:
                features.append("shown too" if amount in current else "not among those shown")
        else:
            features += [
                f"agrees with {o}" for o in (_OFFER, _ANY_OFFER, _META) if o in said[amount]
            ]
            if offers - {amount}:
                features.append("differs from the Product's offer")
    return quotes
