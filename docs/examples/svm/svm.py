# %% [markdown]
# # Support vector machines and their kernels
#
# ## Aim
#
# To compare three kernels on data that no straight line separates, and to choose the penalty $C$ and
# the width $\gamma$ of the radial kernel by cross-validation.
#
# ## Theory
#
# The soft-margin machine trades a wide margin against the errors $\xi_i$ made inside it:
#
# $$\min_{w,b,\xi}\ \frac12\|w\|^2 + C\sum_{i=1}^n \xi_i
# \quad\text{subject to}\quad y_i(w^\top\phi(x_i)+b)\ge 1-\xi_i,\ \xi_i\ge 0.$$
#
# Its dual needs only the kernel $K(x,z)=\phi(x)^\top\phi(z)$. The radial one is
# $K(x,z)=\exp(-\gamma\|x-z\|^2)$.
#
# ## Data
#
# The data are 400 noisy points on two interleaved half moons. I keep 30% of them for testing.

# %%
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.datasets import make_moons
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import classification_report
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import SVC

X, y = make_moons(400, noise=0.25, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)

# %% [markdown]
# ## Results
#
# ### Three kernels

# %%
rows = []
figure, panels = plt.subplots(1, 3, figsize=(8, 2.7), sharey=True)
for kernel, panel in zip(["linear", "poly", "rbf"], panels, strict=True):
    model = SVC(kernel=kernel).fit(X_train, y_train)
    rows.append([kernel, model.n_support_.sum(), model.score(X_test, y_test)])
    DecisionBoundaryDisplay.from_estimator(
        model, X, ax=panel, response_method="predict", cmap="coolwarm", alpha=0.3
    )
    panel.scatter(*X_train.T, c=y_train, cmap="coolwarm", s=8)
    panel.set_title(kernel)
figure.suptitle("Decision regions of the three kernels", y=1.03)
plt.savefig("kernels.png")
plt.show()

scores = pd.DataFrame(rows, columns=["Kernel", "Support vectors", "Accuracy"])
scores = scores.set_index("Kernel").round(3)
print("Test accuracy of each kernel:")
print(scores)

# %% [markdown]
# ### Choosing $C$ and $\gamma$

# %%
grid = {"C": [0.1, 1, 10, 100], "gamma": [0.01, 0.1, 1, 10, 100]}
search = GridSearchCV(SVC(), grid, cv=5).fit(X_train, y_train)
means = search.cv_results_["mean_test_score"].reshape(4, 5)
for C, row in zip(grid["C"], means, strict=True):
    plt.semilogx(grid["gamma"], row, marker="o", label=f"C = {C}")
plt.title(r"Cross-validated accuracy against $\gamma$")
plt.xlabel(r"$\gamma$")
plt.ylabel("Accuracy")
plt.legend()
plt.savefig("search.png")
plt.show()

accuracy = search.score(X_test, y_test)
print("Best parameters:", search.best_params_)
print(classification_report(y_test, search.predict(X_test), digits=3))
