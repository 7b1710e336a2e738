//! Finding a student's heapsort, a method or a free function. It may return the sorted keys or sort in place.

use itertools::{Itertools, iproduct};

use super::Finder;
use super::attempt::Tryout;
use super::build::LIST_SHAPES;
use crate::common::direction::Direction;
use crate::common::named::same_word;
use crate::course::grade::Check;
use crate::course::grade::call::MethodCall;
use crate::course::grade::class::outline::Signature;
use crate::course::grade::class::recipe::{ResultPlace, Sort};
use crate::course::grade::inputs::inserts;
use crate::course::grade::judge::sorted;
use crate::course::grade::subject::{Graded, Subject, Timeout};

impl Finder {
    fn sort_forms(&self) -> Vec<Signature> {
        let is_sort = |form: &Signature| {
            let name = form.short_name().to_lowercase();
            form.is_public
                && form.says("sort")
                && !["is", "check", "test", "print"].iter().any(|word| name.starts_with(word))
        };
        let own = &self.candidate.declared.methods;
        let methods =
            LIST_SHAPES.iter().copied().chain([&[][..]]).flat_map(|takes| own.taking(takes));
        let beside = LIST_SHAPES.iter().flat_map(|takes| self.outline.functions.taking(takes));
        // A file may have other sorts for comparison, so a free function needs "heap" in its name.
        let forms = match self.names.of(Check::Heapsort) {
            Some(given) => methods
                .chain(beside)
                .filter(|form| same_word(form.short_name(), given))
                .collect_vec(),
            None => {
                methods.chain(beside.filter(|form| form.says("heap"))).filter(is_sort).collect()
            }
        };
        forms.into_iter().sorted_by_key(|form| !form.says("heap")).collect()
    }

    pub(super) fn find_sort(&mut self) -> Graded<()> {
        let Some(form) = self.written(self.sort_forms()).into_iter().next() else { return Ok(()) };
        let keys = self.class.keys.unordered();
        // The heap's array before sorting. If a sort leaves it unchanged, the result is somewhere else.
        let (_, unsorted) = self.trial(inserts(keys.clone()), &keys)?;
        let orders = match () {
            () if form.says("ascend") || form.says("increas") => vec![Direction::Min],
            () if form.says("descend") || form.says("decreas") => vec![Direction::Max],
            () => vec![Direction::Min, Direction::Max],
        };
        let places = [ResultPlace::Returned, ResultPlace::Given, ResultPlace::Heap];
        let ways = iproduct!(self.paddings(), places, self.paddings(), orders).map(
            |(is_padded, place, skips, order)| Sort {
                form: form.clone(),
                is_padded,
                place,
                skipped: skips.into(),
                order,
            },
        );
        let mut tried = Vec::new();
        for sort in ways.collect_vec() {
            let order = sort.order;
            self.class.recipe.sort = Some(sort.clone());
            let transcript = self.run(&[MethodCall::Sort(keys.clone(), order)], Timeout::Short)?;
            let result = transcript.replies.first().and_then(|reply| reply.returned.as_ref());
            let result = result.into_iter().flatten().flatten().copied().collect_vec();
            let trial = match &transcript.stop {
                Some(stop) => Tryout::of_stop(stop),
                None if result == sorted(&keys, order) => Tryout::Right,
                None if result.is_empty()
                    || result == keys
                    || (sort.place == ResultPlace::Heap && result == unsorted)
                    || sort.skipped > sort.is_padded.into() =>
                {
                    Tryout::Misfit
                }
                None => Tryout::KeptKeys,
            };
            // If the sort is wrong, assume the direction in which more pairs of its result are in order.
            let nearness = result
                .iter()
                .tuple_combinations()
                .filter(|(a, b)| (a < b) == (order == Direction::Min));
            tried.push(((trial, nearness.count()), sort));
            if trial == Tryout::Right || transcript.hangs() {
                break;
            }
        }
        let is_for_others = self.takes_priorities() && !form.takes.is_empty();
        let best = tried.into_iter().rev().max_by_key(|&(merit, _)| merit);
        let is_sure = |trial| trial > Tryout::Failed || (trial == Tryout::Failed && !is_for_others);
        self.class.recipe.sort =
            best.filter(|&((trial, _), _)| is_sure(trial)).map(|(_, sort)| sort);
        match self.class.recipe.sort {
            Some(_) => self.notes.push(format!("heapsort is `{}`", form.short_name())),
            None => self.pass_over(&form, "it leaves no list of keys to look at"),
        }
        Ok(())
    }
}
