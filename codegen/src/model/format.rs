//! `assemblyFormat`, read into elements.

use foldry_dsl::{Diagnostic, Span, View};

use super::{Modelled, Op, Place, TypeRule, resolve};

pub(crate) struct Format<'r> {
    pub span: Span,
    pub elements: Vec<Element<'r>>,
    /// The types that the text leaves out.
    pub inferred: Vec<TypeRule>,
}

pub(crate) enum Element<'r> {
    /// Also the spacing literals.
    Literal(&'r str),
    Member(Place),
    Operands,
    Regions,
    Successors,
    Type(Typed),
    FunctionalType(Typed, Typed),
    Qualified(Box<Element<'r>>),
    Dictionary {
        keyword: bool,
    },
    Optional {
        anchor: Place,
        then: Vec<Element<'r>>,
        otherwise: Vec<Element<'r>>,
    },
}

/// What a type directive is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typed {
    Member(Place),
    Operands,
    Results,
}

impl Typed {
    fn covers(self, place: Place) -> bool {
        matches!((self, place), (Self::Operands, Place::Operand(_)) | (Self::Results, Place::Result(_)))
            || self == Self::Member(place)
    }
}

impl<'r> Element<'r> {
    fn count(&self, holds: &impl Fn(&Element) -> bool) -> usize {
        match self {
            Self::Qualified(inner) => inner.count(holds),
            Self::Optional { then, otherwise, .. } => {
                then.iter().chain(otherwise).map(|element| element.count(holds)).sum()
            }
            _ => holds(self).into(),
        }
    }
}

impl<'r> Format<'r> {
    pub(super) fn new(op: &Op<'r>) -> Modelled<Self> {
        let text = op.def.field("assemblyFormat");
        let mut reader = Reader { op, tokens: format_tokens(text)?.into_iter().peekable(), span: text.span() };
        let mut format = Self { span: text.span(), elements: Vec::new(), inferred: Vec::new() };
        while reader.tokens.peek().is_some() {
            format.elements.push(reader.element(0)?);
        }
        format.inferred = resolve(op, |place| format.shows_type(place));
        Ok(format)
    }

    /// How many elements, at any depth, `holds` accepts.
    pub fn count(&self, holds: impl Fn(&Element) -> bool) -> usize {
        self.elements.iter().map(|element| element.count(&holds)).sum()
    }

    /// How often the text shows a member.
    pub fn shows(&self, place: Place) -> usize {
        self.count(|element| match (element, place) {
            (Element::Member(shown), _) => *shown == place,
            (Element::Operands, Place::Operand(_))
            | (Element::Regions, Place::Region(_))
            | (Element::Successors, Place::Successor(_)) => true,
            _ => false,
        })
    }

