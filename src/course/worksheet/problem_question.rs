//! Turning a heap operation for the student to perform into a worksheet question.

use itertools::Itertools;

use super::SheetQuestion;
use super::question::{Slips, blank, blank_tree, still};
use super::worked::{Solution, Wanted, Worked, text_of};
use crate::common::item::Listed;
use crate::common::sentence::Sentence;
use crate::common::text::counted;
use crate::course::export::View;
use crate::course::export::document::Block;
use crate::engine::Heap;
use crate::lesson::study::HeapProblem;
use crate::scene::Wording;
use crate::script::{Mutation, Result, ScriptError};

/// The height in CSS pixels of a linked heap's figure plus space to draw the answer. Two of these fit a page.
const HALF_PAGE: usize = 340;
const LEAST_ROOM: usize = 30;

impl Worked {
    pub fn question(self, task: &Sentence) -> Result<SheetQuestion> {
        let (start, outcome) = (&self.problem.start, self.outcome()?);
        let (answer, swaps) = (outcome.answer(self.wanted), counted(outcome.work.swaps, "swap"));
        let working = outcome.working(self.wanted);
        let Solution { heap, rows, rounds, .. } = outcome;
        let sorted = Heap::new(heap.setup(), heap.store.items().cloned().collect());
        let is_array = heap.store.array().is_some();
        let result = if is_array {
            format!("After {swaps}: {}", text_of(&heap))
        } else {
            format!("The result: {answer}")
        };
        let mut question = SheetQuestion::new(
            heap.settings(),
            self.data()?,
            task.to_string(),
            answer,
            vec![Block::Trace { rows, is_array }],
        );
        let before = (!start.store.is_empty()).then(|| still(start));
        if self.wanted == Wanted::Rounds {
            let row = |nth| {
                blank(&sorted, sorted.store.len())
                    .with(View::Array)
                    .named(&format!("after round {nth}"))
            };
            question.task += " A round swaps the root to the end and sifts down.";
            question.instruction = "Write the whole array after each round.";
            question.choice = "What is the array after the first round, and then after the second?";
            question.given.extend(before);
            question.blanks = (1..=rounds.len()).map(row).collect();
            question.space = vec![Block::Lines(1)];
            let after = |(nth, heap)| Block::Text(format!("After round {nth}: {}", text_of(heap)));
            question.solution.extend((1..).zip(&rounds).map(after));
            question.solution.push(Block::Text(format!("That takes {swaps}.")));
        } else {
            question.given.extend(before.map(|figure| figure.named("before")));
            // A meld's other heap is drawn only for linked heaps. For an array, the task lists the keys.
            let other = self.problem.other_heap()?.filter(|_| !is_array);
            question.given.extend(other.map(|heap| still(&heap).named("the other heap")));
            question.solved = vec![still(if is_array { &sorted } else { &heap }).named("after")];
            question.solution.push(Block::Text(result));
        }
        match self.wanted {
            Wanted::Result if is_array => {
                question.instruction =
                    "Fill in as many slots as the result needs, and list the swaps in order.";
                question.choice = "Which array results?";
                question.blanks = vec![blank_tree(&heap).named("after")];
            }
            Wanted::Result => {
                (question.instruction, question.choice) =
                    ("Draw the result.", "Which heap results?");
                // A tall tree gets less space under it, since it is narrow and the student can draw beside it.
                let tallest =
                    question.given.iter().map(|figure| figure.draw().size.1).max().unwrap_or(0);
                question.space =
                    vec![Block::Room(HALF_PAGE.saturating_sub(tallest).max(LEAST_ROOM))];
            }
            Wanted::Swaps => question.task += " How many swaps does that take?",
            Wanted::Rounds => {}
        }
        if start.settings().fifo && !start.store.is_empty() {
            let arrivals = start.store.items().sorted_by_key(|item| item.arrival());
            question.task =
                format!("{} They arrived in this order: {}.", question.task, arrivals.format(", "));
        }
        Ok(SheetQuestion { working, slips: Slips::Of(Box::new(self)), ..question })
    }

    /// The question, with its task worded as in practice mode.
    pub fn usual_question(self) -> Result<SheetQuestion> {
        let task = self.problem.task(Wording::roomy(self.problem.start.setup()))?;
        self.question(&task)
    }

    /// A string that identifies the problem regardless of its wording, for `SheetQuestion::data`.
    fn data(&self) -> Result<String> {
        let HeapProblem { start, commands } = &self.problem;
        let command = |command: &Mutation| {
            let detail = match command {
                Mutation::Delete(node)
                | Mutation::Update(node, ..)
                | Mutation::SiftUp(node)
                | Mutation::SiftDown(node, _) => start.find(node)?,
                &Mutation::Pop { count, end } => {
                    2 * count + usize::from(end == Some(start.settings().direction.opposite()))
                }
                &Mutation::Sort(rounds) => rounds.map_or(0, |rounds| rounds + 1),
                _ => 0,
            };
            Ok::<_, ScriptError>(format!(
                "{} {detail} {}",
                <&str>::from(command),
                Listed(command.items())
            ))
        };
        let commands: Vec<_> = commands.iter().map(command).try_collect()?;
        Ok(format!("{} {} {}", self.wanted as u8, start.store, commands.join(" ")))
    }
}
