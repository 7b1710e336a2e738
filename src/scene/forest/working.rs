//! The lines of explanation that a forest shows instead of an array. They never reveal a later step.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::common::cells::width;
use crate::common::item::ItemForest;
use crate::common::text::{counted, series};
use crate::engine::{Moment, Op, Task};
use crate::heap::Kind;
use crate::heap::forest::{CompareReason, CutReason, ForestStep, LinkReason, Pass};
use crate::scene::Wording;

pub fn lines(forest: &ItemForest, wording: Wording, moment: Option<Moment<'_>>) -> Vec<String> {
    let steps = moment.iter().flat_map(Moment::forest_steps).collect_vec();
    let is_build = moment.is_some_and(|moment| matches!(moment.task, Task::Op(Op::JoinFront)));
    let of = Working { forest, wording, steps };
    match forest.kind() {
        Kind::Pairing => of.passes().into(),
        Kind::Binomial => of.addition().into(),
        Kind::Fibonacci | Kind::FibonacciAppend => of.potential_and_table().into(),
        _ => of.right_paths(is_build).into(),
    }
}

struct Working<'a> {
    forest: &'a ItemForest,
    wording: Wording,
    /// The steps of the current operation so far.
    steps: Vec<ForestStep>,
}

/// Joins `parts` with `separator`. A list that is too long keeps only its end, where the current step is.
fn listed(parts: &[String], separator: &str) -> String {
    const CELLS: usize = 50;
    let mut used = 0;
    let fitting = parts.iter().rev().take_while(|part| {
        used += width(part) + width(separator);
        used <= CELLS
    });
    let skipped = parts.len().saturating_sub(fitting.count().max(1));
    (skipped > 0)
        .then_some("…")
        .into_iter()
        .chain(parts[skipped..].iter().map(String::as_str))
        .join(separator)
}

