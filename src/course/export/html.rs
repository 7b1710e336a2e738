//! Self-contained HTML pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Block, Document, TraceRow};
use super::panel::CodeLine;
use super::svg;

use crate::scene::syntax::{Syntax, coloured};

const STYLE: &str = include_str!("../../../assets/page/style.css");

pub fn page(title: &str, class: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                title { (title) }
                link rel="icon" href="data:,";
                style { "\n" (PreEscaped(STYLE)) }
            }
            body class=(class) { "\n" (body) }
        }
        "\n"
    };
    page.into_string()
}

pub fn render(documents: &[Document]) -> String {
    let title = if let [only] = documents { &only.title } else { "Heap worksheets" };
    let body = html! { main { @for document in documents { article { (article(document)) } } } };
    page(title, "sheet", &body)
}

fn article(document: &Document) -> Markup {
    let title = html! { h1 { (document.title) } };
    let Some(head) = &document.head else { return html! { (title) (sections(&document.blocks)) } };
    let pages = super::pages::paginate(&document.blocks);
    html! {
        @for (number, page) in (1..).zip(&pages) {
            div.page {
                header { span { (head.text) } span { "page " (number) " of " (pages.len()) } }
                @if number == 1 { (title) }
                (sections(page))
            }
        }
        @if head.is_duplex && pages.len() % 2 == 1 {
            div.page.back { header { span { (head.text) } span { "this side is blank" } } }
        }
    }
}

fn sections(all: &[Block]) -> Markup {
    let is_heading = |block: &Block| matches!(block, Block::Heading(_) | Block::Command(_));
    html! { @for section in all.chunk_by(|_, next| !is_heading(next)) { section { (blocks(section)) } } }
}

pub fn blocks(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Heading(text) | Block::Command(text) => h2 { (text) }
                Block::Name(Some(name)) => p.name { "Name: " b { (name) } }
                Block::Name(None) => p.name { "Name: " span {} }
                Block::Text(text) => p { (text) }
                Block::Printed(text) | Block::Verbatim(text) => (preformatted(text)),
                Block::Figures(figures, words) => {
                    p { (words) }
                    figure { @for figure in figures { (svg::in_page(figure)) } }
                }
                Block::Trace { rows, .. } => ol {
                    @for TraceRow { step, what, array } in rows {
                        li value=(step) { (what) " " code { (array) } } "\n"
                    }
                }
                Block::Lines(count) => @for _ in 0..*count { hr; }
                Block::Room(height) => div.room style={ "height: " (height) "px" } {}
            }
            "\n"
        }
    }
}

/// A `pre` element. Browsers drop a newline that directly follows `<pre>`, so an extra one is added.
pub fn preformatted(text: &str) -> Markup {
    html! { pre { "\n" (text) } }
}

/// A syntax-highlighted listing, with the running line marked.
pub fn listing(lines: &[CodeLine]) -> Markup {
    let piece = |(syntax, text): (Syntax, &str)| match syntax {
        Syntax::Plain => html! { (text) },
        Syntax::Keyword => html! { b { (text) } },
        Syntax::Literal => html! { u { (text) } },
        Syntax::Comment => html! { i { (text) } },
    };
    let shown = |line: &CodeLine| {
        html! {
            @if !line.margin.is_empty() { i { (line.margin) } }
            @for part in coloured(&line.text) { (piece(part)) }
        }
    };
    html! { pre.listing { "\n" @for line in lines {
        @if line.is_running { mark { (shown(line)) } } @else { (shown(line)) } "\n"
    } } }
}
