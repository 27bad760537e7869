"""A Jupyter notebook's cells, with the outputs that are stored in it. Nothing is run."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from reportgen.errors import UserError, say
from reportgen.exhibits import Exhibit
from reportgen.labs.own.cells import Cell
from reportgen.labs.own.displays import NotPrintableError, displayed
from reportgen.terminal import abridge

TITLE = re.compile(r"""(?P<whole>sup)?title\s*[(=]\s*(?:r?(?P<quote>["'])(?P<text>.+?)(?P=quote)\s*[,)])?""")
LOGS = re.compile(r"\b(?:logging|loguru|stderr)\b")
Text = str | list[str]


class Stored(msgspec.Struct):
    """An output."""

    output_type: str
    name: str = ""
    text: Text = ""
    data: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class StoredCell(msgspec.Struct):
    cell_type: str
    source: Text = ""
    metadata: dict[str, Any] = {}
    attachments: dict[str, dict[str, Text]] | None = None
    execution_count: int | None = None
    outputs: list[Stored] = []


class Kernel(msgspec.Struct):
    name: str = "python"
    version: str = ""


class Metadata(msgspec.Struct):
    language_info: Kernel = msgspec.field(default_factory=Kernel)


class Notebook(msgspec.Struct):
    cells: list[StoredCell]
    metadata: Metadata = msgspec.field(default_factory=Metadata)


def joined(text: Text) -> str:
    return "".join(text).replace("\r\n", "\n")


def open_notebook(content: bytes, path: Path) -> Notebook:
    import json  # unlike msgspec it takes the NaN that Python writes, and names the line at fault

    try:
        stored = json.loads(content)
        return msgspec.convert(upgraded(stored) if "worksheets" in stored else stored, Notebook)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        RecursionError,
        msgspec.ValidationError,
    ) as error:
        raise UserError(
            f"{path.name} is damaged or not a notebook ({error}). Open it in Jupyter and save it again, "
            "or take its copy from .ipynb_checkpoints.",
            f"{path.name} 已损坏或不是 notebook（{error}）。请在 Jupyter 中打开并重新保存，"
            "或使用 .ipynb_checkpoints 中的副本。",
        ) from None


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """From format 3, in which older course material is still handed out."""
    kinds = {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml", "html": "text/html"}
    kinds |= {"latex": "text/latex", "text": "text/plain"}
    cells = [cell for sheet in old["worksheets"] for cell in sheet["cells"]]
    for cell in cells:
        cell |= {
            "source": cell.get("input", cell.get("source", "")),
            "execution_count": cell.get("prompt_number"),
        }
        if cell["cell_type"] == "heading":
            cell |= {
                "cell_type": "markdown",
                "source": f"{'#' * min(cell['level'], 6)} {joined(cell['source'])}",
            }
        for output in cell.get("outputs", []):
            output["data"] = {kind: output[key] for key, kind in kinds.items() if key in output}
            output["name"] = output.get("stream", "stdout")
            output["output_type"] = {"pyerr": "error", "pyout": "execute_result"}.get(
                output["output_type"], output["output_type"]
            )
    return {"cells": cells}


def read_cells(notebook: Notebook, name: str, most_rows: int) -> tuple[list[Cell], list[str]]:
    """With the notices."""
    cells, notices = [], []
    keeps_log = any(LOGS.search(joined(cell.source)) for cell in notebook.cells if cell.cell_type == "code")
    for number, stored in enumerate(notebook.cells, 1):
        cell = Cell(
            say(f"{name}, cell {number}", f"{name} 第 {number} 个单元格"), tags=tags_of(stored.metadata)
        )
        cells.append(cell)
        if stored.cell_type != "code":
            cell.text = joined(stored.source)
            cell.attachments = {
                file: joined(data)
                for file, kinds in (stored.attachments or {}).items()
                for data in kinds.values()
            }
            continue
        cell.code = joined(stored.source)
        for output in [] if cell.hides("output") else stored.outputs:
            try:
                add_output(cell, output, keeps_log, most_rows)
            except NotPrintableError as error:
                notices.append(f"{cell.origin}: {error}")
        name_pictures(cell)
    return cells, [*about_the_run(notebook, name), *dict.fromkeys(notices)]


def tags_of(metadata: dict[str, Any]) -> list[str]:
    """An input or output that is folded away in Jupyter is hidden, as its tag would have it."""
    tags, folded = metadata.get("tags"), metadata.get("jupyter")
    tags = [str(tag) for tag in tags] if isinstance(tags, list) else []
    folded = folded if isinstance(folded, dict) else {}
    return tags + [f"hide-{part}" for part in ("source", "outputs") if folded.get(f"{part}_hidden")]


def add_output(cell: Cell, output: Stored, keeps_log: bool, most_rows: int) -> None:
    if output.output_type == "error":
        cell.outputs.append(f"\n{output.ename}: {output.evalue}".rstrip(": ") + "\n")
    elif output.output_type != "stream":
        cell.outputs += displayed(output.data, output.metadata, cell, most_rows)
    elif (output.name != "stderr" or keeps_log) and not re.match(r"\s*[!%]\s*(pip|conda) install", cell.code):
        cell.outputs.append(joined(output.text))


def name_pictures(cell: Cell) -> None:
    """A picture's title is in its pixels, but also in the code, where it is plain text."""
    pictures = [
        each for each in cell.outputs if isinstance(each, Exhibit) and isinstance(each.content, bytes)
    ]
    lines = (
        line for line in cell.code.split("\n") if not line.lstrip().startswith("#") and "legend" not in line
    )
    found = [title for line in lines for title in TITLE.finditer(line)] if pictures else []
    found = [title for title in found if title["whole"]] or found
    titles = [(title["text"] or "").replace("\\\\", "\\") for title in found]
    if len(pictures) == 1 and all(titles) and len(titles) <= 3:
        titles = [" / ".join(titles)]
    for picture, title in zip(pictures, titles, strict=True) if len(pictures) == len(titles) else ():
        picture.caption = title


def about_the_run(notebook: Notebook, name: str) -> list[str]:
    code = {
        n: c for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code" and joined(c.source).strip()
    }
    counts = [(n, cell.execution_count) for n, cell in code.items() if cell.execution_count]
    faults = {
        ("failed", "运行出错"): [
            n for n, c in code.items() if any(o.output_type == "error" for o in c.outputs)
        ],
        ("were never run", "没有运行过"): [
            n for n, c in code.items() if not (c.execution_count or c.outputs)
        ],
        ("were run out of order", "未按顺序运行"): [n for (_, a), (n, b) in pairwise(counts) if b <= a],
    }
    return [
        say(
            f"{name}: these cells {english}: {listed}. Restart the kernel, run all cells and save.",
            f"{name}：第 {listed} 个单元格{chinese}。请重启内核、运行全部单元格并保存。",
        )
        for (english, chinese), numbers in faults.items()
        if (listed := abridge(list(map(str, numbers))))
    ]
