"""Turns the ridge lab's results into verdicts."""

from reportgen.labs.common.judging import Register
from reportgen.labs.regression import findings as regression
from reportgen.labs.regression.sheets import findings as sheets
from reportgen.labs.ridge.findings import comparison, penalty

FINDINGS = Register(regression.topics, comparison.topics, penalty.topics, sheets.topics)
