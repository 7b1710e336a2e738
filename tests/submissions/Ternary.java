/** Three children a node, in static fields, moving a hole, and full at ten unless told otherwise. */
class Ternary {
    static int[] pq;
    static int count;

    Ternary() {
        this(10);
    }

    Ternary(int capacity) {
        pq = new int[capacity];
    }

    static void offer(int key) {
        if (count == pq.length) {
            throw new IllegalStateException("full");
        }
        int hole = count++;
        for (; hole > 0 && key < pq[(hole - 1) / 3]; hole = (hole - 1) / 3) {
            pq[hole] = pq[(hole - 1) / 3];
        }
        pq[hole] = key;
    }

    static int delMin() {
        int top = pq[0];
        int last = pq[--count];
        int hole = 0;
        while (3 * hole + 1 < count) {
            int best = 3 * hole + 1;
            for (int child = best + 1; child < Math.min(3 * hole + 4, count); child++) {
                best = pq[child] < pq[best] ? child : best;
            }
            if (last <= pq[best]) {
                break;
            }
            pq[hole] = pq[best];
            hole = best;
        }
        pq[hole] = last;
        return top;
    }
}
