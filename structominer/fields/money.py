"""The field for an amount with its currency."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Unpack

from structominer.errors import ConversionError, SchemaError
from structominer.fields.definition import Sources
from structominer.fields.numbers import NumberField
from structominer.fields.single import Absent, SingleOptions
from structominer.page import Page
from structominer.pruning import Plan
from structominer.sources.columns import LazyMatches
from structominer.sources.matches import MachineText, Match
from structominer.values.currencies import Currency, codes_named_in, is_currency_code
from structominer.values.locales import LocaleHint, language_and_territory
from structominer.values.money import Money
from structominer.values.number_cache import number_and_currency

_META_NAMES = frozenset({"product:price:currency", "og:price:currency", "pricecurrency"})
_STATEMENTS = Plan.for_xpaths(
    "//meta/@content",
    "//*[@itemprop='priceCurrency']",
    "//script[contains(translate(@type, 'LDJSON', 'ldjson'), 'ld+json')]",
)
_IN_JSON_LD = re.compile(r'"priceCurrency"\s*:\s*"(\w{3})"')
_LETTER = re.compile(r"[^\W\d]")


class MoneyField(NumberField[Money, Absent]):
    """An exact amount with the ISO 4217 code of its currency, which is `None` if not known.

    Args:
        currency: The code for a text with no currency, or with a shared sign such as `$`.
        locale: Settles separators with two readings. Its territory settles a shared sign.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        currency: str | None = None,
        locale: str | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, locale=locale, **options)
        if currency is not None and not (isinstance(currency, str) and is_currency_code(currency)):
            raise SchemaError(f"currency= takes an ISO 4217 code, such as 'USD', not {currency!r}")
        self._currency = currency

    def convert(self, text: str) -> Money:
        return self._money(text, self._locale, None, None)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not MoneyField.convert:
            return self.convert(str(text))
        offered = getattr(match, "currency", None)
        return self._money(text, self._locale_at(match, page), offered, page)

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        # Text for programs may stand in an offer, which has a currency of its own.
        if not isinstance(matches, LazyMatches) or set(map(type, texts)) != {str}:
            return None
        locale = self._locale_of_column(matches, page)
        codes: dict[tuple[bytes, Currency | None], str | None] = {}
        amounts = {}
        for text in set(texts):
            number, written = number_and_currency(text, locale, False, False)
            key = (text.encode().translate(None, b"0123456789.,"), written)
            if key not in codes:
                codes[key] = self._code(text, written, locale, None, page)
            amounts[text] = Money(Decimal(number), codes[key])
        return [amounts[text] for text in texts]

    def _money(
        self, text: str, locale: LocaleHint, offered: str | None, page: Page | None
    ) -> Money:
        number, written = number_and_currency(text, locale, isinstance(text, MachineText), False)
        offered = offered and offered.strip().upper()
        return Money(Decimal(number), self._code(text, written, locale, offered, page))

    def _code(
        self,
        text: str,
        written: Currency | None,
        locale: LocaleHint,
        offered: str | None,
        page: Page | None,
    ) -> str | None:
        """The currency of a text, in which one may be `written`."""
        if not written and "%" in text:
            raise ConversionError("the number is a percentage, not an amount", "select the price")
        if written and len(written.codes) > 1 and (named := codes_named_in(text, written.codes)):
            return written.code_among(named)
        code = self._code_of_sign(written, locale, offered, page) if written else None
        if not (code or (written and written.is_clear)):
            code = self._currency or offered
            # A word beside the number may be a currency that is not known here.
            if not code and page and not _LETTER.search(text):
                stated = page.full.shared(_stated_currencies)
                code = next(iter(stated)) if len(stated) == 1 else None
        return code if code and is_currency_code(code) else None

    def _code_of_sign(
        self, written: Currency, locale: LocaleHint, offered: str | None, page: Page | None
    ) -> str | None:
        """What a sign stands for, by the strongest evidence that fits it."""
        if len(written.codes) == 1 and written.is_clear:
            return written.usual_code
        for code in (self._currency, offered):
            if code in written.codes:
                return code
        stated = page.full.shared(_stated_currencies) if page else frozenset()
        if not written.codes.isdisjoint(stated):
            return written.code_among(stated)
        # Themes set en-US whatever the shop's country.
        is_default = callable(locale) and language_and_territory(locale) == ("en", "US")
        return (None if is_default else written.code_in(locale)) or written.usual_code


def _stated_currencies(page: Page) -> frozenset[str]:
    """The currencies that the page's meta tags, microdata and JSON-LD give for its prices."""
    from structominer.embedded.scripts import is_json_ld

    root = page.pruned(_STATEMENTS).root.getroottree()
    codes = [
        tag.get("content", "")
        for tag in root.iter("meta")
        if (tag.get("property") or tag.get("name") or "").lower() in _META_NAMES
    ]
    codes += [
        e.get("content") or e.text or "" for e in root.iterfind(".//*[@itemprop='priceCurrency']")
    ]
    for script in filter(is_json_ld, root.iter("script")):
        codes += _IN_JSON_LD.findall(script.text or "")
    return frozenset(filter(is_currency_code, (code.strip().upper() for code in codes)))
