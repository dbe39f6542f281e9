"""Pruning changes nothing, on generated pages and selectors. CI also runs this under sanitizers."""

import contextlib
import random

import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st
from random_markup import (
    DISGUISED,
    ODDITIES,
    RARE_TAGS,
    TAGS,
    damaged,
    deep_soup,
    misnested,
    rearranged,
    soup,
    thicket,
)
from random_selectors import Selectors, ShortSelectors, check_document, check_source

from structominer import ListField, PageError, XPath
from structominer.page.parsing import parse_html
from structominer.pruning.native import Markup

SHAPES = [
    XPath(xpath)
    for xpath in [
        *["//head", "//body/*", "//body/*/*", "//*[@id]", "//*/@class", "//td | //p | //li"],
        *["//body/text()", "//body//*/text()", "//div/comment() | //p/text() | //b", "count(//*)"],
        *["//*[has-class('price')]/@id", "//text()[re:test(., 'price|größe|вес', 'i')]"],
    ]
]
PIECES = [
    *(form.format(tag) for tag in {*TAGS, *RARE_TAGS} for form in ("<{}>", "</{}>", "<{} id=a>")),
    *ODDITIES,
    *DISGUISED,
    *["<p ", "<b class=", "price", " "],
]


@pytest.mark.parametrize("seed", range(8))
def test_views_of_tag_soup(seed):
    rng = random.Random(seed)
    pages = [soup(rng, rng.choice([8, 20, 60])) for _ in range(300)]
    pruned = [check_source(source, page) for page in pages for source in rng.sample(SHAPES, 2)]
    assert sum(pruned) > len(pruned) / 3


@pytest.mark.parametrize("seed", range(8))
def test_generated_selectors(seed):
    rng = random.Random(seed)
    pages = [soup(rng, 80) for _ in range(8)]
    selectors = Selectors(rng, parse_html(b"".join(pages)))
    sources = [selectors.source() for _ in range(60)]
    pruned = [check_source(source, page) for source in sources for page in pages]
    assert sum(pruned) > len(pruned) / 5


@pytest.mark.parametrize("seed", range(8))
def test_generated_documents(seed):
    rng = random.Random(seed)
    pages = [b"<!---->" + soup(rng, 80) for _ in range(6)]
    selectors = Selectors(rng, parse_html(b"".join(pages)))
    for cls in (selectors.document() for _ in range(25)):
        for page in pages:
            with contextlib.suppress(PageError):
                check_document(cls, page)


@pytest.mark.parametrize("seed", range(8))
def test_documents_that_mostly_match(seed):
    rng = random.Random(seed)
    for page in (thicket(rng) for _ in range(12)):
        selectors = ShortSelectors(rng, parse_html(page + b"<p><b>"))
        for _ in range(10):
            check_document(selectors.document(), page)


@pytest.mark.parametrize("seed", range(8))
def test_scans_that_stop_early(seed, monkeypatch):
    rng = random.Random(seed)
    stops, endings = [], [b""] * 10 + [b"<table>a</table>"] * 10 + [b"<div>" * 2100]
    for _ in range(150):
        monkeypatch.setattr("structominer.pruning.program.FIRST_CHECKPOINT", rng.randint(1, 200))
        page = b"<html>" + rng.choice([thicket(rng), soup(rng)]) + soup(rng, 80)
        cls = ShortSelectors(rng, parse_html(page + b"<p><b>")).first_matches()
        stops.append(getattr(cls._plan.prune(Markup(page)), "is_partial", False))
        with contextlib.suppress(PageError):
            check_document(cls, page + rng.choice(endings))
    assert sum(stops) > len(stops) / 20


@pytest.mark.parametrize("seed", range(8))
def test_pages_whose_content_a_browser_moves(seed, monkeypatch):
    rng = random.Random(seed)
    for _ in range(40):
        monkeypatch.setattr("structominer.pruning.program.FIRST_CHECKPOINT", rng.randint(1, 200))
        crossed = "<html><body>" + "".join(misnested(rng) for _ in range(4))
        page = rng.choice([rearranged(rng), crossed.encode()])
        with contextlib.suppress(PageError):
            selectors = ShortSelectors(rng, parse_html(page + b"<p><b>"))
            check_document(selectors.first_matches(), page)
            check_document(selectors.document(), page)


@pytest.mark.parametrize("encoding", ["cp1254", "koi8-r", "shift_jis", "gb18030", "big5", "euc-jp"])
def test_bytes_in_a_legacy_encoding(encoding):
    rng = random.Random(encoding)
    declaration = f"<meta charset={encoding}>".encode()
    fields = [ListField(css="p, div, li"), ListField("//*[re:test(@class, 'price', 'i')]/text()")]
    for _ in range(100):
        text = soup(rng).decode("utf-8", "replace")
        page = declaration + damaged(rng, text.encode(encoding, "xmlcharrefreplace"))
        check_document(document(value=rng.choice(fields)), page)


def test_pages_past_the_depth_limit():
    rng = random.Random(0)
    sources = map(XPath, ["//p", "//li/../@class", "//*[@lang]/following-sibling::*[1]/@id"])
    pruned = [check_source(source, deep_soup(rng)) for source in sources for _ in range(12)]
    assert sum(pruned) > len(pruned) / 3


def test_pages_cut_off_at_every_byte():
    page = (
        "<title>a</title><body><p class=\"price\" id='a' hidden>gr&ouml;&#xdf;e<!-- c --><br/>"
        f'<script><!--<script></script>--></script><b class="{"wide " * 20}price">вес</b ></p>'
    ).encode()
    pruned = [check_source(source, page[:end]) for end in range(len(page)) for source in SHAPES]
    assert sum(pruned) > len(pruned) / 3


@given(st.lists(st.sampled_from(sorted(PIECES)) | st.text(max_size=3), max_size=25))
def test_any_run_of_pieces(pieces):
    for source in SHAPES:
        check_source(source, "".join(pieces).encode())


@given(st.binary(max_size=200))
def test_any_bytes(junk):
    for source in SHAPES:
        check_source(source, b"<p id=1 class=" + junk)
