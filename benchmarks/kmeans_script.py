"""The k-means lab as one would script it with scikit-learn: python kmeans_script.py TABLE.csv [TARGET]

It writes tables and figures to kmeans.docx, and no prose. It samples rows for the silhouette and for the
structureless tables, as reportgen does, and fits all rows elsewhere.
"""

import numpy as np
import pandas as pd
from plain_report import add_figure, add_table, read, report
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import StandardScaler

KS = range(2, 11)
features, X, target = read()
scaler, random = StandardScaler(), np.random.default_rng(0)
Z = scaler.fit_transform(X)


def search(rows: np.ndarray, starts: int) -> tuple[list[KMeans], list[float]]:
    models = [KMeans(k, n_init=starts, random_state=0).fit(rows) for k in KS]
    return models, [silhouette_score(rows, m.labels_, sample_size=2000, random_state=0) for m in models]


models, scores = search(Z, 10)
best = models[int(np.argmax(scores))]
k, sample = best.n_clusters, Z[random.permutation(len(Z))[:500]]
clouds = random.multivariate_normal(Z.mean(axis=0), np.cov(Z.T), (10, len(sample)))
chance = np.mean([search(cloud, 2)[1] for cloud in clouds], axis=0)
starts = [
    [KMeans(k, init=init, n_init=1).fit(Z).inertia_ for _ in range(10)] for init in ("k-means++", "random")
]
losses = [KMeans(k, n_init=1, max_iter=steps, random_state=0).fit(Z).inertia_ for steps in range(1, 11)]
mixture = GaussianMixture(k, covariance_type="full" if Z.shape[1] <= 20 else "diag", tol=1e-4).fit(Z)
others = {"mixture": mixture.predict(Z), "unscaled": KMeans(k, n_init=10, random_state=0).fit_predict(X)}
if target is not None and target.nunique() <= 30:
    others["target"] = target
    add_table("Classes", pd.crosstab(best.labels_, target))

add_table("Search", pd.DataFrame({"loss": [m.inertia_ for m in models], "silhouette": scores}, KS))
add_table("Centres", pd.DataFrame(scaler.inverse_transform(best.cluster_centers_).T, features.columns))
add_table("ARI", pd.DataFrame({name: [adjusted_rand_score(best.labels_, y)] for name, y in others.items()}))
add_figure("Elbow", "plot", KS, [m.inertia_ for m in models])
add_figure("Silhouette", "plot", KS, np.c_[scores, search(sample, 10)[1], chance])
add_figure("Valley", "hist", sample @ (best.cluster_centers_[1] - best.cluster_centers_[0]), 30)
add_figure("Loss", "plot", losses)
add_figure("Starts", "plot", np.sort(starts).T, "o")
add_figure("Clusters", "scatter", *PCA(2).fit_transform(Z)[:2000].T, c=best.labels_[:2000])
add_figure("Likelihood", "plot", mixture.lower_bounds_)
report.save("kmeans.docx")
