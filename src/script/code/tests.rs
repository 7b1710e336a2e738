use crate::cli::run::{Detail, Status};
use crate::testing::{assert_prints, assert_refused, remarks, run_with};

#[test]
fn method_calls_run_on_one_receiver() {
    assert_prints(&[
        ("q.push(13); / q.push(46); / insert 28 / print", "[46, 13, 28]"),
        (
            "pq.offer(4); pq.offer(9); // two / int x = pq.remove(); / System.out.println(pq);",
            "9 / [4]",
        ),
        (
            "PriorityQueue<Integer> pq = new PriorityQueue<>(); / pq.add(2); / pq.add(1); / System.out.println(pq.poll());",
            "1",
        ),
        (
            "Queue<Integer> q = new PriorityQueue<>(Collections.reverseOrder()); / q.add(1); q.add(2); / q.peek();",
            "2",
        ),
        (
            "priority_queue<int, vector<int>, greater<int>> q; / q.push(2); q.push(1); / cout << q.top() << endl;",
            "1",
        ),
        ("h = MinHeap() / h.insert(5) / h.insert(3) / print(h.remove_min())", "3"),
    ]);
    assert_refused(&[
        ("a.push(1);\nb.push(2);", "t:2:1: `a` and `b` are two different receivers"),
        ("q.push(1);\nq.push(2O);\nq.frob(1)", "t:3:3: unknown command `frob`"),
        (
            "Queue<T> q = new PriorityQueue<>((a, b) -> b - a);\nq.add(1);",
            "cannot be read from its arguments",
        ),
    ]);
}

#[test]
fn python_runs_as_heapq_does_and_its_replies_are_not_data() {
    assert_prints(&[
        (
            "h = [2, 1, 1] / import heapq as hq / hq.heapify(h) / print('now', h) / h[0] / len(h)",
            "[1, 1, 2] / 1 / 3",
        ),
        (
            ">>> from heapq import * / >>> w = [] / >>> heappush(w, (2, 'b')) / >>> heappush(w, (float('inf'), 'a')) / >>> heappop(w) / (2, 'b') / >>> w / [(inf, 'a')]",
            "(2, b) / [(inf, a)]",
        ),
        (
            "heappush(h, 7); heappush(h, 3) / x = heappop(h) / print(x) / print(h) / heapq.heappushpop(h, 9)",
            "3 / [7] / 7",
        ),
        ("new max / heappush(h, 3) / heappush(h, 7) / heappop(h)", "7"),
    ]);
    assert_refused(&[
        ("import heapq\na = []\nheapq.heappush(b, 1)", "`a` and `b` are two different receivers"),
        ("import heapq\nfor x in [1, 2]:\n    heapq.heappush(h, x)", "does not run its loops"),
        ("import heapq\nh = [1]\nheapq.nlargest(1, h)", "does not run `nlargest(1, h)`"),
    ]);
}

#[test]
fn a_declared_list_is_built_alone_and_loaded_before_commands() {
    for list in [
        "heap = [1, 2, 3]",
        "const a = [1, 2, 3];",
        "int a[] = {1, 2, 3};",
        "new int[]{1, 2, 3}",
        "int[] a = new int[] { 1, 2, 3 };",
        "array([1, 2, 3], dtype=int64)",
        "Before: [1, 2, 3]",
        "Input: nums = [1,2,3]",
        "let v: Vec<i32> = vec![1, 2, 3];",
        "vector<int> v{1, 2, 3};",
        "List<Integer> a = new ArrayList<>(Arrays.asList(1, 2, 3));",
        "Keys: 1 2 3",
        "[1, 2, 3]",
        "1 2 3",
        "3 / 1 2 3",
        "a = [1, 2, / 3]",
        "[None, 1, 2, 3]",
        "[X, 1, 2, 3]",
        "[null, 1, 2, 3, null, null]",
        "i 0 1 2 3 / a - 1 2 3",
        "index 1 2 3 / A[i] 1 2 3",
        "Index: 1 2 3 / Value: 1 2 3",
        "0 1 2 / 1 2 3",
        "| index | 0 | 1 | 2 | 3 | / |---|---|---|---|---| / | key | | 1 | 2 | 3 |",
    ] {
        assert_prints(&[(list, "[3, 2, 1]"), (&format!("Week 3 / {list} / print"), "[1, 2, 3]")]);
    }
    assert_prints(&[
        ("new min / a = [3, 2, 1]", "[1, 2, 3]"),
        ("load new int[]{1, 2} / pop / b = [4, 5] / print", "1 / [4, 5]"),
        ("[null, V, L, null] / print", "[V, L]"),
        (
            "load [X, T, \"null\"] / print / load some None all / print",
            "[X, T, null] / [some, None, all]",
        ),
    ]);
    assert!(
        remarks("[None, 9, 7, None]")
            .contains("dropped the unused slot 0, and 1 empty slot at the end")
    );
}

