//! The libraries whose code can be pasted. A new language is a row here.

use crate::common::direction::Direction::{self, Max, Min};
use crate::common::settings::{Base, Changes};
use crate::heap::array::Library;

#[derive(Debug)]
pub struct CodeLibrary {
    pub language: &'static str,
    pub like: Library,
    /// The library's heap classes, each with its default order.
    pub classes: &'static [(&'static str, Direction)],
    /// The constructor syntax, which tells apart classes of the same name in different languages.
    pub construction: Construction,
    /// The command that receives a list passed to the constructor.
    pub fills: Option<&'static str>,
    /// Whether a number passed to the constructor is a capacity, and not a key.
    pub takes_capacity: bool,
    pub reverser: Option<Reverser>,
    /// The module whose functions take the heap as first argument. `None` if the heap has methods instead.
    pub module: Option<&'static str>,
    /// The methods with special handling. Any other method's name is looked up in the table of commands.
    pub methods: &'static [LibraryMethod],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    Any,
    /// The constructor has `new`, or a type in angle brackets.
    Typed,
    /// The constructor has two types in angle brackets: the element's and the priority's.
    TwoTypes,
    /// The constructor lists its items in braces.
    Braced,
}

/// The word that reverses a library's order. The variant says where it is written.
#[derive(Clone, Copy, Debug)]
pub enum Reverser {
    /// A comparator passed to the constructor, such as `greater`.
    Comparator(&'static str),
    /// A wrapper around each item, such as `Reverse`.
    Wrapper(&'static str),
    /// A suffix on each function's name, such as `_max`.
    Suffix(&'static str),
}

impl Reverser {
    pub fn word(self) -> &'static str {
        let (Self::Comparator(word) | Self::Wrapper(word) | Self::Suffix(word)) = self;
        word
    }
}

#[derive(Debug)]
pub struct LibraryMethod {
    pub name: &'static str,
    pub command: &'static str,
    pub takes: Arguments,
    /// Whether a call of this method identifies the library by itself, with no constructor or module name.
    pub is_telling: bool,
}

/// What a library call's arguments mean, not counting the heap itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    Nothing,
    Item,
    Index,
    ElementAndPriority,
    /// Two arguments that together make one tuple key.
    Pair,
}

impl Arguments {
    pub fn count(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::Item | Self::Index => 1,
            Self::ElementAndPriority | Self::Pair => 2,
        }
    }
}

const fn method(name: &'static str, command: &'static str, takes: Arguments) -> LibraryMethod {
    LibraryMethod { name, command, takes, is_telling: false }
}

const fn telling(name: &'static str, command: &'static str, takes: Arguments) -> LibraryMethod {
    LibraryMethod { name, command, takes, is_telling: true }
}

const PLAIN: CodeLibrary = CodeLibrary {
    language: "",
    like: Library::Textbook,
    classes: &[],
    construction: Construction::Any,
    fills: None,
    takes_capacity: false,
    reverser: None,
    module: None,
    methods: &[],
};

