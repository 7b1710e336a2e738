//! Translating each heap operation into calls of the student's own methods, as the `Recipe` describes them.

use super::outline::{NEW, SMALL_CAPACITY};
use super::recipe::{Build, ChangeMethod, Recipe, ResultPlace, Sort};
use super::{Class, HeapMode};
use crate::course::grade::Check;
use crate::course::grade::call::{CallResult, Crash, MethodCall, Value};
use crate::course::grade::subject::{Graded, Timeout};

const FOUND: &str = "a class is asked only for the methods in its recipe";

/// A call's result, or the crash that kept it from returning.
type Returned = Graded<Result<CallResult, Crash>>;

impl Class {
    /// Has the driver process call a method. `count` is the number of items that the call should leave.
    pub(super) fn ask(
        &mut self,
        method: &str,
        arguments: &[String],
        count: usize,
        timeout: Timeout,
    ) -> Returned {
        // Ask for no array if the heap should be empty, since a getter may throw on an empty heap.
        let array =
            if count == 0 || self.mode != HeapMode::Plain { "" } else { &self.recipe.watched };
        let mut answer = self.driver.call(method, arguments, array, count + 1, timeout)?;
        if let Ok(reply) = &mut answer {
            if let Some(wanted) = &self.recipe.given_array {
                reply.arrays.retain(|path, _| names_array(path, wanted));
            }

            let value = if let Some(Value::Key(key)) = &mut reply.value { Some(key) } else { None };
            let stored = reply.stores.iter_mut().flat_map(|store| &mut store.keys);
            let lists = reply.arrays.values_mut().chain(&mut reply.returned).chain(stored);
            for key in lists.flatten().flatten().chain(value) {
                *key = self.priority(*key);
            }
        }
        Ok(answer)
    }

    /// Maps an item's id to its priority, if insert takes the two separately. Other values are unchanged.
    pub(super) fn priority(&self, item: i64) -> i64 {
        let nth = usize::try_from(item.saturating_sub(self.keys.beyond())).ok();
        nth.and_then(|nth| self.priorities.get(nth).copied()).unwrap_or(item)
    }

    /// Makes one call. `last` is the previous call's reply, and `count` how many items this one should leave.
    pub(super) fn perform(
        &mut self,
        call: &MethodCall,
        last: Option<&CallResult>,
        count: usize,
        timeout: Timeout,
    ) -> Returned {
        match *call {
            MethodCall::Insert(key) => self.insert(key, count, timeout),
            MethodCall::Pop => self.pop(count, timeout),
            MethodCall::Build(ref keys) => self.build(keys, timeout),
            MethodCall::Delete(key) => self.change(key, None, last, count, timeout),
            MethodCall::Update([old, new]) => self.change(old, Some(new), last, count, timeout),
            MethodCall::Peek | MethodCall::Size | MethodCall::IsEmpty => {
                self.question(call.check(), count, timeout)
            }
            MethodCall::Sort(ref keys, _) => self.sort(keys, timeout),
        }
    }

    /// The driver's notation, such as `=7`, for the item that was last inserted with this key.
    fn item(&self, key: i64) -> String {
        let nth = self.priorities.iter().rposition(|&priority| priority == key);
        format!(
            "={}",
            nth.and_then(|nth| i64::try_from(nth).ok()).map_or(key, |nth| self.keys.beyond() + nth)
        )
    }

    /// Creates a new, empty heap.
    pub fn make(&mut self, timeout: Timeout) -> Returned {
        let Recipe { new, cramped_new, capacity, .. } = &self.recipe;
        let arguments = match self.mode {
            HeapMode::Cramped => {
                cramped_new.as_ref().unwrap_or(new).arguments(SMALL_CAPACITY, &[], false)
            }
            HeapMode::Plain | HeapMode::Counting => new.arguments(*capacity, &[], false),
        };
        self.construct(&arguments, 0, timeout)
    }

    /// Loads the class afresh, and calls its constructor, which should leave `count` items.
    fn construct(&mut self, arguments: &[String], count: usize, timeout: Timeout) -> Returned {
        self.priorities.clear();
        let counting = if self.mode == HeapMode::Counting { "count" } else { "" };
        let what = [&self.recipe.class, &self.recipe.feeding.item_kind, counting].map(String::from);
        if let Err(stop) = self.ask("<load>", &what, 0, Timeout::Long)? {
            return Ok(Err(stop));
        }
        self.ask(NEW, arguments, count, timeout)
    }

    /// Inserts `key`. If items and priorities are separate, each insert gets a new item, even for a repeat.
    pub fn insert(&mut self, key: i64, count: usize, timeout: Timeout) -> Returned {
        let mut arguments = vec![format!("+{key}")];
        if let Some(at) = self.recipe.feeding.item_at {
            self.priorities.push(key);
            arguments = vec![key.to_string()];
            arguments.insert(at, self.item(key).replace('=', "+"));
        }
        self.ask(&self.recipe.feeding.insert.name.clone(), &arguments, count, timeout)
    }