    pub fn shows_type(&self, place: Place) -> bool {
        let shows = |element: &Element| match element {
            Element::Type(typed) => typed.covers(place),
            Element::FunctionalType(inputs, results) => inputs.covers(place) || results.covers(place),
            _ => false,
        };
        self.count(shows) > 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormatToken<'r> {
    Literal(&'r str),
    Variable(&'r str),
    /// The name of a directive, or punctuation.
    Word(&'r str),
}

pub(super) fn format_tokens(format: View<'_>) -> Modelled<Vec<(FormatToken<'_>, Span)>> {
    let (text, whole) = (format.text(), format.span());
    // A format that was pasted together has no place for each of its tokens.
    let is_literal = (whole.end - whole.start) as usize == text.len();
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = |from: usize| {
            rest[from..]
                .find(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter))
                .map_or(rest.len(), |end| from + end)
        };
        let length = match first {
            '`' => {
                rest[1..].find('`').ok_or_else(|| Diagnostic::error(whole, "a literal of this format does not end"))?
                    + 2
            }
            '$' => word(1),
            _ => word(0).max(first.len_utf8()),
        };
        let token = match first {
            '`' => FormatToken::Literal(&rest[1..length - 1]),
            '$' => FormatToken::Variable(&rest[1..length]),
            _ => FormatToken::Word(&rest[..length]),
        };
        let start = whole.start + (text.len() - rest.len()) as u32;
        tokens.push((token, if is_literal { Span { start, end: start + length as u32, ..whole } } else { whole }));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// How deeply groups and directives may nest.
const MAX_DEPTH: usize = 32;

struct Reader<'a, 'r> {
    op: &'a Op<'r>,
    tokens: std::iter::Peekable<std::vec::IntoIter<(FormatToken<'r>, Span)>>,
    /// Of the last token that was taken.
    span: Span,
}

impl<'r> Reader<'_, 'r> {
    fn error<T>(&self, message: impl Into<String>) -> Modelled<T> {
        Err(Diagnostic::error(self.span, message))
    }

    fn next(&mut self) -> Modelled<FormatToken<'r>> {
        let Some((token, span)) = self.tokens.next() else { return self.error("the format ends too early") };
        self.span = span;
        Ok(token)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.tokens.next_if(|(token, _)| *token == FormatToken::Word(word)).is_some()
    }

    fn expect(&mut self, word: &str) -> Modelled<()> {
        if self.next()? == FormatToken::Word(word) { Ok(()) } else { self.error(format!("expected '{word}'")) }
    }

    fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Modelled<T>) -> Modelled<T> {
        self.expect("(")?;
        let value = inner(self)?;
        self.expect(")").map(|()| value)
    }

    fn typed(&mut self) -> Modelled<Typed> {
        match self.next()? {
            FormatToken::Word("operands") => Ok(Typed::Operands),
            FormatToken::Word("results") => Ok(Typed::Results),
            FormatToken::Variable(name)
                if let place @ (Place::Operand(_) | Place::Result(_)) = self.op.find(name, self.span)? =>
            {
                Ok(Typed::Member(place))
            }
            _ => self.error("expected an operand or a result"),
        }
    }

    fn element(&mut self, depth: usize) -> Modelled<Element<'r>> {
        Ok(match self.next()? {
            _ if depth > MAX_DEPTH => {
                return self.error(format!("nesting is deeper than the limit of {MAX_DEPTH} levels"));
            }
            FormatToken::Literal(text) => Element::Literal(text),
            FormatToken::Variable(name) => match self.op.find(name, self.span)? {
                Place::Result(_) => return self.error("a result can only stand in a type directive"),
                place => Element::Member(place),
            },
            FormatToken::Word("operands") => Element::Operands,
            FormatToken::Word("regions") => Element::Regions,
            FormatToken::Word("successors") => Element::Successors,
            FormatToken::Word("attr-dict") => Element::Dictionary { keyword: false },
            FormatToken::Word("attr-dict-with-keyword") => Element::Dictionary { keyword: true },
            FormatToken::Word("type") => Element::Type(self.parenthesized(Self::typed)?),
            FormatToken::Word("qualified") => {
                Element::Qualified(self.parenthesized(|reader| reader.element(depth + 1))?.into())
            }
            FormatToken::Word("functional-type") => self.parenthesized(|reader| {
                let inputs = reader.typed()?;
                reader.expect(",")?;
                Ok(Element::FunctionalType(inputs, reader.typed()?))
            })?,
            FormatToken::Word("(") => self.optional_group(depth + 1)?,
            FormatToken::Word(other) => return self.error(format!("there is no directive '{other}'")),
        })
    }

    fn optional_group(&mut self, depth: usize) -> Modelled<Element<'r>> {
        let (start, mut anchor, mut then, mut otherwise) = (self.span, None, Vec::new(), Vec::new());
        while !self.eat(")") {
            let element = self.element(depth)?;
            if self.eat("^") {
                let (Element::Member(place) | Element::Type(Typed::Member(place))) = element else {
                    return self.error("only a variable or its type can be an anchor");
                };
                anchor = Some(place);
            }
            then.push(element);
        }
        if self.eat(":") {
            self.expect("(")?;
            while !self.eat(")") {
                otherwise.push(self.element(depth)?);
            }
        }
        self.expect("?")?;
        let anchor =
            anchor.ok_or_else(|| Diagnostic::error(start, "this optional group has no anchor; mark one with '^'"))?;
        Ok(Element::Optional { anchor, then, otherwise })
    }
}
