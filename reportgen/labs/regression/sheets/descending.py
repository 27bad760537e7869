"""Does gradient descent converge, and how does the step size matter?"""

import numpy as np

from reportgen.labs.common.results import Curve
from reportgen.labs.regression.problem import Problem
from reportgen.labs.regression.sheets.descent import gradient_descent
from reportgen.labs.regression.sheets.iterating import conjugate_gradient
from reportgen.labs.regression.sheets.measuring import thinned
from reportgen.labs.regression.sheets.results import Conjugate, Descent, Descents
from reportgen.labs.regression.spectrum import Fit

PLAIN_STEPS = 10_000
ACCELERATED_STEPS = 100_000
MULTIPLICATIONS = 4e9  # a run on a large matrix gets fewer steps


def descend(
    problem: Problem, alpha: float, may_accelerate: bool
) -> tuple[Fit, Fit, Descents, dict[str, Curve]]:
    """The fit after the first step and after the last, the record of every run, and their loss curves."""
    eigenvalues = problem.spectrum.eigenvalues
    # Descent from zero never leaves the row space, so zero eigenvalues do not slow it.
    condition = float((eigenvalues[0] + alpha) / (eigenvalues[-1] + alpha))
    rate = float(1 / (2 * (eigenvalues[0] + alpha)))
    tolerance = 10.0 ** max(np.floor(np.log10(1e-7 / condition)).item(), -14)
    affordable = affordable_steps(problem)
    # Stacked with their negatives the compressed rows are centred, with the same loss for every w:
    # the two side runs need not read a large table again.
    mirrored = np.vstack([problem.R, -problem.R]) / 2**0.5, np.r_[problem.r, -problem.r] / 2**0.5
    whole = problem.X, problem.y
    short = mirrored if len(mirrored[1]) < len(problem.y) else whole

    def run(
        rows: tuple[np.ndarray, np.ndarray], rate: float, steps: int, momentum: float = 0.0
    ) -> tuple[Fit, Descent, Curve]:
        fit, losses, outcome = gradient_descent(
            *rows, alpha, rate, min(steps, affordable), tolerance, momentum, problem.recipe.intercept
        )
        shown = np.unique(np.geomspace(1, len(losses), 150).round().astype(int) - 1).tolist()
        curve = Curve([float(step) for step in shown], [max(float(losses[step]), 0) for step in shown])
        return fit, Descent(rate, momentum, len(losses) - 1, outcome, curve.y[0], curve.y[-1]), curve

    fit, good, good_curve = run(whole, rate, PLAIN_STEPS)
    _, small, small_curve = run(short, rate / 100, int(np.clip(good.steps, 20, 1000)))
    _, large, large_curve = run(short, rate * 2.1, 1000)
    accelerated = None
    if good.outcome != "converged" and may_accelerate:
        fit, accelerated, _ = run(whole, rate, ACCELERATED_STEPS, (1 - condition**-0.5) ** 2)
    possible = float(problem.spectrum.moments**2 @ (1 / (eigenvalues + alpha)))
    excess = 1 - (small.first_loss - small.last_loss) / possible if possible else 0.0
    least = max(good.first_loss - possible, 0.0)
    record = Descents(2 * rate, tolerance, good, small, large, accelerated, max(excess, 0.0), least)
    first = problem.with_intercept(2 * rate * problem.R.T @ problem.r)
    return first, fit, record, {"good": good_curve, "small": small_curve, "large": large_curve}


def conjugate(problem: Problem, alpha: float, tolerance: float) -> tuple[Fit, Conjugate, Curve]:
    """In exact arithmetic one step for each feature would do. Rounding can make it many more."""
    steps = min(50 * len(problem.names), affordable_steps(problem))
    fit, losses, outcome = conjugate_gradient(
        problem.X, problem.y, alpha, steps, tolerance, problem.recipe.intercept
    )
    return fit, Conjugate(len(losses) - 1, outcome), thinned(np.maximum(losses, 0))


def affordable_steps(problem: Problem) -> int:
    return max(int(MULTIPLICATIONS / problem.R.size), 500)
