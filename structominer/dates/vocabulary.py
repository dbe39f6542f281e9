"""The words and key names that say whether a date is a publication, an update or neither."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

from structominer.dates.evidence import DateLabel

_PUBLISHED = r"""publi[sckeé]|posted|written|created|released|filed|submitted|issued|\bdated?:?$
|veröffentl|erstellt|geschrieben|verfasst|gepostet|erschien|eingestellt|\bdatum\b|publiziert
|(?:mitteilung.{0,28}|information|meldung|artikel|beitrag|nachricht|news|eintrag) vom
|news of|noti[cz]ia del
|(?:article|communiqué) du|online seit|eingetragen|hinzugefügt|angelegt|\badded\b
|mis en ligne|posté|écrit|créé|rédigé|paru le
|escrit|postado|creado|criado|\bfecha:?$|\bdata:?$|pubblicat|scritto
|geplaatst|skrevet|skriven|julkaistu
|dodano|zveřejněn|vydáno|objavljen|közzét|megjelent|yayı[nm]|diterbitkan|diposting|đăng
|дата:?$|日期|日付|时间|時間|tarih|tanggal|публик|публік|размещен|δημοσι|نشر|انتشار|פורסם|प्रकाशित|প্রকাশ|เผยแพร่
|公開|投稿|掲載|配信|发布|發布|發佈|发表|發表|입력|등록|작성|게시"""
_UPDATED = r"""updat(?!es\b)|modif|edited|revis(?!ta|it)|last (?:change|review)|reviewed(?: on|:)
|(?:version|fassung)(?: vom|:$)|redaktionsschluss|überarbeit
|aktualis|geändert|verändert|(?<!ver)änderung
|bearbeitet|\bstand\b|mise? à jour|\bmàj\b|actuali[sz]|atualiz
|edita[dt]|editó|aggiorna|bijgewerkt|gewijzigd
|uppdater|opdater|oppdater|päivitetty|aktualiz|ažurir|frissít|módosít|güncelle|diperbarui|cập nhật
|обновл|оновл|измен|редакт|ενημερώ|ενημέρω|تحديث|روزرسانی|עודכן|अपडेट|আপডেট|更新|修改|수정|업데이트"""
_OTHER = r"""(?:©|copyright)\W*$|server time
|it is (?:currently|now)|current (?:time|date)|time now is|aktuelle zeit|es ist jetzt|nous sommes le
|hora actual|текущее время|users ever online|gleichzeitig online|\btoday\b|\bheute\b
|\bborn\b|\bdied\b|retrieved|accessed|archived|expire|deadline
|\buntil\b|\bsince\b
|\bmeeting\b|\breceived\b|\baccepted\b|joined|registered|founded|\bvalid
|(?:event|start|end|due|closing|birth) date|\bstarts?\b|\bends?\b
|\bw(?:he|an)n ?:|geboren|abgerufen
|\bbis\b|\bseit\b|\bab\b|angemeldet|registriert|anmeld|generat(?!ionen)|generiert|\bversion
|deliver|liefer(?!ant|kette)|availab|(?<!erscheinungs)termin(?!e\b|al)|frist(?!ig)|beginn(?!er)
|consulté|jusqu
|get it by|arriv|\bships\b|reviewed in \w+|livra|entrega|consegna|disponib|a partir|erhältlich
|depuis|aujourd|\bhoy\b|\bhasta\b|\bhoje\b|\boggi\b|сегодня|сьогодні"""
# This is a press release's own date, but in a shop or a review it is the product's.
_UNCLEAR = r"(?:release|launch) date"
_PROSE = re.compile(
    f"(?P<updated>{_UPDATED})|(?P<unclear>{_UNCLEAR})|(?P<published>{_PUBLISHED})"
    f"|(?P<other>{_OTHER})".replace("\n", "")
)

_END_OF_NAME = re.compile(r"(?<=\w )(?:Today|TODAY|Heute)\b")
_LEADS_ON = re.compile(r"(?!.*\d \w{4})[^|·•]{0,15}")
_LAST_WORD = re.compile(r"[\d:.,() -]{0,14}(?:um [\d:]+ )?(?:Uhr |tarihinde )?(\w{2,16})[.)]?")
_LABELS: dict[str | None, DateLabel] = {"published": "published", "updated": "updated"}

SELF_REFERENCE = re.compile(
    r"\b(?:[Tt]his|[Dd]iese[rs]?|Der|Cet?|Cette|Est[ae]|Quest[oa]|Dit) (?i:entry|post|article|page"
    r"|story|beitrag|eintrag|artikel|seite|text|billet|entrada|art[ií]culo|articolo|bericht"
    r"|document|dokument|policy|recipe|rezept|p[aá]gina)\b|^(?:Seite|Page|Pressemitteilung) "
    r"|^(?:Posted|Filed|Veröffentlicht|Publié|Publicado|Pubblicato) (?:in|under|unter|dans|en) "
)

DATE_KEY_WORDS = tuple(
    """date time datum publi available issued created modified lastmod revised posted edited changed
    fecha""".split()  # noqa: SIM905
)
_KEY_DATE = re.compile("|".join(DATE_KEY_WORDS))
_KEY_UPDATED = re.compile(r"modif|updat|lastmod|moddate|mod[_-]|revis|edited|changed")
_KEY_PUBLISHED = re.compile(
    r"pub|issued|creat|release|dcterms.available|posted|post[_-]?date|upload|erstell|plaats"
    r"|ffentlich|erschein"
)
_KEY_OTHER = re.compile(
    r"expir|valid|start|end(?:[_-]?(?:date|time)|$)|event|cache|copyright|birth|death|comment"
    r"|current|server|build|generat|render|request|image|video|zone|embargo|until|access"
    r"|unpub|^republ|publisher|public(?!a)|(?<!dcterms.)available|deliver|review|^bv"
)


@lru_cache(maxsize=4096)
def label_before(words: str) -> DateLabel | Literal["other"]:
    """The label that the last keyword before a date gives it."""
    group, words = None, _END_OF_NAME.sub("", words)
    for word in _PROSE.finditer(words.lower()):
        if word.lastgroup != "other" or _LEADS_ON.fullmatch(words, word.end()):
            group = word.lastgroup
    return "other" if group == "other" else _LABELS.get(group)


def label_after(words: str) -> DateLabel:
    """The label from a word after the date: "3月3日 更新", "am 3.3.2020 geändert"."""
    found = _LAST_WORD.fullmatch(words)
    word = found and _PROSE.search(found[1].lower())
    return _LABELS.get(word.lastgroup) if word else None


@lru_cache(maxsize=4096)
def meaning_of_key(key: str) -> tuple[bool, DateLabel]:
    """Whether a lower-case key names a date of the page, and which one."""
    if _KEY_OTHER.search(key) or not _KEY_DATE.search(key):
        return False, None
    if _KEY_UPDATED.search(key):
        return True, "updated"
    return True, "published" if _KEY_PUBLISHED.search(key) else None
