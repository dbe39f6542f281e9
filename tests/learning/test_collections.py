"""Lists and records."""

import json
from decimal import Decimal

import pytest

from structominer.learning import learn, to_source

MENU = "<ul class=menu><li>Home<li>Salt</ul>"


def items(markup, texts):
    return "".join(map(markup.format, texts))


@pytest.mark.parametrize(
    ("page", "item"),
    [
        ("<ul class=parts>{}</ul>", "<li>{}"),
        ("<ul class=parts>{}</ul>", "<li><i>▢</i> {}"),
        ("<ul class=parts>{}</ul>", "<li>▢ {}"),
        ("<p id=parts>{}</p>", "{}<br>"),
        ("<p><b>Parts:</b> {}</p><p><b>Tools:</b> <a>Pan</a></p>", "<a>{}</a> "),
        ("<h2>Parts</h2><ul>{}</ul><h2>Steps</h2><ul><li>Stir</ul>", "<li>{}"),
        ("<table id=t><tr><th>Name<th>Cost{}</table>", "<tr><td>{}<td>$1"),
        ("<ul class=parts><li class=head>Dough{}</ul>", "<li>{}"),
        ("<ul class=parts><li><h3>Dough</h3>{}<li class=ad>Buy</ul>", "<li>{}"),
    ],
)
def test_a_list_carries_over(transfer, page, item):
    shown, wanted = ["Salt", "Rye flour"], ["Egg", "Oil", "Sea salt"]
    example = MENU + page.format(items(item, shown)), shown
    assert transfer(example, to=MENU + page.format(items(item, wanted))) == wanted


@pytest.mark.parametrize(
    "page",
    [
        "<div class=parts>{}</div><ul><li>Stir</ul>",
        "<h2>Parts</h2>{}<h2>Steps</h2><ul><li>Stir</ul>",
    ],
)
@pytest.mark.parametrize("shown", [[["Rye", "Oil"]], [["Rye", "Oil"], ["Jam"]]])
def test_groups_under_headings_make_one_list(transfer, page, shown):
    def grouped(groups):
        lists = (f"<h3>For {g[0]}</h3><ul>{items('<li>{}', g)}</ul>" for g in groups)
        return MENU + page.format("".join(lists))

    example = grouped(shown), [item for group in shown for item in group]
    assert transfer(example, to=grouped([["A"], ["B", "C"], ["D"]])) == ["A", "B", "C", "D"]


def test_a_list_is_told_from_its_twins_by_position(transfer):
    page = (
        "<div><ul><li>a</ul></div><div><ul><li>b</ul><ul>{}</ul></div><div><ul></ul><ul><li>c</ul>"
    )
    assert transfer((page.format("<li>1<li>2"), ["1", "2"]), to=page.format("<li>3")) == ["3"]


@pytest.mark.parametrize("item", ["<li>{}</li>", "<a href=/t>{}</a> ", "<div><b>{}</b></div>"])
def test_a_list_of_one_is_not_mistaken_for_what_holds_it(transfer, item):
    page = "<div id=tags><ul class=tags>{}</ul></div>"
    example = page.format(item.format("Tea")), ["Tea"]
    assert transfer(example, to=page.format(items(item, "AB")), name="tags") == ["A", "B"]


@pytest.mark.parametrize("tag", ["li", "div class=review", "article"])
def test_nor_is_a_lone_record(transfer, tag):
    def render(records):
        closing = tag.split()[0]
        parts = (f"<{tag}><b>{r['who']}</b> <i>{r['stars']}</i></{closing}>" for r in records)
        return f"<section id=reviews><h2>Said</h2><ul>{''.join(parts)}</ul></section>"

    wanted = [{"who": "Cy", "stars": 1}, {"who": "Di", "stars": 4}]
    shown = [{"who": "Ann", "stars": 5}]
    assert transfer((render(shown), shown), to=render(wanted), name="reviews") == wanted


def test_a_list_of_numbers(transfer):
    example = "<p class=sizes><b>8 cm</b><b>10 cm</b></p>", [8, 10]
    assert transfer(example, to="<p class=sizes><b>1 cm</b></p>") == [1]


def test_a_list_written_in_one_text(transfer):
    page = "<p>Genres: {}</p>"
    example = page.format("Drama, Film noir"), ["Drama", "Film noir"]
    assert transfer(example, to=page.format("War, Epic, Crime")) == ["War", "Epic", "Crime"]


def test_a_list_whose_items_stand_apart(transfer):
    page = "<dl><dt>Maker<dd>{1}<dt>Size<dd>L<dt>Brand<dd>{0}</dl>"
    examples = [(page.format("Acme", "Acme Ltd"), ["Acme", "Acme Ltd"])]
    assert transfer(*examples, to=page.format("Zed", "Zed Inc")) == ["Zed", "Zed Inc"]
    examples.append((page.format("Bo", "Bo"), ["Bo"]))
    assert transfer(*examples, to=page.format("Zed", "Zed")) == ["Zed"]


