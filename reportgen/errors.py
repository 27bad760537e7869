"""Mistakes that the user can mend, worded in the language of their system."""

import locale
import os
import sys
from collections.abc import Iterable
from typing import Literal

Language = Literal["zh", "en"]


def system_language() -> Language:
    """Chinese on a Chinese system, else English."""
    # On Windows only an editor's terminal or Git Bash sets LANG, to English whatever the system is.
    keys = ("LC_ALL", "LC_MESSAGES") if sys.platform == "win32" else ("LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, keys)), "")
    if not name and sys.platform == "win32":
        name = locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def say(english: str, chinese: str) -> str:
    """A line for the terminal. Text for the report lives in the templates instead."""
    return chinese if system_language() == "zh" else english


class UserError(Exception):
    """Names the file, line, column or key at fault, and the remedy. The command line exits 2."""

    def __init__(self, english: str, chinese: str | None = None) -> None:
        super().__init__(say(english, chinese or english))

    def at(self, place: str) -> "UserError":
        return UserError(f"{place}: {self}")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known name or else lists a few."""
    names = list(known)
    if match := nearest(name, names):
        return say(f' Did you mean "{match}"?', f"是否应为“{match}”？")
    if not names or len(names) > 30:
        return ""
    return say(f" Choose from: {', '.join(names)}.", f"可选：{', '.join(names)}。")
