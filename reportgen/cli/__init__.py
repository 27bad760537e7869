"""The command line. Only this package prints."""

import atexit
import contextlib
import gc
import io
import os
import sys

import click

from reportgen import RARE_COLLECTIONS
from reportgen.cli.commands import reportgen
from reportgen.errors import UserError


def main() -> None:
    codes: list[int] = []
    atexit.register(leave, codes)  # the first to be registered is the last to run
    try:
        invoke()
    except SystemExit as ending:
        codes += [ending.code] if isinstance(ending.code, int) else []
        raise


def leave(codes: list[int]) -> None:
    """Without taking every library apart, which is a twentieth of a build."""
    with contextlib.suppress(AttributeError, OSError, ValueError):  # a stream may be absent or closed
        for code in codes:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(code)


def invoke() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that is not UTF-8 must not stop the build
            stream.reconfigure(errors="backslashreplace")
    os.environ["MPLBACKEND"] = "agg"  # plt.show() in a student's file must not wait for a window
    gc.set_threshold(*RARE_COLLECTIONS)
    try:
        # Left to itself, click expands * and ~ in every argument on Windows, column names included.
        reportgen(prog_name="reportgen", windows_expand_args=False)
    except UserError as error:
        click.echo(error, err=True)
        sys.exit(2)
