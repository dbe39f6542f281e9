"""What the benchmarks share: corpus pages, side-by-side timing and table printing."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from corpora import CORPUS as CORPUS
from corpora import load_corpus as load_corpus


def race(
    tools: Mapping[str, Callable[[Any], object]], inputs: Sequence[Any], rounds: int = 5
) -> dict[str, float]:
    """Each tool's best CPU milliseconds an input. Tools take turns, so noise falls on all."""
    best = dict.fromkeys(tools, float("inf"))
    for _ in range(rounds):
        for name, tool in tools.items():
            start = time.process_time()
            for item in inputs:
                tool(item)
            best[name] = min(best[name], (time.process_time() - start) * 1000 / len(inputs))
    return best


def installed_environment() -> dict[str, str]:
    """An environment in which child processes cache their bytecode, as an installed package has."""
    cache = Path(tempfile.gettempdir(), "structominer-bytecode")
    return {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache)}


class Cost(NamedTuple):
    ms: float
    megabytes: float


# Run by a small process of its own, since a child starts with its parent's peak memory.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def whole_process(command: Sequence[object], rounds: int = 3) -> Cost:
    """The best wall-clock time of a command, with its peak memory."""
    measure = [sys.executable, "-c", _MEASURE, *map(str, command)]
    runs = [subprocess.check_output(measure, env=installed_environment()) for _ in range(rounds)]
    seconds, peak = min(tuple(map(float, run.split())) for run in runs)
    return Cost(seconds * 1000, peak / (2**20 if sys.platform == "darwin" else 2**10))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, ready for the docs."""
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(_cell, row)), "|", flush=True)
    print()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return str(value)
