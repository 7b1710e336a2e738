import heapq
import sys


class Item(str):
    def __lt__(self, other):
        return self[0] < other[0]


OPERATIONS = {"insert": heapq.heappush, "pop": heapq.heappop, "replace": heapq.heapreplace, "pushpop": heapq.heappushpop}

for case in sys.stdin:
    arrays = []
    for name, *items in map(str.split, case.split(",")):
        items = list(map(Item, items))
        if name == "build":
            heap = items
            heapq.heapify(heap)
        else:
            OPERATIONS[name](heap, *items)
        arrays.append(" ".join(heap))
    print(",".join(arrays))
