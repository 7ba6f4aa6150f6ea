//! Just enough reading of C++, Java and Rust to find a file's functions. The compiler judges the rest.

use std::{cmp::Reverse, collections::HashSet, ops::Range};

/// A word or one mark, as a slice of the text.
pub(super) type Token<'a> = &'a str;

/// A function with a body.
pub(super) struct Function<'a> {
    /// The classes, modules or namespaces around it, outermost first, each with its keyword.
    pub(super) scopes: Vec<(Token<'a>, Token<'a>)>,
    /// All of it, from its annotations to its closing brace.
    pub(super) whole: &'a [Token<'a>],
    /// Everything before the name.
    pub(super) before: &'a [Token<'a>],
    pub(super) name: Token<'a>,
    pub(super) parameters: Vec<&'a [Token<'a>]>,
    /// Everything between the parameters and the body.
    pub(super) after: &'a [Token<'a>],
    /// Everything between its braces.
    pub(super) body: &'a [Token<'a>],
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(is_word_character)
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The tokens outside comments, literals, preprocessor lines and Rust's attributes.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let length = match (first, rest[first.len_utf8()..].chars().next()) {
            ('#', Some('[' | '!')) => through("]"),
            ('#', _) | ('/', Some('/')) => through("\n"),
            ('/', Some('*')) => through("*/"),
            ('"', _) | ('\'', Some('\\')) => quoted_length(rest),
            // A lone quote begins a lifetime or groups digits.
            ('\'', _) if rest.chars().nth(2) == Some('\'') => through("'"),
            _ => {
                let word = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
                let length = word.max(first.len_utf8());
                tokens.push(&rest[..length]);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

fn quoted_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(bytes.len())
}

/// Where a run of tokens lies in the text that they came from.
pub(super) fn span(text: &str, tokens: &[Token]) -> Range<usize> {
    let start = |token: Token| token.as_ptr().addr() - text.as_ptr().addr();
    let last = tokens[tokens.len() - 1];
    start(tokens[0])..start(last) + last.len()
}

/// A span of the text, and what to put in its place.
pub(super) type Edit = (Range<usize>, &'static str);

/// The text with the edits made and every line where it was. An edit inside another is dropped.
pub(super) fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    let (mut result, mut done) = (String::new(), 0);
    for (span, replacement) in edits {
        if span.start >= done {
            result.extend([&text[done..span.start], replacement]);
            done = span.end;
            result.extend(text[span].matches('\n'));
        }
    }
    result + &text[done..]
}

/// The index of the bracket that closes the one at `open`, or the number of tokens.
fn closing(tokens: &[Token], open: usize, close: &str) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(*token == tokens[open]) - i32::from(*token == close);
        depth == 0
    };
    tokens[open..].iter().position(closes).map_or(tokens.len(), |offset| open + offset)
}

/// The statements outside all braces. Each ends with its `;` or `}`, or with both.
pub(super) fn top_level<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let (mut statements, mut rest) = (Vec::new(), tokens);
    while let Some(mut end) = rest.iter().position(|&token| token == ";" || token == "{") {
        if rest[end] == "{" {
            end = closing(rest, end, "}");
            end += usize::from(rest.get(end + 1) == Some(&";"));
        }
        statements.extend(rest.split_off(..rest.len().min(end + 1)));
    }
    statements
}

/// What comes before a statement's first brace.
pub(super) fn head<'a>(statement: &'a [Token<'a>]) -> &'a [Token<'a>] {
    statement.split(|&token| token == "{").next().unwrap_or_default()
}

/// Edits that take out each class whose name a later one reuses, as in a file of several attempts.
pub(super) fn earlier_attempts(text: &str, statements: &[&[Token]]) -> Vec<Edit> {
    let (mut names, mut edits) = (HashSet::new(), Vec::new());
    for statement in statements.iter().rev() {
        if let Some(("class" | "struct", name)) = scope(head(statement))
            && statement.contains(&"{")
            && statement[0] != "template"
            && is_word(name)
            && !names.insert(name)
        {
            edits.push((span(text, statement), ""));
        }
    }
    edits
}

/// The functions outside other functions, in the order of the text.
pub(super) fn functions<'a>(tokens: &'a [Token<'a>]) -> Vec<Function<'a>> {
    let (mut functions, mut scopes, mut start, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while at < tokens.len() {
        let head = &tokens[start..at];
        match tokens[at] {
            "{" => match scope(head) {
                Some(scope) => scopes.push(scope),
                None => {
                    let end = closing(tokens, at, "}");
                    let whole = &tokens[start..tokens.len().min(end + 1)];
                    functions.extend(function(whole, head, &tokens[at + 1..end], &scopes));
                    at = end;
                }
            },
            "}" => drop(scopes.pop()),
            _ => {}
        }
        if matches!(tokens.get(at), Some(&("{" | "}" | ";"))) {
            start = at + 1;
        }
        at += 1;
    }
    functions
}

/// The keyword and the name of the scope that `head` opens, if it opens one.
fn scope<'a>(head: &[Token<'a>]) -> Option<(Token<'a>, Token<'a>)> {
    let opens = |token: &Token| matches!(*token, "class" | "struct" | "namespace" | "mod" | "impl");
    let at = head.iter().position(opens).filter(|&at| !head[at..].contains(&"("))?;
    let name = match head[at] {
        _ if head[..at].contains(&"fn") => return None,
        "impl" => head.last(),
        _ => head.get(at + 1),
    };
    Some((head[at], name.copied().unwrap_or_default()))
}

fn function<'a>(
    whole: &'a [Token<'a>],
    head: &'a [Token<'a>],
    body: &'a [Token<'a>],
    scopes: &[(Token<'a>, Token<'a>)],
) -> Option<Function<'a>> {
    let from = head.iter().position(|&token| token == "fn").unwrap_or(0);
    let open = from + head[from..].iter().position(|&token| token == "(")?;
    let name = if head[from] == "fn" { from + 1 } else { open.checked_sub(1)? };
    let close = closing(head, open, ")");
    let list = head.get(open + 1..close)?;
    Some(Function {
        scopes: scopes.to_vec(),
        whole,
        before: &head[..name],
        name: Some(head[name]).filter(|name| is_word(name))?,
        parameters: list.split(|&token| token == ",").filter(|part| !part.is_empty()).collect(),
        after: head.get(close + 1..)?,
        body,
    })
}

impl Function<'_> {
    /// Its body, if it is a `main` with one. That is never run, and often leans on the project's
    /// own helpers.
    pub(super) fn main_body(&self) -> Option<&[Token<'_>]> {
        (self.name == "main" && !self.body.is_empty()).then_some(self.body)
    }

    /// The names of its scopes, outermost first.
    pub(super) fn path(&self) -> Vec<Token<'_>> {
        self.scopes.iter().map(|scope| scope.1).filter(|name| !name.is_empty()).collect()
    }
}
