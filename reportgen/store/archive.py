"""The one file to hand in."""

import io
from collections.abc import Iterable
from pathlib import Path

from reportgen.files import read_bytes


def zipped(files: dict[str, bytes], folder: Path, in_folder: Iterable[str]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (files | {name: read_bytes(folder / name) for name in in_folder}).items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # an ordinary file, on any system
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
