"""The sections' cues, merged by key along a pack."""

import msgspec

from reportgen.cues import Cues
from reportgen.settings.toml import read_toml
from reportgen.templating.packs import Pack

CUES_FILE = "sections.toml"


def load_cues(pack: Pack) -> dict[str, Cues]:
    cues: dict[str, Cues] = {}
    for path in (template.folder / CUES_FILE for template in pack.templates):
        if path.is_file():
            cues |= msgspec.convert(read_toml(pack.confine(path)), dict[str, Cues])
    return cues
