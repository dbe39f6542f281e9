"""What to keep of any page, for a set of fields."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from structominer.pruning.needs import Need
from structominer.pruning.view import View
from structominer.xpath.parser import parse_xpath

if TYPE_CHECKING:
    from structominer.pruning.program import Program

SMALLEST_PAGE = 1500
"""In bytes. Below this, a scan costs more than it saves."""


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

    def __init__(self, needs: Iterable[Need], shorten: bool = False) -> None:
        self.needs = tuple(needs)
        self.shorten = shorten
        """Whether to keep only the first few matches where one is enough."""

    @classmethod
    def for_xpaths(cls, *xpaths: str) -> Plan:
        """The plan that keeps the subtree of each match, and each ancestor with its attributes."""
        return cls(Need(xpath, (parse_xpath(xpath),)) for xpath in xpaths)

    def __reduce__(self) -> tuple[type[Plan], tuple[tuple[Need, ...], bool]]:
        return Plan, (self.needs, self.shorten)

    @cached_property
    def unshortened(self) -> Plan:
        return Plan(self.needs)

    @cached_property
    def _program(self) -> Program | str:
        from structominer.pruning.compiler import compile_needs

        return compile_needs(self.needs, shorten=self.shorten)

    def prune(self, markup: bytes) -> View | str:
        """The part of the HTML in UTF-8 to parse, or else the reason for parsing all of it."""
        if len(markup) < SMALLEST_PAGE:
            return "it is too small to gain from pruning"
        program = self._program
        return program if isinstance(program, str) else program.run(markup)

    def report(self, markup: bytes) -> Report:
        """What `prune` keeps, or which fields stop it."""
        view = self.prune(markup)
        if isinstance(view, View):
            return Report(
                view.markup.decode("utf-8", "replace"), len(view.markup) / len(markup), {}, None
            )
        causes = {}
        if isinstance(Plan(()).prune(markup), View):
            alone = {need.name: Plan([need], self.shorten).prune(markup) for need in self.needs}
            causes = {name: reason for name, reason in alone.items() if isinstance(reason, str)}
        reason = "; ".join(f"for {name}, {reason}" for name, reason in causes.items()) or view
        return Report(markup.decode("utf-8", "replace"), 1.0, causes, reason)
