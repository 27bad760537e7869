"""A script is run, and what it shows becomes the report."""

import io
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import reportgen
from reportgen.document import Code
from reportgen.errors import UserError
from tests.labs.own.works import Made, cells_of, script
from tests.office import paragraphs, schema_errors
from tests.support import REPORTGEN, UNDER_WINE, command, prose, text_of, write

DRAWING = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.figure import Figure
plt.rcParams["figure.figsize"] = 2, 1

def draw(title):
    plt.plot([1, 2]); plt.title(title)

for k in (1, 2):
    draw(f"loop {k}"); plt.show()
draw("both"); plt.savefig("both.png"); plt.savefig("both.pdf"); plt.tight_layout(); plt.show()
draw("late"); plt.show(); plt.grid(); plt.savefig("late.png"); plt.close()
draw("discarded"); plt.close()
draw("first"); plt.savefig("first.png"); plt.clf(); draw("second"); plt.savefig("second.png"); plt.close()
alone = Figure(); alone.add_subplot(title="alone").text(0, 0, "x"); alone.savefig("alone.png")
for frame in range(5):
    plt.cla(); draw(f"frame {frame}"); plt.pause(10)
plt.close()
scores = pd.DataFrame({"kernel": ["rbf"], "errors": [17]})
unseen = scores.assign(errors=3)
print("Scores:", scores, "after")
scores.plot(title="left open")
"""
NOTE = """{{ ref("both") }} {{ ref("late") }} {{ ref("scores") }} {{ work.unseen.errors[0] }}

{{ table("unseen", "Tuned") }}

![Again](first.png)
"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    write(folder / "notes/conclusion.md", NOTE)
    return script(folder, DRAWING)


def test_each_figure_is_collected_once(drawn):
    assert drawn.captions == [
        *("loop 1", "loop 2", "both", "late", "second", "alone", "frame 4", "left open", "Again")
    ]


def test_notes_quote_figures_tables_and_values(drawn):
    assert "[Figure 3] [Figure 4] [Table 1] 3" in prose(drawn.report.sections)
    printed, unseen = drawn.tables
    assert (text_of(printed.caption), cells_of(printed)[1], drawn.printed) == (
        "Scores",
        ["0", "rbf", "17"],
        "after",
    )
    assert (text_of(unseen.caption), cells_of(unseen)) == ("Tuned", [["kernel", "errors"], ["rbf", "3"]])


def test_chinese_is_drawn_whatever_font_is_asked_for(tmp_path):
    source = """
import matplotlib.pyplot as plt
from matplotlib.font_manager import FontProperties
plt.rcParams["font.sans-serif"] = ["No Such Hei"]
for text, font in (("{}", None), ("{} $x$", None), ("{}", FontProperties(fname="C:/none/simsun.ttc"))):
    for word in ("损失", "精度"):
        plt.figure(figsize=(1, 1)).text(0, 0, text.format(word), fontproperties=font)
plt.show()
"""
    images = [Image.open(io.BytesIO(figure.image)).tobytes() for figure in script(tmp_path, source).figures]
    # Boxes in place of the characters would be alike.
    assert [one != other for one, other in zip(images[::2], images[1::2], strict=True)] == [True] * 3


def test_cells_hold_their_own_outputs_even_within_a_main_guard(tmp_path):
    source = '''"""Trees."""
from __future__ import annotations
%matplotlib inline
# %% [markdown]
# ## Aim
# To grow $x$.
# %% md
"""
## Data
"""
text = """
# %% [markdown]
"""
(1, 2)
# %%
if __name__ == "__main__":
    print("early")
    # %% [markdown]
    # ## Results
    # %% tags=["remove-input"]
    print("late", file=__import__("sys").stdout)
'''
    made = script(tmp_path, source)
    assert made.report.cover["title"] == "Trees" and made.titles == ["Aim", "Data", "Results"]
    outputs = [
        [b.text for b in s.blocks if isinstance(b, Code) and b.is_output] for s in made.report.sections
    ]
    assert outputs == [[], ["(1, 2)", "early"], ["late"]] and "late" not in made.code


