"""A template's questions: each stands at the end of its section, above the student's answer."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from reportgen.document import Paragraph, Question
from reportgen.errors import UserError, say, suggestion
from reportgen.settings.toml import locate
from reportgen.templating.phrases import QUESTIONS, Phrase

if TYPE_CHECKING:
    from reportgen.templating.composing import Composer


def questions_in(phrases: dict[str, Phrase]) -> dict[str, Phrase]:
    """By the key of their section."""
    return {key.removeprefix(QUESTIONS): each for key, each in phrases.items() if key.startswith(QUESTIONS)}


def ask(composer: Composer, answered: Collection[str]) -> dict[str, Question]:
    """Call it once the notes are in. Gives the questions that have no answer yet."""
    unanswered = {}
    for key, (_, path) in questions_in(composer.renderer.phrases).items():
        if key not in composer.keys and f"title.{key}" not in composer.renderer.phrases:
            hint = suggestion(key, composer.keys)
            raise UserError(
                f'There is no section "{key}" for this question.{hint}', f"没有“{key}”这一节可供提问。{hint}"
            ).at(locate(path, QUESTIONS + key))
        section = composer.placed.get(key)
        if not section or (section.is_empty() and key not in composer.outline):
            continue
        blocks = composer.placer.read(composer.renderer.phrase(QUESTIONS + key), path, is_note=False)
        if not blocks:
            continue
        question = Question(blocks.pop(0).inlines if isinstance(blocks[0], Paragraph) else [])
        section.notes[:0] = [question, *blocks]
        if key not in answered:
            unanswered[key] = question
    return unanswered


def still_open(composer: Composer, unanswered: dict[str, Question]) -> list[str]:
    """Call it once the questions are numbered."""
    notices = [
        say(
            f"Question {question.number} ({title}) is still open: answer it in notes/{key}.md.",
            f"问题 {question.number}（{title}）尚未回答：请写在 notes/{key}.md 中。",
        )
        for key, question in sorted(unanswered.items(), key=lambda pair: pair[1].number)
        for title in [composer.placed[key].title]
    ]
    names = composer.renderer.names
    if composer.pack.expects_own_code and not names["own_files"]:
        notices.append(
            say(
                f'Your own code is still open: name it in reportgen.toml, as own = "mine.py:fit" under '
                f"[{names['lab']}] ({names['lab']}.own).",
                f"尚未提供你自己的代码：请在 reportgen.toml 的 [{names['lab']}] 下写 "
                f'own = "mine.py:fit"（即 {names["lab"]}.own）。',
            )
        )
    return notices
