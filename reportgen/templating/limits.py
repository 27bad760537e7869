"""What a template is told when it passes a bound."""

from reportgen.errors import UserError


def too_much() -> UserError:
    return UserError(
        "The template repeats or expands without bound. Look for a runaway loop or a part within itself.",
        "模板的循环或展开没有止境。请检查是否有失控的循环，或包含自身的片段。",
    )
