"""The binding to the native learner: what a template and a new sample have in common."""

from collections.abc import Sequence

from structominer.errors import PageError
from structominer.templates._lcs import ffi, lib

MAX_SAMPLE_LENGTH = 10_000_000

# Not a code point, so no sample can hold it and a hole matches nothing.
_HOLE = b"\xff\xff\xff\xff"


def check_length(sample: str) -> None:
    if len(sample) > MAX_SAMPLE_LENGTH:
        raise PageError(
            f"the sample has {len(sample):,} characters, and a template learns from at most "
            f"{MAX_SAMPLE_LENGTH:,}; learn from the part that holds the data"
        )


def align(literals: Sequence[str], sample: str, tolerance: int) -> list[str]:
    """Split the sample into alternating pieces: shared with the literals, and not shared.

    The pieces at even places are the new literals. Only the first and the last may be empty.
    """
    template = _HOLE.join(map(_code_points, literals))
    template_length = len(template) // len(_HOLE)
    pieces = [""]
    template_at = sample_at = 0
    # An empty match at the very end closes the last hole.
    matches = _matches(template, _code_points(sample), min(tolerance, len(sample)) + 1)
    for in_template, in_sample, length in [*matches, (template_length, len(sample), 0)]:
        if in_template > template_at or in_sample > sample_at:
            pieces += (sample[sample_at:in_sample], "")
        template_at, sample_at = in_template + length, in_sample + length
        pieces[-1] += sample[in_sample:sample_at]
    return pieces


def _code_points(text: str) -> bytes:
    # The learner only asks whether two units are equal, so their byte order does not matter.
    return text.encode("utf-32-le", "surrogatepass")


def _matches(template: bytes, sample: bytes, shortest: int) -> list[tuple[int, int, int]]:
    a, b = ffi.from_buffer("uint32_t[]", template), ffi.from_buffer("uint32_t[]", sample)
    kept = ffi.new("lcs_match[]", min(len(a), len(b)) // shortest + 1)
    count = lib.lcs_align(a, len(a), b, len(b), shortest, kept)
    if count < 0:
        raise MemoryError(f"no memory to learn from a sample of {len(b):,} characters")
    numbers = ffi.unpack(ffi.cast("int32_t *", kept), 3 * count)
    return list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))
