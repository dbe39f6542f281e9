import logging
from datetime import UTC, date, datetime

import pytest
from date_cases import (
    BYLINES,
    CASES,
    DAY,
    DISTRACTIONS,
    LONG_STORY,
    RARER_BYLINES,
    RARER_DISTRACTIONS,
    UPDATED,
)
from dated_pages import STORY, json_ld, meta, page, published
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from structominer import (
    DateField,
    DateTimeField,
    Document,
    ExtractionError,
    Modified,
    PageError,
    explain_date,
    find_date,
    parse,
)
from structominer.pruning import plan


@pytest.mark.parametrize("kind", CASES)
def test_the_publication(kind):
    found = [(published(case.markup, url=case.url), case) for case in CASES[kind]]
    assert [(day, case) for day, case in found if day != case.day] == []


@pytest.mark.parametrize("markup", UPDATED, ids=range(len(UPDATED)))
def test_an_update_beside_the_publication(markup):
    assert find_date(markup) == "2023-06-02"


TIMED = page("<p class='byline'>Published 16 May 2023 10:15 CEST, updated 2 June 2023 18:00</p>")


def test_the_default_is_the_latest_update():
    assert find_date(TIMED) == "2023-06-02"
    assert find_date(page("<p>16 May 2023</p>")) == "2023-05-16"


def test_an_update_in_the_text_follows_a_publication_in_the_header():
    head = meta("article:published_time", "2023-05-16T10:15:00+02:00")
    assert find_date(page("<p>Last updated: June 2, 2023</p>", head=head)) == "2023-06-02"


@pytest.mark.parametrize("parts", DISTRACTIONS + RARER_DISTRACTIONS, ids=str)
def test_a_distraction_is_no_update(parts):
    assert find_date(page("<p>16 May 2023</p>", **parts)) == "2023-05-16"


def test_the_last_of_several_updates_wins():
    byline = "<p class='date'>Updated 20 May 2023</p><p>Updated 2 June 2023</p>"
    assert find_date(page(byline)) == "2023-06-02"


def test_the_servers_stamp_is_an_update_only_beside_plain_tags():
    stamp = "<meta http-equiv='last-modified' content='2023-06-02'>"
    assert find_date(page(head=stamp)) == "2023-06-02"
    assert find_date(page(head=meta("date", DAY) + stamp)) == "2023-06-02"
    assert find_date(page(head=meta("article:published_time", DAY) + stamp)) == DAY


def test_a_short_year_comes_last_if_the_page_has_no_language():
    assert find_date(page("<p>Last updated: 23/04/21</p>", lang="")) == "2021-04-23"


def test_an_update_cannot_precede_the_publication():
    head = meta("article:published_time", "2023-05-16") + meta("og:updated_time", "2023-05-10")
    assert find_date(page(head=head)) == "2023-05-16"


def test_a_remote_publication_beats_a_much_repeated_update():
    head = meta("article:modified_time", "2023-06-02")
    head += json_ld({"@type": "Article", "dateModified": "2023-06-02"})
    byline = "<p class='date'>Updated 2 June 2023</p>"
    markup = page(byline, head=head, story=LONG_STORY, after="<p>First published 16 May 2023</p>")
    assert published(markup) == DAY


def test_the_day_of_a_meeting_yields_to_an_update():
    markup = page(
        "<p>Meeting 20 June 2023</p>", footer="<p class='date'>Last edited 2023-05-16</p>"
    )
    assert find_date(markup) == DAY
    assert published(markup) == DAY


def test_of_several_articles_the_one_in_the_title_wins():
    articles = [
        {"@type": "NewsArticle", "headline": "Pool opens", "datePublished": "2023-02-07"},
        {"@type": "NewsArticle", "headline": "Footbridge reopens", "datePublished": "2023-05-16"},
    ]
    assert published(page(head=json_ld(articles))) == "2023-05-16"


def test_output_formats():
    assert published(TIMED, outputformat="%d %B %Y") == "16 May 2023"
    assert published(TIMED, outputformat="%Y-%m-%dT%H:%M%z") == "2023-05-16T10:15+0200"
    with pytest.raises(ValueError, match="outputformat"):
        find_date(TIMED, outputformat="YYYY")


def test_bounds():
    assert find_date(TIMED, max_date="2023-05-31") == "2023-05-16"
    assert find_date(TIMED, min_date=date(2023, 6, 3)) is None
    assert find_date(TIMED, max_date=datetime(2023, 6, 2, 17, tzinfo=UTC)) == "2023-05-16"
    assert find_date(page("<p>16 May 2223</p>")) is None
    with pytest.raises(ValueError, match="min_date"):
        find_date(TIMED, min_date="last week")
    with pytest.raises(ValueError, match="after max_date"):
        find_date(TIMED, min_date="2024-01-01", max_date="2023-01-01")


@pytest.mark.parametrize("stamp", ["0001-01-01T01:00:00Z", "9999-12-31T23:00:00Z"])
def test_a_stamp_at_the_end_of_the_calendar_is_read(stamp):
    markup = f'<meta property="article:published_time" content="{stamp}">'
    finding = explain_date(markup, min_date=date.min, max_date=date.max)
    assert finding.day == date.fromisoformat(stamp[:10])


def test_an_archive_may_predate_the_web():
    assert published(page(head=meta("article:published_time", "1969-07-21"))) == "1969-07-21"


def test_fast_mode_leaves_out_free_text():
    assert find_date(page("<p>16 May 2023</p>"), extensive_search=False) is None
    assert find_date(page("<p class='date'>16 May 2023</p>"), False) == "2023-05-16"


