//! The classes and methods in a student's file, and matching them to the names that courses give heap methods.

use itertools::Itertools;
use serde::Deserialize;

use crate::common::direction::Direction;
use crate::common::named::{Named, letters};
use crate::course::grade::call::Crash;
use crate::course::grade::inputs::MOST_ITEMS;

// Method names for each operation, likeliest first, without case or underscores. `#` is `min` or `max`.
pub const INSERT: &str = "insert add push enqueue offer put heappush pushheap insertheap insertkey heapinsert #heapinsert \
    insertelement insertnode insertitem insertvalue addelement additem addnode";
pub const POP: &str = "extract# del# delete# remove# pop# dequeue# poll# heapextract# retrieve# \
    take# extract#imum remove#imum delete#imum removesmallest removelargest \
    extractsmallest extractlargest pop poll dequeue removeitem \
    remove extract heappop popheap delete extractroot removeroot deleteroot extracttop removetop removefirst take \
    get";
pub const PEEK: &str = "peek top get# find# peek# get#imum find#imum # #imum getsmallest getlargest \
    #val #value get#value get#key #key peekitem peekheap peak peakheap gettop front";
pub const SIZE: &str = "size getsize len length count getlength getcount heapsize getheapsize";
pub const IS_EMPTY: &str = "isempty empty";
pub const BUILD: &str = "buildheap build build#heap heapify makeheap fromlist fromarray createheap";
pub const DELETE: &str = "delete remove deletekey deleteat removeat deletenode deleteelement removeelement removevalue deletevalue";
pub const CHANGE: &str =
    "changepriority updatepriority changekey updatekey setpriority update change";
pub const DECREASE: &str = "decreasekey heapdecreasekey decreasevalue decreasepriority decrease";
pub const INCREASE: &str = "increasekey heapincreasekey increasevalue increasepriority increase";
const GETTERS: &str = "getheap getarray getbackingarray getlist getdata getitems getelements toarray tolist \
    asarray aslist";

pub const NEW: &str = "<new>";

#[derive(Deserialize)]
pub struct ClassOutline {
    pub classes: Vec<DeclaredName>,
    /// The functions that are outside the heap classes.
    pub functions: Methods,
    /// The types, besides numbers, that the Python driver can wrap a key in. Java uses parameter types instead.
    #[serde(default)]
    pub item_kinds: Vec<String>,
    /// The exceptions raised by top-level statements while the file was loaded.
    #[serde(default)]
    pub failures: Vec<Crash>,
}

#[derive(Clone, Deserialize)]
pub struct DeclaredName {
    pub name: String,
    /// Whether the class is abstract, or another class extends it.
    pub is_base: bool,
    /// Whether the class is declared in another file.
    pub is_imported: bool,
    pub methods: Methods,
}

#[derive(Clone, Deserialize)]
pub struct Methods(Vec<Signature>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
struct Parameter {
    name: String,
    takes: Parameters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Parameters {
    Number,
    List,
    Order,
    /// An untyped parameter, as in Python.
    Any,
    /// A string, or an object that can be constructed from a number.
    Item,
    /// An object of one of the student's classes that cannot be constructed from a number.
    Helper,
    #[default]
    Other,
}

/// A method or constructor, and the kinds of argument to call it with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Signature {
    pub name: String,
    /// The kinds of argument to pass. The driver does not report these: `Methods::taking` fills them in.
    #[serde(skip)]
    pub takes: &'static [Parameters],
    pub is_public: bool,
    /// Whether the method clearly returns no value, though it may print one.
    pub is_mute: bool,
    /// Whether the method's body is only a placeholder, such as `pass`.
    #[serde(default)]
    pub is_unwritten: bool,
    parameters: Vec<Parameter>,
}

impl Signature {
    /// The method's name without its class or module.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether the method's name contains `word`, ignoring case and underscores.
    pub fn says(&self, word: &str) -> bool {
        letters(self.short_name()).contains(word)
    }

    /// Whether parameter `nth` has one of `words` in its name. A one-letter word must be the whole name.
    pub fn calls_parameter(&self, nth: usize, words: &str) -> bool {
        self.parameters.get(nth).is_some_and(|parameter| parameter.says(words))
    }

    pub fn takes_objects(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.takes == Parameters::Item)
    }

    /// The arguments for a constructor or a build. With `is_padded`, the list starts with a placeholder.
    pub fn arguments(&self, number: usize, list: &[i64], is_padded: bool) -> Vec<String> {
        let slots =
            is_padded.then(|| "null".into()).into_iter().chain(list.iter().map(i64::to_string));
        let argument = |takes: &Parameters| match takes {
            Parameters::List => format!("[{}]", slots.clone().format(", ")),
            Parameters::Order => "<".into(),
            Parameters::Helper => "?".into(),
            _ => number.to_string(),
        };
        self.takes.iter().map(argument).collect()
    }
}

