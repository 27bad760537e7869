import io
import warnings

import matplotlib
import numpy as np
import pytest
from matplotlib.ft2font import FT2Font
from PIL import Image

import reportgen
from reportgen.figures import DPI
from reportgen.figures.fonts import FONT
from reportgen.figures.style import short_labels
from reportgen.files import bundled
from reportgen.widths import half_widths
from tests.support import make_table

LONG = "a very long description of what this column measures, number "


@pytest.mark.parametrize(
    ("frame", "language"),
    [
        (make_table(60, 20).rename(columns=lambda name: name.replace("f", LONG)), "en"),
        (
            make_table(60, 3).set_axis(
                ["_cost_$/rev_$", "每平方米建筑面积的平均成交价格" * 2, "c", "y"], axis=1
            ),
            "zh",
        ),
        (make_table(60, 1).assign(y=lambda frame: frame.y * 1e9), "en"),
    ],
)
def test_figures_fit_the_page_and_are_not_cut_off(folder, frame, language):
    figures = reportgen.build(frame, "y", lang=language).figures
    assert ("degree" in figures) == (frame.shape[1] == 2)
    for name, path in figures.items():
        pixels = np.asarray(Image.open(io.BytesIO(path.read_bytes())).convert("L"))
        assert 4 < pixels.shape[1] / DPI * 2.54 < 16.5, name
        assert min(edge.min() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])) == 255, name


def test_a_notebooks_style_neither_leaks_in_nor_is_changed(folder):
    def draw():
        return reportgen.build(make_table(), "y", template="brief", cache=False).figures["trace"].read_bytes()

    plain = draw()
    with warnings.catch_warnings(action="error"), matplotlib.rc_context({"axes.facecolor": "black"}):
        assert draw() == plain
        assert matplotlib.rcParams["axes.facecolor"] == "black"


def test_the_bundled_font_has_every_chinese_character_of_the_templates():
    used = {
        c for path in bundled("templates").rglob("zh/*.toml") for c in path.read_text("utf-8") if c > "⺀"
    }
    assert len(used) > 300
    assert {ord(character) for character in used} <= FT2Font(str(FONT)).get_charmap().keys()


def test_shortened_labels_stay_distinct():
    labels = {str(n): f"{LONG}{n}" for n in range(12)}
    short = short_labels(labels, labels)
    assert len(set(short)) == 12
    assert max(map(half_widths, short)) <= 30
