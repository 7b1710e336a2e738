//! Pasted code. Each statement is translated into heapstep commands, or is refused at the first token
//! that could only be understood by running the program.

mod assertion;
mod constructor;
mod library_call;
mod output;
mod procedures;
#[cfg(test)]
mod tests;
mod value;

use constructor::Constructor;

use super::context::Context;
use super::libraries::LIBRARIES;
use super::reading::LineReader;
use super::syntax::{self, Assigned, Path};
use super::{Result, Tokens};
use crate::common::item::{Item, Key};
use crate::common::sentence::{quoted, sentence};

/// How many variables assigned from a call, as in `x = q.pop()`, are remembered.
const RESULTS: usize = 20;

pub fn read<'a>(mut tokens: Tokens<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    if let Some((word, what)) = syntax::control(&tokens) {
        let message = sentence!("heapstep reads a program's calls, and does not run its {}", what);
        return Err(word.error(message).help(
            "write the calls out, one a line, or run the whole program with `heapstep watch FILE`",
        ));
    }
    if syntax::is_import(&tokens) {
        return import(&tokens, reading);
    }
    tokens.trim();
    if let Some(constructor) = Constructor::of(&tokens) {
        constructor.read(reading)
    } else if let Some(operands) = output::operands(&tokens) {
        output::read(&operands, reading)
    } else if let Some(assertion) = assertion::Assertion::of(&tokens) {
        assertion.read(reading)
    } else if let Some(assigned) = Assigned::of(&tokens) {
        assign(assigned, reading)
    } else {
        value::read(tokens.rest(), reading)
    }?;
    refuse_conversions(&tokens, reading)
}

/// Fails if the line has a key that the queue's declared type would change.
fn refuse_conversions(tokens: &Tokens<'_>, reading: &LineReader<'_>) -> Result<()> {
    let Some(integers) = &reading.context.program.integers else { return Ok(()) };
    let fits = |item: &&Item| matches!(item.key(), Key::Integer(key) if integers.contains(key));
    let mut items = reading.commands.last().into_iter().flat_map(|(_, command)| command.items());
    let Some(item) = items.find(|item| !fits(item)) else { return Ok(()) };
    let message =
        sentence!("the queue's type cannot hold {}, so C++ would change it", quoted(item.text()));
    Err(tokens.rest().error(message).help("change the key, or declare a type such as `double`"))
}

/// Whether a line with no call refers to the heap, like `h` or `h.length`, or to a stored result.
pub fn is_about_the_heap(tokens: &Tokens<'_>, context: &Context) -> bool {
    let program = &context.program;
    Path::read(&mut tokens.clone()).is_some_and(|path| {
        let is_result = program.results.iter().any(|name| name == path.whole.text);
        is_result || program.is_receiver(path.receiver.unwrap_or(path.whole).text)
    })
}

/// Imports are skipped, except that of `heapq`, which has no constructor to set the heap's order.
fn import<'a>(tokens: &Tokens<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let mut on_lists = LIBRARIES.iter().filter(|library| library.works_on_lists());
    let found = on_lists.find_map(|library| {
        Some((library, tokens.ahead().find(|token| Some(token.text) == library.module)?))
    });
    let Some((library, module)) = found else { return Ok(()) };
    if let Some(alias) =
        tokens.ahead().find(|token| token.text == "as").filter(|_| tokens.is("from"))
    {
        return Err(alias.error("heapstep knows a function only by its own name"));
    }
    let context = &reading.context;
    if !context.is_chosen
        && !context.program.library.is_some_and(super::libraries::CodeLibrary::works_on_lists)
    {
        reading.require(library.assumed(false), module)?;
    }
    reading.context.program_mut().library = Some(library);
    Ok(())
}

/// `x = q.pop()` prints its result at once, so a later `print(x)` prints nothing.
fn assign<'a>(
    Assigned { declaration, variable, value }: Assigned<'a>,
    reading: &mut LineReader<'a>,
) -> Result<()> {
    let program = &reading.context.program;
    if syntax::is_variable(&reading.line, value) && program.is_receiver(value.text) {
        return Err(variable.error("heapstep knows the heap by one name only"));
    }
    if program.is_receiver(variable.text) && declaration.text.ends_with(']') {
        let error = declaration.error("heapstep does not write into the heap's array");
        return Err(error.help("`update` changes a key"));
    }
    value::read(value, reading)?;
    let results = &mut reading.context.program_mut().results;
    results.drain(..(results.len() + 1).saturating_sub(RESULTS));
    results.push(variable.text.into());
    Ok(())
}