#[test]
fn what_is_not_one_list_is_refused() {
    assert_refused(&[
        ("[61, 39, null, 22]", "t:1:10: `null` leaves a gap"),
        ("[V, null, L]", "leaves a gap"),
        ("64\n37 52", "ragged"),
        ("64\n37 52\n11 29 48 6", "t:3:1: these rows are ragged"),
        ("6\n4 5\n1 2 3 0", "ragged"),
        ("3\n1 5\n2 6\n3 7", "ragged"),
        ("5\n3 1 5 2 4\n2", "ragged"),
        ("3 1 5\n2", "one row or one column"),
        ("Before: [1, 2]\nAfter: [2, 1]", "the list has ended already"),
        ("Index: 1 2 3 4\nValue: 5 6", "4 indices stand over 2 values"),
        ("3\ninsert 1\npop", "did you mean `insert 3`?"),
        ("build 1..99999999", "t:1:7: a heap takes at most"),
        ("Input: a = [1, 2], b = [3]", "t:1:"),
    ]);
    assert_prints(&[("5 / 1 2 3 / 4 5", "[5, 4, 3, 1, 2]")]);
}

#[test]
fn infinity_is_a_number_among_numbers_and_a_word_among_words() {
    assert_prints(&[
        ("insert inf / insert 3 -∞ Infinity:a −inf / pop 5", "inf / Infinity:a / 3 / -∞ / -inf"),
        ("new min / insert ∞:a ∞:b / update b 4 / pop", "4:b"),
        ("insert inf / insert apple zoo / pop 3", "zoo / inf / apple"),
        ("5 / inf / 2", "[inf, 5, 2]"),
    ]);
    assert_refused(&[
        ("insert inf 3\ninsert apple", "a word among numbers"),
        ("insert inf 3 a", "a word among numbers"),
    ]);
}

#[test]
fn a_star_is_a_pop_unless_it_is_quoted() {
    assert_prints(&[
        ("P R I O * R * * / I * T", "R / R / P / O"),
        ("insert 5 3 * 4 ** / size", "5 / 4 / 3 / 0"),
        ("insert a \"*\" / print / build a \"*\" / print", "[a, *] / [a, *]"),
        ("It costs n * log n / insert 1 / pop", "1"),
    ]);
    assert_refused(&[("build a *", "could be a key or a pop")]);
}

#[test]
fn the_names_that_courses_use_work() {
    assert_prints(&[
        ("new min / offer 3 / heappush(1) / get_min / removeMin() / remove()", "1 / 1 / 3"),
        ("load 1 5 4 / percolateDown 1 / changePriority 4 9 / print", "[9, 1, 5]"),
        (
            "load 9 2 7 5 4 / MAX-HEAPIFY(A, 2) / print / HEAP-INCREASE-KEY(A, 5, 10) / HEAP-EXTRACT-MAX(A)",
            "[9, 5, 7, 2, 4] / 10",
        ),
        ("A = [3, 2, 1] / MIN-HEAPIFY(A, 1) / print", "[1, 2, 3]"),
        ("load 10 30 20 / swap(arr, 2, 3) / heapify(arr, n, 1) / print / sink(3)", "[30, 20, 10]"),
    ]);
    assert_refused(&[
        ("load 2 5 1\nsink(2)", "t:2:6: 2 could be the key 2 or the index 2"),
        ("load 2 5 1\ndelete(2)", "write @2 for the index"),
        ("load 2 5 2\nsink(2)", "`2` names 2 items"),
        ("PUT a 1 1\nextract-max", "the first in line, and not the largest"),
        ("new max\nget_min", "cannot give its smallest"),
        ("insert 1 2\ngetMin", "cannot give its smallest"),
        ("4\ninsert 1\ninsert 2\ngetMin\ngetMax", "cannot give its largest"),
        (
            "new min\nload 1 2\nMAX-HEAPIFY(A, 1)",
            "`MAX-HEAPIFY` is for a max-heap, and here is a min-heap",
        ),
    ]);
}

