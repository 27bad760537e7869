"""Does gradient descent reach Newton's minimum, and at which rates?"""

from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, NamedTuple

import numpy as np

from reportgen.errors import UserError
from reportgen.labs.common.results import Curve
from reportgen.labs.logistic import rules
from reportgen.labs.logistic.descent import DESCENT_TOLERANCE, gradient_descent
from reportgen.labs.logistic.model import indicators, objective
from reportgen.labs.logistic.newton import Solution
from reportgen.labs.logistic.problem import Problem
from reportgen.labs.logistic.results import Descent, Run
from reportgen.settings.schema import DescentSettings

# Work is counted in numbers read, with what Python itself spends on a step.
STEP_OVERHEAD = 30_000
USUAL_WORK, MOST_WORK = 6e8, 2e11
PLAIN_STEPS, MOMENTUM_STEPS, EPOCHS = 1000, 5000, 50
OTHER_RATES = 1 / 30, 30


class Trace(NamedTuple):
    run: Run
    losses: Curve
    thetas: list[np.ndarray]  # at the curve's steps
    call: dict[str, Any]  # the arguments that repeat it


@dataclass(frozen=True)
class Course:
    """The loss that is descended, and where Newton's method ended on it."""

    problem: Problem
    alpha: float
    newton: Solution
    has_minimum: bool
    is_unique: bool

    def trace(self, marks: int, **call: Any) -> Trace:
        """The loss is taken at about `marks` steps, crowded at the start, and at the last three."""
        X, Y = self.problem.X, self.problem.Y
        marked = set(np.geomspace(1, call["steps"], marks).round().tolist())
        kept = {0: np.zeros_like(self.newton.theta)}
        for step, theta in enumerate(gradient_descent(X, Y, self.alpha, **call), 1):
            kept[step] = theta
            if step > 3 and step - 3 not in marked:
                del kept[step - 3]
        losses = [objective(X, Y, each, self.alpha / len(X))[0] for each in kept.values()]
        least = self.newton.losses[-1]
        left = max(losses[-1] - least, 0) / max(losses[0] - least, 1e-15)
        run = Run(call["rate"], step, losses[0], losses[-1], left, self.outcome(theta, losses))
        return Trace(run, Curve(list(kept), losses), list(kept.values()), call)

    def outcome(
        self, theta: np.ndarray, losses: list[float]
    ) -> Literal["converged", "falling", "unsteady", "diverged"]:
        if losses[-1] > rules.DIVERGED * losses[0]:
            return "diverged"
        gap = self.problem.gap(theta, self.newton.theta, self.is_unique)
        if self.has_minimum and gap.judged <= rules.AGREEMENT:
            return "converged"
        return "unsteady" if np.diff(losses).max() > 1e-12 else "falling"


def safe_rate(problem: Problem, alpha: float) -> float:
    """One over a bound on the Hessian: p(1 - p) is at most 1/4, and softmax's curvature at most 1/2."""
    X = problem.X
    largest = np.linalg.eigvalsh(X.T @ X if X.shape[1] <= len(X) else X @ X.T)[-1]
    return float(len(X) / (largest / (4 if problem.Y.shape[1] == 1 else 2) + alpha))


def affordable(problem: Problem, most: int, batch: int | None = None, work: float = USUAL_WORK) -> int:
    step = (batch or len(problem.X)) * (problem.X.shape[1] + 10 * problem.Y.shape[1]) + STEP_OVERHEAD
    return min(most, int(float(f"{max(work / step, 20):.1g}")))


def count_steps(problem: Problem, sheet: DescentSettings, batch: int | None) -> int:
    in_epoch = ceil(len(problem.X) / batch) if batch else 1
    asked = [count for count in (sheet.steps, sheet.epochs and sheet.epochs * in_epoch) if count]
    if not asked:
        return affordable(problem, EPOCHS * in_epoch if batch else PLAIN_STEPS, batch)
    steps = min(asked)
    if (most := affordable(problem, steps, batch, MOST_WORK / (1 + len(sheet.rates)))) < steps:
        raise UserError(
            f"[descent] asks for {steps:,} steps, and the limit for this table is {most:,}. "
            "Lower descent.steps or descent.epochs, or raise descent.batch.",
            f"[descent] 要求迭代 {steps:,} 步，而这张表的上限是 {most:,} 步。"
            "请减小 descent.steps 或 descent.epochs，或增大 descent.batch。",
        )
    return steps


def descend(course: Course, sheet: DescentSettings, seed: int) -> tuple[Descent, Trace, list[Trace]]:
    """The record, the run that gives the coefficients, and the runs to draw."""
    problem, safe = course.problem, safe_rate(course.problem, course.alpha)
    batch = sheet.batch if sheet.batch and sheet.batch < len(problem.X) else None
    steps, given = count_steps(problem, sheet, batch), sheet.rate or next(iter(sheet.rates), None)
    tolerance = 0.0 if sheet.steps or sheet.epochs or batch else DESCENT_TOLERANCE
    rate = given or float(f"{safe * (batch or len(problem.X)) ** 0.5 / len(problem.X) ** 0.5:.2g}")
    plan: dict[str, Any] = {"steps": steps, "tolerance": tolerance, "batch": batch, "seed": seed}
    marks = affordable(problem, 120, work=USUAL_WORK / 10)
    main = course.trace(marks, rate=rate, **plan)
    if not sheet.rates:  # our own comparison need only show how each rate starts
        plan["steps"] = affordable(problem, steps, batch, USUAL_WORK / 10)
    rates = sheet.rates or [float(f"{rate * factor:.2g}") for factor in OTHER_RATES]
    others = [course.trace(marks, rate=other, **plan) for other in dict.fromkeys(rates) if other != rate]
    accelerated = None
    if tolerance and not given and course.has_minimum and main.run.outcome != "converged":
        longer = affordable(problem, MOMENTUM_STEPS, work=2 * USUAL_WORK)
        accelerated = course.trace(2, **(main.call | {"steps": longer, "momentum": True}))
    in_epoch = ceil(len(problem.X) / (batch or 1))
    record = Descent(
        limit=2 * safe,
        tolerance=tolerance,
        most_steps=steps,
        other_steps=plan["steps"],
        is_rate_given=bool(given),
        batch=batch,
        epochs=None if not batch or steps % in_epoch else steps // in_epoch,
        first_step=problem.weights(main.thetas[1]),
        main=main.run,
        others=[other.run for other in others],
        accelerated=accelerated.run if accelerated else None,
    )
    return record, accelerated or main, [main, *others]


def held_out_loss(problem: Problem, trace: Trace) -> Curve | None:
    """Only where there are validation rows: the test rows are not to be watched."""
    if "validation" not in problem.parts:
        return None
    X, y = problem.parts["validation"]
    Y = indicators(y, len(problem.labels))
    return Curve(trace.losses.x, [objective(X, Y, theta, 0)[0] for theta in trace.thetas])
