"""What tells this installation from any other, so that nothing cached outlives an upgrade."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reportgen.files import PACKAGE

LIBRARIES = (
    *("numpy", "scipy", "pandas", "scikit_learn", "matplotlib", "pillow"),
    *("python_calamine", "chardet", "jinja2", "reportgen"),
)


@cache
def installation() -> str:
    """Our source and the libraries' versions. Their folder names give the versions without an import."""
    names = []
    for folder in filter(os.path.isdir, sys.path):
        with contextlib.suppress(OSError):
            names += [
                name
                for name in os.listdir(folder)
                if name.endswith("-info") and name.lower().split("-")[0] in LIBRARIES
            ]
    facts = f"{sys.version}{sys.platform}{sorted(set(names))}{sorted(stamps(PACKAGE))}"
    return hashlib.sha256(facts.encode()).hexdigest()


def stamps(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    """Of every module. Reading them all would take a twentieth of a rebuild."""
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.name not in ("__pycache__", "templates") and entry.is_dir():
            yield from stamps(entry.path)
