"""The reports last written to an output folder, against which one that comes back edited is compared."""

import contextlib
from pathlib import Path
from typing import NamedTuple

import msgspec

from reportgen.store.cache import digest, file_digest
from reportgen.store.publishing import read_ledger, write_ledger
from reportgen.store.transaction import Transaction, exclusive

FOLDER = ".editions"
SPARE = 8  # beside those whose files are in the folder, for a copy that was edited elsewhere


class Edition(msgspec.Struct, frozen=True):
    """Both files are named by their digests."""

    written: str
    built: str  # the same report without the student's edits
    edits: str  # names the state of those edits


class Returned(NamedTuple):
    """A report of ours that has been saved since."""

    path: Path
    edition: Edition


class Editions:
    def __init__(self, out: Path) -> None:
        self._out, self._folder = out, out / FOLDER
        self.all = self._read()  # the latest first

    def _read(self) -> list[Edition]:
        try:
            return msgspec.json.decode((self._folder / "index.json").read_bytes(), type=list[Edition])
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            return []

    def content(self, name: str) -> bytes:
        if digest(content := (self._folder / Path(name).name).read_bytes()) != name:
            raise OSError(f"{name} is damaged")
        return content

    def returned(self) -> list[Returned]:
        """The one saved last comes last."""
        found = []
        for name, digests in read_ledger(self._out).items() if self.all else ():
            edition = next((each for each in self.all if each.written in digests), None)
            if edition and file_digest(self._out / name) not in (*digests, None):
                found.append(Returned(self._out / name, edition))
        return sorted(found, key=lambda each: each.path.stat().st_mtime_ns)

    def release(self, path: Path, content: bytes, is_kept: bool) -> None:
        """Lets a build replace this file. One that showed no edit is kept here, in case that was wrong."""
        with exclusive(self._out), Transaction(self._out) as transaction:
            if not is_kept:
                transaction.move(transaction.stage(content), self._folder / "last save.docx")
            ledger = read_ledger(self._out)
            ledger.setdefault(path.relative_to(self._out).as_posix(), []).append(digest(content))
            write_ledger(transaction, self._out, ledger)

    def keep(self, written: bytes, built: bytes, edits: str) -> None:
        name = digest(written)
        edition = Edition(name, name if built is written else digest(built), edits)
        files = {edition.written: written, edition.built: built}
        missing = {name: content for name, content in files.items() if not (self._folder / name).exists()}
        if self.all[:1] == [edition] and not missing:
            return
        # Publishing, which comes next, reports a folder that cannot be written.
        with contextlib.suppress(OSError), exclusive(self._out), Transaction(self._out) as transaction:
            in_place = {value for values in read_ledger(self._out).values() for value in values}
            earlier = [each for each in self._read() if each.written != edition.written]
            kept = [
                edition,
                *(each for n, each in enumerate(earlier) if n < SPARE or each.written in in_place),
            ]
            for name, content in (missing | {"index.json": msgspec.json.encode(kept)}).items():
                transaction.move(transaction.stage(content), self._folder / name)
            needed = {name for each in kept for name in (each.written, each.built)}
            for each in earlier:
                for name in {each.written, each.built} - needed:
                    (self._folder / Path(name).name).unlink(missing_ok=True)
