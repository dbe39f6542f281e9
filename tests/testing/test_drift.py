import random
from pathlib import Path

import pytest

from structominer.monitoring.drift import Profile

STORED = Path(__file__).parent / "stored/baseline-1.json"
PAGES = """
from structominer import Document, DecimalField, IntField, StructuredListField, TextField

class Shop(Document):
    name = TextField(css="h1")
    price = DecimalField(css=".price", optional=True)
    stock = IntField(css=".stock", default=0)
    maker = TextField("//tr[1]/td")
    reviews = StructuredListField(css="li", structure=dict(
        stars=IntField(css="b"), by=TextField(css="i", optional=True)))
"""
WORDS = ["Copper", "Iron", "Kettle", "Skillet", "Ladle", "Grater", "Whisk", "Enamel"]


def shop_page(seed):
    rng = random.Random(seed)
    price = f'<p class="price">${rng.randint(20, 90)}.50</p>' if rng.random() < 0.7 else ""
    review = f"<li><b>{rng.randint(3, 5)}</b><i>{rng.choice(WORDS)}</i></li>"
    return (
        f"<h1>{' '.join(rng.sample(WORDS, 2))}</h1>{price}<p class=stock>{rng.randint(1, 9)}</p>"
        f"<table><tr><th>Maker</th><td>{rng.choice(WORDS)}</td></tr>"
        f"<tr><th>Colour</th><td>{rng.choice(WORDS)}</td></tr></table>"
        f"<ul>{review * rng.randint(4, 9)}</ul>"
    )


def save_pages(folder, seeds, change=str):
    Path(folder).mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        Path(folder, f"{number}.html").write_text(change(shop_page(seed)))


@pytest.fixture
def check(cli):
    Path("pages.py").write_text(PAGES)
    save_pages("old", range(20))

    def run(folder, *options, baseline="b.json"):
        return cli("check", "pages.py:Shop", folder, "--baseline", baseline, *options)

    assert run("old", "--update").exit_code == 0
    return run


def replacing(old, new):
    return lambda page: page.replace(old, new)


@pytest.mark.parametrize(
    ("change", "movement"),
    [
        (replacing('"price"', '"cost"'), "price fill rate: 80% -> 0%"),
        (replacing("=stock", "=left"), "stock fill rate: 100% -> 0%"),
        (replacing(".50", ".50 or $9"), "price error rate: 0% ->"),
        (replacing(".50", "50"), "price size of value:"),
        (replacing("<i>", "<i hidden></i><u>"), "reviews[].by fill rate: 100% -> 0%"),
        (replacing("<b>", "<b>2 of "), "reviews[].stars error rate: 0% -> 100%"),
        (replacing("li>", "div>"), "reviews fill rate: 100% -> 0%"),
        (lambda page: page.partition("</li>")[0], "reviews list length:"),
        (replacing("<h1>", "<h1>$5</h1><h1>"), "name shape: words -> an amount of money"),
        (replacing("<h1>", "<h1>Kitchen shop</h1><h1>"), "name variety:"),
        (replacing("Maker", "Colour"), "maker label before it: 'maker' -> 'colour'"),
    ],
)
def test_only_the_field_that_moved_is_named(check, change, movement):
    save_pages("new", range(100, 112), change)
    result = check("new")
    assert result.exit_code == 1
    assert " ".join(result.stdout.split()).startswith(movement)
    assert result.stdout.endswith(f"1 field moved on 12 pages: {movement.split()[0]}\n")


@pytest.mark.parametrize("count", [1, 2, 5, 40])
def test_other_pages_of_the_same_site_pass(check, count):
    save_pages("new", range(200, 200 + count), replacing("<ul>", "<div class=new><ul>"))
    assert check("new").exit_code == 0


def test_a_change_on_part_of_the_pages_is_named(check):
    save_pages("new", range(100, 110))
    save_pages("new", range(100, 104), replacing("=stock", "=left"))
    save_pages("new", range(100, 102), lambda page: page.replace("h1", "h2").replace("=st", "="))
    assert check("new").stdout.endswith(": name, stock\n")


def test_a_baseline_of_one_page_catches_a_lost_field(check):
    save_pages("one", [1])
    check("one", "--update")
    save_pages("one", [1], replacing("price", "cost"))
    assert "price  fill rate: 100% -> 0%" in check("one").stdout


def test_the_order_of_pages_does_not_change_a_baseline(check):
    save_pages("again", reversed(range(20)))
    check("again", "--update", baseline="c.json")
    assert Path("c.json").read_bytes() == Path("b.json").read_bytes()


def test_a_baseline_of_version_1_opens_and_compares(check):
    assert Profile.load(STORED).fields["price"].filled == 16
    assert check("old", baseline=STORED).exit_code == 0
    save_pages("new", range(10), replacing("price", "cost"))
    assert check("new", baseline=STORED).stdout.endswith(": price\n")


def test_unreadable_pages_are_counted(check):
    save_pages("new", range(10))
    save_pages("new", range(6), lambda page: "")
    result = check("new")
    assert "(page)  error rate: 0% -> 60%" in result.stdout
    assert "0.html: the page is empty" in result.stderr


def test_a_field_that_the_baseline_lacks_is_named(check):
    Path("b.json").write_text(Path("b.json").read_text().replace('"name"', '"title"'))
    assert check("old").stdout.endswith("2 fields moved on 20 pages: name, title\n")


def test_mistakes_are_not_taken_for_success(check):
    Path("empty").mkdir()
    assert "--update" in check("old", baseline="none.json").stderr
    assert "no pages" in check("empty").stderr
    assert "No such file" in check("none.html").stderr
    assert "not valid JSON" in check("old", "--update", baseline="pages.py").stderr
    assert Path("pages.py").read_text() == PAGES


@pytest.mark.parametrize(
    ("rows", "message"),
    [(60, "reviews[].by  fill rate: 33% -> 0%"), (6, "reviews[].by has no value now, but 1 page")],
)
def test_a_child_that_vanished_from_one_list(check, rows, message):
    reviews = "".join(f"<li><b>4</b>{'<i>Ann</i>' * (n % 3 == 0)}</li>" for n in range(rows))
    page = f"<h1>Pan</h1><table><tr><td>Acme</table><ul>{reviews}</ul>"
    Path("list.html").write_text(page)
    check("list.html", "--update")
    Path("list.html").write_text(page.replace("i>Ann</i", "u>Ann</u"))
    result = check("list.html")
    assert message in result.stdout
    assert result.exit_code == (rows == 60)
