"""Small forms written as XML, and a report whose every piece can be found again."""

import re
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from xml.sax.saxutils import escape

import docx
from PIL import Image

from reportgen.document import Figure, Paragraph, Report, Section, Text, Wording
from reportgen.settings.form import FormSettings
from reportgen.settings.style import StyleSettings
from reportgen.word.markup import parse
from reportgen.word.sheet.form import open_form
from tests import office

OUTLINE = {
    "abstract": "",
    "aim": "",
    "theory": "model validation metrics",
    "environment": "",
    "data": "overview cleaning",
    "steps": "procedure parameters",
    "results": "solvers descent prediction",
    "discussion": "findings problems limits",
    "conclusion": "",
    "references": "",
    "code": "",
}
ON_REQUEST = {
    "abstract": "opening",
    "aim": "tasks",
    "steps": "pseudocode",
    "discussion": "outlook",
}
COVER = {"title": "岭回归", "date": "2027年1月2日", "name": "甲同学", "student_id": "0071"}
WORDING = Wording("目录", "图 {n}", "表 {n}", "式({n})", " ", "实验报告", {})
BOLD, UNDERLINED, RED = "<w:b/>", '<w:u w:val="single"/>', '<w:color w:val="FF0000"/>'
CENTRED = '<w:jc w:val="center"/>'
PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'


def run(text, style=""):
    pieces = (f'<w:t xml:space="preserve">{escape(piece)}</w:t>' for piece in text.split("\t"))
    content = "<w:tab/>".join(pieces).replace("\n", '</w:t><w:br/><w:t xml:space="preserve">')
    return f"<w:r><w:rPr>{style}</w:rPr>{content}</w:r>"


def rule(text=" " * 16):
    return run(text, UNDERLINED)


def p(*runs, layout=""):
    content = "".join(each if each.startswith("<w:") else run(each) for each in runs)
    return f"<w:p><w:pPr>{layout}</w:pPr>{content}</w:p>"


def bold(text):
    return p(run(text, BOLD))


def heading(text, level=1):
    return p(text, layout=f'<w:pStyle w:val="Heading{level}"/>')


def cell(*blocks, span=1, merge=None):
    content = "".join(block if block.startswith("<w:") else p(block) for block in blocks or [""])
    merged = f'<w:vMerge w:val="{merge}"/>' if merge else ""
    return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/>{merged}</w:tcPr>{content}</w:tc>'


def row(*cells, layout=""):
    content = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{layout}</w:trPr>{content}</w:tr>"


def table(widths, *rows, layout=""):
    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    style = '<w:tblStyle w:val="TableGrid"/>'
    return f"<w:tbl><w:tblPr>{style}{layout}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"


def form_bytes(*blocks, header=None):
    document = docx.Document()
    for element in parse("".join(block if block.startswith("<w:") else p(block) for block in blocks)):
        document.element.body[-1].addprevious(element)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    document.save(saved := BytesIO())
    return saved.getvalue()


def prose(text):
    return [Paragraph([Text(text)])]


def figure(caption):
    Image.new("RGB", (8, 6), "grey").save(image := BytesIO(), "PNG")
    return Figure(image.getvalue(), [Text(caption)], caption, caption, 15, 9)


def _part(key, name):
    return Section(
        f"{key}.{name}",
        f"Part {name}",
        prose(f"«{key}.{name}»"),
        on_request=name in ON_REQUEST.get(key, "").split(),
    )


def sections():
    """Each piece's text is its key in angle quotes."""
    return [
        Section(
            key,
            f"Title of {key}",
            prose(f"«{key}»"),
            [_part(key, name) for name in f"{parts} {ON_REQUEST.get(key, '')}".split()],
        )
        for key, parts in OUTLINE.items()
    ]


@dataclass
class Filled:
    content: bytes
    notices: list[str]

    @property
    def lines(self):
        return office.paragraphs(self.content)

    @property
    def summary(self):
        return "\n".join(self.notices)

    @cached_property
    def body(self):
        return docx.Document(BytesIO(self.content)).element.body

    @property
    def text(self):
        """Without spaces, rules and colons."""
        return re.sub(r"[\s_＿:：]", "", "".join(self.lines))

    def placed(self):
        return re.findall("«(.*?)»", self.text)

    def between(self, label, later=None):
        """The sections and parts that stand between two labels."""
        rest = self.text[self.text.index(label) :]
        return re.findall("«(.*?)»", rest[: rest.index(later)] if later else rest)


def fill_file(path, cover=COVER, contents=None, render=str, style=None, notes=(), **settings):
    """The title and the date count as set only where they are not the usual ones."""
    given = {
        key: value for key, value in cover.items() if key not in ("title", "date") or value != COVER[key]
    }
    form = open_form(path, FormSettings(**settings), given)
    report = Report(form.language, WORDING, cover, contents or sections(), answers=list(notes))
    filled = form.fill(report, style or StyleSettings(), render)
    return Filled(filled.content, filled.notices)
