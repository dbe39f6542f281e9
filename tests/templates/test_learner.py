"""The native learner against the rule that it implements."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import NoMatch, Template
from structominer.errors import PageError
from structominer.templates.align import MAX_SAMPLE_LENGTH

HOLE = None
CHARACTERS = ["a", "b", "c", " ", "\0", "\x1f", "é", "😀", "\ud83d", "\ude00", "\U0010ffff"]


def reference(template, sample, tolerance):
    """The rule itself. A template is a list of characters and holes."""
    a, b, length = SequenceMatcher(None, template, sample, autojunk=False).find_longest_match()
    if length <= tolerance:
        return [HOLE] if template or sample else []
    before = reference(template[:a], sample[:b], tolerance)
    after = reference(template[a + length :], sample[b + length :], tolerance)
    return [*before, *template[a : a + length], *after]


def learned(samples, tolerance=0):
    template = Template(tolerance)
    for sample in samples:
        template.learn(sample)
    return template


def check(samples, tolerance):
    expected = list(samples[0])
    for sample in samples[1:]:
        expected = reference(expected, list(sample), tolerance)
    template = learned(samples, tolerance)
    assert [unit for literal in template.literals for unit in (*literal, HOLE)][:-1] == expected
    check_rebuilt(template, samples)


def check_rebuilt(template, samples):
    assert all(template.literals[1:-1])
    for sample in samples:
        pairs = zip(template.literals, (*template.extract(sample), ""), strict=True)
        assert "".join(literal + value for literal, value in pairs) == sample


def texts(pieces, max_size):
    return st.lists(st.sampled_from(pieces), max_size=max_size).map("".join)


def samples_from(words):
    return st.lists(texts(words, 20), min_size=2, max_size=4)


@settings(max_examples=300)
@given(st.lists(texts(CHARACTERS, 30), min_size=1, max_size=4), st.integers(0, 3))
def test_equals_the_reference_on_any_characters(samples, tolerance):
    check(samples, tolerance)


@settings(max_examples=200)
@given(
    st.lists(texts(CHARACTERS[:3], 12), min_size=1, max_size=4).flatmap(samples_from),
    st.integers(0, 6),
)
def test_equals_the_reference_on_repeats(samples, tolerance):
    check(samples, tolerance)


@pytest.mark.parametrize("seed", range(12))
def test_equals_the_reference_on_long_edited_copies(seed):
    rng = random.Random(seed)
    alphabet = [chr(0x4E00 + i) for i in range(rng.choice([40, 400]))]
    blocks = ["".join(rng.choices(alphabet, k=rng.choice([1, 5, 30, 200]))) for _ in range(12)]
    check(["".join(rng.choices(blocks, k=25)) for _ in range(3)], rng.choice([0, 2, 5]))


@given(st.lists(texts("ab", 8), min_size=2, max_size=3), texts("ab", 14))
def test_each_hole_gets_the_shortest_text_that_lets_the_rest_match(samples, text):
    template = learned(samples)
    if expected := re.fullmatch("(.*?)".join(template.literals), text):
        assert template.extract(text) == expected.groups()
    else:
        with pytest.raises(NoMatch):
            template.extract(text)


@pytest.mark.parametrize(
    ("make", "holes"),
    [
        (lambda mark: "a" * 200_000 + mark, 1),
        (lambda mark: f"<td>same</td>{mark}" * 20_000, 20_000),
        (lambda mark: "".join(f"<{i:07}>{mark}" for i in range(20_000)), 20_000),
        (lambda mark: "".join("a" * i + mark for i in range(6, 506)), 500),
        (lambda mark: "".join("a" * i + mark for i in range(505, 5, -1)), 500),
    ],
    ids=["one run", "one row", "ties", "growing", "shrinking"],
)
def test_long_lopsided_samples(make, holes):
    samples = [make("X"), make("Y")]
    template = learned(samples, 5)
    assert template.num_holes() == holes
    check_rebuilt(template, samples)


def test_texts_whose_hashes_collide():
    # The two halves of a Thue-Morse word have the same polynomial hash modulo 2^64.
    word, opposite = (
        "".join(pair[i.bit_count() % 2] for i in range(4096)) for pair in ("ab", "ba")
    )
    template = learned([word, opposite], 5)
    assert template.literals == ("", word[:2048], "")


def test_threads_learn_side_by_side():
    jobs = [[f"<i>{n}</i> {mark} " * 2000 for mark in "xy"] for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        templates = list(pool.map(learned, jobs))
    assert [t.literals for t in templates] == [learned(job).literals for job in jobs]


def test_a_sample_past_the_limit_is_refused():
    template = learned(["a"])
    with pytest.raises(PageError, match="at most 10,000,000"):
        template.learn("a" * (MAX_SAMPLE_LENGTH + 1))
    assert template.version == 1


def test_a_tolerance_beyond_any_integer_in_c():
    assert learned(["same", "same"], 2**70).literals == ("", "")


OUT_OF_MEMORY = """
import resource
from structominer import Template

template, sample = Template(5), "ab" * 2_000_000
template.learn(sample)
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize() + 70_000_000, -1))
try:
    template.learn(sample)
except MemoryError as error:
    print(error, template.version)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits memory as Linux does")
def test_a_failed_allocation_is_reported():
    run = subprocess.run([sys.executable, "-c", OUT_OF_MEMORY], capture_output=True, text=True)
    assert run.stdout == "no memory to learn from a sample of 4,000,000 characters 1\n"
