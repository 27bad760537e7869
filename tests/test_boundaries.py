"""What import-linter cannot see: a lab's name in a string, or its prose in the shared templates."""

import re

import pytest

from reportgen.files import PACKAGE, bundled

NAMED = re.compile(r"(?i)\b(ridge|logistic|k-?means|pca)\b|岭回归|岭迹|逻辑回归|主成分")


def test_no_source_outside_the_labs_names_one():
    files = [path for kind in ("py", "toml") for path in PACKAGE.rglob(f"*.{kind}")]
    outside = [path for path in files if not {"labs", "templates"} & {*path.relative_to(PACKAGE).parts}]
    assert len(outside) > 100
    assert [path.name for path in outside if NAMED.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("template", ["standard", "brief", "guided", "starters"])
def test_no_shared_template_names_a_lab(template):
    files = [path for path in (bundled("templates") / template).rglob("*") if path.is_file()]
    assert files
    assert [path.name for path in files if NAMED.search(path.read_text("utf-8"))] == []
