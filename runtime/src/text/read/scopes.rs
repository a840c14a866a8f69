//! What the names of values and blocks stand for, with uses that come before their definitions.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tokens::small_number;
use super::{ParseResult, Parser};
use crate::ir::{Block, Location, Region, Type, Value};

/// A use of a value, as written: `%name` or `%name#1`.
#[derive(Clone, Copy, Debug)]
pub struct OperandName<'a> {
    pub(super) name: &'a [u8],
    pub(super) index: u32,
    pub(super) position: u32,
}

impl<'a> OperandName<'a> {
    #[inline(always)]
    pub(super) fn at(text: &'a str, position: u32, length: u32, index: u32) -> Self {
        Self { name: &text.as_bytes()[position as usize..][..length as usize], index, position }
    }

    /// The name for messages. It is ASCII.
    fn text(&self) -> std::slice::EscapeAscii<'a> {
        self.name.escape_ascii()
    }

    /// Where it stands, for [`Parser::error_at`].
    pub fn position(&self) -> usize {
        self.position as usize
    }
}

/// A short list of operands as written.
pub type OperandList<'a> = SmallVec<[OperandName<'a>; 4]>;

/// An argument of a region's entry block that the op's own syntax declares.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    /// Its name.
    pub name: OperandName<'a>,
    /// Its type.
    pub ty: Type,
    /// Where it comes from.
    pub location: Location,
}

impl<'a> Argument<'a> {
    /// An argument that comes from where its name stands.
    pub fn new(name: OperandName<'a>, ty: Type) -> Self {
        Self { name, ty, location: Location::Source(name.position) }
    }
}

/// The values of one name, which are consecutive results of an op or one block argument.
#[derive(Clone, Copy)]
struct Pack {
    first: Value,
    count: NonZeroU32,
}

/// A name as a number: its bytes, or a serial number under the high bit, which no byte of a name has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NameKey(u64);

/// Where the values of a name are kept. `%1` and `%arg1`, as printers write them, need no hashing.
#[derive(Clone, Copy)]
enum Home {
    Numbered(Numbered),
    Named(NameKey),
}

#[derive(Clone, Copy)]
struct Numbered {
    is_argument: bool,
    number: u32,
}

#[derive(Default)]
pub(super) struct ValueNames<'a> {
    /// Those of results, and those of arguments.
    numbered: [Vec<Option<Pack>>; 2],
    named: FxHashMap<NameKey, Pack>,
    /// The keys of the names that are too long to be their own.
    long_names: FxHashMap<&'a [u8], NameKey>,
    /// What the open regions define, outermost first, so that each can forget its own.
    defined_numbers: Vec<Numbered>,
    defined_names: Vec<NameKey>,
    /// Placeholders, with the first use of each.
    forward: FxHashMap<(&'a [u8], u32), (Value, u32)>,
}

/// Each block, and where it was first used if it is not defined yet. No text starts with a block.
pub(super) type BlockTable = FxHashMap<NameKey, (Block, Option<NonZeroU32>)>;

/// The blocks that one open region has named.
pub(super) struct BlockNames {
    region: Region,
    blocks: BlockTable,
    /// How many numbered and named values the regions around it have defined.
    outer_values: (usize, usize),
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn home_of(&mut self, operand: OperandName<'a>) -> Home {
        let (is_argument, digits) = match operand.name {
            [_, b'a', b'r', b'g', digits @ ..] => (true, digits),
            name => (false, &name[1..]),
        };
        // The tables must stay in proportion to the text.
        if let Some(number) = small_number(digits).filter(|&number| number <= self.text.len() / 8) {
            return Home::Numbered(Numbered { is_argument, number: number as u32 });
        }
        Home::Named(self.name_key(operand))
    }

    #[inline(always)]
    fn name_key(&mut self, operand: OperandName<'a>) -> NameKey {
        let length = operand.name.len() - 1;
        match self.text.as_bytes()[operand.position() + 1..].first_chunk() {
            Some(&word) if length <= 8 => NameKey(u64::from_le_bytes(word) & (u64::MAX >> (64 - 8 * length))),
            _ => self.unusual_name_key(operand.name),
        }
    }

