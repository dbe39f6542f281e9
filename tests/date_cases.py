"""Small pages for each way that sites state a day, and for dates that only look like the page's.

They are model-labelled. The tests check them, and the weights are fitted on them too, since real
pages show some of these kinds too seldom.
"""

from datetime import date
from typing import NamedTuple

from dated_pages import LAYOUTS, STORY, json_ld, meta, page

DAY = "2023-05-16"
LONG_STORY = STORY * 8
SENTENCE = "Die Brücke an der alten Mühle ist wieder offen, wie der Rat am Abend mitteilte."


class Case(NamedTuple):
    markup: str
    day: str | None = DAY
    url: str | None = None


def script(code):
    return f"<script>{code}</script>"


def parts(*texts):
    return f"<div class='date'>{''.join(f'<div><b>{text}</b></div>' for text in texts)}</div>"


HEADS = [
    "<meta name='DC.date.issued' content='2023-05-16'>",
    "<META NAME='Date' CONTENT='Tue, 16 May 2023 10:15:00 GMT'>",
    "<meta name='pubdate' content='20230516'>",
    "<link rel='canonical' href='https://example.org/2023/may/16/bridge'>",
    "<script>var data = {publishedAt: '2023-05-16T10:15:00+02:00'}</script>",
    json_ld([{"@type": ["BlogPosting"], "datePublished": {"@value": "2023-05-16"}}]),
    json_ld({"@type": "WebPage", "mainEntity": {"@type": "Recipe", "dateCreated": "16.5.2023"}}),
    '<script type="application/ld+json">{"a": "b "c"", "datePublished": "2023-05-16"}</script>',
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
    meta("created", "20230516;10150000"),
    meta("date", "/Date(1684232100000)/"),
    meta("og:url", "https://example.org/pm/pm_20230516_bridge.html"),
    meta("description", "Berlin, 16.05.2023 - Die Brücke ist offen"),
    "<script>var a = {'published_date': '20230516'}</script>",
    '<script>var a = {"pagePostDate" : "16\\/05\\/2023"}</script>',
    '<script>var a = "{\\u0022datePublished\\u0022:\\u00222023-05-16\\u0022}"</script>',
    "<link rel='amphtml' href='https://amp.example.org/2023/05/16/a'>",
    "<script>data.net_article_date = '2023-05-16 20:19:42'</script>",
    r'<script>push({"ver\u00f6ffentlichungsdatum": "16.05.2023"})</script>',
    "<script>load('/count?first_published=2023-05-16T11:25:48+02:00&a=1')</script>",
]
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
RARER_BYLINES = [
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
    *(
        f"<p>{line}</p>"
        for line in [
            "16 May 23",
            "16 May 23, 10:15",
            "16-May-23",
            "16. 5. 23",
            "16 / Mai / 2023",
            "Nr. 123/16.05.2023",
            "16 أيار/مايو 2023",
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
    "<p>Share</p><div><h3><a href='/ann'>Ann Lee</a></h3><span>16 May 2023</span></div>",
    f"<p>Share</p><div><p>16.05.2023</p>{STORY}<h3>Downloads</h3></div>",
    "<ul><li><a href='#'>16 May 2023</a></li></ul>",
    "<span title='16.05.2023 10:15'>vor 3 Tagen</span>",
    "<span data-publish-time='1684232100'>3h</span>",
    "<span class='date' data-iso='2023-05-16T10:15:00Z'>3h</span>",
    "<input type='hidden' name='publishDate' value='2023-05-16'>",
    "<time datetime='2011-01-12'>16 May 2023</time>",
    parts("Mai", "16", "2023"),
    "<div class='entry-meta with-comments social-comments'>16 May 2023</div>",
]
ENDINGS = [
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
    *(
        f"<p>{note}</p>"
        for note in [
            "Dieses Rezept wurde am 16.05.2023 eingestellt.",
            "Dieser Artikel erschien zuerst am 16. Mai 2023 im Kurier.",
            "Pressemitteilung Nr. 12 vom 16.05.2023, Pressestelle der Stadt Musterhausen, Tel. 012",
            "Questa pagina è stata modificata per l'ultima volta il 16 mag 2023 alle 10:15.",
            "Online: 16.05.2023",
        ]
    ),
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
RARER_DISTRACTIONS = [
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
    {"story": f"{STORY}<p>The fair will be on <time datetime='2023-06-20'>Tuesday</time>.</p>"},
    {"story": "<p>March 2, 2002 was a wet day, and few came to see the opening of the bridge.</p>"},
    {"story": f"{STORY}<ol class='references'><li>Lee, A. (3 March 2019). Bridges.</li></ol>"},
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
    *(
        {"head": head}
        for head in [
            "<link rel='alternate' hreflang='de' href='https://example.org/2023/05/16/a'>",
            "<link rel='alternate' type='application/rss+xml' href='/feeds/20230516/all'>",
            "<script>next('/2023/05/16/footbridge-reopens-2')</script>",
            "<script>show('/uploads/2023/05/16/footbridge-reopens.jpg')</script>",
        ]
    ),
]
NO_BYLINES = [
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
    "<div><span>16</span> <span>May</span> <span>12</span></div>",
    "<a href='/flood' title='The flood of 2 March 2022'>Earlier</a>",
    "<input name='arrival_date' value='2023-05-16'>",
    "<p class='date'>16 May</p>",
    "<p>Die Brücke wurde am <b>12. Mai 2023</b> wieder eröffnet.</p>",
    "<p>Am Freitag, 12. Mai 2023, wurde die Brücke eröffnet.</p>",
    "<p>Samstag, 20. Mai 2023, 19 Uhr</p>",
    "<p>Wann: 20. Mai 2023</p>",
]
NAMES = [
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
]
STORY_OPENINGS = [
    "<div class='entry-content'><p>Erschienen: 14.02.2023</p></div>",
    "<h2>Bericht von der Sitzung am 12.05.2023</h2>",
    "<p>Wie wir <a href='/alt'>am 12. Mai 2023</a> berichteten, ist sie offen.</p>",
]
SHOP_DATES = [
    "<script>var product = {published_at: '2020-03-25T10:02:47+00:00'}</script>",
    "<ul id='seo_meta'><li>2020-12-02T04:44+00:00</li></ul>",
    json_ld({"@type": "VideoObject", "uploadDate": "2020-03-25T10:02:47+00:00"}),
    "<table><tr><td>Release date</td><td>December 27, 2017</td></tr></table>",
]
PRODUCT_MARKS = [
    meta("og:type", "product"),
    "<div itemscope itemtype='//schema.org/Product'></div>",
]

AMBIGUOUS = "<p class='date'>05/08/2021</p>"
FRENCH = "<p>Le conseil a terminé les réparations de la passerelle près du vieux moulin.</p>" * 8
STAMP_IN_UTC = meta("article:published_time", "2023-05-17T00:23:33Z")
DATED_ANEW = page(head=meta("article:published_time", "2025-02-07"))
POSTED_ABOVE = "<header><p class='post-date'>Posted 16 May 2023</p></header>"
COMMENTS = "".join(
    f"<div class='comment'><span class='time'>{day}.05.2023</span>{STORY}</div>"
    for day in (16, 17, 18)
)
POSTS = "".join(
    f"<div><h3>Re</h3><p class='author'>Ann » {day}.05.2023, 10:15</p></div>"
    for day in (16, 17, 18)
)
ENTRIES = "".join(
    f"<div class='teaser'><span class='date'>{day} May 2023</span></div>" for day in (2, 16, 9)
)
LINKS = "".join(
    f"<a href='/news/{name}-reopens'><span class='date'>{day} May 2023</span></a>"
    for name, day in [("pool", 18), ("footbridge", 16), ("market", 12)]
)


def in_each_layout(byline="", day=DAY, **parts):
    return [Case(page(byline, layout=layout, **parts), day) for layout in LAYOUTS]


def in_order(form, lang, day=date(2021, 8, 5)):
    """A numeric date whose order a stamp or the address tells, whatever the language."""
    byline = f"<p class='date'>{day:{form}}</p>"
    return [
        Case(page(byline, lang=lang, head=meta("date", day)), str(day)),
        Case(page(byline, lang=lang), str(day), f"https://example.org/{day:%Y/%m}/a"),
    ]


CASES = {
    "in the head": [Case(page(head=head)) for head in HEADS],
    "a byline": [case for byline in BYLINES + RARER_BYLINES for case in in_each_layout(byline)],
    "a byline and a distraction": [
        *(
            case
            for line in BYLINES
            for parts in DISTRACTIONS
            for case in in_each_layout(line, **parts)
        ),
        *(case for parts in RARER_DISTRACTIONS for case in in_each_layout(BYLINES[0], **parts)),
    ],
    "a distraction alone": [
        case
        for parts in DISTRACTIONS + RARER_DISTRACTIONS
        for case in in_each_layout(day=None, **parts)
    ],
    "the date of something else": [Case(page(line), None) for line in NO_BYLINES],
    "a date that is not shown": [
        Case(page("<template><time datetime='2020-01-01'>1 Jan 2020</time></template>"), None),
        Case(page("<p hidden class='date'>1 January 2020</p><p class='date'>16 May 2023</p>")),
        Case(page("<p><del>12 May 2023</del> 16 May 2023</p>")),
        Case(page("<span class='published' style='display:none'>16 May 2023</span>")),
    ],
    "a name is no label": [
        Case(page(f"<p class='meta'><b>{name}</b> 16.05.2023</p>")) for name in NAMES
    ],
    "after the story": [
        *(case for ending in ENDINGS for case in in_each_layout(story=LONG_STORY + ending)),
        *(
            Case(page(story=f"{LONG_STORY}<div class='{name}'>May 16, 2023</div>"))
            for name in ["legend-date", "trend-time", "text-secondary", "art-arttime"]
        ),
        *(
            Case(page(story=LONG_STORY, after=after))
            for after in [
                "<div>16.05.2023</div>",
                """<div data-props='{"publishDate": "2023-05-16"}'></div>""",
                "<aside><dl><dt>Veröffentlicht</dt><dd>16.05.2023</dd></dl></aside>",
            ]
        ),
        Case(page(story=f"{LONG_STORY}<p>Ann Maria Lee am 16.05.2023</p>")),
        Case(
            f"<div><div><div><h1>Footbridge reopens</h1></div></div></div>{LONG_STORY}"
            "<div><div><div class='meta'><a href='/p/7'>16 May 2023</a></div></div></div>"
        ),
    ],
    "a byline at the end beats a date in the story": [
        Case(
            page(
                opening,
                story=f"{LONG_STORY}<div class='entry-meta'><i class='date'>16. Mai 2023</i></div>",
            )
        )
        for opening in STORY_OPENINGS
    ],
    "a shop": [
        *(
            Case(page(top=mark, story=LONG_STORY + other), None)
            for mark in PRODUCT_MARKS
            for other in SHOP_DATES
        ),
        Case(
            page(
                head=PRODUCT_MARKS[0] + meta("date", "2023-07-03T10:15:00Z"),
                after="<div>4 July 2023</div>",
            ),
            None,
        ),
        Case(page("<p>Posted 16 May 2023</p>", head=PRODUCT_MARKS[0])),
        Case(page(story=STORY * 20, after="<div data-timestamp='1605730657503'>Offer</div>"), None),
    ],
    "around the headline": [
        Case(
            f"<p class='date'>3 July 2023</p><nav>News</nav><div><h1>Bridge</h1>{STORY}</div>", None
        ),
        Case(f"{POSTED_ABOVE}<article>{STORY * 4}</article>"),
        Case(f"{POSTED_ABOVE.replace('Posted ', '')}<article>{STORY * 4}</article>", None),
        Case(f"<h1>The flood of 2 March 2022</h1>{STORY}<p>16 May 2023</p>"),
        Case("<title>Bridge | 16 May 2023 | Courier</title><p>Open.</p>"),
        Case("<title>The flood of 16 May 2023</title><p>Wet.</p>", None),
        Case(
            "<title>Footbridge reopens | Courier</title><div class='header'>"
            f"<div>Footbridge reopens</div><span>16 May 2023</span></div><div>{STORY}</div>"
        ),
        Case(
            "<title>Courier</title><div class='page-header'><h2>Oslo</h2>"
            f"<div class='date'>16 May 2023</div></div><div>{STORY * 4}</div>"
        ),
        Case(
            "<title>Courier: Footbridge reopens</title><h2 class='date-header'>16 May 2023</h2>"
            "<div><div class='post'><h3>Footbridge reopens</h3><div>Open again.</div></div></div>"
        ),
    ],
    "the address": [
        Case(
            page("<p>Received 3 June 2022. Accepted 12 March 2023.</p>", head=meta("dc.date", DAY)),
            url="https://example.org/articles/10.5555/j2023-02-11873-9",
        ),
        Case(
            "<title>Footbridge reopens</title>"
            f"<h2><a href='/2023/05/16/bridge/'>Footbridge reopens</a></h2>{STORY}"
        ),
        Case(DATED_ANEW, DAY, "https://example.org/2023/05/16/bridge"),
        Case(DATED_ANEW, "2025-02-07", "https://example.org/2025/02/01/bridge"),
    ],
    "lists": [
        Case(page(story=COMMENTS)),
        Case(page(after=COMMENTS), None),
        Case(page(story=f"<p>Reply</p><p>Page 1</p>{POSTS}")),
        Case(page(after=ENTRIES), DAY, "https://example.org/"),
        Case(page(after=ENTRIES), DAY, "https://example.org/de/index.html"),
        Case(page(after=ENTRIES), None, "https://example.org/bridge"),
        Case(
            page(after=f"<div class='latest'>{LINKS}</div>"),
            DAY,
            "https://example.org/news/footbridge-reopens",
        ),
        Case(
            page(after=f"<div class='latest'>{LINKS}</div>"),
            None,
            "https://example.org/news/library-reopens",
        ),
        Case(
            page(
                layout="divs",
                story=LONG_STORY,
                after="<div><span class='date'>12.06.2023</span>"
                "<h4><a href='/p'>The pool opens</a></h4></div>",
            ),
            None,
        ),
    ],
    "the order of day and month": [
        *(
            case
            for form in ["%d/%m/%Y", "%m/%d/%Y", "%m-%d-%Y"]
            for lang in ["en", "en-US", "en-GB", "de"]
            for case in in_order(form, lang)
        ),
        *(
            Case(
                page("<p class='date'>06.05.13</p>", lang=lang),
                day,
                "https://example.org/2013/06/a",
            )
            for lang, day in [("en-US", "2013-06-05"), ("de", "2013-05-06"), ("", "2013-05-06")]
        ),
        Case(page(AMBIGUOUS, lang="en-US"), "2021-05-08"),
        Case(page(AMBIGUOUS, lang="fr"), "2021-08-05"),
        Case(page(AMBIGUOUS, head=meta("og:locale", "en_GB")), "2021-08-05"),
        Case(page(AMBIGUOUS), "2021-08-05", "https://example.co.uk/bridge"),
        Case(page(AMBIGUOUS, story=FRENCH), "2021-08-05"),
        Case(page(AMBIGUOUS, after="<aside><p>25/06/2021</p></aside>"), "2021-08-05"),
        Case(page(AMBIGUOUS, after="<aside><p>06/25/2021</p></aside>"), "2021-05-08"),
        *(
            Case(page(f"{AMBIGUOUS}<div class='comments'>{comment}</div>", lang="en-US"), day)
            for comment, day in [
                ("<span class='date'>25/08/2021</span>", "2021-08-05"),
                ("<span>I was there on 25/08/2021 and liked it a lot.</span>", "2021-05-08"),
            ]
        ),
    ],
    "the publisher's day": [
        *(
            Case(page(byline, lang=lang, head=meta("article:published_time", stamp)), day)
            for stamp, byline, day in [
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
            ]
            for lang in ["en", "de"]
        ),
        *(
            Case(page(head=meta("article:published_time", stamp), **parts))
            for stamp, parts in [
                ("2023-05-17T01:30:00Z", {"byline": "<p>May 16, 2023 at 6:30 pm PDT</p>"}),
                ("2023-05-15T21:30:00Z", {"byline": "<p>16 May 2023, 7:30am AEST</p>"}),
                ("2023-05-15T16:30:00Z", {"byline": "<p>2023年5月16日 1時30分</p>", "lang": "ja"}),
                ("2023-05-15T22:30:00Z", {"byline": "<p>16.05.2023</p>", "lang": "de"}),
                (
                    "2023-05-17T01:30:00Z",
                    {"byline": "<time datetime='2023-05-17T01:30:00Z'>May 16, 2023</time>"},
                ),
            ]
        ),
        Case(page("<p>16 May 2023</p>", head=STAMP_IN_UTC + meta("date", "2023-05-17 00:23"))),
        Case(
            page("<p>16 May 2023</p>", head=meta("article:published_time", "2023-05-15T15:30:00Z")),
            url="https://example.com.au/bridge",
        ),
        Case(page(head=STAMP_IN_UTC + script("track({pageDate: '2023-05-16'})"))),
        Case(page(head=STAMP_IN_UTC + script("track({date: '2023-02-07'})")), "2023-05-17"),
    ],
}
UPDATED = [
    page(byline, head=head, lang="fr")
    for head, byline in [
        (meta("article:modified_time", "2023-06-02T10:00:00+02:00"), "<p>16 May 2023</p>"),
        (meta("og:updated_time", "2023-06-02"), "<p>Erstellt: 16.05.2023, Stand: 02.06.2023</p>"),
        (meta("last-modified", "2023-06-02"), "<div>Posted 16 May 2023</div>"),
        ("", "<p>16 May 2023 (updated 2 June 2023)</p>"),
        ("", "<p>Mis à jour le 02/06/2023 - Publié le 16/05/2023</p>"),
        ("", "<time itemprop='dateModified' datetime='2023-06-02'></time><p>May 16, 2023</p>"),
        ("", "<p>Pubblicato il 16 maggio 2023, ultimo aggiornamento 2 giugno 2023</p>"),
        ("", "<p>입력 2023.05.16 10:15 수정 2023.06.02 09:00</p>"),
    ]
]
"""Published on `DAY`, and updated on 2 June."""
CASES["a publication and an update"] = list(map(Case, UPDATED))
