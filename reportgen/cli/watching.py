"""--watch. It polls the inputs, so a save during a build or on a network drive counts too."""

import contextlib
import signal
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

import click

from reportgen.cli.building import Builder
from reportgen.errors import UserError, say
from reportgen.project import PROJECT_FILE, Project
from reportgen.worker import lingering

PAUSE_SECONDS, SETTLING_SECONDS = 0.04, 0.02
PICTURES = ("*.png", "*.jpg", "*.jpeg", "*/*.png", "*/*.jpg", "*/*.jpeg")
Snapshot = dict[Path, tuple[int, int]]


def keep_building(builder: Builder) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    project = None
    with contextlib.suppress(KeyboardInterrupt), lingering():
        while True:
            with contextlib.suppress(UserError):  # after a bad edit, go on watching what was last known
                project = builder.project()
            built_from = snapshot(project, builder)
            try:
                builder.build()
            except UserError as error:
                click.echo(error, err=True)
            except click.Abort:
                raise
            except Exception:  # a half-saved file can upset a library; the next save may mend it
                traceback.print_exc()
            # What a script was first seen to read, and the pictures that it saved, are no change.
            built_from |= {
                path: state
                for path, state in snapshot(project, builder).items()
                if path in builder.read and (path not in built_from or path.suffix == ".png")
            }
            click.echo(say("Watching for changes. Ctrl+C stops.\n", "正在监视文件变化，按 Ctrl+C 停止。\n"))
            seen = built_from
            while (now := snapshot(project, builder)) == built_from or now != seen:
                seen = now  # a change must also have settled
                time.sleep(PAUSE_SECONDS if now == built_from else SETTLING_SECONDS)


def snapshot(project: Project | None, builder: Builder) -> Snapshot:
    state, out = {}, builder.out
    with contextlib.suppress(OSError):  # a folder may vanish while it is listed
        for path in (*watched(project), *builder.read):
            is_output = path.is_relative_to(out) and (
                out != Path.cwd() or path.parent.name in ("figures", ".cache")
            )
            if (
                not path.name.startswith((".", "~"))
                and path.is_file()
                and (not is_output or path.suffix != ".png")
            ):
                status = path.stat()
                state[path] = status.st_mtime_ns, status.st_size
    return state


def watched(project: Project | None) -> Iterator[Path]:
    folder = Path.cwd()
    yield folder / PROJECT_FILE
    yield from (folder / "notes").rglob("*")
    for pattern in (*PICTURES, "*/template.toml"):
        yield from folder.glob(pattern)
    if project:
        yield from project.inputs()
        yield from project.modules()
        for template in (template for template in project.pack.templates if not template.is_bundled):
            for pattern in ("template.toml", "zh/**/*", "en/**/*", *PICTURES):
                yield from template.folder.glob(pattern)
