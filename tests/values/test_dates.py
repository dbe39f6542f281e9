import subprocess
import sys
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from structominer.errors import ConversionError
from structominer.values.dates import parse_date, parse_datetime


def rows(table):
    return [[cell.strip() for cell in line.split(" | ")] for line in table.strip().splitlines()]


SPELLINGS = """
    2020-03-17
    2020-03-17T23:30:00-08:00
    2020-03-17+01:00
    2020/3/17
    2020. 3. 17.
    20200317
    2020-W12-2
    2020-077
    มี.ค. 17, 2563
    Tháng Ba 17, 2020
    2020 წ. 17 მარ
    ১৭ই মার্চ ২০২০
    17.03.2020
    17. 3. 2020
    17.03.20
    17/03/2020
    03/17/2020
    3/17/20
    17-Mar-20
    17MAR2020
    17 Mar '20
    17/Mar/2020:10:00:00 +0000
    17 III 2020
    Nr. 3 / 17.03.2020
    Nr. 123/17.03.2020
    17. 3. 20
    17 / März / 2020
    March 17 / 2020
    10.15 - 17.03.2020
    17 - March - 2020
    17 مارچ، 2020
    March 17th, 2020
    Mar. 17,2020
    the 17th of March, 2020
    March the 17th 2020
    Tuesday, 17 March 2020
    Tue Mar 17 14:22:01 UTC 2020
    10:30 March 17, 2020
    10:30 - 17 March 2020
    Posted on March 17, 2020 by Ann - 5 comments
    The Sun, March 17, 2020
    March 17, 2020 (2020-03-17)
    2020 Mar 17
    Dienstag, den 17. März 2020
    17. MAERZ 2020
    mar. 17 mars 2020
    martes, 17 de marzo del 2020
    terça-feira, 17 de março de 2020
    17 марта 2020 г.
    17 ΜΑΡΤΙΟΥ 2020
    2020. március 17.
    2020 m. kovo 17 d.
    2020. gada 17. marts
    17 Mart 2020 Salı
    ngày 17 tháng 3 năm 2020
    ١٧ مارس ٢٠٢٠
    ١٧\u200f/٣\u200f/٢٠٢٠
    17 آذار 2020
    १७ मार्च २०२०
    17 במרץ 2020
    17 มีนาคม 2563
    17 มี.ค. 63
    ๑๗ มีนาคม พ.ศ. ๒๕๖๓
    ２０２０年３月１７日（火）
    令和2年3月17日
    民國109年3月17日
    民國109/03/17
    令和2.3.17
    R2年3月17日
    2020•03•17
    Updated onMarch 17, 2020
    17. März 202017. März 2020
    17.03.202017.03.2020
    2020년 3월 17일 화요일
"""


@pytest.mark.parametrize("text", [text for (text,) in rows(SPELLINGS)])
def test_spellings_of_one_day(text):
    assert parse_date(text) == date(2020, 3, 17)


