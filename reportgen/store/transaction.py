"""Moves files into a folder all together or not at all, one build at a time."""

import contextlib
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from reportgen.errors import UserError

WAIT_SECONDS = 120
STAGING = ".reportgen-staging"  # ours by its name, as the folder may be the user's own
# A virus scanner, an indexer or a sync client holds a new file for a moment, and Windows will not move it.
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


@contextlib.contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """The system releases the lock even when its holder is killed."""
    from filelock import FileLock, Timeout  # 6 ms, which a build that changes nothing is spared

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".reportgen-lock", timeout=WAIT_SECONDS):
            yield
    except Timeout:
        raise UserError(
            f"Another build is writing to {folder}. Let it finish, or use --out.",
            f"另一次生成正在写入 {folder}。请等它结束，或用 --out 换一个文件夹。",
        ) from None


def replace(source: Path, target: Path) -> None:
    for pause in PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    os.replace(source, target)


class Transaction:
    """New content is staged first, so a full disk changes nothing. Any exception undoes every move."""

    def __init__(self, folder: Path) -> None:
        self.staging = folder / STAGING
        self.moves: list[tuple[Path, Path]] = []
        self.files = 0

    def __enter__(self) -> "Transaction":
        shutil.rmtree(self.staging, ignore_errors=True)  # a killed build's
        self.staging.mkdir(exist_ok=True)
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        for source, target in reversed(self.moves) if failure else ():
            with contextlib.suppress(OSError):
                replace(target, source)
        shutil.rmtree(self.staging, ignore_errors=True)

    def spare(self) -> Path:
        self.files += 1
        path = self.staging / str(self.files)
        return self.spare() if path.exists() else path  # left by the last build, and still held

    def stage(self, content: bytes, durable: bool = False) -> Path:
        with (path := self.spare()).open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        return path

    def move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        self.moves.append((source, target))  # first, as an interrupt may come right after the move
        try:
            replace(source, target)
        except OSError:
            self.moves.pop()
            raise

    def remove(self, path: Path) -> None:
        self.move(path, self.spare())

    def overwrite(self, source: Path, target: Path, earlier: Path) -> None:
        """In one step, so that `target` is never absent. `earlier` is a staged copy of it to go back to."""
        self.moves.append((target, earlier))
        replace(source, target)
