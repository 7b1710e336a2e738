//! Translating a script's commands into calls on the student's class that `heapstep watch` is recording.

use std::rc::Rc;

use itertools::Itertools;

use crate::common::direction::Direction;
use crate::common::item::{Item, Key};
use crate::common::limits::WATCHED_SLOTS;
use crate::common::named::Named;
use crate::common::sentence::sentence;
use crate::common::settings::{Changes, Settings};
use crate::course::grade::call::MethodCall;
use crate::course::grade::subject::Extras;
use crate::course::grade::{Check, Keys};
use crate::engine::{Misnomer, Refusal};
use crate::script::{
    Command, Configure, Mutation, NodeRef, Query, RecordedStep, Result, ScriptError, Show, Target,
    parse_line,
};

pub enum Request {
    Calls(Vec<MethodCall>),
    NewHeap,
    /// Start a new heap that has exactly this array.
    Load(Vec<i64>),
    /// The command is a `set` that does not contradict the class, so it is dropped.
    Nothing,
    /// The command only displays or comments on the array, so it needs no call on the class.
    AsItIs,
}

/// The name, settings and methods of a student's class, as detected before any command runs.
pub struct Abilities {
    pub name: Rc<str>,
    pub settings: Settings,
    pub extras: Extras,
}

impl Abilities {
    /// Translates a command into a request. `now` has the class's current array.
    pub fn request(&self, command: &Command, now: &RecordedStep) -> Result<Request> {
        let question = |call: MethodCall| {
            if self.has(call.check()) { Request::Calls(vec![call]) } else { Request::AsItIs }
        };
        Ok(match command {
            Command::Mutate(Mutation::Ran(call)) => {
                self.request(&parse_line(&call.command)?, now)?
            }
            Command::Mutate(Mutation::Load(items)) => load(items)?,
            Command::Mutate(Mutation::LoadTrees(literal)) => load(&literal.list.clone()?)?,
            Command::Mutate(mutation) => Request::Calls(self.calls(mutation, now)?),
            Command::Configure(Configure::Clear) => Request::NewHeap,
            &Command::Configure(Configure::New(changes)) => {
                self.require_settings(changes).map(|()| Request::NewHeap)?
            }
            &Command::Configure(Configure::Set { changes, .. }) => {
                self.require_settings(changes).map(|()| Request::Nothing)?
            }
            &Command::Query(Query::Peek(_, end)) => {
                self.require_order(end).map(|()| question(MethodCall::Peek))?
            }
            Command::Query(Query::Size) => question(MethodCall::Size),
            Command::Query(Query::IsEmpty) => question(MethodCall::IsEmpty),
            Command::Query(Query::Print(_) | Query::Check | Query::Expect(_))
            | Command::Show(
                Show::Say(_)
                | Show::Pace(_)
                | Show::Present(_)
                | Show::View(_)
                | Show::Highlight(_)
                | Show::Look(_)
                | Show::Slide(_)
                | Show::Note(_),
            ) => Request::AsItIs,
            _ => return Err(self.refusal()),
        })
    }

    fn calls(&self, mutation: &Mutation, now: &RecordedStep) -> Result<Vec<MethodCall>> {
        let keys: Vec<i64> = mutation.items().iter().map(key).try_collect()?;
        let held = || now.array[..now.size].iter().flatten().copied().collect();
        let calls = match mutation {
            Mutation::Insert(_) => keys.into_iter().map(MethodCall::Insert).collect(),
            &Mutation::Pop { count, end } => self
                .require_order(end)
                .map(|()| vec![MethodCall::Pop; count.min(WATCHED_SLOTS + 1)])?,
            Mutation::Build(_) => vec![MethodCall::Build(keys)],
            Mutation::Delete(node) => vec![MethodCall::Delete(self.key_at(node, now)?)],
            Mutation::Update(node, _, claim) => {
                let (old, new) = (self.key_at(node, now)?, keys[0]);
                if *claim == Some(old.cmp(&new)) {
                    return Err(Refusal::Misnomer(Misnomer::WrongWay(new.cmp(&old))).explain());
                }
                vec![MethodCall::Update([old, new])]
            }
            Mutation::Sort(None) => {
                vec![MethodCall::Sort(held(), self.extras.sorts.unwrap_or(Direction::Min))]
            }
            _ => return Err(self.refusal()),
        };
        let size = calls.iter().fold(now.size, |size, call| call.count_after(size));
        require_room(size.max(calls.len()))?;
        let can_make = |call: &MethodCall| match *call {
            MethodCall::Update([old, new]) => self.extras.changes.contains(&new.cmp(&old)),
            _ => self.has(call.check()),
        };
        if calls.iter().all(can_make) { Ok(calls) } else { Err(self.refusal()) }
    }

    fn has(&self, check: Check) -> bool {
        check.is_basic() || self.extras.checks.contains(&check)
    }

    /// Fails if the settings describe another heap than the class is, since a script cannot change the class.
    fn require_settings(&self, changes: Changes) -> Result<()> {
        self.require_order(changes.direction)?;
        let shape = |of: Settings| (of.kind, of.arity, of.base);
        if self.settings.with(changes).is_ok_and(|asked| shape(asked) == shape(self.settings)) {
            return Ok(());
        }
        let (title, root) = (self.settings.a_title(), self.settings.index(0));
        let message = sentence!("{} is {} with its root at index {}", &*self.name, title, root);
        Err(ScriptError::new(message)
            .help("leave the setting out, or watch it with --base or --arity"))
    }

    fn require_order(&self, order: Option<Direction>) -> Result<()> {
        if order == Some(self.settings.direction.opposite()) {
            let error = ScriptError::new(sentence!(
                "{} is a {}-heap",
                &*self.name,
                self.settings.direction.name()
            ));
            return Err(
                error.help("if it is meant to be the other kind, watch it with --min or --max")
            );
        }
        Ok(())
    }

    fn key_at(&self, node: &NodeRef, now: &RecordedStep) -> Result<i64> {
        let at = match node.target {
            Target::Name(ref item) => return key(item),
            Target::Index(index) => self.settings.position(index),
            Target::Id(at) => Some(at),
        };
        let key = at.and_then(|at| *now.array[..now.size].get(at)?);
        key.ok_or_else(|| ScriptError::new("that slot holds no key").at(node.span.clone()))
    }

    fn refusal(&self) -> ScriptError {
        let word = |check: &Check| match check {
            Check::ChangePriority => "update",
            Check::Heapsort => "sort",
            Check::IsEmpty => "isEmpty()",
            _ => check.name(),
        };
        let words = [Check::Insert, Check::Pop].iter().chain(&self.extras.checks).map(word);
        ScriptError::new(sentence!("no method of {} was found for this", &*self.name))
            .help(format!("it takes {}, load, print and clear", words.format(", ")))
    }
}

fn load(items: &[Item]) -> Result<Request> {
    require_room(items.len())?;
    items.iter().map(key).try_collect().map(Request::Load)
}

fn require_room(keys: usize) -> Result<()> {
    if keys > WATCHED_SLOTS {
        return Err(ScriptError::new(sentence!(
            "a watched heap has at most {} keys",
            WATCHED_SLOTS
        )));
    }
    Ok(())
}

fn key(item: &Item) -> Result<i64> {
    match *item.key() {
        Key::Integer(key) if item.label().is_empty() && Keys::WIDEST.nearest(key) == key => Ok(key),
        _ => Err(ScriptError::new(sentence!(
            "a watched class is given whole numbers within a billion of 0, and {} is none",
            item
        ))),
    }
}
