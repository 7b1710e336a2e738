//! A question with every accepted spelling and the reply to every answer computed in advance, because an
//! exported page has no engine to grade with.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span};
use crate::engine::Heap;
use crate::engine::timeline::Timeline;
use crate::lesson::study::{
    Answer, Feedback, FeedbackKind, NAME_TWO, Pairing, Practice, PracticeState, Question,
    QuestionKey, Tone, Word,
};
use crate::scene::{Scene, Wording};

/// A question and its precomputed replies, as the JSON that `assets/page/recorded.js` reads.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordedQuestion {
    /// The key under which the page stores the student's result for this question.
    key: Option<QuestionKey>,
    /// The key under which the page stores the student's first answer.
    answer_key: Option<QuestionKey>,
    /// How each answer, except a pair of nodes, is written in the string that a student hands in.
    tokens: BTreeMap<String, String>,
    /// Whether an answer of two nodes is handed in as the student ordered it, rather than lower node first.
    heeds_order: bool,
    /// Maps what a student may type to its key in `answers`: a word, a node, or `7 7` for two nodes with one
    /// key.
    spellings: BTreeMap<String, String>,
    /// The index in `replies` for each answer. An answer is a word, a `vertex_seat`, a node's number, or two
    /// node numbers.
    answers: BTreeMap<String, usize>,
    /// The index in `replies` of the commonest reply to a pair of nodes, used for any pair not in `answers`.
    usual: usize,
    /// The distinct replies. The tone says whether the answer was right, wrong or neither.
    replies: Vec<(Tone, Vec<ReplyPart>)>,
    /// Each node's name and slot as text, for filling in the placeholders in a reply.
    nodes: BTreeMap<usize, [String; 2]>,
    /// The one-word answers, such as `done`, that the page offers the student.
    words: Vec<&'static str>,
    /// What an answer of two nodes does with them, such as a swap. With `None`, one click is a whole answer.
    pairing: Option<Pairing>,
    /// Tells the student what kind of answer is expected.
    advice: String,
    /// Two hints for a practice move: where to look, and then what to do.
    hints: Vec<String>,
    /// The step that the page goes to after a right answer. With `None`, it goes to the next frame.
    pub step: Option<usize>,
}

/// A piece of a reply. Node names are placeholders, so that many answers can share one stored reply.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum ReplyPart {
    Text(String),
    /// A placeholder: the index of a node in the answer, and then 0 for its name or 1 for its slot.
    Gap(usize, usize),
}

/// Every answer that could be given, words first.
fn answers(heap: &Heap) -> Vec<Answer> {
    let nodes = heap.store.nodes().sorted().collect_vec();
    let pairs = nodes.iter().cartesian_product(&nodes).filter(|(a, b)| a != b);
    let words = Word::VARIANTS.iter().copied().map(Answer::Word);
    words
        .chain(pairs.map(|(&a, &b)| Answer::Swap(a, b)))
        .chain(nodes.iter().copied().map(Answer::Node))
        .collect()
}

fn key_of(answer: Answer) -> String {
    match answer {
        Answer::Word(word) => word.name().into(),
        Answer::Node(at) => at.to_string(),
        Answer::Swap(a, b) => format!("{a} {b}"),
    }
}

/// The page's id for a graph vertex. The `v` distinguishes it from the heap node with the same number.
pub fn vertex_seat(vertex: usize) -> String {
    format!("v{vertex}")
}

fn spans_of(heap: &Heap, at: usize) -> [Span; 2] {
    let wording = Wording::from(heap.setup());
    [wording.name_of(heap.store.get(at)), wording.index(at)]
}

/// Every name by which an answer can refer to a node: its text, its key, its label or its slot.
fn names(heap: &Heap) -> impl Iterator<Item = String> {
    let names = heap.store.nodes().filter_map(|at| {
        let item = heap.store.get(at)?;
        let slot = heap.store.array().map(|_| spans_of(heap, at)[1].to_string());
        Some([item.text(), item.key_text(), item.label()].map(String::from).into_iter().chain(slot))
    });
    names.flatten().filter(|name| !name.is_empty()).unique()
}

impl RecordedQuestion {
    fn new(heap: &Heap, question: Option<&Question<'_>>) -> Self {
        let mut asked = Self {
            nodes: heap
                .store
                .nodes()
                .map(|at| (at, spans_of(heap, at).map(|span| span.to_string())))
                .collect(),
            words: question
                .map_or(&[Word::Done][..], Question::words)
                .iter()
                .copied()
                .map(Named::name)
                .collect(),
            pairing: question.map_or(Some(Pairing::Swap), Question::pairing),
            heeds_order: question.is_some_and(Question::heeds_order),
            advice: question.map_or(NAME_TWO.into(), |question| question.advice().to_string()),
            ..Self::default()
        };
        let read = |text: &str| {
            question.map_or_else(|| Answer::parse(text, heap), |it| it.read(text, heap))
        };
        for name in Word::spellings().map(String::from).chain(names(heap)) {
            // A name typed twice can mean two nodes that share it, so that spelling is recorded too.
            let twice = format!("{name} {name}");
            asked.spellings.extend(read(&twice).ok().map(|answer| (twice, key_of(answer))));
            let key = match read(&name) {
                Ok(answer) => key_of(answer),
                Err(error) => {
                    let reply = asked.reply((
                        Tone::Neutral,
                        vec![ReplyPart::Text(error.sentence().capitalized().to_string())],
                    ));
                    asked.answers.insert(format!("?{reply}"), reply);
                    format!("?{reply}")
                }
            };
            asked.spellings.insert(name, key);
        }
        asked
    }

