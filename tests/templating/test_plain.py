"""Markdown in which no Jinja runs."""

import base64

from hypothesis import given
from hypothesis import strategies as st

from reportgen.document import Code, Equation, Figure, Footnote, inline_lists, walk
from reportgen.templating.plain import read_markdown
from reportgen.word.equations import check_tex
from tests.support import text_of
from tests.word.trees import figure

PNG = figure().image


def read(text, *folders, **attachments):
    return read_markdown(text, "lab.ipynb, cell 2", folders, check_tex, attachments)


def footnotes(blocks):
    found = (node for line in inline_lists(blocks) for node in line if isinstance(node, Footnote))
    return [[text_of(line) for line in note.paragraphs] for note in found]


def test_braces_are_text():
    (paragraph,), notices = read("{{ 7*7 }} {% if $x$ %} {# kept #}")
    assert (text_of(paragraph.inlines), notices) == ("{{ 7*7 }} {% if $x$ %} {# kept #}", [])
    assert paragraph.inlines[1].tex == "x"


def test_headings_keep_their_depth():
    blocks, _ = read("### Three\n\n<h2 align='center'>Two</h2>\nText.")
    assert [(block.depth, text_of(block.inlines)) for block in blocks[:2]] == [(3, "Three"), (2, "Two")]
    assert text_of(blocks[2].inlines) == "Text."


def test_unknown_tex_prints_as_typed_with_a_notice():
    typed = r"So $\mine{a}_1 * \{b\}_2 * c$ holds."
    (paragraph, known), (notice,) = read(typed + "\n\n$$x^2$$")
    assert text_of(paragraph.inlines) == typed and isinstance(known, Equation)
    assert notice.startswith("lab.ipynb, cell 2: ") and r"\mine" in notice and "as typed" in notice


def test_unknown_html_prints_as_typed_with_one_notice():
    typed = "<details><summary>More</summary>Words</details>"
    (paragraph,), (notice,) = read(typed)
    assert text_of(paragraph.inlines) == typed and "<details>" in notice
    assert read("If a<x>b.")[1] == []


def test_pictures_from_every_place(tmp_path):
    (tmp_path / "a b.png").write_bytes(PNG)
    encoded = base64.b64encode(PNG).decode()
    text = f"""![One](attachment:my%20shot.png) ![](a b.png) <img src='a b.png', width=300>
![](data:image/png;base64,{encoded}) ![][last]

[last]: <data:image/png;base64,{encoded}>"""
    blocks, notices = read(text, tmp_path, **{"my shot.png": encoded + "\n"})
    assert not notices and [block.image for block in blocks] == [PNG] * 5
    assert len({block.label for block in blocks}) == 5


def test_a_picture_that_cannot_be_had_prints_as_typed():
    typed = "![Lost](gone.png) and ![Far](https://example.org/a.png)"
    (paragraph,), notices = read(typed)
    assert text_of(paragraph.inlines) == typed and len(notices) == 2


def test_cells_beyond_the_header_join_the_last():
    (table,), (notice,) = read("| a | b |\n|---|---|\n| 1 | P(x|y) |")
    assert [text_of(cell) for cell in table.rows[0]] == ["1", "P(x|y)"] and "more cells" in notice


def test_footnotes_hold_their_paragraphs_wherever_they_are_defined():
    blocks, _ = read("[^b]：第二\n\nA[^a] B[^b] A[^a]\n\n[^a]: One $x$.\n\n    - two\n\n    $$y$$")
    assert len(blocks) == 1
    assert footnotes(blocks) == [["One $x$.", "• two", "$y$"], ["第二"], ["One $x$.", "• two", "$y$"]]


def test_what_no_footnote_can_hold_stays_in_the_text(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    blocks, _ = read("A[^a] [^none]\n\n[^a]: See[^b] ![](a.png)\n\n[^b]: Inner.\n\n[^a]: Again.", tmp_path)
    assert footnotes(blocks) == [["See[^b]"]] and isinstance(blocks[1], Figure)
    assert text_of(blocks[0].inlines).endswith(" [^none]")
    assert [text_of(block.inlines) for block in blocks[2:]] == ["[^b]: Inner.", "[^a]: Again."]


MARKS = [
    *"$*_`\\|#<>[]()!-中 \n",
    "\n\n",
    "$$",
    "\\[",
    "\\]",
    "{{",
    "}}",
    "<b>",
    "</b>",
    "<h1>",
    "<p>",
    "</p>",
]
MARKS += ["<!--", "%%", "[^1]", "\n[^1]: ", "\n- [ ] ", "\n> ", "\n---\n", "\n|-|\n", "\n    ", "\n1. "]


@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=4).map("".join), min_size=1, max_size=8))
def test_no_word_is_lost_whatever_marks_surround_it(gaps):
    text = "".join(f"{gap} word{number} " for number, gap in enumerate(gaps))
    if text.count("%%") > 1:
        text = text.replace("%%", "%", text.count("%%") - 1)
    blocks, _ = read(text)
    kept = [text_of(line) for line in inline_lists(blocks)]
    kept += [block.tex for block in walk(blocks) if isinstance(block, Equation)]
    kept += [block.text + block.language for block in walk(blocks) if isinstance(block, Code)]
    assert all(f"word{number}" in " ".join(kept) for number in range(len(gaps)))
    assert max(" ".join(kept)) < "\U000f0000"
