"""Runs gradient descent with the rate, steps and batches that a sheet sets, whatever comes of it."""

from math import ceil, floor, log, log10
from typing import Literal, NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.results import Curve
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.sheets import rules
from reportgen.labs.regression.sheets.iterating import batch_descent, mean_penalty, with_ones
from reportgen.labs.regression.sheets.measuring import checkpoints, distance, exact_fit
from reportgen.labs.regression.sheets.results import Bowl, HeldOutLoss, Prescribed, PrescribedPlots, Run
from reportgen.labs.regression.spectrum import Fit, compress
from reportgen.settings.schema import DescentSettings

MOST_UPDATES = 5_000_000  # over all rates
MOST_MULTIPLICATIONS = 10**11
DEFAULT_EPOCHS = 50
DEFAULT_UPDATES = 100_000  # where the sheet sets no length, a run is cut to these two
DEFAULT_MULTIPLICATIONS = 10**9
ABANDONED = 1e6  # times the first loss
LARGEST_LOSS = 1e200


class Loss(NamedTuple):
    """Half the mean squared error plus the penalty, from a few rows that stand for all."""

    A: np.ndarray
    y: np.ndarray
    penalty: np.ndarray

    def at(self, theta: np.ndarray) -> float:
        errors = self.A @ theta - self.y
        return float(errors @ errors / len(errors) + self.penalty @ theta**2) / 2

    def hessian(self) -> np.ndarray:
        return self.A.T @ self.A / len(self.y) + np.diag(self.penalty)


class Trace(NamedTuple):
    record: Run
    losses: Curve
    thetas: np.ndarray  # at the curve's steps


def condense(X: np.ndarray, y: np.ndarray, intercept: bool, alpha: float) -> Loss:
    R, r = compress(with_ones(X, intercept), y)
    share = (len(r) / len(y)) ** 0.5
    return Loss(R * share, r * share, mean_penalty(X, alpha))


