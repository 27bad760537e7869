"""Results, figures and rendered text, keyed by the content that made them."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

import msgspec

from reportgen.installed import installation

KEPT = {".json": 8, ".png": 60}  # the most recently used entries


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def make_key(*inputs: Any) -> str:
    return digest(msgspec.json.encode([installation(), *inputs]))[:24]


class Cache:
    """An entry's name holds its key and its own digest, so a damaged entry is a miss."""

    def __init__(self, folder: Path, enabled: bool = True) -> None:
        self.folder, self.enabled = folder, enabled
        self.recalled: dict[str, dict[str, Any]] = {}

    def recall(self, *inputs: Any) -> dict[str, Any]:
        """Texts noted under these inputs before. `keep_recalled` stores what is added to them."""
        key = make_key(*inputs)
        self.recalled[key] = json.loads(self.get(key, ".json") or b"{}")
        return self.recalled[key]

    def keep_recalled(self) -> None:
        for key, texts in self.recalled.items():
            self.put(key, ".json", json.dumps(texts).encode())

    def is_empty(self) -> bool:
        return not (self.enabled and self.folder.is_dir())

    def entries(self, key: str, suffix: str) -> list[Path]:
        """Without `glob`, which would compile a pattern for each key."""
        names = os.listdir(self.folder)
        return [self.folder / name for name in names if name.startswith(f"{key}-") and name.endswith(suffix)]

    def get(self, key: str, suffix: str) -> bytes | None:
        with contextlib.suppress(OSError):
            for path in self.entries(key, suffix) if self.enabled else ():
                content = path.read_bytes()
                if path.stem == f"{key}-{digest(content)[:16]}":
                    path.touch()
                    return content
        return None

    def put(self, key: str, suffix: str, content: bytes) -> None:
        with contextlib.suppress(OSError):  # a cache that cannot be written only costs time
            self.folder.mkdir(parents=True, exist_ok=True)
            for older in self.entries(key, suffix):
                older.unlink()
            (self.folder / f"{key}-{digest(content)[:16]}{suffix}").write_bytes(content)
            entries = self.folder.glob(f"{'[0-9a-f]' * 24}-*{suffix}")
            for stale in sorted(entries, key=lambda path: -path.stat().st_mtime_ns)[KEPT[suffix] :]:
                stale.unlink()
