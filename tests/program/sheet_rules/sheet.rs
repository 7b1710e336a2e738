//! Makes a sheet, and reads from it what a student sees.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::{fmt, fs};

use itertools::Itertools;

use crate::common::handouts::{folder_with, heapstep};

const LISTED: &str = "Keys that are listed for a meld are inserted one by one, from the left.";
const KEEPS_ARRIVAL: &str = "A changed key keeps its time of arrival.";
const ARRIVE_LAST: &str =
    "Melded keys arrive last, from the left, and each node before its children.";

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: i32,
    /// With its colon, if it has one.
    pub label: String,
}

impl Item {
    fn read(word: &str) -> Option<Self> {
        let (key, label) = word.split_at(word.find(':').unwrap_or(word.len()));
        Some(Self { key: key.parse().ok()?, label: label.into() })
    }

    fn all_in(text: &str) -> Vec<Self> {
        text.split([' ', ',', '|', '.']).filter_map(Self::read).collect()
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.key, self.label)
    }
}

pub enum Step {
    Insert(Item),
    Build(Vec<Item>),
    Heapify,
    Pop,
    /// The end of a min-max heap that is not at its root.
    PopFarEnd,
    Delete(Item),
    Change(Item, i32),
    Replace(Item),
    PushPop(Item),
    Append(Vec<Item>),
    Meld,
    Sort,
    SiftDown(Item),
}

pub struct Question {
    /// The paragraph at the top of its sheet.
    pub rules: String,
    pub text: String,
    pub answer: String,
    pub working: String,
    pub is_max: bool,
    /// The items from the earliest to the latest, where that settles ties.
    arrivals: RefCell<Option<Vec<String>>>,
    /// The rules that the solver has used.
    pub used: RefCell<BTreeSet<&'static str>>,
}

pub fn questions(flags: &str, script: &str) -> Vec<Question> {
    let folder = folder_with(script);
    heapstep(&folder, &format!("worksheet {flags} -o sheet.md --answers key.csv"));
    let sheet = fs::read_to_string(folder.path().join("sheet.md")).unwrap();
    let mut key = csv::Reader::from_path(folder.path().join("key.csv")).unwrap();
    let row = key.records().next().unwrap().unwrap();
    let cells = row.iter().skip(3).collect_vec();
    let (answers, workings) = cells.split_at(cells.len() / 2);
    let mut parts = sheet.split("\n## Question ");
    let rules = parts.next().unwrap().trim().lines().skip(3).join(" ").replace('\\', "");
    let question = |(text, (answer, working)): (&str, (&&str, &&str))| Question {
        is_max: rules.contains("max-heap") || rules.contains("max-min heap"),
        rules: rules.clone(),
        text: text.split_once("\n\n").unwrap().1.into(),
        answer: (*answer).into(),
        working: (*working).into(),
        arrivals: RefCell::new(rules.contains("the earlier arrival").then(Vec::new)),
        used: RefCell::default(),
    };
    let questions = parts.zip_eq(answers.iter().zip(workings)).map(question).collect_vec();
    for question in &questions {
        let order = question.task().split_once("They arrived in this order: ");
        let order = order.map_or("", |(_, rest)| rest.split('.').next().unwrap());
        for item in Item::all_in(order) {
            question.arrive(&item);
        }
    }
    questions
}

impl Question {
    /// Notes that the next step of the solver rests on these words, which the sheet must then hold.
    pub fn by(&self, rule: &'static str) {
        self.used.borrow_mut().insert(rule);
    }

    /// For words that only some variants print.
    pub fn says(&self, rule: &'static str) -> bool {
        let is_printed = self.prints(rule);
        if is_printed {
            self.by(rule);
        }
        is_printed
    }

    pub fn prints(&self, words: &str) -> bool {
        self.rules.contains(words) || self.task().contains(words)
    }

    pub fn task(&self) -> &str {
        self.text.lines().next().unwrap()
    }

    pub fn arrive(&self, item: &Item) {
        self.arrivals.borrow_mut().iter_mut().for_each(|all| all.push(item.label.clone()));
    }

