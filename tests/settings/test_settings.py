import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen import UserError
from reportgen.cli.starting import record
from reportgen.project import flag_layer, open_project
from reportgen.settings.toml import read_toml
from tests.support import project, write

TEXT = st.text(st.characters(exclude_categories=["Cs", "Cc"], include_characters="\n\t"))


def settings(folder, text, encoding="utf-8", **flags):
    write(folder / "reportgen.toml", text, encoding)
    return project(folder, **flags).settings


def test_each_layer_overrules_those_below(tmp_path):
    write(tmp_path / "course/template.toml", "[split]\nseed = 1\ntest_size = 0.4\n[ridge]\nfolds = 3")
    text = '[report]\ntemplate = "course"\n[split]\nseed = 2\n[ridge]\nfolds = 4'
    merged = settings(tmp_path, text, ridge__folds="6")
    assert (merged.lab.rule, merged.split.test_size, merged.split.seed, merged.lab.folds) == (
        "min",
        0.4,
        2,
        [6],
    )


def test_a_grid_overrules_a_fixed_alpha_below_it(tmp_path):
    assert settings(tmp_path, "[ridge]\nalpha = 1", ridge__alphas="1,2").lab.alpha is None


def test_flags_add_to_the_columns_that_the_project_drops(tmp_path):
    write(tmp_path / "reportgen.toml", '[data]\ndrop = ["a", "b"]')
    data = open_project(tmp_path, flag_layer(tmp_path, {"drop": ("c, d",), "keep": ("a",)}, {})).settings.data
    assert (data.drop, data.keep) == (["b", "c, d"], ["a"])


def test_paths_are_relative_to_the_file_that_names_them(tmp_path):
    write(tmp_path / "course/template.toml", '[report]\nlogo = "logo.png"')
    merged = settings(tmp_path, '[report]\ntemplate = "course"\nform = "forms\\new.docx"')
    assert merged.report.logo == str(tmp_path / "course/logo.png")
    assert merged.report.form == str(tmp_path / "forms/new.docx")


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [
        ("split.test_size", "30%", 0.3),
        ("ridge.alpha", "1e-3", 0.001),
        ("ridge.alphas", "[0.1, 1]", [0.1, 1]),
        ("ridge.alphas", "0.1，1", [0.1, 1]),
        ("ridge.alphas", "np.logspace(-1, 1, 3)", [0.1, 1, 10]),
        ("ridge.scaling", "Min-Max", "minmax"),
        ("report.contents", "no", False),
        ("data.target", "007", "007"),
        ("style.size", "小四", "小四"),
    ],
)
def test_a_typed_value_is_read_as_its_settings_type(key, typed, expected):
    table, name = key.split(".")
    assert getattr(getattr(project(**{key: typed}).settings, table.replace("ridge", "lab")), name) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_as_a_student_types_it_in_notepad(tmp_path, encoding):
    text = "[Cover]\r\nName = “张三”\r\nstudent_id = 0042\r\n实验地点 = 信息楼  # 备注\r\n"
    cover = settings(tmp_path, text, encoding).cover
    assert cover == {"name": "张三", "student_id": "0042", "实验地点": "信息楼"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ridge]\n\nalpah = 1", r'toml:3: .*Did you mean "ridge.alpha"'),
        ("[ridge]\nseed = 1", r'toml:2: .*Did you mean "split.seed"'),
        ("[ridge]\nlambda = 1", 'Did you mean "ridge.alpha"'),
        ("[cover]\nalpha = 1", r'toml:2: .*Did you mean "ridge.alpha"'),
        ('[cover]\nnmae = "A"', 'Did you mean "cover.name"'),
        ("[cover]\n[cover]", "toml:2: .*twice"),
        ("[ridge]\nfolds = 2.5", "Expected a whole number"),
        ("[ridge]\nalpha = -1", "toml:2: ridge.alpha"),
        ("[ridge]\nalpha = nan", "toml:2: ridge.alpha"),
        ('[ridge]\nrule = "best"', "min, 1se"),
        ("[style]\nsize = 200", "toml:2: style.size"),
        ("[split]\nseed = 1\nseed = 2", "toml:3"),
        ("[split\nseed = 1", "toml:1"),
        ('[split]\ncolumn = "a"\ntest_path = "b.csv"', "Keep one"),
    ],
)
def test_a_mistake_names_its_line_and_remedy(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        settings(tmp_path, text)


@given(
    TEXT.filter(bool),
    TEXT | st.booleans() | st.floats(allow_nan=False) | st.lists(TEXT) | st.dictionaries(TEXT, TEXT),
)
def test_what_init_records_reads_back(name, value):
    starter = '# Remarks.\n[cover]\n# path = "example"\n\n[data]\n# path = "table.csv"  # the table\n'
    text = record(starter, {f"cover.x{name}": value, "data.path": "mine.csv", "split.seed": 1})
    assert tomllib.loads(text) == {
        "cover": {f"x{name}": value},
        "data": {"path": "mine.csv"},
        "split": {"seed": 1},
    }
    assert '# path = "example"' in text and 'path = "mine.csv"  # the table' in text


@given(st.text("ab1 =\"'[]{}#.,\\\n“”", max_size=30))
def test_valid_toml_is_never_reinterpreted_and_the_rest_never_crashes(tmp_path, text):
    path = write(tmp_path / "any.toml", f"a = {text}")
    try:
        expected = tomllib.loads(f"a = {text}")
    except tomllib.TOMLDecodeError:
        expected = None
    try:
        found = read_toml(path)
    except UserError as error:
        assert expected is None and "any.toml:" in str(error)
    else:
        assert found == expected or (expected is None and "a" in found)
