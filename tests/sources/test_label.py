from datetime import date
from decimal import Decimal

import lxml.html
import pytest
from helpers import document, failure, read

from structominer import (
    BoolField,
    DateField,
    DecimalField,
    Document,
    ElementField,
    HTMLField,
    IntField,
    Label,
    ListField,
    SchemaError,
    StructuredField,
    StructuredListField,
    TextField,
    URLField,
    parse,
)


def table(*rows):
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


# Each layout holds the colour, whose value is {}, and then the size.
LAYOUTS = [
    table("<th>Colour</th><td>{}</td>", "<th>Size</th><td>Large</td>"),
    table("<td>Colour</td><td>{}</td>", "<td>Size</td><td>Large</td>"),
    table("<td>Colour:</td><td>{}</td><td>Size:</td><td>Large</td>"),
    table("<th>Colour</th><td>{}</td><th>Size</th><td>Large</td>"),
    table("<td>Colour</td><td>:</td><td>{}</td>", "<td>Size</td><td>:</td><td>Large</td>"),
    table("<td><p><font><b><span>Colour</span></b></font></p></td><td>{}</td>", "<td>Size</td>"),
    table("<td><b>Colour:</b></td><td><b>{}</b></td>", "<td><b>Size:</b></td><td><b>L</b></td>"),
    table("<th><a href=/c>Colour</a></th><td>{}</td>", "<th>Size</th><td>Large</td>"),
    table("<th>Colour</th><th>Size</th>", "<td>{}</td><td>Large</td>"),
    table("<th>Size</th><th>Colour</th>", "<td>Large</td><td>{}</td>"),
    table("<td></td><th>Colour</th><th>Size</th>", "<th>Hat</th><td>{}</td><td>Large</td>"),
    table("<td><b>Colour</b></td><td><b>Size</b></td>", "<td>{}</td><td>Large</td>"),
    table("<td>Colour</td><td>Size</td><td>Fit</td>", "<td>{}</td><td>Large</td><td>Slim</td>"),
    table("<th colspan=2>Size</th><th>Colour</th>", "<td colspan=2>Large</td><td>{}</td>"),
    table("<th>Colour</th>", "<td>{}</td>", "<th>Size</th>", "<td>Large</td>"),
    table("<td><b>Colour:</b> {}</td><td><b>Size:</b> Large</td>"),
    table("<td>Colour: {}</td>", "<td>Size: Large</td>"),
    "<table><thead><tr><td>Colour<td>Size<tbody><tr><td>{}<td>Large</table>",
    "<dl><dt>Colour</dt><dd>{}</dd><dt>Size</dt><dd>Large</dd></dl>",
    "<dl><dt>Fit<dt>Colour<dd>{}<dt>Size<dd>Large</dl>",
    "<dl><dt>Colour <div class=tooltip><h4>Colour</h4><p>As dyed</p></div><dd>{}<dt>Size</dl>",
    table("<th>Colour<sup>1</sup></th><td>{}</td>", "<th>Size</th><td>Large</td>"),
    "<dl><div><dt>Colour:</dt><dd>{}</dd></div><div><dt>Size:</dt><dd>Large</dd></div></dl>",
    "<p><b>Colour:</b> {} <b>Size:</b> Large</p>",
    "<p><b>Colour:</b> {} | <b>Size:</b> Large</p>",
    "<p><b>Colour</b>: {}<br><b>Size</b>: Large</p>",
    "<p><b>Colour</b> {}<br><b>Size</b> Large</p>",
    "<p><b>Size</b> Large <b>Colour</b> {} <b>Fit</b> Slim</p>",
    "<p><b>Colour:</b><br>{}<br><b>Size:</b><br>Large</p>",
    "<p><b>Colour</b> - {}<br><b>Size</b> - Large</p>",
    "<p>Colour: {}<br>Size: Large</p>",
    "<p>Fit: Slim | Colour: {} | Size: Large</p>",
    "<p>Fit: Slim, Colour: {}, Size: Large</p>",
    "<pre>Fit: Slim\nColour: {}\nSize: Large</pre>",
    "<p>Colour: <b>{}</b> Size: <b>Large</b></p>",
    "<p>Size: <a href=/l>Large</a> Colour: <i>{}</i></p><p>Other</p>",
    "<p>Colour: {}</p><p>Size: Large</p>",
    "<p><b>Colour:</b></p><p>{}</p><p><b>Size:</b></p><p>Large</p>",
    "<p><b>Colour:</b> {}</p><p>In stock</p><p><b>Size:</b> Large</p>",
    "<ul><li><b>Colour:</b> {}</li><li><b>Size:</b> Large</li></ul>",
    "<ul><li><b>Colour:</b> {}</li><li>Washable</li><li>Made here</li></ul>",
    "<ul><li><span><span class=a-text-bold>Colour\n &rlm; : &lrm;</span> <span>{}</span></span>"
    "<li><span><span class=a-text-bold>Size\n &rlm; : &lrm;</span> <span>Large</span></span></ul>",
    "<ul><li><span>Colour</span><span>{}</span><li><span>Size</span><span>Large</span></ul>",
    "<div><span class=k>Colour</span><span class=v>{}</span><span class=k>Size</span>L</div>",
    "<div><div class=k>Colour</div><div class=v>{}</div><div class=k>Size</div><div class=v>L",
    "<div><div>Colour</div><div>{}</div><div>Size</div><div>Large</div></div>",
    "<div><div class=col>Colour</div><div class=col>{}</div></div><div><div class=col>Size</div>",
    "<div><div><div><p><span><b>Colour</b></span></p></div></div><div><p>{}</p></div></div><p>Size",
    "<div><div class=label>Colour</div><div class=label>Size</div></div>"
    "<div><div>{}</div><div>Large</div></div>",
    "<div class=odd><span class=k>Colour</span>{}</div><div class=even><span class=k>Size</span>L",
    "<div>Colour <span>{}</span></div><div>Size <span>Large</span></div>",
    "<h3>Colour</h3><p>{}</p><h3>Size</h3><p>Large</p>",
    "<h3>Colour</h3>{}<h3>Size</h3>Large",
    "<div><label>Colour</label> <span>{}</span></div><div><label>Size</label> <span>Large</span>",
    "<p><b>COLOUR&nbsp;：</b><!-- note --><script>x</script>{}</p><p><b>SIZE：</b>Large</p>",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_value(layout):
    assert read(TextField(Label("Colour")), layout.format("Deep red")) == "Deep red"


@pytest.mark.parametrize("empty", ["", " ", "&nbsp;"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_empty_value_is_missing(layout, empty):
    assert read(TextField(Label("Colour"), optional=True), layout.format(empty)) is None


@pytest.mark.parametrize(
    "page",
    [
        "<dl><dt>Colour</dt><dt>Size</dt><dd>Large</dd></dl>",
        table("<th>Colour</th>", "<th>Size</th><td>Large</td>"),
        table("<td>Colour:</td>", "<td>Size:</td>", "<td>Large</td>"),
        table("<td>Colour:</td><td>Size:</td><td>Large</td>"),
        table("<th>Colour</th><td></td><td>Other model's</td>"),
        table("<th colspan=2>Colour</th>", "<td>Size</td><td>Large</td>"),
        table("<th>Sort by</th><td>Colour</td><th>Size</th><td>Large</td>"),
        table("<th rowspan=2>A</th><th>Colour</th>", "<td>x</td><td>y</td>"),
        "<div><div class=k>Colour</div><div class=k>Size</div><div class=v>Large</div></div>",
        table("<th>Colour <small>of trim</small></th><td>Blue</td>"),
        "<p><b>Colour</b> (optional)</p>",
        "<p><b>Colour:</b> <b>Size</b> L</p>",
        "<p><i class=k>Colour:</i><i class=k>Size</i><i class=v>L</i></p>",
        table("<td class=k>Colour</td><td class=k>Size</td><td class=v>L</td>"),
        "<div><b>Colour:</b></div><footer>Copyright</footer>",
        "<p hidden><b>Colour:</b></p><p>In stock</p>",
        "<p><b>Colour:</b> Size: <b>L</b></p>",
        "<h3>Colour</h3><h3>Size</h3><p>Large</p>",
        "<ul><li><a href=/c>Colour</a></li><li><a href=/s>Size</a></li></ul>",
        "<ul><li>Colour</li><li>Size</li><li>Fit</li><li>Price</li></ul>",
        "<p>The <b>colour</b> is lovely.</p>",
        "<p><b>Colour:</b> Size: L</p>",
        "<p><b>Brand:</b> Hob<br><b>Colour:</b> Size: L</p>",
        "<p><b>Colour</b>: Farbe: rot</p>",
        "<p><label>Colour *</label><input></p><p><label>Size *</label><input></p>",
        "<p><label>Colour</label><textarea></textarea></p><p>Size</p>",
        "<p><b>Colour:</b> <input> <input type=submit value=Search></p>",
        "<p><b>Colour:</b></p><form><input type=search><button>Go</button></form>",
        "<h3>Colour</h3><p><input type=radio value=0><input type=radio value=1></p>",
        "<p><input type=checkbox><label>Colour</label></p><p><input type=checkbox><label>Size",
        "<p>Trim colour: Blue</p><p><b>Colour code:</b> 5</p>",
        "<p><b>Trim</b> colour: Blue</p>",
        "<p><b>3</b> Colour <b>7</b> Size</p>",
        "<div><p class=n>3<p class=c>Colour<p class=n>7<p class=c>Size</p><a>More</a></div>",
        "<label>Colour:</label><select><option>Red<option>Blue</select>",
        "<script>Colour: 5</script><!-- Colour: 6 --><title>Colour: 7</title><p>x",
    ],
)
def test_what_is_no_value_is_not_read(page):
    assert read(TextField(Label("Colour"), optional=True), page) is None


@pytest.mark.parametrize(
    "written", ["ISBN-13", "isbn 13:", "ISBN13 :", "ISBN‑13", "ISBN<i>-13</i>", "<i>ISBN</i>-13:"]
)
def test_spellings_of_a_label(written):
    page = f"<p><b>ISBN-10:</b> 1</p><p><b>{written}</b> 978</p>"
    assert read(TextField(Label("ISBN-13:")), page) == "978"


@pytest.mark.parametrize(
    ("label", "page", "value"),
    [
        ("Title", "<p><b>Title:</b> Dune: Messiah</p>", "Dune: Messiah"),
        ("Title", "<dl><dt>Title<dd>Dune: Messiah</dl>", "Dune: Messiah"),
        ("Title", "<p>Title: Dune: Messiah</p>", "Dune: Messiah"),
        ("Hours", "<p><b>Tel:</b> 1</p><p><b>Hours:</b> Mon-Fri: 9-5</p>", "Mon-Fri: 9-5"),
        ("Colour", "<p><b>Colour:</b> Red, Size: L</p>", "Red"),
        ("Price", "<p>Price: 34 (with sauna: 40)</p>", "34 (with sauna: 40)"),
        ("Price", "<dl><dt>Price<dd>$5 <input name=count> <button>Buy</button></dl>", "$5 Buy"),
        ("Price", "<p style='text-decoration:line-through'>Price: 9</p><p>Price: 7</p>", "7"),
        (
            "Title",
            "<p><b>Title:</b> Form, Style: A Guide<br><b>By:</b> A</p>",
            "Form, Style: A Guide",
        ),
        ("Colour", "<p><b>Colour:</b> -</p><p>In stock</p>", "-"),
        ("Colour", "<div><p><b>Colour:</b> <a>?</a></p><p>Red</p></div>", "Red"),
        ("ISBN-13", "<p>ISBN-13:9780306406157</p>", "9780306406157"),
        ("ISBN-10", "<p>ISBN-10:0-306-40615-2</p>", "0-306-40615-2"),
        ("ISBN", "<p>Dune (ISBN: 978) is out.</p>", "978"),
        ("Size", "<p>Fit:slim | Size:L | Colour:red</p>", "L"),
        ("Height, in cm", "<p>Height, in cm: 5</p>", "5"),
        ("Max. weight", "<p>Fit: slim, Max. weight: 5</p>", "5"),
        ("Price", "<p>Made here. Price: 5</p>", "5"),
        ("Area (m2)", table("<th>Area (m<sup>2</sup>)</th><td>5</td>"), "5"),
        ("Opens", "<p>Opens:<br>Mon 10:30<br>Tue 9:00</p>", "Mon 10:30 Tue 9:00"),
        ("Opens", "<p>Opens: 10:30</p>", "10:30"),
        ("Change", "<p><b>Change:</b> -5</p>", "-5"),
        ("Change", "<p><b>Change:</b> - 5</p>", "- 5"),
        ("By", "<p><b>By:</b> <a>Ann</a>, <a>Bo</a> and <b>Cy</b></p>", "Ann, Bo and Cy"),
        ("Address", "<p><b>Address:</b><br>1 High St<br>Ely<br><br>Other</p>", "1 High St Ely"),
        ("価格", "<p>価格：1,200円</p>", "1,200円"),
        ("Größe", "<p><b>GRÖßE</b> 5</p>", "5"),
        ("Price (excl. tax)", table("<th>Price (excl. tax)</th><td>5</td>"), "5"),
        ("Height", table("<td>Height</td><td>Weight</td>", "<td>2 m</td><td>90 kg</td>"), "2 m"),
        ("Price", "<h2>Price</h2><p>We match any.</p>" + table("<td>Price</td><td>5</td>"), "5"),
        ("Price", "<p hidden>Price: 1</p><p>Price: 2</p>", "2"),
        ("Price", "<p><del><b>Price:</b> 9</del></p><p><b>Price:</b> 7</p>", "7"),
        ("Price", "<p><s>Price: 9</s></p><p>Price: 7</p>", "7"),
        ("Price", "<div hidden><p>Price: 1</p></div>", "1"),
        ("SKU", table("<th>Fit</th><th>Slim</th>", "<th>SKU</th><th>A1</th>"), "A1"),
        ("Fans", "<div><p>1.2M</p><p>Fans</p></div><div><p>7</p><p>Posts</p></div>", "1.2M"),
        ("Fans", "<div><h2>Us</h2><p class=n>3<p>Fans<p class=n>7<p>Posts</div>", "3"),
        ("Posts", "<div><h2>Us</h2><p class=n>3<p>Fans<p class=n>7<p>Posts</div>", "7"),
        ("Phone", "<p><b>Phone:</b> 555 | <a href=/b>Book</a></p>", "555"),
        ("Tags", "<p><b>Tags:</b> <a href=/a>a</a> | <a href=/b>b</a></p>", "a | b"),
        ("Price", "<p><b>Price: $</b>20</p>", "$20"),
        ("Photo", "<p><span>Photo: Ann Lee</span>The harbour at dawn</p>", "Ann Lee"),
        ("Sauce", "<h4>Sauce:</h4><ul><li><input type=checkbox><label>▢</label> oil</ul>", "▢ oil"),
        ("By", "<p>By:<br><b>Ann</b></p>", "Ann"),
        ("By", "<p><b>By:</b> <b>Ann</b> <b>Year:</b> 1</p>", "Ann"),
        ("By", table("<td>By<td>Ann<td>edit", "<td>Pages<td>3<td>edit"), "Ann"),
        ("Change", "<p><b>Change</b> -<i>5</i></p>", "-5"),
        ("Name", "<label>Name</label> <input value=Ann>", "Ann"),
        ("Fit", "<p>Fit: slim, Screen size: L</p>", "slim"),
        ("Fit", "<p>Fit: slim, Screen Size: L, Colour: red</p>", "slim"),
        ("Place", "<p>Place: Austin, TX, Salary: 5</p>", "Austin, TX"),
        ("About", "<h2>About</h2><p>One.</p><p>Two.</p><h2>Care</h2><p>Wash.</p>", "One. Two."),
        ("About", "<div><h2>About</h2><p>One.</p><ul><li>a<li>b</ul></div><p>No</p>", "One. a b"),
        ("About", "<p><b>About:</b></p><p>One.</p><p>Two.</p><p><b>Care</b></p>", "One. Two."),
        ("Size", "<h3>Size</h3><p>L</p><p>Fit: slim</p>", "L"),
        ("Size", "<h3>Size</h3><p>L</p><p class=promotion>Buy now.</p>", "L"),
    ],
)
def test_values(label, page, value):
    assert read(TextField(Label(label)), page) == value


@pytest.mark.parametrize(
    "page",
    [
        "<p>Colour: dark red Screen size: 5</p>",
        "<p>Colour: red, dark blue Size: L</p>",
        "<p>Colour: Red, Navy Screen size: 5</p>",
        "<p><b>Colour:</b> Sleeve: long</p>",
        "<p><b>Colour :</b> rouge Taille : L</p>",
        "<p><b>Fit:</b> slim<br><b>Colour:</b> Red Size: L</p>",
    ],
)
@pytest.mark.parametrize("kind", [TextField, ListField])
def test_a_value_whose_end_is_in_doubt_is_an_error(page, kind):
    assert "the next label" in failure(kind(Label("Colour"), optional=True), page).reason


@pytest.mark.parametrize(
    "other",
    [
        "<aside><dl><dt>Price<dd>any</dl></aside>",
        "<div class=related-products><div><div><div><p>Price: 3</p></div></div></div></div>",
        "<div id=reviews><p><b>Price:</b> fair</p></div>",
    ],
)
@pytest.mark.parametrize(
    "own", ["<p>Price: 7</p>", table("<th>Price</th><th>Size</th>", "<td>7</td><td>L</td>")]
)
def test_a_single_value_comes_from_the_page_s_own_content(other, own):
    page = ("<p>Words</p>" * 500 + f"{other}<div>{own}</div>").encode()
    assert read(TextField(Label("Price")), page) == "7"


def test_a_label_in_a_footer_wins_over_a_weaker_one_and_counts_in_a_list():
    footer = "<footer><p>Phone: 555</p></footer>"
    assert read(TextField(Label("Phone")), f"<h2>Phone</h2><p>Call us.</p>{footer}") == "555"
    assert read(TextField(Label("Phone")), f"<p><label>Phone</label></p>{footer}") == "555"
    assert read(ListField(Label("Phone")), f"<p>Phone: 111</p>{footer}") == ["111", "555"]


def test_every_field_type():
    page = """<div lang=de><p><b>Price:</b> <del>9,00 €</del> 1.234 €<br><b>Pages:</b> 320<br>
    <b>Out:</b> <time datetime=2024-03-05>Tuesday</time><br><b>Site:</b> <a href=/x>Home</a> (new)
    <br><b>Bound:</b> yes<br><b>Note:</b> a &lt; <i>b</i></p>
    <dl><dt>Cover<dd><img src=c.png></dl>"""
    assert read(DecimalField(Label("Price")), page) == Decimal(1234)
    assert read(IntField(Label("Pages")), page) == 320
    assert read(DateField(Label("Out")), page) == date(2024, 3, 5)
    assert read(URLField(Label("Site")), page, url="https://a.org") == "https://a.org/x"
    assert read(URLField(Label("Cover")), page, url="https://a.org") == "https://a.org/c.png"
    assert read(BoolField(Label("Bound")), page) is True
    assert read(HTMLField(Label("Note"), inner=True), page) == "a &lt; <i>b</i>"
    assert read(ElementField(Label("Cover")), page).tag == "dd"


def test_lists():
    authors = ListField(Label("Author"))
    assert read(authors, "<dl><dt>Author<dd>Ann<dd>Bo<dt>Year<dd>1999</dl>") == ["Ann", "Bo"]
    assert read(authors, "<p>Author: Ann</p><p>Author: Bo</p>") == ["Ann", "Bo"]
    page = table("<th>Year</th><th>Author</th>", "<td>1</td><td>Ann</td>", "<td>2</td><td>Bo</td>")
    assert read(authors, page) == ["Ann", "Bo"]


def test_a_record_on_a_value():
    field = StructuredField(Label("By"), structure=dict(names=ListField(css="a")))
    assert read(field, "<p>By: <a>Ann</a>, <a>Bo</a><br><a>Cy</a>") == {"names": ["Ann", "Bo"]}


def test_a_part_of_an_element_leads_to_the_full_tree():
    children = dict(first=TextField(css="a"), title=TextField("/html//h1"))
    page = "<h1>Dune</h1><p id=credits><b>By:</b> <a>Ann</a> and Bo<br>1965</p>"
    doc = document(by=StructuredField(Label("By"), structure=children))(page)
    assert doc["by"] == {"first": "Ann", "title": "Dune"}
    assert doc("by").element is doc.tree.find(".//p")
    assert doc("by")("first").element is doc.tree.find(".//a")


def test_implied_bodies_beside_a_label_that_is_deeply_wrapped():
    page = "<p>Other</p>" * 500 + "<div>" * 7 + "Size:" + "</div>" * 6 + table("<td>3</td>")
    field = StructuredField(Label("Size"), structure=dict(n=IntField(css="tbody > tr > td")))
    assert read(field, page) == {"n": 3}


def test_a_label_never_reads_outside_its_record():
    field = StructuredListField(css="div", structure=dict(n=IntField(Label("No"), optional=True)))
    page = "<div><b>No:</b></div><div>7</div><div><b>No:</b> 8</div>"
    assert read(field, page) == [{"n": None}, {"n": None}, {"n": 8}]


def test_fallback():
    assert read(TextField([Label("EAN"), Label("ISBN")]), "<p>EAN:</p><p>ISBN: 9</p>") == "9"


def test_hints():
    page = "<p><b>Pages:</b></p><dl><dt>ISBN-13<dd>9</dl>"
    assert "'ISBN-13', 'Pages'" in failure(TextField(Label("ISBN")), page).hint
    assert "the label is there" in failure(TextField(Label("Pages")), page).hint


@pytest.mark.parametrize("label", ["", " : ", None, "word " * 40])
def test_a_label_needs_a_short_text(label):
    with pytest.raises(SchemaError):
        Label(label)


@pytest.mark.parametrize(
    ("label", "written"), [("Yayıncı", "YAYINCI"), ("isim", "İSİM"), ("Όγκος", "ΌΓΚΟΣ")]
)
def test_letter_case_does_not_count_in_any_script(label, written):
    class Book(Document):
        value = TextField(Label(label))

    assert Book(f"<dl><dt>{written}</dt><dd>Ace</dd></dl>")["value"] == "Ace"


def test_an_option_holds_no_label():
    assert read(TextField(Label("Size"), optional=True), "<option>Size<b>L</b></option>") is None


@pytest.mark.parametrize("label", ["Title", "Course"])
def test_a_colon_never_cuts_a_marked_value_in_silence(label):
    page = f"<p><b>{label}:</b> Form, Style: A Guide</p>"
    assert "the next label" in failure(TextField(Label(label)), page).reason


def test_definitions_that_lxml_has_nested():
    tree = lxml.html.document_fromstring("<dl><dt>By<dt>Author<dd>Ann<dd>Bo<dt>Year<dd>1999</dl>")
    assert read(ListField(Label("Author")), tree) == ["Ann", "Bo"]


def test_a_spelling_that_the_pruner_does_not_find_never_counts():
    field, page = TextField(Label("Größe"), optional=True), b"<p>a</p>" * 500 + b"<p>Gr&ouml;sse: 5"
    assert read(field, page) == read(field, parse(page))


@pytest.mark.parametrize(
    ("page", "value"),
    [
        ("<p><b>Size:</b> L | Sleeve: long</p>", "L"),
        ("<p><b>Size:</b> <a>L</a> Sleeve: <a>long</a></p>", "L"),
        ("<p><b>Size:</b> <b>10</b> cm</p>", "10 cm"),
        ("<p><b>Size:</b><br><b>10</b></p>", "10"),
        ("<p><b>Size:</b><br>L<br>Sleeve: long</p>", "L"),
        ("<p><b>Size:</b> urn:size:4</p>", "urn:size:4"),
        ("<p><b>Size:</b><br>urn:size:4</p>", "urn:size:4"),
        ("<p><b>Size:</b><br>Fit:slim</p>", None),
        ("<p><b>Size: 10</b><sup>2</sup></p>", "102"),
        ("<p><span>Size: L<br>Other</span>words</p>", "L"),
        ("<p>Size：L | Fit：slim</p>", "L"),
        ("<div><div>Size</div><div>:</div><div>L</div></div>", "L"),
        ("<div><b>Size:</b><h4>10 cm</h4></div>", "10 cm"),
        ("<div>Size:<h4>Care</h4></div>", None),
        ("<div>Size:<p>Fit: slim</p></div>", None),
        ("<div><p><b>Size:</b></p><p><b>Care</b></p></div>", None),
        ("<div><div>Size</div><div>Fit: slim</div></div>", None),
        ("<div><div class=name>Size</div><div class=name>Fit</div></div>", None),
        ("<div><h3>Fit</h3><p>A</p><h3>Size</h3><p>L</p><h3></h3></div>", "L"),
        ("<div><b>Size:</b><div><input type=radio checked><label>L</label></div></div>", "L"),
        (table("<td>Size</td><th>Fit</th><td>Slim</td>"), None),
        (table("<td><b>Size</b></td><td><b>10</b></td>", "<td>a</td><td>b</td>"), "10"),
        (table("<td><b>Size</b></td><td><b>10</b> cm</td>"), "10 cm"),
        (table("<td>Size:</td><td>Small: 10 cm</td>"), "Small: 10 cm"),
        (table("<td>Size:</td><td>Fit: slim</td><td>Cut: low</td>"), None),
        (table("<th>Size</th><th>Top 10</th>", "<td>L</td><td>no</td>"), "L"),
        (table("<th>Size</th><th>Top 10</th>", "<td colspan=2>Sold out</td>"), None),
        (table("<td>Size<td>Fit<td>Cut<td>Hem", "<td>10<td>slim<td>low<td>raw"), "10"),
        (table("<td>Size<td>L<td>Cut<td>low", "<td>Fit<td>slim<td>Hem<td>raw"), None),
        (table("<td>Size<td>10<td>cm", "<td>Weight<td>3<td>kg"), "10"),
        ("<table><thead><tr><th>A<th>B<tbody><tr><td>Size<td>L<tr><td>1<td>2</table>", "L"),
    ],
)
def test_layouts_that_look_like_others(page, value):
    assert read(TextField(Label("Size"), optional=True), page) == value
