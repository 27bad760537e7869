"""The code to hand in: the modules that ran, joined into one script, and the cleaned table."""

import io
import re
from pprint import pformat
from typing import Any

import numpy as np
import pandas as pd

from reportgen.dataset.table import CleanTable
from reportgen.files import PACKAGE
from reportgen.labs.common.design import marks_of
from reportgen.labs.common.results import Results
from reportgen.labs.lab import Job

MODULES = ["dataset/splitting", "dataset/preparing", "labs/common/handin_table"]
MOST_CSV_CELLS = 200_000  # writing more as text would take longer than the whole lab
IMPORT = re.compile(r"^(?:import|from) [^(\n]*(?:\([^)]*\))?\n", re.MULTILINE)
TYPE_COMMENT = re.compile(r"  # type: .*")
FORMULA_START = tuple("=+-@'\t\r")


def table_name(table: CleanTable) -> str:
    return "data.csv" if table.features.size <= MOST_CSV_CELLS else "data.npz"


def table_bytes(table: CleanTable) -> bytes:
    """The features, the target, and each row's mark where the split was supplied."""
    record, buffer = table.record, io.BytesIO()
    extra = [table.target] if (marks := marks_of(table)) is None else [table.target, marks]
    if table_name(table) == "data.npz":
        columns = [table.features[name].cat for name in record.categorical]
        arrays = {
            f"levels{place}": np.array(column.categories, dtype=str) for place, column in enumerate(columns)
        }
        arrays |= {f"codes{place}": column.codes.to_numpy() for place, column in enumerate(columns)}
        numbers = table.features.iloc[:, : len(record.numeric)].to_numpy()
        np.savez(buffer, numbers=numbers, extra=np.array(extra), **arrays)  # type: ignore[arg-type]
        return buffer.getvalue()
    frame = table.features.copy()
    for name in record.categorical:
        frame[name] = frame[name].cat.rename_categories(as_text)
    frame = pd.concat([frame, *map(pd.Series, extra)], axis=1)
    header = [*map(as_text, [*table.features.columns, record.target]), "held_out"][: frame.shape[1]]
    # The byte-order mark is how Excel knows that it is UTF-8.
    frame.to_csv(buffer, index=False, header=header, encoding="utf-8-sig", lineterminator="\r\n")
    return buffer.getvalue()


def as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{value}" if value.startswith(FORMULA_START) else value


def script(job: Job, results: Results, title: str, modules: list[str], protocol: dict[str, Any]) -> str:
    """`modules` are paths under labs/, and the last has `main(protocol)`."""
    paths = [*MODULES, *(f"labs/{module}" for module in modules)]
    sources = [TYPE_COMMENT.sub("", (PACKAGE / f"{path}.py").read_text("utf-8")) for path in paths]
    imports = {line for source in sources for line in IMPORT.findall(source) if "reportgen" not in line}
    is_third_party = re.compile("numpy|pandas|scipy|sklearn").search
    ordered = sorted(imports, key=lambda line: (bool(is_third_party(line)), line.startswith("from"), line))
    sections = [
        re.sub(
            r'\A"""(.*?)(?: Copied into the hand-in script\.)?"""\s*',
            r"# ---- \1\n\n",
            IMPORT.sub("", source),
        )
        for source in sources
    ]
    described = pformat(describe_table(job, results) | protocol, width=100, compact=True, sort_dicts=False)
    usage = f"Needs NumPy, pandas and scikit-learn: python {job.settings.report.lab}_lab.py"
    return "\n\n".join(
        [
            f'"""{title} This code came with reportgen.\n\n{usage}\n"""',
            "".join(ordered),
            *sections,
            f'PROTOCOL = {described}\n\nif __name__ == "__main__":\n    main(PROTOCOL)\n',
        ]
    )


def describe_table(job: Job, results: Results) -> dict[str, Any]:
    preparation = results.preparation
    return {
        "file": table_name(job.table),
        "numeric": len(results.data.numeric),
        "categorical": len(results.data.categorical),
        "test_size": results.split.test_size,
        "validation_size": results.split.validation_size,
        "seed": results.split.seed,
        "recipe": {
            "scaling": preparation.scaling,
            "degree": preparation.degree,
            "clip": preparation.clipped,
            "intercept": preparation.intercept,
        },
        "features": [term.name for term in results.terms],
    }