@pytest.mark.parametrize(
    ("text", "locale", "expected"),
    rows("""
    05/08/2021 | en_US | 2021-05-08
    05/08/2021 | en-GB | 2021-08-05
    05/08/2021 | fr | 2021-08-05
    05/05/2021 | en | 2021-05-05
    Thursday 05/08/2021 | en_US | 2021-08-05
    Sat, 05/08/2021 | en | 2021-05-08
    jeudi 05/08/2021 | en | 2021-08-05
    06.02.2019 | en_US | 2019-02-06
    21/03/04 | ja | 2021-03-04
    25/12/21 | en | 2021-12-25
    3 listopada 2020 | pl | 2020-11-03
    3 listopada 2020 | hr | 2020-10-03
    5 दिसम्बर 2021 | hi | 2021-12-05
    17 ta’ Marzu 2020 | mt | 2020-03-17
    20 may 2026 | bas | 2026-11-20
    Ciggilta Kudo 13, 2020 | aa | 2020-03-13
    17/03/2563 | th | 2020-03-17
    17 March 2563 | th | 2020-03-17
    31/03/24 | th | 2024-03-31
    109/03/17 | zh-TW | 2020-03-17
    109年3月17日 | zh-TW | 2020-03-17
    R2.3.17 | ja | 2020-03-17
    H30/03/17 | ja | 2018-03-17
    明治30年3月17日 | ja | 1897-03-17
    令和元年5月1日 | ja | 2019-05-01
    2020-03-17 | ne | 2020-03-17
    2080-05-12 | en | 2080-05-12
    Montag 6.8.12 | de | 2012-08-06
    Stand 6.8.12 | de | 2012-08-06
    Date 6.8.12 | en-GB | 2012-08-06
    8 сентября 1380 года | ru | 1380-09-08
    29 Μαΐου 1453 | el | 1453-05-29
    12 Mar 24 | fa | 2024-03-12
    12 March 2045 | ne | 2045-03-12
    B.S. May 12, 2020 | en | 2020-05-12
    May 12, 2020 B.S. in Biology | en | 2020-05-12
    25/03/2024 BS8 1TH | en-GB | 2024-03-25
    1er août 1999 | en | 1999-08-01
    4 July 76 | en | 1976-07-04
    Friday 22 Nov 63 | en | 1963-11-22
    25 October 1415 | en | 1415-10-25
    9999-12-31 | en | 9999-12-31
    """),
)
def test_what_settles_a_reading(text, locale, expected):
    assert parse_date(text, locale).isoformat() == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    rows("""
    05/08/2021 | ambiguous
    05-08-2021 | ambiguous
    21/03/04 | ambiguous
    22 Nov 63 | no century
    3 listopada 2020 | October or November
    Monday, March 17, 2020 | weekday
    Montag, 17. März 2020 | weekday
    Montag, 17.03.2020 | weekday
    2020年3月17日(月) | weekday
    30 February 2020 | not a day
    2021-02-29 | not a day
    2021-W53-1 | not a day
    0000-00-00 | not a day
    March 3, 2020, updated March 5, 2020 | several dates
    3-5 March 2020 | range
    3rd to 5th March 2020 | range
    March 3–5, 2020 | range
    March 30 – April 2, 2020 | range
    30 March - 2 April 2020 | range
    Mon 16 - Tue 17 March 2020 | range
    3.-5.3.2020 | range
    30.03. bis 02.04.2020 | range
    2020年3月3日～5日 | range
    October 2017 | no day
    Volume 5, October 2017 | no date
    2017-10 | no day
    14 June | no year
    14 June 10:30 | no year
    14 June 25 comments | no year
    3 hours ago | relative
    gestern | relative
    1528977600 | bare number
    17/03/2563 | Buddhist
    2563-03-17 | Buddhist
    ۱۳۹۹/۰۱/۰۵ | Persian
    10.1.12.13 | no
    v1.12.20 | no
    3 March 1200 BC | no
    soon | no date
    """),
)
def test_errors_name_the_cause(text, reason):
    with pytest.raises(ConversionError) as error:
        parse_date(text)
    assert reason in error.value.reason


@pytest.mark.parametrize(
    ("text", "expected"),
    rows("""
    2020-06-03T16:20:05.1234567Z | 16:20:05.123456+00:00
    2020-06-03 16:20:05 +0530 | 16:20:05+05:30
    2020-06-03T09:00-11:00 | 09:00:00-11:00
    03/Jun/2020:16:20:05 +0200 | 16:20:05+02:00
    20200603T162005Z | 16:20:05+00:00
    Wed, 03 Jun 2020 16:20:05 -0000 | 16:20:05+00:00
    Wed Jun 03 2020 16:20:05 GMT+0200 (Central European Summer Time) | 16:20:05+02:00
    Wed Jun  3 16:20:05 EDT 2020 | 16:20:05-04:00
    June 3, 2020 12:05 AM | 00:05:00
    June 3, 2020 12:05 p.m. | 12:05:00
    June 3, 2020 at 4pm | 16:00:00
    June 3, 2020 at noon | 12:00:00
    June 3, 2020, 12 noon | 12:00:00
    June 3, 2020 4.20pm BST | 16:20:00+01:00
    June 3, 2020, 4:20 p.m. ET | 16:20:00-04:00
    June 3, 2020 4:20 PM Pacific Time | 16:20:00-07:00
    4:20 PM on June 3, 2020 (PDT) | 16:20:00-07:00
    3 June 2020 16:20 GMT−3:30 | 16:20:00-03:30
    3 June 2020 16:20 (UTC +5:45) | 16:20:00+05:45
    3 June 2020 16:20 Europe/Paris | 16:20:00+02:00
    3 June 2020 - 16:20, 4.50 stars | 16:20:00
    2020-06-03 16:20 +3 | 16:20:00+03:00
    2020-06-03t16:20z | 16:20:00+00:00
    2020:06:03 16:20:05 | 16:20:05
    3.6.2020 10.05.20 | 10:05:20
    3 June 2020 16:20 GMT+5.5 | 16:20:00+05:30
    June 3, 2020 4:20p - EDT | 16:20:00-04:00
    June 3, 2020 PDT 4:20 PM | 16:20:00-07:00
    2020.06.03 PM 4:20 | 16:20:00
    3 juin 2020 à 16h20 | 16:20:00
    3 juin 2020 à 16 h | 16:00:00
    3. Juni 2020, 16.20 Uhr MESZ | 16:20:00+02:00
    um 12:30 am 3. Juni 2020 | 12:30:00
    3.6.2020 klo 16.20 | 16:20:00
    3 de junio de 2020, 4:20 p. m. | 16:20:00
    2020年6月3日 午後4時20分 | 16:20:00
    2020年6月3日 下午4:20 | 16:20:00
    2020년 6월 3일 오전 12:20 | 00:20:00
    2020年6月3日晚8:00 | 20:00:00
    2020年6月3日 午後0時20分 | 12:20:00
    2020-06-03 10:30 来源：新华网 | 10:30:00
    3.6.2020 8.15 ip. | 20:15:00
    3. Juni 2020 8 Uhr abends | 20:00:00
    June 3, 2020 at 8 in the evening | 20:00:00
    June 3, 2020 1:30 at night | 01:30:00
    3 juin 2020 à midi | 12:00:00
    June 3, 2020 8:15 by Ann | 08:15:00
    June 3, 2020 10:00 Central Library | 10:00:00
    am 3. Juni 2020 um 11:23 | 11:23:00
    THE MET June 3, 2020 10:00 | 10:00:00
    3.6.2020 16:20 z Warszawy | 16:20:00
    June 3, 2020 10:00 local time | 10:00:00
    June 3, 202011:30 AM | 11:30:00
    3 Jun 2020, 18.16.22 | 18:16:22
    2020-W23-3T16:20+02:00 | 16:20:00+02:00
    3 June 2020 16:20 GMT+5.30 | 16:20:00+05:30
    3 June 2020 16:20 Etc/GMT+5 | 16:20:00-05:00
    3 June 2020 16:20 CST (UTC+8) | 16:20:00+08:00
    3 June 2020 16:20 aest | 16:20:00+10:00
    3 June 2020 16:20 Mountain Time | 16:20:00-06:00
    3 June 2020 16:20 Mountain Standard Time | 16:20:00-07:00
    3 June 2020 16:20 Nepal Time | 16:20:00+05:45
    北京时间2020年6月3日 16:20 | 16:20:00+08:00
    Wed, 03 Jun 2020 16:20:05 CST | 16:20:05-06:00
    """),
)
def test_times_and_zones(text, expected):
    assert parse_datetime(text).isoformat() == f"2020-06-03T{expected}"


