"""Ways to compare models."""

from reportgen.labs.regression import rules
from reportgen.labs.regression.results import Model


def gap(model: Model, reference: Model) -> float:
    """The largest difference between standardised coefficients."""
    return max(abs(value - reference.standardised[name]) for name, value in model.standardised.items())


def size(model: Model) -> float:
    return max(map(abs, model.standardised.values())) or 1.0


def against(mse: float, other: float) -> str:
    """A plain comparison, with no test of significance."""
    return (
        "similar" if abs(mse - other) <= rules.MATERIAL_MSE * other else "lower" if mse < other else "higher"
    )
