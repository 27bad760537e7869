"""From a script or a notebook to its results."""

import re
import sys
from pathlib import Path
from typing import Literal

import msgspec

from reportgen.errors import UserError, say
from reportgen.exhibits import Exhibit, Manuscript, Printed
from reportgen.files import read_bytes, read_text
from reportgen.labs.lab import Gathered, Work
from reportgen.labs.own.cells import Cell, pieces_of
from reportgen.labs.own.html_tables import tables_in
from reportgen.labs.own.launching import Run, run_script, still_holds
from reportgen.labs.own.notebook import open_notebook, read_cells
from reportgen.labs.own.results import Program, Results
from reportgen.labs.own.script import split_cells, title_of
from reportgen.labs.own.settings import Options
from reportgen.labs.own.svg import draw_svgs

IMPORT = re.compile(r"(?m)^[ \t]*(?:import +([\w., ]+)|from +(\w+)[\w.]* +import\b)")
DISTRIBUTIONS = {"sklearn": "scikit-learn", "skimage": "scikit-image", "cv2": "OpenCV", "PIL": "Pillow"}
DISTRIBUTIONS |= {"numpy": "NumPy", "scipy": "SciPy", "matplotlib": "Matplotlib", "torch": "PyTorch"}
LARGEST_FILE = 300_000_000  # bytes


def gather(work: Work) -> Gathered:
    if work.path.is_file() and work.path.stat().st_size > LARGEST_FILE:
        raise UserError(
            f"{work.path.name} is larger than 300 MB. Clear its largest outputs.",
            f"{work.path.name} 超过 300 MB。请清除其中最大的输出。",
        )
    return (from_script if work.path.suffix.lower() == ".py" else from_notebook)(work, read_bytes(work.path))


def from_notebook(work: Work, content: bytes) -> Gathered:
    path, options = work.path, work.options
    notebook = open_notebook(content, path)
    cells, notices = read_cells(notebook, path.name, options.lines)
    notices += draw_svgs(cells, work)
    kernel = notebook.metadata.language_info
    manuscript, listings = arrange(cells, path, kernel.name, options.code or "inline", options)
    manuscript.notices[:0] = notices
    imports = imports_in("\n".join(cell.code for cell in cells), path.parent)
    language = f"{kernel.name[:1].upper()}{kernel.name[1:]} {kernel.version}".strip()
    program = describe(path, language, "", dict.fromkeys(imports, ""), manuscript, listings)
    return Gathered(Results(program, {}, manuscript, listings), {path.name: content}, [])


def from_script(work: Work, content: bytes) -> Gathered:
    path, options, text = work.path, work.options, read_text(work.path)
    by_line = split_cells(text, path.name)
    cells, imports = list(by_line.values()), imports_in(text, path.parent)
    # Rewording a cell of text must not repeat an hour's training.
    key = path.name, [cell.code for cell in cells], options.python, options.arguments, options.input
    stored = work.recall(key, ".json")
    run = msgspec.json.decode(stored, type=Run) if stored else None
    if not (run and still_holds(run, path.parent, work.out)):
        run = Run()
        if work.may_run:
            work.progress("running")
            run = run_script(path, text, list(by_line), imports, options, work.out)
            work.remember(key, ".json", msgspec.json.encode(run))
    notices = hand_out(run, cells, options)
    placing = options.code or ("inline" if any(cell.text for cell in cells) else "appendix")
    manuscript, listings = arrange(cells, path, "python", placing, options)
    manuscript.title, manuscript.notices = title_of(text), manuscript.notices + notices
    for name, html in run.tables.items():
        manuscript.spare += [
            Exhibit(t.content, name, [name], shape=t.shape) for t in tables_in(html, options.lines)
        ]
    modules = {name: path.parent / name for name in run.modules}
    listings |= {name: read_text(file) for name, file in modules.items() if placing != "none"}
    listings = {name: code for name, code in listings.items() if code.strip()}
    packages = {name: run.versions.get(name, "") for name in imports}
    program = describe(path, f"Python {run.python}", run.system, packages, manuscript, listings)
    files = {path.name: content} | {name: read_bytes(file) for name, file in modules.items()}
    read = [path.parent / name for name in run.stamps]
    return Gathered(Results(program, run.values, manuscript, listings), files, read)


def hand_out(run: Run, cells: list[Cell], options: Options) -> list[str]:
    """Gives each cell its outputs. Returns the notices."""
    for event in run.events:
        cells[event.cell].outputs += [event.text, *(tables := tables_in(event.html, options.lines))]
        for table in tables:
            table.names += event.names
        if event.image:
            names = list(dict.fromkeys(Path(file).stem for file in event.files))
            cells[event.home].outputs.append(Exhibit(event.image, event.caption, names, files=event.files))
    extra = sum(event.image == b"" for event in run.events)
    if not extra:
        return []
    return [
        say(
            f"The script drew too many figures: the last {extra} are left out.",
            f"脚本画的图太多，最后 {extra} 幅未写入报告。",
        )
    ]


def arrange(
    cells: list[Cell], path: Path, language: str, placing: str, options: Options
) -> tuple[Manuscript, dict[str, str]]:
    """With the code for the appendix."""
    pieces = list(pieces_of(cells, language if placing == "inline" else None, options.lines))
    code = "\n\n".join(filter(None, (cell.listing() for cell in cells))) if placing == "appendix" else ""
    cut = [p.origin for p in pieces if isinstance(p, Printed) and any(isinstance(n, int) for n in p.lines)]
    places = "; ".join(list(dict.fromkeys(cut))[:3]) + " ..." * (len({*cut}) > 3)
    notice = say(
        f"Long output is shortened, and marked so ({places}). --set own.lines=0 keeps it all.",
        f"过长的输出已缩短并注明（{places}）。用 --set own.lines=0 可全部保留。",
    )
    return Manuscript(pieces, path.parent, notices=[notice] if cut else []), {path.name: code} if code else {}


def imports_in(code: str, folder: Path) -> list[str]:
    """Neither the standard library nor the student's own modules."""
    listed = ",".join(plain or dotted for plain, dotted in IMPORT.findall(code))
    names = dict.fromkeys(re.findall(r"(?:^|,) *(\w+)", listed))
    outside = (name for name in names if name not in {*sys.stdlib_module_names, "mpl_toolkits", "pylab"})
    return [name for name in outside if not ((folder / f"{name}.py").exists() or (folder / name).is_dir())]


def describe(
    path: Path,
    language: str,
    system: str,
    packages: dict[str, str],
    manuscript: Manuscript,
    listings: dict[str, str],
) -> Program:
    kind: Literal["script", "notebook"] = "script" if path.suffix.lower() == ".py" else "notebook"
    are_figures = [isinstance(p.content, bytes) for p in manuscript.pieces if isinstance(p, Exhibit)]
    named = [f"{DISTRIBUTIONS.get(name, name)} {version}".strip() for name, version in packages.items()]
    counts = are_figures.count(True), are_figures.count(False)
    return Program(
        path.name,
        path.stem,
        kind,
        language,
        system.replace("Darwin", "macOS"),
        named,
        list(listings),
        *counts,
    )
