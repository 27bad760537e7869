"""The `[ridge]` settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from reportgen.settings.schema import Degree, Penalty, Scaling

RIVALS = [{"alpha", "alphas"}]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    alpha: Penalty | None = None
    alphas: Annotated[list[Penalty], Meta(min_length=1, max_length=2000)] | None = None
    folds: Annotated[int, Meta(ge=2, le=1000)] = 5
    rule: Literal["min", "1se"] = "min"
    scaling: Scaling = "standard"
    degree: Degree = 1
    own: list[str] = []
    forest: bool = False
