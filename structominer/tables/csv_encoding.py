"""The encoding of a CSV file, which unlike a page cannot declare it.

chardet ranks the code pages, but on a few words its first choice is often wrong. So a file is
Windows-1252 only if it then reads as Western text, and in another code page only if that one leads
clearly. All else is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from structominer.errors import PageError

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_EASTERN = ("cp1250", "cp1254", "cp1257")
_LATIN = ("cp1252", *_EASTERN, "cp850", "iso8859-15", "mac-roman")
_OTHER_SCRIPTS = "cp1251 cp1253 cp1255 cp1256 cp874 cp932 cp949 gb18030 big5 koi8-r".split()  # noqa: SIM905
_LOOK_ALIKES = "iso8859-2 iso8859-5 iso8859-7 cp852 cp857 cp866 euc_jis_2004 mac-cyrillic".split()  # noqa: SIM905
"""Rarer, and close to a commoner one on most files. They count only where they come first."""
_SAMPLE_SIZE = 16 * 1024

# These are compiled when first used, which most files never do.
_WORD = rb"(?s)[0-9A-Za-z]{0,16}+[\x80-\xff][0-9@-\xff]*+.?"
_UTF_8_SIGN = rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x84][\x80-\xbf]|\xef\xbb\xbf"
_UTF_8_WORD = rb"(?:[\xce-\xd1][\x80-\xbf]){4}"
# What other code pages look like as Windows-1252: ł is ³, č is è, ř is ø, and a Mac's é is Ž.
_RARE = r"[^\0-\x7f\xa0€£«»“”‘’–—…•äöüß]"
_NOT_WESTERN = rf"""(?ix)
    [\ufffdƒˆ˜¤¦¨¬¯¸‡Ÿ] | {_RARE}{{3}} | (?<![a-z]){_RARE}{{2}}(?![a-z])  # Other scripts.
    | [‚„†‰‹Œ‘’“”•–—™š›](?:[@\[-`{{-~]|{_RARE})[‚„†‰‹Œ‘’“”•–—™š›]  # Shift JIS.
    | [a-zà-ÿ](?:[£¥€¢¿¡‚„“”†‰•¹¼¾ºª±¶]\w|§|(?<!m)³) | (?<!\d)[£¥€³¹¼¾][aeiouyó]  # Signs.
    | (?-i:[a-z][À-ÖØ-ÞŠŒŽ]|\wŽ[a-z]|[aeiou]–[aeiou]) | [^\Waeiouy]š  # Accents from a Mac.
    | [èìù][aeiouáéí] | aè | iè\b | iæ | iò\w | [ae]ò | ì\w | ø[áéí] | [áéí]ø | ê[bgkpw] | zê
    | ñ(?![aeiouáéíóú]) | õ(?!e) | ã[^\Woes] | œ[^\Wuids]  # Letters out of their places.
"""


def detect_encoding(file: IO[bytes]) -> str:
    """The encoding of the rest of the file. Raises `PageError` unless it is clear."""
    sample = _sample(file)
    if b"\0" not in sample and sample.decode("utf-8", "ignore").encode() == sample:
        return "utf-8"
    import chardet

    encodings = (*_UNICODE, *_LATIN, *_OTHER_SCRIPTS, *_LOOK_ALIKES)
    ranking = chardet.detect_all(sample, True, include_encodings=encodings, compat_names=False)
    scores = {name: one["confidence"] for one in ranking if (name := one["encoding"])}
    if not scores:
        raise PageError("the file is binary data, not CSV; a workbook needs parse_xlsx")
    if (best := next(iter(scores))).startswith("utf"):
        return best
    choice = _clear_choice(sample, scores)
    is_latin = choice in _LATIN or _reads_as_western(re.sub(_UTF_8_SIGN, b"", sample))
    if any(_holds_utf_8(chunk, is_latin) for chunk in _chunks(file)):
        raise PageError(
            "the file mixes UTF-8 with another encoding; save all of it in one, or pass "
            "encoding= (--encoding) to read all of it in the other, such as 'cp1252'"
        )
    if choice is None:
        readings = _readings(sample, scores)
        raise PageError(f"cannot tell the encoding: {readings}; pass encoding= (--encoding)")
    return choice


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    """The parts that are more than ASCII text. The file is then back where it was."""
    start = file.tell()
    try:
        while chunk := file.read(_SAMPLE_SIZE):
            if b"\0" in chunk:
                yield chunk
            elif not chunk.isascii():
                yield chunk + file.readline(_SAMPLE_SIZE)
    finally:
        file.seek(start)


def _sample(file: IO[bytes]) -> bytes:
    """The words beyond ASCII, however late they come. chardet would obey a `<meta>` in a cell."""
    sample = b""
    for chunk in _chunks(file):
        sample += chunk if b"\0" in chunk else b"".join(re.findall(_WORD, chunk))
        if len(sample) >= _SAMPLE_SIZE:
            break
    return sample


def _clear_choice(sample: bytes, scores: dict[str, float]) -> str | None:
    def rivals(chosen: str) -> dict[str, float]:
        text = sample.decode(chosen, "replace")
        others = (name for name in scores if name not in _LOOK_ALIKES)
        return {name: scores[name] for name in others if sample.decode(name, "replace") != text}

    evidence = len(set(re.findall(rb"(?s)[\x80-\xff].", sample))) or 1
    if _reads_as_western(sample):
        eastern = max((n for name, n in rivals("cp1252").items() if name in _EASTERN), default=0)
        return "cp1252" if eastern <= 2 * scores.get("cp1252", 0) + 0.025 / evidence else None
    best, lead = next(iter(scores)), 1.1 + 2.5 / evidence
    return best if scores[best] > lead * max(rivals(best).values(), default=0) else None


def _reads_as_western(sample: bytes) -> bool:
    """Whether hardly a word is odd in Windows-1252."""
    text = sample.decode("cp1252", "replace")
    odd = len(re.findall(_NOT_WESTERN, text))
    if not re.search("[áó]", text):  # It is not Icelandic, then, but Turkish or Baltic.
        odd += len(re.findall("(?i)[ðþý]", text))
    return 30 * odd <= len(re.findall(rb"[\x80-\xff]+", sample)) - bool(odd)


def _holds_utf_8(chunk: bytes, is_latin: bool) -> bool:
    """Whether more of the bytes are UTF-8 than would be by chance, which in Latin text is any."""
    text = chunk.decode("utf-8", "replace")
    is_most = len(chunk) - len(text) > max(text.count("\ufffd"), 2)
    return is_most or bool(re.search(_UTF_8_SIGN if is_latin else _UTF_8_WORD, chunk))


def _readings(sample: bytes, scores: dict[str, float]) -> str:
    """How the likeliest code pages would spell the first words."""
    start = b" ".join(list(dict.fromkeys(re.findall(_WORD[:-2], sample)))[:4])[:60]
    names = dict.fromkeys([*list(scores)[:3], "cp1252"])
    return ", ".join(f"{name!r} reads {start.decode(name, 'replace')!r}" for name in names)
