import pickle
from datetime import date
from decimal import Decimal

import pytest
from helpers import document, failure, read
from hypothesis import given
from hypothesis import strategies as st

from structominer import (
    DateField,
    DecimalField,
    Document,
    Hole,
    HTMLField,
    HTMLTemplate,
    IntField,
    ListField,
    NoMatch,
    SchemaError,
    Template,
    TemplateField,
    TextField,
    URLField,
    parse,
)
from structominer.templates.word_template import WordTemplate


def learned(samples, kind=Template):
    template = kind()
    for sample in samples:
        template.learn(sample)
    return template


@pytest.mark.parametrize(
    ("samples", "text", "values"),
    [
        (["Born in 1954.", "Born in 1957."], "Born in 2001.", ["2001"]),
        (["Now $1,299.00", "Now $1,399.00"], "Now $7.50", ["7.50"]),
        (["Now $1,299.00!", "Now $2,450.75!"], "Now $12,000,000!", ["12,000,000"]),
        (["Nur 1 299,00 €", "Nur 1 450,00 €"], "Nur 2 100,50 €", ["2 100,50"]),
        (["low: -5 C", "low: -7 C"], "low: 12 C", ["12"]),
        (["owes -$5", "owes -$7"], "owes -$3", ["-$3"]),
        (["avg .251", "avg .307"], "avg 1.000", ["1.000"]),
        (["2 items", "1 item"], "30 boxes", ["30", "boxes"]),
        (["by O'Neil", "by O'Hara"], "by Smith", ["Smith"]),
        (["by Jean-Luc", "by Jean-Paul"], "by Ann", ["Ann"]),
        (["SKU B00123", "SKU B00456"], "SKU X9", ["X9"]),
        (["user ann_1", "user ann_2"], "user bob", ["bob"]),
        (["On 2024-03-05 at 12:30", "On 2024-03-17 at 12:45"], "On 1/2/99 at 9", ["1/2/99", "9"]),
        (["Rated 4/5", "Rated 3/5"], "Rated 4.5/5", ["4.5"]),
        (["Score 3-1", "Score 2-0"], "Score 10-12", ["10", "12"]),
        (["red,up", "gold,it"], "1,299,x", ["1,299", "x"]),
        (["价格100元", "价格250元"], "价格75元", ["75"]),
        (["नाम: राम", "नाम: रीमा"], "नाम: सीता", ["सीता"]),
        (["at cafe\u0301s", "at cafe\u0301x"], "at home", ["home"]),
    ],
)
@pytest.mark.parametrize("given_as", ["samples", "template", "file"])
def test_holes_hold_whole_words_and_numbers(samples, text, values, given_as, tmp_path):
    learned(samples).save(tmp_path / "t.json")
    option = {
        "samples": {"samples": samples},
        "template": {"template": learned(samples)},
        "file": {"template": Template.load(tmp_path / "t.json")},
    }[given_as]
    field = TemplateField("//p", names=tuple("ab"[: len(values)]), **option)
    assert list(read(field, f"<p>{text}</p>").values()) == values


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("Born in 19{year}", "Born in 1952"),
        ("{a},{b}", "1,299.00"),
        ("${a}.00", "$1,299.00"),
        ("{a} {b}", "1 299"),
        ("low -{a}", "low -5"),
        ("un{a}", "unhappy"),
    ],
)
def test_a_cut_through_a_word_is_an_error(template, text):
    error = failure(TemplateField("//p", template=template), f"<p>{text}</p>")
    assert "cutting a word or number" in error.reason


