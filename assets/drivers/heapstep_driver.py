"""Loads a student's Python file, and makes the calls that heapstep asks for.

It knows nothing of heaps. src/grade/class/driver.rs describes the requests and the replies.
"""

from __future__ import annotations

import __future__

import ast
import json
import os
import sys
import threading
import time
import traceback
import types
from collections.abc import Iterator
from inspect import Parameter, isabstract, signature
from itertools import islice
from typing import Any

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef)
KEY_FIELDS = ("key", "priority", "value", "val", "data", "item")
DEEPEST_FIELD = 3


def names(nodes: list[Any]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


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


def key_of(value: Any, may_unwrap: bool = True) -> int | None:
    """The key that a value is, or that it carries as a pair or a node does."""
    if isinstance(value, bool):
        return None
    if hasattr(type(value), "__index__") or (isinstance(value, float) and value.is_integer()):
        return int(value) if abs(value) < 2**63 else None
    if not may_unwrap:
        return None
    if isinstance(value, (tuple, list)):
        parts = list(value[:3])
    else:
        parts = [getattr(value, field, None) for field in KEY_FIELDS]
        parts += getattr(value, "__dict__", {}).values()
    return next((key for key in (key_of(part, False) for part in parts) if key is not None), None)


def slots_of(value: Any, count: int) -> list[int | None] | None:
    """The first slots of anything that can stand for an array."""
    if isinstance(value, dict):
        parts = [value.get(slot) for slot in range(count)]
    elif isinstance(value, list):
        parts = list(islice(list.__iter__(value), count))
    elif type(value).__name__ in ("tuple", "deque", "array", "ndarray"):
        parts = list(islice(value, count))
    elif hasattr(type(value), "_length_"):
        parts = [ctypes_slot(value, slot) for slot in range(min(count, len(value)))]
    else:
        return None
    return [part if type(part) is int and abs(part) < 2**63 else key_of(part) for part in parts]


def ctypes_slot(array: Any, slot: int) -> Any:
    try:
        return array[slot]
    except ValueError:
        return None


def fields(owner: Any, path: str = "self") -> Iterator[tuple[str, Any]]:
    """An object and what it holds, and what that holds, each with its path."""
    yield path, owner
    is_container = isinstance(owner, (int, float, str, tuple, dict, type)) or type(owner) is list
    if is_container or callable(owner) or path.count(".") >= DEEPEST_FIELD:
        return
    for name in dir(owner):
        is_property = isinstance(getattr(type(owner), name, None), property)
        if not name.startswith("__") and not is_property:
            yield from fields(getattr(owner, name, None), f"{path}.{name}")


def signatures(name: str, function: Any, skipped: int) -> Iterator[dict[str, Any]]:
    """A way to call it with just what it requires, and one with the next parameter too."""
    try:
        parameters = list(signature(function).parameters.values())[skipped:]
    except (TypeError, ValueError):
        parameters = []
    by_place = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    required = sum(each.kind in by_place and each.default is each.empty for each in parameters)
    for count in range(required, min(required + 1, len(parameters)) + 1):
        taken = [{"name": each.name, "takes": "any"} for each in parameters[:count]]
        yield {"name": name, "parameters": taken}


def outline(cls: type) -> dict[str, Any]:
    methods = list(signatures("<new>", cls, 0))
    for name in dir(cls):
        method = getattr(cls, name, None)
        is_inherited = any(getattr(base, name, None) is method for base in (list, dict))
        if callable(method) and not name.startswith("__") and not is_inherited:
            is_static = any(isinstance(vars(base).get(name), staticmethod) for base in cls.__mro__)
            methods += signatures(name, method, 0 if is_static or hasattr(method, "__self__") else 1)
    is_base = isabstract(cls) or bool(type.__subclasses__(cls))
    return {"name": cls.__name__, "is_base": is_base, "methods": methods}


class Driver:
    def __init__(self, path: str) -> None:
        self.path = path
        self.requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        self.statements: list[types.CodeType] = []
        self.failures: list[dict[str, Any]] = []
        self.module = types.ModuleType("submission")
        self.heap: Any = None
        self.cls: Any = None
        self.deadline: float | None = None
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)

    def reply(self, **parts: Any) -> None:
        print(json.dumps(parts), file=self.replies, flush=True)

    def stop(self, error: BaseException | None, frames: traceback.StackSummary) -> dict[str, Any]:
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        text = error and f"{type(error).__name__}: {error}"[:300]
        return {"exception": text, "line": lines[-1] if lines else None}

    def watch(self, thread: int) -> None:
        """Counts processor time, so that a busy machine is not taken for a hang."""
        while self.deadline is None or time.process_time() < (self.deadline or float("inf")):
            time.sleep(0.02)
        self.reply(stop=self.stop(None, traceback.extract_stack(sys._current_frames()[thread])))
        os._exit(0)

    def compile(self) -> None:
        with open(self.path, "rb") as file:
            source = file.read()
        try:
            text = source.decode("utf-16" if source[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            text = source.decode("latin-1")
        lazy_types = __future__.annotations.compiler_flag
        for node in needed(ast.parse(text, self.path).body):
            self.statements.append(compile(ast.Module([node], []), self.path, "exec", lazy_types))

    def load(self) -> None:
        """Starts afresh, so that a list shared by all instances is empty again."""
        self.module = sys.modules["submission"] = types.ModuleType("submission")
        self.module.__file__ = self.path
        for statement in list(self.statements):
            try:
                exec(statement, vars(self.module))
            except BaseException as error:
                self.statements.remove(statement)
                self.failures.append(self.stop(error, traceback.extract_tb(error.__traceback__)))

    def as_declared(self, function: Any, keys: list[int]) -> Any:
        """Some courses have an array class of their own, and annotate a build as taking it."""
        annotation = next(iter(signature(function).parameters.values())).annotation
        declared = vars(self.module).get(str(annotation).strip("'"))
        is_own = isinstance(declared, type) and not isabstract(declared)
        return declared(keys) if declared and is_own else keys

    def call(self, name: str, arguments: list[str]) -> Any:
        if name == "<load>":
            self.load()
            self.cls, self.heap = getattr(self.module, arguments[0]), None
            return None
        function = self.cls if name == "<new>" else getattr(self.heap, name)
        values = [json.loads(argument) for argument in arguments]
        if values and isinstance(values[0], list):
            values[0] = self.as_declared(function, values[0])
        result = function(*values)
        # A build may be a class method that gives a new heap.
        if isinstance(result, self.cls):
            self.heap, result = result, None
        return result

    def arrays(self, watched: str, count: int) -> dict[str, Any]:
        if watched == "*":
            found = dict(fields(self.heap))
        elif watched.endswith("()"):
            found = {watched: getattr(self.heap, watched[:-2])()}
        elif watched:
            found = {watched: self.heap}
            for name in watched.split(".")[1:]:
                found[watched] = getattr(found[watched], name, None)
        else:
            found = {}
        slots = {path: slots_of(value, count) for path, value in found.items()}
        return {path: keys for path, keys in slots.items() if keys is not None}

    def answer(self, request: str) -> dict[str, Any]:
        limit, count, watched, name, *arguments = request.rstrip("\n").split("\t")
        self.deadline = time.process_time() + int(limit) / 1000
        try:
            result = self.call(name, arguments)
            key = key_of(result)
            value = repr(result)[:60] if key is None and result is not None else key
            return {"value": value, "arrays": self.arrays(watched, int(count))}
        except BaseException as error:
            return {"stop": self.stop(error, traceback.extract_tb(error.__traceback__))}
        finally:
            self.deadline = None

    def serve(self) -> None:
        threading.Thread(target=self.watch, args=(threading.get_ident(),), daemon=True).start()
        sys.path.insert(0, os.path.dirname(self.path))
        try:
            self.compile()
        except SyntaxError as error:
            self.reply(stop={"exception": f"SyntaxError: {error.msg}", "line": error.lineno})
            return
        self.deadline = time.process_time() + 5
        self.load()
        self.deadline = None
        classes = [value for value in vars(self.module).values() if isinstance(value, type)]
        own = [outline(cls) for cls in classes if cls.__module__ == "submission"]
        self.reply(classes=own, failures=self.failures)
        for request in self.requests:
            self.reply(**self.answer(request))


if __name__ == "__main__":
    Driver(sys.argv[1]).serve()