def test_a_gbk_script_runs_in_its_own_folder_with_its_own_modules(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_KEY", "0123456789abcdefgh")
    write(tmp_path / "数据/x.txt", "7")
    write(tmp_path / "helpers.py", "def double(x):\n    return 2 * x\n")
    source = """import os, sys, helpers
def main():
    得分 = helpers.double(int(open("数据/x.txt").read()))
    key, gap = os.environ["COURSE_KEY"], float("nan")
    print("测试集上的准确率为", 得分, input("次数："), sys.argv[1:], os.path.abspath("a.png"))
    input("按回车键退出程序")
    sys.exit(0)
main()
"""
    made = Made(write(tmp_path / "lab.py", source, "gbk"), own__input="3", own__arguments=["--fast"])
    assert made.printed == "次数：3\n测试集上的准确率为 14 3 ['--fast'] a.png"
    assert made.results["work"] == {"得分": 14, "gap": None}
    assert "def double" in made.code and "def main" in made.code
    assert not (tmp_path / "__pycache__").exists()


def test_what_a_windows_command_prints_does_not_garble_the_rest(tmp_path):
    source = """import os
print("之前")
os.write(1, "请按任意键继续. . .\\n".encode("gbk"))  # as os.system("pause") does
print("之后")
"""
    assert script(tmp_path, source).printed == "之前\n请按任意键继续. . .\n之后"


def test_the_students_folder_is_left_out_however_it_is_spelt(tmp_path):
    source = "import pathlib\npath = pathlib.Path.cwd() / 'a.png'\nprint(path, [str(path)], path.as_posix())"
    assert script(tmp_path, source).printed == "a.png ['a.png'] a.png"


@pytest.mark.skipif(UNDER_WINE, reason="joblib's pipes hang under Wine, also without reportgen")
def test_workers_and_a_redirected_output_behave_as_they_do_unwatched(tmp_path):
    source = """import contextlib, joblib, pandas
def square(x):
    print("working")
    return x * x
total = sum(joblib.Parallel(2)(joblib.delayed(square)(x) for x in (2, 3)))
with open("log.txt", "w") as log, contextlib.redirect_stdout(log):
    print(pandas.DataFrame({"x": [41]}))
"""
    made = script(tmp_path, source)
    assert (made.results["work"]["total"], made.printed.count("working"), made.tables) == (13, 2, [])
    assert [name.split()[0] for name in made.results["program"]["packages"]] == ["joblib", "pandas"]
    assert "41" in (tmp_path / "log.txt").read_text()


def test_rewording_a_cell_of_text_does_not_run_it_again(tmp_path):
    source = "# %% [markdown]\n# {}\n# %%\nimport os\nprint(os.urandom(8).hex())"
    first, second = (script(tmp_path, source.format(text)) for text in ("Old.", "New\n# words."))
    assert first.printed == second.printed and "New words." in prose(second.report.sections)


def test_it_runs_again_only_when_it_or_what_it_read_has_changed(tmp_path):
    source = """import os, helpers
open("runs.log", "a").write("x")
print(open("a.txt").read(), os.listdir("images"), os.path.exists("extra.csv"))
"""
    for name in ("a.txt", "images/1.png", "helpers.py"):
        write(tmp_path / name, "1")
    changes = {"notes/aim.md": 0, "a.txt": 1, "images/2.png": 1, "helpers.py": 1, "extra.csv": 1, "b.txt": 0}
    script(tmp_path, source)
    for name, reruns in changes.items():
        before = (tmp_path / "runs.log").stat().st_size
        write(tmp_path / name, "2")
        script(tmp_path, source)
        assert (tmp_path / "runs.log").stat().st_size - before == reruns, name


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import json\n\njson.loads('{')", r"lab.py:3: JSONDecodeError.*\n    json.loads"),
        ("x = 1\ny = (", "lab.py:2: SyntaxError"),
        ("import helpers\nhelpers.fail()", "helpers.py:2: ZeroDivisionError"),
        ("import no_such_package", "own.python"),
        ("while True:\n  try: n = int(input())\n  except Exception: pass", "lab.py:2: .*own.input"),
        ("raise SystemExit('no data')", "lab.py:1: SystemExit: no data"),
        ("import os\nos._exit(3)", "exit code 3"),
        ("while True: print('x' * 10**6)", "50 MB"),
        ("import reportgen\nreportgen.build(__file__)", "builds its own report"),
    ],
)
def test_a_failure_names_the_students_line(tmp_path, source, message):
    write(tmp_path / "helpers.py", "def fail():\n    1 / 0\n")
    with pytest.raises(UserError, match=message):
        script(tmp_path, source)


@pytest.mark.parametrize("setting", ['data.path = "lab.py"', 'own.python = "sh"', 'own.arguments = ["-x"]'])
def test_a_template_cannot_say_what_is_run(folder, setting):
    write(folder / "course/template.toml", setting)
    with pytest.raises(UserError, match="A template may not set"):
        reportgen.build(template="course")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_script(tmp_path):
    write(tmp_path / "lab.py", "import os, time\nos.mkdir(f'pid {os.getpid()}')\ntime.sleep(100)")
    with subprocess.Popen([*REPORTGEN, "build", "lab.py"], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while not (started := list(tmp_path.glob("pid *"))) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    with pytest.raises(ProcessLookupError):
        os.kill(int(started[0].name.split()[1]), 0)


def test_the_example(folder):
    shutil.copytree(Path(__file__).parents[3] / "docs/examples/svm", folder, dirs_exist_ok=True)
    assert "Build the report" in command("inspect").stdout and not (folder / "kernels.png").exists()
    built = reportgen.build(zip=True, settings={"report.filename": "{name}"})
    text = "\n".join(paragraphs(built.report))
    assert f"a test accuracy of {built.results['work']['accuracy']:.1%}" in text
    assert list(built.figures) == ["kernels", "search"] and built.archive.name == "Your Name.zip"
    assert zipfile.ZipFile(built.archive).namelist() == ["Your Name.docx", "code/svm.py"]
    assert "work.accuracy" in command("inspect").stdout
    assert schema_errors(built.report) == []


def test_init_records_the_script_and_offers_no_setting_of_a_table(folder):
    write(folder / "lab.py", "print(6 * 7)")
    assert command("init", "report", "--data", "lab.py", "--lang", "en").returncode == 0
    settings = (folder / "report/reportgen.toml").read_text("utf-8")
    assert 'path = "../lab.py"' in settings and "target" not in settings and "[split]" not in settings
    assert command("build", cwd=folder / "report").returncode == 0
    assert "42" in paragraphs(folder / "report/output/report.docx")
    assert "is for a table" in command("build", "lab.py", "--target", "y").stderr
