"""Jinja for someone else's template: no way out to Python, and bounded in time and size."""

import math
import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any

from jinja2 import StrictUndefined, Undefined, UndefinedError, nodes, pass_eval_context
from jinja2.filters import FILTERS
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from jinja2.visitor import NodeTransformer

from reportgen.errors import UserError, say, suggestion
from reportgen.templating.bytecode import compiled
from reportgen.templating.limits import too_much
from reportgen.templating.literal import Markdown, Rounded, display, hide

MOST_CHARACTERS = 2_000_000  # in any one text or list
MOST_WORK = 50_000_000  # characters and items made in one build
MOST_STEPS = 200_000  # loop turns and calls
MOST_SECONDS = 20
LARGEST_NUMBER = 1e300
SAFE_FILTERS = (
    "abs", "capitalize", "count", "d", "default", "dictsort", "first", "float", "int", "items", "last",
    "length", "list", "lower", "map", "max", "min", "reject", "rejectattr", "reverse", "select", "selectattr",
    "sort", "sum", "title", "trim", "unique", "upper",
)  # fmt: skip
SAFE_METHODS = {"items", "keys", "values", "get", "lower", "upper", "strip", "startswith", "endswith"}


def printable(value: Any) -> Any:
    if isinstance(value, dict) and any(isinstance(item, list | dict) for item in value.values()):
        keys = ", ".join(f".{key}" for key in list(value)[:8])
        raise UserError(
            f"This is a group of values. Add one of {keys}.", f"这是一组值，请加上其中一项：{keys}。"
        )
    return value


class Unknown(StrictUndefined):
    """Names the nearest right name, which is looked for only if the value is used."""

    __slots__ = ()
    known: Iterable[str] = ()

    def __init__(
        self, hint: str | None = None, obj: Any = missing, name: str | None = None, exc: Any = UndefinedError
    ) -> None:
        def explained(_: str) -> Exception:
            return exc(hint or unknown_name(str(name), obj, self.known))

        super().__init__(hint, obj, name, explained)  # type: ignore[arg-type]


def unknown_name(name: str, owner: Any, known: Iterable[str]) -> str:
    if owner is None:
        return say(
            f'"{name}" has no value in this run. Guard it with an if.',
            f"本次运行中“{name}”没有值，请先用 if 判断。",
        )
    hint = suggestion(name, known if owner is missing else map(str, owner) if isinstance(owner, dict) else ())
    hint = hint or say(
        " `reportgen template names` lists them all.", "可用 `reportgen template names` 查看全部名称。"
    )
    return say(f'There is no name "{name}".{hint}', f"没有“{name}”这个名称。{hint}")


class Clock:
    """Processor time within `with` blocks, which may nest. Drawing and a busy machine do not count."""

    def __init__(self) -> None:
        self.spent, self.started, self.depth = 0.0, 0.0, 0

    def __enter__(self) -> None:
        self.spent, self.started = self.seconds(), time.thread_time()
        self.depth += 1

    def __exit__(self, *error: object) -> None:
        self.spent, self.started = self.seconds(), time.thread_time()
        self.depth -= 1

    def seconds(self) -> float:
        return self.spent + (time.thread_time() - self.started if self.depth else 0)


