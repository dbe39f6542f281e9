"""Runs the examples in the README and the manual, each page in a process and folder of its own.

`python` blocks are executed and `pycon` blocks are doctests, all in one namespace. A block with
`title="name"` is saved under that name. In `console` blocks each `$` line is run by the shell, and
must print what follows it, where `...` stands for anything.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import types
from pathlib import Path

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def pytest_generate_tests(metafunc):
    if "page" not in metafunc.fixturenames:
        return
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    runnable = re.compile(r"^```(python|pycon|console)\b", re.MULTILINE)
    pages = [page for page in pages if runnable.search(page.read_text(encoding="utf-8"))]
    metafunc.parametrize("page", pages, ids=lambda page: page.stem)


def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    result = run([sys.executable, __file__, page], cwd=tmp_path)
    assert result.returncode == 0, result.stdout


def test_the_reference_has_every_public_name():
    import structominer

    reference = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert set(structominer.__all__) <= set(re.findall(r"::: structominer\.(\w+)\n", reference))


def run(command, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        **options,
    )


def run_page(page):
    sys.path[0] = ""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    for language, title, text in FENCE.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), vars(module))
        elif language == "pycon":
            run_doctest(text, page.name, vars(module))
        elif language == "console":
            run_console(text)


def run_doctest(text, name, namespace):
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    test.globs = namespace
    assert not doctest.DocTestRunner(optionflags=LENIENT).run(test, clear_globs=False).failed


def run_console(text):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        printed = run(command, shell=True).stdout
        matches = doctest.OutputChecker().check_output(expected, printed, LENIENT)
        assert matches, f"$ {command}\n{printed}\nbut the page says:\n{expected}"


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
