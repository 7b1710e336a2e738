//! Parsing just enough of a Java file to compile it: its package, imports and classes.

use std::ops::Range;

use itertools::Itertools;

/// The annotations that mark a method as part of a test.
const TEST_MARKS: [&str; 9] = [
    "Test",
    "Before",
    "After",
    "BeforeEach",
    "AfterEach",
    "BeforeAll",
    "AfterAll",
    "BeforeClass",
    "ParameterizedTest",
];

#[derive(Clone)]
pub struct JavaSource {
    pub text: String,
    /// `text` with its comments and its string and character literals blanked. Byte offsets are the same.
    code: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn declared(code: &str) -> impl Iterator<Item = &str> {
    let declares = |word: &str| ["class", "interface", "enum", "record"].contains(&word);
    words(code).tuple_windows().filter(move |&(word, _)| declares(word)).map(|(_, name)| name)
}

/// Overwrites the range with spaces. Newlines stay, so that every line keeps its number.
fn blank(text: &mut String, range: Range<usize>) {
    let spaces: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}

/// The length in bytes of the comment, string literal or character literal that `text` starts with, if any.
fn literal_length(text: &str) -> Option<usize> {
    let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (open, close) = pairs.into_iter().find(|(open, _)| text.starts_with(open))?;
    let mut at = open.len();
    while at < text.len() && !text.as_bytes()[at..].starts_with(close.as_bytes()) {
        at += 1 + usize::from(text.as_bytes()[at] == b'\\' && !open.starts_with('/'));
    }
    Some((at + close.len()).min(text.len()))
}

impl JavaSource {
    pub fn new(text: &str) -> Self {
        let (mut code, mut at) = (text.to_owned(), 0);
        while let Some(start) = text[at..].find(['/', '"', '\'']).map(|offset| at + offset) {
            let length = literal_length(&text[start..]);
            at = start + length.unwrap_or(1);
            blank(&mut code, start..start + length.unwrap_or(0));
        }
        Self { text: text.into(), code }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.code)
    }

    pub fn declared(&self) -> impl Iterator<Item = &str> {
        declared(&self.code)
    }

    pub fn public_class(&self) -> Option<&str> {
        let outermost = self.code.split('{').scan(0, |depth: &mut usize, part| {
            *depth = depth.saturating_sub(part.matches('}').count()) + 1;
            Some((*depth == 1).then(|| part.rsplit(['}', ';']).next()).flatten())
        });
        declared(outermost.flatten().find(|head| words(head).any(|word| word == "public"))?).next()
    }

    /// The `package` or `import` statements, as `word` selects, each with its byte range and the name in it.
    fn heading(&self, word: &'static str) -> impl Iterator<Item = (Range<usize>, &str)> {
        let statements = self.code.split('{').next().unwrap_or_default().split_inclusive(';');
        let placed = statements
            .scan(0, |at, text| Some((std::mem::replace(at, *at + text.len())..*at, text)));
        placed.filter_map(move |(bytes, text)| {
            let rest = text.trim_start().strip_prefix(word)?.strip_suffix(';')?;
            Some((bytes, rest.split_whitespace().next_back()?))
        })
    }

    pub fn package(&self) -> Option<&str> {
        self.heading("package").next().map(|(_, name)| name)
    }

    /// The file's own package, and every package that it names in an import or a qualified class name.
    pub fn packages_in_view(&self) -> impl Iterator<Item = String> {
        let names = self.code.split(|c: char| !c.is_alphanumeric() && !"_.*".contains(c));
        let packages = names.filter_map(|name| {
            let is_folder = |part: &&str| part.starts_with(char::is_lowercase);
            let has_class = !name.split('.').all(|part| is_folder(&part));
            has_class.then(|| name.split('.').take_while(is_folder).join("."))
        });
        let others = packages.filter(|package| !package.is_empty());
        self.package().map(String::from).into_iter().chain(others).unique()
    }

    /// Whether the file has methods of this name, and all have a body that is empty or only returns null.
    pub fn is_unwritten(&self, method: &str) -> bool {
        let bodies = self.code.match_indices(method).filter_map(|(at, _)| {
            let rest = self.code[at + method.len()..].trim_start().strip_prefix('(')?;
            let between = rest.split_once(')')?.1.split('{').next()?.trim();
            let is_declared = self.code[..at].ends_with(char::is_whitespace)
                && (between.is_empty() || between.starts_with("throws"));
            self.body_after(at).filter(|_| is_declared)
        });
        let is_placeholder = |body: Range<usize>| {
            let statement: String = self.code[body].split_whitespace().collect();
            ["", "return;", "returnnull;"].contains(&statement.as_str())
        };
        bodies.map(is_placeholder).all_equal_value() == Ok(true)
    }

    /// Blanks the test methods, the body of `main`, and the imports that the remaining code does not use.
    pub fn without_trial_runs(mut self) -> Self {
        let marks = self.code.match_indices('@').map(|(at, _)| at);
        let tests = marks.filter(|&at| {
            let name = self.code[at + 1..]
                .split(|c: char| !c.is_alphanumeric() && c != '.')
                .next()
                .unwrap_or_default();
            TEST_MARKS.contains(&name.rsplit('.').next().unwrap_or_default())
        });
        let tests = tests.filter_map(|at| {
            let start = self.code[..at].rfind([';', '{', '}']).map_or(0, |before| before + 1);
            Some(start..self.body_after(at)?.end + 1)
        });
        let mains = self.code.match_indices("void main").filter_map(|(at, _)| self.body_after(at));
        for part in tests.chain(mains).collect_vec() {
            self.cut(part);
        }
        let is_unused = |name: &str| match name.rsplit('.').next() {
            _ if name.starts_with("java.") => false,
            // There is no telling whether a wildcard import is used, so third-party ones are dropped.
            Some("*") => {
                ["org.", "edu.", "com.", "junit."].iter().any(|owner| name.starts_with(owner))
            }
            last => self.words().filter(|&word| Some(word) == last).count() == 1,
        };
        let unused =
            self.heading("import").filter(|(_, name)| is_unused(name)).map(|(bytes, _)| bytes);
        for part in unused.collect_vec() {
            self.cut(part);
        }
        self
    }

    fn cut(&mut self, part: Range<usize>) {
        blank(&mut self.text, part.clone());
        blank(&mut self.code, part);
    }

    /// The byte range inside the first pair of braces after `at`, ignoring braces within parentheses.
    fn body_after(&self, at: usize) -> Option<Range<usize>> {
        let (mut parentheses, mut braces, mut start) = (0, 0, None);
        for (offset, byte) in self.code.bytes().enumerate().skip(at) {
            match byte {
                b'(' => parentheses += 1,
                b')' => parentheses -= 1,
                b'{' if parentheses == 0 => {
                    braces += 1;
                    start.get_or_insert(offset + 1);
                }
                b'}' if parentheses == 0 && braces == 1 => return Some(start?..offset),
                b'}' if parentheses == 0 => braces -= 1,
                _ => {}
            }
        }
        None
    }
}
