//! Scans the line of an op for the names of its operands, and makes of the rest a key to find its template by.

use super::Parser;
use super::tokens::name_length;

/// How many words a key may have.
const LONGEST_KEY: usize = 96;

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// What the last scan has found.
pub(super) struct Scan {
    /// The line without the names after its `%` signs, then the token after it. Each `%` ends a word.
    words: [u64; LONGEST_KEY],
    /// The offset and length of each of those names, with the sign.
    names: [(u32, u32); LONGEST_KEY],
}

impl Default for Scan {
    fn default() -> Self {
        Self { words: [0; LONGEST_KEY], names: [(0, 0); LONGEST_KEY] }
    }
}

impl Scan {
    #[inline(always)]
    pub(super) fn key(&self, line: Line) -> &[u64] {
        &self.words[..line.words]
    }

    #[inline(always)]
    pub(super) fn names(&self, line: Line) -> &[(u32, u32)] {
        &self.names[..line.names]
    }
}

/// A line that has been scanned.
#[derive(Clone, Copy)]
pub(super) struct Line {
    words: usize,
    names: usize,
    pub hash: u64,
    /// The offset of the token after it.
    pub next: usize,
}

impl Line {
    #[inline(always)]
    fn push(&mut self, scan: &mut Scan, word: u64) -> Option<()> {
        *scan.words.get_mut(self.words)? = word;
        self.words += 1;
        self.hash = (self.hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        Some(())
    }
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

impl Parser<'_> {
    /// Scans the rest of the line up to any location, unless that is too long or opens a region.
    #[inline(always)]
    pub(super) fn scan_line(&mut self) -> Option<Line> {
        let location = if self.has_locations { self.location_in_line() } else { usize::MAX };
        let (text, scan, mut offset) = (self.text.as_bytes(), &mut *self.scan, self.position);
        let mut line = Line { words: 0, names: 0, hash: 0, next: 0 };
        loop {
            let word = word_at(text, offset)?;
            let mut found = find_in_word(word, b'%') | find_in_word(word, b'\n');
            if location - offset < 8 {
                found |= 0x80 << (8 * (location - offset));
            }
            if found == 0 {
                line.push(scan, word)?;
                offset += 8;
                continue;
            }
            line.push(scan, word & (found ^ (found - 1)))?;
            offset += found.trailing_zeros() as usize / 8;
            if text[offset] != b'%' {
                break;
            }
            let length = Some(name_length(&text[offset + 1..])).filter(|&length| length > 0)? + 1;
            scan.names[line.names] = (offset as u32, length as u32);
            (line.names, offset) = (line.names + 1, offset + length);
        }
        if offset == location {
            // No text has this word.
            return line.push(scan, u64::MAX).map(|()| Line { next: offset + 1, ..line });
        }
        if text[offset - 1] == b'{' {
            return None;
        }
        offset += 1;
        while let Some(word) = word_at(text, offset) {
            let spaces = (word ^ (ONES * u64::from(b' '))).trailing_zeros() as usize / 8;
            offset += spaces;
            if spaces < 8 {
                break;
            }
        }
        self.scan_token_after(line, offset)
    }

    #[inline(always)]
    fn scan_token_after(&mut self, mut line: Line, offset: usize) -> Option<Line> {
        let start = std::mem::replace(&mut self.position, offset);
        self.advance(0);
        let first = self.peek();
        let keyword = if super::starts_keyword(first) { self.peek_keyword().as_bytes() } else { &[] };
        line.next = std::mem::replace(&mut self.position, start);
        line.push(&mut self.scan, first.into())?;
        for chunk in keyword.chunks(8) {
            line.push(&mut self.scan, chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))?;
        }
        Some(line)
    }

    /// The offset of the space before the last `loc(` of the line, or the largest offset if there is none.
    #[inline(never)]
    fn location_in_line(&self) -> usize {
        let rest = &self.rest()[..self.rest().len().min(8 * LONGEST_KEY)];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        let found = memchr::memrchr_iter(b'(', line).find(|&at| line[..at].ends_with(b" loc"));
        found.map_or(usize::MAX, |at| self.position + at - " loc".len())
    }
}
