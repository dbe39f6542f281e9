import pytest

from structominer import PageError
from structominer.tables import events, parse_csv

OTHER_CODE_PAGES = {
    "cp1250": "Łódź Kraków Gdańsk Częstochowa Wrocław Białystok",
    "iso8859-2": "Łódź Śląsk Dąbrowa Świnoujście Wąchock Grudziądz Oświęcim Elbląg",
    "cp1257": "Šiauliai Panevėžys Bērziņš Liepāja",
    "cp866": "Москва Казань Самара Пермь",
    "cp1251": "Москва Казань Київ София",
    "cp1253": "Αθήνα Πάτρα Ηράκλειο",
    "cp932": "東京都 大阪府 北海道",
    "big5": "價格 臺北 數量",
}
WESTERN = """Genève España £5 (£) it’s à ÄÖÜ 20°C m² ½ Acme® 10–12 — Ærø São Gößnitz Nicolò Zoë
    ¿Qué? „Gruß“ Guðmundsdóttir €12 nº “quoted”""".split()  # noqa: SIM905
MAC_AND_DOS = "Genève Orléans café Besançon Müller Köln España José São Zürich città Émile Göteborg"
UNCLEAR = {
    "cp1252": "£m,m³ £m m³ 2¼oz Tromsø œuf Škoda 5µm naïve crème,£5,£6,£7",
    "cp1250": "Łukasz Ł. Wrocław Petrović",
    "cp1254": "İzmir Eskişehir Erdoğan Yılmaz",
    "cp949": "서울 부산 대구",
    "gb18030": "北京 上海 广州",
    "mac-roman": MAC_AND_DOS,
    "cp850": MAC_AND_DOS.replace("São ", ""),
}


def saved(words, encoding):
    return "".join(f"{word};1\r\n" for word in ["town", *words]).encode(encoding)


def read(data, **options):
    cells = [
        event.value
        for event in parse_csv(data, delimiter=";", **options)
        if isinstance(event, events.Cell)
    ]
    return cells[2::2]


@pytest.mark.parametrize("words", [*([word] for word in WESTERN), WESTERN], ids=" ".join)
def test_western_files_open(words):
    assert read(saved(words, "cp1252")) == words


@pytest.mark.parametrize(("encoding", "text"), OTHER_CODE_PAGES.items())
def test_a_few_words_tell_another_code_page(encoding, text):
    assert read(saved(text.split(), encoding)) == text.split()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [(name, part) for name, text in UNCLEAR.items() for part in text.split()],
)
def test_one_word_is_read_right_or_refused(encoding, text):
    data = saved(text.split(), encoding)
    try:
        words = read(data)
    except PageError as error:
        assert "pass encoding=" in str(error)
        words = read(data, encoding=encoding)
    assert words == text.split()


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_a_mac_or_dos_file_is_refused(encoding):
    with pytest.raises(PageError, match=f"{encoding!r} reads 'Genève"):
        read(saved(MAC_AND_DOS.split(), encoding))


def test_the_refusal_shows_how_each_code_page_reads():
    with pytest.raises(PageError, match=r" reads 'Kšln'.*'mac-roman' reads 'Köln'"):
        read(saved(["Köln"], "mac-roman"))


@pytest.mark.parametrize("counts", [(1, 1), (1, 50), (50, 1), (5_000, 1)])
@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "Genève"), ("cp1252", "£5"), ("cp1251", "Москва")]
)
def test_utf_8_mixed_with_a_code_page_is_refused(encoding, word, counts):
    with pytest.raises(PageError, match="mixes UTF-8"):
        read(saved([word] * counts[0], encoding) + saved([word] * counts[1], "utf-8"))
