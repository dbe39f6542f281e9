"""What libxml2 before 2.14 misreads. Respelt, it reads the same with any version."""

import random
import re

import pytest
from lxml import etree
from random_markup import soup

from structominer.analysis.visibility import visible_text
from structominer.page.decoding import valid_utf8
from structominer.page.old_parser import rewrite
from structominer.pruning.libxml2 import PARSER_IS_OLD


def text_of(markup):
    return visible_text(etree.fromstring(b"<body>" + markup, etree.HTMLParser(encoding="utf-8")))


@pytest.mark.parametrize(
    ("markup", "respelt"),
    [
        ("it&#146;s &check; &amp &copy2 &c; &#x41", "it’s ✓ &amp; ©2 &amp;c; A"),
        ("<a href='?a&copy=2&sol;&reg' hidden>", '<a href="?a&amp;copy=2/®" hidden>'),
        ('<p @click="a>b"/class=c>', '<p class="c">'),
        ("<title>a<b>&lt</title>", "<title>a&lt;b&gt;&lt;</title>"),
        ("<iframe><div>&lt;</iframe>", "<iframe>&lt;div&gt;&amp;lt;</iframe>"),
        (
            "<script><!--<script></script>--></script>",
            r"<script><!--<script><\/script>--></script>",
        ),
        ("<script></p>&c</script>", "<script> </p>&c</script>"),
        ("a</>b</ c><?d><!--e--!>", "ab<!-- c--><!--?d--><!--e-->"),
        ("a\r\nb\fc\x01<a href='", "a\nb c\ufffd"),
        ("&#" + "1" * 5000, "\ufffd"),
        (" " * 1000, " " * 900 + "</x..>" + " " * 100),
    ],
    ids=range(11),
)
def test_respelling(markup, respelt):
    assert rewrite(markup.encode()).decode() == respelt


@pytest.mark.skipif(PARSER_IS_OLD, reason="it cannot read the original")
def test_the_text_of_tag_soup_stays_the_same():
    rng = random.Random(0)
    for _ in range(1000):
        page = valid_utf8(soup(rng)).translate(None, b"\0\1\v")
        shows_raw_text = re.search(rb"(?i)<xmp|<plaintext", page)  # Which is now escaped.
        if (text := text_of(page)).isprintable() and not shows_raw_text:
            assert text_of(rewrite(page)) == text
