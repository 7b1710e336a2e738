package course.heaps;

import java.util.Arrays;
import java.util.List;

/** Generic, from slot 1 behind null, padded with nulls, and with a constructor that builds. */
public class MaxQueue<T extends Comparable<? super T>> {
    private T[] backingArray = room(4);
    private int size;

    public MaxQueue() {}

    public MaxQueue(List<T> keys) {
        backingArray = room(keys.size() + 1);
        keys.forEach(key -> backingArray[++size] = key);
        for (int k = size / 2; k >= 1; k--) {
            sink(k);
        }
    }

    @SuppressWarnings("unchecked")
    private T[] room(int slots) {
        return (T[]) new Comparable<?>[slots];
    }

    public void add(T key) {
        System.out.println("adding " + key);
        if (size + 1 == backingArray.length) {
            backingArray = Arrays.copyOf(backingArray, 2 * backingArray.length);
        }
        backingArray[++size] = key;
        for (int k = size; k > 1 && less(k / 2, k); k = k / 2) {
            swap(k, k / 2);
        }
    }

    public T remove() {
        T top = backingArray[1];
        swap(1, size);
        backingArray[size--] = null;
        sink(1);
        return top;
    }

    private void sink(int k) {
        int child = 2 * k;
        if (child < size && less(child, child + 1)) {
            child++;
        }
        if (child <= size && less(k, child)) {
            swap(k, child);
            sink(child);
        }
    }

    private boolean less(int a, int b) {
        return backingArray[a].compareTo(backingArray[b]) < 0;
    }

    private void swap(int a, int b) {
        T held = backingArray[a];
        backingArray[a] = backingArray[b];
        backingArray[b] = held;
    }
}
