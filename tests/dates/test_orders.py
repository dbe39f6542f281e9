"""Which of day and month comes first, on pages whose language does not tell or misleads."""

from datetime import date, datetime

import pytest
from dated_pages import STORY, meta, page, published
from hypothesis import given
from hypothesis import strategies as st

from structominer import DateField, DateTimeField, Document, Published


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


def test_the_time_belongs_to_the_reordered_day():
    class Article(Document):
        moment = DateTimeField()
        given = DateField(Published(locale="en_US"))

    markup = page(byline("05/08/2021 14:30"), lang="en-US")
    article = Article(markup, url="https://example.org/2021/08/a")
    assert article["moment"] == datetime(2021, 8, 5, 14, 30)
    assert article["given"] == date(2021, 5, 8)


@pytest.mark.parametrize("lang", ["", "en"])
@pytest.mark.parametrize("after", ["", "<aside><p>06/25/2021<br>25/06/2021</p></aside>"])
def test_an_ambiguous_date_is_not_guessed(lang, after):
    assert published(page(byline("05/08/2021"), lang=lang, story=STORY * 8, after=after)) is None
