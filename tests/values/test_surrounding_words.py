"""Words beside a value that change it are read or refused, in many languages."""

from datetime import datetime
from decimal import Decimal

import pytest
from helpers import read

from structominer import MoneyField
from structominer.errors import ConversionError
from structominer.values.dates import parse_datetime
from structominer.values.durations import parse_duration
from structominer.values.numbers import parse_decimal


def cases(table):
    """Rows of `language | text | value`, where the value may be left out."""
    return [tuple(map(str.strip, line.split("|"))) for line in table.strip().splitlines()]


NUMBERS = """
    de | 5 TEUR         | 5000
    de | TEUR 1.200     | 1200000
    de | 5 T€           | 5000
    de | 50 Rappen      | 0.5
    sv | 2,5 mkr        | 2500000
    sv | -5 MSEK        | -5000000
    sv | 5 mdkr         | 5000000000
    en | 5 MEUR         | 5000000
    en | 5 TUSD         | 5
    ru | 5 т.р.         | 5000
    ru | 5 труб         | 5
    ru | минус 5        | -5
    es | $5 M.N.        | 5
    es | 5 mdp          | 5000000
    es | al menos 5     | 5
    fr | moins 5        | -5
    pl | 50 groszy      | 0.5
    zh | 10多万          | 100000
    zh | 零下5度         | -5
    zh | 胜负3场         | 3
    zh | 10十字          | 10
    zh | 5十万           | 500000
    en | $1.2M.Read more | 1200000
    ru | 5 т руб        | 5000
    zh | 60W            | 60
    ja | マイナス5        | -5
    en | $5 a quarter   | 5
    en | 2 half marathons | 2
    en | 15K             | 15000
    zh | 1.2K次观看       | 1200
    en | (2M)            | 2000000
    en | $4K TV          | 4000
    en | 4K views        | 4000
    en | Likes: 4K       | 4000
    en | Viewed 2k times | 2000
    en | 5k forks        | 5000
    en | 5K+ bought      | 5000
    en | Instagram 37K   | 37000
    en | Facebook 2.9M   | 2900000
    en | 3M monthly apps | 3000000
    en | 1.2m people     | 1200000
    en | 2B users        | 2000000000
    fr | 2 M d'habitants | 2000000
    en | 5 grand         | 5000
    en | $5 grand a month | 5000
    en | 3 bil           | 3000000000
    en | $4 trill        | 4000000000000
    en | 10 lakhs        | 1000000
    en | 5 mio           | 5000000
    en | 2 grand pianos  | 2
    en | $500 Grand Prize | 500
    fr | 1 grand verre   | 1
    en | Rated 4 out of 5 | 4
    en | 4.7 / 5         | 4.7
    de | 4 von 5 Sternen | 4
    de | 8,33 € (36,22 € / 1 kg) | 8.33
    en | AED 800 (USD 218) | 800
    en | $1,249.00 Price $ 1249.00 | 1249
    en | $19⁴⁹ from $19.49 | 19.49
"""
UNCLEAR_NUMBERS = """
    en | 2 and a half million
    en | 2 cups and a half
    en | .99¢
    en | Prep 15M
    en | Size: 12M
    en | Size 9.5B
    en | 50 m points
    en | 1.5M cable
    fr | Câble 5 M
    en | 4K TV
    en | 4k movies
    en | 18K gold
    en | 401K plan
    ja | 8Kテレビ
    en | $2 mil
    en | $5G
    en | a 5 grand loan
    en | 3 zillion
    en | ₹12 LPA
    en | Rs 2 arab
    de | 2 Billiarden
    es | 5 lucas
    ru | 2 ляма
    en | Page 1 of 5
    en | 1/5
    en | 2.5/10 mg
    en | £10 (£12 inc VAT)
    en | $12.49 $1,249
    de | für 9,99 statt 29,99 Euro
    en | Series 800 SHP78CM5N
    en | Rs-500
    fr | 2 millions et demi
    de | 2 Dutzend
    vi | 2 triệu rưỡi
    zh | 1.2w
    zh | 1年半
    ja | ▲500
    my | -ဋေ 1 ထ
"""
TIMES = """
    en | 8:15 P                 | 20:15
    en | 10:00 UTC +05 30       | 10:00+05:30
    en | 10:00 GMT+5,5          | 10:00+05:30
    en | 10:00 AM · EST         | 10:00-05:00
    en | 10:00 AM US Eastern    | 10:00-05:00
    en | 10:00 am et            | 10:00-05:00
    en | 10:00 in UTC           | 10:00+00:00
    en | 10:00 AM · ET Bureau   | 10:00
    en | 10:50 AM Fifty years on | 10:50
    en | Acme Media 10:50       | 10:50
    de | 8:15 Uhr am Abend      | 20:15
    de | 12:30 Uhr am Rathaus   | 12:30
    de | 8:15 Uhr Ortszeit      | 08:15
    de | 20,15 Uhr              | 20:15
    fr | à 20 heures 30         | 20:30
    nl | 20u30                  | 20:30
"""
UNCLEAR_TIMES = """
    en | 08:15 eve
    en | 01:12 түштөн кийинки
    en | 9:25 поподне
    en | 8;15 pm
    de | 20 15 Uhr
    fr | de 8h à 10h
    fr | à 20h et quart
    es | de 8 a 10:30
    it | dalle 8 alle 10:30
    pt | das 8 às 10h
    zh | 8点一刻
    ja | 午後8時10分前
"""
UNCLEAR_DURATIONS = """
    en | three quarters of an hour
    en | one and a half hour
    en | up to 30 minutes
    fr | 1 heure trente
    es | 1 hora y cuarto
    de | über 2 Stunden
    ja | 30分以上
    ja | 140周年
    it | 400 g
    en | 350W
    en | 3D
    en | Shure SM58S
    en | 1.6M results
    en | Example H2
    de | 3. Tag
    de | Tipp 1: Den Teig kneten
    en | 400 m²
    en | Cable (0.5m)
    en | 1500 m
    en | 2000 w
    en | microk8s
    sv | 99 SEK
    en | 1 hour minutes
"""
PRICES = """
    en-CA | $5 US      | 5 USD
    en-CA | $5 (USD)   | 5 USD
    en-CA | U.S. $5    | 5 USD
    en-CA | $5/mo USD  | 5 USD
    en-CA | Size S $5  | 5 CAD
    en-CA | 5 dollars  | 5 CAD
    es-MX | $5 dólares | 5
    es-MX | $5 M.N.    | 5 MXN
    en-CA | 50 US cents | 0.50 USD
    en | 50 euro cents | 0.50 EUR
    nl | 50 eurocent | 0.50 EUR
    zh-CN | 5万美元     | 50000 USD
"""


