import subprocess
import sys
import textwrap

from tests.support import write


def run(folder, script):
    preamble = "import sys\nfrom reportgen.worker.deferring import import_lightly\n"
    done = subprocess.run(
        [sys.executable, "-c", preamble + textwrap.dedent(script)], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_what_was_put_off_is_imported_when_scikit_learn_uses_it(tmp_path):
    script = """
        import numpy
        import_lightly("sklearn.linear_model")
        print(any(name in sys.modules for name in ("scipy.stats", "scipy.optimize", "numpy.testing")))
        numpy.testing.assert_equal(1, 1)
        from sklearn.linear_model import LogisticRegression
        print(*LogisticRegression().fit([[0], [1], [5], [6]], [0, 0, 1, 1]).predict([[1], [5]]))
        from sklearn.metrics import roc_auc_score
        from sklearn.model_selection._search import rankdata
        print(roc_auc_score([0, 1, 0, 1], [1, 2, 3, 4]), *rankdata([5, 3]))
        from scipy.stats import norm
        print(norm.cdf(0))
    """
    assert run(tmp_path, script) == ["False", "0", "1", "0.75", "2.0", "1.0", "0.5"]


def test_a_library_that_needs_them_at_once_still_imports(tmp_path):
    write(
        tmp_path / "needy.py",
        "from scipy.stats import gmean, rv_continuous\nclass Mine(rv_continuous): ...",
    )
    write(tmp_path / "deep.py", "from scipy.stats.mstats import gmean")
    for name in ("needy", "deep"):
        assert run(tmp_path, f"import_lightly({name!r}); print(sys.modules[{name!r}].gmean([1, 4]))") == [
            "2.0"
        ]
