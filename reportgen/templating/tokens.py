"""Maths, figures and references pass through Jinja and Markdown as tokens: inert text spelling a request."""

import re
from typing import Any

import msgspec

from reportgen.templating.literal import CLOSE, OPEN, Markdown, as_tex, show

TOKEN = re.compile(f"{OPEN}([0-9a-f]+){CLOSE}")


def token(kind: str, *details: Any) -> Markdown:
    return Markdown(f"{OPEN}{msgspec.json.encode([kind, *details]).hex()}{CLOSE}")


def request(digits: str) -> list[Any]:
    """The kind and the details, from what TOKEN captures."""
    return msgspec.json.decode(bytes.fromhex(digits))


def formula(pieces: list[str], origin: str, displayed: bool, label: str, *values: Any) -> Markdown:
    """`pieces` is the TeX around the live values."""
    live = "".join(f"{piece}{{{as_tex(value)}}}" for piece, value in zip(pieces, values, strict=False))
    return token("formula", (live + pieces[-1]).strip(), str(origin), bool(displayed), str(label))


def as_text(text: str, around_maths: str = "") -> str:
    """For a place that holds text alone: maths as its TeX, and no other token.

    Code, which gives `around_maths`, also gets its tags back.
    """

    def spell(found: re.Match[str]) -> str:
        kind, *details = request(found[1])
        if kind == "tag" and around_maths:
            return details[0]
        return f"{around_maths}{details[0]}{around_maths}" if kind == "formula" else ""

    return show(TOKEN.sub(spell, text))