class Optimiser:
    def __init__(self, problem: Problem, alpha: float, batch: int | None, seed: int) -> None:
        self.problem, self.alpha, self.seed = problem, alpha, seed
        self.loss = condense(problem.X, problem.y, problem.recipe.intercept, alpha)
        self.batch = min(batch or len(problem.y), len(problem.y))
        self.per_epoch = ceil(len(problem.y) / self.batch)
        # A full batch has the same gradient on the condensed rows, however long the table.
        self.rows = self.loss[:2]
        if self.per_epoch > 1:
            self.rows = with_ones(problem.X, problem.recipe.intercept), problem.y
        self.step_cost = min(self.batch, len(self.rows[1])) * self.rows[0].shape[1]
        curvatures = np.linalg.eigvalsh(self.loss.hessian())
        self.curvatures = curvatures[curvatures > 1e-13 * curvatures[-1]]
        self.limit = float(2 / curvatures[-1])
        self.exact = exact_fit(problem, alpha)
        self.least = self.loss.at(as_theta(self.exact))

    def safe_rate(self) -> float:
        """A round number. Batches are steeper than the whole, and their noise calls for shorter steps."""
        rate, A = self.limit / 2, self.rows[0]
        if self.per_epoch > 1:
            rate = 0.1 / (1 / rate + np.einsum("ij,ij->i", A, A).max() / self.batch)
        power = floor(log10(rate))
        return float(f"{floor(rate / 10**power + 1e-9)}e{power}")

    def shrinkage(self, rate: float) -> float:
        """What a full step leaves of the error, along the slowest direction."""
        return float(np.abs(1 - rate * self.curvatures).max())

    def enough_steps(self, rates: list[float]) -> int:
        most = max(min(DEFAULT_UPDATES, DEFAULT_MULTIPLICATIONS // self.step_cost), 100)
        if self.per_epoch > 1:
            return min(DEFAULT_EPOCHS, max(most // self.per_epoch, 1)) * self.per_epoch
        left = min(map(self.shrinkage, rates))
        needed = max(log(1e-7) / log(max(left, 0.1)), 10) if left < 1 else most
        unit = 10 ** floor(log10(needed))
        return min(ceil(needed / unit) * unit, most)

    def run(self, rate: float, steps: int) -> Trace:
        wanted, thetas = set(checkpoints(steps)), [np.zeros(len(self.loss.penalty))]
        taken, losses, overflowed = [0], [self.loss.at(thetas[0])], False
        path = batch_descent(*self.rows, self.loss.penalty, rate, steps, self.batch_size(), self.seed)
        with np.errstate(all="ignore"):
            for step, theta in enumerate(path, 1):
                if step not in wanted:
                    continue
                if overflowed := not (loss := self.loss.at(theta)) < LARGEST_LOSS:
                    break
                taken, losses, thetas = [*taken, step], [*losses, loss], [*thetas, theta]
                if loss > ABANDONED * losses[0]:
                    break
        fall = losses[0] - self.least
        near = self.least + max(rules.NEAR_MINIMUM * self.least, 1e-12 * fall)
        far = [place for place, loss in enumerate(losses) if loss > near]
        record = Run(
            rate=rate,
            steps=step,
            outcome="diverged" if overflowed else self.outcome(rate, losses, thetas[-1]),
            first_loss=losses[0],
            last_loss=None if overflowed else losses[-1],
            near_by=None if overflowed or losses[-1] > near else taken[max(far, default=-1) + 1],
        )
        return Trace(record, Curve([float(step) for step in taken], losses), np.array(thetas))

    def batch_size(self) -> int:
        return self.batch if self.per_epoch > 1 else len(self.rows[1])

    def outcome(self, rate: float, losses: list[float], theta: np.ndarray) -> str:
        if distance(self.problem, as_fit(theta), self.exact, self.alpha) <= rules.AGREEMENT:
            return "converged"
        is_unstable = self.per_epoch == 1 and rate > self.limit and losses[-1] > losses[-2]
        return "diverged" if is_unstable or losses[-1] > rules.DIVERGED * losses[0] else "unfinished"


def is_prescribed(settings: DescentSettings) -> bool:
    return settings != DescentSettings()


def prescribe(
    problem: Problem, alpha: float, settings: DescentSettings, seed: int
) -> tuple[Fit, Fit, Prescribed, PrescribedPlots]:
    """The fit after the first step and after the last, the record, and what is drawn."""
    optimiser = Optimiser(problem, alpha, settings.batch, seed)
    compared = sorted(set(settings.rates))
    candidates = [settings.rate] if settings.rate else compared or [optimiser.safe_rate()]
    limits = [limit for limit in (settings.steps, (settings.epochs or 0) * optimiser.per_epoch) if limit]
    steps, rates = min(limits) if limits else optimiser.enough_steps(candidates), {*candidates, *compared}
    check_length(steps * len(rates), optimiser.step_cost)
    traces = {rate: optimiser.run(rate, steps) for rate in sorted(rates)}
    main = min((traces[rate] for rate in candidates), key=lambda trace: standing(trace.record))
    with np.errstate(all="ignore"):
        first = next(
            batch_descent(
                *optimiser.rows, optimiser.loss.penalty, main.record.rate, 1, optimiser.batch_size(), seed
            )
        )
    held_out, held_out_losses = follow_held_out(problem, main)
    shown = list(traces.values()) if compared and len(traces) > 1 else []
    record = Prescribed(
        run=main.record,
        rates=[trace.record for trace in shown],
        source="given" if settings.rate or len(compared) == 1 else "best" if compared else "safe",
        method="full" if optimiser.per_epoch == 1 else "stochastic" if optimiser.batch == 1 else "mini_batch",
        batch=optimiser.batch,
        steps=steps,
        epochs=steps // optimiser.per_epoch if steps % optimiser.per_epoch == 0 else None,
        limit=optimiser.limit,
        condition=float(optimiser.curvatures[-1] / optimiser.curvatures[0]),
        least_loss=optimiser.least,
        first_theta=first.tolist(),
        last_theta=main.thetas[-1].tolist(),
        exact_theta=as_theta(optimiser.exact).tolist(),
        held_out=held_out,
    )
    bowl = None
    if len(problem.names) == 1 and problem.recipe.intercept and main.record.last_loss is not None:
        path = Curve(*main.thetas.T.tolist())
        bowl = Bowl(record.exact_theta, optimiser.least, optimiser.loss.hessian().tolist(), path)
    plots = PrescribedPlots(main.losses, held_out_losses, [trace.losses for trace in shown], bowl)
    return as_fit(first), as_fit(main.thetas[-1]), record, plots


def standing(run: Run) -> tuple[bool, bool, float]:
    """Best first: of those that converged the quickest, else the lowest."""
    if run.outcome == "converged":
        return False, False, run.near_by or 0
    return True, run.outcome == "diverged", run.rate if run.outcome == "diverged" else run.last_loss or 0


def check_length(updates: int, step_cost: int) -> None:
    most = min(MOST_UPDATES, MOST_MULTIPLICATIONS // step_cost)
    if updates > most:
        raise UserError(
            f"[descent] asks for {updates:,} steps in all, and the limit for this table is {most:,}. "
            "Lower descent.steps or descent.epochs, or raise descent.batch.",
            f"[descent] 共需迭代 {updates:,} 步，这张表的上限是 {most:,} 步。"
            "请减小 descent.steps 或 descent.epochs，或增大 descent.batch。",
        )


def follow_held_out(problem: Problem, trace: Trace) -> tuple[HeldOutLoss | None, Curve | None]:
    """The loss on the validation rows, or failing those the test rows, with no penalty."""
    part: Literal["validation", "test"] = "validation"
    X, y = problem.X_validation, problem.validation.y
    if not len(y):
        part, X, y = "test", problem.prepared.X_held_out, problem.test.y
    if not len(y):
        return None, None
    loss = condense(X, y, problem.recipe.intercept, 0)
    losses = [loss.at(theta) for theta in trace.thetas]
    lowest = int(np.argmin(losses))
    record = HeldOutLoss(part, losses[0], losses[-1], losses[lowest], int(trace.losses.x[lowest]))
    return record, Curve(trace.losses.x, losses)


def as_theta(fit: Fit) -> np.ndarray:
    return np.r_[fit[1], fit[0]]


def as_fit(theta: np.ndarray) -> Fit:
    return theta[1:], float(theta[0])
