"""The examples in the documentation of templatemaker, which `Template` stands in for."""

import pytest

from structominer import NoMatch, Template

COLORS = [f"my favorite color is {color}" for color in ("blue", "violet", "purple")]
EVENTS = [
    '<p>My birthday is <span style="color: blue;">Dec. 11, 1954</span>.</p>',
    '<p>My wife\'s birthday is <span style="color: red;">Jan. 3, 1957</span>.</p>',
    '<p>Our wedding fell on <span style="color: green;">Sep. 24, 1982</span>.</p>',
]
NEW_EVENT = '<p>My sister\'s birthday is <span style="color: pink;">Jul. 12, 1952</span>.</p>'


def test_basic_api():
    t = Template()
    assert t.learn("<b>this and that</b>") is None
    assert t.as_text("!") == "<b>this and that</b>"
    assert t.learn("<b>alex and sue</b>") is True
    assert t.as_text("!") == "<b>! and !</b>"
    assert t.learn("<b>fine and dandy</b>") is False
    assert t.as_text("!") == "<b>! and !</b>"
    assert t.extract("<b>red and green</b>") == ("red", "green")
    assert t.extract("<b>django and stephane</b>") == ("django", "stephane")
    assert t.extract("<b> spacy  and <u>underlined</u></b>") == (" spacy ", "<u>underlined</u>")
    with pytest.raises(NoMatch):
        t.extract("this and that")
    text = "<b>red and green</b>"
    assert t.extract_dict(text, ("value1", "value2")) == {"value1": "red", "value2": "green"}
    assert t.extract_dict(text, ("value1", None)) == {"value1": "red"}
    assert t.extract_dict(text, (None, "value2")) == {"value2": "green"}


@pytest.mark.parametrize(
    ("tolerance", "samples", "results", "hole", "text"),
    [
        (0, ["123 and 456", "456 and 789"], [True], "!", "! and !"),
        (0, ["123 and 456", "456 and 789"], [True], "{{ var }}", "{{ var }} and {{ var }}"),
        (0, ["Yes!", "No!"], [True], "!", "!!"),
        (0, ["Yes!", "No!"], [True], "_", "_!"),
        (0, COLORS, [True, False], "!", "my favorite color is !l!e!"),
        (1, COLORS, [True, False], "!", "my favorite color is !"),
        # The original says True for the third sample, though it adds no hole.
        (5, EVENTS, [True, False], "!", '! <span style="color: !</span>.</p>'),
        (1, EVENTS, [True, False], "!", '<p>! <span style="color: !;">!. !, 19!</span>.</p>'),
    ],
)
def test_learning(tolerance, samples, results, hole, text):
    t = Template(tolerance=tolerance)
    assert [t.learn(sample) for sample in samples] == [None, *results]
    assert t.as_text(hole) == text


@pytest.mark.parametrize(
    ("tolerance", "values"),
    [
        (5, ("<p>My sister's birthday is", 'pink;">Jul. 12, 1952')),
        (1, ("My sister's birthday is", "pink", "Jul", "12", "52")),
    ],
)
def test_tolerance_decides_how_fine_the_values_are(tolerance, values):
    t = Template(tolerance)
    for sample in EVENTS:
        t.learn(sample)
    assert t.extract(NEW_EVENT) == values


def test_versions():
    t = Template()
    assert t.version == 0
    t.learn("My name is Paul.")
    assert t.version == 1
    assert t.learn("My name is Jonas.") is True
    assert t.version == 2
