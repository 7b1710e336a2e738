//! Finding the methods besides insert and pop. A name does not tell what a method takes, so each way of
//! calling it is tried. If none works but the name is unambiguous, the likeliest way is graded, and fails.

use super::Finder;
use crate::common::named::Named;
use crate::course::grade::Check;
use crate::course::grade::call::MethodCall;
use crate::course::grade::class::outline::{self, Signature};
use crate::course::grade::class::recipe::{Recipe, ResultPlace};
use crate::course::grade::inputs::inserts;
use crate::course::grade::subject::{Extras, Graded, Subject, Timeout};

impl Finder {
    pub(super) fn pass_over(&mut self, form: &Signature, why: &str) {
        let name = form.short_name().to_owned();
        if !self.passed_over.contains(&name) {
            self.notes.push(format!("`{name}` is not checked, as {why}"));
            self.passed_over.push(name);
        }
    }

    pub(super) fn find_extras(&mut self) -> Graded<Extras> {
        for (call, names) in [
            (MethodCall::Peek, outline::PEEK),
            (MethodCall::Size, outline::SIZE),
            (MethodCall::IsEmpty, outline::IS_EMPTY),
        ] {
            self.find_question(call, names)?;
        }
        self.find_build()?;
        let deletes_one_copy = self.find_delete()?;
        self.find_updates()?;
        self.find_sort()?;
        let Recipe { questions, build, delete, updates, sort, .. } = &self.class.recipe;
        let others = [
            build.as_ref().map(|_| Check::Build),
            delete.as_ref().map(|_| Check::Delete),
            updates.first().map(|_| Check::ChangePriority),
            sort.as_ref().map(|_| Check::Heapsort),
        ];
        let extras = Extras {
            checks: questions
                .iter()
                .map(|&(check, _)| check)
                .chain(others.into_iter().flatten())
                .collect(),
            deletes_one_copy,
            builds_apart: build.as_ref().is_some_and(|build| build.place != ResultPlace::Heap),
            changes: updates.iter().filter_map(|update| update.way).collect(),
            sorts: sort.as_ref().map(|sort| sort.order),
        };
        for (check, name) in &self.names.methods {
            if !check.is_basic()
                && !extras.checks.contains(check)
                && !self.passed_over.contains(name)
            {
                self.notes.push(format!(
                    "it has no method `{name}` that can be called as its {}",
                    check.name()
                ));
            }
        }
        Ok(extras)
    }

    fn find_question(&mut self, call: MethodCall, names: &str) -> Graded<()> {
        let top = self.class.recipe.peek_before_pop.clone().filter(|_| call == MethodCall::Peek);
        let Some(form) = self.forms(call.check(), names, &[&[]]).into_iter().next().or(top) else {
            return Ok(());
        };
        self.class.recipe.questions.push((call.check(), form.clone()));
        let (name, calls) =
            (call.check().name(), [inserts(self.class.keys.unordered()), vec![call]].concat());
        if form.is_mute || self.run(&calls, Timeout::Short)?.stop.is_some_and(|stop| stop.is_misfit)
        {
            self.class.recipe.questions.pop();
            self.pass_over(&form, "it returns no answer");
        } else if !crate::common::named::same_word(&form.name, name) {
            self.notes.push(format!("{name} is `{}`", form.name));
        }
        Ok(())
    }
}
