"""The bundled templates, compiled once for each user. Compiling them is a fifth of a first build."""

import contextlib
from collections.abc import Callable
from functools import cache
from types import CodeType

from jinja2 import Environment, FileSystemBytecodeCache

from reportgen.files import bundled
from reportgen.installed import installation


@cache
def storage() -> FileSystemBytecodeCache:
    """In the user's temporary folder."""
    return FileSystemBytecodeCache(pattern="reportgen-%s.cache")


def compiled(jinja: Environment, source: str, filename: str, compile_now: Callable[[], CodeType]) -> CodeType:
    """A user's own text is never stored, since it would be left outside the project."""
    if not filename.startswith(str(bundled("templates"))):
        return compile_now()
    try:
        bucket = storage().get_bucket(jinja, filename, None, installation() + source)
    except Exception:  # no temporary folder, or a damaged file in it
        return compile_now()
    if bucket.code is None:
        bucket.code = compile_now()
        with contextlib.suppress(OSError):
            storage().set_bucket(bucket)
    return bucket.code
