"""The files that courses hand out."""

import io
import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from reportgen.dataset.loading import read_inputs
from reportgen.dataset.reading.arff import read_arff
from reportgen.dataset.reading.spelling import tidy
from reportgen.errors import UserError
from reportgen.settings.data import DataSettings
from tests.dataset.tables import LINES, SAMPLE, assert_is_sample, load, save, save_workbook

X, Y = SAMPLE[["a", "b"]].to_numpy(), SAMPLE.y.to_numpy()


def assert_is_xy(table, features=X):
    assert list(table.features) == [f"V{n + 1}" for n in range(features.shape[1])]
    assert table.features.to_numpy().tolist() == features.tolist()
    assert (table.record.target, table.target.tolist()) == ("y", Y.tolist())


def as_text(array, **options):
    np.savetxt(text := io.StringIO(), array, **options)
    return text.getvalue()


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize(
    "target",
    [
        as_text(Y),
        as_text(Y, fmt="   %.7e", newline="\r\n\r\n"),
        as_text([Y], delimiter=","),
        SAMPLE.y.to_csv(),
        "Lab 1, group 2\n\ny\n(kg)\n" + as_text(Y),
        "y,\n" + as_text(Y, newline=",\n"),
    ],
    ids=["column", "spaced", "row", "with an index", "titled", "trailing commas"],
)
def test_x_and_y_in_their_own_files(tmp_path, width, target):
    table = load(save(tmp_path, as_text(X[:, :width])), target_path=str(save(tmp_path, target, "y.dat")))
    assert_is_xy(table, X[:, :width])


def test_a_target_file_keeps_its_header_and_its_gaps(tmp_path):
    features = save(tmp_path, SAMPLE.drop(columns="y"))
    target = save(tmp_path, ["sale price", "NA", '""', *map(str, Y[2:])], "y.csv")
    table = load(features, target_path=str(target))
    assert (table.record.target, table.target.tolist()) == ("sale price", Y[2:].tolist())
    assert table.features.a.tolist() == SAMPLE.a[2:].tolist()
    book = save_workbook(tmp_path, only=[["y"], *Y[:, None].tolist()])
    assert_is_sample(load(features, target_path=str(book)))


@pytest.mark.parametrize("header", [[], ["colour"]])
def test_a_target_file_of_words(tmp_path, header):
    target = save(tmp_path, [*header, *SAMPLE.g], "y.txt")
    table = load(save(tmp_path, as_text(X)), kind="class", target_path=str(target))
    assert [table.record.classes[int(code)] for code in table.target] == SAMPLE.g.tolist()


def test_files_that_do_not_pair_are_refused(tmp_path):
    frame = SAMPLE.assign(id=range(20))
    features = save(tmp_path, frame.drop(columns="y"))
    assert_is_sample(load(features, target_path=str(save(tmp_path, frame[["id", "y"]], "y.csv"))))
    for target, message in [
        (frame[["y"]][1:], "20 rows.*19 values"),
        (frame[["id", "y"]][::-1], "Sort both"),
    ]:
        with pytest.raises(UserError, match=message):
            load(features, target_path=str(save(tmp_path, target, "y.csv")))


def test_four_files(tmp_path):
    x, y, test_x, test_y = (
        save(tmp_path, as_text(array, delimiter=","), f"{n}.csv")
        for n, array in enumerate([X[:14], Y[:14], X[14:], Y[14:]])
    )
    table = load(x, {"test_path": str(test_x), "test_target_path": str(test_y)}, target_path=str(y))
    assert_is_xy(table)
    assert table.is_test.tolist() == [False] * 14 + [True] * 6


def libsvm(features, labels):
    dump_svmlight_file(features, labels, text := io.BytesIO(), zero_based=False, comment="mine")
    return text.getvalue()


def test_libsvm_with_a_test_file_that_lacks_the_last_feature(tmp_path):
    features = np.c_[X, [3, 0] * 7 + [0] * 6]
    test = save(tmp_path, libsvm(features[14:], Y[14:]), "t.t")
    path = save(tmp_path, libsvm(features[:14], Y[:14]))
    table = load(path, {"test_path": str(test)})
    assert_is_xy(table, features)
    assert read_inputs(test, table, DataSettings()).to_numpy().tolist() == features[14:].tolist()
    assert load(path, kind="none").record.target == "y"


@pytest.mark.parametrize("line", ["1 1:2 2:", "1 2:1 1:1", "1 1:x", "1,2 1:1", "1 99999999999999999999:1"])
def test_a_bad_line_of_libsvm_is_named(tmp_path, line):
    with pytest.raises(UserError, match=r"table\.csv, line 11"):
        load(save(tmp_path, ["1 1:0.5 2:3"] * 10 + [line]))


def test_libsvm_too_wide_to_be_dense_and_times_that_are_not_libsvm(tmp_path):
    with pytest.raises(UserError, match="the limit is"):
        load(save(tmp_path, ["1 1:0.5 900000000:3"] * 10))
    assert (
        load(save(tmp_path, [f"{y} 1{n % 9}:30" for n, y in enumerate(Y)]), kind="none").record.target == ""
    )


def save_arrays(folder, suffix, **arrays):
    path = folder / f"table.{suffix}"
    savemat(path, arrays) if suffix == "mat" else np.savez_compressed(path, **arrays)
    return path


