//! The shapes that a program's lines have, whatever its language.
//!
//! ```text
//! statement   = [ declaration "=" ] value
//! declaration = a name, with any keywords and type around it
//! value       = call | list | path [ "[0]" ]
//! call        = [ "new" | "&" ] path [ "!" ] ( "(" arguments ")" | "{" arguments "}" )
//! path        = name [ "<" types ">" ] { ( "." | "->" | "::" ) name [ "<" types ">" ] }
//! ```
//!
//! [`super::code`] and [`super::declaration`] decide what each shape means.

use super::lexer::Token;
use super::lexer::TokenKind::{Close, End, Name, Open};
use super::tokens::Tokens;

/// No declaration has more names than this outside its brackets.
const DECLARED_NAMES: usize = 7;

/// An assignment in pasted code, such as `int x = 5`.
#[derive(Clone, Copy)]
pub struct Assigned<'a> {
    pub declaration: Token<'a>,
    /// The variable's name alone, such as `h` in `let mut h: Vec<i32>` or `List<Integer> h`.
    pub variable: Token<'a>,
    pub value: Token<'a>,
}

impl<'a> Assigned<'a> {
    /// Reads the tokens as an assignment, if they are one.
    pub fn of(tokens: &Tokens<'a>) -> Option<Self> {
        let (mut at, start) = (tokens.clone(), tokens.peek().start);
        let (mut variable, mut typed) = (None, None);
        for _ in 0..=DECLARED_NAMES {
            let declaration = at.since(start);
            if variable.is_some() && (at.eat(":=") || at.eat("=")) {
                // After a colon stands a type, unless the colon ends a label such as `Input:`.
                let is_label = |name: &Token<'_>| name.text.starts_with(char::is_uppercase);
                let variable = typed.filter(|name| !is_label(name)).or(variable)?;
                let is_comparison = at.is("=") || at.is(">");
                return (!is_comparison).then(|| Self { declaration, variable, value: at.rest() });
            }
            if variable.is_some() && at.eat(":") {
                typed = typed.or(variable);
            }
            while variable.is_some() && (at.eat("*") || at.eat("&") || at.eat(",")) {}
            variable = Some(Path::read(&mut at)?.whole);
            while at.is("[") {
                at.group().ok()?;
            }
        }
        None
    }
}

/// A qualified name in pasted code, such as `q.push`, `sink` or `PriorityQueue<Integer>`.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub whole: Token<'a>,
    /// The path without its last name, such as `self.heap` in `self.heap.push`.
    pub receiver: Option<Token<'a>>,
    /// The second-to-last name, such as `heap` in `self.heap.push`.
    pub owner: Option<Token<'a>>,
    pub name: Token<'a>,
    /// The type arguments, as written between the angle brackets.
    pub types: Option<Token<'a>>,
}

impl<'a> Path<'a> {
    /// Takes the path that stands next, if one does.
    pub fn read(tokens: &mut Tokens<'a>) -> Option<Self> {
        let name = Some(tokens.name()).filter(|name| !name.text.is_empty())?;
        let mut path = Self { whole: name, receiver: None, owner: None, name, types: None };
        loop {
            let mut ahead = tokens.clone();
            let is_joined =
                ahead.is_glued() && [".", "->", "::"].iter().any(|joint| ahead.eat(joint));
            if let Some(types) = types(&mut ahead) {
                path.types = Some(types);
            } else if is_joined && ahead.peek().kind == Name {
                (path.receiver, path.owner) = (Some(path.whole), Some(path.name));
                path.name = ahead.take();
            } else {
                return Some(path);
            }
            *tokens = ahead;
            path.whole = tokens.since(name.start);
        }
    }

    /// The path's type arguments, each parsed as a path.
    pub fn type_list(&self, line: &Tokens<'a>) -> Vec<Self> {
        let Some(mut tokens) = self.types.map(|types| line.within(types)) else {
            return Vec::new();
        };
        let mut all = Vec::new();
        while !tokens.is_done() {
            let mut part = tokens.clone();
            while !(tokens.is(",") || tokens.peek().kind == End) {
                if tokens.peek().kind == Open {
                    _ = tokens.group();
                } else if Self::read(&mut tokens).is_none() {
                    tokens.take();
                }
            }
            let whole = tokens.since(part.peek().start);
            let unnamed = Self { whole, receiver: None, owner: None, name: whole, types: None };
            all.push(Self::read(&mut part).unwrap_or(unnamed));
        }
        all
    }
}

/// Takes a pair of angle brackets, and gives what is inside them.
fn types<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    let opener = Some(tokens.peek()).filter(|next| next.text == "<" && !tokens.is("<<"))?;
    let mut depth = 0_usize;
    let closer = tokens.ahead().find(|token| {
        depth += usize::from(token.text == "<");
        depth -= usize::from(token.text == ">");
        depth == 0
    })?;
    while tokens.take().start < closer.start {}
    Some(tokens.since(opener.start).inside())
}

