"""Turn a table into a finished course lab report: `reportgen.build("table.csv", target="y")`."""

from typing import TYPE_CHECKING, Any

from reportgen.errors import UserError

if TYPE_CHECKING:
    from reportgen.api import Build, build

__all__ = ["Build", "UserError", "build"]

RARE_COLLECTIONS = 200_000, 20, 20  # for gc: the imports of a build make many objects and no garbage


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `reportgen --help` starts at once."""
    if name in __all__:
        from reportgen import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
