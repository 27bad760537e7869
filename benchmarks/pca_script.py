"""The PCA lab as one would script it with scikit-learn: python pca_script.py TABLE.csv [TARGET]

It writes tables and figures to pca.docx, and no prose.
"""

import numpy as np
import pandas as pd
from plain_report import add_figure, add_table, read, report
from sklearn.decomposition import PCA
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler

features, X, target = read()
Z, random = StandardScaler().fit_transform(X), np.random.default_rng(0)
model, unscaled = PCA().fit(Z), PCA().fit(X)
shares = model.explained_variance_ratio_
solvers = {
    "eigen": np.linalg.eigvalsh(np.cov(Z.T))[::-1][: len(shares)],
    "svd": np.linalg.svd(Z, full_matrices=False)[1] ** 2 / (len(Z) - 1),
    "scikit-learn": model.explained_variance_,
}
shuffles = 100 if Z.size <= 20_000 else 20
chance = np.array([PCA().fit(random.permuted(Z, axis=0)).explained_variance_ for _ in range(shuffles)])
reduced = [PCA(count).fit(Z) for count in range(1, len(shares) + 1)]
errors = [mean_squared_error(Z, each.inverse_transform(each.transform(Z))) for each in reduced]
colours = None if target is None else target.rank(method="dense")[:2000]

add_table("Variance", pd.DataFrame({"share": shares, "cumulative": shares.cumsum()}))
add_table("Solvers", pd.DataFrame(solvers))
add_table("Loadings", pd.DataFrame(model.components_[:5].T, features.columns))
add_table("Errors", pd.DataFrame({"MSE": errors}))
add_table("Scaling", pd.DataFrame({"standardised": shares, "unscaled": unscaled.explained_variance_ratio_}))
add_figure("Scree", "plot", model.explained_variance_, "o-")
add_figure("Cumulative share", "plot", shares.cumsum(), "o-")
add_figure("Parallel analysis", "plot", np.c_[model.explained_variance_, chance.mean(axis=0)])
add_figure("Loadings", "barh", features.columns[:12], model.components_[0, :12])
add_figure("Projection", "scatter", *model.transform(Z)[:2000, :2].T, c=colours)
add_figure("Reconstruction", "plot", errors, "o-")
report.save("pca.docx")
