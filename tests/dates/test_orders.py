"""Which of day and month comes first, on pages whose language does not tell or misleads."""

from datetime import date, datetime

import pytest
from dated_pages import STORY, meta, page, published
from hypothesis import given
from hypothesis import strategies as st

from structominer import DateField, DateTimeField, Document, Published

FRENCH = "<p>Le conseil a terminé les réparations de la passerelle près du vieux moulin.</p>" * 8


def byline(text):
    return f"<p class='date'>{text}</p>"


@given(
    st.dates(date(2000, 1, 1), date(2025, 12, 31)),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y"]),
    st.sampled_from(["en", "en-US", "en-GB", "de", "fr"]),
)
def test_a_stamp_or_the_address_tells_the_order(day, form, lang):
    line = byline(day.strftime(form))
    assert published(page(line, lang=lang, head=meta("date", day))) == str(day)
    assert published(page(line, lang=lang), url=f"https://example.org/{day:%Y/%m}/a") == str(day)


@pytest.mark.parametrize(
    ("lang", "day"), [("en-US", "2013-06-05"), ("de", "2013-05-06"), ("", "2013-05-06")]
)
def test_only_english_pages_have_dotted_dates_month_first(lang, day):
    assert (
        published(page(byline("06.05.13"), lang=lang), url="https://example.org/2013/06/a") == day
    )


@pytest.mark.parametrize(
    ("other", "day"),
    [
        ("<span class='date'>25/08/2021</span>", "2021-08-05"),
        ("<span>I was there on 25/08/2021 and liked it a lot.</span>", "2021-05-08"),
    ],
)
def test_the_themes_other_dates_overrule_its_language(other, day):
    comments = f"<div class='comments'>{other}</div>"
    assert published(page(byline("05/08/2021") + comments, lang="en-US")) == day


def test_the_time_belongs_to_the_reordered_day():
    class Article(Document):
        moment = DateTimeField()
        given = DateField(Published(locale="en_US"))

    markup = page(byline("05/08/2021 14:30"), lang="en-US")
    article = Article(markup, url="https://example.org/2021/08/a")
    assert article["moment"] == datetime(2021, 8, 5, 14, 30)
    assert article["given"] == date(2021, 5, 8)


@pytest.mark.parametrize(("story", "day"), [(FRENCH, "2021-08-05"), (STORY * 8, None)])
@pytest.mark.parametrize("lang", ["", "en"])
def test_a_page_that_is_not_in_english_has_the_day_first(lang, story, day):
    assert published(page(byline("05/08/2021"), lang=lang, story=story)) == day
