"""The logistic lab as one would script it with scikit-learn: python logistic_script.py TABLE.csv TARGET

For a table of numeric features. It writes tables and figures to logistic.docx, and no prose.
"""

import warnings

import numpy as np
import pandas as pd
from plain_report import add_figure, add_table, read, report
from scipy.special import softmax
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, cross_validate, train_test_split
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")
GRID = np.logspace(-4, 4, 17)


def descend(rate: float, steps: int) -> tuple[np.ndarray, list[float]]:
    """Stops early as the lab's own descent does. With two classes the first one's score is held at zero."""
    theta, losses, free = np.zeros((A.shape[1], Y.shape[1] - is_binary)), [], slice(is_binary, None)
    for _ in range(steps):
        P = softmax(np.pad(A @ theta, ((0, 0), (is_binary, 0))), axis=1)
        losses.append(-np.log(P[Y] + 1e-300).mean())
        gradient = (A.T @ (P - Y)[:, free] + np.vstack([0 * theta[:1], theta[1:]]) / C) / len(A)
        if np.linalg.norm(gradient) < 1e-8:
            break
        theta -= rate * gradient
    return theta, losses


table, filled, target = read()
names, labels = table.columns, pd.factorize(target, sort=True)[0]
X, X_test, y, y_test = train_test_split(filled, labels, test_size=0.2, random_state=0, stratify=labels)
prepare = StandardScaler()
# Preparing once, not in every fold, is the usual shortcut and favours this script.
Z, Z_test = prepare.fit_transform(X), prepare.transform(X_test)
search = GridSearchCV(LogisticRegression(), {"C": GRID}, scoring="neg_log_loss").fit(Z, y)
C = search.best_params_["C"]
models = {
    "lbfgs": search.best_estimator_,
    "newton": LogisticRegression(C=C, solver="newton-cholesky").fit(Z, y),
    "no penalty": LogisticRegression(C=np.inf).fit(Z, y),
    "strong penalty": LogisticRegression(C=C / 100).fit(Z, y),
}
A, Y = np.c_[np.ones(len(Z)), Z], y[:, None] == np.unique(y)
is_binary = int(Y.shape[1] == 2)
safe = (2 + 2 * is_binary) * len(A) / np.linalg.eigvalsh(A.T @ A)[-1]
runs = [descend(safe, 1000), descend(safe / 30, 100), descend(safe * 30, 100)]
# The fair estimate, with the penalty chosen in each fold, and as many repeats as the lab makes.
repeats = 10 if len(table) <= 1000 else 4 if len(table) <= 5000 else 2 if len(table) <= 20_000 else 1
fair = cross_validate(
    LogisticRegressionCV(Cs=GRID[::2], cv=4, scoring="neg_log_loss"),
    prepare.transform(filled),
    labels,
    cv=RepeatedStratifiedKFold(n_repeats=repeats, random_state=0),
    scoring=["neg_log_loss", "accuracy"],
)

scores = {}
for name, model in (models | {"guess": DummyClassifier().fit(Z, y)}).items():
    P, predicted = model.predict_proba(Z_test), model.predict(Z_test)
    ratios = metrics.precision_recall_fscore_support(y_test, predicted, average="macro")[:3]
    auc = metrics.roc_auc_score(y_test, P[:, 1] if is_binary else P, multi_class="ovr")
    scores[name] = [metrics.accuracy_score(y_test, predicted), *ratios, auc, metrics.log_loss(y_test, P)]
fits = pd.DataFrame({name: model.coef_[-1] for name, model in models.items()}, names)
chances = models["newton"].predict_proba(Z_test)[:, -1]
pair = np.argsort(-fits.newton.abs().to_numpy())[:2]
grid = np.stack(np.meshgrid(*np.linspace(Z[:, pair].min(axis=0), Z[:, pair].max(axis=0), 240).T), axis=-1)
regions = LogisticRegression(C=C).fit(Z[:, pair], y).predict(grid.reshape(-1, 2)).reshape(240, 240)

add_table("Coefficients", fits.assign(descent=runs[0][0][1:, -1], odds_ratio=np.exp(fits.newton)))
add_table("Scores", pd.DataFrame(scores, ["accuracy", "precision", "recall", "f1", "auc", "log loss"]))
add_table("Fair estimate", pd.DataFrame(fair).describe())
add_figure("Classes", "boxplot", [X[y == code, pair[0]] for code in np.unique(y)])
add_figure("Validation", "semilogx", GRID, -search.cv_results_["mean_test_score"])
add_figure("Descent", "plot", pd.DataFrame([losses for _, losses in runs]).T)
add_figure("Confusion", "imshow", metrics.confusion_matrix(y_test, models["newton"].predict(Z_test)))
add_figure("ROC", "plot", *metrics.roc_curve(y_test == y.max(), chances)[:2])
add_figure("Precision", "plot", *metrics.precision_recall_curve(y_test == y.max(), chances)[1::-1])
add_figure("Boundary", "contourf", grid[..., 0], grid[..., 1], regions)
report.save("logistic.docx")
