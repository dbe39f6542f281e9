"""The ways in which sites state a day, and the dates that only look like the page's."""

import pytest
from dated_pages import LAYOUTS, STORY, json_ld, meta, page, published

from structominer import find_date

DAY = "2023-05-16"
LONG_STORY = STORY * 8


def script(code):
    return f"<script>{code}</script>"


@pytest.mark.parametrize(
    "head",
    [
        *(
            meta(key, value)
            for key, value in [
                ("sailthru.date", "2023-05-16 10:15:00"),
                ("parsely-pub-date", "2023-05-16T10:15:00Z"),
                ("citation_publication_date", "2023/05/16"),
                ("cXenseParse:recs:publishtime", "2023-05-16T10:15:00Z"),
                ("pdate", "20230516"),
                ("ptime", "20230516101500"),
                ("pubdate", "202305161015"),
                ("dcterms.available", "2023-05-16"),
                ("article:publication", "2023-05-16"),
                ("creation_date", "16.05.2023"),
                ("DC.Date", "2023-05-16T10:15:00CEST"),
                ("date", "2023-05-16CEST10:15:00"),
                ("date", "2023-05-16EDT10:15:00-14400"),
                ("date", "Di, 16 Mai 2023 10:15:00 +0200"),
                ("date", "Mon, 16 May 2023 10:15:00 +0200"),
                ("date", "Tue May 16 10:15:00 CEST 2023"),
                ("article:published_time", "2023-05-16T10:15:00:684Z"),
                ("article:published_time", "1684232100.5"),
                ("og:url", "https://example.org/news/20230516-bridge"),
                ("og:url", "https://example.org/news/bridge-20230516.html"),
                ("og:url", "https://example.org/news/bridge-16-05-2023-8312.php"),
                ("og:url", "https://example.org/2023-05/16/content_123.htm"),
                ("og:url", "https://example.org/a/202305/16/bridge.html"),
                ("og:url", "https://example.org/news/16/05/2023/bridge"),
                ("og:url", "https://example.org/c/t20230516_1234.html"),
                ("description", "May 16, 2023 - The footbridge is open again."),
                ("og:description", "Footbridge reopens (News of 16 May 2023)"),
            ]
        ),
        script("dataLayer.push({'brand': 'Courier', 'date' : '2023-05-16'})"),
        script("dataLayer.push({'publicatiedatum': '16-05-2023'})"),
        script('track({article_publication_date: "Tue, 16 May 2023 18:06:00 +0300"})'),
        script('window.state = {"firstPublishedAt": 1684232100000}'),
        script('window.state = {"article_date_published": "16.05.2023"}'),
        script('var a = {"publishDate": "2023-05-16", "more": [{"publishDate": "2023-05-16"}]}'),
        script(
            'var a = [{"title": "Pool opens", "publishedAt": "2023-02-07"},'
            ' {"title": "Footbridge reopens", "publishedAt": "2023-05-16"}]'
        ),
    ],
)
def test_in_the_head(head):
    assert published(page(head=head)) == DAY


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "byline",
    [
        "<p>Dienstag, den 16. Mai 2023 um 10:15 Uhr</p>",
        "<p>Montag, 16. Mai 2023</p>",
        "<p>Pressemitteilung Nr. 123/2023 vom 16.05.2023</p>",
        "<p>Nr. 45 | 16. 5. 2023</p>",
        "<p>Berlin, 16. Mai 2023. Die Brücke an der alten Mühle ist wieder offen, wie der Rat sagt."
        " Fußgänger und Radfahrer können sie nutzen.</p>",
        "<p>(16.05.2023) Die Brücke an der alten Mühle ist wieder offen, wie der Rat der Stadt am"
        " Abend mitteilte.</p>",
        "<p>16.05.2023 - die Brücke an der alten Mühle ist wieder offen, wie der Rat der Stadt am"
        " Abend mitteilte.</p>",
        "<p>Stand: 16.05.2023 10:15 Uhr</p>",
        "<small>Mai 16th, 2023 by Ann</small>",
        "<p>16th of May, 2023</p>",
        "<p>5/16/23 10:15am</p>",
        "<p>2023.05.16 10:15</p>",
        "<div class='date'><span>May</span><span>16</span><span>2023</span></div>",
        "<div class='date'><span>16.05.</span><span>2023</span></div>",
        "<div class='date'><b>16</b><br>Mai<br>2023</div>",
        "<div class='calendar'><span>16</span> <span>May 2023</span></div>",
        "<aside class='facts'><dl><dt>Datum</dt><dd>16.05.2023</dd></dl></aside>",
        "<div class='post-meta comments-open'><span class='date'>16 May 2023</span></div>",
        "<span class='value-title published' title='2023-05-16T10:15:00+02:00'></span>",
        "<span data-publish-date='2023-05-16'></span>",
        "<span data-created='1684232100'>3h</span>",
        "<time datetime='10:15'>16 May 2023</time>",
        "<p>Von Ann Lee, 16.05.2023, 10.15 Uhr</p>",
        "<div class='date'><span>16</span><span>05</span><span>2023</span></div>",
        "<p>16 | 05 | 2023</p>",
        "<p>Online seit 16.05.2023</p>",
        "<p>von Ann Lee, 16. Mai 2023 um 10:15 Uhr in Allgemein, Verkehr, Brücken, Stadtrat,"
        " Radverkehr mit 3 Kommentaren</p>",
        "<p>Ann Lee - 16.05.2023 - 10:15</p>",
        "<p>16.05.2023 10:15 - 17.05.2023 09:00 aktualisiert</p>",
    ],
)
def test_under_the_headline(byline, layout):
    assert published(page(byline, layout=layout)) == DAY


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "ending",
    [
        "<p class='postmetadata'><small>This entry was posted on Tuesday, May 16th, 2023 at 10:15"
        " and is filed under <a href='/c'>News</a>. You can follow any responses.</small></p>",
        "<p><small>Dieser Beitrag wurde am Dienstag, 16. Mai 2023 um 10:15 Uhr veröffentlicht und"
        " unter Allgemein abgelegt. Du kannst die Kommentare zu diesem Eintrag durch den Feed"
        " verfolgen, oder selbst einen Kommentar schreiben.</small></p>",
        "<div class='post-footer'>Posted by Ann on 16 May 2023 | 3 comments</div>",
        "<p>Ann Lee, 16.05.2023</p>",
        "<div class='post-footer'><span>16 May 2023</span></div>",
        "<p>The council has finished repairs to the footbridge by the old mill, and all can use it"
        " again. (Ann Lee, 16.5.2023)</p>",
        "<p>Posted by Ann Lee on May 16, 2023 under news, bridges, roads, the council, cycling,"
        " walking, repairs, local history, the old mill and other matters | No comments yet</p>",
        "<p>Stand: 16.05.2023</p>",
        "<p>This article was first published on 16 May 2023 in the print edition of the Valley"
        " Courier, and has been shortened for the web.</p>",
    ],
)
def test_after_the_story(ending, layout):
    assert published(page(layout=layout, story=LONG_STORY + ending)) == DAY


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"after": "<aside><p>25/06/2021</p></aside>"}, "2021-08-05"),
        ({"after": "<aside><p>06/25/2021</p></aside>"}, "2021-05-08"),
        ({"after": "<aside><p>06/25/2021<br>25/06/2021</p></aside>"}, None),
    ],
)
def test_other_dates_on_the_page_settle_the_order(parts, expected):
    assert published(page("<p class='date'>05/08/2021</p>", **parts)) == expected


