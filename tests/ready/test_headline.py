import pytest

from structominer import Document, TextField, parse
from structominer.analysis.headings import find_main_heading
from structominer.sources.ranked.headline import Headline

TITLE = "Early ice on the lake"
SITE = '<meta property="og:site_name" content="Gazette">'
ITEM = f'{{"@type": "Article", "headline": "{TITLE}"}}'
OPEN_GRAPH = f'<meta property="og:title" content="{TITLE}">'


class Titled(Document):
    title = TextField(Headline(), optional=True)


def title_of(head, body):
    page = f"<html><head>{head}</head><body>{body}{'<p>Some text.</p>' * 1500}</body></html>"
    assert Titled(page) == Titled(parse(page))
    return Titled(page)["title"]


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", f"<h1>{TITLE}</h1>"),
        ("", f"<h2>{TITLE}</h2><h2>The first frost</h2>"),
        (f"<title>{TITLE}</title>", ""),
        (f"<title>{TITLE} | Gazette</title>", ""),
        (f"<title>{TITLE} - Weather - Gazette</title>", f"<h1>{TITLE}</h1>"),
        (f"<title>Gazette | {TITLE}</title>{SITE}", ""),
        (f"<title>Gazette: {TITLE}</title>{SITE}", ""),
        ("<title>Gazette</title>", f"<h1>{TITLE}</h1>"),
        ("<title>Gazette</title>", f'<h1 class="header-title">{TITLE}</h1>'),
        ("<title>The Lakeside Gazette</title>", f'<h1 class="header__title">{TITLE}</h1>'),
        ("<title>Home</title>", f"<h1>{TITLE}</h1>"),
        (f"<title>{TITLE} – Gazette</title>", f'<h1><a href="/">Gazette</a></h1><h2>{TITLE}</h2>'),
        (f"<title>Gazette</title>{SITE}", f'<h1 class="logo">Gazette</h1><h1>{TITLE}</h1>'),
        (OPEN_GRAPH, f"<h1>We use cookies</h1><h1>{TITLE}</h1>"),
        (f"<title>{TITLE.upper()}</title>", "<h1>Early <em>ice</em><br>on the lake</h1>"),
        (OPEN_GRAPH, "<svg><title>Search</title></svg>"),
        (
            f'<script type="application/ld+json">{ITEM}</script>',
            "",
        ),
        (
            '<script type="application/ld+json">{"@type":"Article","head</script>',
            f"<h1>{TITLE}</h1>",
        ),
    ],
)
def test_the_headline_comes_without_the_site(head, body):
    assert title_of(head, body) == TITLE


def test_a_dash_in_the_heading_stays():
    title = "Early ice - and what it means"
    assert title_of(f"<title>{title} - Gazette</title>", f"<h1>{title}</h1>") == title


@pytest.mark.parametrize("head", ["", f"<title>Gazette</title>{SITE}"])
def test_a_page_may_have_no_headline(head):
    assert title_of(head, "") is None


@pytest.mark.parametrize(
    ("title", "body"),
    [
        (f"{TITLE} | Gazette", f'<h1 class="logo">Lakeside</h1><h1 id="main">{TITLE}</h1>'),
        (f"{TITLE} | Gazette", f'<h1>Gazette</h1><h3 id="main">{TITLE}</h3>'),
        (f"{TITLE} this year", '<h1>Menu</h1><h1 id="main">The lake has early ice</h1>'),
        (
            f"{TITLE}, and what it means",
            f'<h1 id="main" class="blog-title">{TITLE}, and what it means',
        ),
    ],
)
def test_the_main_heading_is_the_one_most_like_the_title(title, body):
    assert find_main_heading(parse(body), [title], ["Gazette"]).get("id") == "main"
