"""The `[pca]` settings."""

from typing import Annotated

from msgspec import Meta, Struct

from reportgen.settings.schema import Scaling


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    components: Annotated[float, Meta(gt=0, le=1_000_000)] = (
        0.9  # a count or, below 1, a share of the variance
    )
    scaling: Scaling = "standard"
    own: Annotated[list[str], Meta(max_length=1)] = []
