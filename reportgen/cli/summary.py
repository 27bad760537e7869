"""The closing summary of a build. Symbols are spelt out, since a console may not be UTF-8."""

import re
from pathlib import Path

from reportgen.errors import say
from reportgen.labs import find_lab
from reportgen.labs.common.judging import NOT_APPLICABLE
from reportgen.labs.lab import Lab
from reportgen.runner import Build
from reportgen.store.changes import Change
from reportgen.terminal import abridge, show


def summarise(build: Build, has_notes: bool) -> list[str]:
    lab = find_lab(build.results["lab"])
    lines = lab.headline.lines(build.results)
    verdicts = [
        f"{word(lab, topic)}{say(': ', '：')}{word(lab, finding['verdict'])}"
        for topic, finding in build.results["findings"].items()
        if finding["verdict"] in lab.headline.unwelcome
        or (topic in lab.headline.topics and finding["verdict"] != NOT_APPLICABLE)
    ]
    if verdicts:
        lines.append(say("Findings: " + "; ".join(verdicts), "；".join(verdicts)))
    if build.changes:
        lines += [
            "",
            say("Changed since the last build:", "与上次相比的变化："),
            *(f"  {describe(lab, c)}" for c in build.changes),
        ]
        if has_notes:
            lines.append(
                say(
                    "Reread your notes: what they say may no longer be true.",
                    "请重读 notes/ 中的文字，其中的说法可能已不成立。",
                )
            )
    if build.notices:
        lines += ["", *(f"- {notice}" for notice in build.notices)]
    lines += [
        "",
        *(
            say("Wrote ", "已生成 ") + str(near(path))
            for path in (build.report, build.pdf, build.archive)
            if path
        ),
    ]
    # A column name could hold an escape sequence.
    return [re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines]


def describe(lab: Lab, change: Change) -> str:
    if change.key == "columns":
        sides = (
            (say("columns gone: ", "减少的列："), change.old),
            (say("new columns: ", "新增的列："), change.new),
        )
        return "; ".join(label + abridge(names) for label, names in sides if names)
    if change.key in lab.headline.watched:
        digits = next((n for n in range(4, 9) if show(change.old, n) != show(change.new, n)), 9)
        name = say(*lab.headline.watched[change.key])
        return f"{name}: {show(change.old, digits)} -> {show(change.new, digits)}"
    return f"{word(lab, change.key.split('.')[1])}: {word(lab, str(change.old))} -> {word(lab, change.new)}"


def word(lab: Lab, key: str) -> str:
    """English words come from the keys themselves, which are those of results.json."""
    english = key.replace("_", " ").replace("vs ols", "against least squares")
    return say(english, lab.findings.chinese.get(key, key))


def near(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
