//! A frame: a snapshot of one step of a script, with everything that any export format shows of that step.

use itertools::Itertools;

use super::ExportError;
use super::asked::RecordedQuestion;
use super::figure::{Figure, PHONE_WIDTH, SHARED_WIDTH};
use super::panel::FramePanel;
use crate::common::cells::clip;
use crate::common::named::Named;
use crate::common::sentence::Sentence;
use crate::engine::timeline::{Extent, Timeline};
use crate::engine::{TaskRole, recent_lines};
use crate::lesson::study::questionnaire::Questionnaire;
use crate::lesson::study::{self, Question};
use crate::scene::{self, Beat, HeapPanel, Panel, Room, Scene, Story, Topic};
use crate::script::{Command, Pace, Show, Statement, View};

/// If a script's largest heap has at most this many nodes, every frame is laid out for it, so nodes stay put.
const STEADY_NODES: usize = 31;
/// How many of the latest lines of the script's output a frame shows.
const RECENT_OUTPUT: usize = 8;
/// The figure height that fits a laptop's window. A taller figure also gets a version with smaller nodes.
const LAPTOP_HEIGHT: usize = 380;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Frame {
    /// The step's number, counted from 1 through the whole script, as `--step` counts.
    pub step: usize,
    /// Which of the script's commands the step belongs to, counting from 1.
    pub line: usize,
    pub command: String,
    pub role: TaskRole,
    /// In a practice problem, how many moves have been made so far.
    pub moves: Option<usize>,
    /// Whether stepping forward skips this frame, as it skips setup commands and a caption for the next line.
    pub is_passed_over: bool,
    /// The frame's entry in the lesson's table of contents.
    pub topic: Option<Topic>,
    /// Whether the picture shows something that the previous frame's picture did not.
    pub is_news: bool,
    /// The warning shown while the heap runs a deliberately wrong algorithm. Otherwise empty.
    pub banner: String,
    pub caption: String,
    /// In a practice problem, the statement of the task, without the caption's instruction on how to answer.
    pub task: String,
    pub narration: String,
    /// The narration of a command that only sets the lesson up. Slides omit it, and written notes include it.
    pub unsaid: Option<Sentence>,
    pub arithmetic: String,
    pub counters: String,
    pub question: String,
    /// Whether the student can answer this frame's question by clicking on nodes.
    pub takes_nodes: bool,
    pub asked: Option<RecordedQuestion>,
    /// The list of questions whose answers students hand in, if any. Set only on the first frame of a page.
    pub questionnaire: Option<Questionnaire>,
    /// The output of this step, and of the steps skipped since the previous frame.
    pub printed: String,
    /// The latest lines that the heaps on view have printed.
    pub recent_output: Vec<String>,
    /// Whether there is older output than the lines in `recent_output`.
    pub has_earlier_output: bool,
    /// The frame's figures, code and text, from left to right.
    pub panels: Vec<FramePanel>,
}

/// Turns a timeline's steps into frames. `pace` is `None` for a single frame that is not in a sequence.
pub struct Camera<'a> {
    pub limits: &'a Limits,
    pub parts: View,
    pub pace: Option<Pace>,
    /// Whether a heap with more than `limits.nodes` nodes is shown in part, rather than refused.
    pub is_live: bool,
}

impl Frame {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.panels.iter().filter_map(|panel| match panel {
            FramePanel::Figure(figure, _) => Some(figure),
            _ => None,
        })
    }

    pub fn has_figure(&self) -> bool {
        self.figures().next().is_some()
    }

    /// The text of the frame's slides, notes and tables of costs, joined by newlines.
    pub fn text(&self) -> String {
        self.panels.iter().filter_map(FramePanel::text).join("\n")
    }

    /// The frame's code listing if it has one, and otherwise the text of its slides, notes and tables.
    pub fn code_or_text(&self) -> String {
        self.panels.iter().find_map(FramePanel::marked_code).unwrap_or_else(|| self.text())
    }

    /// Whether the frame is only a caption over heaps that are still empty.
    pub fn is_bare(&self) -> bool {
        self.role == TaskRole::Caption && self.figures().all(|figure| figure.nodes.is_empty())
    }

    /// The frame's text in written notes, which unlike slides also narrate the commands that set a lesson up.
    pub fn account(&self) -> String {
        self.unsaid.as_ref().map_or_else(|| self.words(), Sentence::to_string)
    }

    /// The step's narration, followed by the question if there is one.
    pub fn words(&self) -> String {
        format!("{} {}", self.narration, self.question).trim().into()
    }

    /// Sets the frame's question. `None` means that the student is to make a swap by picking nodes.
    pub fn ask(&mut self, question: Option<&Question<'_>>) {
        self.question = question.map(|question| question.text().to_string()).unwrap_or_default();
        self.takes_nodes = question.is_none_or(Question::takes_nodes);
    }
}

