"""The figures that the templates ask for: from the cache, or drawn while the text is still being composed."""

import struct
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from reportgen.exhibits import Drawing, Lettering, Sketch
from reportgen.figures import DPI
from reportgen.figures.raster import Raster
from reportgen.store.cache import Cache, make_key
from reportgen.worker import Worker, call

if TYPE_CHECKING:
    from concurrent.futures import Future

DRAWING = "reportgen.figures.drawing"


class Order(NamedTuple):
    name: str
    key: str
    request: tuple[Any, ...]
    drawn: "Future[Raster]"


class Illustrator:
    def __init__(
        self,
        sketches: Mapping[str, Sketch | None],
        label: Callable[[str], str],
        greyscale: bool,
        cache: Cache,
        worker: Worker,
    ) -> None:
        self.sketches, self.label, self.greyscale = sketches, label, greyscale
        self.cache, self.worker = cache, worker
        self.drawings: list[Drawing] = []
        self.images: dict[str, bytes] = {}
        self.pending: list[Order] = []

    def order(self, drawing: Drawing) -> None:
        self.drawings.append(drawing)
        name, sketch = drawing.name, self.sketches[drawing.name]
        if name in self.images or not sketch:
            return
        words = Lettering(drawing.words)
        words.labels = {each: self.label(each) for each in sketch.names}
        key = make_key(sketch, drawing.words, words.labels, self.greyscale)
        self.images[name] = self.cache.get(key, ".png") or b""
        if not self.images[name]:
            request = sketch, words, self.greyscale
            self.pending.append(Order(name, key, request, self.worker.submit(f"{DRAWING}:draw", *request)))

    def collect(self) -> dict[str, bytes]:
        """Fill in the figure nodes, and give their images by name."""
        if self.pending and self.worker.process and self.worker.process.is_importing:
            import_module(DRAWING)  # once the second process has it, that would take longer than waiting
        while pending := self.pending:
            # Rather than wait, this process helps from the far end of the queue, if it has matplotlib loaded.
            helps = not pending[0].drawn.done() and DRAWING in sys.modules and pending[-1].drawn.cancel()
            name, key, request, drawn = pending.pop(-1 if helps else 0)
            self.images[name] = (call(f"{DRAWING}:draw", request) if helps else drawn.result()).png()
            self.cache.put(key, ".png", self.images[name])
        for name, _, node in self.drawings:
            node.image = self.images[name]
            width, height = struct.unpack(">II", node.image[16:24])
            node.width_cm, node.height_cm = width / DPI * 2.54, height / DPI * 2.54
        return self.images
