//! Planning the commands that change the presentation, such as `highlight`.

use super::Planner;
use crate::common::cells::width;
use crate::common::limits::SLIDE_COLUMNS;
use crate::engine::Task;
use crate::engine::refusal::{Lacks, Planned, Refusal, Warning};
use crate::engine::{Highlight, Spot};
use crate::script::{Annotation, HighlightTarget, NodeRef, Show, Target};

impl Planner<'_> {
    pub(super) fn show(&mut self, show: &Show) -> Planned {
        match *show {
            Show::Annotate(Annotation::Positions) if self.kind().is_forest() => {
                return Err(Refusal::NotForKind(self.kind(), Lacks::Indices).into());
            }
            Show::Annotate(Annotation::Height | Annotation::Depth | Annotation::Size) => {
                self.require_tree()?;
            }
            Show::Slide(ref text) => {
                let columns = text.lines().map(width).max().unwrap_or(0);
                if columns > SLIDE_COLUMNS {
                    self.warn(Warning::WideSlide(columns));
                }
            }
            _ => {}
        }
        let task = match show {
            Show::Highlight(None) => Task::Highlight(None),
            Show::Highlight(Some(marked)) => Task::Highlight(Some(self.highlight(marked)?.into())),
            Show::Look(node) => Task::Look(self.heap.find_shown(node)?),
            _ => Task::Show(show.clone()),
        };
        self.push(task);
        Ok(())
    }

    fn highlight(&mut self, marked: &HighlightTarget) -> Planned<Highlight> {
        if !matches!(marked, HighlightTarget::Nodes(_)) {
            self.require_tree()?;
        }
        let store = &self.heap.store;
        // A forest's nodes have no fixed position, so there a highlight always follows the item.
        let spot = |at, follows_item: bool| match store.get(at) {
            Some(item) if follows_item || store.forest().is_some() => Spot::Item(item.arrival()),
            _ => Spot::Node(at),
        };
        Ok(match marked {
            HighlightTarget::Nodes(nodes) => {
                let find = |node: &NodeRef| {
                    Ok(spot(self.heap.find_shown(node)?, matches!(node.target, Target::Name(_))))
                };
                let spots = nodes.iter().map(find).collect::<Planned<_>>()?;
                Highlight::Nodes { spots, first: self.heap.find_shown(&nodes[0])? }
            }
            &HighlightTarget::Level(level) => {
                let levels = match store.array() {
                    Some(array) => array.method.arity.levels(array.len()),
                    None => store.levels(store.roots().collect()).count(),
                };
                if level >= levels {
                    return Err(Refusal::NoSuchLevel { level, levels }.into());
                }
                Highlight::Level(level)
            }
            HighlightTarget::Leaves => Highlight::Leaves,
            HighlightTarget::Parents => Highlight::Parents,
            HighlightTarget::Subtree(node) => Highlight::Subtree(spot(self.find(node)?, false)),
            HighlightTarget::Path(node) => Highlight::Path(spot(self.find(node)?, false)),
        })
    }
}
