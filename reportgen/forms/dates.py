"""Dates as forms type them, whole or with pieces left open."""

import datetime
import re
from typing import Literal

Piece = Literal["year", "month", "day", "weekday"]
UNITS: dict[str, Piece] = {"年": "year", "月": "month", "日": "day"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_GAP = r"[\s\d_＿xX×*?？某〇○零一二三四五六七八九十]{0,40}"
CHINESE = re.compile(
    rf"(?P<year>{_GAP})年(?P<month>{_GAP})月(?:(?P<day>{_GAP})日(?:\s*(?:星期|周)(?P<weekday>{_GAP}))?)?"
)
_OPEN = re.compile(
    r"(?i)\s*(?:20\d?[\dx_]?|[ymdx_]*)[\s_]*([./-])[\s_ymdx]*\1[\s_ymdx]*|.*\d{4}\s*\.\s+\.\s*"
)
_TYPED = re.compile(rf"(?i)\d{{1,4}}[./-]\d\d?[./-]\d|\d\s*[年月]|\b({'|'.join(_MONTHS)})[a-z]*\b")


def is_open(text: str) -> bool:
    """Whether it is a date with a piece missing: "2017年 月 日", "202x.x.x", "dd/mm/yyyy"."""
    if found := CHINESE.search(text):
        pieces = (found[name] for name in UNITS.values() if found[name] is not None)
        return not all(re.fullmatch(r"[\s_]*[\d〇○零一二三四五六七八九十]+[\s_]*", piece) for piece in pieces)
    return bool(_OPEN.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_TYPED.search(text))


def parse(text: str) -> datetime.date | None:
    """Only where the text leaves no doubt about which number is which."""
    month = next((number for number, name in enumerate(_MONTHS, 1) if name in text.lower()), None)
    numbers = re.findall(r"\d+", text)
    if month and len(numbers) == 2:
        day, year = sorted(numbers, key=len)
        numbers = [year, str(month), day]
    try:
        return datetime.date(*map(int, numbers)) if len(numbers) == 3 and len(numbers[0]) == 4 else None
    except (ValueError, OverflowError):
        return None


def in_digits(text: str) -> str:
    if (date := parse(text)) is None:
        return ""
    return date.isoformat() if text.isascii() else f"{date.year}.{date.month}.{date.day}"


def piece_of(date: datetime.date, piece: Piece) -> str:
    return "一二三四五六日"[date.weekday()] if piece == "weekday" else str(getattr(date, piece))
