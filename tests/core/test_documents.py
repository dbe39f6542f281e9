import copy
import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest
from helpers import document

from structominer import (
    DateField,
    DecimalField,
    Document,
    ExtractionError,
    Field,
    IntField,
    ListField,
    PageError,
    SchemaError,
    StructuredField,
    StructuredListField,
    TextField,
)

PAGE = """<h1>Kettle</h1><p class="price">€19.90</p><time datetime="2024-03-05">Tuesday</time>
<ul><li><b>5</b> <i>Quick</i></li><li></li><li><b>3</b> <i>Loud</i></li></ul>"""


class Product(Document):
    name = TextField(css="h1")
    price = DecimalField(css=".price")
    listed = DateField("//time")
    reviews = StructuredListField("//li", structure=dict(stars=IntField("b"), text=TextField("i")))


def test_is_a_read_only_mapping_in_declaration_order():
    doc = Product(PAGE)
    assert list(doc) == ["name", "price", "listed", "reviews"]
    assert doc["listed"] == date(2024, 3, 5)
    assert doc[Product.price] == Decimal("19.90")
    assert "colour" not in doc
    with pytest.raises(TypeError):
        doc["name"] = "Pot"


def test_a_mistyped_name_lists_the_right_ones():
    doc = Product(PAGE)
    with pytest.raises(KeyError, match="'name', 'price'"):
        doc["prize"]
    with pytest.raises(KeyError, match="'stars', 'text'"):
        doc("reviews")(0)("star")
    with pytest.raises(AttributeError, match="'stars', 'text'"):
        _ = Product.reviews.star


def test_a_nested_field_is_no_key_for_its_top_level_namesake():
    cls = document(a=TextField("//h1"), b=StructuredField("//ul", structure={"a": TextField()}))
    with pytest.raises(KeyError):
        cls(PAGE)[cls.b.a]


def test_field_access():
    doc = Product(PAGE)
    stars = doc("reviews")(-1)("stars")
    assert isinstance(stars, IntField)
    assert (stars.value, stars.path, stars.element.text) == (3, "reviews[1].stars", "3")
    assert stars.element.getroottree().getroot() is doc.tree
    assert stars.definition is Product.reviews.stars is doc.reviews.stars
    assert doc("reviews")(0)["text"] == "Quick"
    with pytest.raises(IndexError):
        doc("reviews")(2)


def test_field_access_follows_items_that_a_postprocessor_moved():
    cls = document(
        stars=ListField("//b", item=IntField(), post=sorted),
        made=ListField("//b", post=lambda stars: ["".join(stars)]),
    )
    doc = cls(PAGE)
    assert [doc("stars")(i).element.text for i in (0, 1)] == ["3", "5"]
    assert doc("made")(0).element is None


def test_to_dict_and_to_json():
    doc = Product(PAGE)
    doc.to_dict()["reviews"][0]["stars"] = 0
    assert json.loads(doc.to_json()) == {
        "name": "Kettle",
        "price": "19.90",
        "listed": "2024-03-05",
        "reviews": [{"stars": 5, "text": "Quick"}, {"stars": 3, "text": "Loud"}],
    }


def test_values_pickle_without_the_tree():
    doc = Product(PAGE, url="https://example.org/")
    data = pickle.dumps(doc)
    twin = pickle.loads(data)
    assert b"lxml" not in data
    assert (twin, twin.url, twin("name").value) == (doc, doc.url, "Kettle")
    assert copy.deepcopy(doc) == doc
    with pytest.raises(PageError, match="pickled"):
        _ = twin.tree


def test_a_document_is_freed_without_the_cycle_collector():
    gc.disable()
    try:
        reference = weakref.ref(Product(PAGE))
        assert reference() is None
    finally:
        gc.enable()


def test_every_failure_is_gathered():
    page = PAGE.replace("<h1>Kettle</h1>", "").replace("<b>3</b>", "<b>few</b>")
    with pytest.raises(ExtractionError) as caught:
        Product(page)
    name, stars = caught.value.errors
    assert (name.path, name.source, name.raw) == ("name", "CSS('h1')", None)
    assert (stars.path, stars.source, stars.raw) == ("reviews[1].stars", "XPath('b')", "few")
    assert "optional=True" in str(caught.value)
    lenient = Product(page, strict=False)
    assert caught.value.document == lenient
    assert lenient["name"] is lenient["reviews"][1]["stars"] is None
    assert pickle.loads(pickle.dumps(caught.value)).errors == lenient.errors == [name, stars]


def test_one_class_serves_many_threads():
    pages = [PAGE.replace("Kettle", f"Kettle {n}") for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(Product, pages)) == list(map(Product, pages))


