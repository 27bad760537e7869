"""Collects each Matplotlib figure once, whether it is shown, saved, both, or just left open."""

from __future__ import annotations

import base64
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet, ref

import matplotlib
from matplotlib.figure import Figure

from .lettering import letter_any_script

if TYPE_CHECKING:
    from .recording import Recorder

DPI, MOST_PIXELS = 200, 3000  # along the longer side
MOST_FIGURES = 200


class Taken(NamedTuple):
    artists: list[Any]  # weak references to what the figure then held
    event: dict[str, Any]


def before(owner: Any, name: str, action: Callable[..., None]) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def both(*arguments: Any, **options: Any) -> Any:
        action(*arguments, **options)
        return original(*arguments, **options)

    setattr(owner, name, both)


def replace(owner: Any, name: str, action: Callable[..., Any] = lambda *arguments, **options: None) -> None:
    setattr(
        owner, name, wraps(getattr(owner, name))(lambda *arguments, **options: action(*arguments, **options))
    )


class Gallery:
    def __init__(self, recorder: Recorder, font: str) -> None:
        self.recorder, self.render, self.count = recorder, Figure.savefig, 0
        self.cells: WeakKeyDictionary[Figure, int] = WeakKeyDictionary()  # in which each was made
        self.taken: WeakKeyDictionary[Figure, Taken] = WeakKeyDictionary()
        self.on_screen: WeakSet[Figure] = WeakSet()  # shown without waiting, so still being drawn on
        self.last: dict[str, Any] = {}
        letter_any_script(font)
        before(Figure, "__init__", lambda figure, *_, **__: self.cells.update({figure: recorder.cell}))
        before(Figure, "savefig", self.saved)
        replace(Figure, "show", lambda figure, *_, **__: self.take(figure))
        replace(Figure, "waitforbuttonpress")

    def watch_pyplot(self) -> None:
        pyplot = sys.modules["matplotlib.pyplot"]
        pyplot.switch_backend("agg")
        replace(pyplot, "switch_backend")
        replace(pyplot, "show", self.show)
        replace(pyplot, "pause", lambda *_, **__: self.show(block=False))
        before(pyplot, "close", self.closing)

    def show(self, *arguments: Any, block: bool | None = None) -> None:
        if block or (block is None and not matplotlib.is_interactive()):
            self.show_all()
        else:
            self.on_screen.update(open_figures())

    def show_all(self) -> None:
        """As when the student closes the windows."""
        for figure in open_figures():
            self.take(figure)
        self.on_screen.clear()
        if open_figures():
            sys.modules["matplotlib.pyplot"].close("all")

    def closing(self, *arguments: Any, **options: Any) -> None:
        for figure in open_figures():
            if figure in self.on_screen:
                self.take(figure)
        self.on_screen.clear()

    def saved(self, figure: Figure, fname: Any = None, *arguments: Any, **options: Any) -> None:
        if sys._getframe(2).f_globals.get("__name__") == "matplotlib.animation":
            return
        name = os.path.basename(os.fspath(fname)) if isinstance(fname, (str, os.PathLike)) else ""
        if artists_of(figure):
            self.take(figure, name)
        elif name and self.last and not self.last["files"]:  # savefig after show saves a blank sheet
            self.last["files"].append(name)

    def take(self, figure: Figure, file: str = "") -> None:
        if not (artists := artists_of(figure)):
            return
        earlier = self.taken.get(figure)
        same = earlier.event if earlier and earlier.artists == artists else None
        if same and not file:
            return
        self.count += 1
        image = self.png(figure) if self.count <= MOST_FIGURES else ""
        stems = {os.path.splitext(name)[0] for name in [file, *same["files"]]} if same else set()
        if same and (same["image"] == image or len(stems) == 1):
            self.last = same
            same["image"] = image or same["image"]
        else:
            home = self.recorder.cell if earlier else self.cells.get(figure, self.recorder.cell)
            self.last = self.recorder.add(image=image, caption=title_of(figure), files=[], home=home)
        self.last["files"] += [file] if file else []
        self.taken[figure] = Taken(artists, self.last)

    def png(self, figure: Figure) -> str:
        buffer, dpi = io.BytesIO(), min(DPI, MOST_PIXELS / max(figure.get_size_inches()))
        self.render(figure, buffer, format="png", dpi=dpi, bbox_inches="tight", pad_inches=0.05)
        return base64.b64encode(buffer.getvalue()).decode()


def open_figures() -> list[Figure]:
    from matplotlib._pylab_helpers import Gcf  # pyplot.figure(n) would change the current one

    return [manager.canvas.figure for _, manager in sorted(Gcf.figs.items())]


def artists_of(figure: Figure) -> list[Any]:
    """None if it is blank, as when plt.title follows plt.show."""
    if not (figure.images or figure.texts or any(a.has_data() or a.texts or a.tables for a in figure.axes)):
        return []
    held = [child for axes in figure.axes for child in axes.get_children()]
    return [ref(artist) for artist in (*held, *figure.images, *figure.texts)]


def title_of(figure: Figure) -> str:
    """Its own, or those of a few panels."""
    titles = [axes.get_title(side) for axes in figure.axes for side in ("center", "left")]
    titles = list(dict.fromkeys(filter(None, titles)))
    whole = getattr(figure, "_suptitle", None)  # get_suptitle came with Matplotlib 3.8
    return whole.get_text() if whole else " / ".join(titles) if len(titles) <= 3 else ""