def test_an_empty_list_rules_sources_out(transfer):
    page = "<div class=post>{}</div><div class=cloud><a class=tag>All</a></div>"
    examples = (page.format("<a class=tag>Tea</a>"), ["Tea"]), (page.format("x"), [])
    assert transfer(*examples, to=page.format("y")) == []


SHOWN = [{"who": "Ann", "stars": 5, "note": "Fine"}, {"who": "Bo", "stars": 3, "note": None}]
WANTED = [
    {"who": "Cy", "stars": 1, "note": None},
    {"who": "Di", "stars": 4, "note": "Loud"},
    {"who": "Ed", "stars": 4, "note": "Hot"},
]


@pytest.mark.parametrize(
    ("page", "record", "note"),
    [
        ("<ul>{}</ul>", "<li class=r><b>{who}</b><i class=s>{stars} stars</i>{note}", "<p>{}</p>"),
        (
            "<div id=r>{}</div>",
            "<div><h4>By {who}</h4><i data-n={stars}></i>{note}</div>",
            "<q>{}</q>",
        ),
        ("<div id=r>{}</div>", "<h4>{who}</h4><i>{stars}/5</i>{note}", "<p>{}</p>"),
        (
            "<table><tr><th>Who<th>Stars<th>Note{}</table>",
            "<tr><td>{who}<td>{stars}<td>{note}",
            "{}",
        ),
        ("<table id=r>{}</table>", "<tr><td>{who}<td>{stars}<td>{note}", "{}"),
        ("<ol id=r><li class=ad>Buy{}</ol>", "<li><b>{who}</b> <i>{stars}</i>{note}", "<p>{}</p>"),
    ],
)
def test_records_carry_over(transfer, page, record, note):
    def render(records):
        filled = ({**r, "note": note.format(r["note"]) if r["note"] else ""} for r in records)
        return MENU + page.format("".join(record.format(**r) for r in filled))

    assert transfer((render(SHOWN), SHOWN), to=render(WANTED)) == WANTED


def test_a_table_is_read_by_its_headers(transfer):
    example = "<table><tr><th>Team<th>Won<th>Lost<tr><td>A<td>3<td>1<tr><td>B<td>2<td>4</table>"
    moved = "<table><tr><th>Lost<th>Team<th>Won<tr><td>7<td>C<td>9</table>"
    rows = [{"team": "A", "won": 3}, {"team": "B", "won": 2}]
    assert transfer((example, rows), to=moved) == [{"team": "C", "won": 9}]


@pytest.mark.parametrize(
    "script",
    [
        '<script type="application/ld+json">{{"@type": "Product", "review": {}}}</script>',
        '<script id="state" type="application/json">{{"page": {{"all reviews": {}}}}}</script>',
    ],
)
def test_records_in_embedded_data(transfer, script):
    def render(records):
        data = [
            {"by": {"name": r["who"]}, "rating": r["stars"], "text": r["note"]} for r in records
        ]
        return script.format(json.dumps(data))

    assert transfer((render(SHOWN), SHOWN), to=render(WANTED)) == WANTED


@pytest.mark.parametrize("group", ["<section>{}</section>", "{}"])
def test_groups_as_records_and_as_lists(transfer, group):
    def render(groups):
        parts = (f"<h3>{g['name']}</h3><ul>{items('<li>{}', g['items'])}</ul>" for g in groups)
        return f"{MENU}<div id=parts>{items(group, parts)}</div>"

    shown = [{"name": "Dough", "items": ["Rye", "Oil"]}, {"name": "Top", "items": ["Jam"]}]
    wanted = [{"name": "Soup", "items": ["Leek", "Kale", "Miso"]}]
    assert transfer((render(shown), shown), to=render(wanted)) == wanted
    nested = [g["items"] for g in shown]
    assert transfer((render(shown), nested), to=render(wanted)) == [wanted[0]["items"]]


def test_one_record_may_be_optional():
    page = "<h1>Pan</h1><div class=seller><a href={}>{}</a><b>£{}</b></div>"
    seller = {"name": "Ann", "url": "/ann", "fee": Decimal("1.5")}
    cls = learn(
        [
            (page.format("/ann", "Ann", "1.50"), {"seller": seller}),
            ("<h1>Pot</h1>", {"seller": None}),
        ]
    )
    assert cls(page.format("/bo", "Bo", 2))["seller"] == {"name": "Bo", "url": "/bo", "fee": 2}
    assert cls("<h1>Cup</h1>")["seller"] is None
    assert 'css=".seller"' in to_source(cls)


@pytest.mark.parametrize("given", [dict, json.dumps])
def test_a_page_may_be_json(given):
    books = [{"name": "Dune", "pages": 412}, {"name": "Emma", "pages": 474}]
    page = given({"shop": {"name": "Books Ltd"}, "hits": books})
    cls = learn([(page, {"seller": "Books Ltd", "books": [{"title": "Dune", "pages": 412}, ...]})])
    assert 'seller = TextField(JSON("shop.name"))' in to_source(cls)
    assert cls(page)["books"][1] == {"title": "Emma", "pages": 474}
