import logging
from datetime import UTC, date, datetime

import pytest
from dated_pages import LAYOUTS, STORY, json_ld, meta, page, published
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

BYLINES = [
    "<p>May 16, 2023</p>",
    "<p>By Ann Lee | 16 May 2023 | 5 min read</p>",
    "<p>LEEDS, May 16, 2023 (Wire) - The bridge that was closed on 2 March 2022 is open again.</p>",
    "<div class='meta'>Von Ann Lee am 16.05.2023 um 10:15 Uhr</div>",
    "<span>16.05.23</span>",
    "<div><span>16</span> <span>May</span> <span>2023</span></div>",
    "<div class='date'><div>16</div><div>May</div><div>2023</div></div>",
    "<p>May 16<sup>th</sup>, 2023</p>",
    "<p>May<!-- --> <!-- -->16<!-- -->, <!-- -->2023</p>",
    "<p>Updated June 2, 2023</p><p>Published May 16, 2023</p>",
    "<p>Updated 2 June 2023. First published 16 May 2023</p>",
    "<p><b>Updated:</b> 2 June 2023 <b>Posted:</b> 16 May 2023</p>",
    "<dl><dt>Last changed</dt><dd>2023-06-02</dd><dt>Date</dt><dd>2023-05-16</dd></dl>",
    "<p>2023年6月2日 更新</p><p>2023年5月16日 公開</p>",
    "<p>Обновлено 2 июня 2023</p><p>16 мая 2023, 10:15</p>",
    "<p>١٦ مايو ٢٠٢٣</p>",
    "<p>16 พฤษภาคม 2566</p>",
    "<time class='updated' datetime='2023-06-02'></time><time datetime='2023-05-16'>Tue</time>",
    "<span class='date' title='2023-05-16 10:15'>two days ago</span>",
    "<abbr title='2023-05-16T10:15:00+02:00'>10:15</abbr>",
    "<span data-timestamp='1684238400000'>3h</span>",
    "<meta itemprop='datePublished' content='2023-05-16'>",
    "<figure><figcaption>The bridge, 2 March 2022</figcaption></figure><p>16 May 2023</p>",
    "<p>Open days: 3-5 June 2023</p><p>16 May 2023</p>",
    "<p>Deadline: 3 June 2023</p><p>16 May 2023</p>",
]
TEASERS = "".join(
    f"<li><a href='/n/{day}'>News</a> <time datetime='2023-02-{day}'>{day} Feb 2023</time></li>"
    for day in (10, 11, 12)
)
DISTRACTIONS = [
    {},
    {"top": "<span class='date'>Monday, 3 July 2023</span>"},
    {"top": "<time datetime='2023-07-03'>Monday, July 3</time>"},
    {"top": "<p>Today is July 3, 2023</p>"},
    {"after": f"<ul>{TEASERS}</ul>"},
    {"after": "<aside><h3>Latest</h3><time datetime='2023-02-07'>Feb 7, 2023</time></aside>"},
    {"after": "<div class='sidebar'><p class='date'>Posted on 7 February 2023</p></div>"},
    {"after": "<h3>Next</h3><a href='/pool'><h4>Pool</h4><time datetime='2023-02-07'></time></a>"},
    {"after": "<article><h2><a href='/pool'>Pool</a></h2><time>7 Feb 2023</time></article>"},
    {"after": "<div id='comments'><time itemprop='datePublished' datetime='2023-05-20'></div>"},
    {"after": "<div itemscope itemtype='//schema.org/Review'><time datetime='2023-05-20'></div>"},
    {"after": "<div class='events'><span class='date'>20 June 2023</span> Summer fair</div>"},
    {"footer": "© 2001-2023 Courier. Call 020 12 03 2019 or 01.02.20.19.44. Version 2.10.12"},
    {"footer": "Page generated on 2023-07-03 10:15:00"},
    {"story": "<p>The bridge, which opened on 2 March 2002 after a long wait, is open again.</p>"},
    {"story": "<p>It opened on 2 March 2002.</p>"},
    {"story": f"{STORY}<blockquote class='twitter-tweet'><a>May 14, 2023</a></blockquote>"},
    {"head": json_ld({"@type": "ImageObject", "datePublished": "2019-01-08"})},
    {"head": json_ld({"@type": "Article", "comment": [{"datePublished": "2023-05-20"}]})},
    {"head": meta("article:expiration_time", "2024-01-01") + meta("fb:app_id", "20190304")},
    {"head": "<meta http-equiv='last-modified' content='2023-07-03T03:00:00Z'>"},
    {"head": meta("article:published_time", "0001-01-01T00:00:00Z")},
    {"head": meta("article:published_time", "1970-01-01T00:00:00Z")},
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("byline", BYLINES)
def test_a_byline_beats_every_distraction(byline, layout):
    found = {str(parts): published(page(byline, layout=layout, **parts)) for parts in DISTRACTIONS}
    assert {parts: day for parts, day in found.items() if day != "2023-05-16"} == {}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("parts", DISTRACTIONS, ids=str)
def test_a_distraction_alone_is_no_date(parts, layout):
    assert published(page(layout=layout, **parts)) is None


@pytest.mark.parametrize(
    "head",
    [
        "<meta name='DC.date.issued' content='2023-05-16'>",
        "<META NAME='Date' CONTENT='Tue, 16 May 2023 10:15:00 GMT'>",
        "<meta name='pubdate' content='20230516'>",
        "<link rel='canonical' href='https://example.org/2023/may/16/bridge'>",
        "<script>var data = {publishedAt: '2023-05-16T10:15:00+02:00'}</script>",
        json_ld([{"@type": ["BlogPosting"], "datePublished": {"@value": "2023-05-16"}}]),
        json_ld(
            {"@type": "WebPage", "mainEntity": {"@type": "Recipe", "dateCreated": "16.5.2023"}}
        ),
        '<script type="application/ld+json">{"a": "b "c"", "datePublished": "2023-05-16"}</script>',
    ],
)
def test_evidence_in_the_header(head):
    assert published(page(head=head)) == "2023-05-16"


@pytest.mark.parametrize(
    ("stamp", "byline", "expected"),
    [
        ("2022-03-09T02:15:00Z", "<p>March 8, 2022</p>", "2022-03-08"),
        (
            "2022-03-09T02:15:00Z",
            "<time datetime='2022-03-08T21:15:00-05:00'></time>",
            "2022-03-08",
        ),
        ("2022-03-09T22:15:00Z", "<p>10 March 2022, 9:15 am</p>", "2022-03-10"),
        ("2022-03-09T22:15:00Z", "<p>Updated 10 March 2022</p>", "2022-03-09"),
        ("2022-03-09T22:15:00Z", "<p>8 March 2022</p>", "2022-03-09"),
        ("2022-03-09T02:15:00Z", "", "2022-03-09"),
    ],
)
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_stamp_in_utc_gives_way_to_the_local_day(stamp, byline, expected, lang):
    assert (
        published(page(byline, lang=lang, head=meta("article:published_time", stamp))) == expected
    )


@pytest.mark.parametrize(
    ("options", "url", "expected"),
    [
        ({}, None, None),
        ({"lang": "en-US"}, None, "2021-05-08"),
        ({"lang": "fr"}, None, "2021-08-05"),
        ({}, "https://example.co.uk/bridge", "2021-08-05"),
        ({}, "https://example.org/2021/05/bridge", "2021-05-08"),
        ({"head": meta("og:locale", "en_GB")}, None, "2021-08-05"),
    ],
)
def test_an_ambiguous_date_is_not_guessed(options, url, expected):
    assert published(page("<p class='date'>05/08/2021</p>", **options), url=url) == expected


UPDATED = page("<p class='byline'>Published 16 May 2023 10:15 CEST, updated 2 June 2023 18:00</p>")


def test_the_default_is_the_latest_update():
    assert find_date(UPDATED) == "2023-06-02"
    assert find_date(page("<p>16 May 2023</p>")) == "2023-05-16"


def test_an_update_in_the_text_follows_a_publication_in_the_header():
    head = meta("article:published_time", "2023-05-16T10:15:00+02:00")
    assert find_date(page("<p>Last updated: June 2, 2023</p>", head=head)) == "2023-06-02"


@pytest.mark.parametrize("parts", DISTRACTIONS, ids=str)
def test_a_distraction_is_no_update(parts):
    assert find_date(page("<p>16 May 2023</p>", **parts)) == "2023-05-16"


def test_the_last_of_several_updates_wins():
    byline = "<p class='date'>Updated 20 May 2023</p><p>Updated 2 June 2023</p>"
    assert find_date(page(byline)) == "2023-06-02"


def test_an_update_cannot_precede_the_publication():
    head = meta("article:published_time", "2023-05-16") + meta("og:updated_time", "2023-05-10")
    assert find_date(page(head=head)) == "2023-05-16"


def test_of_several_articles_the_one_in_the_title_wins():
    articles = [
        {"@type": "NewsArticle", "headline": "Pool opens", "datePublished": "2023-02-07"},
        {"@type": "NewsArticle", "headline": "Footbridge reopens", "datePublished": "2023-05-16"},
    ]
    assert published(page(head=json_ld(articles))) == "2023-05-16"


def test_a_date_above_the_navigation_is_the_masthead():
    markup = f"<p class='date'>3 July 2023</p><nav>News</nav><div><h1>Bridge</h1>{STORY}</div>"
    assert published(markup) is None


def test_a_headline_need_not_be_a_heading():
    markup = (
        "<title>Footbridge reopens | Courier</title><div class='header'>"
        f"<div>Footbridge reopens</div><span>16 May 2023</span></div><div>{STORY}</div>"
    )
    assert published(markup) == "2023-05-16"


def test_a_date_may_stand_apart_in_the_title():
    assert published("<title>Bridge | 16 May 2023 | Courier</title><p>Open.</p>") == "2023-05-16"
    assert published("<title>The flood of 16 May 2023</title><p>Wet.</p>") is None


def test_output_formats():
    assert published(UPDATED, outputformat="%d %B %Y") == "16 May 2023"
    assert published(UPDATED, outputformat="%Y-%m-%dT%H:%M%z") == "2023-05-16T10:15+0200"
    with pytest.raises(ValueError, match="outputformat"):
        find_date(UPDATED, outputformat="YYYY")


def test_bounds():
    assert find_date(UPDATED, max_date="2023-05-31") == "2023-05-16"
    assert find_date(UPDATED, min_date=date(2023, 6, 3)) is None
    assert find_date(UPDATED, max_date=datetime(2023, 6, 2, 17, tzinfo=UTC)) == "2023-05-16"
    assert find_date(page("<p>16 May 2223</p>")) is None
    with pytest.raises(ValueError, match="min_date"):
        find_date(UPDATED, min_date="last week")
    with pytest.raises(ValueError, match="after max_date"):
        find_date(UPDATED, min_date="2024-01-01", max_date="2023-01-01")


def test_an_archive_may_predate_the_web():
    assert published(page(head=meta("article:published_time", "1969-07-21"))) == "1969-07-21"


def test_fast_mode_leaves_out_free_text():
    assert find_date(page("<p>16 May 2023</p>"), extensive_search=False) is None
    assert find_date(page("<p class='date'>16 May 2023</p>"), False) == "2023-05-16"


def test_a_deferred_address_is_the_last_resort():
    options = {"url": "https://example.org/2023/04/01/bridge", "deferred_url_extractor": True}
    assert find_date(page("<p>16 May 2023</p>"), **options) == "2023-05-16"
    assert find_date(page(), **options) == "2023-04-01"


def test_every_kind_of_input(site, tmp_path):
    (tmp_path / "page.html").write_text(UPDATED)
    tree = html.fromstring(UPDATED)
    before = html.tostring(tree)
    for source in (UPDATED.encode(), tmp_path / "page.html", tree, tree.find(".//article")):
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
    article = Article(UPDATED)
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


def test_a_field_gives_its_locale_to_the_finder():
    class British(Document):
        day = DateField(locale="en_GB")

    assert British(page("<p>05/08/2021</p>"))["day"] == date(2021, 8, 5)


PIECES = [
    *BYLINES,
    *(markup for parts in DISTRACTIONS for markup in parts.values()),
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
