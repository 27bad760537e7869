"""`reportgen template list` and `template names`."""

import re
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args, get_type_hints

from reportgen.errors import UserError, say
from reportgen.project import open_project
from reportgen.settings.loading import Layer
from reportgen.settings.paths import bundled_templates
from reportgen.templating.packs import MANIFEST, read_template, template_folder

BY_FEATURE = re.compile(
    r"(vif|coefficients|standardised|correlations|deviation|importances|missing|outliers|labels|excluded)$"
)
FUNCTIONS = """\
  figure("NAME")  table("NAME")  listing("NAME")  part("KEY")
  ref("NAME")  see("NAME")  cite("KEY")  source("KEY")  keywords()
  verdict("TOPIC")  phrase("KEY")  maths(TEX)"""


def templates(folder: Path) -> list[str]:
    local = [str(path.parent) for path in sorted(folder.glob(f"*/{MANIFEST}"))]
    lines = []
    for name in [*bundled_templates(), *local]:
        try:
            description = read_template(template_folder(name), folder).own.get("description", "")
        except UserError as error:
            description = str(error)
        lines.append(f"{('./' if name in local else '') + Path(name).name:<16} {description}")
    return lines


def usable_names(folder: Path, flags: Layer) -> list[str]:
    """With the sample's values, since a name is clearest beside an example."""
    from reportgen.analysis import analyse
    from reportgen.labs.common.offering import publishable
    from reportgen.store.cache import Cache
    from reportgen.templating.composing import Composer
    from reportgen.worker import Worker

    project = open_project(folder, flags)
    if project.work:
        from reportgen.cli.own_work import describe_work

        return describe_work(project)
    lab = project.lab
    with tempfile.TemporaryDirectory() as scratch, Worker() as worker:
        empty = Path(scratch)
        results = analyse(
            open_project(empty, {"report.lab": lab.name}), None, empty, Cache(empty), worker
        ).results
    subject = lab.offer(results, publishable(lab, results) | project.names())
    composer = Composer(project.pack, project.language(None), subject)
    lines = [
        say(
            "Values, as for the sample. Use as {{ data.rows_used }}:",
            "数值（以示例数据为例），写作 {{ data.rows_used }}：",
        )
    ]
    kinds = get_type_hints(lab.results)
    for name, value in subject.names.items():
        kind = (*get_args(kinds.get(name)), None)[0] if value is None else None  # only some runs have it
        lines += [f"  {name}.{field}" for field in getattr(kind, "__struct_fields__", ())] or leaves(
            name, value
        )
    lines += ["", say("Verdicts, as findings.<topic>.verdict:", "判定，写作 findings.<主题>.verdict：")]
    lines += [f"  {topic}: {', '.join(verdicts)}" for topic, verdicts in lab.findings.verdicts.items()]
    lines += ["", say("Functions:", "函数："), FUNCTIONS]
    groups = {
        say("Filters", "过滤器"): sorted(
            name for name in composer.renderer.engine.jinja.filters if name[0] != "_"
        ),
        say("Figures", "图"): subject.figures,
        say("Tables", "表"): subject.tables,
        say("Listings", "代码清单"): subject.listings,
        say("Sections and parts", "章节与小节"): composer.keys,
        say("Phrases", "短语"): composer.renderer.phrases,
    }
    return lines + [line for title, names in groups.items() for line in ("", f"{title}:", wrap(names))]


def leaves(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict) and BY_FEATURE.search(name):
        yield f'  {name}["<column>"]'
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(f"{name}.{key}" if key.isidentifier() else f'{name}["{key}"]', item)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        yield from leaves(f"{name}[0]", value[0])
    else:
        shown = f"{value:.4g}" if isinstance(value, float) else repr(value)
        yield f"  {name} = {shown if len(shown) < 40 else shown[:36] + ' ...'}"


def wrap(names: Iterable[str]) -> str:
    return textwrap.fill(
        "  ".join(names), 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
