"""The numbers that headings and labs carry: 二、, (3), 1.2, Lab 4."""

import re
from typing import NamedTuple

from reportgen.counters import CHINESE, numeral, value_of
from reportgen.forms.words import REMARK, tidy

NUMERAL = rf"(?:\d{{1,2}}|{CHINESE})"
_TYPED = re.compile(
    rf"\s*(?:第\s*{NUMERAL}\s*(?:[章节]|部分)[\s、:：]?|[(（]\s*(?:{NUMERAL}|[a-z])\s*[)）]、?"
    rf"|\d{{1,2}}(?:[.-]\d{{1,2}})+\.?|{NUMERAL}(?:\s*[、.．,，)）]|(?=\s+[^\s年月日]))"
    r"|(?i:part|section|chapter)\s+(?:\d{1,2}|[IVX]{1,4}|[A-Z])\b\s*[:.–—-]?(?=\s*\w)"
    r"|(?:[IVX]{1,4}|[A-Za-z])(?:[、)]|\.(?=\s))|[①-⑳•●◆■·])\s*"
)
_MARKS = re.compile(r"(?i)(?<=\S)[\s\[]+\d+ ?(marks?|points?|pts|分)\W*$")
_COUNTER = re.compile(rf"(?:\d+|{CHINESE}|\b[IVX]+\b|\b[A-Za-z]\b)(?!.*\d)")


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