impl Camera<'_> {
    /// Makes one frame for the timeline's current step or, if that is a practice problem, one for each move.
    pub fn frames(&self, timeline: &Timeline, printed: &str) -> Result<Vec<Frame>, ExportError> {
        let start = || Frame {
            step: timeline.cursor().step_number(),
            line: timeline.place().line,
            command: timeline
                .statement()
                .map(|line| clip(line.first_line(), 200).into())
                .unwrap_or_default(),
            is_news: true,
            ..Frame::default()
        };
        match timeline.statement() {
            Some(Statement {
                command: Command::Show(Show::Practice(assignment)), number, ..
            }) if timeline.failure().is_none() => {
                let practice =
                    study::pose(assignment, timeline.heap().setup().chosen).map_err(|cause| {
                        ExportError::Practice { line: *number, cause: cause.to_string() }
                    })?;
                self.of_practice(practice, timeline, start)
            }
            _ => Ok(vec![self.of_step(timeline, Frame { printed: printed.into(), ..start() })?]),
        }
    }

    fn of_practice(
        &self,
        mut practice: Box<dyn study::Practice>,
        timeline: &Timeline,
        start: impl Fn() -> Frame,
    ) -> Result<Vec<Frame>, ExportError> {
        let (mut frames, mut narration) =
            (Vec::new(), practice.progress().feedback.sentence.clone());
        loop {
            let (moves, progress) = (Some(frames.len()), practice.progress());
            let [caption, task, words] =
                [&progress.caption(), &progress.task, &narration].map(Sentence::to_string);
            let mut frame = Frame { moves, caption, task, narration: words, ..start() };
            let focus = practice.question().as_ref().and_then(Question::focus);
            frame.panels = vec![self.of_heap(&practice.panel(), focus, self.limits.widths)?];
            let is_finished = practice.progress().is_finished;
            if !is_finished && self.pace.is_some() {
                frame.ask(practice.question().as_ref());
            }
            let Some((asked, outcome)) = (!is_finished)
                .then(|| RecordedQuestion::in_practice(&mut *practice, timeline))
                .flatten()
            else {
                frames.push(frame);
                return Ok(frames);
            };
            (frame.asked, narration) = (Some(asked), outcome.capitalized());
            frames.push(frame);
        }
    }

    fn of_step(&self, timeline: &Timeline, frame: Frame) -> Result<Frame, ExportError> {
        let (mut scene, question) = (Scene::of(timeline), Question::at(timeline));
        if let Some(question) = &question {
            question.put_to(&mut scene);
        }
        let mut frame =
            self.of_scene(timeline, &scene, question.as_ref().and_then(Question::focus), frame)?;
        (frame.narration, frame.counters) = self.words(timeline, &scene);
        let beat = timeline.moment().map(|moment| Beat::of_line(moment, timeline.statement()));
        frame.unsaid = beat.filter(|_| timeline.is_silent()).map(|beat| beat.story().narration());
        frame.is_news |= question.is_some();
        Ok(frame)
    }

    /// Fills in `frame` from `scene`, except for the narration and the question. `focus` is the pair of nodes
    /// to keep visible in the heap that the step acts on.
    pub(super) fn of_scene(
        &self,
        timeline: &Timeline,
        scene: &Scene<'_>,
        focus: Option<[usize; 2]>,
        frame: Frame,
    ) -> Result<Frame, ExportError> {
        let is_shared = scene.heaps().count() + usize::from(scene.board().is_some()) > 1;
        let shared = (is_shared && !self.limits.widths.is_empty()).then_some(SHARED_WIDTH);
        let widths = self.limits.widths.iter().copied().chain(shared).collect_vec();
        let keep = |panel: &Panel<'_>| match panel {
            Panel::Cost(cost) => Ok(FramePanel::Cost((*cost).clone())),
            Panel::Slide(text) => Ok(FramePanel::Slide((*text).into())),
            Panel::Note(text) => Ok(FramePanel::Note((*text).into())),
            Panel::Code(code) => Ok(FramePanel::of_code(code)),
            Panel::Board(board) => {
                let figure = Figure::of_board(board);
                let narrower = widths.iter().filter(|&&width| figure.draw().size.0 > width);
                let narrower = narrower.map(|&width| figure.clone().tightened(width)).collect();
                Ok(FramePanel::Figure(figure, narrower))
            }
            Panel::Heap(heap) => {
                self.of_heap(heap, focus.filter(|_| heap.role == scene::Role::Acting), &widths)
            }
        };
        let mut panels: Vec<_> = scene.panels.iter().map(keep).try_collect()?;
        panels.extend(scene.positions().map(FramePanel::Note));
        let has_steps = timeline.moment().is_some_and(|moment| !moment.steps.is_empty());
        let facts = timeline.facts();
        let mistake = scene.current().and_then(|panel| panel.heap.setup().mistake);
        let banner = mistake
            .map(|mistake| format!("Wrong on purpose, {}: {}", mistake.name(), mistake.summary()));
        let output = recent_lines(timeline.fresh_output(), RECENT_OUTPUT + 1);
        let (earlier, output) = output.split_at(output.len().saturating_sub(RECENT_OUTPUT));
        Ok(Frame {
            role: if timeline.asked_check().is_some() { TaskRole::Other } else { facts.role },
            is_passed_over: timeline.merges_with_next()
                || (timeline.at_end() && timeline.is_idle())
                || (facts.role == TaskRole::Private && timeline.asked_check().is_none()),
            topic: timeline.statement().and_then(Topic::of),
            is_news: has_steps || facts.is_new_picture,
            banner: banner.unwrap_or_default(),
            caption: timeline.caption().unwrap_or_default().into(),
            arithmetic: scene.story().map(|story| story.arithmetic.clone()).unwrap_or_default(),
            recent_output: output.iter().map(|&line| line.into()).collect(),
            has_earlier_output: !earlier.is_empty(),
            panels,
            ..frame
        })
    }

    /// The step's narration, and its counts of operations as text.
    pub(super) fn words(&self, timeline: &Timeline, scene: &Scene<'_>) -> (String, String) {
        let Some(story) = scene.story() else {
            let named =
                || scene.heaps().map(|heap| heap.title.unwrap_or_default()).zip(&scene.stories);
            let narration = |(name, story): (&str, &Story)| {
                if story.names_its_heap {
                    story.narration().to_string()
                } else {
                    format!("({name}) {}", story.narration())
                }
            };
            let counters = named().map(|(name, story)| format!("({name}) {}", story.counters()));
            return (named().map(narration).join("  "), counters.collect_vec().join("  "));
        };
        let tell = if self.pace == Some(Pace::Sift) { Beat::story_of_sift } else { Beat::story };
        let is_told =
            scene.current().is_some() && timeline.asked_check().is_none() && !timeline.is_silent();
        let moment = timeline.moment().filter(|_| is_told);
        let in_full =
            moment.map(|moment| tell(&Beat::of_line(moment, timeline.statement()).roomy()));
        (in_full.as_ref().unwrap_or(story).narration().to_string(), story.counters())
    }

    fn of_heap(
        &self,
        panel: &HeapPanel<'_>,
        focus: Option<[usize; 2]>,
        widths: &[usize],
    ) -> Result<FramePanel, ExportError> {
        let Room { script, line } = panel.room;
        let room = match self.pace {
            Some(_) => script
                .filter(|all| self.limits.steady && all.len <= STEADY_NODES)
                .unwrap_or_default()
                .union(line),
            // A single frame is sized to its own heap, except that demonstration heaps are sized alike.
            None if panel.role == scene::Role::Exhibit => line,
            None => Extent::default(),
        };
        let nodes = panel.shown().max(room.len);
        if nodes > self.limits.nodes && self.is_live {
            let focus = focus.unwrap_or_else(|| panel.centre_of_interest());
            let mut excerpts = widths.iter().map(|&width| Figure::excerpt(panel, focus, width));
            let widest = excerpts.next().expect("the live page has widths");
            return Ok(FramePanel::Figure(widest, excerpts.collect()));
        }
        if nodes > self.limits.nodes {
            return Err(ExportError::TooManyNodes { nodes, most: self.limits.nodes });
        }
        // `--no-tree` and `--no-array` override the script's own view.
        let has_choice = !panel.heap.settings().kind.is_plain_queue();
        let view = if self.parts == View::Both || !has_choice { panel.view } else { self.parts };
        let mut figure = Figure::new(panel, room).with(view);
        figure.focus = focus.unwrap_or(figure.focus);
        if panel.title.is_some() {
            figure = figure.halved();
        }
        let mut narrower = Vec::<Figure>::new();
        for &width in widths {
            let (across, down) = narrower.last().unwrap_or(&figure).draw().size;
            if across > width
                || (down > LAPTOP_HEIGHT && narrower.is_empty() && across > PHONE_WIDTH)
            {
                narrower.push(figure.within(panel, width));
            }
        }
        Ok(FramePanel::Figure(figure, narrower))
    }
}

/// The most frames and nodes that an export format allows, and how its figures must be laid out.
pub struct Limits {
    pub frames: usize,
    pub nodes: usize,
    /// Whether frames replace each other in one spot, so that nodes must keep their positions.
    pub steady: bool,
    /// The widths, widest first, for which narrower versions of each figure are made.
    pub widths: &'static [usize],
}
