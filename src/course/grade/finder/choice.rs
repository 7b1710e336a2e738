//! Choosing which class in a file is the heap, and how to call its constructor and its insert.

use std::path::Path;

use itertools::{Itertools, iproduct};

use super::{Finder, Names};
use crate::common::named::{Named, letters};
use crate::common::sentence::quoted;
use crate::course::grade::call::{CallResult, MethodCall, Value};
use crate::course::grade::class::outline::{
    self, ClassOutline, DeclaredName, Parameters, Signature,
};
use crate::course::grade::class::recipe::Feeding;
use crate::course::grade::subject::{Graded, Subject, Timeout, Ungradable};
use crate::course::grade::{Check, Given};

/// A class that has an insert and a pop.
#[derive(Clone)]
pub struct Candidate {
    pub declared: DeclaredName,
    /// The ways of calling the class's insert, the likeliest first.
    inserts: Vec<Signature>,
    pub pop: Signature,
}

impl Candidate {
    /// Whether this is the queue class of the homework in `docs/exercises.md`, with `addItem` and `removeItem`.
    pub fn is_homework_queue(&self) -> bool {
        self.inserts[0].name == "addItem" && self.pop.name == "removeItem" && !self.declared.is_base
    }

    fn feedings(&self, item_kinds: &[String]) -> Vec<Feeding> {
        let places = |insert: &Signature| match insert.takes.len() {
            1 => vec![None],
            _ if insert.calls_parameter(0, "prio key rank cost dist weight")
                && !insert.calls_parameter(1, "prio") =>
            {
                vec![Some(1), Some(0)]
            }
            _ => vec![Some(0), Some(1)],
        };
        let ways = self
            .inserts
            .iter()
            .flat_map(|insert| places(insert).into_iter().map(move |at| (insert, at)));
        let kinds = item_kinds.iter().filter(|&kind| *kind != self.declared.name).cloned();
        let all = iproduct!([String::new()].into_iter().chain(kinds), ways.collect_vec());
        all.map(|(item_kind, (insert, item_at))| Feeding {
            insert: insert.clone(),
            item_at,
            item_kind,
        })
        .collect()
    }
}

/// The classes that have an insert, a pop and a constructor (so no interfaces), the likeliest first.
pub fn candidates(outline: &ClassOutline, path: &Path, given: &Given) -> Graded<Vec<Candidate>> {
    let (names, order) = (&given.names, given.settings.direction);
    let is_named = |class: &&DeclaredName| {
        names
            .class
            .as_ref()
            .is_none_or(|name| [class.short_name(), &class.name].contains(&name.as_str()))
    };
    let classes = outline.classes.iter().filter(is_named).collect_vec();
    if let (Some(name), []) = (&names.class, &classes[..]) {
        let known = outline.classes.iter().map(DeclaredName::short_name).format(", ");
        return Err(Ungradable(format!(
            "there is no class {}; the file has: {known}",
            quoted(name)
        )));
    }
    let candidate = |class: &DeclaredName| {
        let forms = |check, usual, shapes| {
            class.methods.forms(
                names.of(check).unwrap_or(usual),
                order.or(class.named_order()),
                shapes,
            )
        };
        let mut inserts = forms(
            Check::Insert,
            outline::INSERT,
            &[&[Parameters::Number], &[Parameters::Number; 2]],
        );
        let name = inserts.first()?.name.clone();
        inserts.retain(|insert| insert.name == name);
        let pop = forms(Check::Pop, outline::POP, &[&[]]).into_iter().next()?;
        class.methods.has_constructor().then(|| Candidate { declared: class.clone(), inserts, pop })
    };
    let stem = letters(&path.file_stem().unwrap_or_default().to_string_lossy());
    let unlikeliness = |Candidate { declared: class, pop, .. }: &Candidate| {
        let name = letters(class.short_name());
        let has_other_order =
            order.is_some_and(|order| (name.clone() + &pop.name).contains(order.opposite().name()));
        (class.is_imported, class.is_base, has_other_order, name != stem, !name.contains("heap"))
    };
    Ok(classes.into_iter().filter_map(candidate).sorted_by_key(unlikeliness).collect())
}

pub fn no_heap(outline: &ClassOutline, names: &Names) -> Ungradable {
    let [insert, pop] =
        [(Check::Insert, "an insert"), (Check::Pop, "a pop")].map(|(check, usual)| {
            names.of(check).map_or(usual.into(), |name| quoted(name).to_string())
        });
    let own = outline.classes.iter().filter(|class| !class.is_imported);
    let found = own
        .map(|class| format!("\n{} has: {}", class.short_name(), class.methods.names()))
        .join("");
    let failure =
        outline.failures.first().map(|stop| format!("\n{}", stop.in_words())).unwrap_or_default();
    Ungradable(if found.is_empty() {
        format!("it has no class{failure}")
    } else {
        let advice = "if it is their names that differ, give --insert and --pop";
        format!(
            "no class has {insert} that takes a number and {pop} that takes nothing; {advice}{found}{failure}"
        )
    })
}

