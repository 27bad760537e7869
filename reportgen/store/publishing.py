"""Puts a build's files in the output folder without losing any that the user made or edited."""

import contextlib
import os
import sys
import time
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import msgspec

from reportgen.errors import UserError, say
from reportgen.store.cache import digest, file_digest
from reportgen.store.owners import owner_file
from reportgen.store.transaction import Transaction, exclusive, replace

RESULTS = "results.json"
LEDGER = ".written.json"  # the digests of what we wrote; any other content is the user's
Ledger = dict[str, list[str]]


class Published(msgspec.Struct):
    paths: dict[str, Path] = {}
    notices: list[str] = []
    previous_results: bytes = b""


def publish(
    folder: Path, files: dict[str, bytes], known: dict[str, str], inputs: Iterable[Path]
) -> Published:
    """`files` holds results.json and, first of all, the report.

    `known` has digests that need no computing. Those of its files that are not given are in place already.
    """
    protected = {path.resolve() for path in inputs}
    for name in files:
        if (path := folder / name).exists() and any(p.exists() and path.samefile(p) for p in protected):
            raise UserError(
                f"{path} is an input of this build and would be overwritten. Move it, or use --out.",
                f"{path} 是本次的输入文件，会被覆盖。请把它移走，或用 --out 指定别的文件夹。",
            )
    digests = {name: known.get(name) or digest(content) for name, content in files.items()}
    intact = {name: value for name, value in known.items() if name not in files}
    if _is_in_place(folder, digests, intact):
        return Published({name: folder / name for name in files | intact}, [], files[RESULTS])
    try:
        with exclusive(folder), Transaction(folder) as transaction:
            return Publisher(folder, transaction).run(files, digests, intact, protected)
    except OSError as error:
        raise UserError(
            f"Cannot write to {folder}: {error.strerror}. Free some space, close its files, or use --out.",
            f"无法写入 {folder}：{error.strerror}。请腾出空间、关闭其中的文件，或用 --out 换一个文件夹。",
        ) from None


def read_ledger(folder: Path) -> Ledger:
    try:
        return msgspec.json.decode((folder / LEDGER).read_bytes(), type=Ledger)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return {}


def write_ledger(transaction: Transaction, folder: Path, ledger: Ledger) -> None:
    replace(transaction.stage(msgspec.json.encode(ledger, order="sorted")), folder / LEDGER)


def _is_in_place(folder: Path, digests: dict[str, str], intact: dict[str, str]) -> bool:
    recorded = read_ledger(folder) == {name: [value] for name, value in (digests | intact).items()}
    return recorded and all(file_digest(folder / name) == value for name, value in digests.items())


