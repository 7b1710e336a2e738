"""From slot 0, by swaps, with a build, a delete by index, prints and a trial run."""

from __future__ import annotations


class MinHeap:
    def __init__(self) -> None:
        self.heap: list[int] = []

    def insert(self, key: int) -> None:
        print("inserting", key)
        self.heap.append(key)
        self.rise(len(self.heap) - 1)

    def extract_min(self) -> int:
        top = self.heap[0]
        last = self.heap.pop()
        if self.heap:
            self.heap[0] = last
            self.sink(0)
        return top

    def build_heap(self, keys: list[int]) -> None:
        self.heap = list(keys)
        for i in reversed(range(len(keys) // 2)):
            self.sink(i)

    def delete(self, i: int) -> None:
        last = self.heap.pop()
        if i < len(self.heap):
            self.heap[i] = last
            self.rise(i)  # after a delete
            self.sink(i)

    def rise(self, i: int) -> None:
        while i > 0:
            parent = (i - 1) // 2
            if self.heap[parent] <= self.heap[i]:
                return
            self.heap[i], self.heap[parent] = self.heap[parent], self.heap[i]
            i = parent

    def sink(self, i: int) -> None:
        end = len(self.heap)
        while (child := 2 * i + 1) < end:
            if child + 1 < end and self.heap[child + 1] <= self.heap[child]:
                child += 1
            if self.heap[i] <= self.heap[child]:
                return
            self.heap[i], self.heap[child] = self.heap[child], self.heap[i]
            i = child


trial = MinHeap()
trial.insert(int(input("A key: ")))
if __name__ == "__main__":
    while True:
        print(trial.heap)
