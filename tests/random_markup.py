"""Seeded generators of tag soup, and of damage to real pages."""

TAGS = """a b i p p div div div span span li li ul ol dl dt dd table tr tr td td th tbody thead
    caption h1 h2 form font center option select pre template noscript section x-widget
    x-widget-two x-widget-six blockquote svg desc o:p""".split()  # noqa: SIM905
RARE_TAGS = """html head body frameset main plaintext noframes xmp iframe textarea title script
    style script style colgroup legend fieldset address u s menu listing h3 object button
    audio""".split()  # noqa: SIM905
RULED_TAGS = """a b font nobr p div li ul dl dd dt table tr td th tbody thead caption h1 h2 form
    button select option optgroup input hr br img svg math mi desc noscript object ruby rt rb
    body html head frameset x-y dialog section address meta""".split()  # noqa: SIM905
VOID_TAGS = ["br", "img", "meta", "link", "input", "hr", "base", "col", "wbr", "embed"]
ATTRIBUTES = "class class class id href lang hidden style data-long-name content".split()  # noqa: SIM905
WORDS = ["price", "Price", "sku", "a", "b-c", "größe", "Вес", "12", "2019", "fjord", "display:none"]
DISGUISED = [
    *["pr&#105;ce", "&#x70;rice", "&#80rice", "gr&ouml;&szlig;e", "gr&oumlße", "&fjlig;ord", "ſKu"],
    *["pri<b></b>ce", "pri<!---->ce", "pri</q>ce", "a&#32;price", "a&Tab;sku", "&#1042;ес", "ВЕС"],
    *[
        "PRİCE",
        "pr&imath;ce",
        "&amp;price",
        "&ltprice",
        "pri\xadce",
        "2&#48;19",
        "٢٠١٩",
        "display&colon;none",
        "1<i>2</i>",
    ],
]
ODDITIES = [
    *["<!-- c -->", "<!-->", "<!--->", "<!--", "-->", "--!>", "<!--!>", "<!x>", "<?y?>", "</>"],
    *[
        "<![CDATA[<p>]]>",
        "<!DOCTYPE html>",
        "</ p>",
        "</1>",
        "<",
        "< ",
        "<1",
        ">",
        "&",
        "&am",
        "p;",
    ],
    *[
        "\r\n",
        "\f",
        "\v",
        "\t",
        '"',
        "'",
        "=",
        "/",
        "&#32;",
        "&nbsp;",
        "\xa0",
        "\u2003",
        "\ufeff",
        "<é>",
        "</é>",
        "\0",
    ],
    *["<script><!--<script></script>--></script>", "<script>a<b</scripts></script >", "</script"],
    *["<script><!--<script>", "</script>", "</style>", "</body>", "</html>", "</head>", "<body>"],
    *["<body class=a hidden>", "<html lang=de id=a>"],
    *[
        "<title><b></title>",
        "<" + "n" * 99 + "a>",
        "</" + "n" * 99 + "b>",
        "<p/>",
        "<plaintext/>",
        "<a\vb>",
        "</br>",
        "</BR/>",
        "</br id=a>",
        "</br",
        "</bro>",
        "</p>",
        "\x01",
    ],
]
OPENINGS = [
    *["", "", "<body>", "<body class=a>", "<!DOCTYPE html>\n<html lang=de><head>", "<html>\n"],
    *["<html><head><title>price</title><meta id=a></head>\n<body lang=en>"] * 4,
    *["<title>a</title>", "<head></head><script>sku</script>", "<head><noscript>", "<head> price"],
]


def soup(rng, pieces=40):
    """A page in UTF-8, now and then invalid, whose tags are mostly but not always well nested."""
    wildness = rng.choice([0.02, 0.1, 0.3])
    page = "".join([rng.choice(OPENINGS), *_content(rng, pieces, wildness)]).encode()
    return damaged(rng, page) if rng.random() < wildness else page


def _content(rng, pieces, wildness):
    out, open_tags = [], []
    for _ in range(rng.randrange(pieces)):
        roll = rng.random()
        if rng.random() < wildness:
            out.append(_oddity(rng))
        elif roll < 0.4:
            open_tags.append(rng.choice(TAGS))
            out.append(_start_tag(rng, open_tags[-1], wildness))
        elif roll < 0.47:
            out.append(_start_tag(rng, rng.choice(VOID_TAGS), wildness))
        elif roll < 0.73 and open_tags:
            out.append(f"</{open_tags.pop()}>")
        else:
            out.append(_text(rng))
    return out


