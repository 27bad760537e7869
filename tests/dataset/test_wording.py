import re
import tomllib

import pytest
from jinja2 import Environment, StrictUndefined

from reportgen.dataset.explanations import DECISIONS, REASONS, explain
from reportgen.dataset.inspection import describe_table
from reportgen.dataset.record import Decision
from reportgen.files import PACKAGE, bundled
from reportgen.settings.data import DataSettings, SplitSettings
from tests.dataset.tables import SAMPLE, save


def phrases(language):
    return tomllib.loads((bundled("templates") / "standard" / language / "cleaning.toml").read_text("utf-8"))


@pytest.mark.parametrize(("language", "stop"), [("en", "."), ("zh", "。")])
def test_every_decision_and_reason_is_worded(language, stop):
    words = phrases(language)
    assert (words["decision"].keys(), words["reason"].keys()) == (DECISIONS.keys(), REASONS.keys())
    environment = Environment(undefined=StrictUndefined)
    environment.filters |= {"name": str, "names": ", ".join}
    for sentence in words["decision"].values():
        for count in (1, 2):
            text = environment.from_string(sentence).render(columns=["c"] * count, count=count, detail="d")
            assert text.endswith(stop) and not re.search(r"\b1 \w+s\b", text)


def test_every_kind_in_the_source_is_explained():
    source = "".join(path.read_text("utf-8") for path in (PACKAGE / "dataset").rglob("*.py"))
    kinds = set(re.findall(r'(?:Decision|\.note)\(\s*"(\w+)"', source))
    assert len(kinds) > 15 and all(explain(Decision(kind, ["c"], 2, "d")) for kind in kinds)


def inspect(tmp_path, **settings):
    path = save(tmp_path, SAMPLE.assign(a=SAMPLE.a.mask(SAMPLE.index < 2, -999)).to_csv(sep=";"))
    return [
        " ".join(line.split()) for line in describe_table(path, DataSettings(**settings), SplitSettings())
    ]


def test_inspect_gives_each_column_and_decision_with_its_setting(tmp_path):
    lines = inspect(tmp_path)
    assert lines[0] == "table.csv: 20 rows, 5 columns"
    assert {
        "1 V1 number 0 left out: row number [--keep]",
        "2 a number 2 feature",
        "4 g text (3 distinct) 0 feature",
        "5 y number 0 target",
        "- Separator: ; [data.separator]",
        "- -999 taken as missing (2): a [data.not_missing]",
    } <= set(lines)


@pytest.mark.parametrize(("target", "problem"), [("g", "holds text"), ("price", "no column")])
def test_inspect_describes_a_table_that_a_build_would_refuse(tmp_path, target, problem):
    lines = inspect(tmp_path, target=target)
    assert "5 y number 0 feature" in lines and problem in lines[-1]


def test_inspect_speaks_chinese_on_a_chinese_system(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "5 y 数值 0 目标" in inspect(tmp_path)
