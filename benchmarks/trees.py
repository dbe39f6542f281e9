"""How often a page's tree is a browser's, taking turbohtml's for that.

Trees are compared by their elements, without `tbody`, `colgroup` and the insides of `noscript`,
`template`, `iframe`, `svg` and `select`. Pages with streamed segments or shadow roots are left out,
since a browser changes their trees after parsing. Paths are those that a browser's developer tools
copy, to 20 random elements with text on each page, and each is read from the pruned page.
"""

import random
import re
from collections import Counter

import turbohtml
from harness import load_corpus, print_table

import structominer as sm
from structominer.page import load_page
from structominer.pruning.native import Markup

IMPLIED = {"tbody", "colgroup"}
OPAQUE = {"noscript", "template", "iframe", "svg", "select"}
WITHOUT_TEXT = OPAQUE | {"head", "script", "style", "textarea"}
CHANGED_AFTER_PARSING = re.compile(r'<template (?:id="\w*[BP]:|shadowrootmode)')
PATHS_A_PAGE = 20


def their_children(element):
    return [child for child in element.children if isinstance(child, turbohtml.Element)]


def our_children(element):
    return list(element.iterchildren("*"))


def shape(element, children_of):
    """The tags in document order, with `None` where each element ends."""
    tag = element.tag.lower()
    children = [] if tag in OPAQUE else children_of(element)
    inside = [one for child in children for one in shape(child, children_of)]
    return inside if tag in IMPLIED else [tag, *inside, None]


def browser_root(text):
    return turbohtml.parse(text, scripting=True).select_one("html")


def trees(corpus):
    counts = Counter()
    for row in load_corpus(corpus):
        page = load_page(row["page"], format="html")
        markup = Markup(page.markup)
        markup.whole()
        counts.update(pages=1, rewritten=markup.was_rewritten, reparsed=markup.was_reparsed)
        if not CHANGED_AFTER_PARSING.search(page.text):
            theirs = shape(browser_root(page.text), their_children)
            counts.update(compared=1, same=shape(page.root, our_children) == theirs)
    edited = counts["rewritten"] - counts["reparsed"]
    same = f"{counts['same']} of {counts['compared']}"
    return [corpus, counts["pages"], same, edited, counts["reparsed"]]


def text_elements(element, css="html", xpath="/html"):
    """Each element that holds only text, with a CSS and an XPath path to it."""
    children = their_children(element)
    if not children and element.text.strip():
        yield element, css, xpath
    seen = Counter()
    for place, child in enumerate(children, start=1):
        seen[child.tag] += 1
        if child.tag not in WITHOUT_TEXT and re.fullmatch(r"[a-z][a-z0-9-]*", child.tag):
            steps = f" > {child.tag}:nth-child({place})", f"/{child.tag}[{seen[child.tag]}]"
            yield from text_elements(child, css + steps[0], xpath + steps[1])


def letters(text):
    return "".join(filter(str.isalnum, text))


def paths(corpus):
    counts = Counter()
    for row in load_corpus(corpus):
        root = browser_root(load_page(row["page"], format="html").text)
        found = [one for one in text_elements(root) if letters(one[0].text)]
        expected, fields = {}, {}
        chosen = random.Random(row["file"]).sample(found, min(len(found), PATHS_A_PAGE))
        for number, (element, css, xpath) in enumerate(chosen):
            for name, source in (f"css{number}", sm.CSS(css)), (f"xpath{number}", sm.XPath(xpath)):
                fields[name] = sm.TextField(source, optional=True)
                expected[name] = letters(element.text)
        for name, text in type("Paths", (sm.Document,), fields)(row["page"]).items():
            is_right = letters(text or "") == expected[name]
            counts["right" if is_right else "nothing" if text is None else "other"] += 1
    return [corpus, counts.total(), counts["right"], counts["nothing"], counts["other"]]


def main():
    corpora = ("articles", "listings", "shops", "news", "products", "recipes", "swde")
    header = ["corpus", "pages", "same tree", "edited and scanned again", "conformant parser"]
    print_table(header, map(trees, corpora))
    header = ["corpus", "paths", "the browser's text", "nothing", "another text"]
    print_table(header, map(paths, ("products", "recipes", "swde")))


if __name__ == "__main__":
    main()
