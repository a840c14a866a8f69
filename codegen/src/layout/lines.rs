//! Breaks and indents items that come as one line.

use super::{Flat, Mark};

const WIDTH: usize = 120;

/// Breaking brackets around less than this would gain too little.
const SHORT: usize = 32;

#[derive(Default)]
pub(super) struct Lines {
    pub text: String,
    /// Where the last line starts.
    start: usize,
    depth: usize,
}

impl Lines {
    fn write(&mut self, text: &str) {
        let is_at_start = self.start == self.text.len();
        let text = if is_at_start { text.trim_ascii_start() } else { text };
        if is_at_start && !text.is_empty() {
            (0..self.depth).for_each(|_| self.text.push_str("    "));
        }
        self.text.push_str(text);
    }

    fn skip_line(&mut self) {
        self.text.push('\n');
        self.start = self.text.len();
    }

    fn end(&mut self) {
        if self.start < self.text.len() {
            self.text.truncate(self.text.trim_ascii_end().len());
            self.skip_line();
        }
    }

    /// Puts a brace at the end of the last line.
    pub fn open(&mut self) {
        self.text.pop();
        self.text.push_str(" {");
        self.skip_line();
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.write("}");
        self.end();
    }

    pub fn paragraph(&mut self, flat: &Flat) {
        if !self.text.is_empty() && !self.text.ends_with("{\n") {
            self.skip_line();
        }
        let (mut written, mut are_broken) = (0, Vec::new());
        for &(offset, mark) in &flat.marks {
            self.write(&flat.text[written..offset]);
            written = offset;
            match mark {
                Mark::Open(bracket) => {
                    let is_long = bracket.width > SHORT && self.text.len() - self.start + bracket.width + 2 > WIDTH;
                    let is_broken = (bracket.has_lines || is_long) && !bracket.hugs;
                    are_broken.push(is_broken);
                    if is_broken {
                        self.depth += 1;
                        self.end();
                    }
                }
                Mark::Close if are_broken.pop() == Some(true) => {
                    self.depth -= 1;
                    self.end();
                }
                Mark::Gap if are_broken.last() == Some(&true) => self.end(),
                Mark::Line => self.end(),
                Mark::Paragraph => {
                    self.end();
                    self.skip_line();
                }
                Mark::Close | Mark::Gap => {}
            }
        }
        self.write(&flat.text[written..]);
        self.end();
    }
}
