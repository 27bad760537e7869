"""The names of the feature matrix's columns."""

from collections import Counter

from msgspec import structs

from reportgen.dataset.preparing import MISSING_LEVEL, Prepared, products
from reportgen.labs.common.results import Term


def name_terms(
    numeric: list[str], categorical: list[str], level_names: list[list[str]], prepared: Prepared, degree: int
) -> list[Term]:
    terms = []
    for product in products(len(numeric), degree):
        columns = [numeric[place] for place in product]
        powers = (name if power == 1 else f"{name}^{power}" for name, power in Counter(columns).items())
        terms.append(Term("*".join(powers), columns))
    for column, levels, groups in zip(categorical, level_names, prepared.levels, strict=True):
        first = "" if groups[0][0] == MISSING_LEVEL else levels[groups[0][0]]
        for group in groups[1:]:
            if len(group) > 1:
                terms.append(Term(f"{column}=(other)", [column], "pooled", "", first))
            elif group == [MISSING_LEVEL]:
                terms.append(Term(f"{column}=(missing)", [column], "missing", "", first))
            else:
                terms.append(Term(f"{column}={levels[group[0]]}", [column], "level", levels[group[0]], first))
    # A table may already have a column called "x^2".
    taken: set[str] = set()
    for place, term in enumerate(terms):
        name = term.name
        while name in taken:
            name += "'"
        taken.add(name)
        terms[place] = structs.replace(term, name=name)
    return terms
