//! Breaks and indents the one line of a file.

use super::{Flat, Mark};

const WIDTH: usize = 120;

/// Breaking brackets around less than this would gain too little.
const SHORT: usize = 32;

struct Lines {
    text: String,
    /// Where the last line starts.
    start: usize,
    depth: usize,
    is_at_start: bool,
}

impl Lines {
    fn write(&mut self, text: &str) {
        let text = if self.is_at_start { text.trim_ascii_start() } else { text };
        if !text.is_empty() && std::mem::take(&mut self.is_at_start) {
            (0..self.depth).for_each(|_| self.text.push_str("    "));
        }
        self.text.push_str(text);
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.is_at_start, true) {
            self.text.truncate(self.text.trim_ascii_end().len());
            self.text.push('\n');
            self.start = self.text.len();
        }
    }
}

pub(super) fn broken(flat: &Flat, header: &str) -> String {
    let mut lines = Lines { text: header.into(), start: header.len(), depth: 0, is_at_start: true };
    let (mut written, mut are_broken) = (0, Vec::new());
    for &(offset, mark) in &flat.marks {
        lines.write(&flat.text[written..offset]);
        written = offset;
        match mark {
            Mark::Open(bracket) => {
                let is_long = bracket.width > SHORT && lines.text.len() - lines.start + bracket.width + 2 > WIDTH;
                let is_broken = (bracket.has_lines || is_long) && !bracket.hugs;
                are_broken.push(is_broken);
                if is_broken {
                    lines.depth += 1;
                    lines.end();
                }
            }
            Mark::Close if are_broken.pop() == Some(true) => {
                lines.depth -= 1;
                lines.end();
            }
            Mark::Gap if are_broken.last() == Some(&true) => lines.end(),
            Mark::Line => lines.end(),
            Mark::Paragraph => {
                lines.end();
                lines.text.push('\n');
                lines.start += 1;
            }
            Mark::Close | Mark::Gap => {}
        }
    }
    lines.write(&flat.text[written..]);
    lines.end();
    lines.text
}
