import os
import queue
import subprocess
import sys
import threading
import tomllib

import pytest

from reportgen import cli
from tests.office import paragraphs
from tests.support import REPORTGEN, command, make_table, write


@pytest.fixture
def run(folder, monkeypatch, capsys):
    """The command line in this process: its exit code and what it said."""

    def invoke(*arguments):
        monkeypatch.setattr(sys, "argv", ["reportgen", *arguments])
        with pytest.raises(SystemExit) as ended:
            cli.invoke()
        return ended.value.code, "".join(capsys.readouterr())

    return invoke


def test_chinese_paths_on_a_console_that_is_not_utf8(folder):
    make_table().rename(columns={"y": "房价²"}).to_csv("我的 数据.csv", index=False)
    arguments = "build", "我的 数据.csv", "--target", "房价²", "--out", "输 出", "--lang", "zh"
    done = command(*arguments, env=os.environ | {"PYTHONIOENCODING": "cp437"}, encoding="cp437")
    assert (done.returncode, done.stderr) == (0, "")
    assert "120 of 120 rows" in done.stdout
    assert any("房价²" in line for line in paragraphs(folder / "输 出/report.docx"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.csv"], "absent.csv"),
        (["diabetes", "--target", "progresion"], '"progression"'),
        (["--set", "ridge.alpah=1"], '"ridge.alpha"'),
        (["--set", "ridge.alpha"], "KEY=VALUE"),
        (["--template", "breif"], '"brief"'),
        (["--lang", "fr"], "zh, en"),
    ],
)
def test_a_mistake_exits_2_with_the_remedy(folder, run, arguments, words):
    code, said = run("build", *arguments)
    assert code == 2 and words in said
    assert not list(folder.iterdir())


def test_the_target_is_asked_for_only_at_a_terminal(run, monkeypatch):
    make_table().rename(columns={"y": "price"}).to_csv("table.csv", index=False)
    code, said = run("build", "table.csv")
    assert code == 2 and "price" in said and "--target" in said
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lambda question: "5")
    assert "target price" in run("build", "table.csv", "--template", "brief")[1]


def test_the_summary_says_what_changed(folder, run):
    write(folder / "notes/reflection.md", "Mine.")
    for frame in (make_table(), make_table(150, 5, shared=0.99)):
        frame.to_csv("table.csv", index=False)
        _, said = run("build", "table.csv", "--template", "brief")
    assert "last build:\n  collinearity: none -> severe" in said
    assert all(words in said for words in ("120 -> 150", "new columns: f4", "Reread your notes"))


def test_a_chinese_system_gets_a_chinese_report_and_summary(folder, run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "已生成" in run("build", "--template", "brief")[1]
    assert "岭回归" in "".join(paragraphs(folder / "output/report.docx"))


@pytest.mark.parametrize("language", ["zh", "en"])
def test_after_init_a_bare_build_does_everything(folder, run, monkeypatch, language):
    make_table().to_csv("my table.csv", index=False)
    choices = "--target", "f1", "--drop", "f2", "--lang", language, "--template", "brief"
    cover = "--set", "cover.student_id=0042", "--set", "report.filename={student_id}-实验一"
    assert run("init", "lab", "--data", "my table.csv", *choices, *cover)[0] == 0
    monkeypatch.chdir("lab")
    recorded = tomllib.loads((folder / "lab/reportgen.toml").read_text("utf-8"))
    assert recorded["data"] == {"path": "../my table.csv", "target": "f1", "drop": ["f2"]}
    assert "reflection is still unwritten" in run("build")[1]
    assert (folder / "lab/output/0042-实验一.docx").exists()


def test_starters_never_overwrite(folder, run):
    mine = [
        write(folder / name, "# mine")
        for name in ("reportgen.toml", "notes/reflection.md", "c/template.toml")
    ]
    assert run("init", "--lang", "zh")[0] == run("template", "new", "c")[0] == 0
    assert {path.read_text() for path in mine} == {"# mine"}


def test_a_new_template_is_listed_and_builds(run):
    run("template", "new", "course", "--extends", "brief")
    listed = [line.split()[0] for line in run("template", "list")[1].splitlines()]
    assert {"brief", "guided", "./course"} <= {*listed}
    assert run("build", "--template", "course")[0] == 0


def test_every_value_that_is_listed_can_be_used(folder, run):
    names = [
        line.split(" = ")[0].strip() for line in run("template", "names")[1].splitlines() if " = " in line
    ]
    assert {"data.rows_used", "ridge.test.r2", "findings.fit.verdict"} <= set(names)
    write(folder / "notes/reflection.md", "\n\n".join(f"{{{{ {name} }}}}" for name in names))
    assert run("build", "--template", "brief")[0] == 0


def test_watch_rebuilds_survives_a_bad_edit_and_stops(folder):
    make_table().to_csv("table.csv", index=False)
    arguments = [*REPORTGEN, "build", "table.csv", "--template", "brief", "--watch"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    lines = queue.Queue()
    with subprocess.Popen(arguments, text=True, **pipes) as process:
        threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

        def next_build():
            said = ""
            while "Watching" not in said:
                said += lines.get(timeout=90)
            return said

        try:
            assert "Wrote" in next_build()
            write(folder / "notes/reflection.md", "{{ nothing }}")
            assert "reflection.md:1" in next_build()
            write(folder / "notes/reflection.md", "Mended.")
            next_build()
            assert "Mended." in paragraphs(folder / "output/report.docx")
            write(folder / "reportgen.toml", "[ridge]\nalpha = 77")
            assert "alpha = 77" in next_build()
            make_table(130).to_csv("table.csv", index=False)
            assert "120 -> 130" in next_build()
        finally:
            process.terminate()
    assert process.returncode == 0 or os.name == "nt"
