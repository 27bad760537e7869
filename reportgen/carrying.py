"""Joins the stages of a merge: saved reports go into the project's edits, and those into a new report."""

from pathlib import Path

from reportgen.edits import telling
from reportgen.edits.blocks import Block
from reportgen.edits.comparing import Comparison, Edit
from reportgen.edits.journal import FOLDER, Journal, Layer
from reportgen.edits.merging import merge
from reportgen.errors import Language, UserError, say
from reportgen.store.cache import digest
from reportgen.store.editions import Edition, Editions, Returned
from reportgen.word.merging.glancing import letters_in, remarks_in
from reportgen.word.merging.reading import Report
from reportgen.word.merging.writing import Writer


class Carrier:
    def __init__(self, project: Path, editions: Editions) -> None:
        self.journal = Journal(project)
        self.notices: list[str] = []
        self.summary: list[str] = []
        self._project, self._editions = project, editions
        self._reports: dict[bytes, Report] = {}
        self._comparisons: dict[tuple[bytes, bytes], Comparison] = {}

    def apply(self, built: bytes, name: str) -> tuple[bytes, str]:
        """The report `name` with every edit so far, and the state of the edits that it has."""
        try:
            return self.take_in(built, name) or self.carry(built, name), self.journal.state
        except UserError:
            raise
        except Exception as error:  # a fault of ours must not stop every build from now on
            files = ", ".join(f"{FOLDER}/{layer.saved}" for layer in self.journal.index.layers)
            self.summary = [
                say(
                    f"Your edits from Word could not be merged ({error!r}). They are in {files}.",
                    f"未能把 Word 中的修改并入本次报告（{error!r}），这些修改仍保存在 {files} 中。",
                )
            ]
            return built, ""

    def take_in(self, built: bytes | None = None, name: str = "") -> bytes | None:
        """Keeps what is new in each saved report, once that has proved to merge into `built`.

        Returns the merged report, if there was such a proof. A file that fails is left for
        publishing, which sets aside whatever is not ours.
        """
        merged = None
        for returned in self._editions.returned():
            try:
                content = returned.path.read_bytes()
                if is_new := self._record(returned, content):
                    merged = self.carry(built, name) if built else None
            except Exception:  # a document can be wrong in more ways than we can name
                self.journal, merged = Journal(self._project), None
                self.notices.append(_unmergeable(returned.path.name))
                continue
            if is_new:
                self.journal.save()
            self._editions.release(returned.path, content, is_new)
        return merged

    def _record(self, returned: Returned, content: bytes) -> bool:
        """Whether the file has anything new."""
        index = self.journal.index
        if known := next((layer for layer in index.merged if layer.digest == digest(content)), None):
            is_carried = any(layer.digest == known.digest for layer in index.layers)
            index.layers = index.layers if is_carried else [known]  # a copy from edits/saved was put back
            return not is_carried
        edition = self._edition_of(returned, content)
        origin = f"{returned.path.parent.name}/{returned.path.name} {edition.written[:16]}"
        is_current = edition.edits == self.journal.state
        before = [each for each in index.merged if each.origin == origin and not is_current]
        opened = self.journal.content(before[-1].saved) if before else self._editions.content(edition.written)
        left = [text for block in self._read(content).root.paragraphs() for text in block.remarks]
        dismissed = _lines(remarks_in(opened)) - _lines(left)
        is_retyped = is_current and edition.edits and letters_in(opened) != letters_in(content)
        if not (dismissed or is_retyped or self._compare(opened, content).edits):
            return False
        index.dismissed = sorted({*index.dismissed, *dismissed})
        place = next((n for n, layer in enumerate(index.layers) if layer.origin == origin), None)
        if is_current:  # it has all the earlier edits in it
            index.layers = [
                self.journal.new_layer(self._editions.content(edition.built), content, returned.path, origin)
            ]
        elif place is not None:  # it stayed open through a build, and was saved again
            layer = self.journal.new_layer(
                self.journal.content(index.layers[place].base), content, returned.path, origin
            )
            layer.discarded, index.layers[place] = index.layers[place].discarded, layer
        else:
            index.layers.append(self.journal.new_layer(opened, content, returned.path, origin))
        return True

    def _edition_of(self, returned: Returned, content: bytes) -> Edition:
        """The one that was written under its name, unless an earlier one was copied over that."""
        for name in (returned.edition.built, returned.edition.written):
            if self._compare(self._editions.content(name), content).is_of_the_base():
                return returned.edition
        others = {
            each: self._compare(self._editions.content(each.written), content) for each in self._editions.all
        }
        return min(
            (each for each in others if others[each].is_of_the_base()),
            key=lambda each: len(others[each].edits),
        )

    def _read(self, content: bytes, base: Report | None = None) -> Report:
        if content not in self._reports:
            self._reports[content] = Report(content, base)
        return self._reports[content]

    def _compare(self, base: bytes, saved: bytes) -> Comparison:
        if (base, saved) not in self._comparisons:
            original = self._read(base)
            self._comparisons[base, saved] = Comparison(original.root, self._read(saved, original).root)
        return self._comparisons[base, saved]

    def edits(self, layer: Layer) -> tuple[Comparison, list[Edit]]:
        files = self.journal.content(layer.base), self.journal.content(layer.saved)
        try:
            comparison = self._compare(*files)
        except Exception:
            raise self.journal.unusable(layer.saved) from None
        return comparison, [edit for edit in comparison.edits if edit.name not in layer.discarded]

    def carry(self, content: bytes, name: str) -> bytes:
        """The report `name` with the edits in it. `summary` then tells what became of them."""
        carried, commented, displaced, returned = [], [], [], []
        for layer in self.journal.index.layers:
            comparison, edits = self.edits(layer)
            if edits:
                report = Report(content, is_new=True)
                merged = merge(comparison, report.root, edits, self.journal.index.dismissed)
                writer = Writer(
                    self._read(self.journal.content(layer.saved)), report, merged, _language(report.root)
                )
                content = writer.write()
                carried += edits
                commented += [text for text, _ in writer.remarks]
                displaced += merged.displaced
                returned += merged.returned
        self.summary = [
            *([telling.carried_notice(carried, name)] if carried else []),
            *([telling.commented_notice(commented)] if commented else []),
            *([telling.displaced_notice(displaced)] if displaced else []),
            *([telling.returned_notice(returned)] if returned else []),
        ]
        return content


def _lines(remarks: list[str]) -> set[str]:
    """One without lines is known by its opening."""
    return {line for text in remarks for line in text.split("\n")[1:] or [text]}


def _language(report: Block) -> Language:
    prose = [block.text for block in report.paragraphs() if block.is_prose]
    return "zh" if sum("。" in text for text in prose) > sum(text.endswith(".") for text in prose) else "en"


def _unmergeable(name: str) -> str:
    return say(
        f"{name} could not be merged: it is damaged, or does not come from a recent build in this folder.",
        f"无法合并 {name}：文件已损坏，或不是由此文件夹中最近的报告修改而来。",
    )
