"""The guided template, and questions that a course adds."""

import pytest

from reportgen.document import Question, blocks_of
from reportgen.errors import UserError
from tests.support import command, compose, prose, section, text_of, write

COURSE = """[question]
"results.trace" = "Where does $\\\\alpha$ settle in {{ ref('trace') }}?"
"results.degree" = "Which degree?"
conclusion = ""
"""


def course(folder, phrases=COURSE):
    write(folder / "course/template.toml", 'extends = "guided"\n')
    write(folder / "course/en/phrases.toml", phrases)
    return {"report__template": "course"}


def questions(sections):
    return [block for block in blocks_of(sections) if isinstance(block, Question)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_guided_report_asks_where_the_standard_one_concludes(language):
    report = compose(language=language, report__template="guided")
    assert not {"abstract", "code"} & {each.key for each in report.sections}
    for key in ("discussion", "conclusion"):
        assert [type(block) for block in blocks_of([section(report, key)])] == [Question]
    numbers = [question.number for question in questions(report.sections)]
    assert numbers == list(range(1, len(numbers) + 1))


def test_an_answer_stands_under_its_question_at_the_end_of_the_part(tmp_path):
    write(tmp_path / "notes/results.trace.md", "Near one.")
    report = compose(tmp_path, **course(tmp_path))
    part = next(part for part in section(report, "results").parts if part.key == "results.trace")
    question, answer = part.notes
    assert text_of(question.inlines).startswith("Where does $\\alpha$ settle in [Figure ")
    assert text_of(answer.inlines) == "Near one."
    assert "Which degree?" not in prose(report.sections)  # this run has no such part
    assert "conclusion" not in [each.key for each in report.sections]


def test_a_question_for_no_section_is_refused(tmp_path):
    with pytest.raises(UserError, match=r'phrases.toml:2.*"results.trace"'):
        compose(tmp_path, **course(tmp_path, '[question]\n"results.trase" = "Why?"\n'))


def test_init_starts_each_answer_and_the_summary_lists_those_still_open(tmp_path):
    assert command("init", "--template", "guided", "--lang", "en", cwd=tmp_path).returncode == 0
    starter = (tmp_path / "notes/discussion.md").read_text("utf-8")
    assert starter.startswith("<!--\nWhich of your results")
    write(tmp_path / "notes/discussion.md", starter + "My answer.")
    said = command("build", cwd=tmp_path).stdout
    assert "notes/conclusion.md" in said and "ridge.own" in said
    assert "notes/discussion.md" not in said and "Question 0" not in said
