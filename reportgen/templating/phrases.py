"""Titles, captions, labels and verdict sentences, merged by key along a pack."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from reportgen.errors import Language, UserError, suggestion
from reportgen.settings.toml import locate, read_toml
from reportgen.templating.packs import Pack, Template

QUESTIONS = "question."
OPEN_TABLES = ("title.", "cover.", "own.", QUESTIONS)  # a course may add keys here


class Phrase(NamedTuple):
    text: str
    path: Path


def load_phrases(pack: Pack, language: Language) -> dict[str, Phrase]:
    phrases: dict[str, Phrase] = {}
    other = "en" if language == "zh" else "zh"
    for template in pack.templates:
        for key, phrase in read_phrases(pack, template, language):
            if not (template.is_bundled or key in phrases or key.startswith(OPEN_TABLES)):
                raise unknown_phrase(key, phrases).at(locate(phrase.path, key))
            phrases[key] = phrase
        # Like a section, a phrase that a course added in one language serves for both.
        for key, phrase in () if template.is_bundled else read_phrases(pack, template, other):
            if key.startswith(OPEN_TABLES):
                phrases.setdefault(key, phrase)
    return phrases


def read_phrases(pack: Pack, template: Template, language: str) -> Iterator[tuple[str, Phrase]]:
    for path in sorted((template.folder / language).glob("*.toml")):
        for key, text in flatten(read_toml(path if template.is_bundled else pack.confine(path))):
            if not isinstance(text, str):
                error = UserError(f"{key} must be text in quotes.", f"{key} 须是带引号的文字。")
                raise error.at(locate(path, key))
            yield key, Phrase(text, path)


def unknown_phrase(key: str, phrases: dict[str, Phrase]) -> UserError:
    hint = suggestion(key, phrases)
    return UserError(f'There is no phrase "{key}".{hint}', f"没有名为“{key}”的短语。{hint}")


def flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
