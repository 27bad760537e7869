"""One build at the terminal: progress, the question of the target, and the summary."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from msgspec import Struct

from reportgen.cli.summary import summarise
from reportgen.dataset.record import TargetNeeded
from reportgen.errors import UserError, say
from reportgen.project import Project, open_project
from reportgen.runner import run
from reportgen.settings.loading import Layer
from reportgen.worker import BLAS_THREADS

STAGES = {
    "reading": ("Reading the table", "正在读取数据"),
    "fitting": ("Fitting the models", "正在拟合模型"),
    "running": ("Running your script", "正在运行脚本"),
    "composing": ("Writing the text", "正在生成正文"),
    "drawing": ("Drawing the figures", "正在绘图"),
    "writing": ("Writing the document", "正在写入文档"),
    "converting": ("Making the PDF", "正在生成 PDF"),
}
QUICK_STAGES = ("composing", "drawing", "writing")  # alone, they are over before a spinner could load


class Builder(Struct):
    flags: Layer
    out: Path
    pdf: bool
    use_cache: bool
    archive: bool = False
    read: set[Path] = set()  # by the student's script, in the last build that worked

    def project(self) -> Project:
        return open_project(Path.cwd(), self.flags)

    def build(self) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", str(BLAS_THREADS))  # read when NumPy is imported
        project = self.project()
        try:
            with spinner() as progress:
                build = run(project, self.out, None, self.pdf, self.use_cache, progress, self.archive)
        except TargetNeeded as needed:
            if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
                raise
            self.flags["data.target"] = ask_target(needed.columns)
            return self.build()
        self.read = set(build.read)
        click.echo("\n".join(summarise(build, has_notes=any(project.notes.glob("*")))))
        if build.pdf_error:
            raise UserError(build.pdf_error)


def ask_target(columns: list[str]) -> str:
    for position, name in enumerate(columns, 1):
        click.echo(f"{position:>4}  {name}")
    answer = click.prompt(
        say("Which column is to be predicted (number or name)", "要预测哪一列（序号或列名）")
    ).strip()
    return columns[int(answer) - 1] if answer.isdecimal() and 1 <= int(answer) <= len(columns) else answer


@contextlib.contextmanager
def spinner() -> Iterator[Callable[[str], None]]:
    with contextlib.ExitStack() as stack:
        status = None

        def show(stage: str) -> None:
            nonlocal status
            if status is None and sys.stderr.isatty() and stage not in QUICK_STAGES:
                from rich.console import Console

                status = stack.enter_context(Console(stderr=True).status("", spinner="line"))
            if status:
                status.update(say(*STAGES[stage]))

        yield show
