"""Jinja tags typed in the form."""

import re

TAG = re.compile(r"\{%.*%\}|\{\{.*?\}\}", re.DOTALL)
SECTION = re.compile(r"""\{\{\s*section\s*\(\s*["']\s*([^"']+?)\s*["']\s*\)\s*\}\}""")
# What Word's autocorrect and a Chinese input method make of a tag's punctuation.
TYPED = str.maketrans("“”„‘’（）", '"""\'\'()')


def _straighten(tag: str) -> str:
    """Brackets inside a quoted name are the name's own."""
    pieces = re.split(r"""((?<=["“”'‘’])[^"“”'‘’]*[一-鿿][^"“”'‘’]*(?=["“”'‘’]))""", tag)
    return "".join(piece if index % 2 else piece.translate(TYPED) for index, piece in enumerate(pieces))


def source(tagged: str) -> str:
    """A stretch that TAG matched, as Jinja can read it. Text between statements stays as typed."""
    return re.sub(r"\{%.*?%\}|\{\{.*?\}\}", lambda tag: _straighten(tag[0]), tagged, flags=re.DOTALL)


def section_key(tagged: str) -> str | None:
    found = SECTION.fullmatch(source(tagged))
    return found[1] if found else None


def section_keys(text: str) -> tuple[str, ...]:
    return tuple(key for tag in TAG.findall(text) if (key := section_key(tag)))


def masked(text: str) -> str:
    """The same length, with nothing in the tags that could pass for a label or a blank."""
    return TAG.sub(lambda tag: "\ufffc" * len(tag[0]), text)
