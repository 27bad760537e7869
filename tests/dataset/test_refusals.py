import gzip
import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.dataset import size
from reportgen.dataset.reading import grid
from reportgen.errors import UserError
from tests.dataset.tables import HEADER, LINES, ROWS, SAMPLE, load, save, save_workbook


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, "text")
    return content.getvalue()


BAD = {
    "is empty": b"",
    "no rows of data": [HEADER],
    "PDF": b"%PDF-1.7\n\x00",
    "web page": "<!DOCTYPE html><p>Sign in, please</p>",
    "JSON": SAMPLE.to_json(),
    "a compressed file": gzip.compress(b"a,b"),
    "compressed file, not": zipped("train.csv"),
    "Word document": zipped("word/document.xml"),
    "binary": bytes(range(256)),
    "damaged": b"PK\x03\x04cut short",
    "ends in empty bytes": SAMPLE.to_csv().encode() + bytes(100_000),
    "password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "no two columns": ["y", "1", "2"],
    "cut short in line 22": "\n".join([HEADER, *LINES, "1.5,20"]),
    "line 2: 5 values": [HEADER, "1,2,a,b,3", *LINES],
    "line 7: 5 values": [HEADER, *LINES[:5], "1,2,a,b,3", *LINES[5:]],
    "line 7: a quotation mark": [HEADER, *LINES[:5], '1,2,"a,3', *LINES[5:]],
    "line 1: 4 names over 5": [HEADER, *(line.replace(",", ",1,", 1) for line in LINES)],
    "line 1: 4 names over 6": [HEADER, *(line.replace(".", ",") for line in LINES)],
    "a line is over": [HEADER, *LINES * 20, "1," * 1_000_001, *LINES],
    '"y" is empty': SAMPLE.assign(y=None),
    "second table": [HEADER, *LINES, "", "p,q,r,s", *LINES[:3]],
    "Columns 2, 4": ["a,y,g,y", *LINES],
    "too few usable rows: 7": [HEADER, *LINES[:7]],
    '"y" holds text': SAMPLE.assign(y=SAMPLE.g),
    '"y" is 5 in every row': SAMPLE.assign(y=5),
    "no feature left": SAMPLE[["y"]].assign(id=range(20)),
    "too large to compute": SAMPLE.assign(a=SAMPLE.a * 1e200),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_file_and_the_cause_are_named(tmp_path, cause):
    with pytest.raises(UserError, match=cause) as caught:
        load(save(tmp_path, BAD[cause]))
    assert "table.csv" in str(caught.value)


@pytest.mark.parametrize("setting", [{"target": "yy"}, {"drop": ["yy"]}, {"labels": {"yy": "Y"}}])
def test_an_unknown_column_lists_the_others(setting):
    with pytest.raises(UserError, match=r'"yy".*Did you mean "y".*1 a, 2 b, 3 g, 4 y'):
        load(SAMPLE, **setting)


def test_an_unknown_column_in_a_guessed_encoding_points_to_the_setting(tmp_path):
    with pytest.raises(UserError, match=r"data\.encoding"):
        load(save(tmp_path, SAMPLE.rename(columns={"y": "價格"}).to_csv().encode("big5")), target="面積")


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [(size, "MAX_BYTES", "MB"), (grid, "MAX_CELLS", "cells"), (grid, "MAX_COLUMNS", "columns")],
)
def test_limits(tmp_path, monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 3)
    for path in (save(tmp_path, SAMPLE), save_workbook(tmp_path, only=ROWS)):
        with pytest.raises(UserError, match=f"limit is .*{words}|{words}; the limit"):
            load(path)


PIECES = [
    *',,,;\t \n\n"#-|：',
    "1",
    "2.5",
    "a",
    "y",
    "NA",
    "Total",
    "5万",
    "2020",
    "\n".join(LINES[:9]),
    HEADER,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([None, 0, 2]))
def test_any_text_is_read_or_refused_with_a_message(pieces, header):
    with tempfile.TemporaryDirectory() as folder:
        try:
            table = load(save(Path(folder), "".join(pieces)), target="2", header=header)
        except UserError as error:
            assert "table.csv" in str(error)
        else:
            assert len(table.features) == len(table.target) >= 8
