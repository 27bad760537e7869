"""The bundled font, and the system's for the scripts that it lacks, such as Korean and Thai."""

import contextlib
from functools import cache

from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.ft2font import FT2Font

from reportgen.figures import FONT

FAMILIES = ["Reportgen Sans", "DejaVu Sans"]

fontManager.addfont(FONT)


@cache
def font_of(family: str) -> FT2Font:
    return FT2Font(fontManager.findfont(FontProperties(family=[family]), fallback_to_default=False))


def families_for(text: str) -> list[str]:
    """Those that between them have every character, as far as the system does."""
    lacking = {ord(character) for character in text if not character.isascii() and character.isprintable()}
    # Last Resort, which comes with Matplotlib, draws a box for every character.
    others = {
        font.name for font in fontManager.ttflist if lacking and not font.name.startswith("Last Resort")
    }
    families = list(FAMILIES)
    for family in [*FAMILIES, *sorted(others, key=lambda name: ("Sans" not in name, name))]:
        if not lacking:
            break
        with contextlib.suppress(OSError, RuntimeError, ValueError):  # a font may be damaged, or gone
            found = {code for code in lacking if font_of(family).get_char_index(code)}
            families += [family] if found and family not in families else []
            lacking -= found
    return families
