"""Files and pages as the text that templates work on."""

from collections.abc import Iterable

from structominer.errors import PageError
from structominer.page import PageInput, load_page


def read_sample(page: PageInput, encoding: str | None = None) -> str:
    """The text of a file, bytes or a response, decoded as a page is. A string stays as it is."""
    text = page if isinstance(page, str) else load_page(page, encoding=encoding).text
    if text is None:
        raise PageError("a sample is text, bytes, a Path or a response, not a tree")
    return text


def plain_newlines(text: str, literals: Iterable[str] = ()) -> str:
    """The text with `\\n` for `\\r\\n`, unless the literals that it must fit have `\\r` too."""
    return text if any("\r\n" in literal for literal in literals) else text.replace("\r\n", "\n")
