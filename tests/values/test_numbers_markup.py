from decimal import Decimal

import pytest
from lxml import html

from structominer.analysis.number_text import number_text
from structominer.errors import ConversionError
from structominer.values.numbers import parse_decimal

WHOLE_AND_FRACTION = (
    '<span class="a-offscreen">$1,229.99</span><span aria-hidden="true"><span>$</span>'
    '<span class="a-price-whole">1,229<span class="a-price-decimal">.</span></span>'
    '<span class="a-price-fraction">99</span></span>'
)


def text_of(markup):
    return number_text(html.fromstring(f"<div>{markup}</div>"))


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ("$229<sup>99</sup>", "229.99"),
        ("<sup>$</sup>229<sup>.99</sup>", "229.99"),
        ("$229.<sup>99</sup>", "229.99"),
        ("$229\n  <sup> 99 </sup>", "229.99"),
        ("1.299<sup>€99</sup>", "1299.99"),
        ("229<sup>,99 €</sup>", "229.99"),
        ("229 zł<sup>99</sup>", "229.99"),
        ("229€<span>99</span>", "229.99"),
        ('<span>229</span><span class="cents">99</span>', "229.99"),
        ('<span>1.299</span> <span class="priceCents">99</span>', "1299.99"),
        ('<div>$229</div><div class="price__cents">99</div>', "229.99"),
        ("<span>$229</span><span>.99</span>", "229.99"),
        (WHOLE_AND_FRACTION, "1229.99"),
        ("<del>$30</del> $20", "20"),
        ("$<s>30</s>20", "20"),
        ('<span style="text-decoration: line-through">$30</span>$20', "20"),
        ('<span hidden="">000042</span>42 m', "42"),
        ('8848<sup class="reference"><a href="#n">[12]</a></sup>', "8848"),
        ('$229<a href="#n"><sup>12</sup></a>', "229"),
        ('<a href="/p">$229<sup>99</sup></a>', "229.99"),
        ("$19.99<sup>1</sup>", "19.99"),
        ("$19<sup>*</sup>", "19"),
        ("120 m<sup>2</sup>", "120"),
        ("3<sup>rd</sup>", "3"),
        ("1.5×10<sup>−3</sup>", "0.0015"),
        ("<b>12</b>34", "1234"),
        ("12<!-- -->34", "1234"),
        ("<i>1</i><i>2</i><i>3</i>", "123"),
        ("1<span>234</span><span>567</span>", "1234567"),
        ("<b>1</b>&nbsp;299 Kronen", "1299"),
        ("<b>1</b> 299 €", "1299"),
        ("<span>$19.99</span><span>2 left</span>", "19.99"),
        ("<span>$229</span> <span>100 reviews</span>", "229"),
        ("<p>$12</p><p>345 sold</p>", "12"),
        ("<b>SKU</b><i>123</i>", "123"),
        ("<b>12</b><i>off</i>", "12"),
        ("<b>1.2</b><i>M</i>", "1200000"),
        ('34 <sup class="price__fraction">95</sup>', "34.95"),
        ("<b>12,</b>\n<b>50</b> €", "12.50"),
        ("<p>Size 42</p><p>120 €</p>", "120"),
    ],
)
def test_markup_gives_the_number_that_a_reader_sees(markup, value):
    assert parse_decimal(text_of(markup)) == Decimal(value)


@pytest.mark.parametrize(
    "markup",
    [
        "<p>12</p><p>345</p>",
        "12<br>345",
        "<p>$229</p><p>99</p>",
        "<span>$229</span><span>99</span>",
        "<span>$229</span>99",
        "$229<small>99</small>",
        "<span>229</span><span>€99</span>",
        "229<sup>$</sup><span>99</span>",
        "<span>4.5</span><span>120 reviews</span>",
        "<b>5</b><i>120 reviews</i>",
        "4.5" + "<b></b>" * 30 + "0<i>120</i>",
        "2<sup>10</sup>",
        "1<sup>1</sup>/<sub>2</sub>",
        "<sup>1</sup>/<sub>2</sub>",
        "<sup>1</sup>⁄<sub>2</sub> cup",
        "1<del>x</del>2",
    ],
)
def test_digits_that_markup_keeps_apart_are_never_joined_or_dropped(markup):
    with pytest.raises(ConversionError):
        parse_decimal(text_of(markup))


def test_leave_out():
    row = html.fromstring("<li><b>Top 10</b> has 42 <i>points</i></li>")
    assert number_text(row, {row[0]}) == "has 42 points"


def test_a_struck_element_can_itself_be_read():
    assert number_text(html.fromstring("<del><b>$</b>30</del>")) == "$30"