def test_a_headline_may_link_to_its_own_address():
    markup = f"<h2><a href='/2023/05/16/bridge/'>Footbridge reopens</a></h2>{STORY}"
    assert published(f"<title>Footbridge reopens</title>{markup}") == DAY


def test_a_day_may_head_its_posts():
    markup = (
        "<title>Courier: Footbridge reopens</title><h2 class='date-header'>16 May 2023</h2>"
        "<div><div class='post'><h3>Footbridge reopens</h3><div>Open again.</div></div></div>"
    )
    assert published(markup) == DAY


def test_a_date_in_the_headline_yields_to_the_byline():
    markup = f"<h1>The flood of 2 March 2022</h1>{STORY}<p>16 May 2023</p>"
    assert published(markup) == DAY


def test_a_lone_remote_date_is_the_best_guess():
    markup = page(story=LONG_STORY, after="<div>16.05.2023</div>")
    assert published(markup) == DAY
    assert published(markup, extensive_search=False) is None
    assert published(page(story=LONG_STORY, after="<div>16.05.2023</div><i>2.3.2022</i>")) is None


def test_a_remote_publication_beats_a_much_repeated_update():
    head = meta("article:modified_time", "2023-06-02")
    head += json_ld({"@type": "Article", "dateModified": "2023-06-02"})
    byline = "<p class='date'>Updated 2 June 2023</p>"
    markup = page(byline, head=head, story=LONG_STORY, after="<p>First published 16 May 2023</p>")
    assert published(markup) == DAY


