"""Runs a whole program, and reports each call that it makes of heapq.

Its arguments are the program and the places of the course's own files, and its input is the program's.
src/course/grade/watch/heapq.rs describes what is reported.
"""

from __future__ import annotations

import heapq
import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from heapstep_barrier import barrier

FUNCTIONS = ("heappush", "heappop", "heapify", "heapreplace", "heappushpop")
# One more than heapstep takes, so that it can tell a list that is too long.
LONGEST_LIST = 1001
PATH, *PLACES = sys.argv[1:]
replies = os.fdopen(os.dup(1), "w")
# The lists stay alive here, so that no two are ever known by one identity.
lists: dict[int, list[Any]] = {}


def reply(**parts: Any) -> None:
    print(json.dumps(parts), file=replies, flush=True)


def spelled(item: Any) -> str:
    """As heapstep reads an item. An object stands for its fields."""
    if isinstance(item, str):
        is_word = item.isidentifier() and item.lower() not in ("inf", "infinity", "nan", "null", "none")
        return item if is_word else json.dumps(item[:100], ensure_ascii=False)
    if isinstance(item, bool):
        return str(int(item))
    if isinstance(item, (int, float)):
        return repr(item)
    if isinstance(item, (tuple, list)):
        return "(" + ", ".join(spelled(part if is_plain(part) else label(part)) for part in item) + ")"
    plain = [value for value in getattr(item, "__dict__", {}).values() if is_plain(value)]
    # The field that it is ordered by is most likely a number.
    return spelled(sorted(plain, key=lambda value: isinstance(value, str))[:2] or label(item))


def is_plain(value: Any) -> bool:
    is_tuple = isinstance(value, tuple) and len(value) > 1 and all(map(is_plain, value))
    return is_tuple or isinstance(value, (int, float, str))


def label(value: Any) -> str:
    has_spelling = any("__repr__" in vars(kind) for kind in type(value).__mro__[:-1])
    return repr(value)[:20] if has_spelling else type(value).__name__


def name_of(heap: list[Any], frame: FrameType) -> str:
    scope = {**frame.f_globals, **frame.f_locals}
    fields = [getattr(value, "__dict__", {}) for value in frame.f_locals.values()]
    return next(
        (name for names in [scope, *fields] for name, value in names.items() if value is heap), "heap"
    )


def reporting(name: str) -> Callable[..., Any]:
    function = getattr(heapq, name)

    def call(heap: Any, *items: Any) -> Any:
        frame: FrameType | None = sys._getframe(1)
        # `nsmallest` and `merge` keep heaps of their own, which are not the program's.
        is_inner = frame is not None and frame.f_globals is vars(heapq)
        while frame and frame.f_code.co_filename != PATH:
            frame = frame.f_back
        if is_inner or not frame or not isinstance(heap, list):
            return function(heap, *items)
        lists.setdefault(id(heap), heap)
        before = [spelled(item) for item in heap[:LONGEST_LIST]]
        result = function(heap, *items)
        reply(
            function=name.strip("_").replace("_max", ""),
            is_max=name.endswith("_max"),
            line=frame.f_lineno,
            list=list(lists).index(id(heap)),
            name=name_of(heap, frame),
            item=" ".join(map(spelled, items)),
            before=before,
            after=[spelled(item) for item in heap[:LONGEST_LIST]],
        )
        return result

    return call


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The functions for a max-heap are public from Python 3.14. Before that, some were private.
    for name in (form.format(each) for each in FUNCTIONS for form in ("{}", "{}_max", "_{}_max")):
        if hasattr(heapq, name):
            setattr(heapq, name, reporting(name))
    sys.argv, sys.path[:1] = [PATH], [os.path.dirname(PATH), *PLACES]
    try:
        runpy.run_path(PATH, run_name="__main__")
    except SystemExit:
        pass
    except BaseException as error:
        lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == PATH]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        reply(exception=f"{type(error).__name__}: {error}"[:300], line=line, barrier=barrier(error))


if __name__ == "__main__":
    main()
