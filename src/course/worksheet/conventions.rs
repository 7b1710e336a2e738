//! What a sheet says at its top, so that each question has one right answer.

use itertools::Itertools;
use strum::VariantArray;

use super::Topic;
use crate::common::named::Named;
use crate::common::settings::Settings;
use crate::common::text::series;
use crate::heap::array::{Library, Sink};
use crate::heap::{Kind, Operation};
use crate::scene::describe;

const TEXT_FORM: &str =
    "In text, a node is followed by its children in parentheses, with - for a missing one.";

const SETS_ASIDE: &str =
    " A build of an even number of keys sets the last aside, and inserts it at the end.";
const WEISS_TIES: &str = "Equal keys go as they do in his code.";

pub fn of(settings: Settings, topics: &[Topic]) -> String {
    if settings.kind != Kind::Binary {
        let rules = settings.descriptor().conventions.iter().copied();
        let rules = rules.chain((settings.like == Library::Weiss).then_some(WEISS_TIES));
        let rules = rules.chain(settings.kind.is_forest().then_some(TEXT_FORM)).join(" ");
        return format!("{} {rules}", describe(settings.into()));
    }
    let library = settings.like;
    let sinks = |operation| match library.route(operation).sink() {
        Some(Sink::PastEquals) => "stops only above worse keys, and takes the left child on a tie",
        Some(Sink::DiveLeft) => "goes down to a leaf, by the left child on a tie, and then back up",
        Some(Sink::DiveRight) => {
            "goes down to a leaf, by the right child on a tie, and then back up"
        }
        Some(Sink::RightOnTie) => "stops as soon as it fits, and takes the right child on a tie",
        _ => "stops as soon as it fits, and takes the left child on a tie",
    };
    let sinking = match (sinks(Operation::Pop), sinks(Operation::Heapify)) {
        (pop, build) if pop == build => format!("A sinking key {pop}."),
        (pop, build) if library.has(Operation::Sort) && sinks(Operation::Sort) == pop => {
            format!("In a pop or a round of heapsort the sinking key {pop}; otherwise it {build}.")
        }
        (pop, build) => format!("In a pop the sinking key {pop}; otherwise it {build}."),
    };
    let is_missing = |topic: &&Topic| {
        topics.contains(topic) && topic.operation().is_some_and(|it| !library.has(it))
    };
    let missing =
        series(Topic::VARIANTS.iter().filter(is_missing).copied().map(Named::name), "and");
    let fallback = if missing.is_empty() {
        missing
    } else {
        format!(" For {missing}, which the library lacks, a key stops as soon as it fits.")
    };
    let aside = if library == Library::LibCpp22 { SETS_ASIDE } else { "" };
    let indices =
        format!("Indices start at {}, and @i is the slot with index i.", settings.base.name());
    format!("{indices} {} {sinking}{aside}{fallback}", describe(settings.into()))
}
