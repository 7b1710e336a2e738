//! The line that creates the queue in pasted code, which gives its library and its order:
//! `PriorityQueue<Integer> pq = new PriorityQueue<>();`, `priority_queue<int> q;`, `h = MinHeap()`.

use std::ops::RangeInclusive;

use crate::common::direction::Direction;
use crate::common::named::letters;
use crate::common::sentence::{quoted, sentence};
use crate::script::lexer::Token;
use crate::script::libraries::{CodeLibrary, Construction, LIBRARIES, Reverser};
use crate::script::reading::LineReader;
use crate::script::syntax::{Assigned, CallExpr, Path};
use crate::script::{Command, Configure, Result, ScriptError, Tokens, declaration};

const ADVICE: &str = "write `new min` or `new max` in place of the line";
/// Static functions that construct an object, as in `BinaryHeap::new()`.
const MAKERS: [&str; 3] = ["new", "with_capacity", "from"];
/// Comparators that give the library's default order.
const USUAL_ORDERS: [&str; 2] = ["less", "naturalOrder"];

pub struct Constructor<'a> {
    variable: Option<Token<'a>>,
    class: Token<'a>,
    types: Vec<Path<'a>>,
    /// The call that constructs the queue. A C++ declaration has none.
    call: Option<CallExpr<'a>>,
}

impl<'a> Constructor<'a> {
    /// Reads the statement as a queue's constructor. `None` unless the class is named like a heap or queue.
    pub fn of(tokens: &Tokens<'a>) -> Option<Self> {
        let (variable, declared, call) = if let Some(assigned) = Assigned::of(tokens) {
            let declared = typed_path(tokens.within(assigned.declaration));
            (Some(assigned.variable), declared, Some(CallExpr::of(tokens, assigned.value)?))
        } else if let Some(call) = CallExpr::of(tokens, tokens.rest()) {
            // A call that is not assigned must name a known class, since `buildHeap(a)` ends in "heap" too.
            let mut classes = LIBRARIES.iter().flat_map(|library| library.classes);
            (None, None, Some(classes.any(|&(class, _)| class == call.name()).then_some(call)?))
        } else {
            // In C++ a declaration alone constructs the object.
            let mut at = tokens.clone();
            let declared = Path::read(&mut at)?;
            let (variable, call) = (at.peek(), CallExpr::of(tokens, at.rest()));
            let call = call.map(|call| CallExpr { path: declared, ..call });
            let is_declaration = call.is_some() || at.rest().text == variable.text;
            is_declaration.then_some((Some(variable), Some(declared), call))?
        };
        let class = match call.map(|call| call.path) {
            Some(path) if !MAKERS.contains(&path.name.text) => path.name,
            path => path.and_then(|path| path.owner).or(declared.map(|path| path.name))?,
        };
        let named = call.map(|call| call.path).into_iter().chain(declared);
        let types = named.map(|path| path.type_list(tokens)).find(|types| !types.is_empty());
        let is_heap =
            ["heap", "pq", "priorityqueue"].iter().any(|word| letters(class.text).ends_with(word));
        is_heap.then(|| Self { variable, class, types: types.unwrap_or_default(), call })
    }

    fn library(&self) -> Option<(&'static CodeLibrary, Direction)> {
        let is_braced = self.call.is_some_and(|call| call.is_braced() && self.types.is_empty());
        let is_made = self.call.is_some_and(|call| call.is_new || MAKERS.contains(&call.name()));
        let fits = |library: &&CodeLibrary| match library.construction {
            Construction::Any => !is_braced,
            Construction::Typed => is_made || !self.types.is_empty(),
            Construction::TwoTypes => self.types.len() == 2,
            Construction::Braced => is_braced,
        };
        LIBRARIES.iter().filter(fits).find_map(|library| {
            let &(_, order) =
                library.classes.iter().find(|&&(class, _)| class == self.class.text)?;
            Some((library, order))
        })
    }

