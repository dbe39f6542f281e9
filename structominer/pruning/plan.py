"""What to keep of any page, for a set of fields."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from structominer.pruning.native import Markup
from structominer.pruning.needs import Need
from structominer.pruning.view import View
from structominer.xpath.parser import parse_xpath

if TYPE_CHECKING:
    from structominer.pruning.compiler import Describe
    from structominer.pruning.program import Program

BYTES_BEFORE_PLANNING = 20_000
"""Parsing this much costs less than making a plan, so a run on one small page makes none."""


class Report(NamedTuple):
    """What pruning does to one page."""

    kept: str
    """The markup that is parsed."""
    share: float
    """Its size, as a fraction of the page's."""
    whole_page: dict[str, str]
    """Why the whole page is parsed, by the name of each field that forces it."""
    reason: str | None
    """Why the whole page is parsed, or `None` if it is not."""

    def __str__(self) -> str:
        if self.reason is None:
            return f"kept {self.share:.1%} of the page"
        return f"kept the whole page: {self.reason}"


class Plan:
    """Prunes pages for some needs. It is worked out on first use, and threads can share it."""

    def __init__(
        self, needs: Iterable[Need], shorten: bool = False, describe: Describe | None = None
    ) -> None:
        self.needs = tuple(needs)
        self.shorten = shorten
        """Whether to keep only the first few matches where one is enough."""
        self._describe = describe
        self._program: Program | str | None = None
        self._bytes_seen = 0

    @classmethod
    def for_xpaths(cls, *xpaths: str) -> Plan:
        """The plan that keeps the subtree of each match, and each ancestor with its attributes."""
        return cls(Need(xpath, (parse_xpath(xpath),)) for xpath in xpaths)

    @classmethod
    def for_sets(cls, describe: Describe) -> Plan:
        """The plan that keeps what `describe` tells a planner to, with attributes and ancestors."""
        return cls((), describe=describe)

    def __reduce__(self) -> tuple[type[Plan], tuple[object, ...]]:
        return Plan, (self.needs, self.shorten, self._describe)

    @cached_property
    def unshortened(self) -> Plan:
        return Plan(self.needs)

    def prune(self, markup: Markup) -> View | str:
        """The part of the HTML to parse, in its encoding, or else the reason for parsing all."""
        program = self._program
        if program is None:
            self._bytes_seen += markup.size
            if self._bytes_seen < BYTES_BEFORE_PLANNING:
                return "there is too little to gain from pruning yet"
            from structominer.pruning.compiler import compile_needs

            program = self._program = compile_needs(self.needs, self.shorten, self._describe)
        return program if isinstance(program, str) else program.run(markup)

    def _prune_now(self, markup: Markup) -> View | str:
        self._bytes_seen += BYTES_BEFORE_PLANNING
        return self.prune(markup)

    def report(self, markup: bytes) -> Report:
        """What `prune` keeps, or which fields stop it."""
        html = Markup(markup)
        view = self._prune_now(html)
        if isinstance(view, View):
            return Report(
                view.markup.decode("utf-8", "replace"), len(view.markup) / len(markup), {}, None
            )
        causes = {}
        if isinstance(Plan(())._prune_now(html), View):
            alone = {need.name: Plan([need], self.shorten)._prune_now(html) for need in self.needs}
            causes = {name: reason for name, reason in alone.items() if isinstance(reason, str)}
        reason = "; ".join(f"for {name}, {reason}" for name, reason in causes.items()) or view
        return Report(markup.decode("utf-8", "replace"), 1.0, causes, reason)
