//! Keys on their way, frame by frame.

use itertools::Itertools;
use strum::VariantArray;

use super::{ARRAY, Classroom, TREE};
use crate::common::cells::width;
use crate::common::named::Named;
use crate::lesson::KeyCode;
use crate::ui::Palette;

impl Classroom {
    /// The column and row of each place that shows the text, from the top.
    pub(super) fn spots(&self, text: &str) -> Vec<(usize, u16)> {
        let in_row = |row| {
            let line = self.row(row);
            line.match_indices(text).map(|(at, _)| (width(&line[..at]), row)).collect_vec()
        };
        (1..self.buffer().area.height - 5).flat_map(in_row).collect()
    }

    /// What `look` sees in each frame after a key, 15 ms apart, until the screen is idle.
    pub(super) fn film<T>(&mut self, key: KeyCode, look: impl Fn(&Self) -> T) -> Vec<T> {
        let mut frames = vec![look(self.press(key))];
        while self.app.lesson.time_until_redraw().is_some() {
            frames.push(look(self.wait(15)));
        }
        frames
    }

    /// Stops on the step before the first one that says this.
    pub(super) fn before(mut self, words: &str) -> Self {
        assert!((0..80).any(|_| self.step(1).says(words)), "no {words:?}");
        self.press(KeyCode::PageUp).wait(700);
        self
    }
}

#[test]
fn the_sifting_key_keeps_its_colour_and_the_other_has_another() {
    for &palette in Palette::VARIANTS {
        let theme = palette.theme();
        let mut class = Classroom::at(80, 24)
            .typed(&format!("theme {}", palette.name()))
            .typed("load 50 40 30 20")
            .typed("insert 90");
        for other in ["40", "40", "50", "50"] {
            class.step(1);
            assert_eq!([TREE, ARRAY].map(|rows| class.lit(rows, theme.swap)), [["90"]; 2]);
            assert_eq!([TREE, ARRAY].map(|rows| class.lit(rows, theme.compare)), [[other]; 2]);
        }
        class.sees("«90»").sees("(50)");
    }
}

#[test]
fn both_keys_of_a_swap_are_whole_in_every_frame_of_both_pictures() {
    for settings in ["new", "new arity 3", "new arity 8", "new minmax max"] {
        for size in [(80, 24), (160, 45), (50, 20)] {
            let script = format!("{settings}\nload 70 31 32 33 34 35 36\ninsert 99");
            let mut class = Classroom::at(size.0, size.1).opening(&script);
            class.app.toggled = [Some(false); 3];
            while !class.step(1).screen().contains('«') {}
            class.press(KeyCode::PageUp).wait(700);
            let marks =
                |class: &Classroom| ["«", "»", "(", ")", "99"].map(|text| class.spots(text).len());
            for frame in class.film(KeyCode::PageDown, marks) {
                assert_eq!(frame, [2; 5], "{settings} at {size:?}");
            }
        }
    }
}

#[test]
fn a_step_back_plays_the_same_frames_in_reverse() {
    let mut class = Classroom::at(80, 24).opening("load 50\ninsert 90").before("so they swap");
    let place = |class: &Classroom| class.spots("90");
    let forward = class.film(KeyCode::PageDown, place);
    assert!(forward.iter().dedup().count() > 15, "{forward:?}");
    assert_eq!(class.film(KeyCode::PageUp, place).into_iter().rev().collect_vec(), forward);
}

#[test]
fn travel_follows_the_speed_and_can_be_turned_off() {
    for (command, milliseconds) in [("speed 5", 600), ("speed 1", 1500), ("motion off", 0)] {
        let mut class = Classroom::at(80, 24).opening("load 50\ninsert 90").before("so they swap");
        let frames = class.enter(command).film(KeyCode::PageDown, |_| ()).len();
        assert_eq!((frames - 1) * 15, milliseconds, "{command}");
    }
}

#[test]
fn a_step_that_moves_nothing_takes_one_frame() {
    let mut class = Classroom::at(80, 24).opening("load 50\ninsert 90");
    assert_eq!(class.step(2).film(KeyCode::PageDown, |_| ()).len(), 1);
}

#[test]
fn a_press_during_motion_takes_effect_at_once() {
    let mut class = Classroom::at(80, 24).opening("load 50\ninsert 90").before("so they swap");
    class.press(KeyCode::PageDown).wait(100).press(KeyCode::PageDown).sees("90✓");
}

