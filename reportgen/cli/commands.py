"""The commands and their options. Each imports its work when it runs, so that --help is instant."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from reportgen.cli.edits import edits
from reportgen.errors import UserError, say
from reportgen.labs import DEFAULT, lab_names

if TYPE_CHECKING:
    from reportgen.settings.loading import Layer

Command = Callable[..., None]
EXAMPLES = """\b
  reportgen build                                {0}
  reportgen build wine.csv --target quality      {1}
  reportgen build lab.ipynb                      {2}
  reportgen init lab1 --data wine.csv            {3}
  reportgen inspect wine.csv                     {4}"""
BUILD_EXAMPLES = """\b
  reportgen build longley --template brief
  reportgen build wine.csv --target quality --lang zh --pdf
  reportgen build houses.xlsx --target 4 --drop address --form school.docx
  reportgen build --set split.seed=42 --set split.test_size=0.3 --set cover.student_id=0042"""


def choices(command: Command) -> Command:
    """The options that build, init and inspect share."""
    options = [
        ("--target", "COL", False, "The column to predict: a name, or a position from 1.",
         "要预测的列：列名，或从 1 起的序号。"),
        ("--drop", "COL", True, "Leave a column out. Repeatable.",
         "去掉一列，可重复使用。"),
        ("--keep", "COL", True, "Use a column that was set aside. Repeatable.",
         "保留被自动排除的列，可重复使用。"),
        ("--sheet", "NAME", False, "The workbook's sheet. Default: the first with data.",
         "工作表，默认为第一张有数据的表。"),
        ("--lab", "NAME", False, f"The lab: {', '.join(lab_names())}. Default: {DEFAULT}.",
         f"实验：{'、'.join(lab_names())}，默认为 {DEFAULT}。"),
        ("--lang", "zh|en", False, "The report's language. Default: the form's or system's.",
         "报告语言，默认随学校模板或系统。"),
        ("--template", "NAME|DIR", False, "standard, brief, guided, or a course's folder.",
         "standard、brief、guided，或课程模板文件夹。"),
        ("--form", "FILE.docx", False, "Fill in the school's own Word form.",
         "填入学校的 Word 报告模板。"),
        ("--set", "KEY=VALUE", True, "Any setting, such as split.seed=1. Repeatable.",
         "任意设置，如 split.seed=1，可重复使用。"),
    ]  # fmt: skip
    for name, metavar, multiple, english, chinese in reversed(options):
        command = click.option(name, metavar=metavar, multiple=multiple, help=say(english, chinese))(command)
    return command


def read_flags(flags: dict[str, Any]) -> "Layer":
    from reportgen.project import flag_layer

    settings = {}
    for assignment in flags.pop("set"):
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(
                f"--set {assignment}: write KEY=VALUE, with no spaces round the = sign.",
                f"--set {assignment}：应写成 KEY=VALUE，等号两边不留空格。",
            )
        settings[key] = value
    return flag_layer(Path.cwd(), flags, settings)


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=say(
        "Turn a table into a finished course lab report in Word.",
        "把一张数据表变成完整的实验报告（Word）。",
    ),
    epilog=EXAMPLES.format(
        say("try it on the diabetes sample", "用糖尿病示例数据试一试"),
        say("your own table", "使用自己的数据"),
        say("your own notebook or script", "使用自己的 notebook 或脚本"),
        say("a project, with a cover and your notes", "建立项目，填写封面和心得"),
        say("see how a file is read", "查看文件是如何读取的"),
    ),
)
@click.version_option(package_name="reportgen")
def reportgen() -> None:
    pass


@reportgen.command(
    help=say(
        "Run the lab and write output/report.docx.\n\nDATA is a CSV, text, Excel or ODS table, or the sample "
        "diabetes or longley. It may also be your own work on any subject: a .py script, which is run, or an "
        ".ipynb notebook, which is not. Without it: the data named in reportgen.toml, else the lab's sample.",
        "运行实验并生成 output/report.docx。\n\n"
        "DATA 是 CSV、文本、Excel 或 ODS 表格，也可以是示例 diabetes、longley；"
        "还可以是你自己的 .py 脚本（会运行）或 .ipynb 文件（不运行），题目不限。"
        "省略时使用 reportgen.toml 中的数据，没有则用该实验的示例数据。",
    ),
    epilog=BUILD_EXAMPLES,
)
@click.argument("data", required=False)
@choices
@click.option(
    "--out",
    metavar="DIR",
    default="output",
    help=say("Where to write. Default: output.", "输出位置，默认为 output。"),
)
@click.option(
    "--pdf",
    is_flag=True,
    help=say("Also write a PDF. Needs LibreOffice.", "同时生成 PDF，需要 LibreOffice。"),
)
@click.option(
    "--zip",
    "archive",
    is_flag=True,
    help=say("Also pack the report and its code into one file.", "同时把报告和代码打成一个压缩包。"),
)
@click.option(
    "--watch", is_flag=True, help=say("Rebuild whenever an input changes.", "输入文件一变就重新生成。")
)
@click.option("--no-cache", is_flag=True, help=say("Compute everything afresh.", "全部重新计算。"))
def build(out: str, pdf: bool, archive: bool, watch: bool, no_cache: bool, **flags: Any) -> None:
    from reportgen.cli.building import Builder

    if out.lower().endswith((".docx", ".pdf")):
        raise UserError(
            "--out is a folder. Name the file with --set report.filename=NAME.",
            "--out 指定的是文件夹。文件名请用 --set report.filename=名称 指定。",
        )
    builder = Builder(read_flags(flags), Path.cwd() / Path(out).expanduser(), pdf, not no_cache, archive)
    if watch:
        from reportgen.cli.watching import keep_building

        keep_building(builder)
    else:
        builder.build()


@reportgen.command(
    help=say(
        "Start a project: reportgen.toml and notes/.\n\nThe options are recorded, so that a bare "
        "`reportgen build` in DIR does everything. Nothing is overwritten.",
        "建立项目：reportgen.toml 和 notes/。\n\n"
        "所给选项会被记录，之后在 DIR 中只需运行 `reportgen build`。不会覆盖已有文件。",
    )
)
@click.argument("folder", metavar="[DIR]", default=".")
@click.option(
    "--data", metavar="FILE", help=say("The table, script or notebook.", "数据表、脚本或 notebook。")
)
@choices
def init(folder: str, **flags: Any) -> None:
    from reportgen.cli.starting import start_project

    click.echo("\n".join(start_project(Path.cwd() / Path(folder).expanduser(), read_flags(flags))))


@reportgen.command(
    help=say(
        "Show how a table is read, or a form filled.\n\n"
        "FILE is a table, a school's Word form, or your own script or notebook; by default, the project's "
        "data. Nothing is run or written.",
        "查看数据表如何读取，或学校模板如何填写。\n\n"
        "FILE 是数据表、学校的 Word 模板或你自己的脚本、notebook，默认为项目的数据。"
        "不会运行脚本，也不会写入文件。",
    )
)
@click.argument("file", required=False)
@choices
def inspect(file: str | None, **flags: Any) -> None:
    from reportgen.cli.inspecting import describe, is_form

    kind = "form" if file and is_form(Path(file)) else "data"
    click.echo("\n".join(describe(kind, read_flags(flags | {kind: file}))))


reportgen.add_command(edits)


@reportgen.group(help=say("List templates, or start a course's own.", "列出模板，或新建课程模板。"))
def template() -> None:
    pass


@template.command(
    "list", help=say("The bundled templates, and those in this folder.", "内置模板和当前文件夹中的模板。")
)
def list_templates() -> None:
    from reportgen.cli.catalogue import templates

    click.echo("\n".join(templates(Path.cwd())))


@template.command(help=say("Start a course template in DIR.", "在 DIR 中新建课程模板。"))
@click.argument("folder", metavar="DIR")
@click.option(
    "--extends",
    metavar="NAME",
    default="standard",
    help=say("The bundled template to build on.", "所继承的内置模板。"),
)
def new(folder: str, extends: str) -> None:
    from reportgen.cli.starting import start_template

    click.echo("\n".join(start_template(Path.cwd() / Path(folder).expanduser(), extends)))


@template.command(help=say("All that a template or a note can use.", "模板和笔记中可用的全部名称。"))
@click.option("--lang", metavar="zh|en", help=say("The language of the phrases.", "短语的语言。"))
@click.option("--lab", metavar="NAME", help=say("The lab.", "实验。"))
def names(lang: str | None, lab: str | None) -> None:
    from reportgen.cli.catalogue import usable_names

    click.echo("\n".join(usable_names(Path.cwd(), read_flags({"lang": lang, "lab": lab, "set": ()}))))
