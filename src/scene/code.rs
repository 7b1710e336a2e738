//! The code that stands beside the heap: which listing, which line is running, and where its variables point.

use super::call::Call;
use super::{functions, pseudocode};
use crate::engine::timeline::Timeline;
use crate::engine::{Heap, Moment, Task};
use crate::heap::Kind;
use crate::heap::array::{Arity, ArrayStep, Comparison, Library, SiftEnd};
use crate::script::{CodeChoice, Language, ListedLine, Variable};

/// The least width of a built-in listing, so that the heap does not move when the function changes.
const BUILT_IN_WIDTH: usize = 39;
const NOT_TRUE: &str = "Only pseudocode is true to this heap";

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub lines: Vec<String>,
    pub current: Option<usize>,
    /// The index in `lines` of the first line of the function that is running.
    pub function: usize,
    /// The name of each variable that points at a node, with that node.
    pub markers: Vec<(String, usize)>,
    /// A message that says why pseudocode is shown instead of the language that was asked for.
    pub notice: Option<&'static str>,
    /// Whether the lines come from a source file, and so are shown with line numbers.
    pub is_numbered: bool,
    pub width: usize,
    /// For a teacher's own listing, the rows needed to show its longest function. 0 for other listings.
    pub height: usize,
}

impl Code {
    /// The pseudocode for the given step, with its line highlighted. `None` if no heap algorithm is running.
    pub fn pseudo(moment: &Moment<'_>) -> Option<Self> {
        Some(Self::built_in(&pseudocode::running(Language::Pseudo, moment)?, Some(moment)))
    }

    /// The code listing that the lesson has chosen to show beside the heap. `None` if code is turned off.
    pub fn chosen(timeline: &Timeline) -> Option<Self> {
        let (heap, moment) = (timeline.heap(), timeline.moment());
        let asked = match timeline.code() {
            (CodeChoice::Named(Language::Off), _) => return None,
            (CodeChoice::Named(language), _) => language,
            (CodeChoice::Own(lines), lit) => {
                let code = Self::own(&lines, lit, heap, moment.as_ref());
                return Some(Self { height: code.longest_block(), ..code });
            }
        };
        let language = if is_textbook(heap) { asked } else { Language::Pseudo };
        let lines = moment.and_then(|moment| pseudocode::running(language, &moment));
        let lines = lines
            .or_else(|| Some(pseudocode::of_call(language, Call::nearest(timeline)?, heap)))?;
        let code = Self::built_in(&lines, moment.as_ref());
        Some(Self {
            notice: (language != asked).then_some(NOT_TRUE),
            width: BUILT_IN_WIDTH.max(code.width),
            ..code
        })
    }

    /// A built-in listing holds only the functions that are called, with the caller first.
    fn built_in(lines: &[ListedLine], moment: Option<&Moment<'_>>) -> Self {
        let cue = moment.and_then(pseudocode::cue);
        let current = cue.and_then(|cue| lines.iter().position(|line| line.cues.contains(&cue)));
        Self::lit_at(lines, current, moment)
    }

    /// A teacher's or student's own listing. `lit` is the number of a line that the script highlights.
    fn own(
        lines: &[ListedLine],
        lit: Option<usize>,
        heap: &Heap,
        moment: Option<&Moment<'_>>,
    ) -> Self {
        let exists = |line: usize| line.checked_sub(1).filter(|&nth| nth < lines.len());
        let is_numbered = lines.iter().all(|line| line.cues.is_empty());
        let Some(Task::Ran(ran)) = moment.map(|moment| moment.task) else {
            let call = moment.and_then(|moment| Call::of_task(moment.task));
            let code = match call.filter(|_| !is_numbered) {
                Some(call) => {
                    let is_forest = heap.settings().kind.is_forest();
                    let cue = moment.and_then(pseudocode::cue);
                    let line = cue.and_then(|cue| functions::own_line(lines, cue, call, is_forest));
                    Self::lit_at(lines, line, moment)
                }
                None => Self::lit_at(lines, lit.and_then(exists), None),
            };
            return Self { is_numbered, ..code };
        };
        let slot = |index: i64| {
            heap.settings().position(index.try_into().ok()?).filter(|&at| at < ran.items.len())
        };
        let markers =
            ran.step.indices.iter().filter_map(|(name, index)| Some((name.clone(), slot(*index)?)));
        let current = ran.step.line.and_then(exists);
        let function = ran.step.function.and_then(exists).or(current).unwrap_or(0);
        Self {
            current,
            function,
            markers: markers.collect(),
            is_numbered,
            ..Self::lit_at(lines, None, None)
        }
    }