#[test]
fn judges_files_run_as_their_judges_run_them() {
    assert_prints(&[
        ("insert 2 / extract / end", "2"),
        ("3 / PUT a 6 / PUT b 2 / GET", "b"),
        ("addItem(007) / peek()", "7"),
        ("PUT 'tis 1 2 / PUT a\"b 1 3 / GET / GET", "'tis 1 / a\"b 1"),
    ]);
    assert_refused(&[
        ("PUT a 6\nGET", "expected an integer priority"),
        ("3\nPUT a 1 6\nPUT b 2\nGET", "t:3:"),
        ("insert 2\nend\npop", "unknown command `end`"),
    ]);
}

#[test]
fn a_semicolon_splits_only_before_a_whole_command() {
    assert_prints(&[
        ("insert 5 3; pop; insert 3,5; 2,5; print # a; pop", "5 / [3.5, 3, 2.5]"),
        ("insert a; insert b; pop", "b"),
        ("build 4 6; pop; say a; pop / size", "6 / 1"),
    ]);
    assert_refused(&[
        ("insert a; pop", "t:1:11: `pop` could be a command or one more key"),
        ("build a; top; b", "`top` could be a command or one more key"),
        (&"pop;".repeat(1001), "at most 1,000 commands"),
    ]);
}

#[test]
fn two_readings_are_refused_with_a_spelling_for_each_that_works() {
    for (script, spellings) in [
        ("insert(12, 3)", &[("12 3", "[12, 3]"), ("3:12", "[3:12]"), ("12:3", "[12:3]")][..]),
        ("insert w=2", &[("2:w", "[2:w]"), ("\"w=2\"", "[w=2]")]),
        ("insert wash:4", &[("4:wash", "[4:wash]"), ("\"wash\":4", "[wash:4]")]),
        ("insert 1 250; 3", &[("1250", "[1250]"), ("1, 250", "[250, 1]")]),
    ] {
        for (spelling, printed) in spellings {
            assert_refused(&[(script, &format!("{spelling}`"))]);
            assert_prints(&[(&format!("insert {spelling} / print"), printed)]);
        }
    }
    assert_eq!(remarks("push([12, 3])\nload 5 2 1\nsink(2)\nsink 1\nload 9 8\nswim(2)"), "");
}

#[test]
fn code_is_never_a_title_and_a_title_is_never_code() {
    for code in ["foo.bar(13);", "x = 5", "int n = read();", "while (x) {"] {
        assert_refused(&[
            (&format!("{code}\ninsert 28"), "t:1:"),
            (&format!("{code}\n3 1 5"), "t:1:"),
        ]);
    }
    for title in ["Heaps (part 2)", "Why it is O(n)", "Change priority", "Date: 2024 10"] {
        assert!(remarks(&format!("{title}\ninsert 28")).ends_with("as a title\n"), "{title}");
    }
    assert_prints(&[("offer 5 / heappop", "5")]);
}

#[test]
fn each_library_has_its_order_and_its_arguments() {
    assert_prints(&[
        (
            "var q = new PriorityQueue<int, int>(); / q.Enqueue(1, 9); / q.Enqueue(70, 2); / Console.WriteLine(\"next: \" + q.Dequeue());",
            "2:70",
        ),
        (
            "PriorityQueue<string, int> q = new(); / q.Enqueue(\"a b\", 4); / q.EnqueueDequeue(\"c\", 6); / Console.WriteLine(q.Count); / q.Peek();",
            "4:a b / 1 / 6:c",
        ),
        (
            "h := &IntHeap{5, 2, 8} / heap.Init(h) / heap.Push(h, 1) / heap.Remove(h, 1) / fmt.Printf(\"%d\", (*h)[0]) / h.Len()",
            "2 / 1 / 3",
        ),
        ("heap.Push(&h, 7) / heap.Push(&h, 3) / x := heap.Pop(&h).(int)", "3"),
        (
            "use std::collections::BinaryHeap; / let mut q = BinaryHeap::from(vec![1, 5, 2]); / assert_eq!(q.peek(), Some(&5)); / assert!(!q.is_empty());",
            "5 / false",
        ),
        (
            "let mut q: BinaryHeap<Reverse<i32>> = BinaryHeap::new(); / q.push(Reverse(4)); q.push(Reverse(2)); / println!(\"{}\", q.pop().unwrap().0);",
            "2",
        ),
        (
            "val q = PriorityQueue<Int>(reverseOrder()) / q.add(1) / q.add(6) / println(q.poll()!!)",
            "6",
        ),
        (
            "import java.util.*; / Queue<Integer> q = new PriorityQueue<>(List.of(4, 9, 2)); / assertEquals(2, q.poll());",
            "2",
        ),
        (
            "priority_queue<pair<int, int>> q; / q.push({1, 9}); q.emplace(2, 0); / q.top(); / q.empty();",
            "(2, 0) / false",
        ),
        (
            "q = PriorityQueue() / q.put((2, 'b')) / q.put((1, 'z')) / print(q.get()) / q.qsize()",
            "(1, z) / 1",
        ),
        (
            "import heapq / h = [] / heapq.heappush_max(h, 2) / heapq.heappush_max(h, 7) / assert heapq.heappop_max(h) == 7",
            "7",
        ),
        ("heappush(h, [2, 'b']) / heappush(h, [1, 'c']) / len(h)", "2"),
        ("Input: stones = [2,7,4], k = 1, target = 9", "[7, 2, 4]"),
        ("new min / enqueue(\"Zoe\", 1) / enqueue('Al', 9) / print / insert 2:x", "[1:Zoe, 9:Al]"),
        ("4 / insert 5 / insert 3 / getMin() / removeSmallest() / end", "3 / 3"),
        ("load 1 5 / fix-up @2 / isValid / insert 9..7 / size", "valid / 5"),
        ("new min / isEmpty() / getSize() / insert 2 1 / peek()", "true / 0 / 1"),
        ("isEmpty() / peek()", "true / EMPTY"),
    ]);
}

