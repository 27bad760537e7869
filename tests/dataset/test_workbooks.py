import datetime
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.dataset.reading import extent
from reportgen.errors import UserError
from tests.dataset.tables import HEADER, LINES, ROWS, SAMPLE, assert_is_sample, decisions, load, save_workbook

TABLE = [list(SAMPLE), *ROWS]
SHEETS = {
    "plain": TABLE,
    "offset": [[], *([None, *row] for row in TABLE)],
    "textbook": [
        ["表3.1"],
        [None, None, None, "单位：万元"],
        TABLE[0],
        ["kg", "m2", None, "万元"],
        *ROWS,
        [],
        ["注：略"],
    ],
    "merged header": [["成分", None, "g", "y"], ["a", "b"], *ROWS],
    "numbers as text": [[str(cell) for cell in row] for row in TABLE],
    "one unsplit column": [[line.replace(",", ";")] for line in (HEADER, *LINES)],
}


@pytest.mark.parametrize("layout", SHEETS)
def test_a_sheet_is_told_by_content_and_read(tmp_path, layout):
    table = load(save_workbook(tmp_path, "named wrongly.csv", only=SHEETS[layout]))
    assert_is_sample(table)
    assert list(table.features) == ["a", "b", "g"] and "sheet" not in decisions(table)


def test_either_of_two_header_rows_names_a_column(tmp_path):
    path = save_workbook(tmp_path, only=[["身高", "收入", "地区", "消费"], *TABLE])
    assert_is_sample(load(path, target="消费"))


def test_the_first_sheet_with_data_is_used_and_named(tmp_path):
    path = save_workbook(tmp_path, blank=[], about=[["Notes"], ["Rows", 20]], data=TABLE, other=TABLE[:10])
    table = load(path)
    assert_is_sample(table)
    assert decisions(table)["sheet"].detail == "data"
    assert load(path, sheet="OTHER").record.rows_used == load(path, sheet="4").record.rows_used == 9
    with pytest.raises(UserError, match="blank, about, data, other"):
        load(path, sheet="nine")
    with pytest.raises(UserError, match="empty"):
        load(path, sheet="blank")


def test_a_sheet_that_has_the_target_comes_first(tmp_path):
    path = save_workbook(tmp_path, output=[list("pqrs"), *ROWS[:10]], data=TABLE)
    assert_is_sample(load(path, target="y"))


def test_a_cell_merged_down_gives_each_row_its_value(tmp_path):
    book = openpyxl.load_workbook(path := save_workbook(tmp_path, only=SHEETS["offset"]))
    book.active.merge_cells("D3:D12")
    book.active.merge_cells("D13:D22")
    book.active["D3"], book.active["D13"] = "north", "south"
    book.save(path)
    table = load(path)
    assert table.features.g.tolist() == ["north"] * 10 + ["south"] * 10
    assert decisions(table)["merged"].count == 18


def test_dates_booleans_and_errors(tmp_path):
    rows = [
        [datetime.date(2020, 1, i + 1), i % 2 == 0, "#DIV/0!" if i == 3 else i * i, i % 7] for i in range(12)
    ]
    record = load(save_workbook(tmp_path, only=[["day", "flag", "x", "y"], *rows])).record
    assert (record.excluded, record.categorical, record.missing) == ({"day": "date"}, ["flag"], {"x": 1})


def test_a_far_cell_counts_only_if_it_holds_a_value(tmp_path):
    path = save_workbook(tmp_path, only=TABLE)
    book = openpyxl.load_workbook(path)
    corner = book.active.cell(1_000_000, 16_000)
    corner.number_format = "0.00"
    book.save(path)
    assert_is_sample(load(path))
    corner.value = 1
    book.save(path)
    with pytest.raises(UserError, match="1,000,000 rows by 16,000 columns"):
        load(path)


def save_open_document(path, repeats):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in TABLE)
    rows += '<table:table-row table:number-rows-repeated="1000000">'
    rows += f"<table:table-cell {repeats}/></table:table-row>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<r><table:table table:name="s">{rows}</table:table></r>')
    return path


