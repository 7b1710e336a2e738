//! A list as programs and bug reports write it: `const a = [3, 1];`, `new int[]{3, 1}`,
//! `array([3, 1])`, `Before: [3, 1]`.

use super::lexer::TokenKind::{End, Name, Open};
use super::lexer::{OPENERS, Token};
use super::syntax::{Assigned, CallExpr};
use super::tokens::Tokens;
use super::{Result, ScriptError, number};
use crate::common::named::letters;
use crate::common::sentence::{quoted, sentence};

/// Functions that only convert a list, such as `np.array`, and so can be ignored.
const WRAPPERS: &str = "array asarray list tensor asList of from listOf arrayOf intArrayOf";
/// The deepest nesting of `WRAPPERS` that is read. Real code nests two or three.
const MOST_WRAPPERS: usize = 4;
const LABEL_WORDS: usize = 4;

#[derive(Clone, Copy)]
pub struct DeclaredList<'a> {
    /// The label or the declaration written before the list.
    pub title: Token<'a>,
    pub variable: Option<Token<'a>>,
    pub list: Token<'a>,
    /// Further inputs after the list, such as `k = 2` in `nums = [3, 1], k = 2`.
    pub others: Option<Token<'a>>,
}

impl<'a> DeclaredList<'a> {
    /// Reads a list that has a label, a declaration or a wrapper around it. `None` for a bare list.
    pub fn of(tokens: &Tokens<'a>) -> Option<Self> {
        let assigned = Assigned::of(tokens);
        let (title, value) = match assigned {
            Some(Assigned { declaration, value, .. }) => (declaration, value),
            None => labelled(tokens).unwrap_or((tokens.since(tokens.peek().start), tokens.rest())),
        };
        let is_titled = !title.text.is_empty();
        let variable = assigned.map(|assigned| assigned.variable);
        if is_titled && is_row_of_numbers(&tokens.within(value)) {
            return Some(Self { title, variable, list: value, others: None });
        }
        let mut at = tokens.within(value);
        if !is_titled && at.peek().kind == Open && !at.is("[]") && at.second().text != "]" {
            return None;
        }
        let list = constructed(&mut at).filter(|list| is_titled || list.start != value.start)?;
        let others = (!at.is_done()).then(|| at.rest());
        let is_scalar = |part| {
            let value = Assigned::of(&tokens.within(part)).map(|other| tokens.within(other.value));
            value.is_some_and(|value| value.ahead().all(|token| token.kind != Open))
        };
        at.parts(",").all(is_scalar).then_some(Self { title, variable, list, others })
    }

    /// Whether the variable is declared with a type or a keyword, as in `int[] a` or `const a`.
    pub fn is_typed(&self) -> bool {
        self.variable.is_some() && self.title.text.contains(' ') && !self.title.text.contains(':')
    }

    /// Fails if a program's list has an octal key. A type or a wrapper tells it from `S = {010, 020}`.
    pub fn refuse_octal(&self, line: &Tokens<'a>) -> Result<()> {
        let wrapper = line.between(self.title.span().end, self.list.start);
        if !self.is_typed() && !wrapper.text.contains(['[', '<', '(', '.']) {
            return Ok(());
        }
        let mut keys = line.within(self.list);
        keys.enter(&OPENERS);
        keys.pieces(Tokens::word).try_for_each(number::refuse_octal)
    }

    pub fn note(&self) -> Option<ScriptError> {
        self.others.map(|others| others.error(sentence!("skipped {}", quoted(others.text))))
    }
}

/// Splits `Before: [3, 1]` into its label and the rest.
fn labelled<'a>(tokens: &Tokens<'a>) -> Option<(Token<'a>, Token<'a>)> {
    let mut at = tokens.clone();
    let words = (0..LABEL_WORDS).take_while(|_| !at.name().text.is_empty()).count();
    let label = at.since(tokens.peek().start);
    let is_label = words > 0 && at.eat(":") && (!at.is_glued() || at.peek().kind == Open);
    is_label.then(|| (label, at.rest()))
}

/// Whether the tokens are three or more numbers. Fewer could be a date in a title.
fn is_row_of_numbers(tokens: &Tokens<'_>) -> bool {
    let fields = || tokens.pieces(Tokens::word);
    fields().all(|field| number::starts_like_one(field.text)) && fields().nth(2).is_some()
}

/// Takes a list with any type or wrapper call around it, and returns the list with its brackets.
pub fn constructed<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    unwrapped(tokens, MOST_WRAPPERS)
}

fn unwrapped<'a>(tokens: &mut Tokens<'a>, depth: usize) -> Option<Token<'a>> {
    skip_type(tokens);
    if tokens.peek().kind == Open {
        return tokens.group().ok();
    }
    let call = CallExpr::read(tokens).filter(|call| depth > 0 && is_wrapper(call))?;
    let mut inside = tokens.within(call.brackets.inside());
    if !(inside.is("[") || inside.peek().kind == Name) {
        return Some(call.brackets);
    }
    let list = unwrapped(&mut inside, depth - 1)?;
    (inside.is_done() || (inside.eat("dtype") && inside.parts(",").count() == 1)).then_some(list)
}

/// Steps to the brackets of `vec![3]`, `new int[]{3}`, `[]int{3}` or `vector<int> v{3}`.
fn skip_type(tokens: &mut Tokens<'_>) {
    let mut at = tokens.clone();
    if !(at.eat("vec") && at.eat("!")) {
        let is_of_type = |token: Token<'_>| token.kind == Name || "[]<>:".contains(token.text);
        while at.peek().kind != End && is_of_type(at.peek()) {
            at.take();
        }
        let name = at.since(tokens.peek().start).text;
        let is_type = name.contains("[]") || name.contains('>') || name.starts_with("new ");
        if !at.is("{") || !is_type || names_a_heap(name) {
            return;
        }
    }
    *tokens = at;
}

fn names_a_heap(text: &str) -> bool {
    ["heap", "queue"].iter().any(|word| letters(text).contains(word))
}

/// Whether the call only wraps a list, like `np.array(…)`, `List.of(…)` or `new ArrayList<>(…)`.
fn is_wrapper(call: &CallExpr<'_>) -> bool {
    let is_named = WRAPPERS.split(' ').any(|name| name == call.name());
    let is_of_heap = call.path.owner.is_some_and(|owner| names_a_heap(owner.text));
    !call.is_braced()
        && ((is_named && !is_of_heap) || (call.is_new && call.name().contains("List")))
}
