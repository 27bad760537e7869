"""The Python call."""

import gc
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen import RARE_COLLECTIONS
from reportgen.errors import Language, UserError
from reportgen.project import flag_layer, open_project
from reportgen.runner import Build, run

if TYPE_CHECKING:
    from pandas import DataFrame

Column = str | int
StrPath = str | os.PathLike[str]


def build(
    data: "StrPath | DataFrame | None" = None,
    target: Column | None = None,
    *,
    drop: Column | Sequence[Column] = (),
    keep: Column | Sequence[Column] = (),
    sheet: str | None = None,
    lab: str | None = None,
    lang: Language | None = None,
    template: StrPath | None = None,
    form: StrPath | None = None,
    settings: Mapping[str, Any] | None = None,
    out: StrPath = "output",
    pdf: bool = False,
    zip: bool = False,
    cache: bool = True,
) -> Build:
    """Run the lab and write the report, as `reportgen build` does in the current folder.

    Args:
        data: A table's path or a DataFrame, or your own script or notebook. If None, the project's data,
            else the lab's sample.
        target: The column to predict: a name, or a position from 1.
        drop: Columns to leave out.
        keep: Columns to use even though they look like identifiers, dates or free text.
        sheet: The workbook's sheet.
        lab: The lab, by the name that --lab takes.
        lang: "zh" or "en".
        template: A bundled template's name, or a template folder.
        form: The school's Word form to fill in.
        settings: Any other settings, as in {"split.seed": 1, "cover": {"student_id": "0042"}}.
        out: The output folder.
        pdf: Also write a PDF, through LibreOffice.
        zip: Also pack the report, its PDF and the code into one file to hand in.
        cache: Reuse the results and figures of an earlier build with the same inputs.

    Returns:
        The paths written, the content of results.json, what changed, and notices. Nothing is printed.

    Raises:
        UserError: For anything that the caller can mend. The last report is left as it was.
    """
    is_path = data is None or isinstance(data, str | os.PathLike)
    if (not is_path and not hasattr(data, "iloc")) or getattr(data, "ndim", 2) != 2:
        raise UserError(
            f"data must be a path or a pandas DataFrame, not {type(data).__name__}.",
            f"data 须是路径或 pandas DataFrame，而不是 {type(data).__name__}。",
        )
    flags = {"data": data if is_path else None, "target": target, "drop": drop, "keep": keep, "sheet": sheet}
    flags |= {"lab": lab, "lang": lang, "template": template, "form": form}
    folder = Path.cwd()
    project = open_project(folder, flag_layer(folder, flags, settings or {}), has_frame=not is_path)
    thresholds = gc.get_threshold()
    gc.set_threshold(*RARE_COLLECTIONS)
    try:
        return run(
            project, folder / Path(out).expanduser(), None if is_path else data, pdf, cache, archive=zip
        )
    finally:
        gc.set_threshold(*thresholds)
