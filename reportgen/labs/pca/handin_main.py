"""The lab from the cleaned table to the components. Copied into the hand-in script."""

from typing import Any

from sklearn.decomposition import PCA

from reportgen.labs.common.handin_table import printable
from reportgen.labs.pca.reducing import count_for, parallel_analysis, reconstruction_errors
from reportgen.labs.unsupervised.centring import read_centred
from reportgen.labs.unsupervised.decomposing import by_eigen, by_svd
from reportgen.labs.unsupervised.repeats import without_repeats


def main(protocol: dict[str, Any]) -> None:
    X, wanted = read_centred(protocol).X, protocol["components"]
    variances, loadings = by_svd(X)
    kept = count_for(variances, wanted) if wanted < 1 else int(wanted)
    shares, listed = variances / variances.sum(), max(kept, 12)
    print(f"{len(X)} rows, {X.shape[1]} features, {kept} components kept")
    print("      eigenvalues            SVD   scikit-learn      share  cumulative")
    columns = by_eigen(X).variances, variances, PCA().fit(X).explained_variance_
    for place in range(min(listed, len(variances))):
        values = (f"{column[place]:>#14.8g}" for column in columns)
        print(f"{place + 1:>2}", *values, f"{shares[place]:>10.6f} {shares[: place + 1].sum():>11.6f}")

    print("Loadings")
    for name, row in zip(protocol["features"], loadings[: min(max(kept, 2), 5)].T, strict=True):
        print(*(f"{value:>10.6f}" for value in row), f" {printable(name)}")
    print(f"Mean squared reconstruction error: {reconstruction_errors(X, loadings[:kept]).mean():#.8g}")

    observed, shuffled = parallel_analysis(without_repeats(X[: protocol["sample_rows"]]), protocol["seed"])
    print(f"Eigenvalues of the correlation matrix against the mean of {len(shuffled)} shuffles")
    for value, chance in zip(observed[:5], shuffled.mean(axis=0), strict=False):
        print(f"  {value:.6f} against {chance:.6f}")
