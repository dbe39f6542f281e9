"""Every field and source, through everything that is built on documents."""

import json
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import jsonschema
import pyarrow.parquet
import pytest

import structominer as sm
from structominer.loading import load_class
from structominer.plain import jsonable
from structominer.testing.fixtures import Fixture
from structominer.testing.snapshots import Snapshot

URL = "https://shop.example/tea/pot"
FETCHED = datetime(2026, 3, 5, 12, tzinfo=UTC)
CONTEXT = {"shelf": "Teapots"}
PAGE = f"""<!DOCTYPE html><html lang="en-GB"><head><meta charset="utf-8"><title>Clay pot</title>
<meta property="og:title" content="Clay pot"><meta name="author" content="Ann Lee">
<meta property="article:published_time" content="2026-01-02T10:00:00Z">
<meta property="article:modified_time" content="2026-02-03T10:00:00Z">
<script type="application/ld+json">{{"@context": "https://schema.org", "@type": "Product",
  "name": "Clay pot", "offers": {{"price": "32.50", "priceCurrency": "GBP"}}}}</script>
<script type="application/json" id="state">{{"stock": {{"Leeds": 3, "York": 0}}}}</script></head>
<body>{"<nav><a href=/>Home</a></nav>" * 40}<main><h1>Clay pot</h1>
<p class="price"><del>£40</del> £32.50</p><p class="sold">4.5 stars, 120 sold</p>
<p class="steep">Steep for 3 min</p><p class="seen">3 hours ago</p><p class="state">In stock</p>
<img src="data:," data-src="pot.jpg"><input type="checkbox" checked>
<dl><dt>Weight</dt><dd>940 g</dd></dl><address>1 Kiln Lane<br>Stoke</address>
<div class="care"><h2>Washing</h2><p>By <b>hand</b></p><h2>Drying</h2><p>In air</p></div>
<ul><li>Ann gave 5</li><li>Bo gave 4</li></ul>
<table><tr><th>Size</th><th>Cups</th></tr><tr><td>Small</td><td>2</td></tr></table></main>"""

