"""Small notebooks, and the document tree of a student's own work."""

import base64
import io
import json

from PIL import Image

from reportgen import document
from reportgen.analysis import gather
from reportgen.composition import composer_for
from reportgen.labs.common.offering import publishable
from reportgen.project import flag_layer, open_project
from reportgen.store.cache import Cache
from tests.support import dotted, text_of, write


def picture(kind="PNG", size=(96, 48)):
    Image.new("RGB", size, "red").save(buffer := io.BytesIO(), kind)
    return base64.b64encode(buffer.getvalue()).decode()


def shown(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def stream(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def code(source, *outputs, count=None, **metadata):
    cell = {"cell_type": "code", "source": source, "outputs": outputs, "metadata": metadata}
    return cell if count is None else cell | {"execution_count": count or None}


def save_notebook(folder, *cells):
    """A string is a Markdown cell. Code cells count up, unless they say otherwise."""
    cells = [{"cell_type": "markdown", "source": c} if isinstance(c, str) else c for c in cells]
    cells = [{"execution_count": n} | cell for n, cell in enumerate(cells, 1)]
    return write(folder / "lab.ipynb", json.dumps({"nbformat": 4, "cells": cells}))


class Made:
    def __init__(self, path, language="en", **settings):
        folder = path.parent
        project = open_project(folder, flag_layer(folder, {"data": path, "lang": language}, dotted(settings)))
        results = gather(project, folder / "output", Cache(folder / "output/.cache")).results
        self.results = publishable(project.lab, results)
        composer = composer_for(project, project.lab.offer(results, self.results | project.names()), None)
        self.report = composer.compose(project.settings.report, project.notes, lambda drawing: None)
        self.blocks = list(document.blocks_of(self.report.sections))
        document.number(self.blocks)
        self.notices = "\n".join(composer.notices)
        self.titles = [section.title for section in self.report.sections]
        self.figures, self.tables = self.of(document.Figure), self.of(document.Table)
        self.captions = [text_of(figure.caption) for figure in self.figures]
        self.printed = "\n".join(block.text for block in self.of(document.Code) if block.is_output)
        self.code = "\n".join(block.text for block in self.of(document.Code) if not block.is_output)

    def of(self, kind):
        return [block for block in self.blocks if isinstance(block, kind)]


def notebook(folder, *cells, **settings):
    return Made(save_notebook(folder, *cells), **settings)


def script(folder, source, **settings):
    return Made(write(folder / "lab.py", source), **settings)


def cells_of(table):
    return [[text_of(cell) for cell in row] for row in (table.header, *table.rows)]