WORDS = ["1952", "1957", "1,299.00", "1,399.50", "-5", "7", "cat", "cart", "O'Neil", "B52"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


@given(st.lists(SENTENCES, min_size=2, max_size=4), SENTENCES, st.integers(0, 3))
def test_no_value_is_part_of_a_word(samples, new, tolerance):
    template = WordTemplate.from_samples(samples, tolerance)
    values = [value for sample in samples for value in template.extract(sample)]
    try:
        values += template.extract(new)
    except NoMatch:
        assert new not in samples
    assert set(" ".join(values).split()) <= set(WORDS)


@given(st.lists(st.text("a1,.- '字\u0301", max_size=12), min_size=2, max_size=4))
def test_every_sample_fits_the_widened_template_and_its_written_form(samples):
    template = WordTemplate.from_samples(samples)
    names = [None] * (len(template.literals) - 1)
    for sample in samples:
        assert template.as_written(names).format(*template.extract(sample)) == sample


def test_a_written_template_may_part_a_number_from_its_unit():
    field = TemplateField("//p", template="{{{}}}  {hours}h {start}-{end}")
    assert read(field, "<p>{x} 2h Rome-Oslo</p>") == {"hours": "2", "start": "Rome", "end": "Oslo"}


class Post(Document):
    byline = TemplateField(
        css="p",
        template="By {author} on {day} ({comments} comments)",
        structure={"day": DateField(), "comments": IntField(), "link": URLField("a")},
    )

    @byline.preprocessor
    def _drop_label(value):
        return value.removeprefix("Opinion: ")

    @byline.author.postprocessor
    def _shout(value):
        return value.upper()


POST = '<p>Opinion: By <a href="/ann">Ann</a> on 5 March 2024 (1,204 comments)</p>'


def test_a_typed_record_with_processors_and_each_kind_of_access():
    post = Post(POST, url="https://example.org/")
    assert post["byline"] == {
        "author": "ANN",
        "day": date(2024, 3, 5),
        "comments": 1204,
        "link": "https://example.org/ann",
    }
    assert post("byline")("comments").value == 1204
    assert post("byline")("comments").element.tag == "p"
    assert isinstance(Post.byline.day, DateField)
    assert pickle.loads(pickle.dumps(post)) == post


def test_errors_name_the_hole_or_the_literal():
    (error,) = Post(POST.replace("1,204", "no"), strict=False).errors
    assert (error.path, error.raw) == ("byline.comments", "no")
    (error,) = Post(POST.replace(" on ", ", "), strict=False).errors
    assert error.path == "byline"
    assert "' on '" in error.reason
    assert "Ann, 5 March" in error.reason


def test_an_error_handler_gets_no_match():
    field = TemplateField("//p", template="By {author}", optional=True)
    field.error_handler(lambda value, exception: isinstance(exception, NoMatch))
    assert read(field, "<p>other</p>") is True
    assert read(field, "<i>other</i>") is None


def test_items_of_a_list_read_visible_text_in_the_language_around_them():
    item = TemplateField(
        samples=["Preis:\n 5", "Preis: 7"], names=["n"], structure={"n": DecimalField()}
    )
    page = '<ul lang="de"><li>Preis: <b>1.250</b></li></ul>'
    assert read(ListField("//li", item=item), page) == [{"n": 1250}]


def test_numbers_see_markup():
    field = TemplateField("//p", template="Now {now}, was {}", structure={"now": DecimalField()})
    assert read(field, "<p>Now $229<sup>99</sup>, was $3</p>") == {"now": Decimal("229.99")}
    error = failure(field, "<p>Now $229<sup>99</sup>, was <s>$3</s></p>")
    assert "tags stand between the digits" in error.reason


def test_holes_of_markup_are_read_as_the_tree_would_be():
    field = TemplateField(
        "//p",
        markup=True,
        template='<p><a href="{link}" data-kg="{kg}">{name}</a>{rest}</p>',
        structure={"link": URLField(), "kg": DecimalField(), "rest": HTMLField()},
    )
    page = '<html lang=de><p><a href="/?a&amp;b" data-kg="1.250">A &amp; <b>B</b></a><br></p>'
    assert read(field, page, url="https://example.org") == {
        "link": "https://example.org/?a&b",
        "kg": Decimal("1.25"),
        "name": "A & B",
        "rest": "<br>",
    }


def test_without_a_source_it_reads_the_page_as_it_came():
    page = "<P class=x>{0}</P>\n<script>{0}</script>\n".format
    template = learned([page(1954), page(1957)], HTMLTemplate)
    cls = document(found=TemplateField(template=template, names=["year"]), text=TextField("//p"))
    saved_on_windows = page(2001).replace("\n", "\r\n").encode("utf-8-sig")
    assert cls(saved_on_windows) == {"found": {"year": "2001"}, "text": "2001"}
    (error,) = cls(parse(page(2001)), strict=False).errors
    assert "only its tree" in error.reason


def test_holes_in_a_script_ignore_the_language_of_the_page():
    template = "<html lang=de><script>kg = {a}</script>{b}"
    field = TemplateField(template=template, structure={"a": DecimalField(), "b": DecimalField()})
    assert read(field, template.format(a="1.250", b="1.250")) == {"a": Decimal("1.25"), "b": 1250}


def test_hole_keeps_one_value_for_any_field():
    field = DecimalField("//p", pre=Hole("Now {price} (was {})"))
    assert read(field, "<p>Now $1,299.00 (was $1,500.00)</p>") == Decimal("1299")
    assert "does not start with 'Now '" in failure(field, "<p>Sold out</p>").reason
    with pytest.raises(SchemaError, match="one hole with a name"):
        Hole("{a} {b}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either template= or samples="),
        ({"samples": ["a 1", "a 2"]}, "name the holes"),
        ({"samples": ["a 1", "a 2"], "names": "n"}, "name the holes"),
        ({"samples": ["a 1"], "names": ["n"]}, "two texts or more"),
        ({"samples": ["in 1954", "in 1964"], "names": ["x", "y"]}, "1 holes.*2 names: 'in {}'"),
        ({"template": Template(), "names": ["n"]}, "two samples or more"),
        ({"template": "a {n}", "tolerance": 2}, "tolerance= goes with samples="),
        ({"template": "a {{n}}"}, "no hole has a name"),
        ({"template": "a {n"}, "bad template"),
        ({"template": "a {n:d}"}, "more than a name"),
        ({"template": "{a}{b}"}, "side by side"),
        ({"template": "a {n}", "structure": {"m": IntField()}}, "no 'm'; it has 'n'"),
    ],
)
def test_a_bad_definition_is_refused(options, message):
    with pytest.raises(SchemaError, match=message):
        TemplateField("//p", **options)


