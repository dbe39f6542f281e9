import json
from datetime import date, datetime
from decimal import Decimal

import pytest
from helpers import failure, read
from json_ld_markup import item, product, script

from structominer import (
    CSS,
    JSON,
    BoolField,
    DateField,
    DateTimeField,
    DecimalField,
    FloatField,
    HTMLField,
    IntField,
    ListField,
    SchemaError,
    SchemaOrg,
    StructuredDictField,
    StructuredField,
    StructuredListField,
    TextField,
    URLField,
)

PRICE = DecimalField(SchemaOrg("Product", "offers.price"), optional=True)
NAME = TextField(SchemaOrg("Product", "name"), optional=True)


def marked(name, price, attributes=""):
    return f"""<div itemscope itemtype="https://schema.org/Product" {attributes}>
    <span itemprop=name>{name}</span><p itemprop=offers itemscope itemtype=//schema.org/Offer>
    <span itemprop=price>{price}</span></p></div>"""


@pytest.mark.parametrize(
    "offers",
    [
        item("Offer", price=5),
        {"price": "5.00"},
        {"Price": {"@value": 5}},
        [item("Offer"), item("Offer", price=""), item("Offer", price=5), {"price": "5.0"}],
        {"@list": [[item("Offer", price=5)]]},
        item("AggregateOffer", lowPrice=5, highPrice=9),
        item("AggregateOffer", offers=[item("Offer", price=5)]),
        item("Offer", priceSpecification={"price": 5}),
        item(
            "Offer",
            priceSpecification=[
                {"price": 9, "priceType": "https://schema.org/StrikethroughPrice"},
                item("DeliveryChargeSpecification", price=2),
                {"price": 50, "referenceQuantity": {"value": 1}},
                {"price": 5},
            ],
        ),
    ],
)
def test_offers(offers):
    assert read(PRICE, script(product(offers=offers))) == 5


@pytest.mark.parametrize(
    "type_name",
    ["product", "http://schema.org/Product", "schema:Product", ["Thing", "Product"], "Car"],
)
def test_types(type_name):
    assert read(NAME, script(item(type_name, name="A"))) == "A"


def test_a_supertype_does_not_match():
    page = script(item("Article", headline="A"))
    assert read(TextField(SchemaOrg("CreativeWork", "headline")), page) == "A"
    assert read(TextField(SchemaOrg("NewsArticle", "headline"), optional=True), page) is None


@pytest.mark.parametrize(
    "text",
    [
        '{"@type": "Product", "name": "A\nB"}',
        '<!-- {"@type": "Product", "name": "A B"} -->',
        '<!-- made by a plugin -->{"@type": "Product", "name": "A B"};',
        '//<![CDATA[\n{"@type": "Product", "name": "A B"}\n//]]>',
        '/*<![CDATA[*/ {"@type": "Product", "name": "A B"} /*]]>*/',
        '<![CDATA[{"@type": "Product", "name": "A&nbsp;B"}]]>',
        '{"@type": "Product", // what\'s sold\n "name": "A B", "sku": "it\\\'s",}',
        "{'@type': 'Product', 'name': 'A\\x20B'}",
        '{"@type": "WebSite"},\n{"@type": "Product", "name": "A B"}}',
        "{&quot;@type&quot;: &quot;Product&quot;, &quot;name&quot;: &quot;A B&quot;}",
    ],
)
def test_blocks_as_pages_write_them(text):
    assert read(NAME, script(text)) == "A B"


@pytest.mark.parametrize(
    "broken",
    ["", "null", '{"@type": "Event", "name": "12" pan"}', '{"a": [', "[" * 50_000, "[1, [2]]"],
    ids=lambda text: text[:20],
)
def test_a_broken_block_hides_no_other(broken):
    assert read(NAME, script(broken, product(), broken)) == "Kettle"


def test_entities_are_decoded_but_not_in_addresses():
    page = script(product("Tom &amp; Jerry&#039;s", url="/p?a=1&copy=2"))
    assert read(NAME, page) == "Tom & Jerry's"
    assert read(TextField(SchemaOrg("Product", "url")), page) == "/p?a=1&copy=2"


