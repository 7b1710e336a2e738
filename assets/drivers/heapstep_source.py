"""What can be told of a student's code by reading it. Bytecode would differ from one Python to the next."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from inspect import unwrap
from typing import Any

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef)


def names(nodes: list[Any]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def bound(node: ast.stmt) -> set[str]:
    """The names that a statement sets."""
    found = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            found.add(part.id)
        elif isinstance(part, ast.alias):
            found.add((part.asname or part.name).split(".")[0])
        elif isinstance(part, (ast.ClassDef, ast.FunctionDef)):
            found.add(part.name)
    return found


def needed(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that the classes rely on, without the student's own trial runs."""
    bodies = [node for node in statements if isinstance(node, (ast.ClassDef, ast.FunctionDef))]
    used = names(bodies) | {body.name for body in bodies}
    for node in statements:
        if isinstance(node, ast.If) and "__name__" in names([node.test]):
            continue
        is_preamble = bool(bodies) and node.lineno < bodies[0].lineno
        if isinstance(node, ast.Assign):
            is_needed = is_preamble or bool(names(node.targets) & used)
        elif isinstance(node, ast.AnnAssign):
            is_needed = is_preamble or bool(names([node.target]) & used)
        else:
            defines = any(isinstance(part, DEFINITIONS) for part in ast.walk(node))
            is_needed = not isinstance(node, ast.While) and (defines or is_preamble)
        if is_needed:
            yield node


@lru_cache(maxsize=None)
def definitions(path: str) -> dict[int, ast.FunctionDef]:
    """A file's functions, by the line that their code starts on."""
    nodes = ast.walk(ast.parse("".join(linecache.getlines(path))))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    return {min([node.lineno, *(mark.lineno for mark in node.decorator_list)]): node for node in functions}


def is_nothing(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value is None)


def is_placeholder(node: ast.stmt) -> bool:
    if isinstance(node, ast.Return):
        return is_nothing(node.value)
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in names([node])
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def traits(function: Any) -> dict[str, bool]:
    """Whether it prints its answer and returns nothing, and whether its body is only a placeholder."""
    code = getattr(unwrap(function), "__code__", None)
    node = code and definitions(code.co_filename).get(code.co_firstlineno)
    if not node:
        return {"is_mute": False, "is_unwritten": False}
    results = [part.value for part in ast.walk(node) if isinstance(part, ast.Return)]
    return {
        "is_mute": "print" in names([node]) and all(map(is_nothing, results)),
        "is_unwritten": all(map(is_placeholder, node.body)),
    }
