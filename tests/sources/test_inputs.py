import io
import json
import threading
from datetime import UTC, date, datetime
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import ProxyHandler, build_opener

import httpx
import parsel
import pytest
import requests
import urllib3
from helpers import failure, read
from hypothesis import given
from hypothesis import strategies as st
from scrapy.http import HtmlResponse

from structominer import (
    JSON,
    Context,
    DateField,
    DecimalField,
    ListField,
    PageError,
    TextField,
    parse,
)
from structominer.page import load_page

URL = "https://shop.example/tea"
TEXT = TextField(css="p")
SENT = "Tue, 05 Mar 2024 10:00:00 GMT"
SENT_AT = datetime(2024, 3, 5, 10, tzinfo=UTC)


def from_requests(body, headers):
    response = requests.Response()
    response.raw, response.url = io.BytesIO(body), URL
    response.headers.update(headers)
    response.encoding = requests.utils.get_encoding_from_headers(response.headers)
    return response


def from_httpx(body, headers):
    return httpx.Response(200, content=body, headers=headers)


def from_scrapy(body, headers):
    return HtmlResponse(URL, body=body, headers=headers)


@pytest.mark.parametrize("client", [from_requests, from_httpx])
@pytest.mark.parametrize(
    ("content_type", "encoding"),
    [
        ("text/html", "koi8-r"),
        ("text/html; charset=utf-8", "koi8_r"),
        ("text/html; charset=ISO-8859-1", "utf-8"),
    ],
)
def test_an_encoding_that_the_user_set_wins(client, content_type, encoding):
    response = client(
        "<meta charset=cp1251><p>Чай".encode(encoding), {"Content-Type": content_type}
    )
    response.encoding = encoding
    assert read(TEXT, response) == "Чай"


@pytest.mark.parametrize("client", [from_requests, from_httpx])
@pytest.mark.parametrize("content_type", ["text/html", "text/html; charset=x-cp1251"])
def test_the_fallback_encoding_of_a_client_does_not(client, content_type):
    response = client(
        "<meta charset=cp1251><p>Чай".encode("cp1251"), {"Content-Type": content_type}
    )
    assert "Чай" not in response.text
    assert read(TEXT, response) == "Чай"


class Koi8Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.send_header("Content-Type", "text/html; charset=koi8-r")
        self.send_header("Date", SENT)
        self.end_headers()
        self.wfile.write("<meta charset=cp1251><p>Чай".encode("koi8-r"))


@pytest.mark.parametrize(
    "get", [build_opener(ProxyHandler({})).open, lambda url: urllib3.request("GET", url)]
)
def test_urlopen_and_urllib3(get):
    with HTTPServer(("127.0.0.1", 0), Koi8Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/tea"
        page = load_page(get(url))
    assert (read(TEXT, page), page.fetched) == ("Чай", SENT_AT)
    assert page.url in (url, None)


def test_web_poet_responses():
    web_poet = pytest.importorskip("web_poet")
    html = "<meta charset=cp1251><p>Чай"
    browser = web_poet.BrowserResponse(URL, html)
    http = web_poet.HttpResponse(URL, html.encode("cp1251"))
    for response in (browser, http, *map(web_poet.AnyResponse, (browser, http))):
        assert (read(TEXT, response), load_page(response).url) == ("Чай", URL)


@pytest.mark.parametrize("client", [from_requests, from_httpx, from_scrapy])
def test_fetched_defaults_to_the_date_header(client):
    assert load_page(client(b"<p>", {"Date": SENT})).fetched == SENT_AT
    assert load_page(client(b"<p>", {"Date": "soon"})).fetched is None
    given = datetime(2025, 1, 1)
    assert load_page(client(b"<p>", {"Date": SENT}), fetched=given).fetched == given


@pytest.mark.parametrize("content", ["<p>Чай", parse("<p>Чай")])
def test_a_loaded_page_is_not_changed_by_a_new_context(content):
    first = load_page(content, URL, fetched=SENT_AT, context={"row": 1})
    second = load_page(first, context={"row": 2})
    assert (first.context, second.context) == ({"row": 1}, {"row": 2})
    assert (read(TEXT, second), second.url, second.fetched) == ("Чай", URL, SENT_AT)


@pytest.mark.parametrize("option", [{"fetched": date(2024, 3, 5)}, {"context": [1]}])
def test_bad_options(option):
    with pytest.raises(PageError, match=f"{next(iter(option))}= takes"):
        load_page("<p>", **option)


def test_python_values_in_a_dict():
    data = {"a": [Decimal("9.50"), 1.1, float("nan"), Decimal("NaN")], "day": date(2024, 3, 5)}
    prices = ListField(JSON("a[?@ > `1`]"), item=DecimalField())
    assert list(map(str, read(prices, data))) == ["9.50", "1.1"]
    assert read(DateField(JSON("day")), data) == date(2024, 3, 5)
    assert read(TextField(JSON("[0].a")), parsel.Selector('[{"a": "b"}]')) == "b"


@given(st.lists(st.dictionaries(st.sampled_from("ab"), st.text() | st.integers()), max_size=3))
def test_data_reads_as_its_json(data):
    field = ListField(JSON("[*].a"), item=TextField(optional=True), optional=True)
    assert read(field, data) == read(field, json.dumps(data))


def test_json_has_no_tree():
    assert read(TextField(css="p", optional=True), {"html": "<p>a\nb</p>"}) is None


def test_data_that_is_not_json_is_refused():
    with pytest.raises(PageError, match="the list is not JSON data: it holds a bytes"):
        read(TEXT, [b"<p>one page", b"<p>another"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_meta_tag_in_a_json_file_does_not_set_its_encoding(encoding):
    page = '{"html": "<meta charset=koi8-r>", "name": "Café"}'.encode(encoding)
    assert read(TextField(JSON("name")), page) == "Café"


def test_markup_that_starts_with_a_quote_is_markup():
    assert read(TEXT, '"Tea" <p>Sencha</p> [1]') == "Sencha"


def test_a_context_value_with_no_json_form_fails_its_field():
    error = failure(TextField(Context("shelf")), "<p>", context={"shelf": object()})
    assert "no JSON form" in error.reason
