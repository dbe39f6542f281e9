"""Dates that take a second look, and those that a theme's own byline must beat."""

import pytest
from dated_pages import LAYOUTS, STORY, json_ld, meta, page, published

from structominer import find_date

DAY = "2023-05-16"
LONG_STORY = STORY * 8
SENTENCE = "Die Brücke an der alten Mühle ist wieder offen, wie der Rat am Abend mitteilte."


def parts(*texts):
    return f"<div class='date'>{''.join(f'<div><b>{text}</b></div>' for text in texts)}</div>"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "byline",
    [
        *(
            f"<p>{line}</p>"
            for line in [
                "16 May 23",
                "16th May '23",
                "16-May-23",
                "16. 5. 23",
                "16 / Mai / 2023",
                "Nr. 123/16.05.2023",
                "16 أيار/مايو 2023",
                "16 พ.ค. 66",
                "Ein Beitrag von Ann Lee vom 16. Mai 2023.",
                f"München. 16. Mai 2023. {SENTENCE}",
                f"[16.05.2023] {SENTENCE}",
                f"Wien, am 16. Mai 2023 – {SENTENCE}",
                f"Bad Homburg vor der Höhe, Dienstag, 16. Mai 2023 – {SENTENCE}",
                f"16. Mai 2023 von Ann Lee. {SENTENCE}",
                "Sonntag, den 16. Mai 2023, von Ann Lee",
                "am 16.05.2023, zuletzt aktualisiert am 02.06.2023",
                "Am <b>16.05.2023</b> schrieb Ann Lee",
                "<a href='/print'>Druckversion</a> <span>16.05.2023</span>",
            ]
        ),
        parts("16", "Mai", "23"),
        parts("2023", "Mai", "16"),
        parts("Mai", "2023", "16"),
        parts("2023", "05/16"),
        parts("16", ".", "05", ".", "2023"),
        "<p>Share</p><div><h3><a href='/ann'>Ann Lee</a></h3><span>16 May 2023</span></div>",
        f"<p>Share</p><div><p>16.05.2023</p>{STORY}<h3>Downloads</h3></div>",
        "<ul><li><a href='#'>16 May 2023</a></li></ul>",
        "<span title='16.05.2023 10:15'>vor 3 Tagen</span>",
        "<span data-publish-time='1684232100'>3h</span>",
        "<span class='date' data-iso='2023-05-16T10:15:00Z'>3h</span>",
        "<input type='hidden' name='publishDate' value='2023-05-16'>",
        "<time datetime='2011-01-12'>16 May 2023</time>",
        "<div class='entry-meta with-comments social-comments'>16 May 2023</div>",
    ],
)
def test_beside_the_headline(byline, layout):
    assert published(page(byline, layout=layout)) == DAY


@pytest.mark.parametrize(
    "byline",
    [
        "<div><span>16</span> <span>May</span> <span>12</span></div>",
        "<a href='/flood' title='The flood of 2 March 2022'>Earlier</a>",
        "<input name='arrival_date' value='2023-05-16'>",
        "<p class='date'>16 May</p>",
        "<p>Die Brücke wurde am <b>12. Mai 2023</b> wieder eröffnet.</p>",
        "<p>Am Freitag, 12. Mai 2023, wurde die Brücke eröffnet.</p>",
        "<p>Samstag, 20. Mai 2023, 19 Uhr</p>",
        "<p>Wann: 20. Mai 2023</p>",
    ],
)
def test_no_date_beside_the_headline(byline):
    assert published(page(byline)) is None


@pytest.mark.parametrize("byline", ["16. Mai", "16.05.", "Posted May 16th", "5月16日 10時15分"])
def test_the_page_may_tell_a_missing_year(byline):
    line = f"<p class='date'>{byline}</p>"
    assert published(page(line), url="https://example.org/2023/05/bridge") == DAY
    assert published(page(line), url="https://example.org/2023/04/bridge") is None
    assert published(page(line, top="<div id='news20230516'></div>")) == DAY
    assert published(page(line, top="<div id='a20230516'></div><a id='a20220516'></a>")) is None


