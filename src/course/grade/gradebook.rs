//! A gradebook exported from Canvas or Moodle, read so that it can be written back with one column filled in.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::GradeReport;
use crate::common::limits::GRADEBOOK_ROWS;
use crate::common::sentence::quoted;
use crate::common::text::{counted, grouped, series};
use crate::course::origin::{Author, Site};
use crate::course::spreadsheet;

pub struct Gradebook {
    /// All the rows of the CSV file, starting with the headings.
    rows: Vec<Vec<String>>,
    delimiter: u8,
    site: Site,
    /// The indices of the student id column and of the grade column to fill.
    ids: usize,
    grades: usize,
}

impl Gradebook {
    /// Parses a gradebook. `column` names the assignment. Moodle's file has only one, so it needs no name.
    pub fn read(text: &str, column: Option<&str>) -> Result<Self, String> {
        let first_line = text.lines().next().unwrap_or_default();
        let count = |&delimiter: &u8| first_line.matches(char::from(delimiter)).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).expect("there are three");
        let rows: Vec<Vec<String>> = spreadsheet::reader(text, delimiter)
            .into_deserialize()
            .take(GRADEBOOK_ROWS + 1)
            .try_collect()
            .map_err(|error| error.to_string())?;
        if rows.len() > GRADEBOOK_ROWS {
            return Err(format!("a gradebook has at most {} rows", grouped(GRADEBOOK_ROWS)));
        }
        let headings = rows.first().map_or(&[][..], Vec::as_slice);
        let place = |name: &str| headings.iter().position(|heading| heading.trim() == name);
        let (site, ids) = match (place("ID").filter(|_| place("Student").or(place("LastName")).is_some()), place("Identifier")) {
            (Some(ids), _) => (Site::Canvas, ids),
            (None, Some(ids)) => (Site::Moodle, ids),
            // Moodle translates its headings, so recognize its file by a first column like `Participant 123`.
            _ if rows.len() > 1 && rows[1..].iter().all(|row| participant(&row[0]).is_some()) => (Site::Moodle, 0),
            _ => return Err(
                "its first line has neither Canvas's headings Student and ID, nor the Identifier of Moodle's \
                 grading worksheet".into(),
            ),
        };
        if let Some(nth) =
            rows.iter().position(|row| row.iter().skip(headings.len()).any(|cell| !cell.is_empty()))
        {
            return Err(format!("row {} has more cells than there are headings", nth + 1));
        }
        let grades = grade_column(headings, column, site)?;
        Ok(Self { rows, delimiter, site, ids, grades })
    }

    /// The sheet with the scores in it, and what the teacher should know before importing it. The cell
    /// of a student who has no score is left as it was, so that an import erases nothing.
    pub fn filled(mut self, reports: &[GradeReport]) -> (String, Vec<String>) {
        let (most, mut notes) = (self.most(), Vec::new());
        let places = reports.iter().map(|report| self.rows_of(&report.student)).collect_vec();
        let claims = places.iter().flatten().counts();
        let mut filled = 0;
        for (report, rows) in reports.iter().zip(&places) {
            let name = &report.name;
            match report.score() {
                _ if rows.is_empty() => {
                    notes.push(format!("{name} matches nobody in the gradebook"));
                }
                _ if rows.iter().any(|row| claims[row] > 1) => {
                    notes.push(format!(
                        "{name} is not entered, since that student has several submissions"
                    ));
                }
                None => notes.push(format!("{name} could not be graded, and is not entered")),
                Some(score) => {
                    let score =
                        score * most.filter(|_| report.points.is_none()).unwrap_or(Decimal::ONE);
                    for &row in rows {
                        self.enter(row, score);
                    }
                    filled += rows.len();
                }
            }
        }
        let total =
            reports.first().filter(|report| report.points.is_some()).map(GradeReport::max_score);
        if let Some((total, most)) = total.zip(most).filter(|(total, most)| total != most) {
            notes.push(format!(
                "the points add up to {total}, and the gradebook's column is out of {most}"
            ));
        }
        notes.push(format!(
            "entered {} under {}",
            counted(filled, "grade"),
            quoted(&self.rows[0][self.grades])
        ));
        (spreadsheet::write_for_import(&self.rows, self.delimiter), notes)
    }

    fn enter(&mut self, row: usize, score: Decimal) {
        let (cells, number) = (&mut self.rows[row], score.normalize().to_string());
        cells.resize(cells.len().max(self.grades + 1), String::new());
        // Locales that separate cells with semicolons write numbers with a decimal comma.
        cells[self.grades] = if self.delimiter == b';' { number.replace('.', ",") } else { number };
    }

    /// The assignment's maximum grade, if the gradebook gives it.
    fn most(&self) -> Option<Decimal> {
        let cell = match self.site {
            Site::Canvas => {
                self.rows.iter().find(|row| row[0].contains("Points Possible"))?.get(self.grades)
            }
            // In Moodle's worksheet, the maximum grade is in the column after the grade.
            Site::Moodle => self.rows.get(1)?.get(self.grades + 1),
        };
        let most = Decimal::from_str_exact(&cell?.trim().replace(',', ".")).ok()?;
        Some(most.normalize())
            .filter(|most| (Decimal::new(1, 2)..=Decimal::from(u32::MAX)).contains(most))
    }

    /// The index of the student's row or, for a group submission in Moodle, of each member's row.
    fn rows_of(&self, student: &Author) -> Vec<usize> {
        let rows_where = |column: usize, is_it: &dyn Fn(&str) -> bool| {
            let has_it =
                |&nth: &usize| self.rows[nth].get(column).is_some_and(|cell| is_it(cell.trim()));
            (1..self.rows.len()).filter(has_it).collect_vec()
        };
        let id = match student.site {
            Some(site) if site == self.site => &student.id,
            // If no course site named the submission, its folder or file name may be the student's id.
            None if student.id.is_empty() => &student.name,
            _ => return Vec::new(),
        };
        let is_group = |heading: &String| {
            ["group", "grup", "groep"].iter().any(|word| heading.to_lowercase().starts_with(word))
        };
        // Match a group by name first: its folder has the group's id, which may equal some student's id.
        let groups = self.rows[0].iter().position(is_group).filter(|_| self.site == Site::Moodle);
        let members = groups
            .map(|column| rows_where(column, &|group| group.replace('_', " ") == student.name));
        members.filter(|members| !members.is_empty()).unwrap_or_else(|| {
            rows_where(self.ids, &|cell| {
                !id.is_empty() && participant(cell).unwrap_or(cell).trim_end_matches(".0") == id
            })
        })
    }
}