    /// Whether the one belongs strictly above the other.
    pub fn beats(&self, one: &Item, other: &Item) -> bool {
        match &*self.arrivals.borrow() {
            Some(all) if one.key == other.key => {
                for (word, rule) in [("change", KEEPS_ARRIVAL), ("other heap", ARRIVE_LAST)] {
                    if self.task().contains(word) {
                        self.by(rule);
                    }
                }
                let arrival = |item: &Item| all.iter().position(|label| *label == item.label);
                arrival(one) < arrival(other)
            }
            _ if self.is_max => one.key > other.key,
            _ => one.key < other.key,
        }
    }

    /// Notes that `rule` decides between the two, if they are equal.
    pub fn on_a_tie(&self, rule: &'static str, one: &Item, other: &Item) {
        if one.key == other.key && self.arrivals.borrow().is_none() {
            self.by(rule);
        }
    }

    /// Whether the one wins, given that `rule` lets it win a tie.
    pub fn wins_by(&self, rule: &'static str, one: &Item, other: &Item) -> bool {
        self.on_a_tie(rule, one, other);
        !self.beats(other, one)
    }

    pub fn steps(&self) -> Vec<Step> {
        let task = self.task().split(". ").next().unwrap().to_lowercase();
        let task = task.strip_prefix("in ").map_or(&*task, |it| it.split_once(", ").unwrap().1);
        task.split(", then ").flat_map(|clause| self.steps_of(clause)).collect()
    }

    fn steps_of(&self, clause: &str) -> Vec<Step> {
        let items = Item::all_in(clause);
        let first = || items[0].clone();
        let step = match clause.split([' ', ',']).next().unwrap() {
            "insert" if clause.contains("and pop") => Step::PushPop(first()),
            "insert" => return items.into_iter().map(Step::Insert).collect(),
            "build" => Step::Build(items),
            "meld" if items.is_empty() => Step::Meld,
            "meld" => {
                self.by(LISTED);
                return items.into_iter().map(Step::Insert).collect();
            }
            "append" => Step::Append(items),
            "put" => Step::Replace(first()),
            "sift" => Step::SiftDown(first()),
            "make" => Step::Heapify,
            "pop-max" if !self.is_max => Step::PopFarEnd,
            "pop-min" if self.is_max => Step::PopFarEnd,
            "pop" if clause.contains(if self.is_max { "smallest" } else { "largest" }) => {
                Step::PopFarEnd
            }
            "pop" | "pop-min" | "pop-max" => Step::Pop,
            "delete" => Step::Delete(first()),
            "change" => Step::Change(first(), items[1].key),
            "heapsort" => Step::Sort,
            _ => panic!("cannot read `{clause}`"),
        };
        vec![step]
    }

    /// The lines of the picture that has this caption.
    pub fn picture(&self, caption: &str) -> Vec<&str> {
        let after = self.text.split_once(&format!("{caption}\n\n```text\n"));
        after.map_or("", |(_, rest)| rest.split("```").next().unwrap()).lines().collect()
    }

    /// The given array, which is empty if only blanks are drawn.
    pub fn array(&self) -> Vec<Item> {
        let row = self.text.lines().filter(|line| line.starts_with("| ")).nth(2);
        Item::all_in(row.unwrap_or(""))
    }
}

/// The items of one row of a picture, each with the column of its middle.
pub fn circles(row: &str) -> Vec<(usize, Item)> {
    let ends = row.match_indices('(').zip(row.match_indices(')'));
    let circle = |((from, _), (to, _)): ((usize, _), (usize, _))| {
        (from.midpoint(to), Item::read(row[from + 1..to].trim()).unwrap())
    };
    ends.map(circle).collect()
}

/// The depth, the item and the mark of one line of an outline.
pub fn outline_entry(line: &str) -> (usize, Item, bool) {
    let indent = line.find(|it: char| it.is_ascii_digit()).unwrap();
    (indent / 3, Item::read(&line[indent..].replace('*', "")).unwrap(), line.contains('*'))
}
