//! What a problem asks for, in words.

use itertools::Itertools;

use super::HeapProblem;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::text::counted;
use crate::heap::Kind;
use crate::scene::Wording;
use crate::script::text_form::spelled_in_tree;
use crate::script::{Mutation, Result, ScriptError};

/// If a problem inserts more keys than this, its statement gives only their count, to fit the screen.
pub const LISTED_KEYS: usize = 8;

impl HeapProblem {
    /// The problem's statement as shown in practice. `wording` decides how far a long key is shortened.
    pub fn task(&self, wording: Wording) -> Result<Sentence> {
        let (heap, a_heap) = (wording.settings.title(), wording.settings.a_title());
        let only = self.commands.iter().exactly_one().ok();
        Ok(match only.filter(|_| wording.settings.kind == Kind::Binary) {
            Some(Mutation::Insert(items)) if items.len() > LISTED_KEYS => {
                sentence!("Insert {} keys into an empty {}.", items.len(), heap)
            }
            Some(Mutation::Insert(items)) => {
                let keys = Sentence::series(items.iter().map(|item| wording.name(item)), "and");
                sentence!("Insert {} into {} {}.", keys, self.which(), heap)
            }
            Some(Mutation::Delete(node)) => {
                let at = self.start.find(node)?;
                sentence!(
                    "Delete {}, at {}, from this {}.",
                    wording.name_of(self.start.store.get(at)),
                    wording.index(at),
                    heap
                )
            }
            Some(Mutation::Heapify(_)) => sentence!("Make this array {}, bottom-up.", a_heap),
            Some(Mutation::Sort(None)) => {
                sentence!("Heapsort this array in place, with {}.", a_heap)
            }
            Some(Mutation::Pop { count: 1, .. }) => sentence!("Pop the root of this {}.", heap),
            _ => {
                let commands: Vec<_> =
                    self.commands.iter().map(|command| self.briefly(command)).try_collect()?;
                sentence!("In this {}, {}.", heap, Sentence::join(commands, ", then "))
            }
        })
    }

    /// The problem's statement in plain English, for a student who does not know the script language.
    pub fn task_in_full(&self) -> Result<Sentence> {
        let commands: Vec<_> =
            self.commands.iter().map(|command| self.in_full(command)).try_collect()?;
        Ok(sentence!(
            "In {} {}, {}.",
            self.which(),
            self.start.settings().title(),
            Sentence::join(commands, ", then ")
        ))
    }

    fn which(&self) -> &'static str {
        if self.start.store.is_empty() { "an empty" } else { "this" }
    }

    /// Describes a command briefly, in the script language's own words where those are short.
    fn briefly(&self, command: &Mutation) -> Result<Sentence> {
        let name = |node| {
            let item = self.start.store.get(self.start.find(node)?);
            Ok::<_, ScriptError>(item.map(|item| Span::Key(spelled_in_tree(item).into())))
        };
        Ok(match command {
            Mutation::Meld(_) => "meld in the other heap".into(),
            Mutation::Build(keys) => sentence!("build from {}", Sentence::join(keys, " ")),
            Mutation::Update(node, key, _) => sentence!("change {} to {}", name(node)?, key),
            Mutation::Delete(node) => sentence!("delete {}", name(node)?),
            Mutation::Pop { count: 1, end } => {
                sentence!("pop{}", end.map(|end| sentence!("-{}", end.name())))
            }
            _ => self.in_full(command)?,
        })
    }

    fn in_full(&self, command: &Mutation) -> Result<Sentence> {
        let (heap, items) = (&self.start, Sentence::series(command.items(), "and"));
        let name = |node| {
            self.start.find(node).map(|at| Wording::roomy(heap.setup()).placed(&heap.store, at))
        };
        Ok(match command {
            Mutation::Insert(_) => sentence!("insert {}", items),
            Mutation::Meld(_) if heap.store.forest().is_some() => "meld in the other heap".into(),
            Mutation::Merge(_) if heap.store.forest().is_some() => sentence!("meld in {}", items),
            Mutation::Meld(_) | Mutation::Merge(_) => {
                sentence!("append {}, and then heapify bottom-up", items)
            }
            Mutation::Build(_) => sentence!("build a new heap from {}", items),
            Mutation::Update(node, ..) => {
                sentence!("change the key of {} to {}", name(node)?, items)
            }
            Mutation::Delete(node) => sentence!("delete {}", name(node)?),
            Mutation::SiftUp(node) => sentence!("sift up {}", name(node)?),
            Mutation::SiftDown(node, _) => sentence!("sift down {}", name(node)?),
            Mutation::Replace(_) => {
                sentence!("put {} in the root's place, and sift it down", items)
            }
            Mutation::PushPop(_) => sentence!("insert {} and pop, with one sift at most", items),
            &Mutation::Pop { count, end } => {
                let times = (count > 1).then(|| sentence!(" {} times", count));
                sentence!(
                    "pop the {} key{}",
                    end.unwrap_or(heap.settings().direction).best(),
                    times
                )
            }
            &Mutation::Sort(Some(rounds)) => {
                sentence!("do {} of heapsort", counted(rounds, "round"))
            }
            Mutation::Sort(None) => "heapsort".into(),
            Mutation::Heapify(_) => "restore heap order, bottom-up".into(),
            Mutation::Load(_)
            | Mutation::LoadTrees(_)
            | Mutation::Random { .. }
            | Mutation::Swap(_)
            | Mutation::Move(..)
            | Mutation::Counterexample(_)
            | Mutation::Apply(_)
            | Mutation::Ran(_) => {
                return Err(ScriptError::new("this command makes no question"));
            }
        })
    }
}
