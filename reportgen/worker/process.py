"""Starts the second process and talks to it.

A plain subprocess rather than multiprocessing, which on Windows reruns the caller's script and so
needs a main guard. It ends when its input closes, which is also what a killed parent leaves.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from reportgen.errors import UserError
from reportgen.files import PACKAGE

# With our own search path, which the first argument gives.
LAUNCH = (
    "import os, sys; sys.path[:] = sys.argv[1].split(os.pathsep); "
    "from reportgen.worker.serving import serve; serve()"
)


class SecondProcess(subprocess.Popen[bytes]):
    def __init__(self, library: str, later: list[str]) -> None:
        self.complaints = tempfile.TemporaryFile()  # noqa: SIM115
        self.is_importing = False  # as of its last answer, it had some of `later` left
        super().__init__(
            [sys.executable, "-P", "-c", LAUNCH, os.pathsep.join(search_path()), library, *later],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.complaints,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, function: str, arguments: tuple[Any, ...]) -> Any:
        assert self.stdin and self.stdout
        try:
            pickle.dump((function, arguments), self.stdin, protocol=5)
            self.stdin.flush()
            answer, error, self.is_importing = pickle.load(self.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self.failure() from None
        if error:
            raise error
        return answer

    def failure(self) -> UserError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.wait(5)  # for its last words
        self.complaints.seek(0)
        lines = self.complaints.read().decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit code {self.returncode}"
        return UserError(
            f"scikit-learn's process stopped ({cause}). Free some memory, or reinstall scikit-learn.",
            f"运行 scikit-learn 的进程意外结束（{cause}）。请释放内存，或重新安装 scikit-learn。",
        )

    def stop(self) -> None:
        self.kill()
        with contextlib.suppress(OSError):  # a request may be left half written
            self.__exit__(None, None, None)
        self.complaints.close()


def search_path() -> list[str]:
    """Ours, in the same order, but for the user's own folders, which may hold a numpy.py."""
    users = {Path.cwd(), Path(sys.argv[0] if sys.argv else "").absolute().parent} - {PACKAGE.parent}
    return [str(folder) for entry in sys.path if (folder := Path(entry).absolute()) not in users]