def test_numbers_are_exact_and_ignore_the_locale():
    page = "<html lang=de>" + script('{"@type": "Product", "offers": {"price": 1.100}}')
    assert str(read(PRICE, page)) == "1.100"


def test_links_across_blocks_and_cycles():
    page = script(
        {"@graph": [product(at_id="#p", offers={"@id": "#o"}, brand={"@id": "#b"})]},
        item("Offer", at_id="#o", offers={"@id": "#o"}, itemOffered={"@id": "#p"}),
        {"@id": "#o", "priceSpecification": {"price": 7}},
        item("Brand", at_id="#b", name="Acme"),
    )
    assert read(PRICE, page) == 7
    assert read(TextField(SchemaOrg("Product", "offers.itemOffered.brand.name")), page) == "Acme"
    record = StructuredField(
        SchemaOrg("Product"), structure=dict(x=TextField(SchemaOrg("Event", "name"), optional=True))
    )
    assert read(record, page) == {"x": None}


@pytest.mark.parametrize("link", ["#o", {"@id": "http://x.org/p#o"}])
def test_other_spellings_of_a_link(link):
    page = script(product(offers=link), {"@id": "#o", "price": 3})
    assert read(PRICE, page, url="http://x.org/p") == 3


def test_steps_inside_sections():
    steps = ["a", item("HowToSection", itemListElement=[item("HowToStep", text="b")])]
    page = script(item("Recipe", recipeInstructions=steps))
    assert read(ListField(SchemaOrg("Recipe", "recipeInstructions.text")), page) == ["a", "b"]


def test_the_least_nested_item_comes_first():
    comment = item("Comment", author=item("Person", name="Bo"))
    page = script(item("Article", comment=comment, author=item("Person", name="Ann")))
    assert read(TextField(SchemaOrg("Person", "name")), page) == "Ann"


def test_one_id_for_two_things_does_not_join_them():
    page = script(product("A", None, at_id="#p"), product("B", 9, at_id="#p"))
    assert (read(NAME, page), read(PRICE, page)) == ("A", None)


MAIN_AMONG_RELATED = [
    lambda main: script(main | {"isRelatedTo": [product("Cup", 9)]}),
    lambda main: script(item("ItemList", itemListElement=[{"item": product("Cup", 9)}]), main),
    lambda main: script(product("Cup", 9), main) + "<h1>Kettle</h1>",
    lambda main: "<title>Kettle | Shop</title>" + script(product("Kettle lid", 9), main),
    lambda main: script(product("Cup", 9), item("WebPage", mainEntity=main)),
    lambda main: (
        "<link rel=canonical href=https://a.org/k/>"
        + script(product("Cup", 9, url="/c"), main | {"url": "/k"})
    ),
    lambda main: script(product("Cup", 9, at_id="#c"), main | {"isSimilarTo": {"@id": "#c"}}),
    lambda main: marked("Cup", 9) + script(main),
]


@pytest.mark.parametrize("price", [5, None])
@pytest.mark.parametrize("layout", MAIN_AMONG_RELATED)
def test_the_main_product_and_never_a_related_one(layout, price):
    page = layout(product(price=price))
    assert (read(NAME, page), read(PRICE, page)) == ("Kettle", price)


@pytest.mark.parametrize("layout", MAIN_AMONG_RELATED)
def test_a_list_stays_with_the_main_product(layout):
    assert read(ListField(SchemaOrg("Product", "name")), layout(product())) == ["Kettle"]


def test_the_main_product_in_microdata():
    assert read(PRICE, f"<div class=related-items>{marked('Cup', 9)}</div>{marked('Pot', 5)}") == 5
    assert read(PRICE, f"{marked('Cup', 9)}<h1>Pot</h1>{marked('Pot', 5)}") == 5
    assert read(PRICE, f"{marked('Cup', 9)}<h1>Pot</h1>{marked('Pot', '')}") is None


