"""The words that tell what a date is: in prose, in keys, and in the names of elements."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from structominer.dates.evidence import Label
from structominer.values.text import Element

_PUBLISHED = r"""publi[sckeé]|posted|written|created|released|filed|submitted|issued|\bdated?:?$
|veröffentl|erstellt|geschrieben|verfasst|gepostet|erschienen|eingestellt|\bdatum\b|publiziert
|(?:mitteilung|meldung|artikel|beitrag|nachricht|news|eintrag) vom|news of|noti[cz]ia del
|(?:article|communiqué) du
|mis en ligne|posté|écrit|créé|rédigé|paru le
|escrit|postado|creado|criado|\bfecha:?$|\bdata:?$|pubblicat|scritto|geplaatst|skrevet|skriven|julkaistu
|dodano|zveřejněn|vydáno|objavljen|közzét|megjelent|yayı[nm]|diterbitkan|diposting|đăng
|дата:?$|日期|日付|时间|時間|tarih|tanggal|публик|публік|размещен|δημοσι|نشر|انتشار|פורסם|प्रकाशित|প্রকাশ|เผยแพร่
|公開|投稿|掲載|配信|发布|發布|發佈|发表|發表|입력|등록|작성|게시"""
_UPDATED = r"""updat|modif|edited|revis|last (?:change|review)|reviewed(?: on|:)|aktualis|geändert|änderung
|bearbeitet|\bstand\b|mise? à jour|\bmàj\b|actuali[sz]|atualiz|editado|aggiorna|bijgewerkt|gewijzigd
|uppdater|opdater|oppdater|päivitetty|aktualiz|ažurir|frissít|módosít|güncelle|diperbarui|cập nhật
|обновл|оновл|измен|редакт|ενημερώ|ενημέρω|تحديث|روزرسانی|עודכן|अपडेट|আপডেট|更新|修改|수정|업데이트"""
_OTHER = r"""\bborn\b|\bdied\b|retrieved|accessed|archived|expire|deadline|\buntil\b|\bsince\b
|joined|registered|founded|\btoday\b|\bvalid|\bstarts?\b|\bends?\b|\bwhen ?:|geboren|abgerufen
|\bbis\b|\bseit\b|\bab\b|angemeldet|registriert|anmeld|generat|generiert|version|deliver|liefer|availab|\bheute\b|termin|frist|beginn|consulté|jusqu
|get it by|arriv|\bships\b|reviewed in \w+|livra|entrega|consegna|disponib|a partir|erhältlich
|depuis|aujourd|\bhoy\b|\bhasta\b|\bhoje\b|\boggi\b|сегодня|сьогодні"""
_PROSE = re.compile(
    f"(?P<updated>{_UPDATED})|(?P<published>{_PUBLISHED})|(?P<other>{_OTHER})".replace("\n", "")
)

_OTHER_REACH = 16
_LAST_WORD = re.compile(r"[\d:.,() -]{0,14}(?:um [\d:]+ )?(?:Uhr |tarihinde )?(\w{2,16})[.)]?")

_KEY_UPDATED = re.compile(r"modif|updat|lastmod|moddate|mod[_-]|revis|edited|changed")
_KEY_PUBLISHED = re.compile(
    r"pub|issued|creat|release|dcterms.available|posted|post[_-]?date|upload"
)
DATE_KEY_WORDS = (
    "date",
    "time",
    "datum",
    "publi",
    "available",
    "issued",
    "created",
    "modified",
    "lastmod",
    "revised",
)
_KEY_DATE = re.compile("|".join(DATE_KEY_WORDS))
_KEY_OTHER = re.compile(
    r"expir|valid|start|end(?:[_-]?(?:date|time)|$)|event|cache|copyright|birth|death|comment"
    r"|current|server|build|generat|render|request|image|video|zone|embargo|until|unpub|^republ|access"
    r"|publisher|public(?!a)|(?<!dcterms.)available|deliver|review|^bv"
)
STANDARD_KEYS = frozenset(
    {"article:published_time", "article:modified_time", "datepublished", "datemodified"}
)

# What the words in a class or id say of an element, by the reason that they give.
ROLES = {
    "date": r"(?<!vali)(?<!candi)(?<!up)date|datum|fecha|^time$|timestamp|pubtime|posttime|^zeit$"
    r"|^published|^posted|^created$|^updated?$|modified|lastmod",
    "byline": r"byline|meta|author|autor|submitted|info$|^details?$|credit|^stand$",
    "published": r"^published|^pub(?:lish(?:ing)?|lication)?(?:date|time)?$|^posted|^created$",
    "updated": r"^(?:last)?updated?$|modif|lastmod|^edited$",
    "in comments": r"comment(?!ary)|^reviews?$|^responses$|bewertung|kommentar|comentari"
    r"|^repl(?:y|ies)$|disqus|pingback|trackback",
    "in related content": r"related|recommend|teaser|popular|trending|similar|recent|latest|^more$"
    r"|promo|carousel|slider|ticker|^prev(?:ious)?$|^next$|suggest|ranking|^most"
    r"|verwandt|weitere|relacionad",
    "in a sidebar": r"sidebar|^aside$|^side$|^rail$|seitenleiste|^secondary$",
    "in navigation": r"^nav(?:i|bar|igation)?$|menu",
    "in a header": r"^header$|masthead|topbar|^top$|^kopf$",
    "in a footer": r"footer|^colophon$|copyright",
    "in a caption": r"caption",
    "in a figure or quotation": r"^tweet$|^citation$|^footnotes?$",
    "in a calendar or event": r"calendar|kalender|^events?$|^termine?$|veranstaltung|^archives$",
    "about a delivery": r"shipping|delivery|^delay$|versand|^liefer",
    "the page's clock": r"^today|^clock$|currentdate|currenttime|^heute$|weather|cookie|consent",
}
TAG_ROLES = {
    "time": "date",
    "address": "byline",
    "aside": "in a sidebar",
    "nav": "in navigation",
    "footer": "in a footer",
    "figcaption": "in a figure or quotation",
    "blockquote": "in a figure or quotation",
    "header": "in a header",
    "article": "in another article",
}
_ITEM_ROLES = {
    item: frozenset({role})
    for role, items in {
        "in comments": ("Comment", "UserComments", "Answer"),
        "in another item": ("Review", "VideoObject", "ImageObject", "Event", "Book", "Movie"),
    }.items()
    for item in items
}
_LANDMARKS = {"complementary": "aside", "navigation": "nav", "contentinfo": "footer"}
_SECTION_HEADINGS = re.compile(
    r"(?:\d+ |all |customer |reader |user |latest |recent |top )?"
    r"(?:(?P<comments>comments?|responses?|replies|reviews|kommentare?|antworten|commentaires?"
    r"|coment[aá]rios?|commenti|reacties|(?:kunden)?(?:bewertungen|rezensionen))(?:$| \(| to | zu )"
    r"|(?P<related>related|recommended|you (?:may|might)|more (?:from|on|stories|news|articles)"
    r"|read (?:more|next|also)|keep reading|see also|most (?:read|popular)|popular"
    r"|(?:latest|recent|other) (?:news|posts|articles|stories)|(?:ähnliche|verwandte|neueste) "
    r"|weitere (?:artikel|beiträge|meldungen|nachrichten)|mehr zum|das könnte|auch interessant"
    r"|(?:à|a) lire aussi|lire aussi|sur le même|te puede|leia também|leggi anche)"
    r"|(?P<events>(?:upcoming )?events$|termine$|veranstaltungen$))"
)
_SECTIONS = {
    "comments": "in comments",
    "related": "in related content",
    "events": "in a calendar or event",
}
SELF_REFERENCE = re.compile(
    r"\b(?:[Tt]his|[Dd]iese[rs]?|Der|Cet?|Cette|Est[ae]|Quest[oa]|Dit) (?i:entry|post|article|page"
    r"|story|beitrag|eintrag|artikel|seite|text|billet|entrada|art[ií]culo|articolo|bericht)\b"
)
_WHOLES = frozenset({"html", "body", "article", "main"})
REGIONS = frozenset(
    {"in another item", *ROLES, *TAG_ROLES.values()} - {"date", "byline", "published", "updated"}
)
_ROLE_PATTERNS = [(role, re.compile(pattern)) for role, pattern in ROLES.items()]
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Classes that describe a post's topics or state, and utility classes, say nothing of its role.
_SAYS_NO_ROLE = re.compile(
    r"(?:category|tag|status|has|no|with|is|text|bg|fa|icon|pointer)-|comments?-(?:open|closed)|.*(?:color|icon|font|\[)",
    re.IGNORECASE,
)


def label_before(words: str) -> str | None:
    """What the last telling word before a date calls it: published, updated or other."""
    label = None
    for word in _PROSE.finditer(words.lower()):
        if word.lastgroup != "other" or len(words) - word.end() < _OTHER_REACH:
            label = word.lastgroup
    return label


def label_after(words: str) -> str | None:
    """The same, in languages that end the line with it: "3月3日 更新", "am 3.3.2020 geändert"."""
    found = _LAST_WORD.fullmatch(words)
    word = found and _PROSE.search(found[1].lower())
    return word.lastgroup if word and word.lastgroup != "other" else None


@lru_cache(maxsize=4096)
def meaning_of_key(key: str) -> tuple[bool, Label]:
    """Whether a lower-case key names a date of the page, and which one."""
    if _KEY_OTHER.search(key) or not _KEY_DATE.search(key):
        return False, None
    if _KEY_UPDATED.search(key):
        return True, "updated"
    return True, "published" if _KEY_PUBLISHED.search(key) else None


def own_roles(element: Element) -> frozenset[str]:
    """What an element's tag, class and id say that it is."""
    get = element.get
    tag = _LANDMARKS.get(get("role", "")) or str(element.tag)
    roles = _roles(tag, get("class", "")[:500], get("id", "")[:100])
    item = get("itemtype") or get("itemprop", "").title()
    return roles | _ITEM_ROLES.get(item.rpartition("/")[2], frozenset()) if item else roles


