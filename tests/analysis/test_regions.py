import pytest

from structominer.analysis.regions import Region, is_peripheral, region_by_heading, regions_of
from structominer.page import Page


def page_and_target(markup):
    page = Page(markup.encode(), None, False)
    return page, page.root.find(".//i")


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("<div>", ""),
        ("<main>", "MAIN"),
        ("<div class=entry-content>", "MAIN"),
        ("<nav>", "NAVIGATION"),
        ("<div role=navigation>", "NAVIGATION"),
        ("<ol class=breadcrumbs>", "NAVIGATION"),
        ("<aside>", "SIDEBAR"),
        ("<div id=rightSideBar>", "SIDEBAR"),
        ("<header>", "HEADER"),
        ("<div class=site-footer>", "FOOTER"),
        ("<main><ol class=commentlist>", "MAIN COMMENTS"),
        ("<div itemtype=https://schema.org/Comment>", "COMMENTS"),
        ("<aside><ul class=relatedPosts>", "SIDEBAR RELATED"),
        ("<section class='products up-sells'>", "RELATED"),
        ("<div class=sidebar-right><main>", "MAIN"),
        ("<main><header>", "MAIN"),
        ("<div class=related><div class=entry-content>", "MAIN RELATED"),
        ("<body class=sidebar>", ""),
        ("<div class=has-sidebar>", ""),
        ("<div class=sidebar-layout>", ""),
        ("<article class='category-reviews comments-open right-rail'>", ""),
        ("<div class=entry-footer>", ""),
        ("<div id=__next class=commentary>", ""),
    ],
)
def test_regions_come_from_the_ancestors(opening, expected):
    page, target = page_and_target(f"{opening}<i>x</i>")
    assert regions_of(target, page) == {Region[name] for name in expected.split()}


def test_a_header_is_not_peripheral():
    page, target = page_and_target("<header><i>x</i></header><footer><u>y</u></footer>")
    assert not is_peripheral(target, page)
    assert is_peripheral(page.root.find(".//u"), page)


def test_the_order_of_questions_does_not_matter():
    markup = "<div class=sidebar><u>a</u><main><header><i>b</i></header><nav>c</nav></main></div>"
    forwards, backwards = (page_and_target(markup)[0] for _ in range(2))
    answers = [regions_of(element, backwards) for element in list(backwards.root.iter())[::-1]]
    assert [regions_of(element, forwards) for element in forwards.root.iter()] == answers[::-1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<h2>3 Comments</h2>", Region.COMMENTS),
        ("<h3>You <b>may</b> also like</h3>", Region.RELATED),
        ("<h2>Comments on style are welcome</h2>", None),
        ("<p>The story.</p><h2>Related</h2>", None),
        ("", None),
    ],
)
def test_a_heading_names_its_section(content, expected):
    _, target = page_and_target(f"<section>{content}<i>x</i></section>")
    assert region_by_heading(target.getparent()) is expected
