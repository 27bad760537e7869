"""`reportgen inspect`: how a table is read, or how a form is filled."""

from pathlib import Path

from reportgen.cli.own_work import describe_work, subject_of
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
        from reportgen.composition import composer_for
        from reportgen.exhibits import Subject

        no_data = Subject(project.names(), lambda name, words: name, {}, {}, {}, [])
        composer = composer_for(project, subject_of(project) if project.work else no_data, form)
        return form.describe(composer.skeleton(), composer.cover())
    if project.work:
        return describe_work(project)
    from reportgen.dataset.inspection import describe_table

    return describe_table(
        Path(settings.data.path or ""), settings.data, settings.split, project.lab.target, *FOR_TARGETS
    )
