"""Random edits to any report. Each types a word that occurs nowhere else."""

import re
from collections import Counter
from copy import deepcopy
from io import BytesIO

import docx
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from tests.edits.desk import image, xml
from tests.office import W, part, text_of

WORD = re.compile("zq[a-z]{4}qz")


def typed_words(path):
    """The contents list repeats the headings."""
    texts = part(path).xpath("//*[local-name()='t'][not(ancestor::*[local-name()='hyperlink'])]/text()")
    return Counter(WORD.findall("".join(texts)))


class Student:
    def __init__(self, random):
        self.random, self.words = random, []

    def word(self):
        serial = len(self.words)
        self.words.append("zq" + "".join(chr(97 + serial // 26**n % 26) for n in range(4)) + "qz")
        return self.words[-1]

    def edit(self, path, count):
        self.document = docx.Document(path)
        moves = [
            self.write,
            self.write,
            self.append,
            self.interject,
            self.interject,
            self.heading,
            self.listing,
        ]
        moves += [
            self.table,
            self.picture,
            self.formula,
            self.delete,
            self.embolden,
            self.move,
            self.split,
            self.row,
        ]
        for _ in range(count):
            everywhere = list(self.document.element.body.iter(W + "p"))
            plain = [
                p
                for p in everywhere
                if text_of(p).strip() and not p.xpath("ancestor::w:sdt|ancestor::w:p|.//w:sectPr|.//w:p")
            ]
            self.others = [p for p in plain if not self.is_alone(p)]
            chosen = self.random.choice(self.others if self.random.random() < 0.8 else plain)
            self.random.choice(moves)(Paragraph(chosen, self.document._body))
        self.document.save(path)

    def is_alone(self, paragraph):
        return paragraph.getparent().tag == W + "tc" and len(paragraph.getparent().findall(W + "p")) == 1

    def some_run(self, paragraph):
        runs = [run for run in paragraph.runs if len(run.text) > 3 and len(run._r.findall(W + "t")) == 1]
        runs = [run for run in runs if len(run._r.xpath("preceding-sibling::w:r/w:fldChar")) % 3 == 0]
        return self.random.choice(runs) if runs else None

    def cut(self, text):
        """A place in the text that is not inside a word or a number."""
        return self.random.choice([0, *(found.end() for found in re.finditer("[ ，。的]", text))])

    def write(self, paragraph, style=None):
        return paragraph.insert_paragraph_before(f"I noted {self.word()} here.", style)

    def heading(self, paragraph):
        self.write(paragraph, next((s for s in self.document.styles if s.name.lower() == "heading 2"), None))

    def listing(self, paragraph):
        if items := self.document.element.xpath("//w:p/w:pPr[w:numPr/w:numId[@w:val!='0']]"):
            self.write(paragraph)._p.insert(0, deepcopy(self.random.choice(items)))

    def append(self, paragraph):
        paragraph.add_run(f" So {self.word()}.").italic = True

    def interject(self, paragraph):
        if run := self.some_run(paragraph):
            at = self.cut(run.text)
            run.text = f"{run.text[:at]}{self.word()} {run.text[at:]}"

    def table(self, paragraph):
        table = self.document._body.add_table(2, 2, Cm(6))
        for cell in table._cells:
            cell.text = self.word()
        self.write(paragraph)
        paragraph._p.addprevious(table._tbl)

    def row(self, paragraph):
        rows = [row for row in paragraph._p.iterancestors(W + "tr") if len(text_of(row)) < 200][:1]
        for row in rows:
            row.addnext(made := deepcopy(row))
            for cell in made.tc_lst:
                cell.clear_content()
                Paragraph(cell.add_p(), None).add_run(self.word())

    def picture(self, paragraph):
        self.write(paragraph).add_run().add_picture(BytesIO(image((0, 0, len(self.words) % 256))))

    def formula(self, paragraph):
        paragraph._p.extend(
            xml(f"<m:oMath><m:r><m:rPr><m:nor/></m:rPr><m:t>{self.word()}</m:t></m:r></m:oMath>")
        )

    def delete(self, paragraph):
        if paragraph._p.getnext() is not None and paragraph._p.getnext().tag == W + "p":
            for word in WORD.findall("".join(paragraph._p.xpath(".//*[local-name()='t']/text()"))):
                self.words[self.words.index(word)] = None
            paragraph._p.getparent().remove(paragraph._p)

    def embolden(self, paragraph):
        if run := self.some_run(paragraph):
            run.bold = run.underline = True

    def move(self, paragraph):
        place, below = self.random.choice(self.others), paragraph._p.getnext()
        if below is not None and below.tag == W + "p" and place is not paragraph._p:
            place.addprevious(paragraph._p)

    def split(self, paragraph):
        if run := self.some_run(paragraph):
            at, first = self.cut(run.text), paragraph.insert_paragraph_before()
            first._p.extend([*map(deepcopy, paragraph._p.findall(W + "pPr"))])
            first._p.extend(
                [each for each in reversed([*run._r.itersiblings(preceding=True)]) if each.tag != W + "pPr"]
            )
            first._p.append(head := deepcopy(run._r))
            head.text, run.text = run.text[:at], run.text[at:]
