//! Most ops are written as an earlier one is but for the names of their operands. What was read from such a line is
//! kept as a template, so that the next needs no parsing: only a scan for its names.
//!
//! That is right because reading an op depends on nothing but its text, the default dialect and the token after it.
//! Whatever lets it depend on more, such as [`Parser::ir`], spoils the template.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::tokens::name_length;
use super::{OperandName, ParseResult, Parser};
use crate::ir::limits::MAX_EXPANDED_LENGTH;
use crate::ir::{InsertionPoint, Location, Op, OpState, ResultTypes, Type, Value};

/// How many templates are kept at most.
const MOST_TEMPLATES: usize = 1 << 13;

/// How long a key may be.
const LONGEST_KEY: usize = 500;

struct Template {
    key: Box<[u8]>,
    default_dialect: &'static str,
    /// For each operand: which name of the line it has, its position in that pack, and its type.
    operands: Box<[(usize, u32, Type)]>,
    /// How much text the aliases in it stand for.
    expansion: usize,
    state: OpState,
}

pub(super) struct Templates<'a> {
    all: Vec<Template>,
    /// Hashes of keys, and positions in `all`.
    table: HashTable<(u64, usize)>,
    hits: usize,
    /// The current line without the names after its `%` signs, then the token after it.
    key: Box<[u8; LONGEST_KEY + 8]>,
    /// The offset and length of each of those names, with the sign.
    names: Vec<(usize, usize)>,
    /// The operands that the current op has resolved, as long as it can become a template.
    pub resolved: Option<Vec<(OperandName<'a>, Value)>>,
}

impl Default for Templates<'_> {
    fn default() -> Self {
        let key = Box::new([0; LONGEST_KEY + 8]);
        Self { all: Vec::new(), table: HashTable::new(), hits: 0, key, names: Vec::new(), resolved: None }
    }
}

/// A line that has been scanned into the key.
#[derive(Clone, Copy)]
struct Line {
    key_length: usize,
    hash: u64,
    /// The offset of the token after it.
    next: usize,
}

/// The high bit of the first byte of `word` that is `byte`, and maybe of later ones.
#[inline(always)]
fn find_in_word(word: u64, byte: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let differences = word ^ (ONES * u64::from(byte));
    differences.wrapping_sub(ONES) & !differences & (ONES << 7)
}

