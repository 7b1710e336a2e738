//! CSV as spreadsheets read it.

use csv::{QuoteStyle, Reader, ReaderBuilder, WriterBuilder};

/// A CSV reader that returns the headings as an ordinary row, and accepts rows of any length.
pub fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Writes rows as CSV. A cell that a spreadsheet would run as a formula gets an apostrophe in front, so that
/// it stays text.
pub fn write(rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>) -> String {
    // Every cell is quoted, since in some locales a spreadsheet also splits cells at a semicolon.
    let row = |cells: Vec<String>| line(cells, b',', QuoteStyle::Always);
    marked(rows.into_iter().map(|cells| row(cells.into_iter().map(as_text).collect())).collect())
}

/// Writes CSV for a course site to import. Numbers and dashes get no apostrophe, and a cell is quoted only
/// where it has to be, since Canvas cannot read a quote that follows the byte order mark.
pub fn write_for_import(rows: &[Vec<String>], delimiter: u8) -> String {
    let is_number = |cell: &str| {
        cell.chars().all(|c| c.is_ascii_digit() || "-.,% ".contains(c))
            && cell.matches('-').count() < 2
    };
    let cell = |cell: &String| if is_number(cell) { cell.clone() } else { as_text(cell.clone()) };
    let row = |(nth, cells): (usize, &Vec<String>)| {
        let could_part = nth > 0
            && cells.iter().any(|cell| cell.split([',', ';', '\t']).skip(1).any(is_formula));
        let style = if could_part { QuoteStyle::Always } else { QuoteStyle::Necessary };
        line(cells.iter().map(cell).collect(), delimiter, style)
    };
    marked(rows.iter().enumerate().map(row).collect())
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn as_text(cell: String) -> String {
    if is_formula(&cell) { format!("'{cell}") } else { cell }
}

fn line(cells: Vec<String>, delimiter: u8, style: QuoteStyle) -> String {
    let mut writer =
        WriterBuilder::new().delimiter(delimiter).quote_style(style).from_writer(Vec::new());
    writer.write_record(cells).expect("a `Vec` takes any bytes");
    String::from_utf8(writer.into_inner().expect("a `Vec` takes any bytes"))
        .expect("cells are text")
}

/// Adds a byte order mark to non-ASCII text. Without one, Excel assumes the system's own encoding.
fn marked(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
