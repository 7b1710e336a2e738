//! Animation from one picture to the next, by matching each key's identity.
//!
//! A renderer records where each key is drawn, in its own units, as a [`Pose`]. Given two poses, [`between`]
//! gives the positions of the keys in between. It does not look at steps, so it works for every kind of heap,
//! and running it backwards animates a step back.

mod passing;

use std::collections::HashMap;
use std::rc::Rc;

pub use passing::Clearance;

use super::{HeapPanel, Mark, Role};

/// `(x, y)`. In distances one unit of y counts as two of x, to match the shape of a terminal's cells.
pub type Position = (usize, usize);

/// The progress of a finished movement. Progress is counted in thousandths.
pub const WHOLE_WAY: usize = 1000;
/// The default distance, in terminal cells, from which a new key slides in. See `Pose::run_up`.
const RUN_UP: usize = 16;

/// Where the keys of a scene are drawn. `L` is the renderer's own description of a key's appearance.
pub struct Pose<L> {
    pub stands: Vec<Stand<L>>,
    /// For each heap panel, whether it is a demonstration heap. If two poses differ here, nothing is animated.
    pub exhibits: Vec<bool>,
    /// The number of keys in all the heaps, in view or not.
    pub keys: usize,
    pub width: usize,
    /// How far to the side of its final position a new key first appears.
    pub run_up: usize,
    /// Where a key that has just been removed travels to. With `None`, it leaves sideways.
    pub exit: Option<Position>,
    /// Where a key that has just been inserted travels from. With `None`, it arrives from the side.
    pub entrance: Option<Position>,
    /// The free space that two subtrees of the current heap can use while they are animated changing places.
    pub clearance: Clearance,
}

pub struct Stand<L> {
    key: KeyId,
    seat: Seat,
    at: Position,
    size: Position,
    /// Whether the key is in a node of a linked heap, where the node moves along with its key.
    is_linked: bool,
    /// The key's highlighting, which tells apart two subtrees that change sides, or two trees being joined.
    mark: Mark,
    look: L,
}

/// What the animation needs to know about the key in one node or array slot.
#[derive(Clone, Copy)]
pub struct Occupant<'a> {
    pub arrival: u32,
    pub text: &'a str,
    pub is_exhibit: bool,
    pub is_linked: bool,
    pub mark: Mark,
}

/// A place that can hold a key: a panel, one of its drawings (such as tree or array), and a node in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub panel: usize,
    pub picture: Depiction,
    pub node: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depiction {
    Tree,
    Array,
    /// The Huffman trees beside a heap. Their nodes always move together with their edges.
    Code,
}

/// A key's identity across frames. `arrival` is unique among the user's heaps, but restarts in each demo heap.
#[derive(Clone, PartialEq, Eq, Hash)]
struct KeyId {
    exhibit: Option<usize>,
    picture: Depiction,
    arrival: u32,
    text: Rc<str>,
}

/// A key in the middle of a movement.
pub struct Traveller<'a, L> {
    pub at: Position,
    pub look: &'a L,
    /// The key's node or slot before and after the move. `None` before it enters the heap or after it leaves.
    pub seats: [Option<Seat>; 2],
    pub gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// The key moves from one node to another.
    Flies,
    /// The key's node and edges move with it.
    Glides,
    /// The key is in one of two subtrees that change sides, which move without the edges to their parent.
    Passes { is_shown: bool },
}

impl<L> Default for Pose<L> {
    fn default() -> Self {
        let (stands, exhibits, clearance) = (Vec::new(), Vec::new(), Clearance::default());
        Self {
            stands,
            exhibits,
            keys: 0,
            width: 0,
            run_up: RUN_UP,
            exit: None,
            entrance: None,
            clearance,
        }
    }
}

impl<L> Pose<L> {
    pub fn add_panel(&mut self, panel: &HeapPanel<'_>) {
        self.exhibits.push(panel.role == Role::Exhibit);
        self.keys += panel.heap.store.count() + panel.heap.store.sorted() + panel.stale.len();
    }

    /// Records where the key at `seat` is drawn. Does nothing if that node or slot is empty.
    pub fn add(&mut self, panel: &HeapPanel<'_>, seat: Seat, place: [Position; 2], look: L) {
        let Some(item) = panel.item(seat.node) else { return };
        let occupant = Occupant {
            arrival: item.arrival(),
            text: item.text(),
            is_exhibit: panel.role == Role::Exhibit,
            is_linked: !panel.has_array(),
            mark: panel.mark(seat.node),
        };
        self.add_occupant(occupant, seat, place, look);
    }

    /// Records where a node of a Huffman tree is drawn. Its number and text identify it across frames.
    pub fn add_code_node(
        &mut self,
        seat: Seat,
        text: &str,
        place: [Position; 2],
        is_moved: bool,
        look: L,
    ) {
        let arrival = seat.node.try_into().unwrap_or(u32::MAX);
        let mark = if is_moved { Mark::Swap } else { Mark::Plain };
        let occupant = Occupant { arrival, text, is_exhibit: true, is_linked: true, mark };
        self.add_occupant(occupant, seat, place, look);
    }