def test_a_teaser_for_this_very_page_dates_it():
    teasers = "".join(
        f"<a href='/news/{name}-reopens'><span class='date'>{day} May 2023</span></a>"
        for name, day in [("pool", 18), ("footbridge", 16), ("market", 12)]
    )
    markup = page(after=f"<div class='latest'>{teasers}</div>")
    assert published(markup, url="https://example.org/news/footbridge-reopens") == DAY
    assert published(markup, url="https://example.org/news/library-reopens") is None


def test_a_thread_has_the_day_of_its_first_post():
    posts = "".join(
        f"<div class='comment'><span class='time'>{day}.05.2023</span>{STORY}</div>"
        for day in (16, 17, 18)
    )
    assert published(page(story=posts)) == DAY
    assert published(page(after=posts)) is None


def test_a_front_page_has_the_day_of_its_newest_entry():
    entries = "".join(
        f"<div class='teaser'><span class='date'>{day} May 2023</span></div>" for day in (2, 16, 9)
    )
    assert published(page(after=entries), url="https://example.org/") == DAY
    assert published(page(after=entries), url="https://example.org/de/index.html") == DAY
    assert published(page(after=entries), url="https://example.org/bridge") is None


def test_no_publication_follows_the_last_update():
    markup = page(
        "<p>Meeting 20 June 2023</p>", footer="<p class='date'>Last edited 2023-05-16</p>"
    )
    assert find_date(markup) == DAY
    assert published(markup) != "2023-06-20"


def test_a_product_needs_a_labelled_date():
    head = meta("og:type", "product") + meta("date", "2023-07-03T10:15:00Z")
    assert published(page(head=head, after="<div>4 July 2023</div>")) is None
    assert published(page("<p>Posted 16 May 2023</p>", head=head)) == DAY


