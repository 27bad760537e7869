"""The second process itself: it answers calls, and imports what is to come while there are none."""

import gc
import os
import pickle
import sys
import threading
import warnings
from importlib import import_module
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import Any

from reportgen.worker import call
from reportgen.worker.deferring import WithoutOptional, import_lightly

IDLE_SECONDS = 0.01
SWEEP_SECONDS = 1  # of idleness, after which a lingering process frees the last build's figures


def listen(requests: BufferedReader, jobs: SimpleQueue[Any]) -> None:
    try:
        while requests.peek(1):
            jobs.put(None)  # a large request takes a while to arrive, which must not pass for idleness
            jobs.put(pickle.load(requests))
    finally:
        os._exit(0)


def serve() -> None:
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