@pytest.mark.parametrize(
    "head",
    [
        meta("created", "20230516;10150000"),
        meta("date", "/Date(1684232100000)/"),
        meta("og:url", "https://example.org/pm/pm_20230516_bridge.html"),
        meta("description", "Berlin, 16.05.2023 - Die Brücke ist offen"),
        "<link rel='alternate' href='https://example.org/2023/05/16/footbridge-reopens/feed/'>",
        "<script>var a = {'published_date': '20230516'}</script>",
        '<script>var a = {"pagePostDate" : "16\\/05\\/2023"}</script>',
        '<script>var a = "{\\u0022datePublished\\u0022:\\u00222023-05-16\\u0022}"</script>',
    ],
)
def test_in_the_head(head):
    assert published(page(head=head)) == DAY


@pytest.mark.parametrize(("name", "expected"), [("footbridge-reopens", DAY), ("pool-opens", None)])
def test_a_link_that_spells_the_title_is_the_pages_address(name, expected):
    link = f"<a href='//share.example/?u=https%3A%2F%2Fexample.org%2F2023%2F05%2F16%2F{name}'></a>"
    assert published(page(after=link)) == expected


@pytest.mark.parametrize(
    "opening",
    [
        "<div class='entry-content'><p>Erschienen: 14.02.2023</p></div>",
        "<h2>Bericht von der Sitzung am 12.05.2023</h2>",
        "<p>Wie wir <a href='/alt'>am 12. Mai 2023</a> berichteten, ist sie offen.</p>",
    ],
)
def test_a_byline_at_the_end_beats_a_date_in_the_story(opening):
    ending = "<div class='entry-meta'><span class='date'>16. Mai 2023</span></div>"
    assert published(page(opening, story=LONG_STORY + ending)) == DAY


def test_a_date_under_a_linked_heading_is_a_teasers():
    teaser = (
        "<div><span class='date'>12.06.2023</span><h4><a href='/p'>The pool opens</a></h4></div>"
    )
    assert published(page(layout="divs", story=LONG_STORY, after=teaser)) is None


def test_the_day_of_an_event_may_be_a_signature():
    assert published(page(story=f"{LONG_STORY}<p>Ann Maria Lee am 16.05.2023</p>")) == DAY


@pytest.mark.parametrize(
    ("names", "expected"),
    [("2021/08/05", "2021-08-05"), ("20210508", "2021-05-08"), ("20210508-20210805", None)],
)
def test_the_markup_may_settle_the_order(names, expected):
    markup = page("<p class='date'>05/08/2021</p>", after=f"<img src='/{names}/bridge.jpg'>")
    assert published(markup) == expected


@pytest.mark.parametrize(
    "note",
    [
        "Dieses Rezept wurde am 16.05.2023 eingestellt.",
        "Dieser Artikel erschien zuerst am 16. Mai 2023 im Kurier.",
        "Pressemitteilung Nr. 12 vom 16.05.2023, Pressestelle der Stadt Musterhausen, Tel. 0123",
        "Questa pagina è stata modificata per l'ultima volta il 16 mag 2023 alle 10:15.",
        "Online: 16.05.2023",
    ],
)
def test_a_note_after_the_story(note):
    assert published(page(story=f"{LONG_STORY}<p>{note}</p>")) == DAY


def test_a_forum_runs_from_its_first_post():
    posts = "".join(
        f"<div><h3>Re</h3><p class='author'>Ann » {day}.05.2023, 10:15</p></div>"
        for day in (16, 17, 18)
    )
    assert published(page(story=f"<p>Reply</p><p>Page 1</p>{posts}")) == DAY


def test_a_post_that_is_dated_anew_keeps_the_day_in_its_address():
    markup = page(head=meta("article:published_time", "2025-02-07"))
    assert published(markup, url="https://example.org/2023/05/16/bridge") == DAY
    assert published(markup, url="https://example.org/2025/02/01/bridge") == "2025-02-07"


