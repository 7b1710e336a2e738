//! Scripts as users stored them, with what they gave when they were released. These files are
//! promises: add to them, and never rewrite one.

use std::fs;

use itertools::Itertools;

use crate::cli::run::Detail;
use crate::testing::{run_with, timeline};

#[test]
fn released_scripts_keep_their_output_json_steps_and_step_numbers() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let scripts =
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "heap")).collect_vec();
    assert!(scripts.len() > 20);
    for path in scripts {
        let script = fs::read_to_string(&path).unwrap();
        let mut timeline = timeline(&script);
        let ends_a_line = std::iter::from_fn(|| timeline.forward().then(|| timeline.at_line_end()));
        let steps =
            (1..).zip(ends_a_line).filter_map(|(step, ends)| ends.then_some(step)).join(" ");
        let [output, json] = [Detail::Output, Detail::Json].map(|how| run_with(how, &script).1);
        assert_eq!(
            format!(
                "-- the last step of each line\n{steps}\n-- output\n{output}-- JSON steps\n{json}"
            ),
            fs::read_to_string(path.with_extension("txt")).unwrap(),
            "{}",
            path.display()
        );
    }
}