@pytest.mark.parametrize(("language", "text", "value"), cases(NUMBERS))
def test_number(language, text, value):
    assert parse_decimal(text, lambda: language) == Decimal(value)


@pytest.mark.parametrize(("language", "text"), cases(UNCLEAR_NUMBERS))
def test_unclear_number(language, text):
    with pytest.raises(ConversionError):
        parse_decimal(text, lambda: language)


def test_mil_is_a_million_once_the_field_says_english():
    assert parse_decimal("$2 mil", "en") == 2_000_000


def test_one_shape_may_hold_a_count_and_a_name():
    assert parse_decimal("37K in stock") == 37_000
    with pytest.raises(ConversionError):
        parse_decimal("18K in stock")


@pytest.mark.parametrize(("language", "text", "time"), cases(TIMES))
def test_time(language, text, time):
    expected = datetime.fromisoformat(f"2024-03-05T{time}")
    assert parse_datetime(f"5.3.2024 {text}", language).isoformat() == expected.isoformat()


@pytest.mark.parametrize(("language", "text"), cases(UNCLEAR_TIMES))
def test_unclear_time(language, text):
    with pytest.raises(ConversionError, match=r"half of the day|range|contradicts"):
        parse_datetime(f"5.3.2024 {text}", language)


@pytest.mark.parametrize(("language", "text"), cases(UNCLEAR_DURATIONS))
def test_unclear_duration(language, text):
    with pytest.raises(ConversionError):
        parse_duration(text, language)


@pytest.mark.parametrize(("language", "text"), [("fr", "9h à 17h"), ("en", "Over 60 min")])
def test_no_relative_date(language, text):
    with pytest.raises(ConversionError):
        parse_datetime(text, language, fetched=datetime(2024, 3, 5))


@pytest.mark.parametrize(("language", "text", "price"), cases(PRICES))
def test_the_text_outranks_the_page_for_a_currency(language, text, price):
    assert str(read(MoneyField("//p"), f"<html lang={language}><p>{text}")) == price