/// How well a way of calling a heap has worked. It is compared field by field, the most important first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Whether an inserted key was seen again. A heap created with capacity 0 may drop it silently.
    holds_a_key: bool,
    takes_two: bool,
    /// Whether the first pop returns the same one of two keys, whichever was inserted first.
    goes_by_key: bool,
}

impl Finder {
    /// Takes the first constructor and the first way of inserting that work, or else those that come nearest.
    pub(super) fn choose_calls(&mut self) -> Graded<()> {
        let (mut best, mut refusal) = (None, None);
        let feedings = self.candidate.feedings(&self.outline.item_kinds);
        'search: for new in self.candidate.declared.methods.constructors() {
            self.class.recipe.new = new;
            if let Err(stop) = self.class.make(Timeout::Long)? {
                refusal.get_or_insert(stop);
                continue;
            }
            for feeding in &feedings {
                self.class.recipe.feeding = feeding.clone();
                let (fit, hangs) = self.fit()?;
                if best.as_ref().is_none_or(|&(known, _)| known < fit) {
                    best = Some((fit, self.class.recipe.clone()));
                }
                if fit.goes_by_key || hangs {
                    break 'search;
                }
            }
        }
        let cause = refusal
            .map_or("it must take nothing, a capacity, a list or a helper object".into(), |stop| {
                stop.in_words()
            });
        let unmade = || {
            Ungradable(format!("cannot make a {}: {cause}", self.candidate.declared.short_name()))
        };
        (_, self.class.recipe) = best.ok_or_else(unmade)?;
        Ok(())
    }

    /// Finds the peek method of a class whose pop returns nothing: by its name, or else as any public method
    /// that returns one of the inserted `keys`.
    fn find_top(&mut self, keys: [i64; 2]) -> Graded<Option<Signature>> {
        let (methods, usual) =
            (&self.candidate.declared.methods, format!("{} root", outline::PEEK));
        let named = methods.forms(self.names.of(Check::Peek).unwrap_or(&usual), None, &[&[]]);
        if let Some(peek) = named.into_iter().find(|form| !form.is_unwritten) {
            return Ok(Some(peek));
        }
        let may_be_one =
            |form: &Signature| form.is_public && !form.is_mute && form.name != outline::NEW;
        for form in methods.taking(&[]).filter(may_be_one).collect_vec() {
            self.class.recipe.questions = vec![(Check::Peek, form.clone())];
            let transcript = self.run(
                &[
                    MethodCall::Insert(keys[0]),
                    MethodCall::Insert(keys[1]),
                    MethodCall::Peek,
                    MethodCall::Peek,
                ],
                Timeout::Short,
            )?;
            self.class.recipe.questions.clear();
            // A method that returns a different key the second time is a pop, not a peek.
            if let [.., CallResult { value: Some(Value::Key(key)), .. }, again] =
                &transcript.replies[..]
                && keys.contains(key)
                && again.value == Some(Value::Key(*key))
            {
                return Ok(Some(form));
            }
        }
        Ok(None)
    }

    /// Tests the current way of calling the class. The flag is true if it hung, so the caller can stop trying.
    fn fit(&mut self) -> Graded<(Fit, bool)> {
        let [a, b] = [150, 130].map(|key| self.class.keys.probe(key));
        let calls = |first, second| {
            [
                MethodCall::Insert(first),
                MethodCall::Insert(second),
                MethodCall::Pop,
                MethodCall::Pop,
            ]
        };
        self.class.recipe.peek_before_pop = None;
        let one = self.run(&calls(a, b), Timeout::Short)?;
        if one.hangs() {
            return Ok((Fit { holds_a_key: !one.replies.is_empty(), ..Fit::default() }, true));
        }
        // Some courses follow C++, whose pop returns nothing.
        if one.replies.len() > 2 && one.replies[2..].iter().all(|reply| reply.value.is_none()) {
            self.class.recipe.peek_before_pop = self.find_top([a, b])?;
        }
        let [one, other] = [
            self.run(&calls(a, b), Timeout::Short)?.replies,
            self.run(&calls(b, a), Timeout::Short)?.replies,
        ];
        let has_key = |reply: &CallResult| {
            reply.value == Some(Value::Key(a))
                || reply.arrays.values().flatten().any(|&slot| slot == Some(a))
        };
        let first_out = |replies: &[CallResult]| {
            replies.get(2)?.value.clone().filter(|out| [a, b].map(Value::Key).contains(out))
        };
        let fit = Fit {
            holds_a_key: one.iter().any(has_key),
            takes_two: one.len().min(other.len()) >= 2,
            goes_by_key: first_out(&one).is_some() && first_out(&one) == first_out(&other),
        };
        Ok((fit, false))
    }
}
