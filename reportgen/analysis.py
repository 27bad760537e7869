"""The lab's results: from the cache, or else computed. Only computing loads the heavy libraries."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec import structs

from reportgen.dataset.size import check_file
from reportgen.labs import FOR_TARGETS
from reportgen.labs.lab import Job, Work
from reportgen.project import Project
from reportgen.settings.paths import names_input, own_modules
from reportgen.store.cache import Cache, digest, file_digest, make_key
from reportgen.worker import Worker, call

if TYPE_CHECKING:
    from pandas import DataFrame

    from reportgen.dataset.table import CleanTable


class Entry(msgspec.Struct):
    results: msgspec.Raw
    digests: dict[str, str]  # of the cleaned table, by its path within the output folder


class HandIn(NamedTuple):
    """By path within the output folder."""

    code: dict[str, bytes]  # the script first
    digests: dict[str, str]  # of the table; if it is not among the code, the folder holds it already


class Analysis(NamedTuple):
    results: Any  # of the lab's own type
    hand_in: Callable[[], HandIn]  # slow for a large table, so it is left until the figures are being drawn
    read: Sequence[Path] = ()  # by a student's script


def analyse(
    project: Project,
    frame: "DataFrame | None",
    out: Path,
    cache: Cache,
    worker: Worker,
    progress: Callable[[str], None] = lambda stage: None,
) -> Analysis:
    if project.work:
        return gather(project, out, cache, progress)
    source = frame if frame is not None else Path(project.settings.data.path or "")
    protocol, table, checksum = protocol_key(project), None, None
    if not isinstance(source, Path):
        table = read_table(project, source)
        checksum = table.record.checksum
    elif not project.sample or source.exists():
        check_file(source)
        checksum = None if cache.is_empty() else file_digest(source)
    if stored := cache.get(make_key(protocol, checksum), ".json"):
        entry = msgspec.json.decode(stored, type=Entry)
        if all(file_digest(out / name) == value for name, value in entry.digests.items()):
            results = msgspec.json.decode(entry.results, type=project.lab.results)
            return Analysis(results, lambda: HandIn(scripts(project, results), entry.digests))

    worker.start(project.lab.library)
    progress("reading")
    from reportgen.labs.common import handin
    from reportgen.labs.common.running import run_lab

    table = table or read_table(project, source)
    progress("fitting")
    encoded = msgspec.json.encode(run_lab(project.lab, Job(table, project.settings, worker)))
    results = msgspec.json.decode(encoded, type=project.lab.results)
    # By the bytes that were read, in case the file was saved again meanwhile.
    is_generated = isinstance(source, Path) and not source.exists()
    key = make_key(protocol, None if is_generated else table.record.checksum)

    def hand_in() -> HandIn:
        name, content = f"code/{handin.table_name(table)}", handin.table_bytes(table)
        digests = {name: digest(content)}
        cache.put(key, ".json", msgspec.json.encode(Entry(msgspec.Raw(encoded), digests)))
        return HandIn(scripts(project, results) | {name: content}, digests)

    return Analysis(results, hand_in)


def gather(
    project: Project,
    out: Path,
    cache: Cache,
    progress: Callable[[str], None] = lambda stage: None,
    may_run: bool = True,
) -> Analysis:
    """A student's own script or notebook."""
    assert project.work
    work = Work(
        project.work,
        project.settings.lab,
        out,
        lambda key, suffix: cache.get(make_key(key), suffix),
        lambda key, suffix, content: cache.put(make_key(key), suffix, content),
        progress,
        may_run,
    )
    results, code, read = call(project.lab.run, (work,))
    return Analysis(results, lambda: HandIn({f"code/{name}": each for name, each in code.items()}, {}), read)


def read_table(project: Project, source: "Path | DataFrame") -> "CleanTable":
    from reportgen.dataset.loading import load_table

    return load_table(source, project.settings.data, project.settings.split, project.lab.target, *FOR_TARGETS)


def scripts(project: Project, results: Any) -> dict[str, bytes]:
    texts = {f"{project.lab.name}_lab.py": results.script} | results.own_files
    return {f"code/{name}": text.encode() for name, text in texts.items()}


def protocol_key(project: Project) -> str:
    """All that the results depend on, but for the table's content. A file counts by name and content."""
    settings = project.settings
    values = {"lab": project.lab.name, "own": [Path(own).name for own in project.own_code]}
    tables = {
        "data": settings.data,
        "split": settings.split,
        "descent": settings.descent,
        "predict": settings.predict,
        "options": settings.lab,
    }
    for table, struct in tables.items():
        for name, value in structs.asdict(struct).items():
            if (key := f"{table}.{name}") in ("data.description", "options.own"):
                continue
            if value and names_input(key):
                value = [Path(value).name, key == "data.path" or file_digest(Path(value))]
            values[key] = value
    return make_key(values, [(module.name, file_digest(module)) for module in own_modules(project.own_code)])