class Metering(NodeTransformer):
    """Routes every loop and every value that a template builds through the sandbox's meters."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = nodes.Filter(node.iter, "_turns", [], [], None, None, lineno=node.lineno)
        elif isinstance(node, nodes.Concat):
            return nodes.Filter(nodes.List(node.nodes), "join", [], [], None, None, lineno=node.lineno)
        elif (
            isinstance(node, nodes.List | nodes.Dict | nodes.Tuple) and getattr(node, "ctx", "load") == "load"
        ):
            return nodes.Filter(node, "_charge", [], [], None, None, lineno=node.lineno)
        return node


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def __init__(self, names: dict[str, Any], filters: dict[str, Callable[..., Any]], **options: Any) -> None:
        super().__init__(
            undefined=type("Unknown", (Unknown,), {"known": names, "__slots__": ()}),
            # Taking the context keeps Jinja from applying this to the template's own text.
            finalize=pass_eval_context(lambda _, value: self.charge(hide(printable(value)))),
            trim_blocks=False,
            optimized=False,
            **options,
        )
        self.work, self.steps, self.clock = 0, 0, Clock()
        self.includes: list[str] = []
        self.globals = {name: self.globals[name] for name in ("range", "namespace", "dict")} | names
        own: dict[str, Callable[..., Any]] = {
            "join": self.join,
            "replace": self.replace,
            "format": self.format,
            "round": rounded,
            "string": display,
        }
        offered = {name: FILTERS[name] for name in SAFE_FILTERS} | own | filters
        self.filters = {name: self.metered(function) for name, function in offered.items()}
        self.filters |= {"_turns": self.turns, "_charge": self.charge}

    def compile(self, source: Any, name: Any = None, filename: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Included files come this way too."""

        def compile_now() -> Any:
            tree = Metering().visit(self.parse(source, name, filename)).set_environment(self)
            return super(Sandbox, self).compile(tree, name, filename, *args, **kwargs)

        return compiled(self, source, filename or "", compile_now)

    def step(self) -> None:
        self.steps += 1
        if self.steps > MOST_STEPS or self.clock.seconds() > MOST_SECONDS:
            raise too_much()

    def turns(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.step()
            yield item

    def charge(self, value: Any) -> Any:
        """Count a value with all that it holds, so that a list of lists of lists cannot hide its size."""
        size, waiting = 0, [value]
        while waiting and size <= MOST_CHARACTERS:
            item = waiting.pop()
            size += len(item) + 1 if isinstance(item, str) else 1
            if isinstance(item, list | tuple | dict):
                waiting.extend(item.items() if isinstance(item, dict) else item)
            elif isinstance(item, int) and abs(item) > LARGEST_NUMBER:
                raise too_much()
        self.afford(size)
        return value

    def afford(self, size: float) -> None:
        self.work += int(min(size, MOST_WORK))
        if size > MOST_CHARACTERS or self.work > MOST_WORK or self.clock.seconds() > MOST_SECONDS:
            raise too_much()

    def metered(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> Any:
            result = function(*args, **kwargs)
            return self.charge(list(self.turns(result)) if isinstance(result, Iterator) else result)

        return run

    def concat(self, pieces: Iterable[str]) -> Markdown:
        """Jinja joins the output of every template, macro and block with this."""
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            if (size := size + len(piece)) > MOST_CHARACTERS:
                raise too_much()
        self.afford(size)
        return Markdown("".join(kept))

    def join(self, items: Iterable[Any], separator: str = "") -> str:
        pieces = [item if isinstance(item, str) else display(item) for item in self.turns(items)]
        self.afford(sum(map(len, pieces)) + len(pieces) * len(separator))
        if any(isinstance(piece, Markdown) for piece in pieces):
            return Markdown(hide(separator).join(map(hide, pieces)))
        return separator.join(pieces)

    def replace(self, text: str, old: str, new: str) -> str:
        self.afford(len(text) + text.count(old) * len(new))
        return text.replace(old, new)

    def format(self, pattern: str, *values: Any) -> str:
        if re.search(r"%[^a-zA-Z%]*(?:\d{3}|\*|\()", pattern):  # a huge width, or one value many times
            raise too_much()
        return str(pattern) % values

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "%" and isinstance(left, str):
            return self.charge(self.format(left, *(right if isinstance(right, tuple) else [right])))
        if operator == "**" and abs(right) * math.log10(max(abs(left), 1)) > math.log10(LARGEST_NUMBER):
            raise too_much()
        for sequence, times in ((left, right), (right, left)):
            if operator == "*" and isinstance(sequence, str | list | tuple) and isinstance(times, int):
                self.afford(len(sequence) * max(times, 0))
        return self.charge(super().call_binop(context, operator, left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.step()
        result = super().call(context, function, *args, **kwargs)
        return self.charge(result) if function is dict else result

    def join_path(self, template: str, parent: str) -> str:
        self.step()
        self.includes.append(template)
        return template

    def getattr(self, obj: Any, attribute: str) -> Any | Undefined:
        if isinstance(obj, dict) and attribute in obj:  # a feature may be called "values"
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if type(obj).__module__.startswith("jinja2."):  # loop, namespace
            return super().is_safe_attribute(obj, attr, value) and (not callable(value) or attr == "cycle")
        return isinstance(obj, str | dict) and attr in SAFE_METHODS

    def wrap_str_format(self, value: Any) -> None:
        """Jinja would let str.format through, whose widths have no bound."""


def rounded(value: float, decimals: int = 0) -> float:
    decimals = min(max(decimals, -300), 20)
    result = Rounded(round(value, decimals))
    result.decimals = decimals
    return result
