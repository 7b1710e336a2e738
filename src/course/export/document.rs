//! A handout as data, so that notes and worksheets are each written once for all formats.

use itertools::Itertools;

use super::figure::Figure;
use super::frame::Frame;
use super::panel::FramePanel;
use crate::engine::TaskRole;

/// One handout. A file may hold several, each of which starts a new page.
pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
    pub head: Option<RunningHead>,
}

/// The header of every page, printed with the page number so that loose sheets can be sorted.
pub struct RunningHead {
    pub text: String,
    /// Whether to pad to an even number of pages, so that the next document starts on a front side.
    pub is_duplex: bool,
}

#[derive(Clone)]
pub enum Block {
    /// A heading, printed on the same line as the text after it if the format allows.
    Heading(String),
    /// A script's command, printed as the heading of its steps.
    Command(String),
    /// The student's name, or with `None` a blank line to write it on.
    Name(Option<String>),
    Text(String),
    /// What a script printed.
    Printed(String),
    /// Preformatted text, such as a slide or a note, with its spacing kept.
    Verbatim(String),
    /// Figures side by side, and the text printed above them.
    Figures(Vec<Figure>, String),
    /// A table of an operation's steps. `is_array` says whether the heap shown after each step is an array.
    Trace {
        rows: Vec<TraceRow>,
        is_array: bool,
    },
    /// Ruled lines to write on.
    Lines(usize),
    /// Blank space for the student to draw in, with its height in CSS pixels.
    Room(usize),
}

#[derive(Clone)]
pub struct TraceRow {
    pub step: usize,
    pub what: String,
    pub array: String,
}

impl Document {
    /// Builds notes from a script's captions and commands. `steps` turns one command's frames into blocks.
    pub fn of_frames(title: &str, frames: &[Frame], steps: fn(&[&Frame]) -> Vec<Block>) -> Self {
        let (mut blocks, mut listed) = (Vec::new(), Vec::new());
        if let [only] = frames {
            let has_caption =
                only.role != TaskRole::Caption && only.moves.is_none() && !only.caption.is_empty();
            blocks.extend(has_caption.then(|| Block::Text(only.caption.clone())));
            let aside = only.code_or_text();
            let has_note = only.role != TaskRole::Text && only.has_figure() && !aside.is_empty();
            blocks.extend(has_note.then(|| Block::Verbatim(aside + "\n")));
        }
        for (_, line) in &frames.iter().chunk_by(|frame| frame.line) {
            let line: Vec<&Frame> = line.collect();
            let first = line[0];
            match first.role {
                TaskRole::Aside | TaskRole::Private if frames.len() > 1 => {}
                TaskRole::Caption => blocks.push(Block::Text(first.caption.clone())),
                TaskRole::Text => {
                    let text = first.text();
                    blocks.extend((!text.is_empty()).then(|| Block::Verbatim(text + "\n")));
                }
                _ if first.moves.is_some() => {
                    blocks.push(Block::Command("A problem".into()));
                    blocks.push(Block::Figures(
                        first.figures().cloned().collect(),
                        format!("{} {}", first.task, first.words()),
                    ));
                    if line.len() > 1 {
                        blocks.push(Block::Command("Its solution".into()));
                        blocks.extend(steps(&line[1..]));
                    }
                }
                _ => {
                    blocks.push(Block::Command(first.command.clone()));
                    // Each code listing that a command runs is printed once, under the first such command.
                    for panel in line.iter().flat_map(|frame| &frame.panels) {
                        let FramePanel::Code(code, _) = panel else { continue };
                        let text: String =
                            code.iter().map(|line| line.to_string() + "\n").collect();
                        if frames.len() > 1
                            && code.iter().any(|line| line.is_running)
                            && !listed.contains(&text)
                        {
                            listed.push(text.clone());
                            blocks.push(Block::Verbatim(text));
                        }
                    }
                    // Draw nothing if the heap is empty or has not changed since the last picture.
                    let is_news = line.iter().any(|frame| frame.is_news) || frames.len() == 1;
                    blocks.extend(if is_news && first.has_figure() {
                        steps(&line)
                    } else {
                        vec![Block::Text(first.account())]
                    });
                    let printed: String = line.iter().map(|frame| frame.printed.as_str()).collect();
                    blocks.extend((!printed.is_empty()).then_some(Block::Printed(printed)));
                }
            }
        }
        Self { title: title.into(), blocks, head: None }
    }
}
