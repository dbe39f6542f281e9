"""Marks the formulas that were saved without a result, which would read as empty cells."""

from __future__ import annotations

import io
import re
import zipfile
from typing import IO

# Programs that write workbooks do not calculate them. An empty text, as a result, has t="str".
_WITHOUT_RESULT = re.compile(
    rb"""<c(?![^<>]*?\st=["']str)((?:\s(?!t=)[\w:]++=["'][^"'<>]*+["'])*+)[^<>]*+>
         <f\b[^<>]*+(?:(?<=/)>|>[^<]*+</f>) (?:<v\s*+/>|<v></v>)?+ </c>""",
    re.VERBOSE,
)
_MARK = rb'<c\1 t="str"><v>#UNCALCULATED!</v></c>'


def lacks_results(sheet: bytes) -> bool:
    return b"</f>" in sheet and _WITHOUT_RESULT.search(sheet) is not None


def with_marks(file: IO[bytes]) -> IO[bytes]:
    """A copy of the workbook in which each such cell says so, as one with an error does."""
    copy = io.BytesIO()
    with zipfile.ZipFile(file) as archive, zipfile.ZipFile(copy, "w") as marked:
        for name in dict.fromkeys(archive.namelist()):
            if "/media/" not in name:
                content = archive.read(name)
                marked.writestr(name, _WITHOUT_RESULT.sub(_MARK, content))
    return copy