OTHER_DATES = [
    {"after": "<section><h2>You may also like</h2><p>Pool, 7 Feb 2023</p></section>"},
    {"after": "<section><h3>Related stories</h3><i class='date'>7 Feb 2023</i></section>"},
    {"after": "<div><h3>2 Comments</h3><div>Bo <time>20 May 2023</time></div></div>"},
    {"after": "<div><h3>Kommentare</h3><div>Bo schrieb am 20.05.2023:</div></div>"},
    {"after": "<div><h2>Customer reviews</h2><i class='date'>20 May 2023</i></div>"},
    {"after": "<div><h2>Upcoming events</h2><ul><li>20 June 2023: Summer fair</li></ul></div>"},
    {"after": "<div class='review'><span class='review-date'>20 May 2023</span></div>"},
    {"after": "<div class='responses'><time datetime='2023-05-20'>Sat</time></div>"},
    {"after": "<div role='complementary'><time datetime='2023-02-07'>Feb 7</time></div>"},
    {"after": "<div class='widget'><a href='/2023/02/07/pool/'>Pool</a></div>"},
    {"after": "<div class='author-bio'><p>Member since 3 March 2015</p></div>"},
    {"after": "<table><tr><th>Date first available</th><td>3 March 2015</td></tr></table>"},
    {"after": "<p class='shipping'>Get it by <span class='date'>4 July 2023</span></p>"},
    {"after": "<p>Reviewed in Canada on May 20, 2023</p>"},
    {"footer": "<p>© 3 July 2023 Courier</p>"},
    {"footer": "<p>Tel. 030 / 20 19 03 04, Fax 0711-12.03.19, ISSN 2019-0304</p>"},
    {"footer": "<p>Server time: 2023-07-03 10:15</p>"},
    {"top": "<div id='date'>Monday, July 3, 2023</div>"},
    {"top": "<span data-timestamp='1688379300'></span>"},
    {"top": "<img src='/wp-content/uploads/2014/05/06/logo.png' alt='Logo 2014-05-06'>"},
    {"story": f"{STORY}<p>The council will meet again on 20 June 2023 to discuss the road.</p>"},
    {"story": f"{STORY}<p>The plan was published on 2 March 2022 and drew many objections.</p>"},
    {"story": f"{STORY}<figure><figcaption>Photo: Bo, 2.3.2022</figcaption></figure>"},
    {"story": f"{STORY}<p>Released on 2 March 2022, the plan {'was much discussed, ' * 9}</p>"},
    {"story": f"{STORY}<p>Source: <a href='https://example.com/2022/03/02/plan'>the plan</a></p>"},
    {"head": meta("og:image", "https://example.org/2014/05/06/logo.png")},
    {"head": meta("og:url", "https://example.org/p/4420190304")},
    {"head": meta("og:url", "https://example.org/2019/03/04812")},
    {"head": meta("description", "The bridge that closed on 2 March 2022 is open again.")},
    {"head": "<link rel='stylesheet' href='/style.css?v=2021-03-04'>"},
    {"head": script('var config = {"buildDate": "2023-07-03", "serverTime": 1688379300}')},
    {"head": script('var user = {"expiryDate": "2023-07-03", "startDate": "2023-07-01"}')},
    {"head": json_ld({"@type": "Organization", "foundingDate": "2001-03-04"})},
    {"head": json_ld({"@type": "Product", "review": {"datePublished": "2023-05-20"}})},
    {"head": json_ld({"@type": "Event", "startDate": "2023-06-20"})},
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("parts", OTHER_DATES, ids=str)
def test_other_dates_are_not_the_pages(parts, layout):
    assert published(page(layout=layout, **parts)) is None
    dated = page("<p>16 May 2023</p>", layout=layout, **parts)
    assert (published(dated), find_date(dated)) == (DAY, DAY)


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        (meta("article:modified_time", "2023-06-02T10:00:00+02:00"), "<p>16 May 2023</p>"),
        (meta("og:updated_time", "2023-06-02"), "<p>Erstellt: 16.05.2023, Stand: 02.06.2023</p>"),
        (meta("last-modified", "2023-06-02"), "<div>Posted 16 May 2023</div>"),
        ("", "<p>16 May 2023 (updated 2 June 2023)</p>"),
        ("", "<p>Mis à jour le 02/06/2023 - Publié le 16/05/2023</p>"),
        ("", "<time itemprop='dateModified' datetime='2023-06-02'></time><p>May 16, 2023</p>"),
        ("", "<p>Pubblicato il 16 maggio 2023, ultimo aggiornamento 2 giugno 2023</p>"),
        ("", "<p>입력 2023.05.16 10:15 수정 2023.06.02 09:00</p>"),
    ],
)
def test_a_publication_and_an_update(head, byline):
    markup = page(byline, head=head, lang="fr")
    assert (published(markup), find_date(markup)) == (DAY, "2023-06-02")


@pytest.mark.parametrize(
    ("stamp", "parts"),
    [
        ("2023-05-17T01:30:00Z", {"byline": "<p>May 16, 2023 at 6:30 pm PDT</p>"}),
        ("2023-05-15T21:30:00Z", {"byline": "<p>16 May 2023, 7:30am AEST</p>"}),
        ("2023-05-15T16:30:00Z", {"byline": "<p>2023年5月16日 1時30分</p>", "lang": "ja"}),
        ("2023-05-15T22:30:00Z", {"byline": "<p>16.05.2023</p>", "lang": "de"}),
        (
            "2023-05-17T01:30:00Z",
            {"byline": "<time datetime='2023-05-17T01:30:00Z'>May 16, 2023</time>"},
        ),
    ],
)
def test_the_day_is_the_publishers(stamp, parts):
    assert published(page(head=meta("article:published_time", stamp), **parts)) == DAY
