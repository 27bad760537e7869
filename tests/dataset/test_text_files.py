import csv
import hashlib
import io
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.dataset.reading import pieces
from reportgen.dataset.reading.body import Body
from reportgen.dataset.reading.spelling import text_of
from tests.dataset.tables import HEADER, LINES, SAMPLE, assert_is_sample, decisions, load, sample, save

CSV = SAMPLE.to_csv(index=False, lineterminator="\n")
NUMBERS = SAMPLE.drop(columns="g")


def test_an_ordinary_file_needs_no_decision(tmp_path):
    table = load(save(tmp_path, CSV), target="y")
    assert_is_sample(table)
    assert table.record.decisions == []
    assert table.record.checksum == hashlib.sha256(CSV.encode()).hexdigest()


SAVED_AS = {
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last newline": CSV.rstrip(),
    "full-width commas": CSV.replace(",", "，"),
    "some full-width commas": [HEADER.replace(",", "，"), LINES[0].replace(",", "，", 1), *LINES[1:]],
    "wrapped for excel": [",".join(f'="{cell}"' for cell in line.split(",")) for line in (HEADER, *LINES)],
    "notes that start with a number": [HEADER, *LINES, "2.含估计值,,,", "(20 rows)"],
    "numbered columns": [HEADER, "(1),(2),(3),(4)", *LINES],
    "index that starts again": SAMPLE.set_axis([*range(12), *range(8)]).to_csv(),
    "utf-32": CSV.encode("utf-32"),
    "names lined up with tabs": ["a\t\tb\t\tg\t\ty", *(line.replace(",", "\t") for line in LINES)],
    "space after comma": CSV.replace(",", ", "),
    "excel's sep line": "sep=;\n" + CSV.replace(",", ";"),
    "write.csv2": SAMPLE.to_csv(sep=";", decimal=","),
    "quoted decimal commas": SAMPLE.to_csv(decimal=",", index=False),
    "write.table": SAMPLE.to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "printed": SAMPLE.to_string(col_space=12),
    "markdown": ["|a|b|g|y|", "|---|--:|:-:|---|", *(f"| {line.replace(',', ' | ')} |" for line in LINES)],
    "one quoted cell a line": [f'"{line}"' for line in (HEADER, *LINES)],
    "comma after each row": [HEADER, *(f"{line}," for line in LINES)],
    "comma after the header": [f"{HEADER},", *LINES],
    "bare separators": [HEADER, *LINES[:3], ",,,", " ", *LINES[3:], ",,,", ",,,"],
    "comment among the rows": [HEADER, *LINES[:3], "# checked, twice", *LINES[3:]],
    "header on each page": [HEADER, *LINES[:3], HEADER, *LINES[3:]],
    "titles and notes": ["Survey, 2024", "Rows,20", "", HEADER, *LINES, "", "Source: NBS, 2020"],
    "results below": [HEADER, *LINES, "", "slope,1.5", "intercept,3.2"],
    "total": [HEADER, *LINES, f"Total,{SAMPLE.b.sum()},,{SAMPLE.y.sum()}"],
    "total first": [HEADER, "1,2,全国,3", *LINES],
    "unlabelled sum": [HEADER, *LINES, f",,,{SAMPLE.y.sum()}"],
    "unlabelled means": [HEADER, *LINES, f"{SAMPLE.a.mean()},{SAMPLE.b.mean()},,{SAMPLE.y.mean()}"],
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("piece_bytes", [pieces.PIECE_BYTES, 40])
def test_the_same_table_saved_another_way(tmp_path, monkeypatch, way, piece_bytes):
    monkeypatch.setattr(pieces, "PIECE_BYTES", piece_bytes)
    monkeypatch.setattr(pieces, "BYTES_PER_COLUMN", 0)
    assert_is_sample(load(save(tmp_path, SAVED_AS[way])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_chinese_names_in_any_encoding(tmp_path, encoding):
    table = load(save(tmp_path, CSV.replace(HEADER, "面积,收入,地区,价格").encode(encoding)), target="价格")
    assert list(table.features) == ["面积", "收入", "地区"]
    assert ("encoding" in decisions(table)) == (not encoding.startswith("utf-8"))


@pytest.mark.parametrize(("name", "encoding"), [("價格", "big5"), ("°C", "cp1252"), ("价", "utf-8-sig")])
def test_the_encoding_can_be_given(tmp_path, name, encoding):
    path = save(tmp_path, CSV.replace("a", name, 1).encode(encoding))
    assert load(path, encoding=encoding).record.numeric == [name, "b"]


def test_a_preamble_with_numbers_of_its_own(tmp_path):
    preamble = ["Certified values", "B0  -3.5  8.9", "B1  15.1  8.4", "B2  0.2  0.3", "", "Data:  a  b  y"]
    table = load(save(tmp_path, preamble + NUMBERS.to_string(index=False, header=False).splitlines()))
    assert_is_sample(table, "ab")
    assert decisions(table)["titles"].count == 4


@pytest.mark.parametrize("delimiter", [" ", ","])
def test_numpy_savetxt(tmp_path, delimiter):
    np.savetxt(tmp_path / "t", NUMBERS, header=delimiter.join("aby"), delimiter=delimiter)
    table = load(tmp_path / "t")
    assert table.record.numeric == ["a", "b"]
    assert table.target == pytest.approx(SAMPLE.y, rel=1e-15)


def test_a_blank_cell_among_aligned_columns_keeps_its_place(tmp_path):
    text = NUMBERS.assign(b=NUMBERS.b.mask(NUMBERS.index == 3)).to_string(index=False, na_rep="")
    table = load(save(tmp_path, text))
    assert table.record.missing == {"b": 1} and table.target.tolist() == SAMPLE.y.tolist()


def test_without_a_header_no_row_is_lost(tmp_path):
    table = load(save(tmp_path, ["My data", *LINES]), target="4")
    assert_is_sample(table)
    assert list(table.features) == ["V1", "V2", "V3"] and "no_header" in decisions(table)


@pytest.mark.parametrize("header", ["2019,2020,2021", "0,1,2", "900.5,902.1,y", "2022年,2023年,2024年"])
def test_numbers_can_be_names(tmp_path, header):
    lines = NUMBERS.to_csv(index=False, header=False).splitlines()
    assert_is_sample(load(save(tmp_path, [header, *lines]), target=header.split(",")[-1]), "ab")


def test_a_unit_row_becomes_labels(tmp_path):
    table = load(save(tmp_path, [HEADER, "kg,(m),-,%", *LINES]), labels={"B": "Length (m)"})
    assert_is_sample(table)
    assert table.record.labels == {"a": "a (kg)", "b": "Length (m)", "y": "y (%)"}


def test_doubled_names_are_numbered(tmp_path):
    assert list(load(save(tmp_path, [" a ,a,a_2,y", *LINES])).features) == ["a", "a_3", "a_2"]


def test_rows_that_end_early_get_gaps(tmp_path):
    table = load(save(tmp_path, [HEADER, *LINES[:5], "1,2", *LINES[5:]]), target="a")
    assert table.record.missing == {"g": 1, "y": 1} and decisions(table)["short_rows"].count == 1


def test_a_first_row_with_words_for_numbers_is_no_header(tmp_path):
    table = load(save(tmp_path, [HEADER, "broken,lost,,3", *LINES]))
    assert list(table.features) == ["a", "b", "g"] and table.target.tolist() == [3, *SAMPLE.y]


def test_a_last_row_that_only_looks_like_a_note_stays(tmp_path):
    lines = ["title,a,b,g,y", *(f"film {i},{line}" for i, line in enumerate(LINES)), "Alien: Two,1,2,,3"]
    assert load(save(tmp_path, lines)).record.rows_used == 21


def test_a_yearbook_with_a_variable_in_each_row_is_transposed(tmp_path):
    years = ",".join(f"{2023 - i}年" for i in range(20))
    rows = [f"{name}(亿元)," + ",".join(map(str, NUMBERS[name])) for name in NUMBERS]
    table = load(save(tmp_path, ["数据库：年度数据", f"指标,{years}", *rows, "数据来源：统计局"]), target="y")
    assert table.target.tolist() == SAMPLE.y.tolist()
    assert table.features.to_numpy()[1].tolist() == [2022, SAMPLE.a[1], SAMPLE.b[1]]


def test_settings_overrule_the_layout(tmp_path):
    path = save(tmp_path, [line.replace(",", "~") for line in ["1,2,3,4", HEADER, *LINES, "1,2,red,3"]])
    assert_is_sample(load(path, separator="~", header=2, footer=1))
    assert load(save(tmp_path, [HEADER, *LINES, "1,2,Total,3"]), footer=0).record.rows_used == 21


@pytest.mark.parametrize(
    ("cells", "decimal", "expected"),
    [
        (["1.234", "950"], None, [1234, 950]),
        (["1,234", "950"], None, [1234, 950]),
        (["1.234", "7.500"], None, [1.234, 7.5]),
        (["1,234", "7,500"], None, [1.234, 7.5]),
        (["1.234", "7.500"], ",", [1234, 7500]),
    ],
)
def test_marks_that_can_be_read_both_ways(tmp_path, cells, decimal, expected):
    path = save(tmp_path, ["x;y", *(f"{cells[i % 2]};{i * i}" for i in range(10))])
    assert load(path, decimal=decimal).features.x.tolist() == expected * 5


def test_a_word_far_down_a_long_file_is_a_gap(tmp_path):
    frame = sample(150_000).astype({"a": object})
    frame.loc[149_000, "a"] = "broken"
    table = load(save(tmp_path, frame))
    assert table.record.missing == {"a": 1}
    np.testing.assert_array_equal(table.features.a, pd.to_numeric(frame.a, errors="coerce"))


@given(
    separator=st.sampled_from(",;\t|"),
    newline=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    word=st.text('xz ,;"\t|\n价', max_size=6).map(lambda text: f"w{text}w"),
    titles=st.lists(st.sampled_from(["Table 1", "", "单位：万元", "Exported 2024-01-05"]), max_size=3),
    notes=st.lists(st.sampled_from(["", "Source: ours", "注：略"]), max_size=2),
    order=st.permutations(list(SAMPLE)),
)
def test_whatever_a_csv_writer_writes_is_read_back(separator, newline, quoting, word, titles, notes, order):
    frame = SAMPLE.replace({"g": {"red": word}})[order]
    text = io.StringIO()
    rows = [*zip(titles), order, *frame.to_numpy().tolist(), *zip(notes)]
    csv.writer(text, delimiter=separator, lineterminator=newline, quoting=quoting).writerows(rows)
    with tempfile.TemporaryDirectory() as folder:
        table = load(save(Path(folder), text.getvalue()), target="y")
    assert table.target.tolist() == SAMPLE.y.tolist()
    assert table.features.b.tolist() == SAMPLE.b.tolist()
    assert table.features.g.tolist() == [" ".join(cell.split()) for cell in frame.g]


@given(
    data=st.data(),
    shape=st.tuples(st.integers(8, 30), st.integers(3, 20)),
    marks=st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), ("\t", ","), ("   ", ".")]),
    titles=st.lists(st.sampled_from(["Results of run 3", "", "表2 原始数据"]), max_size=3),
    header_rows=st.integers(0, 2),
    notes=st.lists(st.sampled_from(["", "Source: ours", "1.provisional"]), max_size=2),
    is_padded=st.booleans(),
)
def test_a_table_of_numbers_is_found_in_any_layout(data, shape, marks, titles, header_rows, notes, is_padded):
    (separator, decimal), width = marks, shape[1]
    numbers = np.random.default_rng(data.draw(st.integers(0, 999))).normal(0, 500, shape).round(2)
    names = [f"c{i}" for i in range(width)]
    rows = [names, ["kg"] * width][:header_rows] + [
        [f"{x:.2f}".replace(".", decimal) for x in r] for r in numbers
    ]
    padding = separator * (width - 1) * is_padded  # as a spreadsheet saves a line of text
    lines = [*(t + padding for t in titles), *map(separator.join, rows), *(n + padding for n in notes)]
    with tempfile.TemporaryDirectory() as folder:
        table = load(save(Path(folder), "\n".join(lines)), target=str(width))
    assert np.column_stack([table.features, table.target]).tolist() == numbers.tolist()
    assert table.record.target == (names[-1] if header_rows else f"V{width}")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["1,2", "3.5,", "", "x,4", '"two\nlines",5', "6", "NA,-7"]), max_size=40))
def test_pieces_give_what_the_whole_gives(lines):
    def cells():
        columns, short_rows = Body("\n".join(["0,0", *lines]).encode(), 0, 1, ",", 2, "t").parse(
            ".", ["", "NA"]
        )
        return [list(map(text_of, column)) for column in columns], short_rows

    whole = cells()
    with mock.patch.multiple(pieces, PIECE_BYTES=12, BYTES_PER_COLUMN=0):
        assert cells() == whole