#[test]
fn a_subtree_glides_in_one_piece_when_it_is_linked() {
    let script = "new binomial min\ninsert 11 22 33 44";
    let mut class = Classroom::at(80, 24).opening(script);
    class.press(KeyCode::End);
    while class.spots("33")[0].1 > class.spots("11")[0].1 {
        class.press(KeyCode::PageUp).wait(700);
    }
    let pair = |class: &Classroom| [class.spots("33")[0], class.spots("44")[0]];
    let frames = class.film(KeyCode::PageDown, pair);
    assert!(frames.iter().dedup().count() >= 3, "{frames:?}");
    assert!(frames.iter().map(|[root, child]| (root.0 - child.0, child.1 - root.1)).all_equal());
}

#[test]
fn a_popped_key_goes_to_the_output() {
    let mut class = Classroom::at(80, 24).opening("load 90 50 40\npop");
    let rows = class.step(1).film(KeyCode::PageDown, |class| {
        (1..23).filter(|&row| class.row(row).contains("▸90◂")).min()
    });
    let rows = rows.into_iter().flatten().collect_vec();
    assert!(rows.is_sorted() && rows[0] < 8 && rows[rows.len() - 1] == 22, "{rows:?}");
}

#[test]
fn a_moved_key_is_in_view_all_the_way_to_the_other_heap() {
    let script = "new as a\nload 90 50 40\nsay Two.\nnew as b\nmove a b";
    let mut class = Classroom::at(80, 24).opening(script);
    class.step(2);
    let mut columns = Vec::new();
    while !class.app.lesson.timeline().at_end() {
        columns.extend(class.film(KeyCode::PageDown, |class| class.spots("90")[0].0));
    }
    assert!(columns[0] < 25 && columns[columns.len() - 1] > 55, "{columns:?}");
    assert!(columns.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 4), "{columns:?}");
}

#[test]
fn no_press_plays_for_more_than_three_seconds() {
    for line in ["compare build 1..15", "load 1..31\nsort", "new fibonacci\ninsert 1..40"] {
        for speed in [1, 5] {
            let mut class = Classroom::at(80, 24).opening(&format!("pace line\n{line}"));
            class.enter(&format!("speed {speed}"));
            while !class.app.lesson.timeline().at_end() {
                let frames = class.film(KeyCode::PageDown, |_| ()).len();
                assert!(frames * 15 <= 3000, "{line} at speed {speed}: {frames} frames");
            }
        }
    }
}

#[test]
fn subtrees_that_change_places_have_two_colours_and_lose_no_key_either_way() {
    let theme = Palette::Dark.theme();
    for (size, left, right, counts) in [
        ((80, 24), "20(21 22)", "30(31 32)", [3, 4]),
        ((160, 45), "20(21(23 -) 22)", "30(31 32)", [4, 4]),
        ((80, 24), "20(21(23(24(25 -) -) -) 22)", "30(31(33(34 35) -) 32)", [6, 7]),
    ] {
        let script = format!("new skew\nload 10({left} {right})\ninsert 99");
        let mut class = Classroom::at(size.0, size.1).opening(&script);
        class.app.toggled = [Some(false); 3];
        let mut class = class.before("children of 10 swap");
        // A key that is covered is neither whole on the screen nor in a count.
        let look = |class: &Classroom| {
            let rows = 3..size.1 - 5;
            let text = rows.clone().map(|row| class.row(row)).join(" ");
            let words =
                text.split(' ').filter_map(|word| word.strip_prefix('+')?.parse::<usize>().ok());
            let [mut blue, orange] =
                [theme.compare, theme.swap].map(|it| class.lit(rows.clone(), it));
            // The parent is blue on the step that tests its children.
            blue.retain(|key| key != "10");
            assert!(blue.iter().all(|key| key.starts_with('2') && key.len() == 2), "{blue:?}");
            assert!(orange.iter().all(|key| !key.starts_with('2') && key.len() == 2), "{orange:?}");
            (blue.len() + orange.len() + words.sum::<usize>(), class.screen())
        };
        let forward = class.film(KeyCode::PageDown, look);
        let mut back = class.film(KeyCode::PageUp, look);
        back.pop();
        assert!(forward.iter().dedup().count() > 10 && back.len() > 10);
        for (seen, screen) in forward.iter().chain(&back) {
            assert_eq!(*seen, counts.iter().sum::<usize>(), "{screen}");
        }
    }
}
