"""`reportgen init` and `reportgen template new`: starter files, copied without overwriting."""

import os
import re
from pathlib import Path
from typing import Any

import tomlkit

from reportgen.cli.summary import near
from reportgen.errors import Language, UserError, say, suggestion, system_language
from reportgen.files import bundled, not_found, read_text
from reportgen.project import PROJECT_FILE, Project, open_project
from reportgen.settings.loading import Layer
from reportgen.settings.paths import SAMPLES, bundled_templates, names_code, names_input, sample_path
from reportgen.templating.packs import SECTION_KEY
from reportgen.templating.phrases import load_phrases
from reportgen.templating.questions import questions_in

STARTERS = bundled("templates") / "starters"
LABS = bundled("templates") / "labs"


def start_project(folder: Path, flags: Layer) -> list[str]:
    project = open_project(Path.cwd(), flags)  # refuses a bad template before anything is written
    for path in (Path(value) for key, value in flags.items() if value and names_input(key)):
        if not path.is_file() and path not in map(sample_path, SAMPLES):
            raise not_found(path)
    language = project.language(project.open_form())
    starters = [each / language for each in (STARTERS, LABS / project.lab.name / STARTERS.name)]
    text = "\n".join(read_text(path) for each in starters if (path := each / PROJECT_FILE).is_file())
    choices = {key: portable(key, value, folder) for key, value in flags.items() if value is not None}
    text = record(text, choices, ("data", "split") if project.work else ())  # those are about tables
    lines = create(folder / PROJECT_FILE, text)
    if flags and (folder / PROJECT_FILE).read_bytes() != text.encode():
        lines.append(
            say(
                "So the options are not recorded; add them to it by hand.",
                "因此所给选项未被记录，请手动写入。",
            )
        )
    for name, prompt in sorted(prompts(project, language, starters).items()):
        lines += create(folder / "notes" / name, as_comment(prompt))
    there = "" if folder.resolve() == Path.cwd().resolve() else f'cd "{near(folder)}", '
    return [
        *lines,
        say(
            f"Fill in the cover in {PROJECT_FILE}, then: {there}reportgen build",
            f"请在 {PROJECT_FILE} 中填写封面信息，然后运行：{there}reportgen build",
        ),
    ]


def prompts(project: Project, language: Language, starters: list[Path]) -> dict[str, str]:
    """What each starter note asks, by its file's name. A course may ask its own questions."""
    pack = project.pack
    notes = {path.name: read_text(path) for each in starters for path in each.glob("notes/*.md")}
    how = read_text(STARTERS / language / "answer.md")
    outline, left_out = pack.own("outline")[0], {*pack.own("without")[0]}
    for key, (question, _) in questions_in(load_phrases(pack, language)).items():
        section = key.partition(".")[0]
        if (
            question.strip()
            and SECTION_KEY.fullmatch(key)
            and section in outline
            and not {key, section} & left_out
        ):
            notes[f"{key}.md"] = f"{question.strip()}\n\n{how}"
    for template in pack.templates:
        notes |= {path.name: read_text(pack.confine(path)) for path in template.folder.glob("notes/*.md")}
    return notes


def as_comment(prompt: str) -> str:
    """Questions only: a template must not put words, or a picture's path, into a student's own notes."""
    return f"<!--\n{re.sub('<!--|--+>', '', prompt).strip()}\n-->\n\n"


def portable(key: str, value: Any, folder: Path) -> Any:
    """A path as seen from the project, so that the folder can be moved."""
    if isinstance(value, list) and names_code(key):
        return [portable(key, own, folder) for own in value]
    if not (names_input(key) or names_code(key) or key == "report.template") or not Path(value).is_absolute():
        return value
    if Path(value).parent == bundled("data"):
        return Path(value).stem
    same_drive = Path(value).drive == folder.drive
    relative = Path(os.path.relpath(value, folder) if same_drive else value).as_posix()
    return f"./{relative}" if relative.lower() in bundled_templates() else relative


def record(starter: str, choices: Layer, without: tuple[str, ...] = ()) -> str:
    """The starter with these settings filled in, each in place of its example if it has one."""
    tables = starter.split("\n[")
    for table, _, name in (key.partition(".") for key in choices):
        tables = [
            text.replace(f"\n# {name} = ", f"\n{name} = ") if text.startswith(f"{table}]") else text
            for text in tables
        ]
    document = tomlkit.parse("\n[".join(tables))
    for table in without:
        del document[table]
    for key, value in choices.items():
        table, _, name = key.partition(".")
        if isinstance(value, dict):
            (inline := tomlkit.inline_table()).update(value)
            value = inline
        document.setdefault(table, tomlkit.table())[name] = value
    return tomlkit.dumps(document)


def start_template(folder: Path, extends: str) -> list[str]:
    if extends not in bundled_templates():
        hint = suggestion(extends, bundled_templates())
        raise UserError(
            f'There is no bundled template "{extends}".{hint}', f"没有“{extends}”这个内置模板。{hint}"
        )
    manifest = tomlkit.parse(read_text(STARTERS / system_language() / "course.toml"))
    manifest["extends"] = extends
    lines = create(folder / "template.toml", tomlkit.dumps(manifest))
    for language in ("zh", "en"):
        lines += create(
            folder / language / "phrases.toml", (STARTERS / language / "phrases.toml").read_text("utf-8")
        )
    return [
        *lines,
        say(
            f"To change a section, copy its file from your lab's folder in {LABS}.",
            f"要改写某一节，请从 {LABS} 下该实验的文件夹中复制相应文件。",
        ),
        say("Try it: ", "试一试：") + f'reportgen build --template "{near(folder)}"',
    ]


def create(path: Path, text: str) -> list[str]:
    if path.exists():
        return [say(f"Kept {near(path)}, which already exists.", f"{near(path)} 已存在，保持不变。")]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Choose another folder.",
            f"无法写入 {path}：{error.strerror}。请换一个文件夹。",
        ) from None
    return [say("Wrote ", "已生成 ") + str(near(path))]
