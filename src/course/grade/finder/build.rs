//! Finding how a student's class builds a heap from a list: with a method, or with a constructor.

use itertools::{Itertools, iproduct};

use super::Finder;
use super::attempt::Tryout;
use crate::course::grade::Check;
use crate::course::grade::call::MethodCall;
use crate::course::grade::class::outline::{self, NEW, Parameters};
use crate::course::grade::class::recipe::{Build, ResultPlace};
use crate::course::grade::subject::Graded;

pub const LIST_SHAPES: &[&[Parameters]] =
    &[&[Parameters::List], &[Parameters::List, Parameters::Number]];

impl Build {
    /// Whether the method is clearly a build. `heapify` may mean a single sift, unless it takes only a list.
    fn is_plainly_one(&self) -> bool {
        let method = self.method();
        self.is_named() && (!method.says("heapify") || method.takes == [Parameters::List])
    }

    fn in_words(&self) -> String {
        match (self.takes_list.name.as_str(), &self.then) {
            (_, Some(then)) => format!("build is the constructor, then `{}`", then.name),
            (NEW, None) => "build is the constructor".into(),
            (_, None) => format!("build is `{}`", self.takes_list.short_name()),
        }
    }
}

impl Finder {
    /// The values of `is_padded` to try: false, and then true if the heap's array counts from 1.
    pub(super) fn paddings(&self) -> Vec<bool> {
        let counts_from_one = self.convention.view.as_ref().is_some_and(|view| view.start == 1);
        [false, counts_from_one].into_iter().dedup().collect()
    }

    pub(super) fn find_build(&mut self) -> Graded<()> {
        let methods = self.forms(Check::Build, outline::BUILD, LIST_SHAPES);
        if self.takes_priorities() {
            if let Some(form) = methods.first() {
                self.pass_over(form, "it would need items and priorities");
            }
            return Ok(());
        }
        let is_given = self.names.of(Check::Build).is_some();
        let constructors = self.candidate.declared.methods.forms(NEW, None, LIST_SHAPES);
        let finishers = self.forms(Check::Build, outline::BUILD, &[&[]]);
        let places = [ResultPlace::Heap, ResultPlace::Returned, ResultPlace::Given];
        let places = &places[..if self.convention.view.is_some() { 3 } else { 1 }];
        let alone = iproduct!(methods.clone(), [None], places.iter().copied());
        let thens =
            (!is_given).then_some(None).into_iter().chain(finishers.iter().cloned().map(Some));
        let made = iproduct!(thens, constructors).map(|(then, new)| (new, then, ResultPlace::Heap));
        let paddings = self.paddings();
        let ways =
            |forms: Vec<_>| {
                iproduct!(forms, paddings.clone()).map(|((takes_list, then, place), is_padded)| {
                    Build { takes_list, then, is_padded, place }
                })
            };
        let keys = self.class.keys.unordered();
        let attempt = |finder: &mut Self, build: Build| {
            let is_sure = is_given || build.is_plainly_one();
            finder.class.recipe.build = Some(build);
            Ok(match finder.trial(vec![MethodCall::Build(keys.clone())], &keys)? {
                // Leaving the list unordered is a failure only in a method that is clearly meant to build.
                (Tryout::KeptKeys, held) if held == keys || finder.convention.view.is_none() => {
                    if is_sure {
                        Tryout::Failed
                    } else {
                        Tryout::Misfit
                    }
                }
                (trial, _) => trial,
            })
        };
        let alone = self.best_of(ways(alone.collect()), attempt)?;
        // Try the constructor followed by a build method first, since a constructor may only store the list.
        let made = made.sorted_by_key(|(_, then, _)| then.is_none()).collect();
        let made = self.best_of(ways(made), attempt)?;
        // A build method that works only when the constructor calls it is graded through the constructor.
        let works = |(trial, _): &(Tryout, Build)| *trial >= Tryout::KeptKeys;
        let is_wrong = |(trial, build): &(Tryout, Build)| {
            *trial == Tryout::Failed && (is_given || build.is_plainly_one())
        };
        let both = || alone.iter().chain(&made);
        self.class.recipe.build = both()
            .find(|way| works(way))
            .or(both().find(|way| is_wrong(way)))
            .map(|(_, build)| build.clone());
        match (
            &self.class.recipe.build,
            methods.iter().chain(&finishers).find(|form| !form.says("heapify")),
        ) {
            (Some(build), _) => self.notes.push(build.in_words()),
            (None, Some(form)) => {
                self.pass_over(form, "no way was found to give it a list of keys");
            }
            (None, None) => {}
        }
        Ok(())
    }
}
