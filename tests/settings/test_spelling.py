"""A number or date that is given for text prints as typed."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import project, write


def settings(folder, text):
    write(folder / "reportgen.toml", text)
    return project(folder).settings


@pytest.mark.parametrize(
    "typed",
    [
        "2023.10",
        "2021_01",
        "+8613800",
        "21e03",
        "0x1F",
        "007",
        "-0",
        "2027-01-04",
        "2027-01-04T09:00:00Z",
        "09:30:00.5",
    ],
)
def test_on_the_cover_and_elsewhere(tmp_path, typed):
    found = settings(tmp_path, f"[cover]\nclass = {typed} # ours\n[report]\nfilename={typed}")
    assert found.cover["class"] == found.report.filename == typed


def test_in_lists_and_inline_tables(tmp_path):
    found = settings(tmp_path, "cover = { members = [\n  2021_01,\n  1.50] }\n[data]\ndrop = [2023.10]")
    assert (found.cover["members"], found.data.drop) == ("2021_01、1.50", ["2023.10"])


@given(st.from_regex(r"\+?[1-9](_?[0-9]){0,3}(\.[0-9]{1,3})?(e-?0?[12])?", fullmatch=True))
def test_the_same_spelling_is_a_number_where_one_is_wanted(tmp_path, typed):
    found = settings(tmp_path, f"[cover]\nclass = {typed}\n[ridge]\nalphas = [{typed}]")
    assert found.cover["class"] == typed and found.lab.alphas == [tomllib.loads(f"a = {typed}")["a"]]


def test_numbers_of_each_type(tmp_path):
    found = settings(tmp_path, "[split]\nseed = 1e3\n[style]\nsize = 10.50\nmargins = [2.50, +3]")
    assert (found.split.seed, found.style.size, found.style.margins) == (1000, 10.5, [2.5, 3])
