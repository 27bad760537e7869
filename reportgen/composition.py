"""Chooses the composer. A manuscript's needs to know things that templating does not."""

from typing import TYPE_CHECKING

from reportgen.exhibits import Subject
from reportgen.project import Project
from reportgen.templating.composing import Composer
from reportgen.templating.rendering import Recall

if TYPE_CHECKING:
    from reportgen.word.sheet.form import Form


def composer_for(
    project: Project, subject: Subject, form: "Form | None", recall: Recall = lambda *inputs: {}
) -> Composer:
    language = project.language(form)
    if not subject.manuscript:
        return Composer(project.pack, language, subject, recall)
    from reportgen.forms.vocabulary import section_key
    from reportgen.templating.manuscript import Knowledge, ManuscriptComposer
    from reportgen.word.equations import check_tex
    from reportgen.word.inlines import spell_tex

    subject.names["has_form"] = form is not None
    return ManuscriptComposer(
        project.pack, language, subject, recall, Knowledge(check_tex, spell_tex, section_key)
    )
