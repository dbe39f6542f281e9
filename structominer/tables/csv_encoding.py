"""The encoding of a CSV file, which unlike a page cannot declare it.

chardet scores the encodings, and a close call is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from structominer.errors import PageError

_WESTERN = "cp1252"
_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS_LATIN = (_WESTERN, "cp1250", "cp1254", "cp1257")
_LATIN = (*_WINDOWS_LATIN, "iso8859-2", "cp850", "mac-roman")
_ALPHABETS = ("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874")
_EAST_ASIAN = ("cp932", "euc_jp", "cp949", "gb18030", "big5")
_SAMPLE_SIZE = 16 * 1024
# Windows-1252 is by far the commonest code page, so it may trail a little. Any other must lead.
_WESTERN_MARGIN = 0.005
_WESTERN_RATIO = 2.5
_LEAD_MARGIN = 0.03
_LEAD_RATIO = 1.1
_FAINT_SCORE = 0.06

# These are compiled when first used, which most files never do.
# `<` is here since chardet would obey a `<meta>` tag in a cell.
_CELL_EDGE = rb'[,;\t\r\n"<]'
_NOT_ASCII = rb"[\x80-\xff]"
_IN_ASCII_WORD = rb"(?<=[A-Za-z])[\x80-\xff]|[\x80-\xff](?=[A-Za-z])"
_UTF_8_LETTER = rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x84][\x80-\xbf]|\xef\xbb\xbf"
_UTF_8_WORD = rb"(?:[\xce-\xd1][\x80-\xbf]){4}"


def detect_encoding(file: IO[bytes]) -> str:
    """The encoding of the rest of the file. Raises `PageError` unless it is clear."""
    start = file.read(_SAMPLE_SIZE)
    file.seek(-len(start), 1)
    if b"\0" in start and (best := next(iter(_scores(start)), "")) in _UNICODE:
        return best
    sample = _sample(file)
    if sample.decode("utf-8", "ignore").encode() == sample:
        return "utf-8"
    if b"\0" in start:
        raise PageError("the file is binary data, not CSV; a workbook needs parse_xlsx")
    cells = _distinct_cells(sample)
    scores = {name: n for name, n in _scores(cells).items() if _decodes(cells, name)}
    choice = _clear_choice(cells, scores)
    is_latin = choice in _LATIN or not re.search(rb"[\x80-\xff]{4}", sample)
    if any(_holds_utf_8(chunk, is_latin) for chunk in _non_ascii_chunks(file)):
        raise PageError(
            "the file mixes UTF-8 with another encoding; save all of it in one, or pass "
            "encoding= (--encoding) to read all of it in the other, such as 'cp1252'"
        )
    if choice is None:
        readings = _readings(cells, [*list(scores)[:3], _WESTERN])
        raise PageError(f"cannot tell the encoding: {readings}; pass encoding= (--encoding)")
    return choice


def _non_ascii_chunks(file: IO[bytes]) -> Iterator[bytes]:
    """The parts of the file that are more than ASCII text. It is then back where it was."""
    start = file.tell()
    try:
        while chunk := file.read(_SAMPLE_SIZE):
            if not chunk.isascii():
                yield chunk + file.readline()
    finally:
        file.seek(start)


def _sample(file: IO[bytes]) -> bytes:
    """The first lines that are more than ASCII text, however late they come."""
    sample = b""
    for chunk in _non_ascii_chunks(file):
        sample += b"".join(line for line in chunk.splitlines(keepends=True) if not line.isascii())
        if len(sample) >= _SAMPLE_SIZE:
            break
    return sample


def _distinct_cells(sample: bytes) -> bytes:
    """The cells that are more than ASCII. Those that differ only in digits count once."""
    cells = (cell for cell in re.split(_CELL_EDGE, sample) if not cell.isascii())
    distinct = {cell.translate(None, b"0123456789"): cell for cell in cells}
    return b" %b " % b" ".join(distinct.values())


def _scores(data: bytes) -> dict[str, float]:
    """chardet's confidence in each encoding, in its order of preference."""
    import chardet

    # `Giosuè` is not `Giosuи`: another alphabet has words of its own.
    is_latin = len(re.findall(_IN_ASCII_WORD, data)) * 2 > len(re.findall(_NOT_ASCII, data))
    names = (*_UNICODE, *_LATIN, *(() if is_latin else _ALPHABETS), *_EAST_ASIAN)
    ranking = chardet.detect_all(data, True, include_encodings=names, compat_names=False)
    scores = {name: one["confidence"] for one in ranking if (name := one["encoding"])}
    # Nearly any bytes are letters of some other alphabet, so a faint score there means nothing.
    return {name: n for name, n in scores.items() if name not in _ALPHABETS or n > _FAINT_SCORE}


def _clear_choice(data: bytes, scores: dict[str, float]) -> str | None:
    if not scores:
        return None
    best = next(iter(scores))
    text, western = _read(data, best), scores.get(_WESTERN, 0)
    rivals = {name: score for name, score in scores.items() if _read(data, name) != text}
    if text == _read(data, _WESTERN):
        is_tied = any(rivals.get(name) == scores[best] for name in _WINDOWS_LATIN)
        return None if is_tied else _WESTERN
    if western < scores[best] < min(western + _WESTERN_MARGIN, western * _WESTERN_RATIO):
        return _WESTERN
    if len({byte for byte in data if byte > 127}) == 1:
        return None  # On a single letter, the detector is sure and often wrong.
    runner_up = max(rivals.values(), default=0)
    return best if scores[best] > runner_up * _LEAD_RATIO + _LEAD_MARGIN else None


def _readings(data: bytes, encodings: list[str]) -> str:
    """How the encodings read some words, with those first that tell the most of them apart."""
    words = dict.fromkeys(word for word in data.split() if not word.isascii())
    telling = sorted(words, key=lambda word: -len({_read(word, name) for name in encodings}))
    sample = b" ".join(telling)
    names: dict[str, str] = {}
    for name in encodings:
        names.setdefault(_read(sample, name)[:40], name)
    return ", ".join(f"{name!r} reads {text!r}" for text, name in names.items())


def _decodes(data: bytes, encoding: str) -> bool:
    """Whether the encoding has a character, other than a C1 control, for every byte."""
    return not re.search("[\x80-\x9f\ufffd]", _read(data, encoding))


def _read(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "replace")


def _holds_utf_8(chunk: bytes, is_latin: bool) -> bool:
    """Whether more of the bytes are UTF-8 than would be by chance, which in Latin text is any."""
    text = _read(chunk, "utf-8")
    is_most = len(chunk) - len(text) > max(text.count("\ufffd"), 2)
    return is_most or bool(re.search(_UTF_8_LETTER if is_latin else _UTF_8_WORD, chunk))
