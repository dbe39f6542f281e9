"""Words and names near a date that do, or do not, say what it is."""

import pytest
from date_cases import DAY, NAMES
from dated_pages import STORY, page
from hypothesis import given
from hypothesis import strategies as st

from structominer import explain_date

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
    NAMES,
)
def test_a_name_or_category_is_no_label(name):
    assert is_published_on_the_day(page(f"<p class='meta'><b>{name}</b> 16.05.2023</p>"))


def test_a_short_heading_is_a_label():
    finding = explain_date(page("<h5>Zuletzt aktualisiert am</h5><span>16.05.2023</span>"))
    assert (str(finding.day), finding.is_update) == (DAY, True)


def test_a_label_inside_a_compound():
    assert explain_date(page("<p>Seitenänderung: 16.05.2023</p>")).is_update
