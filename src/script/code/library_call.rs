//! A call of one of the methods in the table of libraries.

use crate::common::item::Item;
use crate::common::sentence::{quoted, sentence};
use crate::script::lexer::Token;
use crate::script::libraries::{Arguments, CodeLibrary, LIBRARIES, LibraryMethod, Reverser};
use crate::script::reading::LineReader;
use crate::script::syntax::{self, CallExpr};
use crate::script::{Command, Mutation, NodeRef, Result, Target, Tokens, item, lookup};

pub struct LibraryCall<'a> {
    call: CallExpr<'a>,
    library: &'static CodeLibrary,
    method: &'static LibraryMethod,
    heap: Token<'a>,
    /// The arguments, without the heap and without any wrapper such as `Reverse`.
    arguments: Vec<Token<'a>>,
    /// Whether the call reverses the library's order. `None` if the library's calls do not show that.
    is_reversed: Option<bool>,
}

impl<'a> LibraryCall<'a> {
    /// Finds the called method in the library in use, or else in a library that the call itself identifies.
    pub fn find(call: CallExpr<'a>, reading: &LineReader<'a>) -> Option<Self> {
        let is_telling = |found: &Self| {
            found.method.is_telling
                || found.is_reversed == Some(true)
                || call.path.receiver.is_some_and(|name| Some(name.text) == found.library.module)
        };
        let of = |library| Self::of(library, call, &reading.line);
        let known = reading.context.program.library.and_then(of);
        known.or_else(|| LIBRARIES.iter().filter_map(of).find(is_telling))
    }

    fn of(library: &'static CodeLibrary, call: CallExpr<'a>, line: &Tokens<'a>) -> Option<Self> {
        let stem = match library.reverser {
            Some(Reverser::Suffix(suffix)) => call.name().trim_end_matches(suffix),
            _ => call.name(),
        };
        let mut arguments = call.arguments(line);
        let heap = match library.module {
            Some(_) if arguments.is_empty() => return None,
            Some(_) => line.token(arguments.remove(0).text.trim_start_matches('&')),
            None => call.path.receiver?,
        };
        let method = library
            .methods
            .iter()
            .find(|method| method.name == stem && method.takes.count() == arguments.len())?;
        let is_reversed = match library.reverser {
            Some(Reverser::Suffix(_)) => Some(stem != call.name()),
            Some(Reverser::Wrapper(word)) => {
                let item = arguments.first_mut()?;
                let wrapper = CallExpr::of(line, *item).filter(|wrapper| wrapper.name() == word);
                *item = wrapper.map_or(*item, |wrapper| wrapper.brackets.inside());
                Some(wrapper.is_some())
            }
            Some(Reverser::Comparator(_)) | None => None,
        };
        let fits = syntax::is_variable(line, heap);
        fits.then_some(Self { call, library, method, heap, arguments, is_reversed })
    }

    pub fn read(&self, reading: &mut LineReader<'a>) -> Result<()> {
        self.settle_order(reading)?;
        meet(self.heap, reading)?;
        let word = self.method.command;
        match (self.method.takes, &self.arguments[..]) {
            (Arguments::Index, &[index]) => {
                let command = Mutation::Delete(NodeRef::by_index(index)?.into());
                reading.push(format!("{word} @{}", index.text), Command::Mutate(command));
            }
            (Arguments::Pair, _) => give_item(word, self.call.brackets, None, reading)?,
            (_, &[item]) => {
                give_item(word, item, None, reading)?;
                // If the call is also a valid heapstep command, keep its spelling as written.
                let is_own = word != "delete"
                    && lookup(self.call.name()).is_some_and(|spec| spec.name == word);
                let is_plain = item.text == self.call.brackets.inside().text
                    && !item.text.starts_with(['[', '{']);
                if let Some((spelling, _)) =
                    reading.commands.last_mut().filter(|_| is_own && is_plain)
                {
                    *spelling = self.call.method.text.into();
                }
            }
            (_, &[element, priority]) => give_item(word, priority, Some(element), reading)?,
            _ => reading.plain(word),
        }
        Ok(())
    }

    /// The first pasted call that implies min or max sets the heap's order, and later calls must agree.
    fn settle_order(&self, reading: &mut LineReader<'a>) -> Result<()> {
        let (is_chosen, program) = (reading.context.is_chosen, reading.context.program_mut());
        let is_known = program
            .library
            .replace(self.library)
            .is_some_and(|known| known.like == self.library.like);
        let before = program.is_reversed;
        program.is_reversed = self.is_reversed.or(before);
        let is_reversed = self.is_reversed == Some(true);
        match (before, self.is_reversed.and(self.library.reverser)) {
            (Some(before), Some(reverser)) if before != is_reversed => {
                let message = sentence!(
                    "this heap is used both with {} and without it",
                    quoted(reverser.word())
                );
                Err(self.call.method.error(message).help("a heap has one order"))
            }
            // The user's own `new` or `set` overrides the library's defaults, unless the call is reversed.
            _ if is_chosen && !is_reversed => Ok(()),
            (None, Some(_)) => {
                reading.require(self.library.assumed(is_reversed), self.call.path.name)
            }
            _ if !is_known => reading.require(self.library.assumed(false), self.call.path.name),
            _ => Ok(()),
        }
    }
}

/// Records the heap's name in the code. Fails if earlier lines have used another name.
pub fn meet<'a>(name: Token<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    match &reading.context.program.receiver {
        Some(known) if known == name.text => Ok(()),
        Some(known) => {
            let message = sentence!(
                "{} and {} are two different receivers",
                quoted(known),
                quoted(name.text)
            );
            Err(name.error(message).help("pasted code is run on one heap; keep the lines of one"))
        }
        None => {
            reading.heed_name(name)?;
            let program = reading.context.program_mut();
            (program.receiver, program.is_list) = (Some(name.text.into()), false);
            Ok(())
        }
    }
}

/// Reads a program's key, and any label, as the one item of the command `word`.
pub fn give_item<'a>(
    word: &str,
    key: Token<'a>,
    label: Option<Token<'a>>,
    reading: &mut LineReader<'a>,
) -> Result<()> {
    let mut item = read_key(key, reading)?;
    // After a command word, `[1, 2]` would be two items, so spell the list as a tuple.
    let is_list = key.text.starts_with(['[', '{']);
    let mut spelling = if is_list { format!("({})", key.inside().text) } else { key.text.into() };
    if let Some(label) = label {
        let text = reading.line.within(label).whole_as(item::label)?.text;
        item = Item::new(item.key().clone(), item.key_text(), text);
        spelling = format!("{spelling}:{}", label.text);
    }
    let mutation = match word {
        "replace" => Mutation::Replace(item),
        "pushpop" => Mutation::PushPop(item),
        "delete" => Mutation::Delete(
            NodeRef { target: Target::Name(item), span: key.span(), is_argument: false }.into(),
        ),
        _ => Mutation::Insert(vec![item]),
    };
    reading.push(format!("{word} {spelling}"), Command::Mutate(mutation));
    Ok(())
}

pub fn read_key<'a>(key: Token<'a>, reading: &LineReader<'a>) -> Result<Item> {
    let mut tokens = reading.line.within(key);
    tokens.is_code = true;
    let item = item::read(&mut tokens)?;
    if tokens.is_done() {
        return Ok(item);
    }
    let error = key.error(sentence!("heapstep does not work out {}", quoted(key.text)));
    Err(error.help("write the key itself"))
}