/// Extracts `123` from a Moodle identifier such as `Participant 123`, in any language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = !word.is_empty() && word.trim_end().chars().all(|c| !c.is_numeric());
    Some(cell[word.len()..].trim_end()).filter(|id| is_word && !id.is_empty())
}

/// Extracts the assignment's name, `Heaps`, from a Canvas column heading such as `Heaps (77)`.
fn title(heading: &str) -> Option<&str> {
    let (title, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().ok().map(|_| title)
}

fn grade_column(headings: &[String], name: Option<&str>, site: Site) -> Result<usize, String> {
    let called = |name: &str| {
        let is_it = |text: &str| text.trim().to_lowercase() == name.trim().to_lowercase();
        let fits = |heading: &String| match site {
            Site::Canvas => title(heading).is_some_and(|title| is_it(title) || is_it(heading)),
            Site::Moodle => is_it(heading),
        };
        Some(headings.iter().positions(fits).collect_vec()).filter(|found| !found.is_empty())
    };
    let usual = if site == Site::Moodle { called("Grade") } else { None };
    let listed =
        |columns: Vec<usize>| series(columns.into_iter().map(|nth| quoted(&headings[nth])), "and");
    match usual.or_else(|| called(name?)) {
        Some(found) if found.len() == 1 => Ok(found[0]),
        Some(found) => {
            Err(format!("it has both {}; give --column one of those in full", listed(found)))
        }
        None => {
            let could_be = |heading: &String| site == Site::Moodle || title(heading).is_some();
            let all = listed(headings.iter().positions(could_be).collect());
            let lack = name.map_or("--column must name the one to fill".into(), |name| {
                format!("it has no column {}", quoted(name))
            });
            Err(if all.is_empty() {
                "it has no column for an assignment".into()
            } else {
                format!("{lack}; its columns are {all}")
            })
        }
    }
}
