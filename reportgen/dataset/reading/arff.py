"""Reading Weka's ARFF, whose header names the columns and says which are categories."""

import re
from itertools import chain
from operator import length_hint

import numpy as np

from reportgen.dataset.reading.grid import Grid, Heading, check_size
from reportgen.dataset.reading.headings import make_grid
from reportgen.dataset.reading.spelling import tidy
from reportgen.errors import UserError

START = re.compile(rb"(?:\s++|%[^\n]*+)*+@relation\s", re.I)
ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+('(?:\\.|[^'\n])*'|"[^"\n]*"|[^\s{]+)[ \t]*(\{|\w+).*""", re.I | re.M
)
DATA = re.compile(r"^[ \t]*@data\b", re.I | re.M)
NUMERIC = ("numeric", "real", "integer")


def is_arff(content: bytes) -> bool:
    return START.match(content) is not None


def read_arff(content: bytes, source: str) -> Grid:
    # SciPy's reader refuses text attributes, sparse rows and labels that are not ASCII.
    from sklearn.externals import _arff

    text = content.decode()
    data = DATA.search(text)
    header, body = (text[: data.start()], text[data.end() :].partition("\n")[2]) if data else (text, "")
    declared = list(ATTRIBUTE.finditer(header))
    check_size(body.count("\n"), len(declared), source)
    is_sparse = re.search(r"(?m)^\s*\{", body[:100_000]) is not None
    # The reader is strict about headers, so it gets a plain one. Only a sparse row needs the declared labels.
    plain = "".join(f"@attribute a{i} {plain_type(found, is_sparse)}\n" for i, found in enumerate(declared))
    lines = iter(body.split("\n"))
    try:
        rows = _arff.load(chain(f"@relation r\n{plain}@data".split("\n"), lines))["data"]
    except (_arff.ArffException, ValueError, IndexError):
        line = text.count("\n") + 1 - length_hint(lines)
        raise UserError(
            f"{source}, line {line}: the values do not fit the @attribute lines. Mend that line, or download "
            "the file again.",
            f"{source} 第 {line} 行与 @attribute 的声明不符。请修改该行，或重新下载。",
        ) from None
    columns = zip(*rows, strict=True) if rows else [()] * len(declared)
    return make_grid(
        [Heading(name_of(found), is_category=found[2] == "{") for found in declared],
        [
            np.array(cells, float if is_numeric(f) else object)
            for cells, f in zip(columns, declared, strict=True)
        ],
    )


def plain_type(attribute: re.Match[str], is_sparse: bool) -> str:
    if is_sparse and attribute[2] == "{":
        return attribute.string[attribute.start(2) : attribute.end()].rpartition("}")[0] + "}"
    return "numeric" if is_numeric(attribute) else "string"


def is_numeric(attribute: re.Match[str]) -> bool:
    return attribute[2].lower() in NUMERIC


def name_of(attribute: re.Match[str]) -> str:
    name = attribute[1]
    return tidy(re.sub(r"\\(.)", r"\1", name[1:-1]) if name[0] in "'\"" else name)
