use insta::assert_snapshot;
use ratatui::style::Color;

use super::*;
use crate::common::cells::width;
use crate::scene::Mark;
use crate::script::samples;

#[test]
fn boxed() {
    assert_snapshot!(
        Classroom::at(80, 24)
            .opening("say Up it goes.\nload 88 85 83 72 73 42 57 6 48 60\ninsert 99")
            .step(7)
            .screen()
    );
}

#[test]
fn compact() {
    assert_snapshot!(
        Classroom::at(80, 24).typed("random 31 seed 1").typed("pop").step(13).screen()
    );
}

#[test]
fn folded() {
    assert_snapshot!(
        Classroom::at(80, 24).typed("random 500 seed 1").typed("sort").step(0).screen()
    );
}

#[test]
fn heapsort_half_done_in_ascii() {
    assert_snapshot!(
        Classroom::at(80, 24)
            .typed("theme ascii")
            .typed("build 3 6 1 8 4 2 7")
            .typed("sort")
            .step(22)
            .screen()
    );
}

#[test]
fn wide_with_side_panes() {
    assert_snapshot!(
        Classroom::at(124, 30)
            .opening("new min base 0 arity 3\nload 1 4 2 3 9 8 7\npop")
            .step(6)
            .screen()
    );
}

#[test]
fn a_wide_tree_is_packed_before_it_is_folded() {
    assert_snapshot!(
        Classroom::at(80, 24)
            .opening("new arity 6\nload 90 80 70 60 50 40 30 20 10\ninsert 85")
            .step(4)
            .screen()
    );
}

#[test]
fn exercise_queues() {
    assert_snapshot!(
        "students",
        Classroom::at(80, 24).opening("ENTER Dan 3.95 50\nENTER Anik 3.95 49").step(6).screen()
    );
    Classroom::at(80, 24)
        .opening("PUT a 1 5\nPUT b 1 5")
        .step(5)
        .sees("[5 #1]")
        .sees("both priority 5, so by arrival: a before b");
    Classroom::at(80, 24).opening("addItem(20)").step(3).sees("│ X │ 20✓│");
}

#[test]
fn wide_characters_keep_the_boxes_aligned() {
    let class = Classroom::at(80, 24).typed("load 優先度 e\u{301}te\u{301} 👩‍🏫 abcdef");
    let top = (3..19).find(|&row| class.row(row).contains('┌')).unwrap();
    let array = (top..top + 3).map(|row| class.row(row)).collect_vec();
    let edges = |row: &String, marks: &[char]| {
        row.match_indices(marks).map(|(at, _)| width(&row[..at])).collect_vec()
    };
    assert_eq!(edges(&array[1], &['│']), edges(&array[2], &['└', '┴', '┘']));
    assert_eq!(edges(&array[1], &['│']).len(), 6);
}

#[test]
fn a_key_that_is_cut_says_so() {
    let mut class = Classroom::at(40, 24).typed("load 1234567890123456789 5 4 3");
    class.sees("…");
    assert!(
        class
            .screen()
            .split(|c: char| !c.is_ascii_digit() && c != '…')
            .all(|word| word.len() < 3 || word.ends_with('…') || word.len() == 19)
    );
}

#[test]
fn every_step_of_every_sample_fits_and_steps_back_exactly() {
    for sample in samples::all() {
        let mut class = Classroom::at(80, 24).opening(sample.text);
        let mut screens = vec![class.screen()];
        // Straight through the timeline, so that questions hide no step.
        while class.app.lesson.timeline_mut().forward() {
            class.wait(0);
            let (timeline, screen) = (&class.app.lesson.timeline(), class.screen());
            let context = format!("{}:\n{screen}", sample.name);
            assert!(class.says(timeline.caption().unwrap_or_default()), "{context}");
            assert!(!(0..22).any(|row| class.row(row).contains('…')), "{context}");
            let scene = class.app.lesson.scene();
            if let Some((heap, story)) = scene.current().zip(scene.story()) {
                assert!(class.says(&story.narration().to_string()), "{context}");
                if !heap.has_array() || heap.heap.settings().kind.is_plain_queue() {
                    screens.push(screen);
                    continue;
                }
                assert!(
                    heap.slots() == 0 || scene.code().is_some() || screen.contains(['╭', '╔', '┏']),
                    "not boxed in {context}"
                );
                let areas = class.app.screen(&scene).panels;
                let (_, area, stage) = class
                    .app
                    .stages(&scene, &areas)
                    .find(|(other, ..)| std::ptr::eq(*other, heap))
                    .unwrap();
                let tree = stage.tree.as_ref().unwrap();
                for at in (0..heap.shown()).filter(|&at| heap.mark(at) != Mark::Hole) {
                    for (x, y) in [
                        tree.layout.node(at).map(|node| tree.place(node)),
                        stage.array().unwrap().centre(at),
                    ]
                    .map(Option::unwrap)
                    {
                        let row = class.row(area.y + u16::try_from(y).unwrap()) + "  ";
                        let inside: String = row
                            .chars()
                            .skip(usize::from(area.x) + x + 1 - tree.inner / 2)
                            .take(tree.inner - 2)
                            .collect();
                        assert_eq!(inside.trim(), heap.face(at).main, "{context}");
                    }
                }
            }
            screens.push(screen);
        }
        screens.pop();
        while let Some(before) = screens.pop() {
            assert!(class.app.lesson.timeline_mut().back());
            assert_eq!(class.wait(0).screen(), before);
        }
    }
}

