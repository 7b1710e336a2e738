//! Editing a timeline's existing lines, and undoing such edits.

use std::mem;
use std::ops::Range;

use super::{Bookmark, Detour, Timeline};
use crate::common::limits::{REVISIONS, SCREEN_LINES};
use crate::script::{Origin, Script, Source, Statement};

/// A snapshot of a timeline's lines and position, taken before an edit so that `undo` can restore it.
pub struct Revision {
    source: Option<Source>,
    lines: Vec<Statement<'static>>,
    detours: Vec<Detour>,
    was_revised: bool,
    change: Change,
    /// The number of typed commands just after the change. `undo` takes back any later ones first.
    pub(super) typed: usize,
}

/// What `undo` can take back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// A command was typed, of which this is the text.
    Typed(String),
    /// The line with this number was edited.
    Edit(usize),
}

impl Timeline {
    /// Replaces the typed statements in `old` with `new`, and renumbers the lines after them.
    pub fn replace_typed(&mut self, old: Range<usize>, mut new: Vec<Statement<'static>>) {
        let Statement { number, origin, .. } = self.lines[old.start];
        let height = |lines: &[Statement<'_>]| lines.last().map_or(0, Statement::height);
        let is_counted = matches!(origin, Origin::Typed | Origin::Pasted);
        let (shorter, taller) =
            if is_counted { (height(&self.lines[old.clone()]), height(&new)) } else { (0, 0) };
        for (nth, line) in new.iter_mut().enumerate() {
            line.number = number;
            line.origin = if nth > 0 && is_counted { Origin::Pasted } else { origin };
        }
        self.revise(Change::Edit(number), |timeline| {
            let (live, mut new) = (timeline.lines.len(), Some(new));
            timeline.rewrite(|nth, mut line| {
                if old.contains(&nth) {
                    return new.take().unwrap_or_default();
                }
                if (old.end..live).contains(&nth) && line.origin != Origin::Script {
                    line.number = (line.number + taller).saturating_sub(shorter);
                }
                // If a paste's first line is deleted, the next becomes its first, so `undo` still takes
                // it whole.
                if nth == old.end && taller == 0 && line.origin == Origin::Pasted {
                    line.origin = origin;
                }
                vec![line]
            });
        });
    }

    /// Switches to an edited `script`, in which the source lines `old` have become `height` lines. Typed
    /// commands stay after the same script lines as before.
    pub fn replace_script(&mut self, mut script: Script, old: Range<usize>, height: usize) {
        script.keep_seeds(self.all_lines());
        let moved = |number: usize| match number {
            _ if number < old.start => number,
            _ => (number.max(old.end - 1) + height).saturating_sub(old.len()),
        };
        let mut new = script.statements.into_iter().peekable();
        let mut left = self.all_lines().filter(|line| line.origin == Origin::Script).count();
        self.revise(Change::Edit(old.start), |timeline| {
            timeline.source = Some(script.source);
            if left == 0 {
                timeline.insert_lines(0, new.collect());
                return;
            }
            timeline.rewrite(|_, mut line| {
                line.number = moved(line.number);
                if line.origin != Origin::Script {
                    return vec![line];
                }
                left -= 1;
                let is_due = |next: &Statement<'_>| left == 0 || next.number <= line.number;
                std::iter::from_fn(|| new.next_if(is_due)).collect()
            });
        });
    }

    /// Makes a change that `undo` can take back, and returns to the same place.
    fn revise(&mut self, change: Change, make: impl FnOnce(&mut Self)) {
        let (revision, place, was_at_end) = (self.revision(change), self.bookmark(), self.at_end());
        self.home();
        make(self);
        let place = place.follow(&texts(&revision.lines), &texts(&self.lines));
        self.keep(revision);
        self.resurvey();
        self.seek(if was_at_end { Bookmark::end_of(self.lines.len()) } else { place });
    }

    pub(super) fn revision(&self, change: Change) -> Revision {
        Revision {
            source: self.source.clone(),
            lines: self.lines.clone(),
            detours: self.detours.clone(),
            was_revised: self.is_revised,
            change,
            typed: 0,
        }
    }

    /// Stores a revision for `undo`. The oldest are dropped, so that memory stays bounded.
    pub(super) fn keep(&mut self, revision: Revision) {
        let most = (2 * SCREEN_LINES / self.lines.len().max(1)).clamp(1, REVISIONS);
        self.revisions.drain(..(self.revisions.len() + 1).saturating_sub(most));
        self.revisions.push(Revision { typed: self.typed_commands(), ..revision });
        self.is_revised = true;
    }

    pub(super) fn restore(&mut self, revision: Revision) -> Change {
        let Revision { source, lines, detours, was_revised, change, .. } = revision;
        let place = self.bookmark().follow(&texts(&self.lines), &texts(&lines));
        let was_at_end = self.at_end() && matches!(change, Change::Edit(_));
        (self.source, self.lines, self.detours) = (source, lines, detours);
        self.is_revised = was_revised;
        self.resurvey();
        self.seek(if was_at_end { Bookmark::end_of(self.lines.len()) } else { place });
        change
    }

    /// Rewinds to the start, and measures again how much drawing space the script's heaps need.
    fn resurvey(&mut self) {
        self.home();
        if self.source.is_some() {
            let was_gradual = mem::take(&mut self.is_gradual);
            self.extents = self.survey().unwrap_or_default();
            self.home();
            self.is_gradual = was_gradual;
        }
    }

    /// Inserts lines and shifts the detours to match. No line from `at` on may have started.
    pub(super) fn insert_lines(&mut self, at: usize, new: Vec<Statement<'static>>) {
        for detour in self.detours.iter_mut().rev().take_while(|detour| detour.fork >= at) {
            detour.fork += new.len();
            detour.left_at.line += if detour.left_at.line > at { new.len() } else { 0 };
        }
        self.lines.splice(at..at, new);
    }

    /// Replaces each of [`Timeline::all_lines`] with any number of others, and keeps every detour's
    /// place among them. No line may have started.
    fn rewrite(
        &mut self,
        mut replace: impl FnMut(usize, Statement<'static>) -> Vec<Statement<'static>>,
    ) {
        let mut numbers = 0..;
        // Replaces each line of a list, and returns how many lines each has become.
        let mut replace_all = |lines: &mut Vec<Statement<'static>>| -> Vec<usize> {
            let old = mem::take(lines).into_iter().zip(&mut numbers);
            let new: Vec<_> = old.map(|(line, nth)| replace(nth, line)).collect();
            let counts = new.iter().map(Vec::len).collect();
            *lines = new.into_iter().flatten().collect();
            counts
        };
        let mut counts = replace_all(&mut self.lines);
        for detour in self.detours.iter_mut().rev() {
            counts.truncate(detour.fork);
            detour.fork = counts.iter().sum();
            counts.extend(replace_all(&mut detour.rest));
            detour.left_at.line = counts.iter().take(detour.left_at.line).sum();
        }
    }

    /// Where a changed copy of the script should open: on the same line, wherever that has moved.
    pub fn place_in(&self, other: &Self) -> Bookmark {
        let place = self.detours.first().map_or_else(|| self.bookmark(), |first| first.left_at);
        let main = || {
            self.all_lines()
                .filter(|line| matches!(line.origin, Origin::Script | Origin::Interjected))
        };
        let is_of_file = |line: &&Statement<'_>| line.origin == Origin::Script;
        let line = main().take(place.line).filter(is_of_file).count();
        let place = match main().nth(place.line.saturating_sub(1)).filter(is_of_file) {
            Some(_) => Bookmark { line, ..place },
            None => Bookmark::end_of(line),
        };
        place.follow(&texts(main().filter(is_of_file)), &texts(&other.lines))
    }

    /// The current place. At the end of a line it stays at that end even if the line's step count changes.
    pub fn bookmark(&self) -> Bookmark {
        if self.at_line_end() { Bookmark::end_of(self.started.len()) } else { self.place() }
    }
}

impl Bookmark {
    /// The bookmark for the same step after the script's lines have changed from `old` to `new`.
    fn follow(self, old: &[&str], new: &[&str]) -> Self {
        let is_same = |(old, new): &(&&str, &&str)| old == new;
        let before = old.iter().zip(new).take_while(is_same).count();
        let (old, new) = (&old[before..], &new[before..]);
        let after = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        let (old, new) = (&old[..old.len() - after], &new[..new.len() - after]);
        let Some(nth) = self.line.checked_sub(before + 1) else { return self };
        let Some(text) = old.get(nth) else {
            return Self { line: self.line - old.len() + new.len(), ..self };
        };
        // Several lines may have the same text, so match the same occurrence of it.
        let repeats = old[..=nth].iter().filter(|&other| other == text).count();
        match (1..).zip(new).filter(|&(_, other)| other == text).take(repeats).last() {
            Some((line, _)) => Self { line: before + line, ..self },
            None if nth < new.len() => self,
            None => Self::end_of(before + new.len()),
        }
    }
}

fn texts<'a>(lines: impl IntoIterator<Item = &'a Statement<'static>>) -> Vec<&'a str> {
    lines.into_iter().map(|line| &*line.text).collect()
}
