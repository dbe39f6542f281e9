"""Seeded generators of selectors and documents, and the checks that pruning changes neither."""

import re

from lxml import etree

import structominer as sm
from structominer.page.parsing import parse_html, parse_view
from structominer.pruning import Plan
from structominer.pruning.native import Markup
from structominer.pruning.needs import Need
from structominer.sources.matches import Data, element_of

AXES = """child child child child descendant descendant following-sibling following-sibling
    preceding-sibling parent ancestor self following preceding ancestor-or-self
    descendant-or-self""".split()  # noqa: SIM905
POSITIONS = ["1", "1", "2", "3", "last()", "position() < 3", "position() > 1", "last() - 1"]
TESTS = [
    *["@{name}", "not(@{name})", "@{name}='{value}'", "'{value}'=@{name}", "@{name}!='{value}'"],
    *["contains(@{name}, '{word}')", "starts-with(@{name}, '{word}')", "has-class('{token}')"],
    *["contains(concat(' ', normalize-space(@{name}), ' '), ' {token} ')", "@*='{value}'"],
    *["re:test(@{name}, '{pattern}', 'i')", "@{name}[contains(., '{word}')]", "@{name} > 3"],
    *["contains(., '{word}')", "contains(text(), '{word}')", "normalize-space()='{word}'"],
    *[
        "not(self::{tag} or parent::{tag})",
        "not(ancestor::{tag})",
        "text()='{word}'",
        "re:test(., '{pattern}', 'i')",
        "not(contains(., '{word}'))",
        "text()",
    ],
    *["contains(translate(., 'PRS', 'prs'), '{word}')", "contains(translate(., 'r', ''), 'pice')"],
    *["string-length() > 9", "name()='{tag}'", "self::{tag}", "lang('de')", "contains(., '')"],
    *[
        "{path}",
        "not({path})",
        "count({path}) = 1",
        "{path}='{word}'",
        "contains({path}, '{word}')",
    ],
    *["{test} and {test}", "{test} or {test}", "not({test})", "position() = 1 and {test}"],
    *["({path} | {path})/{path}", "not(parent::{tag})", "not(@{name} = ../@{name})", "not(node())"],
    *["contains(., '{word} {word}')", ". = '{word}'", "contains(normalize-space(), '{word}')"],
    *["({path}) = false()", ". = {path}", "count({path})", "//{tag}", "name({path}) = '{tag}'"],
]
CSS = [
    *["{tag}", "{tag} {tag}", "{tag} > {tag}", "{tag} + {tag}", "{tag} ~ *", "{tag}, {tag}::text"],
    *["[class~='{token}']", "{tag}[{name}]", "[{name}='{value}'] {tag}", "[{name}*='{word}' i]"],
    *[
        "{tag}:first-child",
        "{tag}:nth-child(2n)",
        "{tag}:last-of-type",
        "{tag}:empty",
        "{tag} ::text",
    ],
    *[
        "{tag}:not([{name}])",
        "{tag}:has(> {tag})",
        "{tag}:contains('{word}')",
        "[{name}$='{word}']",
    ],
    *["{tag}::attr({name})", "table > tbody > tr > td", "{tag}:only-child", "[{name}|='{word}']"],
]
SCALARS = [sm.HTMLField, sm.URLField, sm.DecimalField, sm.BoolField, sm.DateField]