@pytest.mark.parametrize(
    ("text", "reason"),
    rows("""
    2020-06-03 | no time of day
    2020-06-03+01:00 | no time of day
    June 3, 2020, price 14.35 | no time of day
    June 3, 2020 16:20 IST | several meanings
    June 3, 2020 16:20 CST | several meanings
    June 3, 2020 16:20 XYST | unknown
    2020-06-03 16:20 XYZ | unknown
    June 3, 2020 16:20 SAMT | unknown
    June 3, 2020 16:20 MSK+2 | unknown
    3 juin 2020 16:20 heure de Paris | unknown
    June 3, 2020 4:20-6 pm | several times
    June 3, 2020 16:20 Lagos time | unknown
    June 3, 2020 16:20 AM | contradicts
    June 3, 2020 25:20 | not a time
    June 3, 2020 12 midnight | begin the day or end it
    2020-06-03 09:00-11:00 | range
    June 3, 2020 4-6 pm | range
    June 3, 2020 16:20, updated 18:00 | several times
    November 1, 2020 1:30 AM ET | comes twice
    March 8, 2020 2:30 AM ET | is skipped
    June 3, 2020 2 until 4pm | range
    June 3, 2020 2pm to 4 | range
    June 3, 2020 half past 8 pm | minutes in words
    June 3, 2020 10:30 Evening News | half of the day
    June 3, 2020 8:15 eve | half of the day
    Wednesday evening, June 3, 2020, 8:15 | half of the day
    June 3, 2020, 1 night | no time of day
    June 3, 2020 16:20 GMT+5.12 | not an offset
    """),
)
def test_time_errors_name_the_cause(text, reason):
    with pytest.raises(ConversionError) as error:
        parse_datetime(text)
    assert reason in error.value.reason


@pytest.mark.parametrize(
    ("zone", "locale", "offset"),
    [
        ("IST", "en_IN", "+0530"),
        ("IST", "en_IE", "+0100"),
        ("CST", "zh", "+0800"),
        ("HAE", "fr_CA", "-0400"),
        ("Pacific Standard Time", "en_PH", "-0800"),
        ("Mitteleuropäische Sommerzeit", "de", "+0200"),
    ],
)
def test_the_locale_settles_a_zone(zone, locale, offset):
    assert f"{parse_datetime(f'3 June 2020 16:20 {zone}', locale):%z}" == offset