impl Working<'_> {
    fn name(&self, node: usize) -> String {
        self.wording.name_of(self.forest.get(node)).to_string()
    }

    /// The right paths of the trees being joined: the first two trees in a build, otherwise the last two.
    fn right_paths(&self, is_build: bool) -> [String; 2] {
        let shape = self.forest.shape();
        // A subtree that has just lost a comparison is cut off for one step, so the join then has three trees.
        let in_join = match self.steps.last() {
            Some(ForestStep::Cut { reason: CutReason::LostInJoin, .. }) => 3,
            _ => 2,
        };
        let is_queue = is_build || self.steps.is_empty();
        let ends_join = |step: &ForestStep| {
            matches!(step, ForestStep::Link { reason: LinkReason::EndOfJoin, .. })
        };
        // The merged path starts at the root that has won the first comparison of this join.
        let mut this_join = self.steps.rsplit(ends_join).next().into_iter().flatten();
        let top = this_join.find_map(|step| match step {
            &ForestStep::Compare { winner, .. } => Some(winner),
            _ => None,
        });
        let mut roots = shape
            .roots()
            .skip(if is_queue { 0 } else { shape.trees().saturating_sub(in_join) })
            .take(in_join)
            .sorted_by_key(|&root| Some(root) != top);
        let path =
            |root| listed(&shape.right_path(root).map(|node| self.name(node)).collect_vec(), " › ");
        let first = roots.next().map(|root| format!("right path:   {}", path(root)));
        let is_joined = is_build && self.steps.iter().any(ends_join);
        let others = roots.filter(|_| !is_joined).map(path).join("  and  ");
        let second = (!others.is_empty()).then(|| format!("merging with: {others}"));
        let legend = (self.forest.kind().keeps_npl() && first.is_some())
            .then(|| "Small numbers are null path lengths.".into());
        [first, second.or(legend)].map(Option::unwrap_or_default)
    }

    fn passes(&self) -> [String; 2] {
        if !self.steps.contains(&ForestStep::Pass(Pass::First)) {
            let shape = self.forest.shape();
            // Just after a removal the children are separate trees, so there is no single root to describe.
            let is_apart =
                matches!(self.steps.last(), Some(ForestStep::Remove { children: 2.., .. }));
            let root = shape.first_root().filter(|_| !is_apart).map(|root| {
                format!(
                    "The root has degree {}. A pop links its children in two passes.",
                    shape.degree(root)
                )
            });
            return [root.unwrap_or_default(), String::new()];
        }
        let [first, second] = [Pass::First, Pass::Second].map(|pass| {
            let links = self.steps.iter().filter_map(|&step| match step {
                ForestStep::Compare { winner, loser, reason }
                    if reason == CompareReason::Link(Some(pass)) =>
                {
                    Some(format!("{} over {}", self.name(winner), self.name(loser)))
                }
                _ => None,
            });
            listed(&links.collect_vec(), ", ")
        });
        [format!("first pass →   {first}"), format!("second pass ←  {second}")]
    }

    fn addition(&self) -> [String; 4] {
        let is_done = self.steps.last() == Some(&ForestStep::Done);
        let start = self.steps.iter().rposition(|step| matches!(step, ForestStep::Sum { .. }));
        let sum = start.filter(|_| !is_done).map(|start| &self.steps[start..]);
        let Some(&[ForestStep::Sum { ours, theirs }, ref later @ ..]) = sum else {
            let len = self.forest.len();
            let sizes = (0..usize::BITS)
                .rev()
                .map(|degree| 1 << degree)
                .filter(|size| len & size != 0)
                .collect_vec();
            let trees = match sizes.len() {
                1 if is_done || self.steps.is_empty() => "So it is a single tree.".into(),
                2.. if is_done || self.steps.is_empty() => {
                    format!("So its trees have sizes {}.", series(sizes, "and"))
                }
                _ => String::new(),
            };
            return [
                String::new(),
                format!("The size is {len}, or {len:b} in binary."),
                trees,
                String::new(),
            ];
        };
        let (mut carries, mut known) = (0_u64, 0);
        for &step in later {
            if let ForestStep::Column { degree: degree @ ..62, pair, .. } = step {
                carries |= u64::from(pair.is_some()) << (degree + 1);
                known = degree + 1;
            }
        }
        let total = ours.saturating_add(theirs);
        let digits = (u64::BITS - total.leading_zeros()) as usize;
        let row = |label: String, symbol: &dyn Fn(usize) -> char| {
            format!("{label:>14}   {}", (0..digits).rev().map(symbol).format("  "))
        };
        let bit = |number: u64, degree: usize| if number >> degree & 1 == 1 { '1' } else { '0' };
        let answer = |degree| if degree < known { bit(total, degree) } else { '?' };
        [
            row("carry".into(), &|degree| if bit(carries, degree) == '1' { '1' } else { ' ' }),
            row(format!("{ours} ="), &|degree| bit(ours, degree)),
            row(format!("+ {theirs} ="), &|degree| bit(theirs, degree)),
            row(format!("{total} ="), &answer),
        ]
    }

    fn potential_and_table(&self) -> [String; 3] {
        let shape = self.forest.shape();
        let (trees, marked) =
            (shape.trees(), shape.preorder().filter(|&node| shape.is_marked(node)).count());
        let potential = format!(
            "potential = {} + 2 × {marked} marked (*) = {}",
            counted(trees, "tree"),
            trees + 2 * marked
        );
        let mut table = BTreeMap::new();
        for &step in &self.steps {
            if let ForestStep::Lookup { node, degree, found: None } = step {
                table.insert(degree, node);
            }
        }
        let highest = table
            .last_key_value()
            .map(|(&degree, _)| degree)
            .filter(|_| !self.is_past_consolidating());
        let Some(highest) = highest else { return [potential, String::new(), String::new()] };
        // A root stays in the table of degrees until it is linked with another root.
        let entry = |degree| {
            table
                .get(&degree)
                .filter(|&&root| shape.parent(root).is_none() && shape.degree(root) == degree)
        };
        let cells = (0..=highest.clamp(3, 30))
            .map(|degree| entry(degree).map_or("·".into(), |&root| self.name(root)))
            .collect_vec();
        let wide = cells.iter().map(|cell| width(cell)).max().unwrap_or(0).max(2) + 2;
        let degrees = (0..cells.len()).map(|degree| format!("{degree:>wide$}")).join("");
        let roots = cells.iter().map(|cell| " ".repeat(wide - width(cell)) + cell).join("");
        [potential, format!("degree{degrees}"), format!("root  {roots}")]
    }

    fn is_past_consolidating(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, ForestStep::Add { .. } | ForestStep::Done))
    }
}