    /// Records where a key is drawn: `at` is its centre, and `size` its width and height.
    pub fn add_occupant(
        &mut self,
        Occupant { arrival, text, is_exhibit, is_linked, mark }: Occupant<'_>,
        seat: Seat,
        [at, size]: [Position; 2],
        look: L,
    ) {
        let exhibit = is_exhibit.then_some(seat.panel);
        let key = KeyId { exhibit, picture: seat.picture, arrival, text: text.into() };
        self.stands.push(Stand { key, seat, at, size, is_linked, mark, look });
    }

    /// Maps a key's position to where it slides in from or out to: the right, or if blocked, the left.
    fn offstage(&self, group: &[&Stand<L>]) -> impl Fn(Position) -> Position + use<L> {
        let columns = || group.iter().map(|stand| stand.at.0);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let is_blocked = group.iter().any(|own| {
            self.stands.iter().any(|other| {
                (other.seat.panel, other.at.1) == (own.seat.panel, own.at.1) && other.at.0 > right
            })
        });
        let margin = group.first().map_or(0, |stand| stand.size.0 / 2 + 2);
        let room = if is_blocked { left } else { self.width.saturating_sub(right) };
        let distance = room.saturating_sub(margin).min(self.run_up);
        move |(x, y)| (if is_blocked { x - distance } else { x + distance }, y)
    }
}

/// The keys that are moving, at `time` thousandths of the animation from `earlier` to `later`.
pub fn between<'a, L>(
    earlier: &'a Pose<L>,
    later: &'a Pose<L>,
    time: usize,
) -> Vec<Traveller<'a, L>> {
    if earlier.exhibits != later.exhibits {
        return Vec::new();
    }
    let progress = eased(time);
    let mut unmatched: HashMap<&KeyId, Vec<&Stand<L>>> = HashMap::new();
    for stand in &earlier.stands {
        unmatched.entry(&stand.key).or_default().push(stand);
    }
    let (mut trips, mut come) = (Vec::new(), Vec::new());
    for to in &later.stands {
        match unmatched.get_mut(&to.key).filter(|twins| !twins.is_empty()) {
            Some(twins) => {
                let nth = twins.iter().position(|twin| twin.seat == to.seat).unwrap_or(0);
                trips.push([twins.remove(nth), to]);
            }
            None => come.push(to),
        }
    }
    let mut travellers = passing::take(&mut trips, later.clearance, progress);
    travellers
        .extend(trips.iter().filter_map(|[from, to]| moving(from, to, later.width, progress)));
    let is_gone = |stand: &&Stand<L>| unmatched[&stand.key].iter().any(|s| s.seat == stand.seat);
    let gone: Vec<&Stand<L>> = earlier.stands.iter().filter(is_gone).collect();

    // Scrolling also shows and hides keys, so animate them only if their number is the change in heap size.
    let groups = |stands: &[&'a Stand<L>], count: usize| {
        [Depiction::Tree, Depiction::Array].map(|picture| {
            let group: Vec<_> =
                stands.iter().copied().filter(|stand| stand.seat.picture == picture).collect();
            if group.len() == count { group } else { Vec::new() }
        })
    };
    for group in groups(&come, later.keys.saturating_sub(earlier.keys)) {
        let offstage = later.offstage(&group);
        travellers.extend(group.into_iter().map(|to| Traveller {
            at: along(later.entrance.unwrap_or(offstage(to.at)), to.at, progress),
            look: &to.look,
            seats: [None, Some(to.seat)],
            gait: if to.is_linked { Gait::Glides } else { Gait::Flies },
        }));
    }
    for group in groups(&gone, earlier.keys.saturating_sub(later.keys)) {
        let offstage = earlier.offstage(&group);
        // A removed key is drawn in both the tree and the array, but only the tree's copy travels to `exit`.
        let is_second = |from: &&Stand<L>| {
            later.exit.is_some()
                && from.seat.picture == Depiction::Array
                && gone.iter().any(|other| other.seat.picture == Depiction::Tree)
        };
        travellers.extend(group.into_iter().filter(|from| !is_second(from)).map(|from| {
            Traveller {
                at: along(from.at, later.exit.unwrap_or(offstage(from.at)), progress),
                look: &from.look,
                seats: [Some(from.seat), None],
                gait: Gait::Flies,
            }
        }));
    }
    travellers
}

