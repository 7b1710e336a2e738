//! A unit test's assertion, which is translated into its call and an `expect`.

use super::value;
use crate::common::item::Listed;
use crate::common::named::letters;
use crate::heap::array::Library;
use crate::script::lexer::Token;
use crate::script::lexer::TokenKind::{Name, Quoted};
use crate::script::list::{self, ParensMean};
use crate::script::reading::LineReader;
use crate::script::syntax::CallExpr;
use crate::script::{Command, Query, Result, Tokens, item};

const NOTHING: [&str; 4] = ["None", "null", "nil", "undefined"];

pub struct Assertion<'a> {
    whole: Token<'a>,
    /// The rest of the assertion's name after `assert`, such as `equals`.
    test: String,
    operands: Vec<Token<'a>>,
}

impl<'a> Assertion<'a> {
    pub fn of(tokens: &Tokens<'a>) -> Option<Self> {
        let (whole, mut after) = (tokens.rest(), tokens.clone());
        if let Some(call) = CallExpr::of(tokens, whole) {
            let owner =
                call.path.owner.map(|owner| letters(owner.text)).filter(|owner| owner == "assert");
            let name = format!("{}{}", owner.unwrap_or_default(), letters(call.name()));
            let test =
                name.strip_prefix("assert")?.trim_start_matches("are").trim_start_matches("is");
            return Some(Self { whole, test: test.into(), operands: call.arguments(tokens) });
        }
        after.eat("assert").then(|| Self {
            whole,
            test: String::new(),
            operands: after.parts(",").collect(),
        })
    }

    pub fn read(&self, reading: &mut LineReader<'a>) -> Result<()> {
        let line = reading.line.clone();
        let refuse = || {
            let error = self.whole.error("heapstep cannot check this assertion");
            error.help("write the call, and `expect` with its result on the next line")
        };
        let is_message = |operand: &&Token<'a>| line.within(**operand).peek().kind == Quoted;
        let (operands, mut is_true) = match (self.test.as_str(), &self.operands[..]) {
            ("" | "true" | "false", [claim, others @ ..])
                if others.iter().all(|it| is_message(&it)) =>
            {
                (line.within(*claim).parts("==").collect(), self.test != "false")
            }
            ("eq" | "equal" | "equals" | "strictequal", [_, _]) => (self.operands.clone(), true),
            _ => return Err(refuse()),
        };
        let wanted = match operands[..] {
            [first, second] if is_true => {
                let (call, constant) =
                    if is_constant(&line, first) { (second, first) } else { (first, second) };
                value::read(call, reading)?;
                Some(printed(&line, constant)?)
            }
            [claim] => {
                let mut tokens = line.within(claim);
                is_true ^= tokens.eat("!") || tokens.eat("not");
                value::read(tokens.rest(), reading)?;
                None
            }
            _ => return Err(refuse()),
        };
        let has_labels =
            reading.context.program.library.is_some_and(|it| it.like == Library::Dotnet);
        let wanted = match (reading.commands.last(), wanted) {
            (Some((_, Command::Query(Query::Check))), None) if is_true => "valid".into(),
            (Some((_, Command::Query(Query::IsEmpty))), None) => is_true.to_string(),
            // .NET's queue returns only the element and heapstep prints the priority too, so they cannot match.
            (Some((_, Command::Mutate(_) | Command::Query(Query::Peek(..)))), _) if has_labels => {
                return Err(refuse());
            }
            (Some((_, command)), Some(wanted)) if command.prints_a_value() => wanted,
            _ => return Err(refuse()),
        };
        reading.push(format!("expect {wanted}"), Command::Query(Query::Expect(wanted)));
        Ok(())
    }
}

fn is_constant<'a>(line: &Tokens<'a>, operand: Token<'a>) -> bool {
    let first = line.within(operand).peek();
    first.kind != Name
        || NOTHING.contains(&first.text)
        || ["some", "true", "false"].contains(&&*letters(first.text))
}

/// A literal value in the pasted code, spelled as heapstep would print it.
fn printed<'a>(line: &Tokens<'a>, constant: Token<'a>) -> Result<String> {
    let mut tokens = line.within(constant);
    for wrapper in ["Some", "&", "Reverse"] {
        if tokens.eat(wrapper) {
            tokens.enter(&['(']);
        }
    }
    let text = tokens.rest().text;
    tokens.is_code = true;
    Ok(match text {
        _ if NOTHING.contains(&text) => "EMPTY".into(),
        "true" | "false" | "True" | "False" => text.to_lowercase(),
        _ if text.starts_with('[') => {
            Listed(&tokens.whole_as(|all| list::read(all, ParensMean::Tuple))?).to_string()
        }
        _ => tokens.whole_as(item::read)?.to_string(),
    })
}
