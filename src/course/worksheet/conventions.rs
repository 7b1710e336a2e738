//! The conventions printed at the top of a worksheet, so that each question has only one right answer.

use itertools::chain;

use super::matters::{Matter, Matters};
use super::question::Slips;
use super::{SheetQuestion, Topic, rules};
use crate::common::named::Named;
use crate::common::text::series;
use crate::heap::array::{Library, Sink};
use crate::heap::{Kind, Operation};
use crate::scene::describe;

const FITS: &str = "stops as soon as it fits, and takes the left child on a tie";
const CLIMBS: &str = "It climbs no higher than where it started.";
const SETS_ASIDE: &str =
    "A build of an even number of keys sets the last aside, and inserts it at the end.";
const RECORDS: &str = "It does that only if the keys are all numbers with no labels.";

/// The operations that some libraries lack, each with the words that a sheet uses for it.
const OPTIONAL: [(Matter, Operation, &str); 5] = [
    (Matter::Sort, Operation::Sort, "heapsort"),
    (Matter::Delete, Operation::Delete, "delete"),
    (Matter::Change, Operation::Update, "a change of key"),
    (Matter::Replace, Operation::Replace, "putting a key in the root's place"),
    (Matter::PushPop, Operation::PushPop, "an insert and pop with one sift"),
];

/// The conventions to print for the heap of `question`, limited to those needed by the questions in `among`
/// that have the same settings. `None` for a question on a graph or a Huffman code.
pub fn of(question: &SheetQuestion, among: &[SheetQuestion]) -> Option<String> {
    if matches!(question.topic, Some(Topic::Dijkstra | Topic::Huffman))
        || matches!(question.slips, Slips::OfOtherRuns)
    {
        return None;
    }
    let settings = question.settings;
    let matters = Matters::of(among.iter().filter(|other| other.settings == settings));
    let mut sentences = vec![describe(settings.into()).to_string()];
    if settings.kind == Kind::Binary {
        let base = settings.base.name();
        sentences.insert(0, format!("Indices start at {base}, and @i is the slot with index i."));
        sentences.extend(of_library(settings.like, &matters));
    }
    sentences.extend(rules::of(settings, &matters).map(String::from));
    Some(sentences.join(" "))
}

fn of_library(library: Library, matters: &Matters) -> Vec<String> {
    let sink = |operation| library.route(operation).sink();
    let sinks = |operation| match sink(operation) {
        Some(Sink::PastEquals) => "stops only above worse keys, and takes the left child on a tie",
        Some(Sink::DiveLeft) => "goes down to a leaf, by the left child on a tie, and then back up",
        Some(Sink::DiveRight) => {
            "goes down to a leaf, by the right child on a tie, and then back up"
        }
        Some(Sink::RightOnTie) => "stops as soon as it fits, and takes the right child on a tie",
        _ => FITS,
    };
    let sinking = match (sinks(Operation::Pop), sinks(Operation::Heapify)) {
        (pop, build) if pop == build => format!("A sinking key {pop}."),
        (pop, build) if library.has(Operation::Sort) && sinks(Operation::Sort) == pop => {
            format!("In a pop or a round of heapsort the sinking key {pop}; otherwise it {build}.")
        }
        (pop, build) => format!("In a pop the sinking key {pop}; otherwise it {build}."),
    };
    let is_missing = |&(matter, operation, _): &(Matter, Operation, &str)| {
        matters.has_any(&[matter]) && !library.has(operation)
    };
    let missing = series(OPTIONAL.into_iter().filter(is_missing).map(|(.., name)| name), "and");
    let fallback = (!missing.is_empty())
        .then(|| format!("For {missing}, which the library lacks, a key {FITS}."));
    let starts_low = matters.has_any(&[Matter::Build, Matter::SiftDown]);
    let dives = matches!(sink(Operation::Heapify), Some(Sink::DiveLeft | Sink::DiveRight));
    let sets_aside = matters.has_any(&[Matter::Build]) && library == Library::LibCpp22;
    let of_builds = [
        (starts_low && dives, CLIMBS),
        (sets_aside, SETS_ASIDE),
        (sets_aside && matters.has_records, RECORDS),
    ];
    let of_builds = of_builds.into_iter().filter(|it| it.0).map(|it| it.1.into());
    chain!([sinking], of_builds, fallback).collect()
}
