//! Reading a list of students from the files that spreadsheets and course sites save.

use std::fmt;

use itertools::Itertools;

use super::spreadsheet;
use crate::common::limits::{GRADEBOOK_ROWS, STUDENT_CHARS, STUDENTS};
use crate::common::sentence::quoted;
use crate::common::text::grouped;
use crate::script::Source;

// Known column headings, in lower case and letters only, in order of preference.
const NAME: &str = "fullname studentname nameofstudent nameofthestudent displayname name student students names sortablename learner participant \
    naam nome nombre 姓名 氏名";
const FIRST: &str =
    "firstname givenname first forename studentfirstname vorname prénom voornaam imię nombre";
const LAST: &str = "lastname surname familyname last studentlastname nachname nomdefamille nom achternaam nazwisko apellidos apellido name";
const ID: &str = "sisuserid studentid idnumber studentnumber orgdefinedid sid id userid rollno matrikelnummer \
    idnummer numérodidentification númerodeid numerodiidentificazione netid \
    username sisloginid email emailaddress emailadresse adressedecourriel";
const QUESTION_WORDS: &str = "what whats is your please enter";
/// Labels, such as "Points Possible", that course sites put in the name column of rows that are not students.
const NOT_STUDENTS: &str = "pointspossible studenttest teststudent points date maxpoints overallaverage \
    classaverage groupaverage average mean median total totals moyennegénérale gesamtmittelwert";
/// The values in a Role column that mean a student, and those that mean staff.
const STUDENT_ROLES: &str = "student learner participant auditor";
const STAFF_ROLES: &str =
    "teacher instructor ta teachingassistant tutor observer designer noneditingteacher";
/// Words that mark a line as the list's title and not a student's name.
const TITLE_WORDS: &str = "class classlist list roster course section group term semester year students \
    algorithms structures computer science";
/// How many rows are searched for the headings, since a title or a date may come before them.
const HEADING_ROWS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RosterEntry {
    pub name: String,
    pub id: String,
}

impl fmt::Display for RosterEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.id.is_empty() || self.id == self.name {
            self.name.fmt(f)
        } else {
            write!(f, "{} ({})", self.name, self.id)
        }
    }
}

pub struct Roster {
    pub students: Vec<RosterEntry>,
    /// A sentence on how the file was interpreted, for the teacher to check.
    pub account: String,
}

struct Columns {
    /// The index of the row that has the column headings.
    row: usize,
    names: Vec<usize>,
    ids: Vec<usize>,
}

/// A row's line number in the file, and its cells.
type CsvRow = (u64, Vec<String>);

