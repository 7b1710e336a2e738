//! Reporting a class's answers as text for the teacher, as JSON, and as CSV.

use std::fmt;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Reply, TalliedQuestion, Tally};
use crate::common::cells::{clip, digits, printable};
use crate::common::text::counted;
use crate::course::spreadsheet;

const BAR_CELLS: usize = 20;
/// The most wrong answers that are listed for a question.
const COMMONEST: usize = 3;
const COMMAND_CELLS: usize = 48;

impl TalliedQuestion {
    /// Where the question is in the script: `line 6, insert 75`, or `line 4, practice pop seed 1, move 2`.
    pub(super) fn place(&self) -> String {
        let nth = self.move_number.map(|nth| format!(", move {nth}")).unwrap_or_default();
        format!("line {}, {}{nth}", self.line, printable(&clip(&self.command, COMMAND_CELLS)))
    }
}

/// A bar for `part` out of `all`. Rounding never makes it look full or empty when it is not.
fn bar(part: usize, all: usize) -> String {
    let cells = (part * BAR_CELLS / all.max(1)).max(usize::from(part > 0));
    format!("[{}{}]", "#".repeat(cells), ".".repeat(BAR_CELLS - cells))
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (students, width) = (self.counted(), digits(self.counted()));
        write!(f, "{} counted", counted(students, "student"))?;
        match self.replies.len() - students {
            0 => writeln!(f, ".")?,
            others => writeln!(f, ", and {others} not.")?,
        }
        for question in &self.questions {
            let (right, answered) = (question.right(), question.answered());
            writeln!(f, "\n{}. {}", question.number, question.place())?;
            writeln!(f, "   {}", printable(&question.text))?;
            if answered == 0 {
                writeln!(f, "   Nobody answered.")?;
                continue;
            }
            write!(f, "   {} {right} of {answered} right", bar(right, answered))?;
            match students - answered {
                0 => writeln!(f)?,
                silent => writeln!(f, ", and {silent} did not answer")?,
            }
            for answer in question.wrong_answers().take(COMMONEST) {
                let name = answer.misconception.map(|name| format!(": {name}")).unwrap_or_default();
                writeln!(
                    f,
                    "   {:width$} said {}{name}",
                    answer.students,
                    printable(&answer.text)
                )?;
            }
            let rest: usize = question.wrong_answers().skip(COMMONEST).map(|it| it.students).sum();
            if rest > 0 {
                writeln!(f, "   {rest:width$} said something else")?;
            }
        }
        Ok(())
    }
}

/// One JSON object for each question, in the lesson's order.
pub fn json(tally: &Tally) -> impl Iterator<Item = Value> {
    tally.questions.iter().map(|question| {
        let answers = question.given().map(|answer| {
            json!({
                "answer": answer.text,
                "count": answer.students,
                "right": answer.is_right,
                "mistake": answer.misconception,
            })
        });
        json!({
            "question": question.number,
            "line": question.line,
            "command": question.command,
            "move": question.move_number,
            "text": question.text,
            "answered": question.answered(),
            "right": question.right(),
            "mistakes": question.mistakes(),
            "answers": answers.collect::<Value>(),
        })
    })
}

/// A row for each student. A student who is not counted gets the reason in place of marks.
pub fn csv(tally: &Tally) -> String {
    let headings = ["file", "student", "id", "answered", "right", "mistakes", "problem"];
    let numbers = (1..=tally.questions.len()).map(|number| format!("q{number}"));
    let headings = headings.map(String::from).into_iter().chain(numbers).collect_vec();
    let row = |Reply { place, student, code }: &Reply| {
        let mut cells = vec![place.clone(), printable(&student.name), printable(&student.id)];
        match code {
            Ok(code) => {
                let asked = tally.questions.iter().zip(&code.answers);
                let marks = asked.map(|(it, answer)| Some(&it.answers[&(*answer)?])).collect_vec();
                let given = || marks.iter().flatten();
                cells.extend([
                    given().count().to_string(),
                    given().filter(|it| it.is_right).count().to_string(),
                    given().filter_map(|it| it.misconception).unique().join("; "),
                    String::new(),
                ]);
                let point = |is_right| if is_right { "1" } else { "0" };
                cells.extend(marks.iter().map(|it| it.map_or("", |it| point(it.is_right)).into()));
            }
            Err(cause) => cells.extend(["", "", "", &cause.to_string()].map(String::from)),
        }
        cells.resize(headings.len(), String::new());
        cells
    };
    spreadsheet::write([headings.clone()].into_iter().chain(tally.replies.iter().map(row)))
}

/// Warnings about questions left out, and about students who were not counted or were counted twice.
pub fn warnings(tally: &Tally) -> Vec<String> {
    let unseeded = tally.unseeded.iter().map(|line| {
        format!("line {line} is left out, since a problem with no seed cannot be marked again")
    });
    let uncounted = tally.replies.iter().filter_map(|reply| {
        Some(format!("{} is not counted: {}", reply.place, reply.code.as_ref().err()?))
    });
    let named = tally.replies.iter().filter(|it| it.code.is_ok() && !it.student.name.is_empty());
    let repeated = named.duplicates_by(|it| (&it.student.name, &it.student.id)).map(|it| {
        let student = printable(&it.student.to_string());
        format!("{student} is counted more than once, the second time for {}", it.place)
    });
    unseeded.chain(uncounted).chain(repeated).collect()
}