class Selectors:
    """Writes selectors from the names and words of a page, so that many of them match."""

    def __init__(self, rng, root):
        self.rng = rng
        elements = [e for e in root.iter() if re.fullmatch(r"[a-z][a-z0-9-]*", str(e.tag))]
        self.elements = elements[2:] or elements
        pairs = [pair for element in elements for pair in element.items()]
        self.pairs = [p for p in pairs if re.fullmatch(r"[a-z][a-z-]*", p[0])] or [("id", "a")]
        texts = [*(e.text or "" for e in elements), *(value for _, value in self.pairs)]
        self.words = re.findall(r"\w+", " ".join(text[:60] for text in texts)) or ["a"]

    def fill(self, template, depth=0):
        rng = self.rng
        name, value = rng.choice(self.pairs)
        value = re.sub(r"['\\\x00-\x1f\ufffe\uffff]", "", value[:200])
        word = rng.choice(re.findall(r"\w+", value) * ("@" in template) or self.words)
        patterns = [word, f"{word}|{rng.choice(self.words)}", f"^(?:{word}s?)", rf"\b{word}\W*\d"]
        parts = {
            "name": lambda: name,
            "value": lambda: value,
            "word": lambda: word,
            "token": lambda: rng.choice(value.split() or [word]),
            "pattern": lambda: rng.choice(
                [*patterns, r"\d{4}", r"[0-2]+\d|b-c|y[:;]n", rf"[a-z]{word}|\d[./-]\d"]
            ),
            "tag": lambda: rng.choice(self.elements).tag,
            "path": lambda: self.steps(depth + 1),
            "test": lambda: f"({self.test(depth + 1)})",
        }
        return re.sub(r"\{(\w+)\}", lambda hole: parts[hole[1]](), template)

    def test(self, depth):
        return self.fill(self.rng.choice(TESTS if depth < 2 else TESTS[:20]), depth)

    def step(self, axis, depth):
        rng = self.rng
        test = rng.choice([*["{tag}"] * 9, "*", "*", "*", "text()", "node()", "comment()"])
        text = f"{axis}::{self.fill(test)}"
        for _ in range(rng.choice([0, 0, 1, 1, 2]) if depth < 2 else 0):
            text += f"[{rng.choice(POSITIONS) if rng.random() < 0.35 else self.test(depth)}]"
        return text

    def steps(self, depth):
        axes = AXES if len(self.elements) < 200 else [a for a in AXES if a[-3:] != "ing"]
        steps = [self.step(self.rng.choice(axes), depth) for _ in range(self.rng.choice([1, 1, 2]))]
        return self.rng.choice(["/", "/", "/", "//"]).join(steps)

    def xpath(self):
        rng = self.rng
        path = "//" + self.step("child", 0)
        if rng.random() < 0.1:
            element = rng.choice(self.elements)
            copied = element.getroottree().getpath(element).replace("table/tr", "table/tbody/tr")
            path = copied if re.fullmatch(r"[\w/\[\]-]+", copied, re.ASCII) else path
        if rng.random() < 0.2:
            path = "(" + path + self.fill(rng.choice([")", " | //{tag})", ")[{test}]"]))
            path += "/" + self.steps(0)
        elif rng.random() < 0.5:
            path += "/" + self.steps(0)
        endings = ["/text()", "/@{name}", "/..", "//text()", " | //{tag}", "/@*/..", "/tbody/tr/.."]
        path += self.fill(rng.choice([""] * 10 + endings))
        wrappers = [
            "(%s)[1]",
            "(%s)[2]/*",
            "count(%s)",
            "string(%s)",
            "normalize-space((%s)[1])",
            "boolean(%s)",
            "(%s)[last()]",
        ]
        return rng.choice(["%s"] * 14 + wrappers) % path

    def source(self):
        if self.rng.random() < 0.2:
            return sm.CSS(self.fill(self.rng.choice(CSS[:4])))
        if self.rng.random() < 0.25:
            return sm.CSS(self.fill(self.rng.choice(CSS)))
        return sm.XPath(self.xpath())

    def any_source(self):
        """Now and then one of the sources that are no selectors."""
        rng = self.rng
        if rng.random() < 0.85:
            return self.source()
        label = rng.choice([word for word in self.words[:400] if word.isalpha()] or ["price"])
        name = rng.choice(["name", "offers.price", "author", "datePublished"])
        others = [sm.Label(label), sm.MetaTag("description"), sm.SchemaOrg("Thing", name)]
        wrapped = [sm.AllOf(self.source(), self.source()), sm.WithoutHeadings(self.source())]
        return rng.choice([*others, *wrapped, sm.Label(label), sm.JSON("name")])

    def field(self, source, depth=0):
        rng = self.rng
        kind = rng.choice([*SCALARS, *[sm.TextField] * 6])
        roll = rng.random()
        if roll < 0.45 or depth > 2:
            return kind(source, optional=rng.random() < 0.5)
        if roll < 0.65:
            return sm.ListField(source, item=kind(optional=rng.random() < 0.5))
        if roll < 0.68:
            return sm.TableField(source)
        near = [sm.XPath(self.steps(1)), sm.XPath(self.fill(".//{tag}")), self.any_source(), None]
        first, second = (self.field(rng.choice(near), depth + 2) for _ in range(2))
        if roll < 0.70:
            hole = {"first": sm.TextField(near[1], optional=True)}
            return sm.TemplateField(source, samples=["x", "y"], names=("first",), structure=hole)
        if roll < 0.75:
            return sm.DictField(source, key=sm.TextField(near[0], optional=True), item=first)
        record = rng.choice([sm.StructuredField, sm.StructuredListField])
        is_group = record is sm.StructuredField and rng.random() < 0.2
        return record(None if is_group else source, structure={"first": first, "second": second})

    def document(self):
        fields = {}
        for index in range(self.rng.choice([1, 1, 2, 4])):
            sources = [self.any_source() for _ in range(self.rng.choice([1, 1, 1, 2]))]
            fields[f"field{index}"] = self.field(sources)
        return type("Generated", (sm.Document,), fields)