class Publisher:
    def __init__(self, folder: Path, transaction: Transaction) -> None:
        self.folder, self.transaction = folder, transaction
        self.published = Published()
        self.ledger = read_ledger(folder)
        with contextlib.suppress(OSError):
            self.published.previous_results = (folder / RESULTS).read_bytes()

    def run(
        self, files: dict[str, bytes], digests: dict[str, str], intact: dict[str, str], protected: set[Path]
    ) -> Published:
        folder, transaction, report = self.folder, self.transaction, next(iter(files))
        self.follow_spelling({*files, *intact})
        changed = [name for name in files if file_digest(folder / name) != digests[name]]
        staged = {name: transaction.stage(files[name], durable=name in (report, RESULTS)) for name in changed}
        earlier = None
        if report in changed and self.is_ours(report):
            earlier = transaction.stage((folder / report).read_bytes())
        stale = [
            name
            for name in self.ledger
            if name not in files | intact and self.is_stale(name, report, report in changed)
            if (folder / name).resolve() not in protected
        ]
        # Until the end both the old and the new content count as ours, wherever a kill may land.
        self.record(
            self.ledger | {name: [*self.ledger.get(name, []), value] for name, value in digests.items()}
        )

        self.published.paths = {name: folder / name for name in files | intact}
        for name in stale:
            with contextlib.suppress(PermissionError):
                transaction.remove(folder / name)
                self.report_removal(name)
        for name in sorted(staged.keys() - {report, RESULTS}):
            self.place(name, staged[name])
        # results.json steps out while the report is swapped, so the two never disagree.
        if RESULTS in staged:
            with contextlib.suppress(PermissionError):
                self.clear(RESULTS)
        if report in staged:
            self.place(report, staged[report], earlier)
        if RESULTS in staged:
            self.place(RESULTS, staged[RESULTS])

        others = [name for name in self.ledger if name.endswith(".docx") and (folder / name).exists()]
        if others and report not in self.ledger:
            self.published.notices.append(
                say(
                    f"An older report is still there under another name: {', '.join(others)}",
                    f"文件夹中还留有以其他名称保存的旧报告：{'、'.join(others)}",
                )
            )
        ledger = {name: values for name, values in self.ledger.items() if (folder / name).exists()}
        for name, value in (digests | intact).items():
            ledger[self.published.paths[name].relative_to(folder).as_posix()] = [value]
        self.record(ledger)
        return self.published

    def follow_spelling(self, names: set[str]) -> None:
        """On Windows and macOS a name that changed only in case is still the file that we wrote."""
        spellings = {name.lower(): name for name in names}
        for old in self.ledger.keys() - names:
            with contextlib.suppress(OSError):
                if (new := spellings.get(old.lower())) and (self.folder / old).samefile(self.folder / new):
                    self.ledger.setdefault(new, []).extend(self.ledger.pop(old))

    def record(self, ledger: Ledger) -> None:
        write_ledger(self.transaction, self.folder, ledger)

    def is_ours(self, name: str) -> bool:
        return file_digest(self.folder / name) in self.ledger.get(name, [])

    def is_stale(self, name: str, report: str, report_changed: bool) -> bool:
        """Of an earlier run, untouched, and misleading beside this one. Reports under other names stay."""
        path, stem = Path(name), Path(report).stem
        if not (self.folder / name).resolve().is_relative_to(self.folder.resolve()):
            return False
        if path.suffix in (".docx", ".pdf"):
            superseded = path.stem.startswith(f"{stem} (new") or (path.stem == stem and report_changed)
            return superseded and self.is_ours(name) and not owner_file(self.folder / name)
        return self.is_ours(name)

    def report_removal(self, name: str) -> None:
        if name.endswith(".pdf"):
            self.published.notices.append(
                say(
                    f"{name} was out of date and is removed; --pdf makes it anew.",
                    f"{name} 已过时，已删除；加 --pdf 可重新生成。",
                )
            )

    def place(self, name: str, staged: Path, earlier: Path | None = None) -> None:
        target = self.folder / name
        if not (owner := owner_file(target)):
            with contextlib.suppress(PermissionError):  # Windows will not replace a file that Word has open
                if earlier:
                    return self.transaction.overwrite(staged, target, earlier)
                self.clear(name)
                return self.transaction.move(staged, target)
        beside = self.published.paths[name] = unused(target, "new")
        self.transaction.move(staged, beside)
        notice = say(
            f"{name} is open in another program and still holds the old version. "
            f"The new one is {beside.name}.",
            f"{name} 正被其他程序占用，仍是旧版本。新版本已另存为 {beside.name}。",
        )
        if owner and sys.platform != "win32":
            notice += say(
                f" If it is not open, delete the hidden file {owner.name} beside it.",
                f"若它并未打开，请删除同一文件夹中的隐藏文件 {owner.name}。",
            )
        self.published.notices.append(notice)

    def clear(self, name: str) -> None:
        path = self.folder / name
        if self.is_ours(name):
            self.transaction.remove(path)
        elif os.path.lexists(path):
            kept = unused(path, time.strftime("edited %Y-%m-%d %H%M", time.localtime(path.lstat().st_mtime)))
            self.transaction.move(path, kept)
            shown = kept.relative_to(self.folder.parent)
            notice = say(
                f"{name} was not as reportgen left it, so it is kept as {shown}.",
                f"{name} 被改动过，已保留为 {shown}。",
            )
            if path.suffix == ".docx":
                notice += say(
                    " Text that you put in notes/ goes into every rebuild.",
                    "写在 notes/ 中的文字每次都会写入报告。",
                )
            self.published.notices.append(notice)


def unused(path: Path, remark: str) -> Path:
    names = (path.with_stem(f"{path.stem} ({remark}{f' {n}' if n > 1 else ''})") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))
