"""A student's own work, as the rest of reportgen sees it."""

from reportgen.errors import say
from reportgen.exhibits import Subject
from reportgen.labs import OWN_WORK
from reportgen.labs.common.judging import Register
from reportgen.labs.lab import Headline, Lab, Published
from reportgen.labs.own.results import Results


def offer(results: Results, published: Published) -> Subject:
    names = published | {"own_files": [results.program.file]}
    return Subject(names, lambda name, words: name, {}, {}, results.own_files, [], results.plots)


def headline(results: Published) -> list[str]:
    program = results["program"]
    file, figures, tables = program["file"], program["figures"], program["tables"]
    return [say(f"{file}: figures: {figures}; tables: {tables}", f"{file}：{figures} 幅图，{tables} 张表")]


LAB = Lab(
    name=OWN_WORK,
    target="none",
    sample="",
    wording=(OWN_WORK,),
    results=Results,
    run="reportgen.labs.own.running:gather",
    library="",
    findings=Register(),
    offer=offer,
    headline=Headline(headline, watched={}, topics=(), unwelcome=()),
)
