//! The state that earlier lines leave for reading the next one. Files, the prompt and pastes all use it,
//! so a line means the same in each.

use std::ops::RangeInclusive;
use std::rc::Rc;

use compact_str::CompactString;

use super::libraries::CodeLibrary;
use super::{Command, Configure, JudgeCommand, Mutation, Query};
use crate::common::settings::Settings;

#[derive(Clone, Debug)]
pub struct Context {
    start: Settings,
    /// The settings of the heap in use. Unknown after an exercise's command, an algorithm or a `use`.
    pub(super) settings: Option<Settings>,
    /// Whether the user has chosen the settings with a `new` or a `set`.
    pub(super) is_chosen: bool,
    pub(super) usage: HeapUse,
    /// Whether any command has been read.
    pub(super) has_commands: bool,
    /// Whether the last line came after `>>>` and printed, so that the next line may be Python's reply.
    pub(super) awaits_reply: bool,
    /// Behind an `Rc`, because the context is cloned for each line and few lines change the pasted code's
    /// state.
    pub(super) program: Rc<PastedCode>,
}

/// How far the heap has been used since it was last emptied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeapUse {
    Untouched,
    /// The heap has been loaded or printed, but no result has depended on its order.
    Unordered,
    Ordered,
}

/// What is known of the code that is being pasted.
#[derive(Clone, Debug, Default)]
pub struct PastedCode {
    pub library: Option<&'static CodeLibrary>,
    /// The variable that holds the heap in the pasted code.
    pub receiver: Option<CompactString>,
    /// Whether the heap was declared as a plain list.
    pub is_list: bool,
    /// Whether the list was declared with a type or a keyword, which suggests a language that indexes from 0.
    pub is_typed: bool,
    /// Whether the code reverses the library's default order. `None` until a line has shown that.
    pub is_reversed: Option<bool>,
    /// The keys that the queue's declared type can hold, if that is a type of integers.
    pub integers: Option<RangeInclusive<i64>>,
    /// The latest variables assigned a call's result. Each result was printed at its assignment.
    pub results: Vec<CompactString>,
}

impl Default for Context {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Context {
    /// The context before the first line. `start` holds the settings given on the command line.
    pub fn new(start: Settings) -> Self {
        Self {
            start,
            settings: Some(start),
            is_chosen: false,
            usage: HeapUse::Untouched,
            has_commands: false,
            awaits_reply: false,
            program: Rc::default(),
        }
    }

    pub(super) fn program_mut(&mut self) -> &mut PastedCode {
        Rc::make_mut(&mut self.program)
    }

    /// Updates the context for a command that has just been read.
    pub fn note(&mut self, command: &Command) {
        (self.has_commands, self.awaits_reply) = (true, false);
        match *command {
            Command::Configure(Configure::New(changes) | Configure::Add(changes, _)) => {
                let settings = self.start.with(changes).ok();
                *self =
                    Self { settings, is_chosen: true, has_commands: true, ..Self::new(self.start) };
            }
            Command::Configure(Configure::Set { changes, .. }) => {
                self.settings = self.settings.and_then(|settings| settings.with(changes).ok());
                self.is_chosen = true;
            }
            Command::Configure(Configure::Clear) => {
                (self.usage, self.program_mut().receiver) = (HeapUse::Untouched, None);
            }
            Command::Configure(Configure::Use(_))
            | Command::Judge(JudgeCommand::Request(..))
            | Command::Mutate(Mutation::Apply(_)) => {
                (self.settings, self.is_chosen, self.usage) = (None, true, HeapUse::Ordered);
            }
            Command::Mutate(Mutation::Load(_)) => self.usage = HeapUse::Unordered,
            Command::Query(
                Query::Print(_)
                | Query::Peek(_, None)
                | Query::Size
                | Query::IsEmpty
                | Query::Expect(_),
            ) => self.usage = self.usage.max(HeapUse::Unordered),
            Command::Mutate(_) | Command::Query(_) | Command::Judge(_) => {
                self.usage = HeapUse::Ordered;
            }
            Command::Configure(_)
            | Command::Show(_)
            | Command::Control(_)
            | Command::Unreadable(_) => {}
        }
    }
}

impl PastedCode {
    pub fn is_receiver(&self, name: &str) -> bool {
        self.receiver.as_deref() == Some(name)
    }
}
