//! Generating a question on a topic. A seed must always give the same questions, so the calls to the random
//! number generator must stay in their order.

use super::worked::{Wanted, Worked};
use super::{SheetQuestion, Topic, applications, facts};
use crate::common::named::Named;
use crate::common::random::Random;
use crate::common::sentence::sentence;
use crate::common::settings::Settings;
use crate::engine::Heap;
use crate::heap::Kind;
use crate::heap::Operation::{Heapify, Insert, Pop};
use crate::lesson::study::{self, link_problems, sift_problems};
use crate::script::{Result, ScriptError};

/// For a non-binary heap, how many problems are generated before the most instructive is picked. More would
/// make the sheets of a class too alike.
const CANDIDATES: usize = 3;

pub fn question(
    topic: Topic,
    settings: Settings,
    is_varied: bool,
    random: &mut Random,
) -> Result<SheetQuestion> {
    let draw = if is_varied { sift_problems::varied } else { sift_problems::instructive };
    study::require_heap(settings)?;
    let question = match (topic, topic.operation()) {
        (Topic::Dijkstra, _) => applications::dijkstra(settings, random),
        (Topic::Huffman, _) => applications::huffman(settings, random),
        (Topic::Meld, _) if !settings.kind.is_forest() => {
            return Err(ScriptError::new("meld is for heaps of linked nodes")
                .help("name one, as in --kind leftist"));
        }
        (Topic::Heapsort, _) | (_, None) if settings.kind != Kind::Binary => {
            let error = ScriptError::new(sentence!("{} is for binary heaps", topic.name()));
            return Err(error.help("the others have insert, pop, build, delete and meld"));
        }
        (_, Some(operation)) if settings.kind != Kind::Binary => {
            Worked::from(link_problems::instructive(operation, None, settings, CANDIDATES, random)?)
                .usual_question()?
        }
        (_, Some(operation)) => {
            Worked::from(draw(operation, settings, random)?).usual_question()?
        }
        (Topic::Swaps, None) => {
            let operation = random.pick(&[Insert, Pop, Heapify, Heapify]);
            let problem = sift_problems::varied(operation, settings, random)?;
            Worked { problem, wanted: Wanted::Swaps }.usual_question()?
        }
        (Topic::IsHeap, None) => {
            let mut items = draw(Pop, settings, random)?.start.live_items();
            // Half of the arrays are valid heaps. In the others, one node has been swapped with its parent.
            let nodes =
                if is_varied { 1 } else { settings.arity.parents(items.len()) }..items.len();
            let node = nodes.start + random.below(nodes.len());
            if let Some(parent) = settings.arity.parent(node).filter(|_| random.below(2) == 0) {
                items.swap(node, parent);
            }
            facts::is_heap(&Heap::new(settings.into(), items))
        }
        (Topic::Where, None) => {
            facts::place_of_rank(settings, 2 + random.below(5), 7 + random.below(20))?
        }
        (Topic::LastInserted, None) => {
            facts::last_inserted(&sift_problems::varied(Pop, settings, random)?.start)?
        }
        (_, None) => facts::index(settings, random),
    };
    Ok(SheetQuestion { topic: Some(topic), ..question })
}
