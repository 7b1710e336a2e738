//! Finding a class's methods to delete an item or change its priority, which take the item or its index.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};

use super::Finder;
use super::attempt::Tryout;
use crate::common::direction::Direction;
use crate::course::grade::Check;
use crate::course::grade::call::MethodCall;
use crate::course::grade::class::outline::{self, Parameters, Signature};
use crate::course::grade::class::recipe::ChangeMethod;
use crate::course::grade::inputs::inserts;
use crate::course::grade::subject::Graded;

impl ChangeMethod {
    fn in_words(&self, what: &str) -> String {
        format!(
            "{what} is `{}`, by {}",
            self.form.name,
            if self.root.is_some() { "index" } else { "key" }
        )
    }
}

impl Finder {
    /// The values of `ChangeMethod::root` to try, likeliest first: `None` passes a key, `Some` an index.
    fn roots(&self, form: &Signature) -> Vec<Option<usize>> {
        let Some(view) = &self.convention.view else { return vec![None] };
        let mut roots = vec![None, Some(view.start), Some(1 - view.start)];
        if form.calls_parameter(0, "index idx pos slot i")
            || form.name.to_lowercase().ends_with("at")
        {
            roots.rotate_left(1);
        }
        roots
    }

    /// Picks a test key that lands in a node with a parent and children. Returns it and the remaining keys.
    fn middle_key(&mut self) -> Graded<(i64, Vec<i64>)> {
        let mut keys = self.class.keys.unordered();
        let (_, held) = self.trial(inserts(keys.clone()), &keys)?;
        let key = held.get(2).copied().unwrap_or(keys[2]);
        keys.retain(|&other| other != key);
        Ok((key, keys))
    }

    /// Finds the delete method. Returns whether it removes only one copy of a duplicated key. Removing every
    /// copy is not a fault, so such a delete is graded on distinct keys.
    pub(super) fn find_delete(&mut self) -> Graded<bool> {
        let forms = self.forms(Check::Delete, outline::DELETE, &[&[Parameters::Number]]);
        let (key, rest) = self.middle_key()?;
        let calls = [inserts(self.class.keys.unordered()), vec![MethodCall::Delete(key)]].concat();
        let ways = forms.iter().flat_map(|form| iproduct!([form.clone()], self.roots(form)));
        let ways = ways
            .map(|(form, root)| ChangeMethod { form, root, way: None, is_amount: false })
            .collect_vec();
        let best = self.best_of(ways, |finder, delete| {
            finder.class.recipe.delete = Some(delete);
            Ok(finder.trial(calls.clone(), &rest)?.0)
        })?;
        self.class.recipe.delete =
            best.and_then(|(trial, delete)| self.adopt_change("delete", trial, delete, true));
        if self.class.recipe.delete.is_none() || self.has_objects() || self.takes_priorities() {
            return Ok(false);
        }
        let twice = [inserts([key; 2]), vec![MethodCall::Delete(key), MethodCall::Insert(key + 1)]]
            .concat();
        Ok(self.trial(twice, &[key, key + 1])?.0 >= Tryout::KeptKeys)
    }

    pub(super) fn takes_priorities(&self) -> bool {
        self.class.recipe.feeding.item_at.is_some()
    }

    fn has_objects(&self) -> bool {
        let feeding = &self.class.recipe.feeding;
        !feeding.item_kind.is_empty() || feeding.insert.takes_objects()
    }

    /// Decides whether to grade a delete or an update. If a test call failed, grades it only if the arguments
    /// were surely right: with no visible array, or with objects as keys, it may expect a node or an index.
    fn adopt_change(
        &mut self,
        what: &str,
        trial: Tryout,
        change: ChangeMethod,
        is_plain: bool,
    ) -> Option<ChangeMethod> {
        let shows_numbers =
            self.convention.view.is_some() && !self.has_objects() && !change.form.takes_objects();
        let is_sure = is_plain && (self.takes_priorities() || shows_numbers);
        if trial > Tryout::Failed || (trial == Tryout::Failed && is_sure) {
            self.notes.push(change.in_words(what));
            return Some(change);
        }
        self.pass_over(&change.form, "no way was found to name an item to it");
        None
    }

    pub(super) fn find_updates(&mut self) -> Graded<()> {
        let mut updates = Vec::new();
        for (way, names, new) in
            [(Ordering::Less, outline::DECREASE, 105), (Ordering::Greater, outline::INCREASE, 185)]
        {
            let forms = self.forms(
                Check::ChangePriority,
                &format!("{names} {}", outline::CHANGE),
                &[&[Parameters::Number; 2]],
            );
            let other_way =
                if way == Ordering::Less { ["increas", "raise"] } else { ["decreas", "lower"] };
            let goes_this_way = |form: &Signature| !other_way.iter().any(|word| form.says(word));
            let Some(form) = forms.into_iter().find(goes_this_way) else { continue };
            let ((key, rest), new) = (self.middle_key()?, self.class.keys.probe(new));
            let calls =
                [inserts(self.class.keys.unordered()), vec![MethodCall::Update([key, new])]]
                    .concat();
            let amounts = [false, !self.takes_priorities()].into_iter().dedup();
            let ways = iproduct!(amounts.collect_vec(), self.roots(&form));
            let ways = ways.map(|(is_amount, root)| ChangeMethod {
                form: form.clone(),
                root,
                way: Some(way),
                is_amount,
            });
            let best = self.best_of(ways, |finder, update| {
                finder.class.recipe.updates = vec![update];
                Ok(finder.trial(calls.clone(), &[&rest[..], &[new]].concat())?.0)
            })?;
            // A failed test call counts only if the method's name is unambiguous. `update` may mean something
            // else, and in some courses to increase a priority is to lower its number.
            let is_towards_root =
                (way == Ordering::Less) == (self.convention.settings.direction == Direction::Min);
            let is_plain = (is_towards_root && self.names.of(Check::ChangePriority).is_some())
                || form.says("key")
                || form.says("value")
                || (form.says("priority") && !form.says("crease"));
            let what = if way == Ordering::Less { "decrease" } else { "increase" };
            updates.extend(
                best.and_then(|(trial, update)| self.adopt_change(what, trial, update, is_plain)),
            );
        }
        self.class.recipe.updates = updates;
        self.notes.dedup();
        Ok(())
    }
}
