"""Printed output as it was left on the screen, less what belongs to the screen or to the machine."""

import re
from collections import Counter
from itertools import groupby

ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
PROGRESS = re.compile(
    r"\d%\|[█-▏]|\d+(?:it|[kMG]?B) \[\d+:\d\d|\[\d+:\d\d<[\d?]"  # tqdm
    r"|^\s*\d+/\d+ +\d+s \d+[mu]?s/step\s*$"  # Keras predicting, once the bar is gone
    r"|^(?:Requirement already satisfied|Looking in indexes): "
)
BAR = re.compile(r"(?<=\d) (?:\[[=>.]{10,}\](?: -)?|━{10,})")  # Keras, whose scores follow on the line
WARNING = re.compile(r"(?m)^.{0,300}:\d+: \w*Warning: .*\n(?:(?:.*\n){0,12}?  \S.*\n?)?")
HOME = re.compile(
    r"""(?:\b[A-Za-z]:[\\/]+Users[\\/]+[^\\/\n'"]{1,60}|(?<![\w.])/(?:home|Users)/[^/\s'"]+)(?=[\\/'"]|$)"""
)
NUMBER = re.compile(r"[-+ ]*\d[\d.]*(?:e[-+]?\d+)?")
LONGEST_LINE = 1000
LONGEST_LOG, LOG_ENDS = 40, 10  # lines: a longer run of lines that look alike keeps its two ends
ALIKE = 10  # lines that differ in their numbers alone, to count as a log


def clean(text: str) -> list[str]:
    text = ESCAPE.sub("", text).replace("\b", "")
    lines = []
    for line in (WARNING.sub("", text) if "Warning: " in text else text).split("\n"):
        # A carriage return goes back to write over the line.
        line = next(filter(str.strip, reversed(line.split("\r"))), "").rstrip()
        line = BAR.sub("", line[:LONGEST_LINE] + " …" if line[LONGEST_LINE:] else line)
        if not PROGRESS.search(line):
            lines.append(HOME.sub("~", line))
    while lines and not lines[-1]:
        lines.pop()
    return lines


def shorten(lines: list[str], most: int) -> list[str | int]:
    """A number stands for so many lines left out. A training log is cut before anything else is."""
    if not most or len(lines) <= min(most, LONGEST_LOG):
        return list(lines)
    shapes = [NUMBER.sub("0", line) for line in lines]
    counts, kept = Counter(shapes), list[str | int]()
    for is_log, pairs in groupby(zip(lines, shapes, strict=True), lambda pair: counts[pair[1]] >= ALIKE):
        run = [line for line, _ in pairs]
        kept += ends(list(run), 2 * LOG_ENDS) if is_log and len(run) > LONGEST_LOG else run
    return ends(kept, most)


def ends(lines: list[str | int], most: int) -> list[str | int]:
    if len(lines) <= most + 1:
        return lines
    head, tail = (most + 1) // 2, len(lines) - most // 2
    left_out = sum(each if isinstance(each, int) else 1 for each in lines[head:tail])
    return [*lines[:head], left_out, *lines[tail:]]
