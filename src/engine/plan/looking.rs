//! Planning `walk` and `range`.

use std::rc::Rc;

use super::Planner;
use crate::engine::Demo;
use crate::engine::looking::{Inspection, KeyRange, Walk};
use crate::engine::refusal::{Lacks, Planned, Refusal};
use crate::heap::array::Arity;
use crate::script::looking::{InspectRequest, WalkOrder};

impl Planner<'_> {
    pub(super) fn inspect(&mut self, request: &InspectRequest) -> Planned {
        let inspection = Rc::new(match request {
            InspectRequest::Walk(order) => Inspection::Walk(self.walk(order)?),
            InspectRequest::Range(node) => {
                Inspection::Range(KeyRange::of(self.heap, self.find(node)?))
            }
        });
        let steps =
            (0..inspection.steps()).map(|nth| Demo::Inspect(inspection.clone(), nth).into());
        self.plan.tasks.extend(steps);
        Ok(())
    }

    fn walk(&mut self, order: &WalkOrder) -> Planned<Walk> {
        self.require_tree()?;
        let settings = self.setup.settings();
        let has_sides = if settings.kind.is_forest() {
            settings.kind.has_sides()
        } else {
            settings.arity == Arity::BINARY
        };
        match order {
            WalkOrder::Inorder if !has_sides => {
                return Err(Refusal::NotForKind(settings.kind, Lacks::Sides).into());
            }
            WalkOrder::Above(key) => {
                self.require_alike([key])?;
                self.warn_of_flaw(self.heap);
            }
            _ => {}
        }
        Ok(Walk::of(self.heap, order))
    }
}