/// The movement of a key that is in both poses. `None` if it stays in place.
fn moving<'a, L>(
    from: &Stand<L>,
    to: &'a Stand<L>,
    width: usize,
    progress: usize,
) -> Option<Traveller<'a, L>> {
    let glides = from.seat == to.seat || (to.is_linked && from.seat.panel != to.seat.panel);
    if glides && (from.at == to.at || to.seat.picture == Depiction::Array) {
        return None;
    }
    let (at, gait) = if to.seat.picture == Depiction::Code {
        // When Huffman trees join, the one moving sideways descends first, so their roots never overlap.
        let start = if to.mark == Mark::Swap { 0 } else { 3 * WHOLE_WAY };
        let descent = (4 * progress).saturating_sub(start).min(WHOLE_WAY);
        let at = (along(from.at, to.at, progress).0, along(from.at, to.at, descent).1);
        (at, if glides { Gait::Glides } else { Gait::Flies })
    } else if glides {
        (along(from.at, to.at, progress), Gait::Glides)
    } else {
        (flight(from.at, to.at, to.size, width, progress), Gait::Flies)
    };
    Some(Traveller { at, look: &to.look, seats: [Some(from.seat), Some(to.seat)], gait })
}

/// The position of a key part of the way along its three-segment path to another node. Each segment is timed
/// to match a key going the opposite way, so that two swapping keys never overlap.
fn flight(from: Position, to: Position, size: Position, width: usize, progress: usize) -> Position {
    let (own, other) = (lane(from, to, size, width), lane(to, from, size, width));
    let lengths =
        [0, 1, 2].map(|leg| length(own[leg], own[leg + 1]).max(length(other[leg], other[leg + 1])));
    along_legs(own, lengths, progress)
}

/// The point at `progress` along a path of three segments, whose durations are in proportion to `lengths`.
fn along_legs(way: [Position; 4], lengths: [usize; 3], progress: usize) -> Position {
    let mut left = lengths.iter().sum::<usize>() * progress;
    for (leg, length) in lengths.into_iter().enumerate() {
        if left < length * WHOLE_WAY {
            return along(way[leg], way[leg + 1], left / length);
        }
        left -= length * WHOLE_WAY;
    }
    way[3]
}

/// The corners of a key's path. Within a row it passes above when going right and below when going left.
/// Between rows, the two directions use opposite sides of a rectangle.
fn lane(from: Position, to: Position, (wide, tall): Position, width: usize) -> [Position; 4] {
    let goes_right = (from.0, from.1) < (to.0, to.1);
    if from.1 == to.1 {
        let aside = tall.div_ceil(2);
        let row = if goes_right { from.1.saturating_sub(aside) } else { from.1 + aside };
        return [from, (from.0, row), (to.0, row), to];
    }
    let gap = from.0.abs_diff(to.0).max(wide + 1);
    let left = (from.0 + to.0).saturating_sub(gap) / 2;
    let left = left.min(width.saturating_sub(gap + wide.div_ceil(2))).max(wide / 2);
    let column = if goes_right { left + gap } else { left };
    [from, (column, from.1), (column, to.1), to]
}

/// Eases the animation's progress so that it is slow at both ends: 3t² − 2t³.
fn eased(time: usize) -> usize {
    let time = time.min(WHOLE_WAY);
    time * time * (3 * WHOLE_WAY - 2 * time) / (WHOLE_WAY * WHOLE_WAY)
}

fn length(from: Position, to: Position) -> usize {
    from.0.abs_diff(to.0) + 2 * from.1.abs_diff(to.1)
}

/// The point `progress` thousandths of the way along a line. The offset is rounded, not the position, so that
/// nodes moving together keep their distances.
fn along(from: Position, to: Position, progress: usize) -> Position {
    let part = |from: usize, to: usize| {
        let offset = (from.abs_diff(to) * progress + WHOLE_WAY / 2) / WHOLE_WAY;
        if from < to { from + offset } else { from - offset }
    };
    (part(from.0, to.0), part(from.1, to.1))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::{WHOLE_WAY, eased, flight};

    #[test]
    fn keys_that_change_places_never_overlap_or_leave_the_picture() {
        for (size @ (wide, tall), a, b, rows) in
            iproduct!([(4, 1), (7, 2), (10, 5)], [5, 9, 40], [5, 6, 12, 30, 74], [0, 1, 3])
        {
            let (a, b): ((usize, usize), (usize, usize)) = ((a, 6), (b, 6 + rows * (tall + 1)));
            if rows == 0 && a.0.abs_diff(b.0) < wide {
                continue;
            }
            for progress in 0..=WHOLE_WAY {
                let [one, other] =
                    [(a, b), (b, a)].map(|(from, to)| flight(from, to, size, 80, progress));
                let is_apart = one.0.abs_diff(other.0) >= wide || one.1.abs_diff(other.1) >= tall;
                assert!(is_apart, "{size:?} from {a:?} and {b:?}: {one:?} meets {other:?}");
                assert!(one.0 >= wide / 2 && one.0 + wide.div_ceil(2) <= 80, "{one:?} is cut");
            }
        }
    }

    #[test]
    fn travel_is_slow_at_both_ends() {
        assert_eq!([0, 100, 500, 900, 1000].map(eased), [0, 28, 500, 972, 1000]);
    }
}
