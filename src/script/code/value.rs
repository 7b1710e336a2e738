//! A value in a program: a call, or a look at the heap such as `h`, `h[0]`, `len(h)` or `h.length`.

use super::library_call::{LibraryCall, give_item, meet};
use super::procedures::Procedure;
use crate::common::named::same_word;
use crate::common::sentence::{quoted, sentence};
use crate::common::text::series;
use crate::script::formats::homework::HOMEWORK;
use crate::script::lexer::Token;
use crate::script::libraries::{LIBRARIES, OTHER_NAMES};
use crate::script::reading::LineReader;
use crate::script::syntax::{self, CallExpr, Path};
use crate::script::{
    Command, Configure, JudgeCommand, Result, ScriptError, Takes, Tokens, declaration, lookup,
    parse,
};

/// Suffixes that only unwrap a call's result, and so are ignored.
const UNWRAPPINGS: [&str; 6] = [".unwrap()", ".copied()", ".cloned()", ".(int)", "!!", "!"];
/// Methods that a plain list has too. Called on a list, they do not keep heap order.
const LIST_METHODS: [&str; 8] = ["pop", "push", "sort", "remove", "add", "offer", "poll", "peek"];

pub fn read<'a>(value: Token<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let mut tokens = reading.line.within(value);
    if let Some(call) = CallExpr::read(&mut tokens).filter(|call| !call.is_new && !call.is_braced())
    {
        while UNWRAPPINGS.iter().any(|unwrapping| tokens.eat(unwrapping)) {}
        // A trailing `.0` only unwraps the key from Rust's `Reverse`.
        if reading.context.program.is_reversed == Some(true) && tokens.rest().text == ".0" {
            tokens.take_verbatim();
        }
        return if tokens.is_done() {
            read_call(call, reading)
        } else {
            Err(not_worked_out(tokens.rest()))
        };
    }
    let mut tokens = reading.line.within(value);
    // Go code dereferences its heap, as in `(*h)[0]`.
    let is_pointer = tokens.eat("(") && tokens.eat("*");
    let path = Path::read(&mut tokens).filter(|_| !is_pointer || tokens.eat(")"));
    let Some(path) = path.filter(|_| is_pointer || !value.text.starts_with('(')) else {
        return Err(not_worked_out(value));
    };
    let program = &reading.context.program;
    match (tokens.rest().text, path.receiver.zip(other_name(path.name.text))) {
        ("[0]", _) => look(path.whole, "peek", reading),
        ("", Some((heap, word))) if !program.is_receiver(path.whole.text) => {
            look(heap, word, reading)
        }
        ("", _)
            if program.results.iter().any(|name| name == value.text)
                && !program.is_receiver(value.text) =>
        {
            Ok(())
        }
        ("", _) => look(path.whole, "print", reading),
        _ => Err(not_worked_out(tokens.rest())),
    }
}

pub fn not_worked_out(token: Token<'_>) -> ScriptError {
    let error = token.error(sentence!("heapstep does not work out {}", quoted(token.text)));
    error.help("keep only the call, or run the whole program with `heapstep watch FILE`")
}

fn look<'a>(heap: Token<'a>, word: &'static str, reading: &mut LineReader<'a>) -> Result<()> {
    meet(heap, reading)?;
    reading.plain(word);
    Ok(())
}

fn read_call<'a>(call: CallExpr<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let inside = reading.line.within(call.brackets.inside()).rest();
    if let Some(found) = LibraryCall::find(call, reading) {
        found.read(reading)
    } else if let Some(receiver) = call.path.receiver {
        method(receiver, call, reading)
    } else if ["len", "list"].contains(&call.name()) && syntax::is_variable(&reading.line, inside) {
        look(inside, if call.name() == "len" { "size" } else { "print" }, reading)
    } else if let Some(procedure) = Procedure::of(call, reading) {
        procedure.read(reading)
    } else {
        let mut tokens = reading.line.within(call.method);
        tokens.head = tokens.name();
        let spec = lookup(call.name()).ok_or_else(|| parse::unknown(tokens.within(call.method)))?;
        reading.command(call.method.text, spec, &mut tokens)
    }
}

