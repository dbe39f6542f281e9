import json
import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(name, capsys):
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    return json.loads(capsys.readouterr().out)


def test_auction(capsys):
    assert output_of("auction.py", capsys) == {
        "heading": {"number": 1302, "title": "Brass lamp"},
        "sale": {"year": 1952, "price": "1075.00"},
    }


def test_timetable(capsys):
    link = "https://example.org/ferry?to={}&day=1".format
    assert output_of("timetable.py", capsys)["ferries"] == [
        {"link": link("arran"), "island": "Arran", "days": ["Mon", "Wed", "Sat"], "fare": "4.60"},
        {"link": link("bute"), "island": "Bute & Cumbrae", "days": ["Tue"], "fare": "3.85"},
    ]
