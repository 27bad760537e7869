"""The types of the settings that ask for a comparison."""

from typing import Annotated

from msgspec import Meta

from reportgen.settings.schema import Degree, Penalty

DegreeList = Annotated[list[Degree], Meta(min_length=1, max_length=20)]
PenaltyList = Annotated[list[Penalty], Meta(max_length=20)]
SizeList = Annotated[list[Annotated[int, Meta(ge=2, le=1_000_000)]], Meta(max_length=20)]
