"""`reportgen inspect` for a script or notebook. Nothing is run: a script's outputs are its last build's."""

import re
from typing import Any

from reportgen.cli.catalogue import wrap
from reportgen.errors import say
from reportgen.exhibits import Subject
from reportgen.project import Project
from reportgen.terminal import abridge, show


def subject_of(project: Project) -> Subject:
    from reportgen.analysis import gather
    from reportgen.labs.common.offering import publishable
    from reportgen.store.cache import Cache

    out = project.folder / "output"
    results = gather(project, out, Cache(out / ".cache"), may_run=False).results
    return project.lab.offer(results, publishable(project.lab, results) | project.names())


def describe_work(project: Project) -> list[str]:
    from reportgen.composition import composer_for
    from reportgen.templating.manuscript import ManuscriptComposer

    subject = subject_of(project)
    composer = composer_for(project, subject, project.open_form())
    assert isinstance(composer, ManuscriptComposer)
    lines = [f"{key}: {value}" for key, value in composer.cover().items()]
    lines += ["", say("Sections, each with the note that adds to it:", "各章节，以及可为其补充文字的文件：")]
    for section in composer.own:
        lines += [f"  {section.title}  notes/{section.key}.md"]
        lines += [f"    {part.title}  notes/{part.key}.md" for part in section.parts]
    for kind, names in composer.placer.named.items():
        lines += (
            [
                "",
                f'{kind}("NAME"), ref("NAME"):',
                wrap(sorted(names, key=lambda name: (not name.isdecimal(), len(name)))),
            ]
            if names
            else []
        )
    if values := subject.names["work"]:
        lines += [
            "",
            say("Values, as in {{ work.NAME }}:", "数值，写作 {{ work.名称 }}："),
            *(f"  work.{name}{sample(value)}" for name, value in values.items()),
        ]
    elif subject.names["program"]["kind"] == "script":
        lines += [
            "",
            say(
                "Build the report to see the script's figures and values here.",
                "生成报告后，这里会列出脚本的图表和数值。",
            ),
        ]
    lines += [f"- {notice}" for notice in (*composer.about_work, *composer.placer.notices)]
    return [re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", line) for line in lines]


def sample(value: Any) -> str:
    if isinstance(value, dict):
        return f": {abridge([f'.{key}' for key in value])}"
    return f"[0] ... [{len(value) - 1}]" if isinstance(value, list) and value else f" = {show(value)[:40]}"
