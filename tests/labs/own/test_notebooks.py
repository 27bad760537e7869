"""A notebook's stored cells become the report."""

import base64
import io
import json

import pytest
from PIL import Image

from reportgen.document import Equation, Heading, Question
from reportgen.errors import UserError
from tests.labs.own.works import Made, code, notebook, picture, shown, stream
from tests.support import UNDER_WINE, prose, section, text_of, write

PLOT = shown({"image/png": picture(), "text/plain": "<Figure size 640x480 with 1 Axes>"})


def test_the_title_and_the_byline_go_on_the_cover_unless_the_settings_say_otherwise(tmp_path):
    cells = (
        "# 决策树\n\n**姓名**：张三　学号：0042\n班级：计科1班",
        "## 一、实验目的\n\n甲",
        "## 二、鸢尾花\n\n乙",
    )
    report = notebook(tmp_path, *cells, language="zh", cover__name="李四").report
    assert [report.cover[key] for key in ("title", "name", "student_id", "class")] == [
        *("决策树", "李四", "0042", "计科1班")
    ]
    assert [(each.title, each.key == "aim") for each in report.sections] == [
        ("实验目的", True),
        ("鸢尾花", False),
    ]


@pytest.mark.parametrize(
    ("headings", "title", "sections"),
    [
        (["# Trees", "# 1. Iris", "# 2. Wine"], "Trees", ["Overview", "Iris", "Wine"]),
        (["# Iris", "# Wine"], "lab", ["Iris", "Wine"]),
        (["# Results", "## Iris"], "lab", ["Results"]),
        (["### Iris", "## Wine", "#### Red"], "lab", ["Iris", "Wine"]),
        (["## 3. Iris", "## 5. Wine"], "lab", ["3. Iris", "5. Wine"]),
        (["## Iris", "## 5 折交叉验证", "## 3D"], "lab", ["Iris", "5 折交叉验证", "3D"]),
        (["## Iris", r"## Varying $\gamma$"], "lab", ["Iris", "Varying γ"]),
    ],
)
def test_headings_make_the_sections(tmp_path, headings, title, sections):
    made = notebook(tmp_path, *(f"{heading}\n\nText." for heading in headings))
    assert (made.report.cover["title"], made.titles) == (title, sections)


def test_exercises_keep_their_own_numbers_and_deep_headings_stay_headings(tmp_path):
    made = notebook(tmp_path, "## 3. Iris\n\n### A\n\n#### B\n\nText.", "## 5. Wine\n\nText.")
    assert not any(each.numbered for each in made.report.sections)
    assert [text_of(heading.inlines) for heading in made.of(Heading)] == ["B"]


def test_each_section_keeps_the_number_that_the_student_gave_it(tmp_path):
    cells = (
        f"{heading}\n\nText." for heading in ("## 0. Setup", "## 1. Iris", "### 1.1 Petals", "## Thanks")
    )
    setup, iris, thanks = notebook(tmp_path, *cells).report.sections
    numbered = [(each.title, each.numbered) for each in (setup, iris, *iris.parts, thanks)]
    assert numbered == [("Setup", False), ("Iris", True), ("Petals", True), ("Thanks", False)]


def test_notes_join_the_section_that_they_name_or_come_in_their_usual_place(tmp_path):
    for name in ("aim", "results", "Wine", "conclusion"):
        write(tmp_path / f"notes/{name}.md", f"On {name}.")
    made = notebook(tmp_path, "## Wine\n\nA.", "## Experimental results\n\nB.", "## References\n\nC.")
    assert made.titles == ["Aim", "Wine", "Experimental results", "Conclusion", "References"]
    assert prose(made.report.sections).split("\n") == [
        *("On aim.", "A.", "On Wine.", "B.", "On results.", "On conclusion.", "C.")
    ]