    /// The range of the declared integer type. C++ silently converts keys, so `<int>` holds 4.7 as 4.
    fn integers(&self, line: &Tokens<'_>) -> Option<RangeInclusive<i64>> {
        let element = self.types.first().filter(|_| self.class.text == "priority_queue")?;
        match element.name.text {
            "int" | "int32_t" => Some(i32::MIN.into()..=i32::MAX.into()),
            "long" | "int64_t" if !line.rest().text.contains("long double") => {
                Some(i64::MIN..=i64::MAX)
            }
            "unsigned" | "size_t" | "uint32_t" | "uint64_t" => Some(0..=i64::MAX),
            _ => None,
        }
    }

    pub fn read(&self, reading: &mut LineReader<'a>) -> Result<()> {
        let (line, found) = (reading.line.clone(), self.library());
        let library = found.map(|(library, _)| library);
        let reverser = library.and_then(|library| library.reverser).map(Reverser::word);
        let mut is_reversed =
            self.types.first().is_some_and(|item| Some(item.name.text) == reverser);
        let is_filled = library.is_some_and(|library| library.construction == Construction::Braced);
        let (mut list, mut arguments) = (None, Vec::new());
        match self.call {
            Some(call) if is_filled => {
                list = Some(call.brackets).filter(|it| !it.inside().text.trim().is_empty());
            }
            Some(call) => arguments = call.arguments(&line),
            None => {}
        }
        // C++ names its comparator as the third type.
        let comparator = self.types.get(2).map(|path| path.whole);
        for part in arguments.into_iter().chain(comparator) {
            let mut tokens = line.within(part);
            let given = declaration::constructed(&mut tokens).filter(|_| tokens.is_done());
            match (order_name(line.within(part)), library) {
                (Some(name), _) if Some(name) == reverser => is_reversed = true,
                (Some(name), _) if USUAL_ORDERS.contains(&name) => {}
                (_, Some(library))
                    if library.takes_capacity && part.text.parse::<usize>().is_ok() =>
                {
                    reading.notes.push(part.error(sentence!("skipped the capacity {}", part.text)));
                }
                (_, Some(library))
                    if library.fills.is_some() && given.is_some() && list.is_none() =>
                {
                    list = given;
                }
                _ => return Err(unread(part, comparator)),
            }
        }
        let Some((library, order)) = found else {
            let message = sentence!(
                "the name {} does not say which way up this heap is",
                quoted(self.class.text)
            );
            return Err(self.class.error(message).help(ADVICE));
        };
        let settings = library.settings(if is_reversed { order.opposite() } else { order });
        reading.push(format!("new {settings}"), Command::Configure(Configure::New(settings)));
        reading.context.is_chosen = false;
        let program = reading.context.program_mut();
        (program.library, program.receiver) =
            (Some(library), self.variable.map(|name| name.text.into()));
        program.is_reversed = (is_reversed || list.is_some()).then_some(is_reversed);
        program.integers = self.integers(&line);
        reading.line.is_code = true;
        list.zip(library.fills).map_or(Ok(()), |(list, word)| reading.apply(word, list))?;
        reading.line.is_code = false;
        Ok(())
    }
}

/// The first generic type in a declaration, such as `BinaryHeap<i32>` in `let q: BinaryHeap<i32>`.
fn typed_path(mut tokens: Tokens<'_>) -> Option<Path<'_>> {
    while !tokens.is_done() {
        match Path::read(&mut tokens) {
            Some(path) if path.types.is_some() => return Some(path),
            Some(_) => {}
            None => _ = tokens.take(),
        }
    }
    None
}

/// A comparator's bare name: `greater` for `std::greater<int>`, `reverseOrder` for Java's call of that name.
fn order_name(mut tokens: Tokens<'_>) -> Option<&str> {
    let path = Path::read(&mut tokens)?;
    ["", "()", "{}"].contains(&tokens.rest().text).then_some(path.name.text)
}

fn unread(part: Token<'_>, third_type: Option<Token<'_>>) -> ScriptError {
    let signs = ["->", "=>", "lambda", "omp", "cmp"];
    let is_comparator = signs.iter().any(|sign| part.text.contains(sign))
        || third_type.is_some_and(|it| it.start == part.start);
    let error = part.error(if is_comparator {
        "the order of this queue cannot be read from its arguments, since heapstep does not run a comparator"
    } else {
        "the order, the contents or the size of this queue cannot be read from its arguments"
    });
    error.help(ADVICE)
}