fn letters(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// A form's heading without the question round it: `name?` for `What is your name?`, and `Name` for
/// `Name (first and last)`.
fn bare_heading(cell: &str) -> String {
    let words = cell.split(' ').take_while(|word| !word.starts_with('('));
    words.filter(|word| !is_among(word, QUESTION_WORDS)).join(" ")
}

impl Columns {
    /// Finds the heading row: the first of the top rows that has the most known headings.
    fn find(rows: &[CsvRow]) -> Option<Self> {
        let top = rows.iter().take(HEADING_ROWS).enumerate();
        top.filter_map(|(row, (_, cells))| Self::named_by(row, cells)).rev().max_by_key(Self::count)
    }

    fn count(&self) -> usize {
        self.names.len() + self.ids.len()
    }

    fn named_by(row: usize, cells: &[String]) -> Option<Self> {
        let is_heading =
            |cell: &str, heading| letters(cell) == heading && !cell.contains(char::is_numeric);
        let place = |heading| cells.iter().position(|cell| is_heading(cell, heading));
        let all =
            |headings: &'static str| headings.split_whitespace().filter_map(place).collect_vec();
        let [name, first, last, ids] = [NAME, FIRST, LAST, ID].map(all);
        let names = match (first.first(), last.first(), name.first()) {
            (Some(&first), Some(&last), _) if first != last => vec![first, last],
            (None, Some(&last), Some(&name)) if name != last && letters(&cells[name]) == "name" => {
                vec![name, last]
            }
            (.., Some(&name)) | (Some(&name), ..) | (_, Some(&name), _) => vec![name],
            (None, None, None) => Vec::new(),
        };
        (!names.is_empty() || !ids.is_empty()).then_some(Self { row, names, ids })
    }

    fn student(&self, cells: &[String]) -> RosterEntry {
        let cell = |&nth: &usize| cells.get(nth).filter(|cell| !cell.is_empty());
        // Brightspace starts its ids with `#`, and a spreadsheet may append `.0` to a numeric id.
        let id = self.ids.iter().find_map(cell).map_or("", |id| id.trim_start_matches('#'));
        let id = id.trim_end_matches(".0").to_owned();
        let name = self.names.iter().filter_map(cell).join(" ");
        RosterEntry { name: if name.is_empty() { id.clone() } else { name }, id }
    }
}

/// Whether a course site added the row, as it does `Points Possible`. Such a row has no id, so a
/// student who is called Mean is kept.
fn is_added_by_site(student: &RosterEntry, cells: &[String]) -> bool {
    let is_label = |text: &str| is_among(text, NOT_STUDENTS);
    let is_note = |cell: &String| {
        cell.is_empty() || ["Manual Posting", "Muted"].iter().any(|note| cell.starts_with(note))
    };
    let has_own_id = !student.id.is_empty() && student.id != student.name;
    let is_test = letters(&student.name).contains("teststudent")
        || letters(&student.name).contains("studenttest");
    let first = cells.iter().find(|cell| !cell.is_empty());
    let is_labelled = is_label(&student.name)
        || (student.name.is_empty() && first.is_some_and(|cell| is_label(cell)));
    (is_labelled && (!has_own_id || is_test))
        || cells.iter().all(is_note)
        || cells.iter().any(|cell| cell.to_lowercase().ends_with("_previewuser"))
}

/// Splits the text into rows, with the delimiter that finds the most headings, or else splits the most rows.
fn table(text: &str) -> (u8, Vec<CsvRow>) {
    let tables = [b'\t', b';', b',', b'|'].map(|delimiter| (delimiter, rows(text, delimiter)));
    let merit = |(_, rows): &(u8, Vec<CsvRow>)| {
        let columns =
            Columns::find(rows).map(|columns| (columns.count(), rows[columns.row].1.len()));
        (columns, rows.iter().filter(|(_, cells)| cells.len() > 1).count())
    };
    tables.into_iter().rev().max_by_key(merit).expect("there are four")
}

/// The rows below the headings in a spreadsheet of form responses, each with its student if a column names one.
/// Headings are only looked for above the first row that satisfies `is_reply`.
pub fn replies(
    text: &str,
    is_reply: impl Fn(&[String]) -> bool,
) -> Result<Vec<(CsvRow, RosterEntry)>, String> {
    let (_, rows) = table(text.trim_end_matches('\u{1a}'));
    if rows.len() > GRADEBOOK_ROWS {
        return Err(format!("a sheet has at most {} rows", grouped(GRADEBOOK_ROWS)));
    }
    let above = rows.iter().take_while(|(_, cells)| !is_reply(cells)).count();
    // Ignore empty columns: an anonymous form exports an empty `Name`, which would hide its own name question.
    let is_filled = |nth: usize| {
        rows[above..].iter().filter_map(|(_, row)| row.get(nth)).any(|it| !it.is_empty())
    };
    let heading = |(nth, cell): (usize, &String)| {
        if is_filled(nth) { bare_heading(cell) } else { String::new() }
    };
    let bare = |(line, cells): &CsvRow| (*line, cells.iter().enumerate().map(heading).collect());
    let top = rows[..above.min(HEADING_ROWS)].iter().map(bare).collect_vec();
    let columns = Columns::find(&top);
    let skipped = columns.as_ref().map_or(above.min(1), |columns| columns.row + 1);
    let headings = rows[..skipped].last().map(|(_, cells)| cells.clone());
    let named = |row: CsvRow| {
        let student = columns.as_ref().map(|columns| columns.student(&row.1));
        (row, student.unwrap_or_default())
    };
    let below = rows.into_iter().skip(skipped);
    Ok(below.filter(|(_, cells)| Some(cells) != headings.as_ref()).map(named).collect())
}

pub fn read(file: &str, text: &str) -> Result<Roster, String> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let (delimiter, rows) = table(text);
    let rows = &without_roles(rows);
    let columns = Columns::find(rows);
    let (skipped, headings) =
        columns.as_ref().map_or((0, &[][..]), |it| (it.row + 1, &rows[it.row].1));
    if let Some((line, cells)) =
        rows.first().filter(|_| columns.is_none() && starts_with_title(rows, text))
    {
        return Err(format!(
            "{file}:{line}: {} could be a title or a student; put a line that says Name above the first student",
            quoted(&cells.join(", "))
        ));
    }
    let (width, joint) = (headings.len(), if delimiter == b',' { ", " } else { " " });
    let has_roles = width > 1 && headings.iter().any(|cell| is_among(cell, "role roles"));
    let mut students = Vec::new();
    for (line, cells) in &rows[skipped..] {
        let refuse = |cause: String| Err(format!("{file}:{line}: {cause}"));
        let student = match &columns {
            Some(columns) if width > 1 => columns.student(cells),
            _ => RosterEntry { name: joined(cells, joint), id: String::new() },
        };
        let is_staff = has_roles && cells.iter().any(|cell| is_among(cell, STAFF_ROLES));
        if cells == headings || is_staff || is_added_by_site(&student, cells) {
            continue;
        }
        if width < 2 && (cells.len() > 2 && rows.len() == 1 || has_title_word(cells)) {
            return refuse(format!(
                "{} may be no student's name; keep one name a line, and nothing else",
                quoted(&student.name)
            ));
        }
        if student.to_string().contains('\n') {
            return refuse(
                "a name runs over several lines; is a quotation mark not closed?".into(),
            );
        }
        if width > 1 && cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            return refuse(format!(
                "this row has more than the {width} cells of the headings; put a name with a comma in quotes"
            ));
        }
        if student.name.is_empty() {
            return refuse("this row has no name and no id".into());
        }
        if [&student.name, &student.id].iter().any(|text| text.chars().count() > STUDENT_CHARS) {
            return refuse(format!("a name or an id has at most {STUDENT_CHARS} characters"));
        }
        if students.len() == STUDENTS {
            return refuse(format!("a roster has at most {} students", grouped(STUDENTS)));
        }
        students.push(student);
    }
    let (Some(first), Some(last)) = (students.first(), students.last()) else {
        return Err(format!("{file} has no students in it"));
    };
    let [first, last] = [first, last].map(|student| quoted(&student.to_string()));
    let how = if columns.is_some() {
        ""
    } else {
        "; it has no heading such as Name, so each row is a name"
    };
    Ok(Roster {
        account: format!("{file} has {} students, from {first} to {last}{how}", students.len()),
        students,
    })
}

