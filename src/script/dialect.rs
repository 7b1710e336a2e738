//! Detects what kind of file is being read, once, at the first line that is more than a caption or a setting.
//! After an error the file is never tried as another kind.

use super::form::Form;
use super::formats::homework::{self, HOMEWORK};
use super::formats::messages::{self, MESSAGES};
use super::formats::students::STUDENTS;
use super::language::claimed_end;
use super::lines::Lines;
use super::syntax::Assigned;
use super::{JudgeFormat, Line, Tokens, block, graph, index_row, parse, stars, title};
use crate::common::direction::Direction;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Commands and pasted code, each line of which is read by itself.
    Script,
    /// A list of keys, followed by commands unless it `is_alone`.
    Keys { is_alone: bool },
    /// Sedgewick's notation, where each key is an insert and each `*` is a pop.
    Stars,
    /// A graph's edges, with no `graph` above them.
    Edges,
    /// A judged exercise's input. `count` is the number of operations, if the first line gives it.
    Exercise { judge: &'static JudgeFormat, count: Option<usize> },
    /// The message queue as the PTA judge poses it, in which a `PUT` has no parameter.
    ShortMessages { count: usize },
    /// A count, and then exactly that many commands. `is_min` says that their names imply a min-heap.
    Counted { is_min: bool },
}

impl Dialect {
    /// The dialect of a file, from the lines that are still to be read.
    pub fn of(lines: &Lines<'_>) -> Self {
        let mut below = lines.clone();
        let Some(first) = next_line(&mut below) else { return Self::Script };
        let count = Tokens::new(first.text).rest().text.parse().ok();
        let has_star = |line: Line<'_>| stars::has_star(&Tokens::new(line.text));
        match (first.form(), count) {
            _ if is_edges(lines) => Self::Edges,
            (Form::Keys, Some(count)) if below.peek().is_some_and(Line::is_command) => {
                match exercise(below.clone(), true) {
                    Some(judge) if *judge == MESSAGES && has_short_messages(below.clone()) => {
                        Self::ShortMessages { count }
                    }
                    Some(judge) => Self::Exercise { judge, count: Some(count) },
                    None => counted(count, below),
                }
            }
            (Form::Command(_), _)
                if homework::is_question(first.text)
                    && exercise(lines.clone(), false) == Some(&HOMEWORK) =>
            {
                Self::Exercise { judge: &HOMEWORK, count: None }
            }
            _ if index_row::is_named(first.text) && below.peek().is_some() => {
                Self::Keys { is_alone: !below.skip(1).any(Line::is_worded) }
            }
            (Form::Command(_) | Form::Code, _) => Self::Script,
            (form, _) if below.clone().any(Line::is_worded) => {
                let is_list = matches!(form, Form::Keys) || index_row::is_labelled(first.text);
                if is_list { Self::Keys { is_alone: false } } else { Self::Script }
            }
            _ if lines.clone().any(has_star) => Self::Stars,
            (Form::Prose, _) if !is_words(first, &below) => Self::Script,
            _ => Self::Keys { is_alone: true },
        }
    }
}

/// Takes the next line, or all those of a declared list that goes on over several.
pub fn next_line<'a>(lines: &mut Lines<'a>) -> Option<Line<'a>> {
    let (from, line) = (lines.clone(), lines.next()?);
    let tokens = || Tokens::new(line.text);
    let may_go_on = line.text.bytes().any(|byte| matches!(byte, b'[' | b'{'))
        && !matches!(Form::of(&tokens()), Form::Command(_))
        && Assigned::of(&tokens()).is_some();
    if may_go_on {
        *lines = from;
        return lines.next_wrapped();
    }
    Some(line)
}

/// Whether the line is a command, and not an edge from a vertex that is spelled like one.
pub fn ends_edges(line: Line<'_>) -> bool {
    line.is_worded() && !line.text.contains([',', '>'])
}

/// Whether the lines are a graph's edges. `insert a 3` and `Heaps week 3` look like edges too, so the
/// last line must not be a lone key or a command other than a search. A caption containing `from` and
/// `to` looks like a heading, so a file with its own `graph` command is ruled out.
pub fn is_edges(lines: &Lines<'_>) -> bool {
    let is_other = |line: Line<'_>| {
        let is_lone_key = line.text.trim().parse::<f64>().is_ok();
        is_lone_key || (ends_edges(line) && !line.names(&["dijkstra", "prim"]))
    };
    // A block is ruled out first: a listing that contains `from` and `end` looks like a heading of edges.
    let is_block = lines.peek().is_some_and(|first| first.text.contains('\n'));
    !is_block
        && graph::starts_one(lines.clone())
        && !lines.clone().last().is_some_and(is_other)
        && !lines.clone().any(|line| line.names(&["graph"]) && ends_edges(line))
}

/// Whether the first `PUT` has no parameter.
fn has_short_messages(mut lines: Lines<'_>) -> bool {
    let first = lines.find(|line| line.names(&["PUT"]));
    first.is_some_and(|line| messages::without_parameter(Tokens::new(line.text)).is_some())
}

/// Whether a file of prose is a list of words. One or two words alone are not, since they are far
/// more often a mistyped command.
fn is_words(first: Line<'_>, below: &Lines<'_>) -> bool {
    let fields = first.text.split([' ', ',', ';']).filter(|field| !field.is_empty());
    let has_keys_below = below.peek().is_some_and(|line| matches!(line.form(), Form::Keys));
    has_keys_below
        || ((fields.count() > 2 || below.peek().is_some())
            && !title::is_slip(&Tokens::new(first.text), false))
}

/// The exercise that the first command belongs to. Ordinary scripts use `getSize` and the homework's
/// other queries too, so those are skipped. A file of only those is the homework if it has a count line.
fn exercise(lines: Lines<'_>, is_counted: bool) -> Option<&'static JudgeFormat> {
    let mut commands = lines.filter(|line| !line.names(&["say", "expect"]));
    let Some(telling) = commands.find(|line| !homework::is_question(line.text)) else {
        return is_counted.then_some(&HOMEWORK);
    };
    let name = parse::spec_of(telling.text)?.name;
    let (heading, _) = parse::groups().find(|(_, specs)| specs.iter().any(|it| it.name == name))?;
    [&MESSAGES, &STUDENTS, &HOMEWORK].into_iter().find(|judge| judge.name == heading)
}

/// A number above commands counts them only if it is exact: any other may be a key whose `insert`
/// was forgotten. The heap is a min-heap if the first pop or peek has a name such as `getMin`.
fn counted(count: usize, mut commands: Lines<'_>) -> Dialect {
    if commands.clone().filter(|line| !block::is_end(line.text)).count() != count {
        return Dialect::Script;
    }
    let first = commands.find(|line| line.names(&["pop", "peek"]));
    let end = first.and_then(|line| claimed_end(Tokens::new(line.text).name().text));
    Dialect::Counted { is_min: end == Some(Direction::Min) }
}
