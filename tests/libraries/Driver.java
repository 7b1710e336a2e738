import java.util.*;
import java.util.stream.*;

public class Driver {
    record Item(String text) implements Comparable<Item> {
        public int compareTo(Item other) {
            return text.charAt(0) - other.text.charAt(0);
        }
    }

    public static void main(String[] arguments) {
        for (var input = new Scanner(System.in); input.hasNextLine(); ) {
            var heap = new PriorityQueue<Item>();
            var arrays = new StringJoiner(",");
            for (var command : input.nextLine().split(",")) {
                var words = command.split(" ");
                switch (words[0]) {
                    case "build" -> heap = new PriorityQueue<>(Stream.of(words).skip(1).map(Item::new).toList());
                    case "insert" -> heap.add(new Item(words[1]));
                    case "pop" -> heap.poll();
                    case "delete" -> heap.remove(heap.toArray()[Integer.parseInt(words[1].substring(1))]);
                }
                arrays.add(heap.stream().map(Item::text).collect(Collectors.joining(" ")));
            }
            System.out.println(arrays);
        }
    }
}
