from decimal import Decimal, localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer.errors import ConversionError
from structominer.values.locales import load_locale
from structominer.values.number_reading import read_number
from structominer.values.numbers import parse_decimal, parse_float, parse_int

# fmt: off
VALUES = {
    # Grouping and decimal marks
    "1,23,456.50": "123456.50", "₹12,34,567": "1234567", "1'234'567.80": "1234567.80",
    "CHF 1’299.–": "1299", "1\u202f234,5": "1234.5", "1\xa0234\xa0567": "1234567",
    "1.234.567": "1234567", "0,125": "0.125", "1234.567": "1234.567", "1 234,567": "1234.567",
    ".5": "0.5", "$.99": "0.99", "It costs 12.50.": "12.50", "No.5": "5", "wait...5": "5",
    # Other scripts
    "١٢٣٫٤٥": "123.45", "١٬٢٣٤": "1234", "१२३": "123", "１，２３４．５": "1234.5",
    "\u200f-\u200e5": "-5",
    # Signs
    "-5": "-5", "+5": "5", "–5": "-5", "− 5": "-5", "$-5": "-5", "-US$5": "-5", "- $5.00": "-5.00",
    "Balance: -5": "-5", "CHF-5.00": "-5.00", "COVID-19": "19", "Widget - $20": "20",
    "Widget-$20": "20", "5-star": "5", "12.50-": "-12.50", "12,50- €": "-12.50",
    "12,50 €-": "-12.50", "+/-5": "5", "minus 4": "-4", "-.5": "-0.5", "-%5": "-5",
    "(12)": "12", "(12) reviews": "12", "($5)": "-5", "$(5)": "-5", "(5) €": "-5", "(5 €)": "-5",
    "(US$5)": "-5", "(USD 5)": "-5", "(Save $5)": "5", "($0.25/oz)": "0.25", "Now ($5)": "5",
    # Money
    "12,-": "12", "1.299,- €": "1299", "1 299:-": "1299", "Rs. 500": "500", "Rs.500": "500",
    "1€50": "1.50", "$9,970": "9970", "$3.499/gal": "3.499", "R$ 1.299": "1299", "¥1,200": "1200",
    "Rp 15.000": "15000", "1.299 kr": "1299", "KWD 1.250": "1.250", "USD 1,250": "1250",
    "2 for 15 EUR": "15", "3 $27.90": "27.90", "19,99 € 2 Stück": "19.99", "$5/100g": "5",
    "$19.99 - 20% off": "19.99", "Size 10 - $20": "20", "$229.99$229.99": "229.99",
    "Pack of 2 19,99 €": "19.99", "$15 T-shirt": "15", "$229⁹⁹": "229.99", "229,⁹⁹": "229.99",
    "1.299€⁹⁹": "1299.99", "$19.99¹": "19.99", "TOP 10 for $5": "5",
    # Magnitudes and units
    "1.2M": "1200000", "3k": "3000", "12K followers": "12000", "$5m": "5000000",
    "1,2 Mio. €": "1200000", "$1.5 billion": "1500000000", "1,2 M€": "1200000", "3.5万": "35000",
    "5千万円": "50000000", "₹2.5 lakh": "250000", "2,5 тыс. руб.": "2500", "1.2M+": "1200000",
    "42 m": "42", "5 km": "5", "5kg": "5", "16MB": "16", "5mm": "5", "120 m²": "120",
    "120 m2": "120", "15%": "15", "3rd": "3", "2 million t": "2000000",
    # Powers and fractions
    "1e3": "1000", "1.234e-2": "0.01234", "1.5 × 10⁶": "1500000", "2x10^-3": "0.002",
    "1½": "1.5", "¾ cup": "0.75", "2 ¼": "2.25", "3 1/4 cups": "3.25", "$1-1/2": "1.5",
    # Sums of ideographs
    "1億2000万円": "120000000", "3万5千": "35000", "1万2000円": "12000",
    "2억 3,500만원": "235000000",
    "3千5百万": "35000000", "5千克": "5", "5조각": "5", "5 ล้านบาท": "5000000",
    # Hundredths, and cents set apart
    "99p": "0.99", "145.9p": "1.459", "50¢": "0.50", "50 cents": "0.50", "¢500": "500",
    "$8. 94": "8.94", "229, 99 €": "229.99", "1.837, 32 €": "1837.32", "35€ 99": "35.99",
    # Letters that touch the number
    "12g": "12", "40cm": "40", "987[1]": "987", "5000mAh": "5000", "x2": "2", "12reviews": "12",
    "Price12.50": "12.50", "共120件": "120", "5шт": "5", "25 T$": "25", "R8,499": "8499",
    "45 min": "45", "5 mi": "5", "$5 min": "5", "5 KM for $3": "3", "₹5 Cr": "50000000",
}
ERRORS = {
    "no number": ["", "free", "NaN", "inf", "-", "²"],
    "ambiguous": ["1,299", "1.299", "€1,659", "$12.990", "9,970 $", "SEK 1,299", "1.234M"],
    "range": ["10-20", "$10-20", "10–20 €", "$10 - $20"],
    "several": [
        "$10 to 20", "10 bis 20 €", "was $10 now $8", "12:30", "1, 234", "$229 99", "$5, 20 left",
        "$229 .99", "1万2", "2万3億", "69 TL 41.90 TL", "12 34,00 USD", "$5 and 50 cents",
        "1 € 50", "12\n345", "$1\n234", "1\n234 €",
        "25 ر.س27 ر.س",
    ],
    "fraction": ["3/4", "1 3/2", "5 2/4", "¹/2"],
    "separators": ["1.2.3", "1,2,3", "05.08.2021", "45,67.89", "1,234,56", "5'11", "1.234'567"],
    "multiply": ["1.8m", "2700K", "300 K", "512B", "5 mil", "$5 M", "2 dozen", "90 mn"],
    "raised": ["10⁶", "229⁹⁹", "$3.45⁹"],
    "brackets": ["(1,234.00)", "(R1,234.00)"],
    "minus": ["2010-", "¥1,000-", "温度-5"],
    "digits": ["1e999999999", "1e" + "9" * 5000, "9" * 5000, "1e-5000"],
    "spreadsheet": ["#DIV/0!", "#¡DIV/0!", "Err:502"],
    "touches": ["A4 100", "PT45M", "P1M", "SKU123", "12xyz", "S21", "R9 390"],
    "cents or a unit": ["99c", "30 ct"],
    "pence or a unit": ["1080p"],
}
# fmt: on