impl Parser<'_> {
    /// Takes an op from its name on: by a template if there is one, and else with `read`.
    #[inline]
    pub(super) fn with_template(&mut self, read: impl FnOnce(&mut Self) -> ParseResult<OpState>) -> ParseResult<Op> {
        let (line, expanded) = (self.scan_line(), self.expanded_length);
        if let Some(line) = line
            && let Some(index) = self.find_template(line)
        {
            return self.instantiate(index, line);
        }
        let is_worth_keeping = self.templates.all.len() < MOST_TEMPLATES.min(256 + self.templates.hits);
        self.templates.resolved = (line.is_some() && is_worth_keeping).then(Vec::new);
        let (start, mut state) = (self.position, read(self)?);
        if let Some((line, resolved)) = line.zip(self.templates.resolved.take())
            && line.next == self.position
            && state.location == Location::Source(start as u32)
        {
            self.keep_template(line, &resolved, &state, self.expanded_length - expanded);
        }
        Ok(self.ir.create(InsertionPoint::End(self.block), &mut state))
    }

    /// Fills the key and the names from the rest of the line, unless that is too long or opens a region.
    #[inline]
    fn scan_line(&mut self) -> Option<Line> {
        let (text, Templates { key, names, .. }) = (self.text.as_bytes(), &mut self.templates);
        let (mut offset, mut length) = (self.position, 0);
        names.clear();
        loop {
            let word = *text.get(offset..)?.first_chunk::<8>()?;
            *key.get_mut(length..)?.first_chunk_mut()? = word;
            let found = find_in_word(u64::from_le_bytes(word), b'%') | find_in_word(u64::from_le_bytes(word), b'\n');
            if found == 0 {
                (offset, length) = (offset + 8, length + 8);
                continue;
            }
            let plain = found.trailing_zeros() as usize / 8;
            (offset, length) = (offset + plain, length + plain + 1);
            if word[plain % 8] == b'\n' {
                break;
            }
            let name = Some(name_length(&text[offset + 1..])).filter(|&name| name > 0)? + 1;
            names.push((offset, name));
            offset += name;
        }
        if text[offset - 1] == b'{' {
            return None;
        }
        let start = std::mem::replace(&mut self.position, offset);
        self.advance(1);
        let (keyword, first) = (self.peek_keyword().as_bytes(), self.peek());
        let (next, key) = (std::mem::replace(&mut self.position, start), &mut self.templates.key);
        *key.get_mut(length)? = first;
        if !keyword.is_empty() {
            key.get_mut(length..length + keyword.len())?.copy_from_slice(keyword);
        }
        let key_length = length + keyword.len().max(1);
        Some(Line { key_length, hash: FxBuildHasher.hash_one(&key[..key_length]), next })
    }

    #[inline]
    fn find_template(&self, line: Line) -> Option<usize> {
        let Templates { all, table, key, .. } = &self.templates;
        let fits = |&(hash, index): &(u64, usize)| {
            hash == line.hash
                && std::ptr::eq(all[index].default_dialect, self.default_dialect)
                && *all[index].key == key[..line.key_length]
                && self.expanded_length + all[index].expansion <= MAX_EXPANDED_LENGTH
        };
        table.find(line.hash, fits).map(|&(_, index)| index)
    }

    #[inline]
    fn instantiate(&mut self, template: usize, line: Line) -> ParseResult<Op> {
        self.templates.resolved = None;
        for operand in 0..self.templates.all[template].operands.len() {
            let (name, index, ty) = self.templates.all[template].operands[operand];
            let (offset, length) = self.templates.names[name];
            let name = OperandName { name: &self.text[offset..offset + length], index, position: offset as u32 };
            self.templates.all[template].state.operands[operand] = self.resolve(name, ty)?;
        }
        let Template { state, expansion, .. } = &mut self.templates.all[template];
        state.location = Location::Source(std::mem::replace(&mut self.position, line.next) as u32);
        self.expanded_length += *expansion;
        self.templates.hits += 1;
        let end = InsertionPoint::End(self.block);
        // Making an op takes the discardable attributes out of its state.
        Ok(if state.discardable.is_empty() {
            self.ir.create(end, state)
        } else {
            self.ir.create(end, &mut state.clone())
        })
    }

    /// Keeps `state` as the template of `line`, if each name of the line is one of its operands.
    #[inline(never)]
    fn keep_template(&mut self, line: Line, resolved: &[(OperandName, Value)], state: &OpState, expansion: usize) {
        let Templates { all, table, key, names, .. } = &mut self.templates;
        let stands_alone = state.definition.regions.is_empty() && state.regions.len() + state.successors.len() == 0;
        let is_used = |&(offset, _): &(usize, usize)| resolved.iter().any(|(name, _)| name.position() == offset);
        if !stands_alone
            || matches!(state.definition.result_types, ResultTypes::Computed(_)) && key[0] != b'"'
            || !resolved.iter().map(|(_, value)| value).eq(&state.operands)
            || !names.iter().all(is_used)
        {
            return;
        }
        let operand = |&(operand, value): &(OperandName, Value)| {
            let name = names.iter().position(|&(offset, _)| offset == operand.position())?;
            Some((name, operand.index, self.ir.type_of(value)))
        };
        let Some(operands) = resolved.iter().map(operand).collect() else { return };
        table.insert_unique(line.hash, (line.hash, all.len()), |entry| entry.0);
        let (key, default_dialect) = (key[..line.key_length].into(), self.default_dialect);
        all.push(Template { key, default_dialect, operands, expansion, state: state.clone() });
    }
}
