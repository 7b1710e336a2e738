//! A handout as data, so that notes and worksheets are each written once for all formats.

use itertools::Itertools;

use super::Frame;
use super::figure::Figure;

pub struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Heading(String),
    /// A line of a script, which heads its steps.
    Command(String),
    Text(String),
    /// What a script printed.
    Printed(String),
    /// A slide or a note, with its spacing kept.
    Verbatim(String),
    /// Pictures side by side, and the words under them.
    Figures(Vec<Figure>, String),
    Trace(Vec<Row>),
    /// Ruled lines to write on.
    Lines(usize),
}

pub struct Row {
    pub step: usize,
    pub what: String,
    pub array: String,
}

impl Document {
    /// A script's captions and commands, with `steps` to show each command's frames.
    pub fn of_frames(title: &str, frames: &[Frame], steps: fn(&[&Frame]) -> Vec<Block>) -> Self {
        let mut blocks = Vec::new();
        if let [only] = frames
            && !only.is_caption
            && !only.caption.is_empty()
        {
            blocks.push(Block::Text(only.caption.clone()));
        }
        if let [only] = frames
            && !only.is_text
            && !only.note.is_empty()
        {
            blocks.push(Block::Verbatim(only.note.clone() + "\n"));
        }
        for (_, line) in &frames.iter().chunk_by(|frame| frame.line) {
            let line: Vec<&Frame> = line.collect();
            if line[0].is_caption {
                blocks.push(Block::Text(line[0].caption.clone()));
                continue;
            }
            if line[0].is_text {
                let text = if line[0].figures.is_empty() { &line[0].text } else { &line[0].note };
                blocks.extend((!text.is_empty()).then(|| Block::Verbatim(text.clone() + "\n")));
                continue;
            }
            blocks.push(Block::Command(line[0].command.clone()));
            // An empty heap is not worth a picture, nor is one that stands just above.
            let is_news = line.iter().any(|frame| frame.is_news) || frames.len() == 1;
            blocks.extend(if is_news {
                steps(&line)
            } else {
                vec![Block::Text(line[0].narration.clone())]
            });
            let printed: String = line.iter().map(|frame| frame.printed.as_str()).collect();
            blocks.extend((!printed.is_empty()).then_some(Block::Printed(printed)));
        }
        Self { title: title.into(), blocks }
    }
}
