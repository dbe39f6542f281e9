"""Words and names near a date that do, or do not, say what it is."""

import pytest
from dated_pages import STORY, page, published
from hypothesis import given
from hypothesis import strategies as st

from structominer import explain_date

DAY = "2023-05-16"
TELLING_WORDS = ["ab", "bis", "Update", "Termin", "Beginn", "ends", "since", "Stand", "Brücke"]
BYLINES = [
    "<span class='date'>16.05.2023</span>",
    "<div class='date'>16.05.2023</div>",
    "<small>16.05.2023</small>",
    "<time datetime='2023-05-16'>Di</time>",
    "16.05.2023<br>",
]


def is_published_on_the_day(markup):
    finding = explain_date(markup, original_date=True)
    return str(finding.day) == DAY and not finding.is_update


@given(
    st.lists(st.sampled_from(TELLING_WORDS), min_size=1, max_size=5),
    st.sampled_from(["h1", "h2"]),
    st.sampled_from(BYLINES),
)
def test_a_headline_is_no_label(words, tag, byline):
    title = " ".join(words)
    assert is_published_on_the_day(f"<title>{title}</title><{tag}>{title}</{tag}>{byline}{STORY}")


@pytest.mark.parametrize("byline", BYLINES)
@pytest.mark.parametrize(
    "before",
    [
        "<p>Die Brücke bleibt gesperrt bis Juni.</p>",
        "<h3>Anmeldung ab sofort möglich</h3>",
        "<a href='/next'>Neue Preise ab Juni</a>",
    ],
)
def test_a_lead_or_subtitle_is_no_label(before, byline):
    assert is_published_on_the_day(page(before + byline))


@pytest.mark.parametrize(
    "name",
    [
        "Ann Lee, USA Today",
        "Generationen",
        "Lieferketten",
        "Terminal",
        "Langfristig",
        "Beginners",
        "Revista",
        "Editora Abril",
        "Klimaveränderung",
        "Anmeldung · Kultur ·",
    ],
)
def test_a_name_or_category_is_no_label(name):
    assert is_published_on_the_day(page(f"<p class='meta'><b>{name}</b> 16.05.2023</p>"))


@pytest.mark.parametrize(
    "line",
    [
        "<h4>Termin</h4><div>16.05.2023</div>",
        "<h2>Anmeldung bis:</h2><span>16.05.2023</span>",
        "<h2>Termin</h2><div>16.05.2023</div>",
        "<p>Wir haben heute den 16.05.2023</p>",
        "<p>The date today is May 16, 2023</p>",
        "<p>Auslieferung am 16.05.2023</p>",
        "<p>Terminvorschlag 16.05.2023</p>",
        "<p>Fristende 16.05.2023</p>",
        "<p>Beginning May 16, 2023</p>",
        "<p>Page generation: May 16, 2023</p>",
        "<p>Today is May 16, 2023</p>",
        "<p>It is currently Tue May 16, 2023 1:30 pm</p>",
        "<p>Aktuelle Zeit: 16.05.2023, 13:30</p>",
        "<span id='current_time'>May 16, 2023</span>",
        "<span id='endTime'>05/16/2023 23:59:59</span>",
        "<span class='offerEndDate'>05/16/2023</span>",
        "<div class='card-joinDate'><span>May 16, 2023</span></div>",
        "<span class='datepicker-hint'>16.05.2023</span>",
    ],
)
def test_dates_of_other_things(line):
    assert published(page(line)) is None


@pytest.mark.parametrize("name", ["legend-date", "trend-time", "text-secondary", "art-arttime"])
def test_names_that_only_look_like_another_role(name):
    assert published(page(story=f"{STORY * 6}<div class='{name}'>May 16, 2023</div>")) == DAY


def test_a_short_heading_is_a_label():
    finding = explain_date(page("<h5>Zuletzt aktualisiert am</h5><span>16.05.2023</span>"))
    assert (str(finding.day), finding.is_update) == (DAY, True)


def test_a_date_that_is_all_of_a_link_below_the_story():
    story = (
        STORY * 6 + "<div><div><div class='meta'><a href='/p/7'>16 May 2023</a></div></div></div>"
    )
    wrapped = f"<div><div><div><h1>Footbridge reopens</h1></div></div></div>{story}"
    assert published(wrapped) == DAY


def test_a_labelled_date_above_the_article():
    top = "<header><p class='post-date'>Posted 16 May 2023</p></header>"
    assert published(f"{top}<article>{STORY * 4}</article>") == DAY
    assert published(f"{top.replace('Posted ', '')}<article>{STORY * 4}</article>") is None


def test_the_story_has_a_heading_that_is_not_in_the_title():
    heading = "<div class='page-header'><h2>Oslo</h2><div class='date'>16 May 2023</div></div>"
    assert published(f"<title>Courier</title>{heading}<div>{STORY * 4}</div>") == DAY


def test_a_label_inside_a_compound():
    assert explain_date(page("<p>Seitenänderung: 16.05.2023</p>")).is_update
