//! Deciding whether a typed line is an answer or a command, and making the move that an answer stands for.

use super::study::{self, Attempt, FeedbackKind, Move, story_at};
use super::{Answer, Feedback, Lesson, TravelDirection};
use crate::common::random::Seed;
use crate::common::sentence::sentence;
use crate::script::{self, Assignment, Mix, Result, ScriptError};

impl Lesson {
    pub fn is_practising(&self) -> bool {
        self.practice().is_some_and(|practice| !practice.progress().is_finished)
    }

    /// Whether an answer is awaited and the line names heap nodes. Such a line may also look like a command.
    pub fn names_nodes(&self, line: &str) -> bool {
        self.takes_clicks() && Answer::of_nodes(line, self.heap(), &[]).is_ok()
    }

    /// Handles the line as an answer to a quiz or a practice problem. False if it is not meant as an answer.
    pub(super) fn answer(&mut self, line: &str) -> Result<bool> {
        let may_be_asked = self.timeline.is_asked() || self.playback.is_playing();
        let may_be_early = may_be_asked && script::parse_nodes(line).is_ok();
        if !(self.takes_clicks() || (may_be_early && self.reach_question(line))) {
            return Ok(false);
        }
        let heap = self.heap();
        let names_nodes = Answer::of_nodes(line, heap, &[]).is_ok()
            && (self.practice().is_none() || self.is_practising());
        let spec = script::typed_spec_of(line);
        let is_command = !names_nodes
            && spec.map_or_else(|| script::is_command(line), |spec| spec.name != "swap");
        let answer = self
            .question()
            .map_or_else(|| Answer::parse(line, heap), |question| question.read(line, heap));
        let word = if names_nodes { String::new() } else { line.trim().to_lowercase() };
        let Some(practice) = self.practice() else {
            if let Some(question) = self.question().filter(|_| word == "hint") {
                let advice = sentence!("Only a practice problem has hints. {}", question.advice());
                self.tell(Feedback::info(advice));
            } else if !is_command {
                self.take_typed(answer?);
            }
            return Ok(!is_command);
        };
        match word.as_str() {
            "hint" => self.make_move(Move::Hint),
            "retry" | "undo" => self.make_move(Move::Retry),
            "stop" | "leave" => self.return_to_script(),
            "again" => self.practise_again()?,
            _ if is_command || practice.progress().is_finished => return Ok(false),
            _ => self.take_typed(answer?),
        }
        Ok(true)
    }

    /// Starts a practice problem at the student's request. `line` is the `practice` command, for links.
    pub fn practise(&mut self, line: &str, assignment: Assignment) -> Result<()> {
        self.pose(line, assignment, true)
    }

    /// Starts a practice problem. `is_extra` means the student asked for it, and not a script or a link.
    pub(super) fn pose(
        &mut self,
        line: &str,
        mut assignment: Assignment,
        is_extra: bool,
    ) -> Result<()> {
        let seed = assignment.seed.get_or_insert_with(|| Seed::by_chance(self.host.seed())).clone();
        let practice = study::pose(&assignment, self.timeline.heap().setup().chosen)?;
        let attempt = Attempt { line: line.into(), seed, is_extra, ..Attempt::default() };
        self.study.start_practice(practice, attempt, None);
        self.leave_step();
        Ok(())
    }

    pub(super) fn make_move(&mut self, made: Move) {
        self.picked = None;
        self.make_counted_move(made);
        self.playback.set_off(TravelDirection::Forward);
    }

    /// Recreates the practice problem of a saved attempt, and replays the student's moves.
    pub(super) fn repeat(&mut self, mut attempt: Attempt) -> Result<()> {
        let moves = std::mem::take(&mut attempt.moves);
        if let Some(mix) = Mix::read(&attempt.line)? {
            self.pose_in_set(mix, attempt)?;
        } else {
            let mut assignment = script::parse_assignment(&attempt.line)?;
            assignment.seed.get_or_insert(attempt.seed);
            self.pose(&attempt.line, assignment, attempt.is_extra)?;
        }
        for made in moves {
            if !made.fits(self.heap()) {
                return Err(ScriptError::new("the link has a move that does not fit its problem"));
            }
            self.study.make_move(made, true, &self.timeline);
        }
        self.playback.land();
        Ok(())
    }

    /// Steps forward to a question that playback or the current line is about to reach. If there is none, or
    /// `answer` cannot be read as an answer to it, the timeline stays where it was.
    fn reach_question(&mut self, answer: &str) -> bool {
        const FARTHEST: usize = 200;
        let place = self.timeline.place();
        let last_line = self.playback.last_line().unwrap_or(place.line);
        for _ in 0..FARTHEST {
            let is_through = self.timeline.at_line_end() && self.timeline.place().line >= last_line;
            if self.question().is_some() || is_through || !self.timeline.forward() {
                break;
            }
        }
        let is_reached = self.question().is_some_and(|it| it.read(answer, self.heap()).is_ok());
        if !is_reached && self.timeline.place() != place {
            self.timeline.go_at_once(place);
        }
        is_reached
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn marks_mut(&mut self) -> &mut study::Marks {
        self.study.marks_mut()
    }

    pub(super) fn answer_question(&mut self, answer: Answer) {
        let question = self.question().expect("an answer is taken only at a question");
        let (verdict, meant) = (question.grade(answer), question.meaning(answer));
        self.study.mark(&self.timeline, Some(meant), verdict.is_ok());
        if let Err(fault) = verdict {
            self.tell(fault.feedback());
            return;
        }
        self.forward();
        self.playback.linger();
        self.tell(FeedbackKind::Right.says(story_at(&self.timeline).sentence));
    }
}
