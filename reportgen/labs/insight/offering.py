"""The figure of what a straight line misses, and the summary's warnings."""

from reportgen.errors import say
from reportgen.exhibits import Sketch
from reportgen.labs.insight.results import Insight, StructurePlots
from reportgen.labs.lab import Published
from reportgen.terminal import abridge

SCHEMES = {
    "repeated": ("Repeated cross-validation", "重复交叉验证"),
    "grouped": ("Grouped cross-validation", "分组交叉验证"),
    "forward": ("Forward validation", "按时间滚动验证"),
    "leave_one_out": ("Leave-one-out", "留一法"),
}
UNWELCOME = "suspected", "lucky", "unlucky", "inflates", "floor", "ceiling", "interaction", "log_target"


def figures(insight: Insight, plots: StructurePlots | None) -> dict[str, Sketch | None]:
    has_figure = insight.structure and plots
    return {"structure": Sketch("reportgen.labs.insight.figures:structure", (plots,)) if has_figure else None}


def scheme_name(results: Published) -> str:
    return say(*SCHEMES[results["validation"]["scheme"]])


def warnings(results: Published) -> list[str]:
    leakage, lines = results["findings"]["leakage"], []
    if columns := abridge(leakage["columns"]):
        lines.append(
            say(
                f"The target may leak through {columns}. If so, leave it out with --drop.",
                f"{columns} 可能泄漏了目标。若确实如此，请用 --drop 去掉。",
            )
        )
    if rows := leakage["rows"]:
        lines.append(
            say(
                f"{rows} test rows repeat a training row. --set data.duplicates=drop removes repeats.",
                f"有 {rows} 条测试样本与训练样本重复。可用 --set data.duplicates=drop 删除重复行。",
            )
        )
    return lines
