import json

import pytest

from structominer import Document, ListField, TextField, parse
from structominer.sources.ranked.authors import Authors
from structominer.sources.ranked.names import stated_names


class Written(Document):
    authors = ListField(Authors())
    first = TextField(Authors(), optional=True)


def story(byline="", head="", after=""):
    text = "<p>The ice came early this year, and stayed until the spring.</p>" * 400
    return (
        f"<html><head><title>Early ice | Gazette</title>{head}</head><body><article>"
        f"<h1>Early ice</h1>{byline}<div>{text}</div></article>{after}</body></html>"
    )


TEASER = '<div><h3><a href="/next">Thaw</a></h3><div><div><p><i>By {}</i></p></div></div></div>'


def article(author):
    item = {"@type": "NewsArticle", "headline": "Early ice", "author": author}
    return f'<script type="application/ld+json">{json.dumps(item)}</script>'


def authors_of(page):
    document = Written(page)
    assert document == Written(parse(page))
    assert document["first"] == next(iter(document["authors"]), None)
    return list(document["authors"])


@pytest.mark.parametrize(
    "byline",
    [
        "<p>By Ann Lee</p>",
        "<p>by Ann Lee on May 3, 2024</p>",
        "<p>By Ann Lee May 3, 2024</p>",
        "<p>Posted on 3 May 2024 by <a href='/ann'>Ann Lee</a> in <a href='/c'>Weather</a></p>",
        "<p>Written by Ann Lee, PhD</p>",
        "<p>By Ann Lee, Staff Writer</p>",
        "<p>By Ann Lee | 5 min read</p>",
        "<p>By <!-- -->Ann<!-- --> <!-- -->Lee</p>",
        "<div><span>By</span><span>Ann Lee</span><span>Weather Desk</span></div>",
        "<div><b>Author:</b> Ann Lee</div>",
        "<p>Von Ann Lee</p>",
        "<p>Par Ann Lee</p>",
        "<p>Analysis By Ann Lee</p>",
        '<p class="byline">Dec. 19, 2025 · Ann Lee</p>',
        '<p class="byline"><time>3 May 2024</time> <span>Ann Lee</span></p>',
        '<span class="author">Ann Lee</span>',
        '<p class="author"><i class="given-name">Ann</i> <i class="family-name">Lee</i></p>',
        '<a rel="author" href="/ann">Ann Lee</a>',
        '<a href="/author/ann/">Ann Lee</a>',
        '<p>Reviewed by <a href="/author/bo">Bo Chen</a></p><p>By Ann Lee</p>',
        '<p class="byline">Photo by Bo Chen</p><p class="byline">By Ann Lee</p>',
        '<p class="byline">By Ann Lee, edited by Bo Chen</p>',
    ],
)
def test_a_byline_gives_the_name_alone(byline):
    assert authors_of(story(byline)) == ["Ann Lee"]


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        ("", "<p>By Ann Lee and Bo Chen</p>"),
        ("", "<p>By Ann Lee, MD, and Bo Chen, RN</p>"),
        ("", "<p>By Ann Lee, Science Editor, and Bo Chen</p>"),
        ("", '<p>By <a href="/author/a">Ann Lee</a> &amp; <a href="/author/b">Bo Chen</a></p>'),
        ("", '<p><a rel="author" href="/a">Ann Lee</a>, <a rel="author" href="/b">Bo Chen</a></p>'),
        ("", '<ul><li class="author">Ann Lee</li><li class="author">Bo Chen</li></ul>'),
        ('<meta name="author" content="Ann Lee">', "<p>By Ann Lee and Bo Chen</p>"),
        ('<meta name="author" content="Ann Lee, Bo Chen">', ""),
        ('<meta name="author" content="Ann Lee"><meta name="author" content="Bo Chen">', ""),
        (article([{"@type": "Person", "name": "Ann Lee"}, "Bo Chen"]), ""),
        (article({"@type": "Organization", "name": "Gazette"}), "<p>By Ann Lee and Bo Chen</p>"),
    ],
)
def test_every_author_is_listed_in_order(head, byline):
    assert authors_of(story(byline, head)) == ["Ann Lee", "Bo Chen"]


@pytest.mark.parametrize(
    "name",
    ["Ludwig van Beethoven", "J. R. R. Tolkien", "Seán O'Brien-Ng", "Al Roe, Jr.", "Иван Петров"],
)
def test_a_name_stays_whole(name):
    assert authors_of(story(f"<p>By {name}</p>")) == [name]


def test_names_in_capitals_are_no_degrees():
    assert authors_of(story("<p>BY ANN LEE, MD AND BO CHEN</p>")) == ["ANN LEE", "BO CHEN"]


@pytest.mark.parametrize("name", ["Lee, Ann", "Centre for Ice and Snow", "Marks & Spencer", "山田"])
def test_a_stated_name_is_not_split(name):
    assert stated_names(name) == (name,)


@pytest.mark.parametrize(
    "page",
    [
        story(),
        story("<p>Photo by Bo Chen</p>"),
        story("<p>The lake was surveyed by Bo Chen in May.</p>"),
        story("<p>By Monday the lake had frozen over.</p>"),
        story("<p>By contrast, the river ran free.</p>"),
        story("<p>Sort by Price</p>"),
        story('<p class="authorized">Authorized Dealer</p>'),
        story(head='<meta property="article:author" content="https://example.com/ann">'),
        story(after='<div id="comments"><p class="comment-author">Bo Chen</p></div>'),
        story(after='<div class="related"><p class="byline">By Bo Chen</p></div>'),
        story(after="<footer><p>Powered by Word Mill</p></footer>"),
        story("<h3>Shop By Brand</h3>"),
        story("<p>STEP BY STEP GUIDE</p>"),
        story(after="".join(map(TEASER.format, ("Bo Chen", "Al Roe", "Eva Berg")))),
        story(
            head='<meta name="author" content="Acme"><meta property="og:type" content="product">'
        ),
    ],
    ids=range(15),
)
def test_no_other_name_stands_in_for_a_missing_author(page):
    assert authors_of(page) == []


def test_the_site_is_no_co_author():
    site = '<meta property="og:site_name" content="Lake Gazette">'
    assert authors_of(story("<p>By Ann Lee, Lake Gazette</p>", site)) == ["Ann Lee"]
    assert authors_of(story("<p>By Lake Gazette</p>", site)) == ["Lake Gazette"]


@pytest.mark.parametrize("head", ["", '<meta property="og:type" content="product">'])
def test_a_byline_outweighs_teasers_and_the_type_of_the_page(head):
    teasers = "".join(map(TEASER.format, ("Bo Chen", "Al Roe", "Eva Berg")))
    assert authors_of(story('<p class="byline">By Ann Lee</p>', head, teasers)) == ["Ann Lee"]
