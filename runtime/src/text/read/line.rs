//! Scans the line of an op for the names of its operands, and makes of the rest a key to find its template by.

use super::Parser;
use super::tokens::{continues_keyword, name_length, skip_space, starts_keyword};
use crate::text::shapes::{Key, LONGEST_KEY};

/// How many bytes ahead of a scan the text is fetched.
const FETCHED_AHEAD: usize = 1024;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// What the last scan has found.
pub(super) struct Scan {
    /// The default dialect, the line without the names after its `%` signs, then the token after it.
    pub key: Key,
    /// The offset and length of each of those names, with the sign.
    names: [(u32, u32); LONGEST_KEY],
}

impl Default for Scan {
    fn default() -> Self {
        Self { key: Key::default(), names: [(0, 0); LONGEST_KEY] }
    }
}

impl Scan {
    #[inline(always)]
    pub(super) fn names(&self, line: Line) -> &[(u32, u32)] {
        &self.names[..line.names]
    }
}

/// A line that has been scanned.
#[derive(Clone, Copy)]
pub(super) struct Line {
    names: usize,
    /// The offsets of its end, and of the token after it.
    pub end: usize,
    pub next: usize,
}

/// The high bit of the first byte of `word` that is `byte`, and maybe of later ones.
#[inline(always)]
fn find_in_word(word: u64, byte: u8) -> u64 {
    let differences = word ^ (ONES * u64::from(byte));
    differences.wrapping_sub(ONES) & !differences & (ONES << 7)
}

#[inline(always)]
fn word_at(text: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(text.get(offset..offset.wrapping_add(8))?.try_into().ok()?))
}

impl Scan {
    /// Scans from `offset` to the line break or the space at `end`, unless that is too long.
    #[inline(always)]
    fn line(&mut self, text: &[u8], mut offset: usize, end: usize, dialect: &'static str) -> Option<Line> {
        let (mut key, mut names) = (self.key.start(), 0);
        // An empty dialect may share its address with another.
        key.push((dialect.as_ptr().addr() ^ dialect.len().rotate_right(16)) as u64)?;
        loop {
            let word = word_at(text, offset)?;
            let found = find_in_word(word, b'%') | if end - offset < 8 { 0x80 << (8 * (end - offset)) } else { 0 };
            // What follows a `%` or the end is left out of its word.
            key.push(word & (found ^ found.wrapping_sub(1)))?;
            offset += found.trailing_zeros() as usize / 8;
            if found == 0 {
                continue;
            }
            if offset == end {
                break;
            }
            let length = Some(name_length(&text[offset + 1..])).filter(|&length| length > 0)? + 1;
            self.names[names] = (offset as u32, length as u32);
            (names, offset) = (names + 1, offset + length);
        }
        let is_cut = text[end] == b' ';
        offset += 1;
        while let Some(word) = word_at(text, offset) {
            let spaces = (word ^ (ONES * u64::from(b' '))).trailing_zeros() as usize / 8;
            offset += spaces;
            if spaces < 8 {
                break;
            }
        }
        let next = skip_space(text, offset);
        let (first, rest) = text[next..].split_first()?;
        let mut word = u64::from(is_cut) << 8 | u64::from(*first);
        if starts_keyword(*first) {
            for &byte in rest.iter().take_while(|&&byte| continues_keyword(byte)) {
                if word >> 56 != 0 {
                    key.push(std::mem::take(&mut word))?;
                }
                word = word << 8 | u64::from(byte);
            }
        }
        key.push(word)?;
        key.finish();
        Some(Line { names, end, next })
    }
}

impl<'a> Parser<'a> {
    /// Scans the rest of the line up to any location, unless that is too long or opens a region in custom form.
    #[inline(always)]
    pub(super) fn scan_line(&mut self) -> Option<Line> {
        let line = self.line_ahead().filter(|line| !line.ends_with(b" {"))?;
        self.scan.line(self.text.as_bytes(), self.position, self.position + line.len(), self.default_dialect)
    }

    /// The rest of the line up to the space before its last `loc(`, unless that is too long.
    #[inline(always)]
    pub(super) fn line_ahead(&self) -> Option<&'a [u8]> {
        prefetch_index::prefetch_index(self.rest(), FETCHED_AHEAD);
        let rest = &self.rest()[..self.rest().len().min(8 * LONGEST_KEY)];
        let line = &rest[..memchr::memchr(b'\n', rest)?];
        let without_location = || memchr::memrchr_iter(b'(', line).find_map(|at| line[..at].strip_suffix(b" loc"));
        Some(self.has_locations.then(without_location).flatten().unwrap_or(line))
    }
}
