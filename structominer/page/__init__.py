"""From any input to a parsed page: reading, decoding, parsing and limits."""

from structominer.page.inputs import MAX_SIZE, Format, PageInput, load_page, parse, read_file
from structominer.page.model import Page

__all__ = ["MAX_SIZE", "Format", "Page", "PageInput", "load_page", "parse", "read_file"]
