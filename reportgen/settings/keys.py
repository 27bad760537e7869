"""The keys that exist, and what to suggest for one that does not."""

from typing import Any, Literal

from reportgen.errors import UserError, say, suggestion
from reportgen.labs import lab_names, lab_settings, lab_tables
from reportgen.settings.schema import Settings

COVER_KEYS = (
    "title",
    "course",
    "school",
    "college",
    "major",
    "class",
    "name",
    "student_id",
    "teacher",
    "date",
)
TABLES: dict[str, Any] = {name: kind for name, kind in Settings.__annotations__.items() if name != "lab"}
TABLES |= {name: lab_settings(name).Options for name in lab_tables()}
TYPES: dict[str, Any] = {
    f"{table}.{key}": kind
    for table, struct in TABLES.items()
    if table != "cover"
    for key, kind in struct.__annotations__.items()
} | {"report.lab": Literal[tuple(lab_names())]}
# A higher layer that sets one key of a group overrules the whole group below it.
RIVALS = [
    {"split.test_size", "split.column", "split.test_path"},
    {"descent.steps", "descent.epochs"},
    *(
        {f"{lab}.{key}" for key in group}
        for lab in lab_names()
        for group in getattr(lab_settings(lab), "RIVALS", ())
    ),
]
# Settings that get typed under [cover] by mistake, and that no cover has a line for.
NO_COVER_WORDS = (
    *(
        "path",
        "target",
        "sheet",
        "drop",
        "keep",
        "labels",
        "template",
        "filename",
        "logo",
        "test_size",
        "test_path",
    ),
    *("seed", "alpha", "alphas", "folds", "scaling", "own", "font", "size", "margins"),
)
OTHER_NAMES = {"lambda": "alpha", "lambdas": "alphas", "cv": "folds", "random_state": "seed"}


def check_cover_key(name: str) -> None:
    """The cover takes any key, so a misspelt one or a line under the wrong heading would be printed."""
    letters = sorted(filter(str.isalnum, name.lower()))
    misspelt = [f"cover.{key}" for key in COVER_KEYS if sorted(key.replace("_", "")) == letters]
    misplaced = [key for key in TYPES if key.partition(".")[2] == name] if name in NO_COVER_WORDS else []
    if name.lower() not in COVER_KEYS and (meant := misspelt + misplaced):
        raise UserError(
            f'"{name}" would be printed on the cover. Did you mean "{meant[0]}"?',
            f"“{name}”会被印在封面上。是否应为“{meant[0]}”？",
        )


def unknown_setting(key: str) -> UserError:
    known = [*TYPES, *(f"cover.{name}" for name in COVER_KEYS)]
    last = key.rpartition(".")[2].lower()
    elsewhere = [name for name in known if name.endswith("." + OTHER_NAMES.get(last, last))]
    hint = (
        say(f' Did you mean "{elsewhere[0]}"?', f"是否应为“{elsewhere[0]}”？")
        if elsewhere
        else suggestion(key, known)
    )
    hint = hint or say(f" Tables: {', '.join(TABLES)}.", "")
    return UserError(f'There is no setting "{key}".{hint}', f"没有“{key}”这项设置。{hint}")
