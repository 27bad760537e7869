"""Whether a document is open, where the system does not lock it: editors leave an owner file beside it."""

import contextlib
import sys
import time
from pathlib import Path


def owner_file(path: Path) -> Path | None:
    if sys.platform == "win32":  # an open file is locked there, so an owner file alone is a crash's
        return None
    # Word keeps to eight characters where it can: report1.docx has ~$eport1.docx.
    dropped = min(max(len(path.stem) - 6, 0), 2)
    for name in (f"~${path.name[dropped:]}", f"~${path.name}", f".~lock.{path.name}#"):
        with contextlib.suppress(OSError):
            owner = path.with_name(name)
            if owner.stat().st_mtime > _last_restart() and path.exists() and not _no_editor_runs():
                return owner
    return None


def _last_restart() -> float:
    """Both clocks count on during sleep, the first on Linux and the second on macOS."""
    return time.time() - time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _no_editor_runs() -> bool:
    """Known only on macOS. Word has no Linux version, so there its owner file is another machine's."""
    if sys.platform != "darwin":
        return False
    import subprocess

    editors = "Microsoft Word|Microsoft Excel|wps|soffice"
    return subprocess.run(["/usr/bin/pgrep", "-i", editors], capture_output=True).returncode == 1
