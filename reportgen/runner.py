"""The whole workflow. Only this module joins the stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from reportgen.analysis import analyse
from reportgen.illustrating import DRAWING, Illustrator
from reportgen.labs.common.offering import publishable
from reportgen.project import Project
from reportgen.store.archive import zipped
from reportgen.store.cache import Cache
from reportgen.store.changes import Change, compare
from reportgen.store.naming import file_stem
from reportgen.store.publishing import RESULTS, publish
from reportgen.worker import Worker

if TYPE_CHECKING:
    from pandas import DataFrame

# Put off so that the second process starts first.
LATER_IMPORTS = "reportgen.composition", "reportgen.templating.engine", "reportgen.word.writer", DRAWING


@dataclass(frozen=True)
class Build:
    """What a build wrote and found."""

    report: Path
    pdf: Path | None
    results_file: Path
    script: Path
    figures: dict[str, Path]
    results: dict[str, Any]  # the content of results.json
    changes: list[Change]  # since the last build in this folder
    notices: list[str]  # what the user should know or do
    pdf_error: str | None = None  # why the PDF that was asked for is missing
    archive: Path | None = None  # the one file to hand in
    read: Sequence[Path] = ()  # what a student's script read

    def __repr__(self) -> str:
        return f"Build(report={str(self.report)!r}, lab={self.results['lab']!r}, notices={self.notices})"


def run(
    project: Project,
    out: Path,
    frame: "DataFrame | None" = None,
    pdf: bool = False,
    use_cache: bool = True,
    progress: Callable[[str], None] = lambda stage: None,
    archive: bool = False,
) -> Build:
    settings, lab, cache = project.settings, project.lab, Cache(out / ".cache", use_cache)
    form = project.open_form()
    with Worker(*LATER_IMPORTS) as worker:
        analysis = analyse(project, frame, out, cache, worker, progress)
        results = publishable(lab, analysis.results)

        progress("composing")
        from reportgen.composition import composer_for

        subject = lab.offer(analysis.results, results | project.names())
        composer = composer_for(project, subject, form, cache.recall)
        illustrator = Illustrator(
            subject.figures, composer.renderer.label, settings.style.greyscale, cache, worker
        )
        requests = form.requests(composer.skeleton) if form else None
        report = composer.compose(settings.report, project.notes, illustrator.order, requests)
        cache.keep_recalled()
        stem = file_stem(settings.report.filename, composer.renderer.names["cover"])

        progress("drawing")
        from reportgen.finishing import finish
        from reportgen.word.writer import write_report

        code, digests = analysis.hand_in()
        images = illustrator.collect() | composer.images
        worker.dismiss()

        progress("writing")
        filled = form.fill(report, settings.style, composer.render_tag) if form else None
        built = filled.content if filled else write_report(report, settings.style)
    finished = finish(built, stem, project.folder, out, pdf, progress)
    files = dict(finished.files)
    files[RESULTS] = msgspec.json.format(msgspec.json.encode(results)) + b"\n"
    in_place = project.modules()  # the student may work within code/
    files |= {name: content for name, content in code.items() if out / name not in in_place}
    files |= {f"figures/{name}.png": image for name, image in images.items()}
    if archive:
        files[f"{stem}.zip"] = zipped(finished.files | code, out, digests.keys() - code)

    done = publish(out, files, digests, project.inputs())
    reminder = [] if filled and filled.settles_reflection else composer.reflection_reminder()
    return Build(
        report=done.paths[f"{stem}.docx"],
        pdf=done.paths.get(f"{stem}.pdf"),
        results_file=done.paths[RESULTS],
        script=done.paths.get(script := next(iter(code)), out / script),
        figures={name: done.paths[f"figures/{name}.png"] for name in images},
        results=results,
        changes=compare(done.previous_results, results, lab.headline.watched),
        notices=[
            *done.notices,
            *(filled.notices if filled else []),
            *composer.notices,
            *reminder,
            *finished.notices,
        ],
        pdf_error=finished.pdf_error,
        archive=done.paths.get(f"{stem}.zip"),
        read=analysis.read,
    )
