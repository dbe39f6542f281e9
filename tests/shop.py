"""A small shop for the tests of batches: its class, its pages, and archives of them."""

import gzip

from structominer import (
    DecimalField,
    Document,
    IntField,
    StructuredListField,
    TextField,
    URLField,
)


class Product(Document):
    name = TextField(css="h1")
    price = DecimalField(css=".price")
    link = URLField(css="a")
    stock = IntField(css=".stock", optional=True)
    reviews = StructuredListField(
        css="li", structure=dict(name=TextField(css="b"), stars=IntField(css="i"))
    )


def page(number):
    """Product N costs N.50, and has N % 3 reviews."""
    reviews = "".join(f"<li><b>Reader {n}</b> <i>{n + 3}</i>" for n in range(number % 3))
    return f'<h1>Café {number}</h1><p class="price">${number}.50</p><a href="x">x</a><ul>{reviews}'


def save_pages(folder, count):
    folder.mkdir(exist_ok=True)
    for number in range(count):
        (folder / f"{number:05}.html").write_text(page(number), encoding="utf-8")
    return folder


def record(
    block, url="", kind="response", content_type="application/http; msgtype=response", *more
):
    headers = [f"WARC-Type: {kind}", f"WARC-Target-URI: {url}", f"Content-Type: {content_type}"]
    head = "\r\n".join(["WARC/1.1", *headers, *more, f"Content-Length: {len(block)}", "", ""])
    return head.encode() + block + b"\r\n\r\n"


def http(body, *headers, status=200, content_type="text/html; charset=utf-8"):
    head = "\r\n".join([f"HTTP/1.1 {status} X", f"Content-Type: {content_type}", *headers, "", ""])
    return head.encode() + body


def responses(numbers):
    return [record(http(page(n).encode()), f"https://shop.example/{n}/") for n in numbers]


def save_archive(path, records):
    path.write_bytes(b"".join(map(gzip.compress, records) if path.suffix == ".gz" else records))
    return path
