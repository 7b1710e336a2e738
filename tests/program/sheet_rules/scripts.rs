//! Lessons full of equal keys, which the questions drawn from a seed never have.

use fastrand::Rng;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Binary,
    MinMax,
    Linked,
}

const ROUNDS: usize = 7;

struct Lesson {
    random: Rng,
    lines: Vec<String>,
    /// Of the items that are known to be in the heap.
    labels: Vec<String>,
    made: usize,
}

impl Lesson {
    fn key(&mut self) -> u8 {
        self.random.u8(2..=6)
    }

    fn items(&mut self, count: usize) -> String {
        let item = |_| {
            self.made += 1;
            let letter = |nth: usize| char::from(b'a' + u8::try_from(nth % 26).unwrap());
            let label = format!("{}{}", letter(self.made / 26), letter(self.made));
            self.labels.push(label.clone());
            format!("{}:{label}", self.key())
        };
        (0..count).map(item).join(" ")
    }

    /// Popping a key that beats all the others links a Fibonacci heap's trees.
    fn build(&mut self, most: usize, best_key: u8) {
        let count = self.random.usize(most / 2..=most);
        let items = self.items(count);
        self.lines.push(format!("build {items} {best_key}:zz\npop"));
    }

    fn round(&mut self, shape: Shape, best_key: u8) {
        self.labels.clear();
        self.build(14, best_key);
        for _ in 0..4 {
            let nth = self.random.usize(..self.labels.len());
            let line = match self.random.u8(..5) {
                0 => format!("insert {}", self.items(2)),
                1 | 2 => format!("delete {}", self.labels.swap_remove(nth)),
                _ => format!("update {} {}", self.labels[nth].clone(), self.key()),
            };
            self.lines.push(line);
        }
        let ending = match shape {
            Shape::Binary => {
                self.lines.push(format!("siftdown {}", self.labels[0]));
                let [merged, replacing, pushed] = [2, 1, 1].map(|count| self.items(count));
                format!("merge {merged}\nreplace {replacing}\npushpop {pushed}\npop\nsort")
            }
            Shape::MinMax => format!("insert {}\npop-max\npop-min\npop-max", self.items(3)),
            Shape::Linked => {
                self.lines.push("use other".into());
                self.build(7, best_key);
                let [merged, inserted] = [3, 2].map(|count| self.items(count));
                format!("use main\nmeld other\npop\nmerge {merged}\npop\ninsert {inserted}\npop")
            }
        };
        self.lines.push(ending);
    }
}

pub fn with_ties(shape: Shape, is_max: bool, seed: u64) -> String {
    let lines = vec!["new as other\nnew as main".into()];
    let mut lesson = Lesson { random: Rng::with_seed(seed), lines, labels: Vec::new(), made: 0 };
    (0..ROUNDS).for_each(|_| lesson.round(shape, if is_max { 9 } else { 0 }));
    lesson.lines.join("\n")
}

/// The lesson with a question made of each line that starts with `command`.
pub fn asking(lesson: &str, command: &str) -> String {
    lesson.replace(&format!("\n{command}"), &format!("\nask\n{command}"))
}
