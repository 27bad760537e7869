"""What the script shows, in order. Text goes to the real output, and each event notes how far that is."""

from __future__ import annotations

import contextlib
import os
import sys
from builtins import print  # the real one, whatever takes its place
from typing import TYPE_CHECKING, Any

from .values import as_html, is_pandas

if TYPE_CHECKING:
    from .figures import Gallery

MOST_TABLES = 200  # beyond these, as in a long loop, they are printed as text


class NoAnswerError(BaseException):
    """Not an Exception, or a loop that asks again after any mistake would never end."""


class Recorder:
    def __init__(self, answers: list[str]) -> None:
        self.answers, self.cell = answers, 0
        self.output = os.dup(1)  # the script may close its own
        self.process = os.getpid()
        self.events: list[dict[str, Any]] = []
        self.printed: list[tuple[Any, dict[str, Any]]] = []  # each table with its event
        self.variables: dict[str, Any] = {}  # those of main()
        self.gallery: Gallery | None = None

    def add(self, **details: Any) -> dict[str, Any]:
        with contextlib.suppress(AttributeError, OSError, ValueError):
            sys.stdout.flush()
        self.events.append({"cell": self.cell, "offset": os.fstat(self.output).st_size, **details})
        return self.events[-1]

    def enter(self, cell: int) -> None:
        if cell != self.cell:
            self.add()
            self.cell = cell

    def flush_figures(self) -> None:
        if self.gallery:
            self.gallery.show_all()
        self.add()

    def is_table(self, value: Any) -> bool:
        return is_pandas(value, "DataFrame", "Styler") and len(self.printed) < MOST_TABLES

    def is_recorded(self, stream: Any) -> bool:
        """Not in a forked worker, nor where the script has sent its output to a file of its own."""
        with contextlib.suppress(AttributeError, OSError, ValueError):
            return stream.fileno() == 1 and os.getpid() == self.process
        return False

    def print(self, *values: Any, **options: Any) -> None:
        if not (any(map(self.is_table, values)) and self.is_recorded(options.get("file") or sys.stdout)):
            return print(*values, **options)
        text: list[Any] = []
        for value in values:
            if self.is_table(value):
                print(*text, sep=options.get("sep"))
                self.printed.append((value, self.add(html=as_html(value))))
                text = []
            else:
                text.append(value)
        print(*text, **options)

    def display(self, *values: Any, **options: Any) -> None:
        for value in values:
            if value is not None and not type(value).__module__.startswith("matplotlib"):
                self.print(value)

    def display_table(self, value: Any) -> None:
        """What a call returns is seldom meant to be seen, unless it is one such as df.head()."""
        if is_pandas(value, "DataFrame", "Styler", "Series"):
            self.print(value)

    def input(self, prompt: Any = "") -> str:
        if not self.answers:
            raise NoAnswerError(prompt)
        print(f"{prompt}{self.answers[0]}")
        return self.answers.pop(0)
