//! Reading ahead on other threads. Each guesses where a function or module starts in its share of a long text, and
//! reads whole ops from there into a program of its own.
//!
//! The main reader takes those ops over if it comes to that very place, and if they would have read the same to it.
//! Otherwise it reads the share itself, so a wrong guess or a mistake in the text changes neither result nor message.

use std::sync::mpsc::{Receiver, channel};

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::tokens::{skip_space, starts_keyword};
use super::{ParseResult, Parser};
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{Attribute, Batch};

/// A thread gets at least so many bytes. The texts of a fuzzer are short.
const SMALLEST_SHARE: usize = if cfg!(fuzzing) { 1 << 7 } else { 1 << 17 };

/// Where shares start, the last one first, and what comes of each.
#[derive(Default)]
pub(super) struct Ahead(Vec<(usize, Receiver<Share>)>);

/// What another thread has read.
struct Share {
    ops: Batch,
    end: usize,
    expanded_length: usize,
    distinct_attributes: FxHashMap<u64, Attribute>,
    has_late_locations: bool,
}

/// Whether an op without results may start with this byte.
fn starts_op(byte: u8) -> bool {
    byte == b'"' || starts_keyword(byte)
}

/// The place in `text` of an op that follows a line like `}`, as far to the left as can be found.
fn likely_start(text: &[u8]) -> Option<usize> {
    ["\n}", "\n  }", "\n    }"].into_iter().find_map(|closing| {
        memmem::find_iter(text, closing).find_map(|line| {
            let end = line + 1 + memchr::memchr(b'\n', &text[line + 1..])?;
            let next = skip_space(text, end);
            (starts_op(*text.get(next)?) && !text[..end].trim_ascii_end().ends_with(b"{")).then_some(next)
        })
    })
}

impl<'a> Parser<'a> {
    /// Runs `read`, which takes the rest of the text, while other threads read ahead if that pays.
    pub(super) fn reading_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let starts = self.starts_of_shares();
        if starts.is_empty() {
            return read(self);
        }
        std::thread::scope(|scope| {
            let mut end = self.text.len();
            for &start in starts.iter().rev() {
                let (helper, end) = (self.helper_at(start), std::mem::replace(&mut end, start));
                let (sender, receiver) = channel();
                // Where there are no threads, nothing is sent.
                _ = std::thread::Builder::new()
                    .spawn_scoped(scope, move || helper?.share(end).map(|it| sender.send(it).ok()));
                self.ahead.0.push((start, receiver));
            }
            read(self)
        })
    }

    fn starts_of_shares(&self) -> Vec<usize> {
        // Only the aliases of locations come after the last brace.
        let length = memchr::memrchr(b'}', self.rest()).unwrap_or_default();
        if length < 2 * SMALLEST_SHARE || !self.ir.context().threads_enabled() {
            return Vec::new();
        }
        let count = rayon::current_num_threads().min(length / SMALLEST_SHARE);
        let (size, text) = (length / count, self.text.as_bytes());
        let targets = (1..count).map(|index| self.position + index * size);
        targets.filter_map(|target| Some(target + likely_start(&text[target..][..size / 2])?)).collect()
    }

    /// A reader that knows the aliases that this one does.
    fn helper_at(&self, position: usize) -> Option<Self> {
        let (type_aliases, attribute_aliases) = (self.type_aliases.clone(), self.attribute_aliases.clone());
        let fresh = Self::new(self.ir.context(), self.source).ok()?;
        Some(Self { position, type_aliases, attribute_aliases, distinct_family: self.distinct_family, ..fresh })
    }

    /// Reads ops up to about `end`, unless one is wrong or has to do with those around it.
    fn share(mut self, end: usize) -> Option<Share> {
        let (_, block) = self.start_module();
        while self.position < end && starts_op(self.peek()) {
            self.op().ok().filter(|()| !self.has_names())?;
        }
        let Self { ir, position: end, expanded_length, distinct_attributes, has_late_locations, .. } = self;
        Some(Share { ops: Batch::new(ir, block)?, end, expanded_length, distinct_attributes, has_late_locations })
    }

    /// Takes the next op, or all that another thread has read from here.
    #[inline]
    pub(super) fn op_or_share(&mut self) -> ParseResult {
        if self.ahead.0.last().is_some_and(|&(start, _)| start <= self.position) && self.take_share() {
            return Ok(());
        }
        self.op()
    }

    #[cold]
    fn take_share(&mut self) -> bool {
        let next = self.ahead.0.pop().filter(|&(start, _)| start == self.position);
        let Some(share) = next.and_then(|(_, receiver)| receiver.recv().ok()).filter(|it| self.agrees_with(it)) else {
            return false;
        };
        self.ir.append_batch(self.block, share.ops);
        self.position = share.end;
        self.expanded_length += share.expanded_length;
        self.distinct_attributes.extend(share.distinct_attributes);
        self.has_late_locations |= share.has_late_locations;
        true
    }

    fn agrees_with(&self, share: &Share) -> bool {
        let is_alike = |(number, inner)| self.distinct_attributes.get(number).is_none_or(|known| known == inner);
        self.default_dialect == "builtin"
            && !self.has_names()
            && self.expanded_length + share.expanded_length <= MAX_EXPANDED_LENGTH
            && share.distinct_attributes.iter().all(is_alike)
            && share.ops.fits(&self.ir, self.block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;
    use crate::ir::Context;

    #[test]
    fn a_share_starts_at_the_outermost_op_after_a_region() {
        let rows = [
            ("x\n  }\n  inner\n}\n// note\nouter", Some("outer")),
            ("x\n  } loc(#a)\r\n  \"inner\"\n}\n#a", Some("\"inner\"\n}\n#a")),
            ("x\n} else {\ny\n}\n%0 = z", None),
        ];
        for (text, expected) in rows {
            assert_eq!(likely_start(text.as_bytes()).map(|start| &text[start..]), expected, "{text}");
        }
    }

    #[test]
    fn a_share_is_taken_over_where_it_starts() {
        let (context, source) = (Context::new(), Source::new("test", "module {}\nmodule {}\n}").into());
        let (mut parser, (sender, receiver)) = (Parser::new(&context, &source).unwrap(), channel());
        let (_, block) = parser.start_module();
        sender.send(parser.helper_at(0).unwrap().share(usize::MAX).unwrap()).unwrap();
        parser.ahead.0.push((0, receiver));
        parser.op_or_share().unwrap();
        assert_eq!((parser.ir.ops(block).count(), parser.peek()), (2, b'}'));
    }
}
