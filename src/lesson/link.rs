//! Encodes and decodes the part of a lesson's URL after `#`: `sample=NAME` with an optional `&step=N`, or
//! `lesson=DATA`, where DATA is a `Snapshot` as JSON, compressed with zlib and encoded as base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::Snapshot;
use crate::common::limits::{LINK_CHARS, LINKED_BYTES};
use crate::common::text::grouped;
use crate::script::samples::Sample;
use crate::script::{Result, ScriptError};

fn too_large() -> ScriptError {
    ScriptError::new(format!(
        "a link has at most {} characters, and holds at most {} MiB",
        grouped(LINK_CHARS),
        LINKED_BYTES >> 20
    ))
    .help("send a file instead, which `save` writes")
}

pub fn fragment_of(snapshot: &Snapshot) -> Result<String> {
    let json = serde_json::to_vec(snapshot).expect("a snapshot is plain data");
    if json.len() > LINKED_BYTES {
        return Err(too_large());
    }
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9));
    Some(format!("lesson={data}")).filter(|link| link.len() <= LINK_CHARS).ok_or_else(too_large)
}

#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code, reason = "it needs a page"))]
pub fn snapshot_of(fragment: &str) -> Result<Snapshot> {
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

/// A changed character or a truncated link is caught by zlib's checksum.
fn unpack(data: &str) -> Result<Snapshot> {
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let json = decompress_to_vec_zlib_with_limit(&packed, LINKED_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() }
    })?;
    serde_json::from_slice(&json).map_err(|_| damaged())
}
