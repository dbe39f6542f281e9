import pytest
from click.testing import CliRunner

from structominer.cli import main

PAGE = "<h1>Bridge</h1><p>Published 16 May 2023, updated 2 June 2023</p>"


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["date", *map(str, arguments)], input=input)


@pytest.mark.parametrize(
    ("flags", "output"),
    [
        ("", "2023-06-02\n"),
        ("--original", "2023-05-16\n"),
        ("-max 2023-05-31", "2023-05-16\n"),
        ("-min 2024-01-01", ""),
        ("-f", ""),
        ("-f -u https://example.org/2023/05/16/bridge -", "2023-05-16\n"),
    ],
)
def test_standard_input(flags, output):
    result = run(*flags.split(), input=PAGE)
    assert (result.stdout, result.exit_code) == (output, 0)


def test_a_url(site):
    assert run("--URL", f"{site}/article").stdout == "2014-03-07\n"


def test_a_list_of_urls_goes_on_after_a_failure(site, tmp_path):
    urls = tmp_path / "urls.txt"
    urls.write_text(f"\ufeff{site}/missing\r\n\r\n{site}/article \r\n{site}/undated\r\n{urls}")
    result = run("-i", urls)
    assert result.stdout.splitlines() == [
        f"{site}/missing\tNone",
        f"{site}/article\t2014-03-07",
        f"{site}/undated\tNone",
        f"{urls}\tNone",
    ]
    assert "status 404" in result.stderr
    assert "not an http or https address" in result.stderr
    assert result.exit_code == 1


def test_files(tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    assert run(tmp_path / "a.html").stdout == "2023-06-02\n"
    assert run(tmp_path).stdout == f"{tmp_path / 'a.html'}\t2023-06-02\n"
    result = run(tmp_path / "none.html", tmp_path / "a.html")
    assert result.stdout.endswith("2023-06-02\n")
    assert "No such file" in result.stderr


@pytest.mark.parametrize("flags", ["-min soon", "-min 2024-01-01 -max 2023-01-01", "-i - page"])
def test_mistakes_are_usage_errors(flags):
    assert run(*flags.split(), input=PAGE).exit_code == 2


def test_an_encoding_may_be_given():
    page = "<h1>Мост</h1><p>16 мая 2023</p>".encode("koi8-r")
    assert run("--encoding", "koi8-r", input=page).output == "2023-05-16\n"
