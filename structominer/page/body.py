"""Text that lxml will accept."""

# The parser accepts these characters, but lxml refuses to assign a text that holds one.
_UNASSIGNABLE = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


def join_text(first: str | None, second: str | None) -> str | None:
    """The two as one text that lxml will accept."""
    return ((first or "") + (second or "")).translate(_UNASSIGNABLE) or None
