"""Parses XML strictly, without loading anything from outside."""

from __future__ import annotations

from lxml import etree

from structominer.errors import PageError
from structominer.page.decoding import valid_utf8
from structominer.values.text import Element


def parse_xml(markup: bytes) -> Element:
    """The root of the XML in UTF-8, whatever encoding its declaration names."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, huge_tree=True
    )
    try:
        return etree.fromstring(valid_utf8(markup).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise PageError(
            f"malformed XML: {error.msg}; to read it leniently, set Meta.format = 'html'"
        ) from None
