import pytest

from structominer import PageError
from structominer.tables import events, parse_csv

OTHER_CODE_PAGES = {
    "cp1250": "Łódź Kraków Gdańsk Częstochowa Wrocław Plzeň Třebíč Győr Kočevje Petrović Brăila",
    "iso8859-2": "Łódź Śląsk Dąbrowa Świnoujście Wąchock Grudziądz Oświęcim Elbląg",
    "cp1254": "İzmir Muğla Eskişehir Çankırı Diyarbakır Yılmaz Erdoğan Şanlıurfa",
    "cp1257": "Šiauliai Panevėžys Bērziņš Liepāja",
    "mac-roman": "Genève Orléans Sète café Béziers Besançon Nîmes Angoulême Périgueux Créteil",
    "cp850": "Müller Köln Zürich Göteborg Düsseldorf Jülich Gießen Märkte",
    "cp866": "Москва Казань Самара Пермь",
    "cp1251": "Москва Казань Київ София",
    "cp1253": "Αθήνα Πάτρα Ηράκλειο",
    "cp932": "東京都 大阪府 北海道",
    "cp949": "서울 부산 대구",
    "gb18030": "北京 上海 广州",
    "big5": "價格 臺北 數量",
}
WESTERN = """Genève España (£) it’s ÄÖÜ 20°C m² ½ 2¼oz Acme® 10–12 Ærø São Škoda Gößnitz
    Nicolò Zoë ¿Qué? „Gruß“ Guðmundsdóttir €12 nº “quoted” naïve café,£5 crème,£5,£6,£7
    Widget™""".split()  # noqa: SIM905
LONE_SIGNS = "£5 £m à m³ — 5µm £m,m³"
MAC_AND_DOS = "Genève Orléans café Besançon Müller Köln España José Zürich Émile Göteborg"
SINGLE_WORDS = [
    *OTHER_CODE_PAGES.items(),
    ("cp1252", "Tromsø è birmà œuf Cost£ Pokémon"),
    ("cp1252", LONE_SIGNS),
    ("cp1250", "Łukasz Ł. są Białystok"),
    ("mac-roman", f"{MAC_AND_DOS} São città"),
    ("cp850", f"{MAC_AND_DOS} città"),
]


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
    [(name, part) for name, text in SINGLE_WORDS for part in text.split()],
)
def test_one_word_is_read_right_or_refused(encoding, text):
    data = saved(text.split(), encoding)
    try:
        words = read(data)
    except PageError as error:
        assert "pass encoding=" in str(error)
        words = read(data, encoding=encoding)
    assert words == text.split()


def test_signs_open_among_western_words():
    words = [*WESTERN, *LONE_SIGNS.split()]
    assert read(saved(words, "cp1252")) == words


def test_a_long_column_of_prices_does_not_outweigh_the_words():
    words = ["Crème brûlée", "Müsli", *(f"£{number}.99" for number in range(1_000))]
    assert read(saved(words, "cp1252")) == words


def test_a_meta_tag_in_a_cell_declares_nothing():
    words = ["Müller <meta charset=windows-1251> Köln", "Düsseldorf"]
    assert read(saved(words, "cp1252")) == words


def test_a_no_break_space_after_a_number_is_no_letter():
    assert read(saved(["31\xa0kg"], "cp1252")) == ["31\xa0kg"]


def test_a_windows_quote_rules_out_the_iso_code_page():
    words = [*OTHER_CODE_PAGES["cp1250"].split(), "„Győr”"]
    assert read(saved(words, "cp1250")) == words


def test_accented_letters_in_latin_words_are_not_another_alphabet():
    with pytest.raises(PageError, match="'cp1252' reads 'Cassarà Giosuè'"):
        read(saved(["Giosuè", "Cassarà"], "cp1252"))


def test_the_refusal_shows_the_words_that_tell_code_pages_apart():
    towns = ["Wieluń", "Żagań", "Józef", "Michał", "Kraków", "Bolesław", "Toruń", "Łódź"]
    with pytest.raises(PageError, match=r"'iso8859-2' reads 'Łódź .*'cp1250' reads 'ŁódĽ "):
        read(saved(towns, "iso8859-2"))


def test_the_refusal_shows_how_each_code_page_reads():
    with pytest.raises(PageError, match=r"'cp1250' reads 'Gdańsk'.*'cp1252' reads 'Gdañsk'"):
        read(saved(["Gdańsk"], "cp1250"))


@pytest.mark.parametrize("counts", [(1, 1), (1, 50), (50, 1), (5_000, 1)])
@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "Genève"), ("cp1252", "£5"), ("cp1251", "Москва")]
)
def test_utf_8_mixed_with_a_code_page_is_refused(encoding, word, counts):
    with pytest.raises(PageError, match="mixes UTF-8"):
        read(saved([word] * counts[0], encoding) + saved([word] * counts[1], "utf-8"))
