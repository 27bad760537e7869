"""The counters of headings and lists, in any numerals: 3, c, III, 三."""

import re

_DIGITS = "〇一二三四五六七八九"
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")
CHINESE = "[一二三四五六七八九十]{1,3}"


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
    if re.fullmatch(CHINESE, like) and 0 < value < 100:
        tens, units = divmod(value, 10)
        return (
            (_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_DIGITS[units] if units else "")
        )
    return str(value)
