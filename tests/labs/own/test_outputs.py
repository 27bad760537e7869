"""Printed text and stored tables."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.labs.own.html_tables import tables_in
from reportgen.labs.own.printouts import clean, shorten


@pytest.mark.parametrize(
    ("printed", "left"),
    [
        ("\x1b[1;32mok\x1b[0m\n", ["ok"]),
        ("step 1\rstep 2\r\n", ["step 2"]),
        ("a\n 50%|█████     | 1/2 [00:01<00:01,  1.7s/it]\r100%|██| 2/2 [00:02<00:00]\nb", ["a", "b"]),
        ("60/60 [==============] - 3s 2ms/step - loss: 0.29", ["60/60 3s 2ms/step - loss: 0.29"]),
        ("\x1b[1m1/1\x1b[0m \x1b[32m━━━━━━━━━━━━━━━━━━━━\x1b[0m \x1b[1m0s\x1b[0m 20ms/step", []),
        (r"saved C:\Users\Zhang San\ml\a.png, /home/li/b.csv", [r"saved ~\ml\a.png, ~/b.csv"]),
        ("see https://example.org/home/page/", ["see https://example.org/home/page/"]),
        ("| svm | 95% | 93% |", ["| svm | 95% | 93% |"]),
        ("|95%|93%|", ["|95%|93%|"]),
        ("a.py:4: ConvergenceWarning: no\n\nMore.\n  n = check(\nscore 1", ["score 1"]),
    ],
)
def test_printed_text_is_as_the_screen_left_it(printed, left):
    assert clean(printed) == left


def test_a_long_log_is_cut_and_the_results_round_it_are_not():
    log = [f"epoch {n}: loss {1 / n:.4f}" for n in range(1, 101)]
    lines = ["start", *log, "accuracy 0.9", *log]
    short = [*log[:10], 80, *log[-10:]]
    assert shorten(lines, 200) == ["start", *short, "accuracy 0.9", *short]
    assert shorten(lines, 0) == lines


@given(st.lists(st.sampled_from(["a 1", "a 22", "b", ""]), max_size=150), st.integers(0, 60))
def test_every_line_is_kept_or_counted(lines, most):
    kept = shorten(lines, most)
    assert sum(each if isinstance(each, int) else 1 for each in kept) == len(lines)
    assert not most or len(kept) <= most + 1


def grid_of(frame):
    (table,) = tables_in(frame._repr_html_(), 200)
    return table.content


def test_levels_of_rows_and_columns():
    frame = pd.DataFrame({"k": ["a", "a", "b"], "c": [1, 2, 1], "x": [-1.5, 2.0, 3.0]})
    grid = grid_of(frame.groupby(["k", "c"]).agg({"x": ["min", "max"]}))
    assert grid.header == ["k", "c", "x\nmin", "x\nmax"]
    assert grid.rows == [["a", "1", "−1.5", "−1.5"], ["", "2", "2.0", "2.0"], ["b", "1", "3.0", "3.0"]]
    assert (grid.stub, grid.alignments) == (2, ["left", "left", "decimal", "decimal"])
    assert grid_of(pd.crosstab(frame.k, frame.c)).header == ["k \\ c", "1", "2"]


def test_a_table_that_was_cut_says_how_large_it_is():
    frame = pd.DataFrame({"x": range(500)})
    for html, rows in ((frame._repr_html_(), 11), (frame.to_html(), 21)):
        (table,) = tables_in(html, 20)
        assert (table.shape, len(table.content.rows)) == ((500, 1), rows)
        assert table.content.rows[rows // 2] == ["…", "…"] and table.content.rows[-1] == ["499", "499"]


def test_a_styled_table_keeps_its_caption_and_format():
    styled = pd.DataFrame({"acc": [0.912]}).style.format("{:.1%}").set_caption("Scores")
    (table,) = tables_in(styled.to_html(), 200)
    assert (table.caption, table.content.rows) == ("Scores", [["0", "91.2%"]])


@given(st.lists(st.lists(st.text("ab<>&\"'中", min_size=1), min_size=2, max_size=2), min_size=1, max_size=5))
def test_cells_come_back_as_they_were(rows):
    assert [row[1:] for row in grid_of(pd.DataFrame(rows)).rows] == rows


TAGS = ["table", "tr", "td", "th", "thead", "caption", 'td colspan="3"', 'th rowspan="2"', 'td colspan="x"']


@given(st.lists(st.sampled_from([*(f"<{t}>" for t in TAGS), *(f"</{t}>" for t in TAGS[:6]), "1"])))
def test_any_html_gives_rectangles(pieces):
    for table in tables_in("<table><tr>" + "".join(pieces), 5):
        header, rows, alignments, *_ = table.content
        assert {len(row) for row in (*rows, alignments)} == {len(header)}