def test_a_page_that_marks_up_only_related_products_has_no_product():
    assert read(PRICE, f"<h1>Pot</h1><div id=upsell>{marked('Cup', 9)}</div>") is None
    assert read(PRICE, f"<h1>Pot</h1><aside>{marked('Pot', 5)}</aside>") == 5


def test_a_name_within_the_title_breaks_a_tie():
    assert (
        read(PRICE, "<title>Buy a Kettle now</title>" + script(product("Cup", 9), product())) == 5
    )


def test_two_descriptions_of_one_product_complete_each_other():
    assert read(PRICE, script(product(price=None)) + marked("Kettle", 5)) == 5
    assert read(PRICE, script(product(price=None, sku="1"), product())) == 5
    assert read(PRICE, script(product(price=None, sku="1"), product(sku="2"))) is None


def test_variants():
    group = item("ProductGroup", name="Hat", hasVariant=[product("Hat S", 5), product("Hat L", 6)])
    assert read(NAME, script(group)) == "Hat"
    assert "the offers differ (5, 6)" in failure(PRICE, script(group)).reason
    assert read(ListField(SchemaOrg("Product", "offers.price")), script(group)) == ["5", "6"]


def test_a_listing():
    page = script(item("ItemList", itemListElement=[product("A", 1), product("B", 2)]))
    assert read(ListField(SchemaOrg("Product", "name")), page) == ["A", "B"]
    assert "use a list field" in failure(TextField(SchemaOrg("Product", "name")), page).hint


def test_lists_over_one_or_many():
    images = ListField(SchemaOrg("Product", "image"), item=URLField())
    assert read(images, script(product(image="/a")), url="http://x.org") == ["http://x.org/a"]
    many = script(product(image=["http://x.org/a", item("ImageObject", url="http://x.org/b")]))
    assert read(images, many) == ["http://x.org/a", "http://x.org/b"]
    offers = item("AggregateOffer", lowPrice=1, offers=[{"price": 2}, {"price": 1}])
    prices = ListField(SchemaOrg("Product", "offers.price"), item=IntField())
    assert read(prices, script(product(offers=offers))) == [2, 1]


def test_a_list_counts_repeated_markup_once():
    page = script(product(), product()) + marked("Kettle", 5)
    assert read(ListField(SchemaOrg("Product", "offers.price")), page) == ["5"]


def test_items_of_equal_standing_are_all_listed():
    questions = [item("Question", name="Why?"), item("Question", name="How?")]
    page = script(item("FAQPage", mainEntity=questions))
    assert read(ListField(SchemaOrg("Question", "name")), page) == ["Why?", "How?"]
    page = script([item("Event", name="Tour", startDate=day) for day in "12"]) + "<h1>Tour</h1>"
    assert read(ListField(SchemaOrg("Event", "startDate")), page) == ["1", "2"]


@pytest.mark.parametrize("path", ["brand", "brand.name"])
@pytest.mark.parametrize("brand", ["Acme", item("Brand", name="Acme"), [{"name": "Acme"}]])
def test_a_name_stands_for_its_item(brand, path):
    assert read(TextField(SchemaOrg("Product", path)), script(product(brand=brand))) == "Acme"


def test_an_item_is_no_number():
    page = script(product(offers=item("Offer", name="Pack of 3", price=5)))
    assert "'price'" in failure(DecimalField(SchemaOrg("Product", "offers")), page).hint


REVIEWS = [
    script(
        product(
            review=[
                item("Review", author=item("Person", name="Ann"), reviewRating={"ratingValue": 4}),
                item("Review", author="Bo", reviewRating={"ratingValue": "5"}),
            ]
        )
    ),
    """<div itemscope itemtype=http://schema.org/Product>
    <div itemprop=review itemscope itemtype=http://schema.org/Review>
      <p itemprop=author itemscope itemtype=http://schema.org/Person><a itemprop=name href=/>Ann</a>
      </p><p itemprop=reviewRating itemscope><meta itemprop=ratingValue content=4></p></div>
    <div itemprop=review itemscope itemtype=http://schema.org/Review>
      <p itemprop=author>Bo</p><p itemprop=reviewRating itemscope><b itemprop=ratingValue>5</b>""",
]