class ShortSelectors(Selectors):
    """Selectors that mostly match, in documents whose other fields bring more into the view."""

    def step(self, axis, depth):
        rng = self.rng
        name = self.fill(rng.choice([*["{tag}"] * 8, "*", "text()"]))
        if depth > 1 or rng.random() < 0.6:
            return f"{axis}::{name}"
        return f"{axis}::{name}[{rng.choice([rng.choice(POSITIONS), *[self.test(depth)] * 3])}]"

    def steps(self, depth):
        return self.step(self.rng.choice(AXES), depth)

    def first_matches(self):
        """A document whose selectors mostly test nothing but start tags."""
        rng = self.rng
        paths = ["//{tag}", "//{tag}", "//*[{test}]", "//{tag}/*", "//{tag}//*", "//*[@{name}]"]
        endings = ["", "", "", "/text()", "/@{name}", " | //{tag}"]
        fields = {
            f"field{index}": rng.choice([*SCALARS, *[sm.TextField] * 4])(
                self.fill(rng.choice(paths) + rng.choice(endings)), optional=rng.random() < 0.5
            )
            for index in range(rng.choice([1, 1, 2]))
        }
        return type("Generated", (sm.Document,), fields)

    def document(self):
        others = {f"other{n}": sm.ListField(self.fill("//{tag}")) for n in range(2)}
        fields = dict(list(others.items())[: self.rng.randrange(3)])
        source = sm.XPath(self.xpath())
        return type("Generated", (sm.Document,), {**fields, "field": self.field(source)})


def described(match):
    """All that a field can learn from a match."""
    if isinstance(match, Data | tuple):
        return getattr(match, "value", match)
    element = element_of(match)
    lineage = [] if element is None else [element, *element.iterancestors()]
    own = match if isinstance(match, str) else etree.tostring(match, method="html", with_tail=False)
    return own, [(str(node.tag), node.items()) for node in lineage]


def check_source(source, markup):
    """Asserts that the source finds the same on a view. Says whether there was a view."""
    view = Plan([Need("field", tuple(source.needs()))]).prune(Markup(markup))
    if isinstance(view, str):
        return False
    roots = parse_html(markup), parse_view(view)
    pages = [sm.page.Page(None, None, False, root) for root in roots]
    expected, found = ([described(m) for m in source.find(p.root, p)] for p in pages)
    assert found == expected, (source, markup[:3000], view.markup[:3000])
    return True


def outcome(document_class, page):
    document = document_class(page, url="https://example.org/a/", strict=False)
    return document.to_dict(), [
        (e.path, e.source, e.raw, e.reason, e.hint) for e in document.errors
    ]


def check_document(document_class, markup):
    tree = sm.parse(markup, url="https://example.org/a/")
    assert outcome(document_class, markup) == outcome(document_class, tree), markup[:3000]
