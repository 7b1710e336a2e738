//! Holds the source to the layers in `docs/architecture.md`, by reading its imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;

/// From the bottom. The rooms of one layer do not import each other.
const LAYERS: [&[&str]; 9] = [
    &["heap"],
    &["common"],
    &["script"],
    &["engine"],
    &["scene"],
    &["lesson"],
    &["ui", "course"],
    &["host"],
    &["cli"],
];

/// A module or an item, from the crate's root.
type ItemPath = Vec<String>;

/// The code of each module that is not a test, without its comments.
fn modules(folder: &Path, path: &[String]) -> BTreeMap<ItemPath, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" {
            path.to_vec()
        } else {
            [path, std::slice::from_ref(&name)].concat()
        };
        if name.ends_with("tests")
            || ["wrong_heap", "testing", "bench", "lib", "main"].contains(&name.as_str())
        {
            continue;
        }
        if file.is_dir() {
            found.extend(modules(&file, &module));
        } else if file.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            found.insert(module, code.filter(|line| !line.trim().starts_with("//")).join("\n"));
        }
    }
    found
}

/// The paths in its code that start from the crate's root or from the module above.
fn inline_paths(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    words.filter(|word| {
        (word.starts_with("crate::") || word.starts_with("super::")) && !word.ends_with(':')
    })
}

/// What a module names, in its `use` declarations or by a whole path.
fn imports(module: &[String], code: &str) -> Vec<ItemPath> {
    let starts = ["\nuse ", "\npub use "].map(|start| code.match_indices(start));
    let declarations = starts.into_iter().flatten().map(|(at, start)| &code[at + start.len()..]);
    let mut paths = Vec::new();
    for declaration in
        declarations.map(|rest| rest.split(';').next().unwrap()).chain(inline_paths(code))
    {
        let (prefix, names) = declaration.split_once('{').unwrap_or(("", declaration));
        for name in names.trim_end_matches('}').split(',').map(str::trim) {
            let mut path = module.to_vec();
            for segment in format!("{prefix}{name}").split("::") {
                match segment {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(segment.into()),
                }
            }
            paths.extend((!name.is_empty()).then_some(path));
        }
    }
    paths
}

/// Each import, as the module that makes it and the module where the item is defined.
fn dependencies() -> Vec<(ItemPath, ItemPath)> {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let imports: BTreeMap<_, _> =
        modules.iter().map(|(module, code)| (module.clone(), imports(module, code))).collect();
    let home = |mut path: ItemPath| loop {
        let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth]))?;
        let passed_on =
            imports[&path[..depth]].iter().find(|other| other.last() == path.get(depth));
        match passed_on.filter(|other| {
            other.len() > depth + 1 || other[..depth.min(other.len())] != path[..depth]
        }) {
            Some(other) if *other != path => path.clone_from(other),
            _ => return Some(path[..depth].to_vec()),
        }
    };
    let pairs =
        imports.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)));
    pairs.filter_map(|(module, path)| Some((module.clone(), home(path.clone())?))).collect()
}

#[test]
fn a_path_in_the_middle_of_code_counts_as_an_import() {
    let module = ["script", "lines"].map(String::from);
    let found = imports(&module, "fn f() { super::block::length(crate::ui::WIDTH) }");
    let found = found.iter().map(|path| path.join("::")).collect_vec();
    assert_eq!(found, ["script::block::length", "ui::WIDTH"]);
}

#[test]
fn a_room_imports_only_the_rooms_below_it() {
    let layer = |path: &[String]| {
        let found = LAYERS.iter().position(|rooms| rooms.contains(&path[0].as_str()));
        found.unwrap_or_else(|| panic!("{} is not a room", path[0]))
    };
    let dependencies = dependencies();
    assert!(dependencies.iter().any(|(from, to)| from[0] == "ui" && to[0] == "scene"));
    let upward =
        dependencies.iter().filter(|(from, to)| from[0] != to[0] && layer(to) >= layer(from));
    let upward = upward.map(|(from, to)| format!("{} imports {}", from.join("/"), to.join("/")));
    assert_eq!(upward.unique().collect_vec(), [""; 0]);
}

/// The files of a folder are parts of its `mod.rs`, and so may use what that defines.
#[test]
fn the_entries_of_a_folder_import_each_other_in_no_cycle() {
    let entries = |(from, to): (ItemPath, ItemPath)| {
        let depth = from.iter().zip(&to).position(|(ours, theirs)| ours != theirs)?;
        Some((from[..=depth].join("/"), to[..=depth].join("/")))
    };
    let mut edges: BTreeSet<_> = dependencies().into_iter().filter_map(entries).collect();
    assert!(edges.contains(&("engine/timeline".into(), "engine/plan".into())));
    // What imports nothing, or is imported by nothing, is on no cycle.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new());
}

#[test]
fn the_algorithms_and_the_engine_word_nothing() {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let below =
        modules.iter().filter(|(module, _)| ["heap", "engine"].contains(&module[0].as_str()));
    let wordy =
        below.filter(|(_, code)| ["sentence!", "ratatui"].iter().any(|word| code.contains(word)));
    assert_eq!(wordy.map(|(module, _)| module.join("/")).collect_vec(), [""; 0]);
}

/// What a task is made of. Above `scene/`, code renders a `Beat` or asks for `Facts` instead.
#[test]
fn no_host_takes_a_task_apart() {
    let parts = [
        "Task",
        "Op",
        "Arrange",
        "Report",
        "Demo",
        "NoOp",
        "Reply",
        "Event",
        "Inspection",
        "Claim",
    ];
    let above = ["cli", "host", "ui", "course", "lesson"];
    let is_part = |path: &ItemPath| {
        path.first().is_some_and(|room| room == "engine")
            && parts.contains(&path[path.len() - 1].as_str())
    };
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let users =
        || modules.iter().filter(|(module, code)| imports(module, code).iter().any(is_part));
    assert!(users().any(|(module, _)| module[0] == "scene"));
    let hosts = users().filter(|(module, _)| above.contains(&module[0].as_str()));
    assert_eq!(hosts.map(|(module, _)| module.join("/")).collect_vec(), [""; 0]);
}

#[test]
fn no_source_file_is_over_450_lines() {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let long = modules.iter().filter(|(_, code)| code.lines().count() > 450);
    assert_eq!(long.map(|(module, _)| module.join("/")).collect_vec(), [""; 0]);
}
