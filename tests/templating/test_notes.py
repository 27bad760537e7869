import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from reportgen import UserError, build
from reportgen.document import Code, Equation, Figure, Heading, ItemList, Math, Table, blocks_of
from tests.support import compose, make_table, prose, section, text_of, write


def note(folder, text, encoding="utf-8", **settings):
    write(folder / "notes/reflection.md", text, encoding)
    return section(compose(folder, **settings), "reflection").notes


def test_a_note_ends_its_section_and_quotes_live_numbers(tmp_path):
    write(tmp_path / "notes/results.md", 'All {{ data.rows_used }} rows, see {{ ref("trace") }}.')
    report = compose(tmp_path)
    trace = next(block for block in blocks_of(report.sections) if getattr(block, "label", "") == "trace")
    assert prose([section(report, "results")]).endswith(f"\nAll 120 rows, see [Figure {trace.number}].")


def test_an_unwritten_reflection_is_left_out(tmp_path):
    write(tmp_path / "notes/reflection.md", "<!--\nWhat surprised you? {{ nothing }}\n-->\n")
    assert "reflection" not in [found.key for found in compose(tmp_path).sections]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_as_notepad_saves_it(tmp_path, encoding):
    first, second = note(
        tmp_path, "通过本次实验，\r\n我理解了正则化。\r\n\r\n**结论：**模型更稳定。\r\n", encoding
    )
    assert text_of(first.inlines) == "通过本次实验，我理解了正则化。"
    assert [(run.text, run.bold) for run in second.inlines] == [("结论：", True), ("模型更稳定。", False)]


@pytest.mark.parametrize("name", ["Reflection.MD", "reflection.md.txt", "reflection.txt"])
def test_however_the_editor_named_it(tmp_path, name):
    write(tmp_path / "notes" / name, "Mine.")
    assert prose([section(compose(tmp_path), "reflection")]) == "Mine."


def test_a_misspelt_name_does_not_lose_the_text_in_silence(tmp_path):
    write(tmp_path / "notes/reflexion.md", "Mine.")
    with pytest.raises(UserError, match=r"reflection\.md"):
        compose(tmp_path)


def test_the_text_stays_when_the_course_drops_its_section(tmp_path):
    write(tmp_path / "notes/discussion.md", "Mine.")
    assert prose([section(compose(tmp_path, report__template="brief"), "discussion")]) == "Mine."


def test_tables_pictures_code_and_lists(tmp_path):
    Image.new("RGB", (192, 96)).save(tmp_path / "my shot.png")
    text = """## Mine
See {{ ref("shot") }} and {{ ref("runs") }}.

![A screenshot](my shot.png){#shot}

Table: Runs {#runs}

| seed | MSE |
|---|---|
| 1 | 2.5 |

```python
print(f"{{x}}", "$a$")
```

3. three
"""
    heading, mention, picture, table, code, items = note(tmp_path, text)
    assert [type(block) for block in (heading, picture, table, items)] == [Heading, Figure, Table, ItemList]
    assert text_of(mention.inlines) == f"See [Figure {picture.number}] and [Table {table.number}]."
    assert (text_of(picture.caption), picture.width_cm) == ("A screenshot", pytest.approx(5.08))
    assert [text_of(cell) for cell in table.rows[0]] == ["1", "2.5"]
    assert code == Code('print(f"{{x}}", "$a$")', "python")
    assert items.start == 3


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"$\frac{{a}}{{b}}$", r"\frac{{a}}{{b}}"),
        (r"\(x_{{data}} * y_1 * z\)", r"x_{{data}} * y_1 * z"),
        (r"$n = {{ data.rows_used }}$", "n = {120}"),
        (r"$$ \hat{w}^{#} $$", r"\hat{w}^{#}"),
        ("$ w $", "w"),
        (r"$\lambda $", r"\lambda"),
        ("```math\na = b\n```", "a = b"),
        ("\\[\na = b\n\\]", "a = b"),
    ],
)
def test_maths_survives_jinja_and_markdown(tmp_path, written, expected):
    (block,) = note(tmp_path, written)
    formula = block if isinstance(block, Equation) else block.inlines[0]
    assert formula.tex == expected


def test_a_raw_block_is_left_as_typed(tmp_path):
    (paragraph,) = note(tmp_path, "{% raw %}a\n{% if b %}\nc{% endraw %}")
    assert text_of(paragraph.inlines) == "a {% if b %} c"


