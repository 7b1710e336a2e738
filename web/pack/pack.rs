//! `heapstep-pack MODULE.wasm OUT.html` puts the module, its bindings and the page in one file.

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use wasm_bindgen_cli_support::Bindgen;

const MOST_BYTES: usize = 4_000_000;

/// Those in `assets/page` are the exported lessons' too.
const STYLES: [&str; 2] =
    [include_str!("../../assets/page/style.css"), include_str!("../page.css")];
const SCRIPTS: &[&str] = &[
    include_str!("../../assets/page/fit.js"),
    include_str!("../../assets/page/motion.js"),
    include_str!("../../assets/page/site.js"),
    include_str!("../../assets/page/storage.js"),
    include_str!("../../assets/page/player.js"),
    include_str!("../../assets/page/copy.js"),
    include_str!("../shelf.js"),
    include_str!("../files.js"),
    include_str!("../revising.js"),
    include_str!("../script_view.js"),
    include_str!("../live.js"),
];

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1);
    let (module, out) =
        arguments.next().zip(arguments.next()).context("expected MODULE.wasm OUT.html")?;
    let scratch = tempfile::tempdir()?;
    Bindgen::new()
        .input_path(module)
        .out_name("heapstep")
        .no_modules(true)?
        .remove_name_section(true)
        .generate(&scratch)?;
    let bindings = fs::read_to_string(scratch.path().join("heapstep.js"))?;
    let module = STANDARD.encode(fs::read(scratch.path().join("heapstep_bg.wasm"))?);
    let page = include_str!("../page.html")
        .replace("/* styles */", &STYLES.concat())
        .replace("/* scripts */", &(bindings + &SCRIPTS.concat()))
        .replace("/* module */", &module);
    ensure!(page.len() <= MOST_BYTES, "the page has {} bytes, over {MOST_BYTES}", page.len());
    fs::write(&out, &page).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("wrote {} ({} kB)", out.display(), page.len() / 1000);
    Ok(())
}