# By name: the field as it is written, and its value.
FIELDS = {
    "text": ('TextField(css="h1")', "Clay pot"),
    "in_lines": ('TextField(css="address", lines=True)', "1 Kiln Lane\nStoke"),
    "captured": (r'IntField(css=".sold", re=r"(\d+) sold")', 120),
    "stars": (r'FloatField(css=".sold", re=r"(\S+) stars")', 4.5),
    "amount": ('DecimalField(SchemaOrg("Product", "offers.price"))', Decimal("32.50")),
    "money": ('MoneyField(css=".price")', sm.Money(Decimal("32.50"), "GBP")),
    "duration": ('DurationField(css=".steep")', timedelta(minutes=3)),
    "choice": ('ChoiceField(css=".state", choices={"InStock": True, "SoldOut": False})', True),
    "flag": ('BoolField(css="input")', True),
    "image": ('URLField(css="img::attr(src)")', "https://shop.example/tea/pot.jpg"),
    "html": ('HTMLField(css=".care p", inner=True)', "By <b>hand</b>"),
    "markdown": ('MarkdownField(css=".care p")', "By **hand**"),
    "relative": ('DateTimeField(css=".seen")', FETCHED - timedelta(hours=3)),
    "published": ("DateField(Published())", date(2026, 1, 2)),
    "modified": ("DateField(Modified())", date(2026, 2, 3)),
    "headline": ("TextField(Headline())", "Clay pot"),
    "authors": ("ListField(Authors())", ["Ann Lee"]),
    "price": ("MoneyField(Price())", sm.Money(Decimal("32.50"), "GBP")),
    "main_text": (r'TextField(MainText(), re=r"Steep for \d")', "Steep for 3"),
    "meta": ('TextField(MetaTag("og:title"))', "Clay pot"),
    "label": ('IntField(Label("Weight"))', 940),
    "fallback": ('TextField([CSS(".deal"), Context("shelf")])', "Teapots"),
    "address": ("URLField(PageURL())", URL),
    "stock": ('DictField(JSON("stock", css="#state"), item=IntField())', {"Leeds": 3, "York": 0}),
    "specs": ('DictField("//dt", key=TextField(), item=TextField("../dd"))', {"Weight": "940 g"}),
    "lines": ('ListField(Lines(css="address"))', ["1 Kiln Lane", "Stoke"]),
    "all_of": ('ListField(AllOf(CSS("h1"), CSS("dt")))', ["Clay pot", "Weight"]),
    "no_headings": ('ListField(WithoutHeadings(CSS("li")))', ["Ann gave 5", "Bo gave 4"]),
    "sections": (
        'StructuredListField(Sections(css="h2"), structure=dict(how=TextField(css="p"), '
        'shelf=TextField(Context("shelf"))))',
        [{"how": "By hand", "shelf": "Teapots"}, {"how": "In air", "shelf": "Teapots"}],
    ),
    "record": ('StructuredField(css="dl", structure=dict(g=IntField("dd")))', {"g": 940}),
    "template": ('TemplateField(css="li", template="{by} gave {n}")', {"by": "Ann", "n": "5"}),
    "pattern": (
        'PatternField(css="ul", pattern="<li>{{by}} gave {{n}}</li>")',
        [{"by": "Ann", "n": "5"}, {"by": "Bo", "n": "4"}],
    ),
    "table": (
        'TableField(css="table", structure=dict(cups=IntField(Column("Cups"))))',
        [{"cups": 2}],
    ),
}
MODULE = "\n".join(
    [
        "from structominer import *",
        "class Everything(Document):",
        *(f"    {name} = {field}" for name, (field, _) in FIELDS.items()),
        "    @computed",
        "    def twice(self) -> int:",
        '        return self["label"] * 2',
        "",
    ]
)
EXPECTED = {name: value for name, (_, value) in FIELDS.items()} | {"twice": 1880}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("everything")
    (folder / "everything.py").write_text(MODULE, encoding="utf-8")
    (folder / "pages").mkdir()
    for number in range(3):
        (folder / f"pages/{number}.html").write_text(PAGE, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def everything(folder):
    return load_class(f"{folder / 'everything.py'}:Everything")


def read(cls, page=PAGE):
    return cls(page, URL, fetched=FETCHED, context=CONTEXT)


def test_every_public_field_and_source_is_here():
    public = [getattr(sm, name) for name in sm.__all__]
    kinds = [c for c in public if isinstance(c, type) and issubclass(c, sm.Field | sm.Source)]
    absent = {kind.__name__ for kind in kinds if f"{kind.__name__}(" not in MODULE}
    # An element has no stored form, and the others stand here under another name.
    assert absent == {"ElementField", "Source", "StructuredDictField", "XPath"}


@pytest.mark.parametrize("name", FIELDS)
def test_pruned_and_whole(name):
    field, value = FIELDS[name]
    namespace = {}
    exec(f"from structominer import *\nclass One(Document):\n    value = {field}", namespace)
    assert read(namespace["One"])["value"] == value
    assert read(namespace["One"], sm.parse(PAGE))["value"] == value


def test_explanations(everything):
    explanation = read(everything).explain()
    assert {part.path: part.value for part in explanation} == EXPECTED
    assert not any(part.note or part.error for part in explanation.walk())
    assert all(name in repr(explanation) and name in explanation.to_html() for name in EXPECTED)


def test_a_snapshot(everything, folder):
    fixture = Fixture(everything, folder / "pages/0.html")
    fixture.snapshot = Snapshot(URL, fetched=FETCHED, context=CONTEXT)
    fixture.record(EXPECTED)
    saved = Fixture(everything, fixture.page)
    assert saved.expected == EXPECTED
    assert not any(map(saved.problem, EXPECTED))


def test_json_schema(everything):
    schema = everything.json_schema()
    jsonschema.validate(json.loads(read(everything).to_json()), schema)
    assert all(schema["properties"][name] for name in EXPECTED)


def test_printed_source(everything, tmp_path):
    (tmp_path / "printed.py").write_text(sm.to_source(everything), encoding="utf-8")
    assert dict(read(load_class(f"{tmp_path / 'printed.py'}:Everything"))) == EXPECTED


@pytest.mark.parametrize("output", ["rows.jsonl", "rows.parquet"])
def test_two_jobs(folder, output):
    options = ["--url", URL, "--fetched", FETCHED.isoformat(), "--context", "shelf=Teapots"]
    command = ["extract", "everything.py:Everything", "pages", "--jobs", "2", "-o", output]
    subprocess.run(
        [sys.executable, "-m", "structominer", *command, *options], cwd=folder, check=True
    )
    if output.endswith(".jsonl"):
        rows = list(map(json.loads, (folder / output).read_text(encoding="utf-8").splitlines()))
        expected = jsonable(EXPECTED)
    else:
        rows = pyarrow.parquet.read_table(folder / output).to_pylist(maps_as_pydicts="strict")
        money = {"amount": Decimal("32.50"), "currency": "GBP"}
        expected = EXPECTED | {"money": money, "price": money}
    assert [{name: row[name] for name in EXPECTED} for row in rows] == [expected] * 3
