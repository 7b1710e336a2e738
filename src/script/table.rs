//! Every command, once. Parsing, completion, hints and help all read this table.

use std::sync::LazyLock;

use super::formats::{homework, messages, students};
use super::language::{self, claimed_end, contents, form, items, node, one_item, path, text};
use super::list::ParensMean;
use super::{
    Command, Configure, Control, ExamQuestion, HelpTopic, Mutation, Query, Show, Spec, Takes,
    applications, code_blocks, presenting, symbols, trees,
};

const SETTINGS: &str = "[KIND] [min|max] [base 0|1] [arity 2..8] [fifo] [like LIBRARY]";

/// The commands under their topics and headings, in the order that help lists them.
// rustfmt would give most arguments a line of their own, which hides the rows.
#[rustfmt::skip]
pub static LANGUAGE: LazyLock<[(HelpTopic, &str, Vec<Spec>); 14]> = LazyLock::new(|| [
    (HelpTopic::Basics, "Start with these", vec![
        Spec::new("insert", "ITEM…", "appends each item and sifts it up", language::insert)
            .takes(Takes::Keys)
            .also("push add enqueue offer heappush")
            .details("A key is a number, a word or a tuple, such as 42, 3.8, P, \"two words\" or (2, \
                      wash). 7:a is key 7 with label a, and a label never affects the order."),
        Spec::new("pop", "[N]", "takes the root out; the last item sifts down", language::pop)
            .also("extract extract-max extract-min poll dequeue del-max del-min delete-max delete-min \
                   remove-max remove-min pop-max pop-min heappop remove-smallest remove-largest \
                   remove-minimum remove-maximum extract-minimum extract-maximum")
            .details("Prints each item, or EMPTY."),
        Spec::new("peek", "", "prints the root, or EMPTY", language::peek)
            .also("top get-max get-min find-max find-min peek-max peek-min get-smallest get-largest \
                   find-minimum find-maximum"),
        Spec::new("build", "ITEM…", "replaces the contents, then heapifies",
                  |s| contents(s).map(Mutation::Build).map(Command::Mutate))
            .takes(Takes::Keys)
            .also("build-heap")
            .details("A list may be pasted as it is: build A = [4, 1, 3]."),
        Spec::new("sort", "[N]", "heapsorts in place and prints the array", presenting::sort)
            .also("heapsort")
            .details("Heapifies first if needed. A max-heap sorts ascending. The heap ends empty, with the \
                      sorted array on view. sort N stops after N rounds, and the heap goes on with the \
                      rest."),
    ]),
    (HelpTopic::Basics, "Everyday commands", vec![
        Spec::new("delete", "NODE", "takes an item out; the last fills the hole", language::delete)
            .takes(Takes::Nodes)
            .also("remove")
            .details("A node is @INDEX, or a key or label that names exactly one item."),
        Spec::new("update", "NODE KEY", "changes a key, then sifts up or down", language::update)
            .takes(Takes::Nodes)
            .also("increase-key decrease-key change-key change-priority set-priority")
            .details("A node is @INDEX, or a key or label that names exactly one item. The item keeps its \
                      label."),
        Spec::new("print", "", "prints the array", |s| Ok(Command::Query(Query::Print(form(s))))),
        Spec::new("size", "", "prints the number of items", |_| Ok(Command::Query(Query::Size))),
        Spec::new("random", "N [seed S]", "inserts N keys; a seed makes them repeatable", language::random),
        Spec::new("clear", "", "empties the heap", |_| Ok(Command::Configure(Configure::Clear))),
        Spec::new("new", SETTINGS, "starts an empty heap", presenting::new)
            .takes(Takes::Settings)
            .details("KIND is binary, minmax, leftist, skew, skew whole-path, pairing, binomial, fibonacci \
                      or fibonacci append; all but binary are min-heaps unless max is said. unsorted and \
                      sorted are plain queues in an array. as NAME at the end adds a heap beside the \
                      others. What is not named takes the starting setting. With fifo the earlier of two \
                      equal keys wins; nofifo turns that off. like python, cpp, rust, java, go or dotnet \
                      gives the very array that the language's library gives; like textbook is the default. \
                      like cpp is libstdc++ and MSVC; on a Mac, C++ is like libc++, or libc++22 from that \
                      version on. like weiss follows his book in a leftist, skew or binomial heap."),
        Spec::new("set", SETTINGS, "changes a setting and keeps the items", language::set)
            .takes(Takes::Settings)
            .details("Takes the same words as new, and heapifies if the items need it. With as-is at the \
                      end, it leaves them where they are."),
    ]),
    (HelpTopic::Sifting, "Building blocks", vec![
        Spec::new("load", "ITEM…", "replaces the contents as given, heap or not", trees::load)
            .takes(Takes::Keys)
            .details("A heap of linked nodes is written as print writes it, such as 3(10 8(17 -)): a node, \
                      then its children. - is a missing child, and 18* is a marked node."),
        Spec::new("check", "[TREE]", "marks each edge that breaks heap order", trees::check)
            .also("is-valid")
            .details("With a binary tree, such as 9(7(4 -) 8), it says whether that is a binary heap, and \
                      if not whether its shape or its order fails."),
        Spec::new("heapify", "", "sifts down every parent, last first",
                  |s| Ok(Command::Mutate(Mutation::Heapify(claimed_end(s.head.text)))))
            .also("build-max-heap build-min-heap"),
        Spec::new("siftup", "NODE", "sifts one item up",
                  |s| Ok(Command::Mutate(Mutation::SiftUp(node(s)?.into()))))
            .takes(Takes::Nodes)
            .also("swim percolate-up bubble-up heapify-up trickle-up upheap fix-up"),
        Spec::new("siftdown", "NODE", "sifts one item down",
                  |s| Ok(Command::Mutate(Mutation::SiftDown(node(s)?.into(), claimed_end(s.head.text)))))
            .takes(Takes::Nodes)
            .also("sink percolate-down bubble-down heapify-down trickle-down downheap fix-down max-heapify \
                   min-heapify"),
        Spec::new("swap", "NODE NODE", "swaps any two items",
                  |s| Ok(Command::Mutate(Mutation::Swap([node(s)?, node(s)?].into()))))
            .takes(Takes::Nodes),
        Spec::new("merge", "ITEM…", "appends the items, then heapifies",
                  |s| items(s, ParensMean::Tuple).map(Mutation::Merge).map(Command::Mutate))
            .takes(Takes::Keys),
        Spec::new("replace", "ITEM", "pops, then inserts, with one sift",
                  |s| one_item(s).map(Mutation::Replace).map(Command::Mutate))
            .takes(Takes::Keys)
            .also("heapreplace"),
        Spec::new("pushpop", "ITEM", "inserts, then pops, with one sift at most",
                  |s| one_item(s).map(Mutation::PushPop).map(Command::Mutate))
            .takes(Takes::Keys)
            .also("heappushpop"),
    ]),
    (HelpTopic::Presenting, "Presenting", vec![
        Spec::new("say", "TEXT", "shows a caption until the next one", presenting::say)
            .takes(Takes::Text)
            .verbatim(),
        Spec::new("expect", "TEXT", "fails unless the last line printed is TEXT", language::expect)
            .takes(Takes::Text)
            .verbatim(),
        Spec::new("pace", "step|swap|sift|line", "sets how far one press goes",
                  |s| s.choice().map(Show::Pace).map(Command::Show))
            .details("The steps between play quickly, and PageUp returns to the stop before. Questions \
                      always stop."),
        Spec::new("present", "on|off", "locks the prompt, for a clicker",
                  |s| language::is_on(s).map(Show::Present).map(Command::Show))
            .details("Every arrow steps and letters do nothing. A colon opens the prompt for one line, and \
                      questions still take answers."),
        Spec::new("view", "tree|array|both", "shows the tree or the array alone",
                  |s| s.choice().map(Show::View).map(Command::Show))
            .details("A heap of linked nodes has no array, so its text form stands in."),
        Spec::new("highlight", "NODE…|level N|leaves|parents|subtree NODE|path NODE|off",
                  "marks nodes until the next highlight", presenting::highlight)
            .takes(Takes::Nodes)
            .details("The root is on level 0. A node named by its key or label stays marked as it moves, \
                      and @INDEX marks the slot."),
        Spec::new("look", "NODE", "brings a node of a large heap into view",
                  |s| Ok(Command::Show(Show::Look(node(s)?.into()))))
            .takes(Takes::Nodes),
        Spec::new("slide", "", "shows the lines up to end, in place of the heap", presenting::slide)
            .verbatim()
            .details("The lines are shown exactly as written. If they do not fit, PageDown scrolls before \
                      it goes on."),
        Spec::new("note", "[off]", "shows the lines up to end, beside the heap", presenting::note)
            .verbatim()
            .details("It stays until the next note, or note off. If it does not fit, Shift-arrows scroll \
                      it."),
    ]),
    (HelpTopic::Listings, "Code", vec![
        Spec::new("code", "python|java|c++|clrs|pseudo|off", "shows the running code beside the heap",
                  code_blocks::code)
            .verbatim()
            .details("Alone on its line, it takes the lines up to end as your own listing. There a closing \
                      comment such as # @swap-up ties a line to a kind of step. code line N lights a line \
                      by its number."),
        Spec::new("ran", "COMMAND", "plays a call that heapstep watch recorded", code_blocks::ran)
            .verbatim()
            .details("Its steps stand on the lines below, up to end. heapstep watch -o writes them."),
    ]),
    (HelpTopic::Looking, "Looking around a heap", vec![
        Spec::new("walk", "preorder|inorder|postorder|levels|above KEY",
                  "visits the nodes, and prints their keys", presenting::walk)
            .details("walk above lists the keys that belong above KEY, and turns back at the others. \
                      counts then says how few it looked at."),
        Spec::new("range", "NODE", "prints the keys that could stand at a node", presenting::range)
            .takes(Takes::Nodes)
            .details("75..90 includes both ends, and 80.. has no upper end."),
        Spec::new("show", "height|depth|size|positions|off", "puts a figure on each node",
                  |s| s.choice().map(Show::Annotate).map(Command::Show))
            .details("positions is a row under the array, from each label to its index."),
    ]),
    (HelpTopic::Heaps, "Several heaps", vec![
        Spec::new("use", "NAME…", "switches to a heap made by new … as NAME", presenting::use_heaps)
            .details("With several names, each command goes to each of them in turn, and their counts \
                      stand side by side. new max as low adds a heap called low. Up to four are shown \
                      together, and a plain new goes back to one. A heap that has no name is called main."),
        Spec::new("meld", "NAME|TEXT", "melds in a named heap, or one written out", trees::meld)
            .takes(Takes::Keys)
            .details("A named heap is left empty. TEXT is written as print writes it. On a heap in an \
                      array, meld is merge."),
        Spec::new("move", "FROM TO", "pops from one heap into another",
                  |s| Ok(Command::Mutate(Mutation::Move(presenting::name(s)?, presenting::name(s)?)))),
    ]),
    (HelpTopic::Applications, "What heaps are for", vec![
        Spec::new("graph", "[directed]", "takes the lines up to end as a graph's edges", applications::graph)
            .verbatim()
            .details("An edge is S A 7, or S -> A 7 if it is directed. S,A,7 and S-A: 7 and tuples are \
                      read too, and so are adjacency rows, a heading row and a judge's count line."),
        Spec::new("dijkstra", "VERTEX [lazy|all]", "finds the shortest ways from a vertex",
                  applications::dijkstra)
            .details("A vertex is inserted when it is first reached, and its key is then decreased. lazy \
                      inserts it again instead, and all starts with every vertex at ∞."),
        Spec::new("prim", "VERTEX", "grows a minimum spanning tree from a vertex", applications::prim),
        Spec::new("huffman", "SYMBOL:WEIGHT…|\"TEXT\"", "builds a Huffman code", symbols::huffman)
            .takes(Takes::Keys)
            .details("The weight may come first, and may be a fraction, as in 1/8:a. A text in quotes has \
                      its letters counted."),
    ]),
    (HelpTopic::Questions, "Questions and mistakes", vec![
        Spec::new("ask", "", "has the class predict the next command", |_| Ok(Command::Show(Show::Ask)))
            .details("Stops before each decision of the next command that sifts. Click the two nodes \
                      that swap next, or type them, or type done. PageDown reveals the answer."),
        Spec::new("quiz", "on|off", "has the class predict every decision", language::quiz)
            .details("Stops before each decision. Click the two nodes that swap next, or type them, or type done. \
                      PageDown reveals the answer."),
        Spec::new("practice", "insert|pop|build|delete|sort|meld [ITEM…] [seed S]",
                  "poses a problem for you to swap", language::practice)
            .also("practise")
            .details("Type two nodes, or click them, to swap them, and type done when the heap is in \
                      order. hint helps, retry takes back a wrong swap, PageDown shows the next move and \
                      stop leaves. A word as the seed, such as week3, gives the same problem again. At the \
                      prompt, practice alone starts a mixed set, and again goes to its next problem. \
                      practice leftist, practice min and practice binary pop keep a set to that kind, \
                      order or topic."),
        Spec::new("progress", "[clear]", "shows how your practice has gone", language::progress)
            .unknown_to_files()
            .details("For each topic it has the moves that were right first time and the misconceptions \
                      seen, and it says what to try next. It lasts until you clear it."),
        Spec::new("hand-in", "", "gives your first answers as a code to paste", |_| Ok(Control::HandIn.into()))
            .unknown_to_files()
            .details("The code says which lesson it is for, and nothing about you. Your teacher reads a \
                      class's codes with heapstep tally."),
        Spec::new("mistake",
                  "one-swap|left-child|top-down|no-sift-up|wrong-parent|skips-last|shifts-array|none",
                  "runs a wrong algorithm on purpose", language::mistake)
            .details("one-swap stops a sift after its first swap. left-child sifts down by the left child \
                      alone. top-down heapifies from the root on. no-sift-up has delete and update sift \
                      only down. wrong-parent sifts up by the other base's formula. skips-last sifts down \
                      as if the last slot were not there. shifts-array pops by moving every item left."),
        Spec::new("counterexample", "[insert|pop|build|delete|update]",
                  "loads the smallest input that the mistake breaks", language::counterexample),
    ]),
    (HelpTopic::Exams, "Exam questions and costs", vec![
        Spec::new("where", "K [of N]", "prints where the Kth best key can stand", presenting::where_is)
            .details("In a heap of this size, or of N different keys."),
        Spec::new("last-inserted", "", "prints the keys that can have come last",
                  |_| Ok(Command::Query(Query::Exam(ExamQuestion::LastInserted)))),
        Spec::new("count-heaps", "N", "prints how many heaps N keys form", presenting::count_heaps),
        Spec::new("counts", "", "prints the cost of the last command that sifted",
                  |_| Ok(Command::Query(Query::Counts))),
        Spec::new("compare", "build ITEM…", "races bottom-up building against inserting", language::compare)
            .details("Both run side by side, one comparison or swap at a time. The heap is left alone."),
        Spec::new("cost", "build|sort|insert|pop|kinds|queues [N]", "plots measured comparisons against n",
                  language::cost)
            .details("Runs the operation on the kind of heap in force, with several inputs of each size up \
                      to N. insert and pop count n of them. cost kinds is a table of all the kinds of heap, \
                      and cost queues sets a binary heap against the two plain queues."),
    ]),
    (HelpTopic::Prompt, "At the prompt", vec![
        Spec::new("open", "FILE|SAMPLE", "opens a script",
                  |s| Ok(Control::Open(Some(text(s)).filter(|name| !name.is_empty())).into()))
            .takes(Takes::FileOrSample)
            .verbatim()
            .details("In a browser, open alone lets you pick a file."),
        Spec::new("samples", "", "picks one of the built-in lessons", |_| Ok(Control::Samples.into())),
        Spec::new("reload", "", "rereads the open file and keeps the place", |_| Ok(Control::Reload.into())),
        Spec::new("save", "FILE", "writes the whole lesson as a script",
                  |s| Ok(Control::Save(path(s)?).into()))
            .takes(Takes::File)
            .verbatim(),
        Spec::new("export", "FILE", "writes .html, .svg, .png, .md, .tex or .dot",
                  |s| Ok(Control::Export(path(s)?).into()))
            .takes(Takes::File)
            .verbatim()
            .details(".svg, .png and .dot hold the step on view; the others hold the whole script."),
        Spec::new("share", "", "in a browser, gives a link to this very step", |_| Ok(Control::Share.into()))
            .details("The link holds the script, the step and any practice moves. No server sees them."),
        Spec::new("describe", "[NODE]", "reads the heap by levels, or one node",
                  |s| Ok(Control::Describe(s.optional(node)?).into()))
            .takes(Takes::Nodes),
        Spec::new("edit", "[N [TEXT]]", "corrects line N, or the line on view", language::edit)
            .takes(Takes::Text)
            .verbatim()
            .details("Without TEXT, the line goes into the prompt. The lines after it run again, and an \
                      empty line removes it."),
        Spec::new("undo", "", "takes back the last typed command or edit", |_| Ok(Control::Undo.into())),
        Spec::new("goto", "[N|WORDS]", "lists the lesson's contents, or jumps to one", |s| Ok(Control::Goto(text(s)).into()))
            .takes(Takes::Text)
            .verbatim()
            .unknown_to_files()
            .details("The contents are the slides' titles and the captions. After a jump, one step back returns, and \
                      so does resume at any time."),
        Spec::new("resume", "", "returns from a detour or a goto",
                  |_| Ok(Control::Resume.into())),
        Spec::new("speed", "[1..9]", "sets how fast steps play", language::speed),
        Spec::new("motion", "on|off", "lets keys travel, or makes them jump",
                  |s| Ok(Control::Motion(language::is_on(s)?).into())),
        Spec::new("theme", "dark|light|mono|ascii|unicode", "sets the look",
                  |s| Ok(Control::Theme(s.choice()?).into())),
        Spec::new("help", "[TOPIC|COMMAND]", "lists the topics, or explains one or a command",
                  |s| Ok(Control::Help(s.word().text.into()).into()))
            .takes(Takes::Command),
        Spec::new("quit", "", "leaves heapstep", |_| Ok(Control::Quit.into()))
            .also("exit"),
    ]),
    (HelpTopic::Judges, messages::MESSAGES.name, messages::commands()),
    (HelpTopic::Judges, students::STUDENTS.name, students::commands()),
    (HelpTopic::Judges, homework::HOMEWORK.name, homework::commands()),
]);
