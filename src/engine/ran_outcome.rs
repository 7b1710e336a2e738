//! Whether a recorded call kept and returned the right keys. Heap order is checked by `Heap`, not here.

use crate::common::direction::Direction;
use crate::common::item::{Item, Key};
use crate::script::{Command, Mutation, Query, RecordedCall, Target, parse_line};

/// The text of the item that stands for a slot with no key in it.
pub const EMPTY_SLOT: &str = "null";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RanOutcome {
    /// The array holds the keys that it should, and the call returned the right key.
    Sound,
    /// The recording of the call never shows an array, so nothing can be checked.
    Unseen,
    /// A pop or a peek should have given this key.
    WrongKey(i64),
    /// At least one of `lost` and `gained` is non-empty.
    KeysChanged { lost: Vec<i64>, gained: Vec<i64> },
}

impl RanOutcome {
    /// Checks a recorded call's keys. `before` is the array that the call started from.
    pub fn of(call: &RecordedCall, before: &[Item], order: Direction) -> Self {
        let Some(end) =
            call.steps.last().filter(|_| call.steps.iter().any(|step| !step.array.is_empty()))
        else {
            return Self::Unseen;
        };
        let mut keys = whole_keys(before);
        let best =
            if order == Direction::Min { keys.iter().min() } else { keys.iter().max() }.copied();
        let Ok(command) = parse_line(&call.command) else { return Self::Sound };
        let taken = match &command {
            Command::Mutate(Mutation::Pop { .. }) | Command::Query(Query::Peek(..)) => {
                if let Some(best) = best.filter(|best| end.output != Some(best.to_string())) {
                    return Self::WrongKey(best);
                }
                best.filter(|_| matches!(command, Command::Mutate(_)))
            }
            Command::Mutate(Mutation::Delete(node) | Mutation::Update(node, ..)) => {
                match &node.target {
                    Target::Name(item) => whole_keys(std::slice::from_ref(item)).pop(),
                    Target::Index(_) | Target::Id(_) => return Self::Sound,
                }
            }
            Command::Mutate(Mutation::Build(_)) => {
                keys.clear();
                None
            }
            Command::Mutate(Mutation::Insert(_)) | Command::Query(_) => None,
            // Other commands are not judged. A sort, for example, may leave its keys anywhere.
            _ => return Self::Sound,
        };
        remove(&mut keys, taken);
        keys.extend(whole_keys(command.items()));
        let held = end.array[..end.size].iter().flatten().copied();
        let gained: Vec<i64> = held.filter(|&key| !remove(&mut keys, Some(key))).collect();
        if keys.is_empty() && gained.is_empty() {
            Self::Sound
        } else {
            Self::KeysChanged { lost: keys, gained }
        }
    }
}

fn whole_keys(items: &[Item]) -> Vec<i64> {
    let key = |item: &Item| match *item.key() {
        Key::Integer(key) if item.text() != EMPTY_SLOT => Some(key),
        _ => None,
    };
    items.iter().filter_map(key).collect()
}

/// Removes one copy of `key`, and returns whether there was one.
fn remove(keys: &mut Vec<i64>, key: Option<i64>) -> bool {
    keys.iter().position(|&held| Some(held) == key).map(|at| keys.remove(at)).is_some()
}