@pytest.mark.parametrize(
    "typed",
    [
        "inv(X.T*X + a*I)*X.T*y",
        "2*3*4 and x**2 + y**2",
        "In __init__ it fails.",
        r"See C:\Users\张三\_data now",
        "Prices in $/m2 and k$.",
        "If a<b and p>n",
    ],
)
def test_arithmetic_and_paths_in_prose_stay_as_typed(tmp_path, typed):
    assert [text_of(block.inlines) for block in note(tmp_path, typed)] == [typed]


@pytest.mark.parametrize(
    ("typed", "paragraphs"),
    [
        ("　　第一段\n　　第二段\n1、首先\n（2）最后", ["第一段", "第二段", "1、首先", "（2）最后"]),
        ("One thought.\nAnother.", ["One thought.", "Another."]),
        ("It ends here.\nThis one is\nwrapped.", ["It ends here. This one is wrapped."]),
    ],
)
def test_one_enter_ends_a_paragraph_unless_the_text_is_wrapped(tmp_path, typed, paragraphs):
    assert [text_of(block.inlines) for block in note(tmp_path, typed)] == paragraphs


def test_what_editors_write(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    text = "[TOC]\n\n<center>CO<sub>2</sub></center>\n\n![image-20270101](a.png)\n\n![[a.png]]"
    text += "\n\n用Lasso**更好：**是"
    gas, first, second, mixed = note(tmp_path, text)
    assert [(run.text, run.subscript) for run in gas.inlines] == [("CO", False), ("2", True)]
    assert first.caption == second.caption == []
    assert [run.text for run in mixed.inlines if run.bold] == ["更好："]


def test_a_cell_beyond_the_header_is_not_dropped_in_silence(tmp_path):
    with pytest.raises(UserError, match=r"reflection\.md:3: .*more cells"):
        note(tmp_path, "| a | b |\n|---|---|\n| 1 | 2 | extra |")


def test_prices_are_not_maths(tmp_path):
    (paragraph,) = note(tmp_path, "It cost $5 and $6.")
    assert not any(isinstance(node, Math) for node in paragraph.inlines)


@given(st.text("ab 中*_`$\\{}[]()<>#|-!%\n", max_size=40))
@example("- " * 300 + "deep")
def test_any_note_is_read_or_refused_with_its_place(tmp_path, text):
    write(tmp_path / "bare/template.toml", 'outline = ["reflection"]')
    write(tmp_path / "notes/reflection.md", f"Start.\n\n{text}")
    try:
        report = compose(tmp_path, report__template="bare")
    except UserError as error:
        assert "reflection.md:" in str(error)
    else:
        assert prose(report.sections).startswith("Start.")
        assert max(prose(report.sections)) < "\U000f0000"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{{ data.rows_usd }}", 'Did you mean "rows_used"'),
        ('{{ ref("trase") }}', 'Did you mean "trace"'),
        ('{{ table("score") }}', 'Did you mean "scores"'),
        ("{{ alpha.chosen|digit }}", 'Did you mean "digits"'),
        ("{% if %}", "Bad Jinja"),
        ("{{ alpha }}", "chosen"),
        ("![](missing.png)", "missing.png"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, line, words):
    with pytest.raises(UserError, match=rf"reflection\.md:7: .*{words}"):
        note(tmp_path, f"<!--\n-->\n$$\nx\n$$\n\n{line}\n")


def test_an_editors_extras_never_reach_jinja(tmp_path):
    text = "---\ndate: {{date}}\n---\nSeen[^1] %%{{ private }}%%\n\n"
    text += '[^1]: In {{ ref("trace") }}{{ see("absent") }}.'
    (paragraph,) = note(tmp_path, text)
    seen, footnote = paragraph.inlines
    assert seen.text == "Seen" and re.fullmatch(r"In \[Figure \d+\]\.", text_of(footnote.paragraphs[0]))


@pytest.mark.parametrize("text", ["---\ntags: private\n---\nSeen.", "Seen. %%private%%"])
def test_extras_are_left_out_of_a_note_with_no_other_markup(tmp_path, text):
    assert [text_of(block.inlines) for block in note(tmp_path, text)] == ["Seen."]


def test_every_unused_file_is_named(folder):
    unused = ["results.rtf", "reflection.docx", "README.md", "draft", "old/a/b.md", "pictures/spare.png"]
    for name in [*unused, ".obsidian/app.json", "Thumbs.db", "~$flection.docx"]:
        write(folder / "notes" / name, "Words.")
    Image.new("RGB", (9, 9)).save(folder / "notes/pictures/shown.png")
    write(folder / "notes/aim.md", "![](pictures/../pictures/shown.png)")
    said = " ".join(build(make_table(), target="y", settings={"report.template": "brief"}).notices)
    assert all(str(Path("notes", name)) in said for name in unused)
    assert not re.search(r"shown|aim\.md|obsidian|Thumbs|~\$", said)
