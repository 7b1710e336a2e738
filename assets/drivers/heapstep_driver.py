"""Loads a student's Python file, and makes the calls that heapstep asks for.

It knows nothing of heaps. src/course/grade/class/driver.rs describes the requests and the replies.
"""

from __future__ import annotations

import __future__

import ast
import heapq
import json
import linecache
import os
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from inspect import Parameter, isabstract, isfunction, signature
from itertools import islice
from typing import Any

from heapstep_barrier import barrier
from heapstep_source import bound, needed, traits
from heapstep_tracer import is_number, tracing

SOURCE = os.path.join(os.path.dirname(__file__), "heapstep_submission.txt")
KEY_FIELDS = ("key", "priority", "value", "val", "data", "item")
TEXT_FIELDS = ("name", "label", "title", "text", "description")
QUEUE_MODULES = ("sortedcontainers", "heapdict", "pqdict")
DEEPEST_FIELD = 3
LONGEST_LIST = 1000
# What Python says when a function was written for another kind of argument than it was given.
MISFITS = ("'list' object has no attr", "'int' object has no attr", "'int' object is not", "non-iterable int")
# Added to a number, so that numbers written as words sort as the numbers do.
TEXT_OFFSET = 2 * 10**9


def counting(name: str) -> Callable[[Any, Any], Any]:
    def compare(self: Any, other: Any) -> Any:
        Counted.compares += 1
        return getattr(int, name)(self, other)

    return compare


class Counted(int):
    """A key that counts the comparisons of order that are made with it."""

    compares = 0
    __lt__, __le__, __gt__, __ge__ = map(counting, ("__lt__", "__le__", "__gt__", "__ge__"))


# The items that were made for the student's heap, by their identity, each with its number.
made: dict[int, tuple[Any, int]] = {}
# The libraries that the heap has called since its file was loaded.
used: set[str] = set()


def key_of(value: Any, may_unwrap: bool = True) -> int | None:
    """The key that a value is, or that it carries as a pair or a node does."""
    if id(value) in made:
        return made[id(value)][1]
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


def slots_within(value: Any) -> list[int | None] | None:
    """The slots of a list, or of the first one inside an array class of the course's own."""
    found = (slots_of(part, LONGEST_LIST) for _, part in fields(value))
    return next((slots for slots in found if slots is not None), None)


def find(heap: Any, watched: str) -> dict[str, Any]:
    """What a path or a getter leads to, or for `*` every field."""
    if watched == "*":
        return dict(fields(heap))
    if watched.endswith("()"):
        return {watched: getattr(heap, watched[:-2])()}
    for name in watched.split(".")[1:]:
        heap = getattr(heap, name, None)
    return {watched: heap} if watched else {}


def store(value: Any) -> dict[str, Any] | None:
    """What kind of keeper of items a value is, if it is one."""
    kind, name = type(value), type(value).__name__
    if kind.__module__.split(".")[0] in QUEUE_MODULES:
        return {"kind": "queue", "name": name, "len": 0}
    if isinstance(value, (dict, set)):
        keys = [key_of(key) for key in islice(value, LONGEST_LIST)]
        return {"kind": "map", "name": name, "len": len(value), "keys": keys}
    is_array = slots_of(value, 0) is not None
    if any(map(is_node, islice(value, 3) if isinstance(value, list) else [value])):
        return {"kind": "nodes", "name": name, "len": 0}
    return {"kind": "array", "name": name, "len": len(value)} if is_array else None


def is_node(value: Any) -> bool:
    """Whether it holds another of its own class, as a field or in a list."""
    held = [each for _, each in islice(fields(value, "." * (DEEPEST_FIELD - 1)), 1, None)]
    held += [part for each in held if isinstance(each, list) for part in each[:3]]
    return any(type(each) is type(value) for each in held)