/// The capacity passed to a student's constructor, which is more than any test input needs.
pub const CAPACITY: usize = 2 * MOST_ITEMS;
/// A capacity small enough that a growable heap must grow several times in the longer test inputs.
pub const SMALL_CAPACITY: usize = 8;

/// A class's name without its package, and without the class that it is inside.
pub fn short_name(class: &str) -> &str {
    class.rsplit(['.', '$']).next().unwrap_or_default()
}

impl DeclaredName {
    pub fn short_name(&self) -> &str {
        short_name(&self.name)
    }

    /// Min or max, if the class's name says which. `MinHeap` does, but `MinMaxHeap` and `Admin` do not.
    pub fn named_order(&self) -> Option<Direction> {
        let name = letters(self.short_name());
        let says = |order: &Direction| {
            let ends = ["heap", "binary", "bin", "p", "queue", "array"];
            ends.iter().any(|end| name.contains(&format!("{}{end}", order.name())))
                || name.ends_with(&format!("heap{}", order.name()))
        };
        let is_alone = |order: &Direction| !name.contains(order.opposite().name());
        [Direction::Min, Direction::Max].into_iter().filter(says).find(is_alone)
    }
}

impl Methods {
    /// The ways of calling the methods that have one of these names, the likeliest first.
    pub fn forms(
        &self,
        names: &str,
        order: Option<Direction>,
        shapes: &[&'static [Parameters]],
    ) -> Vec<Signature> {
        let orders =
            order.map_or([Direction::Min, Direction::Max], |order| [order, order.opposite()]);
        let names = names
            .split(' ')
            .flat_map(|name| orders.map(|order| letters(&name.replace('#', order.name()))));
        let mut forms = Vec::new();
        for (name, &takes) in names.dedup().cartesian_product(shapes) {
            let fitting = self.taking(takes).filter(|form| letters(form.short_name()) == name);
            // Prefer the shortest name, so that `pop` is called and not `_pop`.
            forms.extend(fitting.min_by_key(|form| form.name.len()));
        }
        forms
    }

    /// The methods that accept arguments of these kinds.
    pub fn taking(&self, takes: &'static [Parameters]) -> impl Iterator<Item = Signature> {
        let fits = move |method: &&Signature| {
            method.parameters.len() == takes.len()
                && method
                    .parameters
                    .iter()
                    .zip(takes)
                    .all(|(parameter, &takes)| parameter.can_take(takes))
        };
        self.0.iter().filter(fits).map(move |method| Signature { takes, ..method.clone() })
    }

    pub fn has_constructor(&self) -> bool {
        self.0.iter().any(|method| method.name == NEW)
    }

    pub fn constructors(&self) -> Vec<Signature> {
        use Parameters::{Helper, List, Number, Order};
        let shapes: &[&[Parameters]] = &[
            &[],
            &[Number],
            &[List],
            &[Order],
            &[Number, Order],
            &[Order, Number],
            &[Helper],
            &[Number, Helper],
            &[Helper, Number],
        ];
        self.forms(NEW, None, shapes)
    }

    /// The methods that may return the heap's array, spelled as in a driver request: `toArray()`.
    pub fn getters(&self, given: Option<&str>) -> Vec<String> {
        let getters = self.forms(given.unwrap_or(GETTERS), None, &[&[]]);
        getters.into_iter().map(|getter| getter.name + "()").collect()
    }

    /// The names of the public methods, except standard ones such as `toString` and `__len__`.
    pub fn public_names(&self) -> impl Iterator<Item = &str> {
        let public =
            self.0.iter().filter(|method| method.is_public).map(|method| method.name.as_str());
        let usual = [NEW, "main", "toString", "equals", "hashCode", "iterator", "__len__"];
        public.filter(move |name| !usual.contains(name)).unique()
    }

    pub fn mark_unwritten(&mut self, is_unwritten: impl Fn(&str) -> bool) {
        for method in &mut self.0 {
            method.is_unwritten |= is_unwritten(short_name(&method.name));
        }
    }

    pub fn names(&self) -> String {
        self.0
            .iter()
            .map(|method| &method.name)
            .filter(|name| *name != NEW)
            .unique()
            .take(20)
            .join(", ")
    }
}

impl Parameter {
    fn says(&self, words: &str) -> bool {
        let name = self.name.to_lowercase();
        words
            .split(' ')
            .any(|word| if word.len() == 1 { name == word } else { name.contains(word) })
    }

    /// Whether the parameter accepts this kind of argument. An untyped one is judged by its name.
    fn can_take(&self, takes: Parameters) -> bool {
        use Parameters::{Any, Helper, Item, List, Number};
        let is_number = self.says("size capacity limit length index i n");
        match (self.takes, takes) {
            (Any, Number) => is_number || !self.says("list arr items values elements iterable"),
            (Any, List | Helper) => !is_number,
            (Item, Number | Helper) => true,
            (declared, _) => declared == takes,
        }
    }
}
