"""The `[form]` settings: overrule or extend how a school's form is matched."""

from msgspec import Struct


class FormSettings(Struct, frozen=True, forbid_unknown_fields=True):
    fields: dict[str, str] = {}  # label in the form: cover key, or "" to leave the blank alone
    sections: dict[str, list[str]] = {}  # heading in the form: the sections or parts it takes
    field_words: dict[str, list[str]] = {}  # cover key: further labels
    section_words: dict[str, list[str]] = {}  # section or part: further words in headings
    teacher_words: list[str] = []  # further labels of areas that are the teacher's
    keep: list[str] = []  # paragraphs that hold one of these are never removed as hints
    remove: list[str] = []  # paragraphs that hold one of these are removed
    one_sheet: bool = False  # leave out the sheets of the other labs
