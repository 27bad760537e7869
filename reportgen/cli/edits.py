"""reportgen edits: what is carried from Word into each build, and discarding it."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reportgen.errors import UserError, say

if TYPE_CHECKING:
    from reportgen.carrying import Carrier
    from reportgen.edits.comparing import Edit
    from reportgen.edits.journal import Layer

out_option = click.option(
    "--out",
    metavar="DIR",
    default="output",
    help=say(
        "The folder with the edited report. Default: output.", "修改过的报告所在的文件夹，默认为 output。"
    ),
)


@click.group(
    invoke_without_command=True,
    help=say("List or discard the edits that you made in Word.", "查看或撤销你在 Word 中所做的修改。"),
)
@out_option
@click.pass_context
def edits(context: click.Context, out: str) -> None:
    context.obj = out
    if not context.invoked_subcommand:
        context.invoke(list_edits, out=out)


@edits.command("list", help=say("The edits that each build carries.", "每次生成都会保留的修改。"))
@out_option
def list_edits(out: str) -> None:
    carrier = _up_to_date(out)
    lines = [line for _, _, line in _listed(carrier)]
    for number, line in enumerate(lines, 1):
        click.echo(f"{number:>4}  {line}")
    click.echo(
        say(
            "To discard some: reportgen edits discard 2 5-7, or --all",
            "撤销：reportgen edits discard 2 5-7，或 --all",
        )
        if lines
        else say(
            "No edits. Change the report in Word or WPS and save it; each build then keeps your changes.",
            "没有修改。在 Word 或 WPS 中修改并保存报告后，每次生成都会保留这些修改。",
        )
    )


@edits.command(help=say("Discard edits by their numbers in the list.", "按列表中的编号撤销修改。"))
@click.argument("numbers", nargs=-1)
@click.option("--all", "everything", is_flag=True, help=say("Discard every edit.", "撤销全部修改。"))
@out_option
def discard(numbers: tuple[str, ...], everything: bool, out: str) -> None:
    carrier = _up_to_date(out)
    index = carrier.journal.index
    if everything and not numbers:
        index.layers, index.dismissed = [], []
    else:
        listed = _listed(carrier)
        for number in _chosen(numbers, len(listed), everything):
            layer, edit, line = listed[number - 1]
            layer.discarded.append(edit.name)
            click.echo(f"{number:>4}  {line}")
    if index.merged:
        carrier.journal.save()
    click.echo(
        say(
            "Discarded. Build again to update the report. The files that you saved stay in edits/saved.",
            "已撤销，重新生成后生效。你保存过的文件仍在 edits/saved 中。",
        )
        if index.merged
        else say("No edits.", "没有修改。")
    )


def _up_to_date(out: str) -> "Carrier":
    """With what was saved since the last build."""
    from reportgen.carrying import Carrier
    from reportgen.store.editions import Editions

    out = click.get_current_context().obj if out == "output" else out
    carrier = Carrier(Path.cwd(), Editions(Path.cwd() / Path(out).expanduser()))
    carrier.take_in()
    for notice in carrier.notices:
        click.echo(notice)
    return carrier


def _chosen(given: tuple[str, ...], count: int, everything: bool) -> list[int]:
    ranges = [
        re.fullmatch(r"(\d{1,6})(?:-(\d{1,6}))?", each)
        for each in re.split(r"[\s,，]+", " ".join(given).strip(",， "))
    ]
    bounds = [(int(each[1]), int(each[2] or each[1])) for each in ranges if each]
    if everything or len(bounds) < len(ranges) or not all(1 <= low <= high <= count for low, high in bounds):
        raise UserError(
            f"Give numbers from the list that reportgen edits prints (it has {count}), or else --all.",
            f"请给出 reportgen edits 列表中的编号（共 {count} 项），或只用 --all。",
        )
    return sorted({number for low, high in bounds for number in range(low, high + 1)})


def _listed(carrier: "Carrier") -> list[tuple["Layer", "Edit", str]]:
    from reportgen.edits.telling import describe

    found = [(layer, *carrier.edits(layer)) for layer in carrier.journal.index.layers]
    return [
        (layer, edit, line)
        for layer, comparison, each in found
        for edit, line in zip(each, describe(comparison, each), strict=True)
    ]
