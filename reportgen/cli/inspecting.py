"""`reportgen inspect`: how a table is read, or how a form is filled."""

from pathlib import Path

from reportgen.labs import FOR_TARGETS
from reportgen.project import open_project
from reportgen.settings.loading import Layer

FORM_SUFFIXES = (".docx", ".doc", ".dotx", ".docm", ".wps")


def is_form(path: Path) -> bool:
    return path.suffix.lower() in FORM_SUFFIXES


def describe(kind: str, flags: Layer) -> list[str]:
    project = open_project(Path.cwd(), flags)
    settings = project.settings
    if kind == "form" and (form := project.open_form()):
        from reportgen.exhibits import Subject
        from reportgen.templating.composing import Composer

        subject = Subject(project.names(), lambda name, words: name, {}, {}, {}, [])
        composer = Composer(project.pack, project.language(form), subject)
        return form.describe(composer.skeleton(), composer.cover())
    from reportgen.dataset.inspection import describe_table

    return describe_table(
        Path(settings.data.path or ""), settings.data, settings.split, project.lab.target, *FOR_TARGETS
    )
