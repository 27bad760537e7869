"""The last steps of a report: the PDF, and the page numbers that it settles."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from reportgen.errors import UserError
from reportgen.word.contents import estimate_notice, has_own_contents


@dataclass
class Finished:
    files: dict[str, bytes] = field(default_factory=dict)  # the report first, then its PDF
    notices: list[str] = field(default_factory=list)
    pdf_error: str | None = None  # why the PDF that was asked for is missing


def finish(
    built: bytes, stem: str, project: Path, out: Path, pdf: bool, progress: Callable[[str], None]
) -> Finished:
    """Call it last before publishing."""
    report = f"{stem}.docx"
    finished = Finished({report: built})
    if pdf:
        progress("converting")
        from reportgen.word.printing import with_pdf

        try:
            finished.files[report], finished.files[f"{stem}.pdf"] = with_pdf(finished.files[report])
        except UserError as error:
            finished.pdf_error = str(error)
    if len(finished.files) == 1 and has_own_contents(finished.files[report]):
        finished.notices.append(estimate_notice())
    return finished
