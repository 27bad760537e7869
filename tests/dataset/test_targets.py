import numpy as np
import pytest

from reportgen.dataset.inspection import describe_table
from reportgen.errors import UserError
from reportgen.files import bundled
from reportgen.settings.data import DataSettings, SplitSettings
from tests.dataset.tables import SAMPLE, load, sample, save


@pytest.mark.parametrize(
    "labels",
    [
        ["no", "yes"],
        ["0", "1"],
        ["-1", "1"],
        ["+", "-"],
        ["False", "True"],
        ["<=50K", ">50K"],
        ["1级", "2级", "10级"],
        ["1", "2", "3", "more"],
        [str(number) for number in range(1, 27)],
    ],
    ids="".join,
)
def test_classes_keep_their_labels_in_order(tmp_path, labels):
    codes = np.random.default_rng(0).permutation(np.arange(130) % len(labels))
    table = load(save(tmp_path, sample(130).assign(y=np.array(labels)[codes])), kind="class")
    assert table.record.classes == labels
    assert table.target.dtype == float and table.target.tolist() == codes.tolist()


def test_a_class_only_of_dropped_rows_leaves_no_gap_in_the_codes():
    frame = sample(30).assign(y=["a", None, "c"] * 10)
    table = load(frame, kind="class")
    assert table.record.classes == ["a", "c"] and table.target.tolist() == [0, 1] * 10


@pytest.mark.parametrize(
    "values", [np.linspace(0, 1, 200) ** 2, np.arange(200) * 7 % 60], ids=["real", "whole"]
)
def test_a_measurement_is_no_class(values):
    with pytest.raises(UserError, match="--lab lines"):
        load(sample(200).assign(y=values), kind="class")


def test_classes_point_to_their_lab_and_prose_does_not():
    with pytest.raises(UserError, match="--lab sorting"):
        load(SAMPLE, target="g")
    with pytest.raises(UserError, match="write this one as numbers"):
        load(SAMPLE.assign(y=[f"remark {c}" for c in "abcdefghijklmnopqrst"]))


def test_one_class_is_refused():
    with pytest.raises(UserError, match="is same in every row"):
        load(SAMPLE.assign(y="same"), kind="class")


def test_no_target_is_guessed_where_none_is_needed(tmp_path):
    table = load(SAMPLE, kind="none")
    assert (table.record.target, list(table.features)) == ("", ["a", "b", "y", "g"])
    assert table.target.tolist() == [0] * 20
    lines = describe_table(save(tmp_path, SAMPLE), DataSettings(), SplitSettings(), "none")
    assert "target" not in "".join(lines)
    with pytest.raises(UserError, match="too few rows"):
        load(SAMPLE[:5], kind="none")


def test_an_optional_target_is_classes_or_numbers():
    assert load(SAMPLE, kind="none", target="g").record.classes == ["blue", "dark green", "red"]
    table = load(SAMPLE, kind="none", target="y")
    assert not table.record.classes and table.target.tolist() == SAMPLE.y.tolist()


@pytest.mark.parametrize(
    ("name", "target", "shape", "counts"),
    [
        ("breast_cancer", "diagnosis", (569, 10), [357, 212]),
        ("wine", "cultivar", (178, 13), [59, 71, 48]),
        ("iris", "species", (150, 4), [50, 50, 50]),
    ],
)
def test_the_samples_of_classes(name, target, shape, counts):
    table = load(bundled("data") / f"{name}.csv", kind="class", target=target)
    assert table.features.shape == shape and np.bincount(table.target.astype(int)).tolist() == counts
    assert not table.record.decisions and not table.record.missing


def test_the_sine_follows_its_settings():
    path = bundled("data") / "sine"
    exact = load(path, rows=9, noise=0)
    assert exact.features.x.tolist() == [n / 8 for n in range(9)]
    assert exact.target[[0, 2, 4, 6]] == pytest.approx([0, 1, 0, -1])
    noisy, other = (load(path, {"seed": seed}, rows=4000, noise=0.5) for seed in (0, 1))
    assert np.std(noisy.target - np.sin(2 * np.pi * noisy.features.x)) == pytest.approx(0.5, rel=0.05)
    assert (noisy.record.generated, noisy.record.noise) == ("sine", 0.5)
    assert noisy.record.checksum != other.record.checksum
    with pytest.raises(UserError, match=r"data\.rows"):
        load(SAMPLE, rows=10)