@pytest.mark.parametrize("filler", ["", STORY * 1000], ids=["short", "long"])
@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (meta("article:published_time", "2023-05-16T10:15:00+02:00"), DAY),
        (meta("article:published_time", "2023-05-16T01:15:00Z"), "2023-05-15"),
        (meta("article:published_time", "2223-05-16"), "2023-05-15"),
        (f"<!-- {meta('article:published_time', DAY)} -->", "2023-05-15"),
        (json_ld({"@type": "Article", "datePublished": DAY}), DAY),
        (
            json_ld({"@type": "Article", "headline": "Pool opens", "datePublished": "2023-02-07"})
            + json_ld({"@type": "Article", "headline": "Footbridge", "datePublished": DAY}),
            DAY,
        ),
    ],
)
def test_fast_mode_takes_a_standard_stamp_if_it_is_sure(head, expected, filler):
    markup = page("<div class='date'>15 May 2023</div>", head=head, story=STORY + filler)
    assert find_date(markup, False, True) == expected
    assert find_date(markup.encode(), False, True) == expected


def test_a_deferred_address_is_the_last_resort():
    options = {"url": "https://example.org/2023/04/01/bridge", "deferred_url_extractor": True}
    assert find_date(page("<p>16 May 2023</p>"), **options) == "2023-05-16"
    assert find_date(page(), **options) == "2023-04-01"


def test_every_kind_of_input(site, tmp_path):
    (tmp_path / "page.html").write_text(TIMED)
    tree = html.fromstring(TIMED)
    before = html.tostring(tree)
    for source in (TIMED.encode(), tmp_path / "page.html", tree, tree.find(".//article")):
        assert published(source) == "2023-05-16"
    assert html.tostring(tree) == before
    assert (
        find_date(html.fromstring("<span class='entry-date'>July 12th, 2016</span>"))
        == "2016-07-12"
    )
    assert find_date(f"{site}/article") == "2014-03-07"
    assert find_date(f"{site}/moved") == "2009-06-23"
    with pytest.raises(PageError, match="empty"):
        find_date("")


def test_the_evidence_can_be_asked_for(caplog):
    markup = page("<p>16 May 2023</p>", after="<div id='comments'><i>20 May 2023</i></div>")
    finding = explain_date(markup)
    assert finding.day == date(2023, 5, 16)
    byline, comment = finding.candidates
    assert byline.place == "main > article > p"
    assert "in comments" in comment.reasons
    with caplog.at_level(logging.WARNING):
        caplog.handler.setLevel(logging.INFO)
        find_date(markup, verbose=True)
    assert caplog.messages == [str(finding)]


class Article(Document):
    day = DateField()
    moment = DateTimeField()
    changed = DateTimeField(Modified(), optional=True)


def test_fields_with_no_source():
    article = Article(TIMED)
    assert article["day"] == date(2023, 5, 16)
    assert article["moment"].isoformat() == "2023-05-16T10:15:00+02:00"
    assert article["changed"] == datetime(2023, 6, 2, 18)


def test_the_day_is_local_and_the_moment_exact():
    head = meta("article:published_time", "2022-03-09T02:15:00Z")
    assert dict(Article(page("<p>March 8, 2022</p>", head=head))) == {
        "day": date(2022, 3, 8),
        "moment": datetime(2022, 3, 9, 2, 15, tzinfo=UTC),
        "changed": None,
    }


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        (page("<p>16 May 2023</p>"), "no time of day"),
        (page(head=meta("article:published_time", "2023-05-16T00:00:00Z")), "no time of day"),
        (page("<p>Updated 2 June 2023 18:00</p>"), "only an update"),
        (page("<p>05/08/2021</p>"), "ambiguous"),
        (page(), "no date on the page"),
    ],
)
def test_fields_invent_nothing(markup, message):
    with pytest.raises(ExtractionError, match=message):
        Article(markup)


def test_a_field_does_not_depend_on_the_fields_before_it():
    class Both(Document):
        changed = DateField(Modified(), optional=True)
        day = DateField()

    head = meta("article:published_time", "2023-05-16T10:15:00+02:00")
    markup = page("<p class='byline'>Published by Ann Lee, 2 June 2023 10:15</p>", head=head)
    assert dict(Both(markup)) == {"changed": None, "day": date(2023, 5, 16)}


def test_no_member_of_a_long_list_is_the_pages_date():
    links = "".join(f"<span class='date'>{day} May 2023</span><br>" for day in range(1, 29))
    assert published(page(story=LONG_STORY, after=f"<div>{links}</div>")) is None


def test_a_front_page_is_read_to_its_newest_entry():
    entries = "".join(f"<div><i class='date'>{day} May 2023</i></div>" for day in range(1, 17))
    assert published(page(after=entries), url="https://example.org/") == DAY


def test_a_field_gives_its_locale_to_the_finder():
    class British(Document):
        day = DateField(locale="en_GB")

    assert British(page("<p>05/08/2021</p>"))["day"] == date(2021, 8, 5)


PIECES = [
    *BYLINES,
    *RARER_BYLINES,
    *(markup for parts in DISTRACTIONS + RARER_DISTRACTIONS for markup in parts.values()),
    *(f"<{end}{tag}>" for tag in ("div", "p", "span", "a", "td", "h1", "b") for end in ("", "/")),
    *("Updated", "Posted:", "16", "May", " 2023", "<!-- 2020 -->", "Footbridge reopens", "<br>"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans(), st.booleans())
def test_pruning_changes_no_evidence(soup, original_date, extensive):
    markup, options = page(soup), {"original_date": original_date, "extensive_search": extensive}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "BYTES_BEFORE_PLANNING", 0)
        pruned = explain_date(markup, **options)
    assert str(pruned) == str(explain_date(parse(markup), **options))