@pytest.mark.parametrize(
    ("stamp", "expected"),
    [("2023-05-17T02:54:29Z", DAY), ("2023-05-17T02:54:29+00:00", "2023-05-17")],
)
def test_scripts_may_tell_the_sites_zone(stamp, expected):
    head = meta("article:published_time", stamp) + "<script>a = '23:00:00 -0400'</script>"
    assert published(page(head=head)) == expected


@pytest.mark.parametrize(
    "kind", [meta("og:type", "product"), "<div itemscope itemtype='//schema.org/Product'></div>"]
)
@pytest.mark.parametrize(
    "other",
    [
        "<script>var product = {published_at: '2020-03-25T10:02:47+00:00'}</script>",
        "<ul id='seo_meta'><li>2020-12-02T04:44+00:00</li></ul>",
        "<table><tr><td>Release date</td><td>December 27, 2017</td></tr></table>",
    ],
)
def test_a_shops_dates_are_not_the_pages(kind, other):
    assert published(page(top=kind, story=LONG_STORY + other)) is None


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
def test_fast_mode_takes_the_first_standard_stamp_if_it_is_sure(head, expected, filler):
    markup = page("<div class='date'>15 May 2023</div>", head=head, story=STORY + filler)
    assert find_date(markup, False, True) == expected
    assert find_date(markup.encode(), False, True) == expected


def test_a_copy_of_a_stamp_in_utc_is_no_local_day():
    head = meta("article:published_time", "2023-05-17T00:23:33Z") + meta("date", "2023-05-17 00:23")
    assert published(page("<p>16 May 2023</p>", head=head)) == DAY
    assert published(page(head=f"{head}<script>track({{pageDate: '{DAY}'}})</script>")) == DAY
    assert published(page(head=f"{head}<script>track({{date: '2023-02-07'}})</script>")) != DAY


@pytest.mark.parametrize(
    "after",
    [
        """<div data-props='{"publishDate": "2023-05-16"}'></div>""",
        "<aside><dl><dt>Veröffentlicht</dt><dd>16.05.2023</dd></dl></aside>",
    ],
)
def test_beyond_the_story(after):
    assert published(page(story=LONG_STORY, after=after)) == DAY


@pytest.mark.parametrize(
    "head",
    [
        "<link rel='amphtml' href='https://amp.example.org/2023/05/16/a'>",
        "<link rel='alternate' media='handheld' href='https://m.example.org/news/20230516/a'>",
        "<link rel='alternate' type='text/xml+oembed' href='/embed?url=%2F2023%2F05%2F16%2Fa'>",
        r'<script>var page = {"path": "\/blog\/2023\/5\/16\/footbridge-reopens"}</script>',
        "<script>track('/news/2023-05-16/footbridge-reopens-1234567')</script>",
        "<script>ga('set', 'dimension12', '2023-05-16 14:39:54')</script>",
        "<script>s.prop10='2023-05-16'; s.prop11='Online'</script>",
        "<script>data.net_article_date = '2023-05-16 20:19:42'</script>",
        r'<script>push({"ver\u00f6ffentlichungsdatum": "16.05.2023"})</script>',
        "<script>load('/count?first_published=2023-05-16T11:25:48+02:00&a=1')</script>",
    ],
)
def test_a_date_that_only_programs_see(head):
    assert published(page(head=head)) == DAY


@pytest.mark.parametrize(
    "head",
    [
        "<link rel='alternate' hreflang='de' href='https://example.org/2023/05/16/a'>",
        "<link rel='alternate' type='application/rss+xml' href='/feeds/20230516/all'>",
        "<script>next('/2023/05/16/footbridge-reopens-2')</script>",
        "<script>next('/2023/05/16/footbridge-closes-again')</script>",
        "<script>show('/uploads/2023/05/16/footbridge-reopens.jpg')</script>",
        "<script>a('/2023/05/16/footbridge-reopens', '/2022/01/03/footbridge-reopens')</script>",
        "<script>s.prop10='2023-05-16'; s.prop11='2023-06-01'</script>",
    ],
)
def test_a_date_that_programs_see_of_something_else(head):
    assert published(page(head=head)) is None
