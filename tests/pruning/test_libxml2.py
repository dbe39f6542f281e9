"""The tables of what libxml2 does to tags, derived again from the installed parser."""

from itertools import product

import pytest
from lxml import etree

from structominer.page.old_parser import rewrite
from structominer.pruning import libxml2

TAGS = """a abbr acronym address applet area article aside audio b base basefont bdi bdo bgsound big
    blink blockquote br button canvas caption center cite code col colgroup data datalist dd del
    details dfn dialog dir div dl dt em embed fieldset figcaption figure font footer form frame
    frameset h1 h2 h3 h4 h5 h6 header hgroup hr i iframe image img input ins isindex kbd keygen
    label legend li link listing main map mark marquee math menu menuitem meta meter nav nobr
    noembed noframes noscript object ol optgroup option output p param picture plaintext pre
    progress q rb rp rt rtc ruby s samp script search section select slot small source span strike
    strong style sub summary sup svg table tbody td template textarea tfoot th thead time title tr
    track tt u ul var video wbr xmp my-own""".split()  # noqa: SIM905
CONTAINERS = [tag for tag in TAGS if tag not in (*libxml2.VOID, *libxml2.RAW_TEXT)]
PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True)


def probed(markup):
    spelt = rewrite(markup.encode()) if libxml2.PARSER_IS_OLD else markup.encode()
    return etree.fromstring(spelt, PARSER).find(".//*[@id]")


def test_void_elements():
    assert {tag for tag in TAGS if not probed(f"<body><{tag} id=1>text").text} == {*libxml2.VOID}


def test_raw_text_elements():
    found = {tag for tag in TAGS if probed(f"<body><{tag} id=1><q>").text}
    assert found == {*libxml2.RAW_TEXT}


def test_boolean_attributes():
    names = [*libxml2.BOOLEAN_ATTRIBUTES, "async", "hidden", "open", "required"]
    element = probed(f"<p id=1 {' '.join(names)}>")
    assert {name for name in names if element.get(name)} == {*libxml2.BOOLEAN_ATTRIBUTES}


def test_start_tags_that_close_an_element():
    found = {}
    for open_tag, tag in product(["head", "body", *CONTAINERS], ["html", "head", "body", *TAGS]):
        before = "<html>" if open_tag in ("head", "body") else "<body>"
        if not len(probed(f"{before}<{open_tag} id=1><{tag}><!---->")):
            found.setdefault(open_tag, set()).add(tag)
    assert found == {tag: set(closers) for tag, closers in libxml2.CLOSED_BY.items()}


@pytest.mark.skipif(libxml2.PARSER_IS_OLD, reason="it has none")
def test_depth_limit():
    assert probed("<div>" * (libxml2.PARSER_DEPTH - 5) + "<p id=1>") is not None
    assert probed("<div>" * (libxml2.PARSER_DEPTH - 1) + "<p id=1>") is None
