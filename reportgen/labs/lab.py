"""All that the rest of reportgen knows of a lab. A lab's record imports no NumPy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from msgspec import Struct

from reportgen.exhibits import Subject
from reportgen.labs.common.judging import Register
from reportgen.settings.schema import Settings
from reportgen.worker import Worker

if TYPE_CHECKING:
    from reportgen.dataset.table import CleanTable

Published = dict[str, Any]  # the content of results.json


class Job(NamedTuple):
    """What a lab is run on. Its own table of settings is `settings.lab`."""

    table: "CleanTable"
    settings: Settings
    worker: Worker


class Work(NamedTuple):
    """What the lab of a student's own work is run on."""

    path: Path
    options: Any
    out: Path
    recall: Callable[[Any, str], bytes | None]  # what was remembered under this key and suffix
    remember: Callable[[Any, str, bytes], None]
    progress: Callable[[str], None]
    may_run: bool  # if not, a script that has no valid run gives its text alone


class Gathered(NamedTuple):
    results: Any
    code: dict[str, bytes]  # the files to hand in, the named one first
    read: list[Path]  # the files and folders that a script read


class Headline(NamedTuple):
    """What the terminal says of a build."""

    lines: Callable[[Published], list[str]]
    watched: dict[str, tuple[str, str]]  # results whose change is told, with their English and Chinese names
    topics: tuple[str, ...]  # those whose verdict is always shown
    unwelcome: tuple[str, ...]  # verdicts that are shown under any topic


class Lab(Struct, frozen=True):
    name: str
    target: Literal["number", "class", "none"]
    sample: str
    wording: tuple[str, ...]  # its folders under templates/labs, the most general first
    results: type[Any]
    run: str  # "module:function", from a Job to the results, or from Work to what is Gathered
    library: str  # the slow import that the second process starts with
    findings: Register
    offer: Callable[[Any, Published], Subject]
    headline: Headline
