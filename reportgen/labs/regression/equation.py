"""The fitted model as TeX, in the data's own units."""

import re
from collections import Counter
from typing import Any

from reportgen.labs.common.judging import largest_first
from reportgen.labs.common.rules import shown_count
from reportgen.labs.regression.results import RegressionResults
from reportgen.numerals import number

LINE_WIDTH = 54  # characters that fit beside the equation's number
ALREADY_A_SYMBOL = re.compile(r"([xX])_?([0-9]+)")


def shown_features(results: RegressionResults) -> list[str]:
    """Those that the equation and the tables of coefficients have room for, largest first."""
    return largest_first(results.main.standardised)[: shown_count(len(results.terms))]


def term_symbols(results: RegressionResults) -> dict[str, str]:
    """The leading features, largest first, each with its TeX."""
    terms = {term.name: term for term in results.terms}
    shown = shown_features(results)
    factors = {name: terms[name].columns if terms[name].kind == "number" else [name] for name in shown}
    variables = list(dict.fromkeys(variable for name in shown for variable in factors[name]))
    # A column called x3 must not be written as x_1.
    own = [ALREADY_A_SYMBOL.fullmatch(results.data.labels.get(name, name)) for name in variables]
    symbols = [f"{match[1]}_{{{match[2]}}}" for match in own if match]
    if len(set(symbols)) < len(variables):
        letter = "u" if symbols else "x"
        symbols = [f"{letter}_{{{n}}}" for n in range(1, len(variables) + 1)] if variables[1:] else [letter]
    symbol_of = dict(zip(variables, symbols, strict=True))
    return {
        name: " ".join(
            symbol_of[variable] + (f"^{{{power}}}" if power > 1 else "")
            for variable, power in Counter(factors[name]).items()
        )
        for name in shown
    }


def coefficient_digits(results: RegressionResults) -> int:
    """Large terms that nearly cancel, as with a year, need more digits to give the right prediction."""
    cancelled = abs(results.main.intercept) / results.baseline.train.rmse
    return min(max(4, len(f"{cancelled:.0f}") + 2), 12)


def fitted_equation(results: RegressionResults) -> dict[str, Any]:
    model, symbols = results.main, term_symbols(results)
    omitted = results.preparation.features - len(symbols)
    digits, shown = coefficient_digits(results), [term for term in results.terms if term.name in symbols]
    references = {term.columns[0]: term.reference for term in shown if term.reference}
    pairs = [(model.coefficients[name], tex) for name, tex in symbols.items()]
    pairs.sort(key=lambda pair: [int(n) for n in re.findall("[0-9]+", pair[1])])
    terms = [f"{'−' if value < 0 else '+'} {number(abs(value), digits)} {tex}" for value, tex in pairs]
    lines = [number(model.intercept, digits) if results.preparation.intercept else terms.pop(0).lstrip("+ ")]
    for term in terms + ([r"+ \cdots"] if omitted else []):
        if len(re.sub("[_^{} ]", "", lines[-1] + term)) > LINE_WIDTH:
            lines.append(r"\quad")
        lines[-1] += f" {term}"
    body = r" \\ &".join(lines)
    tex = rf"\begin{{aligned}} \hat{{y}} = &{body} \end{{aligned}}" if lines[1:] else rf"\hat{{y}} = {body}"
    return {"tex": tex, "features": list(symbols), "omitted": omitted, "references": references}
