"""The encoding of a CSV file, which unlike a page cannot declare it.

Firefox's detector, as turbohtml has it, chooses among the code pages. A close call is refused.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import IO

from structominer.errors import PageError

_SAMPLE_SIZE = 64 * 1024
_WESTERN = "cp1252"
_LATIN = (_WESTERN, "cp1250", "cp1254", "cp1257", "cp1258", "iso8859-2", "iso8859-4", "iso8859-13")
# How many times as likely as any other reading one must be, unless it is the Western one.
_LATIN_LEAD = 2.5
_LEAD_PER_BYTE = 3

# These are compiled when first used, which most files never do.
_WORD = rb"(?s)[0-9A-Za-z]{0,16}+[\x80-\xff][0-9@-\xff]*+.?"
_POUND_SIGN = rb"(?<![A-Za-z\x80-\xff])\xa3(?![A-Za-z\x80-\xff.])"
# The detector knows no Mac or DOS code page. Their letters are mostly signs in Windows-1252.
_MAC_OR_DOS_LETTER = (
    rb"(?<=[A-Za-z])[\x80-\x91\x93-\xa5](?=[a-z]{2}|[a-z]\b)"
    rb"|(?<=[A-Za-z]{2})[\x81-\x91\x95\x98\x9a-\x9f]|(?<![@-\xff])[\x80-\x90\x9a-\x9f](?=[a-z]{2})"
)
_UTF_8_LETTER = rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x84][\x80-\xbf]|\xef\xbb\xbf"
_UTF_8_WORD = rb"(?:[\xce-\xd1][\x80-\xbf]){4}"


def detect_encoding(file: IO[bytes]) -> str:
    """The encoding of the rest of the file. Raises `PageError` unless it is clear."""
    start = file.read(256)
    file.seek(-len(start), 1)
    if wide := _wide_encoding(start):
        return wide
    sample = _sample(file)
    if _is_utf_8(sample):
        return "utf-8"
    if b"\0" in start:
        raise PageError("the file is binary data, not CSV; a workbook needs parse_xlsx")
    # The detector would take each £ for a Polish Ł.
    ranking = _ranking(re.sub(_POUND_SIGN, b"", sample))
    best = next(iter(ranking), _WESTERN)
    is_latin = best in _LATIN or not re.search(rb"[\x80-\xff]{4}", sample)
    if any(_holds_utf_8(chunk, is_latin) for chunk in _non_ascii_chunks(file)):
        raise PageError(
            "the file mixes UTF-8 with another encoding; save all of it in one, or pass "
            "encoding= (--encoding) to read all of it in the other, such as 'cp1252'"
        )
    if rivals := _rivals(sample, best, ranking, is_latin):
        words = b" ".join(list(dict.fromkeys(re.findall(_WORD[:-2], sample)))[:4])[:60]
        readings = (f"{one!r} reads {_read(words, one)!r}" for one in [best, *rivals])
        raise PageError(
            f"cannot tell the encoding: {', '.join(readings)}; pass encoding= (--encoding)"
        )
    return best


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > max(len(start) / 8, 1):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf_8(sample: bytes) -> bool:
    return sample.decode("utf-8", "ignore").encode() == sample


def _non_ascii_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """The file is then back where it was."""
    start = file.tell()
    try:
        while chunk := file.read(_SAMPLE_SIZE // 4):
            if not chunk.isascii():
                yield chunk + file.readline()
    finally:
        file.seek(start)


def _sample(file: IO[bytes]) -> bytes:
    """The words beyond ASCII, however late they come. Whole cells might hold a `<meta>`."""
    sample = b""
    for chunk in _non_ascii_chunks(file):
        sample += b"".join(re.findall(_WORD, chunk))
        if len(sample) >= _SAMPLE_SIZE:
            break
    return sample


def _ranking(sample: bytes) -> dict[str, float]:
    """Python's name for each code page that could have written the sample, the likeliest first."""
    from turbohtml.detect import detect_all
    from w3lib.encoding import resolve_encoding

    matches = [] if sample.isascii() else detect_all(sample + b"\n")
    return {resolve_encoding(m.encoding) or _WESTERN: m.confidence for m in matches if m.encoding}


def _rivals(sample: bytes, best: str, ranking: dict[str, float], is_latin: bool) -> list[str]:
    """The code pages that read the sample differently, and that the detector cannot rule out."""
    text, score = _read(sample, best), ranking.get(best, 0)
    non_ascii = re.findall(rb"[\x80-\xff]", sample)
    is_guess = not score and re.search("[À-ÖØ-öø-ž\ufffd]", text)
    if is_guess or 2 * len(re.findall(_MAC_OR_DOS_LETTER, sample)) >= len(non_ascii):
        return ["mac-roman", "cp850"]
    if best == _WESTERN:
        return []
    if is_latin:
        lead = _LATIN_LEAD
        # On a single letter, or on signs as in `£m` and `m³`, the detector is sure and often wrong.
        differing = [one for one in set(non_ascii) if _read(one, best) != _read(one, _WESTERN)]
        western = _read(b"".join(differing), _WESTERN)
        if len(western) == 1 or (western and not any(map(str.isalpha, western))):
            return [_WESTERN]
    else:
        lead = 1 + _LEAD_PER_BYTE / len(set(non_ascii))
    close = (name for name in ranking if ranking[name] * lead >= score)
    return [name for name in close if _read(sample, name) != text][:3]


def _read(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "replace")


def _holds_utf_8(chunk: bytes, is_latin: bool) -> bool:
    """Whether more of the bytes are UTF-8 than would be by chance, which in Latin text is any."""
    text = _read(chunk, "utf-8")
    is_most = len(chunk) - len(text) > max(text.count("\ufffd"), 2)
    return is_most or bool(re.search(_UTF_8_LETTER if is_latin else _UTF_8_WORD, chunk))
