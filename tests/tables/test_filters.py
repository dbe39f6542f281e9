import pickle

import pytest

from structominer.tables import (
    and_check,
    events,
    filter_stream,
    ignore_error,
    not_check,
    or_check,
    parse_csv,
    parse_html,
    pass_event,
    promote_first_row,
    property_check,
    type_check,
)
from structominer.tables.events import Cell

DATA = b"name,n\nAnn,1\n"


def values(stream):
    return [event.value for event in stream if isinstance(event, Cell)]


def to_int(cell):
    return Cell.from_event(cell, value=int(cell.value))


def test_events_take_any_attribute():
    cell = Cell(value="1", event="x")
    changed = Cell.from_event(cell, value=1, unit="kg")
    assert changed.as_dict() == {"value": 1, "event": "x", "unit": "kg"}
    assert (cell.value, cell.get("unit", "none"), hasattr(cell, "unit")) == ("1", "none", False)
    assert events.StartRow(row_index=0) != events.EndRow(row_index=0)


def test_events_pickle_without_their_page():
    stream = list(parse_html("<table><tr><td>a</table>"))
    assert pickle.loads(pickle.dumps(stream)) == stream


def test_next_and_for_share_one_position():
    stream = parse_csv(DATA)
    assert next(stream) == events.StartContainer(name=None)
    assert len(list(stream)) == 11


def test_promote_first_row():
    assert list(promote_first_row(parse_csv(b"\n" + DATA)))[1:-1] == [
        events.StartTable(name=None, headers=["name", "n"]),
        events.StartRow(row_index=0),
        Cell(value="Ann", column_index=0, column_header="name"),
        Cell(value="1", column_index=1, column_header="n"),
        events.EndRow(row_index=0),
        events.EndTable(name=None),
    ]


def test_each_table_has_its_own_headers():
    page = "<table></table><table><tr><td>a</table><table><tr><td>b<tr><td>1<td>2</table>"
    stream = list(promote_first_row(parse_html(page)))
    assert [e.headers for e in stream if isinstance(e, events.StartTable)] == [[], ["a"], ["b"]]
    assert [e.column_header for e in stream if isinstance(e, Cell)] == ["b", None]


def test_errors_are_raised_or_handed_over():
    options = {"check": type_check(Cell), "pass_function": to_int, "fail_function": pass_event}
    with pytest.raises(ValueError, match="'name'"):
        list(filter_stream(parse_csv(DATA), **options))
    stream = filter_stream(parse_csv(DATA), error_function=ignore_error, **options)
    assert values(stream) == ["name", "n", "Ann", 1]


def test_a_function_gives_no_event_one_or_many():
    results = {"name": None, "n": Cell(value=1), "Ann": [Cell(value=2), Cell(value=3)], "1": ()}
    stream = filter_stream(parse_csv(DATA), type_check(Cell), lambda cell: results[cell.value])
    assert [event.value for event in stream] == [1, 2, 3]


def test_a_generator_that_fails_halfway_emits_nothing_twice():
    def twice(cell):
        yield cell
        yield to_int(cell)

    stream = filter_stream(parse_csv(DATA), type_check(Cell), twice, error_function=ignore_error)
    assert values(stream) == ["name", "n", "Ann", "1", 1]


def test_combinators():
    first, named = property_check(column_index=0), property_check(value="n")
    check = and_check(
        type_check(Cell), or_check(first, named), not_check(property_check(value="Ann"))
    )
    assert values(filter_stream(parse_csv(DATA), check)) == ["name", "n"]
