"""Every setting with its type and default."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from reportgen.errors import Language
from reportgen.labs import DEFAULT
from reportgen.settings.data import DataSettings, SplitSettings
from reportgen.settings.form import FormSettings
from reportgen.settings.style import StyleSettings

Penalty = Annotated[float, Meta(ge=0, le=1e100)]
Degree = Annotated[int, Meta(ge=1, le=20)]
Rate = Annotated[float, Meta(gt=0, le=1e100)]
Count = Annotated[int, Meta(ge=1, le=10_000_000)]
Scaling = Literal["standard", "minmax", "none"]


class ReportSettings(Struct, frozen=True, forbid_unknown_fields=True):
    lab: str = DEFAULT
    language: Language | None = None
    template: str = "standard"
    form: str | None = None
    filename: str = "report"
    contents: bool = True
    logo: str | None = None


class DescentSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The optimiser as a course sheet prescribes it. A lab chooses whatever is left unset."""

    rate: Rate | None = None
    rates: Annotated[list[Rate], Meta(max_length=8)] = []
    steps: Count | None = None
    batch: Count | None = None
    epochs: Count | None = None


class PredictSettings(Struct, frozen=True, forbid_unknown_fields=True):
    path: str | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    report: ReportSettings = field(default_factory=ReportSettings)
    cover: dict[str, str] = {}
    data: DataSettings = field(default_factory=DataSettings)
    split: SplitSettings = field(default_factory=SplitSettings)
    descent: DescentSettings = field(default_factory=DescentSettings)
    predict: PredictSettings = field(default_factory=PredictSettings)
    style: StyleSettings = field(default_factory=StyleSettings)
    form: FormSettings = field(default_factory=FormSettings)
    lab: Any = None  # the options in the chosen lab's own table
