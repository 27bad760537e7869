"""A template's files and phrases as Markdown, with the functions and filters that word things."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen import numerals
from reportgen.errors import Language, UserError, suggestion
from reportgen.exhibits import Subject
from reportgen.files import bundled, read_text
from reportgen.settings.toml import locate
from reportgen.templating.literal import Markdown, display, hide, powers_as_tex
from reportgen.templating.packs import Pack
from reportgen.templating.phrases import load_phrases, unknown_phrase
from reportgen.templating.tokens import as_text, formula

if TYPE_CHECKING:
    from reportgen.templating.engine import Engine, Place

# Given all that rendering depends on but the files: earlier sources, each with its Markdown and the
# texts that it included, to add to.
Recall = Callable[..., dict[str, Any]]


class Renderer:
    def __init__(self, pack: Pack, language: Language, subject: Subject, recall: Recall) -> None:
        self.pack, self.language, self.subject = pack, language, subject
        self.phrases = load_phrases(pack, language)
        self.names: dict[str, Any] = dict(
            subject.names, phrase=self.phrase, verdict=self.verdict, maths=maths
        )
        self.rendered = recall(
            subject.names, language, [(key, text) for key, (text, _) in self.phrases.items()]
        )
        self.is_nested = False

    @cached_property
    def engine(self) -> "Engine":
        """A rebuild that finds all its text remembered does not even import Jinja."""
        from reportgen.templating.engine import Engine

        filters: dict[str, Callable[..., Any]] = {
            "digits": lambda value, digits=4: numerals.number(
                value if value is None else float(value), digits
            ),
            "decimals": numerals.fixed,
            "r2": numerals.r_squared,
            "correlation": numerals.correlation,
            "loss": numerals.loss,
            "percent": numerals.percent,
            "code": lambda value: Markdown(f"`{hide(value)}`"),
            "label": self.label,
            "name": lambda name: self.column_names([name]),
            "names": self.column_names,
            "plural": plural,
            "phrase": lambda key, table: self.phrase(f"{table}.{key}"),
            "series": self.series,
        }
        return Engine(self.pack, self.language, self.names, filters)

    def offer(self, functions: dict[str, Any]) -> None:
        self.names |= functions
        if "engine" in vars(self):
            self.engine.jinja.globals |= functions

    def file(self, path: Path) -> str:
        return self.text(read_text(path), str(path), lambda line: f"{self.pack.short(path)}:{line}")

    def text(self, source: str, name: str, place: "Place", /, **values: Any) -> Markdown:
        """Compiling Jinja is half of a rebuild's time, so an unchanged source is not run again."""
        if not any(mark in source for mark in (*"{$\\<`[", "%%", "---")):
            return Markdown(source)
        if self.is_nested:
            return Markdown(self.engine.render(source, name, place, values))
        earlier, markdown, included = self.rendered.get(key := f"{name} {values}", (None, "", {}))
        if earlier != source or included != self.read_included(included):
            self.is_nested, before = True, len(self.engine.jinja.includes)
            try:
                markdown = str(self.engine.render(source, name, place, values))
            finally:
                self.is_nested = False
            self.rendered[key] = source, markdown, self.read_included(self.engine.jinja.includes[before:])
        return Markdown(markdown)

    def read_included(self, names: Iterable[str]) -> dict[str, str | None]:
        paths = {name: self.pack.included(self.language, name) for name in names}
        return {name: read_text(path) if path else None for name, path in paths.items()}

    def phrase(self, key: str, /, **values: Any) -> Markdown:
        if key not in self.phrases:
            raise unknown_phrase(key, self.phrases)
        text, path = self.phrases[key]

        def place(line: int) -> str:
            return f"{path} [{key}]" if path.is_relative_to(bundled("templates")) else locate(path, key)

        return Markdown(self.text(text, f"{path} [{key}]", place, **values).strip("\n"))

    def verdict(self, topic: str, table: str = "verdict") -> Markdown:
        """The sentence for what this run found. Within it, `f` is the finding."""
        findings = self.subject.names["findings"]
        if topic not in findings:
            hint = suggestion(topic, findings)
            raise UserError(f'There is no finding "{topic}".{hint}', f"没有“{topic}”这项结论。{hint}")
        return self.phrase(f"{table}.{topic}.{findings[topic]['verdict']}", f=findings[topic])

    def words(self, key: str, /, **values: Any) -> str:
        return as_text(self.phrase(key, **values))

    def label(self, name: str) -> str:
        return self.subject.label(display(name), self.words)

    def column_names(self, names: Iterable[str], most: int = 5) -> Markdown:
        names = list(names)
        # Latin words stand out in Chinese text by themselves; any other name needs quotation marks.
        words = all(label.isascii() and label.isidentifier() for label in map(self.label, names[: most + 1]))
        return self.series(
            names, most, lambda n: self.phrase("grammar.name", name=self.label(n), is_word=words)
        )

    def series(self, items: Iterable[Any], most: int = 1000, each: Callable[[Any], str] = hide) -> Markdown:
        """a, b and c; or, of many, the first few and how many more."""
        items = list(items)
        texts = [each(item) for item in items[: most + 1]]
        comma = hide(self.words("grammar.comma"))
        if len(items) > most + 1:
            rest = self.words("grammar.more", count=len(items) - most, total=len(items))
            return Markdown(comma.join(texts[:most]) + hide(rest))
        head = [comma.join(texts[:-1])] if texts[1:] else []
        return Markdown(hide(self.words("grammar.and")).join(head + texts[-1:]))


def plural(count: int, one: str, many: str = "") -> str:
    if not one.isascii():  # Chinese has neither the space nor the s
        return f"{count}{one}"
    return f"{count} {one if count == 1 else many or one + 's'}"


def maths(tex: str, label: str = "") -> Markdown:
    """A displayed equation from TeX that was computed."""
    return formula([powers_as_tex(display(tex))], "maths()", True, display(label))