#[test]
fn code_that_cannot_be_run_is_refused_for_its_own_cause() {
    assert_refused(&[
        (
            "q.push(1);\nfor (int i = 0; i < 9; i++) q.push(i);",
            "t:2:1: heapstep reads a program's calls, and does not run its loops",
        ),
        ("q.push(1)\nif (q.size() > 2) q.pop()", "does not run its conditions"),
        ("const h = new BinaryHeap((a, b) => b - a)\nh.push(1)", "does not run a comparator"),
        (
            "priority_queue<int, vector<int>, ByCost> q;\nq.push(1);",
            "t:1:34: the order of this queue",
        ),
        ("h = Heap()\nh.push(1)", "`Heap` does not say which way up"),
        ("a = h.insert(5)\nh.decreaseKey(a, 1)", "t:2:15: `a` is a handle to a node"),
        ("3\n1 7\n2\n1 4", "a judge's opcodes"),
        ("insert 3\ngetMin 3", "its result in a log"),
        ("heappush(h, 1)\nheappop_max(h)", "both with `_max` and without it"),
        (
            "let q = BinaryHeap::new();\nq.push(1);\nq.push(Reverse(2));",
            "both with `Reverse` and without it",
        ),
        ("h = [2, 1]\nheapq.heapify(h)\nh.pop()", "does not run a list's own pop"),
    ]);
}

#[test]
fn every_value_in_a_print_is_printed_and_an_assertion_is_checked() {
    let start = "import heapq / h = [2, 4]";
    for (code, printed) in [
        ("print(f\"{h[0]} of {len(h)}\")", "2 / 2"),
        ("print(\"{}\".format(heapq.heappop(h)), end=' ')", "2"),
        ("print('top: ' + str(h[0]))", "2"),
        ("x = heapq.heappop(h) / print('Smallest:', x) / assert h == [4]", "2 / [4]"),
    ] {
        assert_prints(&[(&format!("{start} / {code}"), printed)]);
    }
    let (status, _, err) = run_with(Detail::Output, "q.add(1); assertEquals(2, q.poll());");
    assert!(status == Status::Failed && err.contains("expected `2`"), "{err}");
}

