"""Runs Jinja over a text, and blames a mistake on its file and line."""

import traceback
from collections.abc import Callable
from types import TracebackType
from typing import Any

from jinja2 import FunctionLoader, Template, TemplateError, TemplateNotFound, TemplateSyntaxError
from jinja2.exceptions import SecurityError

from reportgen.errors import Language, UserError, say, suggestion
from reportgen.files import read_text
from reportgen.templating.limits import too_much
from reportgen.templating.packs import Pack
from reportgen.templating.sandbox import Sandbox
from reportgen.templating.source import protect
from reportgen.templating.tokens import formula

Place = Callable[[int], str]  # names a line of a source


class Blamed(UserError):
    """Already names its file and line."""


class Engine:
    def __init__(
        self, pack: Pack, language: Language, names: dict[str, Any], filters: dict[str, Callable[..., Any]]
    ) -> None:
        self.pack, self.language, self.names = pack, language, names
        self.jinja = Sandbox(names, filters, loader=FunctionLoader(self.include))
        self.formulas: list[tuple[list[str], str, bool, str]] = []  # those with live values
        self.jinja.globals["_maths"] = lambda index, *values: formula(*self.formulas[index], *values)
        self.compiled: dict[str, Template] = {}
        self.places: dict[str, Place] = {}  # by the name under which Jinja knows a source

    def render(self, source: str, name: str, place: Place, values: dict[str, Any]) -> str:
        self.places[name] = place
        try:
            if name not in self.compiled:
                code = self.jinja.compile(self.protect(source, name), name, name)
                self.compiled[name] = Template.from_code(self.jinja, code, self.jinja.globals)
            with self.jinja.clock:
                return self.compiled[name].render(values)
        except Blamed:
            raise
        except TemplateSyntaxError as error:
            where = self.places.get(error.filename or name, place)(error.lineno)
            raise Blamed(f"{where}: {self.explain(error)}") from None
        except Exception as error:  # whatever a template's own arithmetic raises is that template's mistake
            raise Blamed(f"{self.blame(error.__traceback__) or place(1)}: {self.explain(error)}") from None

    def include(self, name: str) -> tuple[str, str, None] | None:
        if not (path := self.pack.included(self.language, name)):
            return None
        self.places[str(path)] = lambda line: f"{self.pack.short(path)}:{line}"
        return self.protect(read_text(path), str(path)), str(path), None

    def protect(self, source: str, name: str) -> str:
        def set_aside(
            pieces: list[str], expressions: list[str], line: int, displayed: bool, label: str
        ) -> str:
            details = pieces, self.places[name](line), displayed, label
            if not expressions:
                return formula(*details)
            self.formulas.append(details)
            return f"{{{{ _maths({len(self.formulas) - 1}, {', '.join(expressions)}) }}}}"

        return protect(source, self.names, set_aside)

    def explain(self, error: Exception) -> str:
        if isinstance(error, RecursionError | MemoryError):
            return str(too_much())
        if isinstance(error, TemplateNotFound):
            return say(
                f'"{error.name}" is not a file of this template.', f"模板中没有“{error.name}”这个文件。"
            )
        if isinstance(error, SecurityError):
            return say(f"A template may not do that: {error}", f"模板不允许此操作：{error}")
        if isinstance(error, TemplateSyntaxError):
            message = str(error.message).rstrip(".")
            if message.startswith("No filter named"):
                return f"{message}.{suggestion(message.split(chr(39))[1], self.jinja.filters)}"
            return say(
                f"Bad Jinja: {message}. To show braces as they are, put them in `backticks`.",
                f"Jinja 语法有误：{message}。若想原样显示花括号，请用 `反引号` 括起。",
            )
        return (
            str(error)
            if isinstance(error, UserError | TemplateError)
            else f"{type(error).__name__}: {error}."
        )

    def blame(self, trace: TracebackType | None) -> str:
        """The innermost template line of a traceback."""
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        return next((self.places[name](line) for name, line in reversed(frames) if name in self.places), "")
