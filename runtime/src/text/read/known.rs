//! Types and attributes whose text has been met before, and so need not be read again.

use super::{ParseResult, Parser};
use crate::ir::limits::{MAX_EXPANDED_LENGTH, TooDeep};
use crate::ir::{Attribute, AttributeData, Type, TypeData};

/// How far ahead the end of a text is sought.
const LONGEST_TEXT: usize = 1000;

/// How many texts of a kind are kept at most.
const MOST_TEXTS: usize = 1 << 15;

/// What each text stands for, and how much text the aliases in it stand for.
pub(super) type Known<'a, T> = rustc_hash::FxHashMap<&'a [u8], (T, u32)>;

impl<'a> Parser<'a> {
    /// The length of the text up to the `>` that closes the `<` so many bytes ahead, or zero if that is not near.
    /// This is a guess, since strings are not heeded.
    #[inline]
    pub(super) fn bracketed_length(&self, ahead: usize) -> usize {
        let (rest, mut depth) = (&self.rest()[..self.rest().len().min(LONGEST_TEXT)], 0);
        let is_end = |&at: &usize| {
            match rest[ahead + at] {
                b'<' => depth += 1,
                _ if rest[ahead + at - 1] != b'-' => depth -= 1,
                _ => {}
            }
            depth == 0
        };
        let mut brackets = memchr::memchr2_iter(b'<', b'>', rest.get(ahead..).unwrap_or_default());
        brackets.find(is_end).map_or(0, |at| ahead + at + 1)
    }

    /// Takes what `read` would. If that is just the next `length` bytes, whatever follows them, it is remembered.
    #[inline]
    pub(super) fn known_or<T: Copy>(
        &mut self,
        length: usize,
        table: impl for<'p> Fn(&'p mut Self) -> &'p mut Known<'a, T>,
        read: impl FnOnce(&mut Self) -> ParseResult<(T, Ending)>,
    ) -> ParseResult<T> {
        let (start, expanded, text) = (self.position, self.expanded_length, &self.rest()[..length]);
        if let Some(&(known, expansion)) = table(self).get(text)
            && expanded + expansion as usize <= MAX_EXPANDED_LENGTH
        {
            self.expanded_length += expansion as usize;
            self.advance(length);
            return Ok(known);
        }
        let (value, ending) = read(self)?;
        let is_whole = self.text.as_bytes()[start..self.position].trim_ascii_end() == text;
        let expansion = (self.expanded_length - expanded) as u32;
        if is_whole && ending == Ending::Closed && table(self).len() < MOST_TEXTS {
            table(self).insert(text, (value, expansion));
        }
        Ok(value)
    }
}

impl Parser<'_> {
    /// A function type as an attribute. Many functions share theirs, and finding it here is quicker than interning it.
    pub(in crate::text) fn function_type(&mut self, inputs: &[Type], results: &[Type]) -> Result<Attribute, TooDeep> {
        let mut key = self.scan.key.start();
        let words = inputs.iter().chain(results).map(|ty| std::ptr::from_ref(ty.data()).addr());
        let has_key = words.chain([inputs.len()]).try_for_each(|word| key.push(word as u64)).is_some();
        key.finish();
        // The key of the op's line is gone.
        self.templates.is_recording = false;
        if has_key && let Some(&known) = self.function_types.find(&self.scan.key) {
            return Ok(known);
        }
        let ty = Type::try_new(TypeData::Function(inputs.into(), results.into()))?;
        let attribute = Attribute::try_new(AttributeData::Type(ty))?;
        if has_key && self.function_types.has_room() {
            self.function_types.insert(&self.scan.key, attribute);
        }
        Ok(attribute)
    }
}

/// Whether something could have gone on, had other text followed it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Closed,
    Open,
}