#[test]
fn nodes_keep_their_places_while_a_scripts_heap_grows() {
    let mut class = Classroom::at(80, 24)
        .opening("insert 99\nsay A caption.\ninsert 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17");
    let places = |class: &Classroom| {
        (3..19)
            .filter_map(|row| Some((width(class.row(row).split_once("99")?.0), row)))
            .collect_vec()
    };
    let first = places(class.step(1));
    assert_eq!(first.len(), 2);
    while !class.app.lesson.timeline().at_end() {
        assert_eq!(places(class.step(1)), first);
    }
}

#[test]
fn a_large_heap_always_shows_both_active_keys_twice() {
    for settings in ["new", "new arity 3", "new arity 8"] {
        let mut class =
            Classroom::at(80, 24).typed(settings).typed("random 700 seed 2").typed("sort");
        for _ in 0..70 {
            class.step(1);
            let scene = class.app.lesson.scene();
            let scene = scene.current().unwrap();
            let stage = (3..19).map(|row| class.row(row)).join("\n").replace(' ', "");
            for at in scene.pair.iter().flat_map(|pair| [pair.from, pair.to]) {
                let [open, close] = crate::ui::pen::brackets(scene.look(at));
                assert_eq!(
                    stage.matches(&format!("{open}{}{close}", scene.face(at).main)).count(),
                    2,
                    "{}",
                    class.screen()
                );
            }
        }
    }
}

#[test]
fn mono_sets_no_colour_and_ascii_draws_nothing_else() {
    for sample in samples::all() {
        let mut class =
            Classroom::at(130, 30).typed("theme mono").typed("theme ascii").opening(sample.text);
        for key in std::iter::repeat_n([KeyCode::PageDown, KeyCode::PageDown, KeyCode::Enter], 10)
            .flatten()
            .chain([KeyCode::F(1)])
        {
            assert!(
                class.press(key).screen().chars().all(|c| c.is_ascii() || sample.text.contains(c)),
                "{}",
                class.screen()
            );
            assert!(
                class
                    .buffer()
                    .content
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
            );
        }
    }
}

#[test]
fn any_size_can_come_in_the_middle_of_a_swap() {
    for (line, steps) in [
        ("build 1 2 3 4 5 6 7:long-label", 3),
        ("random 90 seed 1", 9),
        ("compare build 1 2 3 4", 2),
        ("cost build", 0),
        ("help", 0),
    ] {
        let mut class = Classroom::at(80, 24).typed(line);
        class.step(steps.max(1) - 1).press(KeyCode::F(3)).press(KeyCode::PageDown).wait(100);
        let before = class.screen();
        for (columns, rows) in
            (0..14).chain([23, 41, 67, 200]).cartesian_product((0..18).chain([60]))
        {
            class.resize(columns, rows);
        }
        assert_eq!(class.resize(80, 24).screen(), before);
    }
}

#[test]
fn help_fits_and_names_every_command() {
    let mut class = Classroom::at(80, 24);
    let first = class.press(KeyCode::Char('?')).screen() + &class.press(KeyCode::PageDown).screen();
    let mut text = String::new();
    for topic in <crate::script::HelpTopic as crate::common::named::Named>::names() {
        assert!(first.contains(&format!("help {topic} ")), "{first}");
        text += &class.enter(&format!("help {topic}")).screen();
        text += &class.press(KeyCode::PageDown).screen();
    }
    assert!(
        crate::script::specs().all(|spec| spec
            .synopsis()
            .split_inclusive('|')
            .all(|part| text.contains(part))
            && text.contains(spec.summary))
    );
    assert!(crate::lesson::keys::BINDINGS.iter().all(|binding| text.contains(binding.summary)));
    class.enter("help poll").sees("pop [N]").sees("Prints each item, or EMPTY.");
    class.enter("help like").sees("gives the very array");
}