    fn pop(&mut self, count: usize, timeout: Timeout) -> Returned {
        let peeked = match self.recipe.peek_before_pop.clone() {
            Some(peek) => match self.ask(&peek.name, &[], 0, timeout)? {
                Ok(reply) => reply.value,
                stopped => return Ok(stopped),
            },
            None => None,
        };
        let popped = self.ask(&self.recipe.pop.name.clone(), &[], count, timeout)?;
        Ok(popped.map(|reply| CallResult { value: peeked.or(reply.value), ..reply }))
    }

    fn build(&mut self, keys: &[i64], timeout: Timeout) -> Returned {
        let Build { takes_list, then, is_padded, place } = self.recipe.build.clone().expect(FOUND);
        let arguments = takes_list.arguments(keys.len(), keys, is_padded);
        let mut answer = if takes_list.name == NEW {
            self.construct(&arguments, keys.len(), timeout)?
        } else {
            self.ask(&takes_list.name, &arguments, keys.len(), timeout)?
        };
        if let Some(then) = then.filter(|_| answer.is_ok()) {
            answer = self.ask(&then.name, &[], keys.len(), timeout)?;
        }
        // If the build's result is a separate list, judge that list in place of the heap's array.
        if let (Ok(reply), Some(view), true) =
            (&mut answer, &self.recipe.view, place != ResultPlace::Heap)
        {
            let built =
                place.of(reply, &view.name).unwrap_or_default().into_iter().skip(is_padded.into());
            reply.arrays.insert(
                view.name.clone(),
                std::iter::repeat_n(None, view.start).chain(built).collect(),
            );
        }
        Ok(answer)
    }

    /// Changes the key of an item from `key` to `new`, or deletes the item if `new` is `None`.
    fn change(
        &mut self,
        key: i64,
        new: Option<i64>,
        last: Option<&CallResult>,
        count: usize,
        timeout: Timeout,
    ) -> Returned {
        let change = match new {
            Some(new) => {
                self.recipe.updates.iter().find(|update| update.way == Some(new.cmp(&key)))
            }
            None => self.recipe.delete.as_ref(),
        };
        let slots =
            last.zip(self.recipe.view.as_ref()).map(|(reply, view)| view.of(reply, count + 1));
        let at = slots.into_iter().flatten().position(|slot| slot == Some(key));
        let item = |change: &ChangeMethod| {
            change.root.map_or(Some(self.item(key)), |root| Some((root + at?).to_string()))
        };
        let Some((item, ChangeMethod { form, is_amount, .. })) =
            change.and_then(item).zip(change.cloned())
        else {
            return Ok(Err(Crash::because(format!("the key {key} is gone"))));
        };
        let amount = new.map(|new| match self.recipe.feeding.item_at {
            _ if is_amount => new.abs_diff(key).to_string(),
            Some(_) => new.to_string(),
            None => format!("+{new}"),
        });
        if let Some((priority, new)) =
            self.priorities.iter_mut().rfind(|priority| **priority == key).zip(new)
        {
            *priority = new;
        }
        let arguments: Vec<_> = [item].into_iter().chain(amount).collect();
        self.ask(&form.name, &arguments, count, timeout)
    }

    fn sort(&mut self, keys: &[i64], timeout: Timeout) -> Returned {
        let Sort { form, is_padded, place, skipped, .. } = self.recipe.sort.clone().expect(FOUND);
        for &key in keys.iter().filter(|_| form.takes.is_empty()) {
            if let stopped @ Err(_) = self.insert(key, 0, timeout)? {
                return Ok(stopped);
            }
        }
        let count = if place == ResultPlace::Heap { keys.len() } else { 0 };
        let mut answer =
            self.ask(&form.name, &form.arguments(keys.len(), keys, is_padded), count, timeout)?;
        if let Ok(reply) = &mut answer {
            let result = place.of(reply, &self.recipe.watched).unwrap_or_default();
            reply.returned = Some(result.into_iter().skip(skipped).take(keys.len()).collect());
        }
        Ok(answer)
    }

    fn question(&mut self, check: Check, count: usize, timeout: Timeout) -> Returned {
        let (_, form) =
            self.recipe.questions.iter().find(|(known, _)| *known == check).expect(FOUND);
        self.ask(&form.name.clone(), &[], count, timeout)
    }
}

/// Whether a field path such as `self.heap` includes the field or getter that the teacher named. Python
/// renames a private field `__a` to `_Class__a`, so that form matches too.
fn names_array(path: &str, wanted: &str) -> bool {
    let (path, wanted) =
        (format!(".{}.", path.trim_end_matches("()")), wanted.trim_start_matches("self."));
    path.contains(&format!(".{wanted}."))
        || path.contains(&format!("__{}.", wanted.trim_start_matches('_')))
}
