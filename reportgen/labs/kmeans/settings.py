"""The `[kmeans]` settings."""

from typing import Annotated

from msgspec import Meta, Struct

from reportgen.settings.schema import Scaling


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    k: Annotated[int, Meta(ge=2, le=100)] | None = None
    scaling: Scaling = "standard"
    own: Annotated[list[str], Meta(max_length=1)] = []
