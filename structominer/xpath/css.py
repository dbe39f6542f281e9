"""Translates CSS selectors, with `::text` and `::attr(name)`, into XPath."""

from __future__ import annotations

from functools import lru_cache

import cssselect
from cssselect.parser import Class, FunctionalPseudoElement, PseudoElement
from cssselect.xpath import XPathExpr

from structominer.errors import SchemaError
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr, quote

_ANY_DESCENDANT = "/descendant-or-self::*/*"


class _XMLTranslator(cssselect.GenericTranslator):
    def xpath_class(self, class_selector: Class) -> XPathExpr:
        element = self.xpath(class_selector.selector)
        return element.add_condition(f"has-class({quote(class_selector.class_name)})")


class _HTMLTranslator(_XMLTranslator, cssselect.HTMLTranslator):
    pass


@lru_cache(maxsize=1024)
def parse_css(css: str, *, xml: bool = False) -> Expr:
    """The syntax tree of the XPath that selects the same. In XML, names keep their case."""
    translator = _XMLTranslator() if xml else _HTMLTranslator()
    try:
        paths = [
            _with_pseudo_element(translator.selector_to_xpath(one), one.pseudo_element, translator)
            for one in cssselect.parse(css)
        ]
    except cssselect.SelectorError as error:
        guess = "; an XPath goes in the first argument" if css.startswith(("/", "./", "(")) else ""
        raise SchemaError(f"bad CSS selector {css!r}: {error}{guess}") from None
    # cssselect reads `:scope` as the first element at or below the context, which is the context.
    paths = [path.replace("descendant-or-self::*[position() = 1]", "self::*", 1) for path in paths]
    return parse_xpath(" | ".join(paths))


def _with_pseudo_element(
    path: str, pseudo: PseudoElement | None, translator: cssselect.GenericTranslator
) -> str:
    if pseudo is None:
        return path
    if path.endswith(_ANY_DESCENDANT):
        # `p ::text` takes the paragraph's own text too.
        path = path.removesuffix("/*")
    if pseudo == "text":
        return f"{path}/text()"
    if isinstance(pseudo, FunctionalPseudoElement) and pseudo.name == "attr":
        if pseudo.argument_types() not in (["IDENT"], ["STRING"]):
            raise cssselect.ExpressionError("::attr() takes one attribute name")
        name = str(pseudo.arguments[0].value)
        name = name.lower() if translator.lower_case_attribute_names else name
        if name.replace("-", "_").isidentifier():
            return f"{path}/@{name}"
        return f"{path}/@*[name() = {quote(name)}]"
    raise cssselect.ExpressionError("the pseudo-elements are ::text and ::attr(name)")
