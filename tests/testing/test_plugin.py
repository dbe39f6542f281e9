import json

import pytest

pytest_plugins = ["pytester"]

PAGES = """
from structominer import DecimalField, Document, IntField, StructuredListField, TextField

class Product(Document):
    name = TextField(css="h1")
    price = DecimalField(css=".price")
    reviews = StructuredListField(css="li", structure=dict(stars=IntField(css="b")))
"""
KETTLE = '<h1>Kettle</h1><p class="price">£44.50</p><li><b>5 stars</b><li><b>3 stars</b>'
FOLDER = "fixtures/pages.Product"


class Project:
    def __init__(self, pytester):
        self.pytester = pytester

    def write(self, name, text):
        path = self.pytester.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run(self, *arguments):
        return self.pytester.runpytest("-p", "structominer", *arguments)

    def update(self, *arguments):
        return self.run("--structominer-update", *arguments)

    def stored(self, name="kettle"):
        return (self.pytester.path / FOLDER / f"{name}.json").read_bytes()

    def values(self):
        return json.loads(self.stored())["values"]


@pytest.fixture
def empty(pytester, monkeypatch):
    # Loaded here, since pytester forgets what a run imports and C extensions cannot load twice.
    import structominer.testing.plugin
    import structominer.values.numbers  # noqa: F401

    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return Project(pytester)


@pytest.fixture
def project(empty):
    empty.write("pages.py", PAGES)
    empty.write(f"{FOLDER}/kettle.html", KETTLE)
    return empty


def test_one_test_for_each_field_of_each_page(project):
    project.write(f"{FOLDER}/pan.html", KETTLE.replace("Kettle", "Pan"))
    project.write(f"{FOLDER}/README.md", "<b>notes</b>")
    project.update().assert_outcomes(passed=6)
    result = project.run("-v")
    result.assert_outcomes(passed=6)
    result.stdout.fnmatch_lines([f"{FOLDER}/pan.html::price PASSED*"])


def test_a_page_with_no_snapshot_fails_and_says_how_to_make_one(project):
    result = project.run()
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(["*no snapshot*pytest --structominer-update"])


def test_a_failure_shows_path_values_source_and_text(project):
    project.update()
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("3 stars", "4 stars"))
    result = project.run()
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(
        ["reviews[[]1].stars:", "*expected 3", "*actual   4", "*CSS('b')*", "*'4 stars'"]
    )


def test_a_field_that_fails_shows_what_was_expected(project):
    project.update()
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("£44.50", "on request"))
    result = project.run()
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["*expected Decimal('44.50')", "*CSS('.price')*", "*'on request'"])


def test_an_update_never_records_a_failed_field(project):
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("3 stars", "none"))
    project.update().assert_outcomes(passed=2, failed=1)
    assert list(project.values()) == ["name", "price"]
    project.run().assert_outcomes(passed=2, failed=1)


def test_an_update_keeps_the_known_value_of_a_failed_field(project):
    project.update()
    before = project.stored()
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("price", "cost"))
    project.update().assert_outcomes(passed=2, failed=1)
    assert project.stored() == before


def test_an_update_changes_only_the_selected_fields_and_lists_them(project):
    project.update()
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("Kettle", "Pot").replace("44", "39"))
    result = project.update("-k", "price")
    result.stdout.fnmatch_lines(["*kettle.html::price: Decimal('44.50') -> Decimal('39.50')"])
    assert project.values()["name"] == "Kettle"
    assert project.values()["price"] == {"$decimal": "39.50"}


def test_fields_that_come_and_go_need_an_update(project):
    project.update()
    module = project.pytester.path / "pages.py"
    module.write_text(module.read_text().replace("name =", "title ="))
    result = project.run()
    result.assert_outcomes(passed=2, failed=2)
    result.stdout.fnmatch_lines(["*no value for title*", "*no longer has the field name*"])
    project.update().assert_outcomes(passed=3)
    project.run().assert_outcomes(passed=3)