def noting(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function of heapq that notes its use. To heapify an empty list is no use."""

    def call(heap: Any, *items: Any) -> Any:
        if heap or items:
            used.add("heapq")
        return function(heap, *items)

    return call


def signatures(name: str, function: Any, skipped: int) -> Iterator[dict[str, Any]]:
    """A way to call it with just what it requires, and one with the next parameter too."""
    try:
        parameters = list(signature(function).parameters.values())[skipped:]
    except (TypeError, ValueError):
        parameters = []
    by_place = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    fewest = sum(each.kind in by_place and each.default is each.empty for each in parameters)
    for count in range(fewest, min(fewest + 1, len(parameters)) + 1):
        taken = [{"name": each.name, "takes": "any"} for each in parameters[:count]]
        is_public = not name.startswith("_") or name == "__len__"
        yield {"name": name, "parameters": taken, "is_public": is_public, **traits(function)}


def required(function: Any) -> list[Parameter]:
    by_place = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    parameters = signature(function).parameters.values()
    return [each for each in parameters if each.kind in by_place and each.default is each.empty]


def outline(cls: type) -> dict[str, Any]:
    methods = list(signatures("<new>", cls, 0))
    for name in dir(cls):
        method = getattr(cls, name, None)
        is_inherited = any(getattr(base, name, None) is method for base in (list, dict))
        if callable(method) and (name == "__len__" or not name.startswith("__")) and not is_inherited:
            is_static = any(isinstance(vars(base).get(name), staticmethod) for base in cls.__mro__)
            methods += signatures(name, method, 0 if is_static or hasattr(method, "__self__") else 1)
    is_base = isabstract(cls) or bool(type.__subclasses__(cls))
    return {"is_base": is_base, "is_imported": cls.__module__ != "submission", "methods": methods}


class Driver:
    def __init__(self, path: str, helpers: list[str]) -> None:
        self.path = path
        self.folders = [os.path.dirname(path), *helpers]
        self.requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        # Each with its code as it is, and without its assertions.
        self.statements: list[tuple[ast.stmt, list[types.CodeType]]] = []
        # Why each name that the file sets is not set here.
        self.unset: dict[str, str] = {}
        self.item_kind = ""
        self.number: type[int] = int
        self.items: dict[int, Any] = {}
        self.given: Any = None
        self.failures: list[dict[str, Any]] = []
        self.module = types.ModuleType("submission")
        self.heap: Any = None
        self.cls: Any = None
        self.deadline: float | None = None
        # The array, its slots and the size that an event reports, and whether each line is one.
        self.trace: list[str] = []
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)

    def reply(self, **parts: Any) -> None:
        print(json.dumps(parts), file=self.replies, flush=True)

    def stop(self, error: BaseException | None, frames: traceback.StackSummary) -> dict[str, Any]:
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        text = error and f"{type(error).__name__}: {error}"[:300]
        stop: dict[str, Any] = {"exception": text, "line": lines[-1] if lines else None}
        stop["barrier"] = barrier(error)
        if type(error) is NameError:
            causes = (why for name, why in self.unset.items() if name == "*" or f"'{name}'" in str(error))
            stop["excuse"] = next(causes, None)
            barriers = (each["barrier"] for each in self.failures if each["exception"] in str(stop["excuse"]))
            stop["barrier"] = next(barriers, None)
        is_refusal = isinstance(error, (AttributeError, TypeError)) and any(m in str(error) for m in MISFITS)
        stop["is_misfit"] = is_refusal or isinstance(error, NotImplementedError)
        return stop

    def watch(self, thread: int) -> None:
        """Counts processor time, so that a busy machine is not taken for a hang."""
        while self.deadline is None or time.process_time() < (self.deadline or float("inf")):
            time.sleep(0.02)
        self.reply(stop=self.stop(None, traceback.extract_stack(sys._current_frames()[thread])))
        os._exit(0)

    def compile(self) -> None:
        with open(SOURCE, encoding="utf-8") as file:
            lines = file.readlines()
        # The file itself may be in an encoding that Python would not guess.
        linecache.cache[self.path] = (0, None, lines, self.path)
        body = ast.parse("".join(lines), self.path).body
        lazy_types = __future__.annotations.compiler_flag
        kept = list(needed(body))
        for node in body:
            if node in kept:
                module = ast.Module([node], [])
                codes = [compile(module, self.path, "exec", lazy_types, optimize=level) for level in (0, 1)]
                self.statements.append((node, codes))
            else:
                self.note_unset(node, "is a trial run, and was skipped")

    def note_unset(self, node: ast.stmt, why: str) -> None:
        is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        for name in [*bound(node), *(["*"] if is_import else [])]:
            what = "a name that it needs" if name == "*" else name
            self.unset.setdefault(name, f"line {node.lineno}, which sets {what}, {why}")

    def load(self) -> None:
        """Starts afresh, so that a list shared by all instances is empty again."""
        self.module = sys.modules["submission"] = types.ModuleType("submission")
        self.module.__file__ = self.path
        made.clear()
        for node, codes in list(self.statements):
            try:
                # An assertion that the whole array is a heap is no part of what an insert costs.
                exec(codes[self.number is Counted], vars(self.module))
            except BaseException as error:
                self.statements.remove((node, codes))
                self.failures.append(self.stop(error, traceback.extract_tb(error.__traceback__)))
                self.note_unset(node, f"stopped with {self.failures[-1]['exception']}")

    def own_classes(self) -> dict[str, type]:
        """Those that the file declares, or takes from a file beside it."""

        def is_own(cls: type) -> bool:
            source = getattr(sys.modules.get(cls.__module__), "__file__", None) or ""
            return any(source.startswith(folder) for folder in self.folders)

        names = vars(self.module).items()
        return {name: each for name, each in names if isinstance(each, type) and is_own(each)}

    def new_item(self, number: int) -> Any:
        key, text = self.number(number), f"k{number + TEXT_OFFSET}"
        if not self.item_kind:
            return key
        if self.item_kind in ("str", "tuple"):
            item: Any = text if self.item_kind == "str" else (key, text)
        else:
            cls = getattr(self.module, self.item_kind)
            fields = required(cls) or list(signature(cls).parameters.values())[:1]
            item = cls(*(text if field.name in TEXT_FIELDS else key for field in fields))
        made[id(item)], self.items[number] = (item, number), item
        return item

    def new_helper(self, parameter: Parameter) -> Any:
        """An object of the class that a constructor's parameter is named for, or of any other."""
        others = [each for each in self.own_classes().values() if each is not self.cls and not required(each)]
        words = f"{parameter.name} {parameter.annotation}".lower().replace("_", "")
        return next((each for each in others if each.__name__.lower() in words), others[0])()

    def argument(self, function: Any, text: str) -> Any:
        if text == "?":
            return self.new_helper(required(function)[0])
        if text[0] == "[":
            keys = [None if key is None else self.new_item(key) for key in json.loads(text)]
            self.given = self.as_declared(function, keys)
            return self.given
        if text[0] == "=" and self.item_kind and int(text[1:]) in self.items:
            return self.items[int(text[1:])]
        return self.new_item(int(text[1:])) if text[0] in "+=" else self.number(text)

    def as_declared(self, function: Any, keys: list[Any]) -> Any:
        """Some courses have an array class of their own, and annotate a build as taking it."""
        annotation = next(iter(signature(function).parameters.values())).annotation
        declared = vars(self.module).get(str(annotation).strip("'"))
        is_own = isinstance(declared, type) and not isabstract(declared)
        return declared(keys) if declared and is_own else keys

    def call(self, name: str, arguments: list[str]) -> Any:
        if name == "<trace>":
            self.trace = arguments
            return None
        if name == "<arrange>":
            self.arrange([int(slot) for slot in arguments])
            return None
        if name == "<load>":
            self.item_kind, self.number = arguments[1], Counted if arguments[2] else int
            self.load()
            used.clear()
            self.cls, self.heap = getattr(self.module, arguments[0]), None
            return None
        owner = self.module if name.startswith(".") else self.heap
        function = self.cls if name == "<new>" else getattr(owner, name.lstrip("."))
        values = [self.argument(function, text) for text in arguments]
        try:
            with tracing(self.path, self.report) if self.trace and self.trace[3] else nullcontext():
                result = function(*values)
                if isinstance(result, types.GeneratorType):
                    return list(islice(result, LONGEST_LIST))
            # A build may be a class method that gives a new heap.
            if isinstance(result, self.cls):
                self.heap, result = result, None
            return result
        finally:
            if self.trace:
                self.report(None, {})

    def arrange(self, sources: list[int]) -> None:
        array = find(self.heap, self.trace[0])[self.trace[0]]
        moves = {slot: array[source] for slot, source in enumerate(sources) if slot != source}
        if all(isinstance(item, (int, float, str, tuple)) for item in moves.values()):
            for slot, item in moves.items():
                array[slot] = item
        self.report(None, {})

    def report(self, receiver: Any, event: dict[str, Any]) -> None:
        """A heap that is still being made is known only as the receiver of its own methods."""
        heap, (array, count, size, _) = receiver if isinstance(receiver, self.cls) else self.heap, self.trace
        # A getter may refuse to look at a heap in the middle of a call.
        with suppress(Exception):
            event["array"] = slots_of(find(heap, array).get(array), int(count))
        event["given"] = slots_of(self.given, int(count))
        event["fields"] = {path: value for path, value in find(heap, size).items() if is_number(value)}
        self.reply(event=event)

    def arrays(self, watched: str, count: int) -> dict[str, Any]:
        slots = {path: slots_of(value, count) for path, value in find(self.heap, watched).items()}
        return {path: keys for path, keys in slots.items() if keys is not None}

    def answer(self, request: str) -> dict[str, Any]:
        limit, count, watched, name, *arguments = request.rstrip("\n").split("\t")
        self.deadline = time.process_time() + int(limit) / 1000
        try:
            self.given, Counted.compares = None, 0
            if name == "<stores>":
                called = [{"kind": "queue", "name": library, "len": 0} for library in used]
                return {"stores": called + list(filter(None, map(store, find(self.heap, "*").values())))}
            result = self.call(name, arguments)
            key = result if isinstance(result, bool) else key_of(result)
            # A list of two or three may be an entry with its priority first. Any other is no key.
            key = None if isinstance(result, list) and len(result) not in (2, 3) else key
            return {
                "compares": Counted.compares,
                "value": repr(result)[:60] if key is None and result is not None else key,
                "returned": slots_of(result, LONGEST_LIST) if isinstance(result, list) else None,
                "given": slots_within(self.given),
                "arrays": self.arrays(watched, int(count)),
            }
        except BaseException as error:
            return {"stop": self.stop(error, traceback.extract_tb(error.__traceback__))}
        finally:
            self.deadline = None

    def serve(self) -> None:
        threading.Thread(target=self.watch, args=(threading.get_ident(),), daemon=True).start()
        sys.path[:0] = self.folders
        for module in (heapq, sys.modules.get("_heapq")):
            for name in dir(module):
                if name.lstrip("_").startswith("heap"):
                    setattr(module, name, noting(getattr(module, name)))
        try:
            self.compile()
        except SyntaxError as error:
            self.reply(stop={"exception": f"SyntaxError: {error.msg}", "line": error.lineno})
            return
        self.deadline = time.process_time() + 5
        self.load()
        self.deadline = None
        classes = self.own_classes()
        functions = [
            way
            for name, each in vars(self.module).items()
            if isfunction(each) and each.__module__ == "submission"
            for way in signatures(f".{name}", each, 0)
        ]
        self.reply(
            classes=[{**outline(cls), "name": name} for name, cls in classes.items()],
            functions=functions,
            item_kinds=["tuple", *classes, "str"],
            failures=self.failures,
        )
        for request in self.requests:
            self.reply(**self.answer(request))


if __name__ == "__main__":
    Driver(sys.argv[1], sys.argv[2:]).serve()