@pytest.mark.parametrize("page", REVIEWS)
@pytest.mark.parametrize("parent", [SchemaOrg("Product", "review"), SchemaOrg("Review")])
@pytest.mark.parametrize(
    "stars",
    [
        SchemaOrg("Review", "reviewRating.ratingValue"),
        SchemaOrg(path="reviewRating.ratingValue"),
        JSON("reviewRating.ratingValue"),
        JSON("to_number(reviewRating.ratingValue)"),
    ],
)
def test_records(page, parent, stars):
    field = StructuredListField(parent, structure=dict(author=TextField(), stars=IntField(stars)))
    assert read(field, page) == [{"author": "Ann", "stars": 4}, {"author": "Bo", "stars": 5}]


@pytest.mark.parametrize("page", REVIEWS)
def test_a_record_holds_lists_and_dicts(page):
    by_author = StructuredDictField(key="author", structure=dict(author=TextField()))
    structure = dict(review=by_author, authors=ListField(SchemaOrg("Review", "author")))
    record = read(StructuredField(SchemaOrg("Product"), structure=structure), page)
    assert list(record["review"]) == record["authors"] == ["Ann", "Bo"]


def test_a_bare_name_is_not_every_child_of_a_record():
    structure = dict(name=TextField(), url=URLField(optional=True))
    field = StructuredField(SchemaOrg("Product", "brand"), structure=structure)
    assert read(field, script(product(brand="Acme"))) == {"name": "Acme", "url": None}


def test_inside_a_record_of_the_tree():
    page = f"<li>{marked('A', 1)}<li>none<li>{script(product('C', 3))}"
    field = StructuredListField(css="li", structure=dict(price=PRICE))
    assert [row["price"] for row in read(field, page)] == [1, None, 3]


def test_selectors_go_on_in_a_microdata_item():
    field = StructuredField(SchemaOrg("Product"), structure=dict(first=TextField(css="span")))
    assert read(field, marked("A", 1)) == {"first": "A"}


def test_microdata_values():
    page = """<div lang=de itemscope itemtype=http://schema.org/Event><img itemprop=image src=i.png>
    <time itemprop="startDate doorTime" datetime=2024-03-05T20:00>Dienstag</time>
    <link itemprop=eventStatus href=http://schema.org/EventScheduled><b itemprop=size>1.200</b>
    <b itemprop=rating content=1.200>gut</b><meta itemprop=isAccessibleForFree content=True>
    <a itemprop=author href=/ann>Ann</a><p itemscope><b itemprop=name>Not the event's</b>"""

    def value(field, path):
        return read(field(SchemaOrg("Event", path), optional=True), page, url="http://x.org")

    assert value(URLField, "image") == value(URLField, "image.url") == "http://x.org/i.png"
    assert value(DateField, "startDate") == date(2024, 3, 5)
    assert value(DateTimeField, "doorTime") == datetime(2024, 3, 5, 20)
    assert value(TextField, "eventStatus") == "http://schema.org/EventScheduled"
    assert (value(FloatField, "size"), value(FloatField, "rating")) == (1200, 1.2)
    assert value(BoolField, "isAccessibleForFree") is True
    assert (value(TextField, "author"), value(URLField, "author")) == ("Ann", "http://x.org/ann")
    assert value(TextField, "name") is None


def test_itemref_and_its_cycles():
    page = """<div id=all><p id=p itemscope itemtype=http://schema.org/Product itemref="n o all p">
    </p></div><div id=n><b itemprop=name>Pot</b></div>
    <div id=o itemprop=offers itemscope itemref="o m"><b itemprop=price>5</b></div>
    <div id=m itemprop=offers itemscope itemref=o></div>"""
    assert (read(NAME, page), read(PRICE, page)) == ("Pot", 5)


