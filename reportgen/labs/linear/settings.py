"""The `[linear]` settings."""

from msgspec import Struct, field

from reportgen.labs.regression.sheets.settings import DegreeList, SizeList
from reportgen.settings.schema import Scaling


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    scaling: Scaling = "standard"
    degree: DegreeList = field(default_factory=lambda: [1])
    intercept: bool = True
    sizes: SizeList = []
    own: list[str] = []
