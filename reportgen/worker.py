"""A second process, so that scikit-learn's slow import overlaps the rest of the work.

A plain subprocess rather than multiprocessing, which on Windows reruns the caller's script and so
needs a main guard. It ends when its input closes, which is also what a killed parent leaves.
"""

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, ClassVar, NamedTuple, TypeVar

from reportgen.errors import UserError
from reportgen.files import PACKAGE

# With our own search path, which the first argument gives.
LAUNCH = (
    "import os, sys; sys.path[:] = sys.argv[1].split(os.pathsep); import reportgen.worker as w; w.serve()"
)
IDLE_SECONDS = 0.01
SWITCH_SECONDS = 0.0002  # between threads. Each read of a pipe waits that long, and a figure takes fifty
SWEEP_SECONDS = 1  # of idleness, after which a lingering process frees the last build's figures
# BLAS threads spin while they wait, so more of them than there are free cores is several times slower.
BLAS_THREADS = max((os.cpu_count() or 1) // 2, 1)
Answer = TypeVar("Answer")


class Launched(NamedTuple):
    process: subprocess.Popen[bytes]
    complaints: IO[bytes]

    def stop(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError):  # a request may be left half written
            self.process.__exit__(None, None, None)
        self.complaints.close()


def launch(library: str, later: list[str]) -> Launched:
    complaints = tempfile.TemporaryFile()  # noqa: SIM115
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", LAUNCH, os.pathsep.join(search_path()), library, *later],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=complaints,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    return Launched(process, complaints)


@contextlib.contextmanager
def lingering() -> Iterator[None]:
    """Within this, one build's second process serves the next, so its imports are paid once."""
    parked: dict[str, Launched] = {}
    Worker.parked = parked
    try:
        yield
    finally:
        Worker.parked = None
        for launched in parked.values():
            launched.stop()


class Worker:
    """Calls functions, named "module:function", one after another."""

    # Under `lingering`, the processes that wait for the next build, by their library.
    parked: ClassVar[dict[str, "Launched"] | None] = None

    def __init__(self, *later: str) -> None:
        """`later` names modules that this process will need. The second process will need the last."""
        self.later = list(later)
        self.process: subprocess.Popen[bytes] | None = None
        self.queue = ThreadPoolExecutor(1)
        self.is_importing = False  # as of its last answer, the second process had imports left

    def start(self, library: str) -> None:
        """Until it is started, or if `library` is imported already, calls run in this process."""
        if library in sys.modules:
            return
        waiting = (self.parked or {}).pop(library, None)
        if waiting and waiting.process.poll() is None:
            for module in self.later:  # so that both processes can draw
                import_module(module)
        else:
            waiting = launch(library, self.later[-1:])
        self.library, (self.process, self.complaints) = library, waiting

    def submit(self, function: str, *arguments: Any) -> Future[Any]:
        if self.process:
            return self.queue.submit(self.ask, function, arguments)
        done: Future[Any] = Future()
        done.set_result(call(function, arguments))
        return done

    def wait(self, future: Future[Any]) -> Any:
        """The result. Any time to spare goes on the imports that come later."""
        while self.later and not future.done():
            import_module(self.later.pop(0))
        return future.result()

    def ask(self, function: str, arguments: tuple[Any, ...]) -> Any:
        assert self.process and self.process.stdin and self.process.stdout
        try:
            pickle.dump((function, arguments), self.process.stdin, protocol=5)
            self.process.stdin.flush()
            answer, error, self.is_importing = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self.failure() from None
        if error:
            raise error
        return answer

    def failure(self) -> UserError:
        assert self.process
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(5)  # for its last words
        self.complaints.seek(0)
        lines = self.complaints.read().decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit code {self.process.returncode}"
        return UserError(
            f"scikit-learn's process stopped ({cause}). Free some memory, or reinstall scikit-learn.",
            f"运行 scikit-learn 的进程意外结束（{cause}）。请释放内存，或重新安装 scikit-learn。",
        )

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
        stays = self.parked is not None and failure is None
        if self.process and not stays:
            self.process.kill()  # first, or the queue would wait for its answer
        self.queue.shutdown(cancel_futures=True)
        if self.process and self.parked is not None and stays:
            self.parked[self.library] = Launched(self.process, self.complaints)
        elif self.process:
            Launched(self.process, self.complaints).stop()


def search_path() -> list[str]:
    """Ours, in the same order, but for the user's own folders, which may hold a numpy.py."""
    users = {Path.cwd(), Path(sys.argv[0] if sys.argv else "").absolute().parent} - {PACKAGE.parent}
    return [str(folder) for entry in sys.path if (folder := Path(entry).absolute()) not in users]


def call(function: str, arguments: tuple[Any, ...]) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)(*arguments)


def alongside(function: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
    """In a thread of this process, which gains a core for NumPy's work on a large table."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(function, *arguments)
    pool.shutdown(wait=False)
    return future


def listen(requests: BufferedReader, jobs: SimpleQueue[Any]) -> None:
    try:
        while requests.peek(1):
            jobs.put(None)  # a large request takes a while to arrive, which must not pass for idleness
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)


def serve() -> None:
    from reportgen.deferring import WithoutOptional, import_lightly

    library, *later = sys.argv[2:]
    # Private copies of the pipes: a library may print, and on Windows a pending read of the
    # standard input blocks the loading of extension modules.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    gc.disable()  # collections would only slow the imports and the work
    warnings.simplefilter("ignore")  # the last line of the complaints must be the cause of a failure
    sys.meta_path.insert(0, WithoutOptional())
    import_module("numpy")  # before a request that holds arrays imports it from the other thread
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=listen, args=(requests, jobs), daemon=True).start()
    import_lightly(library)
    has_garbage = False
    while True:
        try:
            jobs.get(timeout=IDLE_SECONDS if later else SWEEP_SECONDS if has_garbage else None)
        except Empty:
            if later:
                import_module(later.pop())
            else:
                gc.collect()
                has_garbage = False
            continue
        has_garbage = True
        try:
            pickle.dump((call(*jobs.get()), None, bool(later)), answers, protocol=5)
        except Exception as error:
            pickle.dump((None, error, False), answers, protocol=5)
        answers.flush()
