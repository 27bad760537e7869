"""The `[logistic]` settings."""

from msgspec import Struct

from reportgen.settings.schema import Degree, Penalty, Scaling


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    alpha: Penalty | None = None  # 1 / C; unset, cross-validation chooses it
    scaling: Scaling = "standard"
    degree: Degree = 1
    positive: str | None = None  # of two classes; unset, the later in order
    own: list[str] = []