    fn add_tokens(&mut self, heap: &Heap, meaning: impl Fn(Answer) -> Option<Answer>) {
        let single = answers(heap).into_iter().filter(|it| !matches!(it, Answer::Swap(..)));
        self.tokens.extend(single.filter_map(|it| Some((key_of(it), meaning(it)?.token()))));
    }

    fn reply(&mut self, reply: (Tone, Vec<ReplyPart>)) -> usize {
        self.replies.iter().position(|known| *known == reply).unwrap_or_else(|| {
            self.replies.push(reply);
            self.replies.len() - 1
        })
    }

    /// Stores the reply to each answer. `heap` must be the heap as it was when the question was asked.
    fn add_all(&mut self, heap: &Heap, replies: impl IntoIterator<Item = (Answer, Feedback)>) {
        let mut pairs = Vec::new();
        for (answer, feedback) in replies {
            let named = match answer {
                Answer::Word(_) => Vec::new(),
                Answer::Node(at) => vec![spans_of(heap, at)],
                Answer::Swap(a, b) => vec![spans_of(heap, a), spans_of(heap, b)],
            };
            let part = |span: &Span| {
                let mut gaps = (0..named.len()).cartesian_product(0..2);
                let gap = gaps.find(|&(node, name)| named[node][name] == *span);
                gap.map_or_else(
                    || ReplyPart::Text(span.to_string()),
                    |(node, name)| ReplyPart::Gap(node, name),
                )
            };
            let reply = self.reply((
                feedback.kind.tone(),
                feedback.in_full().spans().iter().map(part).collect(),
            ));
            if let Answer::Swap(..) = answer {
                pairs.push((answer, reply));
            } else {
                self.answers.insert(key_of(answer), reply);
            }
        }
        let counts = pairs.iter().counts_by(|&(_, reply)| reply);
        self.usual =
            counts.into_iter().max_by_key(|&(reply, count)| (count, reply)).unwrap_or_default().0;
        let unusual = pairs.into_iter().filter(|&(_, reply)| reply != self.usual);
        self.answers.extend(unusual.map(|(answer, reply)| (key_of(answer), reply)));
    }

    /// Records the question at the timeline's current step, if any. The timeline's position is unchanged.
    pub fn in_script(timeline: &mut Timeline) -> Option<Self> {
        Question::at(timeline)?;
        let (why, step) = Question::peek_at_answer(timeline);
        let (question, right) = (Question::at(timeline)?, FeedbackKind::Right.says(why));
        let heap = timeline.heap();
        let key = QuestionKey::of_question(timeline);
        let mut asked = Self { key, step: Some(step), ..Self::new(heap, Some(&question)) };
        asked.answer_key = QuestionKey::of_answer(timeline);
        asked.add_tokens(heap, |answer| question.admits(answer).then(|| question.meaning(answer)));
        let reply = |answer| question.objection(answer, heap).unwrap_or_else(|| right.clone());
        asked.add_all(heap, answers(heap).into_iter().map(|answer| (answer, reply(answer))));
        let mut scene = Scene::of(timeline);
        question.put_to(&mut scene);
        let diagram = scene.board().and_then(|board| board.diagram.as_ref().ok());
        for vertex in 0..diagram.filter(|it| it.is_asked).map_or(0, |it| it.vertices.len()) {
            let feedback = question.read_vertex(vertex).map_or_else(|objection| objection, reply);
            let text = ReplyPart::Text(feedback.in_full().to_string());
            let reply = asked.reply((feedback.kind.tone(), vec![text]));
            asked.answers.insert(vertex_seat(vertex), reply);
            let token = question.read_vertex(vertex).ok().map(Answer::token);
            asked.tokens.extend(token.map(|token| (vertex_seat(vertex), token)));
        }
        Some(asked)
    }

    /// Records the next move of a practice problem as a question, and then makes that move. Also returns the
    /// sentence that describes the move's result.
    pub fn in_practice(
        practice: &mut dyn Practice,
        timeline: &Timeline,
    ) -> Option<(Self, Sentence)> {
        let (heap, nth) = (practice.heap().clone(), practice.progress().moves());
        let key = Some(QuestionKey::of_move(practice.progress().operation.name(), &heap, nth));
        let mut asked = Self { key, ..Self::new(&heap, practice.question().as_ref()) };
        asked.answer_key = QuestionKey::of_answer_in(practice, timeline);
        let is_admitted = |answer| practice.question().is_none_or(|it| it.admits(answer));
        asked.add_tokens(&heap, |answer| practice.meaning(answer).filter(|_| is_admitted(answer)));
        let is_swapped = practice.question().is_none();
        let objections = answers(&heap)
            .into_iter()
            .map(|answer| (answer, practice.objection(answer)))
            .collect_vec();
        let [nudge, solution] = [(); 2].map(|()| {
            practice.hint();
            practice.progress().feedback.clone()
        });
        asked.hints = [&nudge, &solution].map(|hint| hint.in_full().to_string()).into();
        practice.answer(objections.iter().find(|(_, objection)| objection.is_none())?.0);

        let PracticeState { feedback, is_finished, .. } = practice.progress();
        // The reply to the last move would include a score, which only the page can know, so it is replaced.
        let right = match (is_finished, is_swapped) {
            (true, true) => FeedbackKind::Right.says("everything is in order."),
            (true, false) => FeedbackKind::Right.says(solution.sentence),
            // The page advances only after a reply marked as right, so "next round" is stored as a success.
            _ if feedback.kind == FeedbackKind::NextRound => {
                Feedback::success(feedback.sentence.clone())
            }
            _ => feedback.clone(),
        };
        let replies = objections
            .into_iter()
            .map(|(answer, it)| (answer, it.unwrap_or_else(|| right.clone())));
        asked.add_all(&heap, replies);
        Some((asked, right.sentence))
    }
}
