//! Answering by clicking nodes. When the answer is two nodes, the first click selects a node and the second
//! submits the answer, so no selection is left over for the next question.

use super::{Answer, Feedback, Lesson, Move};

impl Lesson {
    /// The node that the user has selected as the first half of a two-node answer, if any.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn picked(&self) -> Option<usize> {
        self.picked.or_else(|| self.practice()?.picked())
    }

    /// Handles a click on a node. Clicking the selected node again deselects it.
    pub(super) fn pick_node(&mut self, at: usize) {
        self.message = None;
        let Some(question) = self.question() else {
            if self.practice().is_some() {
                self.make_move(Move::Pick(at));
            }
            return;
        };
        match (question.pairing(), self.picked) {
            (None, _) => self.submit_answer(Answer::Node(at)),
            (Some(_), Some(first)) if first == at => self.picked = None,
            (Some(_), Some(first)) => self.submit_answer(Answer::Swap(first, at)),
            (Some(pairing), None) => {
                self.picked = Some(at);
                self.tell(pairing.ask_for_partner(self.heap(), at));
            }
        }
    }

    /// Handles a typed answer. A single node acts as a click if it starts or completes a two-node answer.
    pub(super) fn take_typed(&mut self, answer: Answer) {
        let subject = self.question().and_then(|question| question.subject());
        match answer {
            Answer::Node(at) if self.picked.is_some() || subject == Some(at) => self.pick_node(at),
            _ => self.submit_answer(answer),
        }
    }

    fn submit_answer(&mut self, answer: Answer) {
        self.picked = None;
        if let Some(question) = self.question().filter(|question| !question.admits(answer)) {
            return self.tell(Feedback::info(question.advice()));
        }
        match self.practice() {
            Some(_) => self.make_move(Move::Answer(answer)),
            None => self.answer_question(answer),
        }
    }
}
