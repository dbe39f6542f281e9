from pathlib import Path

from mypy import api

PROGRAM = """
from datetime import date, datetime, timedelta
from enum import Enum
from decimal import Decimal
from typing import Any, assert_type

from structominer import *


class Words(Field[list[str]]):
    def convert(self, text: str) -> list[str]:
        return text.split()


class Size(Enum):
    S = "s"


class Product(Document):
    name = TextField(css="h1")
    price = DecimalField([CSS(".deal"), "//b"], locale="de")
    was = DecimalField(css="del", optional=True)
    stock = IntField(css="i", default=0)
    note = TextField(css="p", default=None)
    listed = DateField("//time")
    seen = DateTimeField("//time", optional=True)
    tags = ListField("//li")
    sizes = ListField("//li", item=FloatField(optional=True))
    specs = DictField("//tr", key=TextField("th"), item=BoolField("td"))
    reviews = StructuredListField("//li", structure=dict(stars=IntField("b"), by=TextField("i")))
    seller = StructuredField("//p", structure=dict(name=TextField("b")))
    maker = StructuredField("//p", structure=dict(name=TextField("b")), optional=True)
    byline = TemplateField("//p", template="By {author}", optional=True)
    words = Words("//p", re="(.*)")
    cost = MoneyField("//p", optional=True)
    wait = DurationField("//p")
    size = ChoiceField("//p", choices=Size)
    colour = ChoiceField("//p", choices=["red", "blue"])
    is_new = ChoiceField("//p", choices={"New": True}, optional=True)
    body = MarkdownField("//p")

    @computed
    def total(self) -> Decimal:
        return self[Product.price] * 2

    @reviews.stars.postprocessor
    @name.postprocessor
    @staticmethod
    def _keep(value: Any) -> Any:
        return value


doc = Product("<p>")
assert_type(doc[Product.name], str)
assert_type(doc[Product.price], Decimal)
assert_type(doc[Product.was], Decimal | None)
assert_type(doc[Product.stock], int)
assert_type(doc[Product.note], str | None)
assert_type(doc[Product.listed], date)
assert_type(doc[Product.seen], datetime | None)
assert_type(doc[Product.tags], list[str])
assert_type(doc[Product.sizes], list[float | None])
assert_type(doc[Product.specs], dict[Any, bool])
assert_type(doc[Product.reviews], list[dict[str, Any]])
assert_type(doc[Product.seller], dict[str, Any])
assert_type(doc[Product.maker], dict[str, Any] | None)
assert_type(doc[Product.byline], dict[str, Any] | None)
assert_type(doc[Product.words], list[str])
assert_type(doc[Product.cost], Money | None)
assert_type(doc[Product.wait], timedelta)
assert_type(doc[Product.size], Size)
assert_type(doc[Product.colour], str)
assert_type(doc[Product.is_new], bool | None)
assert_type(doc[Product.body], str)
assert_type(doc[Product.total], Decimal)
assert_type(doc(Product.price).value, Decimal)
"""


def test_mypy_infers_the_value_types(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)
    Path("program.py").write_text(PROGRAM)
    report, _, status = api.run(["--strict", "--follow-imports=silent", "program.py"])
    assert status == 0, report
