"""The project's edits/ folder. An edit is stored as the two files that it lies between; see docs/edits.md."""

import time
from pathlib import Path

import msgspec
from msgspec import Struct

from reportgen.errors import UserError
from reportgen.files import read_bytes
from reportgen.store.cache import digest
from reportgen.store.publishing import unused
from reportgen.store.transaction import Transaction, exclusive

FOLDER, INDEX = "edits", "edits.json"
FORMAT = 1


class Layer(Struct):
    """Paths are within the folder."""

    base: str
    saved: str
    origin: str  # the file that the student opened: its name and the digest that it was written with
    digest: str  # of the saved file
    discarded: list[str] = []  # the names of edits


class Index(Struct):
    format: int = FORMAT
    layers: list[
        Layer
    ] = []  # carried in this order; more than one only if two copies were edited side by side
    dismissed: list[str] = []  # lines of the comments that the student deleted
    merged: list[Layer] = []  # every one so far


class _Version(Struct):
    format: int


def has_edits(project: Path) -> bool:
    return (project / FOLDER / INDEX).exists()


class Journal:
    def __init__(self, project: Path) -> None:
        self.folder = project / FOLDER
        self.index = self._read() if has_edits(project) else Index()
        self._unwritten: dict[str, bytes] = {}

    def _read(self) -> Index:
        content = read_bytes(path := self.folder / INDEX)
        try:
            if msgspec.json.decode(content, type=_Version).format > FORMAT:
                raise UserError(
                    f"{path} was written by a later version of reportgen. Upgrade it.",
                    f"{path} 由更新版本的 reportgen 写入，请升级后再试。",
                )
            return msgspec.json.decode(content, type=Index)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UserError(
                f"{path} is damaged ({error}). Restore it, or delete it to build without your edits "
                f"from Word; the files that you saved are in {self.folder / 'saved'}.",
                f"{path} 已损坏（{error}）。请恢复该文件，或删除它以放弃 Word 中的修改；"
                f"你保存过的文件都在 {self.folder / 'saved'} 中。",
            ) from None

    @property
    def state(self) -> str:
        """Names the edits that a build now carries."""
        return digest(msgspec.json.encode(self.index.layers))[:16] if self.index.layers else ""

    def content(self, name: str) -> bytes:
        path = self.folder / name
        if name not in self._unwritten and not (
            path.is_file() and path.resolve().is_relative_to(self.folder.resolve())
        ):
            raise self.unusable(name)
        return self._unwritten.get(name) or read_bytes(path)

    def unusable(self, name: str) -> UserError:
        return UserError(
            f"{self.folder / name} is needed for your edits from Word, and is missing or damaged. "
            "Restore the folder, or run: reportgen edits discard --all",
            f"保留 Word 修改所需的 {self.folder / name} 已丢失或损坏。"
            "请恢复该文件夹，或运行 reportgen edits discard --all",
        )

    def new_layer(self, base: bytes, saved: bytes, path: Path, origin: str) -> Layer:
        """`path` is where the student saved it."""
        when = time.strftime("%Y-%m-%d %H%M", time.localtime(path.stat().st_mtime))
        copy = f"saved/{unused(self.folder / 'saved' / path.name, when).name}"
        layer = Layer(f"built/{digest(base)[:16]}.docx", copy, origin, digest(saved))
        self._unwritten |= {layer.base: base, layer.saved: saved}
        self.index.merged.append(layer)
        return msgspec.structs.replace(layer, discarded=[])

    def save(self) -> None:
        index = msgspec.json.format(msgspec.json.encode(self.index)) + b"\n"
        try:
            with exclusive(self.folder), Transaction(self.folder) as transaction:
                for name, content in (self._unwritten | {INDEX: index}).items():
                    if name == INDEX or not (self.folder / name).exists():
                        transaction.move(transaction.stage(content, durable=True), self.folder / name)
        except OSError as error:
            raise UserError(
                f"Cannot keep your edits from Word in {self.folder}: {error.strerror}. Nothing was replaced.",
                f"无法把 Word 中的修改保存到 {self.folder}：{error.strerror}。原报告未被替换。",
            ) from None