def test_xdist_gives_the_same_snapshots(project):
    for number in range(5):
        project.write(f"{FOLDER}/{number}.html", KETTLE.replace("Kettle", str(number)))
    project.update()
    serial = [project.stored(number) for number in range(5)]
    for snapshot in (project.pytester.path / FOLDER).glob("[0-3].json"):
        snapshot.unlink()
    project.write(f"{FOLDER}/kettle.html", KETTLE.replace("Kettle", "Pot"))
    arguments = ("-p", "structominer", "-p", "xdist", "-n", "2")
    result = project.pytester.runpytest_subprocess(*arguments, "--structominer-update")
    result.assert_outcomes(passed=18)
    result.stdout.fnmatch_lines(["*::name: 'Kettle' -> 'Pot'"])
    assert [project.stored(number) for number in range(5)] == serial
    project.pytester.runpytest_subprocess(*arguments).assert_outcomes(passed=18)


@pytest.mark.parametrize(
    ("module", "folder"),
    [
        ("pages.py", "tests/fixtures/pages.Product"),
        ("shop/pages.py", "tests/unit/fixtures/shop.pages.Product"),
        ("shop/pages.py", "shop/fixtures/pages.Product"),
        ("shop/__init__.py", "fixtures/shop.Product"),
        ("email/__init__.py", "fixtures/email.Product"),
        ("email/pages.py", "fixtures/email.pages.Product"),
        ("Shop.py", "fixtures/Shop.Product"),
    ],
)
def test_the_module_is_found_with_no_configuration(empty, module, folder):
    empty.write(
        module, "import structominer as s\nclass Product(s.Document): a = s.TextField('//h1')"
    )
    empty.write(f"{folder}/kettle.html", KETTLE)
    empty.update().assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fixtures/pages.Produce/a.html", "*has no Document class 'Produce'; it has Product. If*"),
        ("fixtures/pagez.Product/a.html", "*cannot load pagez*"),
        (f"{FOLDER}/kettle.xml", "*would share a snapshot*"),
    ],
)
def test_a_wrong_layout_is_an_error(project, name, message):
    project.write(name, KETTLE)
    result = project.run()
    assert result.ret != 0
    result.stdout.fnmatch_lines([message])


def test_a_snapshot_that_lost_its_page_is_an_error(project):
    project.update()
    (project.pytester.path / FOLDER / "kettle.html").unlink()
    project.run().stdout.fnmatch_lines(["*kettle.json has no page beside it*"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<<<<<<< ours", "*not valid JSON*"),
        ('{"mine": 1}', "*not a structominer snapshot*"),
        ('{"format": "structominer-snapshot", "version": 99}', "*upgrade structominer"),
    ],
)
def test_an_update_overwrites_no_file_that_it_cannot_read(project, text, message):
    project.write(f"{FOLDER}/kettle.json", text)
    result = project.update()
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines([message])
    assert project.stored() == text.encode()


def test_other_projects_never_load_the_library(empty, monkeypatch):
    for folder in ("example.com", "Newtonsoft.Json", "pages", "pages.Product/test-1"):
        empty.write(f"fixtures/{folder}/index.html", KETTLE)
    empty.write(
        "test_own.py",
        "import sys\n"
        "def test_own():\n"
        "    assert {'pytest_structominer'} == "
        "{'pytest_structominer', 'structominer', 'lxml'} & set(sys.modules)",
    )
    empty.pytester.runpytest_subprocess("-p", "structominer").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("name", "message"),
    [("Product", "such as pages.Product"), ("pages.Item", "rename this folder too")],
)
def test_snapshots_in_a_misnamed_folder_are_an_error(project, name, message):
    project.update()
    folder = project.pytester.path / FOLDER
    folder.rename(folder.with_name(name))
    assert message in project.run().stdout.str()


def test_a_module_that_exits_on_import_is_an_error(empty):
    empty.write("pages.py", "raise SystemExit(0)")
    empty.write(f"{FOLDER}/kettle.html", KETTLE)
    result = empty.run()
    assert result.ret != 0
    result.stdout.fnmatch_lines(["*cannot load *pages.py: SystemExit: 0*"])
