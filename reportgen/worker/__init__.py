"""A second process, so that scikit-learn's slow import overlaps the rest of the work.

What it takes to start one is imported only then, since a rebuild from the cache needs none.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

    from reportgen.worker.process import SecondProcess

SWITCH_SECONDS = 0.0002  # between threads. Each read of a pipe waits that long, and a figure takes fifty
# BLAS threads spin while they wait, so more of them than there are free cores is several times slower.
BLAS_THREADS = max((os.cpu_count() or 1) // 2, 1)
Answer = TypeVar("Answer")


@contextlib.contextmanager
def lingering() -> Iterator[None]:
    """Within this, one build's second process serves the next, so its imports are paid once."""
    parked: dict[str, SecondProcess] = {}
    Worker.parked = parked
    try:
        yield
    finally:
        Worker.parked = None
        for process in parked.values():
            process.stop()


class Worker:
    """Calls functions, named "module:function", one after another."""

    # Under `lingering`, the processes that wait for the next build, by their library.
    parked: ClassVar[dict[str, "SecondProcess"] | None] = None

    def __init__(self, *later: str) -> None:
        """`later` names modules that this process will need. The second process will need the last."""
        self.later = list(later)
        self.process: SecondProcess | None = None

    def start(self, library: str) -> None:
        """Until it is started, or if `library` is imported already, calls run in this process."""
        if library in sys.modules:
            return
        from reportgen.worker.process import SecondProcess

        waiting = (self.parked or {}).pop(library, None)
        if waiting and waiting.poll() is None:
            for module in self.later:  # so that both processes can draw
                import_module(module)
        else:
            waiting = SecondProcess(library, self.later[-1:])
        from concurrent.futures import ThreadPoolExecutor

        self.library, self.queue, self.process = library, ThreadPoolExecutor(1), waiting

    def submit(self, function: str, *arguments: Any) -> "Future[Any]":
        if self.process:
            return self.queue.submit(self.process.ask, function, arguments)
        from concurrent.futures import Future

        done: Future[Any] = Future()
        done.set_result(call(function, arguments))
        return done

    def wait(self, future: "Future[Any]") -> Any:
        """The result. Any time to spare goes on the imports that come later."""
        while self.later and not future.done():
            import_module(self.later.pop(0))
        return future.result()

    def dismiss(self) -> None:
        """It takes a moment to end, which nobody need wait for."""
        if self.process and self.parked is None:
            self.process.kill()

    def __enter__(self) -> "Worker":
        self.switch_seconds = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        sys.setswitchinterval(self.switch_seconds)
        if self.process and self.parked is not None and failure is None:
            self.queue.shutdown(cancel_futures=True)
            self.parked[self.library] = self.process
        elif self.process:
            self.process.kill()  # first, or the queue would wait for its answer
            self.queue.shutdown(cancel_futures=True)
            self.process.stop()


def call(function: str, arguments: tuple[Any, ...]) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)(*arguments)


def alongside(function: Callable[..., Answer], *arguments: Any) -> "Future[Answer]":
    """In a thread of this process, which gains a core for NumPy's work on a large table."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(1)
    future = pool.submit(function, *arguments)
    pool.shutdown(wait=False)
    return future
