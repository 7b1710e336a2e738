//! Planning which heaps there are, and what rules they follow.

use std::rc::Rc;

use itertools::Itertools;

use super::Planner;
use crate::common::item::Item;
use crate::common::limits::HEAPS;
use crate::common::settings::{Changes, Settings};
use crate::engine::refusal::{Lacks, Limit, Planned, Refusal, Warning};
use crate::engine::{Arrange, ConfigureReason, ResetReason, Setup};
use crate::heap::Kind;
use crate::script::Configure;

impl Planner<'_> {
    pub(super) fn configure(&mut self, change: &Configure) -> Planned {
        match *change {
            Configure::New(changes) => {
                self.reset(self.plain_with(self.engine.start.with(changes)?), ResetReason::New);
                self.warn_if_unlike_python(changes);
            }
            Configure::Add(changes, ref name) => self.add(changes, name)?,
            Configure::Use(ref names) => {
                match names.iter().map(|name| self.named(name)).collect::<Planned<Vec<_>>>()?[..] {
                    [only] => self.push(Arrange::Use(only)),
                    ref group if group.iter().all_unique() => {
                        self.push(Arrange::Group(group.into()));
                    }
                    _ => return Err(Refusal::SameHeapTwice.into()),
                }
            }
            Configure::Set { changes, is_as_is } => self.set(changes, is_as_is)?,
            Configure::Graph(ref graph) => self.push(Arrange::Graph(graph.clone())),
            Configure::Clear => self.reset(self.plain(), ResetReason::Clear),
            Configure::Mistake(mistake) => {
                if mistake.is_some() {
                    self.require_binary(Lacks::BinaryShape)?;
                }
                self.push(Arrange::Configure(
                    Setup { mistake, ..self.setup },
                    ConfigureReason::Mistake,
                ));
            }
        }
        Ok(())
    }

    fn add(&mut self, changes: Changes, name: &Rc<str>) -> Planned {
        if self.engine.heaps().len() == HEAPS && self.engine.position(name).is_none() {
            return Err(Refusal::OverLimit(Limit::Heaps).into());
        }
        self.setup = self.plain_with(self.engine.start.with(changes)?);
        self.push(Arrange::Add(self.setup, name.clone()));
        self.warn_if_unlike_python(changes);
        Ok(())
    }

    pub(super) fn named(&self, name: &Rc<str>) -> Planned<usize> {
        self.engine.position(name).ok_or_else(|| {
            let others = match self.engine.heaps() {
                [only] if only.name.is_none() => Vec::new(),
                heaps => heaps.iter().map(|heap| heap.title().into()).collect(),
            };
            Refusal::NoSuchHeap { name: name.clone(), others }.into()
        })
    }

    fn set(&mut self, changes: Changes, is_as_is: bool) -> Planned {
        let wanted = self.setup.settings().with(changes)?;
        let mut setup = Setup { chosen: self.setup.chosen.with(changes)?, ..self.setup };
        if wanted.kind != self.kind()
            || (wanted.kind != Kind::Binary && !wanted.orders_like(self.setup.settings()))
        {
            return self.rebuild(setup.chosen);
        }
        if setup.settings() != wanted {
            self.require_plain()?;
            setup.judge = None;
        }
        self.setup = setup;
        let reason =
            if is_as_is { ConfigureReason::SettingsAsIs } else { ConfigureReason::Settings };
        self.push(Arrange::Configure(setup, reason));
        self.warn_if_unlike_python(changes);

        let (heap, settings) = (self.heap, setup.settings());
        let is_broken = if heap.settings().orders_like(settings) {
            !heap.breaks(1).is_empty()
        } else {
            heap.store.array().is_some_and(|array| {
                (0..array.len()).any(|at| array.would_break(at, settings.into(), settings.arity))
            })
        };
        if is_broken && !is_as_is {
            self.heapify_in_place();
        }
        Ok(())
    }

    /// Switches to settings that the heap's current shape does not fit, by building it again from its
    /// items in order of arrival.
    fn rebuild(&mut self, chosen: Settings) -> Planned {
        self.require_plain()?;
        let mut items = self.heap.live_items();
        items.sort_by_key(Item::arrival);
        self.setup = self.plain_with(chosen);
        if items.is_empty() {
            self.reset(self.setup, ResetReason::Settings);
            return Ok(());
        }
        // With several heaps the arrival numbers are kept, since they also order items across heaps.
        let items = if self.engine.heaps().len() == 1 { self.number_afresh(&items) } else { items };
        self.build(items)
    }

    fn warn_if_unlike_python(&mut self, asked: Changes) {
        if self.setup.settings().is_unlike_python(asked) {
            self.warn(Warning::UnlikePython(self.setup.settings()));
        }
    }
}
