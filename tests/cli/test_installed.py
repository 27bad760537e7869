"""The installed command as a student uses it, in a folder with Chinese and a space in its name."""

import json
import locale
import shutil
import subprocess
import sys
import sysconfig

import docx
import pytest

from reportgen.labs import lab_names
from tests.labs.own.works import code, picture, save_notebook, shown, stream
from tests.office import paragraphs, part
from tests.support import write

PROGRAM = shutil.which("reportgen", path=sysconfig.get_path("scripts"))


@pytest.fixture
def course(tmp_path):
    (made := tmp_path / "机器学习 实验一").mkdir()
    return made


def run(folder, *words):
    """What it printed, read in the system's own encoding as a shell reads a pipe."""
    done = subprocess.run(words, cwd=folder, input=b"", capture_output=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode(locale.getpreferredencoding())


def pictures(report):
    return len(part(report).xpath("//*[local-name()='blip']"))


@pytest.mark.parametrize("lab", lab_names())
def test_each_lab_builds_and_its_script_runs(course, lab):
    cover = "--set", "cover.name=张三", "--set", "report.filename={name} 报告"
    assert "张三 报告.docx" in run(course, PROGRAM, "build", "--lab", lab, "--lang", "zh", *cover)
    report = course / "output/张三 报告.docx"
    assert json.loads((course / "output/results.json").read_bytes())["lab"] == lab
    assert "张三" in paragraphs(report)
    assert pictures(report) == len(list(course.glob("output/figures/*.png"))) > 0
    assert run(course, sys.executable, f"output/code/{lab}_lab.py")

    first = report.read_bytes()
    run(course, PROGRAM, "build", "--lab", lab, "--lang", "zh", *cover)
    assert report.read_bytes() == first


def test_a_script_as_notepad_saves_it(course):
    source = """import matplotlib.pyplot as plt, pandas as pd
scores = pd.read_csv("成绩 表.csv", encoding="gbk")
print("平均分 R²", scores["分数"].mean())
scores.plot(title="分数曲线")
plt.show()
"""
    write(course / "成绩 表.csv", "分数\r\n80\r\n91\r\n", "gbk")
    write(course / "我的 实验.py", source.replace("\n", "\r\n"), "utf-8-sig")
    run(course, PROGRAM, "build", "我的 实验.py", "--lang", "zh")
    report = course / "output/report.docx"
    assert "平均分 R² 85.5" in paragraphs(report) and pictures(report) == 1


def test_a_notebook(course):
    cell = code("draw()", stream("准确率 0.93\r\n"), shown({"image/png": picture()}))
    save_notebook(course, "## 实验结果", cell).rename(course / "我的 实验.ipynb")
    run(course, PROGRAM, "build", "我的 实验.ipynb", "--lang", "zh")
    report = course / "output/report.docx"
    assert "准确率 0.93" in paragraphs(report) and pictures(report) == 1


def test_an_edit_is_carried_listed_and_discarded(course):
    report, mine = course / "output/report.docx", "这一段是我自己写的。"
    run(course, PROGRAM, "init", "--template", "brief", "--lang", "zh")
    run(course, PROGRAM, "build")
    document = docx.Document(report)
    max(document.paragraphs, key=lambda each: len(each.text)).insert_paragraph_before(mine)
    document.save(report)
    run(course, PROGRAM, "build", "--set", "split.seed=1")
    assert mine in paragraphs(report) and mine in run(course, PROGRAM, "edits")
    run(course, PROGRAM, "edits", "discard", "--all")
    run(course, PROGRAM, "build")
    assert mine not in paragraphs(report)
