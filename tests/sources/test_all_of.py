from helpers import failure, read

from structominer import AllOf, Context, MetaTag, StructuredListField, TextField


def test_context_alone_does_not_fill_a_blank_row():
    structure = dict(name=TextField("b"), shelf=TextField(AllOf(Context("shelf"))))
    field = StructuredListField("//li", structure=structure)
    rows = read(field, "<li><b>Tea</b></li><li></li>", context={"shelf": "A"})
    assert rows == [{"name": "Tea", "shelf": "A"}]


def test_a_miss_has_the_hint_of_a_source_inside():
    error = failure(TextField(AllOf("//b", MetaTag("author"))), "<p>Tea</p>")
    assert error.hint == "no meta tag is here"
