//! The text of an `assemblyFormat`, read into a tree. Ops, types and attributes share this grammar.

use foldry_dsl::{Diagnostic, Span, View};

use super::{Modelled, Snippet};

/// How deeply groups and directives may nest.
const MAX_DEPTH: usize = 32;

const PUNCTUATION: &[&str] =
    &["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|", "..."];

pub(super) struct Node<'r> {
    pub span: Span,
    pub term: Term<'r>,
}

pub(super) enum Term<'r> {
    Literal(&'r str),
    Blank(Blank),
    Variable(&'r str),
    /// Rust in double quotes.
    Rust(Snippet),
    /// A word, with its arguments if it takes any.
    Directive(&'r str, Vec<Node<'r>>),
    Custom(&'r str, Vec<Node<'r>>),
    Group(Group<Node<'r>>),
    Clauses(Vec<Vec<Node<'r>>>),
}

/// A literal that only steers spacing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blank {
    Nothing,
    Space,
    Newline,
}

/// `( … )?` or `( … ):( … )?`
pub(crate) struct Group<T> {
    pub then: Vec<T>,
    pub otherwise: Vec<T>,
    /// Whether the anchor is in `otherwise`.
    pub is_inverted: bool,
    /// The position of the anchor in its part.
    pub anchor: usize,
}

impl<T> Group<T> {
    pub fn anchor(&self) -> &T {
        &(if self.is_inverted { &self.otherwise } else { &self.then })[self.anchor]
    }

    pub(super) fn try_map<U>(&self, mut convert: impl FnMut(&T) -> Modelled<U>) -> Modelled<Group<U>> {
        Ok(Group {
            then: self.then.iter().map(&mut convert).collect::<Modelled<_>>()?,
            otherwise: self.otherwise.iter().map(convert).collect::<Modelled<_>>()?,
            is_inverted: self.is_inverted,
            anchor: self.anchor,
        })
    }
}

impl Node<'_> {
    pub fn error<T>(&self, message: impl Into<String>) -> Modelled<T> {
        Err(Diagnostic::error(self.span, message))
    }
}

pub(super) fn read_format(format: View<'_>) -> Modelled<Vec<Node<'_>>> {
    let mut reader = Reader { rest: format.text().trim_start(), whole: Snippet::new(format), span: format.span() };
    let mut nodes = Vec::new();
    while !reader.rest.is_empty() {
        nodes.push(reader.node(0)?);
    }
    Ok(nodes)
}

struct Reader<'r> {
    /// It starts at a token.
    rest: &'r str,
    whole: Snippet,
    /// Of the last token that was taken.
    span: Span,
}

impl<'r> Reader<'r> {
    fn error<T>(&self, message: impl Into<String>) -> Modelled<T> {
        Err(Diagnostic::error(self.span, message))
    }

    fn take(&mut self, length: usize) -> &'r str {
        let start = self.whole.text.len() - self.rest.len();
        let (token, rest) = self.rest.split_at(length);
        (self.span, self.rest) = (self.whole.span_of(start..start + length), rest.trim_start());
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.starts_with(token) && !self.take(token.len()).is_empty()
    }

    fn expect(&mut self, token: &str) -> Modelled<()> {
        if self.eat(token) { Ok(()) } else { self.error(format!("expected '{token}' after this")) }
    }

    fn word(&mut self, from: usize) -> &'r str {
        let end = self.rest[from..].find(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter));
        &self.take(end.map_or(self.rest.len(), |end| from + end))[from..]
    }

    fn quoted(&mut self, quote: char) -> Modelled<&'r str> {
        let mut is_escaped = false;
        let ends = |letter| {
            let was_escaped = std::mem::take(&mut is_escaped);
            is_escaped = !was_escaped && letter == '\\' && quote == '"';
            !was_escaped && letter == quote
        };
        let Some(length) = self.rest[1..].find(ends) else {
            self.take(1);
            return self.error("this literal does not end");
        };
        Ok(&self.take(length + 2)[1..=length])
    }

    fn literal(&mut self) -> Modelled<Term<'r>> {
        let text = self.quoted('`')?;
        let is_keyword = text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_$.".contains(letter));
        Ok(match text {
            "" => Term::Blank(Blank::Nothing),
            " " => Term::Blank(Blank::Space),
            "\\n" | "\n" => Term::Blank(Blank::Newline),
            _ if is_keyword || PUNCTUATION.contains(&text) => Term::Literal(text),
            _ => return self.error("a literal must be one keyword or one mark of punctuation"),
        })
    }

    fn node(&mut self, depth: usize) -> Modelled<Node<'r>> {
        let Some(first) = self.rest.chars().next() else { return self.error("the format ends too early") };
        if depth > MAX_DEPTH {
            return self.error(format!("nesting is deeper than the limit of {MAX_DEPTH} levels"));
        }
        let term = match first {
            '`' => self.literal()?,
            '$' => Term::Variable(self.word(1)),
            '"' => Term::Rust(Snippet { text: self.quoted('"')?.replace("\\\"", "\""), span: self.span }),
            '(' => return self.group(depth + 1),
            _ if first.is_ascii_alphabetic() => return self.directive(depth + 1),
            _ => {
                self.take(first.len_utf8());
                return self.error("expected a literal, a variable, a directive or an optional group");
            }
        };
        Ok(Node { span: self.span, term })
    }

    fn directive(&mut self, depth: usize) -> Modelled<Node<'r>> {
        let (word, span) = (self.word(0), self.span);
        let term = match word {
            "custom" => {
                self.expect("<")?;
                let name = self.word(0);
                self.expect(">")?;
                Term::Custom(name, self.arguments(depth)?)
            }
            "oilist" => Term::Clauses(self.clauses(depth)?),
            "type" | "functional-type" | "qualified" | "ref" | "struct" => {
                Term::Directive(word, self.arguments(depth)?)
            }
            _ => Term::Directive(word, Vec::new()),
        };
        Ok(Node { span, term })
    }

    fn arguments(&mut self, depth: usize) -> Modelled<Vec<Node<'r>>> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.node(depth)?);
        }
        Ok(arguments)
    }

    fn clauses(&mut self, depth: usize) -> Modelled<Vec<Vec<Node<'r>>>> {
        self.expect("(")?;
        let (mut clauses, mut clause) = (Vec::new(), Vec::new());
        loop {
            clause.push(self.node(depth)?);
            let is_last = self.eat(")");
            if is_last || self.eat("|") {
                clauses.push(std::mem::take(&mut clause));
            }
            if is_last {
                return Ok(clauses);
            }
        }
    }

    /// The nodes up to `)`, and the positions of those that `^` follows.
    fn part(&mut self, depth: usize) -> Modelled<(Vec<Node<'r>>, Vec<usize>)> {
        self.expect("(")?;
        let (mut nodes, mut anchors) = (Vec::new(), Vec::new());
        while !self.eat(")") {
            nodes.push(self.node(depth)?);
            anchors.extend(self.eat("^").then_some(nodes.len() - 1));
        }
        Ok((nodes, anchors))
    }

    fn group(&mut self, depth: usize) -> Modelled<Node<'r>> {
        let start = self.whole.text.len() - self.rest.len();
        let span = self.whole.span_of(start..start + 1);
        let (then, anchors) = self.part(depth)?;
        let (otherwise, other_anchors) = if self.eat(":") { self.part(depth)? } else { Default::default() };
        self.expect("?")?;
        let (&[anchor], &[]) =
            (if anchors.is_empty() { (&*other_anchors, &*anchors) } else { (&*anchors, &*other_anchors) })
        else {
            return Err(Diagnostic::error(span, "an optional group needs exactly one anchor, marked with '^'"));
        };
        Ok(Node { span, term: Term::Group(Group { then, otherwise, is_inverted: anchors.is_empty(), anchor }) })
    }
}