@pytest.mark.parametrize(
    ("text", "format", "expected"),
    rows("""
    05/08/2021 | %d/%m/%Y | 2021-08-05
    Freitag, 7. März 2014 | %A, %d. %B %Y | 2014-03-07
    7 févr. 14 | %-d %b %y | 2014-02-07
    October 2017 | %B %Y | 2017-10-01
    2020.366 | %Y.%j | 2020-12-31
    1528977600 | %s | 2018-06-14
    1528977600000 | %s | 2018-06-14
    """),
)
def test_formats(text, format, expected):
    assert parse_date(text, format=format).isoformat() == expected


@pytest.mark.parametrize(
    "text",
    [
        "June 11-14",
        "Mar 23-Apr 14",
        "Overall 6 out of 10",
        "iPhone 13. 3.84 Volts",
        "5 March, 1930 hrs",
        "5, 6 March 2024",
        "od 5 do 7 marca 2024",
        "5 och 6 mars 2024",
        "2024年3月5日・6日",
        "3 days before March 5, 2024",
        "农历2024年3月5日",
    ],
)
def test_a_text_that_does_not_mean_one_written_day_is_refused(text):
    with pytest.raises(ConversionError):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "locale", "reason"),
    rows("""
    2080-05-12 | ne | Nepali
    2080/05/12 | en-NP | Nepali
    80/05/12 | ne | Nepali
    २०८०/०५/१२ | en | Nepali
    2030-05-12 BS | en | another calendar
    वि.सं. 2030/05/12 | ne | another calendar
    12/03/2016 ዓ.ም | am | another calendar
    12/3/28هـ | ar | another calendar
    ۰۲/۰۵/۱۲ | fa | Persian
    12 آذار 1445 | ar | Islamic
    12 มี.ค. 39 | en | Buddhist
    99年3月12日 | zh-TW | Taiwanese
    30年3月12日 | ja | Japanese
    R6.3.12 | de | Japanese
    4357년 3월 12일 | ko | Korean
    12/03/5784 | he | Hebrew
    Python 2.7.13 released | en | version
    WordPress 4.8.12 | de | version
    Episode 1184 November 3rd | en | no d
    """),
)
def test_another_calendar_or_a_version_is_no_gregorian_date(text, locale, reason):
    with pytest.raises(ConversionError, match=reason):
        parse_date(text, lambda: locale)


def test_a_dotted_date_beside_an_american_time_is_ambiguous():
    for text in ("06.01.23 at 5:25 pm", "06.01.2023 at 5:25 pm"):
        with pytest.raises(ConversionError, match="2023-01-06 or 2023-06-01"):
            parse_date(text, "en-US")
    assert parse_date("06.20.23 at 5:25 pm", "en-US") == date(2023, 6, 20)
    assert parse_date("06.01.23 at 5:25 pm", "en-GB") == date(2023, 1, 6)


def test_a_format_keeps_the_zone():
    moment = parse_datetime("03/06/20 12:20 am PDT", format="%d/%m/%y %I:%M %p %Z")
    assert moment.isoformat() == "2020-06-03T00:20:00-07:00"


@pytest.mark.parametrize(
    ("text", "format", "reason"),
    rows("""
    14 June 10:00 | %d %B %H:%M | no year
    2020-06-03 | %Y-%m-%d | no time of day
    2020-06-03 | %Y-%Q | unknown
    2020-06-03 | %d.%m.%Y | does not fit
    2021.366 10 | %Y.%j %H | not a day
    2020-06-03 4:20 | %F %I:%M | half of the day
    3 Smarch 2020 10 | %d %B %Y %H | not the name of a month
    """),
)
def test_format_errors(text, format, reason):
    with pytest.raises(ConversionError, match=reason):
        parse_datetime(text, format=format)


@given(st.datetimes(datetime(1600, 1, 1), datetime(2300, 1, 1)))
def test_english_round_trip(moment):
    text = f"{moment:%A, %B %d, %Y at %I:%M:%S.%f %p}"
    assert parse_datetime(text) == moment


PIECES = "0 1 12 31 99 2020 0000 9999 24:00 : . / - + T Z , March pm UTC ET 年 月 日 ٣ ² h".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*PIECES, " "])).map("".join) | st.text())
def test_any_text_gives_a_value_or_a_conversion_error(text):
    for parse in (parse_date, parse_datetime):
        try:
            assert isinstance(parse(text), date)
        except ConversionError as error:
            assert error.reason


def test_iso_and_english_need_neither_babel_nor_the_locale():
    code = """if True:
        import sys
        from structominer.values.dates import parse_datetime
        for text in "2020-06-03T16:20Z", "Posted on Wed, June 3, 2020 4:20 PM PDT", "3.6.2020 4:20":
            parse_datetime(text, lambda: 1 / 0)
        assert "babel" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)
