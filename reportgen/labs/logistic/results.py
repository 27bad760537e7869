"""The logistic lab's results. Plain data: a cached rebuild loads it without NumPy."""

from typing import Literal

from msgspec import Struct

from reportgen.labs.common import results as common
from reportgen.labs.common.results import Curve, HeatMap
from reportgen.labs.insight.results import Insight, StructurePlots, Validation

Weight = float | dict[str, float]  # with more than two classes, one for each


class Scores(Struct, frozen=True):
    """Precision, recall, F1 and the areas are the positive class's, or else means over the classes."""

    accuracy: float
    balanced_accuracy: float
    precision: float
    recall: float
    f1: float
    auc: float | None
    average_precision: float | None
    log_loss: float


class Weights(Struct, frozen=True):
    intercept: Weight
    coefficients: dict[str, Weight]  # in the data's own units
    standardised: dict[str, Weight]  # for one standard deviation of the feature


class Model(Weights, frozen=True):
    train: Scores
    validation: Scores | None
    test: Scores | None


class ClassSize(Struct, frozen=True):
    label: str
    rows: int
    train: int
    test: int


class Exploration(common.Exploration, frozen=True, kw_only=True):
    association: dict[str, float]  # the correlation ratio with the class; with two, the signed correlation
    medians: dict[str, float]  # by class, of the feature that is drawn
    drawn: str | None
    lone_accuracy: float  # on the training rows, of a model of the most associated feature


class Tuning(Struct, frozen=True):
    chosen: float
    source: Literal["fixed", "validation"]
    best: float
    grid: list[float]
    train_log_loss: list[float]
    cv_log_loss: list[float]
    cv_se: list[float]
    excess_se: list[float]  # of the difference from the best, which is paired by row
    folds: int
    rows: int


class Penalised(Struct, frozen=True):
    alpha: float
    norm: float  # of the weights that the penalty sees
    train: Scores
    test: Scores | None


class Separation(Struct, frozen=True):
    """What Newton's method found with no penalty."""

    kind: Literal["none", "complete", "partial", "unknown"]
    classes: list[str]  # those that it tells from all others with certainty
    features: list[str]  # those whose weights were still growing fastest


class Gap(Struct, frozen=True):
    """The largest differences between two fits."""

    coefficient: float  # standardised
    probability: float  # on the training rows
    judged: float  # the first over the largest coefficient, or the second where coefficients are not unique


class Run(Struct, frozen=True):
    rate: float
    steps: int
    first_loss: float
    last_loss: float
    left: float  # the share of the possible fall in loss that was still to go
    outcome: Literal["converged", "falling", "unsteady", "diverged"]


class Descent(Struct, frozen=True):
    limit: float  # any smaller rate lowers the loss at every step on all rows
    tolerance: float  # 0 where the number of steps is prescribed
    most_steps: int
    other_steps: int  # the same for the other rates
    is_rate_given: bool
    batch: int | None
    epochs: int | None
    first_step: Weights
    main: Run
    others: list[Run]
    accelerated: Run | None


class Newton(Struct, frozen=True):
    tolerance: float  # on the fall in loss that a step promises
    steps: int
    last_loss: float
    is_direct: bool
    outcome: Literal["converged", "unbounded", "unfinished"]


class ClassScores(Struct, frozen=True):
    label: str
    rows: int
    precision: float
    recall: float
    f1: float
    auc: float | None


class Threshold(Struct, frozen=True):
    """The rare class, predicted wherever its probability passes its share of the training rows."""

    value: float
    precision: float
    recall: float


class Evaluation(Struct, frozen=True):
    basis: Literal["test", "train"]
    confusion: list[list[int]]  # rows are true classes
    classes: list[ClassScores]
    threshold: Threshold | None


class Effect(Struct, frozen=True):
    """How a step in a feature changes the odds of one class against another."""

    feature: str
    step: float  # a standard deviation, the gap between `ends`, or 1 for a category's level
    ends: list[float]  # the values of a numeric feature that has only two
    favoured: str
    against: str
    log_odds: float
    se: float | None
    is_clear: bool  # from no effect at the 5% level, allowing for the choice of the two classes
    is_entangled: bool  # other features nearly determine it
    is_reversed: bool  # taken alone, it clearly leans the other way


class Boundary(Struct, frozen=True):
    columns: list[str]
    is_whole: bool  # or else a model of these columns alone
    accuracy: float  # on the training rows
    predicted: int  # how many classes it gives them


class Degree(Struct, frozen=True):
    degree: int
    alpha: float
    train_log_loss: float
    cv_log_loss: float


class Prediction(Struct, frozen=True):
    value: str  # the likeliest class
    probability: float  # of the positive class, or else of that one
    probabilities: dict[str, float]
    inputs: dict[str, float | str | None]
    outside: list[str]  # columns whose value the training rows do not cover


class OwnCode(Struct, frozen=True):
    file: str
    name: str
    library: str
    matches: str  # "agrees", a slip, "nothing", or "no_minimum" where there is no right answer
    alpha: float  # at which that showed
    takes_alpha: bool


class Plane(Struct, frozen=True):
    """Points by class, and the polynomial in their one or two coordinates that gives the scores."""

    points: dict[str, list[list[float]]]
    products: list[list[int]]
    offset: list[float]
    scale: list[float]
    theta: list[list[float]]


class Plots(Struct, frozen=True):
    heat_map: HeatMap
    quantiles: dict[str, list[float]]  # by class: least, quartiles and greatest
    losses: list[Curve]  # the main run, then the others
    held_out_loss: Curve | None
    newton_loss: Curve
    roc: dict[str, Curve]
    precision_recall: dict[str, Curve]
    plane: Plane | None


class Results(common.Results, frozen=True, kw_only=True):
    exploration: Exploration
    classes: list[ClassSize]  # of two, the positive one last
    positive: str | None
    alpha: Tuning
    models: dict[str, Model]
    baseline: Model
    penalties: list[Penalised]
    separation: Separation
    is_unique: bool  # whether one set of coefficients minimises the loss
    gaps: dict[str, Gap]  # from scikit-learn
    newton: Newton
    descent: Descent
    evaluation: Evaluation
    effects: list[Effect]  # largest first
    boundary: Boundary | None
    degree_comparison: list[Degree]
    predictions: list[Prediction]
    own: OwnCode | None
    validation: Validation
    validation_confusion: list[list[int]]  # summed over the repeats
    insight: Insight
    structure_plots: StructurePlots | None
    plots: Plots