def test_fallback():
    field = DecimalField([SchemaOrg("Product", "offers.price"), CSS(".price")])
    assert read(field, script(product(price=None)) + "<p class=price>$2.50") == Decimal("2.50")


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (
            SchemaOrg("Recipe", "name"),
            "the types here are 'Product', 'Offer'; in one JSON-LD block",
        ),
        (SchemaOrg("Product", "title"), "the Product has 'name', 'offers'"),
        (SchemaOrg("Product", "offers.cost"), "'offers' has 'price'"),
    ],
)
def test_hints(source, hint):
    assert hint in failure(TextField(source), script(product(), '{"a" 1}')).hint


@pytest.mark.parametrize("arguments", [(), ("offers.price",), ("Product", "offers[0]"), (3, "a")])
def test_bad_definitions(arguments):
    with pytest.raises(SchemaError):
        SchemaOrg(*arguments)


def test_markup_in_a_string_is_read_as_a_reader_sees_it():
    markup = "<p>Boils <b>fast</b>.</p><ul><li>1.7 l</li></ul>"
    page = script(product(description=markup, name="Mug <3 & a <b> tag"))
    assert read(TextField(SchemaOrg("Product", "description")), page) == "Boils fast. 1.7 l"
    assert read(HTMLField(SchemaOrg("Product", "description")), page) == markup
    assert read(NAME, page) == "Mug <3 & a <b> tag"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>Add a &lt;script&gt; tag &amp; go</p>", "Add a <script> tag & go"),
        ("Ask <ann@example.org><br>or Bo", "Ask <ann@example.org> or Bo"),
        ("If x<y, stop.<br>Else go", "If x<y, stop. Else go"),
    ],
)
def test_text_in_a_string_of_markup_stays_text(markup, text):
    page = script(product(description=markup))
    assert read(TextField(SchemaOrg("Product", "description")), page) == text
    assert read(HTMLField(SchemaOrg("Product", "description")), page) == markup


@pytest.mark.parametrize(
    ("names", "author"),
    [(dict(givenName="Ann", familyName="Lee"), "Ann Lee"), (dict(name=""), None)],
)
def test_a_person_with_a_name_in_parts_or_a_blank_one(names, author):
    page = script(item("Article", author=item("Person", **names)))
    assert read(TextField(SchemaOrg("Article", "author"), optional=True), page) == author


def test_a_number_sees_the_markup_in_a_string():
    offer = {"@type": "Offer", "price": "<p><del>$30</del> $19<sup>99</sup></p>"}
    page = f'<script type="application/ld+json">{json.dumps(offer)}</script>'
    assert read(DecimalField(SchemaOrg("Offer", "price")), page) == Decimal("19.99")


def test_nodes_with_one_id_are_one_node():
    first = product(at_id="/p#it", image=["a", "b"], review=item("Review", reviewBody="one"))
    second = product(at_id="https://x.org/p#it", image=["b", "c"], review={"reviewBody": "two"})
    page = script(first, second)

    def listed(path):
        return read(ListField(SchemaOrg("Product", path)), page, url="https://x.org/p")

    assert (listed("image"), listed("offers.price")) == (["a", "b", "c"], ["5"])
    assert listed("review.reviewBody") == ["one", "two"]


def test_offers_that_share_an_id_but_not_a_price_stay_apart():
    page = script(product(offers=[item("Offer", at_id="#o", price=n) for n in (1, 2, 2)]))
    assert set(read(ListField(SchemaOrg("Product", "offers.price")), page)) == {"1", "2"}


def test_a_string_refers_to_a_node_unless_it_is_meant_as_an_address():
    url = "https://x.org/post"
    page = script(
        item("Article", image="#cover", author="/ann", mainEntityOfPage=url, isPartOf=url),
        item("ImageObject", at_id=url + "#cover", url="/a.jpg"),
        item("Person", id="https://x.org/ann", name="Ann"),
        item("WebPage", at_id=url, name="A post"),
    )
    paths = ("image", "author", "mainEntityOfPage", "isPartOf")
    values = [read(TextField(SchemaOrg("Article", path)), page, url=url) for path in paths]
    assert values == ["/a.jpg", "Ann", url, url]


