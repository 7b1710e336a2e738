//! Quiz questions, in which the student predicts the next step of a script.

use super::application_question::ApplicationQuestion;
use super::diagnosis::WrongMove;
use super::link_question::LinkQuestion;
use super::sift_question::SiftQuestion;
use super::verdict_question::VerdictQuestion;
use super::{Answer, Feedback, Pairing, Word, story_at};
use crate::common::named::Named;
use crate::common::sentence::{Sentence, sentence};
use crate::engine::timeline::Timeline;
use crate::engine::{Companion, Heap, Moment};
use crate::scene::{HeapPanel, Panel, Scene, Story};
use crate::script::Result;

/// A question that asks the student to predict the algorithm's next decision, or the result of a `check`.
pub enum Question<'a> {
    Sift(SiftQuestion<'a>),
    Link(LinkQuestion<'a>),
    Verdict(VerdictQuestion),
    Application(ApplicationQuestion<'a>),
}

impl<'a> Question<'a> {
    /// The question to ask at the current step, if `ask` or `quiz on` applies to its line.
    pub fn at(timeline: &'a Timeline) -> Option<Self> {
        // During Dijkstra, Prim or Huffman, ask about that algorithm's decisions, not the heap's sifts.
        let decision = || match timeline.engine().companion() {
            _ if !timeline.is_asked() => None,
            Some(Companion::Run(_)) => ApplicationQuestion::at(timeline).map(Self::Application),
            _ => Self::before(timeline.moment()?),
        };
        VerdictQuestion::at(timeline).map(Self::Verdict).or_else(decision)
    }

    /// Highlights what the question is about, and hides whatever in the scene would reveal the answer.
    pub fn put_to(&self, scene: &mut Scene<'_>) {
        if let Self::Verdict(_) = self {
            scene.stories = vec![Story::default()];
        }
        if let (Self::Application(_), Some(Panel::Board(board))) = (self, scene.panels.last_mut()) {
            board.ask_about();
        }
        if let Some(panel) = scene.current_mut() {
            self.mark(panel);
        }
    }

    pub(super) fn mark(&self, panel: &mut HeapPanel<'_>) {
        panel.shows_broken = false;
        if let Self::Link(question) = self
            && let Some(nodes) = question.named()
        {
            panel.ask_about(nodes);
        }
    }

    /// The question about the heap decision that directly follows the given step, if one does.
    pub fn before(moment: Moment<'a>) -> Option<Self> {
        SiftQuestion::at(moment)
            .map(Self::Sift)
            .or_else(|| LinkQuestion::at(moment).map(Self::Link))
    }

    /// How many steps ahead the answer is.
    pub fn distance(&self) -> usize {
        match self {
            Self::Sift(question) => question.distance,
            Self::Link(_) | Self::Application(_) => 1,
            Self::Verdict(question) => question.distance,
        }
    }

    /// Advances the timeline to the step that answers the current question, and returns that step's sentence.
    /// If there is no question, the timeline does not move.
    pub fn step_to_answer(timeline: &mut Timeline) -> Sentence {
        let question = Question::at(timeline).or_else(|| Question::before(timeline.moment()?));
        let distance = question.map_or(0, |question| question.distance());
        (0..distance).for_each(|_| _ = timeline.forward());
        story_at(timeline).sentence
    }

    /// The sentence that `step_to_answer` gives, and that step's number, with the timeline put back.
    pub fn peek_at_answer(timeline: &mut Timeline) -> (Sentence, usize) {
        let place = timeline.place();
        let answer = (Self::step_to_answer(timeline), timeline.cursor().step_number());
        timeline.seek(place);
        answer
    }

    /// Two nodes that should be visible while the question is asked.
    pub fn focus(&self) -> Option<[usize; 2]> {
        match self {
            Self::Sift(question) => Some(question.focus()),
            Self::Link(question) => Some(question.focus()),
            Self::Verdict(_) | Self::Application(_) => None,
        }
    }

    pub fn text(&self) -> Sentence {
        match self {
            Self::Sift(question) => question.text(),
            Self::Link(question) => question.text(),
            Self::Verdict(question) => question.text(),
            Self::Application(question) => question.text(),
        }
    }

    /// The words, such as `yes` or `done`, that are possible answers to the question.
    pub fn words(&self) -> &'static [Word] {
        match self {
            Self::Sift(_) => &[Word::Done],
            Self::Link(question) => question.words(),
            Self::Verdict(_) => &[Word::Yes, Word::No],
            Self::Application(question) => question.words(),
        }
    }

    /// Whether the question can be answered by naming a node.
    pub fn takes_nodes(&self) -> bool {
        !self.words().iter().any(|word| matches!(word, Word::Yes | Word::Cut))
    }

    /// If the answer is two nodes, each of which the student clicks: whether they swap or link.
    pub fn pairing(&self) -> Option<Pairing> {
        match self {
            Self::Sift(_) => Some(Pairing::Swap),
            Self::Link(question) => question.is_about_a_pair().then_some(Pairing::Link),
            Self::Verdict(_) | Self::Application(_) => None,
        }
    }

    /// The node X in "Which node swaps (or links) with X?". Naming X alone is only half of an answer.
    pub fn subject(&self) -> Option<usize> {
        match self {
            Self::Sift(question) => Some(question.focus()[0]),
            Self::Link(question) => question.subject(),
            Self::Verdict(_) | Self::Application(_) => None,
        }
    }

    /// Whether the answer is of a kind that could be right. Other answers are not graded, and lose no points.
    pub fn admits(&self, answer: Answer) -> bool {
        match (self, answer) {
            (_, Answer::Node(_)) => self.takes_nodes(),
            (_, Answer::Swap(..)) => self.pairing().is_some() || self.heeds_order(),
            // These words all mean "nothing happens". After "or is it done?", `no` would be ambiguous.
            (
                Self::Sift(_) | Self::Link(_),
                Answer::Word(Word::Done | Word::None | Word::Neither),
            )
            | (Self::Link(_), Answer::Word(Word::No)) => !self.words().is_empty(),
            (_, Answer::Word(word)) => self.words().contains(&word),
        }
    }

    /// The reply to an answer, or `None` if it is right. It says what is wrong, or asks again if the answer
    /// is of the wrong kind or names only the node that the question itself names.
    pub fn objection(&self, answer: Answer, heap: &Heap) -> Option<Feedback> {
        if !self.admits(answer) {
            return Some(Feedback::info(self.advice()));
        }
        match (self.subject(), self.pairing()) {
            (Some(at), Some(pairing)) if answer == Answer::Node(at) => {
                Some(pairing.ask_for_partner(heap, at))
            }
            _ => self.grade(answer).err().map(|fault| fault.feedback()),
        }
    }

    /// Says what kind of answer is expected, for a student who has given another kind.
    pub fn advice(&self) -> Sentence {
        let words = Sentence::series(self.words().iter().copied().map(Named::name), "or");
        match (self.takes_nodes(), words.is_empty()) {
            (true, true) => "Name a node.".into(),
            (true, false) => sentence!("Name a node, or type {}.", words),
            (false, _) => sentence!("Answer {}.", words),
        }
    }

    /// Parses a typed answer. A key that several nodes share means the node that the question is about.
    pub fn read(&self, line: &str, heap: &Heap) -> Result<Answer> {
        let word =
            Word::read(line).filter(|word| !self.takes_nodes() && self.words().contains(word));
        let near = match self {
            Self::Link(question) => question.focus().to_vec(),
            Self::Application(question) => Vec::from_iter(question.best()),
            Self::Sift(_) | Self::Verdict(_) => Vec::new(),
        };
        word.map_or_else(|| Answer::parse_near(line, heap, &near), |word| Ok(Answer::Word(word)))
    }

    /// Turns a click on a graph vertex or a Huffman tree into an answer, or says why it is not one.
    pub fn read_vertex(&self, vertex: usize) -> Result<Answer, Feedback> {
        match self {
            Self::Application(question) => question.read_vertex(vertex).map_err(Feedback::info),
            _ => Err(Feedback::info("This question is about the heap.")),
        }
    }

    /// Whether the order of two nodes in an answer matters.
    pub fn heeds_order(&self) -> bool {
        matches!(self, Self::Link(question) if question.asks_for_a_winner())
    }

    /// The canonical form of an answer, the same for all equivalent ones.
    pub fn meaning(&self, answer: Answer) -> Answer {
        match (self, answer) {
            (_, Answer::Swap(a, b)) if !self.heeds_order() => Answer::swap(a, b),
            (Self::Sift(question), Answer::Node(at)) => match question.focus() {
                [mover, _] if mover == at => Answer::DONE,
                [mover, _] => Answer::swap(mover, at),
            },
            (Self::Sift(_), Answer::Word(Word::No | Word::None | Word::Neither)) => Answer::DONE,
            _ => answer,
        }
    }

    pub fn grade(&self, answer: Answer) -> Result<(), WrongMove> {
        match self {
            Self::Sift(question) => question.grade(answer),
            Self::Link(question) => question.grade(answer),
            Self::Verdict(question) => question.grade(answer),
            Self::Application(question) => question.grade(answer),
        }
    }
}
