//! Trying each way of calling a method, to find the one that it was written for.

use itertools::Itertools;

use super::Finder;
use crate::common::named::Named;
use crate::course::grade::Check;
use crate::course::grade::call::{Crash, MethodCall, Value};
use crate::course::grade::class::outline::{Parameters, Signature};
use crate::course::grade::inputs::drained;
use crate::course::grade::judge;
use crate::course::grade::subject::{Graded, Subject, Timeout};

/// The outcome of one way of calling a method, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tryout {
    /// The method expects different arguments, or is only a stub.
    Misfit,
    Failed,
    /// The call left the right keys, but not in the right order.
    KeptKeys,
    Right,
}

impl Tryout {
    pub fn of_stop(stop: &Crash) -> Self {
        if stop.is_misfit { Self::Misfit } else { Self::Failed }
    }
}

impl Finder {
    /// The candidate signatures for a check: those of the method that the teacher named, or else the public
    /// methods with a `usual` name, except any named for the opposite order (`getMax` in a min-heap).
    pub(super) fn forms(
        &mut self,
        check: Check,
        usual: &str,
        shapes: &[&'static [Parameters]],
    ) -> Vec<Signature> {
        let (order, given) = (self.convention.settings.direction, self.names.of(check));
        let mut forms =
            self.candidate.declared.methods.forms(given.unwrap_or(usual), Some(order), shapes);
        let other = order.opposite();
        let is_for_other = |form: &Signature| form.says(other.name()) || form.says(other.best());
        forms.retain(|form| {
            given.is_some()
                || (form.is_public && !is_for_other(form) && *form != self.candidate.pop)
        });
        self.written(forms)
    }

    /// Drops the methods that are only stubs, and notes each as skipped.
    pub(super) fn written(&mut self, forms: Vec<Signature>) -> Vec<Signature> {
        let (unwritten, written): (Vec<_>, _) =
            forms.into_iter().partition(|form| form.is_unwritten);
        for form in unwritten {
            self.pass_over(&form, "it is not written yet");
        }
        written
    }

    /// Runs the calls and rates whether they leave a heap of `keys`. Also returns the keys found, which are
    /// read from the array, or by popping them all if no array is visible.
    pub(super) fn trial(
        &mut self,
        calls: Vec<MethodCall>,
        keys: &[i64],
    ) -> Graded<(Tryout, Vec<i64>)> {
        let (made, view) = (calls.len(), self.convention.view.clone());
        let calls = if view.is_some() { calls } else { drained(calls) };
        let transcript = self.run(&calls, Timeout::Short)?;
        let Some(last) = transcript.replies.get(made - 1) else {
            return Ok((
                transcript.stop.as_ref().map_or(Tryout::Failed, Tryout::of_stop),
                Vec::new(),
            ));
        };
        let popped = transcript.replies[made..].iter().filter_map(|reply| match reply.value {
            Some(Value::Key(key)) => Some(key),
            _ => None,
        });
        let held = view
            .as_ref()
            .map_or_else(|| Some(popped.collect()), |view| view.keys_of(last, keys.len()));
        let held: Vec<i64> = held.unwrap_or_default();
        let is_in_order = match view {
            Some(_) => self.convention.heap(held.clone()).is_valid(),
            None => held == judge::sorted(keys, self.convention.settings.direction),
        };
        let trial = match held.iter().sorted().eq(keys.iter().sorted()) {
            true if is_in_order => Tryout::Right,
            true => Tryout::KeptKeys,
            false => Tryout::Failed,
        };
        Ok((trial, held))
    }

    /// Tries each way of calling a method, and returns the first that is right, or else the first with the best
    /// outcome. A later `Failed` does not replace a `Misfit` of the first, likeliest way.
    pub(super) fn best_of<W: Clone>(
        &mut self,
        ways: impl IntoIterator<Item = W>,
        mut attempt: impl FnMut(&mut Self, W) -> Graded<Tryout>,
    ) -> Graded<Option<(Tryout, W)>> {
        let mut best: Option<(Tryout, W)> = None;
        for way in ways {
            let trial = attempt(self, way.clone())?;
            if best.as_ref().is_none_or(|&(known, _)| trial > known.max(Tryout::Failed)) {
                best = Some((trial, way));
            }
            if trial == Tryout::Right {
                break;
            }
        }
        Ok(best)
    }
}