/// The known libraries. Order matters, since a constructor belongs to the first row that matches it.
pub static LIBRARIES: [CodeLibrary; 8] = [
    CodeLibrary {
        language: "Python",
        like: Library::Python,
        reverser: Some(Reverser::Suffix("_max")),
        module: Some("heapq"),
        methods: &[
            telling("heappush", "insert", Arguments::Item),
            telling("heappop", "pop", Arguments::Nothing),
            method("heapify", "heapify", Arguments::Nothing),
            telling("heapreplace", "replace", Arguments::Item),
            telling("heappushpop", "pushpop", Arguments::Item),
        ],
        ..PLAIN
    },
    CodeLibrary {
        language: "Go",
        like: Library::Go,
        classes: &[("IntHeap", Min), ("MinHeap", Min), ("MaxHeap", Max)],
        construction: Construction::Braced,
        fills: Some("load"),
        module: Some("heap"),
        methods: &[
            method("Init", "heapify", Arguments::Nothing),
            method("Push", "insert", Arguments::Item),
            method("Pop", "pop", Arguments::Nothing),
            method("Remove", "delete", Arguments::Index),
        ],
        ..PLAIN
    },
    CodeLibrary {
        language: "C#",
        like: Library::Dotnet,
        takes_capacity: true,
        classes: &[("PriorityQueue", Min)],
        construction: Construction::TwoTypes,
        methods: &[
            telling("Enqueue", "insert", Arguments::ElementAndPriority),
            telling("EnqueueDequeue", "pushpop", Arguments::ElementAndPriority),
            telling("DequeueEnqueue", "replace", Arguments::ElementAndPriority),
        ],
        ..PLAIN
    },
    CodeLibrary {
        language: "Java or Kotlin",
        like: Library::Java,
        takes_capacity: true,
        classes: &[("PriorityQueue", Min)],
        construction: Construction::Typed,
        fills: Some("build"),
        reverser: Some(Reverser::Comparator("reverseOrder")),
        methods: &[method("remove", "delete", Arguments::Item)],
        ..PLAIN
    },
    CodeLibrary {
        language: "Python",
        like: Library::Python,
        classes: &[("PriorityQueue", Min)],
        methods: &[
            method("put", "insert", Arguments::Item),
            method("get", "pop", Arguments::Nothing),
            method("qsize", "size", Arguments::Nothing),
        ],
        ..PLAIN
    },
    CodeLibrary {
        language: "C++",
        like: Library::Cpp,
        classes: &[("priority_queue", Max)],
        reverser: Some(Reverser::Comparator("greater")),
        methods: &[
            method("emplace", "insert", Arguments::Item),
            method("emplace", "insert", Arguments::Pair),
        ],
        ..PLAIN
    },
    CodeLibrary {
        language: "Rust",
        like: Library::Rust,
        takes_capacity: true,
        classes: &[("BinaryHeap", Max)],
        construction: Construction::Typed,
        fills: Some("build"),
        reverser: Some(Reverser::Wrapper("Reverse")),
        methods: &[method("push", "insert", Arguments::Item)],
        ..PLAIN
    },
    // A heap class written for a course. Its name gives the order, and no library's behaviour is implied.
    CodeLibrary {
        classes: &[
            ("MinHeap", Min),
            ("MinPQ", Min),
            ("MinPriorityQueue", Min),
            ("MaxHeap", Max),
            ("MaxPQ", Max),
            ("MaxPriorityQueue", Max),
        ],
        ..PLAIN
    },
];

/// Method names that any class may use for a command, besides the command's own names.
pub const OTHER_NAMES: [(&str, &[&str]); 3] = [
    ("size", &["size", "len", "length", "getSize", "count"]),
    ("print", &["toString", "toArray", "display"]),
    ("isEmpty()", &["empty"]),
];

impl CodeLibrary {
    /// Whether the library works on an ordinary list, as `heapq` does, and has no heap class.
    pub fn works_on_lists(&self) -> bool {
        self.classes.is_empty()
    }

    /// Whether the library's heap is min or max: its default order, or the opposite if `is_reversed`.
    fn order(&self, is_reversed: bool) -> Direction {
        let order = self.classes.first().map_or(Min, |&(_, order)| order);
        if is_reversed { order.opposite() } else { order }
    }

    /// The heap's order and arity for pasted calls such as `heappush`, where no constructor has set them.
    pub fn assumed(&self, is_reversed: bool) -> Changes {
        let settings = self.settings(self.order(is_reversed));
        Changes { arity: self.like.arity(), fifo: Some(false), ..settings }
    }

    pub fn settings(&self, order: Direction) -> Changes {
        let like = Some(self.like).filter(|&like| like != Library::Textbook);
        Changes {
            direction: Some(order),
            base: like.map(|_| Base::Zero),
            like,
            ..Changes::default()
        }
    }
}
