"""Whether a document is open. Editors put an owner file beside it, and only Windows also locks it."""

import contextlib
import sys
import time
from pathlib import Path


def owner_file(path: Path) -> Path | None:
    # Word keeps to eight characters where it can: report1.docx has ~$eport1.docx.
    dropped = min(max(len(path.stem) - 6, 0), 2)
    for name in (f"~${path.name[dropped:]}", f"~${path.name}", f".~lock.{path.name}#"):
        with contextlib.suppress(OSError):
            owner = path.with_name(name)
            if owner.exists() and path.exists() and not _is_left_by_a_crash(owner, path):
                return owner
    return None


def _is_left_by_a_crash(owner: Path, document: Path) -> bool:
    if sys.platform == "win32":
        try:
            document.open("r+b").close()
        except PermissionError:
            return False
        return True
    # Both clocks count on during sleep, the first on Linux and the second on macOS.
    running = time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
    return owner.stat().st_mtime < time.time() - running or _no_editor_runs()


def _no_editor_runs() -> bool:
    """Known only on macOS. Word has no Linux version, so there its owner file is another machine's."""
    if sys.platform != "darwin":
        return False
    import subprocess

    editors = "Microsoft Word|Microsoft Excel|wps|soffice"
    return subprocess.run(["/usr/bin/pgrep", "-i", editors], capture_output=True).returncode == 1