@pytest.mark.parametrize(("text", "value"), VALUES.items())
def test_value(text, value):
    assert str(parse_decimal(text)) == value
    assert parse_float(text) == float(value)


@pytest.mark.parametrize(
    ("cause", "text"),
    [pytest.param(cause, text, id=text[:20]) for cause in ERRORS for text in ERRORS[cause]],
)
def test_error_names_its_cause(cause, text):
    with pytest.raises(ConversionError, match=cause) as raised:
        parse_decimal(text)
    assert raised.value.hint


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,299", 1299), ("1.299", 1299), ("12.00", 12), ("1.2k", 1200), ("8,848[3]", 8848)],
)
def test_int(text, value):
    assert parse_int(text) == value


@pytest.mark.parametrize("text", ["12.5", "3 for $5", "1.234M", "1e-1", "9" * 5000])
def test_int_is_never_rounded_or_chosen(text):
    with pytest.raises(ConversionError):
        parse_int(text)


@pytest.mark.parametrize("text", ["1e400", "-1e400", "1e-400"])
def test_float_out_of_range(text):
    with pytest.raises(ConversionError, match="range"):
        parse_float(text)


@pytest.mark.parametrize(
    ("text", "locale", "value"),
    [
        ("1.299", "de", "1299"),
        ("1.299", "EN-us", "1.299"),
        ("1,299", "fr_FR", "1.299"),
        ("$9.970", "es-CL", "9970"),
        ("$9,970", "{{lang}}", "9970"),
        ("1.5", "de", "1.5"),
        ("$9,970", "de", "9.970"),
        ("2 bi", "pt-BR", "2000000000"),
        ("5 mil", "es", "5000"),
        ("2 mil millones", "es", "2000000000"),
        ("1,2 M de vues", "fr", "1200000"),
        ("1,2 B", "tr", "1200"),
        ("8,2 Bio.", "de", "8200000000000"),
        ("3 rb", "id", "3000"),
        ("elfu 5", "sw", "5000"),
        ("5 km", "ca", "5"),
        ("42 m", "is", "42"),
    ],
)
def test_locale_settles_what_reads_two_ways(text, locale, value):
    assert str(parse_decimal(text, locale)) == str(parse_decimal(text, lambda: locale)) == value


@pytest.mark.parametrize(
    ("text", "locale", "value"),
    [
        ("100+ million users", "en", 100_000_000),
        ("3个亿", "zh", 300_000_000),
        ("3 mdr kr", "sv", 3_000_000_000),
        ("5 eFt", "hu", 5000),
        ("5 G$", "fr-CA", 5_000_000_000),
        ("500 milliliters", "en", 500),
        ("5 per thousand", "en", 5),
        ("5° below zero", "en", -5),
        ("영하 5도", "ko", -5),
        ("- 5 °C", "de", -5),
    ],
)
def test_words_that_change_the_number(text, locale, value):
    assert parse_decimal(text, lambda: locale) == value


