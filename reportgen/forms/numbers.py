"""The numbers that headings and labs carry: 二、, (3), 1.2, Lab 4."""

import re
from typing import NamedTuple

from reportgen.forms.words import REMARK, tidy

_DIGITS = "〇一二三四五六七八九"
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")
_CHINESE = "[一二三四五六七八九十]{1,3}"
NUMERAL = rf"(?:\d{{1,2}}|{_CHINESE})"
_TYPED = re.compile(
    rf"\s*(?:第\s*{NUMERAL}\s*(?:[章节]|部分)[\s、:：]?|[(（]\s*(?:{NUMERAL}|[a-z])\s*[)）]、?"
    rf"|\d{{1,2}}(?:[.-]\d{{1,2}})+\.?|{NUMERAL}(?:\s*[、.．,，)）]|(?=\s+[^\s年月日]))"
    r"|(?i:part|section|chapter)\s+(?:\d{1,2}|[IVX]{1,4}|[A-Z])\b\s*[:.–—-]?(?=\s*\w)"
    r"|(?:[IVX]{1,4}|[A-Za-z])(?:[、)]|\.(?=\s))|[①-⑳•●◆■·])\s*"
)
_MARKS = re.compile(r"(?i)(?<=\S)[\s\[]+\d+ ?(marks?|points?|pts|分)\W*$")
_COUNTER = re.compile(rf"(?:\d+|{_CHINESE}|\b[IVX]+\b|\b[A-Za-z]\b)(?!.*\d)")


class Number(NamedTuple):
    text: str = ""

    @property
    def _counter(self) -> str:
        return found[0] if (found := _COUNTER.search(self.text)) else ""

    @property
    def value(self) -> int:
        """Of its last counter; 0 for a bullet or no number."""
        return value_of(self._counter)

    @property
    def shape(self) -> str:
        """The same for the numbers of one list."""
        return re.sub(
            r"\d+", "1", re.sub(r"[\s、.．,，:：]*$|\s", "", self.counting(1).replace("（", "("))
        ).replace("）", ")")

    def counting(self, value: int) -> str:
        """Another number of the same list."""
        return _COUNTER.sub(lambda found: numeral(value, found[0]), self.text, count=1)


def value_of(counter: str) -> int:
    if counter.isdecimal():
        return int(counter[:9])
    if counter in _ROMAN:
        return _ROMAN.index(counter) + 1
    if re.fullmatch("[A-Za-z]", counter):
        return ord(counter.lower()) - ord("a") + 1
    tens, ten, units = counter.rpartition("十")
    return (max(_DIGITS.find(tens), 1) * 10 if ten else 0) + max(_DIGITS.find(units), 0)


def numeral(value: int, like: str) -> str:
    """In the numerals of `like`."""
    if like in _ROMAN and 0 < value <= len(_ROMAN):
        return _ROMAN[value - 1]
    if re.fullmatch("[A-Za-z]", like) and 0 < value <= 26:
        return chr(ord("a" if like.islower() else "A") + value - 1)
    if re.fullmatch(_CHINESE, like) and 0 < value < 100:
        tens, units = divmod(value, 10)
        return (
            (_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_DIGITS[units] if units else "")
        )
    return str(value)


def lab_number(setting: str) -> int:
    """From "2", "二" or "Lab 2"; 0 if it holds none."""
    return value_of(found[0]) if (found := re.search(NUMERAL, setting)) else 0


def split_number(text: str) -> tuple[str, str]:
    """The typed number with the spaces around it, and the rest."""
    end = found.end() if (found := _TYPED.match(text)) else 0
    return text[:end], text[end:]


def core(label: str) -> str:
    """A label without its number, its remarks in brackets and its punctuation."""
    rest = _MARKS.sub("", split_number(label)[1])
    return tidy(REMARK.sub("", rest).strip() or rest).strip(" :：;；。.、*【】[]〖〗<>《》()（）")
