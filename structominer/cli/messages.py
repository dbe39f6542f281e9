"""Errors and scraped text, made fit for a terminal."""

from __future__ import annotations

_CONTROLS = {
    code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)] if code not in (9, 10)
}


def printable(text: str) -> str:
    """The text with control characters spelt out, so that a page cannot drive the terminal.

    So are lone surrogates, as in an undecodable file name, which no terminal can take.
    """
    return text.translate(_CONTROLS).encode(errors="backslashreplace").decode()


def error_message(error: BaseException, source: str = "") -> str:
    """An error as one message, which starts with the page's name unless it has that already."""
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    is_named = not source or message.startswith(f"{source}:") or repr(source) in message
    return printable(message if is_named else f"{source}: {message}")