def test_repeated_cells_of_an_open_document_count_only_if_they_hold_a_value(tmp_path):
    empty = 'table:number-columns-repeated="1000"'
    assert_is_sample(load(save_open_document(tmp_path / "table.ods", empty)))
    with pytest.raises(UserError, match="1,000,021 rows by 1,000 columns"):
        load(
            save_open_document(tmp_path / "table.ods", f'{empty} office:value-type="float" office:value="1"')
        )


def test_a_far_cell_behind_a_stale_dimension(tmp_path, monkeypatch):
    monkeypatch.setattr(extent, "CHUNK", 600)  # so that this sheet counts as a long one
    with zipfile.ZipFile(save_workbook(tmp_path, only=TABLE)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert_is_sample(load(tmp_path / "table.xlsx"))
    sheet = "xl/worksheets/sheet1.xml"
    far = b'<row r="900000"><c r="AX900000"><v>1</v></c></row></sheetData>'
    with zipfile.ZipFile(tmp_path / "stale.xlsx", "w") as archive:
        for name, content in (parts | {sheet: parts[sheet].replace(b"</sheetData>", far)}).items():
            archive.writestr(name, content)
    with pytest.raises(UserError, match="900,000 rows by 50 columns"):
        load(tmp_path / "stale.xlsx")


@settings(derandomize=True)
@given(st.integers(1, 3000), st.integers(1, 3000))
def test_the_pattern_for_later_rows(stated, row):
    assert bool(re.match(extent.later_than(b"%d" % stated, b"0-9"), b'%d"' % row)) == (row > stated)


@pytest.fixture(scope="module", params=["xlsx", "xls", "ods"])
def filtered(request, tmp_path_factory):
    """The sample, with three hidden rows among its own, a hidden column, and a sum of all rows."""
    folder = tmp_path_factory.mktemp("filtered")
    extra = [[7.5 + n, 1234 + n, "red", 3.25 * n] for n in range(3)]
    rows = [[*row, n * n % 7] for n, row in enumerate([*ROWS[:4], *extra, *ROWS[4:]])]
    total = [sum(row[0] for row in rows), None, None, sum(row[3] for row in rows)]
    path = save_workbook(folder, cover=[["Lab 1"]], only=[[], [*TABLE[0], "helper"], *rows, total])
    book = openpyxl.load_workbook(path)
    for row in (7, 8, 9, 40):
        book["only"].row_dimensions[row].hidden = True
    book["only"].column_dimensions["E"].hidden = True
    book.save(path)
    if request.param != "xlsx":
        if not shutil.which("soffice"):
            pytest.skip("needs LibreOffice")
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        subprocess.run(["soffice", profile, "--convert-to", request.param, path.name], cwd=folder, check=True)
    return path.with_suffix(f".{request.param}")


def test_hidden_rows_need_a_choice_and_hidden_columns_are_set_aside(filtered):
    with pytest.raises(UserError, match=r"3, from row 7.*data\.hidden"):
        load(filtered)
    table = load(filtered, hidden="drop")
    assert_is_sample(table)
    assert table.record.excluded == {"helper": "hidden"} and decisions(table)["hidden_dropped"].count == 3
    assert load(filtered, hidden="keep", keep=["helper"]).features.shape == (23, 4)


def test_durations_are_seconds_and_an_impossible_one_is_refused(tmp_path):
    lengths = [datetime.timedelta(hours=n * 7 % 20, seconds=n) for n in range(20)]
    path = save_workbook(tmp_path, only=[["start", "y"], *zip(lengths, SAMPLE.y, strict=True)])
    assert load(path).features.start.tolist() == [length.total_seconds() for length in lengths]
    book = openpyxl.load_workbook(path)
    book.active["A5"] = 1e12
    book.save(path)
    with pytest.raises(UserError, match="too large"):
        load(path)
