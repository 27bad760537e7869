"""Adds calls to the script's syntax tree. Its lines keep their numbers."""

from __future__ import annotations

import ast
from bisect import bisect_right

HOOK = "__reportgen__"  # the recorder's name within the script


def parse(source: str, path: str) -> ast.Module:
    """A line such as %matplotlib inline, which only IPython understands, is passed over."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), path)
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            if not lines[place].startswith("%"):
                raise
            lines[place] = ""


def instrument(tree: ast.Module, cells: list[int], source: str) -> ast.Module:
    """`cells` has the first line of each."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and is_call_of(node.value, "input"):  # "Press Enter to go on"
            node.value = ast.copy_location(ast.Constant(None), node)
    for node in tree.body:
        if isinstance(node, ast.If):
            node.body = marked(node.body, cells)
        elif isinstance(node, ast.FunctionDef) and node.name == "main":
            keep = statement(f"{HOOK}.variables.update(locals())", node)
            node.body = [ast.copy_location(ast.Try(marked(node.body, cells), [], [], [keep]), node)]
    if len(cells) > 1:
        # Written for an editor that shows each cell's figures by itself.
        tree.body = as_cells(tree.body, cells, ".show(" not in source and "savefig" not in source)
    tree.body = marked(tree.body, cells)
    return ast.fix_missing_locations(tree)


def is_call_of(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name


def statement(code: str, place: ast.stmt) -> ast.stmt:
    made = ast.parse(code).body[0]
    for node in ast.walk(made):
        ast.copy_location(node, place)
    return made


def is_preamble(node: ast.stmt) -> bool:
    """Nothing may come before a docstring or a __future__ import."""
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or (isinstance(node, ast.ImportFrom) and node.module == "__future__")


def marked(body: list[ast.stmt], cells: list[int]) -> list[ast.stmt]:
    """Each cell says when it starts."""
    statements, current = [], None
    for node in body:
        cell = bisect_right(cells, node.lineno) - 1
        if cell != current and not is_preamble(node):
            statements.append(statement(f"{HOOK}.enter({cell})", node))
            current = cell
        statements.append(node)
    return statements


def as_cells(body: list[ast.stmt], cells: list[int], shows_figures: bool) -> list[ast.stmt]:
    """A value that ends a cell is shown, as in a notebook."""
    statements = []
    numbers = [bisect_right(cells, node.lineno) for node in body]
    for place, node in enumerate(body):
        statements.append(node)
        if numbers[place] in numbers[place + 1 : place + 2] or is_preamble(node):
            continue
        if isinstance(node, ast.Expr):
            method = "display_table" if isinstance(node.value, ast.Call) else "display"
            node.value = ast.Call(
                ast.Attribute(ast.Name(HOOK, ast.Load()), method, ast.Load()), [node.value], []
            )
        if shows_figures:
            statements.append(statement(f"{HOOK}.flush_figures()", node))
    return statements
