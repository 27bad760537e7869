"""What results.json holds of a student's own work."""

from typing import Any, Literal

from msgspec import Struct

from reportgen.exhibits import Manuscript


class Program(Struct):
    file: str
    stem: str
    kind: Literal["script", "notebook"]
    language: str  # with its version, if that is known
    system: str  # empty for a notebook, which does not record it
    packages: list[str]  # those that it imports, with their versions if they are known
    listed: list[str]  # the files in the appendix
    figures: int
    tables: int


class Results(Struct):
    program: Program
    work: dict[str, Any]  # a script's variables
    plots: Manuscript  # all that is shown; like any lab's plots, it stays out of results.json
    own_files: dict[str, str]  # the code for the appendix, by file