#[test]
fn what_a_program_would_work_out_is_refused_at_its_place() {
    for (code, cause) in [
        ("print(-heapq.heappop(h))", "t:2:7: heapstep does not work out `-heapq.heappop(h)`"),
        ("print(heapq.heappop(h) + h[0])", "t:2:24: heapstep does not work out `+ h[0]`"),
        ("heapq.heappop(h)[1]", "t:2:17: heapstep does not work out `[1]`"),
        ("heapq.heappush(h, x)", "t:2:19: heapstep does not work out the value of `x`"),
        ("heapq.heappush(h, '7')", "orders `7` as text"),
        ("assert heapq.heappop(h) > 3", "does not work out `> 3`"),
        (
            "[4, 1].forEach(n => h.insert(n))",
            "t:2:8: heapstep reads a program's calls, and does not run its loops",
        ),
        ("print([heapq.heappop(h) for _ in range(2)])", "does not run its loops"),
    ] {
        assert_refused(&[(&format!("import heapq\n{code}"), cause)]);
    }
    assert_refused(&[
        ("q.insert(6)\nq.pop(3)", "write `pop 3`, `delete @3` or `delete 3`"),
        ("q.insert([6, 2])", "several keys, or one that is a tuple"),
        ("Queue<Integer> q = new LinkedList<>();\nq.add(3);", "`q` is a plain list"),
        ("int[] a = {4, 9};\nswap(a, 1, 2);", "could count from 0"),
        ("expect(h.peek()).toBe(1);", "cannot check this assertion"),
        ("q = MinHeap(3)", "t:1:13:"),
        ("q = MinHeap()\na = [3, 1]", "new contents for the heap, or something else"),
    ]);
}

#[test]
fn code_chooses_the_order_from_its_own_line_on_or_is_refused() {
    assert_prints(&[
        ("minHeap.add(3); minHeap.add(1); minHeap.poll();", "1"),
        ("h = [1, 5, 3] / print(h) / heapq.heapify_max(h) / print(h)", "[1, 5, 3] / [5, 1, 3]"),
        ("h = [5, 1] / import heapq / print(h)", "[5, 1]"),
        ("insert 5 3 / clear / heappush(h, 2) / heappush(h, 1) / h", "[1, 2]"),
    ]);
    assert_refused(&[
        (
            "insert 5 3\nheappush(h, 1)",
            "t:2:1: `heappush` is for a min-heap, and here is a max-heap",
        ),
        ("new max\nminHeap.add(1)", "`minHeap` is for a min-heap"),
    ]);
}

#[test]
fn an_error_quotes_the_line_as_it_was_written() {
    assert_refused(&[
        ("load 1 2\nMAX-HEAPIFY(A, 9)", "t:2:16: there is no node @9"),
        ("load 1 2\nMAX-HEAPIFY(A, 9)", "2 | MAX-HEAPIFY(A, 9)\n"),
        ("q.push(7); q.delete(7); q.delete(7);", "t:1:34: the heap is empty"),
        ("heappush(h, 1)\nheappush(h, 'a')", "2 | heappush(h, 'a')\n"),
    ]);
}

#[test]
fn a_key_that_the_language_would_change_is_refused() {
    assert_refused(&[
        ("q.add(010)", "t:1:7: a leading zero makes this octal"),
        ("heap.Push(h, -017)", "octal"),
        ("int[] a = {010, 3};", "t:1:12: a leading zero makes this octal"),
        ("int a[] = {3,010};", "octal"),
        ("build int[] a = {010, 3}", "octal"),
        ("a = Arrays.asList(010, 3);", "octal"),
        ("a := []int{3, 010}", "octal"),
        ("vector<int> v{3, -010};", "octal"),
        ("priority_queue<int> q;\nq.push(4.7);", "cannot hold `4.7`"),
        ("priority_queue<int> q;\nq.emplace(3000000000);", "cannot hold `3000000000`"),
        ("priority_queue<unsigned int> q;\nq.push(-1);", "cannot hold `-1`"),
    ]);
    assert_prints(&[
        ("q.add(0); q.add(0.25); q.add(07) / q.poll()", "07"),
        ("priority_queue<long long> q; / q.push(3000000000); / q.top()", "3000000000"),
        ("priority_queue<long double> q; / q.push(4.7); / q.top()", "4.7"),
        ("S = {020, 010} / peek", "020"),
        ("A[1..2] = [020, 010] / peek", "020"),
        ("double[] a = {1.010, 0.5}; / peek", "1.010"),
        ("priority_queue<int> q; / new / insert 4.7 / pop", "4.7"),
    ]);
}

#[test]
fn a_block_comment_is_skipped_only_where_it_ends_its_line() {
    assert_prints(&[("/* Demo */ / insert a /* b */ / q.push(\"c\"); /* d */ / print", "[c, a]")]);
    assert_refused(&[
        ("insert a /* b */ c", "t:1:10: heapstep does not skip this `/*` comment"),
        ("q.push(/* key */ 4);", "does not skip this `/*` comment"),
        ("/*\ninsert 5\n*/\npop", "t:3:1: heapstep does not skip this `*/` comment"),
        ("\"\"\"Demo\"\"\"\nheappush(h, 3)", "does not skip this `\"\"\"` comment"),
    ]);
}
