import pytest
from helpers import document, failure, read

from structominer import (
    ConversionError,
    DecimalField,
    Document,
    IntField,
    ListField,
    SchemaError,
    StructuredField,
    StructuredListField,
    TextField,
)

ROWS = "<ul><li><i>ad</i><b>?</b></li><li><i>tea</i><b>2</b></li><li><i>jam</i><b>3</b></li></ul>"


def rows():
    return StructuredListField("//li", structure=dict(kind=TextField("i"), n=IntField("b")))


def test_processors_run_in_order_even_if_they_share_a_name():
    class Page(Document):
        text = TextField("//p", pre=str.upper, post=[lambda text: text + "1"])

        @text.postprocessor
        def _(value):
            return value + "2"

        @text.postprocessor
        @staticmethod
        def _(value, **kwargs):
            return value + "3"

    assert Page("<p>a</p>")["text"] == "A123"


def test_processors_get_the_field_and_the_document_if_they_ask():
    class Page(Document):
        unit = TextField("//h1")
        sizes = ListField("//p")

        @sizes.item.postprocessor
        def _describe(value, field, document):
            assert field.element.getroottree().getroot() is document.tree
            return f"{field.path} {field.element.get('id')} {value}{document['unit']}"

    doc = Page("<h1>cm</h1><p id=a></p><p id=b>5</p>")
    assert doc["sizes"] == ["sizes[0] b 5cm"]


def test_a_later_field_is_not_readable_yet():
    cls = document(a=TextField("//p", post=lambda v, document: document["b"]), b=TextField("//p"))
    assert "declare it earlier" in cls("<p>x</p>", strict=False).errors[0].reason


def test_processors_never_run_on_a_missing_value():
    field = TextField("//h1", default="none", pre=pytest.fail, post=pytest.fail)
    field.error_handler(pytest.fail)
    assert read(field, "<p>x</p>") == "none"


def test_a_preprocessor_that_returns_none_makes_the_value_missing():
    assert read(IntField("//p", pre=lambda text: None, optional=True), "<p>n/a</p>") is None
    assert "returned None" in failure(IntField("//p", pre=lambda text: None), "<p>1</p>").reason


def test_an_exception_in_a_processor_is_that_fields_error():
    def halve(value):
        return value / 0

    error = failure(IntField("//p", post=halve), "<p>4 left</p>")
    assert error.reason == "halve raised ZeroDivisionError: division by zero"
    assert error.raw == "4 left"
    assert isinstance(error.__cause__, ZeroDivisionError)


def test_an_error_handler_gives_a_value_or_passes_the_error_on():
    class Page(Document):
        price = DecimalField("//p")

        @price.error_handler
        def _free(value, exception):
            assert isinstance(exception, ConversionError)
            if value == "Free":
                return 0
            raise exception

        @price.error_handler
        def _broken(value):
            raise LookupError(value)

    assert Page("<p>Free</p>")["price"] == 0
    assert Page("<p>Ask</p>", strict=False).errors[0].reason == "_broken raised LookupError: Ask"


def test_a_containers_handler_gets_its_childrens_errors():
    field = rows()
    field.error_handler(lambda exception: [error.path for error in exception.errors])
    assert read(field, ROWS) == ["value[0].n"]


def test_a_postprocessor_never_gets_part_of_a_list():
    doc = document(total=ListField("//b", item=IntField(), post=sum))(ROWS, strict=False)
    assert doc["total"] is None
    assert [error.path for error in doc.errors] == ["total[0]"]


def test_a_filter_drops_a_record_with_its_errors():
    field = rows()
    field.filter(lambda row: row["kind"] != "ad")
    doc = document(rows=field)(ROWS)
    assert [row["n"] for row in doc["rows"]] == [2, 3]
    assert doc("rows")(0)("kind").element.text == "tea"


def test_a_filter_cannot_hide_an_error_in_the_value_that_it_tests():
    field = rows()
    field.filter(lambda row: row["n"] and row["n"] > 2)
    assert failure(field, ROWS).path == "value[0].n"


@pytest.mark.parametrize(
    ("child", "passes", "path"),
    [
        (ListField("b", item=IntField()), all, "value[0].n[0]"),
        (StructuredField(structure={"m": IntField("b")}), lambda n: n["m"], "value[0].n.m"),
    ],
)
def test_a_filter_cannot_hide_an_error_deeper_in_the_value_that_it_tests(child, passes, path):
    field = StructuredListField("//li", structure={"n": child})
    field.filter(lambda row: passes(row["n"]))
    assert failure(field, ROWS).path == path


def test_a_lists_preprocessor_gets_each_items_text():
    field = ListField("//b", item=IntField(), pre=lambda text: text.replace("?", "0"))
    assert read(field, ROWS) == [0, 2, 3]


def test_two_records_from_one_structure_keep_their_processors_apart():
    structure = {"text": TextField()}

    class Page(Document):
        loud = StructuredField("//p", structure=structure)
        quiet = StructuredField("//p", structure=structure)

        @loud.text.postprocessor
        def _shout(value):
            return value.upper()

    assert Page("<p>a</p>") == {"loud": {"text": "A"}, "quiet": {"text": "a"}}


def test_a_document_class_as_structure_brings_its_processors_once():
    class Row(Document):
        n = IntField("//b")

        @n.postprocessor
        def _double(value):
            return value * 2

    class Page(Row):
        rows = StructuredListField("//p", structure=Row)

    assert Page("<p><b>1</b></p><p><b>2</b></p>") == {"n": 2, "rows": [{"n": 2}, {"n": 4}]}


def test_a_processor_that_would_never_run_is_refused():
    with pytest.raises(SchemaError, match="has the function's name"):

        class Page(Document):
            name = TextField("//h1")

            @name.postprocessor
            def name(value):
                return value

    with pytest.raises(SchemaError, match="no text to preprocess"):
        document(a=StructuredField("//p", structure={}, pre=str.strip))
