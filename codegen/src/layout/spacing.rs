//! Writes tokens as one line, with blanks where Rust's style has them.

use std::fmt::Write;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

use super::{Bracket, Flat, Mark};

/// What has just been written, which decides what the next token is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// Nothing yet, or something like `&` and `::` that the next token clings to.
    Prefix,
    /// A keyword or an operator.
    Infix,
    /// The end of an expression or a type.
    Operand,
    /// The same, where a `<` would start arguments.
    Generic,
}

/// The keyword that the next braces belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Head {
    None,
    Statement,
    Item,
}

/// The tokens between one pair of brackets.
struct Run<'a> {
    flat: &'a mut Flat,
    holds_statements: bool,
    last: Last,
    head: Head,
    /// The end of a line, which is written unless the statement turns out to go on.
    pending: Option<Mark>,
    /// How many `<` and closure bars are open. A comma inside them ends no line.
    angles: usize,
    is_in_bars: bool,
    has_lines: bool,
    has_gaps: bool,
}

/// Writes the tokens, and describes the brackets that would stand around them.
pub(super) fn write(flat: &mut Flat, tokens: TokenStream, holds_statements: bool) -> Bracket {
    let start = flat.text.len();
    let (last, head, pending) = (Last::Prefix, Head::None, None);
    let mut run = Run {
        flat,
        holds_statements,
        last,
        head,
        pending,
        angles: 0,
        is_in_bars: false,
        has_lines: false,
        has_gaps: false,
    };
    let mut operator = String::new();
    for token in tokens {
        match token {
            TokenTree::Punct(punct) => {
                if punct.as_char() == '\'' {
                    run.operators(&mut operator);
                }
                operator.push(punct.as_char());
                if punct.spacing() == Spacing::Alone {
                    run.operators(&mut operator);
                }
            }
            other => {
                run.operators(&mut operator);
                match other {
                    TokenTree::Ident(word) => run.word(&word),
                    TokenTree::Group(group) => run.group(group),
                    literal => {
                        run.start(true);
                        _ = write!(run.flat.text, "{literal}");
                        run.last = Last::Operand;
                    }
                }
            }
        }
    }
    run.operators(&mut operator);
    let text = &run.flat.text[start..];
    let hugs = !holds_statements && !run.has_gaps && text.ends_with([')', ']', '}']);
    Bracket { width: text.len(), has_lines: run.has_lines || text.ends_with(','), hugs }
}

