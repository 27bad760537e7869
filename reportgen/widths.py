"""Text measured in places, as terminals, figure labels and a form's blanks need it."""

from unicodedata import east_asian_width


def half_widths(text: str) -> int:
    """A Chinese character takes two places."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def is_chinese(character: str) -> bool:
    """Not a pattern, because each one with these ranges takes milliseconds to compile."""
    return (
        "\u2e80" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\uff00" <= character <= "\uffef"
    )
