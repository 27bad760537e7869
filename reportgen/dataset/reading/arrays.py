"""Reading the arrays of a .mat, .npy or .npz file. Nothing is ever unpickled."""

import io
import math
import struct
import warnings
import zipfile
from typing import Any

import numpy as np

from reportgen.dataset.reading.grid import MAX_CELLS, check_size
from reportgen.dataset.size import check_bytes
from reportgen.errors import UserError

NPY = b"\x93NUMPY"
MAT_TYPES, MATRIX, COMPRESSED = set(range(1, 19)) - {8, 10, 11}, 14, 15


def array_format(content: bytes, source: str) -> str | None:
    """By content; only MATLAB's oldest format has no signature."""
    if content.startswith(NPY):
        return "npy"
    if content.startswith((b"MATLAB 5", b"MATLAB 7.3")):
        return "mat"
    if content.startswith(b"PK\x03\x04"):
        name_length = int.from_bytes(content[26:28], "little")
        return "npz" if content[30 : 30 + name_length].endswith(b".npy") else None
    return "mat" if source.lower().endswith(".mat") and b"\0" in content[:4] else None


def read_arrays(content: bytes, kind: str, source: str) -> dict[str, np.ndarray]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about variables that are left out anyway
            return {"npy": read_npy, "npz": read_npz, "mat": read_mat}[kind](content, source)
    except UserError:
        raise
    except Exception as error:  # on damaged bytes these readers raise errors of every type
        if "allow_pickle" in str(error):
            raise UserError(
                f"{source} holds pickled Python objects, which could run code and are never opened. "
                "Save plain arrays, as with array.astype(float), or a CSV file.",
                f"{source} 含有 pickle 序列化的 Python 对象，可能执行代码，因此不予打开。"
                "请改存普通数组（如 array.astype(float)）或 CSV。",
            ) from None
        raise UserError(
            f"{source} is cut short or damaged. Download or save it again.",
            f"{source} 不完整或已损坏，请重新下载或保存。",
        ) from None


def read_npy(content: bytes, source: str) -> dict[str, np.ndarray]:
    return {"X": np.load(io.BytesIO(content), allow_pickle=False)}


def read_npz(content: bytes, source: str) -> dict[str, np.ndarray]:
    check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()), source)
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        return {name: array for name, array in archive.items() if isinstance(array, np.ndarray)}


def read_mat(content: bytes, source: str) -> dict[str, np.ndarray]:
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB 7.3"):
        raise UserError(
            f"{source} is in MATLAB's HDF5 format (v7.3). Save it again with the option -v7.",
            f"{source} 是 MATLAB 的 HDF5 格式（v7.3），请用 -v7 选项重新保存。",
        )
    if content[126:128] == b"IM":
        check_tags(content, 128, len(content))
    shapes = {name: shape for name, shape, kind in whosmat(io.BytesIO(content)) if kind != "struct"}
    if sum(map(math.prod, shapes.values())) > MAX_CELLS:
        largest = max(shapes.values(), key=math.prod)
        check_size(sum(map(math.prod, shapes.values())) // min(largest) + 1, min(largest), source)
    variables = loadmat(io.BytesIO(content), variable_names=list(shapes))
    arrays = {name: plain_array(variables[name]) for name in shapes}
    return {name: array for name, array in arrays.items() if array is not None}


def check_tags(content: bytes, at: int, end: int) -> int:
    """SciPy crashes on an unknown type or an absent imaginary part. Returns the count of elements."""
    count = 0
    while at + 8 <= end:
        kind, short_length, length = struct.unpack_from("<HHI", content, at)
        length = 0 if short_length else length
        if kind not in MAT_TYPES or at + 8 + length > end:
            raise ValueError
        if kind == MATRIX and length:
            is_complex = content[at + 17] & 8
            if check_tags(content, at + 8, at + 8 + length) < 5 and is_complex:
                raise ValueError
        at, count = at + 8 + length + (0 if kind == COMPRESSED else -length % 8), count + 1
    return count


def plain_array(variable: Any) -> np.ndarray | None:
    """Dense, and with a cell array of labels as text. None for objects."""
    if hasattr(variable, "toarray"):
        return variable.toarray()
    if variable.dtype != object:
        return None if variable.dtype.names else variable
    if any(cell.size > 1 for cell in variable.flat):
        return None
    return np.array([str(cell.item()) if cell.size else "" for cell in variable.flat]).reshape(variable.shape)
