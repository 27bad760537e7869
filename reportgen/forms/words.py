"""Text as a row of words, and the word lists and patterns of vocabulary.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from reportgen.cues import Terms

Words = tuple[str, ...]
LONGEST_TERM = 10
REMARK = re.compile(r"[(（][^()（）]*(?:[(（][^()（）]*[)）][^()（）]*)*[)）]")
_WORD = re.compile(r"[a-z]+|\d+|[^\W_]")


@cache
def bundled() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))


@cache
def _simplified() -> dict[int, str]:
    return {ord(pair[0]): pair[1] for pair in bundled()["simplified"].split()}


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """Chinese characters, numbers and singular English words."""
    return _split(_plain(text))


@lru_cache(maxsize=512)
def terms(listed: Terms) -> tuple[Words, ...]:
    text = listed if isinstance(listed, str) else ",".join(listed)
    return tuple(filter(None, map(_split, re.split("[,、]", _plain(text)))))


def _plain(text: str) -> str:
    plain = re.sub(
        r"['’/]s\b|\(s\)|[\u200b-\u200d\ufeff]", "", unicodedata.normalize("NFKC", text).lower()
    ).translate(_simplified())
    plain = re.sub(r"(?<=[a-z]) ?#", " no", plain).replace("&", " and ").replace("试验", "实验")
    return re.sub(r"(?<=[^\x00-\x7f目])的", "", plain)  # 模型的评价 is 模型评价


def _split(plain: str) -> Words:
    return tuple(
        _singular(word) if word[-1] == "s" and len(word) > 2 else word for word in _WORD.findall(plain)
    )


def _singular(word: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$", "", re.sub(r"ies$", "y", word)).removesuffix("s")


def segments(label: Words, known: Container[Words]) -> Iterator[Words]:
    """The known terms that cover most of a label, the longer first: 所在系部 is not 所在系 and 部."""
    covered, term_at = [0] * (len(label) + 1), {}
    for start in reversed(range(len(label))):
        covered[start] = covered[start + 1]
        for end in range(start + 1, min(len(label), start + LONGEST_TERM) + 1):
            if label[start:end] in known and end - start + covered[end] >= covered[start]:
                covered[start], term_at[start] = end - start + covered[end], label[start:end]
    start = 0
    while start < len(label):
        if term := term_at.get(start, ()):
            yield term
        start += len(term) or 1


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(bundled()["patterns"][name].replace("\n", ""), re.IGNORECASE)


def says(name: str, text: str) -> bool:
    return bool(pattern(name).search(text if text.isascii() else text.translate(_simplified())))


def has_chinese(text: str) -> bool:
    return any("一" <= character <= "鿿" for character in text)


def tidy(text: str) -> str:
    """On one line, and without the spaces that spread out Chinese characters."""
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", " ".join(text.split()))
