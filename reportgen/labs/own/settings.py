"""The `[own]` settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    code: Literal["inline", "appendix", "none"] | None = None  # by default, inline among cells of text
    lines: Annotated[int, Meta(ge=0)] = 200  # the most of one output or table; 0 shortens nothing
    python: str | None = None
    arguments: list[str] = []
    input: list[str] = []
