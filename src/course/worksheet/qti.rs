//! `.zip`: a QTI 1.2 package, with the fields that Canvas reads.

use std::io::{Cursor, Write};

use itertools::Itertools;
use maud::{Markup, html};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::quiz::{Quiz, QuizItem};
use crate::course::xml;

/// Zips the quiz. Timestamps and the system field are fixed, so that the bytes are reproducible.
pub fn package(quiz: &Quiz) -> ZipResult<Vec<u8>> {
    let id = format!("heap_{}", quiz.code);
    let figures = quiz.items.iter().filter_map(|item| item.figure.as_ref());
    let figures = figures
        .map(|figure| (format!("figures/{}", figure.file), figure.svg.clone()))
        .collect_vec();
    let texts = [
        ("imsmanifest.xml".into(), manifest(&id, figures.iter().map(|(path, _)| path))),
        (format!("{id}/{id}.xml"), assessment(quiz, &id)),
    ];
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let options = options.last_modified_time(DateTime::DEFAULT).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in texts.into_iter().chain(figures) {
        zip.start_file(path, options)?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn manifest<'a>(id: &str, figures: impl Iterator<Item = &'a String>) -> String {
    let questions = format!("{id}/{id}.xml");
    xml::file(&html! {
        manifest identifier={ (id) "_manifest" } xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" {
            metadata { schema { "IMS Content" } schemaversion { "1.1.3" } }
            organizations {}
            resources {
                resource identifier=(id) type="imsqti_xmlv1p2" href=(questions) { file href=(questions) {} }
                @for (nth, path) in (1..).zip(figures) {
                    resource identifier={ (id) "_figure_" (nth) } type="webcontent" href=(path) { file href=(path) {} }
                }
            }
        }
    })
}

fn assessment(quiz: &Quiz, id: &str) -> String {
    xml::file(&html! {
        questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2" {
            assessment ident=(id) title=(quiz.title) {
                section ident="root_section" {
                    @for (number, each) in (1..).zip(&quiz.items) { (item(each, &format!("{id}_{number}"))) "\n" }
                }
            }
        }
    })
}

fn item(item: &QuizItem, id: &str) -> Markup {
    let choices = || (1..).map(|nth| format!("{id}_{nth}")).zip(&item.choices);
    let material = |text: &str| html! { material { mattext texttype="text/html" { (text) } } };
    let chosen = |name: &str| html! { conditionvar { varequal respident="response1" { (name) } } };
    let shows = |condition: Markup, name: &str| {
        html! {
            respcondition continue="Yes" {
                (condition) displayfeedback feedbacktype="Response" linkrefid={ (name) "_fb" } {}
            }
        }
    };
    let feedback = |name: &str, text: &str| html! { itemfeedback ident={ (name) "_fb" } { flow_mat { (material(text)) } } };
    let fields = [("question_type", "multiple_choice_question"), ("points_possible", "1")];
    html! {
        item ident=(id) title=(item.name) {
            itemmetadata { qtimetadata {
                @for (label, entry) in fields { qtimetadatafield { fieldlabel { (label) } fieldentry { (entry) } } }
            } }
            presentation {
                (material(&item.text("$IMS-CC-FILEBASE$/figures")))
                response_lid ident="response1" rcardinality="Single" { render_choice {
                    @for (name, choice) in choices() { response_label ident=(name) { (material(&choice.text)) } }
                } }
            }
            resprocessing {
                outcomes { decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100" {} }
                (shows(html! { conditionvar { other {} } }, "general"))
                @for (name, _) in choices() { (shows(chosen(&name), &name)) }
                respcondition continue="No" {
                    @for (name, _) in choices().filter(|(_, choice)| choice.is_right) { (chosen(&name)) }
                    setvar action="Set" varname="SCORE" { "100" }
                }
            }
            (feedback("general", &item.solution))
            @for (name, choice) in choices() { (feedback(&name, &choice.feedback)) }
        }
    }
}
