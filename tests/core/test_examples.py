import json
import runpy
from datetime import date
from pathlib import Path

from structominer import DateField

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name):
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_stuff_with_all_three_kinds_of_access():
    data = run("stuff.py")["Stuff"](EXAMPLES / "pages/stuff.html")
    assert dict(data) == {
        "foo": "Foo",
        "bar_name": "BAR",
        "bar_url": "http://example.com/bar",
        "things": [
            {"date": date(2014, 3, 1), "number": 1},
            {"date": date(2014, 3, 5), "number": 3},
        ],
    }
    assert data["things"][0]["date"] == data("things")(0)["date"] == date(2014, 3, 1)
    assert isinstance(data("things")(0)("date"), DateField)
    assert isinstance(data.things.date, DateField)
    assert data.things.date is not data("things")(0)("date")


def test_product(capsys):
    run("product.py")
    assert json.loads(capsys.readouterr().out) == {
        "name": "Copper kettle",
        "price": "44.50",
        "in_stock": True,
        "image": "https://shop.example/kitchen/images/kettle.jpg",
        "specs": {"Capacity": "1.7 l", "Weight": "940 g"},
        "reviews": [
            {"stars": 5, "day": "2026-03-05", "text": "Boils in no time."},
            {"stars": 3, "day": "2026-04-02", "text": "Handsome, but the whistle is loud."},
        ],
    }


def test_links(capsys):
    run("links.py")
    page = json.loads(capsys.readouterr().out)
    assert [(s["rank"], s["points"], s["comments"]) for s in page["stories"]] == [
        (1, 1204, 312),
        (3, 1, 0),
    ]
    assert page["stories"][1]["link"] == "https://links.example/item?id=83"
    assert page["stories"][0]["posted"] == "2026-05-04T07:30:00+00:00"
    assert page["next_page"] == "https://links.example/?page=2"


def test_recipe(capsys):
    run("recipe.py")
    recipe = json.loads(capsys.readouterr().out)
    assert (recipe["serves"], recipe["total"]) == (6, "PT1H35M")
    assert recipe["groups"][1] == {"name": "Filling", "ingredients": ["12 plums", "50 g sugar"]}
    assert recipe["method"].startswith(
        "1. Make the [pastry](https://kitchen.example/basics/pastry)"
    )


def test_meetings(capsys):
    run("meetings.py")
    years = json.loads(capsys.readouterr().out)["years"]
    assert [(year["year"], len(year["meetings"])) for year in years] == [(2026, 3), (2025, 1)]
    assert years[0]["meetings"][2] == {
        "day": "2026-03-10",
        "canceled": False,
        "agenda": "https://harbor.example/files/2026-03-agenda.pdf",
        "minutes": None,
    }