@pytest.mark.parametrize(
    ("text", "locale", "cause"),
    [
        ("3 milionach", "pl", "multiply"),
        ("5 milyonluk", "tr", "multiply"),
        ("5 jutaan", "id", "multiply"),
        ("20 odd thousand", "en", "multiply"),
        ("$5 (in millions)", "en", "multiply"),
        ("- 5 eggs", "en", "minus"),
        ("–,99 €", "de", "minus"),
        ("Fr. -.50", "en", "minus"),
        ("12:50 kr", "sv", "several"),
        ("10 reais e 50 centavos", "pt", "several"),
        ("12 euros con 50", "es", "several"),
        ("3억 5천", "ko", "several"),
        ("3万五", "zh", "in words"),
        ("सवा 2 लाख", "hi", "in words"),
    ],
)
def test_a_part_of_an_amount_is_not_the_amount(text, locale, cause):
    with pytest.raises(ConversionError, match=cause):
        parse_decimal(text, lambda: locale)


def test_a_page_language_that_cannot_be_right_is_not_believed():
    assert parse_decimal("Rp 15.000", lambda: "en") == 15000
    with pytest.raises(ConversionError, match="ambiguous"):
        parse_int("1.000 Bewertungen", lambda: "en")
    with pytest.raises(ConversionError, match="ambiguous"):
        parse_decimal("1.299 kr", lambda: "en")


@pytest.mark.parametrize(
    ("text", "locale"), [("2 bi", "en"), ("512 B", "tr"), ("2 Bio Äpfel", "de"), ("1.2M", "id")]
)
def test_a_word_that_may_multiply_is_not_dropped(text, locale):
    with pytest.raises(ConversionError, match="multiply"):
        parse_decimal(text, locale)


def test_locale_is_looked_up_only_in_doubt():
    assert parse_decimal("1.299,50 €", lambda: pytest.fail("looked up")) == Decimal("1299.50")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.299", "1.299"),
        (" -1.5E3 ", "-1500"),
        ("1.299,00", "1299.00"),
        ("$1,299", "1299"),
        ("1.299 €", "1299"),
    ],
)
def test_only_machine_text_with_a_currency_follows_the_locale(text, value):
    assert str(parse_decimal(text, "de", machine=True)) == value


def test_precision_of_the_caller_loses_no_digits():
    with localcontext(prec=2):
        assert str(parse_decimal("1,234.5678 million")) == "1234567800"


@pytest.mark.parametrize("name", ["de", "DE", "de-DE", "de_de", " de-XX ", "de-DE-1996"])
def test_locale_spellings(name):
    assert load_locale(name).language == "de"


@pytest.mark.parametrize("name", [None, "", "und", "root", "x-default", "../de", "zz", "d\0"])
def test_junk_is_no_locale(name):
    assert load_locale(name) is None


WORDS = ["Rs", "kr", "USD", "KWD", "left", "million", "p", "R", "bi", "c", "2 for $", "万"]
AROUND = st.lists(st.sampled_from([*" .,:-−+()$€£%kKMBm½²⁹/\n", *WORDS]), max_size=3).map("".join)


@settings(max_examples=500)
@given(
    AROUND,
    st.from_regex(r"[0-3]{1,4}([., ][0-3]{3}){0,2}([.,][0-3]{1,2})?", fullmatch=True),
    AROUND,
    st.sampled_from([None, "en", "de", lambda: "de"]),
)
def test_quick_paths_agree_with_the_full_reader(before, digits, after, locale):
    def outcome(parse, *options):
        try:
            return parse(before + digits + after, locale, *options)
        except ConversionError as error:
            return error.reason

    assert str(outcome(parse_decimal)) == str(
        outcome(lambda *given: read_number(*given).value, False, False)
    )
    whole, number = (
        outcome(parse_int),
        outcome(lambda *given: read_number(*given).value, False, True),
    )
    assert whole == number or whole == f"{number} is not a whole number"


@given(st.text("0123456789.,' -−+()$€kMe½²⁹万/\n") | st.text(), st.booleans())
def test_any_text_gives_a_finite_number_or_a_conversion_error(text, machine):
    try:
        number = parse_decimal(text, machine=machine)
    except ConversionError as error:
        assert error.reason
    else:
        assert number.is_finite()