def test_a_courses_text_and_questions_join_the_students(tmp_path):
    write(tmp_path / "course/template.toml", 'extends = "guided"')
    write(tmp_path / "course/en/aim.md", "The course's aim.")
    made = notebook(tmp_path, "## Aim\n\nMine.", "## Iris\n\nText.", report__template="course")
    assert prose([section(made.report, "aim")]) == "The course's aim.\nMine."
    assert len(made.of(Question)) == 2 and ".own" not in made.notices


def test_a_picture_is_captioned_by_its_title_its_comment_or_else_its_heading(tmp_path):
    made = notebook(
        tmp_path,
        "## Data\n\nText.\n\n## Iris",
        code("plt.title(r'Loss by $\\eta$')\nplt.legend(title='Rate')\n# plt.title('Old')", PLOT),
        code("# Petal sizes\nsns.pairplot(df)", shown({"image/jpeg": picture("JPEG")})),
        code("#| fig-cap: Chosen\nplt.title('Not this')", PLOT),
        code("for k in ks:\n    plt.title(f'k = {k}')\n    plt.show()", PLOT, PLOT),
    )
    assert made.captions == ["Loss by $\\eta$", "Petal sizes", "Chosen", "Iris (1)", "Iris (2)"]
    assert [figure.number for figure in made.figures] == [1, 2, 3, 4, 5]
    assert "title: 2." in made.notices and "#|" not in made.code


def test_a_note_moves_a_picture_by_its_number(tmp_path):
    write(tmp_path / "notes/conclusion.md", '{{ ref(1) }} {{ ref(2) }}\n\n{{ figure(1, "Moved") }}')
    made = notebook(tmp_path, code("plt.title('A')", PLOT), code("plt.title('B')", PLOT))
    assert made.captions == ["B", "Moved"]
    assert "[Figure 2] [Figure 1]" in prose(made.report.sections)


def test_a_retina_picture_keeps_its_size_on_the_screen(tmp_path):
    retina = shown({"image/png": picture(size=(192, 96))}, **{"image/png": {"width": 96}})
    usual, sharp = notebook(tmp_path, code("", PLOT, retina)).figures
    assert (sharp.width_cm, sharp.height_cm) == pytest.approx((usual.width_cm, usual.height_cm))


@pytest.mark.skipif(UNDER_WINE, reason="resvg needs bcryptprimitives.dll, which Wine 8 lacks")
def test_svg_is_drawn_without_reading_files(tmp_path):
    pytest.importorskip("resvg_py")
    (tmp_path / "private.png").write_bytes(base64.b64decode(picture()))
    inside = '<rect width="9" height="9" fill="blue"/>'
    inside += f'<image href="{tmp_path}/private.png" x="20" width="50" height="40"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="72pt" height="36pt">{inside}</svg>'
    (figure,) = notebook(tmp_path, code("", shown({"image/svg+xml": [svg]}))).figures
    colours = {colour[:3] for _, colour in Image.open(io.BytesIO(figure.image)).getcolors()}
    assert (0, 0, 255) in colours and (255, 0, 0) not in colours


@pytest.mark.parametrize(
    ("source", "data", "printed"),
    [
        ("x.shape", {"text/plain": "(3, 4)"}, "(3, 4)"),
        ("plt.axis('off')", {"text/plain": "(0.0, 1.0, 0.0, 1.0)"}, ""),
        ("df.hist()", {"text/plain": "array([[<Axes: title={'center': 'a'}>]], dtype=object)"}, ""),
        ("model.fit(x)", {"text/plain": "<keras.History at 0x7f01>"}, ""),
        (
            "svc",
            {"text/plain": "SVC()", "text/html": '<div class="sk-top-container"><table><tr><td>C'},
            "SVC()",
        ),
        ("tqdm(x)", {"text/plain": "HBox()", "application/vnd.jupyter.widget-view+json": {}}, ""),
    ],
)
def test_what_a_cell_leaves_behind_is_printed_only_if_it_says_something(tmp_path, source, data, printed):
    made = notebook(tmp_path, code(source, shown(data)))
    assert (made.printed, made.tables) == (printed, [])


