import pytest
from helpers import failure, read
from hypothesis import given
from hypothesis import strategies as st

import structominer as sm

URL = "https://example.org/a/b.html"


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("HTTP://Example.ORG:80", "http://example.org/"),
        ("../é b?q=é#é", "https://example.org/%C3%A9%20b?q=%C3%A9#%C3%A9"),
        ("//bücher.example/%2e%2e/x", "https://xn--bcher-kva.example/x"),
        (" \tc\n.html ", "https://example.org/a/c.html"),
        ("https:c", "https://example.org/a/c"),
        ("mailto:ann@example.org", "mailto:ann@example.org"),
        ("http://", "http://"),
    ],
)
def test_a_link_resolves_as_in_a_browser(link, address):
    assert read(sm.URLField("//a"), f'<a href="{link}">', url=URL) == address


@pytest.mark.parametrize("script", ["javascript:void(0)", " JavaScript:;", "java\tscript:go()"])
def test_a_script_counts_as_blank(script):
    page = f'<a href="{script}">Next</a>'
    assert "blank" in failure(sm.URLField("//a"), page).reason
    assert (
        read(sm.ListField("//a/@href", item=sm.URLField()), (page + "<a href=/x>") * 4)
        == ["/x"] * 4
    )


def test_a_hidden_link_inside_the_match_gives_way():
    assert read(sm.URLField("//p"), "<p><a hidden href=/old>x</a><a href=/new>y</a></p>") == "/new"


IMAGES = [
    ('src="real.jpg" data-src="zoom.jpg" srcset="big.jpg 2x"', "real.jpg"),
    ('src="data:image/gif;base64,R0lG" data-lazy-src="real.jpg"', "real.jpg"),
    ('src="/img/grey.gif" data-original="real.jpg"', "real.jpg"),
    (
        'src="tiny.jpg" class="lazyload" data-srcset="s.jpg 1x, w_2,h_3/real.jpg 2x"',
        "w_2,h_3/real.jpg",
    ),
    ('src="placeholder.png" srcset="real.jpg 800w,s.jpg 80w"', "real.jpg"),
    ('src="/i/Grey.png?v=a/b" data-src="real.jpg"', "real.jpg"),
    ('src=" DATA:image/png;base64,a/b" srcset="real.jpg"', "real.jpg"),
    ('src="LazyLoad.PNG" srcset="real.jpg"', "real.jpg"),
    ('src="blanket.jpg" data-original="zoom.jpg"', "blanket.jpg"),
    ('src="" data-src="real.jpg"', "real.jpg"),
    ('src="logo.svg" data-lazy="true"', "logo.svg"),
]


@pytest.mark.parametrize(("attributes", "address"), IMAGES)
@pytest.mark.parametrize("css", ["img", "img::attr(src)", "p"])
def test_an_images_address_is_the_real_one(attributes, address, css):
    page = f"<p><img {attributes}></p>" * 9
    record = sm.StructuredListField(css="p", structure=dict(image=sm.URLField(css=css)))
    assert read(sm.URLField(css=css), page) == address
    assert read(sm.ListField(css=css, item=sm.URLField()), page) == [address] * 9
    assert read(record, page) == [{"image": address}] * 9


ATTRIBUTES = [" href=a", " href", " src=b.png", " src=x.gif", " src", " srcset='c.png 2x'"]
ATTRIBUTES += [" data-src=d.png", " class=lazy", " src=data:,", " content=e/f", " hidden"]
tags = st.builds(
    "<{}{}>{}".format,
    st.sampled_from(["a", "img", "span", "li", "/a", "/span"]),
    st.lists(st.sampled_from(ATTRIBUTES), max_size=3).map("".join),
    st.sampled_from(["", "", "/written", "Home"]),
)


@given(st.lists(tags, max_size=8).map("".join), st.sampled_from(["a", "img", "*", "::attr(src)"]))
def test_pruning_keeps_what_a_link_needs(markup, css):
    structure = dict(one=sm.URLField(css=css, optional=True))
    structure["all"] = sm.ListField(css=css, item=sm.URLField(optional=True))
    field, page = sm.StructuredListField(css="li", structure=structure), f"<li>{markup}</li>" * 9
    assert read(field, page, strict=False) == read(field, sm.parse(page), strict=False)


@pytest.mark.parametrize("head", ["", "<base href='/shop/'>", "<?xml version='1.0'?>"])
def test_an_address_without_its_scheme_resolves_no_link(head):
    page, url = f"{head}<a href='cups'>Cups</a>", "shop.example/tea"
    assert "https://" in failure(sm.URLField(css="a"), page, url=url).hint
    assert read(sm.TextField(css="a"), page, url=url) == "Cups"


@pytest.mark.parametrize(
    "markup", ["<a href='{}cups'>Cups</a>", "<base href='{}'><a href='cups'>Cups</a>"]
)
def test_an_address_without_its_scheme_does_no_harm_where_it_is_not_needed(markup):
    page = markup.format("https://shop.example/") * 20
    links = read(sm.ListField(css="a", item=sm.URLField()), page, url="x.example/tea")
    assert links == ["https://shop.example/cups"] * 20


def test_an_address_without_its_scheme_spoils_no_mail_link_and_no_markdown():
    page = "<p>Ask <a href='mailto:jo@shop.example'>Jo</a></p><div><a href='cups'>Cups</a></div>"
    assert read(sm.URLField(css="p a"), page, url="x.example/tea") == "mailto:jo@shop.example"
    assert (
        read(sm.MarkdownField(css="p"), page, url="x.example/tea")
        == "Ask [Jo](mailto:jo@shop.example)"
    )
    assert "https://" in failure(sm.MarkdownField(css="div"), page, url="x.example/tea").hint


@pytest.mark.parametrize("link", ["../cups", "?page=2", "#top"])
def test_a_bare_host_name_leaves_links_as_they_are(link):
    assert read(sm.URLField(css="a"), f"<a href='{link}'>Cups</a>", url="shop.example") == link
