"""The source for the main text of a page."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy

from structominer.extras import require
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.sources.ranked.base import check_whole_page


class MainText(Source):
    pass
