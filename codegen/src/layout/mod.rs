//! Tokens as the text of a Rust file that people can read.
//!
//! Parsing the tokens again for a full formatter would take three times as long as all the rest of the generator. So
//! `spacing` guesses from neighbouring tokens where blanks belong, and `lines` breaks what is too long. A wrong guess
//! only costs looks: tokens that touch stay together, and those that could merge stay apart.

mod lines;
mod spacing;

use proc_macro2::TokenStream;

use self::lines::Lines;

/// Some items as one line, and the places where that can be broken.
#[derive(Default)]
struct Flat {
    text: String,
    /// Each with its offset in `text`, in order.
    marks: Vec<(usize, Mark)>,
}

#[derive(Clone, Copy)]
enum Mark {
    /// Just after an opening bracket.
    Open(Bracket),
    /// Just before a closing bracket.
    Close,
    /// A line ends here if the brackets around it are broken.
    Gap,
    /// A line ends here.
    Line,
    /// A line ends here, and an empty one follows.
    Paragraph,
}

#[derive(Clone, Copy, Default)]
struct Bracket {
    /// The length of the text inside.
    width: usize,
    /// Whether a line ends inside.
    has_lines: bool,
    /// Whether it holds just one thing that ends in brackets, which are then broken in its place.
    hugs: bool,
}

/// The text so far. Each item is laid out as it comes, so that only its own tokens are in memory.
#[derive(Default)]
pub(crate) struct Layout {
    lines: Lines,
    flat: Flat,
}

impl Layout {
    /// A file that starts with this line.
    pub fn new(comment: &str) -> Self {
        let mut layout = Self::default();
        layout.lines.paragraph(&Flat { text: comment.into(), marks: Vec::new() });
        layout
    }

    /// Adds some items, after an empty line.
    pub fn add(&mut self, items: TokenStream) {
        self.flat.text.clear();
        self.flat.marks.clear();
        spacing::write(&mut self.flat, items, true);
        if !self.flat.text.is_empty() {
            self.lines.paragraph(&self.flat);
        }
    }

    /// Adds `head`, and in braces what `fill` adds.
    pub fn add_block(&mut self, head: TokenStream, fill: impl FnOnce(&mut Self)) {
        self.add(head);
        self.lines.open();
        fill(self);
        self.lines.close();
    }

    pub fn into_text(self) -> String {
        self.lines.text
    }
}

#[cfg(test)]
mod tests {
    use proc_macro2::TokenStream;

    #[test]
    fn text_that_is_laid_out_stays_so() {
        let text = r##"/// A "quote" and a \.
#[doc = "tab\t"]
fn f<'a>(x: &'a mut Vec<Option<u8>>, y: fn(u8) -> [u8; 2]) -> impl Iterator<Item = &'a u8> + Clone {
    let z = <Vec<u8> as Default>::default().iter().map(|&a| -a * *b & !c).collect::<Vec<_>>()?;
    if a < -1 || Max< -1 && !matches!(z, A { b, .. } | B if b >= 2) {
        return &x[Max<1>> 2..][..=2];
    }
    (|| 1. .max(r#in.0.1), |a, _| a | 1, 'x', b"y", ::std::f())
}
"##;
        let mut layout = super::Layout::default();
        layout.add(text.parse::<TokenStream>().unwrap());
        assert_eq!(layout.into_text(), text);
    }
}
