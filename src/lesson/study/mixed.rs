//! Picks the next problem in a mixed set, an endless series of practice problems. The choice depends only on
//! the seed and on which problems the student got wrong. Links store only those, so new rules break old links.

use std::collections::VecDeque;

use super::{Practice, pose_as, require_heap};
use crate::common::direction::Direction;
use crate::common::settings::{Changes, Settings};
use crate::heap::{Kind, Operation};
use crate::script::{Assignment, Mix, Result, ScriptError};

/// How many problems are posed at each heap size before the size goes up.
const PROBLEMS_A_SIZE: usize = 3;

type Exercise = (Operation, Direction);

/// The operations that a practice series cycles through. Their number is odd, so that as min-heaps and
/// max-heaps alternate, each operation comes up with both.
pub fn topics(kind: Kind) -> [Operation; 5] {
    use Operation::{Delete, Heapify, Insert, Meld, Pop, Sort};
    [Insert, Pop, Heapify, Delete, if kind == Kind::Binary { Sort } else { Meld }]
}

/// Creates the next problem of a practice series. `went_wrong` has one entry for each earlier problem.
pub fn pose(mix: &Mix, went_wrong: &[bool], on_view: Settings) -> Result<Box<dyn Practice>> {
    let changes = Changes { kind: mix.kind, direction: mix.direction, ..Changes::default() };
    let settings = on_view.with(changes).map_err(|it| ScriptError::new(it.to_string()))?;
    require_heap(settings)?;
    let (operation, direction) = exercise(mix, went_wrong, settings);
    let number = went_wrong.len() + 1;
    let assignment = Assignment {
        operation,
        items: Vec::new(),
        seed: mix.seed.as_ref().map(|seed| seed.of(&number.to_string())),
        len: Some(len(operation, settings.kind, went_wrong.len() / PROBLEMS_A_SIZE)),
    };
    pose_as(format!("{mix}, problem {number}"), &assignment, Settings { direction, ..settings })
}

/// An exercise that went wrong is repeated after one other problem. Two repeats never follow each other, so a
/// student who gets everything wrong still meets every topic.
fn exercise(mix: &Mix, went_wrong: &[bool], settings: Settings) -> Exercise {
    let topics = topics(settings.kind);
    let orders = [settings.direction, settings.direction.opposite()];
    let in_turn = |nth: usize| {
        (mix.topic.unwrap_or(topics[nth % topics.len()]), mix.direction.unwrap_or(orders[nth % 2]))
    };
    let (mut current, mut turn, mut is_return) = (in_turn(0), 0, false);
    let mut owed = VecDeque::new();
    for &is_wrong in went_wrong {
        let due = if is_return { None } else { owed.pop_front() };
        if is_wrong && !owed.contains(&current) {
            owed.push_back(current);
        }
        is_return = due.is_some();
        turn += usize::from(!is_return);
        current = due.unwrap_or(in_turn(turn));
    }
    current
}

/// The number of keys in a problem, after the heaps have grown `growth` times.
fn len(operation: Operation, kind: Kind, growth: usize) -> usize {
    let lens = match operation {
        // A Fibonacci heap with fewer keys has no tree that is deep enough for a cut.
        _ if kind.is_lazy() => [11, 12, 13, 14, 15],
        _ if kind != Kind::Binary => [7, 8, 10, 11, 13],
        Operation::Sort => [4, 5, 5, 6, 7],
        Operation::Heapify | Operation::Meld => [6, 7, 9, 10, 12],
        _ => [7, 9, 11, 13, 15],
    };
    lens[growth.min(lens.len() - 1)]
}