def test_errors_from_the_terminal_are_left_out_but_the_students_log_is_not(tmp_path):
    noise = stream("I0000 cuda not found\n", "stderr")
    assert notebook(tmp_path, code("fit()", noise, stream("do"), stream("ne\n"))).printed == "done"
    log = stream("INFO loss 0.1\n/lib/a.py:3: UserWarning: odd\n  warn(\n", "stderr")
    assert notebook(tmp_path, code("logging.info(loss)", log)).printed == "INFO loss 0.1"


def test_hidden_cells_inputs_and_outputs(tmp_path):
    made = notebook(
        tmp_path,
        code("a", stream("A"), tags=["remove-cell"]),
        code("b", stream("B"), tags=["hide_input"]),
        code("c", stream("C"), tags=["remove_output"]),
        code("d", stream("D"), jupyter={"source_hidden": True}),
        code("#| include: false\ne", stream("E")),
    )
    assert (made.code.split(), made.printed.split()) == (["c"], ["B", "D"])


@pytest.mark.parametrize(
    ("placing", "homes"), [("inline", ["Data"]), ("appendix", ["Appendix: Code"]), ("none", [])]
)
def test_where_the_code_goes(tmp_path, placing, homes):
    cells = code("import os"), "## Aim\n\nText.\n\n## Data", code("x = 1", stream("1"))
    made = notebook(tmp_path, *cells, own__code=placing)
    listed = {
        s.title: b.text for s in made.report.sections for b in s.blocks if "x =" in getattr(b, "text", "")
    }
    assert listed == dict.fromkeys(homes, "import os\n\nx = 1") and made.printed == "1"


def test_the_summary_says_how_the_cells_were_run(tmp_path):
    error = {"output_type": "error", "ename": "KeyError", "evalue": "'age'", "traceback": ["/home/me/x.py"]}
    made = notebook(
        tmp_path, code("a", count=5), code("b", error, count=2), code("c", count=0), code("", count=0)
    )
    assert all(words in made.notices for words in ("failed: 2.", "never run: 3.", "out of order: 2."))
    assert made.printed == "KeyError: 'age'"
    assert "cells" not in notebook(tmp_path, code("a"), "Text.", code("b")).notices


def test_what_cannot_be_set_does_not_stop_the_build(tmp_path):
    attached = {"cell_type": "markdown", "source": "![Net](attachment:a.png)"}
    made = notebook(
        tmp_path,
        r"$\unknowable{x}$ and {{ braces }}",
        attached | {"attachments": {"a.png": {"image/png": picture()}}},
        code("", shown({"image/png": "broken"}), shown({"application/vnd.plotly.v1+json": {}})),
        code("", shown({"text/latex": r"$\displaystyle x^2$", "text/plain": "x**2"})),
    )
    assert r"$\unknowable{x}$ and {{ braces }}" in prose(made.report.sections)
    assert made.captions == ["Net"] and [equation.tex for equation in made.of(Equation)] == ["x^2"]
    assert all(words in made.notices for words in ("cell 1", "cell 3: A damaged", "cell 3: An interactive"))


def test_format_3(tmp_path):
    outputs = [{"output_type": "pyout", "text": ["42"]}, {"output_type": "display_data", "png": picture()}]
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Results"]},
        {"cell_type": "code", "input": ["6 * 7"], "prompt_number": 1, "outputs": outputs},
    ]
    made = Made(write(tmp_path / "old.ipynb", json.dumps({"worksheets": [{"cells": cells}]})))
    assert (made.titles, made.code, made.printed, len(made.figures)) == (["Results"], "6 * 7", "42", 1)


@pytest.mark.parametrize("content", ["", '{"cells": [', "[]", "3", '{"cells": [{"source": 1}]}', "<html>"])
def test_a_damaged_notebook_is_named(tmp_path, content):
    with pytest.raises(UserError, match=r"lab\.ipynb is damaged"):
        Made(write(tmp_path / "lab.ipynb", content))