def test_subclasses_override_remove_and_extend_without_changing_their_parent():
    class Short(Product):
        price = TextField(css=".price")
        listed = None

        @Product.name.postprocessor
        def _shout(value):
            return value.upper()

        @Product.reviews.stars.postprocessor
        def _percent(value):
            return value * 20

    class Shorter(Short):
        @Product.name.postprocessor
        def _exclaim(value):
            return value + "!"

    doc = Shorter(PAGE)
    assert list(doc) == ["name", "price", "reviews"]
    assert (doc[Product.name], doc["price"], doc["reviews"][0]["stars"]) == (
        "KETTLE!",
        "€19.90",
        100,
    )
    assert Short(PAGE)["name"] == "KETTLE"
    assert (Product(PAGE)["name"], Product(PAGE)["reviews"][0]["stars"]) == ("Kettle", 5)


def test_plain_mixins_bring_fields_and_processors():
    class Named:
        name = TextField("//h1")

        @name.postprocessor
        def _lower(value):
            return value.lower()

    class Both(Named, Document):
        price = TextField("//p")

    assert Both(PAGE) == {"name": "kettle", "price": "€19.90"}


def test_meta_is_inherited_and_overridden():
    class German(Document):
        class Meta:
            locale = "de"

        n = DecimalField("//p")

    class Limited(German):
        class Meta:
            max_size = 100

    class British(German):
        class Meta:
            locale = "en_GB"

    values = [cls("<p>1.250</p>")["n"] for cls in (German, Limited, British)]
    assert values == [1250, 1250, Decimal("1.25")]


def test_fields_may_be_named_like_mapping_methods():
    cls = document(**{name: TextField("//h1") for name in ("items", "keys", "values", "errors")})
    doc = cls(PAGE)
    assert dict(doc) == dict(doc.items()) == dict.fromkeys(doc.keys(), "Kettle")
    assert doc.errors == []
    assert doc[cls.items] == "Kettle"
    assert len(type("Sub", (cls,), {"keys": None})(PAGE).keys()) == 3


def test_children_may_be_named_like_options_and_decorators():
    names = ["source", "key", "value", "item", "default", "name", "filter"]
    cls = document(things=StructuredListField("//li", structure={n: TextField("b") for n in names}))
    assert cls(PAGE)["things"][0] == dict.fromkeys(names, "5")
    assert all(getattr(cls.things, name) is cls.things(name) for name in names[:-1])
    assert isinstance(cls.things("filter"), TextField)


def test_a_field_of_ones_own_needs_one_method():
    class Letters(Field[int]):
        def convert(self, text):
            if not text.isalpha():
                raise ValueError("not a word")
            return len(text)

    doc = document(good=Letters("//h1"), bad=Letters("//p"))(PAGE, strict=False)
    assert doc == {"good": 6, "bad": None}
    assert "not a word" in doc.errors[0].reason


@pytest.mark.parametrize(
    ("define", "message"),
    [
        (lambda: TextField(".price"), "did you mean css="),
        (lambda: TextField("div.price"), "did you mean css="),
        (lambda: TextField("ul > li"), "did you mean css="),
        (lambda: TextField(css="//h1"), "XPath goes in the first argument"),
        (lambda: TextField(css="a::before"), "::text and ::attr"),
        (lambda: TextField("//a[@href"), "ends too early"),
        (lambda: TextField("//a[ends-with(., 'x')]"), "no ends-with"),
        (lambda: TextField("//a[contains(.)]"), "cannot take 1"),
        (lambda: TextField("//a[re:test(., '(')]"), "bad regular expression"),
        (lambda: TextField("//a[@id = $id]"), "unexpected '\\$'"),
        (lambda: TextField("//a", css="a"), "not both"),
        (lambda: TextField([]), "a source is"),
        (lambda: TextField("//a", optinal=True), "no option 'optinal'"),
        (lambda: TextField("//a", post="upper"), "is a function"),
        (lambda: TextField("//a", post=lambda self, value: value), "takes no self"),
        (lambda: IntField("//a", locale="klingon"), "unknown locale"),
        (lambda: DateField("//a", format="DD.MM.YYYY"), "strptime"),
        (lambda: ListField("//a", item=IntField), r"did you mean IntField\(\)"),
        (lambda: StructuredField("//a", structure=[TextField()]), "dict of fields"),
        (lambda: document(a=(TextField("//a"),)), "remove the comma"),
        (lambda: document(a=TextField), "did you mean TextField"),
        (lambda: document({"local": "de"}), "no option 'local'"),
        (lambda: document({"format": "json"}), "'html' or 'xml'"),
        (lambda: Product.name.postprocessor(str.upper), "cannot change"),
    ],
)
def test_mistakes_in_a_definition(define, message):
    with pytest.raises(SchemaError, match=message):
        define()