    #[inline(never)]
    fn unusual_name_key(&mut self, name: &'a [u8]) -> NameKey {
        if name.len() <= 9 {
            return NameKey(name[1..].iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
        let next = NameKey(1 << 63 | self.values.long_names.len() as u64);
        *self.values.long_names.entry(name).or_insert(next)
    }

    /// Takes `%name` or `%name#1`.
    #[inline]
    pub fn operand(&mut self) -> ParseResult<OperandName<'a>> {
        let mut operand = self.value_name()?;
        if self.peek() == b'#' && self.byte(1).is_ascii_digit() {
            self.position += 1;
            operand.index = self.integer()?;
        }
        Ok(operand)
    }

    /// Takes `%name`, for a value that is being defined.
    #[inline(always)]
    pub fn value_name(&mut self) -> ParseResult<OperandName<'a>> {
        if self.peek() != b'%' {
            return Err(self.error("expected SSA operand"));
        }
        let name = OperandName::at(self.text, self.position as u32, self.prefixed_length()? as u32, 0);
        self.advance(name.name.len());
        Ok(name)
    }

    /// Takes any number of operands with commas between them.
    #[inline]
    pub fn operand_list(&mut self) -> ParseResult<OperandList<'a>> {
        let mut operands = OperandList::new();
        if self.at("%") {
            self.separated::<(), ()>(|parser| parser.operand().map(|operand| operands.push(operand)))?;
        }
        Ok(operands)
    }

    /// The value that an operand names, which must have the type `ty`.
    pub fn resolve(&mut self, operand: OperandName<'a>, ty: Type) -> ParseResult<Value> {
        let value = self.resolve_inline(operand, ty)?;
        if self.templates.is_recording {
            self.templates.resolved.push((operand, value));
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn resolve_inline(&mut self, operand: OperandName<'a>, ty: Type) -> ParseResult<Value> {
        let pack = match self.home_of(operand) {
            Home::Numbered(Numbered { is_argument, number }) => {
                self.values.numbered[usize::from(is_argument)].get(number as usize).copied().flatten()
            }
            Home::Named(key) => self.values.named.get(&key).copied(),
        };
        let value = match pack {
            Some(Pack { first, count }) if operand.index < count.get() => {
                Value { slot: first.slot + operand.index, ..first }
            }
            Some(_) => return Err(self.error_at(operand.position(), "reference to invalid result number")),
            None => self.placeholder(operand, ty),
        };
        if value.unit == self.block.unit && self.ir.type_of(value) == ty {
            Ok(value)
        } else {
            Err(self.misuse(operand, value, ty))
        }
    }

    #[cold]
    fn placeholder(&mut self, operand: OperandName<'a>, ty: Type) -> Value {
        let make = || (self.ir.create_placeholder(self.block, ty), operand.position);
        self.values.forward.entry((operand.name, operand.index)).or_insert_with(make).0
    }

    #[cold]
    fn misuse(&self, operand: OperandName, value: Value, ty: Type) -> crate::Diagnostic {
        let (name, known) = (operand.text(), self.ir.type_of(value));
        let message = match known == ty {
            true => format!("'{name}': using value defined outside the region, which is isolated from above"),
            false => format!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{known}'"),
        };
        self.error_at(operand.position(), message)
    }

    /// Resolves each operand with the type at its position, and appends the values to `values`.
    pub fn resolve_all(
        &mut self,
        operands: &[OperandName<'a>],
        types: &[Type],
        values: &mut impl Extend<Value>,
    ) -> ParseResult {
        if operands.len() != types.len() {
            let position = operands.first().map_or(self.position, OperandName::position);
            let message = format!(
                "number of operands and types do not match: got {} operands and {} types",
                operands.len(),
                types.len()
            );
            return Err(self.error_at(position, message));
        }
        operands
            .iter()
            .zip(types)
            .try_for_each(|(&operand, &ty)| self.resolve(operand, ty).map(|value| values.extend([value])))
    }

    /// Makes a name stand for `count` values from `first` on.
    #[inline(always)]
    pub(super) fn define(&mut self, name: OperandName<'a>, first: Value, count: NonZeroU32) -> ParseResult {
        let pack = Pack { first, count };
        let earlier = match self.home_of(name) {
            Home::Numbered(place) => {
                let (table, number) =
                    (&mut self.values.numbered[usize::from(place.is_argument)], place.number as usize);
                if number >= table.len() {
                    table.resize(number + 64, None);
                }
                self.values.defined_numbers.push(place);
                table[number].replace(pack)
            }
            Home::Named(key) => {
                self.values.defined_names.push(key);
                self.values.named.insert(key, pack)
            }
        };
        match earlier {
            Some(earlier) => Err(self.redefinition(name, earlier.first)),
            None if self.values.forward.is_empty() => Ok(()),
            None => self.fill_placeholders(name, pack),
        }
    }

    #[cold]
    fn redefinition(&self, name: OperandName, earlier: Value) -> crate::Diagnostic {
        self.error_at(name.position(), format_args!("redefinition of SSA value '{}'", name.text()))
            .with_note(self.ir.place(self.ir.value_location(earlier)), "previously defined here")
    }

    fn fill_placeholders(&mut self, name: OperandName<'a>, Pack { first, count }: Pack) -> ParseResult {
        for index in 0..count.get() {
            let Some((placeholder, position)) = self.values.forward.remove(&(name.name, index)) else { continue };
            let (value, used) = (Value { slot: first.slot + index, ..first }, self.ir.type_of(placeholder));
            let defined = self.ir.type_of(value);
            if defined != used {
                let message = format!("definition of SSA value '{}#{index}' has type '{defined}'", name.text());
                let note = format!("previously used here with type '{used}'");
                return Err(self.error_at(name.position(), message).with_note(self.place(position as usize), note));
            }
            if value.unit != placeholder.unit {
                return Err(self.misuse(OperandName { position, ..name }, value, used));
            }
            self.ir.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    /// Fails if a value was used and never defined.
    pub(super) fn check_forward_uses(&self) -> ParseResult {
        match self.values.forward.iter().min_by_key(|(_, (_, position))| position) {
            Some((&(name, _), &(_, position))) => {
                let name = name.escape_ascii();
                Err(self.error_at(position as usize, format_args!("use of undeclared SSA value name '{name}'")))
            }
            None => Ok(()),
        }
    }

    /// Whether the open regions have defined or used the name of any value, or the innermost that of any block.
    pub(super) fn has_names(&self) -> bool {
        let ValueNames { defined_numbers, defined_names, forward, .. } = &self.values;
        defined_numbers.len() + defined_names.len() + forward.len() > 0
            || self.blocks.last().is_some_and(|innermost| !innermost.blocks.is_empty())
    }

    pub(super) fn open_scope(&mut self, region: Region) {
        let outer_values = (self.values.defined_numbers.len(), self.values.defined_names.len());
        self.blocks.push(BlockNames { region, blocks: FxHashMap::default(), outer_values });
    }

    pub(super) fn close_scope(&mut self) -> ParseResult {
        let Some(BlockNames { mut blocks, outer_values: (numbers, names), .. }) = self.blocks.pop() else {
            return Ok(());
        };
        for Numbered { is_argument, number } in self.values.defined_numbers.drain(numbers..) {
            self.values.numbered[usize::from(is_argument)][number as usize] = None;
        }
        if names == 0 && self.values.named.capacity() < 8 * self.values.defined_names.len() {
            self.values.named.clear();
            self.values.defined_names.clear();
        }
        for name in self.values.defined_names.drain(names..) {
            self.values.named.remove(&name);
        }
        if let Some(position) = blocks.values().filter_map(|&(_, undefined)| undefined).min() {
            return Err(self.error_at(position.get() as usize, "reference to an undefined block"));
        }
        // A large table would cost each small region its size.
        if (1..64).contains(&blocks.capacity()) {
            blocks.clear();
            self.spare_blocks.push(blocks);
        }
        Ok(())
    }

    /// Takes `^name`, and gives the entry of that block, which is made if it is new.
    fn block_entry(&mut self) -> ParseResult<&mut (Block, Option<NonZeroU32>)> {
        let position = self.position as u32;
        if self.peek() != b'^' || self.blocks.is_empty() {
            return Err(self.error("expected block name"));
        }
        let length = self.take(self.prefixed_length()?).len();
        let name = self.name_key(OperandName::at(self.text, position, length as u32, 0));
        let innermost = self.blocks.len() - 1;
        let BlockNames { region, blocks, .. } = &mut self.blocks[innermost];
        if blocks.capacity() == 0 {
            *blocks = self.spare_blocks.pop().unwrap_or_default();
        }
        Ok(blocks.entry(name).or_insert_with(|| (self.ir.create_detached_block(*region), NonZeroU32::new(position))))
    }

    /// Takes `^name`, as the target of a branch.
    pub fn successor(&mut self) -> ParseResult<Block> {
        Ok(self.block_entry()?.0)
    }

    /// Takes `^name`, as the label of a block.
    pub(super) fn define_block(&mut self) -> ParseResult<Block> {
        let position = self.position;
        let (block, undefined) = self.block_entry()?;
        let block = undefined.take().map(|_| *block);
        block.ok_or_else(|| self.error_at(position, "redefinition of block"))
    }
}
