//! The fragments of links: `sample=NAME`, perhaps with `&step=N`, and `lesson=DATA`, where the data
//! is a snapshot as JSON, packed with zlib and spelled in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::study::Marks;
use super::{Effect, Lesson, Snapshot};
use crate::common::limits::{LINK_CHARS, LINKED_BYTES};
use crate::common::text::grouped;
use crate::lesson::study::Feedback;
use crate::script::samples::Sample;
use crate::script::{Result, ScriptError};

impl Lesson {
    pub(super) fn share(&mut self) -> Result<()> {
        // Whoever follows the link has no such file, is not the presenter, and earns marks of their own.
        let snapshot =
            Snapshot { is_file: false, present: None, marks: Marks::default(), ..self.snapshot() };
        if !self.host.share(&fragment_of(&snapshot)?) {
            return Err(ScriptError::new("links are made by heapstep in a browser")
                .help("`save` writes a file, which opens there too"));
        }
        self.pause_and_tell(Feedback::success("The link opens this script at this step."));
        Ok(())
    }

    pub(super) fn follow(&mut self, fragment: &str) -> Result<Option<Effect>> {
        self.restore(snapshot_of(fragment)?).map(|()| None)
    }
}

fn too_large() -> ScriptError {
    ScriptError::new(format!(
        "a link has at most {} characters, and holds at most {} MiB",
        grouped(LINK_CHARS),
        LINKED_BYTES >> 20
    ))
    .help("send a file instead, which `save` writes")
}

fn fragment_of(snapshot: &Snapshot) -> Result<String> {
    let json = serde_json::to_vec(snapshot).ok().filter(|json| json.len() <= LINKED_BYTES);
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json.ok_or_else(too_large)?, 9));
    Some(format!("lesson={data}")).filter(|link| link.len() <= LINK_CHARS).ok_or_else(too_large)
}

fn snapshot_of(fragment: &str) -> Result<Snapshot> {
    if fragment.len() > LINK_CHARS {
        return Err(too_large());
    }
    let field =
        |name| fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
    if let Some(data) = field("lesson") {
        return unpack(data);
    }
    let name = field("sample").ok_or_else(damaged)?;
    let sample = Sample::named(name).map_err(|missing| ScriptError::new(missing.to_string()))?;
    let step = field("step").map_or(Ok(0), str::parse).map_err(|_| damaged())?;
    let source = sample.source();
    Ok(Snapshot { name: Some(source.name), script: source.text, step, ..Snapshot::default() })
}

fn damaged() -> ScriptError {
    ScriptError::new("this link is damaged, perhaps cut short").help("ask for it again")
}

/// zlib's checksum finds a changed character, and a missing end.
fn unpack(data: &str) -> Result<Snapshot> {
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let json = decompress_to_vec_zlib_with_limit(&packed, LINKED_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() }
    })?;
    serde_json::from_slice(&json).map_err(|_| damaged())
}
