"""The sections' cues, merged along a pack."""

from msgspec.structs import asdict, replace

from reportgen.cues import CUES_FILE, Cues, read_cues
from reportgen.templating.packs import Pack


def load_cues(pack: Pack) -> dict[str, Cues]:
    """A later template replaces the entries that it gives, and keeps the others."""
    cues: dict[str, Cues] = {}
    for path in (template.folder / CUES_FILE for template in pack.templates):
        for key, given in read_cues(pack.confine(path)).items() if path.is_file() else ():
            cues[key] = replace(cues.get(key, given), **{n: v for n, v in asdict(given).items() if v})
    return cues