/// Translates a method call such as `h.insert(3)` into the command of the same name.
fn method<'a>(receiver: Token<'a>, call: CallExpr<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let (name, arguments) = (call.path.name, call.arguments(&reading.line));
    let (spec, program) = (lookup(name.text), &reading.context.program);
    let word = other_name(name.text).filter(|_| arguments.is_empty() && name.text != "size");
    if let Some(library) =
        LIBRARIES.iter().find(|it| it.works_on_lists() && it.module == Some(receiver.text))
    {
        let known = series(library.methods.iter().map(|method| method.name), "and");
        let error =
            call.method.error(sentence!("heapstep does not run {}", quoted(call.method.text)));
        return Err(
            error.help(sentence!("it runs {}, each on a named list and at most one key", known))
        );
    }
    let is_of_list = program.is_list && program.is_receiver(receiver.text);
    if is_of_list
        && (LIST_METHODS.contains(&name.text) || (program.library.is_some() && word.is_none()))
    {
        let message = sentence!(
            "{} is a plain list, and heapstep does not run a list's own {}",
            quoted(receiver.text),
            name.text
        );
        return Err(name
            .error(message)
            .help("write the heap's command, such as `insert 5` or `pop`"));
    }
    let unknown = || {
        let error = name.error(sentence!("unknown command {}", quoted(name.text)));
        error.help("heapstep runs methods such as insert, pop, peek and size")
    };
    meet(receiver, reading)?;
    let mut tokens = reading.line.within(call.method);
    tokens.is_code = true;
    match (word, spec, arguments.first()) {
        (Some(word), ..) => reading.plain(word),
        (_, Some(spec), Some(&first))
            if spec.takes == Takes::Nodes && is_handle(&tokens, first) =>
        {
            let message = sentence!(
                "{} is a handle to a node, and heapstep keeps no variables",
                quoted(first.text)
            );
            return Err(first.error(message).help("write the node's key in its place"));
        }
        // In library code a list argument is one item, like the C++ pair in `q.push({1, 2})`.
        (_, Some(spec), Some(&list)) if spec.name == "insert" && is_list(&tokens, list) => {
            let is_library =
                reading.context.program.library.is_some_and(|it| !it.language.is_empty());
            if !is_library || arguments.len() > 1 {
                let error = list.error("this could be several keys, or one that is a tuple");
                return Err(
                    error.help("write `insert 1 2` for keys, or `insert (1, 2)` for a tuple")
                );
            }
            give_item("insert", list, None, reading)?;
        }
        (_, Some(spec), _) if !spec.verbatim => {
            let command =
                Some(parse::read_command(&mut tokens)?).filter(is_of_a_heap).ok_or_else(unknown)?;
            reading.notes.append(&mut tokens.notes);
            reading.push(call.method.text, command);
        }
        _ => return Err(unknown()),
    }
    Ok(())
}

fn is_list<'a>(line: &Tokens<'a>, argument: Token<'a>) -> bool {
    !argument.text.starts_with('(')
        && declaration::constructed(&mut line.within(argument)).is_some()
}

fn is_handle<'a>(line: &Tokens<'a>, argument: Token<'a>) -> bool {
    let mut tokens = line.within(argument);
    Path::read(&mut tokens).is_some() && (tokens.is("[") || tokens.is_done())
}

/// Whether a heap class's method could mean this command. A `get` method is not the judge's `GET`.
fn is_of_a_heap(command: &Command) -> bool {
    match command {
        Command::Mutate(_) | Command::Query(_) | Command::Configure(Configure::Clear) => true,
        Command::Judge(JudgeCommand::Request(judge, _)) => **judge == HOMEWORK,
        _ => false,
    }
}

fn other_name(name: &str) -> Option<&'static str> {
    let found =
        OTHER_NAMES.iter().find(|(_, names)| names.iter().any(|other| same_word(other, name)));
    found.map(|&(word, _)| word)
}