    /// A listing with line `current` highlighted. If a step is given, also finds where its variables point.
    fn lit_at(lines: &[ListedLine], current: Option<usize>, moment: Option<&Moment<'_>>) -> Self {
        let body = current.map_or(0..0, |current| functions::around(lines, current));
        let function = body.start;
        let names: Vec<_> = lines[body].iter().flat_map(|line| &line.names).collect();
        let name = |wanted| match names.iter().find(|(variable, _)| *variable == wanted) {
            Some((_, name)) => Some(name.as_str()),
            None => last_parameter(&lines.get(function)?.text).filter(|_| wanted == Variable::Key),
        };
        let pointed = moment.filter(|_| current.is_some()).map(pointed).unwrap_or_default();
        Self {
            lines: lines.iter().map(|line| line.text.clone()).collect(),
            current,
            function,
            markers: pointed
                .into_iter()
                .filter_map(|(variable, at)| Some((name(variable)?.into(), at)))
                .collect(),
            width: lines
                .iter()
                .map(|line| crate::common::cells::width(&line.text))
                .max()
                .unwrap_or(0),
            ..Self::default()
        }
    }
}

/// Whether this is a plain binary heap of plain keys, the only case that the non-pseudocode listings fit.
fn is_textbook(heap: &Heap) -> bool {
    let (setup, settings) = (heap.setup(), heap.settings());
    (settings.kind, settings.arity, settings.like)
        == (Kind::Binary, Arity::BINARY, Library::Textbook)
        && setup.mistake.is_none()
        && setup.records().is_none()
        && !settings.fifo
}

/// The last parameter in a function heading: `k` for `swim(k):`.
fn last_parameter(heading: &str) -> Option<&str> {
    let (parameters, _) = heading.split_once('(')?.1.rsplit_once(')')?;
    parameters.rsplit([' ', ',']).next().filter(|name| !name.is_empty())
}

/// The slot that each variable of a sift function (key, parent, child, best) points at during this step.
fn pointed(moment: &Moment<'_>) -> Vec<(Variable, usize)> {
    use Variable::{Best, Child, Key, Parent};
    let parent = |at| moment.heap.store.parent(at);
    let Some(step) = moment.array_step().filter(|_| moment.route().is_some()) else {
        return Vec::new();
    };
    let (key, other) = match *step {
        ArrayStep::Compare { challenger, holder, kind: Comparison::OfSiblings, .. } => {
            (parent(challenger), Some(holder))
        }
        ArrayStep::Compare { challenger, holder, kind: Comparison::WithChild, .. } => {
            (Some(holder), Some(challenger))
        }
        ArrayStep::Compare { challenger, holder, .. } => (Some(challenger), Some(holder)),
        ArrayStep::Swap { from, to, .. } if step.sifted().is_some() => (Some(from), Some(to)),
        ArrayStep::Settle { at, stop: SiftEnd::UnderParent, .. } => {
            (Some(at), moment.heap.store.array().and_then(|it| it.method.supposed_parent(at)))
        }
        ArrayStep::Settle { at, stop: SiftEnd::OverChild(child), .. } => (Some(at), Some(child)),
        ArrayStep::Settle { at, stop: SiftEnd::Top | SiftEnd::Leaf, .. } => (Some(at), None),
        _ => (None, None),
    };
    let other = other.map(|at| (if Some(at) < key { Parent } else { Child }, at));
    // A swap is shown once made, with the keys back in order, so assume the child slot had the better key.
    let is_better =
        |at| matches!(step, ArrayStep::Swap { .. }) || moment.heap.store.breaks_order(at);
    let best = other.map(|(_, at)| at).filter(|&at| Some(at) > key && is_better(at)).or(key);
    // While siblings are compared, listings differ on what the child variable holds, so it gets no marker.
    let other =
        other.filter(|_| !matches!(step, ArrayStep::Compare { kind: Comparison::OfSiblings, .. }));
    [key.map(|at| (Key, at)), other, best.map(|at| (Best, at))].into_iter().flatten().collect()
}
