"""The last steps of a report: the student's edits from Word, the PDF, and its page numbers."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from reportgen.edits.journal import has_edits
from reportgen.errors import UserError
from reportgen.store.editions import Editions
from reportgen.word.contents import estimate_notice, has_own_contents


class Finished(Struct):
    files: dict[str, bytes] = {}  # the report first, then its PDF
    notices: list[str] = []
    pdf_error: str | None = None  # why the PDF that was asked for is missing


def finish(
    built: bytes, stem: str, project: Path, out: Path, pdf: bool, progress: Callable[[str], None]
) -> Finished:
    """Call it last before publishing, which may then replace the saved report that it took in."""
    report = f"{stem}.docx"
    finished, editions, edits = Finished({report: built}), Editions(out), ""
    if has_edits(project) or editions.returned():
        from reportgen.carrying import Carrier

        carrier = Carrier(project, editions)
        finished.files[report], edits = carrier.apply(built, report)
        finished.notices = carrier.notices + carrier.summary
    if pdf:
        progress("converting")
        from reportgen.word.printing import with_pdf

        try:
            finished.files[report], finished.files[f"{stem}.pdf"] = with_pdf(finished.files[report])
        except UserError as error:
            finished.pdf_error = str(error)
    if len(finished.files) == 1 and has_own_contents(finished.files[report]):
        finished.notices.append(estimate_notice())
    editions.keep(finished.files[report], built, edits)
    return finished
