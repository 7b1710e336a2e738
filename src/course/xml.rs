//! Turning markup into a complete XML file.

use maud::Markup;

/// Adds the XML declaration. XML cannot represent U+FFFE or U+FFFF, so they become U+FFFD.
pub fn file(root: &Markup) -> String {
    let root = root.0.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{root}\n")
}
