"""Verdicts that any regression makes."""

from reportgen.labs.common.judging import Register
from reportgen.labs.insight import findings as insight
from reportgen.labs.regression.findings import data, prediction

topics = Register(data.topics, prediction.topics, insight.topics)
