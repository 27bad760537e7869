"""A project folder with a small report that can be built again with other results, and edited between."""

from copy import deepcopy
from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.text.paragraph import Paragraph as WordParagraph
from PIL import Image

from reportgen.document import Equation, Figure, ItemList, Math, Paragraph, Reference, Section, Table, Text
from reportgen.finishing import finish
from reportgen.settings.style import StyleSettings
from reportgen.store.publishing import publish
from reportgen.word import libreoffice
from reportgen.word.markup import NAMESPACES
from reportgen.word.writer import write_report
from tests.office import W, paragraphs, part, require, text_of
from tests.word.trees import prose, report

FIRST = {
    "swings": 311,
    "period": "1.462",
    "verdict": "agrees well with theory",
    "bobs": ("brass", "lead", "wood"),
}
SECOND = FIRST | {"swings": 427, "period": "1.538", "bobs": ("wood", "brass", "lead")}
THIRD = FIRST | {"swings": 593, "period": "1.671"}


def image(colour, size=(120, 80), kind="PNG"):
    picture = Image.new("RGB", size, "white")
    picture.paste(colour, (size[0] // 4, 0, size[0] // 2, size[1]))
    picture.save(content := BytesIO(), kind)
    return content.getvalue()


def lab_report(swings, period, verdict, bobs, damping=True, notes=(), name="N"):
    chart = Figure(image((swings % 256, 0, 0)), [Text("Periods by length")], "A chart", "chart", 6, 4)
    rows = [[[Text(bob)], [Text(f"{len(bob) + ord(bob[0]) + float(period):.3f}")]] for bob in bobs]
    table = Table([[Text("Bob")], [Text("Mass")]], rows, ["left", "decimal"], [Text("The bobs")], "bobs")
    summary = (
        f"We timed {swings} swings of a pendulum in the hall. The mean period is {period} s, which {verdict}."
    )
    steps = ItemList([[prose("Hang the bob.")], [prose("Start the clock.")]], ordered=True)
    pointer = [Reference("chart", chart), Text(f" shows all {swings} periods against "), Math("L"), Text(".")]
    fading = [prose(f"The swing fades by half within {swings - 200} seconds, because of the air.")]
    setup = prose("A bob hangs from a light string of a known length, and swings freely.")
    ending = prose("A longer string gives a slower swing, whatever the mass of the bob.")
    parts = [Section("results.damping", "Damping", fading)] * damping
    abstract = [prose(summary), prose("Keywords: pendulum; period")]
    sections = [
        Section("abstract", "Abstract", abstract, numbered=False),
        Section("method", "Method", [setup, steps, Equation("T = 2\\pi\\sqrt{L/g}", "law")]),
        Section("results", "Results", [Paragraph(pointer), chart, table], parts),
        Section("end", "Conclusion", [ending], notes=[*map(prose, notes)]),
    ]
    return write_report(report(sections, "en", {"name": name}), StyleSettings())


class Desk:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "output"
        self.path = self.out / "report.docx"
        self.build(FIRST)

    def build(self, results=SECOND, stem="report", **changes):
        finished = finish(lab_report(**results | changes), stem, self.folder, self.out, False, print)
        published = publish(self.out, finished.files | {"results.json": b"{}"}, {}, [])
        self.said = "\n".join(finished.notices + published.notices)
        self.path = published.paths[f"{stem}.docx"]
        return self

    def __enter__(self):
        """Opens the report, as in Word."""
        self.document = docx.Document(self.path)
        return self

    def __exit__(self, *failure):
        self.document.save(self.path)

    def find(self, words):
        """The last paragraph with these words, so not the entry in the contents list."""
        found = [each for each in self.document.element.body.iter(W + "p") if words in text_of(each)]
        return WordParagraph(found[-1], self.document._body)

    def add(self, after, text="", style=None):
        made = self.document.add_paragraph(text, style)
        (self.find(after) if isinstance(after, str) else after)._element.addnext(made._p)
        return made

    def retype(self, old, new):
        (run,) = [run for run in self.find(old).runs if old in run.text]
        run.text = run.text.replace(old, new)

    def select(self, words):
        """Gives the words a run of their own."""
        (run,) = [run for run in self.find(words).runs if words in run.text]
        before, _, after = run.text.partition(words)
        for text, put in ((before, run._r.addprevious), (after, run._r.addnext)):
            put(other := deepcopy(run._r))
            other.text = text
        run.text = words
        return run

    def delete(self, *blocks):
        for block in blocks:
            element = (self.find(block) if isinstance(block, str) else block)._element
            element.getparent().remove(element)

    def resave(self):
        require("soffice")
        self.path.write_bytes(libreoffice.convert(self.path.read_bytes(), ".docx", "docx"))

    @property
    def lines(self):
        return [line for line in paragraphs(self.path) if line]

    def line(self, words):
        (found,) = [line for line in self.lines if words in line]
        return found

    def after(self, words):
        return self.lines[self.lines.index(self.line(words)) + 1]

    @property
    def comments(self):
        """The text of each, by the text that it is on."""
        body = part(self.path)
        if next(body.iter(W + "commentReference"), None) is None:
            return {}
        texts = {each.get(W + "id"): "\n".join(map(text_of, each)) for each in part(self.path, "comments")}
        found = {}
        for start in body.iter(W + "commentRangeStart"):
            covered = ""
            for node in start.itersiblings():
                if node.tag == W + "commentRangeEnd" and node.get(W + "id") == start.get(W + "id"):
                    break
                covered += text_of(node)
            found[covered] = texts[start.get(W + "id")]
        return found


def xml(markup):
    return list(parse_xml(f"<w:body {NAMESPACES}>{markup}</w:body>"))