fn joined(cells: &[String], joint: &str) -> String {
    cells.iter().filter(|cell| !cell.is_empty()).join(joint)
}

fn is_among(text: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| letters(text) == word)
}

/// If one column has a role such as `Student` or `TA` in every row, removes it and the staff's rows. Otherwise
/// that column's first `Student` would be taken for the heading of the names.
fn without_roles(mut rows: Vec<CsvRow>) -> Vec<CsvRow> {
    let wide = || rows.iter().map(|(_, cells)| cells).filter(|cells| cells.len() > 1);
    let is_role = |cell: &String| is_among(cell, STUDENT_ROLES) || is_among(cell, STAFF_ROLES);
    let columns = 0..wide().next().map_or(0, Vec::len);
    if let Some(column) =
        columns.into_iter().find(|&nth| wide().all(|cells| cells.get(nth).is_some_and(is_role)))
    {
        rows.retain_mut(|(_, cells)| {
            cells.len() == 1 || !is_among(&cells.remove(column), STAFF_ROLES)
        });
    }
    rows
}

fn has_title_word(cells: &[String]) -> bool {
    cells.iter().flat_map(|cell| cell.split(' ')).any(|word| is_among(word, TITLE_WORDS))
}

/// Whether the first row of a list without headings looks like a title, by its words or its format.
fn starts_with_title(rows: &[CsvRow], file: &str) -> bool {
    let marks = |(_, cells): &CsvRow| {
        let text = joined(cells, ", ");
        // Only a long lower-case word suggests a title: short ones such as `van` and `della` occur in names.
        let is_plain_word = |word: &str| word.len() > 5 && word.starts_with(char::is_lowercase);
        [
            text.contains(char::is_numeric) && text.contains(char::is_alphabetic),
            text.contains([':', '#', '(']) || text.contains(" - "),
            text.split(' ').any(is_plain_word),
            text.contains(','),
            text.contains(' '),
        ]
    };
    let [first, others @ ..] = rows else { return false };
    let is_unlike = |nth: usize| others.iter().all(|row| marks(row)[nth] != marks(first)[nth]);
    let stands_apart = || file.trim().lines().positions(|line| line.trim().is_empty()).eq([1]);
    has_title_word(&first.1)
        || (others.len() > 1 && ((0..marks(first).len()).any(is_unlike) || stands_apart()))
}

/// Parses the text as CSV and returns its non-empty rows, with each cell trimmed and unquoted.
fn rows(text: &str, delimiter: u8) -> Vec<CsvRow> {
    // For right line numbers: the CSV reader counts only `\n`, and starts a row at any blank lines before it.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line = |start: &csv::Position| {
        let rest = text.bytes().skip(start.byte().try_into().expect("it is within the text"));
        start.line() + rest.take_while(|&byte| byte == b'\n').count() as u64
    };
    let reader = spreadsheet::reader(&text, delimiter);
    let clean = |cell: &str| {
        let cell = Source::new("", cell.replace('\t', " ")).text;
        // Quotes are left over if a space came before them, or if Excel wrote digits as `="007"`.
        let cell = cell.trim();
        let unquoted =
            cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        unquoted.unwrap_or(cell).to_owned()
    };
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.expect("the text is decoded, and a row may have any length");
        (
            line(record.position().expect("a record that was read has a position")),
            record.iter().map(clean).collect_vec(),
        )
    };
    let is_data = |(_, cells): &CsvRow| {
        cells.iter().any(|cell| !cell.trim_matches(['-', ':']).is_empty())
            && !["sep=", "```"].iter().any(|mark| cells[0].starts_with(mark))
    };
    reader.into_records().map(row).filter(is_data).take(GRADEBOOK_ROWS + 1).collect()
}
