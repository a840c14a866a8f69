//! The printer: everything goes into one buffer. It assumes a verified program, unless it prints the generic form.

mod affine;
mod alias_names;
mod aliases;
mod attributes;
mod elements;
mod format;
mod graph;
mod names;
mod ops;
mod output;
mod parametric;
mod pieces;
mod team;
mod templates;
mod types;

use std::fmt;

pub use self::graph::{GraphOptions, graph};
pub use self::names::{AnyNameArguments, NameArguments, Namer, name_results_after_groups};
pub use self::ops::{Printer, RegionStyle};
pub use self::output::Output;
use crate::ir::{AffineExpr, Attribute, Ir, Op, Type};

/// How a program is printed.
#[derive(Clone, Copy, Default, Debug)]
pub struct PrintOptions {
    /// Print every op in generic form.
    pub generic: bool,
    /// Print the location of each op and block argument.
    pub locations: bool,
    /// Print no aliases.
    pub local_scope: bool,
    /// Leave out the values of constants with more elements than this. The program is then lost.
    pub elide_above: Option<usize>,
    /// Print constants with more elements than this in hexadecimal. The default is 100.
    pub hex_above: Option<usize>,
}

/// The text of a verified op and all that is inside it. [`Output`] can write the same to a file.
pub fn print(ir: &Ir, op: Op, options: PrintOptions) -> String {
    Output::new(ir, op, options).into_string()
}

/// A buffer that types and attributes are written to.
#[derive(Default)]
pub struct Writer {
    /// Only whole characters go in. As bytes, it needs no checks when it is cut.
    out: Vec<u8>,
    options: PrintOptions,
    scope: aliases::Scope,
    type_texts: types::TypeTexts,
}

/// Writes items with commas between them, to a [`Writer`] or a [`Printer`].
#[inline(always)]
fn separate<'a, W, T>(
    target: &'a mut W,
    items: impl IntoIterator<Item = T>,
    text: impl for<'t> Fn(&'t mut W, &str) -> &'t mut W,
    mut write: impl FnMut(&mut W, T),
) -> &'a mut W {
    for (index, item) in items.into_iter().enumerate() {
        write(if index > 0 { text(target, ", ") } else { &mut *target }, item);
    }
    target
}

/// Whether a byte stands for itself in a string.
#[inline]
fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'
}

/// A piece of a text.
#[derive(Clone, Copy, Default, PartialEq)]
struct Span {
    start: u32,
    length: u32,
}

impl Span {
    /// After the last piece of a text, this lets [`Writer::copy`] take a fixed number of bytes.
    const PADDING: &str = "                                ";

    #[inline]
    fn new(range: std::ops::Range<usize>) -> Self {
        Self { start: range.start as u32, length: (range.end - range.start) as u32 }
    }

    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.length == 0
    }
}

impl Writer {
    /// Writes a piece of `text`. Copying a fixed number of bytes and dropping the spare ones needs no call.
    #[inline(always)]
    fn copy(&mut self, text: &[u8], span: Span) {
        let (start, length) = (span.start as usize, span.length as usize);
        match text.get(start..start + Span::PADDING.len()) {
            Some(fixed) if length <= fixed.len() => {
                let end = self.out.len() + length;
                self.out.extend_from_slice(fixed);
                self.out.truncate(end);
            }
            _ => self.out.extend_from_slice(&text[span.range()]),
        }
    }

    /// Writes the value of a counter, and counts on.
    #[inline]
    fn counter(&mut self, counter: &mut u32) -> &mut Self {
        *counter += 1;
        self.integer(*counter - 1)
    }

    fn into_string(self) -> String {
        String::from_utf8(self.out).expect("only whole characters are written")
    }

    fn with_options(options: PrintOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Writes text as it is.
    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    /// Writes an integer.
    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    /// Writes anything that displays.
    pub fn display(&mut self, value: impl fmt::Display) -> &mut Self {
        std::io::Write::write_fmt(&mut self.out, format_args!("{value}")).expect("a vector takes any text");
        self
    }

    /// Writes items with commas between them.
    #[inline]
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) -> &mut Self {
        separate(self, items, Self::text, write)
    }

    /// Writes bytes as a quoted string.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.text("\"");
        let mut rest = bytes.as_ref();
        // Without an early exit, this loop is vectorized.
        if rest.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            self.out.extend_from_slice(std::mem::take(&mut rest));
        }
        loop {
            let (plain, after) = rest.split_at(rest.iter().position(|&byte| !is_plain(byte)).unwrap_or(rest.len()));
            self.out.extend_from_slice(plain);
            match after.first() {
                None => break,
                Some(b'\\') => self.text("\\\\"),
                Some(byte) => self.display(format_args!("\\{byte:02X}")),
            };
            rest = &after[1..];
        }
        self.text("\"")
    }

    /// Writes text as it is if it is a keyword, and quoted if not.
    pub fn keyword_or_string(&mut self, text: &str) -> &mut Self {
        let is_keyword =
            text.bytes().next().is_some_and(super::starts_keyword) && text.bytes().all(super::continues_keyword);
        if is_keyword { self.text(text) } else { self.string(text) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: &str) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }
}

macro_rules! display_with_writer {
    ($($kind:ty: $method:ident unless $is_endless:expr;)*) => {$(
        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match $is_endless(*self) {
                    true => formatter.write_str("<<TOO LONG WITHOUT ALIASES>>"),
                    false => formatter.write_str(&std::mem::take(Writer::default().$method(*self)).into_string()),
                }
            }
        }

        impl fmt::Debug for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }
    )*};
}

display_with_writer! {
    AffineExpr: affine_expr unless |_| false;
    Type: ty unless |ty: Type| ty.extent().needs_aliases();
    Attribute: attribute unless |attribute: Attribute| attribute.extent().needs_aliases();
}

/// The whole program: in custom form if it verifies, and in generic form if not.
impl fmt::Display for Ir {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generic = crate::verify::verify(self).is_err();
        formatter.write_str(&print(self, self.root(), PrintOptions { generic, ..PrintOptions::default() }))
    }
}

impl fmt::Debug for Ir {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