/// A call in pasted code, such as `q.push(13)`, `sink(a, 2)` or `new PriorityQueue<>()`.
#[derive(Clone, Copy)]
pub struct CallExpr<'a> {
    pub is_new: bool,
    pub path: Path<'a>,
    /// The parentheses or the braces, and what is in them.
    pub brackets: Token<'a>,
    /// The call without its receiver, such as `push(13)` in `q.push(13)`.
    pub method: Token<'a>,
}

impl<'a> CallExpr<'a> {
    /// Takes the call that stands next, if one does.
    pub fn read(tokens: &mut Tokens<'a>) -> Option<Self> {
        let mut at = tokens.clone();
        let is_new = (at.second().kind == Name && at.eat("new")) || at.eat("&");
        let path = Path::read(&mut at)?;
        at.eat("!");
        let brackets = (at.is("(") || at.is("{")).then(|| at.group().ok())??;
        *tokens = at;
        Some(Self { is_new, path, brackets, method: tokens.since(path.name.start) })
    }

    /// The call that is the whole of this part of the line.
    pub fn of(line: &Tokens<'a>, part: Token<'a>) -> Option<Self> {
        let mut tokens = line.within(part);
        Self::read(&mut tokens).filter(|_| tokens.is_done())
    }

    pub fn name(&self) -> &'a str {
        self.path.name.text
    }

    pub fn is_braced(&self) -> bool {
        self.brackets.text.starts_with('{')
    }

    pub fn arguments(&self, line: &Tokens<'a>) -> Vec<Token<'a>> {
        line.within(self.brackets.inside()).parts(",").collect()
    }
}

/// Whether this part of the line is a variable's name, such as `h` or `self.heap`, and no more.
pub fn is_variable<'a>(line: &Tokens<'a>, part: Token<'a>) -> bool {
    let mut tokens = line.within(part);
    Path::read(&mut tokens).is_some_and(|path| path.types.is_none()) && tokens.is_done()
}

/// The word that makes the line a loop, a condition or a definition, and which of those it is.
pub fn control<'a>(tokens: &Tokens<'a>) -> Option<(Token<'a>, &'static str)> {
    const LOOPING_METHODS: [&str; 5] = ["forEach", "for_each", "ForEach", "each", "map"];
    let first = tokens.peek();
    let what = match first.text {
        "for" | "foreach" | "while" | "do" | "loop" => Some("loops"),
        "if" | "elif" | "else" => Some("conditions"),
        "def" | "class" | "fn" | "fun" | "func" | "function" => Some("definitions"),
        _ => None,
    };
    if let Some(what) = what.filter(|_| tokens.rest().text.contains(['(', '{', ':'])) {
        return Some((first, what));
    }
    let (mut depth, mut before) = (0_isize, first);
    let is_loop = |token: &Token<'a>| {
        depth += isize::from(token.kind == Open) - isize::from(token.kind == Close);
        match std::mem::replace(&mut before, *token) {
            Token { text: ".", .. } => LOOPING_METHODS.contains(&token.text),
            // A `for` inside brackets is a Python comprehension.
            before => {
                token.text == "for" && depth > 0 && (before.kind == Close || before.text.len() == 1)
            }
        }
    };
    tokens.ahead().find(is_loop).map(|word| (word, "loops"))
}

/// Whether the line is an import or its like.
pub fn is_import(tokens: &Tokens<'_>) -> bool {
    let has = |text: &str| tokens.ahead().any(|token| token.text == text);
    match tokens.peek().text {
        "import" => tokens.second().kind != End,
        "from" => has("import"),
        "using" | "package" => tokens.verbatim().text.contains(';'),
        "use" => tokens.rest().text.contains("::"),
        _ => false,
    }
}

/// Whether the line looks like program code rather than prose or keys.
pub fn is_code(tokens: &Tokens<'_>) -> bool {
    let is_assigned =
        Assigned::of(tokens).is_some_and(|Assigned { declaration, value, .. }| {
            let is_value = !value.text.contains(' ') || value.text.contains(['(', '[', '{']);
            is_value && (!declaration.text.contains(':') || value.text.contains('('))
        });
    let mut at = tokens.clone();
    while ["-", "!", "&"].iter().any(|sign| at.eat(sign)) {}
    let is_called = Path::read(&mut at).is_some_and(|path| {
        at.eat("!");
        let is_bracketed = at.peek().kind == Open && (at.is_glued() || path.receiver.is_some());
        is_bracketed
            || ["cout", "assert"].contains(&path.name.text)
            || (path.types.is_some() && at.peek().kind == Name)
    });
    let is_made = tokens.is("new") && CallExpr::read(&mut tokens.clone()).is_some();
    is_assigned || is_called || is_made || is_import(tokens) || control(tokens).is_some()
}