def role_by_heading(element: Element) -> str | None:
    """What a section is, if its first heading says so: "3 comments", "You may also like"."""
    heading = next(element.iterchildren("h2", "h3"), None)
    if heading is None:
        return None
    words = " ".join("".join(islice(heading.itertext(), 8)).lower().split())
    found = _SECTION_HEADINGS.match(words)
    return _SECTIONS[found.lastgroup] if found and found.lastgroup else None


def roles_around(element: Element) -> frozenset[str]:
    """The roles of an element, its parent and its grandparent, short of the whole article."""
    roles: frozenset[str] = frozenset()
    node: Element | None = element
    for _ in range(3):
        if node is None or node.tag in _WHOLES:
            break
        roles |= own_roles(node)
        node = node.getparent()
    return roles


@lru_cache(maxsize=8192)
def _roles(tag: str, classes: str, name: str) -> frozenset[str]:
    by_tag = frozenset([TAG_ROLES[tag]] if tag in TAG_ROLES else ())
    return by_tag.union(*map(_roles_of_name, classes.split()), _roles_of_name(name))


@lru_cache(maxsize=16384)
def _roles_of_name(name: str) -> frozenset[str]:
    if _SAYS_NO_ROLE.match(name):
        return frozenset()
    words = _WORD.findall(name.replace("urrent-", "urrent").replace("top-bar", "topbar"))
    return frozenset().union(*map(_roles_of_word, words))


@lru_cache(maxsize=16384)
def _roles_of_word(word: str) -> frozenset[str]:
    return frozenset(role for role, pattern in _ROLE_PATTERNS if pattern.search(word.lower()))
