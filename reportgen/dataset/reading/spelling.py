"""What one cell says: a number with its unit, a date, a missing value or a word."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# Spelt as pandas needs them, so that a column with these gaps is still parsed at full speed.
COMMON_GAPS = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "?")
GAPS = {gap.lower() for gap in COMMON_GAPS} | {
    *("n.a.", "n.a", "<na>", "nat", "#na", "\\n", "missing", "(null)", "??", "/", "\\", "*"),
    *(".", "..", "...", "-", "--", "---", "–", "—", "——", "−"),
    *("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
    *("缺失", "缺失值", "缺", "缺测", "空值", "暂无", "暂无数据", "无数据"),
}
# These are gaps among numbers, but categories among words.
GAPS_AMONG_NUMBERS = re.compile(r"none|nil|nd|n\.d\.|unknown|[-+]?inf(inity)?|无|空|不详|(未知|暂无).*", re.I)

CURRENCY = r"(?:US|HK|NT|[ACR])?[$¥€£₹₩₽]|RMB|CNY|USD|EUR|GBP|Rs\.?"
QUANTITY = re.compile(
    rf"(?:共|约|单价|总价)?(?P<sign>[-+]?) ?(?P<prefix>{CURRENCY})? ?(?P<late_sign>-?)"
    r"(?P<digits>[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*|[.,][0-9]+)(?P<power>[eEdD][-+][0-9]+|[eE][0-9]+)?"
    r" ?(?P<unit>(?:[^\W\d_]|[%‰°$¥€£₹₩₽/\"'])[^\d,;|\t]{0,14}(?:(?<=[ms^])[23])?)?\**"
)
# Accountants bracket a negative amount or put its sign last, and write a dash for zero.
NEGATIVE_AMOUNT = re.compile(rf"({CURRENCY})? ?(?:\((.*)\)|([0-9][0-9.,]*)-)")
ZERO_AMOUNT = re.compile(rf"({CURRENCY}) ?-")
# Exports wrap a value so that Excel leaves it as it is.
WRAPPED = re.compile(r"""="(.*)"|'([^']*)'|'([-\d.,]+)""")
# 1班 and 2nd name a group or a place; they measure nothing.
LABEL_SUFFIX = re.compile(r"st|nd|rd|th|[班组号类区型]")
UNAMBIGUOUS = re.compile(r"-?([0-9]+(?:([.,])(?:[0-9]{1,2}|[0-9]{4,}))?)")
WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}([, '’]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?")
WITH_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?")
WITHOUT_GROUPS = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|[oe]m?ber)?\.?"
CLOCK = r"\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?|\.\d\d\.\d\d) ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d{4}[-/m](?:0?[1-9]|1[0-2])|\d\d?/\d{4}"
    r"|\d{4}[- ]?q[1-4]|q[1-4][- ]?\d{4}|\d{8}t\d{6}z?|\d{2,4}年第?[\d一二三四]\d?季度"
    r"|\d+ days(?= \d)|\d{2,4}年\d\d?月份?(?:\d\d?日)?|\d\d?月\d\d?日"
    rf"|(?:[a-z]{{3,9}},? )?(?:\d\d?[- /]?{MONTH}(?:[- /,]*\d{{2,4}})?|{MONTH}[- /]\d{{1,4}}(?:,? \d{{4}})?)"
)
DATE = re.compile(rf"(?:{DAY})(?:[ t]*{CLOCK})?|{CLOCK}", re.I)


class Quantity(NamedTuple):
    with_point: float | None  # the value if the point is the decimal mark; None if it cannot be
    with_comma: float | None
    unit: str
    digits: str

    def value(self, decimal: str) -> float:
        """`decimal` settles only what can be read both ways."""
        if self.with_point is not None and (decimal == "." or self.with_comma is None):
            return self.with_point
        assert self.with_comma is not None
        return self.with_comma


def tidy(text: str) -> str:
    """Single plain spaces, composed accents, and no wrapping or anything invisible."""
    if text.startswith(("=", "'")) and (wrapped := WRAPPED.fullmatch(text)):
        text = "".join(wrapped.groups(""))
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join((text if text.isascii() else unicodedata.normalize("NFC", text)).split())


def narrow(text: str) -> str:
    """Full-width digits and signs as their ASCII twins."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")


def text_of(cell: object) -> str:
    if isinstance(cell, float):
        return "" if cell != cell else repr(float(cell)).removesuffix(".0")
    return "" if cell is None else tidy(str(cell))


def is_gap(text: str) -> bool:
    return narrow(text).lower() in GAPS


def is_date(text: str) -> bool:
    return len(text) < 50 and DATE.fullmatch(narrow(text)) is not None


def parse_quantity(text: str) -> Quantity | None:
    if plain := UNAMBIGUOUS.fullmatch(text):  # most numbers, at a third of the cost
        value, mark = float(text.replace(",", ".")), plain[2]
        return Quantity(None if mark == "," else value, None if mark == "." else value, "", plain[1])
    if len(text) >= 80 or re.search("[0-9][⁰¹²³⁴-⁹]", text):  # narrowed, 10³ would be 103
        return None
    text = narrow(text)
    if amount := NEGATIVE_AMOUNT.fullmatch(text):
        text = "-" + "".join(amount.groups(""))
    elif amount := ZERO_AMOUNT.fullmatch(text):
        text = amount[1] + "0"
    match = QUANTITY.fullmatch(text)
    if match is None:
        return None
    sign, prefix, late_sign, digits, power, unit = match.groups("")
    if LABEL_SUFFIX.fullmatch(unit):
        return None
    power = power.lower().replace("d", "e")
    factor = -1.0 if "-" in (sign, late_sign) else 1.0
    with_point, with_comma = (
        factor * float(digits.translate(WITHOUT_GROUPS[mark]) + power) if form.fullmatch(digits) else None
        for mark, form in ((".", WITH_POINT), (",", WITH_COMMA))
    )
    if with_point is None and with_comma is None:
        return None
    return Quantity(with_point, with_comma, prefix + unit.rstrip("*"), digits)


def decimal_mark(quantities: Iterable[Quantity | None], otherwise: str) -> str:
    """The mark used by most of the numbers that can be read only one way."""
    votes = sum((q.with_comma is None) - (q.with_point is None) for q in quantities if q)
    return otherwise if votes == 0 else "." if votes > 0 else ","