def thicket(rng):
    """A page of few names and words, on which most selectors made from it find something."""
    tags = rng.sample(TAGS, 4)
    words = rng.sample([*WORDS, *WORDS, *DISGUISED, *ODDITIES[:30]], 4)
    attributes = ["", "", "", " class=a", " class='b a'", " id=b", " hidden", " href=a lang=de"]

    def content(depth):
        for _ in range(rng.randint(1, 4)):
            if depth and rng.random() < 0.65:
                tag = rng.choice(rng.choice([*[tags] * 12, VOID_TAGS, ["script", "noscript"]]))
                yield f"<{tag}{rng.choice(attributes)}>"
                yield from content(depth - 1)
                yield f"</{tag}>" * (rng.random() < 0.95)
            else:
                yield rng.choice(words) + rng.choice(["", "", " ", "\n  "])

    return "".join(["<body>", *content(4), *content(3)]).encode()


def misnested(rng):
    """A short run of tags that have parsing rules of their own, in any order."""
    tags = rng.sample(RULED_TAGS, rng.randint(2, 7)) + rng.sample(TAGS[:9], rng.randint(0, 4))
    forms = ["<{}>", "<{}>", "<{}>", "</{}>", "</{}>", "<{}/>", "<{} type=hidden>", "x", " "]
    pieces = (rng.choice(forms).format(rng.choice(tags)) for _ in range(rng.randint(2, 22)))
    return rng.choice(["<head>", "<!doctype html>", "<body>", "<table><td>"]) + "".join(pieces)


def rearranged(rng):
    """A page with streamed segments and shadow roots, whose content a browser moves."""

    def content():
        return thicket(rng).removeprefix(b"<body>").decode() if rng.random() < 0.8 else ""

    out, stream = ["<html><body>"], []
    for number in range(rng.randint(1, 3)):
        rng.choice([out, out, stream]).append(
            f'{content()}<!--$?--><template id="B:{number}"></template>{content()}<!--/$-->'
            if rng.random() < 0.7
            else f"<div>{content() * rng.randrange(2)}<template shadowrootmode=open>"
            f"{content()}<slot></slot></template>{content()}</div>"
        )
        stream.append(f'<div hidden id="S:{number}">{content()}</div>')
        stream.append(f'<script>$RC("B:{number}","S:{number}")</script>')
    return "".join(out + stream).encode()


def deep_soup(rng):
    """A page that nests past the parser's limit, with soup at the levels that matter."""
    out, wildness = ["<body>"], rng.choice([0.01, 0.01, 0.2])
    for levels in rng.choice([(490, 15, 10, 490, 20), (500, 600, 600, 600), (995, 10, 5)]):
        out += [_nested(rng, levels), *_content(rng, 30, wildness)]
        out.append(rng.choice(["", "", "</div>" * 5, "</section>" * 20]))
    return "".join(out).encode()


def _nested(rng, levels):
    tags = rng.choice([["<div>"], ["<section>"], ["<b>"], ["<div>", "<li>"], ["<ul>", "<li>"]])
    return "".join(tags) * (levels // len(tags))


def damaged(rng, page):
    """The page with pieces cut out, cut off, repeated or put in."""
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(page) + 1)
        end = start + rng.choice([1, 3, 10, 100, 1000, len(page) // 5, len(page)])
        roll = rng.random()
        if roll < 0.6:
            page = page[:start] + page[end:]
        elif roll < 0.7:
            page = page[:end] + page[start:]
        else:
            page = page[:start] + rng.choice([_oddity(rng).encode(), b"\xe2\x80"]) + page[start:]
    return page


def _oddity(rng):
    tag = rng.choice(rng.choice([TAGS, RARE_TAGS]))
    ending = rng.choice([">", ">", " >", "/>", ' a=">">'])
    tags = [f"</{tag}{ending}", f"</{tag.upper()}>", _start_tag(rng, tag, 0.5)]
    return rng.choice([*tags, rng.choice(ODDITIES), rng.choice(ODDITIES)])


def _text(rng):
    words = [rng.choice(DISGUISED if rng.random() < 0.15 else WORDS) for _ in range(3)]
    return rng.choice([" ", " ", "", "\n", " and some more filler, "]).join(
        words[rng.randrange(3) :]
    )


def _start_tag(rng, tag, wildness):
    attributes = ""
    for name in rng.choices(ATTRIBUTES, k=rng.choice([0, 0, 1, 1, 2, 3])):
        form = ' {}="{}"'
        if rng.random() < wildness:
            name = rng.choice([name, name.upper()])
            odd_forms = [" {}='{}'", " {}={}", "\n{} = '{}'", '/{}="{}"', " {}", '{}="{}"', " {}="]
            form = rng.choice([*odd_forms, ' ={}="{}"', ' {}="{}>"', " {}/={}", " {}={}/"])
        attributes += form.format(name, _text(rng))
    is_odd = rng.random() < wildness
    return f"<{tag.title() if is_odd else tag}{attributes}{rng.choice(['/', ' ', ' /']) * is_odd}>"