@pytest.mark.parametrize(
    "page",
    [
        script(product() | {"foaf:name": "Cup", "http://purl.org/dc/terms/name": "Cup"}),
        script(item("gr:Product", name="Cup"), product()),
        script(product("Cup", at_context="https://other.example/terms"), product()),
        script(product("Cup", at_context={"@vocab": "https://other.example/"}), product()),
        script(item("s:Product", at_context={"s": "http://schema.org/"}) | {"s:name": "Kettle"}),
        script(
            item(
                "Product",
                at_context=["https://schema.org", {"title": "schema:name", "name": "foaf:name"}],
                name="Cup",
                title="Kettle",
            )
        ),
        "<p itemscope itemtype=https://other.example/Product><b itemprop=name>Cup</b></p>"
        + marked("Kettle", 5),
    ],
)
def test_other_vocabularies_stay_apart(page):
    assert read(ListField(SchemaOrg("Product", "name")), page) == ["Kettle"]


def test_another_vocabulary_is_read_by_its_prefix():
    page = script(product() | {"foaf:name": "Cup"})
    assert read(TextField(SchemaOrg("Product", "foaf:name")), page) == "Cup"


BROKEN_KETTLE = '{"@type": "Product", "name": "Kettle", "offers": {"price":'


@pytest.mark.parametrize(
    "page",
    [
        script(BROKEN_KETTLE),
        script(product("Cup"), BROKEN_KETTLE),
        script('{"@type": ["Thing", "schema:Car"], "name": "12" pan"}') + marked("Cup", 5),
        script('{"@type": "WebSite"}, ' + BROKEN_KETTLE, product("Cup")),
        script('{"name": "Kettle", "offers": ', product("Cup")) + "<h1>Kettle</h1>",
    ],
)
def test_a_broken_block_of_the_main_item_is_an_error(page):
    assert "may hold the Product" in failure(PRICE, page).reason
    assert "may hold the Product" in failure(ListField(SchemaOrg("Product", "name")), page).reason


@pytest.mark.parametrize("rest", [marked("Kettle", 5), script(product("Cup")) + "<h1>Cup</h1>"])
def test_a_broken_block_does_not_hide_an_item_that_is_known_to_be_the_main_one(rest):
    page = script(BROKEN_KETTLE) + rest
    assert read(PRICE, page) == 5
    assert "broken" in failure(ListField(SchemaOrg("Product")), page).reason


def test_a_broken_block_fails_only_its_own_record():
    page = f"<li>{script(product())}<li>{script(BROKEN_KETTLE)}"
    assert failure(ListField(css="li", item=PRICE), page).path == "value[1]"


def test_a_template_is_not_part_of_the_page():
    inert = marked("{{name}}", 1) + script(product("Cup")) + "<p typeof=Product><b property=name>X"
    assert read(NAME, f"<template>{inert}</b></p></template>") is None
    assert read(NAME, f"<template shadowrootmode=open>{marked('Pot', 1)}</template>") == "Pot"


def test_rdfa():
    page = """<body vocab=https://schema.org/ prefix="s: http://schema.org/">
    <div vocab=http://other.example/ typeof=Product><b property=name>Cup</b></div>
    <div typeof=Product resource=#p><b property="foaf:name">Other</b><b property=s:name>Pot</b>
      <p property=offers typeof=Offer><b property=price content=5>five</b>
        <link property=availability href=https://schema.org/InStock></p>
      <p resource=#elsewhere><b property=sku>no</b></p><i property=brand resource=#b></i></div>
    <p typeof=Brand resource=#b><a property=name href=/acme>Acme</a></p>
    <p resource=#p><b property=color>red</b></p>"""
    paths = ("name", "offers.price", "offers.availability", "brand", "color", "sku")
    values = [read(TextField(SchemaOrg("Product", path), optional=True), page) for path in paths]
    assert values == ["Pot", "5", "https://schema.org/InStock", "Acme", "red", None]


def test_json_ld_as_the_whole_input():
    assert read(PRICE, product()) == 5
