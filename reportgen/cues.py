"""What a template declares about a section, so that a school's form can find its place."""

from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec

from reportgen.errors import UserError
from reportgen.files import bundled
from reportgen.settings.toml import locate, read_toml

CUES_FILE = "sections.toml"
Stage = Literal[
    "abstract", "aim", "theory", "setup", "steps", "results", "discussion", "conclusion", "reflection",
    "references", "appendix",
]  # fmt: skip
STAGES: tuple[Stage, ...] = get_args(Stage)
Terms = str | tuple[str, ...]  # separated by commas, or listed


class Cues(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    stage: Stage | None = None  # a part has none: it follows its section
    headings: Terms = ""  # words that name it
    also: Terms = ""  # words of headings that suit it, where none names it
    asked: Terms = ""  # words by which a hint asks for it


def read_cues(path: Path) -> dict[str, Cues]:
    """`[results.trace]` and `["results.trace"]` are the same part."""
    cues = {}
    tables = list(read_toml(path).items())
    for key, table in tables:
        if isinstance(table, dict):
            tables += [(f"{key}.{name}", part) for name, part in table.items() if isinstance(part, dict)]
            table = {name: value for name, value in table.items() if not isinstance(value, dict)}
        try:
            if table != {}:
                cues[key] = msgspec.convert(table, Cues)
        except msgspec.ValidationError as error:
            stages = ", ".join(STAGES)
            raise UserError(
                f"[{key}]: {error}. A section takes headings, also, asked and a stage: {stages}.",
                f"[{key}] 有误（{error}）。每节可写 headings、also、asked 三组词和 stage：{stages}。",
            ).at(locate(path, key)) from None
    return cues


@cache
def standard_cues() -> dict[str, Cues]:
    """A form's heading is understood even where this report has no section for it."""
    return read_cues(bundled("templates") / "standard" / CUES_FILE)
