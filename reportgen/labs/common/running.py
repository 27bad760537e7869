"""Runs a lab on a cleaned table."""

from typing import Any

from threadpoolctl import threadpool_limits

from reportgen.errors import UserError
from reportgen.labs.lab import Job, Lab
from reportgen.worker import BLAS_THREADS, call


def run_lab(lab: Lab, job: Job) -> Any:
    try:
        with threadpool_limits(BLAS_THREADS, "blas"):
            return call(lab.run, (job,))
    except MemoryError:
        raise UserError(
            "There is not enough memory to fit this table. Close other programs, or use a smaller one.",
            "内存不足，无法拟合这张表。请关闭其他程序，或减少行数、特征数。",
        ) from None
