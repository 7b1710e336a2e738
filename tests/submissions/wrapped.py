"""The library's heap in a list that all instances share, with a pop that returns nothing."""

import heapq
from typing import ClassVar


class Heap:
    entries: ClassVar[list[tuple[int, str]]] = []

    def push(self, priority: int, task: object) -> None:
        heapq.heappush(self.entries, (priority, str(task)))

    def top(self) -> tuple[int, str]:
        return self.entries[0]

    def pop(self) -> None:
        heapq.heappop(self.entries)
