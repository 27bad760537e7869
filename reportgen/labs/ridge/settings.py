"""The `[ridge]` settings."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from reportgen.labs.regression.sheets.settings import DegreeList, PenaltyList, SizeList
from reportgen.settings.schema import Penalty, Scaling

RIVALS = [{"alpha", "alphas"}]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    alpha: Penalty | None = None
    alphas: Annotated[list[Penalty], Meta(min_length=1, max_length=2000)] | None = None
    folds: Annotated[list[Annotated[int, Meta(ge=2, le=1000)]], Meta(min_length=1, max_length=4)] = field(
        default_factory=lambda: [5]
    )
    rule: Literal["min", "1se"] = "min"
    scaling: Scaling = "standard"
    degree: DegreeList = field(default_factory=lambda: [1])
    intercept: bool = True
    own: list[str] = []
    forest: bool = False
    test_curve: bool = False  # also shown with several `folds`
    hoerl_kennard: bool = False
    conjugate: bool = False
    penalties: PenaltyList = []  # shown side by side; they do not choose alpha
    sizes: SizeList = []