HOLE_TEXTS = ["", "Ann", "1,299", "229<sup>99</sup>", "<b>7</b>", "a&amp;b", "/p?a=1", "5.1.2020"]


@given(
    st.sampled_from(
        [TextField(), IntField(optional=True), DecimalField(), URLField(), DateField()]
    ),
    st.lists(st.sampled_from(["<li>", "<li>Other", *(f"<li>Got {t}; ok" for t in HOLE_TEXTS)])),
)
def test_a_list_gives_what_its_single_records_do(child, rows):
    found = []
    for post in ((), dict):
        item = TemplateField(template="Got {x}; {}", structure={"x": child}, post=post)
        one = document(rows=ListField(css="li", item=item))(
            "<ul lang=de>" + "".join(rows), strict=False
        )
        found.append((list(map(str, one.errors)), one.errors or one["rows"]))
    assert found[0][0] == found[1][0]
    assert found[0][0] or found[0] == found[1]


def test_a_hole_of_markup_may_not_run_out_of_its_attribute():
    field = TemplateField(css="a", template='<a href="{link}">Go</a>', markup=True)
    found = document(x=field)('<a href="/b" rel="me">Go</a>', strict=False)
    assert "past the end of the attribute href" in found.errors[0].reason


@pytest.mark.parametrize("rows", [1, 6])
@pytest.mark.parametrize(
    ("split", "expected"),
    [
        (None, None),
        ("first", {"title": "Stand", "author": "Me by King"}),
        ("last", {"title": "Stand by Me", "author": "King"}),
    ],
)
def test_a_literal_that_stands_twice_needs_split(rows, split, expected):
    books = ListField(css="p", item=TemplateField(template="{title} by {author}", split=split))
    page = "<p>Stand by Me by King</p>" + "<p>Emma by Austen</p>" * rows
    found = document(books=books)(page, strict=False)
    assert found["books"] == [expected] + [{"title": "Emma", "author": "Austen"}] * rows
    assert [error.path for error in found.errors] == ([] if split else ["books[0]"])


def test_a_literal_inside_a_number_or_an_unnamed_hole_is_no_second_place():
    field = TemplateField(css="p", template="{name},{price} {}")
    assert read(field, "<p>Tea,1,299 a b</p>") == {"name": "Tea", "price": "1,299"}


def test_an_unknown_split_is_refused():
    with pytest.raises(SchemaError, match="first"):
        TemplateField(template="{a} {b}", split="middle")


SCRAPS = st.lists(st.sampled_from([*"a1 ,-.$(\n", "by", "299"]), max_size=4).map("".join)


@given(st.lists(st.tuples(SCRAPS.filter(bool), SCRAPS), min_size=1, max_size=3), SCRAPS, SCRAPS)
def test_the_regex_for_columns_agrees_with_extract(pairs, first, last):
    template = WordTemplate([first, *(literal for literal, _ in pairs[1:]), last])
    text = first + "".join(literal + value for literal, value in pairs) + last
    try:
        expected = [(value,) for value in template.extract(text)]
    except NoMatch:
        with pytest.raises(NoMatch):
            template.extract_columns([text])
    else:
        assert template.extract_columns([text]) == expected
