"""From slot 1, in a private array of fixed size with stale items. A hole dives to a leaf first."""


class Queue:
    def __init__(self, capacity: int) -> None:
        self.__slots = [0] * (capacity + 1)
        self.__size = 0

    def enqueue(self, key: int) -> None:
        self.__size += 1
        self.__settle(self.__size, key)

    def dequeue(self) -> int:
        slots = self.__slots
        top, last = slots[1], slots[self.__size]
        self.__size -= 1
        hole = 1
        while (child := 2 * hole) <= self.__size:
            if child < self.__size and slots[child + 1] > slots[child]:
                child += 1
            slots[hole], hole = slots[child], child
        self.__settle(hole, last)
        return top

    def __settle(self, hole: int, key: int) -> None:
        while hole > 1 and key >= self.__slots[(above := hole // 2)]:
            self.__slots[hole], hole = self.__slots[above], above
        self.__slots[hole] = key
