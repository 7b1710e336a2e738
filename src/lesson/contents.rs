//! The `goto` command: listing the lesson's table of contents, jumping to an entry, and jumping back.

use itertools::Itertools;

use super::{Chapter, Lesson, Page, PageRow, SideEffect};
use crate::common::sentence::{Span, quoted, sentence};
use crate::engine::timeline::{Bookmark, Timeline};
use crate::scene::Topic;
use crate::script::{Origin, Result, ScriptError};

/// The latest `goto`, kept until the user returns from it.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    script: usize,
    from: Bookmark,
    to: Bookmark,
}

/// The table of contents. Captions typed in the middle of a script are left out, to keep the numbers stable.
fn chapters(timeline: &Timeline) -> impl Iterator<Item = Chapter> {
    let lines = (1..).zip(timeline.all_lines());
    let topics = lines
        .filter(|(_, line)| line.origin == Origin::Script || !timeline.is_on_detour())
        .filter_map(|(nth, line)| Some((nth, Topic::of(line)?)));
    (1..).zip(topics).map(|(number, (line, topic))| Chapter {
        number,
        topic,
        is_current: false,
        line,
    })
}

impl Lesson {
    /// Whether the table of contents has at least two entries, and so is worth offering.
    pub fn has_contents(&self) -> bool {
        chapters(&self.timeline).nth(1).is_some()
    }

    /// Jumps to the contents entry that `wanted` names by number or by words. If several match, lists them.
    pub(super) fn goto(&mut self, wanted: &str) -> Result<Option<SideEffect>> {
        let mut all = chapters(&self.timeline).collect_vec();
        let (count, here) = (all.len(), self.timeline.place().line);
        if count == 0 {
            return Err(ScriptError::new("this lesson has no contents")
                .help("they are made of its slides and its `say` lines"));
        }
        if let Some(current) = all.iter_mut().rfind(|chapter| chapter.line <= here) {
            current.is_current = true;
        }
        let is_number = !wanted.is_empty() && wanted.bytes().all(|byte| byte.is_ascii_digit());
        let words = wanted.trim_matches('"').to_lowercase();
        if is_number {
            all.retain(|chapter| wanted.parse() == Ok(chapter.number));
        } else {
            all.retain(|chapter| chapter.topic.text.to_lowercase().contains(&words));
        }
        let title = all.iter().filter(|chapter| chapter.topic.is_title).exactly_one().ok();
        match (&all[..], title) {
            ([], _) if is_number => {
                Err(ScriptError::new(sentence!("the contents go from 1 to {}", count))
                    .help("to search for a number, put it in quotes"))
            }
            ([], _) => {
                Err(ScriptError::new(sentence!("no title or caption has {}", quoted(wanted)))
                    .help("`goto` alone lists them"))
            }
            ([only], _) | (_, Some(only)) if !wanted.is_empty() => self.jump(only).map(|()| None),
            _ => {
                let rows = all.into_iter().map(PageRow::Chapter).collect();
                Ok(Some(self.show(Page { title: "Contents".into(), rows })))
            }
        }
    }

    pub(super) fn jump(&mut self, chapter: &Chapter) -> Result<()> {
        if self.study.is_solving() {
            return Err(ScriptError::new("finish this problem, or type stop to leave it"));
        }
        if chapter.line > self.timeline.lines().len() {
            return Err(ScriptError::new("the commands that you typed have set that part aside")
                .help(sentence!("{} drops them", Span::Command("resume".into()))));
        }
        let from = self.timeline.place();
        self.return_to_script();
        self.timeline.go_at_once(Bookmark::end_of(chapter.line));
        self.pass_housekeeping();
        let to = self.timeline.place();
        self.jump = Some(Jump { script: self.script_number(), from, to }).filter(|_| from != to);
        Ok(())
    }

    /// Whether `resume` would return from a `goto`.
    pub fn has_jumped(&self) -> bool {
        self.jump.is_some_and(|jump| jump.script == self.script_number())
    }

    /// Whether the current step is where the last `goto` landed. Stepping back from there undoes the jump.
    pub fn is_where_it_jumped(&self) -> bool {
        self.has_jumped() && self.jump.is_some_and(|jump| jump.to == self.timeline.place())
    }

    /// Returns to where the last `goto` was given. False if there is no `goto` to return from.
    pub(super) fn jump_back(&mut self) -> bool {
        let has_jumped = self.has_jumped();
        if let Some(jump) = self.jump.take().filter(|_| has_jumped) {
            self.timeline.seek(jump.from);
        }
        has_jumped
    }
}
