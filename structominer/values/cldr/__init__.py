"""Tables derived from the Unicode CLDR by `scripts/write_cldr_tables.py`. See `LICENSE` here.

They index many languages by word, which would take Babel seconds to do in each process.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def cldr_table(name: str) -> Any:
    """The content of one of this folder's JSON files."""
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
