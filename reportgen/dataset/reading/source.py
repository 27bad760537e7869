"""From a file or a DataFrame to a grid that holds only the table's own rows."""

import codecs
import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace

from reportgen.dataset import sine
from reportgen.dataset.reading.arff import is_arff, read_arff
from reportgen.dataset.reading.arrays import array_format, read_arrays
from reportgen.dataset.reading.delimited import read_delimited
from reportgen.dataset.reading.formats import is_workbook
from reportgen.dataset.reading.grid import Grid, Heading, cells_of, check_size
from reportgen.dataset.reading.headings import make_grid
from reportgen.dataset.reading.libsvm import is_libsvm, read_libsvm
from reportgen.dataset.reading.pairing import join_target
from reportgen.dataset.reading.reshaping import is_sideways, remove_blank_rows, remove_totals, transposed
from reportgen.dataset.reading.spelling import text_of
from reportgen.dataset.reading.variables import grid_of_arrays
from reportgen.dataset.record import Decision
from reportgen.dataset.size import check_file
from reportgen.errors import UserError
from reportgen.files import read_bytes, to_utf8
from reportgen.settings.data import DataSettings

ENCODING_NAMES = {
    "gb18030": "GB18030 (GBK)",
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "big5hkscs": "Big5",
    "cp932": "Shift-JIS",
    "cp1252": "Windows-1252",
}


def read_grid(
    source: Path | pd.DataFrame, data: DataSettings, seed: int = 0, may_be_lone: bool = False
) -> tuple[Grid, str]:
    """The grid, and the SHA-256 of what it was read from."""
    if sine.is_source(source):
        return read_frame(sine.generate(data, seed), data)
    if data.rows is not None or data.noise is not None:
        raise UserError(
            f"data.rows and data.noise are for the sample sine. Remove them for {name_of(source)}.",
            f"data.rows 和 data.noise 只用于生成示例 sine，使用 {name_of(source)} 时请去掉。",
        )
    if isinstance(source, Path):
        grid, checksum = read_file(source, data, may_be_lone or bool(data.target_path))
    else:
        grid, checksum = read_frame(source, data)
    if not data.target_path:  # else the rows are matched by their place
        remove_blank_rows(grid)
    if data.transpose or (data.transpose is None and is_sideways(grid, data.target)):
        grid.remove_hidden_rows()
        grid = transposed(grid, name_of(source))
    if data.target_path:
        path = Path(data.target_path)
        settings = DataSettings(encoding=data.encoding, hidden=data.hidden, not_missing=data.not_missing)
        targets, _ = read_file(
            path, replace(settings, decimal=grid.decimal.strip(".") or None), may_be_lone=True
        )
        join_target(grid, targets, data.target, name_of(source), path.name)
        remove_blank_rows(grid)
    if data.footer is None:
        remove_totals(grid)
    return grid, checksum


def name_of(source: Path | pd.DataFrame) -> str:
    return source.name if isinstance(source, Path) else "DataFrame"


def read_file(path: Path, data: DataSettings, may_be_lone: bool = False) -> tuple[Grid, str]:
    """`may_be_lone`: whether one column is table enough."""
    check_file(path)
    content = read_bytes(path)
    checksum = hashlib.sha256(content).hexdigest()
    if kind := array_format(content, path.name):
        return grid_of_arrays(read_arrays(content, kind, path.name), data.sheet, path.name), checksum
    if is_workbook(content, path.name):
        from reportgen.dataset.reading.workbook import read_workbook

        return read_workbook(content, data, path.name, may_be_lone), checksum
    text, encoding = to_utf8(content, path, data.encoding and known_encoding(data.encoding))
    del content  # where it was recoded, a long file would be held twice
    # Fixed-width exports pad with NUL, and DOS ends a file with Ctrl-Z.
    text = (text.translate(None, b"\0") if b"\0" in text else text).removesuffix(b"\x1a")
    if not text or text.isspace():
        raise UserError(
            f"{path.name} is empty. Save or download it again.", f"{path.name} 是空文件，请重新保存或下载。"
        )
    if is_arff(text):
        grid = read_arff(text, path.name)
    elif not data.separator and is_libsvm(text):
        grid = read_libsvm(text, path.name)
    else:
        grid = read_delimited(text, data, path.name, may_be_lone)
    if encoding not in ("utf-8", "utf-8-sig", "ascii"):
        grid.decisions.insert(0, Decision("encoding", detail=ENCODING_NAMES.get(encoding, encoding)))
    return grid, checksum


def known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")
    except LookupError:
        raise UserError(
            f'data.encoding "{name}" is unknown. Try utf-8, gbk, utf-16, cp1252 or big5.',
            f"无法识别 data.encoding 的值“{name}”，可尝试 utf-8、gbk、utf-16、cp1252 或 big5。",
        ) from None


def read_frame(frame: pd.DataFrame, data: DataSettings) -> tuple[Grid, str]:
    check_size(len(frame), len(frame.columns), "DataFrame")
    labels = (label if isinstance(label, tuple) else (label,) for label in frame.columns)
    headings = [
        Heading(
            " ".join(filter(None, map(text_of, parts))),
            is_category=isinstance(dtype, pd.CategoricalDtype),
            is_duration=dtype.kind == "m",
        )
        for parts, dtype in zip(labels, frame.dtypes, strict=True)
    ]
    grid = make_grid(headings, [cells if cells.dtype == float else plain(cells) for cells in cells_of(frame)])
    grid.decimal = data.decimal or "."
    digest = hashlib.sha256(repr([heading.name for heading in headings]).encode())
    for cells in grid.cells:
        digest.update(cells.tobytes() if cells.dtype == float else repr(cells.tolist()).encode())
    return grid, digest.hexdigest()


def plain(cells: np.ndarray) -> np.ndarray:
    """Only what a file can hold: text, numbers and gaps."""
    values = [cell if type(cell) in (str, float, int) else str(cell) for cell in cells]
    return np.where(pd.isna(cells), None, np.array(values, object))  # type: ignore[call-overload]
