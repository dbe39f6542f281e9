from decimal import Decimal

import pytest
from helpers import failure, read

from structominer import (
    DecimalField,
    ListField,
    MetaTag,
    SchemaError,
    StructuredListField,
    TextField,
    URLField,
)

PAGE = """<html lang=de><meta itemprop=description content=Of-an-item>
<meta name=Description content=" Tea &amp; cake "><meta property="og:image a:b" content=/1.png>
<meta property=og:image content=""><meta name=og:image property=og:image content=/2.png>
<meta name=empty content="">
<li><meta itemprop=price content=1.250><li><meta itemprop=price content=2>"""


def test_by_name_property_or_itemprop():
    assert read(TextField(MetaTag("DESCRIPTION")), PAGE) == "Tea & cake"
    assert read(URLField(MetaTag("a:b")), PAGE, url="http://x.org") == "http://x.org/1.png"
    assert read(DecimalField(MetaTag("price")), PAGE) == Decimal("1.25")


def test_lists_records_and_fallbacks():
    assert read(ListField(MetaTag("og:image")), PAGE) == ["/1.png", "/2.png"]
    rows = StructuredListField(css="li", structure=dict(price=TextField(MetaTag("price"))))
    assert read(rows, PAGE) == [{"price": "1.250"}, {"price": "2"}]
    assert read(TextField([MetaTag("empty"), MetaTag("a:b")]), PAGE) == "/1.png"


def test_the_hint_starts_with_the_nearest_name():
    assert "here are 'og:image', " in failure(TextField(MetaTag("og:img")), PAGE).hint


def test_a_name_is_needed():
    with pytest.raises(SchemaError):
        MetaTag(" ")


def test_a_template_is_not_part_of_the_page():
    page = "<body><template><meta name=a content={{a}}></template><meta name=a content=1>"
    assert read(TextField(MetaTag("a")), page) == "1"