@pytest.mark.parametrize("suffix", ["mat", "npz"])
class TestArrays:
    @pytest.mark.parametrize(
        "arrays", [{"X": X, "y": Y}, {"x": X.T, "Y": Y[:, None], "rate": 0.1}, {"data": X, "target": Y}]
    )
    def test_x_and_y(self, tmp_path, suffix, arrays):
        table = load(save_arrays(tmp_path, suffix, **arrays), kind="none")
        assert (table.features.to_numpy().tolist(), table.target.tolist()) == (X.tolist(), Y.tolist())

    def test_a_given_split(self, tmp_path, suffix):
        arrays = {
            "Xtest": X[16:],
            "ytest": Y[16:],
            "X": X[:10],
            "y": Y[:10],
            "X_val": X[10:16],
            "y_val": Y[10:16],
        }
        table = load(save_arrays(tmp_path, suffix, **arrays))
        assert_is_xy(table)
        assert (table.is_validation + 2 * table.is_test).tolist() == [0] * 10 + [1] * 6 + [2] * 4

    def test_columns_by_name(self, tmp_path, suffix):
        assert_is_sample(load(save_arrays(tmp_path, suffix, a=X[:, 0], b=X[:, 1], y=Y)), "ab")

    def test_what_makes_no_table(self, tmp_path, suffix):
        for arrays, message in [
            ({"X": X, "y": Y[1:]}, "20 rows, but y has 19"),
            ({"A": X, "B": X}, "--sheet"),
        ]:
            with pytest.raises(UserError, match=message):
                load(save_arrays(tmp_path, suffix, **arrays))
        assert load(tmp_path / f"table.{suffix}", kind="none", sheet="B").features.shape == (20, 2)

    def test_cut_short(self, tmp_path, suffix):
        content = save_arrays(tmp_path, suffix, X=X, y=Y).read_bytes()
        for length in range(10, len(content) - 8, 37):
            with pytest.raises(UserError, match=f"cut.{suffix}"):
                load(save(tmp_path, content[:length], f"cut.{suffix}"))


def test_matlabs_sparse_matrices_and_cells_of_labels(tmp_path):
    path = save_arrays(tmp_path, "mat", X=sparse.csc_matrix(X), y=SAMPLE.g.to_numpy(object))
    table = load(path, kind="class")
    assert table.features.to_numpy().tolist() == X.tolist()
    assert table.record.classes == ["blue", "dark green", "red"]


def test_npy_files(tmp_path):
    np.save(tmp_path / "x.npy", X)
    np.save(tmp_path / "y.npy", Y)
    assert_is_xy(load(tmp_path / "x.npy", target_path=str(tmp_path / "y.npy")))
    np.save(tmp_path / "named.npy", SAMPLE.to_records(index=False, column_dtypes={"g": "U12"}))
    assert_is_sample(load(tmp_path / "named.npy"))


def test_nothing_is_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    np.save(tmp_path / "table.npy", np.array([Trap()]))
    for path in (tmp_path / "table.npy", save_arrays(tmp_path, "npz", X=np.array([Trap()]))):
        with pytest.raises(UserError, match="pickled"):
            load(path)
    assert not (tmp_path / "ran").exists()


ARFF = ["% mine", "@RELATION 'a table'", "@attribute a real [0, 99]", "@ATTRIBUTE 'b'\tINTEGER"]
ARFF += ["@attribute g{red, 'dark green', blue}", "", "@attribute y numeric % the answer", "@data", "%"]
QUOTED = [line.replace("dark green", "'dark green'") for line in LINES]


@pytest.mark.parametrize(
    "rows",
    [
        QUOTED,
        [line.replace(",", ", ") for line in QUOTED],
        [
            "{" + ",".join(f"{i} {c}" for i, c in enumerate(line.split(",")) if c != "red") + "}"
            for line in QUOTED
        ],
    ],
    ids=["plain", "spaced", "sparse"],
)
def test_arff(tmp_path, rows):
    assert_is_sample(load(save(tmp_path, ARFF + rows)))


def test_arff_says_which_numbers_are_categories(tmp_path):
    header = [
        "@relation r",
        "@attribute 楼层 {1,2}",
        "@attribute on date 'yyyy-MM-dd'",
        "@attribute y real",
        "@data",
    ]
    rows = [f"{n % 2 + 1 if n else '?'},2024-01-{n + 1:02},{y}" for n, y in enumerate(Y)]
    record = load(save(tmp_path, header + rows)).record
    assert (record.categorical, record.missing, record.time_column) == (["楼层"], {"楼层": 1}, "on")


@pytest.mark.parametrize("line", ["1,2,red", "x,2,red,3", "1,2,'red,3"])
def test_a_bad_line_of_arff_is_named(tmp_path, line):
    with pytest.raises(UserError, match=r"table\.csv, line 12"):
        load(save(tmp_path, [*ARFF, *QUOTED[:2], line, *QUOTED[2:]]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ab 价%{},'\\@", min_size=1).filter(lambda name: name == tidy(name)))
def test_any_quoted_name_of_arff_is_kept(name):
    quoted = name.replace("\\", "\\\\").replace("'", "\\'")
    grid = read_arff(f"@relation r\n@attribute '{quoted}' real\n@data\n1\n".encode(), "t")
    assert [heading.name for heading in grid.headings] == [name]


@pytest.mark.parametrize(("place", "byte"), [(145, 8), (176, 99), (177, 1)])
def test_a_matlab_file_that_would_crash_scipy(tmp_path, place, byte):
    content = bytearray(save_arrays(tmp_path, "mat", X=X, y=Y).read_bytes())
    content[place] = byte
    with pytest.raises(UserError, match="damaged"):
        load(save(tmp_path, bytes(content), "table.mat"))
