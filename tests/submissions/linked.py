"""A skew heap, which has no array, and a log that could be taken for one."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Node:
    key: int
    left: Node | None = None
    right: Node | None = None


def join(a: Node | None, b: Node | None) -> Node | None:
    if a is None or b is None:
        return a or b
    if b.key < a.key:
        a, b = b, a
    a.left, a.right = join(a.right, b), a.left
    return a


class Skew:
    def __init__(self) -> None:
        self.root: Node | None = None
        self.log: list[int] = []

    def add(self, key: int) -> None:
        self.log.append(key)
        self.root = join(self.root, Node(key))

    def poll(self) -> int:
        assert self.root
        key, self.root = self.root.key, join(self.root.left, self.root.right)
        return key
