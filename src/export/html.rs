//! HTML pages that need nothing but themselves.

use itertools::Itertools;

use super::document::{Block, Document};
use super::svg;

const STYLE: &str = include_str!("../../assets/page/style.css");

pub fn page(title: &str, class: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
</head>
<body class="{class}">
<h1>{title}</h1>
{body}</body>
</html>
"#
    )
}

pub fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(text) | Block::Command(text) => {
            format!("</section>\n<section>\n<h2>{}</h2>", escape(text))
        }
        Block::Text(text) => format!("<p>{}</p>", escape(text)),
        Block::Printed(text) | Block::Verbatim(text) => preformatted(text),
        Block::Figures(figures, words) => format!(
            "<figure><figcaption>{}</figcaption>\n{}</figure>",
            escape(words),
            svg::picture(figures, "")
        ),
        Block::Trace(rows) => {
            let rows = rows.iter().map(|row| {
                format!(
                    "<li value=\"{}\">{} <code>{}</code></li>",
                    row.step,
                    escape(&row.what),
                    escape(&row.array)
                )
            });
            format!("<ol>\n{}\n</ol>", rows.format("\n"))
        }
        &Block::Lines(count) => "<hr>".repeat(count),
    });
    page(
        &document.title,
        "sheet",
        &format!("<main>\n<section>\n{}\n</section>\n</main>\n", blocks.format("\n")),
    )
}

/// A browser drops a line break that comes first, so one is given for it to drop.
pub fn preformatted(text: &str) -> String {
    format!("<pre>\n{}</pre>", escape(text))
}

/// For HTML and XML, in text and in attributes.
pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