impl Run<'_> {
    fn mark(&mut self, mark: Mark) {
        self.has_lines |= matches!(mark, Mark::Line | Mark::Paragraph);
        self.has_gaps |= matches!(mark, Mark::Gap);
        self.flat.marks.push((self.flat.text.len(), mark));
    }

    /// Comes before each token.
    fn start(&mut self, wants_blank: bool) {
        if let Some(mark) = self.pending.take() {
            self.mark(mark);
            self.last = Last::Infix;
        }
        if wants_blank && self.last != Last::Prefix {
            self.flat.text.push(' ');
        }
    }

    fn word(&mut self, word: &Ident) {
        if self.pending.is_some() && word == "else" {
            self.pending = None;
        }
        let follows_fn = self.last == Last::Infix && self.flat.text.ends_with("fn");
        self.start(true);
        let start = self.flat.text.len();
        _ = write!(self.flat.text, "{word}");
        let text = &self.flat.text[start..];
        self.head = match text {
            "fn" | "impl" | "mod" | "trait" if self.holds_statements => Head::Item,
            "if" | "else" | "for" | "match" | "while" if self.holds_statements && self.head == Head::None => {
                Head::Statement
            }
            _ => self.head,
        };
        self.last = match text {
            "as" | "const" | "dyn" | "else" | "fn" | "for" | "if" | "impl" | "in" | "let" | "match" | "move"
            | "mut" | "return" | "use" | "while" => Last::Infix,
            _ if follows_fn || text.as_bytes()[0].is_ascii_uppercase() => Last::Generic,
            _ => Last::Operand,
        };
    }

    /// Writes punctuation that touches, and empties `joined`.
    fn operators(&mut self, joined: &mut String) {
        if joined.is_empty() {
            return;
        }
        let (mut rest, mut clings) = (joined.as_str(), false);
        while !rest.is_empty() {
            // That this closes something is a guess, so no blank may part it from what follows.
            let closes = rest.starts_with('>') && self.angles > 0 || rest.starts_with('|') && self.is_in_bars;
            let length = match rest.as_bytes() {
                _ if closes => 1,
                [b'.', b'.', b'.' | b'=', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
                [b'-' | b'=', b'>', ..] => 2,
                [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|', b'=', ..] => 2,
                [first @ (b':' | b'.' | b'&' | b'|' | b'<' | b'>'), second, ..] if first == second => 2,
                _ => 1,
            };
            self.operator(&rest[..length], clings);
            (rest, clings) = (&rest[length..], closes);
        }
        joined.clear();
    }

    fn operator(&mut self, text: &str, clings: bool) {
        match (text, self.pending) {
            ("#", Some(Mark::Line)) if self.flat.text.ends_with(';') => self.pending = Some(Mark::Paragraph),
            (";" | "," | "." | "?", _) => self.pending = None,
            _ => {}
        }
        let is_after_operand = matches!(self.last, Last::Operand | Last::Generic) && self.pending.is_none();
        let (wants_blank, last) = match text {
            "," | ";" | ":" => (false, Last::Infix),
            "?" => (false, Last::Operand),
            "." | ".." | "..=" | "::" | "!" => (!is_after_operand, Last::Prefix),
            "<" if self.last != Last::Operand => {
                self.angles += 1;
                (!is_after_operand, Last::Prefix)
            }
            ">" if self.angles > 0 => {
                self.angles -= 1;
                (false, Last::Operand)
            }
            "|" if self.is_in_bars || !is_after_operand => {
                self.is_in_bars ^= true;
                if self.is_in_bars { (true, Last::Prefix) } else { (false, Last::Infix) }
            }
            "#" | "'" | "$" => (true, Last::Prefix),
            "&" | "&&" | "*" | "-" if !is_after_operand => (true, Last::Prefix),
            "&&" | "||" if is_after_operand => {
                self.angles = 0;
                if !self.holds_statements && !clings {
                    self.mark(Mark::Gap);
                }
                (true, Last::Infix)
            }
            _ => (true, Last::Infix),
        };
        self.start(wants_blank && !clings);
        let before = self.flat.text.as_bytes().last();
        if matches!((before, text.as_bytes()[0]), (Some(b'<'), b'-' | b'=') | (Some(b'.'), b'.' | b'=')) {
            self.flat.text.push(' ');
        }
        self.flat.text.push_str(text);
        self.last = last;
        match text {
            "," if self.angles == 0 && !self.is_in_bars => self.mark(Mark::Gap),
            ";" if self.holds_statements => {
                (self.pending, self.head, self.angles, self.has_lines) = (Some(Mark::Line), Head::None, 0, true)
            }
            _ => {}
        }
    }

    fn group(&mut self, group: Group) {
        // Once the group is gone, its tokens are moved out and not copied.
        let (delimiter, tokens) = (group.delimiter(), group.stream());
        drop(group);
        let follows = |end| self.last == Last::Prefix && self.flat.text.ends_with(end);
        let (is_attribute, is_macro) = (follows('#'), follows('!'));
        let is_brace = delimiter == Delimiter::Brace;
        let (open, close) = match delimiter {
            Delimiter::Brace if tokens.is_empty() || self.flat.text.ends_with("::") => ("{", "}"),
            Delimiter::Brace => ("{ ", " }"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
        };
        self.last = if is_macro && is_brace { Last::Infix } else { self.last };
        let is_pointer = delimiter == Delimiter::Parenthesis && self.flat.text.ends_with(" fn");
        self.start(is_brace || self.last == Last::Infix && !is_pointer || self.pending.is_some());
        let (start, position) = (self.flat.text.len(), self.flat.marks.len());
        self.flat.text.push_str(open);
        self.mark(Mark::Open(Bracket::default()));
        let mut bracket = write(self.flat, tokens, is_brace);
        let head = if is_brace { self.end_head(is_macro) } else { Head::None };
        bracket.has_lines |= head != Head::None && bracket.width > 0 && !is_macro;
        self.has_lines |= bracket.has_lines;
        self.flat.marks[position].1 = Mark::Open(bracket);
        self.mark(Mark::Close);
        self.flat.text.push_str(close);
        self.last = Last::Operand;
        if is_attribute {
            self.as_comment(start - 1, position);
            (self.pending, self.has_lines) = (Some(Mark::Line), true);
            self.mark(Mark::Line);
        }
    }

    /// Ends the line after the braces of an item or a statement.
    fn end_head(&mut self, is_macro: bool) -> Head {
        let head = std::mem::replace(&mut self.head, Head::None);
        self.pending = match head {
            Head::None if is_macro && self.holds_statements => Some(Mark::Paragraph),
            Head::None => None,
            Head::Statement => Some(Mark::Line),
            Head::Item => Some(Mark::Paragraph),
        };
        head
    }

    /// Turns the attribute at the end of the text into a comment, if it is a line of plain documentation.
    fn as_comment(&mut self, start: usize, marks: usize) {
        let quoted = self.flat.text[start..].strip_prefix("#[doc = ").and_then(|rest| rest.strip_suffix("\"]"));
        let line = match quoted.and_then(|quoted| quoted.split_once('"')) {
            Some(("r", raw)) if !raw.contains(['\n', '\r']) => Some(raw.to_owned()),
            Some(("", escaped)) => unescaped(escaped),
            _ => None,
        };
        if let Some(line) = line.filter(|line| line.is_empty() || line.starts_with(' ')) {
            self.flat.marks.truncate(marks);
            self.flat.text.truncate(start);
            self.flat.text.extend(["///", &line]);
        }
    }
}

/// The text of a string literal, unless it has letters that are not safe in a comment.
fn unescaped(literal: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), Some(literal).filter(|literal| !literal.contains(['\n', '\r']))?);
    while let Some((plain, after)) = rest.split_once('\\') {
        text.extend([plain, after.get(..1).filter(|letter| "\"'\\".contains(letter))?]);
        rest = &after[1..];
    }
    Some(text + rest)
}
